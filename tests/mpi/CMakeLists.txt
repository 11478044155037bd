if(NOT SOMVIZ_MPI)
  return()
endif()
find_package(MPI REQUIRED COMPONENTS C)

add_executable(test_mpi_ranks ranks.c)
set_target_properties(test_mpi_ranks PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test_mpi_ranks PRIVATE somviz_mpi m)

# The ranks talk through shared memory, so the tests need no network.
function(add_mpi_test name ranks)
  add_test(NAME mpi_${name} COMMAND ${MPIEXEC_EXECUTABLE} --allow-run-as-root --oversubscribe --mca pml ob1
                                    --mca btl self,vader --mca btl_vader_single_copy_mechanism none -n ${ranks} ${ARGN})
  set_tests_properties(mpi_${name} PROPERTIES TIMEOUT 120)
endfunction()

foreach(ranks 1 2 3)
  add_mpi_test(${ranks}_ranks ${ranks} $<TARGET_FILE:test_mpi_ranks>)
endforeach()

if(SOMVIZ_EXAMPLES)
  set(wine ${PROJECT_SOURCE_DIR}/examples/data/wine.csv)
  add_mpi_test(example 2 $<TARGET_FILE:example_mpi> pposom wine.somviz ${wine} ${wine})
  set_tests_properties(mpi_example PROPERTIES PASS_REGULAR_EXPRESSION "2 ranks trained [0-9]+ units in 10 epochs")
endif()

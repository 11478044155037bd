# The same test with OpenBLAS's other builds, and what openblas_get_parallel() says of each.
set(builds serial openmp)
set(kinds 0 2)
foreach(build kind IN ZIP_LISTS builds kinds)
  set(folder /usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/openblas-${build})
  add_test(NAME linalg_hold_${build} COMMAND test_linalg_hold)
  set_tests_properties(linalg_hold_${build} PROPERTIES ENVIRONMENT "LD_LIBRARY_PATH=${folder};OPENBLAS_PARALLEL=${kind}")
  test_needs(linalg_hold_${build} "the package libopenblas0-${build}" "open('${folder}/libopenblas.so.0')")
endforeach()

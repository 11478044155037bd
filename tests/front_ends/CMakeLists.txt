# .ci/checks/r runs the test of this folder, since it needs the R package.
add_executable(front_end_results results.c)
target_link_libraries(front_end_results PRIVATE somviz)

# R builds its own package. This target only tells clang-tidy and editors how.
find_path(R_INCLUDE_DIR Rinternals.h PATHS /usr/share/R/include)
if(R_INCLUDE_DIR)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/r/src/*.c)
  add_library(r_binding OBJECT EXCLUDE_FROM_ALL ${sources})
  target_include_directories(r_binding PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_include_directories(r_binding SYSTEM PRIVATE ${R_INCLUDE_DIR})
endif()

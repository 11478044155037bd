pkg_check_modules(CHECK REQUIRED IMPORTED_TARGET check)

# Tests link the static library, so that they can reach its insides and make its allocations fail.
file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support OBJECT ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/lib)
target_compile_definitions(test_support PUBLIC SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(test_support PUBLIC somviz_static PkgConfig::CHECK m)
target_link_options(test_support PUBLIC LINKER:--wrap=calloc,--wrap=realloc,--wrap=sv_kernel_choose)

add_library(test_emulation STATIC support/emulated/avx512.c)
target_include_directories(test_emulation PRIVATE support/emulated ${PROJECT_SOURCE_DIR}/lib)
# Optimising vectors this wide takes clang over a minute under a sanitizer.
target_compile_options(test_emulation PRIVATE -O0 -Wno-psabi)
target_link_libraries(test_support PUBLIC test_emulation)

# Disables a test unless a line of Python succeeds, and keeps the reason for test.sh to print.
set(not_run ${PROJECT_BINARY_DIR}/tests-not-run.txt)
file(WRITE ${not_run} "")
function(test_needs test what python)
  execute_process(COMMAND /usr/bin/python3 -c "${python}" RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set_tests_properties(${test} PROPERTIES DISABLED ON)
    file(APPEND ${not_run} "NOT RUN: the test ${test} needs ${what}.\n")
  endif()
endfunction()

# AVX-512 is emulated, and AVX2 is not.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  file(STRINGS /proc/cpuinfo has_avx2 REGEX " fma .* avx2" LIMIT_COUNT 1)
  if(NOT has_avx2)
    file(APPEND ${not_run} "NOT RUN: the cases of the avx2 kernel need a processor with AVX2.\n")
  endif()
endif()

# Ubuntu's chromedriver starts a snap, which cannot read the tests' files.
find_program(CHROMEDRIVER chromedriver)
function(test_needs_browser test)
  test_needs(${test} "Debian's packages in .ci/packages-browser.txt"
             "import os, selenium; os.stat('${CHROMEDRIVER}'); os.stat('/usr/bin/chromium')")
endfunction()

# Each FOLDER/test_NAME.c is the test FOLDER_NAME. A folder with a CMakeLists.txt adds its own as well.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source ${sources})
  string(REGEX REPLACE "(.*)/test_(.*)\\.c" "\\1_\\2" name ${source})
  add_executable(test_${name} ${source})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  target_link_libraries(test_${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND test_${name})
endforeach()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list ${lists})
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

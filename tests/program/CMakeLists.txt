if(NOT TARGET somviz_program)
  return()
endif()

# A sanitizer reserves terabytes, so it cannot start under a limit on the address space.
if(SOMVIZ_SANITIZE)
  set(left_out --ignore=${CMAKE_CURRENT_SOURCE_DIR}/test_limits.py)
endif()
add_test(NAME program
         COMMAND /usr/bin/python3 -B -m pytest -q -p no:cacheprovider ${left_out} ${CMAKE_CURRENT_SOURCE_DIR})
set_property(TEST program PROPERTY ENVIRONMENT
  SOMVIZ=$<TARGET_FILE:somviz_program>
  SOMVIZ_MAN_PAGE=${PROJECT_BINARY_DIR}/examples/somviz/somviz.1
  LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leaks.supp
  PYTEST_DISABLE_PLUGIN_AUTOLOAD=1)

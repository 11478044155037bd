find_package(Threads REQUIRED)
find_package(ZLIB REQUIRED)
find_package(EXPAT REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
find_library(MINIZIP_LIBRARY minizip REQUIRED)
find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)
set(dependencies PkgConfig::OPENBLAS ${MINIZIP_LIBRARY} ZLIB::ZLIB EXPAT::EXPAT ${CSV_LIBRARY} Threads::Threads m)

set(folders base linalg data kernel search map train metrics cluster hsom summary io plot)
list(TRANSFORM folders APPEND "/*.c" OUTPUT_VARIABLE patterns)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})

add_library(somviz_objects OBJECT ${sources})
set_target_properties(somviz_objects PROPERTIES C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
target_include_directories(somviz_objects PRIVATE ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(somviz_objects SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_compile_options(somviz_objects PRIVATE -fno-math-errno -fno-trapping-math)
# A project that fetches this one and names no build type still gets fast kernels.
target_compile_options(somviz_objects PRIVATE $<$<CONFIG:>:-O3>)
target_link_libraries(somviz_objects PRIVATE ${dependencies})

set_source_files_properties(linalg/unbuffered_product.c PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
include(kernel/flags.cmake)
include(plot/assets.cmake)

add_library(somviz SHARED $<TARGET_OBJECTS:somviz_objects>)
add_library(somviz_static STATIC $<TARGET_OBJECTS:somviz_objects>)
foreach(library somviz somviz_static)
  target_include_directories(${library} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                               $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${library} PRIVATE "$<BUILD_INTERFACE:${dependencies}>")
  set_target_properties(${library} PROPERTIES OUTPUT_NAME somviz)
  add_library(somviz::${library} ALIAS ${library})
endforeach()

set(version_script ${CMAKE_CURRENT_SOURCE_DIR}/libsomviz.map)
set_target_properties(somviz PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1 LINK_DEPENDS ${version_script})
target_link_options(somviz PRIVATE LINKER:--version-script=${version_script})

if(NOT SOMVIZ_INSTALL)
  set_target_properties(somviz_static PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

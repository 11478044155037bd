# What is installed, apart from the program's own files. Every path is relative, so an install can be moved.
include(CMakePackageConfigHelpers)

# Static links name these outright, so that users of the shared library need no one else's development files.
set(static_libraries csv expat minizip z openblas m pthread)
target_link_libraries(somviz_static INTERFACE "$<INSTALL_INTERFACE:${static_libraries}>")

install(TARGETS somviz somviz_static EXPORT somviz)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/somviz TYPE INCLUDE PATTERN mpi.h EXCLUDE)
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE RENAME copyright TYPE DOC)
install(DIRECTORY notices/ TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/examples/data DESTINATION ${CMAKE_INSTALL_DATADIR}/somviz)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/somviz)
install(EXPORT somviz NAMESPACE somviz:: FILE somviz-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(somviz-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES somviz-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/somviz-config-version.cmake
        DESTINATION ${package_folder})

file(RELATIVE_PATH pc_to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
string(REGEX REPLACE "/$" "" pc_to_prefix ${pc_to_prefix})
file(RELATIVE_PATH pc_libdir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
set(pc_private ${static_libraries} ${OPENBLAS_STATIC_LIBRARIES})
# A static libgfortran needs libquadmath where there is one, which OpenBLAS's own file does not say.
find_library(QUADMATH_LIBRARY quadmath HINTS ${CMAKE_C_IMPLICIT_LINK_DIRECTORIES})
if(gfortran IN_LIST pc_private AND QUADMATH_LIBRARY)
  list(APPEND pc_private quadmath m)
endif()
list(TRANSFORM pc_private PREPEND -l)
list(JOIN pc_private " " pc_private)
if(NOT CMAKE_SKIP_INSTALL_RPATH)
  set(pc_rpath "-Wl,-rpath,\${libdir}")
endif()
configure_file(${PROJECT_SOURCE_DIR}/libsomviz.pc.in libsomviz.pc @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/libsomviz.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# A project that fetches this one keeps CPack for itself.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The libsomviz authors")
set(CPACK_PACKAGE_DESCRIPTION "The somviz program, and libsomviz with its headers and sample tables.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS fonts-wqy-microhei)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libcsv-dev, libexpat1-dev, libminizip-dev, libopenblas-dev, zlib1g-dev")
include(CPack)

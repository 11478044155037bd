pkg_check_modules(RSVG REQUIRED IMPORTED_TARGET librsvg-2.0>=2.52 cairo-pdf cairo-png)

# PNG and PDF. The program finds this module on its run path: beside itself in the build, and in a folder of
# its own when installed.
add_library(somviz_render MODULE render.c)
set_target_properties(somviz_render PROPERTIES PREFIX "" OUTPUT_NAME somviz-render)
target_link_libraries(somviz_render PRIVATE PkgConfig::RSVG m)

add_library(somviz_flags OBJECT flags.c messages.c progress.c support.c)
target_link_libraries(somviz_flags PUBLIC somviz::somviz)

add_executable(somviz_program
  csv.c export.c grouping.c help.c idle_threads.c inputs.c main.c output_files.c pictures.c prediction.c renderer.c request.c rows.c samples.c
  saved_model.c sink.c summary.c summary_clusters.c summary_columns.c summary_layers.c summary_map.c training.c)
set_target_properties(somviz_program PROPERTIES OUTPUT_NAME somviz BUILD_RPATH ${CMAKE_CURRENT_BINARY_DIR})
set_property(TARGET somviz_program APPEND PROPERTY INSTALL_RPATH $ORIGIN/${bin_to_lib}/somviz)
target_compile_definitions(somviz_program PRIVATE RENDER_MODULE="$<TARGET_FILE_NAME:somviz_render>")
target_link_libraries(somviz_program PRIVATE somviz_flags ${CMAKE_DL_LIBS} m)
add_dependencies(somviz_program somviz_render)

add_executable(somviz_manual manual.c)
set_target_properties(somviz_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(somviz_manual PRIVATE somviz_flags)
add_custom_command(OUTPUT somviz.1 COMMAND somviz_manual > somviz.1 DEPENDS somviz_manual)
add_custom_target(somviz_man_page ALL DEPENDS somviz.1)

if(SOMVIZ_INSTALL)
  install(TARGETS somviz_program)
  install(TARGETS somviz_render DESTINATION ${CMAKE_INSTALL_LIBDIR}/somviz)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/somviz.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES somviz.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME somviz)
endif()

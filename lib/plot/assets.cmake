# Joins the report's page, styles and scripts into one C array, sv_report_page. Included, this file adds that
# step to the build; the step runs it again as a script.
set(page_folder ${CMAKE_CURRENT_LIST_DIR}/report/page)
set(page_styles page.css explorer.css)
set(page_scripts
    format.js data.js traits.js state.js
    viewport.js lettering.js sectors.js polar.js grid.js plane.js fan.js names.js map.js gestures.js
    pieces.js row.js legend.js csv.js selection.js groups.js slider.js quality.js overview.js
    main.js)
list(TRANSFORM page_styles PREPEND ${page_folder}/)
list(TRANSFORM page_scripts PREPEND ${page_folder}/)

if(NOT CMAKE_SCRIPT_MODE_FILE)
  set(page_source ${CMAKE_CURRENT_BINARY_DIR}/report_page.c)
  add_custom_command(
    OUTPUT ${page_source}
    COMMAND ${CMAKE_COMMAND} -D page_source=${page_source} -P ${CMAKE_CURRENT_LIST_FILE}
    DEPENDS ${CMAKE_CURRENT_LIST_FILE} ${page_folder}/page.html ${page_styles} ${page_scripts}
    COMMENT "Embedding the report's page"
    VERBATIM)
  target_sources(somviz_objects PRIVATE ${page_source})
  return()
endif()

cmake_minimum_required(VERSION 3.21)

function(read_all result)
  foreach(path ${ARGN})
    file(READ ${path} text)
    string(APPEND joined "${text}\n")
  endforeach()
  set(${result} "${joined}" PARENT_SCOPE)
endfunction()

read_all(style ${page_styles})
read_all(script ${page_scripts})
file(READ ${page_folder}/page.html page)
string(CONFIGURE "${page}" page @ONLY)
string(HEX "${page}" bytes)
string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
file(WRITE ${page_source} "const char sv_report_page[] = \"${bytes}\";\n")

/* Loading and calling the module that makes PNG and PDF. */
#ifndef SOMVIZ_PROGRAM_RENDERER_H
#define SOMVIZ_PROGRAM_RENDERER_H

#include <somviz/output.h>

#include <stdio.h>

/* Fails before any work is done if the module is missing. `path` is for messages. */
int32_t check_renderer(const char *path);

/* `format` is png or pdf. */
int32_t render_picture(const sv_buffer *svg, const char *format, FILE *file, const char *path);

#endif

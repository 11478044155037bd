/* What the tests of pictures share. */
#ifndef TESTS_PLOT_DRAWING_H
#define TESTS_PLOT_DRAWING_H

#include "support/testing.h"

#include <string.h>

/* `names` may be NULL. */
static inline sv_map *map_of(const labelled_rows *rows, const char *settings, const char *const *names) {
    sv_map *map;
    OK(sv_map_create(options_from(settings), &map));
    if (names)
        OK(sv_map_set_column_names(map, names, rows->columns));
    OK(sv_train_batch(map, &rows->matrix, NULL));
    return map;
}

/* Any of the three may be NULL. */
static inline sv_plot *plot_of(const sv_map *map, const labelled_rows *rows, const char *const *ids) {
    sv_plot *plot;
    OK(sv_plot_create(&plot));
    if (map)
        OK(sv_plot_add_map(plot, map));
    if (rows)
        OK(sv_plot_set_rows(plot, &rows->matrix, ids));
    return plot;
}

/* The document lasts until the test ends. */
static inline const char *svg_with(const sv_plot *plot, const sv_options *options) {
    sv_buffer *svg;
    OK(sv_plot_svg(plot, options, &svg));
    char *text = memcpy(ARRAY(sv_buffer_size(svg) + 1, char), sv_buffer_data(svg), sv_buffer_size(svg));
    sv_buffer_destroy(svg);
    return text;
}

static inline const char *svg_of(const sv_plot *plot, const char *settings) {
    return svg_with(plot, options_from(settings));
}

typedef struct drawing_attempt {
    const sv_plot *plot;
    const sv_options *options;
} drawing_attempt;

/* For fail_each_allocation(). */
static inline int32_t draw_once(void *context) {
    const drawing_attempt *drawing = context;
    sv_buffer *svg;
    const int32_t status = sv_plot_svg(drawing->plot, drawing->options, &svg);
    sv_buffer_destroy(svg);
    return status;
}

#define SHOWS(svg, part) ck_assert_msg(strstr((svg), (part)), "the picture lacks %s", (part))
#define LACKS(svg, part) ck_assert_msg(!strstr((svg), (part)), "the picture has %s", (part))

#endif

/* SOM_PAK's .cod and ESOM's .wts. Each is a table under a line with the grid, so the table reader takes the
 * rest. */
#include "base/options.h"
#include "base/text.h"
#include "io/table/lines.h"

#include <somviz/formats.h>
#include <somviz/grid.h>
#include <somviz/table.h>

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { HEAD_BYTES = 1 << 16, WORD_BYTES = 16 };

typedef struct codebook_head {
    char lattice[WORD_BYTES], neighbourhood[WORD_BYTES]; /* empty in ESOM's, which does not state them */
    int64_t width, height;
    int64_t esom_lines; /* above the weights; 0 in SOM_PAK's */
} codebook_head;

static bool parse_head(sv_span text, codebook_head *head) {
    while (text.start < text.end && strchr("#\n", text.start[strspn(text.start, " \t")]))
        sv_span_take_line(&text);
    char line[128] = "", width[WORD_BYTES] = "", height[WORD_BYTES] = "";
    if (text.start < text.end)
        sv_format(line, sizeof line, "%.*s", (int)strcspn(text.start, "\n"), text.start);
    if (sscanf(line, "%% %15s %15s", height, width) == 2) {
        while (text.start < text.end && strchr("%#", *text.start))
            sv_span_take_line(&text);
        head->esom_lines = text.line - 1;
    } else {
        sscanf(line, "%*s %15s %15s %15s %15s", head->lattice, width, height, head->neighbourhood);
        if (sv_word_index("hexa rect", ' ', head->lattice) < 0 ||
            sv_word_index("bubble gaussian", ' ', head->neighbourhood) < 0)
            return false;
    }
    return sv_parse_integer(width, &head->width) && sv_parse_integer(height, &head->height) &&
           head->width > 0 && head->height > 0;
}

static int32_t read_head(const char *path, codebook_head *head) {
    SV_SCOPED_POOL(pool);
    sv_input input = {0};
    sv_lines lines = {0};
    int32_t status = sv_input_open(&input, &pool, path);
    if (status == SV_OK)
        status = sv_lines_open(&lines, &input, NULL);
    if (status == SV_OK)
        status = sv_lines_extend(&lines, HEAD_BYTES);
    if (status == SV_OK && !parse_head(lines.window, head))
        status = SV_FAIL(SV_ERROR_FORMAT,
                         "a codebook starts with a line such as \"4 hexa 12 8 bubble\" or \"%%8 12\"");
    sv_lines_close(&lines);
    sv_input_close(&input);
    return status == SV_OK ? SV_OK : sv_fail_within(status, path);
}

static int32_t set_layout(sv_options *options, const codebook_head *head) {
    SV_TRY(sv_options_set(options, "missing_codes", "no"));
    if (head->esom_lines == 0)
        return sv_options_set(options, "format", "sompak");
    SV_TRY(sv_options_set(options, "kind", "*=number"));
    SV_TRY(sv_options_set(options, "format", "csv"));
    SV_TRY(sv_options_set(options, "delimiter", "space"));
    SV_TRY(sv_options_set(options, "header", "no"));
    return sv_options_set_integer(options, "skip", head->esom_lines);
}

static int32_t read_units(const char *path, const codebook_head *head, sv_table **units) {
    sv_options *options;
    SV_TRY(sv_options_create(&options));
    int32_t status = set_layout(options, head);
    if (status == SV_OK)
        status = sv_table_read(path, options, units);
    sv_options_destroy(options);
    return status;
}

static int32_t set_shape(sv_options *options, const codebook_head *head) {
    SV_TRY(sv_options_refuse(options,
                             head->esom_lines > 0 ? "algorithm grid" : "algorithm grid lattice neighbourhood",
                             "a codebook, which states its own"));
    char grid[64];
    sv_format(grid, sizeof grid, "%" PRId64 "x%" PRId64, head->width, head->height);
    SV_TRY(sv_options_set(options, "algorithm", "som"));
    SV_TRY(sv_options_set(options, "grid", grid));
    SV_TRY(sv_options_default(options, "lattice", strcmp(head->lattice, "hexa") == 0 ? "hex" : "rect"));
    if (*head->neighbourhood)
        SV_TRY(sv_options_set(options, "neighbourhood", head->neighbourhood));
    const bool is_scaled = sv_option_given(options, "scale") || sv_option_given(options, "range");
    return is_scaled ? SV_OK : sv_options_set(options, "scale", "none");
}

static int32_t make_map(const char *path, const codebook_head *head, const sv_table *units,
                        sv_options *options, sv_map **map) {
    const sv_matrix *weights = sv_table_matrix(units);
    if (weights->rows % head->width != 0 || weights->rows / head->width != head->height)
        return SV_FAIL(SV_ERROR_FORMAT,
                       "%s: the grid is %" PRId64 "x%" PRId64 ", but %" PRId64 " units follow", path,
                       head->width, head->height, weights->rows);
    SV_TRY(set_shape(options, head));
    SV_TRY(sv_map_from_weights(options, weights, map));
    SV_TRY(sv_map_set_column_names(*map, sv_table_column_names(units), weights->columns));
    if (sv_table_classes(units) == 0)
        return SV_OK;
    /* Each unit wins its own weights, and so takes its own label. */
    return sv_map_learn_labels(*map, weights, sv_table_labels(units), sv_table_class_names(units),
                               sv_table_classes(units));
}

int32_t sv_map_import(const char *path, const sv_options *options, sv_map **map) {
    SV_REQUIRE(map);
    *map = NULL;
    SV_REQUIRE(path);
    codebook_head head = {.width = 1, .height = 1};
    SV_TRY(read_head(path, &head));
    sv_table *units;
    SV_TRY(read_units(path, &head, &units));
    sv_options *copy;
    int32_t status = sv_options_copy(options, &copy);
    if (status == SV_OK)
        status = make_map(path, &head, units, copy, map);
    sv_options_destroy(copy);
    sv_table_destroy(units);
    if (status != SV_OK) {
        sv_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

/* Grid maps in the text formats of SOM_PAK and of ESOM Tools. */
#include "base/buffer.h"
#include "base/matrix.h"
#include "base/numbers.h"
#include "base/pool.h"
#include "base/text.h"

#include <somviz/formats.h>
#include <somviz/grid.h>

#include <inttypes.h>

static void put_reals(sv_buffer *out, const double *values, int64_t count) {
    for (int64_t i = 0; i < count; i++) {
        char text[SV_REAL_BYTES];
        sv_buffer_printf(out, "%s%s", i > 0 ? " " : "", sv_format_real(text, values[i]));
    }
}

/* SOM_PAK has no quoting, so white space within a name becomes underscores. */
static void put_word(sv_buffer *out, const char *name) {
    sv_buffer_puts(out, *name ? " " : " _");
    for (; *name; name++)
        sv_buffer_append(out, (unsigned char)*name <= ' ' ? "_" : name, 1);
}

/* A line for each unit, x fastest. */
static int32_t put_units(sv_buffer *out, const sv_map *map, bool with_labels) {
    SV_SCOPED_POOL(pool);
    const int64_t units = sv_map_units(map), columns = sv_map_columns(map);
    if (sv_map_features(map) != columns)
        return SV_FAIL(SV_ERROR_STATE,
                       "the map has categories, which a codebook has no place for: save it as a model");
    double *weights = SV_NEW(&pool, units * columns, double);
    int64_t *labels = SV_NEW(&pool, units, int64_t);
    SV_TRY(pool.status);
    SV_TRY(sv_map_weights(map, weights));
    if (with_labels)
        SV_TRY(sv_map_unit_labels(map, labels));
    for (int64_t unit = 0; unit < units; unit++) {
        put_reals(out, weights + unit * columns, columns);
        if (with_labels && labels[unit] >= 0)
            put_word(out, sv_map_class_name(map, labels[unit]));
        sv_buffer_puts(out, "\n");
    }
    return SV_OK;
}

static int32_t put_cod(sv_buffer *out, const sv_map *map) {
    const char *neighbourhood = sv_map_option(map, "neighbourhood");
    sv_buffer_printf(out, "%" PRId64 " %s %" PRId64 " %" PRId64 " %s\n#n", sv_map_columns(map),
                     strcmp(sv_map_option(map, "lattice"), "hex") == 0 ? "hexa" : "rect", sv_map_width(map),
                     sv_map_height(map), neighbourhood ? neighbourhood : "gaussian");
    for (int64_t column = 0; column < sv_map_columns(map); column++)
        put_word(out, sv_map_column_name(map, column));
    sv_buffer_puts(out, "\n");
    return put_units(out, map, sv_map_classes(map) > 0);
}

static void put_esom_shape(sv_buffer *out, const sv_map *map) {
    sv_buffer_printf(out, "%%%" PRId64 " %" PRId64 "\n", sv_map_height(map), sv_map_width(map));
}

static int32_t put_wts(sv_buffer *out, const sv_map *map) {
    put_esom_shape(out, map);
    sv_buffer_printf(out, "%%%" PRId64 "\n", sv_map_columns(map));
    return put_units(out, map, false);
}

static int32_t put_umx(sv_buffer *out, const sv_map *map) {
    SV_SCOPED_POOL(pool);
    double *heights = SV_NEW(&pool, sv_map_units(map), double);
    SV_TRY(pool.status);
    SV_TRY(sv_map_umatrix(map, heights));
    put_esom_shape(out, map);
    for (int64_t row = 0; row < sv_map_height(map); row++) {
        put_reals(out, heights + row * sv_map_width(map), sv_map_width(map));
        sv_buffer_puts(out, "\n");
    }
    return SV_OK;
}

static int32_t put_bm(sv_buffer *out, const sv_map *map, const sv_matrix *data) {
    SV_TRY(sv_matrix_check(data, 0));
    SV_SCOPED_POOL(pool);
    int64_t *units = SV_NEW(&pool, data->rows, int64_t), placed = 0;
    SV_TRY(pool.status);
    SV_TRY(sv_map_winners(map, data, units, NULL));
    for (int64_t row = 0; row < data->rows; row++)
        placed += units[row] >= 0;
    put_esom_shape(out, map);
    sv_buffer_printf(out, "%%%" PRId64 "\n", placed);
    for (int64_t row = 0, width = sv_map_width(map); row < data->rows; row++)
        if (units[row] >= 0)
            sv_buffer_printf(out, "%" PRId64 " %" PRId64 " %" PRId64 "\n", row, units[row] / width,
                             units[row] % width);
    return SV_OK;
}

static int32_t put_format(sv_buffer *out, const sv_map *map, const char *format, const sv_matrix *data) {
    enum { COD, WTS, UMX, BM };
    switch (sv_word_index("cod wts umx bm", ' ', format)) {
    case COD:
        return put_cod(out, map);
    case WTS:
        return put_wts(out, map);
    case UMX:
        return put_umx(out, map);
    case BM:
        return put_bm(out, map, data);
    default:
        return SV_FAIL(SV_ERROR_ARGUMENT, "the format must be cod, wts, umx or bm, not \"%s\"", format);
    }
}

int32_t sv_map_export(const sv_map *map, const char *format, const sv_matrix *data, sv_buffer **text) {
    SV_REQUIRE(text);
    *text = NULL;
    SV_REQUIRE(map);
    SV_REQUIRE(format);
    if (!sv_map_is_ready(map) || sv_map_is_polar(map))
        return SV_FAIL(SV_ERROR_STATE, "only a trained grid map can be exported as %s", format);
    SV_SCOPED_BUFFER(out);
    SV_TRY(put_format(&out, map, format, data));
    return sv_buffer_hand_over(&out, text);
}

/* Grid maps in the text formats of SOM_PAK and of ESOM Tools. */
#include "base/buffer.h"
#include "base/matrix.h"
#include "base/numbers.h"
#include "base/pool.h"
#include "base/text.h"

#include <somviz/formats.h>
#include <somviz/grid.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>

enum { LONGEST_COD_LINE = 9999 }; /* SOM_PAK's ABS_STR_LNG, less the line's end */

typedef const char *real_format(char text[SV_REAL_BYTES], double value);

/* The shortest text of the nearest float32, which is all that SOM_PAK keeps. */
static const char *format_float(char text[SV_REAL_BYTES], double value) {
    for (int digits = FLT_DIG; digits <= FLT_DECIMAL_DIG; digits++) {
        sv_format(text, SV_REAL_BYTES, "%.*g", digits, (float)value);
        if ((float)sv_strtod(text, NULL) == (float)value)
            break;
    }
    return text;
}

/* Without the zeros that printf puts before the point and in the exponent, as in -.05 and 1e-7. */
static const char *format_float_tightly(char text[SV_REAL_BYTES], double value) {
    char *zero = text + (*format_float(text, value) == '-');
    if (strncmp(zero, "0.", 2) != 0)
        zero = (zero = strchr(text, 'e')) && zero[2] == '0' ? zero + 2 : NULL;
    if (zero)
        memmove(zero, zero + 1, strlen(zero));
    return text;
}

static void put_reals(sv_buffer *out, const double *values, int64_t count, real_format *format) {
    for (int64_t i = 0; i < count; i++) {
        char text[SV_REAL_BYTES];
        sv_buffer_printf(out, "%s%s", i > 0 ? " " : "", format(text, values[i]));
    }
}

/* SOM_PAK has no quoting, so white space within a name becomes underscores. */
static void put_word(sv_buffer *out, const char *name) {
    sv_buffer_puts(out, *name ? " " : " _");
    for (; *name; name++)
        sv_buffer_append(out, (unsigned char)*name <= ' ' ? "_" : name, 1);
}

static int32_t put_cod_unit(sv_buffer *out, const double *weights, int64_t columns, const char *label) {
    for (int64_t column = 0; column < columns; column++)
        if (fabs(weights[column]) > FLT_MAX)
            return SV_FAIL_AT(SV_ERROR_DATA, -1, column,
                              "the weight %g is too large for SOM_PAK: export the map as wts",
                              weights[column]);
    const int64_t start = out->size;
    int64_t length = INT64_MAX;
    for (int is_tight = 0; is_tight < 2 && length > LONGEST_COD_LINE; is_tight++) {
        out->size = start;
        put_reals(out, weights, columns, is_tight ? format_float_tightly : format_float);
        if (label)
            put_word(out, label);
        length = out->size - start;
    }
    if (length > LONGEST_COD_LINE)
        return SV_FAIL(SV_ERROR_DATA,
                       "a unit's %" PRId64 " weights need a line of %" PRId64
                       " characters, and SOM_PAK reads at most %d: export the map as wts",
                       columns, length, LONGEST_COD_LINE);
    return SV_OK;
}

/* A line for each unit, x fastest. */
static int32_t put_units(sv_buffer *out, const sv_map *map, bool is_cod) {
    const bool with_labels = is_cod && sv_map_classes(map) > 0;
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
        const char *label = with_labels && labels[unit] >= 0 ? sv_map_class_name(map, labels[unit]) : NULL;
        if (is_cod)
            SV_TRY(put_cod_unit(out, weights + unit * columns, columns, label));
        else
            put_reals(out, weights + unit * columns, columns, sv_format_real);
        sv_buffer_puts(out, "\n");
    }
    return SV_OK;
}

/* SOM_PAK takes this line for a comment, but stops at one that is too long. It is then left out. */
static void put_names(sv_buffer *out, const sv_map *map) {
    const int64_t start = out->size;
    sv_buffer_puts(out, "#n");
    for (int64_t column = 0; column < sv_map_columns(map); column++)
        put_word(out, sv_map_column_name(map, column));
    if (out->size - start > LONGEST_COD_LINE)
        out->size = start;
    else
        sv_buffer_puts(out, "\n");
}

static int32_t put_cod(sv_buffer *out, const sv_map *map) {
    const char *neighbourhood = sv_map_option(map, "neighbourhood");
    sv_buffer_printf(out, "%" PRId64 " %s %" PRId64 " %" PRId64 " %s\n", sv_map_columns(map),
                     strcmp(sv_map_option(map, "lattice"), "hex") == 0 ? "hexa" : "rect", sv_map_width(map),
                     sv_map_height(map), neighbourhood ? neighbourhood : "gaussian");
    put_names(out, map);
    return put_units(out, map, true);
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
        put_reals(out, heights + row * sv_map_width(map), sv_map_width(map), sv_format_real);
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

/* Which map suits a table, before any training. */
#include "summary/summary.h"

#include "base/matrix.h"
#include "base/option_table.h"
#include "base/options.h"
#include "map/map.h"

#include <math.h>

static bool varies(const sv_matrix *data, const double *weights, int64_t column) {
    double low = INFINITY, high = -INFINITY;
    for (int64_t row = 0; row < data->rows; row++) {
        const double value = weights && weights[row] == 0 ? NAN : sv_matrix_at(data, row, column);
        low = fmin(low, value);
        high = fmax(high, value);
        if (low < high && !sv_is_rounding(low, high))
            return true;
    }
    return false;
}

/* Which of a worded flag's two levels counts as high is only a convention. */
static bool is_numeric(const sv_field *field) {
    return field->kind != SV_CATEGORY && !(field->kind == SV_FLAG && field->levels > 0);
}

static const char *case_for_a_grid(const sv_matrix *data, const double *weights, const sv_schema *schema) {
    if (sv_is_sparse(data))
        return "the rows are sparse, so this is a grid map";
    int64_t numeric = 0, features = 0;
    for (int64_t column = 0; column < schema->columns; column++) {
        const sv_field *field = &schema->fields[column];
        numeric += numeric < 2 && is_numeric(field) && varies(data, weights, column);
        features += field->kind == SV_CATEGORY ? field->levels : 1;
    }
    return features > SV_MOST_SECTORS
               ? "there are more columns and levels than a polar map takes, so this is a grid map"
           : numeric < 2 ? "fewer than two numeric columns vary, which is too few for a polar map, so this "
                           "is a grid map"
                         : NULL;
}

static bool leaves_the_choice(const sv_options *options) {
    for (const sv_option_row *row = sv_option_table; row < sv_option_table + sv_option_count(); row++)
        if (sv_option_given(options, row->name) &&
            !(sv_algorithm_accepts("som", row->name) && sv_algorithm_accepts("pposom", row->name)))
            return false;
    return !sv_option_given(options, "algorithm") && !(options && sv_schema_target(options->schema) >= 0);
}

const char *sv_thin_ring_advice(const sv_map *map, int64_t columns) {
    enum { MOST_READABLE_SECTORS = 100 };
    return columns > MOST_READABLE_SECTORS && sv_option_is(map->options, "layout", "even")
               ? "with over 100 attributes, even sectors draw the rows as a thin ring; the fitted layout or "
                 "a "
                 "grid map reads better"
               : NULL;
}

int32_t sv_suggest_algorithm(const sv_matrix *data, const double *row_weights, const sv_options *options,
                             const char **algorithm, const char **advice) {
    SV_REQUIRE(algorithm);
    SV_REQUIRE(advice);
    *algorithm = *advice = NULL;
    SV_TRY(sv_matrix_check(data, 0));
    SV_TRY(sv_check_row_weights(row_weights, data->rows));
    SV_SCOPED_SCHEMA(schema);
    SV_TRY(sv_schema_of_call(&schema, options, data->columns));
    *advice = leaves_the_choice(options) ? case_for_a_grid(data, row_weights, &schema) : NULL;
    if (*advice) {
        *algorithm = "som";
        return SV_OK;
    }
    sv_map *map;
    SV_TRY(sv_map_create(options, &map));
    *algorithm = map->method->name;
    *advice = sv_thin_ring_advice(map, data->columns);
    sv_map_destroy(map);
    return SV_OK;
}

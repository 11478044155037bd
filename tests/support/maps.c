#include "support/maps.h"

#include "base/random.h"
#include "base/text.h"

const char *const every_method[METHOD_COUNT] = {"algorithm=pposom",
                                                "algorithm=pposom mode=online",
                                                "layout=even",
                                                "layout=even mode=online",
                                                "algorithm=polsom",
                                                "algorithm=som",
                                                "algorithm=som mode=online",
                                                "algorithm=visom",
                                                "algorithm=visom mode=online"};

static sv_map *made[256];
static int made_count;

__attribute__((destructor)) static void destroy_maps(void) {
    while (made_count > 0)
        sv_map_destroy(made[--made_count]);
}

static sv_map **next_map(void) {
    ck_assert(made_count < SV_COUNT(made));
    return &made[made_count++];
}

sv_map *new_map(const char *settings) {
    sv_map **map = next_map();
    OK(sv_map_create(options_from(settings), map));
    return *map;
}

sv_map *map_trained_on(const sv_matrix *data, const char *settings) {
    sv_map *map = new_map(settings);
    OK(sv_train_batch(map, data, NULL));
    return map;
}

sv_map *map_of_weights(const sv_matrix *weights, const char *settings) {
    sv_map **map = next_map();
    OK(sv_map_from_weights(options_from(settings), weights, map));
    return *map;
}

sv_map *map_started_on(const sv_matrix *data, const char *settings) {
    sv_map *map = new_map(settings);
    while (!sv_map_is_ready(map)) {
        sv_sums *sums;
        OK(sv_sums_create(map, data->columns, &sums));
        OK(sv_sums_add(sums, data, NULL));
        OK(sv_sums_apply(sums, map));
        sv_sums_destroy(sums);
    }
    return map;
}

double *scaled_weights_of(const sv_map *map) {
    double *weights = ARRAY(sv_map_units(map) * sv_map_columns(map), double);
    OK(sv_map_scaled_weights(map, weights));
    return weights;
}

double *scaled_rows_of(const sv_map *map, const sv_matrix *data) {
    double *scaled = ARRAY(data->rows * data->columns, double);
    OK(sv_map_scale(map, data, scaled));
    return scaled;
}

void assert_same_weights(const sv_map *a, const sv_map *b, double tolerance) {
    ck_assert_int_eq(sv_map_units(a), sv_map_units(b));
    ALL_NEAR(scaled_weights_of(a), scaled_weights_of(b), sv_map_units(a) * sv_map_columns(a), tolerance);
}

labelled_rows with_gaps(labelled_rows table, double share) {
    sv_random random = sv_random_stream(0, "gaps", 0);
    double *values = ARRAY(table.rows * table.columns, double);
    for (int64_t i = 0; i < table.rows * table.columns; i++)
        values[i] = sv_random_uniform(&random) < share ? NAN : table.values[i];
    table.matrix.data = table.values = values;
    return table;
}

sv_matrix rows_between(const sv_matrix *data, int64_t first, int64_t end) {
    sv_matrix part = *data;
    part.data = (const char *)data->data + first * data->row_stride;
    part.rows = end - first;
    return part;
}

const char *text_of(const char *format, ...) {
    enum { MOST_BYTES = 512 };
    char *text = ARRAY(MOST_BYTES, char);
    va_list arguments;
    va_start(arguments, format);
    sv_vformat(text, MOST_BYTES, format, arguments);
    va_end(arguments);
    return text;
}

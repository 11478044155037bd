/* A grid map as a classifier. */
#include "base/names.h"
#include "base/numbers.h"
#include "map/placing.h"

#include <somviz/grid.h>

#include <stdlib.h>

enum { MOST_CLASSES = 1 << 24 };

void sv_map_forget_labels(sv_map *map) {
    sv_pool_release(&map->labelling);
    map->classes = 0;
}

/* A vote is unit * classes + label. Sorting them needs no units x classes table. */
static void count_votes(int64_t *votes, int64_t count, int64_t classes, int64_t *unit_labels) {
    qsort(votes, count, sizeof *votes, sv_compare_integers);
    for (int64_t first = 0, end = 0, most = 0; first < count; first = end) {
        while (end < count && votes[end] == votes[first])
            end++;
        int64_t *label = &unit_labels[votes[first] / classes];
        if (*label < 0 || end - first > most) {
            *label = votes[first] % classes;
            most = end - first;
        }
    }
}

int32_t sv_map_learn_labels(sv_map *map, const sv_matrix *data, const int64_t *labels,
                            const char *const *names, int64_t classes) {
    SV_TRY(sv_require_grid(map));
    SV_TRY(sv_matrix_check(data, map->schema.columns));
    SV_TRY(sv_check_labels(labels, data->rows, classes));
    if (classes > MOST_CLASSES)
        return SV_FAIL(SV_ERROR_LIMIT, "a map learns at most %d classes", MOST_CLASSES);
    SV_SCOPED_POOL(scratch);
    int64_t *votes = SV_NEW(&scratch, data->rows, int64_t), count = 0;
    SV_TRY(scratch.status);
    SV_TRY(sv_map_winners(map, data, votes, NULL));
    for (int64_t row = 0; row < data->rows; row++)
        if (votes[row] >= 0 && labels[row] >= 0)
            votes[count++] = votes[row] * classes + labels[row];
    if (count == 0)
        return SV_FAIL(SV_ERROR_DATA, "no row has both a label and a cell");

    SV_SCOPED_POOL(kept);
    const char **class_names;
    int64_t *unit_labels = SV_NEW(&kept, map->units, int64_t);
    SV_TRY(sv_names_copy(&kept, names, classes, "", 0, &class_names));
    for (int64_t unit = 0; unit < map->units; unit++)
        unit_labels[unit] = -1;
    count_votes(votes, count, classes, unit_labels);

    sv_map_forget_labels(map);
    sv_pool_adopt(&map->labelling, &kept);
    map->classes = classes;
    map->class_names = class_names;
    map->unit_labels = unit_labels;
    return SV_OK;
}

int64_t sv_map_classes(const sv_map *map) {
    return map ? map->classes : 0;
}

const char *sv_map_class_name(const sv_map *map, int64_t label) {
    return label >= 0 && label < sv_map_classes(map) ? map->class_names[label] : NULL;
}

static int32_t require_labels(const sv_map *map) {
    SV_TRY(sv_require_grid(map));
    return map->classes > 0 ? SV_OK : SV_FAIL(SV_ERROR_STATE, "the map has learnt no labels");
}

int32_t sv_map_unit_labels(const sv_map *map, int64_t *labels) {
    SV_TRY(require_labels(map));
    SV_REQUIRE(labels);
    memcpy(labels, map->unit_labels, map->units * sizeof *labels);
    return SV_OK;
}

int32_t sv_map_classify(const sv_map *map, const sv_matrix *data, int64_t *labels) {
    SV_TRY(require_labels(map));
    SV_REQUIRE(labels);
    SV_SCOPED_PLACING(placing);
    const int64_t columns = map->features;
    double *weights = SV_NEW(&placing.pool, map->units * columns, double);
    int64_t *kept_labels = SV_NEW(&placing.pool, map->units, int64_t), count = 0;
    SV_TRY(placing.pool.status);
    for (int64_t unit = 0; unit < map->units; unit++) {
        if (map->unit_labels[unit] >= 0) {
            memcpy(weights + count * columns, map->weights + unit * columns, columns * sizeof *weights);
            kept_labels[count++] = map->unit_labels[unit];
        }
    }
    SV_TRY(sv_placing_open_among(&placing, map, data, weights, count));
    SV_TRY(sv_search_winners(&placing.search, data->rows, labels, NULL));
    for (int64_t row = 0; row < data->rows; row++)
        labels[row] = labels[row] < 0 ? -1 : kept_labels[labels[row]];
    return SV_OK;
}

/* The units of a grid map, grouped by HSOM's tree. */
#include "summary/metaclusters.h"

#include "hsom/hsom.h"
#include "map/placing.h"

#include <inttypes.h>
#include <math.h>

static bool have_same_levels(const sv_field *first, const sv_field *second) {
    if (first->levels == 0 || second->levels == 0)
        return first->kind != SV_CATEGORY && second->kind != SV_CATEGORY;
    for (int64_t level = 0; level < first->levels && level < second->levels; level++)
        if (strcmp(first->level_names[level], second->level_names[level]) != 0)
            return false;
    return first->levels == second->levels;
}

int64_t sv_column_with_other_levels(const sv_schema *first, const sv_schema *second) {
    for (int64_t column = 0; column < first->columns; column++)
        if (!have_same_levels(&first->fields[column], &second->fields[column]))
            return column;
    return -1;
}

static int32_t check_columns(const sv_schema *of_map, const sv_schema *of_hsom) {
    if (of_map->columns != of_hsom->columns)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the map has %" PRId64 " columns, and the HSOM has %" PRId64,
                       of_map->columns, of_hsom->columns);
    const int64_t column = sv_column_with_other_levels(of_map, of_hsom);
    return column < 0
               ? SV_OK
               : SV_FAIL_AT(SV_ERROR_ARGUMENT, -1, column,
                            "column %s has other levels in the map than in the HSOM", of_map->names[column]);
}

/* The units' weights and then the subgroups' means, as rows that a table could hold. */
static int32_t write_prototypes(const sv_map *map, const sv_hsom *hsom, double *cells) {
    const int64_t columns = map->schema.columns, subgroups = sv_hsom_subgroups(hsom);
    SV_TRY(sv_map_weights(map, cells));
    for (int64_t subgroup = 0; subgroup < subgroups; subgroup++)
        SV_TRY(sv_hsom_node(hsom, subgroup, NULL, cells + (map->units + subgroup) * columns, NULL, NULL));
    for (int64_t cell = 0; cell < (map->units + subgroups) * columns; cell++) {
        const int64_t column = cell % columns;
        const double value = fmin(fmax(cells[cell], map->scaler.low[column]), map->scaler.high[column]);
        cells[cell] = sv_is_measured(&map->schema.fields[column]) ? value : round(value);
    }
    return SV_OK;
}

/* Far from every subgroup, the widest one is the likeliest, wherever it lies. But the rows that such a unit
 * wins come from what is nearest to it on the map. */
static int32_t regroup_outliers(const sv_map *map, const sv_matrix *prototypes, const double *distances,
                                int64_t *groups) {
    const int64_t columns = prototypes->columns;
    SV_SCOPED_POOL(pool);
    double *anchors = SV_NEW(&pool, prototypes->rows * map->features, double);
    double *outliers = SV_NEW(&pool, map->units * columns, double);
    int64_t *anchor_groups = SV_NEW(&pool, prototypes->rows, int64_t), anchor_count = 0;
    int64_t *units = SV_NEW(&pool, map->units, int64_t), *nearest = SV_NEW(&pool, map->units, int64_t);
    SV_TRY(pool.status);
    int64_t count = 0;
    for (int64_t row = 0; row < prototypes->rows; row++) {
        if (row < map->units && distances[row] > 1) {
            sv_matrix_read_row(prototypes, row, outliers + count * columns);
            units[count++] = row;
        } else {
            sv_scale_row(&map->scaler, prototypes, row, anchors + anchor_count * map->features);
            anchor_groups[anchor_count++] = groups[row];
        }
    }
    if (count == 0)
        return SV_OK;
    const sv_matrix rows = SV_MATRIX_F64(outliers, count, columns);
    SV_SCOPED_PLACING(placing);
    SV_TRY(sv_placing_open_among(&placing, map, &rows, anchors, anchor_count));
    SV_TRY(sv_search_winners(&placing.search, count, nearest, NULL));
    for (int64_t i = 0; i < count; i++)
        if (nearest[i] >= 0)
            groups[units[i]] = anchor_groups[nearest[i]];
    return SV_OK;
}

int32_t sv_map_metaclusters(const sv_map *map, const sv_hsom *hsom, int64_t count, int64_t *groups) {
    SV_TRY(sv_require_grid(map));
    count = count == 0 ? sv_hsom_segments(hsom) : count;
    SV_TRY(sv_hsom_tree(hsom, count, NULL, NULL));
    SV_REQUIRE(groups);
    SV_TRY(check_columns(&map->schema, sv_hsom_schema(hsom)));

    const int64_t rows = map->units + sv_hsom_subgroups(hsom);
    SV_SCOPED_POOL(pool);
    double *cells = SV_NEW(&pool, rows * map->schema.columns, double);
    double *distances = SV_NEW(&pool, rows, double);
    int64_t *found = SV_NEW(&pool, rows, int64_t);
    SV_TRY(pool.status);
    SV_TRY(write_prototypes(map, hsom, cells));
    const sv_matrix prototypes = SV_MATRIX_F64(cells, rows, map->schema.columns);
    SV_TRY(sv_hsom_cut(hsom, &prototypes, count, found));
    SV_TRY(sv_hsom_score(hsom, &prototypes, NULL, NULL, NULL, NULL, distances));
    SV_TRY(regroup_outliers(map, &prototypes, distances, found));
    memcpy(groups, found, map->units * sizeof *groups);
    return SV_OK;
}

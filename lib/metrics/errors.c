#include "data/gaps.h"
#include "map/placing.h"
#include "search/sparse.h"

#include <somviz/metrics.h>

enum { PLACED, DISTANCE, TORN, TALLIES };

static double error_of(const sv_placing *placing, const sv_matches *matches, int64_t row) {
    const sv_map *map = placing->map;
    if (map->settings.metric == SV_EUCLIDEAN)
        return matches->distances[row];
    if (placing->search.sparse)
        return sv_sparse_winner_distance(&placing->search, matches, row, SV_EUCLIDEAN);
    return sv_row_distance(&map->scaler, SV_EUCLIDEAN, matches->cursor.scaled + row * map->features,
                           map->weights + matches->winners.best[row] * map->features);
}

static void add_errors(void *context, sv_matches *matches, double *tallies) {
    const sv_placing *placing = context;
    for (int64_t row = 0; row < matches->rows; row++) {
        const int64_t best = matches->winners.best[row];
        if (best < 0)
            continue;
        tallies[PLACED]++;
        tallies[DISTANCE] += error_of(placing, matches, row);
        tallies[TORN] += !sv_units_adjacent(placing->map, best, matches->winners.second[row]);
    }
}

int32_t sv_map_errors(const sv_map *map, const sv_matrix *data, double *quantization_error,
                      double *topographic_error) {
    SV_SCOPED_PLACING(placing);
    const double *tallies;
    SV_TRY(sv_placing_open(&placing, map, data));
    SV_TRY(sv_placing_run(&placing, add_errors, &placing, TALLIES, &tallies));
    if (tallies[PLACED] == 0)
        return SV_FAIL(SV_ERROR_DATA, "every row is empty");
    if (quantization_error)
        *quantization_error = tallies[DISTANCE] / tallies[PLACED];
    if (topographic_error)
        *topographic_error = tallies[TORN] / tallies[PLACED];
    return SV_OK;
}

#include "data/gaps.h"
#include "map/placing.h"

#include <somviz/metrics.h>

enum { PLACED, DISTANCE, TORN, TALLIES };

static void add_errors(void *context, sv_matches *matches, double *tallies) {
    const sv_map *map = context;
    for (int64_t row = 0; row < matches->rows; row++) {
        const int64_t best = matches->winners.best[row];
        if (best < 0)
            continue;
        tallies[PLACED]++;
        tallies[DISTANCE] +=
            map->settings.metric == SV_EUCLIDEAN
                ? matches->distances[row]
                : sv_row_distance(&map->scaler, SV_EUCLIDEAN, matches->cursor.scaled + row * map->features,
                                  map->weights + best * map->features);
        tallies[TORN] += !sv_units_adjacent(map, best, matches->winners.second[row]);
    }
}

int32_t sv_map_errors(const sv_map *map, const sv_matrix *data, double *quantization_error,
                      double *topographic_error) {
    SV_SCOPED_PLACING(placing);
    const double *tallies;
    SV_TRY(sv_placing_open(&placing, map, data));
    SV_TRY(sv_placing_run(&placing, add_errors, (void *)map, TALLIES, &tallies));
    if (tallies[PLACED] == 0)
        return SV_FAIL(SV_ERROR_DATA, "every row is empty");
    if (quantization_error)
        *quantization_error = tallies[DISTANCE] / tallies[PLACED];
    if (topographic_error)
        *topographic_error = tallies[TORN] / tallies[PLACED];
    return SV_OK;
}

#include "base/numbers.h"
#include "map/placing.h"

#include <somviz/polar.h>

#include <math.h>

typedef struct assigning {
    sv_placing *placing;
    double *probabilities;
} assigning;

static void write_assignments(void *context, sv_matches *matches, double *partial) {
    const assigning *job = context;
    const sv_blurred *neurons = &job->placing->search.neurons;
    sv_soft *soft = &matches->soft;
    (void)partial;
    sv_assign_softly(neurons, &matches->cursor.tile, soft);
    for (int64_t row = 0; row < matches->rows; row++) {
        double *p = job->probabilities + (matches->first + row) * neurons->units;
        const double total = sv_is_placed(matches, row) ? soft->totals[row] : NAN;
        for (int64_t unit = 0; unit < neurons->units; unit++)
            p[unit] = soft->shares[row * neurons->pitch + unit] / total;
    }
}

/* Eq. 7, p = P H, for as many rows at a time as smoothing takes. */
static int32_t add_noise(assigning *job, int64_t rows) {
    const int64_t units = job->placing->map->units;
    double *columns = SV_NEW(&job->placing->pool, units * SV_SLICE, double);
    SV_TRY(job->placing->pool.status);
    for (int64_t first = 0; first < rows; first += SV_SLICE) {
        double *p = job->probabilities + first * units;
        const int64_t count = sv_min(SV_SLICE, rows - first);
        for (int64_t row = 0; row < count; row++)
            for (int64_t unit = 0; unit < units; unit++)
                columns[unit * count + row] = p[row * units + unit];
        sv_apply_h_transposed(&job->placing->blur.near, columns, count);
        for (int64_t row = 0; row < count; row++)
            for (int64_t unit = 0; unit < units; unit++)
                p[row * units + unit] = columns[unit * count + row];
    }
    return SV_OK;
}

int32_t sv_noised_probabilities(const sv_map *map, const sv_matrix *data, double *probabilities) {
    SV_TRY(sv_require_ready(map));
    SV_REQUIRE(probabilities);
    if (!map->method->soft)
        return SV_FAIL(SV_ERROR_STATE, "%s gives each row to one winner; only pposom has probabilities",
                       map->method->name);
    SV_SCOPED_PLACING(placing);
    SV_TRY(sv_placing_open_softly(&placing, map, data));
    assigning job = {&placing, probabilities};
    SV_TRY(sv_placing_run(&placing, write_assignments, &job, 0, NULL));
    return add_noise(&job, data->rows);
}

#include "base/numbers.h"
#include "base/random.h"
#include "base/text.h"
#include "train/start.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_AUTOMATIC_UNITS = 2500, MOST_SPARSE_WEIGHTS = 1 << 24 };
#define MOST_ASPECT 2.5

int32_t sv_choose_grid(sv_map *map, const sv_survey *survey, int64_t least, sv_lattice *lattice) {
    SV_TRY(sv_planned_lattice(map, lattice));
    if (sv_option_given(map->options, "grid"))
        return SV_OK;
    double units = fmin(fmax(5 * sqrt(map->scaler.rows), (double)least), MOST_AUTOMATIC_UNITS);
    /* Weights are dense, so they can be far larger than the rows. */
    if (survey->data && sv_is_sparse(survey->data))
        units = fmin(units, MOST_SPARSE_WEIGHTS / (double)map->features);
    const double aspect =
        survey->deviations[0] > 0 ? fmin(survey->deviations[0] / survey->deviations[1], MOST_ASPECT) : 1;
    const double rows = sqrt(units / (aspect * sv_lattice_row_step(lattice)));
    const int64_t multiple = lattice->hexagonal && lattice->wraps_down ? 2 : 1;
    const int64_t height = sv_max(2, multiple * llround(rows / (double)multiple));
    char grid[64];
    sv_format(grid, sizeof grid, "%" PRId64 "x%" PRId64, sv_max(2, llround(units / (double)height)), height);
    SV_TRY(sv_options_set(map->options, "grid", grid));
    return sv_planned_lattice(map, lattice);
}

int32_t sv_default_sigmas(sv_options *options, double first, double last) {
    SV_TRY(sv_default_real(options, "final_sigma", fmin(last, sv_option_real(options, "sigma", last))));
    return sv_default_real(options, "sigma", fmax(first, sv_option_real(options, "final_sigma", last)));
}

static bool is_tall(const sv_lattice *lattice) {
    return (double)(lattice->height - 1) * sv_lattice_row_step(lattice) > (double)(lattice->width - 1);
}

void sv_grid_extents(const sv_lattice *lattice, double extents[2]) {
    const bool tall = is_tall(lattice);
    extents[tall] = (double)(lattice->width - 1);
    extents[!tall] = (double)(lattice->height - 1) * sv_lattice_row_step(lattice);
}

void sv_start_on_plane(sv_map *map, const sv_survey *survey, const double steps[2]) {
    const int64_t columns = map->features;
    const bool tall = is_tall(&map->lattice);
    double middle[2] = {0}, at[2];
    for (int64_t unit = 0; unit < map->units; unit++) {
        sv_lattice_position(&map->lattice, unit, &at[tall], &at[!tall]);
        middle[0] += at[0] / (double)map->units;
        middle[1] += at[1] / (double)map->units;
    }
    for (int64_t unit = 0; unit < map->units; unit++) {
        sv_lattice_position(&map->lattice, unit, &at[tall], &at[!tall]);
        const double along = (at[0] - middle[0]) * steps[0], across = (at[1] - middle[1]) * steps[1];
        for (int64_t column = 0; column < columns; column++)
            map->weights[unit * columns + column] = map->scaler.centre[column] +
                                                    along * survey->axes[column] +
                                                    across * survey->axes[columns + column];
    }
}

void sv_start_from_sample(sv_map *map, const sv_survey *survey) {
    sv_random random = sv_random_stream(map->settings.seed, "start", 0);
    const int64_t rows = survey->data->rows;
    const sv_shuffle order = sv_shuffle_of(&random, rows);
    for (int64_t unit = 0, drawn = 0; unit < map->units; drawn++) {
        const int64_t row = sv_shuffle_at(&order, drawn % rows);
        if (survey->weights && survey->weights[row] == 0)
            continue;
        double *w = map->weights + unit++ * map->features;
        sv_scale_row(&map->scaler, survey->data, row, w);
        for (int64_t column = 0; column < map->features; column++)
            w[column] = isnan(w[column]) ? map->scaler.centre[column] : w[column];
    }
}

int64_t sv_online_epochs(const sv_map *map) {
    enum { STEPS_PER_UNIT = 30, LEAST_EPOCHS = 30, MOST_EPOCHS = 1000 };
    return sv_clamp(llround(STEPS_PER_UNIT * (double)map->units / map->scaler.rows), LEAST_EPOCHS,
                    MOST_EPOCHS);
}

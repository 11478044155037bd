/* What every way of fitting a handle shares. */
#include "base/numbers.h"
#include "hsom/hsom.h"
#include "hsom/judge.h"
#include "search/outliers.h"

int32_t sv_start_space(sv_clustering *found) {
    sv_space *space = &found->space;
    const sv_scaler *scaler = &space->scaler;
    *space =
        (sv_space){*scaler, scaler->features,
                   .centre = sv_pool_copy(&found->pool, scaler->centre, scaler->features, sizeof(double)),
                   .unit = SV_NEW(&found->pool, scaler->features, double),
                   .gain = SV_NEW(&found->pool, scaler->features, double)};
    SV_TRY(found->pool.status);
    sv_space_set_constants(space);
    for (int64_t feature = 0; feature < space->columns; feature++) {
        space->gain[feature] = sv_feature_varies(scaler, feature);
        space->unit[feature] = 1;
    }
    return SV_OK;
}

int32_t sv_size_groups(sv_clustering *found, const sv_trial *trial, bool *strays) {
    sv_mixture *mixture = &found->mixture;
    const sv_population *rows = trial->population;
    SV_SCOPED_POOL(pool);
    double *sizes = SV_NEW(&pool, mixture->subgroups + mixture->splits.count, double);
    SV_TRY(pool.status);
    const sv_labelling job = {rows->data, rows->weights, rows->has_gaps, .strays = strays, .sizes = sizes};
    SV_TRY(sv_label_rows(&found->space, mixture, trial->team, &job));
    return sv_mixture_resize(mixture, &found->pool, &found->space, sizes);
}

/* The moments of the scaler's features, in each leaf and in all rows. */
typedef struct leaf_moments {
    double *row;
    double *counts, *sums; /* leaves by features */
    double *squares;       /* by feature */
} leaf_moments;

static void add_row(const sv_clustering *found, const sv_judge *judge, int64_t index, leaf_moments *seen) {
    const sv_scaler *scaler = &found->space.scaler;
    sv_scale_row(scaler, judge->data, judge->rows[index], seen->row);
    for (int64_t i = 0, cell = judge->verdicts[index].leaf * scaler->features; i < scaler->features;
         i++, cell++) {
        const double offset = seen->row[i] - scaler->centre[i];
        if (!isnan(offset)) {
            seen->counts[cell]++;
            seen->sums[cell] += offset;
            seen->squares[i] += offset * offset;
        }
    }
}

static void set_contrasts(sv_clustering *found, const leaf_moments *seen) {
    const int64_t features = found->space.columns, cells = found->mixture.tree.leaves * features;
    for (int64_t i = 0; i < features; i++) {
        double count = 0;
        for (int64_t cell = i; cell < cells; cell += features)
            count += seen->counts[cell];
        for (int64_t cell = i; seen->squares[i] > 0 && cell < cells; cell += features)
            found->contrasts[cell] =
                seen->sums[cell] / fmax(seen->counts[cell], 1) / sqrt(seen->squares[i] / count);
    }
}

/* The limit comes from rows drawn by weight. The rare rows follow them, for the sake of their groups' names.
 */
int32_t sv_calibrate(sv_clustering *found, const sv_trial *trial) {
    const sv_population *population = trial->population;
    const int64_t leaves = found->mixture.tree.leaves, features = found->space.columns;
    sv_trial larger = *trial;
    larger.sample = sv_min(SV_LIMIT_ROWS, population->usable);
    SV_SCOPED_POOL(pool);
    double *distances = SV_NEW(&pool, sv_trial_rows(&larger), double);
    leaf_moments seen = {SV_NEW(&pool, features, double), SV_NEW(&pool, leaves * features, double),
                         SV_NEW(&pool, leaves * features, double), SV_NEW(&pool, features, double)};
    found->contrasts = SV_NEW(&found->pool, leaves * features, double);
    found->names = SV_NEW(&found->pool, 2 * leaves - 1, const char *);
    SV_TRY(found->pool.status);
    int64_t *rows;
    sv_judge judge;
    SV_TRY(sv_draw_rows(&larger, sv_random_stream(trial->seed, "limit", 0), &pool, &rows));
    SV_TRY(sv_judge_init(&judge, &pool, &found->space, &found->mixture, population->has_gaps));
    const double learnt = (double)trial->sample;
    for (int64_t first = 0; first < sv_trial_rows(&larger); first += judge.capacity) {
        SV_TRY(sv_team_poll(trial->team, 0));
        const int64_t count = sv_min(judge.capacity, sv_trial_rows(&larger) - first);
        sv_judge_rows(&judge, population->data, rows, first, count);
        for (int64_t i = 0; i < count; i++) {
            distances[first + i] = sv_judge_distance(&judge, i, learnt / (double)population->usable, learnt);
            add_row(found, &judge, i, &seen);
        }
    }
    set_contrasts(found, &seen);
    found->mixture.limit = sv_outlier_limit(distances, larger.sample);
    return SV_OK;
}

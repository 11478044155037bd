/* From an experiment's subgroups to its tree. */
#include "base/numbers.h"
#include "hsom/experiment.h"
#include "hsom/judge.h"

#include <string.h>

/* The rare rows were not drawn in proportion. They only keep their groups from being empty. */
static double weight_of(const sv_trial *trial, int64_t row) {
    return row < trial->sample ? 1 / (double)trial->sample
                               : 1 / (double)trial->population->usable / SV_HANDFUL;
}

/* Step 4.1 counts only the nodes that win a row. */
static int32_t label_probe(const sv_trial *trial, int worker, double *points, sv_outcome *outcome) {
    const int64_t rows = sv_trial_rows(trial), coordinates = sv_coordinates(trial->space);
    SV_SCOPED_POOL(pool);
    double *sizes = SV_NEW(&pool, outcome->mixture.subgroups, double);
    int64_t *ranks = SV_NEW(&pool, outcome->mixture.subgroups, int64_t);
    sv_judge judge;
    SV_TRY(sv_judge_init(&judge, &pool, trial->space, &outcome->mixture, trial->population->has_gaps));
    for (int64_t first = 0; first < rows; first += judge.capacity) {
        SV_TRY(sv_team_poll(trial->team, worker));
        const int64_t count = sv_min(judge.capacity, rows - first);
        sv_judge_rows(&judge, trial->population->data, trial->probe, first, count);
        memcpy(points + first * coordinates, judge.points, count * coordinates * sizeof *points);
        for (int64_t i = 0; i < count; i++)
            sizes[outcome->leaves[first + i] = judge.verdicts[i].subgroup] += weight_of(trial, first + i);
    }
    SV_TRY(sv_mixture_rank(&outcome->mixture, &outcome->pool, trial->space, sizes, ranks));
    for (int64_t row = 0; row < rows; row++)
        outcome->leaves[row] = ranks[outcome->leaves[row]];
    return SV_OK;
}

/* Enough for any segments, and for a fixed count that spends no group on a small subgroup. */
static int64_t leaves_wanted(const sv_trial *trial, const sv_mixture *mixture) {
    int64_t wanted = trial->clusters;
    for (int64_t node = 0; wanted > 0 && node < mixture->subgroups; node++)
        wanted += mixture->nodes[node].rows < sv_least_share(trial->clusters) * (double)trial->sample;
    return sv_clamp(wanted, SV_MOST_SEGMENTS, SV_MOST_NODES);
}

int32_t sv_probe_outcome(const sv_trial *trial, int64_t index, int worker, sv_outcome *outcome) {
    const int64_t rows = sv_trial_rows(trial), coordinates = sv_coordinates(trial->space);
    sv_mixture *mixture = &outcome->mixture;
    SV_SCOPED_POOL(pool);
    double *points = SV_NEW(&pool, rows * coordinates, double);
    outcome->leaves = SV_NEW(&outcome->pool, rows, int64_t);
    SV_TRY(pool.status);
    SV_TRY(outcome->pool.status);
    SV_TRY(label_probe(trial, worker, points, outcome));
    if (!mixture->nodes)
        return SV_OK;

    SV_TRY(sv_split_subgroups(mixture, leaves_wanted(trial, mixture), &outcome->pool, points, rows,
                              coordinates, outcome->leaves));
    SV_TRY(sv_tree_init(&mixture->tree, &outcome->pool, mixture->subgroups + mixture->splits.count));
    for (int64_t row = 0; row < rows; row++)
        mixture->tree.shares[outcome->leaves[row]] += weight_of(trial, row);
    outcome->merging = (sv_merging){trial->clusters, .rows = (double)trial->population->usable};
    SV_TRY(sv_grow_tree(mixture, trial->space, &outcome->merging));
    return trial->clusters > 0 ? sv_cut_to_count(outcome, trial->clusters)
                               : sv_appraise_cuts(trial, index, points, outcome);
}

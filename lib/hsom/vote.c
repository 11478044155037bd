#include "base/numbers.h"
#include "hsom/experiment.h"

#include <somviz/cluster.h>

#include <math.h>

typedef struct election {
    const sv_trial *trial;
    sv_rule rule;
    sv_outcome *outcomes;
    int64_t clusters, segments; /* the counts that won */
    int64_t *labels[2];         /* experiments by the probe's rows: their clusters, and their segments */
    double *agreements;         /* by experiment */
} election;

int32_t sv_draw_rows(const sv_trial *trial, sv_random random, sv_pool *pool, int64_t **rows) {
    *rows = SV_NEW(pool, sv_trial_rows(trial), int64_t);
    SV_TRY(pool->status);
    sv_population_draw(trial->population, trial->sample, &random, *rows);
    for (int64_t i = 0; i < trial->rare_count; i++)
        (*rows)[trial->sample + i] = trial->rare_rows[i];
    return SV_OK;
}

static int32_t run_experiment(void *context, int64_t index, int worker) {
    const election *state = context;
    SV_SCOPED_POOL(scratch);
    return state->rule.run(state->rule.context, state->trial, index, worker, &scratch,
                           &state->outcomes[index]);
}

static int32_t count_votes(election *state, sv_pool *pool, sv_vote *vote) {
    const int64_t experiments = state->trial->experiments;
    int64_t crowded = 0;
    for (int64_t i = 0; i < experiments; i++) {
        vote->largest_count = sv_max(vote->largest_count, state->outcomes[i].mixture.clusters);
        crowded += state->outcomes[i].crowded;
    }
    vote->crowded = 2 * crowded >= experiments;
    double *votes = vote->memberships = SV_NEW(pool, vote->largest_count, double);
    SV_TRY(pool->status);
    for (int64_t i = 0; i < experiments; i++)
        if (state->outcomes[i].mixture.clusters > 0)
            votes[state->outcomes[i].mixture.clusters - 1]++;
    state->clusters = 1;
    for (int64_t count = 1; count <= vote->largest_count; count++) {
        votes[count - 1] /= (double)experiments;
        if (votes[count - 1] > votes[state->clusters - 1])
            state->clusters = count;
    }
    state->segments = state->clusters = state->trial->clusters > 0 ? state->trial->clusters : state->clusters;
    if (state->trial->clusters == 0 && state->outcomes->mixture.nodes)
        state->segments = sv_count_segments(state->outcomes, experiments, state->clusters);
    return SV_OK;
}

static int64_t *labels_of(const election *state, int level, int64_t experiment) {
    return state->labels[level] + experiment * sv_trial_rows(state->trial);
}

static int count_levels(const election *state) {
    return state->segments == state->clusters ? 1 : 2;
}

/* Experiments with fewer clusters do not judge: they would favour one that is like them but for a few rows
 * split off. */
static bool can_judge(const election *state, const sv_outcome *outcome) {
    return state->trial->clusters > 0 ? outcome->groups != NULL
                                      : outcome->mixture.clusters >= state->clusters;
}

typedef enum standing { OTHER_COUNT, SEGMENT_TOO_SMALL, ELIGIBLE } standing;

static standing standing_of(const election *state, int64_t index) {
    const sv_outcome *outcome = &state->outcomes[index];
    if (state->trial->clusters > 0)
        return outcome->groups ? ELIGIBLE : OTHER_COUNT;
    if (outcome->mixture.clusters != state->clusters)
        return OTHER_COUNT;
    return sv_can_segment(outcome, state->segments) ? ELIGIBLE : SEGMENT_TOO_SMALL;
}

static int32_t label_probe(void *context, int64_t index, int worker) {
    const election *state = context;
    const sv_outcome *outcome = &state->outcomes[index];
    const sv_tree *tree = &outcome->mixture.tree;
    const int64_t counts[] = {outcome->mixture.clusters, sv_min(state->segments, tree->leaves)};
    (void)worker;
    SV_SCOPED_POOL(pool);
    int64_t *cut = SV_NEW(&pool, tree->leaves, int64_t);
    SV_TRY(pool.status);
    for (int level = 0; can_judge(state, outcome) && level < count_levels(state); level++) {
        const int64_t *groups = outcome->groups;
        if (!groups && outcome->mixture.nodes) {
            SV_TRY(sv_tree_cut(tree, counts[level], cut, NULL));
            groups = cut;
        }
        for (int64_t row = 0; row < sv_trial_rows(state->trial); row++)
            labels_of(state, level, index)[row] =
                groups ? groups[outcome->leaves[row]] : outcome->leaves[row];
    }
    return SV_OK;
}

static int32_t measure_agreement(void *context, int64_t index, int worker) {
    const election *state = context;
    (void)worker;
    const bool stands = standing_of(state, index) > OTHER_COUNT;
    int64_t jurors = 0;
    double sum = 0;
    for (int64_t i = 0; stands && i < state->trial->experiments && jurors < SV_EXPERIMENTS; i++) {
        if (!can_judge(state, &state->outcomes[i]) || i == index)
            continue;
        for (int level = state->clusters == 1; level < count_levels(state); level++) {
            double agreement;
            SV_TRY(sv_adjusted_rand(labels_of(state, level, index), labels_of(state, level, i),
                                    sv_trial_rows(state->trial), &agreement));
            sum += agreement;
        }
        jurors++;
    }
    state->agreements[index] = jurors > 0 ? sum / (double)jurors : 1;
    return SV_OK;
}

/* On a tie the fewer subgroups win: a spare one has often gathered the rows of a rare group, and would hide
 * it. */
static bool is_better(const election *state, int64_t a, int64_t b) {
    if (standing_of(state, a) != standing_of(state, b))
        return standing_of(state, a) > standing_of(state, b);
    if (state->agreements[a] != state->agreements[b] || !state->outcomes[a].mixture.nodes)
        return state->agreements[a] > state->agreements[b];
    return state->outcomes[a].mixture.subgroups < state->outcomes[b].mixture.subgroups;
}

static int32_t elect(election *state, sv_pool *pool, sv_vote *vote) {
    const sv_trial *trial = state->trial;
    sv_team_stage(trial->team, "experimenting", 0, 0.95);
    SV_TRY(sv_team_run(trial->team, trial->experiments, run_experiment, NULL, state));
    SV_TRY(count_votes(state, pool, vote));
    sv_team_stage(trial->team, "experimenting", 0.95, 0.95);
    SV_TRY(sv_team_run(trial->team, trial->experiments, label_probe, NULL, state));
    sv_team_stage(trial->team, "experimenting", 0.95, 1);
    SV_TRY(sv_team_run(trial->team, trial->experiments, measure_agreement, NULL, state));
    int64_t best = 0;
    for (int64_t i = 1; i < trial->experiments; i++)
        if (is_better(state, i, best))
            best = i;
    vote->chosen = state->outcomes[best].mixture;
    vote->groups = state->outcomes[best].groups;
    vote->agreement = state->agreements[best];
    vote->firm = state->outcomes[best].merging.firm;
    vote->chosen.segments = state->segments;
    sv_pool_adopt(pool, &state->outcomes[best].pool);
    return SV_OK;
}

int32_t sv_hold_vote(const sv_trial *trial, sv_rule rule, sv_pool *pool, sv_vote *vote) {
    SV_SCOPED_POOL(scratch);
    const int64_t cells = trial->experiments * sv_trial_rows(trial);
    election state = {trial, rule, SV_NEW(&scratch, trial->experiments, sv_outcome),
                      .labels = {SV_NEW(&scratch, cells, int64_t), SV_NEW(&scratch, cells, int64_t)},
                      .agreements = SV_NEW(&scratch, trial->experiments, double)};
    SV_TRY(scratch.status);
    *vote = (sv_vote){0};
    const int32_t status = elect(&state, pool, vote);
    for (int64_t i = 0; i < trial->experiments; i++)
        sv_pool_release(&state.outcomes[i].pool);
    return status;
}

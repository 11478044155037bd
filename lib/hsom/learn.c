#include "hsom/learn.h"

#include "base/numbers.h"
#include "hsom/shaping.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NODES_PER_MERGER = 6 }; /* between two sweeps */
#define CROWDED (2.0 / 3)      /* of the map: a best state of so many nodes calls for a larger one */

typedef struct merger {
    double gain;
    int32_t keep, drop;
} merger;

typedef struct learner {
    sv_sampler sampler;
    int64_t least, least_to_compete; /* rows of a node */
    double *evidence, *centres;      /* by node */
    int32_t *nearest, *targets;
    merger *mergers;
} learner;

/* Node means, in the deviations of the pooled covariance, and the roots of their rates, in those of a row. */
static void whiten_centres(learner *state) {
    const sv_sampler *sampler = &state->sampler;
    const int width = sampler->sample->width;
    const int64_t levels = sampler->sample->discrete->levels;
    double root[SV_SQUARE];
    for (int cell = 0; cell < width * width; cell++)
        root[cell] = sampler->prior.scale[cell] / sampler->prior.weight;
    sv_triangle_factor(root, width);
    for (int64_t node = 0; node < sampler->nodes; node++) {
        const double *sums = sv_sampler_sums(sampler, node);
        double *centre = state->centres + node * (width + levels);
        for (int i = 0; i < width; i++)
            centre[i] = sums[1 + i] / sums[0];
        sv_triangle_solve(root, width, centre);
        sv_discrete_rates(sampler->sample->discrete, sv_sampler_tallies(sampler, node), centre + width);
        for (int64_t i = width; i < width + levels; i++)
            centre[i] = 2 * sqrt(centre[i]);
    }
}

static int32_t nearest_node(const learner *state, int32_t from) {
    const int64_t width = state->sampler.sample->width + state->sampler.sample->discrete->levels;
    int32_t nearest = from == 0;
    double least = INFINITY;
    for (int32_t node = 0; node < state->sampler.nodes; node++) {
        double squares = 0;
        for (int i = 0; i < width; i++)
            squares += sv_square(state->centres[node * width + i] - state->centres[from * width + i]);
        if (node != from && squares < least) {
            least = squares;
            nearest = node;
        }
    }
    return nearest;
}

static double gain_of_merging(const learner *state, int32_t a, int32_t b) {
    const sv_sampler *sampler = &state->sampler;
    double both[SV_MOST_TERMS];
    for (int term = 0; term < sampler->terms; term++)
        both[term] = sv_sampler_sums(sampler, a)[term] + sv_sampler_sums(sampler, b)[term];
    return sv_node_evidence(&sampler->prior, both) +
           sv_dirichlet_evidence(&sampler->dirichlet, sv_sampler_tallies(sampler, a),
                                 sv_sampler_tallies(sampler, b)) -
           state->evidence[a] - state->evidence[b];
}

static int by_falling_gain(const void *first, const void *second) {
    const merger *a = first, *b = second;
    if (a->gain != b->gain)
        return a->gain < b->gain ? 1 : -1;
    return a->keep != b->keep ? a->keep - b->keep : a->drop - b->drop;
}

/* Each node offers to merge with its nearest. */
static int64_t list_mergers(learner *state) {
    int64_t count = 0;
    whiten_centres(state);
    for (int32_t node = 0; node < state->sampler.nodes; node++) {
        const int32_t other = state->nearest[node] = nearest_node(state, node);
        if (other > node || state->nearest[other] != node)
            state->mergers[count++] = (merger){gain_of_merging(state, other, node), other, node};
    }
    qsort(state->mergers, count, sizeof(merger), by_falling_gain);
    return count;
}

/* Merges the pair that costs least evidence. Others go too while together they lose no more than `spare`. */
static void merge_nodes(learner *state, int64_t listed, double spare) {
    const int64_t nodes = state->sampler.nodes;
    int64_t merged = 0;
    for (int32_t node = 0; node < nodes; node++)
        state->targets[node] = -1;
    for (const merger *pair = state->mergers; pair < state->mergers + listed; pair++) {
        if (state->targets[pair->keep] >= 0 || state->targets[pair->drop] >= 0)
            continue;
        spare += fmin(pair->gain, 0);
        if (merged > 0 && (spare < 0 || merged >= nodes / NODES_PER_MERGER))
            break;
        state->targets[pair->keep] = state->targets[pair->drop] = pair->keep;
        merged++;
    }
    for (int32_t node = 0; node < nodes; node++)
        if (state->targets[node] < 0)
            state->targets[node] = node;
    sv_sampler_merge(&state->sampler, state->targets);
}

/* What the next mergers would gain, or else what the first would lose. */
static double stake_of_mergers(const learner *state, int64_t listed) {
    double stake = fabs(state->mergers->gain);
    for (int64_t i = 1; i < sv_min(listed, state->sampler.nodes / NODES_PER_MERGER); i++)
        stake += fmax(state->mergers[i].gain, 0);
    return stake;
}

/* Returns the evidence of the present state. */
static double refit_prior(learner *state) {
    sv_sampler *sampler = &state->sampler;
    double total = sv_prior_fit(&sampler->prior, sampler->sums, sampler->nodes, state->evidence);
    for (int64_t node = 0; node < sampler->nodes; node++) {
        const double levels =
            sv_dirichlet_evidence(&sampler->dirichlet, sv_sampler_tallies(sampler, node), NULL);
        state->evidence[node] += levels;
        total += levels;
    }
    return total;
}

/* Draws, to explore, and then takes the likeliest winners. Once nodes merge one pair at a time, a small
 * sample is drawn for as long as a full one would take. Returns the evidence of the state reached. */
static double settle(learner *state) {
    const bool are_few = state->sampler.nodes < 2 * NODES_PER_MERGER;
    const int64_t draws = are_few ? SV_SAMPLE / sv_max(state->sampler.sample->rows, SV_SWEEP_TILE) : 0;
    sv_sampler_fill_gaps(&state->sampler);
    for (int64_t draw = 0; draw < sv_max(draws, 1); draw++)
        sv_sampler_sweep(&state->sampler, state->least_to_compete, true);
    sv_sampler_sweep(&state->sampler, state->least_to_compete, false);
    return refit_prior(state);
}

static void keep_state(learner *state, double evidence, sv_subgroups *kept) {
    sv_sampler *sampler = &state->sampler;
    const sv_embedding *sample = sampler->sample;
    const int64_t levels = sample->discrete->levels;
    if (evidence <= kept->evidence || (sampler->nodes > 1 && !sv_sampler_all_alive(sampler, state->least)))
        return;
    kept->evidence = evidence;
    kept->count = sampler->nodes;
    for (int64_t node = 0; node < sampler->nodes; node++) {
        sv_node_posterior(&sampler->prior, sv_sampler_sums(sampler, node), &kept->nodes[node]);
        memcpy(kept->tallies + node * levels, sv_sampler_tallies(sampler, node), levels * sizeof(double));
    }
    memcpy(kept->winners, sampler->winners, sample->rows * sizeof(int32_t));
    if (sample->gap_count > 0)
        memcpy(kept->places, sample->places, sample->rows * sample->width * sizeof(double));
}

/* Mergers wait for as long as moving rows gains more than they have at stake. The descent ends once it is
 * behind the best state by 1 for each row. */
static int32_t descend(learner *state, const sv_learn_plan *search, int64_t fewest, sv_subgroups *best) {
    double before = refit_prior(state);
    for (;;) {
        SV_TRY(sv_team_poll(search->team, search->worker));
        const double evidence = settle(state);
        if (state->sampler.nodes >= fewest)
            keep_state(state, evidence, best);
        if (state->sampler.nodes <= fewest || best->evidence - evidence > (double)state->sampler.sample->rows)
            return SV_OK;
        const int64_t listed = list_mergers(state);
        if (evidence - before <= stake_of_mergers(state, listed))
            merge_nodes(state, listed, fmax(best->evidence - evidence, 0));
        before = refit_prior(state);
    }
}

/* Replaces the best state with any of more evidence. `room` is the most nodes that the rows could fill. */
static int32_t search_from(learner *state, sv_embedding *sample, const sv_learn_plan *search, int64_t room,
                           int64_t fewest, sv_random *random, sv_subgroups *best) {
    const int64_t nodes = sv_min(search->nodes, room);
    const double before = best->evidence;
    SV_SCOPED_POOL(scratch);
    state->evidence = SV_NEW(&scratch, nodes, double);
    state->centres = SV_NEW(&scratch, nodes * (sample->width + sample->discrete->levels), double);
    state->nearest = SV_NEW(&scratch, nodes, int32_t);
    state->targets = SV_NEW(&scratch, nodes, int32_t);
    state->mergers = SV_NEW(&scratch, nodes, merger);
    SV_TRY(sv_sampler_start(&state->sampler, &scratch, sample, nodes, NULL, search->kernel, random));
    SV_TRY(descend(state, search, fewest, best));
    if (best->evidence > before)
        best->crowded = nodes < room && (double)best->count >= CROWDED * (double)nodes;
    return SV_OK;
}

static sv_subgroups no_state(const sv_embedding *sample, int64_t nodes, sv_pool *pool) {
    return (sv_subgroups){.evidence = -INFINITY,
                          .nodes = SV_NEW(pool, nodes, sv_node),
                          .tallies = SV_NEW(pool, nodes * sample->discrete->levels, double),
                          .winners = SV_NEW(pool, sample->rows, int32_t),
                          .places = sample->gap_count > 0 ? SV_NEW(pool, sample->rows * sample->width, double)
                                                          : sample->places};
}

int32_t sv_learn(sv_embedding *sample, const sv_learn_plan *search, sv_random *random, sv_pool *pool,
                 sv_subgroups *best) {
    /* A node needs more rows than dimensions, unless the sample cannot spare them. */
    const int64_t least =
        sv_clamp(sample->rows / 2, SV_FEWEST_SCARCE_ROWS, sv_max(SV_FEWEST_ROWS, sample->width + 1));
    const int64_t room = sv_max(2, sample->rows / least);
    *best = no_state(sample, sv_min(search->nodes, sample->rows), pool);
    SV_TRY(pool->status);
    learner state = {.least = least, .least_to_compete = least};
    SV_TRY(search_from(&state, sample, search, room, 1, random, best));

    /* A small table may hold more groups than it has room for, such as triplicates. A second search starts
     * from pairs, and none drops out; but it too keeps only a state whose small nodes are remote. */
    if (room >= search->nodes || sample->rows > SV_FEWEST_ROWS * search->nodes ||
        sample->rows / SV_FEWEST_SCARCE_ROWS <= room)
        return SV_OK;
    state.least_to_compete = 1;
    return search_from(&state, sample, search, sample->rows / 2, room + 1, random, best);
}

static int64_t count_ample(const sv_sampler *sampler, double least_share) {
    int64_t ample = 0;
    for (int64_t node = 0; node < sampler->nodes; node++)
        ample += sv_sampler_sums(sampler, node)[0] >= least_share * (double)sampler->sample->rows;
    return ample;
}

int32_t sv_relearn(sv_embedding *sample, const sv_learn_plan *search, const int32_t *winners,
                   double least_share, sv_random *random, sv_pool *pool, sv_subgroups *best) {
    *best = no_state(sample, search->nodes, pool);
    SV_TRY(pool->status);
    SV_SCOPED_POOL(scratch);
    learner state = {.evidence = SV_NEW(&scratch, search->nodes, double)};
    SV_TRY(
        sv_sampler_start(&state.sampler, &scratch, sample, search->nodes, winners, search->kernel, random));
    const int64_t ample = count_ample(&state.sampler, least_share);
    double evidence = refit_prior(&state);
    for (int64_t idle = 0; idle <= search->nodes && state.sampler.nodes == search->nodes; idle++) {
        SV_TRY(sv_team_poll(search->team, search->worker));
        idle = evidence > best->evidence ? 0 : idle;
        keep_state(&state, evidence, best);
        evidence = settle(&state);
        if (count_ample(&state.sampler, least_share) < ample)
            break;
    }
    return SV_OK;
}

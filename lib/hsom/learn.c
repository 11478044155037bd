#include "hsom/learn.h"

#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    PARTNERS = 3,         /* how many of its nearest nodes each node considers merging with */
    FEW_NODES = 12,       /* from here down, a level gets more sweeps and merges one pair */
    NODES_PER_MERGER = 6, /* above that */
    DRAWN_SWEEPS = 3,
    LIKELIEST_SWEEPS = 2
};

/* Evidence for each row with a gap: a state so far behind the best is not worth new draws. */
#define HOPELESS 0.7

#define WELL_PAST 0.75    /* of the best state's nodes: with fewer, the descent hurries */
#define CROWDED (2.0 / 3) /* of the map: a best state of so many nodes calls for a larger one */

typedef struct merger {
    double gain;
    int32_t keep, drop;
} merger;

typedef struct learner {
    sv_sampler sampler;
    int64_t least, least_to_compete;        /* rows of a node */
    double *evidence, *centres, *distances; /* by node */
    int32_t *targets;
    merger *mergers;
    double patience; /* a search ends once its evidence is so far behind the most */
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

static void measure_distances(learner *state, int32_t from) {
    const int64_t width = state->sampler.sample->width + state->sampler.sample->discrete->levels;
    for (int32_t node = 0; node < state->sampler.nodes; node++) {
        state->distances[node] = node == from ? INFINITY : 0;
        for (int i = 0; i < width; i++)
            state->distances[node] +=
                sv_square(state->centres[node * width + i] - state->centres[from * width + i]);
    }
}

static int32_t take_nearest(learner *state) {
    int32_t nearest = 0;
    for (int32_t node = 1; node < state->sampler.nodes; node++)
        if (state->distances[node] < state->distances[nearest])
            nearest = node;
    state->distances[nearest] = INFINITY;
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

static bool is_listed(const merger *mergers, int64_t count, int32_t keep, int32_t drop) {
    for (int64_t i = 0; i < count; i++)
        if (mergers[i].keep == keep && mergers[i].drop == drop)
            return true;
    return false;
}

static int by_falling_gain(const void *first, const void *second) {
    const merger *a = first, *b = second;
    if (a->gain != b->gain)
        return a->gain < b->gain ? 1 : -1;
    return a->keep != b->keep ? a->keep - b->keep : a->drop - b->drop;
}

static int64_t partners_among(int64_t nodes) {
    return nodes <= FEW_NODES ? nodes - 1 : PARTNERS;
}

static int64_t list_mergers(learner *state) {
    const int64_t nodes = state->sampler.nodes;
    int64_t count = 0;
    whiten_centres(state);
    for (int32_t node = 0; node < nodes; node++) {
        measure_distances(state, node);
        for (int64_t i = 0; i < partners_among(nodes); i++) {
            const int32_t other = take_nearest(state);
            const int32_t keep = (int32_t)sv_min(node, other), drop = (int32_t)sv_max(node, other);
            if (!is_listed(state->mergers, count, keep, drop))
                state->mergers[count++] = (merger){gain_of_merging(state, keep, drop), keep, drop};
        }
    }
    qsort(state->mergers, count, sizeof(merger), by_falling_gain);
    return count;
}

/* Merges the pair that costs least evidence. While nodes are many, other pairs go too, if they gain evidence
 * or if the best state is already far behind. */
static void merge_nodes(learner *state, int64_t fewest, bool past_best) {
    const int64_t nodes = state->sampler.nodes, listed = list_mergers(state);
    int64_t allowed = nodes > FEW_NODES ? sv_min(nodes / NODES_PER_MERGER, nodes - fewest) : 1;
    for (int32_t node = 0; node < nodes; node++)
        state->targets[node] = -1;
    for (int64_t i = 0; i < listed && allowed > 0; i++) {
        const merger pair = state->mergers[i];
        if (state->targets[pair.keep] < 0 && state->targets[pair.drop] < 0 &&
            (i == 0 || pair.gain > 0 || past_best)) {
            state->targets[pair.keep] = state->targets[pair.drop] = pair.keep;
            allowed--;
        }
    }
    for (int32_t node = 0; node < nodes; node++)
        if (state->targets[node] < 0)
            state->targets[node] = node;
    sv_sampler_merge(&state->sampler, state->targets);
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

/* Draws, to explore, and then takes the likeliest winners. Returns the evidence of the state reached. */
static double settle(learner *state) {
    sv_sampler *sampler = &state->sampler;
    const bool few = sampler->nodes <= FEW_NODES;
    for (int sweep = 0; sweep < (few ? DRAWN_SWEEPS : 1); sweep++)
        if (sv_sampler_sweep(sampler, state->least_to_compete, true) == 0)
            break;
    for (int sweep = 0; sweep < (few ? LIKELIEST_SWEEPS : 1); sweep++)
        if (sv_sampler_sweep(sampler, state->least_to_compete, false) == 0)
            break;
    return refit_prior(state);
}

static void keep_state(learner *state, double evidence, sv_subgroups *kept) {
    sv_sampler *sampler = &state->sampler;
    const sv_sample *sample = sampler->sample;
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

static bool has_nodes_wanted(const sv_sampler *sampler, const sv_descent *descent) {
    int64_t ample = 0;
    for (int64_t node = 0; node < sampler->nodes; node++)
        ample += sv_sampler_sums(sampler, node)[0] >= descent->least_share * (double)sampler->sample->rows;
    return descent->wanted > 0 && ample >= descent->wanted;
}

static int32_t descend(learner *state, const sv_descent *descent, int64_t fewest, sv_learnt *learnt) {
    sv_subgroups *best = &learnt->best;
    for (;;) {
        SV_TRY(sv_team_poll(descent->team, descent->worker));
        if (best->evidence - refit_prior(state) < HOPELESS * (double)state->sampler.sample->gap_count)
            sv_sampler_fill_gaps(&state->sampler);
        const double evidence = settle(state);
        const int64_t nodes = state->sampler.nodes;
        if (nodes >= fewest)
            keep_state(state, evidence, best);
        if (has_nodes_wanted(&state->sampler, descent))
            keep_state(state, evidence, &learnt->enough);
        if (nodes <= fewest || best->evidence - evidence > state->patience)
            return SV_OK;
        merge_nodes(state, fewest, (double)nodes < WELL_PAST * (double)best->count);
    }
}

/* Replaces the states with any of more evidence. `room` is the most nodes that the rows could fill. */
static int32_t search(learner *state, sv_sample *sample, const sv_descent *descent, int64_t room,
                      int64_t fewest, sv_random *random, sv_learnt *learnt) {
    const int64_t nodes = sv_min(descent->nodes, room);
    const double before = learnt->best.evidence;
    SV_SCOPED_POOL(scratch);
    state->evidence = SV_NEW(&scratch, nodes, double);
    state->centres = SV_NEW(&scratch, nodes * (sample->width + sample->discrete->levels), double);
    state->distances = SV_NEW(&scratch, nodes, double);
    state->targets = SV_NEW(&scratch, nodes, int32_t);
    state->mergers = SV_NEW(&scratch, nodes * FEW_NODES, merger);
    SV_TRY(sv_sampler_start(&state->sampler, &scratch, sample, nodes, descent->kernel, random));
    SV_TRY(descend(state, descent, fewest, learnt));
    if (learnt->best.evidence > before)
        learnt->crowded = nodes < room && (double)learnt->best.count >= CROWDED * (double)nodes;
    return SV_OK;
}

static sv_subgroups no_state(const sv_sample *sample, int64_t nodes, sv_pool *pool) {
    return (sv_subgroups){.evidence = -INFINITY,
                          .nodes = SV_NEW(pool, nodes, sv_node),
                          .tallies = SV_NEW(pool, nodes * sample->discrete->levels, double),
                          .winners = SV_NEW(pool, sample->rows, int32_t),
                          .places = sample->gap_count > 0 ? SV_NEW(pool, sample->rows * sample->width, double)
                                                          : sample->places};
}

int32_t sv_learn(sv_sample *sample, const sv_descent *descent, sv_random *random, sv_pool *pool,
                 sv_learnt *learnt) {
    /* A node needs more rows than dimensions, unless the sample cannot spare them. */
    const int64_t least =
        sv_clamp(sample->rows / 2, SV_FEWEST_SCARCE_ROWS, sv_max(SV_FEWEST_ROWS, sample->width + 1));
    const int64_t room = sv_max(2, sample->rows / least), nodes = sv_min(descent->nodes, sample->rows);
    *learnt = (sv_learnt){no_state(sample, nodes, pool),
                          no_state(sample, descent->wanted > 0 ? nodes : 0, pool), false};
    SV_TRY(pool->status);
    learner state = {.least = least, .least_to_compete = least, .patience = INFINITY};
    SV_TRY(search(&state, sample, descent, room, 1, random, learnt));

    /* A small table may hold more groups than it has room for, such as triplicates. A second search starts
     * from pairs, and none drops out; but it too keeps only a state whose small nodes are remote. */
    if (room >= descent->nodes || sample->rows > SV_FEWEST_ROWS * descent->nodes ||
        sample->rows / SV_FEWEST_SCARCE_ROWS <= room)
        return SV_OK;
    state.least_to_compete = 1;
    state.patience = (double)sample->rows;
    return search(&state, sample, descent, sample->rows / 2, room + 1, random, learnt);
}

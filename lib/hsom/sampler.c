#include "hsom/sampler.h"

#include "base/numbers.h"
#include "cluster/seeding.h"

#include <math.h>
#include <string.h>

enum {
    TILE = SV_SWEEP_TILE,
    TILE_STRIDE = TILE + SV_PAD, /* at a power of two, one row's terms would all fall in a few cache sets */
    GUMBELS = 4096
};

static double *place_of(const sv_sampler *sampler, int64_t row) {
    return sampler->sample->places + row * sampler->sample->width;
}

static void tally_row(sv_sampler *sampler, int64_t row, int32_t node, double sign) {
    const int32_t *levels = sv_embedding_levels(sampler->sample, row);
    double *tallies = sv_sampler_tallies(sampler, node);
    for (int64_t i = 0; i < sampler->sample->discrete->count; i++)
        tallies[levels[i]] += sign;
}

static void enter_row(sv_sampler *sampler, int64_t row, int32_t node) {
    double terms[SV_MOST_TERMS];
    sv_terms_of(place_of(sampler, row), sampler->sample->width, terms);
    float *column = sampler->row_terms + row / TILE * TILE_STRIDE * sampler->terms + row % TILE;
    for (int term = 0; term < sampler->terms; term++)
        column[term * TILE_STRIDE] = (float)terms[term];
    sv_add_terms(sv_sampler_sums(sampler, node), terms, sampler->terms, 1);
    tally_row(sampler, row, node, 1);
    sampler->winners[row] = node;
}

static void withdraw_row(sv_sampler *sampler, int64_t row) {
    double terms[SV_MOST_TERMS];
    sv_terms_of(place_of(sampler, row), sampler->sample->width, terms);
    sv_add_terms(sv_sampler_sums(sampler, sampler->winners[row]), terms, sampler->terms, -1);
    tally_row(sampler, row, sampler->winners[row], -1);
}

static void move_row(sv_sampler *sampler, int64_t row, int32_t node) {
    double terms[SV_MOST_TERMS];
    sv_terms_of(place_of(sampler, row), sampler->sample->width, terms);
    sv_add_terms(sv_sampler_sums(sampler, sampler->winners[row]), terms, sampler->terms, -1);
    sv_add_terms(sv_sampler_sums(sampler, node), terms, sampler->terms, 1);
    tally_row(sampler, row, sampler->winners[row], -1);
    tally_row(sampler, row, node, 1);
    sampler->winners[row] = node;
}

static void drop_empty_nodes(sv_sampler *sampler) {
    int32_t kept = 0;
    for (int64_t node = 0; node < sampler->nodes; node++) {
        sampler->renumbered[node] = kept;
        if (sv_sampler_sums(sampler, node)[0] == 0)
            continue;
        memmove(sv_sampler_sums(sampler, kept), sv_sampler_sums(sampler, node),
                sizeof(double) * sampler->terms);
        memmove(sv_sampler_tallies(sampler, kept++), sv_sampler_tallies(sampler, node),
                sizeof(double) * sampler->sample->discrete->levels);
    }
    for (int64_t row = 0; kept < sampler->nodes && row < sampler->sample->rows; row++)
        sampler->winners[row] = sampler->renumbered[sampler->winners[row]];
    sampler->nodes = kept;
}

static int32_t seed_nodes(sv_sampler *sampler) {
    const sv_embedding *sample = sampler->sample;
    SV_SCOPED_POOL(pool);
    const int64_t coordinates = sample->width + sample->discrete->levels;
    double *points = SV_NEW(&pool, sample->rows * coordinates, double);
    SV_TRY(pool.status);
    sv_embedding_points(sample, points);
    sv_seeds seeds = {.count = sampler->nodes, .nearest = sampler->winners};
    return sv_spread_seeds(points, NULL, sample->rows, coordinates, sampler->random, &seeds);
}

int32_t sv_sampler_start(sv_sampler *sampler, sv_pool *pool, sv_embedding *sample, int64_t nodes,
                         const int32_t *winners, sv_kernel kernel, sv_random *random) {
    const int terms = sv_term_count(sample->width);
    *sampler =
        (sv_sampler){.sample = sample, .random = random, .kernel = kernel, .terms = terms, .nodes = nodes};
    sampler->winners = SV_NEW(pool, sample->rows, int32_t);
    sampler->sums = SV_NEW(pool, nodes * terms, double);
    sampler->posteriors = SV_NEW(pool, nodes, sv_node);
    sampler->renumbered = SV_NEW(pool, nodes, int32_t);
    sampler->row_terms = SV_NEW(pool, sv_round_up(sample->rows, TILE) / TILE * TILE_STRIDE * terms, float);
    sampler->coefficients = SV_NEW(pool, nodes * terms, float);
    sampler->scores = SV_NEW(pool, nodes * TILE, float);
    sampler->gumbels = SV_NEW(pool, GUMBELS + TILE, float);
    sampler->tallies = SV_NEW(pool, nodes * (sample->discrete->levels + 1), double);
    SV_TRY(sv_log_rates_init(&sampler->rates, pool, sample->discrete, nodes));
    SV_TRY(sv_dirichlet_init(&sampler->dirichlet, pool, sample->discrete, sample->levels, sample->rows));
    SV_TRY(sv_prior_start(&sampler->prior, pool, sample->places, sample->rows, sample->width));

    if (!winners)
        SV_TRY(seed_nodes(sampler));
    for (int64_t row = 0; row < sample->rows; row++)
        enter_row(sampler, row, winners ? winners[row] : sampler->winners[row]);
    for (int i = 0; i < GUMBELS + TILE; i++)
        sampler->gumbels[i] = -logf((float)-log(sv_random_uniform(random)));
    drop_empty_nodes(sampler);
    return SV_OK;
}

/* A node too small to know its own shape lives only if it lies far from every other. Where nodes are small as
 * a rule, it needs only half their mean size. */
static bool is_alive(const sv_sampler *sampler, int64_t node, int64_t least) {
    const sv_node *nodes = sampler->posteriors;
    if (nodes[node].rows >= (double)least)
        return true;
    const int64_t half_the_mean = sampler->sample->rows / (2 * sampler->nodes);
    bool alone = nodes[node].rows >= (double)sv_clamp(half_the_mean, SV_FEWEST_SCARCE_ROWS, SV_FEWEST_ROWS);
    for (int64_t other = 0; alone && other < sampler->nodes; other++)
        alone = other == node || sv_nodes_are_remote(&nodes[node], &nodes[other], sampler->sample->width);
    return alone;
}

static void update_posteriors(sv_sampler *sampler) {
    for (int64_t node = 0; node < sampler->nodes; node++)
        sv_node_posterior(&sampler->prior, sv_sampler_sums(sampler, node), &sampler->posteriors[node]);
}

bool sv_sampler_all_alive(sv_sampler *sampler, int64_t least) {
    update_posteriors(sampler);
    for (int64_t node = 0; node < sampler->nodes; node++)
        if (!is_alive(sampler, node, least))
            return false;
    return true;
}

/* Lists the nodes that compete in `renumbered`, and returns their number. The largest always does. */
static int64_t enter_nodes(sv_sampler *sampler, int64_t least, bool draw) {
    update_posteriors(sampler);
    int64_t largest = 0, count = 0;
    for (int64_t node = 0; node < sampler->nodes; node++)
        largest = sv_max(largest, (int64_t)sampler->posteriors[node].rows);
    for (int32_t node = 0; node < sampler->nodes; node++) {
        if (!is_alive(sampler, node, sv_min(least, largest)))
            continue;
        double coefficients[SV_MOST_TERMS];
        sv_node_coefficients(&sampler->posteriors[node], sampler->sample->width,
                             draw ? sampler->random : NULL, coefficients);
        for (int term = 0; term < sampler->terms; term++)
            sampler->coefficients[count * sampler->terms + term] = (float)coefficients[term];
        sv_log_rates_set(&sampler->rates, count, sv_sampler_tallies(sampler, node));
        sampler->renumbered[count++] = node;
    }
    return count;
}

static const float *some_gumbels(const sv_sampler *sampler) {
    return sampler->gumbels + sv_random_below(sampler->random, GUMBELS);
}

/* Step 2.3 for a tile. The highest score after adding Gumbel noise is a draw in proportion to density. */
static void pick_winners(const sv_sampler *sampler, int64_t competing, bool draw, int32_t *restrict winners) {
    static const float silence[TILE];
    float best[TILE];
    for (int row = 0; row < TILE; row++) {
        best[row] = -INFINITY;
        winners[row] = sampler->renumbered[0];
    }
    for (int64_t entry = 0; entry < competing; entry++) {
        const float *scores = sampler->scores + entry * TILE, *noise = draw ? some_gumbels(sampler) : silence;
        const int32_t node = sampler->renumbered[entry];
        for (int row = 0; row < TILE; row++) {
            const float score = scores[row] + noise[row];
            const int32_t wins = -(score > best[row]);
            winners[row] = (node & wins) | (winners[row] & ~wins);
            best[row] = score > best[row] ? score : best[row];
        }
    }
}

static void add_level_scores(sv_sampler *sampler, int64_t first, int64_t count, int64_t competing) {
    for (int64_t row = 0; sampler->sample->discrete->count > 0 && row < count; row++) {
        sv_log_rates_score(&sampler->rates, sv_embedding_levels(sampler->sample, first + row), competing);
        for (int64_t entry = 0; entry < competing; entry++)
            sampler->scores[entry * TILE + row] += sampler->rates.scores[entry];
    }
}

void sv_sampler_sweep(sv_sampler *sampler, int64_t least, bool draw) {
    const int64_t competing = enter_nodes(sampler, least, draw), rows = sampler->sample->rows;
    for (int64_t first = 0; first < rows; first += TILE) {
        const int64_t count = sv_min(TILE, rows - first);
        int32_t winners[TILE];
        const sv_product scores = {.m = competing,
                                   .n = sv_round_up(count, SV_PAD),
                                   .k = sampler->terms,
                                   .a = sampler->coefficients,
                                   .a_row = sampler->terms,
                                   .a_step = 1,
                                   .b = sampler->row_terms + first / TILE * TILE_STRIDE * sampler->terms,
                                   .b_row = TILE_STRIDE,
                                   .c = sampler->scores,
                                   .c_row = TILE};
        sv_kernel_multiply(sampler->kernel, &scores);
        add_level_scores(sampler, first, count, competing);
        pick_winners(sampler, competing, draw, winners);
        for (int64_t row = 0; row < count; row++)
            if (winners[row] != sampler->winners[first + row])
                move_row(sampler, first + row, winners[row]);
    }
    drop_empty_nodes(sampler);
}

/* In few dimensions a missing cell leaves many nodes possible, and many compete; in the most, where each is
 * dear, the row's own node meets one rival. Rivals are picked at random. */
static void refill_gap(sv_sampler *sampler, const sv_gap *gap) {
    const int width = sampler->sample->width;
    const int64_t own = sampler->winners[gap->row], others = sampler->nodes - 1;
    const int64_t rivals = sv_min(others, SV_MOST_COMPONENTS / width);
    const int64_t skipped = sv_random_below(sampler->random, sv_max(others, 1));
    const float *noise = some_gumbels(sampler);
    sv_log_rates_score(&sampler->rates, sv_embedding_levels(sampler->sample, gap->row), sampler->nodes);
    sv_imputation imputations[2];
    int64_t winner = own, best = 0;
    double highest = -INFINITY;
    for (int64_t i = 0; i <= rivals; i++) {
        const int64_t node = i == 0 ? own : (own + 1 + (skipped + i) % others) % sampler->nodes;
        sv_impute(gap, &sampler->posteriors[node], width, &imputations[!best]);
        const double score = imputations[!best].score + sampler->rates.scores[node] + noise[i];
        if (i == 0 || score > highest) {
            best = !best;
            highest = score;
            winner = node;
        }
    }
    withdraw_row(sampler, gap->row);
    sv_imputation_draw(&imputations[best], sampler->random, place_of(sampler, gap->row));
    enter_row(sampler, gap->row, (int32_t)winner);
}

void sv_sampler_fill_gaps(sv_sampler *sampler) {
    const sv_embedding *sample = sampler->sample;
    if (sample->gap_count == 0)
        return;
    update_posteriors(sampler);
    for (int64_t node = 0; node < sampler->nodes; node++)
        sv_log_rates_set(&sampler->rates, node, sv_sampler_tallies(sampler, node));
    for (const sv_gap *gap = sample->gaps; gap < sample->gaps + sample->gap_count; gap++)
        refill_gap(sampler, gap);
    drop_empty_nodes(sampler);
}

void sv_sampler_merge(sv_sampler *sampler, const int32_t *targets) {
    for (int64_t node = 0; node < sampler->nodes; node++) {
        if (targets[node] != node) {
            sv_add_terms(sv_sampler_sums(sampler, targets[node]), sv_sampler_sums(sampler, node),
                         sampler->terms, 1);
            sv_add_terms(sv_sampler_tallies(sampler, targets[node]), sv_sampler_tallies(sampler, node),
                         (int)sampler->sample->discrete->levels, 1);
            sv_sampler_sums(sampler, node)[0] = 0;
        }
    }
    for (int64_t row = 0; row < sampler->sample->rows; row++)
        sampler->winners[row] = targets[sampler->winners[row]];
    drop_empty_nodes(sampler);
}

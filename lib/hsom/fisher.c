#include "hsom/fisher.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

int32_t sv_fisher_init(sv_fisher *fisher, sv_pool *pool, int width, const sv_discrete *discrete,
                       const sv_node *nodes, const double *tallies, int64_t count) {
    const int64_t levels = discrete->levels;
    *fisher = (sv_fisher){width, discrete, nodes, SV_NEW(pool, count * levels, double),
                          .slopes = SV_NEW(pool, levels + 1, double)};
    SV_TRY(pool->status);
    for (int64_t node = 0; node < count; node++)
        sv_discrete_rates(discrete, tallies + node * levels, fisher->rates + node * levels);
    return SV_OK;
}

static const double *rates_of(const sv_fisher *fisher, int side) {
    return fisher->rates + fisher->pair[side] * fisher->discrete->levels;
}

/* The column that tells the nodes apart best is left out, and the step of the next is blurred. So no category
 * makes a valley by itself, nor with one that only repeats it. Returns the column left out. */
static int64_t set_slopes(sv_fisher *fisher) {
    const sv_discrete *discrete = fisher->discrete;
    const double *a = rates_of(fisher, 0), *b = rates_of(fisher, 1);
    double *slopes = fisher->slopes, best[2] = {0, 0}, steps[2] = {0, 0};
    int64_t strongest = -1;
    for (int64_t i = 0; i < discrete->count; i++) {
        double strength = 0, low = 0, high = 0;
        for (int64_t level = discrete->first[i]; level < discrete->first[i + 1]; level++) {
            slopes[level] = discrete->weights[i] * (b[level] - a[level]) / (a[level] + b[level]);
            strength += slopes[level] * (b[level] - a[level]);
            low = fmin(low, slopes[level]);
            high = fmax(high, slopes[level]);
        }
        if (strength > best[0]) {
            best[1] = best[0];
            steps[1] = steps[0];
            strongest = i;
        }
        const int place = strength > best[0] ? 0 : 1;
        if (strength > best[place]) {
            best[place] = strength;
            steps[place] = high - low;
        }
    }
    if (strongest >= 0)
        memset(slopes + discrete->first[strongest], 0,
               (discrete->first[strongest + 1] - discrete->first[strongest]) * sizeof *slopes);
    fisher->blur = steps[1];
    return strongest;
}

/* Adds the discrete columns to a node's mean and variance along the line, and to `pull`: how far its rows
 * have drawn the line their way, times their number. */
static void add_levels(const sv_fisher *fisher, int side, int64_t left_out, double *mean, double *variance,
                       double *pull) {
    const sv_discrete *discrete = fisher->discrete;
    const double *own = rates_of(fisher, side), *other = rates_of(fisher, !side);
    for (int64_t i = 0; i < discrete->count; i++) {
        double sum = 0;
        for (int64_t level = discrete->first[i]; i != left_out && level < discrete->first[i + 1]; level++) {
            sum += own[level] * fisher->slopes[level];
            *variance += own[level] * sv_square(fisher->slopes[level]);
            *pull += discrete->weights[i] * own[level] * (1 - own[level]) / (own[level] + other[level]);
        }
        *mean += sum;
        *variance -= sum * sum;
    }
}

double sv_fisher_aim(sv_fisher *fisher, int64_t a, int64_t b) {
    const int width = fisher->width;
    const sv_node *nodes[] = {&fisher->nodes[a], &fisher->nodes[b]};
    double root[SV_SQUARE], *direction = fisher->direction, *shifts = fisher->shifts;
    fisher->pair[0] = a;
    fisher->pair[1] = b;
    for (int i = 0; i < width; i++) {
        direction[i] = nodes[1]->mean[i] - nodes[0]->mean[i];
        for (int j = 0; j <= i; j++)
            root[i * width + j] = nodes[0]->covariance[i * width + j] + nodes[1]->covariance[i * width + j];
    }
    sv_triangle_factor(root, width);
    sv_triangle_solve(root, width, direction);
    sv_triangle_solve_transposed(root, width, direction);
    const int64_t left_out = set_slopes(fisher);

    sv_fisher_places *line = &fisher->line;
    for (int side = 0; side < 2; side++) {
        double variance =
            sv_triangle_form(nodes[side]->covariance, width, direction) + sv_square(fisher->blur) / 12;
        double pull = width / 2.0;
        line->means[side] = sv_dot(nodes[side]->mean, direction, width);
        add_levels(fisher, side, left_out, &line->means[side], &variance, &pull);
        line->deviations[side] = sqrt(fmax(variance, 1e-20));
        shifts[side] = pull / nodes[side]->rows;
    }
    const double allowed = fmin(1, (line->means[1] - line->means[0]) / (shifts[0] + shifts[1] + 1e-300));
    line->means[0] += shifts[0] *= allowed;
    line->means[1] += shifts[1] *= -allowed;
    return sv_separation(line);
}

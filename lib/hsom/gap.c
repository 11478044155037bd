#include "hsom/gap.h"

#include <string.h>

/* Skips the zeros at both ends: where every column is a component, a direction is one axis. */
static void whiten_direction(const sv_gap *gap, int index, const sv_node *node, int width, double *white) {
    const double *direction = gap->directions + index * width;
    int first = index, last = width - 1;
    while (direction[first] == 0)
        first++;
    while (direction[last] == 0)
        last--;
    for (int i = 0; i < width; i++)
        white[i] =
            sv_dot(node->whitener + i * width + first, direction + first, (i < last ? i : last) + 1 - first);
}

void sv_impute(const sv_gap *gap, const sv_node *node, int width, sv_imputation *imputation) {
    const int rank = gap->rank;
    double offset[SV_MOST_COMPONENTS], directions[SV_SQUARE];
    sv_node_whiten(node, width, gap->place, offset);
    for (int a = 0; a < rank; a++) {
        double *direction = directions + a * width;
        whiten_direction(gap, a, node, width, direction);
        for (int b = 0; b <= a; b++)
            imputation->root[a * rank + b] = (a == b) + sv_dot(direction, directions + b * width, width);
        imputation->pull[a] = sv_dot(direction, offset, width);
    }
    const double log_volume = sv_triangle_factor(imputation->root, rank);
    sv_triangle_solve(imputation->root, rank, imputation->pull);
    const double distance = sv_dot(offset, offset, width) - sv_dot(imputation->pull, imputation->pull, rank);
    imputation->gap = gap;
    imputation->width = width;
    imputation->score = node->height - (distance + log_volume) / 2;
}

void sv_imputation_draw(const sv_imputation *imputation, sv_random *random, double *place) {
    const sv_gap *gap = imputation->gap;
    double step[SV_MOST_COMPONENTS];
    for (int a = 0; a < gap->rank; a++)
        step[a] = (random ? sv_random_normal(random) : 0) - imputation->pull[a];
    sv_triangle_solve_transposed(imputation->root, gap->rank, step);
    memcpy(place, gap->place, sizeof *place * imputation->width);
    for (int a = 0; a < gap->rank; a++)
        for (int i = 0; i < imputation->width; i++)
            place[i] += step[a] * gap->directions[a * imputation->width + i];
}

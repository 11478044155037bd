#include "hsom/projector.h"

#include "base/numbers.h"

#include <math.h>

int32_t sv_projector_init(sv_projector *projector, sv_pool *pool, const sv_embedding *sample,
                          const sv_subgroups *subgroups, sv_random *random) {
    const int64_t count = subgroups->count;
    *projector = (sv_projector){sample,
                                subgroups,
                                random,
                                .starts = SV_NEW(pool, count + 1, int64_t),
                                .rows = SV_NEW(pool, sample->rows, int64_t),
                                .gaps = SV_NEW(pool, sample->rows, const sv_gap *),
                                .along = SV_NEW(pool, sample->rows, double)};
    SV_TRY(pool->status);
    for (int64_t node = 1; node < count; node++)
        projector->starts[node + 1] = projector->starts[node] + (int64_t)subgroups->nodes[node - 1].rows;
    for (int64_t row = 0; row < sample->rows; row++)
        projector->rows[projector->starts[subgroups->winners[row] + 1]++] = row;
    for (const sv_gap *gap = sample->gaps; gap < sample->gaps + sample->gap_count; gap++)
        projector->gaps[gap->row] = gap;
    return sv_fisher_init(&projector->fisher, pool, sample->width, sample->discrete, subgroups->nodes,
                          subgroups->tallies, count);
}

/* Missing cells were drawn from the node itself, and would only deepen the valleys around it. So a row
 * is left out if they hold most of the variance along the line. Their
 * variance is taken without regard to the known cells, since the node also sets how those bear on them. */
static bool is_imputed(const sv_projector *projector, const sv_gap *gap, int side) {
    const int width = projector->sample->width;
    const sv_node *node = &projector->subgroups->nodes[projector->fisher.pair[side]];
    double variance = 0;
    for (const double *step = gap->directions; step < gap->directions + gap->rank * width; step += width) {
        const double within_node =
            sv_triangle_form(node->covariance, width, step) / sv_square(sv_dot(step, step, width));
        variance += sv_square(sv_dot(step, projector->fisher.direction, width)) * fmin(1, within_node);
    }
    return 2 * variance > sv_square(projector->fisher.line.deviations[side]);
}

/* Appends a node's rows to the `filled` positions in `along`, and returns how many there are now. */
static int64_t project_node(sv_projector *projector, int side, int64_t filled) {
    const sv_embedding *sample = projector->sample;
    const int64_t node = projector->fisher.pair[side];
    for (int64_t i = projector->starts[node]; i < projector->starts[node + 1]; i++) {
        const int64_t row = projector->rows[i];
        if (projector->gaps[row] && is_imputed(projector, projector->gaps[row], side))
            continue;
        double at = sv_dot(projector->subgroups->places + row * sample->width, projector->fisher.direction,
                           sample->width);
        for (int64_t column = 0; column < sample->discrete->count; column++)
            at += projector->fisher.slopes[sv_embedding_levels(sample, row)[column]];
        if (projector->fisher.blur > 0)
            at += projector->fisher.blur * (sv_random_uniform(projector->random) - 0.5);
        projector->along[filled++] = at + projector->fisher.shifts[side];
    }
    return filled;
}

sv_valley sv_projector_valley(sv_projector *projector) {
    const int64_t first = project_node(projector, 0, 0), both = project_node(projector, 1, first);
    return sv_valley_of(&projector->fisher.line, projector->along, first, both);
}

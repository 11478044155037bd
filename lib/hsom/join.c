#include "hsom/join.h"

#include "base/numbers.h"
#include "cluster/ranking.h"
#include "hsom/projector.h"

#include <math.h>
#include <stdlib.h>

/* The standard errors that a valley must have besides: this weight times this power of the log odds that the
 * nodes are blocks. */
#define BLOCK_WEIGHT 0.14
#define BLOCK_GROWTH (2.0 / 3)

/* Two nodes that are not wide apart. */
typedef struct node_border {
    int32_t a, b;
    sv_valley valley;
} node_border;

typedef struct landscape {
    const sv_node *nodes;
    int64_t count, border_count;
    node_border *borders;
    int64_t *leaders;  /* by node: the highest node of its cluster */
    int64_t crossed;   /* the borders that have joined clusters */
    double blockiness; /* summed over those */
} landscape;

static int by_rising_depth(const void *first, const void *second) {
    const node_border *x = first, *y = second;
    if (x->valley.depth != y->valley.depth)
        return x->valley.depth > y->valley.depth ? 1 : -1;
    return x->a != y->a ? x->a - y->a : x->b - y->b;
}

static void find_passes(landscape *land, sv_projector *projector) {
    for (int32_t a = 0; a < land->count; a++)
        for (int32_t b = a + 1; b < land->count; b++)
            if (sv_fisher_aim(&projector->fisher, a, b) < SV_WIDE_APART)
                land->borders[land->border_count++] = (node_border){a, b, sv_projector_valley(projector)};
    qsort(land->borders, land->border_count, sizeof(node_border), by_rising_depth);
}

/* A border is as deep as its valley and the descent to it from the lower cluster's peak together, so a thin
 * subgroup cannot join two dense ones. The more borders have proved to be chance, the deeper the deepest of
 * them is, and most of all between the blocks that tile an even shape. */
static void cross_border(landscape *land, const node_border *way, int width) {
    const sv_node *nodes = land->nodes;
    const int64_t a = land->leaders[way->a], b = land->leaders[way->b];
    const int64_t high = nodes[a].height >= nodes[b].height ? a : b, low = a + b - high;
    const double blockiness = land->blockiness + way->valley.blockiness;
    const double descent = nodes[low].height - fmin(nodes[way->a].height, nodes[way->b].height);
    const double depth = way->valley.depth + descent / sqrt((double)sv_max(width, 1) / 2);
    const double chance = sqrt(2 * log((double)(land->count * (land->crossed + 1)))) +
                          BLOCK_WEIGHT * pow(fmax(blockiness, 0), BLOCK_GROWTH);
    if (a == b || depth > chance)
        return;
    land->crossed++;
    land->blockiness = blockiness;
    for (int64_t node = 0; node < land->count; node++)
        land->leaders[node] = land->leaders[node] == low ? high : land->leaders[node];
}

int32_t sv_join(const sv_embedding *sample, const sv_subgroups *subgroups, sv_random *random, sv_pool *pool,
                sv_mixture *mixture) {
    const int64_t count = subgroups->count;
    SV_SCOPED_POOL(scratch);
    landscape land = {subgroups->nodes, count, .borders = SV_NEW(&scratch, count * count / 2, node_border),
                      .leaders = SV_NEW(pool, count, int64_t)};
    sv_projector projector;
    SV_TRY(pool->status);
    SV_TRY(sv_projector_init(&projector, &scratch, sample, subgroups, random));
    for (int64_t node = 0; node < count; node++)
        land.leaders[node] = node;
    find_passes(&land, &projector);
    for (int64_t i = 0; i < land.border_count; i++)
        cross_border(&land, &land.borders[i], sample->width);
    *mixture = (sv_mixture){count, .cluster_of = land.leaders, .nodes = subgroups->nodes,
                            .tallies = subgroups->tallies};
    return sv_relabel_by_size(land.leaders, NULL, count, count, NULL, &mixture->clusters);
}

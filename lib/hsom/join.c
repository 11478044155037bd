#include "hsom/join.h"

#include "base/numbers.h"
#include "hsom/projector.h"

#include <math.h>
#include <stdlib.h>

#define MARGIN 0.7      /* standard errors by which a valley must be deeper than chance's deepest */
#define OVERLAPPING 1.4 /* the separation under which two nodes are a core and its tail */

/* The most that log density may fall from the lower of two clusters' peaks to the nodes that would join them,
 * in its deviations within a normal cloud. */
#define STEEP_DESCENT 1.5

/* Two nodes with no valley between them, and the log density on the way from one to the other. */
typedef struct pass {
    int32_t a, b;
    double height;
} pass;

typedef struct landscape {
    int64_t count, open;
    double *heights;     /* by node: the log density at its usual row */
    double *separations; /* count by count */
    pass *passes;
    int64_t *leaders; /* by node: the highest node of its cluster */
} landscape;

static int by_falling_height(const void *first, const void *second) {
    const pass *x = first, *y = second;
    if (x->height != y->height)
        return x->height < y->height ? 1 : -1;
    return x->a != y->a ? x->a - y->a : x->b - y->b;
}

static void find_passes(landscape *land, sv_projector *projector) {
    const double chance = sqrt(2 * log((double)land->count)); /* the deepest valley, among so many */
    for (int32_t a = 0; a < land->count; a++) {
        for (int32_t b = a + 1; b < land->count; b++) {
            const double separation = sv_fisher_aim(&projector->fisher, a, b);
            land->separations[a * land->count + b] = land->separations[b * land->count + a] = separation;
            if (separation >= SV_WIDE_APART)
                continue;
            const sv_valley valley =
                separation < OVERLAPPING ? (sv_valley){1, 0} : sv_projector_valley(projector);
            if (valley.depth <= chance + MARGIN)
                land->passes[land->open++] =
                    (pass){a, b, log(valley.ratio) + fmin(land->heights[a], land->heights[b])};
        }
    }
    qsort(land->passes, land->open, sizeof(pass), by_falling_height);
}

/* A subgroup of low density may touch two clusters, but it cannot join them into one. */
static void cross_passes(landscape *land, int64_t dimensions) {
    const double *heights = land->heights;
    for (const pass *way = land->passes; way < land->passes + land->open; way++) {
        const int64_t a = land->leaders[way->a], b = land->leaders[way->b];
        const double descent = fmin(heights[a], heights[b]) - fmin(heights[way->a], heights[way->b]);
        if (a == b || descent > STEEP_DESCENT * sqrt((double)dimensions / 2))
            continue;
        for (int64_t node = 0; node < land->count; node++)
            if (land->leaders[node] == a || land->leaders[node] == b)
                land->leaders[node] = heights[a] >= heights[b] ? a : b;
    }
}

/* A wide node of low density that overlaps several clusters would hand the outliers of them all to one. */
static bool gathers_outliers(const landscape *land, int64_t node) {
    const int64_t own = land->leaders[node];
    for (int64_t other = 0; own != node && other < land->count; other++)
        if (land->leaders[other] != own && land->heights[other] > land->heights[node] &&
            land->separations[node * land->count + other] < OVERLAPPING)
            return true;
    return false;
}

int32_t sv_join(const sv_sample *sample, const sv_subgroups *subgroups, sv_random *random, sv_pool *pool,
                sv_mixture *mixture) {
    const int64_t count = subgroups->count, levels = sample->discrete->levels;
    SV_SCOPED_POOL(scratch);
    landscape land = {count,
                      0,
                      SV_NEW(&scratch, count, double),
                      SV_NEW(&scratch, count * count, double),
                      SV_NEW(&scratch, count * count / 2, pass),
                      SV_NEW(&scratch, count, int64_t)};
    sv_projector projector;
    SV_TRY(sv_projector_init(&projector, &scratch, sample, subgroups, random));
    for (int64_t node = 0; node < count; node++) {
        land.leaders[node] = node;
        land.heights[node] = subgroups->nodes[node].height -
                             sv_discrete_entropy(sample->discrete, projector.fisher.rates + node * levels);
    }
    find_passes(&land, &projector);
    cross_passes(&land, sample->width + sample->discrete->count);

    *mixture = (sv_mixture){.cluster_of = SV_NEW(pool, count, int64_t),
                            .nodes = SV_NEW(pool, count, sv_node),
                            .tallies = SV_NEW(pool, count * levels, double)};
    int64_t *numbers = SV_NEW(&scratch, count, int64_t);
    SV_TRY(pool->status);
    SV_TRY(scratch.status);
    for (int64_t node = 0; node < count; node++)
        numbers[node] = land.leaders[node] == node ? mixture->clusters++ : -1;
    for (int64_t node = 0; node < count; node++) {
        if (gathers_outliers(&land, node))
            continue;
        const int64_t kept = mixture->subgroups++;
        mixture->cluster_of[kept] = numbers[land.leaders[node]];
        mixture->nodes[kept] = subgroups->nodes[node];
        memcpy(mixture->tallies + kept * levels, subgroups->tallies + node * levels, levels * sizeof(double));
    }
    return SV_OK;
}

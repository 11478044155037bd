#include "plot/merged_units.h"

#include "base/numbers.h"

#include <stdlib.h>

enum { ROUND_SHARE = 6 }; /* a round takes its mergers from the cheapest sixth of the borders */

/* Every merger of an earlier tier comes first. */
typedef enum tier { WITH_EMPTY, WITHIN_GROUP, BETWEEN_GROUPS } tier;

typedef struct border {
    int64_t a, b; /* the first units of the two sides */
    tier tier;
    double cost;
} border;

/* `sets` has a place for every unit, and that of a set's first unit speaks for the set. */
typedef struct unit_merging {
    sv_merged_units sets;
    int64_t features;
    border *borders;
    int64_t border_count;
    int64_t *last_round; /* in which each set changed */
} unit_merging;

static int64_t first_of(int64_t *earlier, int64_t unit) {
    while (earlier[unit] != unit)
        unit = earlier[unit] = earlier[earlier[unit]];
    return unit;
}

static border border_between(const unit_merging *work, int64_t one, int64_t other) {
    const sv_merged_units *sets = &work->sets;
    const int64_t a = sv_min(one, other), b = sv_max(one, other);
    double squares = 0;
    for (int64_t i = 0; i < work->features; i++)
        squares += sv_square(sets->weights[a * work->features + i] - sets->weights[b * work->features + i]);
    if (sets->sizes[a] == 0 || sets->sizes[b] == 0)
        return (border){a, b, WITH_EMPTY, squares};
    return (border){a, b, sets->groups[a] == sets->groups[b] ? WITHIN_GROUP : BETWEEN_GROUPS,
                    squares / (1 / sets->sizes[a] + 1 / sets->sizes[b])};
}

static int by_cost(const void *first, const void *second) {
    const border *x = first, *y = second;
    if (x->tier != y->tier)
        return (int)x->tier - (int)y->tier;
    return x->cost != y->cost ? sv_compare_doubles(&x->cost, &y->cost)
           : x->a != y->a     ? sv_compare_integers(&x->a, &y->a)
                              : sv_compare_integers(&x->b, &y->b);
}

/* Leaves one border between each two sets that meet, cheapest first. */
static void price_borders(unit_merging *work) {
    int64_t count = 0;
    for (const border *old = work->borders; old < work->borders + work->border_count; old++) {
        const int64_t a = first_of(work->sets.of_unit, old->a), b = first_of(work->sets.of_unit, old->b);
        if (a != b)
            work->borders[count++] = border_between(work, a, b);
    }
    qsort(work->borders, count, sizeof(border), by_cost);
    work->border_count = 0;
    for (int64_t i = 0; i < count; i++)
        if (i == 0 || by_cost(&work->borders[i], &work->borders[work->border_count - 1]) != 0)
            work->borders[work->border_count++] = work->borders[i];
}

static void join(unit_merging *work, int64_t a, int64_t b) {
    sv_merged_units *sets = &work->sets;
    const double share = sets->sizes[b] > 0 ? sets->sizes[b] / (sets->sizes[a] + sets->sizes[b]) : 0;
    double *kept = sets->weights + a * work->features;
    for (int64_t i = 0; i < work->features; i++)
        kept[i] = (1 - share) * kept[i] + share * sets->weights[b * work->features + i];
    sets->mixes_groups |= share > 0 && share < 1 && sets->groups[a] != sets->groups[b];
    sets->groups[a] = sets->groups[share > 0.5 ? b : a];
    sets->sizes[a] += sets->sizes[b];
    sets->of_unit[b] = a;
    sets->count--;
}

static void absorb_empty_units(unit_merging *work) {
    for (const border *next = work->borders; next < work->borders + work->border_count; next++) {
        const int64_t a = first_of(work->sets.of_unit, next->a), b = first_of(work->sets.of_unit, next->b);
        if (a != b && (work->sets.sizes[a] == 0 || work->sets.sizes[b] == 0))
            join(work, sv_min(a, b), sv_max(a, b));
    }
}

/* A set merges once in a round, since its other costs are then out of date. */
static void merge_cheapest(unit_merging *work, int64_t round, int64_t most) {
    const border *end = work->borders + sv_divide_up(work->border_count, ROUND_SHARE);
    for (const border *next = work->borders;
         next < end && next->tier == work->borders->tier && work->sets.count > most; next++) {
        if (work->last_round[next->a] == round || work->last_round[next->b] == round)
            continue;
        work->last_round[next->a] = work->last_round[next->b] = round;
        join(work, next->a, next->b);
    }
}

static int32_t merge(const sv_map *map, int64_t most, unit_merging *work) {
    SV_SCOPED_POOL(pool);
    work->borders = SV_NEW(&pool, map->units * SV_MOST_NEIGHBOURS / 2, border);
    work->last_round = SV_NEW(&pool, map->units, int64_t);
    SV_TRY(pool.status);
    for (int64_t unit = 0; unit < map->units; unit++) {
        int64_t neighbours[SV_MOST_NEIGHBOURS];
        const int64_t count = sv_lattice_neighbours(&map->lattice, unit, neighbours);
        for (int64_t i = 0; i < count; i++)
            if (neighbours[i] > unit)
                work->borders[work->border_count++] = (border){.a = unit, .b = neighbours[i]};
    }
    price_borders(work);
    absorb_empty_units(work);
    for (int64_t round = 1; work->sets.count > most; round++) {
        price_borders(work);
        merge_cheapest(work, round, most);
    }
    return SV_OK;
}

/* Moves the sets to the front, in the order of their first units. */
static void renumber(sv_merged_units *sets, int64_t units, int64_t features) {
    for (int64_t unit = 0, set = 0; unit < units; unit++) {
        if (sets->of_unit[unit] != unit) {
            sets->of_unit[unit] = sets->of_unit[sets->of_unit[unit]]; /* an earlier unit's, which is done */
            continue;
        }
        sets->sizes[set] = sets->sizes[unit];
        sets->groups[set] = sets->groups[unit];
        memmove(sets->weights + set * features, sets->weights + unit * features, features * sizeof(double));
        sets->of_unit[unit] = set++;
    }
}

int32_t sv_merge_units(const sv_map *map, const double *sizes, const int64_t *groups, int64_t most,
                       sv_pool *pool, sv_merged_units *merged) {
    unit_merging work = {
        .sets = {.count = map->units,
                 .of_unit = SV_NEW(pool, map->units, int64_t),
                 .sizes = sv_pool_copy(pool, sizes, map->units, sizeof *sizes),
                 .weights = sv_pool_copy(pool, map->weights, map->units * map->features, sizeof(double)),
                 .groups = sv_pool_copy(pool, groups, map->units, sizeof *groups)},
        .features = map->features};
    SV_TRY(pool->status);
    for (int64_t unit = 0; unit < map->units; unit++)
        work.sets.of_unit[unit] = unit;
    if (map->units > most)
        SV_TRY(merge(map, most, &work));
    renumber(&work.sets, map->units, map->features);
    *merged = work.sets;
    return SV_OK;
}

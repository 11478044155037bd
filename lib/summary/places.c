/* A polar map's arcs, and where all rows, and each class or cluster, lie on it. */
#include "summary/summary.h"

#include "base/matrix.h"
#include "base/options.h"
#include "map/map.h"

#include <somviz/polar.h>

#include <math.h>

enum { MOST_GROUPS = 30, MOST_SECTORS = 3, LEAST_CROWD = 20 };

typedef struct place {
    int64_t rows, *per_sector;
    double total_radius;
} place;

void sv_describe_arcs(const sv_review *review) {
    const sv_map *map = review->map;
    sv_add_truth(review->tree, "fan", map->is_fan);
    sv_value *list = sv_add_list(review->tree, "arcs");
    for (const sv_arc *arc = map->arcs; arc < map->arcs + map->arc_count; arc++) {
        sv_value *entry = sv_add_object(list, NULL);
        sv_add_text(entry, "name", sv_map_feature_name(map, arc->feature));
        sv_add_text(entry, "second", sv_map_feature_name(map, arc->second));
        sv_add_real(entry, "start", arc->start);
        sv_add_real(entry, "end", arc->end);
        sv_add_real(entry, "middle", arc->middle);
    }
}

int32_t sv_find_polar_places(const sv_map *map, const sv_matrix *data, sv_pool *pool,
                             sv_polar_places *places) {
    double *radii = SV_NEW(pool, data->rows, double), *angles = SV_NEW(pool, data->rows, double);
    int64_t *sectors = SV_NEW(pool, data->rows, int64_t);
    SV_TRY(pool->status);
    *places = (sv_polar_places){radii, angles, sectors};
    return sv_project_polar_features(map, data, radii, angles, sectors, NULL);
}

/* By angle, since a feature may name several. */
static int32_t count_in_arcs(const sv_review *review, const double *angles) {
    const sv_map *map = review->map;
    SV_SCOPED_POOL(pool);
    double *rows = SV_NEW(&pool, map->arc_count, double);
    SV_TRY(pool.status);
    for (int64_t row = 0; row < review->rows.data.rows; row++)
        if (!isnan(angles[row]))
            rows[sv_arc_at(map, angles[row]) - map->arcs]++;
    const sv_value *list = sv_value_at(review->tree, "arcs");
    for (int64_t arc = 0; arc < map->arc_count; arc++)
        sv_add_real(sv_value_item(list, arc), "rows", rows[arc]);
    return SV_OK;
}

static void add_row(place *group, double radius, int64_t sector) {
    group->rows++;
    group->total_radius += radius;
    group->per_sector[sector]++;
}

/* `places[0]` is all rows, and the groups follow. */
static int32_t locate(const sv_review *review, const sv_partition *groups, place *places) {
    const double *radius = review->rows.places.radii;
    const int64_t *sector = review->rows.places.sectors;
    SV_TRY(count_in_arcs(review, review->rows.places.angles));
    for (int64_t row = 0; row < review->rows.data.rows; row++) {
        if (sector[row] < 0)
            continue;
        add_row(&places[0], radius[row], sector[row]);
        if (groups->of_row && groups->of_row[row] >= 0)
            add_row(&places[1 + groups->of_row[row]], radius[row], sector[row]);
    }
    return SV_OK;
}

static int64_t fullest_sector(const sv_review *review, const place *group) {
    int64_t best = 0;
    for (int64_t feature = 1; feature < sv_map_features(review->map); feature++)
        if (group->per_sector[feature] > group->per_sector[best])
            best = feature;
    return best;
}

/* With enough sectors to hold two rows in three. Uses up the group's counts. */
static void add_place(const sv_review *review, sv_value *list, const char *name, place *group) {
    sv_value *entry = sv_add_object(list, NULL);
    sv_add_text(entry, "name", name);
    sv_add_real(entry, "rows", (double)group->rows);
    sv_add_real(entry, "radius", group->total_radius / (double)group->rows);
    sv_value *sectors = sv_add_object(entry, "sectors");
    for (int64_t count = 0, covered = 0; count < MOST_SECTORS && 3 * covered < 2 * group->rows; count++) {
        const int64_t best = fullest_sector(review, group);
        sv_add_real(sectors, sv_map_feature_name(review->map, best),
                    (double)group->per_sector[best] / (double)group->rows);
        covered += group->per_sector[best];
        group->per_sector[best] = 0;
    }
}

static void note_crowding(const sv_review *review, const place *all) {
    const int64_t fullest = all->per_sector[fullest_sector(review, all)];
    if (!review->rows_are_new && sv_map_features(review->map) > 2 && all->rows >= LEAST_CROWD &&
        5 * fullest > 4 * all->rows && sv_option_is(review->map->options, "layout", "even") &&
        strcmp(sv_map_option(review->map, "scale"), "rank") != 0)
        sv_add_note(review, "crowded_sector", "info",
                    "most rows share a sector, as when all columns rise together: try " SV_BARE_OPTION(
                        "scale") "=rank");
}

int32_t sv_locate_groups(const sv_review *review) {
    const sv_partition *known = sv_known_groups(review);
    const sv_partition groups = known->count <= MOST_GROUPS ? *known : (sv_partition){0};
    SV_SCOPED_POOL(pool);
    place *places = SV_NEW(&pool, groups.count + 1, place);
    SV_TRY(pool.status);
    for (int64_t index = 0; index <= groups.count; index++)
        places[index] = (place){.per_sector = SV_NEW(&pool, sv_map_features(review->map), int64_t)};
    SV_TRY(pool.status);
    SV_TRY(locate(review, &groups, places));
    note_crowding(review, &places[0]);
    const char *prefix = review->rows.labels.of_row ? "" : "cluster ";
    sv_value *list = sv_add_list(review->tree, "places");
    for (int64_t index = 0; index <= groups.count; index++)
        if (places[index].rows > 0)
            add_place(review, list,
                      index == 0 ? "all"
                                 : sv_words(&pool, "%s%s", prefix, sv_group_name(&pool, &groups, index - 1)),
                      &places[index]);
    return pool.status;
}

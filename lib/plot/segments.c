#include "plot/segments.h"

#include <somviz/grid.h>
#include <somviz/metaclusters.h>

#include <inttypes.h>
#include <string.h>

bool sv_has_metaclusters(const sv_scene *scene) {
    return scene->plot->hsom && sv_map_width(scene->map) > 0 && !scene->map_only_places;
}

int32_t sv_segment_names(const sv_scene *scene, sv_classes *segments) {
    const sv_hsom *hsom = scene->plot->hsom;
    const int64_t count = sv_hsom_segments(hsom);
    const char **names = SV_NEW(scene->pool, count, const char *);
    char *texts = SV_NEW(scene->pool, count * SV_GROUP_NAME_BYTES, char);
    SV_TRY(scene->pool->status);
    for (int64_t segment = 0; segment < count; segment++) {
        names[segment] = texts + segment * SV_GROUP_NAME_BYTES;
        SV_TRY(sv_hsom_group_name(hsom, count, segment, texts + segment * SV_GROUP_NAME_BYTES));
    }
    *segments = (sv_classes){NULL, names, count, 1, sv_has_metaclusters(scene) ? "metacluster" : "segment"};
    return SV_OK;
}

bool sv_keeps_given_clusters(const sv_plot *plot, const int64_t *assigned) {
    if (!plot->clusters.of_row || sv_hsom_largest_count(plot->hsom) > 0 ||
        plot->clusters.count != sv_hsom_clusters(plot->hsom))
        return false;
    int64_t agreeing = 0;
    for (int64_t row = 0; row < plot->rows.data.rows; row++)
        agreeing += assigned[row] == plot->clusters.of_row[row];
    return 2 * agreeing > plot->rows.data.rows;
}

/* -1 stays -1. */
static void look_up(const int64_t *items, const int64_t *table, int64_t count, int64_t *found) {
    for (int64_t i = 0; i < count; i++)
        found[i] = items[i] < 0 ? -1 : table[items[i]];
}

int32_t sv_segments_of_leaves(const sv_hsom *hsom, const int64_t *leaves, int64_t rows, int64_t *segments) {
    SV_SCOPED_POOL(pool);
    int64_t *of_leaf = SV_NEW(&pool, sv_hsom_leaves(hsom), int64_t);
    SV_TRY(pool.status);
    SV_TRY(sv_hsom_tree(hsom, sv_hsom_segments(hsom), of_leaf, NULL));
    look_up(leaves, of_leaf, rows, segments);
    return SV_OK;
}

int32_t sv_row_segments(const sv_scene *scene, sv_classes *segments) {
    const sv_plot *plot = scene->plot;
    SV_TRY(sv_segment_names(scene, segments));
    segments->title = "segment";
    segments->of_row = scene->known->segments;
    if (segments->of_row)
        return SV_OK;
    int64_t *of_row = SV_NEW(scene->pool, scene->rows, int64_t);
    SV_TRY(scene->pool->status);
    SV_TRY(sv_hsom_cut(plot->hsom, &plot->rows.data, sv_hsom_leaves(plot->hsom), of_row));
    const int64_t *leaves = sv_keeps_given_clusters(plot, of_row) ? plot->clusters.of_row : of_row;
    SV_TRY(sv_segments_of_leaves(plot->hsom, leaves, scene->rows, of_row));
    segments->of_row = scene->known->segments = of_row;
    return SV_OK;
}

static bool are_same(const int64_t *some, const int64_t *others, int64_t rows) {
    return !memcmp(some, others, rows * sizeof *some);
}

int32_t sv_row_clusters(const sv_scene *scene, bool is_default, sv_classes *groups) {
    const sv_plot *plot = scene->plot;
    *groups = scene->clusters;
    if (!groups->of_row || !sv_hsom_has_named_segments(plot->hsom))
        return SV_OK;
    sv_classes segments;
    SV_TRY(sv_row_segments(scene, &segments));
    if (are_same(segments.of_row, groups->of_row, scene->rows)) {
        *groups = segments;
    } else if (is_default) { /* unless the caller gave other clusters than the HSOM's */
        int64_t *own = SV_NEW(scene->pool, scene->rows, int64_t);
        SV_TRY(scene->pool->status);
        SV_TRY(sv_hsom_assign(plot->hsom, &plot->rows.data, own, NULL, NULL));
        if (are_same(own, groups->of_row, scene->rows) || sv_keeps_given_clusters(plot, own))
            *groups = segments;
    }
    return SV_OK;
}

int32_t sv_row_metaclusters(const sv_scene *scene, sv_classes *metaclusters) {
    SV_TRY(sv_segment_names(scene, metaclusters));
    metaclusters->of_row = scene->known->metaclusters;
    if (metaclusters->of_row)
        return SV_OK;
    int64_t *of_row = SV_NEW(scene->pool, scene->rows, int64_t),
            *of_unit = SV_NEW(scene->pool, sv_map_units(scene->map), int64_t);
    SV_TRY(scene->pool->status);
    const int64_t *winners;
    SV_TRY(sv_scene_winners(scene, &winners));
    SV_TRY(sv_map_metaclusters(scene->map, scene->plot->hsom, 0, of_unit));
    look_up(winners, of_unit, scene->rows, of_row);
    metaclusters->of_row = scene->known->metaclusters = of_row;
    return SV_OK;
}

const char *sv_group_title(const sv_classes *groups, int64_t group, sv_pool *pool) {
    if (groups->names && groups->first == 0)
        return groups->names[group];
    const char *words = groups->names ? groups->names[group] : groups->title;
    const int64_t size = (int64_t)strlen(words) + SV_REAL_BYTES;
    char *title = SV_NEW(pool, size, char);
    if (title && groups->names)
        sv_format(title, size, "%" PRId64 ": %s", group + groups->first, words);
    else if (title)
        sv_format(title, size, "%s %" PRId64, words, group + groups->first);
    return title;
}

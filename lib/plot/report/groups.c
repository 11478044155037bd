/* The classes, clusters and segments, each with what sets it apart over all rows. */
#include "plot/report/report.h"

#include "base/numbers.h"

enum { MOST_WORDS_BYTES = 160, MOST_CUTS = 30 };

/* As [subject, direction, value, that of all rows, contrast]. A summary profiles only so many classes. */
static void write_traits(const sv_value *profile, sv_buffer *json) {
    static const char *const fields[] = {"subject", "direction", "value_shown", "against_shown"};
    const sv_value *traits = sv_value_at(profile, "traits");
    if (!traits)
        return;
    sv_json_open(json, "traits", "[");
    for (int64_t i = 0; i < traits->count; i++) {
        sv_json_open(json, NULL, "[");
        for (int64_t field = 0; field < SV_COUNT(fields); field++)
            sv_json_clipped(json, NULL, sv_text_at(traits->items[i], fields[field]), MOST_WORDS_BYTES);
        sv_json_rounded(json, NULL, sv_value_at(traits->items[i], "contrast")->real, 4);
        sv_json_close(json, "]");
    }
    sv_json_close(json, "]");
}

static int32_t write_grouping(const sv_report *report, const char *field, const sv_classes *classes,
                              const char *profiles, sv_buffer *json) {
    if (!classes->of_row)
        return SV_OK;
    sv_key key;
    SV_TRY(sv_scene_label_key(&report->scene, classes, &key));
    sv_json_open(json, field, "{");
    sv_json_text(json, "title", classes->title);
    sv_json_integer(json, "count", classes->count);
    if (key.values) {
        sv_report_curve(report, key.gauge, key.range, json);
        SV_TRY(sv_key_of_classes(classes, report->scene.rows, report->scene.pool, &key));
    }
    sv_json_open(json, "groups", "[");
    for (int entry = 0; entry < key.count; entry++) {
        char number[SV_REAL_BYTES];
        const int64_t group = key.entries[entry].index;
        sv_json_open(json, NULL, "{");
        sv_json_text(json, "name", sv_class_name(classes, group, number));
        sv_json_integer(json, "size", key.entries[entry].rows);
        const sv_value *profile = sv_value_item(sv_value_at(report->summary->tree, profiles), group);
        if (sv_text_at(profile, "title"))
            sv_json_text(json, "nickname", sv_text_at(profile, "title"));
        write_traits(profile, json);
        sv_json_close(json, "}");
    }
    sv_json_close(json, "]}");
    return SV_OK;
}

static void write_hsom(const sv_hsom *hsom, sv_buffer *json) {
    sv_json_open(json, "membership", "[");
    for (int64_t count = 1; count <= sv_hsom_largest_count(hsom); count++)
        sv_json_rounded(json, NULL, sv_hsom_membership(hsom, count), 6);
    sv_json_close(json, "]");
}

/* `leaf_sizes` are in rows. `groups` has room for each leaf. */
static int32_t write_cut(const sv_hsom *hsom, int64_t count, const int64_t *leaf_sizes, int64_t *groups,
                         sv_buffer *json) {
    SV_TRY(sv_hsom_tree(hsom, count, groups, NULL));
    sv_json_open(json, NULL, "{");
    sv_json_open(json, "groupOfLeaf", "[");
    for (int64_t leaf = 0; leaf < sv_hsom_leaves(hsom); leaf++)
        sv_json_integer(json, NULL, groups[leaf]);
    sv_json_close(json, "]");
    sv_json_open(json, "groups", "[");
    for (int64_t group = 0; count <= MOST_CUTS && group < count; group++) {
        char name[SV_GROUP_NAME_BYTES];
        int64_t size = 0;
        for (int64_t leaf = 0; leaf < sv_hsom_leaves(hsom); leaf++)
            size += groups[leaf] == group ? leaf_sizes[leaf] : 0;
        SV_TRY(sv_hsom_group_name(hsom, count, group, name));
        sv_json_open(json, NULL, "{");
        sv_json_text(json, "nickname", name);
        sv_json_integer(json, "size", size);
        sv_json_close(json, "}");
    }
    sv_json_close(json, "]}");
    return SV_OK;
}

/* The cuts from 1 group on, and then that of the segments if it has more. */
static int32_t write_tree(const sv_report *report, sv_buffer *json) {
    const sv_hsom *hsom = report->plot.hsom;
    const int64_t leaves = sv_hsom_leaves(hsom), segments = sv_hsom_segments(hsom);
    int64_t *sizes = SV_NEW(report->scene.pool, leaves, int64_t),
            *groups = SV_NEW(report->scene.pool, leaves, int64_t);
    SV_TRY(report->scene.pool->status);
    for (int64_t row = 0; row < report->scene.rows; row++)
        if (report->leaves[row] >= 0)
            sizes[report->leaves[row]]++;
    sv_json_open(json, "tree", "{");
    sv_json_integer(json, "subgroups", sv_hsom_subgroups(hsom));
    sv_json_integer(json, "suggested", sv_min(segments, MOST_CUTS + 1));
    sv_json_open(json, "cuts", "[");
    for (int64_t count = 1; count <= sv_min(leaves, MOST_CUTS); count++)
        SV_TRY(write_cut(hsom, count, sizes, groups, json));
    if (segments > MOST_CUTS)
        SV_TRY(write_cut(hsom, segments, sizes, groups, json));
    sv_json_close(json, "]}");
    return SV_OK;
}

int32_t sv_report_groups(const sv_report *report, sv_buffer *json) {
    const sv_plot *plot = &report->plot;
    const sv_classes segments = {report->segments, NULL, sv_hsom_segments(plot->hsom), 1, "segment"};
    sv_json_open(json, "groupings", "{");
    SV_TRY(write_grouping(report, "label", &plot->labels, "class_profiles", json));
    SV_TRY(write_grouping(report, "cluster", &plot->clusters, "cluster_profiles", json));
    SV_TRY(write_grouping(report, "segment", &segments, "segment_profiles", json));
    sv_json_close(json, "}");
    sv_json_text(json, "noClusters", report->no_clusters);
    if (sv_hsom_largest_count(plot->hsom) > 0)
        write_hsom(plot->hsom, json);
    return report->leaves ? write_tree(report, json) : SV_OK;
}

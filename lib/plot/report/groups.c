/* The classes, clusters and subgroups, each with what sets it apart over all rows. */
#include "plot/report/report.h"

#include "base/numbers.h"

enum { MOST_WORDS_BYTES = 160 };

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
        write_traits(sv_value_item(sv_value_at(report->summary->tree, profiles), group), json);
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

int32_t sv_report_groups(const sv_report *report, sv_buffer *json) {
    const sv_plot *plot = &report->plot;
    const sv_classes subgroups = {report->subgroups, NULL, sv_hsom_subgroups(plot->hsom), 1, "subgroup"};
    sv_json_open(json, "groupings", "{");
    SV_TRY(write_grouping(report, "label", &plot->labels, "class_profiles", json));
    SV_TRY(write_grouping(report, "cluster", &plot->clusters, "cluster_profiles", json));
    if (subgroups.count > plot->clusters.count)
        SV_TRY(write_grouping(report, "subgroup", &subgroups, "subgroup_profiles", json));
    sv_json_close(json, "}");
    sv_json_text(json, "noClusters", report->no_clusters);
    if (report->clusters)
        write_hsom(plot->hsom, json);
    return SV_OK;
}

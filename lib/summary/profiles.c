/* A profile of each cluster, segment, subgroup and class. */
#include "summary/traits.h"

#include <math.h>
#include <string.h>

enum { MOST_TRAITS = 12, MOST_CLASSES = 1000 };

typedef struct profiler {
    const sv_review *review;
    sv_group_tally all, group, cluster;
    double *means, *contrasts; /* by attribute */

    sv_field class_field;
    sv_schema class_schema;
    sv_given_rows classes;
    sv_group_tally all_classes, group_classes;
} profiler;

/* A category has no mean. */
static void add_means(const profiler *work, sv_value *entry) {
    const int64_t columns = work->review->rows.data.columns;
    for (int64_t column = 0; column < columns; column++) {
        const sv_moments own = work->group.of[column].moments, all = work->all.of[column].moments;
        const bool has_mean = own.weight > 0 && work->all.of[column].field->kind != SV_CATEGORY;
        work->means[column] = has_mean ? sv_tally_mean(&work->group.of[column]) : NAN;
        work->contrasts[column] = has_mean ? sv_mean_contrast(own, all) : NAN;
    }
    sv_add_array(entry, "means", work->means, columns);
    sv_add_array(entry, "contrasts", work->contrasts, columns);
}

/* The classes as a category, so that a group's classes are told as its levels are. */
static int32_t tally_classes(profiler *work, sv_pool *pool) {
    const sv_given_rows *rows = &work->review->rows;
    const sv_partition *labels = &rows->labels;
    double *cells = SV_NEW(pool, rows->data.rows, double);
    const char **names = SV_NEW(pool, labels->count + 1, const char *);
    SV_TRY(pool->status);
    for (int64_t row = 0; row < rows->data.rows; row++)
        cells[row] = labels->of_row[row] < 0 ? NAN : (double)labels->of_row[row];
    for (int64_t label = 0; label < labels->count; label++)
        names[label] = sv_group_name(pool, labels, label);
    names[labels->count] = rows->label_title ? rows->label_title : "class";
    work->class_field = (sv_field){.kind = SV_CATEGORY, .levels = labels->count, .level_names = names};
    work->class_schema =
        (sv_schema){.columns = 1, .names = names + labels->count, .fields = &work->class_field};
    work->classes = (sv_given_rows){.data = SV_MATRIX_F64(cells, rows->data.rows, 1),
                                    .schema = &work->class_schema,
                                    .weights = rows->weights};
    SV_TRY(sv_tally_init(&work->all_classes, pool, &work->classes));
    SV_TRY(sv_tally_init(&work->group_classes, pool, &work->classes));
    sv_tally_rows(&work->all_classes, NULL, rows->data.rows);
    return SV_OK;
}

/* Where the classes are a map's target, that column would only repeat their names. */
static void forget_target(profiler *work) {
    const sv_given_rows *rows = &work->review->rows;
    const int64_t target = sv_schema_target(rows->schema);
    if (target >= 0 && rows->label_title && !strcmp(rows->label_title, rows->schema->names[target]))
        sv_tally_clear(&work->group.of[target]);
}

/* Leaves the group's tally in `work->group`. */
static int32_t fill_profile(profiler *work, sv_value *entry, const sv_partition *groups,
                            const sv_members *sorted, int64_t group) {
    const sv_partition *labels = &work->review->rows.labels;
    sv_tally_group(&work->group, sorted, group);
    sv_add_text(entry, "name", sv_group_name(work->review->pool, groups, group));
    sv_add_real(entry, "rows", (double)work->group.rows);
    sv_add_real(entry, "share", work->group.weight / work->all.weight);
    if (labels->of_row && groups != labels) {
        sv_tally_group(&work->group_classes, sorted, group);
        SV_TRY(
            sv_add_traits(sv_add_list(entry, "class_traits"), &work->group_classes, &work->all_classes, 1));
    }
    add_means(work, entry);
    if (groups == labels)
        forget_target(work);
    return sv_add_traits(sv_add_list(entry, "traits"), &work->group, &work->all, MOST_TRAITS);
}

static int32_t profile_each(profiler *work, const char *name, const sv_partition *groups) {
    SV_SCOPED_POOL(pool);
    sv_members sorted;
    SV_TRY(sv_sort_members(groups, work->all.rows, &pool, &sorted));
    sv_value *list = sv_add_list(work->review->tree, name);
    const sv_given_rows *rows = &work->review->rows;
    for (int64_t group = 0; group < groups->count; group++) {
        sv_value *entry = sv_add_object(list, NULL);
        SV_TRY(fill_profile(work, entry, groups, &sorted, group));
        if (rows->segments.of_row && groups != &rows->labels) {
            char title[SV_GROUP_NAME_BYTES];
            SV_TRY(sv_hsom_group_name(work->review->hsom, groups->count, group, title));
            sv_add_text(entry, "title", title);
        }
    }
    return SV_OK;
}

/* A cluster at a time, since each subgroup is also set against its own cluster. */
static int32_t profile_subgroups(profiler *work) {
    const sv_review *review = work->review;
    const sv_partition *clusters = &review->rows.clusters, *parts = &review->rows.subgroups;
    SV_SCOPED_POOL(pool);
    sv_members by_cluster, by_part;
    SV_TRY(sv_sort_members(clusters, work->all.rows, &pool, &by_cluster));
    SV_TRY(sv_sort_members(parts, work->all.rows, &pool, &by_part));
    SV_TRY(sv_tally_init(&work->cluster, &pool, &review->rows));
    sv_value *list = sv_add_list(review->tree, "subgroup_profiles");
    for (int64_t part = 0; part < parts->count; part++)
        sv_add_object(list, NULL);
    for (int64_t cluster = 0; cluster < clusters->count; cluster++) {
        sv_tally_group(&work->cluster, &by_cluster, cluster);
        for (int64_t part = 0; part < parts->count; part++) {
            if (sv_hsom_subgroup_cluster(review->hsom, part) != cluster)
                continue;
            sv_value *entry = sv_value_item(list, part);
            SV_TRY(fill_profile(work, entry, parts, &by_part, part));
            sv_add_real(entry, "cluster", (double)cluster);
            SV_TRY(sv_add_traits(sv_add_list(entry, "traits_in_cluster"), &work->group, &work->cluster,
                                 MOST_TRAITS));
        }
    }
    return SV_OK;
}

int32_t sv_profile_groups(const sv_review *review) {
    const sv_given_rows *rows = &review->rows;
    const bool has_classes = rows->labels.of_row && rows->labels.count <= MOST_CLASSES;
    if (!has_classes && !rows->clusters.of_row)
        return SV_OK;
    SV_SCOPED_POOL(pool);
    profiler work = {.review = review,
                     .means = SV_NEW(&pool, rows->data.columns, double),
                     .contrasts = SV_NEW(&pool, rows->data.columns, double)};
    SV_TRY(sv_tally_init(&work.all, &pool, rows));
    SV_TRY(sv_tally_init(&work.group, &pool, rows));
    sv_tally_rows(&work.all, NULL, rows->data.rows);
    if (rows->clusters.of_row && rows->labels.of_row)
        SV_TRY(tally_classes(&work, &pool));
    if (rows->clusters.of_row)
        SV_TRY(profile_each(&work, "cluster_profiles", &rows->clusters));
    if (rows->segments.of_row)
        SV_TRY(profile_each(&work, "segment_profiles", &rows->segments));
    if (rows->subgroups.of_row)
        SV_TRY(profile_subgroups(&work));
    return has_classes ? profile_each(&work, "class_profiles", &rows->labels) : SV_OK;
}

/* Finding clusters, and assigning rows to them. */
#include "job.h"

#include <stdlib.h>

static const char *method_of(const request *asked) {
    return flag_value(asked, "method") ? flag_value(asked, "method") : "hsom";
}

static int32_t refuse_other_methods_flags(const request *asked) {
    const bool is_hsom = same(method_of(asked), "hsom");
    for (const flag *item = all_flags(); item->name; item++) {
        const bool is_hsoms = has_word(item->topics, "hsom"), is_classic = has_word(item->topics, "cluster");
        const bool is_foreign =
            is_hsom ? is_classic && !is_hsoms : is_hsoms && !is_classic && !same(item->name, "clusters");
        if (item->option && is_foreign && flag_value(asked, item->name))
            return FAIL(MISUSE, "--%s does not apply to --method %s", item->name, method_of(asked));
    }
    return SV_OK;
}

int32_t check_cluster_flags(const request *asked) {
    const char *method = method_of(asked);
    if (!has_word("hsom kmeans ward", method))
        return FAIL(MISUSE, "--method must be one of hsom|kmeans|ward, not \"%s\"", method);
    TRY(refuse_other_methods_flags(asked));
    if (same(method, "hsom")) {
        sv_options *options;
        TRY(options_for(asked, "hsom", &options));
        sv_hsom *trial;
        CALL(sv_hsom_create(options, &trial));
        sv_hsom_destroy(trial);
        return SV_OK;
    }
    if (!flag_value(asked, "clusters") || same(flag_value(asked, "clusters"), "auto"))
        return FAIL(MISUSE, "--method %s needs --clusters N; only HSOM finds the number", method);
    if (same(method, "ward") && flag_value(asked, "weight"))
        return FAIL(MISUSE, "--weight does not apply to --method ward");
    return SV_OK;
}

static int32_t run_classic_method(job *work) {
    static const char *const model_flags[] = {"model", "plot", "segments", "names"};
    const bool has_model =
        work->data->type != SV_SPARSE && !same(flag_value(work->asked, "distance"), "cosine");
    for (int i = 0; !has_model && i < COUNT(model_flags); i++)
        if (flag_value(work->asked, model_flags[i]))
            return FAIL(MISUSE, "--%s does not apply to k-means on sparse rows or by the cosine distance",
                        model_flags[i]);
    grouping *groups = &work->groups;
    *groups = (grouping){.method = method_of(work->asked),
                         .count = strtoll(flag_value(work->asked, "clusters"), NULL, 10),
                         .clusters = NEW(work->data->rows, int64_t)};
    sv_options *options;
    TRY(options_for(work->asked, "cluster", &options));
    TRY(describe_columns(work, options));
    const double *weights = sv_table_row_weights(work->table);
    if (same(groups->method, "kmeans")) {
        CALL(sv_kmeans(work->data, weights, groups->count, options, groups->clusters, NULL, NULL));
    } else {
        CALL(sv_options_set(options, "threads", NULL)); /* the table reader's */
        CALL(sv_ward(work->data, groups->count, options, groups->clusters));
        CALL(sv_options_set(options, "threads", flag_value(work->asked, "threads")));
    }
    if (!has_model)
        return SV_OK;
    return reported(
        sv_hsom_from_labels(work->data, weights, groups->clusters, groups->count, options, &work->hsom));
}

/* It replaces any that came with --resume. */
static int32_t fit_hsom(job *work) {
    sv_options *options;
    TRY(options_for(work->asked, "hsom", &options));
    TRY(describe_columns(work, options));
    sv_hsom_destroy(work->hsom);
    work->hsom = NULL;
    CALL(sv_hsom_create(options, &work->hsom));
    return reported(sv_hsom_fit(work->hsom, work->data, sv_table_row_weights(work->table)));
}

int32_t find_clusters(job *work) {
    const double start = seconds_now();
    TRY(same(method_of(work->asked), "hsom") ? fit_hsom(work) : run_classic_method(work));
    work->train_seconds += seconds_now() - start;
    return SV_OK;
}

int32_t choose_segments(job *work) {
    const char *count = flag_value(work->asked, "segments"), *names = flag_value(work->asked, "names");
    if (!work->hsom)
        return count || names ? FAIL(MISUSE, "--%s needs clusters, and %s holds only a map",
                                     count ? "segments" : "names", work->asked->model_path)
                              : SV_OK;
    char *end = NULL;
    if (count && (sv_hsom_set_segments(work->hsom, strtoll(count, &end, 10)) != SV_OK || *end))
        return FAIL(MISUSE, "--segments must be from 1 to %" PRId64 ", the leaves of this tree, not \"%s\"",
                    sv_hsom_leaves(work->hsom), count);
    const int64_t segments = sv_hsom_segments(work->hsom);
    char *rest = names ? format_text("%s", names) : NULL;
    for (int64_t segment = 0; rest; segment++) {
        if (segment == segments)
            return FAIL(MISUSE, "--names has more names than the %s", counted(segments, "segment"));
        const char *name = strsep(&rest, ",");
        CALL(sv_hsom_set_group_name(work->hsom, segments, segment, name + strspn(name, " ")));
    }
    return SV_OK;
}

/* Ward's own labels stand, though a few rows are nearer to another cluster's mean. */
static int32_t keep_classic_labels(job *work) {
    grouping *groups = &work->groups;
    groups->count = sv_hsom_clusters(work->hsom);
    groups->subgroups = groups->clusters;
    int64_t *segment_of = NEW(groups->count, int64_t);
    CALL(sv_hsom_tree(work->hsom, sv_hsom_segments(work->hsom), segment_of, NULL));
    for (int64_t row = 0; row < work->data->rows; row++)
        groups->segments[row] = groups->clusters[row] < 0 ? -1 : segment_of[groups->clusters[row]];
    return reported(sv_hsom_score(work->hsom, work->data, NULL, NULL, NULL, NULL, work->distances));
}

int32_t assign_clusters(job *work) {
    const int64_t rows = work->data->rows;
    grouping *groups = &work->groups;
    work->distances = NEW(rows, double);
    groups->segments = NEW(rows, int64_t);
    if (groups->clusters)
        return keep_classic_labels(work);
    *groups = (grouping){"hsom",
                         sv_hsom_clusters(work->hsom),
                         NEW(rows, int64_t),
                         NEW(rows, int64_t),
                         groups->segments,
                         NEW(rows, double)};
    return reported(sv_hsom_score(work->hsom, work->data, groups->clusters, groups->subgroups,
                                  groups->probabilities, groups->segments, work->distances));
}

int32_t group_units(job *work) {
    if (!work->hsom || sv_map_width(work->map) == 0)
        return SV_OK;
    work->metaclusters = NEW(sv_map_units(work->map), int64_t);
    return reported(sv_map_metaclusters(work->map, work->hsom, 0, work->metaclusters));
}

/* The model gives the summary its own scaling. */
int32_t silhouette_options(const job *work, sv_options **options) {
    const char *taken =
        work->hsom ? "seed threads standardize" : "seed threads standardize distance scale cofactor";
    TRY(options_for(work->asked, "run", options));
    for (const flag *item = all_flags(); item->name; item++)
        if (has_word(taken, item->name))
            CALL(sv_options_set(*options, item->option, flag_value(work->asked, item->name)));
    return work->hsom || !work->groups.clusters ? SV_OK : describe_columns(work, *options);
}

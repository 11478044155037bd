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
    if (flag_value(asked, "model") || flag_value(asked, "plot"))
        return FAIL(MISUSE, "--%s does not apply to --method %s",
                    flag_value(asked, "model") ? "model" : "plot", method);
    if (same(method, "ward") && flag_value(asked, "weight"))
        return FAIL(MISUSE, "--weight does not apply to --method ward");
    return SV_OK;
}

static int32_t run_classic_method(job *work) {
    grouping *groups = &work->groups;
    *groups = (grouping){.method = method_of(work->asked),
                         .count = strtoll(flag_value(work->asked, "clusters"), NULL, 10),
                         .clusters = NEW(work->data->rows, int64_t)};
    sv_options *options;
    TRY(options_for(work->asked, "cluster", &options));
    TRY(describe_columns(work, options));
    if (same(groups->method, "kmeans"))
        return reported(sv_kmeans(work->data, sv_table_row_weights(work->table), groups->count, options,
                                  groups->clusters, NULL, NULL));
    CALL(sv_options_set(options, "threads", NULL)); /* the table reader's */
    return reported(sv_ward(work->data, groups->count, options, groups->clusters));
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

int32_t assign_clusters(job *work) {
    const int64_t rows = work->data->rows;
    const grouping groups = {.method = "hsom",
                             .count = sv_hsom_clusters(work->hsom),
                             .subgroup_count = sv_hsom_subgroups(work->hsom),
                             .clusters = NEW(rows, int64_t),
                             .subgroups = NEW(rows, int64_t),
                             .probabilities = NEW(rows, double)};
    CALL(sv_hsom_assign(work->hsom, work->data, groups.clusters, groups.subgroups, groups.probabilities));
    work->groups = groups;
    return SV_OK;
}

/* An HSOM gives the summary its own scaling. */
int32_t silhouette_options(const job *work, sv_options **options) {
    const char *taken = work->hsom ? "seed threads" : "seed threads standardize distance scale cofactor";
    TRY(options_for(work->asked, "run", options));
    for (const flag *item = all_flags(); item->name; item++)
        if (has_word(taken, item->name))
            CALL(sv_options_set(*options, item->option, flag_value(work->asked, item->name)));
    return work->hsom || !work->groups.clusters ? SV_OK : describe_columns(work, *options);
}

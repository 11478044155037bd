/* Making a handle, and reading its result. */
#include "hsom/hsom.h"

#include "base/matrix.h"
#include "base/numbers.h"
#include "base/option_table.h"

#include <inttypes.h>
#include <stdlib.h>

static const char *refused_options(bool published) {
    return published ? "clusters kernel" : "epochs tolerance prior_mean prior_variance data_variance";
}

static int32_t refuse_options(const sv_options *options, bool published) {
    return sv_options_refuse(options, refused_options(published),
                             published ? "HSOM's published rule" : "HSOM's default rule");
}

int32_t sv_hsom_kernel(const sv_hsom *hsom, sv_kernel *kernel) {
    return sv_kernel_choose(sv_option_text(hsom->options, "kernel"), 1, kernel);
}

int32_t sv_hsom_grid(const sv_hsom *hsom, int64_t *width, int64_t *height) {
    *width = *height = hsom->published ? SV_PUBLISHED_MAP_SIDE : SV_MAP_SIDE;
    SV_TRY(sv_option_size(hsom->options, "grid", width, height));
    if (*width * *height > SV_MOST_NODES)
        return SV_FAIL(SV_ERROR_LIMIT,
                       SV_OPTION("grid") " asks for %" PRId64 " nodes, and HSOM's limit is %d",
                       *width * *height, SV_MOST_NODES);
    return SV_OK;
}

static int32_t take_options(sv_hsom *hsom, const sv_options *options) {
    SV_TRY(sv_options_allow_topic(options, "hsom", "HSOM"));
    SV_TRY(refuse_options(options, hsom->published));
    SV_TRY(sv_check_standard_scale(options, "HSOM"));
    SV_TRY(sv_options_copy(options, &hsom->options));
    if (options && options->schema)
        SV_TRY(sv_schema_of_call(&hsom->schema, options, options->schema->columns));
    if (hsom->published) {
        SV_TRY(sv_options_default(hsom->options, "scale", "zscore"));
        SV_TRY(sv_options_default(hsom->options, "experiments", "100"));
        SV_TRY(sv_options_default(hsom->options, "epochs", "10"));
        SV_TRY(sv_options_default(hsom->options, "tolerance", "0"));
    }
    sv_kernel kernel;
    int64_t width, height;
    SV_TRY(sv_hsom_kernel(hsom, &kernel));
    return sv_hsom_grid(hsom, &width, &height);
}

int32_t sv_hsom_create(const sv_options *options, sv_hsom **hsom) {
    SV_REQUIRE(hsom);
    *hsom = NULL;
    SV_TRY(sv_resize(hsom, 1, sizeof **hsom));
    **hsom = (sv_hsom){.published = sv_option_is(options, "rule", "published")};
    const int32_t status = take_options(*hsom, options);
    if (status != SV_OK) {
        sv_hsom_destroy(*hsom);
        *hsom = NULL;
    }
    return status;
}

void sv_hsom_destroy(sv_hsom *hsom) {
    if (!hsom)
        return;
    sv_options_destroy(hsom->options);
    sv_schema_release(&hsom->schema);
    sv_pool_release(&hsom->found.pool);
    free(hsom);
}

int32_t sv_hsom_configure(sv_hsom *hsom, const sv_options *options) {
    static const char running[] = "threads kernel";
    SV_REQUIRE(hsom);
    SV_TRY(sv_options_allow(options, running, "an HSOM that is already made"));
    SV_TRY(refuse_options(options, hsom->published));
    sv_kernel kernel;
    SV_TRY(sv_kernel_choose(sv_option_text(options, "kernel"), 1, &kernel));
    return sv_options_take(hsom->options, options, running);
}

int32_t sv_hsom_set_column_names(sv_hsom *hsom, const char *const *names, int64_t count) {
    SV_REQUIRE(hsom);
    SV_REQUIRE(names);
    const int64_t columns = hsom->schema.columns;
    const bool has_width = hsom->ready || sv_schema_is_typed(&hsom->schema);
    if (count < 1 || count > SV_MOST_COLUMNS || (has_width && count != columns))
        return SV_FAIL(SV_ERROR_ARGUMENT, "there are %" PRId64 " names, and the model takes %s%" PRId64,
                       count, has_width ? "" : "1 to ", has_width ? columns : SV_MOST_COLUMNS);
    SV_SCOPED_SCHEMA(renamed);
    SV_TRY(sv_schema_replace(&renamed, count == columns ? &hsom->schema : NULL, names, count));
    if (hsom->ready)
        SV_TRY(sv_rename_in_curve_lists(hsom->options, &hsom->schema, &renamed));
    sv_schema_move(&hsom->schema, &renamed);
    return SV_OK;
}

const sv_schema *sv_hsom_schema(const sv_hsom *hsom) {
    return hsom && hsom->schema.columns > 0 ? &hsom->schema : NULL;
}

int32_t sv_hsom_is_ready(const sv_hsom *hsom) {
    return hsom && hsom->ready;
}

int32_t sv_hsom_require_ready(const sv_hsom *hsom) {
    SV_REQUIRE(hsom);
    return hsom->ready ? SV_OK : SV_FAIL(SV_ERROR_STATE, "the HSOM is not fitted yet: call sv_hsom_fit");
}

int32_t sv_hsom_require_count(const sv_hsom *hsom, int64_t count) {
    SV_TRY(sv_hsom_require_ready(hsom));
    if (count < 1 || count > sv_hsom_leaves(hsom))
        return SV_FAIL(SV_ERROR_ARGUMENT,
                       "the tree can be cut into 1 to %" PRId64 " groups, and not %" PRId64,
                       sv_hsom_leaves(hsom), count);
    return SV_OK;
}

static const char *settled_text(const sv_clustering *found, const char *name) {
    if (!strcmp(name, "grid"))
        return found->grid;
    if (!strcmp(name, "sample"))
        return found->sample;
    return !strcmp(name, "experiments") ? found->experiments : "";
}

const char *sv_hsom_option(const sv_hsom *hsom, const char *name) {
    const int64_t index = hsom && name ? sv_option_find(name) : -1;
    if (index < 0 || sv_word_index(sv_option_table[index].topics, ' ', "hsom") < 0 ||
        sv_word_index(refused_options(hsom->published), ' ', name) >= 0)
        return NULL;
    if (hsom->ready && hsom->found.largest_count == 0 && sv_word_index(SV_CENTRE_OPTIONS, ' ', name) < 0)
        return NULL;
    const char *value = settled_text(&hsom->found, name);
    value = *value ? value : sv_option_text(hsom->options, name);
    return value ? value : sv_option_table[index].fallback;
}

int64_t sv_hsom_columns(const sv_hsom *hsom) {
    return sv_schema_columns(sv_hsom_schema(hsom));
}

const char *sv_hsom_column_name(const sv_hsom *hsom, int64_t column) {
    return sv_schema_name(sv_hsom_schema(hsom), column);
}

const char *sv_hsom_column_scale(const sv_hsom *hsom, int64_t column) {
    return sv_hsom_column_name(hsom, column) && hsom->ready
               ? sv_curve_name(hsom->found.space.scaler.curves[column].kind)
               : NULL;
}

int32_t sv_hsom_column_is_constant(const sv_hsom *hsom, int64_t column) {
    return sv_hsom_column_scale(hsom, column) &&
           hsom->found.space.scaler.low[column] == hsom->found.space.scaler.high[column];
}

int32_t sv_hsom_ranges(const sv_hsom *hsom, double *low, double *high) {
    SV_TRY(sv_hsom_require_ready(hsom));
    SV_REQUIRE(low);
    SV_REQUIRE(high);
    memcpy(low, hsom->found.space.scaler.low, hsom->schema.columns * sizeof *low);
    memcpy(high, hsom->found.space.scaler.high, hsom->schema.columns * sizeof *high);
    return SV_OK;
}

int64_t sv_hsom_clusters(const sv_hsom *hsom) {
    return hsom ? hsom->found.mixture.clusters : 0;
}

int64_t sv_hsom_subgroups(const sv_hsom *hsom) {
    return hsom ? hsom->found.mixture.subgroups : 0;
}

int64_t sv_hsom_segments(const sv_hsom *hsom) {
    return hsom ? hsom->found.mixture.segments : 0;
}

int32_t sv_hsom_set_segments(sv_hsom *hsom, int64_t count) {
    SV_TRY(sv_hsom_require_count(hsom, count));
    hsom->found.mixture.segments = count;
    return SV_OK;
}

int64_t sv_hsom_leaves(const sv_hsom *hsom) {
    return hsom ? hsom->found.mixture.tree.leaves : 0;
}

int32_t sv_hsom_tree(const sv_hsom *hsom, int64_t count, int64_t *groups, double *shares) {
    SV_TRY(sv_hsom_require_count(hsom, count));
    const int64_t leaves = sv_hsom_leaves(hsom);
    SV_SCOPED_POOL(pool);
    int64_t *finest = SV_NEW(&pool, leaves, int64_t), *cut = SV_NEW(&pool, leaves, int64_t);
    SV_TRY(pool.status);
    SV_TRY(sv_mixture_cut(&hsom->found.mixture, leaves, finest, NULL));
    SV_TRY(sv_mixture_cut(&hsom->found.mixture, count, cut, shares));
    for (int64_t leaf = 0; groups && leaf < leaves; leaf++)
        groups[finest[leaf]] = cut[leaf];
    return SV_OK;
}

int64_t sv_hsom_largest_count(const sv_hsom *hsom) {
    return hsom ? hsom->found.largest_count : 0;
}

double sv_hsom_membership(const sv_hsom *hsom, int64_t count) {
    return count >= 1 && count <= sv_hsom_largest_count(hsom) ? hsom->found.memberships[count - 1] : 0;
}

int64_t sv_hsom_subgroup_cluster(const sv_hsom *hsom, int64_t subgroup) {
    return subgroup >= 0 && subgroup < sv_hsom_subgroups(hsom) ? hsom->found.mixture.cluster_of[subgroup]
                                                               : -1;
}

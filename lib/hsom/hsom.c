/* Making a handle, and reading its result. */
#include "hsom/hsom.h"

#include "base/matrix.h"
#include "base/names.h"
#include "base/numbers.h"
#include "base/option_table.h"

#include <inttypes.h>
#include <math.h>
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
    *width = *height = hsom->published ? 5 : 6;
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
    SV_TRY(sv_options_copy(options, &hsom->options));

    if (hsom->published) {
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
    sv_pool_release(&hsom->naming);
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
    if (count < 1 || count > SV_MOST_COLUMNS || (hsom->ready && count != hsom->columns))
        return SV_FAIL(SV_ERROR_ARGUMENT, "there are %" PRId64 " names, and the model takes %s%" PRId64,
                       count, hsom->ready ? "" : "1 to ", hsom->ready ? hsom->columns : SV_MOST_COLUMNS);
    SV_TRY(sv_column_names_replace(&hsom->naming, names, count, &hsom->names));
    hsom->columns = count;
    hsom->named = true;
    return SV_OK;
}

int32_t sv_hsom_is_ready(const sv_hsom *hsom) {
    return hsom && hsom->ready;
}

int32_t sv_hsom_require_ready(const sv_hsom *hsom) {
    SV_REQUIRE(hsom);
    return hsom->ready ? SV_OK : SV_FAIL(SV_ERROR_STATE, "the HSOM is not fitted yet: call sv_hsom_fit");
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
    const char *value = settled_text(&hsom->found, name);
    value = *value ? value : sv_option_text(hsom->options, name);
    return value ? value : sv_option_table[index].fallback;
}

int64_t sv_hsom_columns(const sv_hsom *hsom) {
    return hsom ? hsom->columns : 0;
}

const char *sv_hsom_column_name(const sv_hsom *hsom, int64_t column) {
    return column >= 0 && column < sv_hsom_columns(hsom) ? hsom->names[column] : NULL;
}

int32_t sv_hsom_column_is_constant(const sv_hsom *hsom, int64_t column) {
    return sv_hsom_column_name(hsom, column) && hsom->ready && hsom->found.space.gain[column] == 0;
}

int32_t sv_hsom_ranges(const sv_hsom *hsom, double *low, double *high) {
    SV_TRY(sv_hsom_require_ready(hsom));
    SV_REQUIRE(low);
    SV_REQUIRE(high);
    memcpy(low, hsom->found.low, hsom->columns * sizeof *low);
    memcpy(high, hsom->found.high, hsom->columns * sizeof *high);
    return SV_OK;
}

int64_t sv_hsom_clusters(const sv_hsom *hsom) {
    return hsom ? hsom->found.mixture.clusters : 0;
}

int64_t sv_hsom_subgroups(const sv_hsom *hsom) {
    return hsom ? hsom->found.mixture.subgroups : 0;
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

/* A node's covariance between two scaled columns. */
static double scaled_covariance(const sv_clustering *found, int64_t subgroup, int64_t a, int64_t b) {
    if (!found->mixture.nodes)
        return a == b ? found->mixture.data_variance : 0;
    const int width = found->space.width;
    const double *u = found->space.axes + a * width, *v = found->space.axes + b * width;
    const double *covariance = found->mixture.nodes[subgroup].covariance;
    double sum = 0;
    for (int i = 0; i < width; i++)
        sum += u[i] * sv_dot(covariance + i * width, v, i + 1) + v[i] * sv_dot(covariance + i * width, u, i);
    return sum;
}

/* The posterior of one weight of a node, in the data's units. Returns the data's units in one scaled unit
 * there. */
static double unscale_weight(const sv_clustering *found, int64_t subgroup, int64_t column, double *mean,
                             double *error) {
    const sv_space *space = &found->space;
    const sv_node *node = found->mixture.nodes ? &found->mixture.nodes[subgroup] : NULL;
    const int64_t cell = subgroup * space->columns + column;
    const double scaled = node ? sv_dot(space->axes + column * space->width, node->mean, space->width)
                               : found->mixture.means[cell];
    const double variance = node ? scaled_covariance(found, subgroup, column, column) / node->rows
                                 : found->mixture.variances[cell];
    double slope;
    const double value = sv_space_unscale(space, column, scaled, &slope);
    if (mean)
        mean[column] = value;
    if (error)
        error[column] = slope * sqrt(variance);
    return slope;
}

int32_t sv_hsom_node(const sv_hsom *hsom, int64_t subgroup, double *share, double *mean, double *error,
                     double *covariance) {
    SV_TRY(sv_hsom_require_ready(hsom));
    const sv_clustering *found = &hsom->found;
    const int64_t columns = hsom->columns;
    if (subgroup < 0 || subgroup >= found->mixture.subgroups)
        return SV_FAIL(SV_ERROR_ARGUMENT, "there is no subgroup of index %" PRId64 ": there are %" PRId64,
                       subgroup, found->mixture.subgroups);
    SV_SCOPED_POOL(pool);
    double *slopes = SV_NEW(&pool, columns, double);
    SV_TRY(pool.status);
    if (share)
        *share = found->shares[subgroup];
    for (int64_t column = 0; column < columns; column++)
        slopes[column] = unscale_weight(found, subgroup, column, mean, error);
    for (int64_t a = 0; covariance && a < columns; a++)
        for (int64_t b = 0; b <= a; b++)
            covariance[a * columns + b] = covariance[b * columns + a] =
                slopes[a] * slopes[b] * scaled_covariance(found, subgroup, a, b);
    return SV_OK;
}

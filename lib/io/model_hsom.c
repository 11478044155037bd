/* The fields of an HSOM in a model file. */
#include "base/matrix.h"
#include "base/numbers.h"
#include "hsom/hsom.h"
#include "io/model_file.h"

#include <math.h>
#include <string.h>

/* Bounds that no fit comes near, and within which no later product overflows. */
#define MOST_SCALED 1e6
#define MOST_RAW 1e151

static void code_bounded(sv_codec *codec, double **values, int64_t count, double least, double most,
                         const char *what) {
    sv_code_reals(codec, values, count);
    for (int64_t i = 0; codec->status == SV_OK && i < count; i++)
        sv_code_check(codec, (*values)[i] >= least && (*values)[i] <= most, what);
}

static void code_between(sv_codec *codec, double *value, double least, double most) {
    sv_code_real(codec, value);
    sv_code_check(codec, *value >= least && *value <= most, "a node or a constant is out of range");
}

static void *room_to_read(sv_codec *codec, int64_t count, size_t size) {
    void *items = codec->status == SV_OK ? sv_pool_allocate(codec->pool, count, size) : NULL;
    codec->status = codec->status == SV_OK ? codec->pool->status : codec->status;
    return items;
}

static void code_discrete(sv_codec *codec, sv_space *space) {
    sv_discrete *discrete = &space->discrete;
    const sv_scaler *scaler = &space->scaler;
    sv_code_integer(codec, &discrete->count, 0, scaler->columns);
    sv_code_integers(codec, &discrete->columns, discrete->count, 0, scaler->columns - 1);
    if (discrete->count == 0)
        return;
    sv_code_integers(codec, &discrete->first, discrete->count + 1, 0, INT32_MAX - 1);
    sv_code_check(codec, codec->status != SV_OK || discrete->first[0] == 0, "the levels do not start at 0");
    for (int64_t i = 0; codec->status == SV_OK && i < discrete->count; i++) {
        const int64_t column = discrete->columns[i], stated = scaler->schema->fields[column].levels;
        const int64_t levels = discrete->first[i + 1] - discrete->first[i];
        sv_code_check(codec,
                      levels > 0 && (stated == 0 || levels == stated) &&
                          scaler->low[column] < scaler->high[column],
                      "a discrete column does not have its levels");
    }
    discrete->levels = codec->status == SV_OK ? discrete->first[discrete->count] : 0;
    code_bounded(codec, &discrete->values, discrete->levels, -MOST_RAW, MOST_RAW,
                 "a level's value is out of range");
    code_bounded(codec, &discrete->weights, discrete->count, 0, 1e18, "a column's weight is out of range");
    code_bounded(codec, &discrete->priors, discrete->levels, 1e-12, MOST_SCALED,
                 "a level's prior is out of range");
}

static void code_space(sv_codec *codec, bool has_nodes, sv_space *space) {
    int64_t width = space->width;
    if (codec->version > 1 && has_nodes) {
        code_between(codec, &space->knee, 1, MOST_SCALED);
        code_between(codec, &space->farthest, 0, 100);
        code_between(codec, &space->sure_share, 1e-9, 0.5);
        code_between(codec, &space->negligible, 1e-9, MOST_SCALED);
        code_bounded(codec, &space->residuals, space->columns, 0, MOST_RAW, "a residual is out of range");
        code_discrete(codec, space);
    }
    code_bounded(codec, &space->centre, space->columns, -MOST_RAW, MOST_RAW,
                 "a column's centre is out of range");
    code_bounded(codec, &space->unit, space->columns, 5e-324, MOST_RAW, "a column's unit is out of range");
    code_bounded(codec, &space->gain, space->columns, 0, MOST_SCALED, "a column's gain is out of range");
    if (!has_nodes)
        return;
    sv_code_integer(codec, &width, space->discrete.count == 0, SV_MOST_COMPONENTS);
    space->width = (int)width;
    code_bounded(codec, &space->axes, space->columns * width, -2, 2, "a component is not of unit length");
    sv_code_real(codec, &space->residual);
    sv_code_check(codec, space->residual > 0 && space->residual < MOST_SCALED,
                  "the residual is out of range");
}

static void code_node(sv_codec *codec, int width, sv_node *node) {
    code_between(codec, &node->rows, 1, 1e18);
    for (int i = 0; i < width; i++)
        code_between(codec, &node->mean[i], -MOST_SCALED, MOST_SCALED);
    for (int i = 0; i < width; i++)
        for (int j = 0; j <= i; j++)
            code_between(codec, &node->covariance[i * width + j], i == j ? 0 : -MOST_SCALED, MOST_SCALED);
    if (!codec->out && codec->status == SV_OK)
        sv_code_check(codec, sv_node_prepare(node, width), "a node's covariance is not positive definite");
}

static void code_nodes(sv_codec *codec, const sv_space *space, sv_mixture *mixture) {
    if (!codec->out)
        mixture->nodes = room_to_read(codec, mixture->subgroups, sizeof(sv_node));
    for (int64_t node = 0; codec->status == SV_OK && node < mixture->subgroups; node++)
        code_node(codec, space->width, &mixture->nodes[node]);
    code_bounded(codec, &mixture->tallies, mixture->subgroups * space->discrete.levels, 0, 1e18,
                 "a level's count is out of range");
}

static void code_centres(sv_codec *codec, bool published, sv_clustering *found) {
    sv_centres *centres = &found->mixture.centres;
    const int64_t cells = found->mixture.subgroups * found->space.columns;
    code_bounded(codec, &centres->values, cells, -1e13, 1e13, "a weight is out of range");
    if (published) {
        code_bounded(codec, &found->posterior.means, cells, -1e13, 1e13, "a weight is out of range");
        code_bounded(codec, &found->posterior.variances, cells, 0, 1e13,
                     "a weight's variance is out of range");
    }
    if (codec->version > 1)
        code_between(codec, &centres->variance, 1e-30, 1e30);
}

static bool every_cluster_has_a_subgroup(const sv_mixture *mixture) {
    bool seen[SV_MOST_NODES] = {false};
    int64_t count = 0;
    for (int64_t subgroup = 0; subgroup < mixture->subgroups; subgroup++) {
        count += !seen[mixture->cluster_of[subgroup]];
        seen[mixture->cluster_of[subgroup]] = true;
    }
    return count == mixture->clusters;
}

static void code_shares(sv_codec *codec, sv_tree *tree) {
    code_bounded(codec, &tree->shares, tree->leaves, 0, 1, "a group's share is not from 0 to 1");
}

static void code_splits(sv_codec *codec, const sv_space *space, sv_mixture *mixture) {
    sv_splits *splits = &mixture->splits;
    sv_code_integer(codec, &splits->count, 0, mixture->nodes ? SV_MOST_NODES - mixture->subgroups : 0);
    sv_code_integers(codec, &splits->divided, splits->count, 0, SV_MOST_NODES);
    for (int64_t i = 0; codec->status == SV_OK && i < splits->count; i++)
        sv_code_check(codec, splits->divided[i] < mixture->subgroups + i,
                      "a split divides a leaf that is not there");
    code_bounded(codec, &splits->planes, splits->count * (sv_coordinates(space) + 1), -MOST_RAW, MOST_RAW,
                 "a split is out of range");
}

/* The first mergers must undo the splits, and the next must stay within clusters. */
static bool has_named_cuts(const sv_mixture *mixture) {
    const sv_tree *tree = &mixture->tree;
    const int64_t splits = mixture->splits.count, subgroups = mixture->subgroups;
    bool holds = true;
    for (int64_t step = 0; step < splits; step++)
        holds &= tree->dropped[step] == tree->leaves - 1 - step &&
                 tree->kept[step] == mixture->splits.divided[splits - 1 - step];
    for (int64_t step = splits; holds && step < splits + subgroups - mixture->clusters; step++)
        holds = mixture->cluster_of[tree->kept[step]] == mixture->cluster_of[tree->dropped[step]];
    return holds;
}

static void code_tree(sv_codec *codec, sv_clustering *found) {
    sv_mixture *mixture = &found->mixture;
    sv_tree *tree = &mixture->tree;
    code_splits(codec, &found->space, mixture);
    tree->leaves = mixture->subgroups + mixture->splits.count;
    code_shares(codec, tree);
    sv_code_integers(codec, &tree->kept, tree->leaves - 1, 0, tree->leaves - 1);
    sv_code_integers(codec, &tree->dropped, tree->leaves - 1, 0, tree->leaves - 1);
    sv_code_check(codec, codec->status != SV_OK || sv_tree_is_sound(tree, (bool[SV_MOST_NODES]){false}),
                  "its mergers make no tree");
    if (codec->status == SV_OK)
        sv_code_check(codec, has_named_cuts(mixture), "its clusters or subgroups are no cut of its tree");
    sv_code_integer(codec, &mixture->segments, 1, tree->leaves);
    code_between(codec, &mixture->limit, 1e-9, MOST_RAW);
    code_bounded(codec, &found->contrasts, tree->leaves * found->space.columns, -MOST_RAW, MOST_RAW,
                 "a contrast is out of range");
    if (!codec->out)
        found->names = room_to_read(codec, 2 * tree->leaves - 1, sizeof(char *));
    for (int64_t vertex = 0; codec->status == SV_OK && vertex < 2 * tree->leaves - 1; vertex++) {
        sv_code_text(codec, &found->names[vertex]);
        sv_code_check(codec, !found->names[vertex] || strlen(found->names[vertex]) < SV_GROUP_NAME_BYTES,
                      "a group's name is too long");
    }
}

static void code_fields(sv_codec *codec, sv_hsom *hsom) {
    sv_clustering *found = &hsom->found;
    sv_mixture *mixture = &found->mixture;
    bool has_nodes = codec->version > 1 ? mixture->nodes != NULL : !hsom->published;
    sv_begin_section(codec, "space");
    if (codec->version > 1)
        sv_code_flag(codec, &has_nodes);
    sv_code_check(codec, !has_nodes || !hsom->published, "the published rule has no normal nodes");
    if (!codec->out && !has_nodes)
        sv_space_set_constants(&found->space);
    code_space(codec, has_nodes, &found->space);
    sv_end_section(codec);

    sv_begin_section(codec, "nodes");
    sv_code_integer(codec, &found->largest_count, codec->version == 1, SV_MOST_NODES);
    code_bounded(codec, &found->memberships, found->largest_count, 0, 1, "a membership is not from 0 to 1");
    sv_code_integer(codec, &mixture->subgroups, 1, SV_MOST_NODES);
    sv_code_integer(codec, &mixture->clusters, 1, mixture->subgroups);
    sv_code_integers(codec, &mixture->cluster_of, mixture->subgroups, 0, mixture->clusters - 1);
    sv_code_check(codec, codec->status != SV_OK || every_cluster_has_a_subgroup(mixture),
                  "a cluster is empty");
    if (codec->version == 1) {
        mixture->tree.leaves = mixture->subgroups;
        code_shares(codec, &mixture->tree);
    }
    if (has_nodes)
        code_nodes(codec, &found->space, mixture);
    else
        code_centres(codec, hsom->published, found);
    sv_end_section(codec);

    if (codec->version > 1) {
        sv_begin_section(codec, "tree");
        code_tree(codec, found);
        sv_end_section(codec);
    }
}

static const char *option_in_use(const void *model, const char *name) {
    return sv_hsom_option(model, name);
}

int32_t sv_write_hsom(sv_codec *codec, const sv_hsom *hsom) {
    SV_TRY(sv_hsom_require_ready(hsom));
    sv_hsom copy = *hsom;
    codec->owner = "clusters";
    sv_write_options(codec, option_in_use, hsom);
    SV_TRY(sv_code_schema(codec, &copy.schema, true));
    SV_TRY(sv_code_scaler(codec, &copy.found.space.scaler));
    code_fields(codec, &copy);
    return codec->status;
}

/* Version 1 has no scaler: its space starts from the raw values, with these constants. */
static int32_t read_first_scaling(sv_codec *codec, sv_hsom *hsom) {
    sv_space *space = &hsom->found.space;
    sv_scaler *scaler = &space->scaler;
    space->knee = 3;
    space->farthest = 30;
    space->sure_share = space->negligible = 1e-6;
    sv_code_reals(codec, &scaler->low, scaler->columns);
    sv_code_reals(codec, &scaler->high, scaler->columns);
    SV_TRY(codec->status);
    for (int64_t column = 0; column < scaler->columns; column++) {
        scaler->curves[column].kind = SV_STRAIGHT;
        scaler->span[column] = 1;
    }
    SV_TRY(sv_options_set(hsom->options, "scale", "zscore"));
    return sv_scaler_finish(scaler);
}

/* Version 1 has no tree, limit or contrasts, and no rows to take them from. The limit is that of the least
 * dense normal cloud, by Fisher's approximation to chi-squared, with as much again for its tail. The segments
 * are the clusters. */
static int32_t complete_first_version(sv_hsom *hsom) {
    sv_clustering *found = &hsom->found;
    sv_mixture *mixture = &found->mixture;
    sv_space *space = &found->space;
    const int64_t count = mixture->subgroups, columns = space->columns;
    double *shares = mixture->tree.shares;
    space->residuals = SV_NEW(&found->pool, columns, double);
    found->contrasts = SV_NEW(&found->pool, count * columns, double);
    found->names = SV_NEW(&found->pool, 2 * count - 1, const char *);
    SV_TRY(sv_tree_init(&mixture->tree, &found->pool, count));
    mixture->tree.shares = shares;
    mixture->segments = mixture->clusters;
    mixture->centres.variance = sv_option_real(hsom->options, "data_variance", 0);
    const double two_tails = 2 * 2.326 / M_SQRT2,
                 dimensions = (double)(mixture->nodes ? space->width : columns);
    mixture->limit =
        (sqrt(dimensions - 0.5) + two_tails) / (mixture->nodes ? 1 : sqrt(mixture->centres.variance));
    double highest = -INFINITY, lowest = INFINITY;
    for (int64_t node = 0; mixture->nodes && node < count; node++) {
        highest = fmax(highest, mixture->nodes[node].height);
        lowest = fmin(lowest, mixture->nodes[node].height);
    }
    mixture->limit = sqrt(sv_square(mixture->limit) + 2 * fmax(highest - lowest, 0));
    for (int64_t cell = 0; cell < count * columns; cell++) {
        const int64_t node = cell / columns, column = cell % columns;
        const double scaled = mixture->nodes ? sv_dot(space->axes + column * space->width,
                                                      mixture->nodes[node].mean, space->width)
                                             : mixture->centres.values[cell];
        found->contrasts[cell] = scaled / fmax(space->gain[column], 1 / MOST_SCALED);
    }
    return sv_grow_tree(mixture, space, &(sv_merging){0});
}

static int32_t read_found(sv_codec *codec, sv_hsom *hsom) {
    sv_space *space = &hsom->found.space;
    SV_TRY(sv_code_schema(codec, &hsom->schema, true));
    codec->pool = &hsom->found.pool;
    SV_TRY(sv_scaler_init(&space->scaler, codec->pool, &hsom->schema, hsom->options, SV_SCALE_ZSCORE));
    SV_TRY(codec->version > 1 ? sv_code_scaler(codec, &space->scaler) : read_first_scaling(codec, hsom));
    space->columns = space->scaler.features;
    code_fields(codec, hsom);
    SV_TRY(codec->status);
    hsom->ready = true;
    return codec->version > 1 ? SV_OK : complete_first_version(hsom);
}

int32_t sv_read_hsom(sv_codec *codec, sv_hsom **hsom) {
    sv_options *options;
    codec->owner = "clusters";
    int32_t status = sv_read_options(codec, &options);
    status = status == SV_OK ? sv_hsom_create(options, hsom) : status;
    sv_options_destroy(options);
    return status == SV_OK ? read_found(codec, *hsom) : status;
}

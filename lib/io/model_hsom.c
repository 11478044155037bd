/* The fields of an HSOM in a model file. */
#include "base/matrix.h"
#include "base/numbers.h"
#include "hsom/hsom.h"
#include "io/model_file.h"

#include <math.h>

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

static void code_space(sv_codec *codec, bool published, sv_space *space) {
    int64_t width = space->width;
    if (codec->version > 1) {
        code_between(codec, &space->knee, 1, MOST_SCALED);
        code_between(codec, &space->farthest, 0, 100);
        code_between(codec, &space->sure_share, 1e-9, 0.5);
    }
    code_bounded(codec, &space->centre, space->columns, -MOST_RAW, MOST_RAW,
                 "a column's centre is out of range");
    code_bounded(codec, &space->unit, space->columns, 5e-324, MOST_RAW, "a column's unit is out of range");
    code_bounded(codec, &space->gain, space->columns, 0, MOST_SCALED, "a column's gain is out of range");
    if (published)
        return;
    sv_code_integer(codec, &width, 1, SV_MOST_COMPONENTS);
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

static void code_nodes(sv_codec *codec, int width, sv_mixture *mixture) {
    if (!codec->out && codec->status == SV_OK) {
        mixture->nodes = SV_NEW(codec->pool, mixture->subgroups, sv_node);
        codec->status = codec->pool->status;
    }
    for (int64_t node = 0; codec->status == SV_OK && node < mixture->subgroups; node++)
        code_node(codec, width, &mixture->nodes[node]);
}

static void code_weights(sv_codec *codec, int64_t columns, sv_mixture *mixture) {
    const int64_t cells = mixture->subgroups * columns;
    code_bounded(codec, &mixture->drawn, cells, -1e13, 1e13, "a weight is out of range");
    code_bounded(codec, &mixture->means, cells, -1e13, 1e13, "a weight is out of range");
    code_bounded(codec, &mixture->variances, cells, 0, 1e13, "a weight's variance is out of range");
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

static void code_fields(sv_codec *codec, sv_hsom *hsom) {
    sv_clustering *found = &hsom->found;
    sv_mixture *mixture = &found->mixture;
    sv_begin_section(codec, "space");
    code_space(codec, hsom->published, &found->space);
    sv_end_section(codec);

    sv_begin_section(codec, "nodes");
    sv_code_integer(codec, &found->largest_count, 1, SV_MOST_NODES);
    code_bounded(codec, &found->memberships, found->largest_count, 0, 1, "a membership is not from 0 to 1");
    sv_code_integer(codec, &mixture->subgroups, 1, SV_MOST_NODES);
    sv_code_integer(codec, &mixture->clusters, 1, mixture->subgroups);
    sv_code_integers(codec, &mixture->cluster_of, mixture->subgroups, 0, mixture->clusters - 1);
    sv_code_check(codec, codec->status != SV_OK || every_cluster_has_a_subgroup(mixture),
                  "a cluster is empty");
    code_bounded(codec, &found->shares, mixture->subgroups, 0, 1, "a subgroup's share is not from 0 to 1");
    if (hsom->published)
        code_weights(codec, found->space.columns, mixture);
    else
        code_nodes(codec, found->space.width, mixture);
    sv_end_section(codec);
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
    space->sure_share = 1e-6;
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

static int32_t read_found(sv_codec *codec, sv_hsom *hsom) {
    sv_space *space = &hsom->found.space;
    SV_TRY(sv_code_schema(codec, &hsom->schema, true));
    codec->pool = &hsom->found.pool;
    SV_TRY(sv_scaler_init(&space->scaler, codec->pool, &hsom->schema, hsom->options, SV_SCALE_ZSCORE));
    SV_TRY(codec->version > 1 ? sv_code_scaler(codec, &space->scaler) : read_first_scaling(codec, hsom));
    space->columns = space->scaler.features;
    code_fields(codec, hsom);
    hsom->found.mixture.data_variance = sv_option_real(hsom->options, "data_variance", 0);
    hsom->ready = true;
    return codec->status;
}

int32_t sv_read_hsom(sv_codec *codec, sv_hsom **hsom) {
    sv_options *options;
    codec->owner = "clusters";
    int32_t status = sv_read_options(codec, &options);
    status = status == SV_OK ? sv_hsom_create(options, hsom) : status;
    sv_options_destroy(options);
    return status == SV_OK ? read_found(codec, *hsom) : status;
}

/* How good clusters are. */
#include "summary/verdicts.h"

#include "base/numbers.h"
#include "base/options.h"

#include <somviz/cluster.h>

#include <math.h>

enum { LEAST_LABELLED_ROWS = 10 };

static const char *hsom_value(const sv_hsom *hsom, const char *name) {
    const char *value = sv_hsom_option(hsom, name);
    return value && *value ? value : NULL;
}

/* So that clusters are judged in the space in which they were found. */
static int32_t take_from_hsom(const sv_hsom *hsom, sv_options *options) {
    static const char *const scaling[] = {"scale", "log", "arcsinh", "robust", "cofactor"};
    for (int64_t index = 0; index < SV_COUNT(scaling) && !sv_option_is(options, "standardize", "no"); index++)
        SV_TRY(sv_options_default(options, scaling[index], hsom_value(hsom, scaling[index])));
    return sv_options_default(options, "seed", hsom_value(hsom, "seed"));
}

static int32_t measure_silhouette(const sv_review *review, sv_options *options) {
    const sv_given_rows *rows = &review->rows;
    SV_TRY(sv_options_set_schema(options, rows->schema));
    SV_TRY(review->hsom  ? take_from_hsom(review->hsom, options)
           : review->map ? SV_OK
                         : sv_review_option_curves(review, options));
    if (review->sample == 0) {
        sv_excuse(review, "silhouette", "it needs a sample of rows");
        return SV_OK;
    }
    SV_TRY(sv_options_set_integer(options, "sample", review->sample));
    double silhouette;
    return sv_judge_outcome(
        review, "silhouette",
        sv_silhouette(&rows->data, rows->clusters.of_row, rows->clusters.count, options, &silhouette),
        &silhouette);
}

static int32_t measure_ccvp(const sv_review *review) {
    sv_options *options;
    SV_TRY(sv_options_create(&options));
    options->schema = review->rows.schema;
    const sv_given_rows *rows = &review->rows;
    double ccvp, variance = NAN, penalty = NAN;
    const int32_t status = rows->clusters.count < 1
                               ? SV_FAIL(SV_ERROR_DATA, "there are no clusters")
                               : sv_ccvp_of(&rows->data, options, rows->clusters.of_row, rows->clusters.count,
                                            &ccvp, &variance, &penalty);
    sv_options_destroy(options);
    SV_TRY(sv_judge_outcome(review, "ccvp", status, &ccvp));
    sv_add_real(review->tree, "ccvp_variance", variance);
    sv_add_real(review->tree, "ccvp_penalty", penalty);
    return SV_OK;
}

/* The index counts pairs of rows. It needs enough of them, some in one class and some in two. */
static int32_t check_comparable(const sv_review *review) {
    const sv_given_rows *rows = &review->rows;
    SV_SCOPED_POOL(pool);
    bool *is_seen = SV_NEW(&pool, rows->labels.count, bool);
    SV_TRY(pool.status);
    int64_t labelled = 0, classes = 0;
    for (int64_t row = 0; row < rows->data.rows; row++) {
        const int64_t label = rows->labels.of_row[row];
        if (label >= 0 && rows->clusters.of_row[row] >= 0) {
            labelled++;
            classes += !is_seen[label];
            is_seen[label] = true;
        }
    }
    if (labelled < LEAST_LABELLED_ROWS)
        return SV_FAIL(SV_ERROR_DATA, "it needs %d labelled rows, and has %d", LEAST_LABELLED_ROWS,
                       (int)labelled);
    if (classes == 1 || classes == labelled)
        return SV_FAIL(SV_ERROR_DATA,
                       classes == 1 ? "all labelled rows are of one class" : "no two rows share a class");
    return SV_OK;
}

static int32_t measure_agreement(const sv_review *review, const char *name, const sv_partition *groups) {
    const sv_given_rows *rows = &review->rows;
    SV_TRY(review->pool->status); /* before a refusal replaces its message */
    double index = NAN;
    int32_t status = check_comparable(review);
    if (status == SV_OK)
        status = sv_adjusted_rand(groups->of_row, rows->labels.of_row, rows->data.rows, &index);
    return sv_judge_outcome(review, name, status, &index);
}

int32_t sv_measure_clusters(const sv_review *review, const sv_options *options) {
    sv_options *own;
    SV_TRY(sv_options_copy(options, &own));
    const int32_t status = measure_silhouette(review, own);
    sv_options_destroy(own);
    SV_TRY(status);
    SV_TRY(measure_ccvp(review));
    const sv_given_rows *rows = &review->rows;
    if (!rows->labels.of_row)
        return SV_OK;
    SV_TRY(measure_agreement(review, "adjusted_rand", &rows->clusters));
    return rows->segments.of_row ? measure_agreement(review, "segment_adjusted_rand", &rows->segments)
                                 : SV_OK;
}

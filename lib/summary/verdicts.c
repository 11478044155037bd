#include "summary/verdicts.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { GOOD, FAIR, POOR };

static const char *const grades[] = {"good", "fair", "poor"};

typedef struct measure {
    const char *name, *title, *question;
    int decimals; /* -1 for four figures */
    bool is_share;
    double good, poor;       /* where good ends and where poor begins; equal if there is no fixed scale */
    const char *verdicts[3]; /* by grade */
    const char *explanation;
} measure;

// clang-format off
static const measure measures[] = {
    {"quantization_error", "quantization error", "How closely does the map fit the rows?", -1, false, 0.4, 0.7,
     {"Rows lie close to their nearest neurons.", "Rows lie fairly close to their nearest neurons.",
      "Rows lie far from their nearest neurons."},
     "The mean distance from a row to its nearest neuron, after scaling. Lower is better."},
    {"topographic_error", "topographic error", "Is the map free of folds?", 1, true, 0.1, 0.3,
     {"Few rows fit two separate places on the map.", "Some rows fit two separate places on the map.",
      "Many rows fit two separate places on the map."},
     "The share of rows whose two nearest neurons are not adjacent."},
    {"trustworthiness", "trustworthiness", "Are neighbours on the map really alike?", 3, false, 0.93, 0.85,
     {"Neighbours on the map are alike in the table.", "Neighbours on the map are mostly alike.",
      "Many neighbours on the map are not alike."},
     "At 1, the rows nearest to each row on the map are also its nearest in the table. A random layout scores 0.5."},
    {"continuity", "continuity", "Do similar rows stay together?", 3, false, 0.93, 0.85,
     {"Rows that are alike stay together on the map.", "Rows that are alike mostly stay together.",
      "Many rows that are alike are drawn far apart."},
     "At 1, no row is drawn far from the rows most like it. A random layout scores 0.5."},
    {"torn", "torn neighbours", "How many similar rows are drawn far apart?", 1, true, 0.08, 0.2,
     {"Few of the rows' nearest neighbours are drawn far away.", "Some of the rows' nearest neighbours are drawn far away.",
      "Many of the rows' nearest neighbours are drawn far away."},
     "The share of each row's nearest rows in the table that are drawn further from it than three quarters of the usual distance between two points."},
    {"scd", "SCD", "Do the groups keep to separate rings?", -1, false, 0, 0,
     {"Higher when the groups are tight and far apart."},
     "Synthetical cluster density has no fixed scale, so compare it only between maps of one table."},
    {"accuracy", "accuracy", "Do the units' labels give the rows' classes?", 1, true, 0, 0,
     {"That many of the labelled rows are classified rightly."},
     "Each row takes the label of its nearest unit. The rows that labelled the units score higher than new ones would."},
    {"prediction_accuracy", "accuracy", "How often is the target's class predicted?", 1, true, 0, 0, {""},
     "The share of rows whose likeliest class is their own. In cross-validation, each is predicted by a map that was trained without it."},
    {"log_loss", "log loss", "Can the probabilities be trusted?", 3, false, 0, 0, {""},
     "Minus the mean logarithm of the probability that each row's own class gets."},
    {"rmse", "RMSE", "How far off are the predictions?", -1, false, 0, 0, {""},
     "The root mean squared error, in the target's units. In cross-validation, each row is predicted by a map that was trained without it."},
    {"r_squared", "R squared", "How much of the target is explained?", 3, false, 0, 0,
     {"That share of the target's variance is explained."},
     "At 1, every prediction is exact. Always predicting the mean scores 0."},
    {"silhouette", "silhouette", "Are the clusters compact and far apart?", 2, false, 0.5, 0.25,
     {"The clusters are compact and far apart.", "The clusters are distinct, but close together.",
      "The clusters are wide for the gaps between them."},
     "Near 1, each row is much closer to its own cluster than to the next. Long or curved clusters score low even when they are real."},
    {"ccvp", "CCVP", "How tight are the clusters for their number?", -1, false, 0, 0,
     {"Lower when the clusters are tight and far apart."},
     "The criterion of variance and penalty has no fixed scale, and it played no part in choosing the number of clusters."},
    {"adjusted_rand", "adjusted Rand index", "Do the clusters match the classes?", 2, false, 0.7, 0.3,
     {"The clusters closely match the classes.", "The clusters partly match the classes.",
      "The clusters hardly match the classes."},
     "At 1, the clusters are exactly the classes. Chance scores 0."},
    {"clusters", "clusters", "How many clusters are there?", 0, false, 0.9, 0.7, {"very sure", "fairly sure", "unsure"},
     "A cluster is a crowd of rows with thinner ground between it and the next."},
    {"segments", "segments", "How are the rows best divided?", 0, false, 0, 0, {""},
     "Segments are the groups that are easiest to work with: a few of them, and none tiny unless it stands well apart."},
    {"segment_adjusted_rand", "Rand index of segments", "Do the segments match the classes?", 2, false, 0.7, 0.3,
     {"The segments closely match the classes.", "The segments partly match the classes.",
      "The segments hardly match the classes."},
     "At 1, the segments are exactly the classes. Chance scores 0."},
};
// clang-format on

static const measure *measure_named(const char *name) {
    const measure *found = measures;
    while (strcmp(found->name, name) != 0)
        found++;
    return found;
}

/* -1 if there is none. */
static int grade_of(const measure *kind, double judged) {
    if (kind->good == kind->poor || !isfinite(judged))
        return -1;
    const double towards_good = (judged - kind->poor) / (kind->good - kind->poor);
    return towards_good >= 1 ? GOOD : towards_good >= 0 ? FAIR : POOR;
}

static sv_value *record(const sv_review *review, const measure *kind, double value) {
    sv_add_real(review->tree, kind->name, value);
    sv_value *entry = sv_add_object(review->measures, kind->name);
    sv_add_text(entry, "title", kind->title);
    sv_add_text(entry, "question", kind->question);
    sv_add_text(entry, "explanation", kind->explanation);
    return entry;
}

static void record_verdict(const sv_review *review, const measure *kind, double value, int grade,
                           const char *verdict) {
    sv_value *entry = record(review, kind, value);
    sv_add_text(entry, "shown",
                kind->decimals < 0 ? sv_words(review->pool, "%.4g", value)
                : kind->is_share   ? sv_words(review->pool, "%.*f%%", kind->decimals, 100 * value)
                                   : sv_words(review->pool, "%.*f", kind->decimals, value));
    sv_add_text(entry, "grade", grade < 0 ? NULL : grades[grade]);
    sv_add_text(entry, "verdict", verdict);
}

void sv_judge(const sv_review *review, const char *name, double value, double judged) {
    const measure *kind = measure_named(name);
    const int grade = grade_of(kind, judged);
    record_verdict(review, kind, value, grade,
                   grade >= 0                 ? kind->verdicts[grade]
                   : kind->good == kind->poor ? kind->verdicts[0]
                                              : kind->explanation);
}

void sv_remark(const sv_review *review, const char *name, double value, const char *verdict) {
    record_verdict(review, measure_named(name), value, -1, verdict);
}

void sv_excuse(const sv_review *review, const char *name, const char *reason) {
    sv_add_text(record(review, measure_named(name), NAN), "reason", reason);
    sv_add_text(review->tree, sv_words(review->pool, "%s_reason", name), reason);
}

int32_t sv_judge_outcome(const sv_review *review, const char *name, int32_t status, const double *value) {
    if (status == SV_OK)
        sv_judge(review, name, *value, *value);
    else if (status == SV_ERROR_DATA || status == SV_ERROR_LIMIT)
        sv_excuse(review, name, sv_last_error());
    else
        return status;
    return review->pool->status;
}

static const char *count_in_words(const sv_review *review, const char *sureness) {
    sv_pool *pool = review->pool;
    const int64_t count = sv_hsom_clusters(review->hsom);
    const char *clusters = sv_count_words(pool, count, "cluster");
    const char *share = sv_share_words(pool, sv_hsom_membership(review->hsom, count));
    const char *asked = sv_hsom_option(review->hsom, "clusters");
    int64_t wanted = 0;
    const bool is_fixed = asked && sv_parse_integer(asked, &wanted);
    if (is_fixed && wanted != count)
        return sv_words(
            pool, "The rows were divided into %s: they have too few cells for the %s that were asked for.",
            clusters, asked);
    const char *finding =
        is_fixed ? sv_words(pool, "were divided into %s as asked (%s of the experiments found that many)",
                            clusters, share)
                 : sv_words(pool, "%s (%s: %s of the experiments agree)",
                            count > 1 ? sv_words(pool, "fall into %s", clusters)
                                      : "form one cloud, with no separate clusters",
                            sureness, share);
    return sv_words(pool, "The rows %s.", finding);
}

void sv_judge_segments(const sv_review *review) {
    const int64_t count = sv_hsom_segments(review->hsom), clusters = sv_hsom_clusters(review->hsom);
    const char *segments = sv_count_words(review->pool, count, "segment");
    record_verdict(review, measure_named("segments"), (double)count, -1,
                   count == clusters
                       ? "The segments are the clusters."
                       : sv_words(review->pool, "%s %s. Their borders are a convenience: %s.",
                                  count > clusters ? "The rows can be divided into"
                                                   : "The clusters can be gathered into",
                                  segments,
                                  count > clusters ? "not every one lies in a gap between the rows"
                                                   : "some hold several clusters"));
}

void sv_judge_count(const sv_review *review) {
    const measure *kind = measure_named("clusters");
    const int64_t count =
        review->rows.clusters.of_row ? review->rows.clusters.count : sv_hsom_clusters(review->hsom);
    if (sv_hsom_largest_count(review->hsom) > 0 && count == sv_hsom_clusters(review->hsom)) {
        const int grade = grade_of(kind, sv_hsom_membership(review->hsom, count) + 1e-9); /* a sum of votes */
        record_verdict(review, kind, (double)count, grade, count_in_words(review, kind->verdicts[grade]));
    } else {
        record_verdict(review, kind, (double)count, -1,
                       sv_words(review->pool, "The rows were given as %s.",
                                sv_count_words(review->pool, count, "cluster")));
    }
}

/* A fit and its labels, as the HSOM tests use them. */
#ifndef TESTS_HSOM_FITTED_H
#define TESTS_HSOM_FITTED_H

#include "base/random.h"
#include "support/testing.h"

typedef struct fitted {
    sv_hsom *hsom;
    int64_t count, *clusters, *subgroups, *segments;
    double *probabilities, *distances;
    double index; /* adjusted Rand, against the rows' own labels */
} fitted;

static inline void release_fit(fitted *result) {
    sv_hsom_destroy(result->hsom);
}

/* Declares a fit whose handle is destroyed when it goes out of scope. */
#define FITTED(name, rows, weights, settings) \
    __attribute__((cleanup(release_fit))) fitted name = fit_rows(&(rows), (weights), options_from(settings))

static inline fitted fit_rows(const labelled_rows *rows, const double *weights, const sv_options *options) {
    fitted result = {.clusters = ARRAY(rows->rows, int64_t),
                     .subgroups = ARRAY(rows->rows, int64_t),
                     .probabilities = ARRAY(rows->rows, double),
                     .segments = ARRAY(rows->rows, int64_t),
                     .distances = ARRAY(rows->rows, double)};
    OK(sv_hsom_create(options, &result.hsom));
    OK(sv_hsom_fit(result.hsom, &rows->matrix, weights));
    OK(sv_hsom_score(result.hsom, &rows->matrix, result.clusters, result.subgroups, result.probabilities,
                     result.segments, result.distances));
    OK(sv_adjusted_rand(result.clusters, rows->labels, rows->rows, &result.index));
    result.count = sv_hsom_clusters(result.hsom);
    return result;
}

/* Of the segments, against the rows' own labels. */
static inline double segment_index(const fitted *result, const labelled_rows *rows) {
    double index;
    OK(sv_adjusted_rand(result->segments, rows->labels, rows->rows, &index));
    return index;
}

/* Normal clouds on a square lattice in the first two columns. Row r is in cloud r % classes. */
static inline labelled_rows lattice_of_clouds(int64_t rows, int64_t columns, int64_t classes,
                                              double spacing) {
    const labelled_rows made = blobs(rows, columns, classes, 0, 7);
    const int64_t side = (int64_t)ceil(sqrt((double)classes));
    for (int64_t row = 0; row < rows; row++) {
        const int64_t across = made.labels[row] % side, down = made.labels[row] / side;
        made.values[row * columns] += spacing * (double)across;
        if (columns > 1)
            made.values[row * columns + 1] += spacing * (double)down;
    }
    return made;
}

#endif

/* A handle whose subgroups are the means of given groups of rows. */
#include "base/numbers.h"
#include "base/text.h"
#include "hsom/hsom.h"
#include "hsom/judge.h"
#include "kernel/distance.h"
#include "metrics/standard.h"

#include <somviz/cluster.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define LEAST_VARIANCE 1e-24 /* where every row lies on its centre */

/* Adds a row to running means, each with its own total weight, and returns what it adds to their sum of
 * squares. */
static double add_to_centre(const double *x, double weight, int64_t features, double *centre, double *totals,
                            double *cells) {
    double squares = 0;
    for (int64_t i = 0; i < features; i++) {
        if (isnan(x[i]))
            continue;
        const double offset = x[i] - centre[i];
        totals[i] += weight;
        centre[i] += offset * (weight / totals[i]);
        squares += weight * offset * (x[i] - centre[i]);
        *cells += weight;
    }
    return squares;
}

/* Drops the centres of size 0, numbers the rest and grows their tree. */
static int32_t keep_occupied(sv_clustering *found, const double *sizes) {
    sv_mixture *mixture = &found->mixture;
    const int64_t count = mixture->subgroups;
    SV_SCOPED_POOL(pool);
    int64_t *ranks = SV_NEW(&pool, count, int64_t);
    double *ranked = SV_NEW(&pool, count, double);
    SV_TRY(pool.status);
    SV_TRY(sv_mixture_rank(mixture, &found->pool, &found->space, sizes, ranks));
    for (int64_t centre = 0; centre < count; centre++)
        ranked[ranks[centre]] = sizes[centre];
    mixture->segments = mixture->clusters;
    return sv_mixture_resize(mixture, &found->pool, &found->space, ranked);
}

static int32_t find_centres(const sv_trial *trial, const int64_t *labels, int64_t classes,
                            sv_clustering *found) {
    const sv_population *population = trial->population;
    const int64_t features = found->space.columns;
    SV_SCOPED_POOL(pool);
    double *centres = SV_NEW(&pool, classes * features, double),
           *totals = SV_NEW(&pool, classes * features, double);
    double *x = SV_NEW(&pool, features, double), *sizes = SV_NEW(&pool, classes, double), squares = 0,
           cells = 0;
    SV_TRY(pool.status);
    for (int64_t row = 0; row < population->data->rows; row++) {
        const double weight = population->weights ? population->weights[row] : 1;
        if (labels[row] >= classes)
            return SV_FAIL_AT(SV_ERROR_ARGUMENT, row, -1,
                              "row %" PRId64 " has the label %" PRId64 ", and there are %" PRId64, row + 1,
                              labels[row], classes);
        if (labels[row] < 0 || weight == 0 || !sv_space_scale_row(&found->space, population->data, row, x))
            continue;
        sizes[labels[row]] += weight;
        squares += add_to_centre(x, weight, features, centres + labels[row] * features,
                                 totals + labels[row] * features, &cells);
    }
    if (cells == 0)
        return SV_FAIL(SV_ERROR_DATA, "no row has a label, a cell and a weight");
    SV_TRY(sv_mixture_of_centres(&found->mixture, &pool, centres, classes,
                                 fmax(squares / cells, LEAST_VARIANCE)));
    return keep_occupied(found, sizes);
}

/* The rows are scaled as k-means scales them. */
static int32_t scale_rows(const sv_options *options, const sv_schema *schema, const sv_matrix *data,
                          const double *weights, sv_team *team, bool *has_gaps, sv_clustering *found) {
    SV_SCOPED_SCHEMA(copy);
    SV_TRY(sv_standard_scaler(&found->space.scaler, &found->pool, &copy, data, weights, options, team,
                              has_gaps));
    found->space.scaler.schema = schema;
    return sv_start_space(found);
}

/* Counts each centre's rows. Writes the row that is furthest from its centre, whose missing cells are the
 * centre's, and in `most` how far that is. */
static int32_t find_furthest(const sv_trial *trial, const sv_mixture *mixture, double *sizes,
                             double *furthest, double *most) {
    const sv_population *rows = trial->population;
    const int64_t features = trial->space->columns;
    SV_SCOPED_POOL(pool);
    sv_judge judge;
    SV_TRY(sv_judge_init(&judge, &pool, trial->space, mixture, rows->has_gaps));
    memset(sizes, 0, trial->clusters * sizeof *sizes);
    *most = 0;
    for (int64_t first = 0; first < rows->usable; first += judge.capacity) {
        SV_TRY(sv_team_poll(trial->team, 0));
        const int64_t count = sv_min(judge.capacity, rows->usable - first);
        sv_judge_rows(&judge, rows->data, rows->rows, first, count);
        for (int64_t i = 0; i < count; i++) {
            const double *x = judge.scaled + i * features,
                         *centre = mixture->centres.values + judge.verdicts[i].subgroup * features;
            const double distance = sv_distance(SV_EUCLIDEAN, x, centre, features);
            sizes[judge.verdicts[i].subgroup] += rows->weights ? rows->weights[judge.rows[i]] : 1;
            for (int64_t j = 0; distance > *most && j < features; j++)
                furthest[j] = isnan(x[j]) ? centre[j] : x[j];
            *most = fmax(*most, distance);
        }
    }
    return SV_OK;
}

/* Missing cells can leave a centre without rows. Each such centre moves to the furthest row, until every row
 * lies on a centre. */
static int32_t occupy_centres(const sv_trial *trial, sv_clustering *found) {
    sv_mixture *mixture = &found->mixture;
    const int64_t features = found->space.columns;
    SV_SCOPED_POOL(pool);
    double *centres = SV_NEW(&pool, trial->clusters * features, double), most;
    double *sizes = SV_NEW(&pool, trial->clusters, double), *furthest = SV_NEW(&pool, features, double);
    SV_TRY(pool.status);
    memcpy(centres, mixture->centres.values, mixture->subgroups * features * sizeof *centres);
    SV_TRY(sv_mixture_of_centres(mixture, &pool, centres, trial->clusters, mixture->centres.variance));
    for (;;) {
        SV_TRY(find_furthest(trial, mixture, sizes, furthest, &most));
        int64_t empty = 0;
        while (empty < trial->clusters && sizes[empty] > 0)
            empty++;
        if (empty == trial->clusters || sv_square(most) <= LEAST_VARIANCE)
            return keep_occupied(found, sizes);
        memcpy(centres + empty * features, furthest, features * sizeof *centres);
    }
}

static int32_t run_kmeans(sv_options *options, const sv_schema *schema, sv_trial *trial,
                          sv_clustering *found) {
    const sv_population *rows = trial->population;
    SV_SCOPED_POOL(pool);
    int64_t *labels = SV_NEW(&pool, rows->data->rows, int64_t);
    SV_TRY(pool.status);
    SV_TRY(sv_options_set_schema(options, schema));
    SV_TRY(sv_options_set(options, "restarts", rows->usable > SV_SAMPLE ? "1" : NULL));
    SV_TRY(sv_kmeans(rows->data, rows->weights, trial->clusters, options, labels, NULL, NULL));
    bool has_gaps;
    SV_TRY(scale_rows(options, schema, rows->data, rows->weights, trial->team, &has_gaps, found));
    SV_TRY(find_centres(trial, labels, trial->clusters, found));
    return occupy_centres(trial, found);
}

static int32_t shared_options(const sv_options *from, sv_options **options) {
    SV_TRY(sv_options_create(options));
    return sv_options_take(*options, from, SV_CENTRE_OPTIONS);
}

int32_t sv_fit_kmeans(const sv_options *options, const sv_schema *schema, sv_trial *trial,
                      sv_clustering *found) {
    sv_options *shared = NULL;
    int32_t status = shared_options(options, &shared);
    status = status == SV_OK ? run_kmeans(shared, schema, trial, found) : status;
    sv_options_destroy(shared);
    return status;
}

static int32_t fit_labels(sv_hsom *hsom, const sv_matrix *data, const double *weights, const int64_t *labels,
                          int64_t classes, const sv_options *options) {
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(options, sv_work_in_blocks(data->rows), &team));
    SV_TRY(sv_schema_of_call(&hsom->schema, options, data->columns));
    bool has_gaps;
    sv_population population;
    SV_TRY(scale_rows(options, &hsom->schema, data, weights, team, &has_gaps, &hsom->found));
    SV_TRY(sv_population_init(&population, &pool, data, weights, has_gaps));
    const sv_trial trial = {&population, &hsom->found.space, team,
                            .seed = sv_option_integer(options, "seed", 0)};
    SV_TRY(find_centres(&trial, labels, classes, &hsom->found));
    hsom->ready = true;
    return sv_calibrate(&hsom->found, &trial);
}

int32_t sv_hsom_from_labels(const sv_matrix *data, const double *row_weights, const int64_t *labels,
                            int64_t classes, const sv_options *options, sv_hsom **hsom) {
    SV_REQUIRE(hsom);
    *hsom = NULL;
    SV_REQUIRE(labels);
    SV_TRY(sv_matrix_check(data, 0));
    SV_TRY(sv_check_row_weights(row_weights, data->rows));
    SV_TRY(sv_refuse_sparse(data, "a model of labels", "a SOM"));
    if (sv_standard_metric(options) != SV_EUCLIDEAN)
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("distance") ": a model of labels takes only euclidean");
    SV_TRY(sv_options_allow(options, SV_CENTRE_OPTIONS " standardize distance restarts epochs tolerance",
                            "a model of labels"));
    if (classes < 1 || classes > SV_MOST_NODES)
        return SV_FAIL(SV_ERROR_ARGUMENT, "a model has 1 to %d clusters, and not %" PRId64, SV_MOST_NODES,
                       classes);
    sv_options *shared = NULL;
    int32_t status = shared_options(options, &shared);
    status = status == SV_OK ? sv_hsom_create(shared, hsom) : status;
    status = status == SV_OK ? fit_labels(*hsom, data, row_weights, labels, classes, options) : status;
    sv_options_destroy(shared);
    if (status != SV_OK) {
        sv_hsom_destroy(*hsom);
        *hsom = NULL;
    }
    return status;
}

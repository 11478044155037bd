#include "train/survey.h"

#include "base/numbers.h"
#include "base/random.h"
#include "data/gaps.h"
#include "data/sparse.h"
#include "linalg/linalg.h"

#include <math.h>

enum { MOST_NARROW_COLUMNS = 128, PROBES = 8, PROBE_ROUNDS = 4, ROWS_AT_ONCE = 64 };

/* The maxima of a round. A row with under half of its cells sets `top` only if there is no other. */
enum { TOP, SPARSE_TOP, NEGATED_BOTTOM, TOPS };

typedef struct surveying {
    const sv_map *map;
    const sv_matrix *data;
    const double *weights;
    sv_team *team;
} surveying;

/* A fitted layout has its drawn rows, and no use for moments. */
static int64_t moment_rows(const sv_map *map) {
    return map->scaler.keeps_draw ? 0 : map->survey->probes ? map->survey->probes : map->features;
}

int32_t sv_survey_begin(sv_map *map) {
    const int64_t columns = map->features;
    const bool polar = map->method->polar, wide = !polar && columns > MOST_NARROW_COLUMNS;
    sv_survey *survey = SV_NEW(&map->preparation, 1, sv_survey);
    double *covariance =
        SV_NEW(&map->preparation, wide || map->scaler.keeps_draw ? 0 : columns * columns, double);
    double *axes = SV_NEW(&map->preparation, PROBES * columns, double);
    SV_TRY(map->preparation.status);
    *survey = (sv_survey){.rounds_left = wide ? PROBE_ROUNDS : 1,
                          .covariance = covariance,
                          .axes = axes,
                          .probes = wide ? PROBES : 0};
    sv_random random = sv_random_stream(0, "probes", 0);
    for (int64_t i = 0; i < survey->probes * columns; i++)
        axes[i] = sv_random_normal(&random);
    map->survey = survey;
    return SV_OK;
}

int32_t sv_survey_totals(const sv_map *map, sv_pool *pool, int workers, sv_totals *totals) {
    return sv_totals_init(totals, pool, moment_rows(map) * map->features, TOPS, workers);
}

/* A row less the mean, times the root of its share of all weight. A missing cell counts as the mean. */
static void take_deviation(const surveying *job, int64_t row, double *x, double *tops) {
    const sv_scaler *scaler = &job->map->scaler;
    const int64_t columns = scaler->features;
    const double known = job->map->method->polar ? sv_known_share(scaler, x) : 0;
    const double weight = job->weights ? job->weights[row] : 1, root = sqrt(weight / scaler->weight);
    if (weight > 0 && known > 0) {
        const double magnitude = sv_magnitude(job->map, x);
        const int top = known >= 0.5 ? TOP : SPARSE_TOP;
        tops[top] = fmax(tops[top], magnitude);
        tops[NEGATED_BOTTOM] = fmax(tops[NEGATED_BOTTOM], top == TOP ? -magnitude : -INFINITY);
    }
    const double *centre = scaler->centre;
    for (int64_t column = 0; column < columns; column++) {
        const double deviation = root * (x[column] - centre[column]);
        x[column] = isnan(deviation) ? 0 : deviation;
    }
}

static int32_t gather_block(void *context, int64_t first, int64_t end, int worker, double *moments) {
    const surveying *job = context;
    const sv_survey *survey = job->map->survey;
    const int64_t columns = job->map->features, count = moment_rows(job->map);
    SV_SCOPED_POOL(pool);
    double *x = SV_NEW(&pool, ROWS_AT_ONCE * columns, double),
           *along = SV_NEW(&pool, ROWS_AT_ONCE * PROBES, double);
    SV_TRY(pool.status);
    for (; first < end; first += ROWS_AT_ONCE) {
        SV_TRY(sv_team_poll(job->team, worker));
        const int64_t rows = sv_min(ROWS_AT_ONCE, end - first);
        int64_t listed[ROWS_AT_ONCE];
        for (int64_t row = 0; row < rows; row++)
            listed[row] = first + row;
        sv_scale_rows(&job->map->scaler, job->data, listed, rows, x);
        for (int64_t row = 0; row < rows; row++)
            take_deviation(job, first + row, x + row * columns, moments + count * columns);
        if (count == 0)
            continue;
        if (survey->probes)
            sv_dgemm(SV_PLAIN, SV_TRANSPOSED, rows, count, columns, 1, x, columns, survey->axes, columns, 0,
                     along, count);
        sv_dgemm(SV_TRANSPOSED, SV_PLAIN, count, columns, rows, 1, survey->probes ? along : x, count, x,
                 columns, 1, moments, columns);
    }
    return SV_OK;
}

/* A row less the mean is dense, so the mean's part in each product is taken out once for the block. */
static int32_t gather_sparse_block(void *context, int64_t first, int64_t end, int worker, double *moments) {
    const surveying *job = context;
    const sv_scaler *scaler = &job->map->scaler;
    const int64_t columns = scaler->features;
    const double *axes = job->map->survey->axes;
    (void)worker;
    SV_SCOPED_POOL(pool);
    sv_sparse_row x;
    SV_TRY(sv_sparse_row_init(&x, &pool, columns));
    double centre_along[PROBES] = {0}, total_along[PROBES] = {0};
    for (int64_t probe = 0; probe < PROBES; probe++)
        for (int64_t column = 0; column < columns; column++)
            centre_along[probe] += scaler->centre[column] * axes[probe * columns + column];
    for (int64_t row = first; row < end; row++) {
        sv_sparse_row_read(&x, scaler, job->data, row);
        for (int64_t probe = 0; probe < PROBES; probe++) {
            double along = -centre_along[probe];
            for (int64_t i = 0; i < x.count; i++)
                along += x.values[i] * axes[probe * columns + x.columns[i]];
            along *= (job->weights ? job->weights[row] : 1) / scaler->weight;
            total_along[probe] += along;
            for (int64_t i = 0; i < x.count; i++)
                moments[probe * columns + x.columns[i]] += along * x.values[i];
        }
    }
    for (int64_t probe = 0; probe < PROBES; probe++)
        for (int64_t column = 0; column < columns; column++)
            moments[probe * columns + column] -= total_along[probe] * scaler->centre[column];
    return SV_OK;
}

int32_t sv_survey_gather(const sv_map *map, const sv_matrix *data, const double *weights, sv_team *team,
                         sv_totals *totals) {
    sv_team_stage(team, "surveying", 0, 1);
    if (map->survey->probes && sv_is_sparse(data) &&
        sv_stays_sparse(&map->scaler, data, sv_csr_has_gaps(data, 0, data->rows)))
        return sv_for_blocks(team, data->rows, sv_row_work(data, 16 * PROBES), gather_sparse_block,
                             &(surveying){map, data, weights, team}, totals);
    const double row_work = (double)(map->features * (100 + 8 * moment_rows(map)));
    return sv_for_blocks(team, data->rows, row_work, gather_block, &(surveying){map, data, weights, team},
                         totals);
}

/* The new axes are the right singular vectors of (old axes x covariance); its singular values tend to the
 * variances. */
static int32_t refine_axes(sv_survey *survey, const double *moments, int64_t columns, double *variances) {
    double gram[PROBES * PROBES], turn[PROBES * PROBES];
    sv_dgemm(SV_PLAIN, SV_TRANSPOSED, PROBES, PROBES, columns, 1, moments, columns, moments, columns, 0, gram,
             PROBES);
    SV_TRY(sv_largest_eigenpairs(gram, PROBES, PROBES, variances, turn));
    for (int64_t probe = 0; probe < PROBES; probe++) {
        variances[probe] = sqrt(fmax(variances[probe], 0));
        for (int64_t i = 0; i < PROBES; i++)
            turn[probe * PROBES + i] *= variances[probe] > 1e-7 * variances[0] ? 1 / variances[probe] : 0;
    }
    sv_dgemm(SV_PLAIN, SV_PLAIN, PROBES, columns, PROBES, 1, turn, PROBES, moments, columns, 0, survey->axes,
             columns);
    return SV_OK;
}

int32_t sv_survey_end_round(sv_map *map, const double *totals) {
    sv_survey *survey = map->survey;
    const int64_t columns = map->features;
    const double *tops = totals + moment_rows(map) * columns;
    double variances[PROBES] = {0};
    if (survey->probes) {
        SV_TRY(refine_axes(survey, totals, columns, variances));
    } else {
        memcpy(survey->covariance, totals, moment_rows(map) * columns * sizeof *totals);
        if (!map->method->polar)
            SV_TRY(sv_largest_eigenpairs(survey->covariance, columns, sv_min(2, columns), variances,
                                         survey->axes));
    }
    for (int axis = 0; axis < 2; axis++)
        survey->deviations[axis] = sqrt(fmax(variances[axis], 0));
    survey->top = tops[TOP] > 0 ? tops[TOP] : tops[SPARSE_TOP] > 0 ? tops[SPARSE_TOP] : 1;
    survey->bottom = isinf(tops[NEGATED_BOTTOM]) ? 0 : -tops[NEGATED_BOTTOM];
    survey->rounds_left--;
    return SV_OK;
}

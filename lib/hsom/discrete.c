#include "hsom/discrete.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

enum { LANES = 8 };

void sv_discrete_read(const sv_discrete *discrete, const sv_scaler *scaler, const sv_matrix *data,
                      int64_t row, int32_t *levels) {
    for (int64_t i = 0; i < discrete->count; i++) {
        const sv_field *field = &scaler->schema->fields[discrete->columns[i]];
        const double cell = sv_matrix_at(data, row, discrete->columns[i]),
                     *values = discrete->values + discrete->first[i];
        int64_t level = field->levels > 0 || isnan(cell) ? sv_level_of(field, cell) : 0;
        while (field->levels == 0 && level >= 0 && discrete->first[i] + level + 1 < discrete->first[i + 1] &&
               cell > values[level] / 2 + values[level + 1] / 2)
            level++;
        levels[i] = (int32_t)(level < 0 ? discrete->levels : discrete->first[i] + level);
    }
}

void sv_discrete_rates(const sv_discrete *discrete, const double *tallies, double *rates) {
    for (int64_t i = 0; i < discrete->count; i++) {
        double total = 0;
        for (int64_t level = discrete->first[i]; level < discrete->first[i + 1]; level++)
            total += rates[level] = tallies[level] + discrete->priors[level];
        for (int64_t level = discrete->first[i]; level < discrete->first[i + 1]; level++)
            rates[level] /= total;
    }
}

double sv_discrete_entropy(const sv_discrete *discrete, const double *rates) {
    double entropy = 0;
    for (int64_t i = 0; i < discrete->count; i++)
        for (int64_t level = discrete->first[i]; level < discrete->first[i + 1]; level++)
            entropy -= discrete->weights[i] * rates[level] * log(rates[level]);
    return entropy;
}

void sv_discrete_spread(const sv_discrete *discrete, const int32_t *levels, double *point) {
    for (int64_t i = 0; i < discrete->count; i++) {
        const double step = sqrt(2 * discrete->weights[i]);
        double strength = 0;
        for (int64_t level = discrete->first[i]; level < discrete->first[i + 1]; level++)
            strength += discrete->priors[level];
        for (int64_t level = discrete->first[i]; level < discrete->first[i + 1]; level++)
            point[level] = step * (levels[i] == discrete->levels ? discrete->priors[level] / strength
                                                                 : levels[i] == level);
    }
}

int32_t sv_log_rates_init(sv_log_rates *table, sv_pool *pool, const sv_discrete *discrete, int64_t nodes) {
    const int64_t stride = sv_round_up(nodes, LANES);
    *table = (sv_log_rates){discrete, stride, SV_NEW(pool, (discrete->levels + 1) * stride, float),
                            SV_NEW(pool, stride, float), SV_NEW(pool, discrete->levels, double)};
    return pool->status;
}

void sv_log_rates_set(sv_log_rates *table, int64_t node, const double *tallies) {
    const sv_discrete *discrete = table->discrete;
    sv_discrete_rates(discrete, tallies, table->rates);
    for (int64_t i = 0; i < discrete->count; i++)
        for (int64_t level = discrete->first[i]; level < discrete->first[i + 1]; level++)
            table->values[level * table->stride + node] =
                (float)discrete->weights[i] * logf((float)table->rates[level]);
}

void sv_log_rates_score(sv_log_rates *table, const int32_t *levels, int64_t nodes) {
    for (int64_t first = 0; first < nodes; first += LANES) {
        float sums[LANES] = {0};
        for (int64_t i = 0; i < table->discrete->count; i++)
            for (int lane = 0; lane < LANES; lane++)
                sums[lane] += table->values[levels[i] * table->stride + first + lane];
        memcpy(table->scores + first, sums, sizeof sums);
    }
}

/* Entry n is log(start (start + 1) ... (start + n - 1)). */
static double *rising_logs(sv_pool *pool, double start, int64_t most) {
    double *logs = SV_NEW(pool, most + 1, double);
    for (int64_t n = 0; logs && n < most; n++)
        logs[n + 1] = logs[n] + log(start + (double)n);
    return logs;
}

int32_t sv_dirichlet_init(sv_dirichlet *prior, sv_pool *pool, const sv_discrete *discrete,
                          const int32_t *levels, int64_t rows) {
    *prior = (sv_dirichlet){discrete, SV_NEW(pool, discrete->levels, double *),
                            SV_NEW(pool, discrete->count, double *)};
    int64_t *totals = SV_NEW(pool, discrete->levels + 1, int64_t);
    SV_TRY(pool->status);
    for (int64_t cell = 0; cell < rows * discrete->count; cell++)
        totals[levels[cell]]++;
    for (int64_t i = 0; i < discrete->count; i++) {
        double strength = 0;
        for (int64_t level = discrete->first[i]; level < discrete->first[i + 1]; level++) {
            prior->of_level[level] = rising_logs(pool, discrete->priors[level], totals[level]);
            strength += discrete->priors[level];
        }
        prior->of_column[i] = rising_logs(pool, strength, rows);
    }
    return pool->status;
}

double sv_dirichlet_evidence(const sv_dirichlet *prior, const double *tallies, const double *more) {
    const sv_discrete *discrete = prior->discrete;
    double evidence = 0;
    for (int64_t i = 0; i < discrete->count; i++) {
        int64_t known = 0;
        double sum = 0;
        for (int64_t level = discrete->first[i]; level < discrete->first[i + 1]; level++) {
            const int64_t count = (int64_t)(tallies[level] + (more ? more[level] : 0));
            sum += prior->of_level[level][count];
            known += count;
        }
        evidence += discrete->weights[i] * (sum - prior->of_column[i][known]);
    }
    return evidence;
}

#include "metrics/profile.h"

#include "base/matrix.h"
#include "data/scaler.h"

#include <somviz/cluster.h>

#include <inttypes.h>
#include <math.h>

int32_t sv_add_sparse_moments(sv_moments *groups, const sv_matrix *data, const double *weights,
                              const int64_t *labels, int64_t classes) {
    const int64_t columns = data->columns;
    SV_SCOPED_POOL(pool);
    double *whole = SV_NEW(&pool, classes, double), *stored = SV_NEW(&pool, classes * columns, double);
    SV_TRY(pool.status);
    for (int64_t row = 0; row < data->rows; row++) {
        if (labels[row] < 0)
            continue;
        const double weight = weights ? weights[row] : 1;
        whole[labels[row]] += weight;
        SV_EACH_ENTRY (entry, data, row) {
            const int64_t cell = labels[row] * columns + sv_csr_column(data, entry);
            const double value = sv_csr_value(data, entry);
            stored[cell] += weight;
            if (!isnan(value))
                sv_moments_add(&groups[cell], (sv_moments){weight, value, 0});
        }
    }
    for (int64_t cell = 0; cell < classes * columns; cell++)
        sv_moments_add(&groups[cell], (sv_moments){whole[cell / columns] - stored[cell], 0, 0});
    return SV_OK;
}

static int32_t check_values(const sv_matrix *data) {
    SV_SCOPED_TEAM(team);
    bool has_gaps;
    SV_TRY(sv_team_start(NULL, 0, &team));
    return sv_check_cells(data, NULL, team, &has_gaps);
}

int32_t sv_measure_groups(sv_groups *groups, sv_pool *pool, const sv_matrix *data, const double *weights,
                          const int64_t *labels, int64_t classes) {
    SV_TRY(sv_matrix_check(data, 0));
    if (classes < 1 || classes > INT32_MAX)
        return SV_FAIL(SV_ERROR_ARGUMENT, "there cannot be %" PRId64 " classes", classes);
    SV_TRY(sv_check_labels(labels, data->rows, classes));
    SV_TRY(sv_check_row_weights(weights, data->rows));
    SV_TRY(check_values(data));
    const int64_t columns = data->columns;
    *groups = (sv_groups){SV_NEW(pool, classes, int64_t), SV_NEW(pool, classes * columns, sv_moments),
                          SV_NEW(pool, columns, sv_moments)};
    SV_TRY(pool->status);
    for (int64_t row = 0; row < data->rows; row++) {
        if (labels[row] < 0)
            continue;
        groups->sizes[labels[row]]++;
        for (int64_t column = 0; !sv_is_sparse(data) && column < columns; column++) {
            const double value = sv_matrix_at(data, row, column);
            if (!isnan(value))
                sv_moments_add(&groups->cells[labels[row] * columns + column],
                               (sv_moments){weights ? weights[row] : 1, value, 0});
        }
    }
    if (sv_is_sparse(data))
        SV_TRY(sv_add_sparse_moments(groups->cells, data, weights, labels, classes));
    for (int64_t cell = 0; cell < classes * columns; cell++)
        sv_moments_add(&groups->whole[cell % columns], groups->cells[cell]);
    return SV_OK;
}

int32_t sv_profile(const sv_matrix *data, const double *row_weights, const int64_t *labels, int64_t classes,
                   int64_t *sizes, double *means, double *deviations, double *contrasts) {
    SV_SCOPED_POOL(pool);
    sv_groups groups;
    SV_TRY(sv_measure_groups(&groups, &pool, data, row_weights, labels, classes));
    if (sizes)
        memcpy(sizes, groups.sizes, classes * sizeof *sizes);
    for (int64_t cell = 0; cell < classes * data->columns; cell++) {
        const sv_moments group = groups.cells[cell], whole = groups.whole[cell % data->columns];
        const double mean = group.weight > 0 ? group.mean : NAN;
        if (means)
            means[cell] = mean;
        if (deviations)
            deviations[cell] = sv_moments_deviation(group);
        if (contrasts)
            contrasts[cell] = (mean - whole.mean) / (whole.squares > 0 ? sv_moments_deviation(whole) : 1);
    }
    return SV_OK;
}

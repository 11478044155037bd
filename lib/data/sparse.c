#include "data/sparse.h"

#include "base/numbers.h"
#include "base/options.h"

#include <math.h>

/* A sum below this share of what was taken from it has lost too many digits. */
#define CANCELLED 1e-5

#define ZEROS_MUST_STAY                                              \
    "the zeros of sparse rows must stay zeros: use " SV_BARE_OPTION( \
        "scale") "=none, and weigh them beforehand"

int32_t sv_check_sparse_scaling(const sv_scaler *scaler) {
    if (scaler->automatic || scaler->kind == SV_SCALE_ZSCORE)
        return SV_FAIL(SV_ERROR_OPTION, ZEROS_MUST_STAY);
    for (int64_t column = 0; column < scaler->columns; column++) {
        if (sv_is_category(scaler, column))
            return sv_refuse_cell(scaler->schema, -1, column,
                                  "is a category: in sparse rows, give each level a column");
        if (scaler->curves[column].kind != SV_STRAIGHT || scaler->inverted[column])
            return SV_FAIL(SV_ERROR_OPTION, ZEROS_MUST_STAY);
    }
    return SV_OK;
}

static int64_t first_shifted_column(const sv_scaler *scaler) {
    int64_t column = 0;
    while (column < scaler->columns && (scaler->offset[column] == 0 || scaler->span[column] == 0))
        column++;
    return column;
}

int32_t sv_check_zeros_kept(const sv_scaler *scaler) {
    const int64_t column = first_shifted_column(scaler);
    return column < scaler->columns
               ? sv_refuse_cell(scaler->schema, -1, column, "would be shifted, and " ZEROS_MUST_STAY)
               : SV_OK;
}

bool sv_stays_sparse(const sv_scaler *scaler, const sv_matrix *data, bool has_gaps) {
    return sv_is_sparse(data) && !has_gaps && scaler->is_plain &&
           first_shifted_column(scaler) == scaler->columns;
}

int32_t sv_sparse_row_init(sv_sparse_row *row, sv_pool *pool, int64_t columns) {
    *row = (sv_sparse_row){SV_NEW(pool, columns, int32_t), SV_NEW(pool, columns, double), 0};
    return pool->status;
}

void sv_sparse_row_read(sv_sparse_row *x, const sv_scaler *scaler, const sv_matrix *data, int64_t row) {
    const sv_csr csr = *(const sv_csr *)data->data;
    const int64_t first = sv_csr_start(data, row), count = x->count = sv_csr_start(data, row + 1) - first;
    int32_t *restrict columns = x->columns;
    double *restrict values = x->values;
    const double *factor = scaler->factor;
    for (int64_t i = 0; i < count; i++)
        columns[i] = (int32_t)sv_integer_at(csr.indices, csr.index_type, first + i);
    if (csr.value_type == SV_FLOAT32)
        for (int64_t i = 0; i < count; i++)
            values[i] = ((const float *)csr.values)[first + i] * factor[columns[i]];
    else
        for (int64_t i = 0; i < count; i++)
            values[i] = ((const double *)csr.values)[first + i] * factor[columns[i]];
}

static double cosine_distance(const sv_sparse_row *x, const sv_point *w) {
    double product = 0, squares = 0;
    for (int64_t i = 0; i < x->count; i++) {
        product += x->values[i] * w->values[x->columns[i]];
        squares += x->values[i] * x->values[i];
    }
    return squares > 0 && w->squares > 0 ? fmax(0, 1 - product / sqrt(squares * w->squares)) : 1;
}

static inline double term(sv_metric metric, double gap) {
    return metric == SV_MANHATTAN ? fabs(gap) : gap * gap;
}

/* The point's terms in the columns where the row has no entry. */
static double terms_between_entries(sv_metric metric, const sv_sparse_row *x, const sv_point *w) {
    double sum = 0;
    for (int64_t i = 0, column = 0; i <= x->count; i++, column++)
        for (const int64_t end = i < x->count ? x->columns[i] : w->columns; column < end; column++)
            sum += term(metric, w->values[column]);
    return sum;
}

double sv_sparse_distance(sv_metric metric, const sv_sparse_row *x, const sv_point *w) {
    if (metric == SV_COSINE)
        return cosine_distance(x, w);
    const double whole = metric == SV_MANHATTAN ? w->magnitudes : w->squares;
    double own = 0, met = 0;
    for (int64_t i = 0; i < x->count; i++) {
        const double value = w->values[x->columns[i]];
        own += term(metric, x->values[i] - value);
        met += term(metric, value);
    }
    double sum = own + (whole - met);
    if (sum < CANCELLED * whole)
        sum = own + terms_between_entries(metric, x, w);
    return metric == SV_MANHATTAN ? sum : sqrt(sum);
}

int32_t sv_sparse_sample_init(sv_sparse_sample *sample, sv_pool *pool, const sv_scaler *scaler,
                              const sv_matrix *data, const int64_t *rows, int64_t count) {
    int64_t entries = 0;
    for (int64_t i = 0; i < count; i++)
        entries += sv_csr_start(data, rows[i] + 1) - sv_csr_start(data, rows[i]);
    *sample = (sv_sparse_sample){SV_NEW(pool, count, sv_sparse_row), count, data->columns};
    sv_sparse_row room;
    SV_TRY(sv_sparse_row_init(&room, pool, entries));
    for (int64_t i = 0; i < count; i++) {
        sv_sparse_row_read(&room, scaler, data, rows[i]);
        sample->rows[i] = room;
        room.columns += room.count;
        room.values += room.count;
    }
    return SV_OK;
}

void sv_sparse_distances(const sv_sparse_sample *sample, sv_metric metric, int64_t from, double *zeros,
                         double *distances) {
    const sv_sparse_row *own = &sample->rows[from];
    sv_point point = {zeros, sample->columns, 0, 0};
    for (int64_t i = 0; i < own->count; i++) {
        zeros[own->columns[i]] = own->values[i];
        point.squares += sv_square(own->values[i]);
        point.magnitudes += fabs(own->values[i]);
    }
    for (int64_t row = 0; row < sample->count; row++)
        distances[row] = sv_sparse_distance(metric, &sample->rows[row], &point);
    for (int64_t i = 0; i < own->count; i++)
        zeros[own->columns[i]] = 0;
}

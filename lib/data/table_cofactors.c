/* The cofactors of a cytometer's channels, where the noise about zero is wider than the instrument's own.
 *
 * Compensation spreads an unstained population, and an arcsinh whose linear part is narrower than that splits
 * it in two. As for the logicle scale (Parks, Roederer and Moore 2006), that part reaches as far as the fifth
 * percentile of the negative values. */
#include "data/column.h"

#include <stdlib.h>

enum { MOST_SEEN = 20000, LEAST_NEGATIVES = 50 };

/* 0 if the negative values are too few to be a population. */
static double noise_of(const sv_column *column, double *negatives) {
    const int64_t rows = column->numbers.rows, seen = sv_min(rows, MOST_SEEN);
    int64_t count = 0;
    for (int64_t i = 0; i < seen; i++) {
        negatives[count] = sv_number_at(column, i * rows / seen);
        count += negatives[count] < 0;
    }
    if (count < LEAST_NEGATIVES || 100 * count < seen)
        return 0;
    qsort(negatives, count, sizeof *negatives, sv_compare_doubles);
    return -negatives[count / 20];
}

int32_t sv_widen_cofactors(sv_raw_table *raw) {
    double *negatives = NULL;
    for (sv_column *column = raw->settled; column < raw->settled + raw->width; column++) {
        sv_field *field = &column->field;
        if (column->model || !column->numbers.data || field->curve != SV_ARCSINH ||
            field->cofactor >= column->raw->most_cofactor)
            continue;
        negatives = negatives ? negatives : SV_NEW(&raw->pool, MOST_SEEN, double);
        SV_TRY(raw->pool.status);
        const double noise = 10 * round(noise_of(column, negatives) / 10);
        field->cofactor = fmin(fmax(field->cofactor, noise), column->raw->most_cofactor);
    }
    return SV_OK;
}

/* Sparse rows through a scaler that keeps their zeros, and distances that cost only a row's entries. */
#ifndef SV_DATA_SPARSE_H
#define SV_DATA_SPARSE_H

#include "data/scaler.h"
#include "kernel/routines.h"

/* Before a fit to sparse rows: refuses what would not keep zeros. */
int32_t sv_check_sparse_scaling(const sv_scaler *scaler);

/* After it: refuses offsets. */
int32_t sv_check_zeros_kept(const sv_scaler *scaler);

/* Whether the rows are sparse once scaled. If not, they are to be read a row at a time, as dense ones are. */
bool sv_stays_sparse(const sv_scaler *scaler, const sv_matrix *data, bool has_gaps);

/* A scaled row. */
typedef struct sv_sparse_row {
    int32_t *columns;
    double *values;
    int64_t count;
} sv_sparse_row;

/* Room for any row. */
int32_t sv_sparse_row_init(sv_sparse_row *row, sv_pool *pool, int64_t columns);
void sv_sparse_row_read(sv_sparse_row *x, const sv_scaler *scaler, const sv_matrix *data, int64_t row);

/* A dense point, with what it adds to a distance from a row of zeros. */
typedef struct sv_point {
    const double *values;
    int64_t columns;
    double squares, magnitudes; /* sums over its values */
} sv_point;

/* As sv_distance. */
double sv_sparse_distance(sv_metric metric, const sv_sparse_row *x, const sv_point *w);

/* Some scaled rows, copied to be set against each other. */
typedef struct sv_sparse_sample {
    sv_sparse_row *rows;
    int64_t count, columns;
} sv_sparse_sample;

int32_t sv_sparse_sample_init(sv_sparse_sample *sample, sv_pool *pool, const sv_scaler *scaler,
                              const sv_matrix *data, const int64_t *rows, int64_t count);

/* Writes every row's distance from one of them. `zeros` has a value for each column, and is left as it was.
 */
void sv_sparse_distances(const sv_sparse_sample *sample, sv_metric metric, int64_t from, double *zeros,
                         double *distances);

#endif

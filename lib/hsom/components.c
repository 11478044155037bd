#include "base/numbers.h"
#include "hsom/shaping.h"
#include "linalg/linalg.h"

#include <math.h>

#define NEGLIGIBLE 1e-9     /* of the largest variance */
#define LEAST_RESIDUAL 0.01 /* so that a row's known cells never pin it exactly */

enum { BAND = 128 };

static int32_t keep_every_column(sv_pool *pool, sv_space *space, int width) {
    space->width = width;
    space->residual = 1;
    space->negligible = space->sure_share;
    space->axes = SV_NEW(pool, space->columns * width, double);
    SV_TRY(pool->status);
    for (int64_t column = 0, axis = 0; column < space->columns; column++)
        if (space->gain[column] > 0)
            space->axes[column * width + axis++] = 1;
    return SV_OK;
}

typedef struct gram {
    const double *x;
    int64_t rows, columns, size;
    double *product;
} gram;

/* A band of rows of X'X or X X', from the diagonal on. */
static int32_t multiply_band(void *context, int64_t band, int worker) {
    const gram *job = context;
    const bool wide = job->columns > job->rows;
    const int64_t first = band * BAND, rest = job->size - first;
    const double *x = job->x + (wide ? first * job->columns : first);
    (void)worker;
    sv_dgemm(wide ? SV_PLAIN : SV_TRANSPOSED, wide ? SV_TRANSPOSED : SV_PLAIN, sv_min(BAND, rest), rest,
             wide ? job->columns : job->rows, 1, x, job->columns, x, job->columns, 0,
             job->product + first * job->size + first, job->size);
    return SV_OK;
}

/* The eigenvectors of X'X, or for a wide table those of the smaller X X', carried over by X'. */
static int32_t principal_axes(const double *x, int64_t rows, int64_t columns, int count, sv_team *team,
                              double *squares, double *axes) {
    const bool wide = columns > rows;
    const int64_t size = wide ? rows : columns;
    SV_SCOPED_POOL(pool);
    double *product = SV_NEW(&pool, size * size, double);
    double *vectors = wide ? SV_NEW(&pool, count * size, double) : axes;
    SV_TRY(pool.status);
    SV_TRY(sv_team_run(team, sv_divide_up(size, BAND), multiply_band, NULL,
                       &(gram){x, rows, columns, size, product}));
    SV_TRY(sv_largest_eigenpairs(product, size, count, squares, vectors));
    for (int axis = 0; wide && axis < count && squares[axis] > 0; axis++)
        sv_dgemm(SV_PLAIN, SV_PLAIN, 1, columns, rows, 1 / sqrt(squares[axis]), vectors + axis * rows, rows,
                 x, columns, 0, axes + axis * columns, columns);
    return SV_OK;
}

int32_t sv_find_components(const double *scaled, int64_t rows, sv_team *team, sv_pool *pool, sv_space *space,
                           double *rescaled) {
    const int64_t columns = space->columns;
    int64_t varying = 0;
    for (int64_t column = 0; column < columns; column++)
        varying += space->gain[column] > 0;
    *rescaled = 1;
    space->residuals = SV_NEW(pool, columns, double);
    if (varying <= space->width)
        return keep_every_column(pool, space, (int)varying);

    const int most = (int)sv_min(space->width, rows);
    SV_SCOPED_POOL(scratch);
    double *axes = SV_NEW(&scratch, most * columns, double), squares[SV_MOST_COMPONENTS];
    SV_TRY(scratch.status);
    SV_TRY(principal_axes(scaled, rows, columns, most, team, squares, axes));
    int width = 1;
    double kept = squares[0], all = 0;
    while (width < most && squares[width] > NEGLIGIBLE * squares[0])
        kept += squares[width++];
    for (int64_t cell = 0; cell < rows * columns; cell++)
        all += sv_square(scaled[cell]);

    *rescaled = 1 / sqrt(fmax(kept / (double)(rows * width), 1));
    space->width = width;
    space->residual =
        fmax(sv_square(*rescaled) * (all - kept) / (double)(rows * (varying - width)), LEAST_RESIDUAL);
    space->negligible = space->residual;
    space->axes = SV_NEW(pool, columns * width, double);
    SV_TRY(pool->status);
    for (int64_t column = 0; column < columns; column++) {
        space->gain[column] *= *rescaled;
        double left = 0;
        for (int64_t row = 0; row < rows; row++)
            left += sv_square(scaled[row * columns + column]);
        for (int axis = 0; axis < width; axis++) {
            space->axes[column * width + axis] = axes[axis * columns + column];
            left -= squares[axis] * sv_square(axes[axis * columns + column]);
        }
        if (space->gain[column] > 0)
            space->residuals[column] = fmax(sv_square(*rescaled) * left / (double)rows, LEAST_RESIDUAL);
    }
    return SV_OK;
}

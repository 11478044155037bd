#include "hsom/space.h"

#include "base/matrix.h"
#include "base/numbers.h"
#include "linalg/linalg.h"

#include <math.h>

#define FARTHEST 30
#define SURE_SHARE 1e-6

void sv_space_set_constants(sv_space *space) {
    space->knee = INFINITY;
    space->farthest = FARTHEST;
    space->sure_share = SURE_SHARE;
}

double sv_space_scale(const sv_space *space, int64_t column, double value) {
    const double z = (value - space->centre[column]) / space->unit[column];
    if (space->gain[column] == 0)
        return 0;
    if (fabs(z) > space->knee)
        return space->gain[column] *
               copysign(space->knee + fmin(log1p(fabs(z) - space->knee), space->farthest), z);
    return space->gain[column] * z;
}

bool sv_space_scale_row(const sv_space *space, const sv_matrix *data, int64_t row, double *scaled) {
    sv_scale_row(&space->scaler, data, row, scaled);
    bool has_cell = false;
    for (int64_t column = 0; column < space->columns; column++) {
        has_cell |= !isnan(scaled[column]);
        scaled[column] = sv_space_scale(space, column, scaled[column]);
    }
    return has_cell;
}

double sv_space_unscale(const sv_space *space, int64_t column, double scaled, double *slope) {
    *slope = 0;
    if (space->gain[column] == 0)
        return space->centre[column];
    const double tempered = scaled / space->gain[column];
    const double excess = fmax(fabs(tempered) - space->knee, 0);
    *slope = exp(excess) * space->unit[column] / space->gain[column];
    return space->centre[column] +
           space->unit[column] * (tempered + copysign(expm1(excess) - excess, tempered));
}

int64_t sv_space_tile_rows(const sv_space *space) {
    return sv_clamp(65536 / space->columns, 8, 256);
}

int32_t sv_embedding_init(sv_embedding *embedding, sv_pool *pool, const sv_space *space, int64_t capacity,
                          bool may_have_gaps) {
    *embedding = (sv_embedding){.width = space->width,
                                .discrete = &space->discrete,
                                .places = SV_NEW(pool, capacity * space->width, double),
                                .levels = SV_NEW(pool, capacity * space->discrete.count, int32_t),
                                .gaps = SV_NEW(pool, may_have_gaps ? capacity : 0, sv_gap)};
    return pool->status;
}

/* Sets the missing cells to 0, and writes A'A over the rows of the axes that are left. False if none is
 * missing. */
static bool take_out_gaps(const sv_space *space, double *scaled, double *known) {
    const int width = space->width;
    bool found = false;
    for (int64_t column = 0; column < space->columns; column++) {
        if (!isnan(scaled[column]))
            continue;
        for (int cell = 0; !found && cell < width * width; cell++)
            known[cell] = 0;
        for (int i = 0; !found && i < width; i++)
            known[i * width + i] = 1;
        found = true;
        scaled[column] = 0;
        const double *axis = space->axes + column * width;
        for (int i = 0; i < width; i++)
            for (int j = 0; axis[i] != 0 && j <= i; j++)
                known[i * width + j] -= (1 - space->sure_share) * axis[i] * axis[j];
    }
    return found;
}

/* Writes directions whose outer products sum to a covariance that need not have full rank; returns how many.
 */
static int split_into_directions(const sv_space *space, double *covariance, double *directions) {
    const int width = space->width;
    int rank = 0;
    for (int j = 0; j < width; j++) {
        if (covariance[j * width + j] < space->negligible)
            continue;
        double *direction = directions + rank++ * width;
        const double length = sqrt(covariance[j * width + j]);
        for (int i = 0; i < width; i++)
            direction[i] = i < j ? 0 : covariance[i * width + j] / length;
        for (int i = j; i < width; i++)
            for (int k = j; direction[i] != 0 && k <= i; k++)
                covariance[i * width + k] -= direction[i] * direction[k];
    }
    return rank;
}

/* With K = A'A over the known cells, held in `directions` until now, least squares puts the row at K^-1 A'z,
 * with an error of covariance residual (K^-1 - I). */
static void describe_gap(const sv_space *space, const double *projected, sv_gap *gap) {
    const int width = space->width;
    double *root = gap->directions, inverse[SV_SQUARE], error[SV_SQUARE];
    sv_triangle_factor(root, width);
    memcpy(gap->place, projected, width * sizeof(double));
    sv_triangle_solve(root, width, gap->place);
    sv_triangle_solve_transposed(root, width, gap->place);
    bool is_well_known = true;
    for (int k = 0; k < width; k++)
        is_well_known &= space->residual * (1 / sv_square(root[k * width + k]) - 1) < space->negligible;
    gap->rank = 0;
    if (is_well_known)
        return;

    sv_triangle_invert(root, width, inverse);
    memset(error, 0, sizeof *error * width * width);
    for (int k = 0; k < width; k++) {
        const double *row = inverse + k * width;
        error[k * width + k] -= space->residual;
        for (int i = 0; i <= k; i++)
            for (int j = 0; row[i] != 0 && j <= i; j++)
                error[i * width + j] += space->residual * row[i] * row[j];
    }
    gap->rank = split_into_directions(space, error, gap->directions);
}

void sv_embedding_append(sv_embedding *embedding, const sv_space *space, double *scaled, int64_t rows) {
    const int64_t first_gap = embedding->gap_count, columns = space->columns, width = space->width;
    for (int64_t row = 0; row < rows; row++)
        if (take_out_gaps(space, scaled + row * columns, embedding->gaps[embedding->gap_count].directions))
            embedding->gaps[embedding->gap_count++].row = embedding->rows + row;
    if (width > 0)
        sv_dgemm(SV_PLAIN, SV_PLAIN, rows, width, columns, 1, scaled, columns, space->axes, width, 0,
                 embedding->places + embedding->rows * width, width);
    const sv_gap *end = embedding->gaps + embedding->gap_count;
    embedding->gap_count = first_gap;
    for (sv_gap *gap = embedding->gaps + first_gap; gap < end; gap++) {
        describe_gap(space, embedding->places + gap->row * width, gap);
        if (gap->rank == 0)
            memcpy(embedding->places + gap->row * width, gap->place, width * sizeof(double));
        else
            memmove(&embedding->gaps[embedding->gap_count++], gap, sizeof *gap);
    }
    embedding->rows += rows;
}

void sv_embedding_points(const sv_embedding *embedding, double *points) {
    const sv_discrete *discrete = embedding->discrete;
    const int64_t width = embedding->width, columns = width + discrete->levels;
    for (int64_t row = 0; row < embedding->rows; row++) {
        double *point = points + row * columns;
        memcpy(point, embedding->places + row * width, width * sizeof *point);
        sv_discrete_spread(discrete, sv_embedding_levels(embedding, row), point + width);
    }
}

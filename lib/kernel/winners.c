#include "kernel/winners.h"

#include "base/numbers.h"
#include "kernel/distance.h"

#include <math.h>

enum { BLAS_PANEL = 512 };

static int32_t allocate_panels(sv_codebook *book, sv_pool *pool, void *room) {
    const int64_t padded = sv_round_up(book->units, book->panel);
    book->planes = room ? room : SV_NEW(pool, padded * book->depth, float);
    book->bias = SV_NEW(pool, padded, float);
    SV_TRY(pool->status);
    for (int64_t unit = book->units; unit < padded; unit++)
        book->bias[unit] = SV_FAR;
    return SV_OK;
}

/* After the planes for missing cells comes one of zeros, for the filling of a row's list of gaps. */
static int32_t make_codebook(sv_codebook *book, sv_pool *pool, sv_kernel kernel, sv_metric metric,
                             sv_terms terms, int64_t units, int64_t columns, bool may_have_gaps) {
    kernel.blas &= terms == SV_PRODUCTS;
    *book = (sv_codebook){.kernel = kernel,
                          .metric = metric,
                          .terms = terms,
                          .units = units,
                          .columns = columns,
                          .depth = may_have_gaps ? 2 * columns + 1 : columns,
                          .panel = kernel.blas ? sv_min(BLAS_PANEL, sv_round_up(units, SV_PAD))
                                               : kernel.routines->panel};
    return allocate_panels(book, pool, NULL);
}

int32_t sv_codebook_init(sv_codebook *book, sv_pool *pool, sv_kernel kernel, sv_metric metric, int64_t units,
                         int64_t columns, bool may_have_gaps) {
    const sv_terms terms = metric == SV_MANHATTAN ? SV_MAXIMA : SV_PRODUCTS;
    return make_codebook(book, pool, kernel, metric, terms, units, columns, may_have_gaps);
}

int32_t sv_codebook_init_fine(sv_codebook *fine, sv_pool *pool, const sv_codebook *like) {
    return make_codebook(fine, pool, like->kernel, SV_EUCLIDEAN, SV_SQUARED_DIFFERENCES, like->units,
                         like->columns, like->depth > like->columns);
}

int32_t sv_codebook_init_patches(sv_codebook *book, sv_pool *pool, const sv_codebook *like, int64_t units,
                                 const int32_t *slots, void *room) {
    *book = *like;
    book->units = units;
    book->panel = SV_PATCH;
    book->slots = slots;
    return allocate_panels(book, pool, room);
}

/* By products, |x - w|^2 less |x|^2 is |w|^2 - 2 x.w. By maxima, half of |x - w| + x is max(x, w) - w / 2. A
 * missing cell is 0, and its plane takes its term back out. */
static float pack_point(sv_codebook *book, const double *weights, float *plane) {
    const int64_t columns = book->columns, panel = book->panel;
    const bool maxima = book->terms == SV_MAXIMA, products = book->terms == SV_PRODUCTS;
    const double *centre = book->centre, factor = products ? -2 : 1;
    double norm = 0, sum = 0;
    for (int64_t column = 0; column < columns; column++) {
        const double w = weights[column] - centre[column];
        plane[column * panel] = (float)(factor * w);
        norm += w * w;
        sum += w;
    }
    for (int64_t column = 0; book->depth > columns && column < columns; column++) {
        const double w = weights[column] - centre[column];
        plane[(columns + column) * panel] = (float)(maxima ? -fabs(w) / 2 : -w * w);
    }
    if (book->depth > columns)
        plane[2 * columns * panel] = 0;
    book->reach = norm > book->reach ? norm : book->reach;
    return (float)(products ? norm : maxima ? -sum / 2 : 0);
}

static double inverse_norm(const double *w, int64_t columns) {
    double norm = 0;
    for (int64_t column = 0; column < columns; column++)
        norm += w[column] * w[column];
    return norm > 0 ? 1 / sqrt(norm) : 0;
}

/* The score is -(x + centre) . w / |w|. Taking the centre's direction from every unit's changes no ranking,
 * and leaves float32 the small differences that decide it. */
static float pack_direction(sv_codebook *book, const double *w, double common, float *plane) {
    const double own = inverse_norm(w, book->columns);
    double bias = 0;
    for (int64_t column = 0; column < book->columns; column++) {
        const double direction = w[column] * own - book->centre[column] * common;
        plane[column * book->panel] = (float)-direction;
        bias -= book->centre[column] * direction;
    }
    book->has_zero |= own == 0;
    return (float)bias;
}

void sv_codebook_set(sv_codebook *book, const double *weights, const double *centre) {
    const double common = inverse_norm(centre, book->columns);
    const int64_t slots = book->slots ? sv_round_up(book->units, book->panel) : book->units;
    book->weights = weights;
    book->centre = centre;
    book->reach = 0;
    book->has_zero = false;
    for (int64_t first = 0; first < slots; first += book->panel) {
        for (int64_t slot = first; slot < sv_min(first + book->panel, slots); slot++) {
            const double *w = weights + (book->slots ? book->slots[slot] : slot) * book->columns;
            float *plane = book->planes + first * book->depth + (slot - first);
            book->bias[slot] = book->metric == SV_COSINE ? pack_direction(book, w, common, plane)
                                                         : pack_point(book, w, plane);
        }
    }
}

int32_t sv_winners_init(sv_winners *winners, sv_pool *pool, const sv_codebook *book, const sv_tile *tile) {
    winners->best = SV_NEW(pool, tile->capacity, int32_t);
    winners->second = SV_NEW(pool, tile->capacity, int32_t);
    winners->leaders = SV_NEW(pool, tile->capacity * SV_LEADER_FLOATS, float);
    winners->scores = SV_NEW(pool, book->kernel.blas ? tile->capacity * book->panel : 0, float);
    winners->row = SV_NEW(pool, book->columns, double);
    return pool->status;
}

static void argmin_through_blas(const sv_codebook *book, const sv_tile *tile, const sv_argmin *step,
                                float *scores) {
    sv_kernel_multiply(book->kernel, &(sv_product){.m = tile->rows,
                                                   .n = sv_round_up(step->units, SV_PAD),
                                                   .k = sv_tile_depth(tile),
                                                   .a = tile->x,
                                                   .a_row = tile->stride,
                                                   .a_step = 1,
                                                   .b = step->planes,
                                                   .b_row = book->panel,
                                                   .start = step->bias,
                                                   .c = scores,
                                                   .c_row = book->panel});
    book->kernel.routines->argmin_of_scores(step, scores, book->panel);
}

/* A unit's norm depends on which cells the row has, so the product cannot rank these rows. */
static void redo_cosines_with_gaps(const sv_codebook *book, const sv_tile *tile, sv_winners *winners) {
    for (int64_t row = 0; row < tile->rows; row++) {
        const float *x = sv_tile_row(tile, row);
        for (int64_t column = 0; column < book->columns; column++)
            winners->row[column] = x[book->columns + column] ? NAN : x[column] + book->centre[column];
        if (sv_observed_cells(winners->row, book->columns) < book->columns)
            sv_nearest_two(SV_COSINE, winners->row, book->weights, book->units, book->columns,
                           &winners->best[row], &winners->second[row]);
    }
}

void sv_find_winners(const sv_codebook *book, const sv_tile *tile, bool seconds, sv_winners *winners) {
    sv_argmin step = {sv_tile_rows(tile), book->terms, .seconds = seconds, .leaders = winners->leaders};
    for (; step.first_unit < book->units; step.first_unit += book->panel) {
        step.planes = book->planes + step.first_unit * book->depth;
        step.bias = book->bias + step.first_unit;
        step.units = sv_min(book->panel, book->units - step.first_unit);
        if (book->kernel.blas)
            argmin_through_blas(book, tile, &step, winners->scores);
        else
            book->kernel.routines->argmin_fused(&step);
    }
    book->kernel.routines->finish_argmin(winners->leaders, tile->rows, winners->best,
                                         seconds ? winners->second : NULL);
    if (book->metric == SV_COSINE && tile->has_gaps)
        redo_cosines_with_gaps(book, tile, winners);
}

/* Whether the runner-up is further behind than float32 rounding could explain. */
static bool is_clear_win(const sv_codebook *book, const double *x, double nearest, double next) {
    const double rounding = 1e-6 * sqrt(1 + (double)book->columns / 16);
    if (book->metric == SV_COSINE)
        return next - nearest > rounding;
    double size = sv_square(sv_distance(SV_EUCLIDEAN, x, book->centre, book->columns));
    if (book->depth > book->columns)
        size += book->reach * (double)book->columns / (double)sv_observed_cells(x, book->columns);
    if (book->metric == SV_MANHATTAN)
        return next - nearest > rounding * (sqrt((double)book->columns * size) + nearest);
    return next * next - nearest * nearest > rounding * (size + nearest * nearest);
}

double sv_confirm_winner(const sv_codebook *book, const double *x, int32_t *best, int32_t *second) {
    const int64_t columns = book->columns;
    const double nearest = sv_distance(book->metric, x, book->weights + *best * columns, columns);
    if (isnan(nearest)) {
        *best = *second = -1;
        return NAN;
    }
    if (book->units > 1 &&
        is_clear_win(book, x, nearest,
                     sv_distance(book->metric, x, book->weights + *second * columns, columns)))
        return nearest;
    sv_nearest_two(book->metric, x, book->weights, book->units, columns, best, second);
    return sv_distance(book->metric, x, book->weights + *best * columns, columns);
}

void sv_add_to_winners(const sv_codebook *book, const sv_tile *tile, const int32_t *best, sv_unit_sums sums) {
    const sv_routines *routines = book->kernel.routines;
    const int64_t columns = book->columns;
    double squares = 0, total = 0;
    for (int64_t row = 0; row < tile->rows; row++) {
        const float *x = sv_tile_row(tile, row);
        const double weight = tile->weights[row];
        squares += weight * routines->add_scaled(sums.pull + best[row] * columns, x, weight, columns);
        if (tile->has_gaps)
            routines->add_scaled(sums.lost + best[row] * columns, x + columns, weight, columns);
        sums.mass[best[row]] += weight;
        total += weight;
    }
    *sums.squares += squares;
    *sums.weight += total;
}

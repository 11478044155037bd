#include "search/shortlist.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

/* Overheads, in steps: of a tile's row, a call, a pair of a row and a group, and keeping its second best. */
enum { ROW_WORK = 30, CALL_WORK = 150, PAIR_WORK = 8, SECOND_WORK = 16, PLAIN_PAIR_WORK = 2 };

int32_t sv_shortlist_init(sv_shortlist *list, sv_pool *pool, const sv_codebook *book, int64_t tile_rows) {
    const int64_t padded = tile_rows + SV_PAD;
    *list = (sv_shortlist){.book = book, .routines = book->kernel.routines};
    float **floats[] = {&list->nearest.least, &list->second_least, &list->ruler.scale, &list->ruler.low,
                        &list->ruler.high,    &list->norms,        &list->dots,        &list->least};
    int32_t **numbers[] = {&list->every, &list->chosen, &list->homes, &list->contenders};
    for (int64_t i = 0; i < SV_COUNT(floats); i++)
        *floats[i] = SV_NEW(pool, padded, float);
    for (int64_t i = 0; i < SV_COUNT(numbers); i++)
        *numbers[i] = SV_NEW(pool, padded, int32_t);
    list->scores = SV_NEW(pool, SV_MOST_SPAN * padded * SV_PATCH, float);
    list->member_scores = padded * SV_PATCH;
    list->shift = SV_NEW(pool, sv_round_up(book->columns, SV_PAD), float);
    list->along = SV_NEW(pool, sv_round_up(book->columns, SV_PAD), float);
    SV_TRY(pool->status);
    for (int32_t row = 0; row < tile_rows; row++)
        list->every[row] = row;
    list->ruler.squared = book->metric != SV_MANHATTAN;
    return SV_OK;
}

static inline void set_ruler(sv_ruler ruler, int64_t row, float scale, float offset, float slack) {
    ruler.scale[row] = scale;
    ruler.low[row] = offset - slack;
    ruler.high[row] = offset + 2 * slack;
}

static void calibrate_euclidean(sv_shortlist *list) {
    const float share = sv_rounding(list->book), reach = (float)list->book->reach;
    const float lacking = list->book->terms == SV_PRODUCTS;
    list->routines->measure_rows(&list->rows, NULL, NULL, list->norms, NULL);
    for (int64_t row = 0; row < list->rows.count; row++)
        set_ruler(list->ruler, row, 1, lacking * list->norms[row],
                  share * (list->norms[row] + reach) + SV_UNDERFLOW);
}

static void calibrate_manhattan(sv_shortlist *list) {
    const int64_t columns = list->book->columns;
    const float share = 2 * sv_rounding(list->book) * sqrtf((float)columns), reach = (float)list->book->reach;
    for (int64_t column = 0; column < columns; column++)
        list->along[column] = 1;
    list->routines->measure_rows(&list->rows, list->shift, list->along, list->norms, list->dots);
    for (int64_t row = 0; row < list->rows.count; row++)
        set_ruler(list->ruler, row, 2, -list->dots[row],
                  share * sqrtf(list->norms[row] + reach + SV_UNDERFLOW));
}

/* The distance is the chord between the two directions. */
static void calibrate_cosine(sv_shortlist *list) {
    const sv_codebook *book = list->book;
    double squares = 0;
    for (int64_t column = 0; column < book->columns; column++)
        squares += sv_square(book->centre[column]);
    const double length = sqrt(squares);
    for (int64_t column = 0; column < book->columns; column++) {
        list->shift[column] = (float)book->centre[column];
        list->along[column] = length > 0 ? (float)(book->centre[column] / length) : 0;
    }
    list->routines->measure_rows(&list->rows, list->shift, list->along, list->norms, list->dots);
    const float share = 4 * sv_rounding(book);
    for (int64_t row = 0; row < list->rows.count; row++) {
        const bool has_direction = list->norms[row] > SV_UNDERFLOW && list->norms[row] < INFINITY;
        const float scale = has_direction ? 2 / sqrtf(list->norms[row]) : 0;
        set_ruler(list->ruler, row, scale, 2 - scale * list->dots[row],
                  has_direction ? share * (1 + scale * (float)length) : INFINITY);
    }
}

void sv_shortlist_begin(sv_shortlist *list, const sv_tile *tile, bool seconds, sv_winners *winners) {
    sv_nearest *nearest = &list->nearest;
    list->rows = sv_tile_rows(tile);
    list->span = 1;
    list->work = (double)tile->rows * ROW_WORK;
    nearest->best = winners->best;
    nearest->second = seconds ? winners->second : NULL;
    list->ruler.limit = nearest->limit = seconds ? list->second_least : nearest->least;
    for (int64_t row = 0; row < tile->rows; row++) {
        nearest->least[row] = nearest->limit[row] = INFINITY;
        winners->best[row] = winners->second[row] = 0;
    }
    const sv_metric metric = list->book->metric;
    (metric == SV_EUCLIDEAN ? calibrate_euclidean
     : metric == SV_COSINE  ? calibrate_cosine
                            : calibrate_manhattan)(list);
}

sv_pairs sv_shortlist_score(sv_shortlist *list, const sv_codebook *book, int64_t group, const int32_t *chosen,
                            int64_t count) {
    const bool own = group == SV_HOMES;
    const sv_pairs pairs = {.rows = list->rows,
                            .terms = book->terms,
                            .planes = book->planes,
                            .bias = book->bias,
                            .depth = book->depth,
                            .span = list->span,
                            .last_panel = (book->units - 1) / SV_PATCH,
                            .chosen = chosen,
                            .count = count,
                            .group = group,
                            .groups = own ? list->homes : NULL,
                            .scores = list->scores,
                            .least = list->least,
                            .member_scores = list->member_scores};
    if (own)
        memset(list->homes + count, 0, SV_PAD * sizeof *list->homes);
    list->routines->score_pairs(&pairs);
    list->work +=
        (double)(CALL_WORK + (count + 3) * ((1 + own) * list->span * (book->columns + 1) + PAIR_WORK));
    return pairs;
}

void sv_shortlist_try(sv_shortlist *list, int64_t group, const int32_t *chosen, int64_t count) {
    if (count == 0)
        return;
    const sv_pairs pairs = sv_shortlist_score(list, list->book, group, chosen, count);
    list->routines->keep_nearest(&pairs, list->book->slots, &list->nearest, list->contenders);
    list->work += (double)(list->nearest.second ? count * SECOND_WORK : 0);
}

void sv_shortlist_move_homes(sv_shortlist *list, const float *restrict least, int64_t panel,
                             float *restrict so_far) {
    int32_t *restrict homes = list->homes;
    const int64_t rows = list->rows.count;
    for (int64_t row = 0; panel == 0 && row < rows; row++) {
        so_far[row] = INFINITY;
        homes[row] = 0;
    }
    for (int64_t row = 0; row < rows; row++) {
        const int32_t is_nearer = -(least[row] < so_far[row]);
        homes[row] = ((int32_t)panel & is_nearer) | (homes[row] & ~is_nearer);
        so_far[row] = least[row] < so_far[row] ? least[row] : so_far[row];
    }
}

/* A step costs it less, since it reads the rows in order and each load serves more sums. */
double sv_plain_work(const sv_codebook *book, const sv_tile *tile) {
    return 0.82 * (double)(tile->rows * sv_panel_count(book) * (book->columns + PLAIN_PAIR_WORK));
}

float sv_panel_distance(const sv_codebook *book, int64_t panel, const float *others) {
    const float *planes = sv_panel_planes(book, panel);
    const bool squared = book->metric != SV_MANHATTAN;
    float sums[SV_PATCH] = {0}, most = 0;
    for (int64_t cell = 0; cell < book->columns * SV_PATCH; cell += SV_PATCH) {
#pragma GCC unroll 1
        for (int lane = 0; lane < SV_PATCH; lane++) {
            const float gap = fabsf(planes[cell + lane] - others[cell + lane]);
            sums[lane] += gap * (squared ? gap : 1);
        }
    }
    for (int lane = 0; lane < SV_PATCH; lane++)
        most = sums[lane] > most ? sums[lane] : most;
    const bool is_doubled = book->metric == SV_EUCLIDEAN && book->terms == SV_PRODUCTS;
    return (squared ? sqrtf(most + SV_UNDERFLOW) : most) * (is_doubled ? 0.5F : 1) * (1 + sv_rounding(book));
}

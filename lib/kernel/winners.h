/* The winner search that every map, and k-means, shares. */
#ifndef SV_KERNEL_WINNERS_H
#define SV_KERNEL_WINNERS_H

#include "kernel/tile.h"

/* Units packed for the search, in panels of `panel` units. Read-only once set, so workers share one. */
typedef struct sv_codebook {
    sv_kernel kernel;
    sv_metric metric;
    sv_terms terms;
    int64_t units, columns, depth, panel;
    float *planes, *bias;
    const int32_t *slots;           /* each lane's unit; NULL for the units in their own order */
    const double *weights, *centre; /* borrowed */
    double reach;                   /* the largest squared norm of a centred unit */
    bool has_zero;                  /* cosine: a unit has no direction */
} sv_codebook;

/* One worker's room, and the winners of its last tile. */
typedef struct sv_winners {
    int32_t *best, *second;
    float *leaders, *scores;
    double *row;
} sv_winners;

int32_t sv_codebook_init(sv_codebook *book, sv_pool *pool, sv_kernel kernel, sv_metric metric, int64_t units,
                         int64_t columns, bool may_have_gaps);

/* A Euclidean codebook that subtracts before it squares. It takes twice as long, and tells units apart that
 * are very close for their distance from the centre, where products cancel. */
int32_t sv_codebook_init_fine(sv_codebook *fine, sv_pool *pool, const sv_codebook *like);

/* A codebook in panels of SV_PATCH, for `score_pairs`. `slots` is borrowed, and fills the last panel by
 * repeating a unit. `room` is NULL, or memory for the planes, which others may write to until the book is
 * set. */
int32_t sv_codebook_init_patches(sv_codebook *book, sv_pool *pool, const sv_codebook *like, int64_t units,
                                 const int32_t *slots, void *room);

static inline int64_t sv_panel_count(const sv_codebook *book) {
    return (book->units + book->panel - 1) / book->panel;
}

static inline float *sv_panel_planes(const sv_codebook *book, int64_t panel) {
    return book->planes + panel * book->panel * book->depth;
}

/* `weights` is units x columns; `centre` is what the tiles' rows have had subtracted. */
void sv_codebook_set(sv_codebook *book, const double *weights, const double *centre);

int32_t sv_winners_init(sv_winners *winners, sv_pool *pool, const sv_codebook *book, const sv_tile *tile);

/* Right to float32 rounding, which is enough for training. Fills `second` too if `seconds`. */
void sv_find_winners(const sv_codebook *book, const sv_tile *tile, bool seconds, sv_winners *winners);

/* Makes one row's winner exact, given the row in float64, uncentred and with its NaNs, after a search with
 * seconds. Returns the distance; a row with no cells gets NaN and the unit -1. */
double sv_confirm_winner(const sv_codebook *book, const double *x, int32_t *best, int32_t *second);

/* Adds each row of the tile to its winner's sums. */
void sv_add_to_winners(const sv_codebook *book, const sv_tile *tile, const int32_t *best, sv_unit_sums sums);

#endif

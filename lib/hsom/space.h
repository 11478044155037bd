/* The space in which nodes live: columns are scaled, and then projected on a few components. */
#ifndef SV_HSOM_SPACE_H
#define SV_HSOM_SPACE_H

#include "hsom/discrete.h"
#include "hsom/gap.h"

#include <somviz/matrix.h>

/* scaled = gain * temper((feature - centre) / unit), where tempering draws far values in, so that a few rows
 * cannot rule a column. The published rule has no components, and uses plain z-scores. */
typedef struct sv_space {
    sv_scaler scaler;
    int64_t columns;       /* the scaler's features */
    double knee, farthest; /* past so many units values grow as their logarithm, and by no more than this */
    double sure_share;     /* of a missing cell's precision is kept, so that its variance is finite */
    double *centre, *unit, *gain; /* the gain of a constant column is 0 */
    int width;                    /* the number of components */
    double *axes;                 /* columns by width; orthonormal */
    double residual;              /* the variance along each axis that was left out */
    double *residuals;            /* the same for each feature; 0 where nothing was left out */
    double negligible;            /* a variance that missing cells may add to a row's place unnoticed */
    sv_discrete discrete;         /* columns that play no part in the components: their gain is 0 */
} sv_space;

/* Rows among the components. */
typedef struct sv_embedding {
    int64_t rows, gap_count;
    int width;
    const sv_discrete *discrete;
    double *places;
    int32_t *levels; /* rows by discrete columns */
    sv_gap *gaps;    /* in order of row; such a row's place is only a stand-in */
} sv_embedding;

/* Sets the constants that a new space has. */
void sv_space_set_constants(sv_space *space);

double sv_space_scale(const sv_space *space, int64_t column, double value);

/* Missing cells stay NaN, except in a constant column. Returns whether the row has any cell. */
bool sv_space_scale_row(const sv_space *space, const sv_matrix *data, int64_t row, double *scaled);

/* The feature that scales to `scaled`, and in `slope` how fast it changes there. */
double sv_space_unscale(const sv_space *space, int64_t column, double scaled, double *slope);

/* How many scaled rows to hold at once. */
int64_t sv_space_tile_rows(const sv_space *space);

int32_t sv_embedding_init(sv_embedding *embedding, sv_pool *pool, const sv_space *space, int64_t capacity,
                          bool may_have_gaps);

static inline int32_t *sv_embedding_levels(const sv_embedding *embedding, int64_t row) {
    return embedding->levels + row * embedding->discrete->count;
}

/* Appends scaled rows, which are overwritten. Their levels are the caller's to write. */
void sv_embedding_append(sv_embedding *embedding, const sv_space *space, double *scaled, int64_t rows);

/* A row as a point has its components and then its levels. Distances between points are like those of
 * z-scores. */
static inline int64_t sv_coordinates(const sv_space *space) {
    return space->width + space->discrete.levels;
}

void sv_embedding_points(const sv_embedding *embedding, double *points);

#endif

/* Where tiles come from: a caller's rows through a scaler. */
#ifndef SV_DATA_SOURCE_H
#define SV_DATA_SOURCE_H

#include "base/random.h"
#include "data/scaler.h"
#include "kernel/tile.h"

typedef struct sv_source {
    const sv_scaler *scaler; /* fitted */
    const sv_matrix *data;   /* checked by the scaler */
    const double *weights;   /* or NULL */
    const sv_shuffle *order; /* or NULL for the rows' own */
    sv_kernel kernel;
    bool has_gaps;
    float *kept; /* NULL, or every row as a tile takes it */
} sv_source;

/* For rows that will be read many times: keeps them encoded, if curves or levels make that slow and they fit
 * a fixed budget. Otherwise nothing is copied beyond one tile. */
int32_t sv_source_keep(sv_source *source, sv_pool *pool, sv_team *team);

/* One worker's tile. */
typedef struct sv_cursor {
    sv_tile tile;
    int64_t *rows;  /* of the data */
    double *scaled; /* rows x features in float64, uncentred and with NaNs; set if `is_exact` */
    bool is_exact;
} sv_cursor;

/* `tall` is as for sv_tile_init. */
int32_t sv_cursor_init(sv_cursor *cursor, sv_pool *pool, const sv_source *source, bool tall);

/* Fills the tile from position `first`, stopping at `end`, with rows less the scaler's centre. */
void sv_read_tile(const sv_source *source, int64_t first, int64_t end, sv_cursor *cursor);

#endif

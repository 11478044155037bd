/* One pass of a finished map over a caller's rows, which finds each row's exact winner. */
#ifndef SV_MAP_PLACING_H
#define SV_MAP_PLACING_H

#include "map/blur.h"
#include "search/search.h"

typedef struct sv_placing {
    const sv_map *map;
    sv_pool pool;
    sv_team *team;
    sv_scaler scaler; /* the map's, with what is hidden */
    sv_source source;
    sv_search search;
    sv_blur blur; /* if opened softly */
} sv_placing;

#define SV_SCOPED_PLACING(name) __attribute__((cleanup(sv_placing_close))) sv_placing name = {0}

/* Checks the map and the rows. */
int32_t sv_placing_open(sv_placing *placing, const sv_map *map, const sv_matrix *data);

/* The same with other columns hidden than the map's own; `hidden` may be NULL. */
int32_t sv_placing_open_hiding(sv_placing *placing, const sv_map *map, const sv_matrix *data,
                               const bool *hidden);

/* The same for a polar map, with all that a visitor needs to call sv_assign_softly. A fitted map needs no
 * winners for rows without gaps: then `search.plan.winners` is false, and a cursor may have no `scaled`. */
int32_t sv_placing_open_softly(sv_placing *placing, const sv_map *map, const sv_matrix *data);

/* The same, to choose among `units` rows of these weights in place of the map's. */
int32_t sv_placing_open_among(sv_placing *placing, const sv_map *map, const sv_matrix *data,
                              const double *weights, int64_t units);

void sv_placing_close(sv_placing *placing);

/* False for a row with no cells. */
static inline bool sv_is_placed(const sv_matches *matches, int64_t row) {
    return !matches->cursor.tile.has_gaps || matches->winners.best[row] >= 0;
}

/* Visits every tile. What visitors add to `partial[added]` is totalled into `*totals`, if `added` is not 0.
 */
int32_t sv_placing_run(sv_placing *placing, sv_visitor visit, void *context, int64_t added,
                       const double **totals);

#endif

/** @file
 * Batch training on rows that are never in one place: files read in pieces, or many machines.
 *
 * Training is a series of rounds, and each round sees every row once. The first rounds gather the set-up
 * statistics: ranges and means, a sample of rows, and what the start needs. Each later round is an epoch.
 *
 * @code
 * while (!sv_map_is_finished(map)) {
 *     sv_sums_create(map, columns, &sums);
 *     for (each piece)
 *         sv_sums_add(sums, &piece, NULL);
 *     sv_sums_apply(sums, map);
 *     sv_sums_destroy(sums);
 * }
 * @endcode
 *
 * The result is that of sv_train_batch() with `sample=0`, to rounding. An online map takes the set-up rounds
 * only: loop until sv_map_is_ready(), then call sv_train_online(). */
#ifndef SOMVIZ_PIECES_H
#define SOMVIZ_PIECES_H

#include <somviz/map.h>

SV_BEGIN_DECLS

/** One round's totals over some of the rows. */
typedef struct sv_sums sv_sums;

/** Makes empty totals for the map's next round. The map must outlive them, and stay unchanged until they are
 * applied. Fails with SV_ERROR_OPTION for `scale=rank` and `start=sample`, which need all the rows at once,
 * and with SV_ERROR_STATE for an epoch of an online map. */
SV_API int32_t sv_sums_create(const sv_map *map, int64_t columns, sv_sums **sums);

/** Frees totals. NULL is allowed. */
SV_API void sv_sums_destroy(sv_sums *sums);

/** Adds a piece, which may have no rows. A failed call adds nothing. Different totals for one map may be
 * added to concurrently. */
SV_API int32_t sv_sums_add(sv_sums *sums, const sv_matrix *piece, const double *row_weights);

/** Adds `other` to `sums`. Fails with SV_ERROR_STATE unless both are for the same round of maps with the same
 * options. */
SV_API int32_t sv_sums_merge(sv_sums *sums, const sv_sums *other);

/** Gives a pointer to the totals as one array, for merging between processes: the first `added` values merge
 * by addition, and the `maxima` after them by taking the larger. An epoch has no maxima. */
SV_API int32_t sv_sums_values(sv_sums *sums, double **values, int64_t *added, int64_t *maxima);

/** Ends the round. Fails with SV_ERROR_STATE if the totals are for another round, and with SV_ERROR_DATA if
 * they hold no rows. */
SV_API int32_t sv_sums_apply(const sv_sums *sums, sv_map *map);

SV_END_DECLS

#endif

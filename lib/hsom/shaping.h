/* Step 1 of the default rule: a look at a sample of rows settles the space, and how far to blur each cell. */
#ifndef SV_HSOM_SHAPING_H
#define SV_HSOM_SHAPING_H

#include "base/team.h"
#include "cluster/population.h"
#include "hsom/grain.h"
#include "hsom/space.h"

enum { SV_SAMPLE = 2000 }; /* the rows that shape the space, and of an experiment unless the map is large */

typedef struct sv_texture {
    sv_grain *grains;   /* by feature */
    double coincidence; /* the share of rows that would be one and the same, were the columns independent */
} sv_texture;

/* Drops from a list of rows the copies that chance cannot explain: each set would pass for a tight cluster.
 */
int32_t sv_drop_copies(const sv_texture *texture, const sv_matrix *data, int64_t *rows, int64_t *count);

/* Refines a space of plain z-scores, and gives it components and discrete columns, allocated in `pool`. The
 * texture is allocated in `scratch`. */
int32_t sv_shape_space(const sv_population *population, int64_t seed, sv_team *team, sv_pool *pool,
                       sv_space *space, sv_pool *scratch, sv_texture *texture);

/* Chooses `space->width` axes or fewer for complete scaled rows, and rescales the gains so that the
 * components' variances average 1. Returns that factor in `rescaled`. */
int32_t sv_find_components(const double *scaled, int64_t rows, sv_team *team, sv_pool *pool, sv_space *space,
                           double *rescaled);

#endif

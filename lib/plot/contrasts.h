/* How each group of a key differs from all the rows: by means, and by the shares of levels. */
#ifndef SV_PLOT_CONTRASTS_H
#define SV_PLOT_CONTRASTS_H

#include "plot/scene.h"

/* A column's mean, or one level's share. */
typedef struct sv_contrast_line {
    int64_t column, level;      /* the level is -1 for a mean */
    double overall, deviation;  /* of all rows */
    double *values, *contrasts; /* by the key's entry; NaN for one with no cells */
} sv_contrast_line;

typedef struct sv_contrasts {
    sv_contrast_line *lines;
    int64_t count;
    bool lacks_rare_levels;
} sv_contrasts;

/* A flag has one line, and a category or an ordinal one for each level that has rows. Of more than
 * SV_CLASS_STYLES levels, the rare ones are left out. */
int32_t sv_contrasts_of(const sv_scene *scene, const sv_key *key, const sv_choice *columns,
                        sv_contrasts *found);

#endif

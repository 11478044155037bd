/* How each of some groups differs from all the rows: by means, and by the shares of levels. */
#ifndef SV_PLOT_CONTRASTS_H
#define SV_PLOT_CONTRASTS_H

#include "plot/page.h"
#include "plot/scene.h"
#include "summary/tally.h"

/* A column's mean, or one level's share. */
typedef struct sv_contrast_line {
    int64_t column, level;      /* the level is -1 for a mean */
    double overall, deviation;  /* of all rows */
    double *values, *contrasts; /* by group; NaN for one with no cells */
} sv_contrast_line;

typedef struct sv_contrasts {
    /* The caller sets these. */
    const sv_classes *classes;
    const sv_key_entry *groups;
    int group_count;

    sv_members members; /* by class */
    sv_contrast_line *lines;
    int64_t count;
    bool lacks_rare_levels;
} sv_contrasts;

/* Makes up to `most` lines for the columns of the option `show`, or else the `most_unasked` that differ most
 * among the first `unasked` columns, and notes what is left out.
 *
 * A flag has one line, and a category or an ordinal one for each level that has rows. Of more than
 * SV_CLASS_STYLES levels, the rare ones are left out. */
int32_t sv_find_contrasts(sv_page *page, const sv_scene *scene, int64_t unasked, int64_t most_unasked,
                          int64_t most, sv_contrasts *found);

/* A value with the digits that its line calls for. */
sv_numeral sv_contrast_text(const sv_scene *scene, const sv_contrasts *found, const sv_contrast_line *line,
                            double value);

#endif

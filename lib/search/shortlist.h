/* What the strategies share: one worker's search of a tile, panel by panel, for the rows that they choose. */
#ifndef SV_SEARCH_SHORTLIST_H
#define SV_SEARCH_SHORTLIST_H

#include "kernel/winners.h"

/* In place of a group: each row's own, from `homes`. */
enum { SV_HOMES = -1 };

typedef struct sv_shortlist {
    const sv_codebook *book;
    const sv_routines *routines;
    sv_rows rows;
    int64_t span; /* the panels in a group: 1, unless the strategy sets more */
    sv_nearest nearest;
    sv_ruler ruler;
    float *norms;            /* of the rows, squared */
    int32_t *every, *chosen; /* all the rows in order, and room for a choice of them */
    int32_t *homes;          /* room for a group for each row */
    float *scores, *least;   /* of the pairs last scored */
    double work;             /* so far, in steps: a step is one cell against one panel */

    float *shift, *along, *dots, *second_least;
    int32_t *contenders;
    int64_t member_scores;
} sv_shortlist;

int32_t sv_shortlist_init(sv_shortlist *list, sv_pool *pool, const sv_codebook *book, int64_t tile_rows);

/* The search will write to `winners`. */
void sv_shortlist_begin(sv_shortlist *list, const sv_tile *tile, bool seconds, sv_winners *winners);

/* The chosen rows against a group of any book in patches. */
sv_pairs sv_shortlist_score(sv_shortlist *list, const sv_codebook *book, int64_t group, const int32_t *chosen,
                            int64_t count);

/* The same for the units themselves, which then compete for the rows. */
void sv_shortlist_try(sv_shortlist *list, int64_t group, const int32_t *chosen, int64_t count);

/* Sets each row's home to this panel if the least score of its pair is below `so_far`, which it lowers. */
void sv_shortlist_move_homes(sv_shortlist *list, const float *least, int64_t panel, float *so_far);

/* What the plain search of the same tile would count as work. */
double sv_plain_work(const sv_codebook *book, const sv_tile *tile);

/* The most by which a float32 sum over a row can be off, as a share of the sum of its terms' sizes. */
static inline float sv_rounding(const sv_codebook *book) {
    return (float)(book->depth + 4) * 0x1p-22F;
}

/* Products below the least normal float lose more than that share. */
#define SV_UNDERFLOW 1e-33F

/* No unit of the panel is further than this from the point in its lane of `others`, which are packed alike.
 */
float sv_panel_distance(const sv_codebook *book, int64_t panel, const float *others);

#endif

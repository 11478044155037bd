/* Each row keeps a lower bound on its distance to each group of panels, which falls by as much as the group's
 * units move (Ding and others, "Yinyang K-Means"). It pays where rows fall in groups, and once the units
 * settle. */
#include "base/numbers.h"
#include "search/strategy.h"

#include <math.h>
#include <string.h>

enum { MOST_BYTES = 64 << 20, LEAST_ROWS = 16384, LEAST_GROUPS = 4, TEST_WORK = 4 };

/* A trial with no bounds yet cannot show what they will save, so its work counts at this share. */
#define PROMISE 0.5

typedef struct bounds {
    const sv_codebook *book;
    int64_t groups, span;
    int64_t capacity; /* the first positions have bounds, as far as the memory goes; the trial's come next */
    int64_t rows;     /* in the last pass */
    int32_t pass;
    float *lower;      /* for each tile, groups x rows */
    int32_t *winners;  /* each position's last */
    int32_t *passes;   /* the last to write the tile that starts at each position */
    int32_t *group_of; /* each unit */
    float *planes;     /* as they were in the last pass */
    float *drift;      /* for each group, how far a unit has moved since */
    float *room;       /* for each worker, `pitch` scores twice */
    int64_t pitch;
} bounds;

static int64_t most_rows(int64_t groups) {
    return MOST_BYTES / ((groups + 2) * (int64_t)sizeof(float));
}

/* Panels share a bound where they are so quickly scored that one each would cost more than it saves, or where
 * there is no room for more. */
static int64_t span_for(const sv_codebook *book, int64_t rows) {
    const int64_t panels = sv_panel_count(book),
                  few_cells = book->kernel.routines->panel > SV_PATCH ? 20 : 10;
    int64_t span = 1;
    while (span < SV_MOST_SPAN && 2 * span * LEAST_GROUPS <= panels &&
           (span * book->columns <= few_cells || most_rows(panels / span) < rows))
        span *= 2;
    return span;
}

static int32_t create(const sv_pruning_job *job, sv_pool *pool, void **state) {
    const sv_codebook *book = job->book;
    const int64_t span = span_for(book, job->rows), groups = sv_divide_up(sv_panel_count(book), span);
    const int64_t capacity = sv_min(job->rows, most_rows(groups)),
                  pitch = sv_round_up(job->tile_rows, SV_PAD);
    if (!job->repeats || capacity < sv_min(job->rows, LEAST_ROWS))
        return SV_OK;
    const int64_t positions = capacity + job->tile_rows;
    bounds made = {book, groups, span, capacity, .pitch = pitch};
    made.lower = SV_NEW(pool, (positions + job->tile_rows) * groups, float);
    made.winners = SV_NEW(pool, positions, int32_t);
    made.passes = SV_NEW(pool, positions, int32_t);
    made.group_of = SV_NEW(pool, book->units, int32_t);
    made.planes = SV_NEW(pool, sv_panel_count(book) * SV_PATCH * book->columns, float);
    made.drift = SV_NEW(pool, groups, float);
    made.room = SV_NEW(pool, 2 * pitch * job->workers, float);
    *state = sv_pool_copy(pool, &made, 1, sizeof made);
    return pool->status;
}

static int64_t prepare(void *state, int64_t rows, bool afresh) {
    bounds *own = state;
    const sv_codebook *book = own->book;
    const int64_t cells = SV_PATCH * book->columns;
    own->pass += afresh || rows != own->rows ? 2 : 1;
    own->rows = rows;
    memset(own->drift, 0, own->groups * sizeof *own->drift);
    for (int64_t panel = 0; panel < sv_panel_count(book); panel++) {
        float *drift = &own->drift[panel / own->span];
        *drift = fmaxf(*drift, sv_panel_distance(book, panel, own->planes + panel * cells));
        memcpy(own->planes + panel * cells, sv_panel_planes(book, panel), cells * sizeof(float));
    }
    for (int64_t slot = 0; slot < book->units; slot++)
        own->group_of[book->slots[slot]] = (int32_t)(slot / SV_PATCH / own->span);
    return own->capacity;
}

/* The group of the last winner comes first, and sets the score to beat. */
static void find(void *state, sv_shortlist *list, int64_t position, int worker) {
    const bounds *own = state;
    const int64_t rows = list->rows.count, start = position == SV_TRIAL ? own->capacity : position;
    const bool are_kept = own->passes[start] == own->pass - 1;
    const sv_ruler *ruler = &list->ruler;
    float *lower = own->lower + start * own->groups, *fresh = own->room + 2 * own->pitch * worker,
          *at_home = fresh + own->pitch;
    list->span = own->span;
    if (!are_kept)
        memset(lower, 0, rows * own->groups * sizeof *lower);
    for (int64_t row = 0; row < rows; row++) {
        list->homes[row] = own->group_of[own->winners[start + row]];
        lower[list->homes[row] * rows + row] = INFINITY;
        fresh[row] = SV_FAR;
    }
    sv_shortlist_try(list, SV_HOMES, list->every, rows);
    memcpy(at_home, list->least, rows * sizeof *at_home);
    for (int64_t group = 0; group < own->groups; group++) {
        float *bound = lower + group * rows;
        const int64_t count =
            list->routines->choose_rows(ruler, bound, own->drift[group], rows, list->chosen);
        for (int64_t row = 0; row < rows; row += SV_PAD) /* the next tile's */
            __builtin_prefetch(bound + rows * own->groups + row, 1, 2);
        sv_shortlist_try(list, group, list->chosen, count);
        for (int64_t i = 0; i < count; i++)
            fresh[list->chosen[i]] = list->least[i];
        list->routines->renew_bounds(ruler, bound, own->drift[group], rows, fresh);
    }
    memset(fresh, 0, rows * sizeof *fresh);
    list->routines->renew_bounds(ruler, fresh, 0, rows, at_home);
    for (int64_t row = 0; row < rows; row++)
        lower[list->homes[row] * rows + row] = fresh[row];
    memcpy(own->winners + start, list->nearest.best, rows * sizeof *own->winners);
    own->passes[start] = own->pass;
    list->work = (list->work + (double)(rows * own->groups * TEST_WORK)) * (are_kept ? 1 : PROMISE);
}

const sv_strategy sv_bounds = {true, create, prepare, find};

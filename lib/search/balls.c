/* A ball round each panel, a ball round each SV_PATCH of those, and so on. A row skips all that a far ball
 * holds. It keeps nothing for a row, and pays on large maps, whose panels are small. */
#include "base/numbers.h"
#include "search/strategy.h"

#include <math.h>
#include <string.h>

enum {
    LEAST_PANELS = 16,
    MOST_TOP_BALLS = 256, /* balls larger than these would seldom be missed */
    MOST_LEVELS = 6,
    LISTS = SV_PATCH + 2,
    TEST_WORK = 30
};

typedef struct ball_level {
    sv_codebook centres; /* ball b holds panel b of the level below */
    double *means;
    float *radii;
} ball_level;

typedef struct balls {
    const sv_codebook *book;
    ball_level levels[MOST_LEVELS];
    int64_t top;
    float *centre;  /* one, in every lane */
    int32_t *lists; /* for each worker and level, LISTS of `pitch` rows */
    float *so_far;  /* `pitch` for each worker */
    int64_t pitch;
} balls;

static int32_t create_level(ball_level *made, sv_pool *pool, const sv_codebook *book, int64_t count) {
    const int64_t padded = sv_round_up(count, SV_PATCH);
    int32_t *slots = SV_NEW(pool, padded, int32_t);
    made->means = SV_NEW(pool, count * book->columns, double);
    made->radii = SV_NEW(pool, padded, float);
    SV_TRY(sv_codebook_init_patches(&made->centres, pool, book, count, slots, NULL));
    for (int64_t slot = 0; slot < padded; slot++)
        slots[slot] = (int32_t)sv_min(slot, count - 1);
    return SV_OK;
}

static int32_t create(const sv_pruning_job *job, sv_pool *pool, void **state) {
    const sv_codebook *book = job->book;
    if (sv_panel_count(book) < LEAST_PANELS)
        return SV_OK;
    balls made = {book, .pitch = job->tile_rows + SV_PAD};
    SV_TRY(create_level(&made.levels[0], pool, book, sv_panel_count(book)));
    for (; made.levels[made.top].centres.units > MOST_TOP_BALLS; made.top++)
        SV_TRY(create_level(&made.levels[made.top + 1], pool, book,
                            sv_panel_count(&made.levels[made.top].centres)));
    made.centre = SV_NEW(pool, SV_PATCH * book->columns, float);
    made.lists = SV_NEW(pool, job->workers * (made.top + 1) * LISTS * made.pitch, int32_t);
    made.so_far = SV_NEW(pool, job->workers * made.pitch, float);
    *state = sv_pool_copy(pool, &made, 1, sizeof made);
    return pool->status;
}

static void place_centres(ball_level *own, const sv_codebook *below) {
    const int64_t columns = below->columns;
    memset(own->means, 0, own->centres.units * columns * sizeof *own->means);
    for (int64_t slot = 0; slot < own->centres.units * SV_PATCH; slot++) {
        const double *restrict w = below->weights + below->slots[slot] * columns;
        double *restrict mean = own->means + slot / SV_PATCH * columns;
        for (int64_t column = 0; column < columns; column++)
            mean[column] += w[column] / SV_PATCH;
    }
    own->centres.terms = below->terms;
    sv_codebook_set(&own->centres, own->means, below->centre);
}

/* Each ball holds `span` panels of units. */
static void measure_radii(const balls *tree, ball_level *own, int64_t span) {
    const sv_codebook *book = tree->book;
    for (int64_t ball = 0; ball < own->centres.units; ball++) {
        const float *centre = sv_panel_planes(&own->centres, ball / SV_PATCH) + ball % SV_PATCH;
        for (int64_t cell = 0; cell < SV_PATCH * book->columns; cell += SV_PATCH)
            for (int lane = 0; lane < SV_PATCH; lane++)
                tree->centre[cell + lane] = centre[cell];
        own->radii[ball] = 0;
        for (int64_t panel = ball * span; panel < sv_min((ball + 1) * span, sv_panel_count(book)); panel++)
            own->radii[ball] = fmaxf(own->radii[ball], sv_panel_distance(book, panel, tree->centre));
    }
}

static int64_t prepare(void *state, int64_t rows, bool afresh) {
    balls *tree = state;
    (void)afresh;
    for (int64_t height = 0, span = 1; height <= tree->top; height++, span *= SV_PATCH) {
        ball_level *own = &tree->levels[height];
        place_centres(own, height > 0 ? &tree->levels[height - 1].centres : tree->book);
        if (own->centres.has_zero)
            return 0;
        measure_radii(tree, own, span);
    }
    return rows;
}

/* Takes the nearest centre at each level, which leads to a unit that is near, if not the nearest. */
static void estimate_homes(const balls *tree, sv_shortlist *list, float *so_far, int32_t *nearest) {
    const int64_t rows = list->rows.count;
    const sv_codebook *top = &tree->levels[tree->top].centres;
    for (int64_t panel = 0; panel < sv_panel_count(top); panel++) {
        sv_shortlist_score(list, top, panel, list->every, rows);
        sv_shortlist_move_homes(list, list->least, panel, so_far);
    }
    for (int64_t height = tree->top; height >= 0; height--) {
        const sv_codebook *centres = &tree->levels[height].centres;
        const sv_pairs pairs = sv_shortlist_score(list, centres, SV_HOMES, list->every, rows);
        for (int64_t row = 0; row < rows; row++) {
            so_far[row] = INFINITY;
            nearest[row] = 0;
        }
        list->routines->keep_nearest(&pairs, centres->slots, &(sv_nearest){nearest, NULL, so_far, so_far},
                                     list->contenders);
        memcpy(list->homes, nearest, rows * sizeof *list->homes);
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
static void descend(const balls *tree, sv_shortlist *list, int32_t *lists, int64_t height, int64_t panel,
                    const int32_t *chosen, int64_t count) {
    const ball_level *own = &tree->levels[height];
    const sv_pairs pairs = sv_shortlist_score(list, &own->centres, panel, chosen, count);
    const int64_t first = panel * SV_PATCH;
    int32_t counts[SV_PATCH];
    list->routines->enter_balls(&pairs, &list->ruler, own->radii + first, lists, tree->pitch, counts);
    list->work += (double)(count * TEST_WORK);
    for (int64_t ball = 0; ball < sv_min(SV_PATCH, own->centres.units - first); ball++) {
        const int32_t *inside = lists + ball * tree->pitch;
        if (height == 0)
            sv_shortlist_try(list, first + ball, inside, counts[ball]);
        else if (counts[ball] > 0)
            descend(tree, list, lists + LISTS * tree->pitch, height - 1, first + ball, inside, counts[ball]);
    }
}

static void find(void *state, sv_shortlist *list, int64_t position, int worker) {
    const balls *tree = state;
    int32_t *lists = tree->lists + worker * (tree->top + 1) * LISTS * tree->pitch;
    (void)position;
    estimate_homes(tree, list, tree->so_far + worker * tree->pitch, lists + SV_PATCH * tree->pitch);
    sv_shortlist_try(list, SV_HOMES, list->every, list->rows.count);
    for (int64_t panel = 0; panel < sv_panel_count(&tree->levels[tree->top].centres); panel++)
        descend(tree, list, lists, tree->top, panel, list->every, list->rows.count);
}

const sv_strategy sv_balls = {false, create, prepare, find};

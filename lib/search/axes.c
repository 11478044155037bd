/* Scores every unit along a few principal axes of the units first. What lies off the axes can lower a score
 * by no more than 2 |x off| |w off|, which is one more product. It pays on wide rows, while the map is smooth
 * or where the rows' own spectrum falls. */
#include "base/numbers.h"
#include "search/principal.h"
#include "search/strategy.h"

#include <math.h>
#include <string.h>

enum {
    LEAST_COLUMNS = 24,
    LEAST_AXES = 4,
    MOST_AXES = 160,
    COLUMNS_PER_AXIS = 2,
    ROWS_PER_AXIS = 128, /* with fewer, finding the axes costs more than they save */
    MOST_PANELS = 4096,
    TEST_WORK = 2
};

typedef struct axes_scratch {
    float *reduced; /* each row along the axes, and its length off them */
    float *lower;   /* panels x pitch: the least score that a panel could have */
    float *slack, *so_far;
} axes_scratch;

typedef struct axes {
    const sv_codebook *book;
    sv_principal principal;
    int64_t wanted, most;
    sv_codebook reduced; /* the units as the rows are reduced */
    float *rebuilt;      /* one panel, from its parts along the axes */
    axes_scratch *rooms;
    int64_t pitch, stride;
} axes;

static int32_t create(const sv_pruning_job *job, sv_pool *pool, void **state) {
    const sv_codebook *book = job->book;
    const int64_t panels = sv_panel_count(book);
    const int64_t most = sv_min(sv_min(MOST_AXES, book->columns / COLUMNS_PER_AXIS),
                                sv_min(job->rows / ROWS_PER_AXIS, book->units / SV_PATCH * 2));
    if (book->metric != SV_EUCLIDEAN || book->depth > book->columns || book->columns < LEAST_COLUMNS ||
        most < LEAST_AXES || panels > MOST_PANELS)
        return SV_OK;
    axes made = {book, .wanted = job->repeats ? sv_max(LEAST_AXES, most / 8) : sv_max(LEAST_AXES, most / 2),
                 .most = most, .pitch = sv_round_up(job->tile_rows + SV_PAD, SV_PAD),
                 .stride = sv_round_up(most + 1, SV_PAD)};
    SV_TRY(sv_principal_init(&made.principal, pool, book, sv_round_up(most, SV_PAD)));
    made.reduced = *book;
    made.reduced.planes = SV_NEW(pool, panels * SV_PATCH * (most + 1), float);
    made.rebuilt = SV_NEW(pool, SV_PATCH * book->columns, float);
    made.rooms = SV_NEW(pool, job->workers, axes_scratch);
    for (int worker = 0; pool->status == SV_OK && worker < job->workers; worker++)
        made.rooms[worker] = (axes_scratch){SV_NEW(pool, job->tile_rows * made.stride, float),
                                            SV_NEW(pool, panels * made.pitch, float),
                                            SV_NEW(pool, made.pitch, float), SV_NEW(pool, made.pitch, float)};
    *state = sv_pool_copy(pool, &made, 1, sizeof made);
    return pool->status;
}

/* A unit's length off the axes comes from the difference itself: a difference of squares would bury it in
 * rounding. */
static void reduce_panel(axes *own, int64_t panel) {
    const sv_principal *principal = &own->principal;
    const sv_routines *routines = own->book->kernel.routines;
    const int64_t count = principal->count, columns = own->book->columns;
    const float *planes = sv_panel_planes(own->book, panel);
    float *reduced = sv_panel_planes(&own->reduced, panel), squares[SV_PATCH] = {0};
    routines->multiply(&(sv_product){count, SV_PATCH, columns, principal->axes, principal->stride, 1, planes,
                                     SV_PATCH, NULL, reduced, SV_PATCH});
    routines->multiply(&(sv_product){columns, SV_PATCH, count, principal->transposed, principal->most, 1,
                                     reduced, SV_PATCH, NULL, own->rebuilt, SV_PATCH});
    for (int64_t cell = 0; cell < columns * SV_PATCH; cell += SV_PATCH) {
#pragma GCC unroll 1
        for (int lane = 0; lane < SV_PATCH; lane++) {
            const float off = planes[cell + lane] - own->rebuilt[cell + lane];
            squares[lane] += off * off;
        }
    }
    for (int lane = 0; lane < SV_PATCH; lane++)
        reduced[count * SV_PATCH + lane] = -sqrtf(squares[lane]);
}

static int64_t prepare(void *state, int64_t rows, bool afresh) {
    axes *own = state;
    (void)afresh;
    if (own->book->terms != SV_PRODUCTS)
        return 0;
    sv_principal_follow(&own->principal, own->wanted);
    own->reduced.columns = own->reduced.depth = own->wanted + 1;
    for (int64_t panel = 0; panel < sv_panel_count(own->book); panel++)
        reduce_panel(own, panel);
    return rows;
}

/* Returns the reduced rows. Each axis adds its rounding to a score, and is not quite orthogonal to the rest.
 */
static sv_rows reduce_rows(const axes *own, sv_shortlist *list, const axes_scratch *in) {
    const int64_t count = own->principal.count, width = sv_round_up(count, SV_PAD);
    const float share = sv_rounding(own->book) * sqrtf((float)count), reach = (float)own->book->reach;
    sv_rows reduced = {in->reduced, own->stride, list->rows.count, .columns = count};
    list->routines->multiply(&(sv_product){reduced.count, width, own->book->columns, list->rows.x,
                                           list->rows.x_row, 1, own->principal.transposed,
                                           own->principal.most, NULL, in->reduced, own->stride});
    list->routines->measure_rows(&reduced, NULL, NULL, in->slack, NULL);
    for (int64_t row = 0; row < reduced.count; row++) {
        const float norm = list->norms[row], off = norm * (1 + share) - in->slack[row] + SV_UNDERFLOW;
        in->reduced[row * own->stride + count] = sqrtf(off > 0 ? off : 0);
        in->slack[row] = share * sqrtf(norm) * sqrtf(reach) + sv_rounding(own->book) * reach + SV_UNDERFLOW;
    }
    list->work += (double)(reduced.count * own->book->columns * width) / SV_PATCH;
    reduced.columns++;
    return reduced;
}

static void screen(const axes *own, sv_shortlist *list, const axes_scratch *in) {
    const sv_rows rows = list->rows;
    float *least = list->least;
    list->rows = reduce_rows(own, list, in);
    for (int64_t panel = 0; panel < sv_panel_count(own->book); panel++) {
        list->least = in->lower + panel * own->pitch;
        sv_shortlist_score(list, &own->reduced, panel, list->every, rows.count);
        sv_shortlist_move_homes(list, list->least, panel, in->so_far);
    }
    list->rows = rows;
    list->least = least;
}

/* More axes cost more to screen by, and leave fewer panels. The best number has the two about level. */
static void adapt(axes *own, double screening, double scoring) {
    const int64_t count = own->principal.count;
    const int64_t wanted = scoring > 2 * screening      ? 2 * count
                           : scoring > 0.6 * screening  ? count * 3 / 2
                           : scoring < 0.15 * screening ? count * 3 / 4
                                                        : count;
    own->wanted = sv_clamp(wanted, LEAST_AXES, own->most);
}

static void find(void *state, sv_shortlist *list, int64_t position, int worker) {
    axes *own = state;
    const axes_scratch *in = &own->rooms[worker];
    const int64_t rows = list->rows.count, panels = sv_panel_count(own->book);
    const sv_ruler in_scores = {list->ruler.scale, NULL, in->slack, list->ruler.limit, false};
    screen(own, list, in);
    const double screening = list->work;
    sv_shortlist_try(list, SV_HOMES, list->every, rows);
    for (int64_t row = 0; row < rows; row++)
        in->lower[list->homes[row] * own->pitch + row] = INFINITY;
    const double before = list->work;
    for (int64_t panel = 0; panel < panels; panel++)
        sv_shortlist_try(
            list, panel, list->chosen,
            list->routines->choose_rows(&in_scores, in->lower + panel * own->pitch, 0, rows, list->chosen));
    if (position == SV_TRIAL)
        adapt(own, screening, list->work - before);
    list->work += (double)(rows * panels * TEST_WORK);
}

const sv_strategy sv_axes = {false, create, prepare, find};

#include "map/gaussian.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum {
    STRIP = 32,
    STRIP_STEP = 8,
    SPREAD_PITCH = SV_OUTPUTS * STRIP + 8 /* not a power of two, which would crowd a few sets of the cache */
};

typedef struct smoothing {
    sv_gaussian *room;
    const sv_routines *routines;
    const double *down;
    int64_t width, height, parities, reach_across, reach_down;
    double *values; /* the first of the `taken` columns */
    int64_t columns, taken;
    int64_t left, strip; /* where the strip starts, and its padded width */
} smoothing;

static int64_t line_length(const sv_lattice *lattice) {
    return 2 * lattice->width + STRIP_STEP;
}

int32_t sv_gaussian_init(sv_gaussian *room, sv_pool *pool, const sv_lattice *lattice, const int64_t *points,
                         int64_t units) {
    const int64_t width = lattice->width, height = lattice->height,
                  taps = (1 + lattice->wraps_across) * units + 1;
    *room = (sv_gaussian){.lattice = lattice};
    room->units = points ? SV_NEW(pool, width * height, int64_t) : NULL;
    room->lines = SV_NEW(pool, 3 * line_length(lattice), double);
    room->held = SV_NEW(pool, height, sv_held_row);
    room->held_before = SV_NEW(pool, height + 1, int32_t);
    room->taps_before = SV_NEW(pool, height * (width + 1), int32_t);
    room->across_at = SV_NEW(pool, taps, int64_t);
    room->across_weights = SV_NEW(pool, taps * SV_OUTPUTS, double);
    room->down_at = SV_NEW(pool, height, int64_t);
    room->down_weights = SV_NEW(pool, height * SV_OUTPUTS, double);
    room->spread = SV_NEW(pool, height * SPREAD_PITCH, double);
    SV_TRY(pool->status);
    for (int64_t point = 0; points && point < width * height; point++)
        room->units[point] = -1;
    for (int64_t unit = 0; points && unit < units; unit++)
        room->units[points[unit]] = unit;
    return SV_OK;
}

/* NULL for a point with no unit. */
static inline double *values_at(const smoothing *job, int64_t point) {
    const int64_t unit = job->room->units ? job->room->units[point] : point;
    return unit < 0 ? NULL : job->values + unit * job->columns;
}

/* Writes the first of what lies from the place `low` to `high`, and returns how many do. */
static int64_t count_within(const int32_t *before, int64_t places, bool wraps, int64_t low, int64_t high,
                            int64_t *first) {
    if (!wraps || high - low + 1 >= places) {
        *first = wraps ? 0 : before[sv_max(low, 0)];
        return before[wraps ? places : sv_min(high + 1, places)] - *first;
    }
    *first = before[low < 0 ? low + places : low];
    const int64_t end = high + 1 + (low < 0 ? places : 0);
    return (end > places ? before[places] + before[end - places] : before[end]) - *first;
}

/* Returns how many taps it has written. */
static inline int64_t tap_row(smoothing job, sv_held_row held, int64_t taken) {
    int64_t *at = job.room->across_at + held.first_tap;
    double *weights = job.room->across_weights + held.first_tap * SV_OUTPUTS;
    int64_t count = 0;
    for (int64_t x = 0; x < job.width; x++) {
        const double *values = values_at(&job, held.row * job.width + x);
        double own[SV_OUTPUTS] = {0};
        bool any = false;
        for (int64_t column = 0; values && column < SV_OUTPUTS; column++) {
            own[column] = column < taken ? values[column] : 0;
            any |= own[column] != 0;
        }
        memcpy(weights + count * SV_OUTPUTS, own, sizeof own);
        held.before[x] = (int32_t)count;
        at[count] = job.width - x;
        count += any;
    }
    held.before[job.width] = (int32_t)count;
    if (!job.room->lattice->wraps_across)
        return count;
    memcpy(at + count, at, count * sizeof *at);
    memcpy(weights + count * SV_OUTPUTS, weights, count * SV_OUTPUTS * sizeof *weights);
    return 2 * count;
}

static void tap_rows(const smoothing *job) {
    sv_gaussian *room = job->room;
    int64_t count = 0;
    for (int64_t row = 0, taps = 0; row < job->height; row++) {
        room->held_before[row] = (int32_t)count;
        room->held[count] = (sv_held_row){row, taps, room->taps_before + count * (job->width + 1)};
        const int64_t more = job->taken == SV_OUTPUTS ? tap_row(*job, room->held[count], SV_OUTPUTS)
                                                      : tap_row(*job, room->held[count], job->taken);
        taps += more;
        count += more > 0;
    }
    room->held_before[job->height] = (int32_t)count;
}

/* For the rows of one parity to read: on a hexagonal lattice, the others lie half a step to the side. */
static void smooth_across(const smoothing *job, int64_t parity) {
    const sv_gaussian *room = job->room;
    for (int64_t i = 0; i < room->held_before[job->height]; i++) {
        const sv_held_row *held = &room->held[i];
        const int64_t shift = parity - sv_lattice_shift(room->lattice, held->row);
        int64_t first;
        const int64_t count =
            count_within(held->before, job->width, room->lattice->wraps_across, job->left - job->reach_across,
                         job->left + job->strip - 1 + job->reach_across, &first);
        first += held->first_tap;
        job->routines->convolve(
            room->spread + i * SPREAD_PITCH,
            room->lines + (shift + 1) * line_length(room->lattice) + job->left, job->strip,
            &(sv_taps){room->across_at + first, room->across_weights + first * SV_OUTPUTS, count});
    }
}

/* One row of the strip, which is column after column. */
static void hand_back(smoothing job, int64_t row, const double *made) {
    for (int64_t x = 0; x < sv_min(job.strip, job.width - job.left); x++) {
        double *values = values_at(&job, row * job.width + job.left + x);
        for (int64_t column = 0; values && column < SV_OUTPUTS; column++)
            if (column < job.taken)
                values[column] = made[column * job.strip + x];
    }
}

/* Makes SV_OUTPUTS rows of one parity, from `top` on. */
static void smooth_down(const smoothing *job, int64_t top) {
    const sv_gaussian *room = job->room;
    const int64_t step = job->parities, held = room->held_before[job->height],
                  length = job->taken * job->strip;
    const int64_t rows = sv_min(SV_OUTPUTS, sv_divide_up(job->height - top, step));
    int64_t first;
    const int64_t count =
        count_within(room->held_before, job->height, room->lattice->wraps_down, top - job->reach_down,
                     top + (rows - 1) * step + job->reach_down, &first);
    for (int64_t tap = 0; tap < count; tap++) {
        const int64_t source = first + tap - (first + tap < held ? 0 : held),
                      rise = top - room->held[source].row;
        room->down_at[tap] = source * SPREAD_PITCH;
        for (int64_t r = 0; r < SV_OUTPUTS; r++)
            room->down_weights[tap * SV_OUTPUTS + r] = r < rows ? job->down[llabs(rise + r * step)] : 0;
    }
    double made[SV_OUTPUTS * SV_OUTPUTS * STRIP];
    job->routines->convolve(made, room->spread, length, &(sv_taps){room->down_at, room->down_weights, count});
    for (int64_t r = 0; r < rows; r++)
        hand_back(*job, top + r * step, made + r * length);
}

/* The steps beyond which h is 0. On a lattice that wraps, it rises again after half way. */
static int64_t reach_of(const double *h, int64_t count) {
    int64_t steps = 0;
    while (steps < count && h[steps] != 0)
        steps++;
    return steps;
}

void sv_gaussian_smooth(sv_gaussian *room, const sv_routines *routines, const double *across,
                        const double *down, double *values, int64_t columns, int64_t count) {
    const int64_t width = room->lattice->width, height = room->lattice->height,
                  length = line_length(room->lattice);
    smoothing job = {room,
                     routines,
                     down,
                     width,
                     height,
                     1 + room->lattice->hexagonal,
                     reach_of(across, 2 * width) / 2,
                     reach_of(down, height),
                     .columns = columns};
    for (int64_t shift = -1; shift <= 1; shift++) {
        for (int64_t i = 0; i < length; i++) {
            const int64_t half_steps = llabs(2 * (i - width) + shift);
            room->lines[(shift + 1) * length + i] = half_steps < 2 * width ? across[half_steps] : 0;
        }
    }
    for (int64_t column = 0; column < count; column += SV_OUTPUTS) {
        job.values = values + column;
        job.taken = sv_min(SV_OUTPUTS, count - column);
        tap_rows(&job);
        for (job.left = 0; job.left < width; job.left += STRIP) {
            job.strip = sv_min(STRIP, sv_round_up(width - job.left, STRIP_STEP));
            for (int64_t parity = 0; parity < job.parities; parity++) {
                smooth_across(&job, parity);
                for (int64_t top = parity; top < height; top += job.parities * SV_OUTPUTS)
                    smooth_down(&job, top);
            }
        }
    }
}

#include "map/gaussian.h"

#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

enum { RUN_STEP = 8, RUN = 32 };

typedef struct smoothing {
    sv_gaussian *room;
    const sv_routines *routines;
    const double *down;
    int64_t width, height, parities, reach_across, reach_down;
    double *values; /* the first of this slice's columns */
    int64_t columns, taken;
} smoothing;

static int64_t line_length(const sv_gaussian *room) {
    return room->lattice->width + room->pitch;
}

static sv_sources new_sources(sv_pool *pool, int64_t places) {
    return (sv_sources){SV_NEW(pool, places, int64_t), SV_NEW(pool, places + 1, int64_t), 0};
}

int32_t sv_gaussian_init(sv_gaussian *room, sv_pool *pool, const sv_lattice *lattice, const int64_t *points,
                         int64_t units) {
    const int64_t width = lattice->width, height = lattice->height, most_taps = 2 * sv_max(width, height);
    *room = (sv_gaussian){lattice, .pitch = sv_round_up(width, RUN_STEP)};
    room->units = points ? SV_NEW(pool, width * height, int64_t) : NULL;
    room->lines = SV_NEW(pool, 3 * line_length(room), double);
    room->spread = SV_NEW(pool, height * (1 + lattice->hexagonal) * SV_OUTPUTS * room->pitch, double);
    room->made = SV_NEW(pool, room->pitch * SV_OUTPUTS * SV_OUTPUTS, double);
    room->cells = new_sources(pool, width);
    room->rows = new_sources(pool, height);
    room->at = SV_NEW(pool, most_taps, int64_t);
    room->weights = SV_NEW(pool, most_taps * SV_OUTPUTS, double);
    SV_TRY(pool->status);
    for (int64_t point = 0; points && point < width * height; point++)
        room->units[point] = -1;
    for (int64_t unit = 0; points && unit < units; unit++)
        room->units[points[unit]] = unit;
    return SV_OK;
}

/* NULL for a point with no unit. */
static double *values_at(const smoothing *job, int64_t point) {
    const int64_t unit = job->room->units ? job->room->units[point] : point;
    return unit < 0 ? NULL : job->values + unit * job->columns;
}

/* Writes the first of the sources from the place `low` to `high`, and returns their number. */
static int64_t sources_within(const sv_sources *sources, int64_t places, bool wraps, int64_t low,
                              int64_t high, int64_t *first) {
    if (!wraps || high - low + 1 >= places) {
        *first = wraps ? 0 : sources->before[sv_max(low, 0)];
        return sources->before[wraps ? places : sv_min(high + 1, places)] - *first;
    }
    *first = sources->before[low < 0 ? low + places : low];
    const int64_t end = high + 1 + (low < 0 ? places : 0);
    return (end > places ? sources->count + sources->before[end - places] : sources->before[end]) - *first;
}

/* The taps of one row: the values themselves are the weights, of lines of h. */
static void tap_cells(const smoothing *job, int64_t row) {
    sv_gaussian *room = job->room;
    int64_t count = 0;
    for (int64_t x = 0; x < job->width; x++) {
        const double *values = values_at(job, row * job->width + x);
        double *weights = room->weights + count * SV_OUTPUTS;
        bool any = false;
        for (int64_t column = 0; values && column < SV_OUTPUTS; column++) {
            weights[column] = column < job->taken ? values[column] : 0;
            any |= weights[column] != 0;
        }
        room->cells.before[x] = count;
        room->at[count] = job->width - x;
        count += any;
    }
    room->cells.before[job->width] = room->cells.count = count;
    if (room->lattice->wraps_across) {
        memcpy(room->at + count, room->at, count * sizeof *room->at);
        memcpy(room->weights + count * SV_OUTPUTS, room->weights, count * SV_OUTPUTS * sizeof *room->weights);
    }
}

/* A hexagonal row is read by rows of both parities, so it is kept twice. */
static double *spread_row(const smoothing *job, int64_t row, int64_t readers) {
    return job->room->spread + (row * job->parities + readers) * SV_OUTPUTS * job->room->pitch;
}

static void smooth_across(const smoothing *job, double *spread, const double *line) {
    const sv_gaussian *room = job->room;
    for (int64_t x = 0, first; x < room->pitch; x += RUN) {
        const int64_t length = sv_min(RUN, room->pitch - x);
        const int64_t count =
            sources_within(&room->cells, job->width, room->lattice->wraps_across, x - job->reach_across,
                           x + length - 1 + job->reach_across, &first);
        double *out[SV_OUTPUTS];
        for (int column = 0; column < SV_OUTPUTS; column++)
            out[column] = spread + column * room->pitch + x;
        job->routines->convolve(out, line + x, length,
                                &(sv_taps){room->at + first, room->weights + first * SV_OUTPUTS, count});
    }
}

static void smooth_rows(const smoothing *job) {
    sv_gaussian *room = job->room;
    sv_sources *rows = &room->rows;
    rows->count = 0;
    for (int64_t row = 0; row < job->height; row++) {
        rows->before[row] = rows->count;
        tap_cells(job, row);
        if (room->cells.count == 0)
            continue;
        for (int64_t readers = 0; readers < job->parities; readers++) {
            const int64_t shift = readers - sv_lattice_shift(room->lattice, row);
            smooth_across(job, spread_row(job, rows->count, readers),
                          room->lines + (shift + 1) * line_length(room));
        }
        rows->places[rows->count++] = row;
    }
    rows->before[job->height] = rows->count;
}

/* Makes SV_OUTPUTS rows of one parity, from `top` on, and hands them back to the values. */
static void smooth_down(const smoothing *job, int64_t top) {
    const sv_gaussian *room = job->room;
    const int64_t step = job->parities, whole = SV_OUTPUTS * room->pitch, length = job->taken * room->pitch;
    const int64_t made = sv_min(SV_OUTPUTS, sv_divide_up(job->height - top, step));
    int64_t first;
    const int64_t count =
        sources_within(&room->rows, job->height, room->lattice->wraps_down, top - job->reach_down,
                       top + (made - 1) * step + job->reach_down, &first);
    for (int64_t tap = 0; tap < count; tap++) {
        const int64_t source = first + tap - (first + tap < room->rows.count ? 0 : room->rows.count);
        room->at[tap] = spread_row(job, source, top % step) - room->spread;
        for (int64_t r = 0; r < SV_OUTPUTS; r++)
            room->weights[tap * SV_OUTPUTS + r] =
                r < made ? job->down[llabs(top + r * step - room->rows.places[source])] : 0;
    }
    double *out[SV_OUTPUTS];
    for (int r = 0; r < SV_OUTPUTS; r++)
        out[r] = room->made + r * whole;
    job->routines->convolve(out, room->spread, length, &(sv_taps){room->at, room->weights, count});
    for (int64_t r = 0; r < made; r++) {
        for (int64_t x = 0; x < job->width; x++) {
            double *values = values_at(job, (top + r * step) * job->width + x);
            for (int64_t column = 0; values && column < job->taken; column++)
                values[column] = out[r][column * room->pitch + x];
        }
    }
}

/* The steps beyond which h is 0. On a lattice that wraps, it rises again after half way. */
static int64_t reach_of(const double *h, int64_t count) {
    int64_t steps = 0;
    while (steps < count && h[steps] != 0)
        steps++;
    return steps;
}

void sv_gaussian_smooth(sv_gaussian *room, const sv_routines *routines, const double *across,
                        const double *down, double *values, int64_t columns) {
    const int64_t width = room->lattice->width, height = room->lattice->height;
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
        for (int64_t i = 0; i < line_length(room); i++) {
            const int64_t half_steps = llabs(2 * (i - width) + shift);
            room->lines[(shift + 1) * line_length(room) + i] =
                half_steps < 2 * width ? across[half_steps] : 0;
        }
    }
    for (int64_t column = 0; column < columns; column += SV_OUTPUTS) {
        job.values = values + column;
        job.taken = sv_min(SV_OUTPUTS, columns - column);
        smooth_rows(&job);
        for (int64_t top = 0; top < height; top += job.parities * SV_OUTPUTS)
            for (int64_t parity = 0; parity < sv_min(job.parities, height - top); parity++)
                smooth_down(&job, top + parity);
    }
}

/* Smoothing over the lattice, and Eq. 9. */
#include "base/numbers.h"
#include "map/neighbourhood.h"

#include <math.h>
#include <stdlib.h>

static double *slice_at(double *slices, int64_t unit) {
    return slices + unit * SV_SLICE;
}

static void add_tap(sv_neighbourhood *near, int64_t *count, int64_t at, double weight) {
    near->taps[*count] = (int32_t)at;
    near->tap_weights[*count] = weight;
    *count += weight != 0;
}

/* Taps that add the units from `first` up to `end` of a row, as differences of its running sums. */
static void add_run(sv_neighbourhood *near, int64_t *count, int64_t row, int64_t first, int64_t end) {
    const int64_t width = near->lattice->width;
    first = sv_max(first, 0);
    end = sv_min(end, width);
    if (first < end) {
        add_tap(near, count, row * (width + 1) + end, 1);
        add_tap(near, count, row * (width + 1) + first, -1);
    }
}

static int64_t tap_bubble(sv_neighbourhood *near, int64_t x, int64_t y) {
    const sv_lattice *lattice = near->lattice;
    const int64_t width = lattice->width;
    int64_t count = 0;
    for (int64_t row = 0; row < lattice->height; row++) {
        const double room = sv_square(near->sigma) - near->down[llabs(row - y)];
        if (room < 0)
            continue;
        const double centre =
            (double)x + (double)(sv_lattice_shift(lattice, y) - sv_lattice_shift(lattice, row)) / 2;
        int64_t first = (int64_t)ceil(centre - sqrt(room)), end = (int64_t)floor(centre + sqrt(room)) + 1;
        if (lattice->wraps_across) {
            const int64_t length = sv_min(end - first, width);
            first = (first % width + width) % width;
            end = first + length;
            add_run(near, &count, row, 0, end - width);
        }
        add_run(near, &count, row, first, end);
    }
    return count;
}

static void smooth_by_bubble(sv_neighbourhood *near) {
    const int64_t width = near->lattice->width, units = width * near->lattice->height;
    for (int64_t unit = 0; unit < units; unit++) {
        const double *own = slice_at(near->slices, unit);
        double *sum = slice_at(near->between, unit + unit / width); /* each row's first sum stays 0 */
        for (int64_t i = 0; i < SV_SLICE; i++)
            sum[SV_SLICE + i] = sum[i] + own[i];
    }
    for (int64_t unit = 0; unit < units; unit++) {
        const int64_t count = tap_bubble(near, unit % width, unit / width);
        near->routines->blend(slice_at(near->slices, unit), near->between, near->taps, near->tap_weights,
                              count);
    }
}

static void add_multiple(double *restrict to, const double *restrict from, double weight, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        to[i] += weight * from[i];
}

/* Online PPoSOM smooths one column twice for every row, so this runs along the units, not along a slice. */
static void smooth_polar_column(sv_neighbourhood *near, double *values) {
    const int64_t width = near->lattice->width, height = near->lattice->height, units = width * height;
    double *twice = near->slices,
           *turned = near->between; /* each ring is laid out twice, to turn it in one run */
    for (int64_t copy = 0; copy < 2 * height; copy++)
        memcpy(twice + copy * width, values + copy / 2 * width, width * sizeof *values);
    memset(turned, 0, 2 * units * sizeof *turned);
    for (int64_t turn = 0; turn < width; turn++)
        if (near->across[2 * turn] != 0)
            add_multiple(turned, twice + turn, near->across[2 * turn], 2 * units - width);
    for (int64_t ring = 0; ring < height; ring++)
        memcpy(twice + ring * width, turned + 2 * ring * width, width * sizeof *values);
    memcpy(values, twice, units * sizeof *values);
    for (int64_t rise = 1; rise < height && near->down[rise] != 0; rise++) {
        add_multiple(values, twice + rise * width, near->down[rise], units - rise * width);
        add_multiple(values + rise * width, twice, near->down[rise], units - rise * width);
    }
}

static int64_t point_of(const sv_neighbourhood *near, int64_t unit) {
    return near->points ? near->points[unit] : unit;
}

static void smooth_sparse_column(sv_neighbourhood *near, double *values) {
    memset(near->column, 0, near->lattice->width * near->lattice->height * sizeof *values);
    for (int64_t unit = 0; unit < near->units; unit++)
        near->column[near->points[unit]] = values[unit];
    smooth_polar_column(near, near->column);
    for (int64_t unit = 0; unit < near->units; unit++)
        values[unit] = near->column[near->points[unit]];
}

static void smooth_slices_by_bubble(sv_neighbourhood *near, double *values, int64_t columns) {
    const int64_t points = near->lattice->width * near->lattice->height;
    for (int64_t column = 0; column < columns; column += SV_SLICE) {
        const size_t bytes = sv_min(SV_SLICE, columns - column) * sizeof(double);
        if (columns - column < SV_SLICE || near->points)
            memset(near->slices, 0, points * SV_SLICE * sizeof(double));
        for (int64_t unit = 0; unit < near->units; unit++)
            memcpy(slice_at(near->slices, point_of(near, unit)), values + unit * columns + column, bytes);
        smooth_by_bubble(near);
        for (int64_t unit = 0; unit < near->units; unit++)
            memcpy(values + unit * columns + column, slice_at(near->slices, point_of(near, unit)), bytes);
    }
}

void sv_smooth(sv_neighbourhood *near, double *values, int64_t columns) {
    if (near->totals && columns == 1)
        (near->points ? smooth_sparse_column : smooth_polar_column)(near, values);
    else if (near->bubble)
        smooth_slices_by_bubble(near, values, columns);
    else
        sv_gaussian_smooth(&near->gaussian, near->routines, near->across, near->down, values, columns,
                           columns);
}

typedef struct sharing {
    sv_neighbourhood *near;
    double *values;
    int64_t columns;
} sharing;

static int32_t smooth_slice(void *context, int64_t slice, int worker) {
    const sharing *job = context;
    sv_neighbourhood *near = job->near;
    SV_SCOPED_POOL(pool);
    sv_gaussian room = near->gaussian;
    if (worker > 0)
        SV_TRY(sv_gaussian_init(&room, &pool, near->lattice, near->points, near->units));
    sv_gaussian_smooth(&room, near->routines, near->across, near->down, job->values + slice * SV_SLICE,
                       job->columns, sv_min(SV_SLICE, job->columns - slice * SV_SLICE));
    return SV_OK;
}

int32_t sv_smooth_in_team(sv_neighbourhood *near, double *values, int64_t columns, sv_team *team) {
    if (!near->bubble && columns > SV_SLICE)
        return sv_team_run(team, sv_divide_up(columns, SV_SLICE), smooth_slice, NULL,
                           &(sharing){near, values, columns});
    sv_smooth(near, values, columns);
    return SV_OK;
}

static void divide_by_totals(const sv_neighbourhood *near, double *values, int64_t columns) {
    for (int64_t unit = 0; unit < near->units; unit++) {
        const double share = 1 / near->totals[unit];
        for (int64_t column = 0; column < columns; column++)
            values[unit * columns + column] *= share;
    }
}

void sv_apply_h(sv_neighbourhood *near, double *values, int64_t columns) {
    sv_smooth(near, values, columns);
    divide_by_totals(near, values, columns);
}

void sv_apply_h_transposed(sv_neighbourhood *near, double *values, int64_t columns) {
    divide_by_totals(near, values, columns);
    sv_smooth(near, values, columns);
}

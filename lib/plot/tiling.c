#include "plot/tiling.h"

#include "base/numbers.h"
#include "map/map.h"
#include "plot/cells.h"

#include <inttypes.h>
#include <math.h>

sv_tiling sv_tiling_of(sv_lattice units, double side, double most_pitch) {
    sv_tiling tiling = {units, 1, 1, units.width, units.height, units.width * units.height};
    const sv_xy size = sv_tiling_size(&tiling);
    tiling.pitch = fmin(side / fmax(size.x, size.y), most_pitch);
    return tiling;
}

sv_tiling sv_map_tiling(const sv_map *map, double side, double most_pitch) {
    return sv_tiling_of(map->lattice, side, most_pitch);
}

sv_tiling sv_tiling_merged(sv_tiling tiling, int64_t most_cells) {
    while (tiling.cells > sv_max(most_cells, 1)) {
        tiling.block++;
        tiling.across = sv_divide_up(tiling.units.width, tiling.block);
        tiling.down = sv_divide_up(tiling.units.height, tiling.block);
        tiling.cells = tiling.across * tiling.down;
    }
    return tiling;
}

static bool has_hexagons(const sv_tiling *tiling) {
    return tiling->units.hexagonal && tiling->block == 1;
}

static double row_pitch(const sv_tiling *tiling) {
    return tiling->pitch * sv_lattice_row_step(&tiling->units);
}

sv_xy sv_tiling_size(const sv_tiling *tiling) {
    return (sv_xy){
        tiling->pitch *
            ((double)tiling->units.width + (tiling->units.hexagonal && tiling->units.height > 1 ? 0.5 : 0)),
        row_pitch(tiling) * ((double)tiling->units.height + (tiling->units.hexagonal ? 1.0 / 3 : 0))};
}

/* A cell's first column and row of units, and how many it has of each. */
typedef struct unit_block {
    int64_t column, row, columns, rows;
} unit_block;

static unit_block block_of(const sv_tiling *tiling, int64_t cell) {
    const int64_t column = cell % tiling->across * tiling->block, row = cell / tiling->across * tiling->block;
    return (unit_block){column, row, sv_min(tiling->block, tiling->units.width - column),
                        sv_min(tiling->block, tiling->units.height - row)};
}

/* In halves of a column and sixths of a row, every corner is a whole number, which is short to write. A
 * hexagon's box runs between the middles of its slanted sides. */
static sv_box whole_box(const sv_tiling *tiling, int64_t cell) {
    const unit_block units = block_of(tiling, cell);
    const double left = (double)(2 * units.column + (has_hexagons(tiling) ? units.row % 2 : 0));
    const double top = (double)(6 * units.row + tiling->units.hexagonal);
    return (sv_box){left, top, left + 2 * (double)units.columns, top + 6 * (double)units.rows};
}

static sv_box cell_box(const sv_tiling *tiling, int64_t cell) {
    const sv_box box = whole_box(tiling, cell);
    const double x = tiling->pitch / 2, y = row_pitch(tiling) / 6;
    return (sv_box){box.left * x, box.top * y, box.right * x, box.bottom * y};
}

sv_xy sv_cell_centre(const sv_tiling *tiling, int64_t cell) {
    const sv_box box = cell_box(tiling, cell);
    return (sv_xy){(box.left + box.right) / 2, (box.top + box.bottom) / 2};
}

double sv_cell_radius(const sv_tiling *tiling) {
    return (has_hexagons(tiling) ? tiling->pitch : row_pitch(tiling) * (double)tiling->block) / 2;
}

int64_t sv_cell_of_unit(const sv_tiling *tiling, int64_t unit) {
    if (unit < 0)
        return -1;
    return unit / tiling->units.width / tiling->block * tiling->across +
           unit % tiling->units.width / tiling->block;
}

int64_t sv_nearest_unit(const sv_tiling *tiling, sv_xy at) {
    const double down = at.y / row_pitch(tiling) - (tiling->units.hexagonal ? 2.0 / 3 : 0.5);
    int64_t nearest = -1;
    double least = INFINITY;
    for (int below = 0; below < 2; below++) {
        const int64_t row = sv_clamp((int64_t)floor(down) + below, 0, tiling->units.height - 1);
        const double along = at.x / tiling->pitch - (double)(1 + sv_lattice_shift(&tiling->units, row)) / 2;
        const int64_t column = sv_clamp(llround(along), 0, tiling->units.width - 1);
        const double distance = sv_square((along - (double)column) * tiling->pitch) +
                                sv_square((down - (double)row) * row_pitch(tiling));
        if (distance < least) {
            least = distance;
            nearest = row * tiling->units.width + column;
        }
    }
    return nearest;
}

int sv_later_neighbours(const sv_tiling *tiling, int64_t cell, sv_neighbour neighbours[3]) {
    const int64_t row = cell / tiling->across, slant = !has_hexagons(tiling) ? 0 : row % 2 ? 1 : -1;
    const int64_t steps[3][2] = {{1, 0}, {0, 1}, {slant, 1}};
    int count = 0;
    for (int side = 0; side < (slant ? 3 : 2); side++) {
        const int64_t right = steps[side][0], down = steps[side][1];
        const int64_t x = cell % tiling->across + right, y = row + down;
        const bool is_past_seam = x < 0 || x == tiling->across || y == tiling->down;
        if (!is_past_seam || (tiling->units.wraps_across && down < tiling->down))
            neighbours[count++] = (sv_neighbour){(y < tiling->down ? y : 0) * tiling->across +
                                                     (x + tiling->across) % tiling->across,
                                                 {(double)right - (double)(down * slant) / 2, (double)down},
                                                 is_past_seam};
    }
    return count;
}

double sv_cell_mean(const sv_tiling *tiling, int64_t cell, const double *values, int64_t stride) {
    const unit_block units = block_of(tiling, cell);
    double mean = 0;
    for (int64_t row = units.row; row < units.row + units.rows; row++)
        for (int64_t column = units.column; column < units.column + units.columns; column++)
            mean +=
                values[(row * tiling->units.width + column) * stride] / (double)(units.rows * units.columns);
    return mean;
}

static void outline_cell(sv_canvas *canvas, const void *tiling, int64_t cell) {
    const sv_box box = whole_box(tiling, cell);
    const int64_t left = (int64_t)box.left, top = (int64_t)box.top;
    if (has_hexagons(tiling))
        sv_buffer_printf(&canvas->svg, "M%" PRId64 " %" PRId64 "l1-2 1 2v4l-1 2-1-2z", left, top + 1);
    else
        sv_buffer_printf(&canvas->svg, "M%" PRId64 " %" PRId64 "h%.0fv%.0fH%" PRId64 "z", left, top,
                         box.right - box.left, box.bottom - box.top, left);
}

int32_t sv_fill_tiling(sv_canvas *canvas, const sv_tiling *tiling, const sv_colour *colours) {
    const sv_xy size = sv_tiling_size(tiling);
    sv_canvas_include(canvas, (sv_box){0, 0, size.x, size.y});
    sv_buffer_printf(&canvas->svg, "<g transform=\"scale(%g %g)\">\n", tiling->pitch / 2,
                     row_pitch(tiling) / 6);
    SV_TRY(sv_draw_cells(
        canvas, &(sv_cells){tiling->cells, colours, outline_cell, tiling, 1.6 / tiling->pitch, false}));
    sv_buffer_puts(&canvas->svg, "</g>\n");
    return SV_OK;
}

static void path_side(sv_canvas *canvas, const sv_tiling *tiling, int64_t cell, sv_xy way) {
    const sv_box box = cell_box(tiling, cell);
    sv_xy from = way.x + way.y > 0 ? (sv_xy){box.right, box.bottom} : (sv_xy){box.left, box.top};
    sv_xy to = way.x > way.y ? (sv_xy){box.right, box.top} : (sv_xy){box.left, box.bottom};
    if (has_hexagons(tiling)) {
        const sv_xy here = sv_cell_centre(tiling, cell);
        const double towards = atan2(-way.y * row_pitch(tiling), way.x * tiling->pitch);
        const double corner = tiling->pitch / sqrt(3);
        from = sv_point_at(here, corner, towards - M_PI / 6);
        to = sv_point_at(here, corner, towards + M_PI / 6);
    }
    sv_path_to(canvas, from, false);
    sv_path_to(canvas, to, true);
}

void sv_draw_sides(sv_canvas *canvas, const sv_tiling *tiling, const int64_t *groups, sv_colour colour,
                   double width) {
    sv_buffer_puts(&canvas->svg, "<g stroke-linecap=\"round\">");
    sv_begin_path(canvas, SV_NO_COLOUR, colour, width);
    for (int64_t cell = 0; cell < tiling->cells; cell++) {
        sv_neighbour neighbours[3];
        const int count = sv_later_neighbours(tiling, cell, neighbours);
        for (const sv_neighbour *next = neighbours; next < neighbours + count; next++) {
            if (groups ? groups[cell] == groups[next->cell] : next->is_past_seam)
                continue;
            path_side(canvas, tiling, cell, next->way);
            if (next->is_past_seam)
                path_side(canvas, tiling, next->cell, (sv_xy){-next->way.x, -next->way.y});
        }
    }
    sv_end_path(canvas);
    sv_buffer_puts(&canvas->svg, "</g>\n");
}

/* The views `map` and `hits` of a polar map. */
#include "plot/views.h"

#include "base/numbers.h"
#include "plot/callouts.h"
#include "plot/cells.h"
#include "plot/dial.h"
#include "plot/tiling.h"

#include <somviz/polar.h>

#include <stdlib.h>

enum { BINS_ACROSS = 96, PEAK = 7, MOST_WEDGES = 36000, MOST_NEURON_DOTS = 12000 };

#define FARTHEST 1.6 /* in outer rings: one far row must not shrink all the others to a dot */

static const sv_point centre = {0, 0};

static void explain(sv_page *page) {
    sv_say(&page->caption, "Direction is the attribute that a row leans to. Distance from the centre is its "
                           "magnitude after scaling.");
}

static int32_t project(sv_panel *panel) {
    const sv_scene *scene = panel->scene;
    SV_TRY(sv_panel_make_spots(panel));
    if (scene->rows > 0)
        SV_TRY(sv_project(panel->map, &scene->plot->rows.data, panel->x, panel->y));
    if (scene->all_rows > scene->rows)
        SV_TRY(sv_project(panel->map, &scene->plot->new_rows.data, panel->x + scene->rows,
                          panel->y + scene->rows));
    sv_note_empty_rows(panel);
    return SV_OK;
}

static double reach_of(const sv_panel *panel) {
    const double rings = (double)sv_map_rings(panel->map);
    double reach = rings;
    for (int64_t row = 0; row < panel->scene->all_rows; row++)
        reach = fmax(reach, hypot(panel->x[row], panel->y[row]));
    return fmin(reach, FARTHEST * rings);
}

/* Turns places in rings to pixels, and counts the rows of each arc. */
static void fit_to_dial(sv_panel *panel, const sv_dial *dial, double reach) {
    int64_t beyond = 0;
    for (int64_t row = 0; row < panel->scene->all_rows; row++) {
        const double radius = hypot(panel->x[row], panel->y[row]),
                     angle = atan2(panel->y[row], panel->x[row]);
        if (isnan(radius))
            continue;
        beyond += radius > reach;
        sv_arcs_load(&dial->arcs, angle, 1);
        const sv_point spot = sv_point_at(centre, fmin(radius, reach) * dial->ring, angle);
        panel->x[row] = spot.x;
        panel->y[row] = spot.y;
    }
    if (beyond > 0)
        sv_say(&panel->page->notes, "Rows far past the outer ring are drawn at the rim (%s).",
               sv_count_text(beyond).text);
}

/* The neurons' places: angles, and radii in rings. Neurons at one angle are a spoke. */
typedef struct neurons {
    int64_t count, spokes;
    double *radii, *angles;
    double *spoke_angles; /* rising */
    double turn;          /* the least angle between spokes */
} neurons;

#define SAME_ANGLE 1e-7

static int32_t find_neurons(const sv_map *map, sv_pool *pool, neurons *all) {
    const int64_t count = sv_map_units(map);
    double *spokes = SV_NEW(pool, count, double);
    *all = (neurons){count, 1, SV_NEW(pool, count, double), SV_NEW(pool, count, double), spokes, 0};
    SV_TRY(pool->status);
    SV_TRY(sv_map_positions(map, all->radii, all->angles));
    for (int64_t unit = 0; unit < count; unit++) {
        const double x = all->radii[unit], y = all->angles[unit], angle = atan2(y, x);
        all->radii[unit] = hypot(x, y);
        spokes[unit] = all->angles[unit] = angle < -SAME_ANGLE ? angle + 2 * M_PI : angle;
    }
    qsort(spokes, count, sizeof *spokes, sv_compare_doubles);
    all->turn = spokes[0] + 2 * M_PI - spokes[count - 1];
    for (int64_t unit = 1; unit < count; unit++) {
        const double gap = spokes[unit] - spokes[all->spokes - 1];
        if (gap > SAME_ANGLE) {
            all->turn = fmin(all->turn, gap);
            spokes[all->spokes++] = spokes[unit];
        }
    }
    return SV_OK;
}

static sv_point neuron_spot(const neurons *all, const sv_dial *dial, int64_t unit) {
    return sv_point_at(centre, all->radii[unit] * dial->ring, all->angles[unit]);
}

/* Pixels from a neuron to the next on its ring. */
static double neuron_room(const neurons *all, const sv_dial *dial, int64_t unit) {
    return all->radii[unit] * dial->ring * all->turn;
}

static void draw_neurons(sv_canvas *canvas, const neurons *all, const sv_dial *dial) {
    if (all->count > MOST_NEURON_DOTS)
        return;
    sv_begin_path(canvas, sv_blend(SV_MUTED, SV_PAPER, all->spokes > 32 ? 0.5 : 0.2), SV_NO_COLOUR, 0);
    for (int64_t unit = 0; unit < all->count; unit++) {
        const sv_point at = neuron_spot(all, dial, unit);
        sv_shape_path(&canvas->svg, SV_DISC_SHAPE, at.x, at.y,
                      fmax(0.3, fmin(1.3, neuron_room(all, dial, unit) / 5)));
    }
    sv_end_path(canvas);
}

/* Hue is the class or value of a bin's rows. Where it is a class, or nothing, depth is their number. */
static sv_colour density_colour(const sv_key *key, const sv_colour_bar *bar, sv_marker marker, int64_t rows) {
    if (rows == 0)
        return SV_NO_COLOUR;
    if (key->values)
        return marker.colour;
    if (!key->classes.of_row)
        return sv_bar_colour(bar, (double)rows);
    return sv_blend(SV_PAPER, marker.colour, 0.14 + 0.86 * sv_bar_fraction(bar, (double)rows));
}

/* Each class's marker goes on the fullest bin that it leads, so colour is not the only clue. */
static void mark_peaks(sv_canvas *canvas, const sv_key *key, const sv_tiling *tiling, const sv_bins *bins,
                       const int64_t *leaders) {
    for (int entry = 0; entry < key->count; entry++) {
        int64_t peak = -1;
        for (int64_t bin = 0; bin < bins->count; bin++)
            if (leaders[bin] == key->entries[entry].index &&
                (peak < 0 || bins->sizes[bin] > bins->sizes[peak]) &&
                sv_canvas_is_free(canvas, sv_box_around(sv_cell_centre(tiling, bin), PEAK, PEAK)))
                peak = bin;
        if (peak < 0)
            continue;
        sv_canvas_reserve(canvas, sv_box_around(sv_cell_centre(tiling, peak), PEAK, PEAK));
        sv_draw_circle(canvas, sv_cell_centre(tiling, peak), PEAK, SV_PAPER, SV_MUTED);
        sv_draw_marker(canvas, sv_class_marker(entry), sv_cell_centre(tiling, peak), 4, SV_NO_COLOUR);
    }
}

static void say_density(const sv_panel *panel, const sv_colour_bar *bar) {
    const sv_key *key = panel->key;
    sv_say(&panel->page->notes, "%s rows are drawn as density: %s.", sv_count_text(panel->scene->rows).text,
           key->values ? "each hexagon has the mean of its rows"
           : key->classes.of_row
               ? "each hexagon has the colour of its commonest class, deeper where it has more rows"
               : "each hexagon is darker where it has more rows");
    if (!key->values)
        sv_draw_colour_bar(&panel->page->bars, bar, SV_BAR_WIDTH);
}

static int32_t draw_density(const sv_panel *panel, const sv_dial *dial) {
    SV_SCOPED_POOL(pool);
    const int64_t rows = panel->scene->rows, across = panel->among > 1 ? BINS_ACROSS / 2 : BINS_ACROSS;
    const sv_tiling tiling =
        sv_tiling_of((sv_lattice){.width = across, .height = across * 15 / 13, .hexagonal = true},
                     2 * dial->radius, INFINITY);
    int64_t *bin_of_row = SV_NEW(&pool, rows, int64_t), *leaders;
    sv_colour *colours = SV_NEW(&pool, tiling.cells, sv_colour);
    SV_TRY(pool.status);
    const double shift = round(dial->radius);
    for (int64_t row = 0; row < rows; row++)
        bin_of_row[row] =
            isnan(panel->x[row])
                ? -1
                : sv_nearest_unit(&tiling, (sv_point){panel->x[row] + shift, panel->y[row] + shift});
    sv_bins bins;
    SV_TRY(sv_bins_of(bin_of_row, rows, tiling.cells, &pool, &bins));
    SV_TRY(sv_bins_leaders(&bins, &panel->key->classes, &pool, &leaders));

    const sv_colour_bar bar = {.title = "rows per hexagon",
                               .scale = panel->key->classes.of_row ? SV_BACKDROP : SV_AMOUNTS,
                               .range = {1, (double)bins.fullest},
                               .counts = true,
                               .logarithmic = true};
    for (int64_t bin = 0; bin < bins.count; bin++)
        colours[bin] = density_colour(panel->key, &bar, sv_bin_marker(panel->key, &bins, bin, leaders[bin]),
                                      bins.sizes[bin]);
    SV_SCOPED_CANVAS(layer);
    SV_TRY(sv_fill_tiling(&layer, &tiling, colours));
    mark_peaks(&layer, panel->key, &tiling, &bins, leaders);
    sv_canvas_insert(&panel->page->body, &layer, (sv_point){-shift, -shift});
    say_density(panel, &bar);
    return SV_OK;
}

int32_t sv_draw_polar_map(sv_panel *panel) {
    const sv_scene *scene = panel->scene;
    SV_TRY(project(panel));
    const double reach = reach_of(panel);
    sv_dial dial;
    SV_TRY(sv_dial_of(panel, 1.07 * reach, &dial));
    fit_to_dial(panel, &dial, reach);
    panel->marker =
        fmax(1.5, fmin(4.4, 12 * pow((double)scene->rows + 1, -0.215) * (panel->among > 1 ? 0.8 : 1)));

    sv_draw_dial(panel->page, &dial);
    if (scene->all_rows == 0) {
        neurons all;
        SV_TRY(find_neurons(panel->map, scene->pool, &all));
        draw_neurons(&panel->page->body, &all, &dial);
    }
    sv_begin_old_rows(panel);
    if (sv_panel_is_crowded(panel))
        SV_TRY(draw_density(panel, &dial));
    else
        sv_draw_old_rows(panel);
    sv_end_old_rows(panel);
    sv_draw_new_rows(panel);
    SV_TRY(sv_label_dial(panel, &dial));
    explain(panel->page);
    if (scene->all_rows == 0)
        sv_say(&panel->page->caption, "Dots are the map's neurons.");
    return sv_draw_callouts(panel);
}

/* Wedges of one spoke and `band` rings: one ring, unless there are too many neurons to draw. */
typedef struct wedges {
    sv_dial dial;
    neurons neurons;
    int64_t band, count;
} wedges;

static int by_spoke(const void *angle, const void *spoke) {
    const double gap = *(const double *)angle - *(const double *)spoke;
    return (gap > SAME_ANGLE) - (gap < 0);
}

static int64_t wedge_of(const wedges *all, int64_t unit) {
    const neurons *of = &all->neurons;
    const double *spoke = bsearch(&of->angles[unit], of->spoke_angles, of->spokes, sizeof *spoke, by_spoke);
    const int64_t ring = sv_clamp(llround(of->radii[unit]), 1, all->dial.rings);
    return (ring - 1) / all->band * of->spokes + (spoke - of->spoke_angles);
}

static void outline_wedge(sv_canvas *canvas, const void *context, int64_t wedge) {
    const wedges *all = context;
    const sv_dial *dial = &all->dial;
    const int64_t inner = wedge / all->neurons.spokes * all->band;
    const double angle = all->neurons.spoke_angles[wedge % all->neurons.spokes], half = all->neurons.turn / 2;
    sv_path_wedge(canvas, centre, ((double)inner + 0.5) * dial->ring,
                  ((double)sv_min(inner + all->band, dial->rings) + 0.5) * dial->ring, angle - half,
                  angle + half);
}

static const sv_lettering count_style = {.size = SV_SMALL_TEXT - 1, .anchor = SV_MIDDLE};

/* Whichever way the wedge points. */
static bool fits_in(const char *count, double room) {
    const sv_point size = sv_text_size(count, count_style);
    return hypot(size.x, size.y) <= room + 1;
}

/* Writes each neuron's count on it, where its wedge is wide enough. */
static void write_hits(sv_canvas *canvas, const wedges *all, const int64_t *hits, const sv_colour *colours) {
    sv_lettering style = count_style;
    for (int64_t unit = 0; unit < all->neurons.count; unit++) {
        const sv_numeral count = sv_count_text(hits[unit]);
        style.colour = sv_colour_on(colours[wedge_of(all, unit)]);
        if (hits[unit] > 0 && fits_in(count.text, neuron_room(&all->neurons, &all->dial, unit) - 1))
            sv_draw_text(canvas, neuron_spot(&all->neurons, &all->dial, unit), count.text, style);
    }
}

int32_t sv_draw_polar_hits(sv_panel *panel, const int64_t *hits) {
    sv_canvas *canvas = &panel->page->body;
    sv_pool *pool = panel->scene->pool;
    wedges all;
    const sv_dial *dial = &all.dial;
    SV_TRY(sv_dial_of(panel, (double)sv_map_rings(panel->map) + 0.5, &all.dial));
    SV_TRY(find_neurons(panel->map, pool, &all.neurons));
    all.band = sv_divide_up(all.neurons.spokes * dial->rings, MOST_WEDGES);
    all.count = sv_divide_up(dial->rings, all.band) * all.neurons.spokes;
    double *totals = SV_NEW(pool, all.count, double);
    sv_colour *colours = SV_NEW(pool, all.count, sv_colour);
    SV_TRY(pool->status);
    for (int64_t unit = 0; unit < all.neurons.count; unit++) {
        sv_arcs_load(&dial->arcs, all.neurons.angles[unit], hits[unit]);
        totals[wedge_of(&all, unit)] += (double)hits[unit];
    }
    const sv_colour_bar bar = {.title = "rows won",
                               .scale = SV_AMOUNTS,
                               .range = {0, sv_range_of(totals, all.count).high},
                               .counts = true};
    for (int64_t wedge = 0; wedge < all.count; wedge++)
        colours[wedge] = totals[wedge] > 0 ? sv_bar_colour(&bar, totals[wedge]) : SV_NO_COLOUR;

    sv_draw_dial(panel->page, dial);
    draw_neurons(canvas, &all.neurons, dial);
    SV_TRY(sv_draw_cells(canvas, &(sv_cells){all.count, colours, outline_wedge, &all,
                                             all.neurons.spokes <= 64 && dial->rings <= 30 ? 0.7 : 0, true}));
    if (all.band == 1 && fits_in(sv_count_text((int64_t)bar.range.high).text, dial->ring))
        write_hits(canvas, &all, hits, colours);
    SV_TRY(sv_label_dial(panel, dial));
    sv_draw_colour_bar(&panel->page->bars, &bar, SV_BAR_WIDTH);
    if (all.band > 1)
        sv_say(&panel->page->notes, "Each cell adds up %s rings.", sv_count_text(all.band).text);
    sv_say(&panel->page->caption,
           "Each cell is a neuron, shaded by how many rows it is nearest to; a dot is one that wins none.");
    explain(panel->page);
    return SV_OK;
}

/* The views `map` and `hits` of a polar map. */
#include "plot/views.h"

#include "base/numbers.h"
#include "map/map.h"
#include "plot/callouts.h"
#include "plot/cells.h"
#include "plot/dial.h"
#include "plot/tiling.h"

#include <somviz/polar.h>

enum { BINS_ACROSS = 96, PEAK = 7, MOST_WEDGES = 36000, MOST_NEURON_DOTS = 12000, MOST_SOLID = 1500 };

#define FARTHEST 1.6 /* in outer rings: one far row must not shrink all the others to a dot */

static const sv_xy centre = {0, 0};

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

static sv_reach least_reach(double radius) {
    return (sv_reach){radius, SV_EMPTY_INTERVAL, SV_EMPTY_INTERVAL};
}

static void reach_to(sv_reach *reach, double radius, double angle) {
    reach->radius = fmax(reach->radius, radius);
    sv_interval_include(&reach->across, radius * cos(angle));
    sv_interval_include(&reach->up, radius * sin(angle));
}

static double farthest_drawn(const sv_map *map) {
    return FARTHEST * (double)sv_map_rings(map);
}

static sv_reach reach_of_rows(const sv_panel *panel) {
    sv_reach reach = least_reach((double)sv_map_rings(panel->map));
    for (int64_t row = 0; row < panel->scene->all_rows; row++)
        if (!isnan(panel->x[row]))
            reach_to(&reach, fmin(hypot(panel->x[row], panel->y[row]), farthest_drawn(panel->map)),
                     atan2(panel->y[row], panel->x[row]));
    return reach;
}

/* Turns places in rings to pixels, and counts the rows of each arc. */
static void fit_to_dial(sv_panel *panel, const sv_dial *dial) {
    const double farthest = farthest_drawn(panel->map), size = sv_panel_is_crowded(panel) ? 4 : panel->marker;
    int64_t beyond = 0;
    for (int64_t row = 0; row < panel->scene->all_rows; row++) {
        const double radius = hypot(panel->x[row], panel->y[row]),
                     angle = atan2(panel->y[row], panel->x[row]);
        if (isnan(radius))
            continue;
        beyond += radius > farthest;
        sv_arcs_load(&dial->arcs, angle, 1);
        const sv_xy spot = sv_point_at(centre, fmin(radius, farthest) * dial->ring, angle);
        sv_dial_cover(dial, spot, row < panel->scene->rows ? size : 5);
        panel->x[row] = spot.x;
        panel->y[row] = spot.y;
    }
    if (beyond > 0)
        sv_say(&panel->page->notes, "Rows too large for the picture are drawn at its edge (%s).",
               sv_count_text(beyond).text);
}

/* The lattice that the neurons stand on, in the map's rings. A fitted map leaves some of its points empty. */
typedef struct neurons {
    const sv_map *map;
    int64_t count, spokes, rings;
    double turn;         /* from one spoke to the next */
    double inner, depth; /* where the first ring's cells start, and how deep each is */
} neurons;

static neurons neurons_of(const sv_map *map) {
    const int64_t spokes = map->lattice.width, rings = map->lattice.height;
    return (neurons){map,
                     map->units,
                     spokes,
                     rings,
                     2 * M_PI / (double)spokes,
                     map->points ? map->hub * (double)rings : 0.5,
                     map->points ? 1 - map->hub : 1};
}

static double ring_edge(const neurons *all, int64_t ring) {
    return all->inner + all->depth * (double)ring;
}

/* With the neurons' cells. */
static sv_reach reach_of_neurons(const neurons *all) {
    sv_reach reach = least_reach(ring_edge(all, all->rings));
    for (int64_t unit = 0; unit < all->count; unit++) {
        double radius, angle;
        sv_polar_place(all->map, unit, &radius, &angle);
        reach_to(&reach, radius + all->depth / 2, angle - all->turn / 2);
        reach_to(&reach, radius + all->depth / 2, angle + all->turn / 2);
    }
    return reach;
}

static sv_xy neuron_spot(const neurons *all, const sv_dial *dial, int64_t unit) {
    double radius, angle;
    sv_polar_place(all->map, unit, &radius, &angle);
    return sv_point_at(centre, radius * dial->ring, angle);
}

/* Pixels from a neuron to the next on its ring. */
static double neuron_room(const neurons *all, const sv_dial *dial, int64_t unit) {
    const sv_xy at = neuron_spot(all, dial, unit);
    return hypot(at.x, at.y) * all->turn;
}

static void draw_neurons(sv_canvas *canvas, const neurons *all, const sv_dial *dial) {
    if (all->count > MOST_NEURON_DOTS)
        return;
    sv_begin_path(canvas, sv_blend(SV_MUTED, SV_PAPER, all->count > 1000 ? 0.5 : 0.2), SV_NO_COLOUR, 0);
    for (int64_t unit = 0; unit < all->count; unit++) {
        const sv_xy at = neuron_spot(all, dial, unit);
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
                     fmax(dial->box.right - dial->box.left, dial->box.bottom - dial->box.top), INFINITY);
    int64_t *bin_of_row = SV_NEW(&pool, rows, int64_t), *leaders;
    sv_colour *colours = SV_NEW(&pool, tiling.cells, sv_colour);
    SV_TRY(pool.status);
    const sv_xy corner = {round(dial->box.left), round(dial->box.top)};
    for (int64_t row = 0; row < rows; row++)
        bin_of_row[row] =
            isnan(panel->x[row])
                ? -1
                : sv_nearest_unit(&tiling, (sv_xy){panel->x[row] - corner.x, panel->y[row] - corner.y});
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
    sv_canvas_insert(&panel->page->body, &layer, corner);
    say_density(panel, &bar);
    return SV_OK;
}

int32_t sv_draw_polar_map(sv_panel *panel) {
    const sv_scene *scene = panel->scene;
    const neurons all = neurons_of(panel->map);
    SV_TRY(project(panel));
    panel->marker =
        fmax(1.5, fmin(4.4, 12 * pow((double)scene->rows + 1, -0.215) * (panel->among > 1 ? 0.8 : 1)));
    panel->sheerness = fmax(0, 1 - pow(MOST_SOLID / ((double)scene->rows + 1), 0.6));
    const sv_reach reach = scene->all_rows > 0 ? reach_of_rows(panel) : reach_of_neurons(&all);
    sv_dial dial;
    SV_TRY(sv_dial_of(panel, scene->all_rows > 0 ? (double)all.rings : reach.radius, reach, &dial));
    fit_to_dial(panel, &dial);

    sv_draw_dial(panel->page, &dial);
    if (scene->all_rows == 0)
        draw_neurons(&panel->page->body, &all, &dial);
    sv_begin_old_rows(panel);
    if (sv_panel_is_crowded(panel))
        SV_TRY(draw_density(panel, &dial));
    else
        sv_draw_old_rows(panel);
    sv_end_old_rows(panel);
    if (panel->sheerness > 0 || sv_panel_is_crowded(panel))
        sv_redraw_rings(panel->page, &dial);
    sv_draw_new_rows(panel);
    SV_TRY(sv_label_dial(panel->page, &dial));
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

static int64_t wedge_of(const wedges *all, int64_t unit) {
    const int64_t point = sv_unit_point(all->neurons.map, unit), spokes = all->neurons.spokes;
    return point / spokes / all->band * spokes + point % spokes;
}

/* Its radii in pixels, and its angles. */
static void bound_wedge(const wedges *all, int64_t wedge, sv_interval *radii, sv_interval *angles) {
    const neurons *of = &all->neurons;
    const int64_t inner = wedge / of->spokes * all->band;
    const double spoke = (double)(wedge % of->spokes);
    *radii = (sv_interval){ring_edge(of, inner) * all->dial.ring,
                           ring_edge(of, sv_min(inner + all->band, of->rings)) * all->dial.ring};
    *angles = (sv_interval){(spoke - 0.5) * of->turn, (spoke + 0.5) * of->turn};
}

static void outline_wedge(sv_canvas *canvas, const void *context, int64_t wedge) {
    sv_interval radii, angles;
    bound_wedge(context, wedge, &radii, &angles);
    sv_path_wedge(canvas, centre, radii.low, radii.high, angles.low, angles.high);
}

static void cover_wedge(const wedges *all, int64_t wedge) {
    enum { STEP = 4 };
    sv_interval radii, angles;
    bound_wedge(all, wedge, &radii, &angles);
    const double depth = radii.high - radii.low, turn = angles.high - angles.low;
    const int outwards = 1 + (int)(depth / STEP), around = 1 + (int)(turn * radii.high / STEP);
    for (int i = 0; i < outwards; i++)
        for (int j = 0; j < around; j++)
            sv_dial_cover(&all->dial,
                          sv_point_at(centre, radii.low + depth * (i + 0.5) / outwards,
                                      angles.low + turn * (j + 0.5) / around),
                          STEP / 2.0);
}

static const sv_lettering count_style = {.size = SV_SMALL_TEXT - 1, .anchor = SV_MIDDLE};

/* Whichever way the wedge points. */
static bool fits_in(const char *count, double room) {
    const sv_xy size = sv_text_size(count, count_style);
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
    wedges all = {.neurons = neurons_of(panel->map)};
    const sv_dial *dial = &all.dial;
    const int64_t rings = all.neurons.rings;
    const sv_reach reach = reach_of_neurons(&all.neurons);
    SV_TRY(sv_dial_of(panel, reach.radius, reach, &all.dial));
    all.band = sv_divide_up(all.neurons.spokes * rings, MOST_WEDGES);
    all.count = sv_divide_up(rings, all.band) * all.neurons.spokes;
    double *totals = SV_NEW(pool, all.count, double);
    sv_colour *colours = SV_NEW(pool, all.count, sv_colour);
    SV_TRY(pool->status);
    for (int64_t unit = 0; unit < all.neurons.count; unit++) {
        const sv_xy at = neuron_spot(&all.neurons, dial, unit);
        sv_arcs_load(&dial->arcs, atan2(-at.y, at.x), hits[unit]);
        totals[wedge_of(&all, unit)] += (double)hits[unit];
    }
    const sv_colour_bar bar = {.title = "rows won",
                               .scale = SV_AMOUNTS,
                               .range = {0, sv_interval_of(totals, all.count).high},
                               .counts = true};
    for (int64_t wedge = 0; wedge < all.count; wedge++) {
        colours[wedge] = totals[wedge] > 0 ? sv_bar_colour(&bar, totals[wedge]) : SV_NO_COLOUR;
        if (totals[wedge] > 0)
            cover_wedge(&all, wedge);
    }

    sv_draw_dial(panel->page, dial);
    draw_neurons(canvas, &all.neurons, dial);
    SV_TRY(sv_draw_cells(canvas, &(sv_cells){all.count, colours, outline_wedge, &all,
                                             all.neurons.spokes <= 64 && rings <= 30 ? 0.7 : 0, true}));
    if (!panel->map->points && all.band == 1 &&
        fits_in(sv_count_text((int64_t)bar.range.high).text, dial->ring))
        write_hits(canvas, &all, hits, colours);
    sv_draw_colour_bar(&panel->page->bars, &bar, SV_BAR_WIDTH);
    if (all.band > 1)
        sv_say(&panel->page->notes, "Each cell adds up %s rings.", sv_count_text(all.band).text);
    sv_say(&panel->page->caption,
           "Each cell is a neuron, shaded by how many rows it is nearest to; a dot is one that wins none.");
    return sv_label_dial(panel->page, dial);
}

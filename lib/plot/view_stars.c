/* The view `stars`: FlowSOM's picture of a grid's units on their minimum spanning tree. */
#include "plot/views.h"

#include "base/numbers.h"
#include "base/options.h"
#include "map/spanning_tree.h"
#include "plot/merged_units.h"
#include "plot/segments.h"
#include "plot/slices.h"
#include "plot/star.h"

#include <somviz/metaclusters.h>

enum {
    MOST_UNMERGED = 225, /* FlowSOM's larger usual grid */
    MERGED_STARS = 150,
    MOST_PETALS = 64,
    NAME_ROOM = 400,
    HALO = 5,
    EMPTY_RADIUS = 3,
    NUMBER_RADIUS = 9,
    NUMBER_PLACES = 12
};

#define SMALLEST 0.5 /* of the largest radius, for a star of one row */

typedef struct star_tree {
    sv_page *page;
    const sv_scene *scene;
    sv_key key; /* if it has neither classes nor values, the stars have petals */
    sv_choice features;
    const char **titles;

    sv_classes groups; /* none without an HSOM */
    sv_merged_units stars;
    sv_bins bins; /* the rows of each star */
    sv_spanning_tree tree;
    double largest; /* the radius of the fullest star */
    double *radii;
    sv_xy *centres;
} star_tree;

static bool is_empty(const star_tree *view, int64_t star) {
    return view->stars.sizes[star] == 0;
}

/* Without rows, every unit counts the same. */
static int32_t gather_units(star_tree *view) {
    const sv_scene *scene = view->scene;
    const int64_t units = sv_map_units(scene->map);
    double *sizes = SV_NEW(scene->pool, units, double);
    int64_t *groups = SV_NEW(scene->pool, units, int64_t),
            *of_row = SV_NEW(scene->pool, scene->rows, int64_t);
    SV_TRY(scene->pool->status);
    const int64_t *winners = NULL;
    if (scene->rows > 0)
        SV_TRY(sv_scene_winners(scene, &winners));
    for (int64_t unit = 0; unit < units; unit++)
        sizes[unit] = scene->rows == 0;
    for (int64_t row = 0; row < scene->rows; row++)
        if (winners[row] >= 0)
            sizes[winners[row]]++;
    if (sv_has_metaclusters(scene)) {
        SV_TRY(sv_segment_names(scene, &view->groups));
        SV_TRY(sv_map_metaclusters(scene->map, scene->plot->hsom, 0, groups));
    }
    const int64_t most =
        sv_option_integer(scene->options, "stars", units <= MOST_UNMERGED ? units : MERGED_STARS);
    SV_TRY(sv_merge_units(scene->map, sizes, groups, most, scene->pool, &view->stars));
    for (int64_t row = 0; row < scene->rows; row++)
        of_row[row] = winners[row] < 0 ? -1 : view->stars.of_unit[winners[row]];
    return sv_bins_of(of_row, scene->rows, view->stars.count, scene->pool, &view->bins);
}

/* Even the smallest star has room for its petals. */
static double radius_for(const star_tree *view, int64_t rows) {
    if (view->scene->rows == 0)
        return 0.8 * view->largest;
    const double share = (double)rows / (double)sv_max(view->bins.fullest, 1);
    return rows == 0 ? EMPTY_RADIUS : view->largest * sqrt(SMALLEST * SMALLEST * (1 - share) + share);
}

static int32_t lay_out(star_tree *view) {
    const sv_scene *scene = view->scene;
    const int64_t count = view->stars.count;
    view->radii = SV_NEW(scene->pool, count, double);
    view->centres = SV_NEW(scene->pool, count, sv_xy);
    double *rooms = SV_NEW(scene->pool, count, double);
    SV_TRY(scene->pool->status);
    view->largest = fmin(fmax(16 + 0.35 * (double)view->features.count, 220 / sqrt((double)count)), 36);
    for (int64_t star = 0; star < count; star++) {
        view->radii[star] = radius_for(view, view->bins.sizes[star]);
        rooms[star] = view->radii[star] + 1;
    }
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(scene->options, 0, &team));
    SV_TRY(sv_find_spanning_tree(view->stars.weights, count, scene->map->features, team, scene->pool,
                                 &view->tree));
    SV_TRY(sv_lay_out_tree(&view->tree, rooms, team, scene->pool));
    for (int64_t star = 0; star < count; star++)
        view->centres[star] = (sv_xy){view->tree.x[star], view->tree.y[star]};
    return SV_OK;
}

static sv_colour halo_colour(int64_t group) {
    return sv_blend(sv_group_colour(group), SV_PAPER, 0.5);
}

static bool continues_group(const star_tree *view, int64_t star) {
    const int64_t parent = view->tree.parents[star];
    return parent >= 0 && view->stars.groups[parent] == view->stars.groups[star];
}

static void draw_halos(const star_tree *view) {
    sv_canvas *canvas = &view->page->body;
    for (int64_t star = 0; star < view->stars.count; star++) {
        const sv_colour colour = halo_colour(view->stars.groups[star]);
        const int64_t parent = view->tree.parents[star];
        sv_draw_circle(canvas, view->centres[star], view->radii[star] + HALO, colour, SV_NO_COLOUR);
        if (continues_group(view, star))
            sv_draw_line(canvas, view->centres[star], view->centres[parent], colour,
                         HALO + fmin(view->radii[star], view->radii[parent]));
    }
}

/* They part the colours of classes or values from those behind them. */
static void draw_rims(const star_tree *view) {
    for (int64_t star = 0; star < view->stars.count; star++)
        sv_draw_circle(&view->page->body, view->centres[star], view->radii[star] + 1.5, SV_PAPER,
                       SV_NO_COLOUR);
}

static void draw_edges(const star_tree *view) {
    sv_canvas *canvas = &view->page->body;
    sv_begin_path(canvas, SV_NO_COLOUR, SV_MUTED, 1.2);
    for (int64_t star = 1; star < view->stars.count; star++) {
        sv_path_to(canvas, view->centres[star], false);
        sv_path_to(canvas, view->centres[view->tree.parents[star]], true);
    }
    sv_end_path(canvas);
}

static void draw_disc(const star_tree *view, int64_t star, sv_colour fill) {
    sv_draw_circle(&view->page->body, view->centres[star], view->radii[star], fill, SV_MUTED);
}

/* Scaled weights follow each column's curve, and are already turned round for an inverted one. */
static int32_t draw_stars(const star_tree *view) {
    const sv_map *map = view->scene->map;
    const int64_t count = view->stars.count, petals = view->features.count;
    double *heights = SV_NEW(view->scene->pool, count * petals, double);
    SV_TRY(view->scene->pool->status);
    for (int64_t petal = 0; petal < petals; petal++) {
        const int64_t feature = view->features.items[petal];
        const bool varies = sv_feature_varies(&map->scaler, feature);
        double *height = heights + petal;
        sv_interval range = SV_EMPTY_INTERVAL;
        for (int64_t star = 0; star < count; star++) {
            height[star * petals] =
                varies && !is_empty(view, star) ? view->stars.weights[star * map->features + feature] : NAN;
            sv_interval_include(&range, height[star * petals]);
        }
        for (int64_t star = 0; star < count; star++)
            if (!isnan(height[star * petals]))
                height[star * petals] = sv_fraction(range, height[star * petals]);
    }
    for (int64_t star = 0; star < count; star++)
        draw_disc(view, star, SV_PAPER);
    sv_draw_petals(&view->page->body, &(sv_stars){count, petals, view->centres, view->radii, heights});
    sv_draw_star_key(&view->page->legend, view->titles, petals);
    sv_say(&view->page->caption,
           "A petal reaches the rim in the disc where its attribute is highest, and vanishes "
           "where it is lowest, along the attribute's scale.");
    return SV_OK;
}

static int32_t draw_pies(const star_tree *view) {
    const bool has_hubs =
        view->key.count > SV_CLASS_COLOURS; /* where colours come again, shapes tell them apart */
    int64_t *leaders;
    SV_TRY(sv_bins_leaders(&view->bins, &view->key.classes, view->scene->pool, &leaders));
    for (int64_t star = 0; star < view->stars.count; star++) {
        const double radius = view->radii[star];
        if (is_empty(view, star))
            draw_disc(view, star, SV_PAPER);
        else
            sv_draw_pie(&view->page->body, &view->key, &view->bins, star, leaders[star], view->centres[star],
                        radius, has_hubs ? fmin(0.45 * radius, 7) : 0);
    }
    sv_legend legend = {0};
    sv_legend_add_key(&legend, &view->key);
    for (int line = 0; !has_hubs && line < legend.count; line++)
        legend.lines[line].marker.shape = SV_DISC_SHAPE;
    sv_draw_legend(view->page, view->key.title, &legend);
    sv_say(&view->page->caption, "Slices divide a disc's rows by class.");
    return SV_OK;
}

static int32_t draw_values(const star_tree *view) {
    const sv_key *key = &view->key;
    double *means = SV_NEW(view->scene->pool, view->stars.count, double);
    SV_TRY(view->scene->pool->status);
    for (int64_t star = 0; star < view->stars.count; star++)
        means[star] = sv_bin_mean(&view->bins, star, key->values, key->gauge);
    const sv_colour_bar bar = {key->title, SV_VALUES, sv_interval_of(means, view->stars.count),
                               .gauge = key->gauge};
    for (int64_t star = 0; star < view->stars.count; star++)
        draw_disc(view, star, isnan(means[star]) ? SV_PAPER : sv_bar_colour(&bar, means[star]));
    sv_draw_colour_bar(&view->page->legend, &bar, 1.5 * SV_BAR_WIDTH);
    sv_say(&view->page->caption, "A disc's colour is the mean of its rows, along the scale of the key.");
    return SV_OK;
}

/* How well a place suits a metacluster's number: clear of all stars, and then well away from other groups. */
static double room_for_number(const star_tree *view, int64_t group, sv_xy at) {
    double any = 0, foreign = 2 * view->largest;
    for (int64_t star = 0; star < view->stars.count; star++) {
        const sv_xy centre = view->centres[star];
        const double gap =
            sqrt(sv_square(at.x - centre.x) + sv_square(at.y - centre.y)) - view->radii[star] - NUMBER_RADIUS;
        any = fmin(any, gap);
        foreign = view->stars.groups[star] == group ? foreign : fmin(foreign, gap);
    }
    return any < 0 ? any : foreign;
}

static int64_t top_of_branch(const star_tree *view, int64_t star) {
    while (continues_group(view, star))
        star = view->tree.parents[star];
    return star;
}

/* Colours come round again, and not everyone can tell them apart. A metacluster may have several branches. */
static void number_branch(const star_tree *view, int64_t top) {
    const int64_t group = view->stars.groups[top];
    const sv_numeral number = sv_count_text(group + 1);
    const sv_lettering style = {.size = SV_BODY_TEXT + 1, .anchor = SV_MIDDLE, .bold = true, .halo = true};
    double most = 0;
    sv_xy best = {NAN, NAN};
    for (int64_t star = 0; star < view->stars.count; star++) {
        if (is_empty(view, star) || top_of_branch(view, star) != top)
            continue;
        for (int place = 0; place < NUMBER_PLACES; place++) {
            const sv_xy at = sv_point_at(view->centres[star], view->radii[star] + HALO + NUMBER_RADIUS - 1,
                                         2 * M_PI * (place + 0.5) / NUMBER_PLACES);
            const double room = room_for_number(view, group, at);
            if (room > most && sv_text_is_free(&view->page->body, at, number.text, style, 1)) {
                most = room;
                best = at;
            }
        }
    }
    if (!isnan(best.x))
        sv_draw_text(&view->page->body, best, number.text, style);
}

static int32_t name_groups(const star_tree *view) {
    sv_pool *pool = view->scene->pool;
    double *sizes = SV_NEW(pool, view->groups.count, double);
    SV_TRY(pool->status);
    for (int64_t star = 0; star < view->stars.count; star++) {
        sizes[view->stars.groups[star]] += view->stars.sizes[star];
        if (!continues_group(view, star))
            number_branch(view, star);
    }
    sv_legend legend = {.room = NAME_ROOM};
    int64_t drawn = 0;
    for (int64_t group = 0; group < view->groups.count; group++)
        if (sizes[group] > 0 && ++drawn <= SV_CLASS_STYLES)
            sv_legend_add(&legend, (sv_marker){halo_colour(group), SV_SQUARE_SHAPE, false},
                          sv_group_title(&view->groups, group, pool),
                          view->scene->rows > 0 ? llround(sizes[group]) : 0)
                ->edge = sv_group_colour(group);
    SV_TRY(pool->status);
    sv_draw_legend(view->page, view->groups.title, &legend);
    if (drawn > SV_CLASS_STYLES)
        sv_say(&view->page->notes, "The key names the first %d metaclusters.", SV_CLASS_STYLES);
    if (drawn < view->groups.count)
        sv_say(&view->page->notes, "Of the %s segments, only %s have a metacluster here.",
               sv_count_text(view->groups.count).text, sv_count_text(drawn).text);
    const int64_t clusters = sv_hsom_clusters(view->scene->plot->hsom);
    if (clusters > view->groups.count)
        sv_say(&view->page->notes, "The rows have %s clusters, which are joined here into %s segments.",
               sv_count_text(clusters).text, sv_count_text(view->groups.count).text);
    sv_say(&view->page->caption,
           "The colour behind a disc, and the number on its branch, give its metacluster.");
    return SV_OK;
}

static void draw_size_key(const star_tree *view) {
    SV_SCOPED_CANVAS(key);
    sv_draw_text(&key, (sv_xy){0, -view->largest - 14}, "rows",
                 (sv_lettering){.size = SV_BODY_TEXT, .bold = true});
    const sv_lettering style = {.size = SV_SMALL_TEXT, .colour = SV_MUTED, .anchor = SV_MIDDLE};
    const int64_t fullest = view->bins.fullest, sizes[] = {1, fullest / 2, fullest};
    const double pitch = fmax(2 * view->largest, sv_text_size(sv_count_text(fullest).text, style).x) + 8;
    for (int i = 0, drawn = 0; i < SV_COUNT(sizes); i++) {
        if (i > 0 && sizes[i] <= 1)
            continue;
        const double x = pitch * (drawn++ + 0.4);
        sv_draw_circle(&key, (sv_xy){x, 0}, radius_for(view, sizes[i]), SV_PAPER, SV_MUTED);
        sv_draw_text(&key, (sv_xy){x, view->largest + 11}, sv_count_text(sizes[i]).text, style);
    }
    sv_canvas_add_below(&view->page->bars, &key, 0);
}

static void explain(const star_tree *view) {
    const int64_t units = sv_map_units(view->scene->map);
    sv_page *page = view->page;
    sv_say(&page->caption,
           "Each disc is %s%s. The lines are the minimum spanning tree, which joins the discs that are most "
           "alike; "
           "others may lie side by side and yet differ.",
           view->stars.count < units ? "a part of the map" : "a unit",
           view->scene->rows > 0 ? ", sized by its rows" : "");
    if (view->stars.count < units)
        sv_say(&page->notes,
               "The %s units are drawn as %s discs, each of neighbours that are alike%s. The option "
               "stars sets how many.",
               sv_count_text(units).text, sv_count_text(view->stars.count).text,
               view->stars.mixes_groups ? ", though some mix metaclusters" : "");
    for (int64_t star = 0; star < view->stars.count; star++)
        if (is_empty(view, star))
            sv_say(&page->caption, "A small ring is a unit with no rows.");
}

int32_t sv_view_stars(sv_page *page, const sv_scene *scene) {
    star_tree view = {.page = page, .scene = scene};
    if (sv_option_text(scene->options, "colour"))
        SV_TRY(sv_scene_key(scene, &view.key));
    const bool has_petals = !view.key.classes.of_row && !view.key.values;
    if (has_petals)
        SV_TRY(sv_shown_features(page, scene, MOST_PETALS, &view.features, &view.titles));
    SV_TRY(gather_units(&view));
    SV_TRY(lay_out(&view));
    explain(&view);
    if (view.groups.count > 0)
        draw_halos(&view);
    if (!has_petals)
        draw_rims(&view);
    draw_edges(&view);
    SV_TRY(has_petals ? draw_stars(&view) : view.key.values ? draw_values(&view) : draw_pies(&view));
    if (view.bins.fullest > 0)
        draw_size_key(&view);
    return view.groups.count > 0 ? name_groups(&view) : SV_OK;
}

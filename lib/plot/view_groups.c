/* The views `groups` and `clusters`: what sets each class or cluster apart. */
#include "plot/views.h"

#include "base/numbers.h"
#include "plot/contrasts.h"
#include "plot/segments.h"

#include <somviz/hsom.h>

enum {
    MOST_UNASKED = 36,
    MOST_AS_BARS = 6,
    NAME_ROOM = 310,
    LINE = 20,
    BARS = 104,
    GAP = 18,
    WIDEST_BESIDE = 800
};

typedef struct group_table {
    const sv_scene *scene;
    const sv_key *key;
    int groups[SV_CLASS_STYLES], count; /* the key's entries that have rows */
    sv_key_entry entries[SV_CLASS_STYLES];
    sv_contrasts shown;
    double widest; /* the contrast that fills a bar, or ends the colour scale */
    double values_width;
} group_table;

enum { ALL_ROWS = -1 }; /* in the place of a group */

static double value_of(const group_table *groups, int group, int64_t i) {
    const sv_contrast_line *line = &groups->shown.lines[i];
    return group == ALL_ROWS ? line->overall : line->values[group];
}

static double contrast_of(const group_table *groups, int group, int64_t i) {
    return groups->shown.lines[i].contrasts[group];
}

static int32_t measure(sv_page *page, group_table *groups) {
    const sv_key *key = groups->key;
    for (int entry = 0; entry < key->count; entry++)
        if (key->entries[entry].rows > 0) {
            groups->groups[groups->count] = entry;
            groups->entries[groups->count++] = key->entries[entry];
        }
    groups->shown = (sv_contrasts){&key->classes, groups->entries, .group_count = groups->count};
    return sv_find_contrasts(page, groups->scene, groups->scene->first_extra, MOST_UNASKED, SV_MOST_SHOWN,
                             &groups->shown);
}

static sv_numeral value_text(const group_table *groups, int group, int64_t i) {
    return sv_contrast_text(groups->scene, &groups->shown, &groups->shown.lines[i],
                            value_of(groups, group, i));
}

static const sv_lettering value_style = {.size = SV_SMALL_TEXT, .anchor = SV_END};

static void set_scales(group_table *groups) {
    groups->widest = 1;
    for (int64_t i = 0; i < groups->shown.count; i++)
        for (int group = 0; group < groups->count; group++) {
            groups->widest = fmax(groups->widest, ceil(2 * fabs(contrast_of(groups, group, i))) / 2);
            groups->values_width =
                fmax(groups->values_width, sv_text_size(value_text(groups, group, i).text, value_style).x);
        }
}

static double line_y(int64_t line) {
    return LINE * ((double)line + 0.5);
}

static const char *group_name(const group_table *groups, int group, char *number) {
    return sv_class_name(&groups->key->classes, groups->entries[group].index, number);
}

static sv_numeral group_size(const group_table *groups, int group) {
    return sv_count_text(groups->entries[group].rows);
}

static void draw_bars_heading(sv_canvas *canvas, const group_table *groups, int group, double width) {
    char number[SV_REAL_BYTES], line[3 * SV_REAL_BYTES];
    const char *name = group_name(groups, group, number);
    if (groups->key->classes.first == 1 && !groups->key->classes.names) {
        sv_format(line, sizeof line, "cluster %s", name);
        name = line;
    }
    const sv_lettering style = {.size = SV_BODY_TEXT, .bold = true, .room = width - 12, .lines = 3};
    const double y = -23 - sv_text_size(name, style).y / 2;
    sv_draw_marker(canvas, sv_class_marker(groups->groups[group]), (sv_xy){6, y}, 4.6, SV_NO_COLOUR);
    sv_draw_text(canvas, (sv_xy){17, y}, name, style);
    sv_format(line, sizeof line, "n = %s", group_size(groups, group).text);
    sv_draw_text(canvas, (sv_xy){17, -13}, line, (sv_lettering){.size = SV_SMALL_TEXT, .colour = SV_MUTED});
}

static void draw_bars(sv_canvas *canvas, const group_table *groups, int group, double width) {
    const double zero = BARS / 2.0 + 4, unit = BARS / 2.0 / groups->widest,
                 bottom = LINE * (double)groups->shown.count;
    for (int64_t i = 0; i < groups->shown.count; i++) {
        const double y = line_y(i), end = zero + unit * contrast_of(groups, group, i);
        if (i % 2 == 0)
            sv_draw_box(canvas, (sv_box){0, y - LINE / 2.0, width, y + LINE / 2.0}, SV_WASH);
        if (!isnan(end))
            sv_draw_box(canvas, (sv_box){fmin(zero, end), y - 5.5, fmax(zero, end), y + 5.5},
                        sv_class_marker(groups->groups[group]).colour);
        sv_draw_text(canvas, (sv_xy){width - 5, y}, value_text(groups, group, i).text, value_style);
    }
    sv_draw_line(canvas, (sv_xy){zero, 0}, (sv_xy){zero, bottom}, SV_MUTED, 0.8);
    for (int side = -1; side <= 1; side++) {
        const double x = zero + side * BARS / 2.0;
        sv_draw_line(canvas, (sv_xy){x, bottom}, (sv_xy){x, bottom + 4}, SV_MUTED, 0.8);
        sv_draw_text(canvas, (sv_xy){x, bottom + 12},
                     sv_value_text(side * groups->widest, side && fmod(groups->widest, 1) > 0 ? 0.5 : 1).text,
                     (sv_lettering){.size = SV_SMALL_TEXT - 1, .colour = SV_MUTED, .anchor = SV_MIDDLE});
    }
    sv_draw_line(canvas, (sv_xy){4, bottom}, (sv_xy){4 + BARS, bottom}, SV_MUTED, 0.8);
    draw_bars_heading(canvas, groups, group, width);
}

/* Names stand on end unless they all fit across their columns. */
static double tile_heading_turn(const group_table *groups, double width) {
    char number[SV_REAL_BYTES];
    for (int group = 0; group < groups->count; group++)
        if (sv_text_size(group_name(groups, group, number), (sv_lettering){.size = SV_BODY_TEXT}).x >
            width - 4)
            return M_PI / 2;
    return 0;
}

static void draw_tiles(sv_canvas *canvas, const group_table *groups, int group, double width,
                       const sv_colour_bar *bar) {
    for (int64_t i = 0; i < groups->shown.count; i++) {
        const double contrast = contrast_of(groups, group, i);
        const sv_colour colour = isnan(contrast) ? SV_PAPER : sv_bar_colour(bar, contrast);
        const sv_xy centre = {width / 2, line_y(i)};
        sv_draw_box(canvas, sv_box_around(centre, width / 2 - 0.5, LINE / 2.0 - 0.5), colour);
        sv_draw_text(
            canvas, centre, value_text(groups, group, i).text,
            (sv_lettering){.size = SV_SMALL_TEXT - 1, .anchor = SV_MIDDLE, .colour = sv_colour_on(colour)});
    }
    char number[SV_REAL_BYTES];
    const double turn = tile_heading_turn(groups, width);
    sv_draw_text(canvas, (sv_xy){width / 2, -10}, group_size(groups, group).text,
                 (sv_lettering){.size = SV_SMALL_TEXT - 1, .colour = SV_MUTED, .anchor = SV_MIDDLE});
    sv_draw_marker(canvas, sv_class_marker(groups->groups[group]), (sv_xy){width / 2, -26}, 4.6,
                   SV_NO_COLOUR);
    sv_draw_text(canvas, (sv_xy){width / 2, turn ? -37 : -43}, group_name(groups, group, number),
                 (sv_lettering){.size = SV_BODY_TEXT,
                                .anchor = turn ? SV_START : SV_MIDDLE,
                                .turn = turn,
                                .room = 150,
                                .lines = 2});
}

static void draw_as_bars(sv_page *page, const group_table *groups) {
    const double width = BARS + groups->values_width + 16;
    for (int group = 0; group < groups->count; group++) {
        SV_SCOPED_CANVAS(column);
        draw_bars(&column, groups, group, width);
        sv_canvas_insert(&page->body, &column, (sv_xy){(width + GAP) * group, 0});
    }
    sv_say(&page->caption,
           "Numbers are each group's means, in the data's own units. Bars are how far they lie from "
           "the mean of all rows, in standard deviations.");
}

static void draw_as_tiles(sv_page *page, const group_table *groups) {
    double width = fmax(groups->values_width, 28);
    for (int group = 0; group < groups->count; group++)
        width = fmax(width, sv_text_size(group_size(groups, group).text, value_style).x);
    width = ceil(width + 6);
    const double end = fmin(groups->widest, 3);
    const sv_colour_bar bar = {.title = "standard deviations", .scale = SV_DIVERGING, .range = {-end, end}};
    for (int group = 0; group < groups->count; group++) {
        SV_SCOPED_CANVAS(column);
        draw_tiles(&column, groups, group, width, &bar);
        sv_canvas_insert(&page->body, &column, (sv_xy){width * group, 0});
    }
    const sv_lettering side = {.size = SV_BODY_TEXT, .anchor = SV_END, .room = NAME_ROOM, .bold = true};
    sv_draw_text(&page->body, (sv_xy){-10, -43}, groups->key->title, side);
    sv_draw_text(&page->body, (sv_xy){-10, -10}, "rows",
                 (sv_lettering){.size = SV_SMALL_TEXT - 1, .colour = SV_MUTED, .anchor = SV_END});
    SV_SCOPED_CANVAS(scale);
    sv_draw_colour_bar(&scale, &bar, SV_BAR_WIDTH);
    sv_canvas_place(&page->body, &scale, (sv_xy){0, page->body.bounds.bottom + 12});
    sv_say(&page->caption, "Numbers are each group's means, in the data's own units. Red is above the mean "
                           "of all rows, and blue below.");
}

/* To the right of the groups. */
static void write_all_rows(sv_canvas *canvas, const group_table *groups) {
    sv_lettering style = value_style;
    style.colour = SV_MUTED;
    double width = sv_text_size("all rows", style).x;
    for (int64_t i = 0; i < groups->shown.count; i++)
        width = fmax(width, sv_text_size(value_text(groups, ALL_ROWS, i).text, style).x);
    const double right = canvas->bounds.right + GAP + width;
    sv_draw_text(canvas, (sv_xy){right, -13}, "all rows", style);
    for (int64_t i = 0; i < groups->shown.count; i++)
        sv_draw_text(canvas, (sv_xy){right, line_y(i)}, value_text(groups, ALL_ROWS, i).text, style);
}

static int32_t name_lines(sv_page *page, const group_table *groups) {
    const sv_scene *scene = groups->scene;
    for (int64_t i = 0; i < groups->shown.count; i++) {
        const sv_contrast_line *line = &groups->shown.lines[i];
        const char *title = sv_level_title(scene, line->column, line->level);
        SV_TRY(scene->pool->status);
        sv_draw_text(&page->body, (sv_xy){-10, line_y(i)}, title,
                     (sv_lettering){.size = SV_BODY_TEXT, .anchor = SV_END, .room = NAME_ROOM});
        sv_note_inverted(page, scene, line->column);
        if (sv_averaging_curve(scene->columns[line->column].field).kind != SV_STRAIGHT)
            sv_say(&page->caption, "A marker is averaged on its arcsinh scale.");
        if (line->level >= 0)
            sv_say(&page->caption, "A percentage is the share of the rows that have the level.");
    }
    return SV_OK;
}

static int32_t draw_groups(sv_page *page, const sv_scene *scene, const sv_key *key) {
    group_table groups = {.scene = scene, .key = key};
    SV_TRY(measure(page, &groups));
    set_scales(&groups);
    (groups.count <= MOST_AS_BARS ? draw_as_bars : draw_as_tiles)(page, &groups);
    write_all_rows(&page->body, &groups);
    SV_TRY(name_lines(page, &groups));
    if (key->rare_classes > 0)
        sv_say(&page->notes, "These are the %d largest of %s groups.", groups.count,
               sv_count_text(groups.count + key->rare_classes).text);
    return SV_OK;
}

int32_t sv_view_groups(sv_page *page, const sv_scene *scene) {
    sv_key key;
    SV_TRY(sv_scene_class_key(scene, &key));
    return draw_groups(page, scene, &key);
}

int32_t sv_view_clusters(sv_page *page, const sv_scene *scene) {
    SV_SCOPED_CANVAS(sheet);
    if (sv_hsom_largest_count(scene->plot->hsom) > 0)
        sv_draw_membership(page, &sheet, scene->plot->hsom, (sv_xy){300, 190});
    sv_key key;
    sv_classes clusters;
    SV_TRY(sv_row_clusters(scene, false, &clusters));
    SV_TRY(sv_key_of_classes(&clusters, scene->rows, scene->pool, &key));
    SV_TRY(draw_groups(page, scene, &key));
    (sv_canvas_width(&page->body) > WIDEST_BESIDE ? sv_canvas_add_below
                                                  : sv_canvas_add_beside)(&sheet, &page->body, 32);
    sv_canvas_add_below(&page->body, &sheet, 0);
    return SV_OK;
}

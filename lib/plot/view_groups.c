/* The views `groups` and `clusters`: what sets each class or cluster apart. */
#include "plot/views.h"

#include "base/numbers.h"

#include "base/options.h"
#include "plot/contrasts.h"
#include <somviz/hsom.h>

#include <string.h>

enum {
    MOST_UNASKED = 36,
    LEVELS_KEPT = 4,
    MOST_AS_BARS = 6,
    NAME_ROOM = 310,
    LINE = 20,
    BARS = 104,
    GAP = 18,
    WIDEST_BESIDE = 800
};

typedef struct table {
    const sv_scene *scene;
    const sv_key *key;
    int groups[SV_CLASS_STYLES], count; /* the key's entries that have rows */
    sv_contrasts shown;
    double widest; /* the contrast that fills a bar, or ends the colour scale */
    double values_width;
} table;

enum { ALL_ROWS = -1 }; /* in the place of a group */

static double value_of(const table *groups, int group, int64_t i) {
    const sv_contrast_line *line = &groups->shown.lines[i];
    return group == ALL_ROWS ? line->overall : line->values[groups->groups[group]];
}

static double contrast_of(const table *groups, int group, int64_t i) {
    return groups->shown.lines[i].contrasts[groups->groups[group]];
}

/* Puts a line after those of its column's earlier levels, or else last. Returns how many its column now has.
 */
static int add_line(sv_contrasts *kept, sv_contrast_line line) {
    int64_t place = kept->count;
    int siblings = 0;
    for (int64_t i = 0; i < kept->count; i++)
        if (kept->lines[i].column == line.column) {
            place = siblings++ ? place : i;
            place += kept->lines[i].level < line.level;
        }
    memmove(kept->lines + place + 1, kept->lines + place, (kept->count++ - place) * sizeof line);
    kept->lines[place] = line;
    return siblings + 1;
}

/* Too many to read: keeps the lines whose variance the groups explain most. No column may crowd out the rest.
 */
static int32_t keep_most_telling(sv_page *page, table *groups) {
    const sv_contrasts *all = &groups->shown;
    sv_pool *pool = groups->scene->pool;
    double *scores = SV_NEW(pool, all->count, double);
    sv_contrasts kept = {.lines = SV_NEW(pool, MOST_UNASKED, sv_contrast_line)};
    SV_TRY(pool->status);
    bool has_levels = false;
    for (int64_t i = 0; i < all->count; i++) {
        has_levels |= i > 0 && all->lines[i].column == all->lines[i - 1].column;
        for (int group = 0; group < groups->count; group++)
            scores[i] += (double)groups->key->entries[groups->groups[group]].rows *
                         fmax(0, sv_square(contrast_of(groups, group, i)));
    }
    while (kept.count < MOST_UNASKED) {
        int64_t best = 0;
        for (int64_t i = 1; i < all->count; i++)
            if (scores[i] > scores[best])
                best = i;
        if (scores[best] < 0)
            break;
        const bool is_full = add_line(&kept, all->lines[best]) == sv_max(LEVELS_KEPT, groups->count);
        for (int64_t i = 0; i < all->count; i++)
            if (i == best || (is_full && all->lines[i].column == all->lines[best].column))
                scores[i] = -1;
    }
    sv_say(&page->notes, "Of %s attributes%s, these %s differ most between the groups%s.",
           sv_count_text(all->count).text, has_levels ? " and levels" : "", sv_count_text(kept.count).text,
           has_levels ? ", with only a few levels of any column" : "");
    groups->shown = kept;
    return SV_OK;
}

/* Unless it is asked for, the column that makes the groups is left out: it would only repeat their names. */
static int32_t choose_columns(const table *groups, sv_choice *columns) {
    const sv_scene *scene = groups->scene;
    SV_TRY(sv_scene_columns(scene, scene->first_extra, scene->first_extra, columns));
    int64_t count = 0;
    for (int64_t i = 0; i < columns->count; i++)
        if (scene->names[columns->items[i]] != groups->key->title || sv_option_given(scene->options, "show"))
            columns->items[count++] = columns->items[i];
    columns->count = count;
    return SV_OK;
}

static int32_t measure(sv_page *page, table *groups) {
    const sv_scene *scene = groups->scene;
    const sv_key *key = groups->key;
    for (int entry = 0; entry < key->count; entry++)
        if (key->entries[entry].rows > 0)
            groups->groups[groups->count++] = entry;
    if (groups->count == 0)
        return SV_FAIL(SV_ERROR_DATA, "no row has a %s", key->title);
    sv_choice columns;
    SV_TRY(choose_columns(groups, &columns));
    SV_TRY(sv_contrasts_of(scene, key, &columns, &groups->shown));
    if (groups->shown.lacks_rare_levels)
        sv_say(&page->notes, "Where a column has many levels, the rare ones are left out.");
    if (groups->shown.count > MOST_UNASKED && !sv_option_given(scene->options, "show"))
        return keep_most_telling(page, groups);
    const sv_choice lines = {NULL, sv_min(groups->shown.count, SV_MOST_SHOWN), groups->shown.count};
    sv_note_cut(page, &lines);
    groups->shown.count = lines.count;
    return SV_OK;
}

/* Each attribute's means share their digits: enough for three figures, and to tell the groups apart. A small
 * mean beside large ones of its sign keeps two figures. Only all is 100%, and only none is 0%. */
static sv_numeral value_text(const table *groups, int group, int64_t i) {
    const sv_contrast_line *line = &groups->shown.lines[i];
    const double value = value_of(groups, group, i);
    if (line->level >= 0 && fmin(value, 1 - value) > 1e-12 && fmin(value, 1 - value) < 0.005)
        return value < 0.5 ? (sv_numeral){"<1%"} : (sv_numeral){">99%"};
    if (line->level >= 0)
        return sv_share_text(value, 0.01);
    sv_interval range = SV_EMPTY_INTERVAL;
    for (int other = 0; other < groups->count; other++)
        sv_interval_include(&range, value_of(groups, other, i));
    const double size = fmax(fabs(range.low), fabs(range.high)), span = range.high - range.low;
    if (groups->scene->columns[line->column].field->kind == SV_DATE)
        return sv_day_text(value, line->deviation > 0 ? line->deviation / 3 : 1);
    const double step = span > 1e-12 * size ? fmin(size / 100, span / 5) : size / 100;
    return sv_value_text(value, range.low > 0 || range.high < 0 ? fmin(step, fabs(value) / 10) : step);
}

static const sv_lettering value_style = {.size = SV_SMALL_TEXT, .anchor = SV_END};

static void set_scales(table *groups) {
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

static const char *group_name(const table *groups, int group, char *number) {
    return sv_class_name(&groups->key->classes, groups->key->entries[groups->groups[group]].index, number);
}

static sv_numeral group_size(const table *groups, int group) {
    return sv_count_text(groups->key->entries[groups->groups[group]].rows);
}

static void draw_bars_heading(sv_canvas *canvas, const table *groups, int group, double width) {
    char number[SV_REAL_BYTES], line[3 * SV_REAL_BYTES];
    const char *name = group_name(groups, group, number);
    if (groups->key->classes.first == 1) {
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

static void draw_bars(sv_canvas *canvas, const table *groups, int group, double width) {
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
static double tile_heading_turn(const table *groups, double width) {
    char number[SV_REAL_BYTES];
    for (int group = 0; group < groups->count; group++)
        if (sv_text_size(group_name(groups, group, number), (sv_lettering){.size = SV_BODY_TEXT}).x >
            width - 4)
            return M_PI / 2;
    return 0;
}

static void draw_tiles(sv_canvas *canvas, const table *groups, int group, double width,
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

static void draw_as_bars(sv_page *page, const table *groups) {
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

static void draw_as_tiles(sv_page *page, const table *groups) {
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
static void write_all_rows(sv_canvas *canvas, const table *groups) {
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

static int32_t name_lines(sv_page *page, const table *groups) {
    const sv_scene *scene = groups->scene;
    for (int64_t i = 0; i < groups->shown.count; i++) {
        const sv_contrast_line *line = &groups->shown.lines[i];
        const char *title = sv_level_title(scene, line->column, line->level);
        SV_TRY(scene->pool->status);
        sv_draw_text(&page->body, (sv_xy){-10, line_y(i)}, title,
                     (sv_lettering){.size = SV_BODY_TEXT, .anchor = SV_END, .room = NAME_ROOM});
        sv_note_inverted(page, scene, line->column);
        if (line->level >= 0)
            sv_say(&page->caption, "A percentage is the share of the rows that have the level.");
    }
    return SV_OK;
}

static int32_t draw_groups(sv_page *page, const sv_scene *scene, const sv_key *key) {
    table groups = {.scene = scene, .key = key};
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
    SV_TRY(sv_key_of_classes(&scene->clusters, scene->rows, scene->pool, &key));
    SV_TRY(draw_groups(page, scene, &key));
    (sv_canvas_width(&page->body) > WIDEST_BESIDE ? sv_canvas_add_below
                                                  : sv_canvas_add_beside)(&sheet, &page->body, 32);
    sv_canvas_add_below(&page->body, &sheet, 0);
    return SV_OK;
}

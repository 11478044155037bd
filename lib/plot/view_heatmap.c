/* The view `heatmap`: a line for each group, and a column for each attribute or level. */
#include "plot/views.h"

#include "base/numbers.h"
#include "base/options.h"
#include "base/random.h"
#include "plot/contrasts.h"
#include "plot/segments.h"

#include <stdlib.h>

enum {
    MOST_GROUPS = 100,
    MOST_UNASKED = 60,
    MOST_COLUMNS = 200,
    MOST_RANKED = 20000, /* rows, for one median */
    FEW_RANKED = 2000,   /* for the ends of colours alone */
    MOST_LEVEL_HEADING = 64,
    MOST_LEVEL_COLUMNS = 16,
    LINE = 24,
    LEAST_WIDTH = 32,
    NAME_ROOM = 480,
    HEADING_ROOM = 280
};

#define TAIL 0.02     /* of the rows lie past each end of a column's colours */
#define NEAR_PEAK 0.1 /* of the spread: which of two such groups is higher may be chance */

typedef struct heatmap_column {
    sv_contrast_line *line;
    sv_gauge gauge;
    sv_interval ends; /* of its colours */
    bool is_median;
    int peak;      /* the first group near its highest; past the last if it has no colours */
    double spread; /* the share of its colours that the groups span */
    const char *heading;
    double left, width;
} heatmap_column;

typedef struct heatmap {
    const sv_scene *scene;
    sv_contrasts table;
    heatmap_column *columns;

    /* A seeded sample of each group's rows, and then of all rows. */
    int64_t *sampled, *sample_sizes;
    sv_weighted *cells; /* room to rank one sample */
} heatmap;

static int32_t sample_rows(heatmap *map) {
    const sv_scene *scene = map->scene;
    const sv_contrasts *table = &map->table;
    const int64_t room = sv_min(scene->rows, MOST_RANKED);
    map->sampled = SV_NEW(scene->pool, (table->group_count + 1) * room, int64_t);
    map->sample_sizes = SV_NEW(scene->pool, table->group_count + 1, int64_t);
    map->cells = SV_NEW(scene->pool, 2 * room, sv_weighted);
    SV_TRY(scene->pool->status);
    for (int group = 0; group <= table->group_count; group++) {
        const bool is_all = group == table->group_count;
        const int64_t size = is_all ? scene->rows : table->groups[group].rows;
        sv_random random = sv_random_stream(0, "heat map", group);
        const sv_shuffle shuffle = sv_shuffle_of(&random, size);
        map->sample_sizes[group] = sv_min(size, room);
        for (int64_t i = 0; i < map->sample_sizes[group]; i++) {
            const int64_t at = sv_shuffle_at(&shuffle, i);
            map->sampled[group * room + i] =
                is_all ? at : sv_members_of(&table->members, table->groups[group].index)[at];
        }
    }
    return SV_OK;
}

/* Sorts the cells of one line's sample into `map->cells`, and returns how many differ. */
static int64_t rank(const heatmap *map, int line, int64_t column, int64_t most) {
    const sv_scene *scene = map->scene;
    const int64_t room = sv_min(scene->rows, MOST_RANKED), *rows = map->sampled + line * room;
    int64_t count = 0;
    for (int64_t i = 0; i < sv_min(map->sample_sizes[line], most); i++) {
        map->cells[count] = (sv_weighted){sv_scene_cell(scene, rows[i], column),
                                          scene->plot->weights ? scene->plot->weights[rows[i]] : 1};
        count += !isnan(map->cells[count].value) && map->cells[count].weight > 0;
    }
    return sv_sort_and_merge(map->cells, count, map->cells + room);
}

/* Where the share falls between two values, it is their mean. */
static double quantile(const sv_weighted *sorted, int64_t count, double share) {
    double total = 0, below = 0;
    for (int64_t i = 0; i < count; i++)
        total += sorted[i].weight;
    for (int64_t i = 0; i < count; i++) {
        below += sorted[i].weight;
        if (below >= share * total)
            return below == share * total && i + 1 < count ? sorted[i].value / 2 + sorted[i + 1].value / 2
                                                           : sorted[i].value;
    }
    return NAN;
}

/* The bright tail of an arcsinh column would rule a mean, so it gets medians, as in cytometry. */
static int32_t measure_number(const heatmap *map, heatmap_column *column) {
    sv_contrast_line *line = column->line;
    const int all = map->table.group_count;
    double *values = NULL;
    SV_SCOPED_POOL(pool);
    if (line->column >= map->scene->plot->columns || !sv_scene_scaler(map->scene))
        SV_TRY(sv_column_values(map->scene, line->column, &pool, &values));
    SV_TRY(sv_column_gauge(map->scene, line->column, values, map->scene->pool, &column->gauge));
    column->is_median = sv_gauge_curve(column->gauge) == SV_ARCSINH;
    for (int group = 0; column->is_median && group < all; group++)
        line->values[group] = quantile(map->cells, rank(map, group, line->column, MOST_RANKED), 0.5);
    const int64_t count = rank(map, all, line->column, column->is_median ? MOST_RANKED : FEW_RANKED);
    line->overall = column->is_median ? quantile(map->cells, count, 0.5) : line->overall;
    column->ends = (sv_interval){quantile(map->cells, count, TAIL), quantile(map->cells, count, 1 - TAIL)};
    sv_interval_include(&column->ends, line->overall);
    return SV_OK;
}

static double shade_of(const heatmap_column *column, double value) {
    return isnan(value) || !(column->ends.low < column->ends.high)
               ? NAN
               : sv_gauge_fraction(column->gauge, column->ends, value);
}

static int32_t measure(const heatmap *map, sv_contrast_line *line, heatmap_column *column) {
    *column = (heatmap_column){.line = line, .ends = {0, 1}};
    if (line->level < 0)
        SV_TRY(measure_number(map, column));
    const sv_interval span = sv_interval_of(line->values, map->table.group_count);
    column->ends = (sv_interval){fmin(column->ends.low, span.low), fmax(column->ends.high, span.high)};
    if (sv_is_rounding(column->ends.low, column->ends.high))
        column->ends.low = column->ends.high;
    column->spread = shade_of(column, span.high) - shade_of(column, span.low);
    if (isnan(column->spread)) {
        column->peak = map->table.group_count;
        column->spread = 0;
    }
    const double near_top = shade_of(column, span.high) - NEAR_PEAK * column->spread;
    while (column->peak < map->table.group_count &&
           !(shade_of(column, line->values[column->peak]) >= near_top))
        column->peak++;
    return SV_OK;
}

/* What marks each group then stands together, down a diagonal. */
static int by_peak(const void *first, const void *second) {
    const heatmap_column *a = first, *b = second;
    return a->peak != b->peak       ? a->peak - b->peak
           : a->spread != b->spread ? sv_compare_doubles(&b->spread, &a->spread)
                                    : (a->line > b->line) - (a->line < b->line);
}

static const sv_lettering cell_style = {.size = SV_SMALL_TEXT - 1, .anchor = SV_MIDDLE};
static const sv_lettering side_style = {.size = SV_SMALL_TEXT, .colour = SV_MUTED, .anchor = SV_END};

/* The groups' lines are followed by that of all rows, and then by the two ends of the colours. */
enum { ALL_ROWS, BRIGHTEST, DARKEST, LAST_LINES };

static double line_y(const heatmap *map, int line) {
    const int past = line - map->table.group_count;
    return past <= ALL_ROWS ? LINE * (line + 0.5) + (past == ALL_ROWS ? 8 : 0)
                            : LINE * (map->table.group_count + 1) + 6 + 15 * past;
}

static double value_in(const heatmap *map, const heatmap_column *column, int line) {
    const double last[] = {[ALL_ROWS] = column->line->overall, column->ends.high, column->ends.low};
    return line < map->table.group_count ? column->line->values[line] : last[line - map->table.group_count];
}

static sv_numeral text_in(const heatmap *map, const heatmap_column *column, int line) {
    return sv_contrast_text(map->scene, &map->table, column->line, value_in(map, column, line));
}

static void draw_column(sv_canvas *canvas, const heatmap *map, heatmap_column *column) {
    const int groups = map->table.group_count;
    for (int line = 0; line < groups + LAST_LINES; line++)
        column->width =
            fmax(column->width, ceil(sv_text_size(text_in(map, column, line).text, cell_style).x) + 7);
    for (int line = 0; line < groups + LAST_LINES; line++) {
        const sv_xy centre = {column->left + column->width / 2, line_y(map, line)};
        sv_lettering style = cell_style;
        style.colour = SV_MUTED;
        if (line <= groups + ALL_ROWS) {
            const double shade = shade_of(column, value_in(map, column, line));
            const sv_colour fill = isnan(shade) ? SV_WASH : sv_scale_colour(SV_VALUES, shade);
            sv_draw_box(canvas, sv_box_around(centre, column->width / 2 - 0.5, LINE / 2.0 - 0.5), fill);
            style.colour = sv_colour_on(fill);
        }
        sv_draw_text(canvas, centre, text_in(map, column, line).text, style);
    }
}

static void explain(sv_page *page, const heatmap *map, int64_t means, int64_t medians) {
    if (medians + means > 0)
        sv_say(&page->caption,
               "Numbers are each group's %s, in the data's own units. A column's colours span all but the "
               "highest and "
               "the lowest %s of the rows, along its scale, and further where a group lies outside.",
               means > 0 ? "means" : "medians", sv_share_text(TAIL, 0.01).text);
    if (medians > 0 && map->scene->rows > MOST_RANKED)
        sv_say(&page->notes, "The median of over %s rows is that of a random %s.",
               sv_count_text(MOST_RANKED).text, sv_count_text(MOST_RANKED).text);
    if (medians + means < map->table.count)
        sv_say(&page->caption,
               "A percentage is the share of the rows that have the level, coloured from 0%% to 100%%.");
}

static int32_t make_headings(sv_page *page, const heatmap *map) {
    const sv_scene *scene = map->scene;
    heatmap_column *const end = map->columns + map->table.count;
    int64_t medians = 0, means = 0;
    for (const heatmap_column *column = map->columns; column < end; column++) {
        medians += column->is_median;
        means += !column->is_median && column->line->level < 0;
    }
    for (heatmap_column *column = map->columns; column < end; column++) {
        column->heading =
            sv_joined(scene->pool, sv_level_title(scene, column->line->column, column->line->level), "",
                      column->is_median && means > 0 ? "\u00A0(median)" : "");
        sv_note_inverted(page, scene, column->line->column);
    }
    explain(page, map, means, medians);
    return scene->pool->status;
}

/* Headings stand level if they are all short, and there is room to widen their columns. */
static void draw_columns(sv_canvas *canvas, const heatmap *map) {
    heatmap_column *const end = map->columns + map->table.count;
    const sv_lettering level = {.size = SV_BODY_TEXT, .anchor = SV_MIDDLE},
                       slanted = {.size = SV_BODY_TEXT, .room = HEADING_ROOM, .turn = M_PI / 4};
    bool are_level = map->table.count <= MOST_LEVEL_COLUMNS;
    for (const heatmap_column *column = map->columns; column < end; column++)
        are_level &= sv_text_size(column->heading, level).x <= MOST_LEVEL_HEADING;
    for (heatmap_column *column = map->columns; column < end; column++) {
        column->left = column > map->columns ? column[-1].left + column[-1].width : 0;
        column->width = fmax(LEAST_WIDTH, are_level ? ceil(sv_text_size(column->heading, level).x) + 6 : 0);
        draw_column(canvas, map, column);
        sv_draw_text(canvas, (sv_xy){column->left + column->width / 2, -11}, column->heading,
                     are_level ? level : slanted);
    }
}

/* Only all is 100%, and a rare group keeps its figures. */
static sv_numeral share_of_rows(const heatmap *map, int64_t rows) {
    const double share = (double)rows / (double)map->scene->rows;
    return sv_share_text(share, fmin(0.001, fmin(share, share < 1 ? 1 - share : 1)));
}

static int32_t name_groups(sv_canvas *canvas, const heatmap *map) {
    const sv_contrasts *table = &map->table;
    const sv_scene *scene = map->scene;
    const sv_lettering name_style = {.size = SV_BODY_TEXT, .room = NAME_ROOM};
    sv_lettering heading_style = name_style;
    heading_style.bold = true;
    const char **names = SV_NEW(scene->pool, table->group_count + 1, const char *);
    SV_TRY(scene->pool->status);
    double names_width = sv_text_size(table->classes->title, heading_style).x, shares_width = 0;
    for (int line = 0; line <= table->group_count; line++) {
        const bool is_all = line == table->group_count;
        names[line] =
            is_all ? "all rows" : sv_group_title(table->classes, table->groups[line].index, scene->pool);
        SV_TRY(scene->pool->status);
        names_width = fmax(names_width, sv_text_size(names[line], name_style).x);
        shares_width = fmax(
            shares_width,
            sv_text_size(share_of_rows(map, is_all ? scene->rows : table->groups[line].rows).text, side_style)
                .x);
    }
    const double shares_right = -8, rows_right = shares_right - shares_width - 8;
    const double left =
        rows_right - fmax(sv_text_size(sv_count_text(scene->rows).text, side_style).x, 28) - 10 - names_width;
    for (int line = 0; line <= table->group_count; line++) {
        const int64_t rows = line < table->group_count ? table->groups[line].rows : scene->rows;
        const double y = line_y(map, line);
        if (line < table->group_count && table->classes->first == 1)
            sv_draw_box(canvas, sv_box_around((sv_xy){left - 11, y}, 5, 5),
                        sv_group_colour(table->groups[line].index));
        sv_draw_text(canvas, (sv_xy){left, y}, names[line], name_style);
        sv_draw_text(canvas, (sv_xy){rows_right, y}, sv_count_text(rows).text, side_style);
        sv_draw_text(canvas, (sv_xy){shares_right, y}, share_of_rows(map, rows).text, side_style);
    }
    sv_draw_text(canvas, (sv_xy){left, -11}, table->classes->title, heading_style);
    sv_draw_text(canvas, (sv_xy){rows_right, -11}, "rows", side_style);
    return SV_OK;
}

/* A ramp joins the two lines that give the ends of the colours. */
static void draw_scale(sv_canvas *canvas, const heatmap *map) {
    enum { STEPS = 15, WIDTH = 22 };
    const int groups = map->table.group_count;
    const double top = line_y(map, groups + BRIGHTEST) - 7, height = line_y(map, groups + DARKEST) + 7 - top;
    for (int step = 0; step < STEPS; step++)
        sv_draw_box(canvas,
                    (sv_box){-8 - WIDTH, top + height * step / STEPS, -8,
                             top + height * fmin(step + 1.5, STEPS) / STEPS},
                    sv_scale_colour(SV_VALUES, 1 - step / (STEPS - 1.0)));
    sv_draw_text(canvas, (sv_xy){-14 - WIDTH, line_y(map, groups + BRIGHTEST)}, "brightest at", side_style);
    sv_draw_text(canvas, (sv_xy){-14 - WIDTH, line_y(map, groups + DARKEST)}, "darkest at", side_style);
}

static int32_t tabulate(sv_page *page, heatmap *map, const sv_classes *classes) {
    const sv_scene *scene = map->scene;
    sv_key_entry *groups;
    int count;
    int64_t occupied;
    SV_TRY(sv_largest_classes(classes, scene->rows, MOST_GROUPS, scene->pool, &groups, &count, &occupied));
    if (occupied > count)
        sv_say(&page->notes, "These are the %d largest of %s groups.", count, sv_count_text(occupied).text);
    map->table = (sv_contrasts){classes, groups, .group_count = count};
    return sv_find_contrasts(page, scene, scene->plot->columns, MOST_UNASKED, MOST_COLUMNS, &map->table);
}

int32_t sv_view_heatmap(sv_page *page, const sv_scene *scene) {
    sv_classes classes;
    heatmap map = {.scene = scene};
    SV_TRY(sv_scene_groups(scene, &classes));
    SV_TRY(tabulate(page, &map, &classes));
    SV_TRY(sample_rows(&map));
    const int64_t count = map.table.count;
    map.columns = SV_NEW(scene->pool, count, heatmap_column);
    SV_TRY(scene->pool->status);
    for (int64_t i = 0; i < count; i++)
        SV_TRY(measure(&map, &map.table.lines[i], &map.columns[i]));
    if (!sv_option_given(scene->options, "show"))
        qsort(map.columns, count, sizeof *map.columns, by_peak);
    SV_TRY(make_headings(page, &map));
    draw_columns(&page->body, &map);
    draw_scale(&page->body, &map);
    return name_groups(&page->body, &map);
}

/* The view `profile`: chosen rows, attribute by attribute, against all the rows. */
#include "plot/views.h"

#include "base/numbers.h"
#include "base/options.h"

#include <stdlib.h>

enum {
    TRACK = 300,
    WIDE_TRACK = 440,
    NARROW_TRACK = 170,
    NAME_ROOM = 200,
    MOST_RANKED = 4000,
    LEAST_LINES = 36,
    SLOT = 85,
    LEAST_NAMED_SLOT = 24,
    LEVELS_LINE = 28
};

/* A column along its line. */
typedef struct track {
    int64_t column;
    const char *title;

    /* Of numbers or dates. */
    sv_gauge gauge;
    sv_interval range;
    double quartiles[3];

    /* Of levels: a slot for each that a drawn row has, and for the commonest others that fit. */
    sv_classes levels;
    int slots;
    struct slot {
        int64_t level;
        double share;
    } slot[SV_CLASS_STYLES];
} track;

typedef struct profile_chart {
    const sv_scene *scene;
    sv_choice rows;
    track *tracks;
    double length, line;
} profile_chart;

/* The rows that the drawn ones are set against. */
static int64_t background_rows(const sv_scene *scene) {
    return scene->rows > 0 ? scene->rows : scene->all_rows;
}

/* From evenly spaced rows where there are many. */
static int32_t find_quartiles(const double *values, int64_t rows, sv_pool *pool, double quartiles[3]) {
    const int64_t ranked = sv_min(rows, MOST_RANKED);
    double *sorted = SV_NEW(pool, ranked, double);
    SV_TRY(pool->status);
    int64_t count = 0;
    for (int64_t step = 0; step < ranked; step++) {
        sorted[count] = values[step * rows / ranked];
        count += !isnan(sorted[count]);
    }
    qsort(sorted, count, sizeof *sorted, sv_compare_doubles);
    for (int64_t quarter = 1; quarter <= 3; quarter++) {
        const int64_t place = (count - 1) * quarter;
        const double part = (double)(place % 4) / 4;
        quartiles[quarter - 1] =
            count ? (1 - part) * sorted[place / 4] + part * sorted[sv_divide_up(place, 4)] : NAN;
    }
    return SV_OK;
}

/* Of a model's curves, only a logarithm or an arcsinh is kept. The others would not draw in a wild cell in a
 * row that the model never saw, and would bend a line that could be even. */
static int32_t measure_values(const sv_scene *scene, track *line) {
    SV_SCOPED_POOL(pool);
    double *values;
    SV_TRY(sv_column_values(scene, line->column, &pool, &values));
    line->range = sv_interval_of(values, scene->all_rows);
    line->gauge = sv_model_gauge(scene, line->column);
    if (!line->gauge.scaler || sv_has_knots(&line->gauge.scaler->curves[line->column]))
        SV_TRY(sv_fitted_gauge(line->gauge.field, values, scene->all_rows, scene->pool, &line->gauge));
    return find_quartiles(values, background_rows(scene), &pool, line->quartiles);
}

static int slot_of(const track *line, int64_t level) {
    for (int slot = 0; slot < line->slots; slot++)
        if (line->slot[slot].level == level)
            return slot;
    return -1;
}

static void add_slot(track *line, int64_t level, double *shares) {
    if (level < 0 || slot_of(line, level) >= 0)
        return;
    int place = line->slots++;
    for (; place > 0 && line->slot[place - 1].level > level; place--)
        line->slot[place] = line->slot[place - 1];
    line->slot[place] = (struct slot){level, shares[level]};
    shares[level] = 0;
}

static int32_t measure_levels(const profile_chart *profile, track *line) {
    const sv_scene *scene = profile->scene;
    SV_SCOPED_POOL(pool);
    SV_TRY(sv_column_classes(scene, line->column, &pool, &line->levels));
    const int64_t *level_of = line->levels.of_row, rows = background_rows(scene);
    line->levels.of_row = NULL;
    double *shares = SV_NEW(&pool, line->levels.count, double);
    SV_TRY(pool.status);
    for (int64_t row = 0; row < rows; row++)
        if (level_of[row] >= 0)
            shares[level_of[row]] += 1 / (double)rows;
    for (int64_t entry = 0; entry < profile->rows.count; entry++)
        add_slot(line, level_of[profile->rows.items[entry]], shares);
    while ((line->slots + 1) * SLOT <= profile->length) {
        int64_t commonest = 0;
        for (int64_t level = 1; level < line->levels.count; level++)
            if (shares[level] > shares[commonest])
                commonest = level;
        if (shares[commonest] == 0)
            break;
        add_slot(line, commonest, shares);
    }
    return SV_OK;
}

static bool is_of_levels(const track *line) {
    return line->levels.count > 0;
}

static bool is_inverted(const profile_chart *profile, const track *line) {
    return profile->scene->columns[line->column].inverted;
}

static double along(const profile_chart *profile, const track *line, double cell) {
    if (isnan(cell))
        return NAN;
    double fraction;
    if (is_of_levels(line)) {
        const int slot = slot_of(line, sv_level_of(&(sv_field){.levels = line->levels.count}, cell));
        fraction = slot < 0 ? NAN : (slot + 0.5) / line->slots;
    } else {
        fraction = sv_gauge_fraction(line->gauge, line->range, cell);
    }
    return profile->length * (is_inverted(profile, line) ? 1 - fraction : fraction);
}

/* With the digits that the data has, up to three figures or those that tell a 300th of its range. */
static sv_numeral value_text(const track *line, double value) {
    const sv_interval range = line->range;
    if (line->gauge.field->kind == SV_DATE)
        return sv_day_text(value, 0);
    const double finest = range.high > range.low ? fmin(range.high / 300 - range.low / 300, fabs(value) / 100)
                                                 : fabs(value) / 1000;
    double step = 1;
    while (step > finest && fabs(remainder(value, step)) > 1e-6 * fabs(value))
        step /= 10;
    return sv_value_text(value, fabs(value) < 1e10 ? step : finest);
}

static sv_colour bar_grey(void) {
    return sv_blend(SV_RULE, SV_PAPER, 0.25);
}

static const sv_lettering small_style = {.size = SV_SMALL_TEXT - 1, .colour = SV_MUTED};

static void draw_spread(sv_canvas *canvas, const profile_chart *profile, const track *line, double y) {
    if (!isnan(line->quartiles[0])) {
        const double first = along(profile, line, line->quartiles[0]),
                     median = along(profile, line, line->quartiles[1]),
                     third = along(profile, line, line->quartiles[2]);
        sv_draw_box(canvas, (sv_box){fmin(first, third), y - 4, fmax(first, third), y + 4}, bar_grey());
        sv_draw_line(canvas, (sv_xy){median, y - 4}, (sv_xy){median, y + 4}, SV_MUTED, 1.2);
    }
    const bool inverted = is_inverted(profile, line);
    sv_lettering style = small_style;
    sv_draw_text(canvas, (sv_xy){profile->length + 10, y},
                 value_text(line, inverted ? line->range.low : line->range.high).text, style);
    style.anchor = SV_END;
    sv_draw_text(canvas, (sv_xy){-10, y},
                 value_text(line, inverted ? line->range.high : line->range.low).text, style);
}

static void draw_track(sv_canvas *canvas, const profile_chart *profile, const track *line, double y) {
    sv_draw_line(canvas, (sv_xy){0, y}, (sv_xy){profile->length, y}, SV_RULE, 1);
    if (!is_of_levels(line))
        draw_spread(canvas, profile, line, y);
    for (int slot = 0; slot < line->slots; slot++) {
        const sv_xy at = {along(profile, line, (double)line->slot[slot].level), y};
        sv_draw_box(
            canvas,
            sv_box_around(at, fmax(0.5, line->slot[slot].share * profile->length / line->slots / 2), 4),
            bar_grey());
    }
}

static void name_slots(sv_canvas *canvas, const profile_chart *profile, const track *line, double y) {
    sv_lettering style = small_style;
    style.anchor = SV_MIDDLE;
    style.halo = true;
    style.room = profile->length / fmax(line->slots, 1) - 4;
    char number[SV_REAL_BYTES];
    for (int slot = 0; slot < line->slots && style.room >= LEAST_NAMED_SLOT; slot++)
        sv_draw_text(canvas, (sv_xy){along(profile, line, (double)line->slot[slot].level), y - 11},
                     sv_class_name(&line->levels, line->slot[slot].level, number), style);
}

static void draw_row(sv_canvas *canvas, const profile_chart *profile, int64_t entry, int64_t first,
                     int64_t end) {
    const sv_marker marker = sv_class_marker(entry);
    sv_xy last = {NAN, 0};
    for (int64_t i = first; i <= end; i++) {
        const track *line = &profile->tracks[i];
        const sv_xy at = {i < end
                              ? along(profile, line,
                                      sv_scene_cell(profile->scene, profile->rows.items[entry], line->column))
                              : NAN,
                          profile->line * (double)(i - first)};
        if (!isnan(last.x) && !isnan(at.x))
            sv_draw_line(canvas, last, at, sv_blend(marker.colour, SV_PAPER, 0.35), 1.2);
        if (!isnan(last.x))
            sv_draw_marker(canvas, marker, last, 4, SV_PAPER);
        last = at;
    }
}

static void write_only_row(sv_canvas *canvas, const profile_chart *profile, const track *line, sv_xy at) {
    const double cell = sv_scene_cell(profile->scene, profile->rows.items[0], line->column);
    sv_numeral numeral = is_of_levels(line) ? sv_value_text(NAN, 0) : value_text(line, cell);
    const bool has_level = is_of_levels(line) && !isnan(along(profile, line, cell));
    sv_draw_text(
        canvas, at, has_level ? sv_class_name(&line->levels, (int64_t)cell, numeral.text) : numeral.text,
        (sv_lettering){
            .size = SV_BODY_TEXT, .colour = sv_class_marker(0).colour, .bold = true, .room = NAME_ROOM});
}

static void draw_block(sv_canvas *canvas, const profile_chart *profile, int64_t first, int64_t end) {
    for (int64_t i = first; i < end; i++)
        draw_track(canvas, profile, &profile->tracks[i], profile->line * (double)(i - first));
    const sv_box tracks = canvas->bounds;
    for (int64_t entry = profile->rows.count - 1; entry >= 0; entry--)
        draw_row(canvas, profile, entry, first, end);
    for (int64_t i = first; i < end; i++) {
        const track *line = &profile->tracks[i];
        const double y = profile->line * (double)(i - first);
        sv_draw_text(canvas, (sv_xy){tracks.left - 10, y}, line->title,
                     (sv_lettering){.size = SV_BODY_TEXT,
                                    .anchor = SV_END,
                                    .room = NAME_ROOM,
                                    .lines = profile->line >= 30 ? 2 : 1});
        name_slots(canvas, profile, line, y);
        if (profile->rows.count == 1)
            write_only_row(canvas, profile, line, (sv_xy){tracks.right + 14, y});
    }
}

static int32_t measure(sv_page *page, profile_chart *profile, const sv_choice *columns) {
    const sv_scene *scene = profile->scene;
    profile->tracks = SV_NEW(scene->pool, columns->count, track);
    SV_TRY(scene->pool->status);
    for (int64_t i = 0; i < columns->count; i++) {
        track *line = &profile->tracks[i];
        line->column = columns->items[i];
        line->title = sv_column_title(scene, line->column);
        if (sv_has_levels(scene->columns[line->column].field)) {
            SV_TRY(measure_levels(profile, line));
            profile->line = fmax(profile->line, LEVELS_LINE);
            sv_say(&page->caption,
                   "A level's grey bar is its share of the rows; rarer levels may be left out.");
        } else {
            SV_TRY(measure_values(scene, line));
            sv_say(&page->caption,
                   "A line of values runs over their range, in the data's own units. Its grey bar "
                   "holds the middle half of the rows, and the tick is the median.");
            if (line->gauge.scaler)
                sv_say(&page->notes,
                       "Where a few far values would crowd the rest, a line's scale is not even.");
        }
    }
    return scene->pool->status;
}

static int32_t choose_rows(sv_page *page, const sv_scene *scene, sv_choice *rows) {
    const bool asked = sv_option_given(scene->options, "mark");
    SV_TRY(sv_scene_marks(scene, SV_CLASS_STYLES, rows));
    if (!asked) {
        rows->items[0] = scene->all_rows > scene->rows ? scene->rows : 0;
        rows->count = 1;
        sv_say(&page->caption, "This is the first %srow; the option mark chooses others.",
               rows->items[0] ? "new " : "");
    } else if (rows->count < rows->wanted) {
        sv_say(&page->notes, "The first %s of the %s marked rows are drawn.", sv_count_text(rows->count).text,
               sv_count_text(rows->wanted).text);
    }
    return SV_OK;
}

int32_t sv_view_profile(sv_page *page, const sv_scene *scene) {
    profile_chart profile = {.scene = scene};
    sv_choice columns;
    SV_TRY(choose_rows(page, scene, &profile.rows));
    SV_TRY(sv_shown_columns(page, scene, &columns));
    const int64_t count = columns.count;
    const int64_t blocks = sv_divide_up(count, sv_max(LEAST_LINES, llround(sqrt(20 * (double)count))));
    const int64_t each = sv_divide_up(count, blocks);
    profile.length = blocks > 1 ? NARROW_TRACK : TRACK;
    for (int64_t i = 0; i < count; i++)
        if (scene->columns[columns.items[i]].field->levels > 2)
            profile.length = blocks > 1 ? TRACK : WIDE_TRACK;
    profile.line = each > 16 ? 18 : each > 6 ? 32 : 44;
    SV_TRY(measure(page, &profile, &columns));
    for (int64_t first = 0; first < count; first += each) {
        SV_SCOPED_CANVAS(block);
        draw_block(&block, &profile, first, sv_min(first + each, count));
        sv_canvas_add_beside(&page->body, &block, 30);
    }
    sv_legend legend = {0};
    for (int64_t entry = 0; entry < profile.rows.count; entry++) {
        struct sv_legend_line *line = sv_legend_add(&legend, sv_class_marker(entry), NULL, 0);
        line->name = sv_scene_id(scene, profile.rows.items[entry], line->number);
    }
    sv_draw_legend(page, "row", &legend);
    return SV_OK;
}

#include "plot/legend.h"

#include "base/numbers.h"

enum { LINE = 19, LEAST_LINES = 16, NAME_ROOM = 236, LEVELS = 48, BAR_HEIGHT = 9 };

struct sv_legend_line *sv_legend_add(sv_legend *legend, sv_marker marker, const char *name, int64_t rows) {
    legend->lines[legend->count] =
        (struct sv_legend_line){.marker = marker, .edge = SV_NO_COLOUR, .name = name, .rows = rows};
    return &legend->lines[legend->count++];
}

void sv_legend_add_key(sv_legend *legend, const sv_key *key) {
    for (int entry = 0; entry < key->count; entry++) {
        if (key->entries[entry].rows == 0)
            continue;
        struct sv_legend_line *line =
            sv_legend_add(legend, sv_class_marker(entry), NULL, key->entries[entry].rows);
        line->name = sv_class_name(&key->classes, key->entries[entry].index, line->number);
    }
    if (key->rare_classes > 0) {
        struct sv_legend_line *line = sv_legend_add(legend, sv_class_marker(-1), NULL, key->rare_rows);
        sv_format(line->number, sizeof line->number, "%s others", sv_count_text(key->rare_classes).text);
    }
    if (key->classless_rows > 0)
        sv_legend_add(legend, key->values ? sv_value_marker(key, NAN) : sv_class_marker(-1), "missing",
                      key->classless_rows);
}

static const char *name_of(const struct sv_legend_line *line) {
    return line->name ? line->name : line->number;
}

/* In brackets, so that it is not read as part of a name that is a number. */
static sv_numeral rows_text(int64_t rows) {
    sv_numeral text;
    sv_format(text.text, sizeof text.text, "(%s)", sv_count_text(rows).text);
    return text;
}

static void draw_column(sv_canvas *canvas, const struct sv_legend_line *lines, int64_t count, double room) {
    const sv_lettering name = {.size = SV_BODY_TEXT, .room = room > 0 ? room : NAME_ROOM};
    const sv_lettering rows = {.size = SV_SMALL_TEXT, .colour = SV_MUTED, .anchor = SV_END};
    double names_width = 0, rows_width = 0;
    for (int64_t i = 0; i < count; i++) {
        names_width = fmax(names_width, sv_text_size(name_of(&lines[i]), name).x);
        rows_width = fmax(rows_width, sv_text_size(rows_text(lines[i].rows).text, rows).x);
    }
    for (int64_t i = 0; i < count; i++) {
        const double y = LINE * (double)i;
        sv_draw_marker(canvas, lines[i].marker, (sv_xy){7, y}, 4.6, lines[i].edge);
        sv_draw_text(canvas, (sv_xy){19, y}, name_of(&lines[i]), name);
        if (lines[i].rows > 0)
            sv_draw_text(canvas, (sv_xy){19 + names_width + 4 + rows_width, y}, rows_text(lines[i].rows).text,
                         rows);
    }
}

static void add_with_heading(sv_canvas *canvas, const char *title, sv_canvas *part, double gap) {
    SV_SCOPED_CANVAS(whole);
    if (title)
        sv_draw_text(&whole, (sv_xy){0, 0}, title,
                     (sv_lettering){.size = SV_BODY_TEXT, .bold = true, .room = NAME_ROOM, .lines = 2});
    sv_canvas_add_below(&whole, part, 4);
    sv_canvas_add_below(canvas, &whole, gap);
}

void sv_draw_legend(sv_page *page, const char *title, const sv_legend *legend) {
    if (legend->count == 0)
        return;
    const int64_t room = sv_max(LEAST_LINES, (int64_t)(sv_canvas_height(&page->body) / LINE));
    const int64_t each = sv_divide_up(legend->count, sv_divide_up(legend->count, room));
    SV_SCOPED_CANVAS(columns);
    for (int64_t first = 0; first < legend->count; first += each) {
        SV_SCOPED_CANVAS(column);
        draw_column(&column, legend->lines + first, sv_min(each, legend->count - first), legend->room);
        sv_canvas_add_beside(&columns, &column, 18);
    }
    add_with_heading(&page->legend, title, &columns, 10);
}

static double along(const sv_colour_bar *bar, double value) {
    return bar->logarithmic ? sv_fraction((sv_interval){0, log(bar->range.high)}, log(value))
                            : sv_gauge_fraction(bar->gauge, bar->range, value);
}

double sv_bar_fraction(const sv_colour_bar *bar, double value) {
    return (fmin(fmax(floor(along(bar, value) * LEVELS), 0), LEVELS - 1) + 0.5) / LEVELS;
}

sv_colour sv_bar_colour(const sv_colour_bar *bar, double value) {
    return isnan(value) ? SV_NO_COLOUR : sv_scale_colour(bar->scale, sv_bar_fraction(bar, value));
}

static sv_ticks count_ticks(const sv_colour_bar *bar, int most) {
    if (!bar->logarithmic)
        return sv_round_ticks(bar->range, most, 1);
    if (bar->range.high < 10)
        return (sv_ticks){bar->range.high > 1 ? 2 : 1, {1, bar->range.high}, 1};
    sv_ticks ticks = sv_round_ticks((sv_interval){0, floor(log10(bar->range.high))}, most, 1);
    for (int i = 0; i < ticks.count; i++)
        ticks.values[i] = pow(10, ticks.values[i]);
    return ticks;
}

/* The ends alone would not show a curve. */
static int fewest_ticks(const sv_colour_bar *bar) {
    return bar->gauge.scaler ? 3 : 2;
}

/* Whether all the values found room. They stay within the bar's width, and one of the fewest may step down.
 */
static bool draw_ticks(sv_canvas *canvas, const sv_colour_bar *bar, double width, int most) {
    const sv_lettering style = {
        .size = SV_SMALL_TEXT - 1, .colour = SV_MUTED, .anchor = SV_MIDDLE, .room = width};
    const sv_tick_labels labels =
        bar->counts ? sv_label_ticks(count_ticks(bar, most)) : sv_gauge_ticks(bar->gauge, bar->range, most);
    bool all_drawn = true;
    for (int i = 0; i < labels.count; i++) {
        const char *text = labels.at[i].name ? labels.at[i].name : labels.at[i].numeral.text;
        const double x = width * along(bar, labels.at[i].value), half = sv_text_size(text, style).x / 2;
        const sv_xy at = {fmax(half, fmin(x, width - half)), BAR_HEIGHT + 10};
        if (sv_draw_text_if_free(canvas, at, text, style, 4) ||
            (most == fewest_ticks(bar) &&
             sv_draw_text_if_free(canvas, (sv_xy){at.x, at.y + 13}, text, style, 0)))
            sv_draw_line(canvas, (sv_xy){x, BAR_HEIGHT}, (sv_xy){x, BAR_HEIGHT + 3}, SV_MUTED, 0.8);
        else
            all_drawn = false;
    }
    return all_drawn;
}

/* Each step runs on under the next, so no seams show. */
static void draw_ramp(sv_canvas *canvas, const sv_colour_bar *bar, double width) {
    const int steps = bar->range.high > bar->range.low ? (int)fmin(LEVELS, width / 4) : 1;
    for (int step = 0; step < steps; step++)
        sv_draw_box(canvas,
                    (sv_box){width * step / steps, 0, fmin(width, width * (step + 1.5) / steps), BAR_HEIGHT},
                    sv_scale_colour(bar->scale, (step + 0.5) / steps));
}

void sv_draw_colour_bar(sv_canvas *canvas, const sv_colour_bar *bar, double width) {
    if (!(bar->range.low <= bar->range.high))
        return;
    SV_SCOPED_CANVAS(ramp);
    for (int most = 6;
         !draw_ticks(&ramp, bar, width, most) && most > fewest_ticks(bar) && ramp.svg.status == SV_OK; most--)
        sv_canvas_release(&ramp);
    draw_ramp(&ramp, bar, width);
    add_with_heading(canvas, bar->title, &ramp, bar->title ? 16 : 6);
}

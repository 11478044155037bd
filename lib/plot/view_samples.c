/* The view `samples`: each group's share of each sample. */
#include "plot/views.h"

#include "base/names.h"
#include "base/numbers.h"
#include "base/options.h"
#include "plot/segments.h"

#include <somviz/hsom.h>

#include <stdlib.h>

enum {
    MOST_SAMPLES = 1000,
    MOST_GROUPS = SV_GROUP_COLOURS,
    MOST_IN_BLOCK = 70,
    FEW_SAMPLES = 30,
    NAME_ROOM = 220,
    GROUP_ROOM = 440,
    GROUP_LINE = 24,
    DOTS_WIDTH = 360,
    MOST_DECADES = 6
};

/* The largest groups have a part each. Any others share one more. */
typedef struct share_chart {
    sv_classes samples, groups;
    int64_t sample_count;
    int parts, named_parts;
    int64_t group_of[MOST_GROUPS];
    double *totals, *shares; /* by sample; and by sample and part, or NaN if it has no rows */
} share_chart;

static int32_t count_rows(const sv_scene *scene, sv_classes *groups, sv_sample_counts *found) {
    const char *by = sv_option_text(scene->options, "by"), *rest = by ? by : SV_SAMPLE_COLUMN;
    int64_t column;
    SV_TRY(sv_names_next(&rest, scene->names, scene->column_count, "by", &column));
    if (*rest || !sv_has_levels(scene->columns[column].field))
        return SV_FAIL(
            SV_ERROR_OPTION,
            SV_BARE_OPTION("by") " takes one category, flag or ordinal, and \"%s\" is none of those",
            by ? by : SV_SAMPLE_COLUMN);
    SV_TRY(sv_column_classes(scene, column, scene->pool, &found->samples));
    SV_TRY(sv_scene_groups(scene, groups));
    SV_TRY(
        sv_check_memory(8.0 * (double)found->samples.count * (double)groups->count, "the table of shares"));
    double *counts = SV_NEW(scene->pool, found->samples.count * groups->count, double);
    SV_TRY(scene->pool->status);
    for (int64_t row = 0; row < scene->rows; row++)
        if (found->samples.of_row[row] >= 0 && groups->of_row[row] >= 0)
            counts[found->samples.of_row[row] * groups->count + groups->of_row[row]] +=
                scene->plot->weights ? scene->plot->weights[row] : 1;
    found->counts = counts;
    found->groups = groups->count;
    return SV_OK;
}

static int32_t find_counts(const sv_scene *scene, sv_classes *groups, sv_sample_counts *found) {
    const sv_plot *plot = scene->plot;
    const bool asks_for_others =
        sv_option_text(scene->options, "by") || sv_option_text(scene->options, "colour");
    if (!plot->shares.counts || (scene->rows > 0 && asks_for_others))
        return count_rows(scene, groups, found);
    *found = plot->shares;
    *groups = (sv_classes){NULL, NULL, found->groups, 1, "group"};
    return found->groups == sv_hsom_segments(plot->hsom) ? sv_segment_names(scene, groups) : SV_OK;
}

/* Gives each group its part, or -1 if no sample has any of it. */
static int32_t choose_parts(sv_page *page, const sv_sample_counts *found, sv_pool *pool, share_chart *shares,
                            int *part_of) {
    double *sizes = SV_NEW(pool, found->groups, double), *sorted = SV_NEW(pool, found->groups, double);
    SV_TRY(pool->status);
    for (int64_t cell = 0; cell < found->samples.count * found->groups; cell++)
        sorted[cell % found->groups] = sizes[cell % found->groups] += found->counts[cell];
    qsort(sorted, found->groups, sizeof *sorted, sv_compare_doubles);
    const double least = sorted[sv_max(found->groups - MOST_GROUPS, 0)];
    int64_t ties = 0, others = 0;
    for (int64_t place = sv_max(found->groups - MOST_GROUPS, 0); place < found->groups; place++)
        ties += sorted[place] == least;
    for (int64_t group = 0; group < found->groups; group++) {
        const bool is_named = sizes[group] > least || (least > 0 && sizes[group] == least && ties-- > 0);
        part_of[group] = is_named ? shares->named_parts : sizes[group] > 0 ? MOST_GROUPS : -1;
        others += part_of[group] == MOST_GROUPS;
        if (is_named)
            shares->group_of[shares->named_parts++] = group;
    }
    shares->parts = shares->named_parts + (others > 0);
    if (others > 0)
        sv_say(&page->notes, "The %s smallest groups are drawn as one.", sv_count_text(others).text);
    return shares->parts > 0 ? SV_OK : SV_FAIL(SV_ERROR_DATA, "no sample has a row in any group");
}

static int32_t measure(sv_page *page, const sv_scene *scene, share_chart *shares) {
    sv_sample_counts found;
    SV_TRY(find_counts(scene, &shares->groups, &found));
    shares->samples = found.samples;
    shares->sample_count = sv_min(found.samples.count, MOST_SAMPLES);
    if (found.samples.count > MOST_SAMPLES)
        sv_say(&page->notes, "The first %s of %s samples are drawn.", sv_count_text(MOST_SAMPLES).text,
               sv_count_text(found.samples.count).text);
    int *part_of = SV_NEW(scene->pool, found.groups, int);
    SV_TRY(choose_parts(page, &found, scene->pool, shares, part_of));
    shares->totals = SV_NEW(scene->pool, shares->sample_count, double);
    shares->shares = SV_NEW(scene->pool, shares->sample_count * shares->parts, double);
    SV_TRY(scene->pool->status);
    for (int64_t sample = 0; sample < shares->sample_count; sample++) {
        const double *counts = found.counts + sample * found.groups;
        double *own = shares->shares + sample * shares->parts;
        for (int64_t group = 0; group < found.groups; group++) {
            shares->totals[sample] += counts[group];
            if (part_of[group] >= 0)
                own[part_of[group]] += counts[group];
        }
        for (int part = 0; part < shares->parts; part++)
            own[part] = shares->totals[sample] > 0 ? own[part] / shares->totals[sample] : NAN;
    }
    return SV_OK;
}

/* Where some groups are left out, their own colours might clash. */
static sv_colour part_colour(const share_chart *shares, int part) {
    return sv_group_colour(part == shares->named_parts               ? -1
                           : shares->groups.count > SV_GROUP_COLOURS ? part
                                                                     : shares->group_of[part]);
}

static void draw_bar(sv_canvas *canvas, const share_chart *shares, int64_t sample, sv_box box) {
    const double width = box.right - box.left, middle = (box.top + box.bottom) / 2;
    const double *own = shares->shares + sample * shares->parts;
    if (isnan(*own))
        sv_draw_box(canvas, box, SV_WASH);
    for (int part = 0; part < shares->parts; part++) {
        if (!(own[part] > 0))
            continue;
        box.right = box.left + width * own[part];
        sv_draw_box(canvas, box, part_colour(shares, part));
        const sv_numeral text = sv_rate_text(own[part]);
        const sv_lettering style = {.size = SV_SMALL_TEXT - 1,
                                    .anchor = SV_MIDDLE,
                                    .colour = sv_colour_on(part_colour(shares, part))};
        if (shares->sample_count <= FEW_SAMPLES &&
            sv_text_size(text.text, style).x + 3 < box.right - box.left)
            sv_draw_text(canvas, (sv_xy){(box.left + box.right) / 2, middle}, text.text, style);
        box.left = box.right;
    }
}

static void draw_block(sv_canvas *canvas, const share_chart *shares, int64_t first, int64_t end,
                       double width) {
    const bool are_few = shares->sample_count <= FEW_SAMPLES;
    const double line = are_few ? 24 : 13;
    const sv_lettering name = {.size = are_few ? SV_BODY_TEXT : SV_SMALL_TEXT - 1,
                               .anchor = SV_END,
                               .room = are_few ? NAME_ROOM : 0.6 * NAME_ROOM};
    const sv_lettering small = {.size = SV_SMALL_TEXT - 1, .colour = SV_MUTED};
    for (int64_t sample = first; sample < end; sample++) {
        const double top = line * (double)(sample - first), total = shares->totals[sample];
        char number[SV_REAL_BYTES];
        draw_bar(canvas, shares, sample, (sv_box){0, top + line / 12, width, top + line - line / 12});
        sv_draw_text(canvas, (sv_xy){-8, top + line / 2}, sv_class_name(&shares->samples, sample, number),
                     name);
        sv_draw_text(canvas, (sv_xy){width + 6, top + line / 2},
                     sv_value_text(total, total == floor(total) ? 1 : total / 100).text, small);
    }
    for (int quarter = 0; quarter <= 4; quarter++) {
        const double x = width * quarter / 4;
        sv_lettering style = small;
        style.anchor = quarter == 0 ? SV_START : quarter == 4 ? SV_END : SV_MIDDLE;
        sv_draw_line(canvas, (sv_xy){x, -4}, (sv_xy){x, 0}, SV_MUTED, 0.8);
        sv_draw_text(canvas, (sv_xy){x, -11}, sv_share_text(quarter / 4.0, 0.01).text, style);
    }
    sv_draw_text(canvas, (sv_xy){width + 6, -11}, "rows", small);
    sv_lettering heading = name;
    heading.bold = true;
    sv_draw_text(canvas, (sv_xy){-8, -11}, shares->samples.title, heading);
}

/* Many samples go in blocks side by side, so that each keeps its name. */
static void draw_bars(sv_canvas *canvas, const share_chart *shares) {
    const int64_t count = shares->sample_count, blocks = sv_min(sv_divide_up(count, MOST_IN_BLOCK), 4);
    const int64_t each = sv_divide_up(count, blocks);
    SV_SCOPED_CANVAS(all);
    for (int64_t first = 0; first < count; first += each) {
        SV_SCOPED_CANVAS(block);
        draw_block(&block, shares, first, sv_min(first + each, count),
                   blocks == 1   ? 560
                   : blocks == 2 ? 320
                                 : 190);
        sv_canvas_add_beside(&all, &block, 20);
    }
    sv_canvas_add_below(canvas, &all, 26);
}

/* The powers of ten under 100% that the least share needs. */
static int decades_of(sv_page *page, const share_chart *shares) {
    double least = 0.1;
    for (int64_t cell = 0; cell < shares->sample_count * shares->parts; cell++)
        least = shares->shares[cell] > 0 ? fmin(least, shares->shares[cell]) : least;
    if (least < pow(10, -MOST_DECADES))
        sv_say(&page->notes, "A share that is too small for the axis is drawn at its end.");
    return (int)fmin(ceil(-log10(least) - 1e-9), MOST_DECADES);
}

enum { NONE_AT = -34 };

static double dot_x(double share, int decades) {
    return share > 0 ? DOTS_WIDTH * fmax(1 + log10(share) / decades, 0) : NONE_AT;
}

/* A sample lies at the same height in every line. Returns the median. */
static double draw_dots(sv_canvas *canvas, const share_chart *shares, int part, int decades, double *sorted) {
    const double y = GROUP_LINE * (part + 0.5), radius = shares->sample_count <= FEW_SAMPLES ? 3.2 : 1.8;
    int64_t count = 0;
    sv_begin_path(canvas, part_colour(shares, part), SV_PAPER, 0.3);
    for (int64_t sample = 0; sample < shares->sample_count; sample++) {
        const double share = shares->shares[sample * shares->parts + part];
        const double offset = ((double)sample + 0.5) / (double)shares->sample_count - 0.5;
        if (isnan(share))
            continue;
        sorted[count++] = share;
        sv_shape_path(&canvas->svg, SV_DISC_SHAPE, dot_x(share, decades),
                      y + offset * (GROUP_LINE - 2 * radius - 3), radius);
    }
    sv_end_path(canvas);
    if (count == 0)
        return NAN;
    qsort(sorted, count, sizeof *sorted, sv_compare_doubles);
    const double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2, x = dot_x(median, decades);
    sv_draw_line(canvas, (sv_xy){x, y - GROUP_LINE / 2.0 + 2}, (sv_xy){x, y + GROUP_LINE / 2.0 - 2}, SV_INK,
                 1.4);
    return median;
}

/* A bar cannot show a rare group, but a logarithmic axis can. This is also the key of the bars. */
static int32_t draw_spreads(sv_page *page, const share_chart *shares, sv_pool *pool) {
    sv_canvas *canvas = &page->body;
    const int decades = decades_of(page, shares);
    const double bottom = GROUP_LINE * shares->parts, left = NONE_AT - 18, right = DOTS_WIDTH + 8;
    const sv_lettering tick = {.size = SV_SMALL_TEXT - 1, .colour = SV_MUTED, .anchor = SV_MIDDLE};
    const sv_lettering value = {.size = SV_SMALL_TEXT, .anchor = SV_END};
    double *sorted = SV_NEW(pool, shares->sample_count, double);
    for (int part = 0; part < shares->parts; part += 2)
        sv_draw_box(canvas, (sv_box){left, GROUP_LINE * part, right, GROUP_LINE * (part + 1)}, SV_WASH);
    for (int decade = 0; decade <= decades; decade++) {
        const double share = pow(10, -decade), x = dot_x(share, decades);
        sv_draw_line(canvas, (sv_xy){x, -3}, (sv_xy){x, bottom}, SV_RULE, 0.8);
        sv_draw_text(canvas, (sv_xy){x, -11}, sv_share_text(share, share).text, tick);
    }
    sv_draw_text(canvas, (sv_xy){NONE_AT, -11}, "0", tick);
    SV_SCOPED_CANVAS(names);
    sv_draw_text(&names, (sv_xy){0, -11}, shares->groups.title,
                 (sv_lettering){.size = SV_BODY_TEXT, .bold = true, .room = GROUP_ROOM});
    for (int part = 0; part < shares->parts; part++) {
        const char *title = part < shares->named_parts
                                ? sv_group_title(&shares->groups, shares->group_of[part], pool)
                                : "the others";
        SV_TRY(pool->status);
        const double y = GROUP_LINE * (part + 0.5), median = draw_dots(canvas, shares, part, decades, sorted);
        sv_draw_box(&names, sv_box_around((sv_xy){5, y}, 5, 5), part_colour(shares, part));
        sv_draw_text(&names, (sv_xy){16, y}, title, (sv_lettering){.size = SV_BODY_TEXT, .room = GROUP_ROOM});
        sv_draw_text(canvas, (sv_xy){right + 66, y},
                     sv_share_text(median, median > 0 ? fmin(0.001, median / 10) : 0.01).text, value);
    }
    sv_draw_text(canvas, (sv_xy){right + 66, -11}, "median",
                 (sv_lettering){.size = SV_SMALL_TEXT - 1, .colour = SV_MUTED, .anchor = SV_END});
    sv_canvas_insert(canvas, &names, (sv_xy){left - 8 - names.bounds.right, 0});
    return SV_OK;
}

int32_t sv_view_samples(sv_page *page, const sv_scene *scene) {
    share_chart shares = {0};
    SV_TRY(measure(page, scene, &shares));
    SV_TRY(draw_spreads(page, &shares, scene->pool));
    draw_bars(&page->body, &shares);
    sv_say(&page->caption,
           "Above, each dot is a group's share of one sample, on a logarithmic axis, and the stroke is "
           "their median. Below, each bar divides one sample's rows among the groups, in the same order.");
    return SV_OK;
}

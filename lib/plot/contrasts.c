#include "plot/contrasts.h"

#include "base/numbers.h"
#include "base/options.h"
#include "plot/shown.h"
#include "summary/traits.h"

#include <string.h>

enum { LEVELS_KEPT = 4 };

#define LEAST_SHARE 0.005

static double value_of(const sv_column_tally *of, int64_t level) {
    if (of->moments.weight == 0)
        return NAN;
    return level < 0 ? sv_tally_mean(of) : of->weights[level] / of->moments.weight;
}

/* Only counts the lines while there is no room for them. */
static void list_lines(const sv_group_tally *all, const sv_choice *columns, sv_contrasts *found) {
    found->count = 0;
    for (int64_t i = 0; i < columns->count; i++) {
        const sv_column_tally *of = &all->of[columns->items[i]];
        for (int64_t level = of->levels == 0 ? -1 : of->field->kind == SV_FLAG; level < of->levels; level++) {
            const double value = value_of(of, level);
            if (of->levels > 0 && of->field->kind != SV_FLAG && !(value > 0))
                continue;
            if (of->levels > SV_CLASS_STYLES && value < LEAST_SHARE)
                found->lacks_rare_levels = true;
            else if (found->count++, found->lines)
                found->lines[found->count - 1] = (sv_contrast_line){
                    columns->items[i], level, value, sv_moments_deviation(of->moments), NULL, NULL};
        }
    }
}

static int32_t make_lines(const sv_group_tally *all, const sv_choice *columns, sv_pool *pool,
                          sv_contrasts *found) {
    const int64_t entries = found->group_count;
    list_lines(all, columns, found);
    found->lines = SV_NEW(pool, found->count, sv_contrast_line);
    double *room = SV_NEW(pool, found->count * 2 * entries, double);
    SV_TRY(pool->status);
    list_lines(all, columns, found);
    for (int64_t i = 0; i < found->count; i++) {
        found->lines[i].values = room + 2 * i * entries;
        found->lines[i].contrasts = found->lines[i].values + entries;
    }
    return SV_OK;
}

static void compare(const sv_group_tally *group, const sv_group_tally *all, int entry,
                    sv_contrast_line *line) {
    const sv_column_tally *own = &group->of[line->column];
    const sv_moments whole = all->of[line->column].moments;
    const double value = line->values[entry] = value_of(own, line->level);
    line->contrasts[entry] = isnan(value)      ? NAN
                             : line->level < 0 ? sv_mean_contrast(own->moments, whole)
                                               : sv_share_contrast(value, line->overall);
}

static int32_t measure(const sv_scene *scene, const sv_choice *columns, sv_contrasts *found) {
    const sv_plot *plot = scene->plot;
    SV_TRY(sv_check_drawable(scene->schema, &plot->rows.data));
    const sv_given_rows rows = {.data = plot->rows.data,
                                .schema = scene->schema,
                                .descriptions = plot->descriptions,
                                .description_schema = plot->description_schema,
                                .weights = plot->weights};
    SV_SCOPED_POOL(pool);
    sv_group_tally all, group;
    SV_TRY(sv_sort_members(&(sv_partition){found->classes->of_row, NULL, found->classes->count}, scene->rows,
                           scene->pool, &found->members));
    SV_TRY(sv_tally_init(&all, &pool, &rows));
    SV_TRY(sv_tally_init(&group, &pool, &rows));
    sv_tally_rows(&all, NULL, scene->rows);
    SV_TRY(make_lines(&all, columns, scene->pool, found));
    for (int entry = 0; entry < found->group_count; entry++) {
        sv_tally_group(&group, &found->members, found->groups[entry].index);
        for (int64_t i = 0; i < found->count; i++)
            compare(&group, &all, entry, &found->lines[i]);
    }
    return SV_OK;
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
static int32_t keep_most_telling(sv_page *page, int64_t most, sv_pool *pool, sv_contrasts *all) {
    double *scores = SV_NEW(pool, all->count, double);
    sv_contrasts kept = *all;
    kept.lines = SV_NEW(pool, most, sv_contrast_line);
    kept.count = 0;
    SV_TRY(pool->status);
    bool has_levels = false;
    for (int64_t i = 0; i < all->count; i++) {
        has_levels |= i > 0 && all->lines[i].column == all->lines[i - 1].column;
        for (int group = 0; group < all->group_count; group++)
            scores[i] += (double)all->groups[group].rows * fmax(0, sv_square(all->lines[i].contrasts[group]));
    }
    while (kept.count < most) {
        int64_t best = 0;
        for (int64_t i = 1; i < all->count; i++)
            if (scores[i] > scores[best])
                best = i;
        if (scores[best] < 0)
            break;
        const bool is_full = add_line(&kept, all->lines[best]) == sv_max(LEVELS_KEPT, all->group_count);
        for (int64_t i = 0; i < all->count; i++)
            if (i == best || (is_full && all->lines[i].column == all->lines[best].column))
                scores[i] = -1;
    }
    sv_say(&page->notes, "Of %s attributes%s, these %s differ most between the groups%s.",
           sv_count_text(all->count).text, has_levels ? " and levels" : "", sv_count_text(kept.count).text,
           has_levels ? ", with only a few levels of any column" : "");
    *all = kept;
    return SV_OK;
}

/* A map's target is an attribute, and also gives the labels their title. */
static bool makes_groups(const sv_scene *scene, int64_t column, const sv_classes *classes) {
    const char *name = scene->names[column];
    return name == classes->title ||
           (scene->columns[column].field->is_target && !strcmp(name, classes->title));
}

/* Unless it is asked for, the column that makes the groups is left out: it would only repeat their names. */
static int32_t choose_columns(const sv_scene *scene, const sv_classes *classes, int64_t unasked,
                              sv_choice *columns) {
    SV_TRY(sv_scene_columns(scene, unasked, scene->first_extra, columns));
    int64_t count = 0;
    for (int64_t i = 0; i < columns->count; i++)
        if (!makes_groups(scene, columns->items[i], classes) || sv_option_given(scene->options, "show"))
            columns->items[count++] = columns->items[i];
    columns->count = count;
    return SV_OK;
}

int32_t sv_find_contrasts(sv_page *page, const sv_scene *scene, int64_t unasked, int64_t most_unasked,
                          int64_t most, sv_contrasts *found) {
    if (found->group_count == 0)
        return SV_FAIL(SV_ERROR_DATA, "no row has a %s", found->classes->title);
    sv_choice columns;
    SV_TRY(choose_columns(scene, found->classes, unasked, &columns));
    SV_TRY(measure(scene, &columns, found));
    if (found->lacks_rare_levels)
        sv_say(&page->notes, "Where a column has many levels, the rare ones are left out.");
    if (found->count > most_unasked && !sv_option_given(scene->options, "show"))
        return keep_most_telling(page, most_unasked, scene->pool, found);
    const sv_choice lines = {NULL, sv_min(found->count, most), found->count};
    sv_note_cut(page, &lines);
    found->count = lines.count;
    return SV_OK;
}

/* A line's values share their digits: enough for three figures, and to tell the groups apart. A small value
 * beside large ones of its sign keeps two figures. */
sv_numeral sv_contrast_text(const sv_scene *scene, const sv_contrasts *found, const sv_contrast_line *line,
                            double value) {
    if (line->level >= 0)
        return sv_rate_text(value);
    const sv_interval range = sv_interval_of(line->values, found->group_count);
    const double size = fmax(fabs(range.low), fabs(range.high)), span = range.high - range.low;
    if (scene->columns[line->column].field->kind == SV_DATE)
        return sv_day_text(value, line->deviation > 0 ? line->deviation / 3 : 1);
    const double step = span > 1e-12 * size ? fmin(size / 100, span / 5) : size / 100;
    return sv_value_text(value, value != 0 && (range.low > 0 || range.high < 0) ? fmin(step, fabs(value) / 10)
                                                                                : step);
}

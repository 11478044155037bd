#include "plot/contrasts.h"

#include "summary/traits.h"

#define LEAST_SHARE 0.005

static double value_of(const sv_column_tally *of, int64_t level) {
    if (of->moments.weight == 0)
        return NAN;
    return level < 0 ? of->moments.mean : of->weights[level] / of->moments.weight;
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

static int32_t make_lines(const sv_group_tally *all, const sv_choice *columns, int entries, sv_pool *pool,
                          sv_contrasts *found) {
    *found = (sv_contrasts){0};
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

int32_t sv_contrasts_of(const sv_scene *scene, const sv_key *key, const sv_choice *columns,
                        sv_contrasts *found) {
    const sv_plot *plot = scene->plot;
    SV_TRY(sv_check_drawable(scene->schema, &plot->rows.data));
    const sv_given_rows rows = {.data = plot->rows.data,
                                .schema = scene->schema,
                                .descriptions = plot->descriptions,
                                .description_schema = plot->description_schema,
                                .weights = plot->weights};
    SV_SCOPED_POOL(pool);
    sv_group_tally all, group;
    int64_t *members = SV_NEW(&pool, scene->rows, int64_t);
    SV_TRY(sv_tally_init(&all, &pool, &rows));
    SV_TRY(sv_tally_init(&group, &pool, &rows));
    sv_tally_rows(&all, NULL, scene->rows);
    SV_TRY(make_lines(&all, columns, key->count, scene->pool, found));
    for (int entry = 0; entry < key->count; entry++) {
        int64_t count = 0;
        for (int64_t row = 0; row < scene->rows; row++)
            if (key->classes.of_row[row] == key->entries[entry].index)
                members[count++] = row;
        sv_tally_rows(&group, members, count);
        for (int64_t i = 0; i < found->count; i++)
            compare(&group, &all, entry, &found->lines[i]);
    }
    return SV_OK;
}

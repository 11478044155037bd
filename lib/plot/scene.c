#include "plot/scene.h"

#include "base/names.h"
#include "base/numbers.h"
#include "base/options.h"
#include "plot/columns.h"
#include "plot/segments.h"

#include <somviz/hsom.h>

enum { MOST_NAMED_UNASKED = 40 };

int32_t sv_scene_assign_clusters(sv_scene *scene) {
    if (!scene->plot->hsom || scene->rows == 0 || scene->clusters.of_row)
        return SV_OK;
    int64_t *clusters = SV_NEW(scene->pool, scene->rows, int64_t);
    SV_TRY(scene->pool->status);
    SV_TRY(sv_hsom_assign(scene->plot->hsom, &scene->plot->rows.data, clusters, NULL, NULL));
    scene->clusters = (sv_classes){clusters, NULL, sv_hsom_clusters(scene->plot->hsom), 1, "cluster"};
    return SV_OK;
}

int32_t sv_scene_open(const sv_plot *plot, const sv_options *options, sv_pool *pool, sv_scene *scene) {
    *scene = (sv_scene){.plot = plot,
                        .options = options,
                        .pool = pool,
                        .map = plot->maps[0],
                        .clusters = plot->clusters,
                        .known = SV_NEW(pool, 1, sv_known_rows),
                        .rows = plot->rows.data.rows,
                        .all_rows = plot->rows.data.rows + plot->new_rows.data.rows};
    return sv_scene_list_columns(scene);
}

int32_t sv_scene_winners(const sv_scene *scene, const int64_t **winners) {
    if (!scene->known->winners) {
        int64_t *found = SV_NEW(scene->pool, scene->rows, int64_t);
        SV_TRY(scene->pool->status);
        SV_TRY(sv_map_winners(scene->map, &scene->plot->rows.data, found, NULL));
        scene->known->winners = found;
    }
    *winners = scene->known->winners;
    return SV_OK;
}

const char *sv_scene_id(const sv_scene *scene, int64_t row, char number[SV_REAL_BYTES]) {
    return row < scene->rows ? sv_row_id(&scene->plot->rows, row, number)
                             : sv_row_id(&scene->plot->new_rows, row - scene->rows, number);
}

int64_t sv_scene_column_named(const sv_scene *scene, const char *name) {
    for (int64_t column = 0; column < scene->column_count; column++)
        if (!strcmp(scene->names[column], name))
            return column;
    return -1;
}

/* The labels, the clusters or the HSOM's groups, if that is what `colour` asks for. A column that is called
 * segment or metacluster goes first. */
static int32_t classes_asked_for(const sv_scene *scene, const char *colour, sv_classes *classes) {
    const sv_classes *labels = &scene->plot->labels;
    *classes = (sv_classes){0};
    if (labels->of_row && (!colour || !strcmp(colour, "label") || !strcmp(colour, labels->title)))
        *classes = *labels;
    else if (!colour || !strcmp(colour, "cluster"))
        return sv_row_clusters(scene, !colour, classes);
    else if (!scene->plot->hsom || scene->rows == 0 || sv_scene_column_named(scene, colour) >= 0)
        return SV_OK;
    else if (!strcmp(colour, "segment"))
        return sv_row_segments(scene, classes);
    else if (!strcmp(colour, "metacluster") && sv_has_metaclusters(scene))
        return sv_row_metaclusters(scene, classes);
    return SV_OK;
}

static int32_t find_colour(const sv_scene *scene, const char *colour, int64_t *column) {
    for (*column = scene->first_extra; *column < scene->column_count; ++*column)
        if (!strcmp(scene->names[*column], colour))
            return SV_OK;
    const char *rest = colour;
    const int32_t found = sv_names_next(&rest, scene->names, scene->column_count, "colour", column);
    if (found != SV_OK && sv_word_index("label cluster segment metacluster", ' ', colour) >= 0)
        return SV_FAIL(SV_ERROR_OPTION, SV_BARE_OPTION("colour") ": the rows have no %ss", colour);
    SV_TRY(found);
    return *rest ? SV_FAIL(SV_ERROR_OPTION, SV_BARE_OPTION("colour") " takes one column, not \"%s\"", colour)
                 : SV_OK;
}

static int32_t key_of_column(const sv_scene *scene, const char *colour, sv_key *key) {
    int64_t column;
    SV_TRY(find_colour(scene, colour, &column));
    if (sv_has_levels(scene->columns[column].field)) {
        sv_classes levels;
        SV_TRY(sv_column_classes(scene, column, scene->pool, &levels));
        return sv_key_of_classes(&levels, scene->rows, scene->pool, key);
    }
    double *values;
    SV_TRY(sv_column_values(scene, column, scene->pool, &values));
    *key = sv_key_of_values(scene->names[column], values, scene->rows);
    return sv_column_gauge(scene, column, values, scene->pool, &key->gauge);
}

int32_t sv_scene_label_key(const sv_scene *scene, const sv_classes *labels, sv_key *key) {
    SV_TRY(sv_key_of_labels(labels, scene->rows, scene->pool, key));
    return key->values ? sv_fitted_gauge(NULL, key->values, scene->rows, scene->pool, &key->gauge) : SV_OK;
}

int32_t sv_scene_key(const sv_scene *scene, sv_key *key) {
    *key = (sv_key){0};
    const char *colour = sv_option_text(scene->options, "colour");
    sv_classes classes;
    SV_TRY(classes_asked_for(scene, colour, &classes));
    if (classes.of_row)
        return sv_scene_label_key(scene, &classes, key);
    colour = colour ? colour : scene->usual_colour;
    if (!colour || !strcmp(colour, "none"))
        return SV_OK;
    if (scene->rows == 0)
        return SV_FAIL(SV_ERROR_OPTION, SV_BARE_OPTION("colour") ": the plot has no rows to colour");
    return key_of_column(scene, colour, key);
}

int32_t sv_scene_class_key(const sv_scene *scene, sv_key *key) {
    const char *colour = sv_option_text(scene->options, "colour");
    sv_classes classes;
    SV_TRY(classes_asked_for(scene, colour, &classes));
    if (classes.of_row)
        return sv_key_of_classes(&classes, scene->rows, scene->pool, key);
    SV_TRY(sv_scene_key(scene, key));
    if (!key->classes.of_row)
        return SV_FAIL(
            SV_ERROR_OPTION,
            SV_BARE_OPTION("colour") ": this view takes the rows' label or cluster, a category, a flag or "
                                     "an ordinal, and \"%s\" is none of those",
            colour);
    return SV_OK;
}

int32_t sv_scene_groups(const sv_scene *scene, sv_classes *groups) {
    if (!sv_option_text(scene->options, "colour")) {
        if (scene->plot->hsom)
            return sv_has_metaclusters(scene) ? sv_row_metaclusters(scene, groups)
                                              : sv_row_segments(scene, groups);
        *groups = scene->clusters.of_row ? scene->clusters : scene->plot->labels;
        return groups->of_row ? SV_OK : SV_FAIL(SV_ERROR_STATE, "the rows have no labels or clusters");
    }
    sv_key key;
    SV_TRY(sv_scene_class_key(scene, &key));
    *groups = key.classes;
    return SV_OK;
}

static void choose(sv_choice *choice, int64_t item, int64_t most) {
    for (int64_t i = 0; i < choice->count; i++)
        if (choice->items[i] == item)
            return;
    if (choice->wanted++ < most)
        choice->items[choice->count++] = item;
}

static void choose_run(sv_choice *choice, int64_t first, int64_t end, int64_t most) {
    choice->wanted = end - first;
    for (; choice->count < sv_min(choice->wanted, most); choice->count++)
        choice->items[choice->count] = first + choice->count;
}

/* The length of a row's id if the list starts with it, else 0. An id may itself hold commas. */
static size_t id_at(const sv_scene *scene, int64_t row, const char *list) {
    char number[SV_REAL_BYTES];
    const char *id = sv_scene_id(scene, row, number);
    const size_t length = strlen(id);
    return !strncmp(list, id, length) && strchr(",", list[length + strspn(list + length, " ")]) ? length : 0;
}

/* Unlike a column, a row is never taken by its position: an id that is a number could name the wrong one. */
static int32_t choose_by_id(const sv_scene *scene, const char *list, int64_t most, sv_choice *rows) {
    while (*(list += strspn(list, ", "))) {
        size_t longest = 0;
        for (int64_t row = 0; row < scene->all_rows; row++)
            longest = sv_max((int64_t)longest, (int64_t)id_at(scene, row, list));
        if (longest == 0)
            return SV_FAIL(SV_ERROR_OPTION, SV_BARE_OPTION("mark") ": no row has the id \"%.*s\"",
                           (int)strcspn(list, ","), list);
        for (int64_t row = 0; row < scene->all_rows; row++)
            if (id_at(scene, row, list) == longest)
                choose(rows, row, most);
        list += longest;
    }
    return SV_OK;
}

int32_t sv_scene_marks(const sv_scene *scene, int64_t most, sv_choice *rows) {
    *rows = (sv_choice){.items = SV_NEW(scene->pool, most, int64_t)};
    SV_TRY(scene->pool->status);
    const char *list = sv_option_text(scene->options, "mark");
    const bool has_new = scene->all_rows > scene->rows;
    const sv_plot_rows *subject = has_new ? &scene->plot->new_rows : &scene->plot->rows;
    if (list ? !strcmp(list, "all") : subject->ids && subject->data.rows <= MOST_NAMED_UNASKED)
        choose_run(rows, has_new ? scene->rows : 0, scene->all_rows, most);
    else if (list && strcmp(list, "none") != 0)
        return choose_by_id(scene, list, most, rows);
    return SV_OK;
}

int32_t sv_scene_columns(const sv_scene *scene, int64_t unasked, int64_t most, sv_choice *columns) {
    *columns = (sv_choice){.items = SV_NEW(scene->pool, most, int64_t)};
    SV_TRY(scene->pool->status);
    const char *list = sv_option_text(scene->options, "show");
    if (!list || !*list)
        choose_run(columns, 0, unasked, most);
    while (list && *list) {
        int64_t column;
        SV_TRY(sv_names_next(&list, scene->names, scene->first_extra, "show", &column));
        choose(columns, column, most);
    }
    return SV_OK;
}

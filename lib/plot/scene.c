#include "plot/scene.h"

#include "base/matrix.h"
#include "base/names.h"
#include "base/numbers.h"
#include "base/options.h"

#include <somviz/hsom.h>

enum { MOST_NAMED_UNASKED = 40 };

static const char *with_arrow(sv_pool *pool, const char *name) {
    static const char arrow[] = "\u00A0↓";
    char *title = SV_NEW(pool, (int64_t)(strlen(name) + sizeof arrow), char);
    if (title)
        memcpy(stpcpy(title, name), arrow, sizeof arrow);
    return title;
}

static int32_t name_columns(sv_scene *scene) {
    const sv_plot *plot = scene->plot;
    SV_TRY(sv_names_copy(scene->pool, NULL, plot->columns, "x", 1, &scene->names));
    scene->titles = SV_NEW(scene->pool, plot->columns, const char *);
    SV_TRY(scene->pool->status);
    for (int64_t column = 0; column < plot->columns; column++) {
        if (scene->map || plot->hsom)
            scene->names[column] =
                scene->map ? sv_map_column_name(scene->map, column) : sv_hsom_column_name(plot->hsom, column);
        const bool inverted = sv_map_column_is_inverted(scene->map, column);
        scene->titles[column] =
            inverted ? with_arrow(scene->pool, scene->names[column]) : scene->names[column];
        scene->any_inverted |= inverted;
    }
    return scene->pool->status;
}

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
                        .rows = plot->rows.data.rows,
                        .all_rows = plot->rows.data.rows + plot->new_rows.data.rows};
    return name_columns(scene);
}

const char *sv_scene_id(const sv_scene *scene, int64_t row, char number[SV_REAL_BYTES]) {
    return row < scene->rows ? sv_row_id(&scene->plot->rows, row, number)
                             : sv_row_id(&scene->plot->new_rows, row - scene->rows, number);
}

double sv_scene_cell(const sv_scene *scene, int64_t row, int64_t column) {
    return row < scene->rows ? sv_matrix_at(&scene->plot->rows.data, row, column)
                             : sv_matrix_at(&scene->plot->new_rows.data, row - scene->rows, column);
}

/* The labels or the clusters, if that is what `colour` asks for. */
static const sv_classes *classes_asked_for(const sv_scene *scene, const char *colour) {
    const sv_classes *labels = &scene->plot->labels;
    if (labels->of_row && (!colour || !strcmp(colour, "label") || !strcmp(colour, labels->title)))
        return labels;
    return scene->clusters.of_row && (!colour || !strcmp(colour, "cluster")) ? &scene->clusters : NULL;
}

static int32_t key_of_column(const sv_scene *scene, const char *colour, sv_key *key) {
    const sv_plot *plot = scene->plot;
    for (const sv_extra_column *extra = plot->extras; extra && extra < plot->extras + plot->extra_count;
         extra++)
        if (!strcmp(extra->name, colour)) {
            *key = sv_key_of_values(extra->name, extra->values, scene->rows);
            return SV_OK;
        }
    int64_t column;
    const char *rest = colour;
    const int32_t found = sv_names_next(&rest, scene->names, plot->columns, "colour", &column);
    if (found != SV_OK && sv_word_index("label cluster", ' ', colour) >= 0)
        return SV_FAIL(SV_ERROR_OPTION, SV_BARE_OPTION("colour") ": the rows have no %ss", colour);
    SV_TRY(found);
    if (*rest)
        return SV_FAIL(SV_ERROR_OPTION, SV_BARE_OPTION("colour") " takes one column, not \"%s\"", colour);
    double *values = SV_NEW(scene->pool, scene->rows, double);
    SV_TRY(scene->pool->status);
    for (int64_t row = 0; row < scene->rows; row++)
        values[row] = sv_scene_cell(scene, row, column);
    *key = sv_key_of_values(scene->names[column], values, scene->rows);
    return SV_OK;
}

int32_t sv_scene_key(const sv_scene *scene, sv_key *key) {
    *key = (sv_key){0};
    const char *colour = sv_option_text(scene->options, "colour");
    const sv_classes *classes = classes_asked_for(scene, colour);
    if (classes)
        return sv_key_of_labels(classes, scene->rows, scene->pool, key);
    if (!colour || !strcmp(colour, "none"))
        return SV_OK;
    if (scene->rows == 0)
        return SV_FAIL(SV_ERROR_OPTION, SV_BARE_OPTION("colour") ": the plot has no rows to colour");
    return key_of_column(scene, colour, key);
}

int32_t sv_scene_class_key(const sv_scene *scene, sv_key *key) {
    const char *colour = sv_option_text(scene->options, "colour");
    const sv_classes *classes = classes_asked_for(scene, colour);
    if (!classes)
        return SV_FAIL(
            SV_ERROR_OPTION,
            SV_BARE_OPTION("colour") ": this view takes the rows' label or cluster, and they have no \"%s\"",
            colour);
    return sv_key_of_classes(classes, scene->rows, scene->pool, key);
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

int32_t sv_scene_columns(const sv_scene *scene, int64_t most, sv_choice *columns) {
    *columns = (sv_choice){.items = SV_NEW(scene->pool, most, int64_t)};
    SV_TRY(scene->pool->status);
    const char *list = sv_option_text(scene->options, "show");
    if (!list || !*list)
        choose_run(columns, 0, scene->plot->columns, most);
    while (list && *list) {
        int64_t column;
        SV_TRY(sv_names_next(&list, scene->names, scene->plot->columns, "show", &column));
        choose(columns, column, most);
    }
    return SV_OK;
}

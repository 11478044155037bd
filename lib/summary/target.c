/* Warnings about the rows that trained a supervised map: a target with nothing to learn, and columns that
 * give it away. */
#include "summary/summary.h"

#include "base/numbers.h"
#include "base/random.h"
#include "base/text.h"
#include "map/map.h"

#include <somviz/predict.h>

#include <math.h>
#include <stdlib.h>

enum { MOST_ROWS = 2000, MOST_NAMED = 5 };

#define LEAST_EVIDENCE 15.0 /* changes of the target that chance would add to a walk */
#define MOST_LEFT 0.02      /* the share of those that is left along a column that gives the target away */

typedef struct known_row {
    int64_t row, position; /* in the table, and in a shuffled order that breaks ties */
    double target;         /* a class, or a number's rank from 0 to 1 */
    double cell;           /* what the rows are sorted by */
} known_row;

typedef struct known_rows {
    const sv_matrix *data;
    known_row *list;
    int64_t count;
    bool has_classes;
} known_rows;

static int compare_cells(const void *a, const void *b) {
    const known_row *x = a, *y = b;
    return x->cell != y->cell ? sv_compare_doubles(&x->cell, &y->cell)
                              : sv_compare_integers(&x->position, &y->position);
}

/* Missing cells go last, since a cell that only one class has tells as much as any value. */
static void sort_by(known_rows *rows, int64_t column) {
    for (known_row *own = rows->list; own < rows->list + rows->count; own++) {
        const double cell = column < 0 ? 0 : sv_matrix_at(rows->data, own->row, column);
        own->cell = isnan(cell) ? INFINITY : cell;
    }
    qsort(rows->list, rows->count, sizeof *rows->list, compare_cells);
}

typedef struct walk {
    double steps, change;
} walk;

/* How much the target changes from each row to the next. Levels have no order, so no step joins two. */
static walk walk_along(const known_rows *rows, bool has_levels) {
    walk found = {0};
    for (const known_row *own = rows->list + 1; own < rows->list + rows->count; own++) {
        if (has_levels && own->cell != own[-1].cell)
            continue;
        found.steps++;
        found.change +=
            rows->has_classes ? own->target != own[-1].target : fabs(own->target - own[-1].target);
    }
    return found;
}

static void draw_known(known_rows *rows, const sv_review *review, int64_t target) {
    sv_random random = sv_random_stream(review->map->settings.seed, "known rows", 0);
    const sv_shuffle order = sv_shuffle_of(&random, rows->data->rows);
    for (int64_t position = 0; position < rows->data->rows && rows->count < MOST_ROWS; position++) {
        const int64_t row = sv_shuffle_at(&order, position);
        if (!isnan(sv_matrix_at(rows->data, row, target)) &&
            (!review->rows.weights || review->rows.weights[row] > 0))
            rows->list[rows->count++] = (known_row){.row = row, .position = position};
    }
}

/* Leaves the rows sorted by the target, and returns how many values it has. */
static int64_t rank_targets(known_rows *rows, int64_t target) {
    int64_t distinct = 0;
    sort_by(rows, target);
    for (int64_t i = 0; i < rows->count; i++) {
        known_row *own = &rows->list[i];
        const bool is_new = i == 0 || own->cell != own[-1].cell;
        own->target = is_new ? (double)i / (double)rows->count : own[-1].target;
        distinct += is_new;
    }
    return distinct;
}

/* Along such a column the target changes hardly more than it must, and far less than in a shuffled order. */
static int32_t note_giveaways(const sv_review *review, known_rows *rows, int64_t target) {
    const sv_schema *schema = &review->map->schema;
    SV_SCOPED_POOL(pool);
    const char **names = SV_NEW(&pool, schema->columns, const char *);
    SV_TRY(pool.status);
    const walk sorted = walk_along(rows, false);
    sort_by(rows, -1);
    const walk shuffled = walk_along(rows, false);
    int64_t count = 0;
    for (int64_t column = 0; column < schema->columns; column++) {
        const bool has_levels = schema->fields[column].kind == SV_CATEGORY;
        sort_by(rows, column);
        const walk own = walk_along(rows, has_levels);
        const double least = has_levels ? 0 : sorted.change;
        const double by_chance = shuffled.change * own.steps / shuffled.steps - least;
        if (column != target && 2 * own.steps >= shuffled.steps && by_chance >= LEAST_EVIDENCE &&
            own.change - least <= MOST_LEFT * by_chance)
            names[count++] = schema->names[column];
    }
    if (count > 0)
        sv_add_note(
            review, "leak", "warning",
            sv_words(review->pool,
                     "%s: %s tells the target \"%s\" almost exactly; leave out an id, or a column that "
                     "is known only once the target is",
                     sv_list_words(review->pool, names, count, MOST_NAMED),
                     count > 1 ? "each alone" : "this column alone", schema->names[target]));
    return SV_OK;
}

/* As when one file has 0 and 1, and the next has no and yes. */
static bool has_two_codings(const sv_field *field) {
    int64_t numbers = 0;
    for (int64_t level = 0; level < field->levels; level++)
        numbers += sv_parse_real(field->level_names[level], &(double){0});
    return numbers > 1 && 2 * numbers == field->levels;
}

static const char *fault_of(const sv_review *review, const known_rows *rows, int64_t distinct) {
    const sv_map *map = review->map;
    const int64_t target = sv_map_target(map);
    if (map->predictor.centres == 0 && rows->count < SV_LEAST_EXAMPLES)
        return "is missing in all or nearly all of these rows, so each row is predicted only by its unit, "
               "which is less accurate";
    if (map->scaler.low[target] == map->scaler.high[target])
        return "has only one value, which every row will be given";
    if (has_two_codings(&map->schema.fields[target]))
        return "has as many numbers as words among its classes, which may be the same ones written two ways";
    return rows->has_classes && rows->count < MOST_ROWS && 2 * distinct > rows->count
               ? "has fewer than two rows for each class, which is too few to learn from"
               : NULL;
}

int32_t sv_review_target(const sv_review *review) {
    const int64_t target = sv_map_target(review->map);
    if (target < 0 || review->rows_are_new || review->rows.data.rows == 0)
        return SV_OK;
    SV_SCOPED_POOL(pool);
    known_rows rows = {&review->rows.data, SV_NEW(&pool, MOST_ROWS, known_row),
                       .has_classes = sv_map_target_classes(review->map) > 0};
    SV_TRY(pool.status);
    draw_known(&rows, review, target);
    const int64_t distinct = rank_targets(&rows, target);
    const char *fault = fault_of(review, &rows, distinct);
    if (fault)
        sv_add_note(review, "target", "warning",
                    sv_words(review->pool, "the target \"%s\" %s", review->map->schema.names[target], fault));
    return distinct > 1 ? note_giveaways(review, &rows, target) : SV_OK;
}

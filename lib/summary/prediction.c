/* A model's layers, and how well a supervised map predicts. */
#include "summary/verdicts.h"

#include "base/numbers.h"
#include "map/map.h"

#include <somviz/predict.h>

#include <math.h>

#define LEAST_PROBABILITY 1e-15

int32_t sv_review_layers(const sv_review *review) {
    const sv_schema *schema = review->map ? &review->map->schema : review->rows.schema;
    if (review->hsom && !review->map)
        schema = sv_hsom_schema(review->hsom);
    if (!sv_schema_has_layers(schema))
        return SV_OK;
    SV_SCOPED_POOL(pool);
    sv_layers layers;
    sv_value **members = SV_NEW(&pool, schema->columns, sv_value *);
    SV_TRY(sv_list_layers(schema, &pool, &layers));
    double total = 0;
    for (int64_t layer = 0; layer < layers.count; layer++)
        total += layers.weights[layer];
    sv_value *list = sv_add_list(review->tree, "layers"),
             *weights = sv_add_object(review->tree, "column_weights");
    for (int64_t layer = 0; layer < layers.count; layer++) {
        sv_value *entry = sv_add_object(list, NULL);
        sv_add_text(entry, "name", layers.names[layer]);
        sv_add_real(entry, "weight", layers.weights[layer]);
        sv_add_real(entry, "share", layers.weights[layer] / total);
        members[layer] = sv_add_list(entry, "columns");
    }
    for (int64_t column = 0; column < schema->columns; column++) {
        sv_add_text(members[layers.of_column[column]], NULL, schema->names[column]);
        if (schema->fields[column].weight != 1)
            sv_add_real(weights, schema->names[column], schema->fields[column].weight);
    }
    return SV_OK;
}

typedef enum { CROSS_VALIDATED, OTHER_ROWS, TRAINING_ROWS } basis;

typedef struct scores {
    basis basis;
    int64_t rows;
    double weight;
    double right, loss, *class_weights;
    double squared_error, absolute_error, mean, squares; /* the last two are of the known values */
} scores;

static const char *basis_words(sv_pool *pool, const scores *found) {
    const char *rows = sv_count_words(pool, found->rows, "row");
    return found->basis == CROSS_VALIDATED ? sv_words(pool, "Cross-validated on %s", rows)
           : found->basis == OTHER_ROWS
               ? sv_words(pool, "On %s of this table", rows)
               : sv_words(pool, "On %s that trained the map, so new ones will do worse", rows);
}

/* A class that the map has never met is a missing cell, but still a label of the table. */
static bool is_unseen_class(const sv_review *review, int64_t target, int64_t row) {
    const sv_given_rows *rows = &review->rows;
    return rows->table && rows->labels.of_row && rows->labels.of_row[row] >= 0 && rows->label_title &&
           sv_map_target_classes(review->map) > 0 && !strcmp(rows->label_title, rows->schema->names[target]);
}

static void add_up(const sv_review *review, const double *predicted, const double *probabilities,
                   scores *found) {
    const int64_t target = sv_map_target(review->map), classes = sv_map_target_classes(review->map);
    for (int64_t row = 0; row < review->rows.data.rows; row++) {
        const double known = sv_matrix_at(&review->rows.data, row, target);
        const double weight = review->rows.weights ? review->rows.weights[row] : 1;
        if (isnan(predicted[row]) || weight == 0 || (isnan(known) && !is_unseen_class(review, target, row)))
            continue;
        found->rows++;
        found->weight += weight;
        if (classes == 0) {
            const double offset = known - found->mean;
            found->mean += offset * weight / found->weight;
            found->squares += weight * offset * (known - found->mean);
            found->squared_error += weight * sv_square(predicted[row] - known);
            found->absolute_error += weight * fabs(predicted[row] - known);
        } else if (isnan(known)) {
            found->loss -= weight * log(LEAST_PROBABILITY);
        } else {
            const int64_t own = sv_class_of(known, classes);
            found->class_weights[own] += weight;
            found->right += predicted[row] == (double)own ? weight : 0;
            found->loss -= weight * log(fmax(probabilities[row * classes + own], LEAST_PROBABILITY));
        }
    }
}

static void judge_classes(const sv_review *review, const scores *found, sv_value *entry) {
    double commonest = 0, entropy = 0;
    for (int64_t i = 0; i < sv_map_target_classes(review->map); i++) {
        const double share = found->class_weights[i] / found->weight;
        commonest = fmax(commonest, share);
        entropy -= share > 0 ? share * log(share) : 0;
    }
    sv_add_real(entry, "commonest_share", commonest);
    sv_remark(review, "prediction_accuracy", found->right / found->weight,
              sv_words(review->pool, "%s; the commonest class alone gives %.1f%%.",
                       basis_words(review->pool, found), 100 * commonest));
    sv_remark(review, "log_loss", found->loss / found->weight,
              sv_words(review->pool, "The classes' shares alone give %.3f, and lower is better.", entropy));
}

static void judge_values(const sv_review *review, const scores *found, sv_value *entry) {
    const double deviation = sqrt(found->squares / found->weight);
    sv_add_real(entry, "deviation", deviation);
    sv_add_real(entry, "mean_absolute_error", found->absolute_error / found->weight);
    sv_remark(review, "rmse", sqrt(found->squared_error / found->weight),
              sv_words(review->pool, "%s; the mean alone gives %.4g.", basis_words(review->pool, found),
                       deviation));
    if (found->squares > 0)
        sv_judge(review, "r_squared", 1 - found->squared_error / found->squares, NAN);
    else
        sv_excuse(review, "r_squared", "the target does not vary in these rows");
}

static const char *main_measure(const sv_review *review) {
    return sv_map_target_classes(review->map) > 0 ? "prediction_accuracy" : "rmse";
}

static void note_score(const sv_review *review) {
    const sv_value *measure = sv_value_at(review->measures, main_measure(review));
    const char *verdict = sv_text_at(measure, "verdict");
    if (verdict && *verdict)
        sv_add_note(review, "prediction", "info",
                    sv_words(review->pool, "%s: %s, o%.*s", sv_text_at(measure, "title"),
                             sv_text_at(measure, "shown"), (int)strlen(verdict) - 2, verdict + 1));
}

static int32_t score(const sv_review *review, basis kind, sv_value *entry) {
    static const char *const bases[] = {"cross-validation", "other rows", "training rows"};
    const sv_matrix *data = &review->rows.data;
    const int64_t classes = sv_map_target_classes(review->map);
    SV_SCOPED_POOL(pool);
    double *predicted = SV_NEW(&pool, data->rows, double),
           *probabilities = SV_NEW(&pool, data->rows * classes, double);
    scores found = {kind, .class_weights = SV_NEW(&pool, classes, double)};
    SV_TRY(pool.status);
    SV_TRY(review->pool->status);
    const int32_t status =
        kind == CROSS_VALIDATED
            ? sv_map_cross_predict(review->map, data, review->rows.weights, predicted, probabilities)
            : sv_map_predict(review->map, data, predicted, probabilities);
    if (status != SV_OK)
        return sv_judge_outcome(review, main_measure(review), status, predicted);
    add_up(review, predicted, probabilities, &found);
    if (found.rows == 0)
        return SV_OK;
    sv_add_text(entry, "basis", bases[kind]);
    sv_add_real(entry, "rows", (double)found.rows);
    (classes > 0 ? judge_classes : judge_values)(review, &found, entry);
    if (review->rows_are_new)
        note_score(review);
    return SV_OK;
}

static bool has_targets(const sv_review *review, int64_t target) {
    int64_t row = 0;
    while (row < review->rows.data.rows && isnan(sv_matrix_at(&review->rows.data, row, target)) &&
           !is_unseen_class(review, target, row))
        row++;
    return row < review->rows.data.rows;
}

/* The training rows' own fit flatters a map, so they are cross-validated. That is slow, and goes with the
 * other slow measures. */
int32_t sv_review_prediction(const sv_review *review, bool measures) {
    const sv_map *map = review->map;
    const int64_t target = sv_map_target(map);
    if (target < 0)
        return SV_OK;
    sv_value *entry = sv_add_object(review->tree, "prediction");
    sv_add_text(entry, "target", map->schema.names[target]);
    sv_add_real(entry, "classes", (double)sv_map_target_classes(map));
    if (!has_targets(review, target) || !(measures || review->rows_are_new))
        return SV_OK;
    const bool have_trained = map->predictor.centres > 0
                                  ? map->predictor.fingerprint == sv_fingerprint(&review->rows.data)
                                  : !review->rows_are_new;
    if (!have_trained || review->rows_are_new)
        return score(review, have_trained ? TRAINING_ROWS : OTHER_ROWS, entry);
    if (review->sample > 0 && map->predictor.centres > 0)
        return score(review, CROSS_VALIDATED, entry);
    sv_excuse(review, main_measure(review),
              review->sample > 0 ? "the map has no predictor yet, or too few rows with a target"
                                 : "cross-validation is left out with the other slow measures");
    return SV_OK;
}

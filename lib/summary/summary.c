/* The handle: what it is given, the order of its steps, and its getters. */
#include "summary/summary.h"

#include "base/matrix.h"
#include "base/numbers.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

int32_t sv_summary_create(sv_summary **summary) {
    SV_REQUIRE(summary);
    *summary = NULL;
    SV_TRY(sv_resize(summary, 1, sizeof **summary));
    **summary = (sv_summary){0};
    return SV_OK;
}

void sv_summary_destroy(sv_summary *summary) {
    if (summary)
        sv_pool_release(&summary->pool);
    free(summary);
}

int32_t sv_summary_set_rows(sv_summary *summary, const sv_matrix *data, const sv_schema *schema,
                            const double *row_weights, const char *const *ids) {
    SV_REQUIRE(summary);
    SV_TRY(sv_matrix_check(data, sv_schema_columns(schema)));
    SV_TRY(sv_check_row_weights(row_weights, data->rows));
    summary->rows = (sv_given_rows){.data = *data, .schema = schema, .weights = row_weights, .ids = ids};
    return SV_OK;
}

static int32_t require_rows(const sv_summary *summary) {
    SV_REQUIRE(summary);
    return summary->rows.data.rows > 0 ? SV_OK : SV_FAIL(SV_ERROR_STATE, "the summary has no rows yet");
}

static int32_t check_partition(const sv_summary *summary, const int64_t *labels, int64_t count) {
    SV_TRY(require_rows(summary));
    if (count < 0 || count > INT32_MAX)
        return SV_FAIL(SV_ERROR_ARGUMENT, "there cannot be %" PRId64 " groups", count);
    return sv_check_labels(labels, summary->rows.data.rows, count);
}

int32_t sv_summary_set_labels(sv_summary *summary, const int64_t *labels, const char *const *names,
                              int64_t classes, const char *title) {
    SV_TRY(check_partition(summary, labels, classes));
    for (int64_t label = 0; names && label < classes; label++)
        SV_REQUIRE(names[label]);
    summary->rows.labels = (sv_partition){labels, names, classes};
    summary->rows.label_title = title;
    return SV_OK;
}

int32_t sv_summary_set_descriptions(sv_summary *summary, const sv_matrix *data, const sv_schema *schema) {
    SV_TRY(require_rows(summary));
    SV_REQUIRE(schema);
    SV_TRY(sv_matrix_check(data, 0));
    if (data->rows != summary->rows.data.rows || data->columns != schema->columns)
        return SV_FAIL(SV_ERROR_ARGUMENT,
                       "the descriptions must have %" PRId64 " rows and %" PRId64 " columns",
                       summary->rows.data.rows, schema->columns);
    summary->rows.descriptions = *data;
    summary->rows.description_schema = schema;
    return SV_OK;
}

int32_t sv_summary_set_clusters(sv_summary *summary, const int64_t *clusters, int64_t count,
                                const int64_t *subgroups) {
    SV_TRY(check_partition(summary, clusters, count));
    summary->rows.clusters = (sv_partition){clusters, NULL, count};
    summary->rows.subgroups.of_row = subgroups;
    return SV_OK;
}

int32_t sv_summary_set_scores(sv_summary *summary, const int64_t *segments, const double *distances) {
    SV_TRY(require_rows(summary));
    summary->rows.segments.of_row = segments;
    summary->rows.distances = distances;
    return SV_OK;
}

int32_t sv_summary_set_table(sv_summary *summary, const sv_table *table) {
    SV_REQUIRE(table);
    SV_TRY(sv_summary_set_rows(summary, sv_table_attributes(table), sv_table_schema(table),
                               sv_table_row_weights(table), sv_table_ids(table)));
    summary->rows.table = table;
    if (sv_table_descriptions(table))
        SV_TRY(sv_summary_set_descriptions(summary, sv_table_descriptions(table),
                                           sv_table_description_schema(table)));
    if (sv_table_labels(table))
        SV_TRY(sv_summary_set_labels(summary, sv_table_labels(table), sv_table_class_names(table),
                                     sv_table_classes(table), sv_table_label_name(table)));
    return SV_OK;
}

int32_t sv_summary_set_map(sv_summary *summary, const sv_map *map) {
    SV_REQUIRE(summary);
    if (map && !sv_map_is_ready(map))
        return SV_FAIL(SV_ERROR_STATE, "the map has not been trained");
    summary->map = map;
    return SV_OK;
}

int32_t sv_summary_set_hsom(sv_summary *summary, const sv_hsom *hsom) {
    SV_REQUIRE(summary);
    if (hsom && !sv_hsom_is_ready(hsom))
        return SV_FAIL(SV_ERROR_STATE, "the HSOM has not been fitted");
    summary->hsom = hsom;
    return SV_OK;
}

int32_t sv_summary_set_new(sv_summary *summary, int32_t rows_are_new) {
    SV_REQUIRE(summary);
    summary->rows_are_new = rows_are_new;
    return SV_OK;
}

const char *sv_group_name(sv_pool *pool, const sv_partition *groups, int64_t group) {
    return groups->names ? groups->names[group] : sv_words(pool, "%" PRId64, group + 1);
}

/* `numbers` is room for the schema of rows that have no other. */
static int32_t settle_schema(sv_review *review, sv_schema *numbers) {
    sv_given_rows *rows = &review->rows;
    const sv_schema *of_model = review->map ? sv_map_schema(review->map) : sv_hsom_schema(review->hsom);
    if (!of_model && rows->data.rows == 0)
        return SV_FAIL(SV_ERROR_STATE, "a summary needs rows or a model");
    if (review->map && review->hsom && sv_map_columns(review->map) != sv_hsom_columns(review->hsom))
        return SV_FAIL(SV_ERROR_ARGUMENT, "the map and the HSOM have different columns");
    if (of_model && rows->data.rows > 0)
        SV_TRY(sv_matrix_check(&rows->data, of_model->columns));
    if (!rows->schema)
        rows->schema = of_model ? of_model : numbers;
    return rows->schema == numbers ? sv_schema_replace(numbers, NULL, NULL, rows->data.columns) : SV_OK;
}

static int32_t settle_clusters(sv_review *review, sv_pool *pool) {
    sv_given_rows *rows = &review->rows;
    rows->subgroups.count = sv_hsom_subgroups(review->hsom);
    if (rows->subgroups.of_row && (!review->hsom || rows->clusters.count != sv_hsom_clusters(review->hsom)))
        return SV_FAIL(SV_ERROR_ARGUMENT, "subgroups need the HSOM that made them and their clusters");
    if (rows->subgroups.of_row)
        return sv_check_labels(rows->subgroups.of_row, rows->data.rows, rows->subgroups.count);
    if (rows->clusters.of_row || !review->hsom)
        return SV_OK;
    int64_t *clusters = SV_NEW(pool, rows->data.rows, int64_t);
    int64_t *subgroups = SV_NEW(pool, rows->data.rows, int64_t);
    SV_TRY(pool->status);
    rows->clusters = (sv_partition){clusters, NULL, sv_hsom_clusters(review->hsom)};
    rows->subgroups.of_row = subgroups;
    return sv_hsom_assign(review->hsom, &rows->data, clusters, subgroups, NULL);
}

/* An HSOM's distances serve if there is one, and else a map's. Segments go only with the HSOM's own clusters.
 */
static int32_t settle_scores(sv_review *review, sv_pool *pool) {
    sv_given_rows *rows = &review->rows;
    const bool has_segments = rows->subgroups.of_row,
               has_distances = review->hsom || sv_map_outlier_limit(review->map) > 0;
    if ((rows->segments.of_row && !has_segments) || (rows->distances && !has_distances))
        return SV_FAIL(SV_ERROR_ARGUMENT,
                       "segments and distances need the model that made them, and segments its subgroups");
    rows->segments.count = sv_hsom_segments(review->hsom);
    if (rows->segments.of_row)
        SV_TRY(sv_check_labels(rows->segments.of_row, rows->data.rows, rows->segments.count));
    int64_t *segments =
        has_segments && !rows->segments.of_row ? SV_NEW(pool, rows->data.rows, int64_t) : NULL;
    double *distances = has_distances && !rows->distances ? SV_NEW(pool, rows->data.rows, double) : NULL;
    SV_TRY(pool->status);
    rows->segments.of_row = segments ? segments : rows->segments.of_row;
    rows->distances = distances ? distances : rows->distances;
    if (!segments && !distances)
        return SV_OK;
    return review->hsom ? sv_hsom_score(review->hsom, &rows->data, NULL, NULL, NULL, segments, distances)
                        : sv_map_distances(review->map, &rows->data, distances);
}

static int32_t measure(sv_review *review, const sv_options *options) {
    SV_SCOPED_POOL(pool);
    SV_TRY(settle_clusters(review, &pool));
    SV_TRY(settle_scores(review, &pool));
    if (sv_map_is_polar(review->map) && !review->rows.places.radii)
        SV_TRY(sv_find_polar_places(review->map, &review->rows.data, &pool, &review->rows.places));
    sv_add_real(review->tree, "quality_sample", (double)review->sample);
    if (review->map)
        SV_TRY(sv_measure_map(review));
    if (sv_map_is_polar(review->map))
        SV_TRY(sv_locate_groups(review));
    if (review->rows.clusters.of_row)
        SV_TRY(sv_measure_clusters(review, options));
    if (review->rows.distances)
        SV_TRY(sv_review_outliers(review));
    return sv_profile_groups(review);
}

static int32_t fill_in(sv_summary *summary, bool measures, int64_t sample, const sv_options *options) {
    sv_pool_release(&summary->pool);
    summary->pool = (sv_pool){0};
    summary->tree = NULL;
    SV_SCOPED_SCHEMA(numbers);
    sv_review review = {.rows = summary->rows,
                        .map = summary->map,
                        .hsom = summary->hsom,
                        .rows_are_new = summary->rows_are_new,
                        .pool = &summary->pool,
                        .tree = sv_new_tree(&summary->pool),
                        .sample = sv_min(sample, summary->rows.data.rows)};
    const bool has_rows = review.rows.data.rows > 0;
    sv_add_real(review.tree, "rows", has_rows ? (double)review.rows.data.rows : NAN);
    review.notes = sv_add_list(review.tree, "notes");
    review.measures = sv_add_object(review.tree, "measures");
    SV_TRY(summary->pool.status);
    SV_TRY(settle_schema(&review, &numbers));
    SV_TRY(sv_review_columns(&review));
    if (has_rows)
        SV_TRY(sv_review_cells(&review));
    SV_TRY(sv_review_models(&review));
    SV_TRY(sv_review_layers(&review));
    SV_TRY(sv_review_target(&review));
    SV_TRY(sv_review_prediction(&review, measures));
    if (has_rows && measures)
        SV_TRY(measure(&review, options));
    SV_TRY(summary->pool.status);
    summary->tree = review.tree;
    return SV_OK;
}

int32_t sv_summary_check(sv_summary *summary) {
    SV_REQUIRE(summary);
    return fill_in(summary, false, 0, NULL);
}

int32_t sv_summary_measure(sv_summary *summary, int64_t sample, const sv_options *options) {
    SV_REQUIRE(summary);
    if (sample < 0)
        return SV_FAIL(SV_ERROR_ARGUMENT, "a sample cannot have %" PRId64 " rows", sample);
    return fill_in(summary, true, sample, options);
}

static int32_t require_values(const sv_summary *summary) {
    SV_REQUIRE(summary);
    return summary->tree ? SV_OK : SV_FAIL(SV_ERROR_STATE, "the summary has not been checked or measured");
}

int32_t sv_summary_add_real(sv_summary *summary, const char *name, double value) {
    SV_TRY(require_values(summary));
    SV_REQUIRE(name);
    if (sv_value_at(summary->tree, name))
        return SV_FAIL(SV_ERROR_ARGUMENT, "the summary already has \"%s\"", name);
    sv_add_real(summary->tree, name, value);
    return summary->pool.status;
}

static const sv_value *find(const sv_summary *summary, const char *path) {
    return summary ? sv_value_at(summary->tree, path) : NULL;
}

double sv_summary_real(const sv_summary *summary, const char *path) {
    const sv_value *value = find(summary, path);
    return value && (value->type == SV_REAL || value->type == SV_TRUTH) ? value->real : NAN;
}

const char *sv_summary_text(const sv_summary *summary, const char *path) {
    return sv_text_at(find(summary, ""), path);
}

const double *sv_summary_array(const sv_summary *summary, const char *path) {
    const sv_value *value = find(summary, path);
    return value ? value->reals : NULL;
}

int64_t sv_summary_count(const sv_summary *summary, const char *path) {
    const sv_value *value = find(summary, path);
    return value ? value->count : 0;
}

const char *sv_summary_name(const sv_summary *summary, const char *path, int64_t index) {
    const sv_value *item = sv_value_item(find(summary, path), index);
    return item ? item->name : NULL;
}

const char *sv_summary_verdict(const sv_summary *summary, const char *measure) {
    return sv_text_at(sv_value_at(find(summary, "measures"), measure), "verdict");
}

const char *sv_summary_reason(const sv_summary *summary, const char *measure) {
    return sv_text_at(sv_value_at(find(summary, "measures"), measure), "reason");
}

const char *sv_summary_note(const sv_summary *summary, int64_t index, const char *field) {
    return sv_text_at(sv_value_item(find(summary, "notes"), index), field);
}

const char *sv_summary_trait(const sv_summary *summary, const char *grouping, int64_t group, int64_t index) {
    char name[SV_REAL_BYTES];
    sv_format(name, sizeof name, "%s_profiles", grouping ? grouping : "");
    const sv_value *traits = sv_value_at(sv_value_item(find(summary, name), group), "traits");
    return sv_text_at(sv_value_item(traits, index), "words");
}

int32_t sv_summary_json(const sv_summary *summary, sv_buffer **json) {
    SV_REQUIRE(json);
    *json = NULL;
    SV_TRY(require_values(summary));
    SV_SCOPED_BUFFER(text);
    sv_write_tree(summary->tree, &text);
    return sv_buffer_hand_over(&text, json);
}

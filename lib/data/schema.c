#include "data/schema.h"

#include "base/matrix.h"
#include "base/names.h"
#include "base/numbers.h"
#include "base/options.h"
#include "base/text.h"
#include "data/layers.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const char *const kind_names[] = {"number", "flag", "category", "ordinal", "date", "id", "text"};
static const char *const curve_names[] = {"linear", "log", "arcsinh", "robust", "rank", "clipped"};

static int place_among(const char *name, const char *const *names, int count) {
    while (count > 0 && !(name && !strcmp(name, names[count - 1])))
        count--;
    return count - 1;
}

const char *sv_kind_name(sv_kind kind) {
    return kind_names[kind];
}

int sv_kind_named(const char *name) {
    return place_among(name, kind_names, SV_COUNT(kind_names));
}

const char *sv_curve_name(sv_curve_kind kind) {
    return curve_names[kind];
}

int sv_curve_named(const char *name) {
    return place_among(name, curve_names, SV_COUNT(curve_names));
}

int32_t sv_schema_create(sv_schema **schema) {
    SV_REQUIRE(schema);
    *schema = NULL;
    SV_TRY(sv_resize(schema, 1, sizeof **schema));
    **schema = (sv_schema){0};
    return SV_OK;
}

void sv_schema_release(sv_schema *schema) {
    sv_pool_release(&schema->pool);
    free(schema->names);
    free(schema->fields);
    *schema = (sv_schema){0};
}

void sv_schema_destroy(sv_schema *schema) {
    if (schema)
        sv_schema_release(schema);
    free(schema);
}

static int32_t check_weight(const char *name, double weight) {
    if (sv_is_weight(weight))
        return SV_OK;
    return SV_FAIL(SV_ERROR_ARGUMENT, "the weight of \"%s\" is %g; weights run from %g to %g", name, weight,
                   1 / SV_MOST_COLUMN_WEIGHT, SV_MOST_COLUMN_WEIGHT);
}

static int32_t check_field(const char *name, const sv_field *field) {
    if (!name || name[sv_utf8_prefix(name, (int64_t)strlen(name))])
        return SV_FAIL(SV_ERROR_ARGUMENT, "a column's name is %s", name ? "not UTF-8" : "NULL");
    const bool needs_levels = field->kind == SV_CATEGORY || field->kind == SV_ORDINAL;
    if (needs_levels ? field->levels < 1
                     : field->levels != 0 && !(field->kind == SV_FLAG && field->levels == 2))
        return SV_FAIL(SV_ERROR_ARGUMENT, "the %s \"%s\" cannot have %" PRId64 " levels",
                       sv_kind_name(field->kind), name, field->levels);
    if (field->levels > 0)
        SV_REQUIRE(field->level_names);
    if (field->curve != SV_STRAIGHT && (!sv_is_measured(field) || field->curve > SV_RANK))
        return SV_FAIL(SV_ERROR_ARGUMENT, "the %s \"%s\" cannot have the scale %s", sv_kind_name(field->kind),
                       name, sv_curve_name(field->curve));
    if (field->cofactor != 0 && !(field->cofactor >= 1e-100 && field->cofactor <= 1e100))
        return SV_FAIL(SV_ERROR_ARGUMENT, "the cofactor of \"%s\" is %g", name, field->cofactor);
    SV_TRY(check_weight(name, field->weight));
    return check_weight(sv_layer_name(field), field->layer_weight);
}

static int32_t make_room(sv_schema *schema) {
    if (schema->columns == SV_MOST_COLUMNS)
        return SV_FAIL(SV_ERROR_LIMIT, "the limit is %d columns", SV_MOST_COLUMNS);
    if (schema->columns < schema->capacity)
        return SV_OK;
    const int64_t capacity = 2 * schema->capacity + 8;
    SV_TRY(sv_resize(&schema->names, capacity, sizeof *schema->names));
    SV_TRY(sv_resize(&schema->fields, capacity, sizeof *schema->fields));
    schema->capacity = capacity;
    return SV_OK;
}

int32_t sv_schema_append(sv_schema *schema, const char *name, const sv_field *field) {
    sv_field copy = *field;
    copy.weight = copy.weight == 0 ? 1 : copy.weight;
    copy.layer_weight = copy.layer_weight == 0 ? 1 : copy.layer_weight;
    SV_TRY(check_field(name, &copy));
    SV_TRY(make_room(schema));
    SV_SCOPED_POOL(pool);
    if (copy.levels > 0)
        SV_TRY(sv_names_copy(&pool, copy.level_names, copy.levels, "", 0, &copy.level_names));
    if (copy.code_count > 0)
        copy.codes = sv_pool_copy(&pool, copy.codes, copy.code_count, sizeof *copy.codes);
    copy.layer = sv_pool_text(&pool, copy.layer);
    copy.date_order = sv_pool_text(&pool, copy.date_order);
    schema->names[schema->columns] = sv_pool_text(&pool, name);
    SV_TRY(pool.status);
    sv_pool_adopt(&schema->pool, &pool);
    schema->fields[schema->columns++] = copy;
    return SV_OK;
}

int32_t sv_schema_add(sv_schema *schema, const char *name, const char *kind, const char *const *levels,
                      int64_t level_count) {
    SV_REQUIRE(schema);
    SV_REQUIRE(kind);
    const int known = sv_kind_named(kind);
    if (known < 0 || known > SV_DATE)
        return SV_FAIL(SV_ERROR_ARGUMENT, "a kind is number, flag, category, ordinal or date, not \"%s\"",
                       kind);
    return sv_schema_append(
        schema, name,
        &(sv_field){.kind = known, .levels = level_count, .level_names = (const char **)levels});
}

int32_t sv_schema_replace(sv_schema *schema, const sv_schema *from, const char *const *names,
                          int64_t columns) {
    SV_SCOPED_SCHEMA(fresh);
    fresh.numbered = !names && (!from || from->numbered);
    names = names || !from ? names : from->names;
    for (int64_t column = 0; column < columns; column++) {
        char number[SV_REAL_BYTES];
        if (!names)
            sv_format(number, sizeof number, "x%" PRId64, column + 1);
        SV_TRY(sv_schema_append(&fresh, names ? names[column] : number,
                                from ? &from->fields[column] : &(sv_field){.kind = SV_NUMBER}));
    }
    if (from) {
        fresh.decimal = sv_pool_text(&fresh.pool, from->decimal);
        fresh.delimiter = sv_pool_text(&fresh.pool, from->delimiter);
        fresh.compensate = sv_pool_text(&fresh.pool, from->compensate);
        fresh.na = sv_pool_text(&fresh.pool, from->na);
        fresh.first_index = sv_pool_text(&fresh.pool, from->first_index);
    }
    SV_TRY(fresh.pool.status);
    sv_schema_move(schema, &fresh);
    return SV_OK;
}

void sv_schema_move(sv_schema *schema, sv_schema *from) {
    sv_schema_release(schema);
    *schema = *from;
    *from = (sv_schema){0};
}

bool sv_schema_is_typed(const sv_schema *schema) {
    bool is_typed = false;
    for (const sv_field *field = schema->fields; field && field < schema->fields + schema->columns; field++)
        is_typed |= field->kind != SV_NUMBER || field->curve != SV_STRAIGHT;
    return is_typed || (!schema->numbered && sv_schema_has_layers(schema));
}

static bool same_field(const sv_field *a, const sv_field *b) {
    bool same = a->kind == b->kind && a->levels == b->levels && a->curve == b->curve &&
                a->cofactor == b->cofactor && a->weight == b->weight && a->layer_weight == b->layer_weight &&
                a->is_target == b->is_target && !strcmp(sv_layer_name(a), sv_layer_name(b));
    for (int64_t level = 0; same && level < a->levels; level++)
        same = !strcmp(a->level_names[level], b->level_names[level]);
    return same;
}

bool sv_same_columns(const sv_schema *a, const sv_schema *b) {
    if (a->columns == 0 || a->numbered || b->columns == 0 || b->numbered)
        return !sv_schema_is_typed(a) && !sv_schema_is_typed(b);
    bool same = a->columns == b->columns;
    for (int64_t column = 0; same && column < a->columns; column++)
        same =
            !strcmp(a->names[column], b->names[column]) && same_field(&a->fields[column], &b->fields[column]);
    return same;
}

int32_t sv_schema_copy(const sv_schema *schema, sv_schema **copy) {
    SV_TRY(sv_schema_create(copy));
    const int32_t status = schema ? sv_schema_replace(*copy, schema, NULL, schema->columns)
                                  : SV_FAIL(SV_ERROR_ARGUMENT, "schema is NULL");
    if (status != SV_OK) {
        sv_schema_destroy(*copy);
        *copy = NULL;
    }
    return status;
}

int32_t sv_schema_of_call(sv_schema *schema, const sv_options *options, int64_t columns) {
    const sv_schema *given = options ? options->schema : NULL;
    if (given && given->columns != columns)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the data has %" PRId64 " columns, and the schema has %" PRId64,
                       columns, given->columns);
    SV_TRY(sv_schema_replace(schema, given, NULL, columns));
    return sv_schema_take_layers(schema, options);
}

int32_t sv_options_set_schema(sv_options *options, const sv_schema *schema) {
    SV_REQUIRE(options);
    if (schema && schema->columns == 0)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the schema has no columns");
    options->schema = schema;
    return SV_OK;
}

static const sv_field *field_at(const sv_schema *schema, int64_t column) {
    return schema && column >= 0 && column < schema->columns ? &schema->fields[column] : NULL;
}

static int32_t copy_field(const sv_schema *schema, int64_t column, sv_field *field) {
    SV_REQUIRE(schema);
    if (!field_at(schema, column))
        return SV_FAIL(SV_ERROR_ARGUMENT, "the schema has no column of index %" PRId64, column);
    *field = schema->fields[column];
    return SV_OK;
}

static int32_t store_field(sv_schema *schema, int64_t column, const sv_field *field) {
    SV_TRY(check_field(schema->names[column], field));
    schema->fields[column] = *field;
    return SV_OK;
}

int32_t sv_schema_set_scale(sv_schema *schema, int64_t column, const char *scale) {
    sv_field field;
    SV_TRY(copy_field(schema, column, &field));
    if (scale && sv_curve_named(scale) <= SV_STRAIGHT)
        return SV_FAIL(SV_ERROR_ARGUMENT, "a column's scale is log, arcsinh, robust or rank, not \"%s\"",
                       scale);
    field.curve = scale ? sv_curve_named(scale) : SV_STRAIGHT;
    return store_field(schema, column, &field);
}

int32_t sv_schema_set_cofactor(sv_schema *schema, int64_t column, double cofactor) {
    sv_field field;
    SV_TRY(copy_field(schema, column, &field));
    field.cofactor = cofactor;
    return store_field(schema, column, &field);
}

int32_t sv_schema_set_weight(sv_schema *schema, int64_t column, double weight) {
    sv_field field;
    SV_TRY(copy_field(schema, column, &field));
    field.weight = weight;
    return store_field(schema, column, &field);
}

static const char *or_unnamed(const char *layer) {
    return layer && *layer ? layer : SV_UNNAMED_LAYER;
}

/* A column of the layer, or NULL. It looks back from `end` first, since layers are filled in order. */
static const sv_field *field_in(const sv_schema *schema, const char *layer, int64_t end) {
    for (int64_t back = 1; back <= sv_schema_columns(schema); back++) {
        const sv_field *field = &schema->fields[(end + schema->columns - back) % schema->columns];
        if (!strcmp(sv_layer_name(field), or_unnamed(layer)))
            return field;
    }
    return NULL;
}

int32_t sv_schema_set_layer_weight(sv_schema *schema, const char *layer, double weight) {
    SV_REQUIRE(schema);
    if (!field_in(schema, layer, 0))
        return SV_FAIL(SV_ERROR_ARGUMENT, "the schema has no column in the layer \"%s\"", or_unnamed(layer));
    SV_TRY(check_weight(or_unnamed(layer), weight));
    for (sv_field *field = schema->fields; field < schema->fields + schema->columns; field++)
        if (!strcmp(sv_layer_name(field), or_unnamed(layer)))
            field->layer_weight = weight;
    return SV_OK;
}

double sv_schema_layer_weight(const sv_schema *schema, const char *layer) {
    const sv_field *field = field_in(schema, layer, 0);
    return field ? field->layer_weight : 0;
}

int32_t sv_schema_set_layer(sv_schema *schema, int64_t column, const char *layer) {
    sv_field field;
    SV_TRY(copy_field(schema, column, &field));
    const sv_field *fellow = field_in(schema, layer, column);
    if (fellow != &schema->fields[column] && (field.is_target || (fellow && fellow->is_target)))
        return SV_FAIL(SV_ERROR_ARGUMENT, "the target has the layer \"%s\" to itself",
                       sv_layer_name(field.is_target ? &field : fellow));
    field.layer_weight = fellow ? fellow->layer_weight : 1;
    SV_SCOPED_POOL(pool);
    const char **copy = NULL;
    if (layer && *layer)
        SV_TRY(sv_names_copy(&pool, &layer, 1, "", 0, &copy));
    field.layer = copy ? *copy : NULL;
    sv_pool_adopt(&schema->pool, &pool);
    return store_field(schema, column, &field);
}

int64_t sv_schema_columns(const sv_schema *schema) {
    return schema ? schema->columns : 0;
}

const char *sv_schema_name(const sv_schema *schema, int64_t column) {
    return field_at(schema, column) ? schema->names[column] : NULL;
}

const char *sv_schema_kind(const sv_schema *schema, int64_t column) {
    return field_at(schema, column) ? sv_kind_name(schema->fields[column].kind) : NULL;
}

int64_t sv_schema_levels(const sv_schema *schema, int64_t column) {
    return field_at(schema, column) ? schema->fields[column].levels : 0;
}

const char *sv_schema_level(const sv_schema *schema, int64_t column, int64_t level) {
    return level >= 0 && level < sv_schema_levels(schema, column) ? schema->fields[column].level_names[level]
                                                                  : NULL;
}

double sv_schema_missing_code(const sv_schema *schema, int64_t column, int64_t index) {
    const sv_field *field = field_at(schema, column);
    return field && index >= 0 && index < field->code_count ? field->codes[index] : NAN;
}

const char *sv_schema_scale(const sv_schema *schema, int64_t column) {
    const sv_field *field = field_at(schema, column);
    return field && field->curve != SV_STRAIGHT ? sv_curve_name(field->curve) : NULL;
}

double sv_schema_cofactor(const sv_schema *schema, int64_t column) {
    return field_at(schema, column) ? schema->fields[column].cofactor : 0;
}

double sv_schema_weight(const sv_schema *schema, int64_t column) {
    return field_at(schema, column) ? schema->fields[column].weight : 0;
}

const char *sv_schema_layer(const sv_schema *schema, int64_t column) {
    return field_at(schema, column) ? schema->fields[column].layer : NULL;
}

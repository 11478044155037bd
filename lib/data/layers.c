#include "data/layers.h"

#include "base/text_set.h"

#include <inttypes.h>
#include <string.h>

int32_t sv_list_layers(const sv_schema *schema, sv_pool *pool, sv_layers *layers) {
    sv_text_set names;
    *layers = (sv_layers){.target = -1,
                          .weights = SV_NEW(pool, schema->columns, double),
                          .of_column = SV_NEW(pool, schema->columns, int64_t)};
    SV_TRY(sv_text_set_make(&names, pool, schema->columns));
    for (int64_t column = 0; column < schema->columns; column++) {
        const sv_field *field = &schema->fields[column];
        const int64_t layer = layers->of_column[column] = sv_text_set_add(&names, sv_layer_name(field));
        layers->weights[layer] = field->layer_weight;
        layers->target = field->is_target ? layer : layers->target;
    }
    layers->count = names.count;
    layers->names = names.texts;
    return SV_OK;
}

/* A layer that does not vary has no spread to even out, and takes no part. */
int32_t sv_layer_factors(const sv_schema *schema, const double *variances, double *factors) {
    SV_SCOPED_POOL(pool);
    sv_layers layers;
    double *spreads = SV_NEW(&pool, schema->columns, double), spread = 0, weight = 0;
    SV_TRY(sv_list_layers(schema, &pool, &layers));
    for (int64_t column = 0; column < schema->columns; column++)
        spreads[layers.of_column[column]] +=
            schema->fields[column].weight * (variances ? variances[column] : 1);
    for (int64_t layer = 0; layer < layers.count; layer++) {
        const bool counts = layer != layers.target && spreads[layer] > 0;
        spread += counts ? spreads[layer] : 0;
        weight += counts ? layers.weights[layer] : 0;
    }
    for (int64_t column = 0; column < schema->columns; column++) {
        const int64_t layer = layers.of_column[column];
        const bool is_evened = spreads[layer] > 0 && spread > 0;
        factors[column] = schema->fields[column].weight *
                          (is_evened ? layers.weights[layer] / weight * (spread / spreads[layer]) : 1);
    }
    return SV_OK;
}

bool sv_schema_has_layers(const sv_schema *schema) {
    bool has_layers = false;
    for (int64_t column = 0; column < schema->columns; column++)
        has_layers |= schema->fields[column].layer || schema->fields[column].weight != 1;
    return has_layers;
}

int64_t sv_schema_target(const sv_schema *schema) {
    int64_t column = sv_schema_columns(schema) - 1;
    while (column >= 0 && !schema->fields[column].is_target)
        column--;
    return column;
}

int32_t sv_schema_set_target(sv_schema *schema, int64_t target) {
    SV_REQUIRE(schema);
    if (!sv_schema_name(schema, target))
        return SV_FAIL(SV_ERROR_ARGUMENT, "the schema has no column of index %" PRId64, target);
    const char *name = *schema->names[target] ? schema->names[target] : "target";
    if (sv_schema_target(schema) >= 0 && sv_schema_target(schema) != target)
        return SV_FAIL(SV_ERROR_OPTION,
                       SV_BARE_OPTION("target") ": the columns already have the target \"%s\"",
                       schema->names[sv_schema_target(schema)]);
    if (schema->columns == 1)
        return SV_FAIL(SV_ERROR_DATA, "there is no attribute to predict \"%s\" from", name);
    for (int64_t column = 0; column < schema->columns; column++)
        if (column != target && !strcmp(sv_layer_name(&schema->fields[column]), name))
            return SV_FAIL(SV_ERROR_OPTION,
                           SV_BARE_OPTION("target") ": \"%s\" has a layer to itself, so other columns cannot "
                                                    "be in a layer of that name",
                           name);
    if (!schema->fields[target].is_target)
        SV_TRY(sv_schema_set_layer(schema, target, name));
    schema->fields[target].is_target = true;
    return SV_OK;
}

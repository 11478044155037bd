/* The schema and the scaling in a model file. docs/formats.md lists their fields in this order. */
#include "base/numbers.h"
#include "io/model_file.h"

static void code_field(sv_codec *codec, sv_field *field) {
    const char *kind = sv_kind_name(field->kind), *curve = sv_curve_name(field->curve);
    sv_code_text(codec, &kind);
    sv_code_integer(codec, &field->levels, 0, INT64_MAX);
    sv_code_names(codec, &field->level_names, field->levels);
    sv_code_text(codec, &curve);
    if (sv_curve_named(curve) == SV_ARCSINH)
        sv_code_real(codec, &field->cofactor);
    sv_code_text(codec, &field->layer);
    sv_code_real(codec, &field->weight);
    sv_code_text(codec, &field->date_order);
    sv_code_integer(codec, &field->code_count, 0, INT64_MAX);
    sv_code_reals(codec, &field->codes, field->code_count);
    sv_code_check(codec,
                  sv_kind_named(kind) >= 0 && sv_kind_named(kind) <= SV_DATE && sv_curve_named(curve) >= 0,
                  "a column has an unknown kind or curve");
    field->kind = sv_max(0, sv_kind_named(kind));
    field->curve = sv_max(0, sv_curve_named(curve));
}

/* A file without this section has layers of the weight 1, and no target. */
static int32_t code_layers(sv_codec *codec, sv_schema *schema) {
    if (codec->version == 1 || codec->status != SV_OK || !sv_schema_has_layers(schema) ||
        !sv_begin_section(codec, "layers"))
        return codec->status;
    SV_SCOPED_POOL(pool);
    sv_layers layers;
    int64_t target = sv_schema_target(schema);
    SV_TRY(sv_list_layers(schema, &pool, &layers));
    sv_code_integer(codec, &target, -1, layers.count > 1 ? schema->columns - 1 : -1);
    for (int64_t layer = 0; layer < layers.count; layer++) {
        sv_code_real(codec, &layers.weights[layer]);
        sv_code_check(codec, sv_is_weight(layers.weights[layer]), "a layer's weight is out of range");
    }
    sv_end_section(codec);
    for (int64_t column = 0; !codec->out && column < schema->columns; column++) {
        schema->fields[column].layer_weight = layers.weights[layers.of_column[column]];
        schema->fields[column].is_target = column == target;
        sv_code_check(codec,
                      target < 0 || column == target || layers.of_column[column] != layers.of_column[target],
                      "the target is not alone in its layer");
    }
    return codec->status;
}

/* Version 1 has only the names, and for clusters whether they were given. */
int32_t sv_code_schema(sv_codec *codec, sv_schema *schema, bool says_if_named) {
    SV_SCOPED_POOL(scratch);
    int64_t columns = schema->columns;
    const char **names = schema->names;
    bool named = !schema->numbered;
    codec->pool = &scratch;
    sv_begin_section(codec, "schema");
    sv_code_integer(codec, &columns, 1, SV_MOST_COLUMNS);
    if (codec->version > 1 || says_if_named)
        sv_code_flag(codec, &named);
    sv_code_names(codec, &names, columns);
    for (int64_t column = 0; column < columns && codec->status == SV_OK; column++) {
        sv_field field = codec->out ? schema->fields[column] : (sv_field){0};
        if (codec->version > 1)
            code_field(codec, &field);
        if (!codec->out && codec->status == SV_OK)
            SV_TRY(sv_schema_append(schema, names[column], &field));
    }
    schema->numbered = !named;
    codec->pool = &schema->pool;
    const char **reading[] = {&schema->decimal, &schema->delimiter, &schema->na, &schema->first_index,
                              &schema->compensate};
    for (int64_t i = 0; codec->version > 1 && i < SV_COUNT(reading); i++)
        sv_code_text(codec, reading[i]);
    sv_end_section(codec);
    sv_code_check(codec, named || !sv_schema_is_typed(schema), "a column has a kind and no name");
    return code_layers(codec, schema);
}

static void code_curve(sv_codec *codec, sv_curve *curve) {
    const char *name = sv_curve_name(curve->kind);
    sv_code_text(codec, &name);
    sv_code_check(codec, sv_curve_named(name) >= 0, "a column has an unknown curve");
    curve->kind = sv_max(0, sv_curve_named(name));
    if (curve->kind == SV_LOG) {
        sv_code_real(codec, &curve->shift);
        sv_code_real(codec, &curve->floor);
    } else if (curve->kind == SV_ARCSINH) {
        sv_code_real(codec, &curve->shift);
        sv_code_real(codec, &curve->cofactor);
    } else if (sv_has_knots(curve)) {
        sv_code_integer(codec, &curve->knots, 2, SV_MOST_KNOTS);
        sv_code_reals(codec, &curve->values, curve->knots);
        sv_code_reals(codec, &curve->heights, curve->knots);
        sv_code_real(codec, &curve->run);
    }
}

/* Version 1's only curve is the rank, with as many knots in every column. */
static void read_first_ranks(sv_codec *codec, sv_scaler *scaler) {
    int64_t knots = 0;
    double *values = NULL, *ranks = NULL;
    sv_code_integer(codec, &knots, 2, SV_MOST_KNOTS);
    sv_code_reals(codec, &values, scaler->columns * knots);
    sv_code_reals(codec, &ranks, scaler->columns * knots);
    for (int64_t column = 0; codec->status == SV_OK && column < scaler->columns; column++) {
        const double range = scaler->high[column] - scaler->low[column];
        scaler->curves[column] =
            (sv_curve){SV_RANK, .knots = knots, .values = values + column * knots,
                       .heights = ranks + column * knots, .run = range > 1e-300 ? range : 1};
    }
}

int32_t sv_code_scaler(sv_codec *codec, sv_scaler *scaler) {
    sv_begin_section(codec, "scaling");
    sv_code_real(codec, &scaler->rows);
    sv_code_real(codec, &scaler->weight);
    sv_code_flags(codec, &scaler->inverted, scaler->columns);
    double **arrays[] = {&scaler->low, &scaler->high, &scaler->mean, &scaler->offset, &scaler->span};
    for (int64_t i = 0; i < SV_COUNT(arrays); i++)
        sv_code_reals(codec, arrays[i], scaler->columns);
    if (codec->version > 1)
        sv_code_reals(codec, &scaler->shares, scaler->features);
    else if (scaler->curves[0].kind == SV_RANK)
        read_first_ranks(codec, scaler);
    for (int64_t column = 0; codec->version > 1 && column < scaler->columns; column++) {
        sv_curve curve = scaler->curves[column];
        code_curve(codec, codec->out ? &curve : &scaler->curves[column]);
    }
    sv_end_section(codec);
    if (scaler->is_weighted && sv_begin_section(codec, "emphasis")) {
        sv_code_reals(codec, &scaler->emphasis, scaler->columns);
        sv_end_section(codec);
    }
    SV_TRY(codec->status);
    return codec->out ? SV_OK : sv_scaler_finish(scaler);
}

/* Making a scaler, and applying it. */
#include "data/scaler.h"

#include "base/buffer.h"
#include "base/names.h"
#include "base/numbers.h"
#include "base/options.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>

/* Squares of scaled values must fit float32. */
#define MOST_SCALED 1e12

int32_t sv_stated_range(const sv_options *options, double *low, double *high) {
    const char *text = sv_option_text(options, "range");
    if (!text != !sv_option_is(options, "scale", "range"))
        return SV_FAIL(SV_ERROR_OPTION,
                       text ? SV_OPTION("range") " applies only to " SV_BARE_OPTION("scale") "=range"
                            : SV_BARE_OPTION("scale") "=range needs " SV_OPTION("range") ", such as 0,100");
    if (!text)
        return SV_OK;
    char *end;
    *low = sv_strtod(text, &end);
    if (end == text || *end != ',' || !sv_parse_real(end + 1, high) || !(*low < *high) ||
        fmax(-*low, *high) > SV_MOST_RAW)
        return SV_FAIL(SV_ERROR_OPTION,
                       SV_OPTION("range") " must be a lower and a higher number, such as 0,100, not \"%s\"",
                       text);
    return SV_OK;
}

int32_t sv_check_standard_scale(const sv_options *options, const char *whom) {
    const sv_schema *schema = options ? options->schema : NULL;
    const int64_t target = sv_schema_target(schema);
    if (target >= 0)
        return SV_FAIL(
            SV_ERROR_OPTION,
            SV_BARE_OPTION("target") ": \"%s\" would shape the clusters, so find them without a target",
            sv_schema_name(schema, target));
    const char *scale = sv_option_text(options, "scale");
    if (!scale || sv_curve_named(scale) > 0 || !strcmp(scale, "zscore"))
        return SV_OK;
    return SV_FAIL(
        SV_ERROR_OPTION,
        SV_BARE_OPTION("scale") "=%s does not apply to %s; choose zscore, robust, rank, log or arcsinh",
        scale, whom);
}

static int32_t count_features(sv_scaler *scaler) {
    const sv_schema *schema = scaler->schema;
    for (int64_t column = 0; column < scaler->columns; column++) {
        const int64_t width = sv_is_category(scaler, column) ? schema->fields[column].levels : 1;
        if (width > SV_MOST_LEVELS)
            return SV_FAIL_AT(SV_ERROR_LIMIT, -1, column,
                              "the category \"%s\" has %" PRId64 " levels, and the limit is %d: leave it out",
                              schema->names[column], width, SV_MOST_LEVELS);
        scaler->first[column + 1] = scaler->features += width;
    }
    if (scaler->features > SV_MOST_COLUMNS)
        return SV_FAIL(SV_ERROR_LIMIT, "the columns and levels come to %" PRId64 ", and the limit is %d",
                       scaler->features, SV_MOST_COLUMNS);
    return SV_OK;
}

static int32_t count_columns(sv_scaler *scaler) {
    SV_TRY(sv_layer_factors(scaler->schema, NULL, scaler->counts));
    for (int64_t column = 0; column < scaler->columns; column++) {
        scaler->emphasis[column] = scaler->counts[column];
        scaler->counts[column] *= !scaler->schema->fields[column].is_target;
    }
    scaler->is_weighted = sv_schema_has_layers(scaler->schema);
    scaler->counts_differ = scaler->features > scaler->columns || scaler->is_weighted;
    return SV_OK;
}

static const char *const curve_lists[] = {"log", "arcsinh", "robust"};

/* Takes an option's list of columns: those to invert, or those that get the curve of that name. `listed` has
 * the list that gave each column its curve, if any has. */
static int32_t take_list(sv_scaler *scaler, const sv_options *options, const char *option,
                         const char **listed) {
    const sv_schema *schema = scaler->schema;
    const int curve = sv_curve_named(option);
    for (const char *list = sv_option_text(options, option); list && *list;) {
        int64_t column = 0;
        SV_TRY(sv_names_next(&list, schema->names, schema->columns, option, &column));
        const sv_field *field = &schema->fields[column];
        if (curve < 0 ? field->kind == SV_CATEGORY : field->kind != SV_FLAG && !sv_is_measured(field))
            return SV_FAIL_AT(SV_ERROR_OPTION, -1, column, SV_OPTION("%s") " does not apply to the %s \"%s\"",
                              option, sv_kind_name(field->kind), schema->names[column]);
        if (curve < 0) {
            scaler->inverted[column] = true;
            continue;
        }
        if (listed[column] && listed[column] != option)
            return SV_FAIL_AT(
                SV_ERROR_OPTION, -1, column,
                SV_OPTION("%s") " and " SV_OPTION("%s") " both name \"%s\", which can have one curve",
                listed[column], option, schema->names[column]);
        listed[column] = option;
        scaler->curves[column].kind = curve;
    }
    return SV_OK;
}

static int32_t take_options(sv_scaler *scaler, const sv_options *options) {
    const char *scale = sv_option_text(options, "scale");
    const int kind = scale ? sv_word_index("minmax common range zscore none", ' ', scale) : -1;
    const int common = sv_curve_named(scale);
    scaler->kind = kind < 0 ? scaler->kind : (sv_scale_kind)kind;
    scaler->automatic = !scale && scaler->kind != SV_SCALE_COMMON && scaler->kind != SV_SCALE_NONE;
    for (int64_t column = 0; column < scaler->columns; column++) {
        const sv_field *field = &scaler->schema->fields[column];
        const bool takes_common =
            common >= SV_ROBUST ? sv_is_measured(field) : common > 0 && field->kind == SV_NUMBER;
        scaler->curves[column] = (sv_curve){
            field->curve == SV_STRAIGHT && takes_common ? (sv_curve_kind)common : field->curve,
            .cofactor = sv_option_real(options, "cofactor", field->cofactor > 0 ? field->cofactor : 1)};
        scaler->least[column] = -SV_MOST_RAW;
        scaler->most[column] = SV_MOST_RAW;
    }
    return sv_stated_range(options, &scaler->stated_low, &scaler->stated_high);
}

static int32_t check_cofactor_is_used(const sv_scaler *scaler, const sv_options *options) {
    bool is_idle = sv_option_text(options, "cofactor");
    for (int64_t column = 0; column < scaler->columns; column++)
        is_idle &= scaler->curves[column].kind != SV_ARCSINH;
    return is_idle ? SV_FAIL(SV_ERROR_OPTION, SV_OPTION("cofactor") " applies only to an arcsinh: name its "
                                                                    "columns with " SV_OPTION("arcsinh"))
                   : SV_OK;
}

int32_t sv_scaler_take_lists(sv_scaler *scaler, const sv_options *options) {
    SV_SCOPED_POOL(pool);
    const char **listed = SV_NEW(&pool, scaler->columns, const char *);
    SV_TRY(pool.status);
    for (int64_t i = 0; i < SV_COUNT(curve_lists); i++)
        SV_TRY(take_list(scaler, options, curve_lists[i], listed));
    SV_TRY(check_cofactor_is_used(scaler, options));
    return take_list(scaler, options, "invert", listed);
}

static int32_t rename_in_list(sv_options *options, const char *option, const sv_schema *from,
                              const sv_schema *to) {
    SV_SCOPED_BUFFER(renamed);
    for (const char *list = sv_option_text(options, option); list && *list;) {
        int64_t column = 0;
        SV_TRY(sv_names_next(&list, from->names, from->columns, option, &column));
        if (*to->names[column])
            sv_buffer_printf(&renamed, "%s%s", to->names[column], *list ? "," : "");
        else
            sv_buffer_printf(&renamed, "%" PRId64 "%s", column + 1, *list ? "," : "");
    }
    SV_TRY(renamed.status);
    return renamed.size > 0 ? sv_options_set(options, option, renamed.data) : SV_OK;
}

int32_t sv_rename_in_curve_lists(sv_options *options, const sv_schema *from, const sv_schema *to) {
    for (int64_t i = 0; i < SV_COUNT(curve_lists); i++)
        SV_TRY(rename_in_list(options, curve_lists[i], from, to));
    return SV_OK;
}

int32_t sv_scaler_init(sv_scaler *scaler, sv_pool *pool, const sv_schema *schema, const sv_options *options,
                       sv_scale_kind usual) {
    const int64_t columns = schema->columns;
    *scaler = (sv_scaler){.schema = schema,
                          .columns = columns,
                          .first = SV_NEW(pool, columns + 1, int64_t),
                          .kind = usual,
                          .inverted = SV_NEW(pool, columns, bool),
                          .curves = SV_NEW(pool, columns, sv_curve)};
    double **arrays[] = {&scaler->low,    &scaler->high,  &scaler->mean, &scaler->offset, &scaler->span,
                         &scaler->factor, &scaler->least, &scaler->most, &scaler->counts, &scaler->emphasis};
    for (int64_t i = 0; i < SV_COUNT(arrays); i++)
        *arrays[i] = SV_NEW(pool, columns, double);
    SV_TRY(pool->status);
    SV_TRY(count_features(scaler));
    SV_TRY(count_columns(scaler));
    scaler->shares = SV_NEW(pool, scaler->features, double);
    scaler->centre = SV_NEW(pool, scaler->features, double);
    SV_TRY(pool->status);
    return take_options(scaler, options);
}

static bool is_consistent(const sv_scaler *scaler, int64_t column) {
    const double span = scaler->span[column], low = scaler->low[column], high = scaler->high[column];
    bool sound = low >= -SV_MOST_RAW && low <= high && high <= SV_MOST_RAW &&
                 fabs(scaler->mean[column]) <= SV_MOST_RAW &&
                 fabs(scaler->offset[column]) <= 2 * SV_MOST_RAW && fabs(span) <= 2e9 * SV_MOST_RAW &&
                 isfinite(scaler->factor[column]) && scaler->emphasis[column] > 0 &&
                 sv_curve_is_sound(&scaler->curves[column]);
    if (scaler->schema->fields[column].levels > 0)
        sound &= scaler->curves[column].kind == SV_STRAIGHT || scaler->schema->fields[column].kind == SV_FLAG;
    for (int64_t i = scaler->first[column]; sv_is_category(scaler, column) && i < scaler->first[column + 1];
         i++)
        sound &= scaler->shares[i] >= 0 && scaler->shares[i] <= 1 && span >= 1 / MOST_SCALED &&
                 scaler->offset[column] == 0;
    return sound;
}

int32_t sv_scaler_finish(sv_scaler *scaler) {
    scaler->is_plain = true;
    for (int64_t column = 0; column < scaler->columns; column++) {
        const double span = scaler->span[column];
        const bool is_category = sv_is_category(scaler, column);
        scaler->factor[column] = span != 0 ? 1 / span : 0;
        if (!is_consistent(scaler, column))
            return sv_refuse_cell(scaler->schema, -1, column, "has a scaling that is not consistent");
        for (int64_t i = scaler->first[column]; i < scaler->first[column + 1]; i++) {
            const double mean = is_category ? scaler->shares[i] : scaler->mean[column];
            scaler->centre[i] = span != 0 ? (mean - scaler->offset[column]) / span : 0;
            if (!(fabs(scaler->centre[i]) <= MOST_SCALED))
                return sv_refuse_cell(scaler->schema, -1, column,
                                      "is past 1e+12 once scaled: choose another scale");
        }
        const double reach = copysign(MOST_SCALED, span);
        scaler->least[column] =
            span != 0 ? fmax(-SV_MOST_RAW, sv_unscale(scaler, column, -reach)) : -SV_MOST_RAW;
        scaler->most[column] = span != 0 ? fmin(SV_MOST_RAW, sv_unscale(scaler, column, reach)) : SV_MOST_RAW;
        scaler->is_plain &= !is_category && scaler->curves[column].kind == SV_STRAIGHT;
    }
    scaler->round = SV_SCALER_FITTED;
    return SV_OK;
}

int64_t sv_feature_column(const sv_scaler *scaler, int64_t feature) {
    int64_t column = 0;
    for (int64_t left = scaler->columns; left > 1; left -= left / 2)
        column += scaler->first[column + left / 2] <= feature ? left / 2 : 0;
    return column;
}

bool sv_feature_varies(const sv_scaler *scaler, int64_t feature) {
    const int64_t column = sv_feature_column(scaler, feature);
    return scaler->low[column] < scaler->high[column] &&
           (!sv_is_category(scaler, column) || scaler->shares[feature] > 0);
}

/* A division, so that a column's largest value is exactly 1. Adding 0 turns -0 into 0. */
static inline double shift_and_divide(double height, double offset, double span) {
    return (height - offset) / (span != 0 ? span : INFINITY) + 0.0;
}

/* Backwards, since a column's features never lie to the left of its cell. */
static void spread_row(const sv_scaler *scaler, double *row) {
    for (int64_t column = scaler->columns - 1; column >= 0; column--) {
        const double cell = row[column];
        double *features = row + scaler->first[column];
        if (!sv_is_category(scaler, column)) {
            *features = shift_and_divide(cell, scaler->offset[column], scaler->span[column]);
            continue;
        }
        for (int64_t level = 0; level < scaler->schema->fields[column].levels; level++)
            features[level] = isnan(cell) ? NAN : cell == (double)level ? scaler->factor[column] : 0;
    }
}

void sv_scale_rows(const sv_scaler *scaler, const sv_matrix *data, const int64_t *rows, int64_t count,
                   double *scaled) {
    const int64_t columns = scaler->columns, features = scaler->features;
    const double *offset = scaler->offset, *span = scaler->span;
    for (int64_t i = 0; i < count; i++)
        sv_matrix_read_row(data, rows[i], scaled + i * features);
    for (int64_t column = 0; scaler->hidden && column < columns; column++)
        for (int64_t i = 0; scaler->hidden[column] && i < count; i++)
            scaled[i * features + column] = NAN;
    for (int64_t column = 0; !scaler->is_plain && column < columns; column++)
        if (scaler->curves[column].kind != SV_STRAIGHT)
            sv_curve_apply(&scaler->curves[column], scaled + column, count, features);
    bool has_category = false;
    for (int64_t column = 0; !scaler->is_plain && column < columns; column++)
        has_category |= sv_is_category(scaler, column);
    for (double *row = scaled; row < scaled + count * features; row += features) {
        if (has_category)
            spread_row(scaler, row);
        for (int64_t column = 0; !has_category && column < columns; column++)
            row[column] = shift_and_divide(row[column], offset[column], span[column]);
    }
}

void sv_scale_row(const sv_scaler *scaler, const sv_matrix *data, int64_t row, double *scaled) {
    sv_scale_rows(scaler, data, &row, 1, scaled);
}

double sv_scale_value(const sv_scaler *scaler, int64_t column, double value) {
    return shift_and_divide(sv_curve_height(&scaler->curves[column], value), scaler->offset[column],
                            scaler->span[column]);
}

double sv_unscale(const sv_scaler *scaler, int64_t column, double scaled) {
    return sv_curve_value(&scaler->curves[column], scaler->offset[column] + scaled * scaler->span[column]);
}

double sv_decode(const sv_scaler *scaler, int64_t column, const double *scaled) {
    const double *features = scaled + scaler->first[column];
    if (!sv_is_category(scaler, column))
        return sv_unscale(scaler, column, *features);
    int64_t commonest = 0;
    for (int64_t level = 1; level < scaler->schema->fields[column].levels; level++)
        commonest = features[level] > features[commonest] ? level : commonest;
    return (double)commonest;
}

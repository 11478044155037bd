/* The column that a map is to predict: whether its numbers are classes, and its classes as the rows' labels.
 */
#include "data/column.h"

#include "base/text.h"

enum { FEW_CLASSES = 12, MOST_CODED_CLASSES = 50 };

/* Of the whole numbers that a column holds. */
typedef struct integer_counts {
    int64_t distinct, rows, rarest;
} integer_counts;

static bool is_code(const sv_column *column, int64_t entry) {
    return sv_is_among_codes(column->entries.values[entry], column->field.codes, column->field.code_count);
}

static integer_counts count_values(const sv_column *column) {
    integer_counts found = {.rarest = INT64_MAX};
    for (int64_t entry = 0; entry < column->entries.count; entry++) {
        if (!sv_is_filled(&column->entries, entry) || is_code(column, entry))
            continue;
        found.distinct++;
        found.rows += column->entries.sizes[entry];
        found.rarest = sv_min(found.rarest, column->entries.sizes[entry]);
    }
    return found;
}

/* Codes are small or close together. Many of them are told from counts by having no thin tail. */
static bool are_classes(integer_counts found, const sv_range *range) {
    const double span = range->most - range->least + 1;
    if (found.distinct == 2)
        return true;
    if (found.distinct < 2 || 2 * found.distinct > found.rows)
        return false;
    if (found.distinct <= FEW_CLASSES)
        return span <= (double)sv_max(2 * found.distinct, FEW_CLASSES);
    return found.distinct <= MOST_CODED_CLASSES && span == (double)found.distinct &&
           (range->least == 0 || range->least == 1) && 5 * found.rarest * found.distinct >= found.rows;
}

/* So that a missing code is no level, and no class. */
static void drop_codes(sv_column *column) {
    for (int64_t entry = 0; entry < column->entries.count; entry++) {
        double value;
        if (!sv_parse_real(column->entries.texts[entry], &value) ||
            !sv_is_among_codes(value, column->field.codes, column->field.code_count))
            continue;
        column->entries.kinds[entry] = SV_CELL_MISSING;
        column->entries.values[entry] = NAN;
    }
}

static bool is_nines(double value) {
    return fabs(value) >= 99 && fabs(value) < 1e15 && fabs(value) + 1 == pow(10, round(log10(fabs(value))));
}

static int32_t add_code(sv_raw_table *raw, sv_column *column, double code) {
    sv_field *field = &column->field;
    double *codes = SV_NEW(&column->pool, field->code_count + 1, double);
    SV_TRY(column->pool.status);
    for (int64_t i = 0; i < field->code_count; i++)
        codes[i] = field->codes[i];
    codes[field->code_count++] = code;
    field->codes = codes;
    column->has_codes = true;
    sv_raw_note(raw,
                "took %.0f as missing in the target \"%s\"; " SV_BARE_OPTION("missing_codes") "=no keeps it",
                code, sv_name_of(column).text);
    return SV_OK;
}

/* Unlike an attribute's, a target's -999 need not lie far from amounts to be a code: it is enough that no
 * other is negative. */
static int32_t find_code_among_amounts(sv_raw_table *raw, sv_column *column) {
    const double code = column->range.least;
    double least = INFINITY;
    for (int64_t row = 0; code < 0 && is_nines(code) && row < raw->rows; row++) {
        const double value = sv_number_at(column, row);
        if (value > code)
            least = fmin(least, value);
    }
    if (least < 0 || isinf(least))
        return SV_OK;
    column->range.least = least;
    return add_code(raw, column, code);
}

static int32_t find_code_among_words(sv_raw_table *raw, sv_column *column) {
    int64_t numbers = 0;
    double code = 0;
    for (int64_t level = 0; level < column->field.levels; level++)
        numbers += sv_parse_real(column->field.level_names[level], &code);
    if (numbers != 1 || column->field.levels < 3 || !sv_parse_real(column->field.level_names[0], &code) ||
        !is_nines(code))
        return SV_OK;
    SV_TRY(add_code(raw, column, code));
    drop_codes(column);
    column->field.levels = 0;
    return sv_set_levels(raw, column);
}

static int32_t infer_classes(sv_raw_table *raw, sv_column *column) {
    const bool is_flag = column->field.kind == SV_FLAG;
    if (!is_flag && ((column->stated && !column->by_format) || column->range.has_fractions))
        return SV_OK;
    SV_TRY(sv_list_entries(raw, column));
    const integer_counts found = count_values(column);
    if (!is_flag && !are_classes(found, &column->range))
        return SV_OK;
    if (found.distinct > 2)
        sv_raw_note(raw,
                    "took the %" PRId64 " values of the target \"%s\" as classes; " SV_BARE_OPTION(
                        "kind") "=%s=number predicts them as amounts",
                    found.distinct, sv_name_of(column).text, sv_name_of(column).text);
    drop_codes(column);
    column->field.kind = SV_CATEGORY;
    return sv_set_levels(raw, column);
}

int32_t sv_settle_target(sv_raw_table *raw) {
    for (int64_t i = 0; raw->model && i < raw->chosen; i++)
        raw->target = raw->model->fields[i].is_target ? raw->order[i] : raw->target;
    if (raw->target < 0)
        return SV_OK;
    sv_column *column = &raw->settled[raw->target];
    if (!column->model && sv_filled_cells(column) == 0)
        return SV_FAIL_AT(SV_ERROR_DATA, -1, raw->target, "the target \"%s\" has no values to learn from",
                          sv_name_of(column).text);
    if (column->model) {
        if (column->by_entries)
            drop_codes(column);
        return SV_OK;
    }
    const bool seeks_codes = !sv_option_is(raw->options, "missing_codes", "no");
    if (!sv_holds_numbers(column))
        return seeks_codes && column->field.kind == SV_CATEGORY ? find_code_among_words(raw, column) : SV_OK;
    if (seeks_codes)
        SV_TRY(find_code_among_amounts(raw, column));
    return infer_classes(raw, column);
}

int32_t sv_label_by_target(sv_raw_table *raw) {
    if (raw->target < 0 || raw->table->labels || raw->settled[raw->target].field.levels == 0 ||
        sv_filled_cells(&raw->settled[raw->target]) == 0)
        return SV_OK;
    const int64_t own = raw->label;
    raw->label = raw->target;
    const int32_t status = sv_set_labels(raw);
    raw->label = own;
    return status;
}

/* From raw columns to a table, and what it tells of each column. */
#include "data/column.h"
#include "data/joining.h"

static bool stands_for_model(const sv_column *column, bool any_kind) {
    return column->read && !column->empty &&
           (any_kind ? column->field.kind < SV_ID : column->tally.strays == 0 && sv_holds_numbers(column));
}

/* Without a header, and with columns to spare, the model's are those of the kinds that it has. */
static int32_t match_model_in_order(sv_raw_table *raw) {
    sv_raw_note(raw, "there is no header, so the attributes are taken in the model's order");
    if (raw->chosen == raw->wanted_count)
        return SV_OK;
    bool any_kind = false;
    for (int64_t i = 0; raw->model && i < raw->wanted_count; i++)
        any_kind |= raw->model->fields[i].levels > 0 || raw->model->fields[i].kind == SV_DATE;
    int64_t count = 0;
    for (int64_t i = 0; i < raw->chosen; i++) {
        sv_column *column = &raw->settled[raw->order[i]];
        column->use = SV_NOT_CHOSEN;
        if (stands_for_model(column, any_kind))
            raw->order[count++] = column->index;
    }
    raw->chosen = count;
    if (count != raw->wanted_count)
        return SV_FAIL(SV_ERROR_DATA,
                       "there is no column \"%s\": without a header, the file's %" PRId64
                       " attributes cannot be matched to the model's %" PRId64
                       "; choose them with " SV_OPTION("columns"),
                       sv_excerpt_of(raw->wanted[0]).text, count, raw->wanted_count);
    for (int64_t i = 0; i < count; i++)
        sv_bind_to_model(raw, &raw->settled[raw->order[i]], i);
    return SV_OK;
}

/* Columns that are left out are not checked. */
static int32_t check_strays(const sv_raw_table *raw) {
    const sv_column *first = NULL;
    for (const sv_column *column = raw->settled; column < raw->settled + raw->width; column++)
        if (column->tally.stray && column->field.kind == SV_NUMBER &&
            (column->use <= SV_NAMED || column->kept || column->index == raw->weight) &&
            (!first || column->tally.stray_row < first->tally.stray_row))
            first = column;
    return first ? sv_fail_at_stray(raw, first) : SV_OK;
}

static bool is_of_kinds(const sv_column *column, sv_kind first, sv_kind last) {
    return column->read && !column->empty && column->field.kind >= first && column->field.kind <= last;
}

static void note_notation(const sv_raw_table *raw, const sv_column *column) {
    if (column->raw->grouped && !sv_option_given(raw->options, "decimal"))
        sv_raw_note(raw,
                    "read the column \"%s\" as having "
                    "thousands separators; " SV_OPTION("decimal") " sets the decimal mark",
                    sv_name_of(column).text);
    if (column->raw->notation.unit > 0)
        sv_raw_inform(raw, "read the column \"%s\" without its %s signs", sv_name_of(column).text,
                      sv_unit_sign(column->raw->notation.unit));
}

static int32_t type_columns(sv_raw_table *raw) {
    sv_column *const end = raw->settled + raw->width;
    SV_TRY(sv_tally_columns(raw));
    SV_TRY(sv_infer_kinds(raw));
    SV_TRY(check_strays(raw));
    if (raw->by_order)
        SV_TRY(match_model_in_order(raw));
    SV_TRY(check_strays(raw));
    for (sv_column *column = raw->settled; column < end; column++)
        if (is_of_kinds(column, SV_FLAG, SV_ORDINAL))
            SV_TRY(sv_set_levels(raw, column));
    SV_TRY(sv_infer_missing_codes(raw));
    SV_TRY(sv_widen_cofactors(raw));
    SV_TRY(sv_settle_target(raw));
    SV_TRY(sv_assign_roles(raw));
    for (sv_column *column = raw->settled; column < end; column++) {
        if (is_of_kinds(column, SV_DATE, SV_DATE))
            SV_TRY(sv_set_dates(raw, column));
        if (column->shapes && column->field.kind == SV_NUMBER)
            note_notation(raw, column);
    }
    return SV_OK;
}

static sv_column_info info_of(const sv_raw_table *raw, const sv_column *column) {
    const char *kind = !column->read ? NULL : column->empty ? "empty" : sv_kind_name(column->field.kind);
    if (column->index == raw->label && raw->table->labels)
        return (sv_column_info){sv_kind_name(SV_CATEGORY), "label", NULL, -1, -1};
    if (column->index == raw->target)
        return (sv_column_info){sv_filled_cells(column) > 0 ? kind : "empty", "target", NULL, -1, -1};
    if (column->index == raw->weight)
        return (sv_column_info){kind, "weight", NULL, -1, -1};
    if (column->index == raw->id)
        return (sv_column_info){is_of_kinds(column, SV_DATE, SV_DATE) ? kind : sv_kind_name(SV_ID), "id",
                                NULL, -1, -1};
    if (column->index == raw->label)
        return (sv_column_info){"empty", "skipped", "empty", -1, -1};
    return (sv_column_info){kind,
                            column->shapes      ? "attribute"
                            : column->describes ? "description"
                                                : "skipped",
                            column->reason, -1, -1};
}

/* Why a column is not in the matrix of numbers; NULL if it is, if it serves, or if it is only a margin. */
static const char *skipped_as(const sv_raw_table *raw, const sv_column *column) {
    const bool holds_text = column->read && column->tally.strays > 0;
    if (column->use == SV_SERVING || column->index == raw->id ||
        (column->shapes && sv_holds_numbers(column)) ||
        (column->raw->unnamed && (column->empty || column->raw->spare) && !holds_text))
        return NULL;
    if (column->use == SV_INDEX || (column->use == SV_FREE && column->field.kind == SV_ID && !holds_text))
        return "index";
    return column->use > SV_NAMED || column->empty || column->raw->aside ? column->reason : "text";
}

static int32_t describe_columns(sv_raw_table *raw) {
    sv_table *table = raw->table;
    table->columns = SV_NEW(&table->pool, raw->width, sv_column_info);
    table->skipped = SV_NEW(&table->pool, raw->width, sv_skipped);
    SV_TRY(table->pool.status);
    for (const sv_column *column = raw->settled; column < raw->settled + raw->width; column++) {
        table->columns[column->index] = info_of(raw, column);
        if (skipped_as(raw, column))
            table->skipped[table->skipped_count++] = (sv_skipped){column->name, skipped_as(raw, column)};
    }
    return SV_OK;
}

static void note_rows_without_values(const sv_raw_table *raw) {
    const sv_matrix *data = &raw->table->attributes;
    for (int64_t i = 0; i < raw->chosen; i++) {
        const sv_column *column = &raw->settled[raw->order[i]];
        if (column->range.count == raw->rows && !column->has_codes && !column->by_entries)
            return;
    }
    int64_t count = 0, first = 0;
    for (int64_t row = 0; row < data->rows; row++) {
        int64_t column = 0;
        while (column < data->columns && isnan(sv_matrix_at(data, row, column)))
            column++;
        if (column == data->columns && count++ == 0)
            first = row;
    }
    if (count == 1)
        sv_raw_note(raw, "%s is a row without any value", sv_place_of(raw, first).text);
    else if (count > 1)
        sv_raw_note(raw, "%s is a row without any value (%" PRId64 " such rows in all)",
                    sv_place_of(raw, first).text, count);
}

#define ADVICE SV_OPTION("columns") " names attributes, and " SV_OPTION("delimiter") " divides cells anew"

int32_t sv_raw_settle(sv_raw_table *raw) {
    SV_TRY(sv_options_refuse(raw->options, "vocabulary first_index", "a table that is not sparse"));
    if (raw->rows == 0)
        return SV_FAIL(SV_ERROR_DATA, "there are no rows of data%s", raw->headed ? " below the header" : "");
    if (raw->table->values)
        raw->array = (sv_matrix)SV_MATRIX_F64(raw->table->values, raw->rows, raw->slots);
    if (raw->joining)
        return sv_join_rows(raw);
    const int64_t serving[] = {raw->id, raw->label, raw->weight};
    for (int64_t i = 0; i < SV_COUNT(serving); i++)
        if (serving[i] >= 0 && raw->columns[serving[i]].slot < 0 && !raw->columns[serving[i]].has_texts)
            return SV_FAIL_AT(SV_ERROR_DATA, -1, serving[i],
                              "the column \"%s\" holds neither numbers nor text",
                              sv_raw_name(raw, serving[i]).text);
    SV_TRY(type_columns(raw));
    if (raw->chosen == 0 && sv_option_is(raw->options, "categories", "describe"))
        return SV_FAIL(
            SV_ERROR_DATA,
            "no column of numbers is there to be an attribute, and categories may only describe here%s%s",
            raw->near_miss ? ": " : "", raw->near_miss ? raw->near_miss : "");
    if (raw->chosen == 0)
        return SV_FAIL(SV_ERROR_DATA, "no column of numbers or categories is there to be an attribute: %s",
                       raw->near_miss ? raw->near_miss : "each is an id, text, empty or left out; " ADVICE);
    SV_TRY(sv_set_labels(raw));
    SV_TRY(sv_label_by_target(raw));
    SV_TRY(sv_set_weights(raw));
    SV_TRY(sv_set_ids(raw));
    SV_TRY(describe_columns(raw));
    SV_TRY(sv_gather_columns(raw));
    note_rows_without_values(raw);
    return sv_settle_layers(raw);
}

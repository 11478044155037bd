/* Which columns shape the result, and which only describe it. */
#include "data/column.h"

enum { MANY_LEVELS = 50 };

static bool has_levels(const sv_column *column) {
    return column->read && !column->empty && column->field.levels > 0;
}

/* Why a column with levels does not shape by default, whatever the others are; or NULL. */
static const char *flaw_of(const sv_column *column) {
    const sv_entries *entries = &column->entries;
    double least = INFINITY, most = -INFINITY;
    for (int64_t entry = 0; entry < entries->count; entry++) {
        least = fmin(least, entries->values[entry]);
        most = fmax(most, entries->values[entry]);
    }
    if (!(least < most))
        return "constant";
    if (column->field.kind != SV_CATEGORY)
        return NULL;
    return column->field.levels > MANY_LEVELS                                   ? "many levels"
           : !column->stated && column->field.levels == sv_filled_cells(column) ? "no level repeats"
                                                                                : NULL;
}

static bool categories_are_half(const sv_raw_table *raw) {
    int64_t lead = 0;
    for (int64_t i = 0; i < raw->chosen; i++) {
        const sv_column *column = &raw->settled[raw->order[i]];
        lead += has_levels(column) && !flaw_of(column);
        lead -= sv_holds_numbers(column) && column->range.least < column->range.most;
    }
    return lead >= 0;
}

/* Why a column that the options leave open does not shape; or NULL. */
static const char *reason_against(const sv_raw_table *raw, const sv_column *column, bool takes_few) {
    const sv_kind kind = column->field.kind;
    if (column->raw->aside)
        return column->raw->aside;
    if (!column->read && column->by_format)
        return "another type";
    if (!column->read || kind >= SV_DATE)
        return !column->read || kind == SV_FREE_TEXT ? "text" : kind == SV_ID ? "id" : "date";
    if (sv_holds_numbers(column))
        return NULL;
    const char *flaw = flaw_of(column);
    if (sv_option_is(raw->options, "categories", "describe"))
        return "as asked";
    const sv_layering *stated = &raw->layering[column->index];
    if (sv_option_is(raw->options, "categories", "use") || stated->is_named)
        return flaw && !strcmp(flaw, "constant") ? flaw : NULL;
    return flaw ? flaw : takes_few || stated->layer || kind == SV_ORDINAL ? NULL : "mostly numbers";
}

static void assign_role(const sv_raw_table *raw, sv_column *column, bool takes_few) {
    static const char *const reasons[] = {
        [SV_INDEX] = "id", [SV_NOT_CHOSEN] = "not chosen", [SV_IGNORED] = "ignored"};
    const sv_kind kind = column->field.kind;
    const bool could_shape = column->use <= SV_NAMED;
    column->reason = !could_shape              ? reasons[column->use]
                     : column->empty           ? "empty"
                     : column->use == SV_NAMED ? NULL
                                               : reason_against(raw, column, takes_few);
    column->shapes = could_shape && !column->reason;
    if (!column->read || column->empty || column->shapes)
        return;
    const bool is_numeric = column->tally.strays == 0 && column->tally.padded == 0;
    if (kind == SV_NUMBER || kind >= SV_ID)
        column->describes = column->kept && is_numeric && kind != SV_FREE_TEXT;
    else
        column->describes = true;
}

static int32_t check_attribute(const sv_column *column) {
    const sv_field *field = &column->field;
    if (!column->read || field->kind >= SV_ID)
        return SV_FAIL_AT(SV_ERROR_OPTION, -1, column->index,
                          "the column \"%s\" is %s, so it cannot be an attribute", sv_name_of(column).text,
                          field->kind == SV_ID ? "an id" : "text");
    if (field->kind == SV_CATEGORY && field->levels > SV_MOST_LEVELS)
        return SV_FAIL_AT(SV_ERROR_LIMIT, -1, column->index,
                          "the column \"%s\" has %" PRId64
                          " levels, and a category that shapes the result may have "
                          "%d; %s, or merge its rare levels",
                          sv_name_of(column).text, field->levels, SV_MOST_LEVELS,
                          column->use == SV_NAMED ? "leave it out of " SV_OPTION("columns")
                                                  : "give it to " SV_OPTION("ignore"));
    return SV_OK;
}

int32_t sv_assign_roles(sv_raw_table *raw) {
    const bool takes_few =
        raw->target >= 0 || sv_option_is(raw->options, "categories", "few") || categories_are_half(raw);
    for (sv_column *column = raw->settled; column < raw->settled + raw->width; column++) {
        assign_role(raw, column, takes_few);
        if (!column->reason || strcmp(column->reason, "many levels") != 0)
            continue;
        const char *note =
            sv_raw_note(raw, "the column \"%s\" only describes the result, since it has %" PRId64 " levels%s",
                        sv_name_of(column).text, column->field.levels,
                        column->field.levels > SV_MOST_LEVELS
                            ? ""
                            : "; " SV_BARE_OPTION("categories") "=use makes it an attribute");
        raw->near_miss = raw->near_miss ? raw->near_miss : note;
    }
    int64_t count = 0;
    for (int64_t i = 0; i < raw->chosen; i++)
        if (raw->settled[raw->order[i]].shapes) {
            SV_TRY(check_attribute(&raw->settled[raw->order[i]]));
            raw->order[count++] = raw->order[i];
        }
    raw->chosen = count;
    return SV_OK;
}

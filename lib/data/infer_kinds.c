/* Each column's kind, where nobody has stated it. */
#include "data/column.h"

enum {
    HANDFUL = 5,    /* so few levels are a category in any number of rows */
    FEW_LEVELS = 12 /* of a category that looks like numbers */
};

static const char *fault_of(sv_cell_kind kind) {
    switch (kind) {
    case SV_CELL_INFINITE:
        return "is infinite; correct it, or give it to " SV_OPTION("na");
    case SV_CELL_AMBIGUOUS:
        return "could have decimals or "
               "thousands; give " SV_BARE_OPTION("decimal") "=point or " SV_BARE_OPTION("decimal") "=comma";
    case SV_CELL_OTHER_MARK:
        return "has another decimal mark than expected; correct it, "
               "or give " SV_BARE_OPTION("decimal") "=point or " SV_BARE_OPTION("decimal") "=comma";
    case SV_CELL_OTHER_UNIT:
        return "is not in the same unit as the rest of its column; correct it, or give it to " SV_OPTION(
            "na");
    default:
        return "is not a number";
    }
}

#define NA_OR_IGNORE SV_OPTION("na") " if it means missing, give the column to " SV_OPTION("ignore")
#define KIND SV_BARE_OPTION("kind") "="

int32_t sv_fail_at_stray(const sv_raw_table *raw, const sv_column *column) {
    const sv_text_counts *tally = &column->tally;
    const int64_t row = tally->stray_row;
    if (tally->stray_kind != SV_CELL_TEXT)
        return sv_fail_at_cell(raw, tally->stray_kind == SV_CELL_AMBIGUOUS ? SV_ERROR_FORMAT : SV_ERROR_DATA,
                               column, row, tally->stray, "%s", fault_of(tally->stray_kind));
    const char *hint = row < raw->hinted_rows ? raw->first_hint
                       : row == raw->rows - 1 ? raw->last_hint
                                              : NULL;
    if (column->stated)
        return sv_fail_at_cell(
            raw, SV_ERROR_DATA, column, row, tally->stray,
            "is not a number; correct it, or give it to " SV_OPTION("na") " if it means missing%s",
            hint ? hint : "");
    return sv_fail_at_cell(raw, SV_ERROR_DATA, column, row, tally->stray,
                           "is not a number; correct it, give it to " NA_OR_IGNORE ", or give " KIND
                           "\"%s=category\"%s",
                           sv_name_of(column).text, hint ? hint : "");
}

/* Among the filled cells, in tenths. */
static bool numbers_reach(const sv_column *column, int64_t tenths, int64_t more) {
    return 10 * (column->range.count + column->tally.faulty_numbers + more) >=
           tenths * sv_filled_cells(column);
}

static int64_t count_levels(const sv_entries *entries) {
    int64_t levels = 0;
    for (int64_t entry = 0; entry < entries->count; entry++)
        levels += sv_is_filled(entries, entry);
    return levels;
}

/* 01, 02, 10; but not a single 05 among 3 and 7. */
static bool is_padded(const sv_column *column) {
    if (column->tally.padded == 0 || column->range.least < 0)
        return false;
    const double full_width = pow(10, (double)strlen(column->tally.shortest_padded) - 1);
    int64_t shorter = 0;
    for (int64_t row = 0; row < column->numbers.rows; row++)
        shorter += sv_number_at(column, row) < full_width;
    return shorter <= 2 * column->tally.padded;
}

/* Whether a column's integers are names, and no amounts. */
static int32_t holds_codes(const sv_raw_table *raw, sv_column *column, bool *codes) {
    const sv_text_counts *tally = &column->tally;
    *codes = false;
    if (column->range.count == 0 || column->range.has_fractions || tally->words < tally->strays ||
        (tally->strays == 0 && (column->use == SV_NAMED || raw->by_order)))
        return SV_OK;
    const sv_id_name name = sv_is_binary(column) ? SV_OTHER_NAME : sv_judge_name(column->name);
    *codes = name == SV_ID_NAME || is_padded(column);
    if (!*codes && name == SV_KEY_NAME) {
        SV_TRY(sv_list_entries(raw, column));
        *codes = column->raw->is_distinct || count_levels(&column->entries) == sv_filled_cells(column);
    }
    return SV_OK;
}

static bool is_two_capitals(const char *text) {
    return strlen(text) == 2 && strspn(text, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") == 2;
}

/* Among EU and AS, NA is North America; beside +, a dash is its opposite. */
static bool belongs_among(const char *mark, const sv_entries *entries) {
    int64_t codes = 0, pluses = 0;
    for (int64_t entry = 0; entry < entries->count; entry++) {
        codes += sv_is_filled(entries, entry) && is_two_capitals(entries->texts[entry]);
        pluses += !strcmp(entries->texts[entry], "+");
    }
    return !strcmp(mark, "NA") ? codes > 0 && codes == count_levels(entries) : pluses > 0;
}

void sv_settle_marks(const sv_raw_table *raw, sv_column *column, const char *noun) {
    sv_entries *entries = &column->entries;
    for (int64_t entry = 0; entry < entries->count; entry++) {
        const char *mark = entries->texts[entry];
        if (sv_is_filled(entries, entry) || (strcmp(mark, "NA") != 0 && strcmp(mark, "-") != 0) ||
            sv_is_stated_gap(&raw->gaps, mark) || !belongs_among(mark, entries))
            continue;
        entries->kinds[entry] = SV_CELL_TEXT;
        column->tally.strays += entries->sizes[entry];
        sv_raw_note(
            raw,
            "in the column \"%s\", \"%s\" is a %s; if it means missing, give " SV_BARE_OPTION("na") "=%s",
            sv_name_of(column).text, mark, noun, mark);
    }
}

static void note_near_numbers(sv_raw_table *raw, const sv_column *column) {
    const sv_text_counts *tally = &column->tally;
    const char *note = sv_raw_note(
        raw, "the column \"%s\" is %s, though much of it looks like numbers: on %s, \"%s\" %s",
        sv_name_of(column).text, column->field.kind == SV_CATEGORY ? "a category" : "no attribute",
        sv_place_of(raw, tally->stray_row).text, sv_excerpt_of(tally->stray).text,
        fault_of(tally->stray_kind));
    raw->near_miss = raw->near_miss ? raw->near_miss : note;
}

static sv_kind kind_of_text(const sv_raw_table *raw, const sv_column *column, bool codes, bool near_numbers) {
    const sv_entries *entries = &column->entries;
    const int64_t levels = count_levels(entries), filled = sv_filled_cells(column);
    const bool repeats = 2 * levels <= filled, few = repeats && levels <= FEW_LEVELS;
    if (column->use == SV_NAMED)
        return near_numbers && !few ? SV_NUMBER : SV_CATEGORY;
    if ((sv_names_each_row(raw, column) && (codes || !numbers_reach(column, 5, 0))) ||
        (levels == filled && !near_numbers && sv_judge_name(column->name) != SV_OTHER_NAME))
        return SV_ID;
    return (near_numbers ? few : repeats || levels <= HANDFUL) && !column->raw->spare ? SV_CATEGORY
                                                                                      : SV_FREE_TEXT;
}

static int32_t infer_text(sv_raw_table *raw, sv_column *column, bool codes) {
    SV_TRY(sv_list_entries(raw, column));
    sv_settle_marks(raw, column, "level");
    const int64_t dates = codes ? 0 : sv_count_dates(&column->entries),
                  levels = count_levels(&column->entries);
    if (dates == levels || sv_holds_flag_words(&column->entries)) {
        column->field.kind = dates == levels ? SV_DATE : SV_FLAG;
        return SV_OK;
    }
    const bool near_numbers = !codes && numbers_reach(column, 5, column->tally.resembling);
    column->field.kind = kind_of_text(raw, column, codes, near_numbers);
    if (column->use != SV_FREE)
        return SV_OK;
    if (near_numbers)
        note_near_numbers(raw, column);
    else if (2 * dates > levels)
        sv_raw_note(raw,
                    "the column \"%s\" is not read as dates, though most of it "
                    "looks so; " KIND "\"%s=date\" names the cell at fault",
                    sv_name_of(column).text, sv_name_of(column).text);
    else if (codes && column->tally.padded > 0 && column->tally.strays == 0 && column->field.kind != SV_ID)
        sv_raw_note(raw,
                    "the column \"%s\" is text, since it has codes "
                    "such as \"%s\"; " KIND "\"%s=number\" reads them as numbers",
                    sv_name_of(column).text, sv_excerpt_of(column->tally.shortest_padded).text,
                    sv_name_of(column).text);
    return SV_OK;
}

static int32_t infer_kind(sv_raw_table *raw, sv_column *column) {
    bool codes;
    SV_TRY(holds_codes(raw, column, &codes));
    if (codes || !numbers_reach(column, 9, 0))
        return infer_text(raw, column, codes);
    column->field.kind = sv_is_binary(column) ? SV_FLAG : SV_NUMBER;
    return SV_OK;
}

/* A format may store yes and no as it does any other category. */
static int32_t infer_flag(const sv_raw_table *raw, sv_column *column) {
    SV_TRY(sv_list_entries(raw, column));
    column->field.kind = sv_holds_flag_words(&column->entries) ? SV_FLAG : SV_CATEGORY;
    return SV_OK;
}

static bool counts_rows(const sv_column *column, int *decimals) {
    return column->read && !column->stated && column->use != SV_NAMED && column->field.kind == SV_NUMBER &&
           sv_counts_rows(column, decimals);
}

/* If every column of numbers runs in even steps, they are the data. */
static void infer_counters(sv_raw_table *raw) {
    bool has_others = false;
    int decimals;
    for (const sv_column *column = raw->settled; !has_others && column < raw->settled + raw->width; column++)
        has_others = column->use <= SV_NAMED && sv_holds_numbers(column) &&
                     column->range.least < column->range.most && !counts_rows(column, &decimals);
    for (sv_column *column = raw->settled; column < raw->settled + raw->width; column++)
        if ((column->use != SV_FREE || (has_others && !raw->by_order)) && counts_rows(column, &decimals)) {
            column->field.kind = SV_ID;
            column->decimals = decimals;
        }
}

int32_t sv_infer_kinds(sv_raw_table *raw) {
    for (sv_column *column = raw->settled; column < raw->settled + raw->width; column++) {
        column->empty = column->read && column->use != SV_NAMED && sv_filled_cells(column) == 0 &&
                        !(column->raw->declared && column->raw->kind == SV_NUMBER && !column->raw->spare);
        if (column->read && !column->stated)
            SV_TRY(infer_kind(raw, column));
        else if (column->read && column->by_format && column->field.kind == SV_CATEGORY &&
                 !column->raw->order)
            SV_TRY(infer_flag(raw, column));
    }
    infer_counters(raw);
    return SV_OK;
}

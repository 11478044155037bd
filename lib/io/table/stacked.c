/* Headers of several rows: groups above the names, and the questions and codes below a questionnaire's names.
 */
#include "io/table/head.h"

#include "base/numbers.h"
#include "base/text_set.h"

enum { MOST_GROUP_BYTES = 1000 }; /* it is copied into each of its names */

static const char *text_at(const sv_head *top, int64_t row, int64_t column) {
    return sv_preview_cell_at(&top->preview->rows[row], column)->text;
}

/* Whether the row is there, and stands right below another. */
static bool follows(const sv_head *top, int64_t row) {
    return row > 0 && row < top->preview->count && !top->preview->rows[row].after_gap &&
           !top->preview->rows[row].comment && !top->preview->rows[row - 1].comment;
}

/* Qualtrics writes the names, the questions, and a row of {"ImportId":"QID1"}. */
static bool holds_import_ids(const sv_head *top, int64_t row) {
    const char *text = row < top->preview->count ? text_at(top, row, 0) : "";
    return text[0] == '{' && text[1] && !strncmp(text + 2, "ImportId", 8);
}

/* A question in words for each column of numbers, below names that are single words. */
static bool holds_questions(const sv_head *top, int64_t row) {
    int64_t sentences = 0;
    for (int64_t column = 0; column < top->used; column++) {
        const char *name = text_at(top, row - 1, column);
        if (!*name || strchr(name, ' ') || !strcmp(name, text_at(top, row - 1, column + 1)))
            return false;
        const char *space = strchr(text_at(top, row, column), ' ');
        sentences += top->numeric[column] && space && strchr(space + 1, ' ');
    }
    return top->preview->rows[row].numbers == 0 && top->preview->rows[row].record.filled == top->used &&
           sv_head_contents(top, row, 0).texts == top->numeric_count && sentences >= 2;
}

static bool find_questions(sv_head *top, int64_t row) {
    const sv_preview_row *rows = top->preview->rows;
    if (rows[row - 1].comment || rows[row - 1].numbers > 0 ||
        rows[row - 1].record.filled < rows[row].record.filled)
        return false;
    const bool has_third = holds_import_ids(top, row + 1);
    if (!has_third && !holds_import_ids(top, row) && !(follows(top, row) && holds_questions(top, row)))
        return false;
    top->header = row - 1;
    top->data = row + 1 + has_third;
    sv_raw_note(&top->reader->raw,
                "took the column names from line %" PRId64 ", and passed over the survey's %s below it: %s",
                rows[top->header].record.text.line, has_third ? "two rows" : "row",
                sv_excerpt_of_line(rows[row].record.text.start).text);
    return true;
}

/* No numbers but years, and nothing like "Saved:" or a date, which belong to a title. */
static bool could_name(const sv_head *top, int64_t row, bool groups) {
    const sv_preview_row *cells = &top->preview->rows[row];
    for (const sv_preview_cell *cell = cells->cells; cell < cells->cells + cells->record.filled; cell++) {
        const sv_number *number = &cell->number;
        if (cell->kind == SV_CELL_NUMBER
                ? number->mark || number->value < SV_FIRST_YEAR || number->value > SV_LAST_YEAR
                : groups && *cell->text && cell->text[strlen(cell->text) - 1] == ':')
            return false;
    }
    return cells->record.filled <= top->preview->width;
}

/* Below such a header, pandas writes the names of its index, and nothing else. */
static bool names_index(const sv_head *top, int64_t row) {
    if (!follows(top, row))
        return false;
    for (int64_t column = 0; column < top->preview->rows[row].record.filled; column++)
        if (*text_at(top, row - 1, column) || *text_at(top, row - 2, column))
            return false;
    return top->preview->rows[row].numbers == 0;
}

static int32_t find_repeats(const sv_head *top, int64_t row, sv_pool *pool, bool *repeated, bool *any) {
    const int64_t width = top->preview->width;
    sv_text_set seen;
    int64_t *counts = SV_NEW(pool, width, int64_t);
    SV_TRY(sv_text_set_make(&seen, pool, width));
    for (int64_t column = 0; column < width; column++)
        counts[sv_text_set_add(&seen, text_at(top, row, column))]++;
    for (int64_t column = 0; column < width; column++) {
        const char *text = text_at(top, row, column);
        *any |= repeated[column] = *text && counts[sv_text_set_find(&seen, text)] > 1;
    }
    return SV_OK;
}

static const char *joined(sv_pool *pool, const char *group, const char *name) {
    char *text = SV_NEW(pool, (int64_t)(strlen(group) + strlen(name)) + 2, char);
    if (text)
        stpcpy(stpcpy(stpcpy(text, group), " "), name);
    return text ? text : "";
}

static int64_t count_filled(const sv_head *top, int64_t row) {
    int64_t filled = 0;
    for (int64_t column = 0; column < top->preview->rows[row].record.filled; column++)
        filled += *text_at(top, row, column) != 0;
    return filled;
}

/* A merged cell is written once, so a group runs on over empty cells. Nothing shows where the last ends, so
 * it is joined only to names that cannot stand alone: those that repeat, or that are fewer than those above.
 * Leaves `names` NULL unless the lower row needs the upper, and the two together tell all columns apart. */
static int32_t join_rows(sv_head *top, int64_t row, sv_pool *pool) {
    const int64_t width = top->preview->width;
    const char **names = SV_NEW(pool, width, const char *), *group = "";
    bool *repeated = SV_NEW(pool, width, bool), has_repeats = false;
    sv_text_set seen;
    SV_TRY(sv_text_set_make(&seen, pool, width));
    SV_TRY(find_repeats(top, row, pool, repeated, &has_repeats));
    const int64_t headings = count_filled(top, row - 1);
    const bool upper_leads = headings >= count_filled(top, row);
    int64_t spanned = 0, lifted = 0;
    for (int64_t column = 0; column < width; column++) {
        const char *above = text_at(top, row - 1, column), *name = text_at(top, row, column);
        spanned += top->numeric[column] && *name && *group && (!*above || !strcmp(above, group));
        lifted += *above && !*name;
        group = !*name ? "" : *above ? above : group;
        const bool depends =
            *above ? has_repeats || upper_leads : repeated[column] || (upper_leads && top->numeric[column]);
        const bool joins = depends && *group && strcmp(group, name) != 0 && strlen(group) < MOST_GROUP_BYTES;
        names[column] = !*name ? above : joins ? joined(pool, group, name) : name;
        if (*names[column] ? !sv_text_set_is_new(&seen, names[column]) : column > 0 && top->numeric[column])
            return pool->status;
    }
    top->names = headings > 1 && spanned > 0 && (has_repeats || lifted > 0) ? names : NULL;
    return pool->status;
}

/* A row of data has marks of missing cells, or years that go on below. */
static bool names_numbers(const sv_head *top, int64_t row) {
    const sv_contents own = sv_head_contents(top, row, 0);
    return could_name(top, row, false) && own.filled >= 2 && own.texts + own.numbers == own.filled &&
           !(own.numbers > 0 && sv_head_contents(top, row + 1, 0).numbers > 0 &&
             could_name(top, row + 1, false));
}

static int32_t find_groups(sv_head *top, int64_t row, sv_pool *pool) {
    if (!follows(top, row) || row + 1 == top->preview->count || !could_name(top, row - 1, true) ||
        !names_numbers(top, row))
        return SV_OK;
    const bool has_index = names_index(top, row + 1);
    const int64_t next = row + 1 + has_index;
    if (next == top->preview->count ||
        (top->preview->rows[next].numbers == 0 && !sv_head_has_unit(top, next) &&
         sv_head_contents(top, next, 0).texts > 0))
        return SV_OK;
    SV_TRY(join_rows(top, row, pool));
    if (!top->names)
        return SV_OK;
    for (int64_t column = 0; has_index && column < top->preview->rows[row + 1].record.filled; column++)
        top->names[column] = text_at(top, row + 1, column);
    top->header = row - 1;
    top->data = next;
    sv_pass_over_units(top);
    const int64_t line = top->preview->rows[row - 1].record.text.line;
    sv_raw_note(&top->reader->raw,
                "joined lines %" PRId64 " and %" PRId64
                " into the column names; " SV_BARE_OPTION("skip") "=%" PRId64 " takes the second alone",
                line, top->preview->rows[row].record.text.line, top->preview->rows[row].record.text.line - 1);
    return SV_OK;
}

/* Numbers in most of the numeric columns, and not only years. */
static bool is_data(const sv_head *top, int64_t row) {
    const int64_t numbers = sv_head_contents(top, row, 0).numbers;
    return !top->preview->rows[row].comment && 2 * numbers > top->numeric_count &&
           !could_name(top, row, false);
}

int32_t sv_find_stacked_header(sv_head *top, sv_pool *pool, bool questions_only) {
    const int64_t end = sv_min(top->preview->count, 2 * SV_MOST_DETAILS);
    for (int64_t row = 1; top->header == SV_NONE && row < end && !is_data(top, row - 1); row++)
        if (!find_questions(top, row) && !questions_only && top->numeric_count > 1)
            SV_TRY(find_groups(top, row, pool));
    top->stacked = top->header != SV_NONE;
    return SV_OK;
}

#include "io/table/head.h"

#include "base/numbers.h"
#include "base/text_set.h"

#include <string.h>

sv_contents sv_head_contents(const sv_head *top, int64_t row, int64_t shift) {
    sv_contents found = {0};
    const sv_preview_row *cells = &top->preview->rows[row];
    for (int64_t column = shift; column < sv_min(top->preview->width, cells->record.filled + shift);
         column++) {
        const sv_preview_cell *cell = &cells->cells[column - shift];
        found.numbers += top->numeric[column] && cell->kind == SV_CELL_NUMBER;
        const bool sodium = !strcmp(cell->text, "Na"); /* and no missing cell */
        found.texts += top->numeric[column] && (cell->kind == SV_CELL_TEXT || sodium);
        found.filled += top->numeric[column] && *cell->text;
    }
    return found;
}

bool sv_head_is_full_width(const sv_head *top, int64_t row) {
    return !top->preview->rows[row].comment && top->preview->rows[row].record.count == top->preview->width;
}

static int64_t first_with_numbers(const sv_head *top) {
    int64_t row = 0;
    while (row < top->preview->count &&
           !(sv_head_is_full_width(top, row) && top->preview->rows[row].numbers > 0))
        row++;
    return row;
}

static int32_t profile_columns(sv_head *top, sv_pool *pool) {
    const sv_preview *preview = top->preview;
    int64_t *numbers = SV_NEW(pool, preview->width, int64_t), *texts = SV_NEW(pool, preview->width, int64_t);
    top->numeric = SV_NEW(pool, preview->width, bool);
    SV_TRY(pool->status);
    for (int64_t row = first_with_numbers(top); row < preview->count; row++) {
        const int64_t filled = sv_head_is_full_width(top, row) ? preview->rows[row].record.filled : 0;
        top->used = sv_max(top->used, filled);
        for (int64_t column = 0; column < filled; column++) {
            numbers[column] += preview->rows[row].cells[column].kind == SV_CELL_NUMBER;
            texts[column] += preview->rows[row].cells[column].kind == SV_CELL_TEXT;
        }
    }
    for (int64_t column = 0; column < preview->width; column++) {
        top->numeric[column] = numbers[column] > 0 && numbers[column] >= texts[column];
        top->numeric_count += top->numeric[column];
    }
    return SV_OK;
}

/* R's row names all differ, and are quoted, or words, or count the rows. */
static int32_t look_for_row_names(sv_head *top, sv_pool *pool) {
    sv_text_set names;
    SV_TRY(sv_text_set_make(&names, pool, top->preview->count));
    top->has_row_names = top->used == top->preview->width;
    for (int64_t row = first_with_numbers(top); row < top->preview->count; row++) {
        if (!sv_head_is_full_width(top, row))
            continue;
        const sv_preview_row *cells = &top->preview->rows[row];
        const double value = cells->cells[0].number.value;
        const bool counts_rows = value == (double)names.count || value == (double)names.count + 1;
        top->has_row_names &=
            sv_text_set_is_new(&names, cells->cells[0].text) &&
            (*cells->record.text.start == '"' || cells->cells[0].kind != SV_CELL_NUMBER || counts_rows);
    }
    return SV_OK;
}

int64_t sv_head_shift(const sv_head *top, int64_t row) {
    const sv_record *record = &top->preview->rows[row].record;
    if (record->filled <= top->preview->width && record->count >= top->used)
        return 0;
    return top->has_row_names && record->count == top->preview->width - 1 ? 1 : SV_NONE;
}

int32_t sv_head_profile(sv_head *top, sv_pool *pool) {
    SV_TRY(profile_columns(top, pool));
    return look_for_row_names(top, pool);
}

#include "io/table/head.h"

#include "base/numbers.h"
#include "base/text_set.h"

#include <string.h>

sv_contents sv_head_contents(const sv_head *top, int64_t row, int64_t shift) {
    sv_contents found = {0};
    const sv_sample_row *cells = &top->sample->rows[row];
    for (int64_t column = shift; column < sv_min(top->sample->width, cells->record.filled + shift);
         column++) {
        const sv_sample_cell *cell = &cells->cells[column - shift];
        found.numbers += top->numeric[column] && cell->kind == SV_CELL_NUMBER;
        const bool sodium = !strcmp(cell->text, "Na"); /* and no missing cell */
        found.texts += top->numeric[column] && (cell->kind == SV_CELL_TEXT || sodium);
        found.filled += top->numeric[column] && *cell->text;
    }
    return found;
}

bool sv_head_is_full_width(const sv_head *top, int64_t row) {
    return !top->sample->rows[row].comment && top->sample->rows[row].record.count == top->sample->width;
}

static int64_t first_with_numbers(const sv_head *top) {
    int64_t row = 0;
    while (row < top->sample->count &&
           !(sv_head_is_full_width(top, row) && top->sample->rows[row].numbers > 0))
        row++;
    return row;
}

static int32_t profile_columns(sv_head *top, sv_pool *pool) {
    const sv_sample *sample = top->sample;
    int64_t *numbers = SV_NEW(pool, sample->width, int64_t), *texts = SV_NEW(pool, sample->width, int64_t);
    top->numeric = SV_NEW(pool, sample->width, bool);
    SV_TRY(pool->status);
    for (int64_t row = first_with_numbers(top); row < sample->count; row++) {
        const int64_t filled = sv_head_is_full_width(top, row) ? sample->rows[row].record.filled : 0;
        top->used = sv_max(top->used, filled);
        for (int64_t column = 0; column < filled; column++) {
            numbers[column] += sample->rows[row].cells[column].kind == SV_CELL_NUMBER;
            texts[column] += sample->rows[row].cells[column].kind == SV_CELL_TEXT;
        }
    }
    for (int64_t column = 0; column < sample->width; column++) {
        top->numeric[column] = numbers[column] > 0 && numbers[column] >= texts[column];
        top->numeric_count += top->numeric[column];
    }
    return SV_OK;
}

/* R's row names all differ, and are quoted, or words, or count the rows. */
static int32_t look_for_row_names(sv_head *top, sv_pool *pool) {
    sv_text_set names;
    SV_TRY(sv_text_set_make(&names, pool, top->sample->count));
    top->has_row_names = top->used == top->sample->width;
    for (int64_t row = first_with_numbers(top); row < top->sample->count; row++) {
        if (!sv_head_is_full_width(top, row))
            continue;
        const sv_sample_row *cells = &top->sample->rows[row];
        const double value = cells->cells[0].number.value;
        const bool counts_rows = value == (double)names.count || value == (double)names.count + 1;
        top->has_row_names &=
            sv_text_set_is_new(&names, cells->cells[0].text) &&
            (*cells->record.text.start == '"' || cells->cells[0].kind != SV_CELL_NUMBER || counts_rows);
    }
    return SV_OK;
}

int64_t sv_head_shift(const sv_head *top, int64_t row) {
    const sv_record *record = &top->sample->rows[row].record;
    if (record->filled <= top->sample->width && record->count >= top->used)
        return 0;
    return top->has_row_names && record->count == top->sample->width - 1 ? 1 : SV_NONE;
}

int32_t sv_head_profile(sv_head *top, sv_pool *pool) {
    SV_TRY(profile_columns(top, pool));
    return look_for_row_names(top, pool);
}

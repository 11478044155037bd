/* What the first rows tell of each column: its decimal mark, its unit, and whether it could name the rows. */
#include "io/table/reader.h"

#include "base/numbers.h"
#include "base/text_set.h"

#include <string.h>

enum { SURVEY_ROWS = 5000, ENOUGH_NUMBERS = 8 };

/* Cells that can be read in only one way, and those like 1,234 that could be read in two. */
typedef struct evidence {
    int64_t points, commas, doubtful_points, doubtful_commas;
    int64_t numbers, texts, units[SV_UNITS];
    bool starts_with_text;
} evidence;

static void weigh_cell(const sv_sample_cell *cell, evidence *found) {
    if (found->numbers + found->texts == 0)
        found->starts_with_text = cell->kind == SV_CELL_TEXT;
    found->texts += cell->kind == SV_CELL_TEXT;
    if (cell->kind != SV_CELL_NUMBER)
        return;
    const sv_number *number = &cell->number;
    found->numbers++;
    found->units[number->unit] += number->unit || number->value != 0;
    found->points += number->mark == '.' && !number->doubtful;
    found->commas += number->mark == ',' && !number->doubtful;
    found->doubtful_points += number->mark == '.' && number->doubtful;
    found->doubtful_commas += number->mark == ',' && number->doubtful;
}

static bool is_data(const sv_reader *reader, const sv_sample_row *row) {
    return !row->comment && !sv_is_comment(reader, &row->record) && sv_row_fits(reader, &row->record);
}

/* For columns that show no mark of their own; 0 if the rest of the file leaves it open. */
static char mark_of_file(const sv_reader *reader, const evidence *columns) {
    evidence all = {0};
    for (int64_t column = 0; column < reader->table->width; column++) {
        if (columns[column].numbers <= columns[column].texts || column == reader->id ||
            column == reader->label)
            continue;
        all.points += columns[column].points > columns[column].commas;
        all.commas += columns[column].commas > columns[column].points;
        all.doubtful_points += columns[column].doubtful_points;
        all.doubtful_commas += columns[column].doubtful_commas;
    }
    if (reader->delimiter == ',')
        return all.commas && !all.points ? ',' : '.';
    if (all.points || all.commas)
        return !all.commas ? '.' : !all.points ? ',' : 0;
    const bool points_in_doubt = all.doubtful_points && reader->format == SV_DELIMITED;
    return reader->delimiter == ';' || all.doubtful_commas || points_in_doubt ? 0 : '.';
}

static sv_notation notation_of(const sv_reader *reader, const evidence *own, char usual_mark) {
    sv_notation notation = {.mark = usual_mark};
    if (sv_option_given(reader->options, "decimal"))
        notation.mark = sv_option_is(reader->options, "decimal", "comma") ? ',' : '.';
    else if (reader->delimiter != ',' && own->points != own->commas)
        notation.mark = own->points > own->commas ? '.' : ',';
    for (int unit = 1; unit < SV_UNITS; unit++)
        if (own->units[unit] > own->units[notation.unit])
            notation.unit = unit;
    return notation;
}

/* Three decimals throughout is a common format, and the other reading would change only the scale. Semicolons
 * are the habit where 1.234 is over a thousand, so they need more rows to show it. */
static void assume_decimals(const sv_reader *reader, sv_column *column, const evidence *own) {
    const int64_t enough = own->doubtful_points && reader->delimiter != ';' ? 1 : ENOUGH_NUMBERS;
    column->assumes_decimals = !column->notation.mark && own->numbers >= enough &&
                               sv_max(own->doubtful_points, own->doubtful_commas) == own->numbers;
    if (column->assumes_decimals)
        column->notation.mark = own->doubtful_points ? '.' : ',';
}

/* The later half may be a footer. */
static int32_t starts_distinct(const sv_reader *reader, const sv_sample *sample, int64_t column,
                               bool *distinct) {
    SV_SCOPED_POOL(pool);
    sv_text_set seen;
    SV_TRY(sv_text_set_make(&seen, &pool, sample->count / 2));
    *distinct = true;
    for (int64_t row = 0; *distinct && row < sample->count / 2; row++)
        if (is_data(reader, &sample->rows[row]))
            *distinct = sv_text_set_is_new(&seen, sv_sample_cell_at(&sample->rows[row], column)->text);
    return SV_OK;
}

/* A sheet's table may start in its second or third column. pandas calls a nameless index "Unnamed: 0". */
static void find_index_column(sv_reader *reader, const evidence *columns) {
    int64_t first = 0;
    while (first + 1 < reader->table->width && reader->columns[first].unnamed &&
           columns[first].numbers + columns[first].texts == 0)
        first++;
    const char *name = reader->table->file_names[first];
    if (reader->columns[first].unnamed || sv_same_words(name, "id") || !strcmp(name, "Unnamed: 0")) {
        reader->columns[first].use = SV_INDEX;
        reader->id = first;
    }
}

static int32_t describe_columns(sv_reader *reader, const sv_sample *sample, const evidence *columns) {
    const char usual_mark = mark_of_file(reader, columns);
    const bool needs_id = reader->id < 0 && reader->format == SV_DELIMITED;
    for (int64_t column = 0; column < reader->table->width; column++) {
        sv_column *own = &reader->columns[column];
        own->notation = notation_of(reader, &columns[column], usual_mark);
        assume_decimals(reader, own, &columns[column]);
        own->starts_with_text = columns[column].starts_with_text;
        own->has_commas = columns[column].commas + columns[column].doubtful_commas > 0;
        if (needs_id && columns[column].texts > 0 && (own->use == SV_IF_NUMERIC || own->use == SV_NOT_CHOSEN))
            SV_TRY(starts_distinct(reader, sample, column, &own->may_be_id));
    }
    return SV_OK;
}

int32_t sv_survey_columns(sv_reader *reader) {
    SV_SCOPED_SAMPLE(sample);
    SV_TRY(sv_sample_take(&sample, reader->lines.window, reader->delimiter, &reader->gaps, SURVEY_ROWS));
    evidence *columns = SV_NEW(&sample.pool, reader->table->width, evidence);
    SV_TRY(sample.pool.status);
    for (const sv_sample_row *row = sample.rows; row < sample.rows + sample.count; row++)
        if (is_data(reader, row))
            for (int64_t column = 0; column < sv_min(reader->table->width, row->record.filled); column++)
                weigh_cell(&row->cells[column], &columns[column]);
    if (reader->format == SV_DELIMITED && reader->headed)
        find_index_column(reader, columns);
    SV_TRY(sv_choose_columns(reader));
    return describe_columns(reader, &sample, columns);
}

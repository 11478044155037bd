/* What the first rows tell of each column: its decimal mark, its unit, and whether it is text. */
#include "io/table/reader.h"

#include "base/numbers.h"

enum { TELLING_ROWS = 5000, ENOUGH_NUMBERS = 8 };

/* Cells that can be read in only one way, and those like 1,234 that could be read in two. */
typedef struct decimal_mark_counts {
    int64_t points, commas, doubtful_points, doubtful_commas;
    int64_t numbers, texts, marks, units[SV_UNITS]; /* a mark is a missing cell that is not empty */
    int64_t codes, binary, rises, falls;            /* among the numbers */
    double last;
} decimal_mark_counts;

static void weigh_cell(const sv_preview_cell *cell, decimal_mark_counts *found) {
    found->texts += cell->kind == SV_CELL_TEXT;
    found->marks += cell->kind == SV_CELL_MISSING && *cell->text;
    if (cell->kind != SV_CELL_NUMBER)
        return;
    const sv_number *number = &cell->number;
    found->codes += sv_is_padded(cell->text);
    found->binary += number->value == 0 || number->value == 1;
    found->rises += found->numbers > 0 && number->value > found->last;
    found->falls += found->numbers > 0 && number->value < found->last;
    found->last = number->value;
    found->numbers++;
    found->units[number->unit] += number->unit || number->value != 0;
    found->points += number->mark == '.' && !number->doubtful;
    found->commas += number->mark == ',' && !number->doubtful;
    found->doubtful_points += number->mark == '.' && number->doubtful;
    found->doubtful_commas += number->mark == ',' && number->doubtful;
}

static bool is_data(const sv_table_reader *reader, const sv_preview_row *row) {
    return !row->comment && !sv_is_comment(reader, &row->record) && sv_row_fits(reader, &row->record);
}

/* A file between commas has its own customs, and the program writes every table in them. */
static char mark_of_model(const sv_table_reader *reader) {
    const sv_schema *model = reader->raw.model;
    if (!model || !model->decimal ||
        (reader->delimiter == ',') != (model->delimiter && !strcmp(model->delimiter, ",")))
        return 0;
    return !strcmp(model->decimal, "comma") ? ',' : '.';
}

/* For columns that show no mark of their own; 0 if the rest of the file leaves it open. `shown` is false
 * where it is only a habit. */
static char mark_of_file(const sv_table_reader *reader, const decimal_mark_counts *columns, bool *shown) {
    const sv_raw_table *raw = &reader->raw;
    decimal_mark_counts all = {.points = reader->shows_points};
    for (int64_t column = 0; column < raw->width; column++) {
        if (columns[column].numbers <= columns[column].texts || column == raw->id || column == raw->label)
            continue;
        all.points += columns[column].points > columns[column].commas;
        all.commas += columns[column].commas > columns[column].points;
        all.doubtful_points += columns[column].doubtful_points;
        all.doubtful_commas += columns[column].doubtful_commas;
    }
    const char saved = mark_of_model(reader);
    *shown = all.points || all.commas || saved || reader->delimiter == ',';
    if (sv_option_given(raw->options, "decimal")) {
        *shown = true;
        return sv_option_is(raw->options, "decimal", "comma") ? ',' : '.';
    }
    if (reader->delimiter == ',' && saved == ',' && !all.points && !all.commas)
        return all.doubtful_points && !all.doubtful_commas ? 0 : ',';
    if (reader->delimiter == ',')
        return all.commas && !all.points ? ',' : '.';
    if (all.points || all.commas)
        return !all.commas ? '.' : !all.points ? ',' : saved;
    const bool in_doubt =
        reader->delimiter == ';' || all.doubtful_commas || (all.doubtful_points && reader->by_hand);
    return saved ? saved : in_doubt ? 0 : '.';
}

/* Three decimals throughout is a common format, and the other reading would change only the scale. Semicolons
 * are the habit where 1.234 is over a thousand, so they need more rows to show it. */
static bool has_three_decimals(const sv_table_reader *reader, const decimal_mark_counts *own) {
    const int64_t enough = own->doubtful_points && reader->delimiter != ';' ? 1 : ENOUGH_NUMBERS;
    return own->numbers >= enough && sv_max(own->doubtful_points, own->doubtful_commas) == own->numbers;
}

/* Returns the end of a note on it, or NULL. */
static const char *set_notation(const sv_table_reader *reader, const decimal_mark_counts *own,
                                char usual_mark, sv_notation *notation) {
    *notation = (sv_notation){.mark = usual_mark};
    for (int unit = 1; unit < SV_UNITS; unit++)
        if (own->units[unit] > own->units[notation->unit])
            notation->unit = unit;
    if (sv_option_given(reader->raw.options, "decimal"))
        return NULL;
    if (reader->delimiter != ',' && own->points != own->commas)
        notation->mark = own->points > own->commas ? '.' : ',';
    if (reader->delimiter == ',' && notation->mark == ',' && own->commas + own->doubtful_commas > 0)
        return "decimal commas; if it holds lists, give it to " SV_OPTION("ignore");
    if (notation->mark || !has_three_decimals(reader, own))
        return NULL;
    notation->mark = own->doubtful_points ? '.' : ',';
    return own->doubtful_points
               ? "three decimals; if they are thousands, give " SV_BARE_OPTION("decimal") "=comma"
               : "three decimals; if they are thousands, give " SV_BARE_OPTION("decimal") "=point";
}

/* This only saves work: a column of numbers keeps any text that comes later, and one of texts may be numbers.
 */
static void choose_delivery(sv_raw_table *raw, int64_t column, const decimal_mark_counts *own) {
    const sv_need need = raw->columns[column].need;
    const bool is_text =
        !raw->columns[column].declared &&
        (10 * own->texts > own->numbers || own->codes > 0 || (own->numbers == 0 && own->marks > 0));
    const bool is_telling =
        is_text || own->binary == own->numbers || sv_max(own->rises, own->falls) == own->numbers - 1;
    if (need == SV_NO_CELLS || (need == SV_TELLING_CELLS && !is_telling))
        return;
    if (need == SV_TYPED_CELLS || is_text)
        sv_raw_take_texts(raw, column);
    else
        sv_raw_take_numbers(raw, column);
}

static int32_t prepare_columns(sv_table_reader *reader, const decimal_mark_counts *columns) {
    sv_raw_table *raw = &reader->raw;
    const char delimiter[] = {reader->delimiter, '\0'};
    raw->delimiter = *delimiter == '\t'              ? "tab"
                     : *delimiter == SV_SPACES       ? "space"
                     : *delimiter == SV_NO_DELIMITER ? NULL
                                                     : sv_pool_text(&raw->pool, delimiter);
    reader->notation_notes = SV_NEW(&raw->pool, raw->width, const char *);
    SV_TRY(raw->pool.status);
    bool shown;
    const char usual_mark = mark_of_file(reader, columns, &shown);
    char settled_mark = shown ? usual_mark : 0;
    for (int64_t column = 0; column < raw->width; column++) {
        sv_notation *notation = &raw->columns[column].notation;
        reader->notation_notes[column] = set_notation(reader, &columns[column], usual_mark, notation);
        settled_mark = !shown && reader->notation_notes[column] ? notation->mark : settled_mark;
        choose_delivery(raw, column, &columns[column]);
    }
    raw->decimal = !settled_mark ? NULL : settled_mark == ',' ? "comma" : "point";
    return SV_OK;
}

int32_t sv_plan_columns(sv_table_reader *reader) {
    sv_raw_table *raw = &reader->raw;
    SV_SCOPED_PREVIEW(preview);
    SV_TRY(sv_preview_take(&preview, reader->lines.window, reader->delimiter, &raw->gaps, TELLING_ROWS));
    decimal_mark_counts *columns = SV_NEW(&preview.pool, raw->width, decimal_mark_counts);
    SV_TRY(preview.pool.status);
    const int64_t width = reader->shape_record ? reader->needed : raw->width;
    for (const sv_preview_row *row = preview.rows; row < preview.rows + preview.count; row++)
        if (is_data(reader, row))
            for (int64_t column = 0; column < sv_min(width, row->record.filled); column++)
                weigh_cell(&row->cells[column], &columns[column]);

    /* A sheet's table may start in its second or third column. */
    while (reader->by_hand && raw->leading + 1 < raw->width && raw->columns[raw->leading].unnamed &&
           columns[raw->leading].numbers + columns[raw->leading].texts == 0)
        raw->leading++;
    raw->leading = reader->by_hand ? raw->leading : -1;
    SV_TRY(sv_raw_choose(raw));
    return prepare_columns(reader, columns);
}

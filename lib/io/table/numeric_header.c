/* Headers that hold numbers: years, wavelengths, or the 0,1,2 that pandas writes. */
#include "io/table/head.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

enum {
    LONG_RUN = 5,    /* so many even steps are no accident */
    LONG_ORDER = 10, /* nor are so many values in order */
    ENOUGH_ROWS = 8, /* to tell what is usual in a column */
};

typedef enum pattern { NO_PATTERN, IN_ORDER, EVEN_STEPS, YEARS } pattern;

/* A row's cells in the numeric columns. */
typedef struct series {
    pattern pattern;
    int64_t numbers, texts;
    double first, step;
    bool ordered;
} series;

static series series_of(const sv_preview_row *row, const bool *numeric, int64_t width) {
    series found = {0};
    bool years = true, even = true, ordered = true;
    double last = 0, step = 0;
    for (int64_t column = 0; column < sv_min(width, row->record.filled); column++) {
        const sv_preview_cell *cell = &row->cells[column];
        found.texts += numeric[column] && cell->kind == SV_CELL_TEXT;
        if (!numeric[column] || cell->kind != SV_CELL_NUMBER)
            continue;
        const double value = cell->number.value;
        if (found.numbers++ == 0)
            found.first = value;
        step = found.numbers == 2 ? value - last : step;
        years &= !cell->number.mark && value >= SV_FIRST_YEAR && value <= SV_LAST_YEAR;
        ordered &= found.numbers == 1 || (value - last) * step > 0;
        even &= found.numbers == 1 || fabs(value - last - step) < 1e-9 * fabs(step);
        last = value;
    }
    found.step = step;
    found.ordered = ordered;
    if (ordered && years && found.numbers > 0)
        found.pattern = YEARS;
    else if (even && (found.numbers > 2 || (step == 1 && found.first == floor(found.first))))
        found.pattern = EVEN_STEPS;
    else if (ordered && found.numbers >= LONG_ORDER)
        found.pattern = IN_ORDER;
    return found;
}

static bool recurs_below(const sv_preview *preview, int64_t row, const bool *numeric, pattern sought) {
    int64_t alike = 0;
    for (int64_t below = row + 1; below < preview->count; below++)
        alike += series_of(&preview->rows[below], numeric, preview->width).pattern == sought;
    return 4 * alike >= preview->count - row - 1;
}

/* Far outside the range of the column below it, or a whole number over fractions. */
static bool is_foreign(const sv_preview *preview, int64_t row, int64_t column) {
    const sv_number *own = &preview->rows[row].cells[column].number;
    int64_t numbers = 0, fractions = 0;
    double least = INFINITY, most = -INFINITY;
    for (int64_t below = row + 1; below < preview->count; below++) {
        const sv_preview_cell *cell = sv_preview_cell_at(&preview->rows[below], column);
        numbers += cell->kind == SV_CELL_NUMBER;
        fractions += cell->number.mark != 0;
        least = fmin(least, cell->number.value);
        most = fmax(most, cell->number.value);
    }
    const double margin = 2 * (most - least);
    return numbers > 1 && (own->value < least - margin || own->value > most + margin ||
                           (!own->mark && fractions == numbers));
}

static int64_t count_foreign(const sv_preview *preview, int64_t row, const bool *numeric) {
    int64_t foreign = 0;
    for (int64_t column = 0; column < sv_min(preview->width, preview->rows[row].record.filled); column++)
        foreign += numeric[column] && preview->rows[row].cells[column].kind == SV_CELL_NUMBER &&
                   is_foreign(preview, row, column);
    return foreign;
}

static bool has_empty_corner(const sv_preview *preview, int64_t row) {
    for (int64_t below = row + 1; below < preview->count; below++)
        if (!*sv_preview_cell_at(&preview->rows[below], 0)->text)
            return false;
    return !*preview->rows[row].cells[0].text;
}

static bool holds(const sv_preview_row *row, const char *text) {
    for (int64_t column = 0; column < row->record.filled; column++)
        if (sv_same_words(row->cells[column].text, text))
            return true;
    return false;
}

static bool holds_word_of(const sv_table_reader *reader, const sv_preview_row *row, const char *option) {
    const char *name = sv_option_text(reader->raw.options, option);
    return name && !sv_is_digit(*name) && *name && holds(row, name);
}

/* The row has the model's names, or one that an option asks for, or a usual heading of ids. */
static bool has_known_names(const sv_table_reader *reader, const sv_preview_row *row) {
    const int64_t last = reader->raw.wanted_count - 1;
    if (reader->raw.wanted && holds(row, reader->raw.wanted[0]) && holds(row, reader->raw.wanted[last / 2]) &&
        holds(row, reader->raw.wanted[last]))
        return true;
    const char *corner = sv_preview_cell_at(row, 0)->text;
    return holds_word_of(reader, row, "id") || holds_word_of(reader, row, "label") ||
           sv_same_words(corner, "id") || sv_same_words(corner, "name");
}

/* "region" above north, north, south, south: a word that its column, which repeats itself, never repeats. */
static bool has_word_over_classes(const sv_preview *preview, int64_t row, const bool *numeric) {
    for (int64_t column = 0; column < preview->width; column++) {
        const sv_preview_cell *own = sv_preview_cell_at(&preview->rows[row], column);
        int64_t same = 0, repeats = 0;
        for (int64_t below = row + 2; !numeric[column] && below < preview->count; below++) {
            const char *text = sv_preview_cell_at(&preview->rows[below], column)->text;
            const char *second = sv_preview_cell_at(&preview->rows[row + 1], column)->text;
            same += !strcmp(text, own->text) || !strcmp(second, own->text);
            repeats += *text && !strcmp(text, second);
        }
        if (own->kind == SV_CELL_TEXT && same == 0 && repeats >= ENOUGH_ROWS)
            return true;
    }
    return false;
}

typedef enum header_reading { A_ROW, NAMES, EITHER } header_reading;

static header_reading weigh_row(const sv_preview *preview, int64_t row, const bool *numeric) {
    const sv_preview_row *cells = &preview->rows[row];
    const series own = series_of(cells, numeric, preview->width);
    const bool foreign = 2 * count_foreign(preview, row, numeric) > own.numbers;
    const bool has_words = cells->numbers < cells->record.filled;
    const bool telling = own.numbers > 2 || (own.numbers == 2 && preview->count - row > ENOUGH_ROWS);
    const bool worded =
        own.texts > 0 || has_empty_corner(preview, row) || has_word_over_classes(preview, row, numeric);
    const bool lined_up = own.ordered && (has_words || own.numbers > 2);
    if (own.pattern == NO_PATTERN || recurs_below(preview, row, numeric, own.pattern))
        return foreign && telling && own.texts == 0 && (worded || lined_up) ? EITHER : A_ROW;
    if (worded || (foreign && own.numbers >= LONG_RUN) ||
        (own.pattern == YEARS && (own.numbers > 2 || own.step == 1 || (foreign && (has_words || telling)))))
        return NAMES;
    if (!(foreign && telling) && own.numbers < LONG_RUN)
        return A_ROW;
    return own.pattern == EVEN_STEPS && own.first == 0 && own.step == 1 ? NAMES : EITHER;
}

int32_t sv_numbers_are_names(const sv_head *top, int64_t row, bool *are_names) {
    const sv_table_reader *reader = top->reader;
    const sv_preview *preview = top->preview;
    const sv_span *text = &preview->rows[row].record.text;
    const header_reading found =
        has_known_names(reader, &preview->rows[row]) ? NAMES : weigh_row(preview, row, top->numeric);
    if (found == EITHER)
        return SV_FAIL_ON_LINE(SV_ERROR_FORMAT, text->line,
                               " could be column names or a row: "
                               "%s; give " SV_BARE_OPTION("header") "=yes or " SV_BARE_OPTION("header") "=no",
                               sv_excerpt_of_line(text->start).text);
    *are_names = found == NAMES;
    if (*are_names)
        sv_raw_note(&reader->raw,
                    "took line %" PRId64
                    " as the header, though it holds numbers; " SV_BARE_OPTION("header") "=no makes it a row",
                    text->line);
    return SV_OK;
}

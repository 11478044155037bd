/* A row of units below the header. Other words over numbers are a row with faults, and must be reported. */
#include "io/table/head.h"

#include "base/numbers.h"

#include <string.h>

/* "(kg)", "m/s", "°C" or a common symbol, or Markdown's rule. */
static bool is_unit(const char *text) {
    static const char *const symbols[] = {
        "unit", "units", "mm", "cm",  "m",  "km",  "ft", "mg", "g", "kg", "lb",  "ml",  "l",    "ms",   "s",
        "min",  "h",     "Hz", "kPa", "mV", "ppm", "%",  "$",  "€", "£",  "USD", "EUR", "days", "years"};
    for (int64_t i = 0; i < SV_COUNT(symbols); i++)
        if (sv_same_words(text, symbols[i]))
            return true;
    return *text == '(' || *text == '[' || strchr(text, '/') || strstr(text, "°") || strstr(text, "---");
}

bool sv_head_has_unit(const sv_head *top, int64_t row) {
    bool found = false;
    for (int64_t column = 0; column < top->preview->width; column++) {
        const sv_preview_cell *cell = sv_preview_cell_at(&top->preview->rows[row], column);
        if (cell->kind != SV_CELL_TEXT)
            continue;
        if (!top->numeric[column] && !is_unit(cell->text))
            return false;
        found |= is_unit(cell->text) && (top->numeric[column] || strstr(cell->text, "---"));
    }
    return found;
}

/* Words over several numbers, and nothing where the next row has its name. */
static bool is_nameless(const sv_head *top, int64_t row) {
    const sv_preview_row *cells = &top->preview->rows[row];
    return row + 1 < top->preview->count && !*sv_preview_cell_at(cells, 0)->text &&
           sv_preview_cell_at(cells + 1, 0)->kind == SV_CELL_TEXT && sv_head_contents(top, row, 0).texts >= 2;
}

static bool holds_units(const sv_head *top, int64_t row) {
    const sv_options *options = top->reader->raw.options;
    const sv_preview_row *cells = &top->preview->rows[row];
    return sv_option_is(options, "header", "units") ||
           (!cells->comment && cells->numbers == 0 && (sv_head_has_unit(top, row) || is_nameless(top, row)));
}

void sv_pass_over_units(sv_head *top) {
    if (top->data == top->preview->count || !holds_units(top, top->data))
        return;
    const sv_span *text = &top->preview->rows[top->data++].record.text;
    sv_raw_note(&top->reader->raw, "passed over line %" PRId64 " as a second line of the header: %s",
                text->line, sv_excerpt_of_line(text->start).text);
}

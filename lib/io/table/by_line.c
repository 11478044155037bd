#include "io/table/by_line.h"

enum { WINDOW_BYTES = 1 << 20 };

void sv_line_reader_release(sv_line_reader *lines) {
    sv_buffer_release(&lines->copy);
    sv_team_stop(&lines->team);
}

static int32_t fill_window(sv_line_reader *lines) {
    sv_table_reader *reader = lines->reader;
    while (reader->lines.window.start == reader->lines.window.end && !reader->lines.ended) {
        if (!lines->team)
            SV_TRY(sv_team_start(reader->raw.options, 0, &lines->team));
        const double done = sv_input_progress(&reader->input);
        sv_team_stage(lines->team, "reading", done, done);
        SV_TRY(sv_team_poll(lines->team, 0));
        SV_TRY(sv_lines_extend(&reader->lines, WINDOW_BYTES));
    }
    return SV_OK;
}

int32_t sv_next_line(sv_line_reader *lines) {
    sv_span *window = &lines->reader->lines.window;
    for (;; lines->idle++) {
        SV_TRY(sv_check_idle_lines(lines->idle, lines->reader->raw.rows));
        SV_TRY(fill_window(lines));
        lines->text = NULL;
        lines->line = window->line;
        if (window->start == window->end)
            return SV_OK;
        const char *start = window->start;
        sv_span_take_line(window);
        lines->copy.size = 0;
        sv_buffer_append(&lines->copy, start, window->start - start - 1);
        SV_TRY(lines->copy.status);
        lines->text = sv_trim(lines->copy.data, lines->copy.size);
        if (*lines->text && *lines->text != lines->comment)
            return SV_OK;
    }
}

const char *sv_first_word(sv_span text, char comment) {
    for (; text.start < text.end; sv_span_take_line(&text)) {
        const char *word = text.start + strspn(text.start, SV_BLANKS);
        if (*word != '\n' && *word != comment)
            return word;
    }
    return NULL;
}

bool sv_starts_with(const char *text, const char *start) {
    while (*start && sv_lower(*text++) == *start)
        start++;
    return !*start;
}

int32_t sv_choose_cells(sv_raw_table *raw) {
    SV_TRY(sv_raw_choose(raw));
    for (int64_t column = 0; column < raw->width; column++) {
        sv_raw_column *own = &raw->columns[column];
        own->notation = (sv_notation){'.', 0};
        if (own->need == SV_NO_CELLS)
            continue;
        if (own->need != SV_TYPED_CELLS && own->declared && own->kind == SV_NUMBER)
            sv_raw_take_numbers(raw, column);
        else
            sv_raw_take_texts(raw, column);
    }
    return SV_OK;
}

static int32_t deliver_number(sv_raw_table *raw, int64_t column, const char *text, double *value) {
    if (sv_number_read_plain(text, '.', value)) {
        *value = sv_raw_number(raw, *value);
        return SV_OK;
    }
    sv_number number;
    const sv_cell_kind kind = sv_cell_read(text, &raw->gaps, &raw->columns[column].notation, &number);
    *value = number.value;
    return kind > SV_CELL_NUMBER ? sv_raw_add_odd_text(raw, column, raw->rows - 1, text) : SV_OK;
}

int32_t sv_deliver_cells(sv_table_reader *reader, const char *const *cells, int64_t line) {
    sv_raw_table *raw = &reader->raw;
    if (raw->rows == 0 || line != reader->last_line + 1)
        SV_TRY(sv_raw_set_line(raw, raw->rows, line));
    reader->last_line = line;
    double *numbers;
    SV_TRY(sv_raw_add_rows(raw, 1, &numbers));
    for (int64_t column = 0; column < raw->width; column++) {
        const sv_raw_column *own = &raw->columns[column];
        if (own->slot >= 0)
            SV_TRY(deliver_number(raw, column, cells[column], &numbers[own->slot]));
        else if (own->has_texts)
            SV_TRY(sv_raw_add_text(raw, column, cells[column], (int64_t)strlen(cells[column])));
    }
    return SV_OK;
}

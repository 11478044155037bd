/* The one pass over the rows. A window of text is cut into runs, which threads convert and append in order.
 */
#include "io/table/convert.h"

#include "base/numbers.h"
#include "base/team.h"

#include <string.h>

enum {
    RUN_BYTES = 1 << 16,
    MOST_RUNS = 64,
    WINDOW_BYTES = MOST_RUNS * RUN_BYTES,
    TAIL_BYTES =
        1 << 16, /* held back for the footer, and as much again for each row that the option states */
    WORK_PER_BYTE = 20,
};

typedef struct row_conversion {
    sv_table_reader *reader;
    sv_team *team;
    sv_converter *converters; /* by worker */
    sv_span runs[MOST_RUNS];
    int64_t idle_lines;
} row_conversion;

static int32_t convert_run(void *context, int64_t task, int worker) {
    row_conversion *job = context;
    return sv_convert(&job->converters[worker], job->reader, job->runs[task]);
}

static int32_t append_oddities(sv_raw_table *raw, const sv_converter *converter) {
    const sv_oddity *odd = (const sv_oddity *)converter->oddities.data;
    const char *text = converter->odd_texts.data;
    for (int64_t left = converter->oddities.size / (int64_t)sizeof *odd; left > 0; left--, odd++) {
        SV_TRY(odd->column < 0 ? sv_raw_set_line(raw, raw->rows + odd->row, odd->line)
                               : sv_raw_add_odd_text(raw, odd->column, raw->rows + odd->row, text));
        if (odd->column >= 0)
            text += strlen(text) + 1;
    }
    return SV_OK;
}

static int32_t append_run(void *context, int64_t task __attribute__((unused)), int worker) {
    row_conversion *job = context;
    sv_raw_table *raw = &job->reader->raw;
    const sv_converter *converter = &job->converters[worker];
    job->idle_lines += converter->idle_lines;
    SV_TRY(sv_check_idle_lines(job->idle_lines, raw->rows + converter->rows));
    if (converter->rows == 0)
        return SV_OK;
    double *numbers;
    SV_TRY(append_oddities(raw, converter));
    SV_TRY(sv_raw_add_rows(raw, converter->rows, &numbers));
    memcpy(numbers, converter->values.data, converter->values.size);
    job->reader->last_line = converter->last_line;
    for (int64_t column = 0; column < raw->width; column++)
        if (raw->columns[column].has_texts) {
            sv_buffer *text = &raw->columns[column].text;
            sv_buffer_append(text, converter->texts[column].data, converter->texts[column].size);
            SV_TRY(text->status);
        }
    return SV_OK;
}

/* The end of the last whole record of about RUN_BYTES that leaves `reserve` bytes. `start` if there is none.
 */
static const char *run_end(sv_span text, char delimiter, int64_t reserve, bool ended) {
    const char *at = text.start;
    const int64_t size = sv_min(RUN_BYTES, text.end - at - reserve);
    const char *last = size > 0 && !memchr(at, '"', size) ? memrchr(at, '\n', size) : NULL;
    if (last)
        return last + 1;
    while (at < text.end && at - text.start < RUN_BYTES) {
        sv_quoting quoting;
        const char *next = sv_record_end(at, text.end, delimiter, &quoting);
        if (text.end - next < reserve || (quoting == SV_QUOTES_OPEN && !ended))
            break;
        at = next;
    }
    return at;
}

static int32_t convert_span(row_conversion *job, sv_span *text, int64_t reserve) {
    const sv_table_reader *reader = job->reader;
    for (int64_t runs = MOST_RUNS; runs == MOST_RUNS;) {
        for (runs = 0; runs < MOST_RUNS; runs++) {
            const char *end = run_end(*text, reader->delimiter, reserve, reader->lines.ended);
            if (end == text->start)
                break;
            job->runs[runs] = (sv_span){text->start, end, text->line};
            sv_span_take(text, end);
        }
        SV_TRY(sv_team_run(job->team, runs, convert_run, append_run, job));
    }
    return SV_OK;
}

static int32_t convert_all(row_conversion *job) {
    sv_table_reader *reader = job->reader;
    sv_lines *lines = &reader->lines;
    const int64_t reserve = TAIL_BYTES * (1 + sv_option_integer(reader->raw.options, "footer", 0));
    for (double done = 0;;) {
        sv_team_stage(job->team, "reading", done, sv_input_progress(&reader->input));
        done = sv_input_progress(&reader->input);
        SV_TRY(convert_span(job, &lines->window, reserve));
        if (lines->ended)
            break;
        SV_TRY(sv_lines_extend(lines, WINDOW_BYTES));
    }
    SV_TRY(sv_trim_footer(reader, &lines->window));
    sv_team_stage(job->team, "reading", 1, 1);
    return convert_span(job, &lines->window, 0);
}

static void add_sightings(sv_sightings *total, sv_sightings more) {
    const bool earlier = more.count > 0 && (total->count == 0 || more.line < total->line);
    *total = (sv_sightings){total->count + more.count, earlier ? more.line : total->line};
}

static void note_lines(const sv_raw_table *raw, sv_sightings lines, const char *what) {
    if (lines.count == 1)
        sv_raw_note(raw, "line %" PRId64 " %s", lines.line, what);
    else if (lines.count > 1)
        sv_raw_note(raw, "line %" PRId64 " %s (%" PRId64 " such lines in all)", lines.line, what,
                    lines.count);
}

static void gather_sightings(const row_conversion *job) {
    const sv_raw_table *raw = &job->reader->raw;
    sv_sightings comments = {0}, empty_rows = {0}, errors = {0};
    for (int worker = 0; worker < sv_team_size(job->team); worker++) {
        const sv_converter *converter = &job->converters[worker];
        add_sightings(&comments, converter->comments);
        add_sightings(&errors, converter->errors);
        add_sightings(&empty_rows, converter->empty_rows);
        for (int64_t column = 0; column < raw->width; column++)
            raw->columns[column].grouped |= converter->grouped[column];
    }
    note_lines(raw, comments, "was passed over as a comment");
    note_lines(raw, empty_rows, "was passed over, as all its cells are empty");
    if (errors.count > 0)
        sv_raw_note(raw,
                    "spreadsheet errors such as #DIV/0! are missing cells (%" PRId64
                    " in all, the first on line %" PRId64 ")",
                    errors.count, errors.line);
}

static int32_t deliver_rows(sv_table_reader *reader) {
    const sv_span *text = &reader->lines.window;
    reader->first_line = text->line;
    SV_SCOPED_TEAM(team);
    const int64_t bytes = reader->lines.ended ? text->end - text->start : 4 * (int64_t)WINDOW_BYTES;
    SV_TRY(sv_team_start(reader->raw.options, (double)bytes * WORK_PER_BYTE, &team));
    SV_SCOPED_POOL(pool);
    row_conversion job = {
        .reader = reader, .team = team, .converters = SV_NEW(&pool, sv_team_size(team), sv_converter)};
    SV_TRY(pool.status);

    int32_t status = SV_OK;
    for (int worker = 0; status == SV_OK && worker < sv_team_size(team); worker++)
        status = sv_converter_make(&job.converters[worker], reader, &pool);
    if (status == SV_OK && (status = convert_all(&job)) == SV_OK)
        gather_sightings(&job);
    for (int worker = 0; worker < sv_team_size(team); worker++)
        sv_converter_release(&job.converters[worker], reader);
    return status;
}

int32_t sv_read_rows(sv_table_reader *reader) {
    sv_raw_table *raw = &reader->raw;
    SV_TRY(sv_plan_columns(reader));
    SV_TRY(deliver_rows(reader));
    SV_TRY(sv_raw_settle(raw));
    for (int64_t column = 0; column < raw->width; column++)
        if (reader->notation_notes[column] && sv_raw_settled_place(raw, column) >= 0)
            sv_raw_note(raw, "read the column \"%s\" as having %s", sv_raw_name(raw, column).text,
                        reader->notation_notes[column]);
    return SV_OK;
}

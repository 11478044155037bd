/* What a column's cells are: its numbers and their range, its distinct texts, and its strays. */
#include "data/column.h"

#include "base/team.h"
#include "base/text.h"
#include "base/text_set.h"
#include "data/date.h"

enum { TASK_CELLS = 1 << 20, WORK_PER_CELL = 8, FIRST_ROOM = 300, GROWTH = 8 };
#define NO_RANGE ((sv_range){.least = INFINITY, .most = -INFINITY})

/* A mapped array of more cells may not fit in memory, and is not read before it is needed. */
#define MOST_SCANNED_CELLS 0x1p28

void sv_column_release(sv_column *column) {
    sv_buffer_release(&column->raw->text);
    sv_buffer_release(&column->raw->text_rows);
    sv_buffer_release(&column->spelled);
    sv_pool_release(&column->pool);
}

/* `digits` over 10^decimals. printf would take as long as the rest of the reading. */
static const char *spell_fixed(char text[SV_REAL_BYTES], double digits, int decimals) {
    char *start = text + SV_REAL_BYTES - 1;
    *start = '\0';
    for (int64_t left = (int64_t)fabs(digits), place = 0; left > 0 || place <= decimals;
         left /= 10, place++) {
        if (place == decimals && place > 0)
            *--start = '.';
        *--start = (char)('0' + left % 10);
    }
    if (digits < 0)
        *--start = '-';
    return start;
}

const char *sv_spell_number(double value, bool is_days, char *text) {
    if (isnan(value))
        return "";
    if (is_days)
        return sv_date_spell(text, value);
    return value == floor(value) && fabs(value) <= 0x1p53 ? spell_fixed(text, value, 0)
                                                          : sv_format_real(text, value);
}

static const char *spell(const sv_column *column, double value, char text[SV_REAL_BYTES]) {
    const double digits = column->decimals > 0 ? round(value * pow(10, column->decimals)) : NAN;
    return fabs(digits) <= 0x1p53 ? spell_fixed(text, digits, column->decimals)
                                  : sv_spell_number(value, sv_holds_days(column), text);
}

int32_t sv_spell_column(const sv_raw_table *raw, sv_column *column) {
    const sv_raw_column *own = column->raw;
    column->cells = own->has_texts ? own->text.data : column->cells;
    if (column->cells)
        return SV_OK;
    sv_buffer *cells = &column->spelled;
    const int64_t *odd_rows = (const int64_t *)own->text_rows.data;
    const int64_t odd_count = own->text_rows.size / (int64_t)sizeof *odd_rows;
    for (int64_t row = 0, odd = 0, odd_at = 0; row < raw->rows && cells->status == SV_OK; row++) {
        char digits[SV_REAL_BYTES];
        const bool typed = own->text.data && odd < odd_count && odd_rows[odd] == row;
        const char *cell = typed ? own->text.data + odd_at : spell(column, sv_number_at(column, row), digits);
        const int64_t size = (int64_t)strlen(cell) + 1;
        sv_buffer_append(cells, cell, size);
        odd += typed;
        odd_at += typed ? size : 0;
    }
    column->cells = cells->data;
    return cells->status;
}

/* A set with room for every row would cost more than the text of a column that has far fewer levels. */
static int32_t enlarge(sv_text_set *set, sv_pool *pool, int64_t room) {
    SV_SCOPED_POOL(old_pool);
    const sv_text_set old = *set;
    sv_pool_adopt(&old_pool, pool);
    SV_TRY(sv_text_set_make(set, pool, room));
    for (int64_t i = 0; i < old.count; i++)
        sv_text_set_add(set, old.texts[i]);
    return SV_OK;
}

static int32_t find_distinct_texts(const sv_raw_table *raw, sv_column *column) {
    if (raw->rows > INT32_MAX)
        return SV_FAIL_AT(SV_ERROR_LIMIT, -1, column->index, "the column \"%s\" has over %d rows of text",
                          sv_name_of(column).text, INT32_MAX);
    sv_entries *entries = &column->entries;
    SV_SCOPED_POOL(pool);
    sv_text_set seen = {0};
    entries->of_row = SV_NEW(&column->pool, raw->rows, int32_t);
    SV_TRY(column->pool.status);
    const char *cell = column->cells;
    for (int64_t row = 0, room = 0; row < raw->rows; row++, cell += strlen(cell) + 1) {
        if (seen.count == room) {
            room = sv_min(raw->rows, GROWTH * sv_max(room, FIRST_ROOM));
            SV_TRY(enlarge(&seen, &pool, room));
        }
        entries->of_row[row] = (int32_t)sv_text_set_add(&seen, sv_unguarded(cell));
    }
    entries->count = seen.count;
    entries->texts = sv_pool_copy(&column->pool, seen.texts, seen.count, sizeof *seen.texts);
    return column->pool.status;
}

static int commonest_unit(const sv_entries *entries) {
    int64_t counts[SV_UNITS] = {0};
    int unit = 0;
    for (int64_t entry = 0; entry < entries->count; entry++) {
        sv_number number;
        if (sv_number_read(entries->texts[entry], &number) && (number.unit || !sv_suits_any_unit(&number)) &&
            (counts[number.unit] += entries->sizes[entry]) > counts[unit])
            unit = number.unit;
    }
    return unit;
}

int32_t sv_list_entries(const sv_raw_table *raw, sv_column *column) {
    sv_entries *entries = &column->entries;
    sv_raw_column *own = column->raw;
    if (entries->count > 0)
        return SV_OK;
    SV_TRY(sv_spell_column(raw, column));
    SV_TRY(find_distinct_texts(raw, column));
    entries->kinds = SV_NEW(&column->pool, entries->count, uint8_t);
    entries->values = SV_NEW(&column->pool, entries->count, double);
    entries->sizes = SV_NEW(&column->pool, entries->count, int64_t);
    SV_TRY(column->pool.status);
    for (int64_t row = 0; row < raw->rows; row++)
        entries->sizes[entries->of_row[row]]++;
    if (own->has_texts && own->notation.unit < 0)
        own->notation.unit = commonest_unit(entries);
    const bool in_notation = own->has_texts && column->index != raw->label;
    for (int64_t entry = 0; entry < entries->count; entry++) {
        sv_number number;
        entries->kinds[entry] =
            sv_cell_read(entries->texts[entry], &raw->gaps, in_notation ? &own->notation : NULL, &number);
        entries->values[entry] = number.value;
        own->grouped |= number.grouped;
    }
    return SV_OK;
}

int64_t sv_first_row_of(const sv_entries *entries, int64_t entry) {
    int64_t row = 0;
    while (entries->of_row[row] != entry)
        row++;
    return row;
}

/* Returns whether these cells are the first strays. */
static bool tally_cells(sv_text_counts *tally, const char *text, sv_cell_kind kind, int64_t count) {
    if (kind == SV_CELL_NUMBER && sv_is_padded(text)) {
        if (tally->padded == 0 || strlen(text) < strlen(tally->shortest_padded))
            tally->shortest_padded = text;
        tally->padded += count;
    }
    if (kind == SV_CELL_NUMBER || kind == SV_CELL_MISSING)
        return false;
    tally->strays += count;
    tally->words += kind == SV_CELL_TEXT ? count : 0;
    if (kind == SV_CELL_INFINITE || kind == SV_CELL_AMBIGUOUS)
        tally->faulty_numbers += count;
    else if (kind != SV_CELL_TEXT || sv_resembles_number(text))
        tally->resembling += count;
    if (tally->stray)
        return false;
    tally->stray = text;
    tally->stray_kind = kind;
    return true;
}

static int32_t tally_texts(const sv_raw_table *raw, sv_column *column) {
    const sv_entries *entries = &column->entries;
    SV_TRY(sv_list_entries(raw, column));
    bool has_numbers = false;
    for (int64_t entry = 0; entry < entries->count; entry++) {
        has_numbers |= entries->kinds[entry] == SV_CELL_NUMBER;
        if (tally_cells(&column->tally, entries->texts[entry], entries->kinds[entry], entries->sizes[entry]))
            column->tally.stray_row = sv_first_row_of(entries, entry);
    }
    if (!has_numbers && column->tally.strays > 0)
        return SV_OK;
    double *numbers = SV_NEW(&column->pool, raw->rows, double);
    SV_TRY(column->pool.status);
    for (int64_t row = 0; row < raw->rows; row++)
        numbers[row] = entries->values[entries->of_row[row]];
    column->numbers = (sv_matrix)SV_MATRIX_F64(numbers, raw->rows, 1);
    return SV_OK;
}

static void tally_odd_texts(const sv_raw_table *raw, sv_column *column) {
    const sv_raw_column *own = column->raw;
    const sv_notation notation = {own->notation.mark, (int)sv_max(own->notation.unit, 0)};
    const int64_t *rows = (const int64_t *)own->text_rows.data;
    for (int64_t at = 0; at < own->text.size; at += (int64_t)strlen(own->text.data + at) + 1, rows++) {
        const char *text = sv_unguarded(own->text.data + at);
        if (tally_cells(&column->tally, text, sv_cell_read(text, &raw->gaps, &notation, &(sv_number){0}), 1))
            column->tally.stray_row = *rows;
    }
}

static sv_range join_ranges(sv_range a, sv_range b) {
    return (sv_range){fmin(a.least, b.least), fmax(a.most, b.most), a.count + b.count,
                      a.has_fractions || b.has_fractions};
}

/* Adding 1.5 * 2^52 rounds to an integer, or further for a huge one. Each select passes over NaN. */
static sv_range range_of(sv_matrix numbers, int64_t first, int64_t end) {
    double least = INFINITY, most = -INFINITY, fraction = 0;
    int64_t count = 0;
    for (int64_t row = first; row < end; row++) {
        const double value = sv_matrix_at(&numbers, row, 0);
        const double rest = fabs(value + 0x1.8p52 - 0x1.8p52 - value);
        least = value < least ? value : least;
        most = value > most ? value : most;
        fraction = rest > fraction ? rest : fraction;
        count += !isnan(value);
    }
    return (sv_range){least, most, count, fraction > 0 && fraction <= 0.5};
}

typedef struct range_scan {
    sv_column **columns;
    int64_t count, rows, task_rows;
    sv_range *ranges; /* `count` for each worker */
} range_scan;

static int32_t scan_rows(void *context, int64_t task, int worker) {
    const range_scan *job = context;
    sv_range *ranges = job->ranges + worker * job->count;
    const int64_t end = sv_min((task + 1) * job->task_rows, job->rows);
    for (int64_t i = 0; i < job->count; i++)
        ranges[i] = NO_RANGE;
    for (int64_t first = task * job->task_rows; first < end; first += SV_BLOCK_ROWS)
        for (int64_t i = 0; i < job->count; i++)
            ranges[i] = join_ranges(
                ranges[i], range_of(job->columns[i]->numbers, first, sv_min(first + SV_BLOCK_ROWS, end)));
    return SV_OK;
}

static int32_t merge_ranges(void *context, int64_t task __attribute__((unused)), int worker) {
    const range_scan *job = context;
    for (int64_t i = 0; i < job->count; i++)
        job->columns[i]->range = join_ranges(job->columns[i]->range, job->ranges[worker * job->count + i]);
    return SV_OK;
}

static int32_t find_ranges(sv_raw_table *raw, sv_column **columns, int64_t count) {
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(raw->options, WORK_PER_CELL * (double)raw->rows * (double)count, &team));
    range_scan job = {columns, count, raw->rows, sv_round_up(sv_divide_up(TASK_CELLS, count), SV_BLOCK_ROWS),
                      SV_NEW(&raw->pool, sv_team_size(team) * count, sv_range)};
    SV_TRY(raw->pool.status);
    sv_team_stage(team, "reading", 1, 1);
    return sv_team_run(team, sv_divide_up(raw->rows, job.task_rows), scan_rows, merge_ranges, &job);
}

/* A stated id is only copied, unless it could also describe the rows. */
static bool is_read(const sv_raw_table *raw, const sv_column *column) {
    const sv_raw_column *own = column->raw;
    if (own->need == SV_NO_CELLS || (own->slot < 0 && !own->has_texts))
        return false;
    if (column->use != SV_SERVING || column->index == raw->weight)
        return true;
    sv_date date;
    return column->index != raw->label &&
           (column->kept || sv_holds_days(column) || (own->has_texts && sv_date_read(own->text.data, &date)));
}

static void take_as_numbers(const sv_raw_table *raw, sv_column *column) {
    column->range = (sv_range){-INFINITY, INFINITY, raw->rows, true};
    if (!column->stated)
        column->field.kind = SV_NUMBER;
    column->stated = true;
}

void sv_view_numbers(const sv_raw_table *raw, sv_column *column) {
    if (column->raw->slot < 0)
        return;
    column->numbers = raw->array;
    column->numbers.columns = 1;
    column->numbers.data = (const char *)raw->array.data + column->raw->slot * raw->array.column_stride;
}

int32_t sv_tally_columns(sv_raw_table *raw) {
    sv_column **numeric = SV_NEW(&raw->pool, raw->width, sv_column *);
    SV_TRY(raw->pool.status);
    const bool vast = raw->may_be_vast && (double)raw->rows * (double)raw->width > MOST_SCANNED_CELLS;
    if (vast)
        sv_raw_note(raw,
                    "the array is too large to search for ids and missing codes, so all is taken as it is");
    int64_t count = 0;
    for (sv_column *column = raw->settled; column < raw->settled + raw->width; column++) {
        sv_view_numbers(raw, column);
        if (!(column->read = is_read(raw, column)))
            continue;
        column->range = NO_RANGE;
        if (column->raw->has_texts)
            SV_TRY(tally_texts(raw, column));
        else
            tally_odd_texts(raw, column);
        if (vast)
            take_as_numbers(raw, column);
        else if (column->numbers.data)
            numeric[count++] = column;
    }
    return count > 0 ? find_ranges(raw, numeric, count) : SV_OK;
}

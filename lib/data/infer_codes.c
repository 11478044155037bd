/* Missing codes such as -999: extreme values that lie apart from the rest. */
#include "data/column.h"

#include "base/text.h"

enum {
    DEPTH = 4, /* so a column may have three codes at each end */
    LEAST_REST = 10,
    MOST_CODES = 16,
    NAMES_IN_NOTE = 5,
};

/* A column's lowest distinct values, or the negatives of its highest, rising. */
typedef struct tail {
    double values[DEPTH];
    int64_t counts[DEPTH];
} tail;

typedef struct tails {
    tail low, high;
} tails;

typedef struct code_search {
    const sv_raw_table *raw;
    tails *tails; /* by column; with no count where neither end could be a code */
    double codes[MOST_CODES];
    int64_t count;
} code_search;

static void add_to_tail(tail *end, double value) {
    int place = 0;
    while (end->values[place] < value)
        place++;
    if (end->values[place] != value) {
        memmove(end->values + place + 1, end->values + place, (DEPTH - 1 - place) * sizeof *end->values);
        memmove(end->counts + place + 1, end->counts + place, (DEPTH - 1 - place) * sizeof *end->counts);
        end->values[place] = value;
        end->counts[place] = 0;
    }
    end->counts[place]++;
}

static void find_tails(const sv_column *column, int64_t first, int64_t end, tails *own) {
    for (int64_t row = first; row < end; row++) {
        const double value = sv_number_at(column, row);
        if (value <= own->low.values[DEPTH - 1])
            add_to_tail(&own->low, value);
        if (-value <= own->high.values[DEPTH - 1])
            add_to_tail(&own->high, -value);
    }
}

/* The value and count of the i-th among so many of the lowest values, followed by the highest. */
static double outer_value(const tails *own, int low, int i, int64_t *count) {
    *count = i < low ? own->low.counts[i] : own->high.counts[i - low];
    return i < low ? own->low.values[i] : -own->high.values[i - low];
}

static bool is_like_a_code(double value, int64_t count, double least_of_rest) {
    return sv_as_nines(value) != 0 || (sv_is_negative_integer(value) && count > 1 && least_of_rest >= 0);
}

/* Beside incomes, -999 is near for their range, and it is its sign that sets it apart. A price such as 99.99
 * may be refunded, so only whole nines count. */
static bool lies_apart(double value, double least, double most) {
    return fmax(least - value, value - most) > most - least ||
           (least >= 0 && sv_is_negative_integer(value) && sv_as_nines(value) != 0);
}

/* Whether those values all lie far from the rest, and are codes but for a lone cell at one end, which must
 * not hide them. */
static bool are_apart(const sv_column *column, const tails *own, int low, int high) {
    const double least = own->low.values[low], most = -own->high.values[high];
    int64_t rest = column->range.count, count;
    for (int i = 0; i < low + high; i++) {
        const double value = outer_value(own, low, i, &count);
        if (!lies_apart(value, least, most))
            return false;
        const bool is_stray = count == 1 && (i < low ? low : high) == 1;
        if (!is_stray && !is_like_a_code(value, count, least))
            return false;
        rest -= count;
    }
    return most > least && rest >= LEAST_REST;
}

static void add_code(code_search *job, double value) {
    if (job->count < MOST_CODES && !sv_is_among_codes(value, job->codes, job->count))
        job->codes[job->count++] = sv_as_nines(value) != 0 ? sv_as_nines(value) : value;
}

static void find_codes(code_search *job, const sv_column *column) {
    const tails *own = &job->tails[column->index];
    for (int low = 0; own->low.counts[0] > 0 && low < DEPTH; low++)
        for (int high = 0; high < DEPTH; high++)
            for (int i = 0; i < low + high && are_apart(column, own, low, high); i++) {
                int64_t count;
                const double value = outer_value(own, low, i, &count);
                if (is_like_a_code(value, count, own->low.values[low]))
                    add_code(job, value);
            }
}

/* The first value of a tail that is no code. */
static double end_of_rest(const code_search *job, const tail *end, double sign) {
    int place = 0;
    while (place < DEPTH - 1 && sv_is_among_codes(sign * end->values[place], job->codes, job->count))
        place++;
    return sign * end->values[place];
}

/* A column of -1 and 1 is a flag, whatever -1 means elsewhere. */
static int32_t record_codes(const code_search *job, sv_column *column) {
    const tails *own = &job->tails[column->index];
    const sv_range *range = &column->range;
    const bool has_tails = own->low.counts[0] > 0 && !(range->least == -1 && own->low.values[1] == 1);
    const double least = has_tails ? end_of_rest(job, &own->low, 1) : range->least;
    const double most = has_tails ? end_of_rest(job, &own->high, -1) : range->most;
    sv_field *field = &column->field;
    field->codes = SV_NEW(&column->pool, job->count, double);
    SV_TRY(column->pool.status);
    for (int64_t i = 0; i < job->count; i++)
        if (job->codes[i] < least || job->codes[i] > most)
            field->codes[field->code_count++] = job->codes[i];
    column->has_codes = least != range->least || most != range->most;
    column->range.least = least;
    column->range.most = most;
    column->empty |= column->has_codes && least > most && column->use != SV_NAMED;
    if (!column->stated && sv_is_binary(column))
        field->kind = SV_FLAG;
    return SV_OK;
}

static bool is_searched(const sv_column *column) {
    return sv_holds_numbers(column) && column->range.count > 0 && !column->by_entries && !column->model &&
           !column->raw->has_no_codes &&
           (column->use <= SV_NAMED || (column->kept && column->use != SV_SERVING));
}

/* A code in a column that only describes must not change the attributes, so these go first. */
static int32_t search_columns(code_search *job, bool attributes) {
    const sv_raw_table *raw = job->raw;
    sv_column *const end = raw->settled + raw->width;
    for (const sv_column *column = raw->settled; column < end; column++)
        if (is_searched(column) && (column->use <= SV_NAMED) == attributes)
            find_codes(job, column);
    for (sv_column *column = raw->settled; job->count > 0 && column < end; column++)
        if (is_searched(column) && (column->use <= SV_NAMED) == attributes)
            SV_TRY(record_codes(job, column));
    return SV_OK;
}

/* A model's codes are not sought: they are missing wherever they stand. */
static void take_model_codes(code_search *job, sv_column *column) {
    const sv_field *field = &column->field;
    for (int64_t i = 0; sv_holds_numbers(column) && !column->by_entries && i < field->code_count; i++)
        if ((float)field->codes[i] >= (float)column->range.least &&
            (float)field->codes[i] <= (float)column->range.most) {
            column->has_codes = true;
            add_code(job, field->codes[i]);
        }
}

static int32_t note_code(const sv_raw_table *raw, double code) {
    SV_SCOPED_BUFFER(names);
    int64_t cells = 0, columns = 0;
    for (const sv_column *column = raw->settled; column < raw->settled + raw->width; column++) {
        const int64_t before = cells;
        if (column->has_codes && sv_is_among_codes(code, column->field.codes, column->field.code_count))
            for (int64_t row = 0; row < raw->rows; row++)
                cells += sv_is_among_codes(sv_number_at(column, row), &code, 1);
        if (cells > before && columns++ < NAMES_IN_NOTE)
            sv_buffer_printf(&names, "%s\"%s\"", columns > 1 ? ", " : "", sv_name_of(column).text);
    }
    if (columns > NAMES_IN_NOTE)
        sv_buffer_printf(&names, " and %" PRId64 " more", columns - NAMES_IN_NOTE);
    char digits[SV_REAL_BYTES];
    if (cells > 0 && names.status == SV_OK)
        sv_raw_note(raw,
                    "took %s as missing in %" PRId64
                    " %s of %s; " SV_BARE_OPTION("missing_codes") "=no keeps it as a number",
                    sv_format_real(digits, code), cells, cells == 1 ? "cell" : "cells", names.data);
    return names.status;
}

int32_t sv_infer_missing_codes(sv_raw_table *raw) {
    if (sv_option_is(raw->options, "missing_codes", "no"))
        return SV_OK;
    SV_SCOPED_POOL(pool);
    code_search job = {.raw = raw, .tails = SV_NEW(&pool, raw->width, tails)};
    sv_column **suspects = SV_NEW(&pool, raw->width, sv_column *);
    SV_TRY(pool.status);
    int64_t count = 0;
    for (sv_column *column = raw->settled; column < raw->settled + raw->width; column++) {
        const sv_range *range = &column->range;
        if (column->model)
            take_model_codes(&job, column);
        if (!is_searched(column) || (sv_as_nines(range->least) == 0 && sv_as_nines(range->most) == 0 &&
                                     !sv_is_negative_integer(range->least)))
            continue;
        suspects[count++] = column;
        for (int i = 0; i < DEPTH; i++)
            job.tails[column->index].low.values[i] = job.tails[column->index].high.values[i] = INFINITY;
    }
    for (int64_t first = 0; count > 0 && first < raw->rows; first += SV_BLOCK_ROWS)
        for (int64_t i = 0; i < count; i++)
            find_tails(suspects[i], first, sv_min(first + SV_BLOCK_ROWS, raw->rows),
                       &job.tails[suspects[i]->index]);
    SV_TRY(search_columns(&job, true));
    SV_TRY(search_columns(&job, false));
    for (int64_t i = 0; i < job.count; i++)
        SV_TRY(note_code(raw, job.codes[i]));
    return SV_OK;
}

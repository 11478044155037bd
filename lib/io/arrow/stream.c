/* sv_table_from_arrow(): a stream's batches become raw columns. */
#include "base/numbers.h"
#include "base/options.h"
#include "base/team.h"
#include "base/text.h"
#include "data/raw_table.h"
#include "io/arrow/order.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <string.h>

/* Rows are turned from columns in blocks that stay in the cache. */
enum { BLOCK_CELLS = 1 << 15, LEAST_BLOCK_ROWS = 16 };

/* From here up, a double no longer tells one integer from the next. */
#define INEXACT 0x1p53

typedef struct arrow_column {
    sv_arrow_cells values, indices; /* the arrays are this batch's; only a dictionary has indices */
    bool has_indices, ordered;
    sv_arrow_order order;
} arrow_column;

typedef struct stream_reader {
    struct ArrowArrayStream *stream;
    struct ArrowSchema schema;
    struct ArrowArray batch;
    sv_raw_table raw;
    arrow_column *columns;
} stream_reader;

static int32_t check_stream(struct ArrowArrayStream *stream, int code) {
    if (code == 0)
        return SV_OK;
    const char *cause = stream->get_last_error ? stream->get_last_error(stream) : NULL;
    cause = cause && *cause ? cause : strerror(code);
    return SV_FAIL(code == ENOMEM ? SV_ERROR_MEMORY : SV_ERROR_IO, "the Arrow stream failed: %.*s",
                   (int)sv_utf8_prefix(cause, (int64_t)strnlen(cause, SV_MESSAGE_BYTES / 2)), cause);
}

static int32_t damaged(const stream_reader *in, int64_t at, const char *how) {
    return SV_FAIL_AT(SV_ERROR_FORMAT, -1, at, "the column \"%s\" is damaged: %s",
                      sv_raw_name(&in->raw, at).text, how);
}

static bool is_field(const struct ArrowSchema *field) {
    return field && field->format && (!field->dictionary || field->dictionary->format);
}

/* pyarrow puts a pandas frame's unnamed index last, under this name. */
static bool is_pandas_index(const struct ArrowSchema *field) {
    static const char prefix[] = "__index_level_";
    return field->name && !strncmp(field->name, prefix, sizeof prefix - 1);
}

/* As a text file gives it: with no spaces around it, and with one kind of line end. */
static const char *tidy_name(sv_pool *pool, const char *name) {
    char *copy = sv_pool_text(pool, name), *end = copy;
    for (; copy && *name; name++)
        if (name[0] != '\r' || name[1] != '\n')
            *end++ = (char)(*name == '\r' ? '\n' : *name);
    return copy ? sv_trim(copy, end - copy) : NULL;
}

static int32_t name_columns(stream_reader *in) {
    const struct ArrowSchema *schema = &in->schema;
    if (!schema->format || strcmp(schema->format, "+s") != 0)
        return SV_FAIL(SV_ERROR_FORMAT, "the Arrow stream holds a single column, and not a table's batches");
    if (schema->n_children < 1 || !schema->children)
        return SV_FAIL(SV_ERROR_DATA, "there are no columns");
    const char **names = SV_NEW(&in->raw.pool, schema->n_children, const char *);
    in->columns = SV_NEW(&in->raw.pool, schema->n_children, arrow_column);
    SV_TRY(in->raw.pool.status);
    for (int64_t at = 0; at < schema->n_children; at++) {
        if (!is_field(schema->children[at]))
            return SV_FAIL_AT(SV_ERROR_FORMAT, -1, at, "column %" PRId64 " has no type", at + 1);
        const char *name = schema->children[at]->name ? schema->children[at]->name : "";
        if (name[sv_utf8_prefix(name, (int64_t)strlen(name))])
            return SV_FAIL_AT(SV_ERROR_FORMAT, -1, at, "the name of column %" PRId64 " is not UTF-8", at + 1);
        names[at] = tidy_name(&in->raw.pool, name);
        SV_TRY(in->raw.pool.status);
    }
    return sv_raw_name_columns(&in->raw, names, schema->n_children);
}

static int32_t declare_column(stream_reader *in, int64_t at) {
    const struct ArrowSchema *field = in->schema.children[at];
    arrow_column *each = &in->columns[at];
    each->has_indices = field->dictionary;
    each->indices.type = sv_arrow_type_of(field);
    if (each->has_indices && !sv_arrow_is_integer(&each->indices.type))
        return damaged(in, at, "its dictionary's indices are not integers");
    const struct ArrowSchema *values = each->has_indices ? field->dictionary : field;
    const sv_arrow_type type = each->values.type =
        values->dictionary ? (sv_arrow_type){0} : sv_arrow_type_of(values);

    if (type.storage == SV_ARROW_OTHER)
        sv_raw_declare(&in->raw, at, SV_FREE_TEXT);
    else if (type.storage == SV_ARROW_BITS)
        sv_raw_declare(&in->raw, at, SV_FLAG);
    else if (type.meaning == SV_ARROW_DATE)
        sv_raw_declare(&in->raw, at, SV_DATE);
    else if (each->has_indices) {
        each->ordered = field->flags & ARROW_FLAG_DICTIONARY_ORDERED;
        sv_raw_declare(&in->raw, at, each->ordered ? SV_ORDINAL : SV_CATEGORY);
    }
    if (is_pandas_index(field)) {
        in->raw.columns[at].ignored = true;
        in->raw.id = in->raw.id < 0 && type.storage != SV_ARROW_OTHER ? at : in->raw.id;
    }
    return SV_OK;
}

static bool holds_numbers(const stream_reader *in, int64_t at) {
    const sv_arrow_type *type = &in->columns[at].values.type;
    if (type->storage == SV_ARROW_BITS)
        return sv_raw_is_number(&in->raw, at);
    if (in->columns[at].has_indices)
        return type->meaning == SV_ARROW_DATE;
    return type->storage != SV_ARROW_OFFSETS && type->storage != SV_ARROW_VIEWS &&
           type->meaning != SV_ARROW_TIME;
}

static int32_t take_column(stream_reader *in, int64_t at) {
    const struct ArrowSchema *field = in->schema.children[at];
    const sv_arrow_type *type = &in->columns[at].values.type;
    if (in->raw.columns[at].need == SV_NO_CELLS)
        return SV_OK;
    const char *contents = type->storage == SV_ARROW_OTHER
                               ? sv_arrow_contents(field->dictionary ? field->dictionary : field)
                           : type->meaning == SV_ARROW_DATE ? "dates"
                                                            : NULL;
    if (contents && sv_raw_is_number(&in->raw, at))
        return SV_FAIL_AT(SV_ERROR_DATA, -1, at, "the column \"%s\" holds %s, and not numbers",
                          sv_raw_name(&in->raw, at).text, contents);
    if (type->storage == SV_ARROW_OTHER)
        sv_raw_note(&in->raw, "the column \"%s\" is skipped, since it holds %s",
                    sv_raw_name(&in->raw, at).text, contents);
    else if (holds_numbers(in, at))
        sv_raw_take_numbers(&in->raw, at);
    else
        sv_raw_take_texts(&in->raw, at);
    return SV_OK;
}

static bool is_taken(const stream_reader *in, int64_t at) {
    return in->raw.columns[at].has_texts || in->raw.columns[at].slot >= 0;
}

static int32_t open_column(stream_reader *in, int64_t at) {
    arrow_column *each = &in->columns[at];
    each->values.array = each->indices.array = in->batch.children[at];
    if (!sv_arrow_is_whole(&each->indices, in->batch.offset + in->batch.length))
        return damaged(in, at, "its array is too short, or lacks a buffer");
    if (!each->has_indices)
        return SV_OK;
    each->values.array = each->indices.array->dictionary;
    if (!sv_arrow_is_whole(&each->values, 0))
        return damaged(in, at, "its dictionary is missing, or lacks a buffer");
    const int32_t status = each->ordered ? sv_arrow_order_add(&each->order, &each->values) : SV_OK;
    return status == SV_ERROR_FORMAT ? damaged(in, at, "a level of its dictionary is not UTF-8") : status;
}

/* Where a row of the batch has its cell among the column's values, or -1 if it has none. */
static int32_t locate(const stream_reader *in, int64_t at, int64_t row, int64_t *place) {
    const arrow_column *each = &in->columns[at];
    *place = sv_arrow_is_null(&in->batch, row) ? -1 : in->batch.offset + row;
    if (*place < 0 || !each->has_indices)
        return SV_OK;
    const bool is_null = sv_arrow_is_null(each->indices.array, *place);
    *place = is_null ? -1 : sv_arrow_integer(&each->indices, *place);
    if (!is_null && (*place < 0 || *place >= each->values.array->length))
        return damaged(in, at, "an index lies outside its dictionary");
    return SV_OK;
}

static int32_t refuse_text(const stream_reader *in, int64_t row, int64_t at) {
    return SV_FAIL_AT(SV_ERROR_FORMAT, row, at,
                      "row %" PRId64 ", column %" PRId64 " (%s): the text is not UTF-8, or holds a zero byte",
                      row + 1, at + 1, sv_raw_name(&in->raw, at).text);
}

static int32_t add_texts(stream_reader *in, int64_t at, int64_t first, int64_t count) {
    for (int64_t row = first, place; row < first + count; row++) {
        char spelling[SV_ARROW_SPELLING_BYTES];
        SV_TRY(locate(in, at, row, &place));
        const sv_arrow_text cell =
            place < 0 ? (sv_arrow_text){"", 0} : sv_arrow_text_at(&in->columns[at].values, place, spelling);
        if (!cell.bytes)
            return damaged(in, at, "a text lies outside its buffer");
        const int32_t status = sv_raw_add_text(&in->raw, at, cell.bytes, cell.size);
        if (status == SV_ERROR_FORMAT)
            return refuse_text(in, in->raw.rows - count + row - first, at);
        SV_TRY(status);
    }
    return SV_OK;
}

/* An id needs the digits that its double has lost, and an infinity is judged as it is in a file. */
static int32_t spell_huge_numbers(stream_reader *in, int64_t at, int64_t first, int64_t count,
                                  double *numbers) {
    const sv_arrow_cells *values = &in->columns[at].values;
    const bool are_whole = sv_arrow_is_integer(&values->type) ||
                           (values->type.storage == SV_ARROW_DECIMAL && values->type.scale <= 0);
    const double huge = are_whole ? INEXACT : INFINITY;
    for (int64_t i = 0; i < count; i++) {
        double *number = &numbers[i * in->raw.slots];
        if (fabs(*number) >= huge) {
            char spelling[SV_ARROW_SPELLING_BYTES];
            const char *text = sv_arrow_text_at(values, in->batch.offset + first + i, spelling).bytes;
            SV_TRY(sv_raw_add_odd_text(&in->raw, at, in->raw.rows - count + i, text));
            *number = are_whole ? *number : NAN;
        }
    }
    return SV_OK;
}

static int32_t add_numbers(stream_reader *in, int64_t at, int64_t first, int64_t count, double *numbers) {
    const arrow_column *each = &in->columns[at];
    const int64_t stride = in->raw.slots;
    if (!each->has_indices && !sv_arrow_has_nulls(&in->batch))
        sv_arrow_numbers(&each->values, in->batch.offset + first, count, numbers, stride);
    else
        for (int64_t i = 0, place; i < count; i++) {
            SV_TRY(locate(in, at, first + i, &place));
            numbers[i * stride] = NAN;
            if (place >= 0)
                sv_arrow_numbers(&each->values, place, 1, &numbers[i * stride], 1);
        }
    if (in->raw.na && each->values.type.meaning != SV_ARROW_DATE)
        for (int64_t i = 0; i < count; i++)
            numbers[i * stride] = sv_raw_number(&in->raw, numbers[i * stride]);
    return spell_huge_numbers(in, at, first, count, numbers);
}

static int32_t add_block(stream_reader *in, int64_t first, int64_t count) {
    double *numbers;
    SV_TRY(sv_raw_add_rows(&in->raw, count, &numbers));
    for (int64_t at = 0; at < in->raw.width; at++) {
        const sv_raw_column *raw = &in->raw.columns[at];
        if (raw->has_texts)
            SV_TRY(add_texts(in, at, first, count));
        else if (raw->slot >= 0)
            SV_TRY(add_numbers(in, at, first, count, numbers + raw->slot));
    }
    return SV_OK;
}

static int32_t add_batch(stream_reader *in, sv_team *team) {
    const struct ArrowArray *batch = &in->batch;
    if (batch->length == 0)
        return SV_OK;
    if (batch->length < 0 || batch->offset < 0 || batch->n_children != in->raw.width || !batch->children)
        return SV_FAIL(SV_ERROR_FORMAT, "a batch of the Arrow stream does not fit the stream's schema");
    for (int64_t at = 0; at < in->raw.width; at++)
        if (is_taken(in, at))
            SV_TRY(open_column(in, at));
    const int64_t block = sv_max(BLOCK_CELLS / in->raw.width, LEAST_BLOCK_ROWS);
    for (int64_t first = 0; first < batch->length; first += block) {
        SV_TRY(add_block(in, first, sv_min(block, batch->length - first)));
        SV_TRY(sv_team_poll(team, 0));
    }
    return SV_OK;
}

static int32_t add_batches(stream_reader *in) {
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(in->raw.options, 0, &team));
    sv_team_stage(team, "reading", 0, 1);
    for (;;) {
        SV_TRY(check_stream(in->stream, in->stream->get_next(in->stream, &in->batch)));
        if (!in->batch.release)
            return SV_OK;
        const int32_t status = add_batch(in, team);
        in->batch.release(&in->batch);
        SV_TRY(status);
    }
}

static int32_t deliver(stream_reader *in) {
    sv_raw_table *raw = &in->raw;
    SV_TRY(name_columns(in));
    for (int64_t at = 0; at < raw->width; at++)
        SV_TRY(declare_column(in, at));
    SV_TRY(sv_raw_choose(raw));
    for (int64_t at = 0; at < raw->width; at++)
        SV_TRY(take_column(in, at));
    SV_TRY(add_batches(in));
    if (raw->rows == 0)
        return SV_FAIL(SV_ERROR_DATA, "the frame has no rows, or is a stream that has been read before");
    for (int64_t at = 0; at < raw->width; at++)
        if (in->columns[at].ordered)
            SV_TRY(sv_arrow_order_merge(&in->columns[at].order, &raw->pool, &raw->columns[at].order,
                                        &raw->columns[at].order_count));
    return sv_raw_settle(raw);
}

static int32_t read_stream(stream_reader *in) {
    SV_TRY(sv_options_refuse(in->raw.options, "format encoding delimiter header skip footer", "a frame"));
    SV_TRY(check_stream(in->stream, in->stream->get_schema(in->stream, &in->schema)));
    const int32_t status = deliver(in);
    for (int64_t at = 0; at < in->raw.width; at++)
        sv_buffer_release(&in->columns[at].order.texts);
    if (in->schema.release)
        in->schema.release(&in->schema);
    return status;
}

static int32_t read_table(struct ArrowArrayStream *stream, const sv_options *options, sv_table **table) {
    SV_REQUIRE(table);
    stream_reader in = {.stream = stream};
    const int32_t status = sv_raw_open(&in.raw, options, NULL, 0);
    return sv_raw_close(&in.raw, status == SV_OK ? read_stream(&in) : status, table);
}

int32_t sv_table_from_arrow(struct ArrowArrayStream *stream, const sv_options *options, sv_table **table) {
    if (table)
        *table = NULL;
    SV_REQUIRE(stream);
    if (!stream->release)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the Arrow stream has been released: it can be read only once");
    const int32_t status = read_table(stream, options, table);
    stream->release(stream);
    return status;
}

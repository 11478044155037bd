/* R's columns as an Arrow stream of one batch. It is built beforehand, so reading it never calls R. */
#include "binding.h"

#include <math.h>
#include <string.h>

static void release_schema(struct ArrowSchema *schema) {
    schema->release = NULL;
}

static void release_array(struct ArrowArray *array) {
    array->release = NULL;
}

static struct ArrowSchema *new_field(const char *format, const char *name) {
    struct ArrowSchema *field = SCRATCH(1, struct ArrowSchema);
    *field = (struct ArrowSchema){format, name, .flags = ARROW_FLAG_NULLABLE, .release = release_schema};
    return field;
}

static struct ArrowArray *new_array(int64_t length, int64_t buffers) {
    struct ArrowArray *array = SCRATCH(1, struct ArrowArray);
    *array = (struct ArrowArray){length, .n_buffers = buffers, .buffers = SCRATCH(buffers, const void *),
                                 .release = release_array};
    return array;
}

static uint8_t *bits_of(SEXP flags) {
    const int *each = LOGICAL_RO(flags);
    const R_xlen_t count = XLENGTH(flags);
    uint8_t *bits = SCRATCH(count / 8, uint8_t);
    for (R_xlen_t at = 0; at < count; at++)
        bits[at / 8] |= (each[at] == TRUE) << at % 8;
    return bits;
}

static int64_t *ticks_of(SEXP reals) {
    const double *each = reals_of(reals);
    const R_xlen_t count = XLENGTH(reals);
    int64_t *ticks = SCRATCH(count, int64_t);
    for (R_xlen_t at = 0; at < count; at++)
        ticks[at] = llround(each[at]);
    return ticks;
}

static void join_texts(SEXP texts, const void **buffers) {
    const R_xlen_t count = XLENGTH(texts);
    int64_t *offsets = SCRATCH(count + 1, int64_t);
    for (R_xlen_t at = 0; at < count; at++)
        offsets[at + 1] = offsets[at] + LENGTH(STRING_ELT(texts, at));
    char *bytes = SCRATCH(offsets[count], char);
    for (R_xlen_t at = 0; at < count; at++)
        memcpy(bytes + offsets[at], CHAR(STRING_ELT(texts, at)), offsets[at + 1] - offsets[at]);
    buffers[1] = offsets;
    buffers[2] = bytes;
}

/* `column` is a list from R's arrow_column(). */
static struct ArrowArray *array_of(SEXP column, int64_t length) {
    SEXP values = item(column, "values"), present = item(column, "present"), offset = item(column, "offset");
    struct ArrowArray *array = new_array(length, Rf_isString(values) ? 3 : 2);
    array->offset = Rf_isNull(offset) ? 0 : (int64_t)Rf_asReal(offset);
    if (!Rf_isNull(present)) {
        array->null_count = -1; /* not counted */
        array->buffers[0] = bits_of(present);
    }
    if (Rf_isString(values))
        join_texts(values, array->buffers);
    else if (Rf_isLogical(values))
        array->buffers[1] = bits_of(values);
    else if (text_of(item(column, "format"))[0] == 't')
        array->buffers[1] = ticks_of(values);
    else if (!Rf_isNull(values))
        array->buffers[1] = DATAPTR_RO(values);
    return array;
}

static void add_levels(SEXP column, struct ArrowSchema *field, struct ArrowArray *array) {
    SEXP levels = item(column, "levels");
    if (Rf_isNull(levels))
        return;
    field->dictionary = new_field(text_of(item(levels, "format")), "");
    field->flags |= Rf_asLogical(item(column, "ordered")) ? ARROW_FLAG_DICTIONARY_ORDERED : 0;
    array->dictionary = array_of(levels, XLENGTH(item(levels, "values")));
}

typedef struct frame {
    struct ArrowSchema *schema;
    struct ArrowArray *batch;
} frame;

static int get_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
    *out = *((frame *)stream->private_data)->schema;
    return 0;
}

/* A batch that is already released ends the stream. */
static int get_next(struct ArrowArrayStream *stream, struct ArrowArray *out) {
    struct ArrowArray *batch = ((frame *)stream->private_data)->batch;
    *out = *batch;
    batch->release = NULL;
    return 0;
}

static const char *get_last_error(struct ArrowArrayStream *stream) {
    (void)stream;
    return NULL;
}

static void release_stream(struct ArrowArrayStream *stream) {
    stream->release = NULL;
}

SEXP read_frame(SEXP columns, SEXP row_count, SEXP options) {
    const int64_t width = XLENGTH(columns), rows = Rf_asInteger(row_count);
    const char *const *names = texts_of(Rf_getAttrib(columns, R_NamesSymbol));
    frame whole = {new_field("+s", ""), new_array(rows, 1)};
    whole.schema->n_children = whole.batch->n_children = width;
    whole.schema->children = SCRATCH(width, struct ArrowSchema *);
    whole.batch->children = SCRATCH(width, struct ArrowArray *);
    for (int64_t at = 0; at < width; at++) {
        SEXP column = VECTOR_ELT(columns, at);
        whole.schema->children[at] = new_field(text_of(item(column, "format")), names[at]);
        whole.batch->children[at] = array_of(column, rows);
        add_levels(column, whole.schema->children[at], whole.batch->children[at]);
    }
    struct ArrowArrayStream stream = {get_schema, get_next, get_last_error, release_stream, &whole};
    sv_table *table = NULL;
    const int32_t status = sv_table_from_arrow(&stream, object_of(options), &table);
    SEXP handle = own(TABLE, table);
    check(status);
    return handle;
}

/* NumPy's .npy: a magic number, a version, a Python dictionary that describes the array, and its cells. */
#include "io/table/reader.h"

#include "base/machine.h"
#include "base/matrix.h"
#include "base/numbers.h"
#include "data/table.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { VERSION_AT = 6, LENGTH_AT = 8, SHORTEST_FILE = 12, LONGEST_DICTIONARY = 4096 };

#define NATIVE_ORDER (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '<' : '>')

/* NumPy's "<f8": the byte order, float, int, unsigned or bool, and the bytes in a cell. */
typedef struct numpy_dtype {
    char order, kind;
    int size;
} numpy_dtype;

static int32_t map_file(const sv_input *input, sv_table *table) {
    void *mapping = mmap(NULL, input->total, PROT_READ, MAP_SHARED, input->file, 0);
    if (mapping == MAP_FAILED && errno == ENOMEM)
        return SV_FAIL(SV_ERROR_MEMORY, "out of memory: could not map %" PRId64 " bytes", input->total);
    if (mapping == MAP_FAILED)
        return SV_FAIL(SV_ERROR_IO, "cannot be mapped: %s", strerror(errno));
    table->mapping = mapping;
    table->mapping_size = input->total;
    return SV_OK;
}

/* Reading a mapped file that has since been rewritten ends the process, so a copy is the rule. */
static int32_t load_bytes(sv_table_reader *reader) {
    sv_input *input = &reader->input;
    const sv_options *options = reader->raw.options;
    sv_table *table = reader->raw.table;
    if (input->memory || input->gzipped || input->total == 0 || sv_option_is(options, "memory_map", "no"))
        return sv_input_read_all(input, options, &table->stored);
    if (sv_option_is(options, "memory_map", "yes"))
        return map_file(input, table);
    if ((double)input->total <= sv_usable_memory() / 4 && (double)input->total < sv_address_room())
        return sv_input_read_all(input, options, &table->stored);
    sv_raw_note(&reader->raw,
                "the file is too large to copy, so it is mapped, and must not change while it is in use");
    return map_file(input, table);
}

static int32_t damaged(const char *how) {
    return SV_FAIL(SV_ERROR_FORMAT, "the .npy header %s", how);
}

static int32_t copy_dictionary(const char *bytes, int64_t size, char *dictionary, int64_t *cells_at) {
    if (size < SHORTEST_FILE || memcmp(bytes, SV_NPY_MAGIC, VERSION_AT) != 0)
        return damaged("is missing or cut short");
    const int version = (unsigned char)bytes[VERSION_AT];
    if (version < 1 || version > 3)
        return damaged("is of a version other than 1, 2 or 3");
    const int length_bytes = version == 1 ? 2 : 4;
    int64_t length = 0;
    for (int i = 0; i < length_bytes; i++)
        length |= (int64_t)(unsigned char)bytes[LENGTH_AT + i] << 8 * i;
    *cells_at = LENGTH_AT + length_bytes + length;
    if (*cells_at > size)
        return damaged("is cut short");
    length = sv_min(length, LONGEST_DICTIONARY - 1);
    memcpy(dictionary, bytes + LENGTH_AT + length_bytes, length);
    dictionary[length] = '\0';
    for (char *quote = dictionary; (quote = strchr(quote, '"'));)
        *quote = '\'';
    return SV_OK;
}

/* Empty if the key is not there. */
static const char *value_of(const char *dictionary, const char *quoted_key) {
    const char *key = strstr(dictionary, quoted_key);
    return key ? key + strlen(quoted_key) + strspn(key + strlen(quoted_key), ": ") : "";
}

static int32_t read_type(const char *text, numpy_dtype *type) {
    if (!*text)
        return damaged("states no type");
    if (strnlen(text, 5) == 5 && text[0] == '\'' && strchr("<>|", text[1]) && strchr("fiub", text[2]) &&
        strchr(text[2] == 'f' ? "48" : "1248", text[3]) && text[4] == '\'') {
        *type = (numpy_dtype){text[1], text[2], text[3] - '0'};
        return SV_OK;
    }
    return SV_FAIL(SV_ERROR_FORMAT,
                   "the array's type is %.*s, not float32, float64 or an integer; save array.astype(float)",
                   (int)sv_min((int64_t)strcspn(text, ","), 20), text);
}

static double value_at(const unsigned char *cell, numpy_dtype type) {
    uint64_t bits = 0;
    for (int i = 0; i < type.size; i++)
        bits = bits << 8 | cell[type.order == '>' ? i : type.size - 1 - i];
    const uint64_t sign = UINT64_C(1) << (8 * type.size - 1);
    if (type.kind != 'f')
        return type.kind == 'i' ? (double)(int64_t)((bits ^ sign) - sign) : (double)bits;
    const union {
        uint32_t bits;
        float value;
    } narrow = {(uint32_t)bits};
    const union {
        uint64_t bits;
        double value;
    } wide = {bits};
    return type.size == 4 ? narrow.value : wide.value;
}

/* A matrix holds only the machine's own floats, so other cells are copied, in the order that they have. */
static int32_t view_cells(sv_table *table, const char *cells, numpy_dtype *type, sv_matrix *array) {
    array->data = cells;
    if (type->kind == 'f' && type->order == NATIVE_ORDER)
        return SV_OK;
    const int64_t count = array->rows * array->columns;
    SV_TRY(sv_check_memory(8.0 * (double)count, "the array as float64"));
    double *values = SV_NEW(&table->pool, count, double);
    SV_TRY(table->pool.status);
    for (int64_t i = 0; i < count; i++)
        values[i] = value_at((const unsigned char *)cells + i * type->size, *type);
    sv_buffer_release(&table->stored);
    array->data = values;
    *type = (numpy_dtype){NATIVE_ORDER, 'f', sizeof(double)};
    return SV_OK;
}

/* A vector is one column. Python 2 wrote an L after each size. */
static int32_t read_shape(const char *shape, sv_matrix *array) {
    int64_t sizes[2] = {1, 1}, dimensions = 0;
    if (*shape++ != '(')
        return damaged("states no shape");
    for (char *end; sv_is_digit(*(shape += strspn(shape, "L, "))); shape = end)
        sizes[sv_min(dimensions++, 1)] = strtoll(shape, &end, 10);
    if (*shape != ')')
        return damaged("has a damaged shape");
    if (dimensions < 1 || dimensions > 2)
        return SV_FAIL(SV_ERROR_FORMAT, "the array has %" PRId64 " dimensions, and a table has 2",
                       dimensions);
    array->rows = sizes[0];
    array->columns = sizes[1];
    if (array->rows == 0 || array->columns == 0)
        return SV_FAIL(SV_ERROR_DATA, "the array has no %s", array->rows ? "columns" : "rows");
    return SV_OK;
}

static int32_t view_array(sv_table_reader *reader, const char *bytes, int64_t size, sv_matrix *array) {
    char dictionary[LONGEST_DICTIONARY];
    int64_t cells_at;
    SV_TRY(copy_dictionary(bytes, size, dictionary, &cells_at));
    numpy_dtype type;
    SV_TRY(read_type(value_of(dictionary, "'descr'"), &type));
    SV_TRY(read_shape(value_of(dictionary, "'shape'"), array));
    const char *order = value_of(dictionary, "'fortran_order'");
    const bool fortran = !strncmp(order, "True", 4);
    if (!fortran && strncmp(order, "False", 5) != 0)
        return damaged("states no order");

    const int64_t held = (size - cells_at) / type.size;
    if (array->rows > held / array->columns)
        return SV_FAIL(SV_ERROR_FORMAT,
                       "the file is cut short: it holds %" PRId64 " of the array's %" PRId64 " x %" PRId64
                       " cells",
                       held, array->rows, array->columns);
    if (held > array->rows * array->columns)
        sv_raw_note(&reader->raw, "the file goes on after its first array, which alone was read");
    SV_TRY(view_cells(reader->raw.table, bytes + cells_at, &type, array));
    array->type = type.size == 4 ? SV_FLOAT32 : SV_FLOAT64;
    array->row_stride = type.size * (fortran ? 1 : array->columns);
    array->column_stride = type.size * (fortran ? array->rows : 1);
    return SV_OK;
}

/* A model's `na` may name numbers, and the file cannot be changed. */
static int32_t copy_without_gaps(sv_raw_table *raw) {
    double *numbers;
    SV_TRY(sv_raw_add_rows(raw, raw->array.rows, &numbers));
    for (int64_t row = 0; row < raw->rows; row++)
        for (int64_t column = 0; column < raw->width; column++)
            *numbers++ = sv_raw_number(raw, sv_matrix_at(&raw->array, row, column));
    return SV_OK;
}

int32_t sv_read_npy(sv_table_reader *reader) {
    sv_raw_table *raw = &reader->raw;
    const sv_table *table = raw->table;
    raw->may_be_vast = true;
    SV_TRY(load_bytes(reader));
    const char *bytes = table->mapping ? table->mapping : table->stored.data;
    const int64_t size = table->mapping ? (int64_t)table->mapping_size : table->stored.size;
    SV_TRY(view_array(reader, bytes, size, &raw->array));
    SV_TRY(sv_raw_name_columns(raw, NULL, raw->array.columns));
    SV_TRY(sv_raw_choose(raw));
    for (int64_t column = 0; column < raw->width; column++)
        sv_raw_take_numbers(raw, column);
    if (raw->gaps.has_numbers)
        SV_TRY(copy_without_gaps(raw));
    raw->rows = raw->array.rows;
    return sv_raw_settle(raw);
}

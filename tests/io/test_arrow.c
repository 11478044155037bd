/* Arrow streams, built by hand. */
#include "table/reading.h"

#include <errno.h>

enum { MOST = 8 };

static int released;

static void release_schema(struct ArrowSchema *schema) {
    schema->release = NULL;
    released++;
}

static void release_array(struct ArrowArray *array) {
    array->release = NULL;
    released++;
}

static void release_stream(struct ArrowArrayStream *stream) {
    stream->release = NULL;
    released++;
}

typedef struct source {
    struct ArrowArrayStream stream;
    struct ArrowSchema schema, fields[MOST], *field_pointers[MOST];
    struct ArrowArray batches[MOST], *arrays[MOST][MOST];
    int count, next, handed, failure; /* the failure comes after the last batch */
} source;

static int give_schema(struct ArrowArrayStream *stream, struct ArrowSchema *out) {
    source *from = stream->private_data;
    *out = from->schema;
    from->handed++;
    return 0;
}

static int give_batch(struct ArrowArrayStream *stream, struct ArrowArray *out) {
    source *from = stream->private_data;
    const bool ended = from->next == from->count;
    *out = ended ? (struct ArrowArray){0} : from->batches[from->next++];
    from->handed += !ended;
    return ended ? from->failure : 0;
}

static const char *give_error(struct ArrowArrayStream *stream __attribute__((unused))) {
    return "the query timed out";
}

/* From "name format name format ...". A format "i>u" is a dictionary, and "i<u" an ordered one. */
static source *source_of(const char *fields) {
    source *from = ARRAY(1, source);
    from->schema =
        (struct ArrowSchema){.format = "+s", .children = from->field_pointers, .release = release_schema};
    char *rest = memcpy(ARRAY(strlen(fields) + 1, char), fields, strlen(fields));
    while (rest) {
        struct ArrowSchema *field = &from->fields[from->schema.n_children];
        from->field_pointers[from->schema.n_children++] = field;
        field->name = strsep(&rest, " ");
        char *format = strsep(&rest, " "), *mark = strpbrk(format, "<>");
        field->format = format;
        if (mark) {
            field->flags = *mark == '<' ? ARROW_FLAG_DICTIONARY_ORDERED : 0;
            field->dictionary = ARRAY(1, struct ArrowSchema);
            field->dictionary->format = mark + 1;
            *mark = '\0';
        }
    }
    return from;
}

static struct ArrowArray *array_of(int64_t length, const void *cells) {
    struct ArrowArray *array = ARRAY(1, struct ArrowArray);
    *array = (struct ArrowArray){.length = length, .n_buffers = 2, .buffers = ARRAY(MOST, const void *)};
    array->buffers[1] = cells;
    return array;
}

#define CELLS(type, ...) array_of(SV_COUNT(((type[]){__VA_ARGS__})), (type[]){__VA_ARGS__})

/* From "a|b|c". */
static struct ArrowArray *texts_of(const char *list) {
    const int64_t count = occurrences(list, "|") + 1;
    int32_t *offsets = ARRAY(count + 1, int32_t);
    char *bytes = ARRAY(strlen(list) + 1, char);
    for (int32_t cell = 1, size = 0; *list; list++) {
        if (*list == '|')
            cell++;
        else
            bytes[size++] = *list;
        offsets[cell] = size;
    }
    struct ArrowArray *array = array_of(count, offsets);
    array->buffers[array->n_buffers++] = bytes;
    return array;
}

/* The lowest bit is the first cell's. */
static struct ArrowArray *valid_at(uint8_t bits, struct ArrowArray *array) {
    array->buffers[0] = memcpy(ARRAY(1, uint8_t), &bits, 1);
    array->null_count = -1;
    return array;
}

static struct ArrowArray *from_cell(int64_t offset, struct ArrowArray *array) {
    array->offset = offset;
    array->length -= offset;
    return array;
}

static struct ArrowArray *among(const char *levels, struct ArrowArray *indices) {
    indices->dictionary = texts_of(levels);
    return indices;
}

static struct ArrowArray *add_batch(source *from, struct ArrowArray *const *arrays) {
    memcpy(from->arrays[from->count], arrays, from->schema.n_children * sizeof(void *));
    struct ArrowArray *batch = &from->batches[from->count];
    *batch = *array_of(arrays[0]->length, NULL);
    batch->n_buffers = 1;
    batch->n_children = from->schema.n_children;
    batch->children = from->arrays[from->count++];
    batch->release = release_array;
    return batch;
}

#define BATCH(from, ...) add_batch(from, (struct ArrowArray *[MOST]){__VA_ARGS__})

/* Whatever the outcome, the stream and all that it handed over must have been released once. */
static int32_t read_with(source *from, const sv_options *options, sv_table **table) {
    from->stream = (struct ArrowArrayStream){give_schema, give_batch, give_error, release_stream, from};
    released = from->next = from->handed = 0;
    const int32_t status = sv_table_from_arrow(&from->stream, options, table);
    ck_assert_int_eq(released, from->handed + 1);
    return status;
}

static sv_table *table_of(source *from, const char *options) {
    sv_table *table;
    OK(read_with(from, options_from(options), &table));
    return table;
}

#define REFUSED(from, options, status, phrase) \
    FAILS(read_with(from, options_from(options), &(sv_table *){NULL}), status, phrase)

/* "size ordinal S M L: 0 2 ?; ..." for the attributes. Destroys the table. */
static const char *attributes_of(sv_table *table) {
    SV_SCOPED_BUFFER(text);
    const sv_schema *schema = sv_table_schema(table);
    const sv_matrix *cells = sv_table_attributes(table);
    for (int64_t column = 0; column < cells->columns; column++) {
        sv_buffer_printf(&text, "%s%s %s", column ? "; " : "", sv_schema_name(schema, column),
                         sv_schema_kind(schema, column));
        for (int64_t level = 0; level < sv_schema_levels(schema, column); level++)
            sv_buffer_printf(&text, " %s", sv_schema_level(schema, column, level));
        for (int64_t row = 0; row < cells->rows; row++) {
            const double cell = sv_matrix_at(cells, row, column);
            sv_buffer_puts(&text, row ? " " : ": ");
            if (isnan(cell))
                sv_buffer_puts(&text, "?");
            else
                sv_buffer_printf(&text, "%.15g", cell);
        }
    }
    sv_table_destroy(table);
    return memcpy(ARRAY(text.size + 1, char), text.data, text.size);
}

static void column_is(const char *format, struct ArrowArray *array, const char *expected) {
    SV_SCOPED_BUFFER(fields);
    sv_buffer_printf(&fields, "a %s", format);
    source *from = source_of(fields.data);
    BATCH(from, array);
    const char *actual = attributes_of(table_of(from, "columns=a"));
    ck_assert_msg(!strcmp(actual + 2, expected), "%s was read as %s", format, actual);
}

TEST(integers_of_every_width) {
    column_is("c", CELLS(int8_t, -128, 127), "number: -128 127");
    column_is("C", CELLS(uint8_t, 255, 2), "number: 255 2");
    column_is("s", CELLS(int16_t, -32768, 2), "number: -32768 2");
    column_is("S", CELLS(uint16_t, 65535, 2), "number: 65535 2");
    column_is("i", CELLS(int32_t, INT32_MIN, 2), "number: -2147483648 2");
    column_is("I", CELLS(uint32_t, UINT32_MAX, 2), "number: 4294967295 2");
    column_is("l", CELLS(int64_t, -5000000000, 2), "number: -5000000000 2");
    column_is("_pli128", array_of(2, (int64_t[]){-3, -1, 2, 0}), "number: -3 2");
    column_is("_plu128", array_of(2, (int64_t[]){0, INT64_MIN, 2, 0}), "number: 1.70141183460469e+38 2");
    column_is("L", CELLS(uint64_t, UINT64_MAX, 2), "number: 1.84467440737096e+19 2");
}

TEST(floats_of_every_width) {
    column_is("e", CELLS(uint16_t, 0x3E00, 0xC500, 0x7BFF, 0x0001, 0x7E00),
              "number: 1.5 -5 65504 5.96046447753906e-08 ?");
    column_is("f", CELLS(float, 0.25F, NAN, -3), "number: 0.25 ? -3");
    column_is("g", CELLS(double, 0.1, NAN, -3), "number: 0.1 ? -3");
    source *from = source_of("a e");
    BATCH(from, CELLS(uint16_t, 0x3E00, 0x7C00));
    REFUSED(from, "", SV_ERROR_DATA, "row 2, column 1 (a): \"inf\" is infinite");
    ck_assert_str_eq(attributes_of(table_of(from, "na=inf")), "a number: 1.5 ?");
}

TEST(decimals_of_every_width) {
    column_is("d:9,2,32", CELLS(int32_t, 12345, -5, 0), "number: 123.45 -0.05 0");
    column_is("d:18,-3,64", CELLS(int64_t, 7, -2), "number: 7000 -2000");
    column_is("d:38,4", array_of(3, (int64_t[]){15000, 0, -1, -1, 0, 1}),
              "number: 1.5 -0.0001 1.84467440737096e+15");
    column_is("d:76,0,256", array_of(2, (int64_t[]){0, 0, 0, 1, 0, -1, -1, -1}),
              "number: 6.27710173538668e+57 -1.84467440737096e+19");
}

TEST(dates_are_days_in_every_unit) {
    column_is("tdD", CELLS(int32_t, -1, 19000), "date: -1 19000");
    column_is("tdm", CELLS(int64_t, -86400000, 172800000), "date: -1 2");
    column_is("tss:", CELLS(int64_t, -21600, 129600), "date: -0.25 1.5");
    column_is("tsm:UTC", CELLS(int64_t, -21600000, 129600000), "date: -0.25 1.5");
    column_is("tsu:Asia/Tokyo", CELLS(int64_t, -21600000000, 129600000000), "date: -0.25 1.5");
    column_is("tsn:", CELLS(int64_t, -21600000000000, 129600000000000), "date: -0.25 1.5");
}

TEST(a_date_only_describes_and_is_no_number) {
    source *from = source_of("day tdD mass g");
    BATCH(from, CELLS(int32_t, 5, 9, 6), CELLS(double, 2, 4, 3));
    ck_assert_str_eq(attributes_of(table_of(from, "")), "mass number: 2 4 3");
    REFUSED(from, "kind=day=number", SV_ERROR_DATA, "\"day\" holds dates");
}

TEST(durations_are_seconds_and_times_are_text) {
    column_is("tDs", CELLS(int64_t, -90, 2), "number: -90 2");
    column_is("tDn", CELLS(int64_t, 1500000000, 2000000000), "number: 1.5 2");
    column_is("tin", array_of(2, (int32_t[]){1, 2, 500000000, 0, 0, -1, 0, 0}), "number: 2764800.5 -86400");
    column_is("tts", CELLS(int32_t, 45296, 60, 45296), "category 00:01:00 12:34:56: 1 0 1");
    column_is("ttn", CELLS(int64_t, 1500000000, 0), "category 00:00:00 00:00:01.500000: 1 0");
}

TEST(booleans_are_flags_unless_numbers_are_asked_for) {
    column_is("b", from_cell(7, array_of(10, (uint8_t[]){0x80, 0x02})), "flag false true: 1 0 1");
    source *from = source_of("a b");
    BATCH(from, valid_at(0x5, array_of(3, (uint8_t[]){0x3})));
    ck_assert_str_eq(attributes_of(table_of(from, "kind=a=number")), "a number: 1 ? 0");
}

TEST(text_in_every_layout) {
    column_is("u", from_cell(1, valid_at(0xB, texts_of("x|é|junk| b "))), "category b é: 1 ? 0");
    struct ArrowArray *large = texts_of("ab|c");
    large->buffers[1] = (int64_t[]){0, 2, 3};
    column_is("U", large, "category ab c: 0 1");

    struct {
        int32_t size;
        char prefix[4];
        int32_t buffer, start;
    } views[] = {{3, "abc", 0, 0}, {13, {'t', 'h', 'i', 'r'}, 1, 2}};
    struct ArrowArray *viewed = array_of(2, views);
    memcpy(viewed->buffers + 2, (const void *[]){"", "..thirteen_long", (int64_t[]){0, 15}},
           3 * sizeof(void *));
    viewed->n_buffers = 5;
    column_is("vu", viewed, "category abc thirteen_long: 0 1");

    source *from = source_of("a vu");
    BATCH(from, viewed);
    views[1].start = 3;
    REFUSED(from, "", SV_ERROR_FORMAT, "outside its buffer");
}

TEST(offsets_of_the_batch_and_of_its_arrays_add_up) {
    source *from = source_of("a i b u");
    struct ArrowArray *batch =
        BATCH(from, from_cell(2, valid_at(0xEF, CELLS(int32_t, 0, 0, 0, 5, 0, 7, 8))), texts_of("z|p|q|z|p"));
    from_cell(1, valid_at(0x17, batch));
    ck_assert_str_eq(attributes_of(table_of(from, "")), "a number: 5 ? ? 8; b category p q: 0 1 ? 0");
}

TEST(a_category_is_the_levels_in_use_whatever_the_dictionaries) {
    source *from = source_of("a c>u");
    BATCH(from, among("pear|unused|fig", valid_at(0x3, CELLS(int8_t, 0, 2, 99))));
    BATCH(from, among("x", array_of(0, NULL)));
    struct ArrowArray *last = among("skipped|fig|null|apple", CELLS(int8_t, 2, 0, 1));
    from_cell(1, valid_at(0xB, last->dictionary));
    BATCH(from, last);
    ck_assert_str_eq(attributes_of(table_of(from, "")), "a category apple fig pear: 2 1 ? 0 1 ?");

    column_is("L>u", among("yes|maybe|no", CELLS(uint64_t, 0, 2)), "flag no yes: 1 0");
    struct ArrowArray *coded = CELLS(int16_t, 0, 1, 0);
    coded->dictionary = CELLS(int64_t, 30, 4);
    column_is("s>l", coded, "category 4 30: 1 0 1");
}

TEST(ordered_dictionaries_merge_into_one_order) {
    source *from = source_of("a i<u");
    BATCH(from, among("S| L", CELLS(int32_t, 1)));
    BATCH(from, among("S| L", CELLS(int32_t, 0)));
    BATCH(from, among("XS|S|M|L|XL", CELLS(int32_t, 2)));
    BATCH(from, among("XXL", CELLS(int32_t, 0)));
    ck_assert_str_eq(attributes_of(table_of(from, "")), "a ordinal XS S M L XL XXL: 3 1 2 5");
}

TEST(long_ids_and_labels_keep_every_digit) {
    source *from = source_of("mass g customer_id l key L");
    BATCH(from, CELLS(double, 2), CELLS(int64_t, 9007199254740993), CELLS(uint64_t, UINT64_MAX));
    BATCH(from, CELLS(double, 4, 3), CELLS(int64_t, 9007199254740992, -7),
          CELLS(uint64_t, 1, UINT64_MAX - 1));
    expect_outline(table_of(from, "label=key"),
                   "<customer_id> mass {key} | <9007199254740993> 2 {18446744073709551615} | "
                   "<9007199254740992> 4 {1} | <-7> 3 {18446744073709551614}");
}

TEST(the_index_of_a_pandas_frame_is_the_id) {
    source *from = source_of("mass g __index_level_0__ l");
    BATCH(from, CELLS(double, 2, 4), CELLS(int64_t, 7, 3));
    expect_outline(table_of(from, ""), "<__index_level_0__> mass | <7> 2 | <3> 4");
}

TEST(other_types_are_skipped_with_a_reason) {
    source *from = source_of("mass g tags +l blob z month l nothing n");
    static const struct {
        int32_t pairs, key_size;
        char key[20];
        int32_t value_size;
        char value[8];
    } metadata = {1, 20, {"ARROW:extension:name"}, 6, "period"};
    from->fields[3].metadata = (const char *)&metadata;
    BATCH(from, CELLS(double, 2, 4), NULL, NULL, NULL, &(struct ArrowArray){.length = 2, .null_count = 2});
    sv_table *table = table_of(from, "");
    ck_assert(has_note(table, "\"tags\" is skipped, since it holds nested values"));
    ck_assert(has_note(table, "\"blob\" is skipped, since it holds binary data"));
    ck_assert(has_note(table, "\"month\" is skipped, since it holds an extension type"));
    ck_assert_str_eq(sv_table_column_info(table, 1, "reason"), "another type");
    ck_assert_str_eq(sv_table_column_info(table, 4, "reason"), "empty");
    expect_outline(table, "mass | 2 | 4");
    REFUSED(from, "columns=tags", SV_ERROR_OPTION, "\"tags\"");
    REFUSED(from, "label=blob", SV_ERROR_DATA, "\"blob\"");
}

static source *shop(void) {
    source *from = source_of("name u size C<u paid u price g n l");
    struct ArrowArray *sizes = array_of(4, "\0\2\1\0");
    static const double prices[] = {1.5, -1, 4, 2.5};
    static const int64_t counts[] = {3, 1, 2, 7};
    BATCH(from, texts_of("ann|bob|cy|di"), among("S|M|L", sizes), texts_of("yes|no|NA|no"),
          array_of(4, prices), array_of(4, counts));
    return from;
}

TEST_EACH(options_act_as_on_a_file, 5) {
    static const char *const options[] = {"id=name", "na=-1 weight=n", "label=paid ignore=5",
                                          "columns=price,paid keep=n", "categories=describe"};
    static const char file[] =
        "name,size,paid,price,n\nann,S,yes,1.5,3\nbob,L,no,-1,1\ncy,M,NA,4,2\ndi,S,no,2.5,7\n";
    sv_table *framed = table_of(shop(), options[each]), *filed;
    sv_options *stated = options_from(options[each]);
    OK(sv_options_set(stated, "kind", "size=ordinal:S,M,L"));
    OK(sv_table_parse(file, sizeof file - 1, stated, &filed));
    for (int64_t column = 0; column < 5; column++)
        ck_assert_str_eq(sv_table_column_info(framed, column, "role"),
                         sv_table_column_info(filed, column, "role"));
    ck_assert_str_eq(outline(framed), outline(filed));
    ck_assert_str_eq(attributes_of(framed), attributes_of(filed));
}

TEST(a_models_schema_gives_its_columns_and_levels) {
    sv_schema *schema;
    OK(sv_schema_create(&schema));
    OK(sv_schema_add(schema, "n", "number", NULL, 0));
    OK(sv_schema_add(schema, "size", "category", (const char *[]){"M", "S"}, 2));
    sv_options *options = options_from("");
    OK(sv_options_set_schema(options, schema));
    sv_table *table;
    OK(read_with(shop(), options, &table));
    ck_assert(has_note(table, "\"L\""));
    ck_assert_str_eq(attributes_of(table), "n number: 3 1 2 7; size category M S: 1 ? 0 1");
    sv_schema_destroy(schema);
}

TEST(a_batch_of_many_blocks_keeps_its_order) {
    enum { ROWS = 70000 };
    int64_t *keys = ARRAY(ROWS, int64_t);
    double *values = ARRAY(ROWS, double);
    for (int64_t row = 0; row < ROWS; row++) {
        keys[row] = row + 1 < ROWS ? row : INT64_MAX;
        values[row] = sin((double)row);
    }
    source *from = source_of("id l a g");
    BATCH(from, array_of(ROWS, keys), array_of(ROWS, values));
    sv_table *table = table_of(from, "");
    for (int64_t row = 0; row < ROWS; row += 997)
        NEAR(sv_matrix_at(sv_table_matrix(table), row, 0), values[row], 0);
    ck_assert_str_eq(sv_table_ids(table)[ROWS - 1], "9223372036854775807");
    sv_table_destroy(table);
}

TEST(text_that_is_not_utf8_is_refused_at_its_cell) {
    source *from = source_of("a g b u");
    BATCH(from, CELLS(double, 2), texts_of("ok"));
    BATCH(from, CELLS(double, 3, 4), texts_of("ok|caf\xE9"));
    REFUSED(from, "", SV_ERROR_FORMAT, "row 3, column 2 (b): the text is not UTF-8");
    ck_assert(sv_last_error_row() == 2 && sv_last_error_column() == 1);
    sv_table_destroy(table_of(from, "ignore=b"));
    REFUSED(source_of("caf\xE9 g"), "", SV_ERROR_FORMAT, "name of column 1 is not UTF-8");
    from = source_of("a c<u");
    BATCH(from, among("ok|caf\xE9", CELLS(int8_t, 0)));
    REFUSED(from, "", SV_ERROR_FORMAT, "not UTF-8");
}

TEST(faults_of_the_stream_are_named) {
    source *from = shop();
    REFUSED(from, "delimiter=;", SV_ERROR_OPTION, "does not apply to a frame");
    FAILS(read_with(from, NULL, NULL), SV_ERROR_ARGUMENT, "table is NULL");
    FAILS(sv_table_from_arrow(&from->stream, NULL, &(sv_table *){NULL}), SV_ERROR_ARGUMENT, "released");
    FAILS(sv_table_from_arrow(NULL, NULL, &(sv_table *){NULL}), SV_ERROR_ARGUMENT, "stream is NULL");
    from->failure = EIO;
    REFUSED(from, "", SV_ERROR_IO, "the query timed out");
    from->arrays[0][1]->dictionary->length = 2;
    REFUSED(from, "", SV_ERROR_FORMAT, "outside its dictionary");
    from->arrays[0][3]->length = 3;
    REFUSED(from, "", SV_ERROR_FORMAT, "\"price\" is damaged: its array is too short");
    from->batches[0].n_children = 4;
    REFUSED(from, "", SV_ERROR_FORMAT, "does not fit");
    from->schema.format = "g";
    REFUSED(from, "", SV_ERROR_FORMAT, "a single column");
    REFUSED(source_of("a g"), "", SV_ERROR_DATA, "no rows");
    REFUSED(source_of("a g>u"), "", SV_ERROR_FORMAT, "not integers");
}

static int32_t read_once(void *from) {
    sv_table *table;
    const int32_t status = read_with(from, NULL, &table);
    sv_table_destroy(table);
    return status;
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(read_once, shop());
}

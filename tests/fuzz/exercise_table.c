#include "fuzz/checks.h"

#include "base/matrix.h"
#include "base/numbers.h"
#include "data/cell.h"
#include "data/schema.h"

#include <math.h>

/* Sparse rows may have far too many cells to visit. */
static int64_t visited_columns(const sv_matrix *data) {
    return sv_is_sparse(data) ? sv_min(data->columns, 1 + 10000 / data->rows) : data->columns;
}

static void inspect_rows(const sv_table *table, bool from_text) {
    const sv_matrix *data = sv_table_matrix(table);
    EXPECT(sv_matrix_check(sv_table_attributes(table), 0) == SV_OK);
    EXPECT(sv_check_row_weights(sv_table_row_weights(table), data->rows) == SV_OK);
    const int64_t *labels = sv_table_labels(table);
    for (int64_t row = 0; row < data->rows; row++) {
        for (int64_t column = 0; column < visited_columns(data); column++)
            EXPECT(!isinf(sv_matrix_at(data, row, column)) || !from_text);
        if (sv_table_ids(table))
            expect_text(sv_table_ids(table)[row]);
        if (labels)
            expect_text(sv_table_label_texts(table)[row]);
        EXPECT(!labels || (labels[row] >= -1 && labels[row] < sv_table_classes(table)));
    }
}

static void inspect_texts(const sv_table *table) {
    const char *const *names = sv_table_column_names(table);
    for (int64_t column = 0; column < sv_table_matrix(table)->columns; column++) {
        expect_text(names[column]);
        EXPECT(*names[column] && (column == 0 || strcmp(names[column], names[0]) != 0));
    }
    for (int64_t code = 0; code < sv_table_classes(table); code++)
        expect_text(sv_table_class_names(table)[code]);
    for (int64_t i = 0; sv_table_skipped_name(table, i); i++)
        expect_text(sv_table_skipped_reason(table, i));
    for (int64_t i = 0; sv_table_note(table, i); i++)
        expect_text(sv_table_note(table, i));
}

static void inspect_typed(const sv_schema *schema, const sv_matrix *data, int64_t rows) {
    EXPECT(data->rows == rows && data->columns == sv_schema_columns(schema));
    for (int64_t column = 0; column < data->columns; column++) {
        const sv_field *field = &schema->fields[column];
        expect_text(sv_schema_name(schema, column));
        for (int64_t level = 0; level < field->levels; level++)
            expect_text(sv_schema_level(schema, column, level));
        for (int64_t row = 0; field->levels > 0 && row < rows; row++)
            EXPECT(isnan(sv_matrix_at(data, row, column)) ||
                   sv_level_of(field, sv_matrix_at(data, row, column)) >= 0);
    }
}

static void inspect_columns(const sv_table *table) {
    const int64_t rows = sv_table_matrix(table)->rows;
    inspect_typed(sv_table_schema(table), sv_table_attributes(table), rows);
    if (sv_table_descriptions(table))
        inspect_typed(sv_table_description_schema(table), sv_table_descriptions(table), rows);
    int64_t attributes = 0;
    for (int64_t column = 0; column < sv_table_width(table); column++) {
        const char *role = sv_table_column_info(table, column, "role");
        const bool left_out = !strcmp(role, "skipped") || !strcmp(role, "description");
        expect_text(sv_table_column_info(table, column, "name"));
        EXPECT(left_out == (sv_table_column_info(table, column, "reason") != NULL));
        EXPECT(!strcmp(role, "skipped") || sv_table_column_info(table, column, "kind"));
        attributes += !strcmp(role, "attribute");
    }
    EXPECT(attributes == sv_table_attributes(table)->columns);
}

/* With its own schema, a file gives the same cells. */
static void read_again(const uint8_t *bytes, size_t size, sv_options *options, const sv_table *table) {
    sv_table *again;
    EXPECT(sv_options_set_schema(options, sv_table_schema(table)) == SV_OK);
    if (accepted(sv_table_parse(bytes, (int64_t)size, options, &again))) {
        inspect_columns(again);
        const sv_matrix *first = sv_table_attributes(table), *second = sv_table_attributes(again);
        EXPECT(first->columns == second->columns);
        for (int64_t row = 0; first->rows == second->rows && row < first->rows; row++)
            for (int64_t column = 0; column < visited_columns(first); column++) {
                const double a = sv_matrix_at(first, row, column), b = sv_matrix_at(second, row, column);
                EXPECT(a == b || (isnan(a) && isnan(b)));
            }
    }
    sv_table_destroy(again);
    EXPECT(sv_options_set_schema(options, NULL) == SV_OK);
}

static void inspect(int32_t status, sv_table *table, const char *format) {
    EXPECT(accepted(status) == (table != NULL));
    if (table) {
        inspect_rows(table, !sv_is_one_of(format, "npy fcs auto"));
        inspect_texts(table);
        inspect_columns(table);
    }
    sv_table_destroy(table);
}

void exercise_table(const uint8_t *bytes, size_t size, const char *format) {
    static const char *const settings[][2] = {{"format", "auto"},
                                              {"label", "2"},
                                              {"id", "1"},
                                              {"weight", "2"},
                                              {"label", "a"},
                                              {"columns", "3,1,2"},
                                              {"ignore", "2"},
                                              {"header", "yes"},
                                              {"header", "no"},
                                              {"skip", "1"},
                                              {"footer", "1"},
                                              {"decimal", "comma"},
                                              {"na", "0,x"},
                                              {"delimiter", "space"},
                                              {"encoding", "latin1"},
                                              {"encoding", "UTF-16"},
                                              {"label", "1"},
                                              {"header", "units"},
                                              {"kind", "1=category,2=flag"},
                                              {"kind", "2=ordinal:a,b,1,1=id"},
                                              {"kind", "1=date:mdy"},
                                              {"kind", "*=ordinal"},
                                              {"kind", "2=text,1=number"},
                                              {"keep", "1,2,q"},
                                              {"categories", "use"},
                                              {"categories", "describe"},
                                              {"missing_codes", "no"},
                                              {"columns", "1"}};
    static const char *const model[] = {"b", "a"};
    sv_options *options;
    sv_table *table;
    EXPECT(sv_options_create(&options) == SV_OK && sv_options_set(options, "format", format) == SV_OK);

    int64_t choice = sum_of(bytes, (int64_t)size);
    int32_t status = sv_table_parse(bytes, (int64_t)size, options, &table);
    if (table)
        read_again(bytes, size, options, table);
    inspect(status, table, format);
    for (int i = 0; i < 2; i++, choice /= SV_COUNT(settings)) {
        const char *const *setting = settings[choice % SV_COUNT(settings)];
        EXPECT(sv_options_set(options, setting[0], setting[1]) == SV_OK);
    }
    status = size % 4 ? sv_table_parse(bytes, (int64_t)size, options, &table)
                      : sv_table_parse_columns(bytes, (int64_t)size, model, SV_COUNT(model), options, &table);
    inspect(status, table, "auto");
    sv_options_destroy(options);
}

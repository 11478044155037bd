#include "fuzz/checks.h"

#include "base/matrix.h"
#include "base/numbers.h"

#include <math.h>

static void inspect_rows(const sv_table *table, bool from_text) {
    const sv_matrix *data = sv_table_matrix(table);
    EXPECT(sv_matrix_check(sv_table_attributes(table), 0) == SV_OK);
    EXPECT(sv_check_row_weights(sv_table_row_weights(table), data->rows) == SV_OK);
    const int64_t *labels = sv_table_labels(table);
    for (int64_t row = 0; row < data->rows; row++) {
        for (int64_t column = 0; column < data->columns; column++)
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

static void inspect(int32_t status, sv_table *table, const char *format) {
    EXPECT(accepted(status) == (table != NULL));
    if (table) {
        inspect_rows(table, strcmp(format, "npy") != 0 && strcmp(format, "auto") != 0);
        inspect_texts(table);
    }
    sv_table_destroy(table);
}

void exercise_table(const uint8_t *bytes, size_t size, const char *format) {
    static const char *const settings[][2] = {
        {"format", "auto"},     {"label", "2"},         {"id", "1"},
        {"weight", "2"},        {"label", "a"},         {"columns", "3,1,2"},
        {"ignore", "2"},        {"header", "yes"},      {"header", "no"},
        {"skip", "1"},          {"footer", "1"},        {"decimal", "comma"},
        {"na", "0,x"},          {"delimiter", "space"}, {"encoding", "latin1"},
        {"encoding", "UTF-16"}, {"label", "1"},         {"header", "units"}};
    static const char *const model[] = {"b", "a"};
    sv_options *options;
    sv_table *table;
    EXPECT(sv_options_create(&options) == SV_OK && sv_options_set(options, "format", format) == SV_OK);

    int64_t choice = sum_of(bytes, (int64_t)size);
    int32_t status = sv_table_parse(bytes, (int64_t)size, options, &table);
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

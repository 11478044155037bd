/* The parts of the readable summary that are about layers and a target. */
#include "summary.h"

enum { MOST_NAMED = 6, MOST_LINES = 40 };

static const char *members_of(const sv_summary *found, int layer) {
    const int64_t count = sv_summary_count(found, format_text("layers/%d/columns", layer));
    const char *names[MOST_NAMED];
    for (int i = 0; i < MOST_NAMED; i++)
        names[i] = TEXT_AT(found, "layers/%d/columns/%d", layer, i);
    if (count <= MOST_NAMED)
        return joined(names, count, ", ");
    return format_text("%s, from %s to %s", counted(count, "column"), names[0],
                       TEXT_AT(found, "layers/%d/columns/%" PRId64, layer, count - 1));
}

void print_layers(const job *work, const sv_summary *found) {
    const int64_t layers = sv_summary_count(found, "layers");
    for (int layer = 0; layers > 1 && layer < layers && layer < MOST_LINES; layer++)
        print_list_item(layer == 0 ? "layers" : "",
                        format_text("%s, weight %g: %s", TEXT_AT(found, "layers/%d/name", layer),
                                    REAL_AT(found, "layers/%d/weight", layer), members_of(found, layer)));
    if (layers > MOST_LINES)
        PRINT_ITEM("", "and %" PRId64 " more", layers - MOST_LINES);
    const char *weights[MOST_LINES];
    int64_t count = 0;
    for (int64_t column = 0; work->table && column < work->columns; column++)
        if (sv_schema_weight(work->schema, column) != 1 && count++ < MOST_LINES)
            weights[count - 1] =
                format_text("%s %g", column_name(work, column), sv_schema_weight(work->schema, column));
    if (count > 0)
        PRINT_ITEM("column weights", "%s%s", joined(weights, count < MOST_LINES ? count : MOST_LINES, ", "),
                   count > MOST_LINES ? format_text(" and %" PRId64 " more", count - MOST_LINES) : "");
}

void print_prediction_summary(const sv_summary *found) {
    const char *name = sv_summary_text(found, "prediction/target");
    if (!name)
        return;
    const int64_t classes = WHOLE_AT(found, "prediction/classes");
    printf("\nPredicting %s: %s\n", printable(name), classes > 0 ? counted(classes, "class") : "a number");
    print_measure(found, "prediction_accuracy");
    print_measure(found, "log_loss");
    print_measure(found, "rmse");
    print_measure(found, "r_squared");
}

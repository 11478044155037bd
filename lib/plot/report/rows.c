/* The rows: all of them if they fit, and otherwise the marked ones and a seeded sample. */
#include "plot/report/report.h"

#include "base/matrix.h"
#include "base/options.h"
#include "base/random.h"
#include "plot/segments.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { MOST_ROWS = 50000, MOST_MARKED = 400, PLACE_DIGITS = 6 };

typedef struct row_writer {
    const sv_report *report;
    sv_buffer *json;
    bool *is_written; /* by the scene's row */
    int64_t count;
    sv_classes metaclusters; /* of no rows, unless a grid map has clusters */
} row_writer;

/* Exact, so that a saved selection has the table's own values; a float 0.1 stays 0.1. */
static void write_cell(sv_buffer *json, double value, int64_t type) {
    if (type == SV_FLOAT64)
        sv_json_real(json, NULL, value);
    else
        sv_json_float(json, NULL, (float)value);
}

/* Its index, or [index, name] unless the column lists the whole name. */
static void write_level(const sv_report *report, const sv_key *listed, double cell, sv_buffer *json) {
    const int64_t level = sv_level_of(&(sv_field){.levels = listed->classes.count}, cell);
    char number[SV_REAL_BYTES];
    const char *name = level < 0 ? "" : sv_class_name(&listed->classes, level, number);
    if (level < 0 || (sv_key_entry_of(listed, level) >= 0 && (int64_t)strlen(name) <= report->name_bytes)) {
        sv_json_real(json, NULL, level < 0 ? NAN : cell);
        return;
    }
    sv_json_open(json, NULL, "[");
    sv_json_integer(json, NULL, level);
    sv_json_text(json, NULL, name);
    sv_json_close(json, "]");
}

static void write_class(sv_buffer *json, const sv_classes *classes, int64_t row) {
    char number[SV_REAL_BYTES];
    const bool has_one = classes->of_row && classes->of_row[row] >= 0;
    sv_json_text(json, NULL, has_one ? sv_class_name(classes, classes->of_row[row], number) : NULL);
}

/* As [row, id, x, y, label, cluster, subgroup, probability, leaf, distance, [values]], and then any
 * metacluster. */
static void write_row(const sv_report *report, const sv_classes *metaclusters, int64_t row, sv_buffer *json) {
    const sv_plot *plot = &report->plot;
    const bool is_new = row >= report->scene.rows;
    const sv_plot_rows *source = is_new ? &plot->new_rows : &plot->rows;
    const sv_classes none = {0}, subgroups = {.of_row = report->subgroups, .first = 1};
    const int digits = report->scene.map ? PLACE_DIGITS : DBL_DIG;
    char number[SV_REAL_BYTES];
    sv_json_open(json, NULL, "[");
    sv_json_integer(json, NULL, row);
    sv_json_text(json, NULL, source->ids ? sv_scene_id(&report->scene, row, number) : NULL);
    sv_json_rounded(json, NULL, report->x[row], digits);
    sv_json_rounded(json, NULL, report->y[row], digits);
    write_class(json, is_new ? &none : &plot->labels, row);
    write_class(json, is_new && !report->clusters ? &none : &plot->clusters, row);
    write_class(json, &subgroups, row);
    sv_json_rounded(json, NULL, report->probabilities ? report->probabilities[row] : NAN, 3);
    sv_json_real(json, NULL, report->leaves && report->leaves[row] >= 0 ? (double)report->leaves[row] : NAN);
    sv_json_rounded(json, NULL, report->distances ? report->distances[row] : NAN, 3);
    sv_json_open(json, NULL, "[");
    for (int64_t i = 0; i < report->column_count; i++) {
        const sv_page_column *column = &report->columns[i];
        const double cell = sv_scene_cell(&report->scene, row, column->index);
        if (column->levels.classes.count > 0)
            write_level(report, &column->levels, cell, json);
        else
            write_cell(json, cell,
                       sv_cell_type(is_new ? &source->data : &report->scene.columns[column->index].cells));
    }
    sv_json_close(json, "]");
    if (metaclusters->of_row && !is_new && metaclusters->of_row[row] >= 0)
        sv_json_integer(json, NULL, metaclusters->of_row[row] + 1);
    sv_json_close(json, "]");
}

/* False if there is no room for it. */
static bool add_row(row_writer *writer, int64_t row, int64_t most_rows, int64_t most_bytes) {
    if (writer->is_written[row])
        return true;
    const int64_t size = writer->json->size;
    write_row(writer->report, &writer->metaclusters, row, writer->json);
    if (writer->count >= most_rows || writer->json->size > most_bytes) {
        writer->json->size = size;
        return false;
    }
    writer->count++;
    writer->is_written[row] = true;
    return true;
}

/* Rows `first` to `end - 1` in a shuffled order, so that wherever room runs out they are a fair sample. */
static void add_sample(row_writer *writer, int64_t first, int64_t end, int64_t most_rows,
                       int64_t most_bytes) {
    if (first == end)
        return;
    sv_random random =
        sv_random_stream(sv_option_integer(writer->report->options, "seed", 0), "report", first);
    const sv_shuffle shuffle = sv_shuffle_of(&random, end - first);
    for (int64_t position = 0; position < end - first; position++)
        if (!add_row(writer, first + sv_shuffle_at(&shuffle, position), most_rows, most_bytes))
            return;
}

/* The page names rows by itself where it has room, so marks count only when asked for. */
static int32_t add_marked(row_writer *writer, int64_t most_bytes) {
    sv_choice marks = {0};
    if (sv_option_text(writer->report->scene.options, "mark"))
        SV_TRY(sv_scene_marks(&writer->report->scene, MOST_MARKED, &marks));
    for (int64_t mark = 0; mark < marks.count; mark++)
        add_row(writer, marks.items[mark], MOST_ROWS, most_bytes);
    return SV_OK;
}

int32_t sv_report_rows(const sv_report *report, int64_t most_bytes, sv_buffer *json) {
    const sv_scene *scene = &report->scene;
    row_writer writer = {report, json, SV_NEW(scene->pool, scene->all_rows, bool), .count = 0};
    SV_TRY(scene->pool->status);
    if (sv_has_metaclusters(scene))
        SV_TRY(sv_row_metaclusters(scene, &writer.metaclusters));
    sv_json_integer(json, "rowCount", scene->rows);
    sv_json_integer(json, "newRowCount", scene->all_rows - scene->rows);
    sv_json_flag(json, "hasIds", report->plot.rows.ids != NULL);
    sv_json_flag(json, "isMarkAsked", sv_option_text(scene->options, "mark") != NULL);

    const int64_t halfway = (json->size + most_bytes) / 2;
    sv_json_open(json, "rows", "[");
    SV_TRY(add_marked(&writer, halfway));
    const int64_t marked = writer.count;
    add_sample(&writer, scene->rows, scene->all_rows, MOST_ROWS / 2, halfway);
    add_sample(&writer, 0, scene->rows, MOST_ROWS, most_bytes);
    add_sample(&writer, scene->rows, scene->all_rows, MOST_ROWS, most_bytes);
    sv_json_close(json, "]");
    sv_json_integer(json, "markedCount", marked);
    if (writer.count == 0)
        return SV_FAIL(SV_ERROR_LIMIT,
                       "the names or levels are so long that no row fits in a report of 5 MB");
    return SV_OK;
}

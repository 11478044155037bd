/* --export: the map's units as CSV, or in another tool's format. */
#include "csv.h"
#include "job.h"
#include "sink.h"

/* An array is NULL where the map or the command has none. */
typedef struct unit_table {
    const job *work;
    double *x, *y, *heights, *weights; /* the last by feature */
    int64_t *hits, *labels;
    int64_t term_count, *terms; /* in place of the weights */
} unit_table;

/* The prefix keeps these apart from attributes called x and y. */
static void print_own_heading(csv *out, const job *work, const char *heading) {
    bool is_taken = false;
    for (int64_t column = 0; column < work->columns; column++)
        is_taken |= same(heading, column_name(work, column));
    csv_text(out, is_taken ? format_text("map_%s", heading) : heading);
}

static void print_headings(csv *out, const unit_table *units) {
    const char *headings[] = {"unit",
                              "unit_x",
                              "unit_y",
                              units->hits ? "unit_hits" : NULL,
                              units->heights ? "unit_umatrix" : NULL,
                              units->labels ? "unit_label" : NULL};
    for (int i = 0; i < COUNT(headings); i++)
        if (headings[i])
            print_own_heading(out, units->work, headings[i]);
    for (int64_t term = 0; term < units->term_count; term++)
        csv_text(out, format_text("term_%" PRId64, term + 1));
    for (int64_t feature = 0; units->weights && feature < sv_map_features(units->work->map); feature++)
        csv_text(out, sv_map_feature_name(units->work->map, feature));
    if (units->work->metaclusters)
        print_own_heading(out, units->work, "unit_metacluster");
    csv_end_line(out);
}

static void print_weights(csv *out, const job *work, const double *weights) {
    for (int64_t feature = 0; feature < sv_map_features(work->map); feature++) {
        if (same(sv_schema_kind(work->schema, sv_map_feature_column(work->map, feature)), "date"))
            csv_date(out, weights[feature]);
        else
            csv_exact(out, weights[feature], SV_FLOAT64);
    }
}

static int32_t print_units(FILE *file, const void *context) {
    const unit_table *units = context;
    const job *work = units->work;
    csv out = csv_start(file);
    print_headings(&out, units);
    for (int64_t unit = 0; unit < sv_map_units(work->map) && !ferror(file); unit++) {
        csv_index(&out, unit, 0);
        csv_rounded(&out, units->x[unit]);
        csv_rounded(&out, units->y[unit]);
        if (units->hits)
            csv_index(&out, units->hits[unit], 0);
        if (units->heights)
            csv_exact(&out, units->heights[unit], SV_FLOAT64);
        if (units->labels)
            csv_text(&out, sv_map_class_name(work->map, units->labels[unit]));
        for (int64_t term = 0; term < units->term_count; term++)
            csv_text(&out, sv_map_feature_name(work->map, units->terms[unit * units->term_count + term]));
        if (units->weights)
            print_weights(&out, work, units->weights + unit * sv_map_features(work->map));
        if (work->metaclusters)
            csv_index(&out, work->metaclusters[unit], 1);
        csv_end_line(&out);
    }
    return SV_OK;
}

static int32_t write_units(const job *work, const char *path) {
    const int64_t count = sv_map_units(work->map), terms = work->asked->top_terms;
    const unit_table units = {.work = work,
                              .x = NEW(count, double),
                              .y = NEW(count, double),
                              .heights = sv_map_is_polar(work->map) ? NULL : NEW(count, double),
                              .weights = terms ? NULL : NEW(count * sv_map_features(work->map), double),
                              .term_count = terms,
                              .terms = terms ? NEW(count * terms, int64_t) : NULL,
                              .hits = work->data ? NEW(count, int64_t) : NULL,
                              .labels = sv_map_classes(work->map) > 0 ? NEW(count, int64_t) : NULL};
    CALL(sv_map_positions(work->map, units.x, units.y));
    CALL(terms ? sv_map_top_features(work->map, terms, units.terms)
               : sv_map_feature_weights(work->map, units.weights));
    if (units.heights)
        CALL(sv_map_umatrix(work->map, units.heights));
    if (units.hits)
        CALL(sv_map_hits(work->map, work->data, units.hits));
    if (units.labels)
        CALL(sv_map_unit_labels(work->map, units.labels));
    return write_stream(path, print_units, &units);
}

int32_t write_export(const job *work, const output_file *file) {
    if (same(file->extension, "csv"))
        return write_units(work, file->path);
    sv_buffer *text;
    CALL(sv_map_export(work->map, file->extension, work->data, &text));
    return write_buffer(file->path, text);
}

/* --out and --fill: a CSV line for each row. */
#include "prediction.h"
#include "progress.h"

#include <math.h>

/* One piece of the table's rows, with what has been computed for them. */
typedef struct piece {
    int64_t first;
    sv_matrix rows;
    double *radius, *angle, *filled;
    int64_t *sector, *top_attribute, *unit, *predicted;
    predictions *targets;    /* NULL unless the map is supervised */
    double *unit_x, *unit_y; /* of the map's units */
} piece;

/* The cells between a row's id and its label. */
typedef struct row_format {
    const job *work;
    const char *const *headings;
    int64_t heading_count;
    int32_t (*compute)(const job *work, piece *part);
    void (*print)(csv *out, const job *work, const piece *part, int64_t row);
    piece room;
    bool adds_cluster; /* after the label, as are the predicted class and the scores */
    bool adds_scores;
    const char **segment_names;  /* NULL without clusters */
    const int64_t *metaclusters; /* by unit, or NULL */
} row_format;

static int32_t compute_polar(const job *work, piece *part) {
    return sv_project_polar_features(work->map, &part->rows, part->radius, part->angle, part->sector,
                                     part->top_attribute);
}

static void print_polar(csv *out, const job *work, const piece *part, int64_t row) {
    csv_rounded(out, part->radius[row]);
    csv_rounded(out, part->angle[row]);
    csv_text(out, sv_map_feature_name(work->map, part->sector[row]));
    csv_text(out, sv_map_feature_name(work->map, part->top_attribute[row]));
    csv_rounded(out, part->radius[row] * cos(part->angle[row]));
    csv_rounded(out, part->radius[row] * sin(part->angle[row]));
}

static int32_t compute_grid(const job *work, piece *part) {
    const int32_t status = sv_map_winners(work->map, &part->rows, part->unit, NULL);
    if (status == SV_OK && part->targets)
        return sv_map_predict(work->map, &part->rows, part->targets->predicted, part->targets->probabilities);
    return status == SV_OK && part->predicted ? sv_map_classify(work->map, &part->rows, part->predicted)
                                              : status;
}

static void print_grid(csv *out, const job *work, const piece *part, int64_t row) {
    (void)work;
    const int64_t unit = part->unit[row];
    csv_index(out, unit, 0);
    csv_rounded(out, unit < 0 ? NAN : part->unit_x[unit]);
    csv_rounded(out, unit < 0 ? NAN : part->unit_y[unit]);
}

static void print_cluster(csv *out, const job *work, const piece *part, int64_t row) {
    const grouping *groups = &work->groups;
    row += part->first;
    csv_index(out, groups->clusters[row], 1);
    csv_rounded(out, groups->probabilities ? groups->probabilities[row] : NAN);
    csv_index(out, groups->probabilities ? groups->subgroups[row] : -1, 1);
}

static int32_t compute_filled(const job *work, piece *part) {
    return sv_map_fill(work->map, &part->rows, part->filled);
}

static void print_filled(csv *out, const job *work, const piece *part, int64_t row) {
    for (int64_t column = 0; column < work->columns; column++)
        csv_cell(out, work->schema, column, part->filled[row * work->columns + column], work->data->type);
}

/* Programs that read CSV by name would confuse two columns that share one. */
static const char *distinct_heading(const row_format *form, const char *prefix, const char *name) {
    bool is_taken =
        (form->adds_cluster && same(name, "cluster")) || (form->room.predicted && same(name, "predicted")) ||
        (form->metaclusters && same(name, "metacluster")) || (same(prefix, "label") && same(name, "id")) ||
        (form->adds_scores &&
         has_word(form->segment_names ? "segment segment_name distance outlier" : "distance outlier", name));
    is_taken |= is_prediction_heading(form->room.targets, name);
    for (int64_t i = 0; i < form->heading_count; i++)
        is_taken |= same(name, form->headings[i]);
    return is_taken ? format_text("%s_%s", prefix, name) : name;
}

/* NULL if there are no labels, or if they are the samples, which have a column anyway. */
static const char *label_heading(const job *work) {
    const char *name = sv_table_label_name(whole_table(work));
    return work->files && same(name, sample_heading(work)) ? NULL : name;
}

static void print_headings(csv *out, const row_format *form) {
    csv_text(out, distinct_heading(form, "row", "id"));
    if (form->work->files)
        csv_text(out, sample_heading(form->work));
    for (int64_t i = 0; i < form->heading_count; i++)
        csv_text(out, form->headings[i]);
    if (label_heading(form->work))
        csv_text(out, distinct_heading(form, "label", label_heading(form->work)));
    if (form->adds_cluster)
        csv_text(out, "cluster");
    if (form->room.predicted)
        csv_text(out, "predicted");
    if (form->room.targets)
        print_prediction_headings(
            out, form->room.targets,
            distinct_heading(form, "label", column_name(form->work, form->room.targets->target)));
    if (form->segment_names)
        csv_text(out, "segment");
    if (form->adds_scores) {
        csv_text(out, "distance");
        csv_text(out, "outlier");
    }
    if (form->segment_names)
        csv_text(out, "segment_name");
    if (form->metaclusters)
        csv_text(out, "metacluster");
    csv_end_line(out);
}

/* A map without a limit, such as another tool's codebook, leaves the distance empty. */
static void print_scores(csv *out, const row_format *form, int64_t row) {
    const job *work = form->work;
    const double distance = work->distances ? work->distances[row] : NAN;
    const int64_t segment = form->segment_names ? work->groups.segments[row] : -1;
    if (form->segment_names)
        csv_index(out, segment, 1);
    csv_rounded(out, distance);
    csv_index(out, isnan(distance) ? -1 : distance > 1, 0);
    if (form->segment_names)
        csv_text(out, segment < 0 ? NULL : form->segment_names[segment]);
}

static int32_t name_segments(const sv_hsom *hsom, row_format *form) {
    const int64_t count = sv_hsom_segments(hsom);
    form->segment_names = NEW(count, const char *);
    for (int64_t segment = 0; segment < count; segment++) {
        char *name = NEW(SV_GROUP_NAME_BYTES, char);
        CALL(sv_hsom_group_name(hsom, count, segment, name));
        form->segment_names[segment] = name;
    }
    return SV_OK;
}

static void print_piece(csv *out, const row_format *form, const piece *part) {
    const job *work = form->work;
    const char *const *ids = sv_table_ids(work->table);
    const char *const *labels = sv_table_label_texts(work->table);
    const bool adds_label = label_heading(work);
    for (int64_t row = 0, at = part->first; row < part->rows.rows; row++, at++) {
        int64_t in_file = at;
        const int64_t file = file_of_row(work, &in_file);
        if (ids)
            csv_text(out, ids[at]);
        else
            csv_index(out, in_file, 1);
        if (work->files)
            csv_text(out, sv_files_sample(work->files, file));
        form->print(out, work, part, row);
        if (adds_label)
            csv_text(out, labels ? labels[at] : NULL);
        if (form->adds_cluster)
            csv_index(out, work->groups.clusters[at], 1);
        if (part->predicted)
            csv_text(out, sv_map_class_name(work->map, part->predicted[row]));
        if (part->targets)
            print_prediction(out, part->targets, &part->rows, row);
        if (form->adds_scores)
            print_scores(out, form, at);
        if (form->metaclusters)
            csv_index(out, part->unit[row] < 0 ? -1 : form->metaclusters[part->unit[row]], 1);
        csv_end_line(out);
    }
}

static int32_t print_lines(FILE *file, const row_format *form) {
    csv out = csv_start(file);
    for (piece part = form->room; part.first < form->work->data->rows && !ferror(file);
         part.first += part.rows.rows) {
        part.rows = piece_of(form->work, part.first);
        if (form->compute)
            TRY(reported_from(form->work, part.first, form->compute(form->work, &part)));
        if (file == stdout) /* which may be the bar's terminal */
            clear_progress();
        else
            show_progress(NULL, "writing rows", (double)part.first / (double)form->work->data->rows);
        if (part.first == 0 && form->work->file == 0)
            print_headings(&out, form);
        print_piece(&out, form, &part);
    }
    return SV_OK;
}

static row_format polar_format(int64_t rows) {
    static const char *const headings[] = {"radius", "angle", "sector", "top_attribute", "x", "y"};
    return (row_format){.headings = headings,
                        .heading_count = COUNT(headings),
                        .compute = compute_polar,
                        .print = print_polar,
                        .room = {.radius = NEW(rows, double),
                                 .angle = NEW(rows, double),
                                 .sector = NEW(rows, int64_t),
                                 .top_attribute = NEW(rows, int64_t)}};
}

static row_format grid_format(int64_t rows, int64_t units, bool classifies) {
    static const char *const headings[] = {"unit", "x", "y"};
    return (row_format){.headings = headings,
                        .heading_count = COUNT(headings),
                        .compute = compute_grid,
                        .print = print_grid,
                        .room = {.unit = NEW(rows, int64_t),
                                 .predicted = classifies ? NEW(rows, int64_t) : NULL,
                                 .unit_x = NEW(units, double),
                                 .unit_y = NEW(units, double)}};
}

static row_format cluster_format(void) {
    static const char *const headings[] = {"cluster", "probability", "subgroup"};
    return (row_format){.headings = headings, .heading_count = COUNT(headings), .print = print_cluster};
}

static int32_t print_rows(const job *work, FILE *file) {
    const int64_t rows = piece_of(work, 0).rows;
    row_format form = !work->map ? cluster_format()
                      : sv_map_is_polar(work->map)
                          ? polar_format(rows)
                          : grid_format(rows, sv_map_units(work->map), flag_value(work->asked, "classify"));
    form.work = work;
    form.adds_cluster = work->map && work->groups.clusters;
    form.adds_scores = true;
    form.room.targets = new_predictions(work, rows);
    form.metaclusters = work->metaclusters;
    if (work->hsom)
        TRY(name_segments(work->hsom, &form));
    if (form.room.unit_x)
        CALL(sv_map_positions(work->map, form.room.unit_x, form.room.unit_y));
    return print_lines(file, &form);
}

int32_t write_rows(const job *work, const output_file *file) {
    return write_every_row(work, file->path, print_rows);
}

static int32_t print_filled_rows(const job *work, FILE *file) {
    const char **headings = NEW(work->columns, const char *);
    for (int64_t column = 0; column < work->columns; column++)
        headings[column] = column_name(work, column);
    const row_format form = {.work = work,
                             .headings = headings,
                             .heading_count = work->columns,
                             .compute = compute_filled,
                             .print = print_filled,
                             .room = {.filled = NEW(piece_of(work, 0).rows * work->columns, double)}};
    return print_lines(file, &form);
}

int32_t write_filled(const job *work, const output_file *file) {
    return write_every_row(work, file->path, print_filled_rows);
}

/* Several inputs: where each row came from, the writing of every row, and --shares. */
#include "csv.h"
#include "job.h"
#include "progress.h"
#include "sink.h"

#include <math.h>

int32_t read_files(job *work, sv_options *options) {
    const request *asked = work->asked;
    CALL(sv_options_set(options, "seed", flag_value(asked, "seed")));
    CALL(sv_files_read(asked->input_paths, asked->input_count, options, &work->files));
    work->table = sv_files_table(work->files);
    work->file_starts = NEW(asked->input_count + 1, int64_t);
    for (int file = 0; file < asked->input_count; file++) {
        work->file_starts[file + 1] = work->file_starts[file] + sv_files_drawn_rows(work->files, file);
        work->is_drawn |= sv_files_drawn_rows(work->files, file) < sv_files_rows(work->files, file);
    }
    for (const output_file *file = asked->outputs;
         work->is_drawn && file < asked->outputs + asked->output_count; file++)
        if (same(file->flag, "export") && same(file->extension, "bm"))
            return FAIL(MISUSE, "--export %s needs every row at once: give --draw 0", file->path);
    return SV_OK;
}

const sv_table *whole_table(const job *work) {
    return work->files ? sv_files_table(work->files) : work->table;
}

const char *sample_heading(const job *work) {
    const sv_table *table = sv_files_table(work->files);
    if (sv_table_attributes(table)->type == SV_SPARSE)
        return sv_schema_name(sv_table_description_schema(table), 0);
    return sv_table_column_info(table, sv_table_width(table) - 1, "name");
}

const char *rows_in_words(const job *work) {
    int64_t all = 0;
    for (int64_t file = 0; file < sv_files_count(work->files); file++)
        all += sv_files_rows(work->files, file);
    const char *held = counted(work->data->rows, "row");
    return work->is_drawn ? format_text("%s drawn from %s", held, counted(all, "row")) : held;
}

int64_t file_of_row(const job *work, int64_t *row) {
    if (!work->file_starts)
        return work->file;
    int64_t file = 0;
    for (int64_t end = sv_files_count(work->files); file + 1 < end;) {
        const int64_t middle = (file + end) / 2;
        *(work->file_starts[middle] <= *row ? &file : &end) = middle;
    }
    *row -= work->file_starts[file];
    return file;
}

typedef struct printing {
    const job *work;
    row_printer print;
} printing;

static int32_t print_file(job *part, row_printer print, FILE *file) {
    part->data = sv_table_attributes(part->table);
    part->file_starts = NULL;
    part->groups = (grouping){0};
    part->distances = NULL;
    TRY(part->hsom ? assign_clusters(part) : measure_map_distances(part));
    return print(part, file);
}

static int32_t need_model(const job *work) {
    if (work->map || work->hsom)
        return SV_OK;
    return FAIL(MISUSE, "k-means by the cosine distance labels only the rows that were drawn: give --draw 0");
}

static int32_t print_files(FILE *file, const void *context) {
    const printing *task = context;
    const job *work = task->work;
    if (!work->is_drawn)
        return task->print(work, file);
    TRY(need_model(work));
    for (job part = *work; part.file < sv_files_count(work->files) && !ferror(file); part.file++) {
        sv_table *piece;
        CALL(sv_files_piece(work->files, part.file, &piece));
        part.table = piece;
        const void *mark = mark_memory();
        const int32_t status = print_file(&part, task->print, file);
        release_memory_since(mark);
        sv_table_destroy(piece);
        TRY(status);
    }
    return SV_OK;
}

int32_t write_every_row(const job *work, const char *path, row_printer print) {
    return write_stream(path, print_files, &(printing){work, print});
}

/* The samples of one table are the levels of its column `sample`, or else it is one sample itself. */
static int64_t *samples_of_table(const job *work, group_counts *found) {
    const sv_schema *schema = sv_table_description_schema(work->table);
    const sv_matrix *cells = sv_table_descriptions(work->table);
    int64_t *samples = NEW(work->data->rows, int64_t), column = 0;
    while (column < sv_schema_columns(schema) &&
           !(same(sv_schema_name(schema, column), "sample") && sv_schema_levels(schema, column) > 0))
        column++;
    const bool has_column = column < sv_schema_columns(schema);
    found->samples = has_column ? sv_schema_levels(schema, column) : 1;
    found->names = NEW(found->samples, const char *);
    for (int64_t sample = 0; sample < found->samples; sample++)
        found->names[sample] = has_column ? sv_schema_level(schema, column, sample) : input_name(work);
    for (int64_t row = 0; has_column && row < cells->rows; row++) {
        const double level = ((const double *)cells->data)[row * cells->columns + column];
        samples[row] = isnan(level) ? -1 : (int64_t)level;
    }
    return samples;
}

/* The labels of k-means and Ward stand, as in --out. */
static void count_own_labels(const job *work, const int64_t *samples, group_counts *found) {
    const int64_t *labels = work->groups.segments ? work->groups.segments : work->groups.clusters;
    const double *weights = sv_table_row_weights(work->table);
    for (int64_t row = 0; row < work->data->rows; row++) {
        const int64_t sample = samples ? samples[row] : file_of_row(work, &(int64_t){row});
        if (sample >= 0 && labels[row] >= 0)
            found->counts[sample * found->groups + labels[row]] += weights ? weights[row] : 1;
    }
}

static bool wants_shares(const job *work) {
    const request *asked = work->asked;
    bool is_pictured = false;
    for (const output_file *file = asked->outputs; file < asked->outputs + asked->output_count; file++)
        is_pictured |=
            same(file->flag, "plot") && (same(file->view, "samples") || same(file->extension, "html"));
    return flag_value(asked, "shares") || (is_pictured && work->files && work->hsom);
}

int32_t count_shares(job *work) {
    if (!wants_shares(work))
        return SV_OK;
    group_counts *found = &work->shares;
    const int64_t *samples = work->files ? NULL : samples_of_table(work, found);
    if (work->files) {
        found->samples = sv_files_count(work->files);
        found->names = NEW(found->samples, const char *);
        for (int64_t file = 0; file < found->samples; file++)
            found->names[file] = sv_files_sample(work->files, file);
    }
    found->groups = work->map || work->hsom ? sv_counted_groups(work->map, work->hsom) : work->groups.count;
    if (found->groups == 0)
        return FAIL(MISUSE, "--shares needs clusters or a grid map, and %s has neither",
                    work->asked->model_path);
    found->counts = NEW(found->samples * found->groups, double);
    if (work->groups.clusters && !work->groups.probabilities && !work->is_drawn) {
        count_own_labels(work, samples, found);
        return SV_OK;
    }
    TRY(need_model(work));
    show_progress(NULL, "counting rows", 0);
    return reported(work->files ? sv_files_count_groups(work->files, work->map, work->hsom, found->counts)
                                : sv_count_groups(work->map, work->hsom, work->data,
                                                  sv_table_row_weights(work->table), samples, found->samples,
                                                  found->counts));
}

static int32_t print_shares(FILE *file, const void *context) {
    static const char *const headings[] = {"sample", "group", "name", "count", "share"};
    const job *work = context;
    const group_counts *found = &work->shares;
    char(*names)[SV_GROUP_NAME_BYTES] = allocate(found->groups, SV_GROUP_NAME_BYTES);
    for (int64_t group = 0; work->hsom && group < found->groups; group++)
        CALL(sv_hsom_group_name(work->hsom, found->groups, group, names[group]));
    csv out = csv_start(file);
    for (int i = 0; i < COUNT(headings); i++)
        csv_text(&out, headings[i]);
    csv_end_line(&out);
    for (int64_t sample = 0; sample < found->samples; sample++) {
        const double *counts = found->counts + sample * found->groups;
        double total = 0;
        for (int64_t group = 0; group < found->groups; group++)
            total += counts[group];
        for (int64_t group = 0; group < found->groups; group++) {
            csv_text(&out, found->names[sample]);
            csv_index(&out, group, work->map && !work->hsom ? 0 : 1); /* as --out numbers units and groups */
            csv_text(&out, names[group]);
            csv_amount(&out, counts[group], 1);
            csv_rounded(&out, total > 0 ? counts[group] / total : NAN);
            csv_end_line(&out);
        }
    }
    return SV_OK;
}

int32_t write_shares(const job *work, const output_file *file) {
    return write_stream(file->path, print_shares, work);
}

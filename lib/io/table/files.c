/* Several files as one table, and each again as a piece. */
#include "base/numbers.h"
#include "data/column.h"
#include "data/joining.h"
#include "data/table.h"
#include "io/table/reader.h"
#include "io/table/sample_names.h"

#include <somviz/files.h>

#include <stdlib.h>
#include <sys/stat.h>

struct sv_files {
    sv_pool pool;
    int64_t count;
    const char **paths;
    sv_joined_file *parts;
    sv_table *table;
    sv_options *reading; /* of a piece */
    bool sample_shapes;  /* so a piece needs that column too */
};

/* A note that several files have is given once. */
typedef struct shared_note {
    const char *text, *level;
    int64_t first, files;
} shared_note;

typedef struct first_pass {
    sv_joining joining;
    sv_buffer notes;
    const sv_options *given;
    int64_t file;
} first_pass;

enum { MOST_NOTES = 100 };

static int32_t tell_progress(void *user, const char *stage, double fraction) {
    const first_pass *pass = user;
    return pass->given->progress(pass->given->user, stage,
                                 ((double)pass->file + fraction) / (double)pass->joining.count);
}

static int32_t collect_notes(first_pass *pass, const sv_table *file) {
    for (int64_t i = 0; sv_table_note(file, i); i++) {
        const char *text = sv_table_remark_at(file, i).marked;
        shared_note *notes = (shared_note *)pass->notes.data;
        const int64_t count = pass->notes.size / (int64_t)sizeof *notes;
        int64_t known = 0;
        while (known < count && strcmp(notes[known].text, text) != 0)
            known++;
        if (known < count)
            notes[known].files++;
        else if (count <= MOST_NOTES)
            sv_buffer_append(&pass->notes,
                             &(shared_note){sv_pool_text(&pass->joining.whole.pool, text),
                                            sv_table_note_level(file, i), pass->file, 1},
                             sizeof *notes);
        SV_TRY(pass->joining.whole.pool.status);
    }
    return pass->notes.status;
}

static void give_notes(const first_pass *pass) {
    const sv_joining *joining = &pass->joining;
    const shared_note *notes = (const shared_note *)pass->notes.data;
    for (int64_t i = 0; i < pass->notes.size / (int64_t)sizeof *notes; i++) {
        const char *first = joining->parts[notes[i].first].name;
        if (i == MOST_NOTES)
            sv_raw_note(&joining->whole, "further notes on %s and the files after it are left out", first);
        else if (notes[i].files == 1)
            sv_raw_remark(&joining->whole, notes[i].level, "%s: %s", first, notes[i].text);
        else if (notes[i].files == joining->count)
            sv_raw_remark(&joining->whole, notes[i].level, "each file: %s", notes[i].text);
        else
            sv_raw_remark(&joining->whole, notes[i].level, "%s and %" PRId64 " more: %s", first,
                          notes[i].files - 1, notes[i].text);
    }
}

static int32_t join_files(const sv_files *files, first_pass *pass) {
    sv_joining *joining = &pass->joining;
    const sv_options *options = joining->whole.options;
    for (; pass->file < files->count; pass->file++) {
        if (options->progress && options->progress(options->user, "reading", 0))
            return SV_FAIL(SV_ERROR_CANCELLED, "cancelled by the progress callback");
        sv_table *file;
        SV_TRY(sv_read_part(files->paths[pass->file], options, joining, &file));
        const int32_t status = collect_notes(pass, file);
        sv_table_destroy(file);
        SV_TRY(status);
    }
    give_notes(pass);
    SV_TRY(sv_joining_settle(joining));
    if (joining->whole.rows < joining->rows)
        sv_raw_inform(&joining->whole,
                      "drew %" PRId64 " of the %" PRId64
                      " rows to train on and describe, and still places and "
                      "counts them all; " SV_OPTION("draw") " sets how many",
                      joining->whole.rows, joining->rows);
    return SV_OK;
}

/* NULL if there is none, or if it is the sample, which no file has. */
static const char *own_name(const sv_joining *joining, int64_t column) {
    return column >= 0 && column < joining->width && !joining->columns[column].lacking
               ? joining->whole.table->file_names[column]
               : NULL;
}

/* The schema stands for the options that chose and typed the columns. Positions are the first file's, so the
 * columns that serve go by name. */
static int32_t settle_reading(sv_files *files, const sv_joining *joining) {
    static const char *const parsing[] = {"threads",    "missing_codes", "format",      "sheet",
                                          "compensate", "vocabulary",    "first_index", "memory_map",
                                          "encoding",   "delimiter",     "decimal",     "header",
                                          "skip",       "footer",        "use_layers"};
    const sv_raw_table *whole = &joining->whole;
    files->sample_shapes = !joining->is_sparse && whole->settled[joining->width].shapes;
    SV_TRY(sv_options_create(&files->reading));
    for (int64_t i = 0; i < SV_COUNT(parsing); i++)
        if (sv_option_given(whole->options, parsing[i]))
            SV_TRY(sv_options_set(files->reading, parsing[i], sv_option_text(whole->options, parsing[i])));
    SV_TRY(sv_options_set(files->reading, "id", own_name(joining, whole->id)));
    SV_TRY(sv_options_set(files->reading, "label", own_name(joining, whole->label)));
    SV_TRY(sv_options_set(files->reading, "weight", own_name(joining, whole->weight)));
    return sv_options_set_schema(files->reading, &whole->table->schema);
}

static int32_t read_with_copy(sv_files *files, const sv_options *given, int64_t draw, sv_options *options) {
    first_pass pass = {.joining = {.parts = files->parts,
                                   .count = files->count,
                                   .seed = sv_option_integer(given, "seed", 0),
                                   .most_rows = draw},
                       .given = given};
    SV_TRY(sv_options_set(options, "seed", NULL));
    SV_TRY(sv_options_set(options, "draw", NULL));
    SV_TRY(sv_options_set_schema(options, given ? given->schema : NULL));
    SV_TRY(sv_options_set_progress(options, given && given->progress ? tell_progress : NULL, &pass));
    int32_t status = sv_raw_open(&pass.joining.whole, options, NULL, 0);
    if (status == SV_OK)
        status = join_files(files, &pass);
    if (status == SV_OK)
        status = settle_reading(files, &pass.joining);
    sv_joining_release(&pass.joining);
    sv_buffer_release(&pass.notes);
    return sv_raw_close(&pass.joining.whole, status, &files->table);
}

static int32_t read_with(sv_files *files, const sv_options *given, int64_t draw) {
    sv_options *options;
    SV_TRY(sv_options_copy(given, &options));
    const int32_t status = read_with_copy(files, given, draw, options);
    sv_options_destroy(options);
    return status;
}

static int32_t fill(sv_files *files, const char *const *paths, int64_t count, const sv_options *given) {
    files->count = count;
    files->paths = SV_NEW(&files->pool, count, const char *);
    files->parts = SV_NEW(&files->pool, count, sv_joined_file);
    const char **names = SV_NEW(&files->pool, count, const char *);
    SV_TRY(files->pool.status);
    SV_TRY(sv_name_samples(&files->pool, paths, count, names));
    for (int64_t file = 0; file < count; file++) {
        files->paths[file] = sv_pool_text(&files->pool, paths[file]);
        files->parts[file].name = names[file];
    }
    SV_TRY(files->pool.status);
    return read_with(files, given, sv_option_integer(given, "draw", -1));
}

int32_t sv_files_read(const char *const *paths, int64_t count, const sv_options *options, sv_files **files) {
    SV_REQUIRE(files);
    *files = NULL;
    SV_REQUIRE(paths);
    if (count < 1)
        return SV_FAIL(SV_ERROR_ARGUMENT, "there are no files to read");
    for (int64_t i = 0; i < count; i++)
        SV_REQUIRE(paths[i]);
    sv_files *made = NULL;
    SV_TRY(sv_resize(&made, 1, sizeof *made));
    *made = (sv_files){0};
    const int32_t status = fill(made, paths, count, options);
    if (status == SV_OK)
        *files = made;
    else
        sv_files_destroy(made);
    return status;
}

void sv_files_destroy(sv_files *files) {
    if (!files)
        return;
    sv_options_destroy(files->reading);
    sv_table_destroy(files->table);
    sv_pool_release(&files->pool);
    free(files);
}

static const sv_joined_file *part_of(const sv_files *files, int64_t file) {
    static const sv_joined_file none;
    return file >= 0 && file < sv_files_count(files) ? &files->parts[file] : &none;
}

const sv_table *sv_files_table(const sv_files *files) {
    return files ? files->table : NULL;
}

int64_t sv_files_count(const sv_files *files) {
    return files ? files->count : 0;
}

const char *sv_files_sample(const sv_files *files, int64_t file) {
    return part_of(files, file)->name;
}

int64_t sv_files_rows(const sv_files *files, int64_t file) {
    return part_of(files, file)->rows;
}

int64_t sv_files_drawn_rows(const sv_files *files, int64_t file) {
    return part_of(files, file)->kept;
}

/* As a list of one file, with no draw. */
static int32_t read_with_sample(const sv_files *files, int64_t file, sv_table **piece) {
    sv_files one = {.count = 1,
                    .paths = files->paths + file,
                    .parts = &(sv_joined_file){.name = files->parts[file].name}};
    const int32_t status = read_with(&one, files->reading, 0);
    sv_options_destroy(one.reading);
    *piece = one.table;
    return status;
}

int32_t sv_files_piece(const sv_files *files, int64_t file, sv_table **piece) {
    SV_REQUIRE(piece);
    *piece = NULL;
    SV_REQUIRE(files);
    if (file < 0 || file >= files->count)
        return SV_FAIL(SV_ERROR_ARGUMENT, "there is no file %" PRId64 " among %" PRId64, file, files->count);
    const char *path = files->paths[file];
    struct stat facts;
    if (!strcmp(path, "-") || (stat(path, &facts) == 0 && !S_ISREG(facts.st_mode)))
        return SV_FAIL(SV_ERROR_IO,
                       "%s cannot be read twice: save it as a file, or give " SV_BARE_OPTION("draw") "=0",
                       files->parts[file].name);
    SV_TRY(files->sample_shapes ? read_with_sample(files, file, piece)
                                : sv_read_piece(path, files->reading, piece));
    if (sv_table_attributes(*piece)->rows == files->parts[file].rows)
        return SV_OK;
    sv_table_destroy(*piece);
    *piece = NULL;
    return SV_FAIL(SV_ERROR_IO, "%s has changed since it was first read", path);
}

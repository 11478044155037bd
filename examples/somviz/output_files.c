#include "output_files.h"

#include "sink.h"

#include <sys/stat.h>
#include <unistd.h>

/* What a path leads to, through any links: a file, or a name not yet taken in a folder. */
typedef struct identity {
    struct stat status;
    const char *new_name;
    bool is_known;
} identity;

/* `dash` is the descriptor that "-" stands for. */
static identity identity_of(const char *path, int dash) {
    identity place = {.new_name = ""};
    place.is_known = (same(path, "-") ? fstat(dash, &place.status) : stat(path, &place.status)) == 0;
    if (!place.is_known) {
        const char *slash = strrchr(path, '/');
        place.new_name = slash ? slash + 1 : path;
        place.is_known = stat(format_text("%.*s.", (int)(place.new_name - path), path), &place.status) == 0;
    }
    return place;
}

/* A terminal, a socket or /dev/null loses nothing by being used twice. */
static bool collide(identity a, identity b) {
    return a.is_known && b.is_known && a.status.st_dev == b.status.st_dev &&
           a.status.st_ino == b.status.st_ino && same(a.new_name, b.new_name) && !S_ISCHR(a.status.st_mode) &&
           !S_ISSOCK(a.status.st_mode);
}

/* CSV may have any name but one that promises something else, whose file it would also replace. */
#define OTHER_FORMATS \
    "xlsx xlsm xls ods tsv json parquet feather npy npz h5 rds gz zip svg png pdf html model"

static int32_t check_extension(const request *asked, const output_file *file) {
    if (has_word("out fill shares", file->flag) && has_word(OTHER_FORMATS, file->extension))
        return FAIL(MISUSE, "--%s writes CSV, so it cannot write %s; end the name in .csv", file->flag,
                    file->path);
    if (same(file->flag, "model") && has_word("csv xlsx xls svg png pdf html", file->extension))
        return FAIL(MISUSE, "--model writes a model, so it cannot write %s; end the name in .model",
                    file->path);
    if (same(file->flag, "plot") && !has_word("svg png pdf html", file->extension))
        return FAIL(MISUSE, "--plot %s must end in .svg, .png, .pdf or .html", file->path);
    if (same(file->flag, "export") && !has_word("csv cod wts umx bm", file->extension))
        return FAIL(MISUSE, "--export %s must end in .csv, .cod, .wts, .umx or .bm", file->path);
    if (same(file->flag, "export") && same(file->extension, "bm") && !asked->input_path)
        return FAIL(MISUSE, "--export %s needs rows to match: use somviz project", file->path);
    if (same(file->flag, "model") && (same(file->path, "-") || has_word("cod wts", file->extension)))
        return FAIL(MISUSE, "--model needs a file name, and not one in .cod or .wts: --export writes those");
    return SV_OK;
}

static int32_t check_not_an_input(const request *asked, const output_file *file) {
    const bool renews_model = same(file->flag, "model") && asked->action->id == MAP;
    const char *others[] = {renews_model ? NULL : asked->model_path, flag_value(asked, "start-weights"),
                            flag_value(asked, "overlay")};
    for (int i = 0; i < asked->input_count + COUNT(others); i++) {
        const char *input = i < asked->input_count ? asked->input_paths[i] : others[i - asked->input_count];
        if (input && collide(identity_of(input, STDIN_FILENO), identity_of(file->path, STDOUT_FILENO)))
            return FAIL(MISUSE, "--%s %s would overwrite the input %s", file->flag, file->path, input);
    }
    return SV_OK;
}

static int32_t check_not_shared(const request *asked, const output_file *file) {
    const bool is_standard = is_standard_output(file->path);
    if (is_standard && (asked->prints_json || asked->prints_summary))
        return FAIL(MISUSE, "--%s %s and --%s both write to standard output", file->flag, file->path,
                    asked->prints_json ? "json" : "summary");
    for (const output_file *other = asked->outputs; other < file; other++)
        if ((is_standard && is_standard_output(other->path)) ||
            collide(identity_of(other->path, STDOUT_FILENO), identity_of(file->path, STDOUT_FILENO)))
            return FAIL(MISUSE, "--%s %s and --%s %s are the same file", other->flag, other->path, file->flag,
                        file->path);
    return SV_OK;
}

int32_t check_outputs(const request *asked) {
    for (const output_file *file = asked->outputs; file < asked->outputs + asked->output_count; file++) {
        if (!*file->path)
            return FAIL(MISUSE, "--%s needs a file name", file->flag);
        TRY(check_not_an_input(asked, file));
        TRY(check_extension(asked, file));
        TRY(check_not_shared(asked, file));
        TRY(try_creating(file->path));
    }
    return SV_OK;
}

/* somviz: the command line of libsomviz. A run checks what it can, reads, trains, and then writes. */
#include "idle_threads.h"
#include "output_files.h"
#include "progress.h"
#include "sink.h"
#include "summary.h"

#include <stdlib.h>

enum { EXIT_MISUSE = 2 };

static bool finds_clusters(const request *asked) {
    return asked->action->id == CLUSTER || asked->adds_clusters;
}

static int32_t prepare(job *work) {
    const request *asked = work->asked;
    TRY(check_outputs(asked));
    if (asked->model_path)
        TRY(load_model(work));
    if (work->map || asked->action->id == MAP)
        TRY(check_map_flags(work));
    if (finds_clusters(asked))
        TRY(check_cluster_flags(asked));
    TRY(check_pictures(asked));
    if (!asked->input_path)
        return SV_OK;
    TRY(read_table(work));
    TRY(check_attribute_lists(work));
    return flag_value(asked, "overlay") ? read_overlay(work) : SV_OK;
}

static int32_t write_model(const job *work, const output_file *file) {
    sv_buffer *bytes;
    CALL(sv_model_to_bytes(work->map, work->hsom, &bytes));
    return write_buffer(file->path, bytes);
}

/* The model comes first, since it took longest to make. */
static const struct {
    const char *flag;
    int32_t (*write)(const job *work, const output_file *file);
} writers[] = {{"model", write_model},   {"out", write_rows},      {"fill", write_filled},
               {"shares", write_shares}, {"export", write_export}, {"plot", write_picture}};

static int32_t first_failure(int32_t earlier, int32_t later) {
    return earlier != SV_OK ? earlier : later;
}

/* One that fails does not stop the others. */
static int32_t write_output_files(const job *work, bool to_standard_output) {
    const request *asked = work->asked;
    int32_t status = SV_OK;
    for (int i = 0; i < COUNT(writers); i++) {
        for (const output_file *file = asked->outputs; file < asked->outputs + asked->output_count; file++) {
            if (!same(file->flag, writers[i].flag) || is_standard_output(file->path) != to_standard_output)
                continue;
            const int32_t written = writers[i].write(work, file);
            if (written != SV_OK && asked->output_count > 1)
                complain("%s was not written", file->path);
            status = first_failure(status, written);
        }
    }
    return status;
}

/* Standard output comes last, because a reader such as `head` may end the program. */
static int32_t write_results(const job *work) {
    const request *asked = work->asked;
    int32_t status = write_output_files(work, false);
    if (asked->prints_summary || asked->prints_json || !flag_value(asked, "quiet"))
        status = first_failure(status, summarise(work));
    return first_failure(status, write_output_files(work, true));
}

static int32_t run(job *work) {
    const request *asked = work->asked;
    if (flag_value(asked, "quiet"))
        silence_notes();
    else
        enable_progress();
    TRY(prepare(work));
    if (finds_clusters(asked)) /* before the map, which takes longer and would be lost to a failure here */
        TRY(find_clusters(work));
    TRY(choose_segments(work));
    if (work->hsom && work->table)
        TRY(assign_clusters(work));
    if (asked->action->id == MAP)
        TRY(train_map(work));
    if (!work->hsom && work->table)
        TRY(measure_map_distances(work));
    TRY(group_units(work));
    TRY(count_shares(work));
    return write_results(work);
}

int main(int count, char **arguments) {
    use_every_core_again();
    watch_signals();
    request asked;
    job work = {.asked = &asked};
    int32_t status = parse_request(count, arguments, &asked);
    if (status == SV_OK && asked.action)
        status = run(&work);
    clear_progress();
    status = first_failure(status, flush_standard_output());
    sv_hsom_destroy(work.hsom);
    sv_map_destroy(work.map);
    sv_table_destroy(work.lone_table);
    sv_files_destroy(work.files);
    sv_table_destroy(work.overlay);
    release_memory();
    return status == SV_OK ? EXIT_SUCCESS : status == MISUSE ? EXIT_MISUSE : EXIT_FAILURE;
}

/* Training a map. */
#include "job.h"

#include <stdlib.h>

static const char *first_grid_need(const request *asked) {
    if (flag_value(asked, "classify"))
        return "--classify";
    if (asked->top_terms > 0)
        return "--top-terms";
    if (flag_value(asked, "start-weights"))
        return "--start-weights";
    for (const output_file *file = asked->outputs; file < asked->outputs + asked->output_count; file++)
        if (same(file->flag, "export") && !same(file->extension, "csv"))
            return format_text("--export %s", file->path);
        else if (has_word("umatrix planes units shares stars", file->view))
            return format_text("the view %s", file->view);
    return NULL;
}

/* The library refuses such a flag too, but cannot say which --algorithm would take it. */
static int32_t refuse_other_algorithms_flags(const request *asked, const char *algorithm) {
    for (const flag *item = all_flags(); item->name; item++) {
        if (!item->option || !flag_value(asked, item->name) || sv_algorithm_accepts(algorithm, item->option))
            continue;
        const char *takers = NULL;
        for (int64_t index = 0; sv_algorithm_name(index); index++)
            if (sv_algorithm_accepts(sv_algorithm_name(index), item->option))
                takers = takers ? format_text("%s or %s", takers, sv_algorithm_name(index))
                                : sv_algorithm_name(index);
        if (takers)
            return FAIL(MISUSE, "--%s does not apply to %s; it is for --algorithm %s", item->name, algorithm,
                        takers);
    }
    return SV_OK;
}

/* A flag of the program's own that needs a grid map asks for one, as the library's options do. */
static int32_t stated_map_options(const request *asked, sv_options **options) {
    TRY(options_for(asked, "map", options));
    if (flag_value(asked, "algorithm") || !first_grid_need(asked))
        return SV_OK;
    for (const flag *item = all_flags(); item->name; item++)
        if (item->option && flag_value(asked, item->name) && has_word(item->topics, "map") &&
            !sv_algorithm_accepts("som", item->option))
            return SV_OK;
    return reported(sv_options_set(*options, "algorithm", "som"));
}

static int32_t check_new_map(const request *asked, bool *is_polar) {
    sv_options *options;
    sv_map *trial;
    TRY(stated_map_options(asked, &options));
    const int32_t status = sv_map_create(options, &trial);
    *is_polar = sv_map_is_polar(trial);
    sv_map_destroy(trial);
    if (status == SV_OK)
        return SV_OK;
    const char *algorithm =
        flag_value(asked, "algorithm") ? flag_value(asked, "algorithm") : sv_algorithm_name(0);
    if (sv_algorithm_accepts(algorithm, "algorithm"))
        TRY(refuse_other_algorithms_flags(asked, algorithm));
    return reported(status);
}

int32_t check_map_flags(const job *work) {
    bool is_polar = sv_map_is_polar(work->map);
    if (!work->map)
        TRY(check_new_map(work->asked, &is_polar));
    const bool has_target = flag_value(work->asked, "target") || sv_map_target(work->map) >= 0;
    if (has_target && work->asked->adds_clusters)
        return FAIL(MISUSE, "the target would shape the clusters: find them in a run without --target");
    if (has_target && flag_value(work->asked, "classify"))
        return FAIL(MISUSE, "a map with a target always writes the column predicted: leave out --classify");
    if (is_polar && first_grid_need(work->asked))
        return FAIL(MISUSE, "%s needs a grid map, such as --algorithm som trains",
                    first_grid_need(work->asked));
    return SV_OK;
}

static int32_t map_options(const job *work, sv_options **options) {
    TRY(stated_map_options(work->asked, options));
    TRY(describe_columns(work, *options));
    return name_attributes(work, "invert", *options);
}

/* Advice is for a choice that the user has not made. */
static int32_t choose_algorithm(const job *work, sv_options *options) {
    if (flag_value(work->asked, "algorithm"))
        return SV_OK;
    const char *algorithm, *advice;
    CALL(sv_suggest_algorithm(work->data, sv_table_row_weights(work->table), options, &algorithm, &advice));
    if (advice)
        note("%s%s", advice, same(algorithm, "som") ? " (--algorithm som)" : "");
    return reported(sv_options_set(options, "algorithm", algorithm));
}

static int32_t create_map(job *work) {
    sv_options *options;
    TRY(map_options(work, &options));
    TRY(choose_algorithm(work, options));
    if (flag_value(work->asked, "start-weights"))
        return create_from_start_weights(work, options);
    return reported(sv_map_create(options, &work->map));
}

/* It takes a pass over the rows, so only for the outputs that hold units' labels. */
static int32_t label_units(const job *work) {
    const request *asked = work->asked;
    const bool is_wanted =
        flag_value(asked, "model") || flag_value(asked, "export") || flag_value(asked, "classify");
    const bool has_own_labels = sv_map_target(work->map) < 0 || flag_value(asked, "label");
    if (!is_wanted || !has_own_labels || sv_map_is_polar(work->map) || sv_table_classes(work->table) == 0)
        return SV_OK;
    return reported(sv_map_learn_labels(work->map, work->data, sv_table_labels(work->table),
                                        sv_table_class_names(work->table), sv_table_classes(work->table)));
}

static int32_t train_at_most(job *work, int64_t epochs) {
    sv_options *options;
    TRY(run_options(work->asked, &options));
    CALL(sv_options_set_integer(options, "stop_after", epochs));
    CALL(sv_map_configure(work->map, options));
    const double start = seconds_now();
    CALL(sv_train_batch(work->map, work->data, sv_table_row_weights(work->table)));
    work->train_seconds += seconds_now() - start;
    return SV_OK;
}

/* A pause does not change the result. */
static int32_t train_after_rehearsal(job *work, int64_t epochs) {
    TRY(train_at_most(work, 1));
    TRY(rehearse_pictures(work));
    return epochs > 1 && !sv_map_is_finished(work->map) ? train_at_most(work, epochs - 1) : SV_OK;
}

static void note_what_resuming_does(const job *work) {
    if (sv_map_is_finished(work->map))
        note("the saved map had finished; it trains as long again, at its final rate and neighbourhood");
    if (sv_map_is_finished(work->map) && sv_map_target(work->map) >= 0)
        note("its predictions will be learnt from this table alone, so it should hold the earlier rows too");
    if (sv_map_classes(work->map) > 0 && sv_table_classes(work->table) == 0)
        note("training clears the saved map's labels; give --label to learn them again");
}

int32_t train_map(job *work) {
    if (flag_value(work->asked, "classify") && sv_table_classes(work->table) == 0)
        return FAIL(MISUSE, "--classify needs classes to learn: name their column with --label");
    if (!work->map)
        TRY(create_map(work));
    note_what_resuming_does(work);
    const char *pause = flag_value(work->asked, "stop-after");
    const int64_t epochs = pause ? strtoll(pause, NULL, 10) : INT64_MAX;
    TRY(pictures_have_choices(work->asked) ? train_after_rehearsal(work, epochs)
                                           : train_at_most(work, epochs));
    if (!sv_map_is_finished(work->map))
        note("training paused after %s; %s", counted(sv_map_epochs(work->map), "epoch"),
             flag_value(work->asked, "model")
                 ? format_text("--resume %s goes on", flag_value(work->asked, "model"))
                 : "--model would save it for --resume");
    CALL(sv_map_calibrate(work->map, work->data, sv_table_row_weights(work->table)));
    return label_units(work);
}

/* It costs a pass over the rows, so only the outputs that show distances ask for it. */
int32_t measure_map_distances(job *work) {
    const request *asked = work->asked;
    bool is_shown = asked->prints_summary || asked->prints_json;
    for (int i = 0; i < asked->output_count; i++)
        is_shown |= same(asked->outputs[i].flag, "out");
    if (!is_shown || !(sv_map_outlier_limit(work->map) > 0))
        return SV_OK;
    work->distances = NEW(work->data->rows, double);
    return reported(sv_map_distances(work->map, work->data, work->distances));
}

int32_t train_rival(const job *work, const char *algorithm, sv_map **map) {
    sv_options *options;
    TRY(map_options(work, &options));
    for (const flag *item = all_flags(); item->name; item++)
        if (item->option && !sv_algorithm_accepts(algorithm, item->option))
            CALL(sv_options_set(options, item->option, NULL));
    if (same(flag_value(work->asked, "mode"), "batch")) /* the default, for a method that has it */
        CALL(sv_options_set(options, "mode", NULL));
    CALL(sv_options_set(options, "algorithm", algorithm));
    CALL(sv_map_create(options, map));
    return reported(sv_train_batch(*map, work->data, sv_table_row_weights(work->table)));
}

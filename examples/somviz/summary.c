/* Asking the library for a summary, and laying it out. */
#include "summary.h"

#include "help.h"
#include "progress.h"

#include <ctype.h>

enum { ITEM_COLUMN = 22 };

void print_item(const char *name, const char *text) {
    print_wrapped(printable(text), printf("  %-*s ", ITEM_COLUMN - 3, name), ITEM_COLUMN);
}

void print_list_item(const char *name, const char *text) {
    print_wrapped(printable(text), printf("  %-*s ", ITEM_COLUMN - 3, name), ITEM_COLUMN + 2);
}

void print_columns(const char **cells, int64_t rows, int columns, int indent) {
    int *widths = NEW(columns, int);
    for (int64_t i = 0; i < rows * columns; i++) {
        cells[i] = printable(cells[i]);
        if (characters_in(cells[i], SIZE_MAX) > widths[i % columns])
            widths[i % columns] = characters_in(cells[i], SIZE_MAX);
    }
    for (int64_t row = 0; row < rows; row++) {
        for (int column = 0, gap = indent; column < columns; column++) {
            const char *cell = cells[row * columns + column];
            printf("%*s%s", gap, "", cell);
            gap = widths[column] - characters_in(cell, SIZE_MAX) + 2;
        }
        putchar('\n');
    }
}

static void print_verdict(const sv_summary *found, const char *name, const char *ending) {
    const char *title = TEXT_AT(found, "measures/%s/title", name), *verdict = sv_summary_verdict(found, name);
    const char *grade = TEXT_AT(found, "measures/%s/grade", name);
    if (verdict)
        PRINT_ITEM(title, "%s%s: %c%.*s%s", TEXT_AT(found, "measures/%s/shown", name),
                   grade ? format_text(", %s", grade) : "", tolower((unsigned char)*verdict),
                   (int)strlen(verdict) - 2, verdict + 1, ending);
    else if (title)
        PRINT_ITEM(title, "none: %s", sv_summary_reason(found, name));
}

void print_measure(const sv_summary *found, const char *name) {
    print_verdict(found, name, "");
}

void print_sampled_measure(const sv_summary *found, const char *name) {
    const int64_t sample = WHOLE_AT(found, "quality_sample");
    if (sample > 0)
        print_verdict(found, name,
                      sample < WHOLE_AT(found, "rows") ? format_text(" (on %s)", counted(sample, "row"))
                                                       : "");
}

static void print_saved_options(const job *work) {
    puts("\nOptions");
    for (const flag *item = all_flags(); item->name; item++)
        if (model_option(work, item))
            print_item(format_text("--%s", item->name), model_option(work, item));
}

static void print_outliers(const sv_summary *found) {
    if (sv_summary_count(found, "furthest") == 0)
        return;
    printf("\nOutliers: %s, where 1 in 100 is usual. The furthest:\n",
           counted(WHOLE_AT(found, "outliers"), "row"));
    for (int index = 0; index < sv_summary_count(found, "furthest"); index++)
        PRINT_ITEM(printable(TEXT_AT(found, "furthest/%d/name", index)), "distance %.2f: %s",
                   REAL_AT(found, "furthest/%d/distance", index), TEXT_AT(found, "furthest/%d/words", index));
}

static int32_t print_text(const job *work, const sv_summary *found) {
    print_column_summary(work, found);
    if (work->map)
        print_map_summary(work, found);
    print_prediction_summary(found);
    if (work->hsom || work->groups.clusters)
        TRY(print_cluster_summary(work, found));
    print_outliers(found);
    if (work->asked->action->id == INFO)
        print_saved_options(work);
    else if (work->asked->output_count == 0)
        printf("\nAdd %s--out rows.csv for each row's %s.\n",
               work->map || work->hsom ? "--plot report.html to explore, or " : "",
               work->map ? "place" : "cluster");
    return SV_OK;
}

static int32_t print_json(const job *work, sv_summary *found) {
    sv_buffer *json;
    CALL(sv_summary_add_real(found, "train_seconds", work->train_seconds));
    CALL(sv_summary_json(found, &json));
    fputs(sv_buffer_data(json), stdout);
    sv_buffer_destroy(json);
    return SV_OK;
}

/* The table's notes came as soon as it was read, and advice on the method before training. Other advice is
 * for a choice that the user has not made. */
static bool is_worth_noting(const request *asked, const char *code) {
    return !has_word("table thin_ring", code) &&
           !(asked->prints_summary && has_word("skipped describing constant missing prediction", code)) &&
           !(same(code, "crowded_sector") && flag_value(asked, "scale"));
}

static int32_t fill_in(const job *work, sv_summary *found) {
    const request *asked = work->asked;
    const grouping *groups = &work->groups;
    CALL(sv_summary_set_map(found, work->map));
    CALL(sv_summary_set_hsom(found, work->hsom));
    const bool has_fitted_target = asked->action->id == MAP && sv_map_target(work->map) >= 0;
    CALL(sv_summary_set_new(found, asked->model_path && !has_fitted_target));
    if (work->table)
        CALL(sv_summary_set_table(found, work->table));
    if (groups->clusters)
        CALL(sv_summary_set_clusters(found, groups->clusters, groups->count, groups->subgroups));
    if (work->distances)
        CALL(sv_summary_set_scores(found, groups->segments, work->distances));
    if (!asked->prints_summary && !asked->prints_json)
        return reported(sv_summary_check(found));
    sv_options *options;
    TRY(silhouette_options(work, &options));
    return reported(sv_summary_measure(found, asked->quality_sample, options));
}

static int32_t show(const job *work, sv_summary *found) {
    TRY(fill_in(work, found));
    clear_progress();
    for (int64_t index = 0; sv_summary_note(found, index, "code"); index++)
        if (is_worth_noting(work->asked, sv_summary_note(found, index, "code")))
            note("%s", sv_summary_note(found, index, "text_with_flags"));
    if (work->asked->prints_json)
        return print_json(work, found);
    return work->asked->prints_summary ? print_text(work, found) : SV_OK;
}

int32_t summarise(const job *work) {
    sv_summary *found;
    CALL(sv_summary_create(&found));
    const int32_t status = show(work, found);
    sv_summary_destroy(found);
    return status;
}

/* --plot. */
#include "job.h"
#include "renderer.h"
#include "sink.h"

enum { MOST_RIVALS = 11, REHEARSED_ROWS = 50 };

typedef struct drawing {
    sv_buffer *svg;
    const output_file *file;
} drawing;

static bool is_rendered(const output_file *file) {
    return same(file->flag, "plot") && has_word("png pdf", file->extension);
}

int32_t check_pictures(const request *asked) {
    for (const output_file *file = asked->outputs; file < asked->outputs + asked->output_count; file++)
        if (is_rendered(file))
            TRY(check_renderer(file->path));
    return SV_OK;
}

/* For a rehearsal: the table's first rows take the place of them all. */
static int32_t keep_first_rows(const job *work, sv_plot *plot) {
    const sv_table *table = work->table;
    CALL(sv_plot_set_rows(plot, work->data, sv_table_ids(table)));
    if (sv_table_classes(table) > 0)
        CALL(sv_plot_set_labels(plot, sv_table_labels(table), sv_table_class_names(table),
                                sv_table_classes(table), sv_table_label_name(table)));
    if (!sv_table_descriptions(table))
        return SV_OK;
    sv_matrix descriptions = *sv_table_descriptions(table);
    descriptions.rows = work->data->rows;
    return reported(sv_plot_set_descriptions(plot, sv_table_description_schema(table), &descriptions));
}

static int32_t add_rows(const job *work, sv_plot *plot) {
    CALL(sv_plot_set_table(plot, work->table));
    if (work->data->rows < sv_table_attributes(work->table)->rows)
        TRY(keep_first_rows(work, plot));
    if (work->groups.clusters)
        CALL(sv_plot_set_clusters(plot, work->groups.clusters, work->groups.count));
    if (work->overlay)
        CALL(sv_plot_set_new_rows(plot, sv_table_attributes(work->overlay), sv_table_ids(work->overlay)));
    return SV_OK;
}

/* The caller destroys the plot, even after a failure. */
static int32_t make_plot(const job *work, sv_plot **plot) {
    CALL(sv_plot_create(plot));
    if (work->map)
        CALL(sv_plot_add_map(*plot, work->map));
    if (work->hsom)
        CALL(sv_plot_set_hsom(*plot, work->hsom));
    if (work->files && work->hsom && work->shares.counts) /* of every row, where the table may be a draw */
        CALL(sv_plot_set_shares(*plot, work->shares.counts, work->shares.names, work->shares.samples,
                                work->shares.groups));
    return work->table ? add_rows(work, *plot) : SV_OK;
}

static int32_t add_rivals(const job *work, sv_plot *plot, sv_map *rivals[MOST_RIVALS]) {
    for (int index = 0; index < MOST_RIVALS && sv_algorithm_name(index); index++) {
        if (same(sv_algorithm_name(index), sv_map_option(work->map, "algorithm")))
            continue;
        TRY(train_rival(work, sv_algorithm_name(index), &rivals[index]));
        CALL(sv_plot_add_map(plot, rivals[index]));
    }
    return SV_OK;
}

static int32_t print_rendered(FILE *file, const void *context) {
    const drawing *image = context;
    return render_picture(image->svg, image->file->extension, file, image->file->path);
}

static const char *view_of(const output_file *file, const sv_plot *plot) {
    return file->view && !same(file->view, "auto") ? file->view : sv_plot_view(plot, 0);
}

static bool takes(const output_file *file, const sv_plot *plot, const char *option) {
    if (same(file->extension, "html"))
        return has_word("title colour mark", option);
    return sv_view_accepts(view_of(file, plot), option);
}

/* A report's map opens in the colours of the pictures under it. */
static const char *group_colour(const job *work, const output_file *file) {
    const bool differ = work->metaclusters && sv_hsom_segments(work->hsom) != sv_hsom_clusters(work->hsom);
    if (differ && same(file->extension, "html"))
        return "metacluster";
    return sv_hsom_has_named_segments(work->hsom) ? "segment" : "cluster";
}

/* Leaves out a flag that is meant for another picture. One that no picture takes stays, to be refused. */
static int32_t picture_options(const job *work, const output_file *file, const sv_plot *plot,
                               sv_options **options) {
    const request *asked = work->asked;
    TRY(options_for(asked, "plot", options));
    TRY(name_attributes(work, "show", *options));
    for (const flag *item = all_flags(); item->name; item++) {
        if (!item->option || !same(item->topics, "plot") || takes(file, plot, item->option))
            continue;
        for (const output_file *other = asked->outputs; other < asked->outputs + asked->output_count; other++)
            if (same(other->flag, "plot") && takes(other, plot, item->option))
                CALL(sv_options_set(*options, item->option, NULL));
    }
    if (work->map && work->hsom && !flag_value(asked, "colour") &&
        has_word("map compare", view_of(file, plot)))
        CALL(sv_options_set(*options, "colour",
                            group_colour(work, file))); /* the library would prefer the labels */
    if (same(file->extension, "html") && !flag_value(asked, "title"))
        sv_options_set(*options, "title", input_name(work)); /* no title if the name is not UTF-8 */
    return same(file->view, flag_value(asked, "view"))
               ? SV_OK
               : reported(sv_options_set(*options, "view", file->view));
}

/* Returns the library's status, unreported. */
static int32_t make_document(const output_file *file, const sv_plot *plot, const sv_options *options,
                             sv_buffer **document) {
    return same(file->extension, "html") ? sv_plot_html(plot, options, document)
                                         : sv_plot_svg(plot, options, document);
}

static int32_t draw(const job *work, const output_file *file, const sv_plot *plot) {
    sv_options *options;
    sv_buffer *document;
    TRY(picture_options(work, file, plot, &options));
    CALL(make_document(file, plot, options, &document));
    if (!is_rendered(file))
        return write_buffer(file->path, document);
    const int32_t status = write_stream(file->path, print_rendered, &(drawing){document, file});
    sv_buffer_destroy(document);
    return status;
}

int32_t write_picture(const job *work, const output_file *file) {
    sv_plot *plot;
    sv_map *rivals[MOST_RIVALS] = {NULL};
    int32_t status = make_plot(work, &plot);
    if (status == SV_OK && same(file->view, "compare") && work->asked->action->id == MAP)
        status = add_rivals(work, plot, rivals);
    if (status == SV_OK)
        status = draw(work, file, plot);
    sv_plot_destroy(plot);
    for (int index = 0; index < MOST_RIVALS; index++)
        sv_map_destroy(rivals[index]);
    return status;
}

bool pictures_have_choices(const request *asked) {
    bool has_choices = false;
    for (const flag *item = all_flags(); item->name; item++)
        has_choices |=
            same(item->topics, "plot") && !same(item->name, "title") && flag_value(asked, item->name);
    for (int i = 0; i < asked->output_count; i++)
        has_choices |= asked->outputs[i].view != NULL;
    return has_choices;
}

/* Any other failure may be due to the few rows. */
static int32_t rehearse(const job *work, const output_file *file, const sv_plot *plot) {
    sv_options *options;
    sv_buffer *document = NULL;
    TRY(picture_options(work, file, plot, &options));
    const int32_t status = make_document(file, plot, options, &document);
    sv_buffer_destroy(document);
    return status == SV_ERROR_OPTION || status == SV_ERROR_STATE
               ? FAIL(MISUSE, "%s: %s", file->path, last_error())
               : SV_OK;
}

int32_t rehearse_pictures(const job *work) {
    sv_matrix few_rows = *work->data;
    if (few_rows.rows > REHEARSED_ROWS && !flag_value(work->asked, "mark")) /* which may name any row */
        few_rows.rows = REHEARSED_ROWS;
    job rehearsal = *work;
    rehearsal.data = &few_rows;
    sv_plot *plot;
    int32_t status = make_plot(&rehearsal, &plot);
    for (int i = 0; i < work->asked->output_count && status == SV_OK; i++)
        if (same(work->asked->outputs[i].flag, "plot") && !same(work->asked->outputs[i].view, "compare"))
            status = rehearse(&rehearsal, &work->asked->outputs[i], plot);
    sv_plot_destroy(plot);
    return status;
}

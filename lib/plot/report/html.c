/* Fills the slots of page/page.html. */
#include "plot/report/report.h"

#include "base/options.h"
#include "plot/escape.h"
#include "plot/views.h"

#include <string.h>

extern const char sv_report_page[]; /* made by assets.cmake */

/* Of the 5,000,000 bytes that the page keeps under, 1,000 are left for the markup after the last row. */
enum { MOST_PAGE_BYTES = 4999000, MOST_PICTURE_BYTES = 500000 };

typedef struct picture {
    const char *view, *heading;
    bool by_label; /* besides that of the other groups */
} picture;

/* The views that tell something that the page's own map and cards do not. Each list ends with no view. */
static const picture group_pictures[] = {
    {"stars", "The map’s units on their spanning tree", false},
    {"heatmap", "Heat map of the groups", false},
    {"samples", "The groups in each sample", false},
    {0},
};

static const picture more_pictures[] = {
    {"stars", "The labels on the spanning tree", true},
    {"heatmap", "Heat map of the labels", true},
    {"membership", "How sure the number of clusters is", false},
    {"tree", "How the groups divide", false},
    {"planes", "Each column across the map", false},
    {"training", "How the training went", false},
    {0},
};

static bool has_view(const sv_plot *plot, const char *view) {
    for (int64_t index = 0; sv_plot_view(plot, index); index++)
        if (!strcmp(sv_plot_view(plot, index), view))
            return true;
    return false;
}

/* A map that the report made for itself only places the rows: its units are not the caller's result. */
static bool applies(const sv_report *report, const picture *wanted) {
    const sv_plot *plot = &report->plot;
    const bool is_stars = !strcmp(wanted->view, "stars");
    if (!has_view(plot, wanted->view) || (is_stars && report->own_map))
        return false;
    return !wanted->by_label || (plot->labels.of_row && (is_stars || plot->clusters.of_row));
}

/* In the report's scene, which knows each row's groups and winner already. */
static int32_t draw(const sv_report *report, const picture *wanted, sv_buffer *svg) {
    sv_options *options;
    SV_TRY(sv_options_create(&options));
    sv_scene scene = report->scene;
    scene.options = options;
    scene.is_inset = true;
    int32_t status = sv_options_set(options, "view", wanted->view);
    if (status == SV_OK && wanted->by_label)
        status = sv_options_set(options, "colour", "label");
    if (status == SV_OK)
        status = sv_render_scene(&scene, svg);
    sv_options_destroy(options);
    return status;
}

/* A picture too large gives way to rows, and one of groups that have no rows is left out. */
static int32_t append_pictures(const sv_report *report, const picture *pictures, sv_buffer *page) {
    for (const picture *next = pictures; next->view; next++) {
        if (!applies(report, next))
            continue;
        SV_SCOPED_BUFFER(svg);
        const int32_t status = draw(report, next, &svg);
        if (status == SV_ERROR_DATA)
            continue;
        SV_TRY(status);
        sv_buffer_printf(page, "<details open><summary>%s</summary><div>", next->heading);
        if (svg.size <= MOST_PICTURE_BYTES)
            sv_buffer_puts(page, sv_buffer_data(&svg));
        else
            sv_buffer_printf(page, "Too large for this page. Draw it as the view <code>%s</code>.",
                             next->view);
        sv_buffer_puts(page, "</div></details>\n");
    }
    return SV_OK;
}

static int32_t append_data(sv_report *report, int64_t most_bytes, sv_buffer *page) {
    SV_SCOPED_BUFFER(json);
    sv_json_open(&json, NULL, "{");
    sv_json_text(&json, "version", sv_version());
    sv_json_text(&json, "seed", sv_option_text(report->options, "seed"));
    SV_TRY(sv_report_style(report, &json));
    SV_TRY(sv_report_columns(report, &json));
    SV_TRY(sv_report_layout(report, &json));
    SV_TRY(sv_report_groups(report, &json));
    sv_report_findings(report, &json);
    const int32_t status = sv_report_rows(report, most_bytes, &json);
    sv_json_close(&json, "}");
    SV_TRY(json.status);
    sv_buffer_append(page, json.data, json.size);
    return status;
}

/* Copies the page from `*at` up to a slot, and steps past the slot. */
static void copy_up_to(sv_buffer *page, const char **at, const char *slot) {
    const char *found = strstr(*at, slot);
    sv_buffer_append(page, *at, found - *at);
    *at = found + strlen(slot);
}

int32_t sv_plot_html(const sv_plot *plot, const sv_options *options, sv_buffer **html) {
    SV_REQUIRE(html);
    *html = NULL;
    SV_REQUIRE(plot);
    SV_TRY(sv_options_allow(options, "title colour mark", "the report"));
    __attribute__((cleanup(sv_report_release))) sv_report report = {0};
    SV_TRY(sv_report_open(plot, options, &report));

    SV_SCOPED_BUFFER(page);
    const char *at = sv_report_page, *title = sv_option_text(options, "title");
    copy_up_to(&page, &at, "{{title}}");
    sv_append_escaped(&page, title ? title : "Map of the table");
    copy_up_to(&page, &at, "{{group pictures}}");
    SV_TRY(append_pictures(&report, group_pictures, &page));
    copy_up_to(&page, &at, "{{pictures}}");
    SV_TRY(append_pictures(&report, more_pictures, &page));
    copy_up_to(&page, &at, "{{data}}");
    SV_TRY(page.status);
    SV_TRY(append_data(&report, MOST_PAGE_BYTES - page.size - (int64_t)strlen(at), &page));
    sv_buffer_puts(&page, at);
    return sv_buffer_hand_over(&page, html);
}

int32_t sv_plot_save_html(const sv_plot *plot, const sv_options *options, const char *path) {
    SV_REQUIRE(path);
    sv_buffer *html;
    SV_TRY(sv_plot_html(plot, options, &html));
    const int32_t status = sv_write_file(path, html->data, html->size);
    sv_buffer_destroy(html);
    return status;
}

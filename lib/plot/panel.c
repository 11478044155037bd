#include "plot/panel.h"

#include "base/numbers.h"
#include "base/random.h"

enum { MOST_MARKERS = 10000, MOST_NEW_MARKERS = 3000, VALUES_BAR_WIDTH = 180 };

static const sv_marker new_row_marker = {.colour = SV_INK, .shape = SV_DIAMOND_SHAPE};

double sv_panel_zoom(const sv_panel *panel) {
    return fmax(1, sqrt((double)panel->marks.count / (panel->among > 1 ? 20 : 42)));
}

bool sv_panel_is_crowded(const sv_panel *panel) {
    return panel->scene->rows > MOST_MARKERS / panel->among;
}

int32_t sv_panel_make_spots(sv_panel *panel) {
    const sv_scene *scene = panel->scene;
    panel->x = SV_NEW(scene->pool, scene->all_rows, double);
    panel->y = SV_NEW(scene->pool, scene->all_rows, double);
    SV_TRY(scene->pool->status);
    for (int64_t row = 0; row < scene->all_rows; row++)
        panel->x[row] = panel->y[row] = NAN;
    return SV_OK;
}

void sv_note_empty_rows(const sv_panel *panel) {
    int64_t empty = 0;
    for (int64_t row = 0; row < panel->scene->all_rows; row++)
        empty += isnan(panel->x[row]) != 0;
    if (empty > 0)
        sv_say(&panel->page->notes, "Rows with no values are not drawn (%s).", sv_count_text(empty).text);
}

sv_xy sv_panel_spot(const sv_panel *panel, int64_t row) {
    return (sv_xy){panel->x[row], panel->y[row]};
}

sv_marker sv_bin_marker(const sv_key *key, const sv_bins *bins, int64_t bin, int64_t leader) {
    if (key->values)
        return sv_value_marker(key, sv_bin_mean(bins, bin, key->values, key->gauge));
    return sv_class_marker(key->classes.of_row ? sv_key_entry_of(key, leader) : 0);
}

void sv_begin_old_rows(const sv_panel *panel) {
    sv_buffer_puts(&panel->page->body.svg,
                   panel->scene->all_rows > panel->scene->rows ? "<g opacity=\".45\">\n" : "<g>\n");
}

void sv_end_old_rows(const sv_panel *panel) {
    sv_buffer_puts(&panel->page->body.svg, "</g>\n");
}

/* In a table sorted by class, the last class would hide the others. */
static sv_shuffle drawing_order(int64_t rows) {
    sv_random random = sv_random_stream(0, "drawing order", 0);
    return sv_shuffle_of(&random, sv_max(rows, 1));
}

static bool is_grey(const sv_key *key, int64_t row) {
    return key->classes.of_row && sv_key_entry_of(key, key->classes.of_row[row]) < 0;
}

void sv_draw_old_rows(const sv_panel *panel) {
    const sv_shuffle order = drawing_order(panel->scene->rows);
    const bool is_sheer = panel->sheerness > 0;
    if (is_sheer)
        sv_buffer_printf(&panel->page->body.svg, "<g fill-opacity=\"%.2f\">\n", 1 - panel->sheerness);
    for (int grey = 1; grey >= 0; grey--)
        for (int64_t i = 0; i < panel->scene->rows; i++) {
            const int64_t row = sv_shuffle_at(&order, i);
            if (is_grey(panel->key, row) == grey && !isnan(panel->x[row]))
                sv_draw_marker(&panel->page->body, sv_row_marker(panel->key, row), sv_panel_spot(panel, row),
                               panel->marker * (grey ? 0.8 : 1), is_sheer ? SV_NO_COLOUR : SV_PAPER);
        }
    if (is_sheer)
        sv_buffer_puts(&panel->page->body.svg, "</g>\n");
}

static double emphasis(const sv_panel *panel) {
    return fmax(panel->marker * 1.1, 3.8);
}

void sv_draw_new_rows(const sv_panel *panel) {
    const int64_t rows = panel->scene->all_rows - panel->scene->rows;
    const int64_t drawn = sv_min(rows, MOST_NEW_MARKERS / panel->among);
    const sv_shuffle order = drawing_order(rows);
    for (int64_t i = 0; i < drawn; i++) {
        const int64_t row = panel->scene->rows + sv_shuffle_at(&order, i);
        if (!isnan(panel->x[row]))
            sv_draw_marker(&panel->page->body, new_row_marker, sv_panel_spot(panel, row),
                           drawn > 200 ? 2.2 : emphasis(panel), SV_PAPER);
    }
    if (drawn < rows)
        sv_say(&panel->page->notes, "A random %s of the %s new rows are drawn.", sv_count_text(drawn).text,
               sv_count_text(rows).text);
}

void sv_draw_marked_row(const sv_panel *panel, int64_t row) {
    const bool is_new = row >= panel->scene->rows;
    sv_draw_marker(&panel->page->body, is_new ? new_row_marker : sv_row_marker(panel->key, row),
                   sv_panel_spot(panel, row), emphasis(panel), is_new ? SV_PAPER : SV_INK);
}

void sv_draw_rows_key(sv_page *page, const sv_scene *scene, const sv_key *key) {
    sv_legend legend = {0};
    sv_legend_add_key(&legend, key);
    if (scene->all_rows > scene->rows) {
        if (!key->title && scene->rows > 0)
            sv_legend_add(&legend, sv_class_marker(0), "earlier rows", scene->rows);
        sv_legend_add(&legend, new_row_marker, "new rows", scene->all_rows - scene->rows);
    }
    if (key->values)
        sv_draw_colour_bar(
            &page->legend,
            &(sv_colour_bar){
                .title = key->title, .scale = SV_VALUES, .range = key->range, .gauge = key->gauge},
            VALUES_BAR_WIDTH);
    sv_draw_legend(page, key->values ? NULL : key->title, &legend);
}

/* The table of views, and the calls that draw one. */
#include "plot/views.h"

#include "base/numbers.h"
#include "base/options.h"
#include "plot/target.h"

#include <somviz/hsom.h>

#include <string.h>

#define COMMON_OPTIONS "view title size caption"

enum {
    MAP = 1,
    GRID = 2,
    MAPS = 4,
    EPOCHS = 8,
    HSOM = 16,
    ROWS = 32,
    ANY_ROWS = 64,
    CLASSES = 128,
    VOTES = 256,
    SAMPLES = 512
};

/* In the order of the bits above. */
static const char *const need_names[] = {"a map",
                                         "a grid map (algorithm som or visom)",
                                         "two or more maps",
                                         "a map that was trained here",
                                         "an HSOM",
                                         "rows",
                                         "rows",
                                         "labels or clusters, or a category to colour by",
                                         "clusters that HSOM counted, and not those of k-means or Ward",
                                         "rows of several samples, or a category to tell them by"};

typedef struct view_row {
    const char *name, *description;
    int needs;
    const char *options; /* besides COMMON_OPTIONS */
    int32_t (*draw)(sv_page *page, const sv_scene *scene);
} view_row;

/* The first that a plot has enough for is its default. */
static const view_row views[] = {
    {"map", "Self-organizing map", MAP, "colour mark", sv_view_map},
    {"clusters", "Number of clusters, and their profiles", HSOM | ROWS, "show", sv_view_clusters},
    {"membership", "Membership of each number of clusters", HSOM | VOTES, "", sv_view_membership},
    {"tree", "Tree of the groups", HSOM, "", sv_view_tree},
    {"groups", "Profile of each group", ROWS | CLASSES, "colour show", sv_view_groups},
    {"profile", "Profiles of rows", ANY_ROWS, "mark show", sv_view_profile},
    {"umatrix", "U-matrix", GRID, "", sv_view_umatrix},
    {"hits", "Rows won by each unit", MAP | ROWS, "", sv_view_hits},
    {"planes", "Component planes", GRID, "show", sv_view_planes},
    {"units", "Profile of each unit", GRID, "show", sv_view_units},
    {"shares", "Classes of each unit's rows", GRID | ROWS | CLASSES, "colour", sv_view_shares},
    {"training", "Cost of each epoch", MAP | EPOCHS, "", sv_view_training},
    {"compare", "Maps side by side", MAPS, "colour mark", sv_view_compare},
    {"stars", "Units on their minimum spanning tree", GRID, "colour show stars", sv_view_stars},
    {"heatmap", "Heat map of the groups", ROWS | CLASSES, "colour show", sv_view_heatmap},
    {"samples", "Share of each group in each sample", ROWS | CLASSES | SAMPLES, "colour by", sv_view_samples},
};

static bool has_samples(const sv_schema *schema) {
    for (int64_t column = 0; schema && column < schema->columns; column++)
        if (!strcmp(schema->names[column], SV_SAMPLE_COLUMN) && schema->fields[column].levels > 1)
            return true;
    return false;
}

static int lacking(const sv_plot *plot, const view_row *wanted) {
    const sv_map *map = plot->maps[0];
    const bool rows = plot->rows.data.rows > 0;
    const int has = MAP * (map != NULL) | GRID * (map && !sv_map_is_polar(map)) |
                    MAPS * (plot->map_count > 1) | EPOCHS * (sv_map_epochs(map) > 0) |
                    HSOM * (plot->hsom != NULL) | VOTES * (sv_hsom_largest_count(plot->hsom) > 0) |
                    ROWS * rows | ANY_ROWS * (rows || plot->new_rows.data.rows > 0) |
                    CLASSES * (plot->labels.of_row || plot->clusters.of_row || plot->hsom) |
                    SAMPLES * (has_samples(plot->description_schema) || has_samples(plot->schema));
    return wanted->needs & SAMPLES && plot->shares.counts ? 0 : wanted->needs & ~has;
}

const char *sv_plot_view(const sv_plot *plot, int64_t index) {
    for (int64_t i = 0; plot && i < SV_COUNT(views); i++)
        if (!lacking(plot, &views[i]) && index-- == 0)
            return views[i].name;
    return NULL;
}

static const view_row *find_view(const char *name) {
    for (int64_t i = 0; name && i < SV_COUNT(views); i++)
        if (!strcmp(views[i].name, name))
            return &views[i];
    return NULL;
}

int32_t sv_view_accepts(const char *view, const char *option) {
    const view_row *found = find_view(view);
    return found && option &&
           (sv_word_index(COMMON_OPTIONS, ' ', option) >= 0 ||
            sv_word_index(found->options, ' ', option) >= 0);
}

static int32_t choose_view(const sv_plot *plot, const sv_options *options, const view_row **chosen) {
    const char *name =
        sv_option_given(options, "view") ? sv_option_text(options, "view") : sv_plot_view(plot, 0);
    const view_row *found = find_view(name);
    if (!found)
        return SV_FAIL(SV_ERROR_STATE, "the plot has nothing to draw: give it a map, an HSOM or rows");
    /* A column of levels can stand in for classes or samples, but only if it is named. */
    const int lacks = lacking(plot, found) & ~(CLASSES * sv_option_given(options, "colour") |
                                               SAMPLES * sv_option_given(options, "by"));
    if (lacks)
        return SV_FAIL(SV_ERROR_STATE, "the view %s needs %s", name, need_names[__builtin_ctz(lacks)]);
    char allowed[128], whom[64];
    sv_format(allowed, sizeof allowed, COMMON_OPTIONS " %s", found->options);
    sv_format(whom, sizeof whom, "the view %s", name);
    *chosen = found;
    return sv_options_allow(options, allowed, whom);
}

static int32_t draw_view(const view_row *view, const sv_scene *scene, sv_buffer *svg) {
    SV_SCOPED_PAGE(page);
    SV_TRY(sv_page_open(&page, scene->options));
    SV_TRY(view->draw(&page, scene));
    if (sv_word_index("map umatrix stars", ' ', view->name) >= 0)
        sv_note_target(&page, scene);
    return sv_page_write(&page, scene->options, view->description, svg);
}

int32_t sv_render_scene(const sv_scene *scene, sv_buffer *svg) {
    const view_row *chosen;
    SV_TRY(choose_view(scene->plot, scene->options, &chosen));
    return draw_view(chosen, scene, svg);
}

static int32_t render(const sv_plot *plot, const sv_options *options, sv_buffer *svg) {
    SV_REQUIRE(plot);
    const view_row *chosen;
    SV_TRY(choose_view(plot, options, &chosen));
    SV_SCOPED_POOL(pool);
    sv_scene scene;
    SV_TRY(sv_scene_open(plot, options, &pool, &scene));
    SV_TRY(sv_scene_assign_clusters(&scene));
    if (sv_view_accepts(chosen->name, "colour"))
        SV_TRY(sv_scene_take_target(&scene, false));
    return draw_view(chosen, &scene, svg);
}

int32_t sv_plot_svg(const sv_plot *plot, const sv_options *options, sv_buffer **svg) {
    SV_REQUIRE(svg);
    *svg = NULL;
    SV_SCOPED_BUFFER(text);
    SV_TRY(render(plot, options, &text));
    return sv_buffer_hand_over(&text, svg);
}

int32_t sv_plot_save_svg(const sv_plot *plot, const sv_options *options, const char *path) {
    SV_REQUIRE(path);
    SV_SCOPED_BUFFER(text);
    SV_TRY(render(plot, options, &text));
    return sv_write_file(path, text.data, text.size);
}

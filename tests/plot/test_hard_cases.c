/* Every view of awkward inputs. With SOMVIZ_PICTURES set to a folder, the pictures are saved there, for
 * layout.py and for the eye. SOMVIZ_LARGE adds the cases that take a minute. */
#include "base/text.h"
#include "drawing.h"
#include "plot/dial.h"

#include <stdlib.h>

typedef struct hard_case {
    const char *name;
    int64_t rows, columns, classes;
    const char *map; /* NULL for an HSOM */
    bool odd_names, large;
} hard_case;

static const hard_case cases[] = {
    {"polar-1", 20, 1, 1, "", false, false},
    {"polar-2", 20, 2, 1, "", true, false},
    {"polar-4", 20, 4, 3, "invert=2", true, false},
    {"polar-13", 600, 13, 30, "invert=1,5", true, false},
    {"polar-64", 400, 64, 3, "epochs=2", true, false},
    {"polar-300", 100, 300, 3, "epochs=1 rings=3", false, false},
    {"fan-unscaled", 300, 2, 3, "scale=none", true, false},
    {"fan-dense", 11000, 2, 3, "epochs=1 invert=1", false, false},
    {"even-2", 20, 2, 1, "layout=even", true, false},
    {"even-13", 600, 13, 30, "layout=even invert=1,5", true, false},
    {"even-64", 400, 64, 3, "layout=even epochs=2", true, false},
    {"even-300", 100, 300, 3, "layout=even epochs=1 rings=3", false, false},
    {"polar-dense", 11000, 4, 3, "epochs=2", false, false},
    {"polar-classes", 1500, 6, 300, "epochs=2", false, false},
    {"hex-2", 20, 2, 1, "algorithm=som", true, false},
    {"hex-13", 600, 13, 30, "algorithm=som invert=3", true, false},
    {"hex-dense", 11000, 4, 3, "algorithm=som grid=16x12 epochs=3", false, false},
    {"rect-4", 20, 4, 3, "algorithm=som lattice=rect grid=3x5", true, false},
    {"rect-64", 300, 64, 3, "algorithm=som lattice=rect topology=toroidal grid=8x6 epochs=5", true, false},
    {"column", 20, 4, 3, "algorithm=som grid=1x9", false, false},
    {"row", 20, 1, 3, "algorithm=som lattice=rect grid=9x1", false, false},
    {"hsom-4", 150, 4, 3, NULL, true, false},
    {"even-1024", 2000, 1024, 3, "layout=even epochs=1", false, true},
    {"polar-300-wide", 2000, 300, 30, "epochs=5", true, true},
    {"polar-million", 1000000, 13, 3, "epochs=3", false, true},
    {"polar-million-30", 1000000, 64, 30, "epochs=1", false, true},
    {"hex-million", 1000000, 13, 30, "algorithm=som epochs=8", false, true},
    {"hex-300", 2000, 300, 30, "algorithm=som epochs=5", true, true},
    {"hex-1024", 300, 1024, 3, "algorithm=som grid=30x30 epochs=2", false, true},
    {"hex-huge", 20000, 4, 30, "algorithm=som grid=500x400 epochs=2", false, true},
    {"hsom-13", 3000, 13, 30, NULL, true, true},
    {"hsom-300", 1000, 300, 3, NULL, false, true},
    {"hsom-million", 1000000, 2, 1, NULL, false, true},
};

static const char *const *names_for(const hard_case *hard, int64_t count, const char *stem) {
    static const char *const odd[] = {
        "Pontificia Universidad Católica de Valparaíso, Facultad de Ciencias del Mar y Geografía",
        "東京大学大学院情報理工学系研究科",
        "</script><b>&\"it's\"",
        "Écart-type à Žilina",
        "WWWWWWWWMMMMMMMMWWWWWWWWMMMMMMMMWWWWWWWW",
        "Щёлковское шоссе\n\x01",
        "서울 인구 밀도",
        "pH",
    };
    const char **names = ARRAY(count, const char *);
    for (int64_t i = 0; i < count; i++) {
        char *name = ARRAY(128, char);
        sv_format(name, 128, "%s %d", hard->odd_names ? odd[(i + *stem) % SV_COUNT(odd)] : stem, (int)i + 1);
        names[i] = name;
    }
    return names;
}

static void keep_picture(const char *name, const char *view, const char *svg) {
    if (!getenv("SOMVIZ_PICTURES"))
        return;
    char path[1024];
    sv_format(path, sizeof path, "%s/%s.%s.svg", getenv("SOMVIZ_PICTURES"), name, view);
    OK(sv_write_file(path, svg, (int64_t)strlen(svg)));
}

static void check_view(const hard_case *hard, const sv_plot *plot, const char *view) {
    sv_options *options = options_from("");
    OK(sv_options_set(options, "view", view));
    if (hard->odd_names)
        OK(sv_options_set(options, "title", names_for(hard, 1, "p")[0]));
    if (hard->rows == 20 && sv_view_accepts(view, "mark"))
        OK(sv_options_set(options, "mark", "all"));
    const char *svg = svg_with(plot, options);
    const size_t size = strlen(svg);
    ck_assert_msg(size < 5000000, "%s of %s has %zu bytes", view, hard->name, size);
    ck_assert_int_eq(sv_utf8_prefix(svg, (int64_t)size), size);
    LACKS(svg, "nan");
    LACKS(svg, "inf");
    LACKS(svg, "<b>");
    if (hard->rows > 10000 && !strcmp(view, "map"))
        SHOWS(svg, "drawn as density");
    keep_picture(hard->name, view, svg);
}

/* With the classes as metaclusters, and some cells as the counts of as many samples as there are columns. */
static void check_flowsom_views(const hard_case *hard, sv_plot *plot, const labelled_rows *rows) {
    sv_hsom *hsom;
    OK(sv_hsom_from_labels(&rows->matrix, NULL, rows->labels, rows->classes, NULL, &hsom));
    for (int64_t group = 0; group < rows->classes; group++)
        OK(sv_hsom_set_group_name(hsom, rows->classes, group, names_for(hard, group + 1, "group")[group]));
    double *counts = ARRAY(rows->columns * rows->classes, double);
    for (int64_t cell = 0; cell < rows->columns * rows->classes; cell++)
        counts[cell] = floor(exp(2 * rows->values[cell]));
    OK(sv_plot_set_hsom(plot, hsom));
    OK(sv_plot_set_shares(plot, counts, names_for(hard, rows->columns, "sample"), rows->columns,
                          rows->classes));
    char name[64];
    sv_format(name, sizeof name, "%s-grouped", hard->name);
    static const char *const views[] = {"stars", "heatmap", "samples"};
    for (int64_t view = 0; view < SV_COUNT(views); view++)
        check_view(&(hard_case){.name = name}, plot, views[view]);
    sv_hsom_destroy(hsom);
}

TEST_EACH(every_view_is_sound_and_small, SV_COUNT(cases)) {
    const hard_case *hard = &cases[each];
    if (hard->large && !getenv("SOMVIZ_LARGE"))
        return;
    const labelled_rows rows = blobs(hard->rows, hard->columns, hard->classes, 7, each);
    const char *const *names = names_for(hard, hard->columns, "attribute");
    sv_map *map = hard->map ? map_of(&rows, hard->map, names) : NULL;
    sv_map *other = map && hard->rows == 20 ? map_of(&rows, "algorithm=som", names) : NULL;
    sv_plot *plot = plot_of(map, &rows, hard->rows == 20 ? names_for(hard, hard->rows, "row") : NULL);
    OK(sv_plot_set_labels(plot, rows.labels, names_for(hard, hard->classes, "class"), hard->classes, "kind"));
    sv_hsom *hsom = NULL;
    if (other)
        OK(sv_plot_add_map(plot, other));
    if (map) {
        OK(sv_plot_set_clusters(plot, rows.labels, rows.classes));
    } else {
        OK(sv_hsom_create(NULL, &hsom));
        OK(sv_hsom_set_column_names(hsom, names, hard->columns));
        OK(sv_hsom_fit(hsom, &rows.matrix, NULL));
        OK(sv_plot_set_hsom(plot, hsom));
    }
    for (int64_t index = 0; sv_plot_view(plot, index); index++)
        check_view(hard, plot, sv_plot_view(plot, index));
    if (sv_map_width(map) > 0 && hard->odd_names)
        check_flowsom_views(hard, plot, &rows);
    sv_plot_destroy(plot);
    sv_hsom_destroy(hsom);
    sv_map_destroy(other);
    sv_map_destroy(map);
}

/* Columns of each kind in turn, with awkward names and levels, as attributes and again as descriptions. */
TEST_EACH(every_kind_of_column_is_drawn, 4) {
    static const char *const settings[] = {"epochs=2", "algorithm=som epochs=3"};
    static const char *const kinds[] = {"number", "category", "date", "flag", "ordinal", "category"};
    static const int64_t level_counts[] = {0, 3, 0, 2, 5, 40};
    char name[32];
    sv_format(name, sizeof name, "kinds-%d", each);
    const hard_case hard = {name, each < 2 ? 20 : 400, each < 2 ? 5 : 24, 8, settings[each % 2], true, false};
    const labelled_rows rows = blobs(hard.rows, hard.columns, hard.classes, 7, each);
    const char *const *names = names_for(&hard, hard.columns, "attribute");
    sv_schema *schema;
    OK(sv_schema_create(&schema));
    for (int64_t column = 0; column < hard.columns; column++) {
        const int64_t levels = level_counts[column % 6];
        OK(sv_schema_add(schema, names[column], kinds[column % 6], names_for(&hard, levels + 1, "level"),
                         levels));
        for (double *cell = rows.values + column; cell < rows.values + hard.rows * hard.columns;
             cell += hard.columns)
            *cell = levels       ? fmod(floor(fabs(*cell) * 7), (double)levels)
                    : column % 6 ? 20000 + *cell / 9
                                 : exp(2 * *cell);
    }
    sv_options *options = options_from(hard.map);
    OK(sv_options_set_schema(options, schema));
    sv_map *map;
    OK(sv_map_create(options, &map));
    OK(sv_train_batch(map, &rows.matrix, NULL));
    sv_plot *plot = plot_of(map, &rows, NULL);
    OK(sv_plot_add_map(plot, map));
    OK(sv_plot_set_descriptions(plot, schema, &rows.matrix));
    OK(sv_plot_set_clusters(plot, rows.labels, rows.classes));
    for (int64_t index = 0; sv_plot_view(plot, index); index++)
        check_view(&hard, plot, sv_plot_view(plot, index));
    sv_plot_destroy(plot);
    sv_map_destroy(map);
    sv_schema_destroy(schema);
}

/* One row; equal rows; huge values; tiny values; a large offset; and missing cells. */
TEST_EACH(degenerate_tables_are_drawn, 6 * 3) {
    static const char *const settings[] = {"", "algorithm=som", "algorithm=som grid=1x1"};
    static const double factors[] = {1, 0, 1e140, 1e-140, 1e-3, 1}, offsets[] = {0, 3, 0, 0, 1e9, 0};
    const int kind = each / 3;
    labelled_rows rows = blobs(kind == 0 ? 1 : 12, 3, 2, 5, 1);
    for (int64_t cell = 0; cell < rows.rows * rows.columns; cell++)
        rows.values[cell] = kind == 5 && (cell < 4 || cell % 6 == 5)
                                ? NAN
                                : offsets[kind] + factors[kind] * rows.values[cell];
    char name[32];
    sv_format(name, sizeof name, "degenerate-%d", each);
    sv_map *map = map_of(&rows, settings[each % 3], NULL);
    sv_plot *plot = plot_of(map, &rows, NULL);
    OK(sv_plot_set_labels(plot, rows.labels, NULL, rows.classes, NULL));
    for (int64_t index = 0; sv_plot_view(plot, index); index++)
        check_view(&(hard_case){.name = name}, plot, sv_plot_view(plot, index));
    sv_plot_destroy(plot);
    sv_map_destroy(map);
}

/* Arcs that narrow from one to the next, and leave a gap. */
TEST_EACH(unequal_arcs_are_named_while_there_is_room_near_them, 6) {
    static const int64_t counts[] = {1, 3, 7, 14, 40, 120};
    const int64_t count = counts[each];
    sv_arcs arcs = {count,
                    ARRAY(count, double),
                    ARRAY(count, double),
                    ARRAY(count, double),
                    .second_names = ARRAY(count, const char *),
                    .loads = ARRAY(count, int64_t)};
    arcs.names = (const char **)names_for(&(hard_case){0}, count, "contract: level");
    for (int64_t arc = 0; arc < count; arc++) {
        arcs.starts[arc] = arc ? arcs.ends[arc - 1] : -1;
        arcs.ends[arc] = -1 + 5.5 * (1 - pow(1 - (double)(arc + 1) / (double)count, 2.5));
        arcs.middles[arc] = (arcs.starts[arc] + arcs.ends[arc]) / 2;
        arcs.second_names[arc] = arc % 3 ? NULL : "tenure";
    }
    SV_SCOPED_PAGE(page);
    SV_SCOPED_BUFFER(svg);
    sv_draw_dial(&page, &(sv_dial){arcs, .rim = 240, .radius = 240, .box = {-240, -240, 240, 240}});
    OK(sv_draw_arc_names(&page, &arcs, 240, false));
    OK(sv_page_write(&page, NULL, "arcs", &svg));
    ck_assert_int_eq(occurrences(svg.data, ">contract: level ") == count, count < 120);
    ck_assert_int_eq(occurrences(svg.data, "room to name"), count == 120);
    keep_picture("arcs", sv_count_text(count).text, svg.data);

    for (int64_t arc = 0; arc < count; arc++)
        sv_arcs_load(&arcs, remainder(arcs.ends[arc] - 1e-9, 2 * M_PI), arc + 1);
    sv_arcs_load(&arcs, -1.2, 1000);
    for (int64_t arc = 0; arc < count; arc++)
        ck_assert_int_eq(arcs.loads[arc], arc + 1);
}

/* Pictures and the report. */
#include "binding.h"

static void add_rows(sv_plot *plot, SEXP given) {
    const row_set rows = rows_of(given);
    check(rows.table ? sv_plot_set_table(plot, rows.table) : sv_plot_set_rows(plot, rows.cells, rows.ids));
    if (!rows.table && rows.weights)
        check(sv_plot_set_row_weights(plot, rows.weights));
    const labelling labels = labelling_of(item(given, "labels")),
                    clusters = labelling_of(item(given, "clusters"));
    if (labels.codes)
        check(sv_plot_set_labels(plot, labels.codes, labels.names, labels.count, labels.title));
    if (clusters.codes)
        check(sv_plot_set_clusters(plot, clusters.codes, clusters.count));
    SEXP shade = item(given, "shade");
    if (!Rf_isNull(shade))
        check(sv_plot_add_column(plot, text_of(item(shade, "title")), reals_of(item(shade, "values"))));
}

/* `scene` lists any `maps`, `hsom`, `rows`, `new_rows`, and `counts` in `samples`. The plot borrows this
 * call's scratch memory, so it is also drawn here. */
SEXP draw_scene(SEXP scene, SEXP options, SEXP is_report) {
    sv_plot *plot;
    check(sv_plot_create(&plot));
    own(PLOT, plot);
    SEXP maps = item(scene, "maps"), hsom = item(scene, "hsom"), new_rows = item(scene, "new_rows");
    for (R_xlen_t at = 0; at < Rf_xlength(maps); at++)
        check(sv_plot_add_map(plot, object_of(VECTOR_ELT(maps, at))));
    if (!Rf_isNull(hsom))
        check(sv_plot_set_hsom(plot, object_of(hsom)));
    if (!Rf_isNull(item(scene, "rows")))
        add_rows(plot, item(scene, "rows"));
    if (!Rf_isNull(new_rows)) {
        const row_set rows = rows_of(new_rows);
        check(sv_plot_set_new_rows(plot, rows.cells, rows.ids));
    }
    SEXP counts = item(scene, "counts");
    if (!Rf_isNull(counts))
        check(sv_plot_set_shares(plot, reals_of(counts), texts_of(item(scene, "samples")), Rf_ncols(counts),
                                 Rf_nrows(counts)));
    sv_buffer *document = NULL;
    const int32_t status =
        (Rf_asLogical(is_report) ? sv_plot_html : sv_plot_svg)(plot, object_of(options), &document);
    own(BUFFER, document);
    check(status);
    return r_bytes(document);
}

/* Rows on a map. */
#include "binding.h"

#include <math.h>

static SEXP place_on_grid(const sv_map *map, const sv_matrix *cells) {
    double *unit_x = SCRATCH(sv_map_units(map), double), *unit_y = SCRATCH(sv_map_units(map), double);
    int64_t *units = SCRATCH(cells->rows, int64_t);
    check(sv_map_positions(map, unit_x, unit_y));
    check(sv_map_winners(map, cells, units, NULL));
    SEXP places = PROTECT(NAMED_LIST("unit", "x", "y"));
    put(places, "unit", r_indices(units, cells->rows));
    double *x = put_reals(places, "x", cells->rows), *y = put_reals(places, "y", cells->rows);
    for (int64_t row = 0; row < cells->rows; row++) {
        x[row] = units[row] < 0 ? NAN : unit_x[units[row]];
        y[row] = units[row] < 0 ? NAN : unit_y[units[row]];
    }
    UNPROTECT(1);
    return places;
}

static SEXP place_on_polar(const sv_map *map, const sv_matrix *cells) {
    const int64_t count = cells->rows;
    int64_t *sectors = SCRATCH(count, int64_t), *tops = SCRATCH(count, int64_t);
    SEXP places = PROTECT(NAMED_LIST("radius", "angle", "sector", "top_attribute", "x", "y"));
    check(sv_project_polar_features(map, cells, put_reals(places, "radius", count),
                                    put_reals(places, "angle", count), sectors, tops));
    put(places, "sector", r_indices(sectors, count));
    put(places, "top_attribute", r_indices(tops, count));
    check(sv_project(map, cells, put_reals(places, "x", count), put_reals(places, "y", count)));
    UNPROTECT(1);
    return places;
}

SEXP place_rows(SEXP handle, SEXP rows) {
    const sv_map *map = object_of(handle);
    return (sv_map_is_polar(map) ? place_on_polar : place_on_grid)(map, rows_of(rows).cells);
}

/* NULL for a map that has learnt no labels. */
SEXP classify_rows(SEXP handle, SEXP rows) {
    const sv_map *map = object_of(handle);
    const int64_t count = sv_map_classes(map);
    if (count == 0)
        return R_NilValue;
    const sv_matrix *cells = rows_of(rows).cells;
    int64_t *labels = SCRATCH(cells->rows, int64_t);
    check(sv_map_classify(map, cells, labels));
    const char **names = SCRATCH(count, const char *);
    for (int64_t label = 0; label < count; label++)
        names[label] = sv_map_class_name(map, label);
    SEXP classes = PROTECT(NAMED_LIST("codes", "names"));
    put(classes, "codes", r_indices(labels, cells->rows));
    put(classes, "names", r_texts(names, count));
    UNPROTECT(1);
    return classes;
}

/* Each row's `value`, which is a cell of the target, and the `probabilities` of any classes. */
SEXP predict_rows(SEXP handle, SEXP rows) {
    const sv_map *map = object_of(handle);
    const sv_matrix *cells = rows_of(rows).cells;
    const int64_t classes = sv_map_target_classes(map);
    SEXP result = PROTECT(NAMED_LIST("value", "probabilities"));
    double *probabilities =
        classes > 0 ? REAL(put(result, "probabilities", r_transposed(cells->rows, classes))) : NULL;
    check(sv_map_predict(map, cells, put_reals(result, "value", cells->rows), probabilities));
    UNPROTECT(1);
    return result;
}

/* NULL for a map with no limit for outliers, such as another tool's codebook. */
SEXP map_distances(SEXP handle, SEXP rows) {
    const sv_map *map = object_of(handle);
    if (!(sv_map_outlier_limit(map) > 0))
        return R_NilValue;
    const sv_matrix *cells = rows_of(rows).cells;
    SEXP distances = PROTECT(Rf_allocVector(REALSXP, cells->rows));
    check(sv_map_distances(map, cells, REAL(distances)));
    UNPROTECT(1);
    return distances;
}

SEXP fill_rows(SEXP map, SEXP rows) {
    const sv_matrix *cells = rows_of(rows).cells;
    SEXP filled = PROTECT(r_transposed(cells->rows, cells->columns));
    check(sv_map_fill(object_of(map), cells, REAL(filled)));
    UNPROTECT(1);
    return filled;
}

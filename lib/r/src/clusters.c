/* HSOM, k-means and Ward. */
#include "binding.h"

#include <string.h>

SEXP fit_hsom(SEXP given, SEXP options) {
    const row_set rows = rows_of(given);
    sv_hsom *hsom;
    check(sv_hsom_create(object_of(options), &hsom));
    SEXP handle = own(HSOM, hsom);
    check(sv_hsom_fit(hsom, rows.cells, rows.weights));
    return handle;
}

SEXP classic_labels(SEXP method, SEXP given, SEXP clusters, SEXP options) {
    const row_set rows = rows_of(given);
    const int64_t count = Rf_asInteger(clusters);
    int64_t *labels = SCRATCH(rows.cells->rows, int64_t);
    check(strcmp(text_of(method), "ward") == 0
              ? sv_ward(rows.cells, count, object_of(options), labels)
              : sv_kmeans(rows.cells, rows.weights, count, object_of(options), labels, NULL, NULL));
    return r_indices(labels, rows.cells->rows);
}

SEXP hsom_from_labels(SEXP given, SEXP labels, SEXP clusters, SEXP options) {
    const row_set rows = rows_of(given);
    sv_hsom *hsom = NULL;
    const int32_t status = sv_hsom_from_labels(rows.cells, rows.weights, indices_of(labels),
                                               Rf_asInteger(clusters), object_of(options), &hsom);
    SEXP handle = own(HSOM, hsom);
    check(status);
    return handle;
}

SEXP hsom_parts(SEXP handle) {
    const sv_hsom *hsom = object_of(handle);
    const int64_t segments = sv_hsom_segments(hsom), leaves = sv_hsom_leaves(hsom);
    SEXP parts = PROTECT(NAMED_LIST("clusters", "leaves", "segments", "membership", "segment_of_leaf"));
    put(parts, "clusters", Rf_ScalarInteger((int)sv_hsom_clusters(hsom)));
    put(parts, "leaves", Rf_ScalarInteger((int)leaves));
    SEXP names = put(parts, "segments", Rf_allocVector(STRSXP, segments));
    for (int64_t segment = 0; segment < segments; segment++) {
        char name[SV_GROUP_NAME_BYTES];
        check(sv_hsom_group_name(hsom, segments, segment, name));
        SET_STRING_ELT(names, segment, r_string(name));
    }
    double *membership = put_reals(parts, "membership", sv_hsom_largest_count(hsom));
    for (int64_t count = 1; count <= sv_hsom_largest_count(hsom); count++)
        membership[count - 1] = sv_hsom_membership(hsom, count);
    int64_t *segment_of_leaf = SCRATCH(leaves, int64_t);
    check(sv_hsom_tree(hsom, segments, segment_of_leaf, NULL));
    put(parts, "segment_of_leaf", r_indices(segment_of_leaf, leaves));
    UNPROTECT(1);
    return parts;
}

SEXP set_segments(SEXP handle, SEXP count, SEXP names) {
    sv_hsom *hsom = object_of(handle);
    check(sv_hsom_set_segments(hsom, Rf_asInteger(count)));
    for (R_xlen_t at = 0; at < XLENGTH(names); at++)
        if (STRING_ELT(names, at) != NA_STRING)
            check(sv_hsom_set_group_name(hsom, sv_hsom_segments(hsom), at, CHAR(STRING_ELT(names, at))));
    return R_NilValue;
}

SEXP score_rows(SEXP hsom, SEXP rows) {
    const sv_matrix *cells = rows_of(rows).cells;
    const int64_t count = cells->rows;
    int64_t *clusters = SCRATCH(count, int64_t), *subgroups = SCRATCH(count, int64_t),
            *segments = SCRATCH(count, int64_t);
    SEXP scores = PROTECT(NAMED_LIST("cluster", "probability", "subgroup", "segment", "distance"));
    check(sv_hsom_score(object_of(hsom), cells, clusters, subgroups, put_reals(scores, "probability", count),
                        segments, put_reals(scores, "distance", count)));
    put(scores, "cluster", r_indices(clusters, count));
    put(scores, "subgroup", r_indices(subgroups, count));
    put(scores, "segment", r_indices(segments, count));
    UNPROTECT(1);
    return scores;
}

SEXP group_means(SEXP given, SEXP labels, SEXP groups) {
    const row_set rows = rows_of(given);
    const int64_t count = Rf_asInteger(groups);
    SEXP means = PROTECT(r_transposed(count, rows.cells->columns));
    check(sv_profile(rows.cells, rows.weights, indices_of(labels), count, NULL, REAL(means), NULL, NULL));
    UNPROTECT(1);
    return means;
}

SEXP adjusted_rand(SEXP first, SEXP second) {
    double index;
    check(sv_adjusted_rand(indices_of(first), indices_of(second), XLENGTH(first), &index));
    return Rf_ScalarReal(index);
}

/* The library's named values, as R's lists. */
#include "binding.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *path_to(const char *parent, const char *name, int64_t index) {
    char number[24];
    snprintf(number, sizeof number, "%lld", (long long)index);
    name = name ? name : number;
    const size_t size = strlen(parent) + strlen(name) + 2;
    char *path = SCRATCH((int64_t)size, char);
    snprintf(path, size, "%s%s%s", parent, *parent ? "/" : "", name);
    return path;
}

/* A value that is undefined or empty is NULL. */
static SEXP value_at(const sv_summary *summary, const char *path) { // NOLINT(misc-no-recursion)
    const char *text = sv_summary_text(summary, path);
    if (text)
        return r_text(text);
    const int64_t count = sv_summary_count(summary, path);
    if (count == 0)
        return isnan(sv_summary_real(summary, path)) ? R_NilValue
                                                     : Rf_ScalarReal(sv_summary_real(summary, path));
    const double *reals = sv_summary_array(summary, path);
    SEXP value = PROTECT(Rf_allocVector(reals ? REALSXP : VECSXP, count));
    if (reals)
        memcpy(REAL(value), reals, count * sizeof *reals);
    const char **names = SCRATCH(count, const char *);
    for (int64_t at = 0; !reals && at < count; at++) {
        names[at] = sv_summary_name(summary, path, at);
        SET_VECTOR_ELT(value, at, value_at(summary, path_to(path, names[at], at)));
    }
    if (names[0])
        Rf_setAttrib(value, R_NamesSymbol, r_texts(names, count));
    UNPROTECT(1);
    return value;
}

static sv_summary *new_summary(SEXP model, SEXP given, SEXP are_new) {
    sv_summary *summary;
    check(sv_summary_create(&summary));
    own(SUMMARY, summary);
    if (!Rf_isNull(given)) {
        const row_set rows = rows_of(given);
        check(rows.table ? sv_summary_set_table(summary, rows.table)
                         : sv_summary_set_rows(summary, rows.cells, rows.schema, rows.weights, rows.ids));
    }
    check(sv_summary_set_map(summary, object_of(item(model, "map"))));
    check(sv_summary_set_hsom(summary, object_of(item(model, "hsom"))));
    check(sv_summary_set_new(summary, Rf_asLogical(are_new)));
    return summary;
}

SEXP review_rows(SEXP model, SEXP rows, SEXP are_new) {
    sv_summary *summary = new_summary(model, rows, are_new);
    check(sv_summary_check(summary));
    return value_at(summary, "notes");
}

SEXP measure_rows(SEXP model, SEXP rows, SEXP are_new, SEXP sample, SEXP options) {
    sv_summary *summary = new_summary(model, rows, are_new);
    const labelling labels = labelling_of(item(rows, "labels")),
                    clusters = labelling_of(item(rows, "clusters"));
    if (labels.codes)
        check(sv_summary_set_labels(summary, labels.codes, labels.names, labels.count, labels.title));
    if (clusters.codes)
        check(sv_summary_set_clusters(summary, clusters.codes, clusters.count, NULL));
    check(sv_summary_measure(summary, Rf_asInteger(sample), object_of(options)));
    return value_at(summary, "");
}

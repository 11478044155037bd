/* Several files as one table. */
#include "binding.h"

SEXP read_files(SEXP paths, SEXP options) {
    const int64_t count = XLENGTH(paths);
    SEXP parts = PROTECT(NAMED_LIST("files", "table", "samples", "sizes", "drawn_sizes"));
    sv_files *files = NULL;
    const int32_t status = sv_files_read(texts_of(paths), count, object_of(options), &files);
    put(parts, "files", own(FILES, files));
    check(status);
    put(parts, "table", own(BORROWED, sv_files_table(files)));
    SEXP samples = put(parts, "samples", Rf_allocVector(STRSXP, count));
    double *sizes = put_reals(parts, "sizes", count), *drawn_sizes = put_reals(parts, "drawn_sizes", count);
    for (int64_t file = 0; file < count; file++) {
        SET_STRING_ELT(samples, file, r_string(sv_files_sample(files, file)));
        sizes[file] = (double)sv_files_rows(files, file);
        drawn_sizes[file] = (double)sv_files_drawn_rows(files, file);
    }
    UNPROTECT(1);
    return parts;
}

SEXP read_piece(SEXP files, SEXP file) {
    sv_table *piece = NULL;
    const int32_t status = sv_files_piece(object_of(files), Rf_asInteger(file) - 1, &piece);
    SEXP handle = own(TABLE, piece);
    check(status);
    return handle;
}

/* NULL if the model has no groups to count. */
SEXP count_groups(SEXP model, SEXP handle) {
    const sv_files *files = object_of(handle);
    const sv_map *map = object_of(item(model, "map"));
    const sv_hsom *hsom = object_of(item(model, "hsom"));
    if (sv_counted_groups(map, hsom) == 0)
        return R_NilValue;
    SEXP counts = PROTECT(r_transposed(sv_files_count(files), sv_counted_groups(map, hsom)));
    check(sv_files_count_groups(files, map, hsom, REAL(counts)));
    UNPROTECT(1);
    return counts;
}

/* A map, clusters or both. In R they are a list of the handles `map`, `hsom` and `schema`. */
#include "binding.h"

static SEXP own_model(int32_t status, const sv_map *map, const sv_hsom *hsom) {
    SEXP model = PROTECT(NAMED_LIST("map", "hsom", "schema"));
    put(model, "map", own(MAP, map));
    put(model, "hsom", own(HSOM, hsom));
    check(status);
    put(model, "schema", own(BORROWED, map ? sv_map_schema(map) : sv_hsom_schema(hsom)));
    UNPROTECT(1);
    return model;
}

SEXP model_to_bytes(SEXP model) {
    sv_buffer *bytes;
    check(sv_model_to_bytes(object_of(item(model, "map")), object_of(item(model, "hsom")), &bytes));
    own(BUFFER, bytes);
    return r_bytes(bytes);
}

/* `options` say how the model's calls run. */
SEXP model_from_bytes(SEXP bytes, SEXP options) {
    sv_map *map = NULL;
    sv_hsom *hsom = NULL;
    int32_t status = sv_model_from_bytes(RAW_RO(bytes), XLENGTH(bytes), &map, &hsom);
    if (status == SV_OK && map)
        status = sv_map_configure(map, object_of(options));
    if (status == SV_OK && hsom)
        status = sv_hsom_configure(hsom, object_of(options));
    return own_model(status, map, hsom);
}

SEXP load_model(SEXP path) {
    sv_map *map = NULL;
    sv_hsom *hsom = NULL;
    const int32_t status = sv_model_load(text_of(path), &map, &hsom);
    return own_model(status, map, hsom);
}

SEXP import_codebook(SEXP path) {
    sv_map *map = NULL;
    const int32_t status = sv_map_import(text_of(path), NULL, &map);
    return own_model(status, map, NULL);
}

SEXP write_file(SEXP path, SEXP bytes) {
    check(sv_write_file(text_of(path), RAW_RO(bytes), XLENGTH(bytes)));
    return R_NilValue;
}

/* The clusters explain a row if there are any, since they gave its distance. */
SEXP explain_rows(SEXP model, SEXP rows) {
    const sv_hsom *hsom = object_of(item(model, "hsom"));
    const sv_matrix *cells = rows_of(rows).cells;
    SEXP shares = PROTECT(r_transposed(cells->rows, cells->columns));
    check(hsom ? sv_hsom_explain(hsom, cells, REAL(shares))
               : sv_map_explain(object_of(item(model, "map")), cells, REAL(shares)));
    UNPROTECT(1);
    return shares;
}

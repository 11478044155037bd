/* Making a map, and reading it. */
#include "binding.h"

SEXP suggest_algorithm(SEXP given, SEXP options) {
    const row_set rows = rows_of(given);
    const char *choice[2];
    check(sv_suggest_algorithm(rows.cells, rows.weights, object_of(options), &choice[0], &choice[1]));
    return r_texts(choice, 2);
}

SEXP train_map(SEXP given, SEXP options) {
    const row_set rows = rows_of(given);
    sv_map *map;
    check(sv_map_create(object_of(options), &map));
    SEXP handle = own(MAP, map);
    check(sv_train_batch(map, rows.cells, rows.weights));
    check(sv_map_calibrate(map, rows.cells, rows.weights));
    return handle;
}

/* A grid map keeps a class for each unit, unless it has a target to predict. */
SEXP learn_labels(SEXP handle, SEXP rows, SEXP groups) {
    sv_map *map = object_of(handle);
    const labelling labels = labelling_of(groups);
    if (labels.count > 0 && !sv_map_is_polar(map) && sv_map_target(map) < 0)
        check(sv_map_learn_labels(map, rows_of(rows).cells, labels.codes, labels.names, labels.count));
    return R_NilValue;
}

SEXP map_from_weights(SEXP weights, SEXP options) {
    sv_map *map = NULL;
    const int32_t status = sv_map_from_weights(object_of(options), rows_of(weights).cells, &map);
    SEXP handle = own(MAP, map);
    check(status);
    return handle;
}

SEXP feature_names(SEXP handle) {
    const sv_map *map = object_of(handle);
    const char **names = SCRATCH(sv_map_features(map), const char *);
    for (int64_t feature = 0; feature < sv_map_features(map); feature++)
        names[feature] = sv_map_feature_name(map, feature);
    return r_texts(names, sv_map_features(map));
}

SEXP map_target(SEXP map) {
    return r_indices(&(int64_t){sv_map_target(object_of(map))}, 1);
}

/* The value of each option of the table, or NA. */
static SEXP option_values(const sv_map *map) {
    const char **values = SCRATCH(sv_option_count(), const char *);
    for (int64_t option = 0; option < sv_option_count(); option++)
        values[option] = sv_map_option(map, sv_option_info(option, "name"));
    return r_texts(values, sv_option_count());
}

SEXP map_parts(SEXP handle) {
    const sv_map *map = object_of(handle);
    const int64_t units = sv_map_units(map);
    SEXP parts = PROTECT(NAMED_LIST("options", "features", "weights", "costs", "x", "y", "umatrix"));
    put(parts, "options", option_values(map));
    put(parts, "features", feature_names(handle));
    check(
        sv_map_feature_weights(map, REAL(put(parts, "weights", r_transposed(units, sv_map_features(map))))));
    check(sv_map_costs(map, put_reals(parts, "costs", sv_map_epochs(map))));
    check(sv_map_positions(map, put_reals(parts, "x", units), put_reals(parts, "y", units)));
    if (!sv_map_is_polar(map))
        check(sv_map_umatrix(map, put_reals(parts, "umatrix", units)));
    UNPROTECT(1);
    return parts;
}

/* NULL unless the model has both a grid map and clusters. */
SEXP metaclusters(SEXP model) {
    const sv_map *map = object_of(item(model, "map"));
    const sv_hsom *hsom = object_of(item(model, "hsom"));
    if (!map || !hsom || sv_map_is_polar(map))
        return R_NilValue;
    int64_t *groups = SCRATCH(sv_map_units(map), int64_t);
    check(sv_map_metaclusters(map, hsom, 0, groups));
    return r_indices(groups, sv_map_units(map));
}

SEXP spanning_tree(SEXP handle) {
    const sv_map *map = object_of(handle);
    const int64_t units = sv_map_units(map);
    int64_t *parents = SCRATCH(units, int64_t);
    SEXP tree = PROTECT(NAMED_LIST("parent", "length", "x", "y"));
    check(sv_map_spanning_tree(map, parents, put_reals(tree, "length", units), put_reals(tree, "x", units),
                               put_reals(tree, "y", units)));
    put(tree, "parent", r_indices(parents, units));
    UNPROTECT(1);
    return tree;
}

/* The table of methods. A new one is a file that defines its sv_method, and a row here. */
#include "map/map.h"

#define METHODS(ROW) ROW(sv_pposom) ROW(sv_polsom) ROW(sv_som) ROW(sv_visom)

#define DECLARE(method) extern const sv_method method;
#define ADDRESS(method) &(method),
METHODS(DECLARE)
static const sv_method *const methods[] = {METHODS(ADDRESS) NULL};

const char *sv_algorithm_name(int64_t index) {
    for (const sv_method *const *method = methods; *method; method++)
        if (method - methods == index)
            return (*method)->name;
    return NULL;
}

static const sv_method *find_method(const char *name) {
    const sv_method *const *method = methods;
    while (*method && strcmp((*method)->name, name) != 0)
        method++;
    return *method;
}

int32_t sv_algorithm_accepts(const char *algorithm, const char *option) {
    const sv_method *method = algorithm && option ? find_method(algorithm) : NULL;
    return method && sv_method_takes(method, option);
}

static int32_t no_such_method(const char *name) {
    sv_set_error(SV_OPTION("algorithm") ": there is no method \"%s\"; choose", name);
    for (const sv_method *const *method = methods; *method; method++)
        sv_set_error("%s%s %s", sv_last_failure()->marked,
                     method == methods ? ""
                     : method[1]       ? ","
                                       : " or",
                     (*method)->name);
    return SV_ERROR_OPTION;
}

static int32_t take_options(sv_map *map, const sv_options *options) {
    sv_kernel kernel;
    sv_lattice lattice;
    SV_TRY(sv_options_copy(options, &map->options));
    SV_TRY(sv_options_copy(options, &map->given));
    SV_TRY(sv_options_set(map->options, "algorithm", map->method->name));
    if (options && options->schema)
        SV_TRY(sv_schema_of_call(&map->schema, options, options->schema->columns));
    SV_TRY(sv_settle_options(map->method, options, map->options));
    map->settings = sv_settings_from(map->options);
    SV_TRY(sv_map_kernel(map, &kernel));
    return sv_planned_lattice(map, &lattice);
}

static bool takes_all(const sv_method *method, const sv_options *options) {
    bool takes = !method->polar || !options || sv_schema_target(options->schema) < 0;
    for (int64_t index = 0; index < sv_option_count(); index++) {
        const char *name = sv_option_info(index, "name");
        takes &= !sv_option_given(options, name) || sv_method_takes(method, name);
    }
    return takes;
}

/* An option that only grid maps take asks for one. */
static const sv_method *choose_method(const sv_options *options) {
    const sv_method *stated = find_method(sv_option_text(options, "algorithm"));
    if (sv_option_given(options, "algorithm"))
        return stated;
    for (const sv_method *const *method = methods; *method; method++)
        if (takes_all(*method, options))
            return *method == stated || !(*method)->polar ? *method : stated;
    return stated;
}

int32_t sv_map_create(const sv_options *options, sv_map **map) {
    SV_REQUIRE(map);
    *map = NULL;
    const sv_method *method = choose_method(options);
    if (!method)
        return no_such_method(sv_option_text(options, "algorithm"));
    SV_TRY(sv_resize(map, 1, sizeof **map));
    **map = (sv_map){.method = method};
    const int32_t status = take_options(*map, options);
    if (status != SV_OK) {
        sv_map_destroy(*map);
        *map = NULL;
    }
    return status;
}

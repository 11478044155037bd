/* The part of the readable summary that is about a map. */
#include "summary.h"

#include <math.h>

static bool has_fitted_sectors(const sv_map *map) {
    return same(sv_map_option(map, "layout"), "fitted") && !sv_map_is_fan(map);
}

static void print_shape(const job *work) {
    const sv_map *map = work->map;
    const char *method = sv_map_option(map, "algorithm");
    if (sv_map_is_fan(map))
        printf("\nPolar map (%s): the scatter of %s, on a fan", method,
               counted(sv_map_arc_count(map), "column"));
    else if (sv_map_is_polar(map))
        printf("\nPolar map (%s): %s and %s", method, counted(sv_map_rings(map), "ring"),
               counted(sv_map_arc_count(map), has_fitted_sectors(map) ? "fitted sector" : "sector"));
    else
        printf("\nGrid map (%s): %s, %s%s", method, sv_map_option(map, "grid"),
               same(sv_map_option(map, "lattice"), "hex") ? "hexagonal" : "rectangular",
               same(sv_map_option(map, "topology"), "toroidal") ? ", toroidal" : "");
    printf(", %s\n", counted(sv_map_units(map), "neuron"));
    if (sv_map_epochs(map) > 0)
        PRINT_ITEM("training", "%s%s", counted(sv_map_epochs(map), "epoch"),
                   sv_map_is_finished(map) ? "" : ", paused");
    if (sv_map_classes(map) > 0)
        PRINT_ITEM("units labelled with", "%s, for --classify", counted(sv_map_classes(map), "class"));
}

static const char *main_sectors(const sv_summary *found, const char *path) {
    const int64_t count = sv_summary_count(found, path);
    const char **parts = NEW(count, const char *);
    for (int64_t index = 0; index < count; index++) {
        const char *name = sv_summary_name(found, path, index);
        parts[index] = format_text("%s %.0f%%", name, 100 * REAL_AT(found, "%s/%s", path, name));
    }
    return joined(parts, count, ", ");
}

static void print_places(const sv_summary *found) {
    const int count = (int)sv_summary_count(found, "places");
    const char **cells = NEW(4 * (count + 1), const char *), **cell = cells;
    cell = mempcpy(cell, (const char *[]){"", "rows", "radius", "main sectors"}, 4 * sizeof *cell);
    for (int index = 0; index < count; index++) {
        *cell++ = TEXT_AT(found, "places/%d/name", index);
        *cell++ = format_text("%" PRId64, WHOLE_AT(found, "places/%d/rows", index));
        *cell++ = format_text("%.1f", REAL_AT(found, "places/%d/radius", index));
        *cell++ = main_sectors(found, format_text("places/%d/sectors", index));
    }
    puts("\nA row's radius is how large its values are; its sector, what it leans to.");
    print_columns(cells, count + 1, 4, 2);
}

static long degrees_of(double angle) {
    return (lround(angle * 180 / M_PI) + 360) % 360;
}

static void print_arcs(const job *work, const sv_summary *found) {
    const int count = (int)sv_summary_count(found, "arcs"), columns = work->table ? 3 : 2;
    const char **cells = NEW(columns * (count + 1), const char *), **cell = cells;
    *cell++ = "degrees";
    if (work->table)
        *cell++ = "rows";
    *cell++ = "what stands out";
    for (int arc = 0; arc < count; arc++) {
        const char *second = TEXT_AT(found, "arcs/%d/second", arc);
        *cell++ = count == 1 ? "all"
                             : format_text("%3ld to %3ld", degrees_of(REAL_AT(found, "arcs/%d/start", arc)),
                                           degrees_of(REAL_AT(found, "arcs/%d/end", arc)));
        if (work->table)
            *cell++ = format_text("%" PRId64, WHOLE_AT(found, "arcs/%d/rows", arc));
        *cell++ = format_text("%s%s%s", TEXT_AT(found, "arcs/%d/name", arc), second ? ", then " : "",
                              second ? second : "");
    }
    puts("\nSectors, anticlockwise from the right:");
    print_columns(cells, count + 1, columns, 2);
}

static void print_measures(const job *work, const sv_summary *found) {
    print_measure(found, "quantization_error");
    print_measure(found, "topographic_error");
    print_sampled_measure(found, "trustworthiness");
    print_sampled_measure(found, "continuity");
    print_sampled_measure(found, "torn");
    print_measure(found, "scd");
    if (flag_value(work->asked, "classify"))
        print_measure(found, "accuracy");
}

void print_map_summary(const job *work, const sv_summary *found) {
    print_shape(work);
    if (work->table)
        print_measures(work, found);
    if (has_fitted_sectors(work->map))
        print_arcs(work, found);
    if (work->table && sv_map_is_polar(work->map))
        print_places(found);
}

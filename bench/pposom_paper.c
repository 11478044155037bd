/* Reruns Xu, Xu and Chow's "PPoSOM": six tables, four methods, Table 2 and the figures.
 *
 * Usage: bench_pposom_paper DATA_FOLDER PICTURE_FOLDER */
#include "base/numbers.h"
#include "base/random.h"
#include "bench.h"

#include <math.h>

enum { CUBE_ROWS = 100 };
enum { PPOSOM, POLSOM, SOM, VISOM, PUBLISHED, METHODS };

#define PAPERS_GRID "grid=20x20 lattice=rect mode=online rate=1 final_rate=0.018 sigma=14.78 final_sigma=2"

static const char *const methods[METHODS] = {"layout=even", "algorithm=polsom", "algorithm=som " PAPERS_GRID,
                                             "algorithm=visom lambda=0.1 " PAPERS_GRID, "rule=published"};

typedef struct experiment {
    const char *name, *reading, *scaling;
    double pposom, polsom; /* the paper's SCD */
    double corners[2][3];  /* of two unit cubes, where there is nothing to read */
} experiment;

static const experiment experiments[] = {
    {"cubes-1", NULL, "scale=minmax", 3098.55, 3015.66, {{0, 0, 0}, {2, 2, 2}}},
    {"cubes-2", NULL, "scale=minmax", 40.724, 32.60, {{0, 2, 0}, {0, 0, 2}}},
    {"iris", "label=species", "scale=minmax", 13.98, 11.41, {{0}}},
    {"wine", "label=cultivar", "scale=minmax", 8.097, 7.97, {{0}}},
    {"wdbc", "label=diagnosis", "scale=minmax", 0.7, 0.6792, {{0}}},
    {"universities-2009", "ignore=rank", "range=0,100", NAN, NAN, {{0}}},
};

static sv_table *draw_cubes(const experiment *run) {
    char text[2 * CUBE_ROWS * 64];
    int size = sv_format(text, sizeof text, "first,second,third,cluster");
    sv_random random = sv_random_stream(0, run->name, 0);
    for (int row = 0; row < 2 * CUBE_ROWS; row++) {
        for (int axis = 0; axis < 3; axis++)
            size += sv_format(text + size, sizeof text - size, "%s%.6f,", axis ? "" : "\n",
                              run->corners[row / CUBE_ROWS][axis] + sv_random_uniform(&random));
        size += sv_format(text + size, sizeof text - size, "%d", row / CUBE_ROWS + 1);
    }
    sv_table *table;
    sv_options *options = options_from("label=cluster");
    check(sv_table_parse(text, size, options, &table));
    sv_options_destroy(options);
    return table;
}

static sv_table *read_table(const experiment *run, const char *folder) {
    char path[4096];
    sv_table *table;
    sv_options *options = options_from("%s", run->reading);
    sv_format(path, sizeof path, "%s/%s.csv", folder, run->name);
    check(sv_table_read(path, options, &table));
    sv_options_destroy(options);
    return table;
}

static sv_map *train(const sv_table *table, const char *method, const char *scaling) {
    sv_map *map;
    sv_options *options = options_from("%s %s", method, scaling);
    check(sv_map_create(options, &map));
    sv_options_destroy(options);
    check(sv_map_set_column_names(map, sv_table_column_names(table), sv_table_matrix(table)->columns));
    check(sv_train_batch(map, sv_table_matrix(table), NULL));
    return map;
}

static void draw(const sv_table *table, sv_map *const *maps, int count, const char *view, const char *folder,
                 const char *name) {
    char path[4096];
    sv_plot *plot;
    check(sv_plot_create(&plot));
    for (int map = 0; map < count; map++)
        check(sv_plot_add_map(plot, maps[map]));
    check(sv_plot_set_rows(plot, sv_table_matrix(table), sv_table_ids(table)));
    if (sv_table_labels(table))
        check(sv_plot_set_labels(plot, sv_table_labels(table), sv_table_class_names(table),
                                 sv_table_classes(table), sv_table_label_name(table)));
    sv_options *options = options_from("view=%s", view);
    sv_format(path, sizeof path, "%s/%s-%s.svg", folder, name, view);
    check(sv_plot_save_svg(plot, options, path));
    sv_options_destroy(options);
    sv_plot_destroy(plot);
}

static double scd_of(const sv_map *map, const sv_table *table) {
    double scd;
    check(sv_scd(map, sv_table_matrix(table), sv_table_labels(table), sv_table_classes(table), &scd, NULL,
                 NULL));
    return scd;
}

static void print_universities(const sv_table *table, sv_map *const *maps) {
    enum { MOST_ROWS = 64 };
    const sv_matrix *data = sv_table_matrix(table);
    const sv_map *map = maps[PPOSOM];
    double radii[MOST_ROWS];
    int64_t sectors[MOST_ROWS], largest[MOST_ROWS];
    if (data->rows > MOST_ROWS)
        return;
    check(sv_project_polar(map, data, radii, NULL, sectors, largest));
    printf("\n| University | Radius | Sector | Largest score |\n|---|---|---|---|\n");
    for (int64_t row = 0; row < data->rows; row++)
        printf("| %s | %.1f | %s | %s |\n", sv_table_ids(table)[row], radii[row],
               sv_map_column_name(map, sectors[row]), sv_map_column_name(map, largest[row]));
}

static void rerun(const experiment *run, const char *data_folder, const char *picture_folder) {
    sv_table *table = run->reading ? read_table(run, data_folder) : draw_cubes(run);
    sv_map *maps[METHODS];
    for (int method = 0; method < METHODS; method++)
        maps[method] = train(table, methods[method], run->scaling);
    draw(table, maps, 1, "map", picture_folder, run->name);
    draw(table, maps, PUBLISHED, "compare", picture_folder, run->name);
    if (sv_table_labels(table))
        printf("| %s | %g | %.4g | %.4g | %g | %.4g |\n", run->name, run->pposom, scd_of(maps[PPOSOM], table),
               scd_of(maps[PUBLISHED], table), run->polsom, scd_of(maps[POLSOM], table));
    else
        print_universities(table, maps);
    for (int method = 0; method < METHODS; method++)
        sv_map_destroy(maps[method]);
    sv_table_destroy(table);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fprintf(stderr, "usage: %s DATA_FOLDER PICTURE_FOLDER\n", argv[0]);
        return 2;
    }
    printf("| SCD | Paper's PPoSOM | `layout=even` | `rule=published` | Paper's PolSOM | PolSOM "
           "|\n|---|---|---|---|---|---|\n");
    for (int64_t i = 0; i < SV_COUNT(experiments); i++)
        rerun(&experiments[i], argv[1], argv[2]);
    printf("\nThe pictures are in %s\n", argv[2]);
    return EXIT_SUCCESS;
}

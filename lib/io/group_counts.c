/* How many rows each group has, in a matrix or in each of several files. */
#include "base/matrix.h"
#include "base/pool.h"

#include <somviz/files.h>
#include <somviz/metaclusters.h>

#include <stdbool.h>

enum { PLACED_ROWS = 1 << 20 };

static bool is_grid(const sv_map *map) {
    return map && !sv_map_is_polar(map);
}

int64_t sv_counted_groups(const sv_map *map, const sv_hsom *hsom) {
    return hsom ? sv_hsom_segments(hsom) : is_grid(map) ? sv_map_units(map) : 0;
}

typedef struct counter {
    const sv_map *map;
    const sv_hsom *hsom;
    int64_t groups;
    int64_t *of_unit; /* NULL unless units are grouped */
} counter;

static int32_t make_counter(counter *made, sv_pool *pool, const sv_map *map, const sv_hsom *hsom) {
    *made = (counter){map, hsom, sv_counted_groups(map, hsom), NULL};
    if (made->groups < 1)
        return SV_FAIL(SV_ERROR_ARGUMENT, "there are no groups to count without clusters or a grid map");
    if (!hsom || !is_grid(map))
        return SV_OK;
    made->of_unit = SV_NEW(pool, sv_map_units(map), int64_t);
    SV_TRY(pool->status);
    return sv_map_metaclusters(map, hsom, 0, made->of_unit);
}

/* Adds to `counts`. */
static int32_t count_rows(const counter *job, const sv_matrix *data, const double *weights,
                          const int64_t *samples, double *counts) {
    SV_SCOPED_POOL(pool);
    int64_t *found = SV_NEW(&pool, data->rows < PLACED_ROWS ? data->rows : PLACED_ROWS, int64_t);
    SV_TRY(pool.status);
    for (int64_t first = 0; first < data->rows; first += PLACED_ROWS) {
        const sv_matrix some = sv_some_rows(data, first, PLACED_ROWS);
        SV_TRY(is_grid(job->map) ? sv_map_winners(job->map, &some, found, NULL)
                                 : sv_hsom_cut(job->hsom, &some, job->groups, found));
        for (int64_t row = 0; row < some.rows; row++) {
            const int64_t group = job->of_unit && found[row] >= 0 ? job->of_unit[found[row]] : found[row];
            const int64_t sample = samples ? samples[first + row] : 0;
            if (group >= 0 && sample >= 0)
                counts[sample * job->groups + group] += weights ? weights[first + row] : 1;
        }
    }
    return SV_OK;
}

int32_t sv_count_groups(const sv_map *map, const sv_hsom *hsom, const sv_matrix *data,
                        const double *row_weights, const int64_t *samples, int64_t sample_count,
                        double *counts) {
    SV_REQUIRE(counts);
    SV_TRY(sv_matrix_check(data, 0));
    SV_TRY(sv_check_row_weights(row_weights, data->rows));
    if (sample_count < 1)
        return SV_FAIL(SV_ERROR_ARGUMENT, "there are no samples");
    if (samples)
        SV_TRY(sv_check_labels(samples, data->rows, sample_count));
    SV_SCOPED_POOL(pool);
    counter job;
    SV_TRY(make_counter(&job, &pool, map, hsom));
    memset(counts, 0, sample_count * job.groups * sizeof *counts);
    return count_rows(&job, data, row_weights, samples, counts);
}

/* `first` is where the file's rows start in the table. */
static int32_t count_file(const counter *job, const sv_files *files, int64_t file, int64_t first,
                          double *counts) {
    if (sv_files_drawn_rows(files, file) == sv_files_rows(files, file)) {
        const sv_table *table = sv_files_table(files);
        const sv_matrix rows = sv_some_rows(sv_table_attributes(table), first, sv_files_rows(files, file));
        const double *weights = sv_table_row_weights(table);
        return count_rows(job, &rows, weights ? weights + first : NULL, NULL, counts);
    }
    sv_table *piece;
    SV_TRY(sv_files_piece(files, file, &piece));
    const int32_t status =
        count_rows(job, sv_table_attributes(piece), sv_table_row_weights(piece), NULL, counts);
    sv_table_destroy(piece);
    return status == SV_OK ? SV_OK : sv_fail_within(status, sv_files_sample(files, file));
}

int32_t sv_files_count_groups(const sv_files *files, const sv_map *map, const sv_hsom *hsom, double *counts) {
    SV_REQUIRE(files);
    SV_REQUIRE(counts);
    SV_SCOPED_POOL(pool);
    counter job;
    SV_TRY(make_counter(&job, &pool, map, hsom));
    memset(counts, 0, sv_files_count(files) * job.groups * sizeof *counts);
    for (int64_t file = 0, first = 0; file < sv_files_count(files);
         first += sv_files_drawn_rows(files, file++))
        SV_TRY(count_file(&job, files, file, first, counts + file * job.groups));
    return SV_OK;
}

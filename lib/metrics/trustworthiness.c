/* Venna and Kaski, "Neighborhood preservation in nonlinear projection methods: an experimental study". */
#include "base/numbers.h"
#include "base/random.h"
#include "data/gaps.h"
#include "data/sparse.h"
#include "map/map.h"

#include <somviz/metrics.h>

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { DEFAULT_SAMPLE = 2000 };
enum { INTRUSION, EXTRUSION, TORN, PENALTIES };

/* The rows are in shuffled order, so that ties, which go to the earlier row, favour none. */
typedef struct drawn_rows {
    const sv_map *map;
    sv_team *team;
    int64_t rows, neighbours;
    double *scaled, *x, *y;
    sv_sparse_sample sparse; /* in place of `scaled`, for rows that stay sparse */
    double far;              /* squared, in the picture */
} drawn_rows;

static int32_t check_enough(const drawn_rows *drawn) {
    if (drawn->neighbours >= (drawn->rows + 1) / 2)
        return SV_FAIL(SV_ERROR_DATA,
                       "%" PRId64 " rows are too few to compare %" PRId64
                       " neighbours: there must be over twice as many",
                       drawn->rows, drawn->neighbours);
    return SV_OK;
}

static sv_shuffle order_of(const drawn_rows *drawn, const sv_matrix *data) {
    sv_random random = sv_random_stream(drawn->map->settings.seed, "trustworthiness", 0);
    return sv_shuffle_of(&random, data->rows);
}

static int32_t draw_sparse_sample(drawn_rows *drawn, sv_pool *pool, const sv_matrix *data, int64_t most) {
    int64_t *rows = SV_NEW(pool, most, int64_t);
    drawn->x = SV_NEW(pool, most, double);
    drawn->y = SV_NEW(pool, most, double);
    SV_TRY(pool->status);
    const sv_shuffle order = order_of(drawn, data);
    for (; drawn->rows < most; drawn->rows++)
        rows[drawn->rows] = sv_shuffle_at(&order, drawn->rows);
    SV_TRY(check_enough(drawn));
    sv_matrix chosen;
    SV_TRY(sv_csr_choose(data, rows, most, pool, &chosen));
    SV_TRY(sv_project(drawn->map, &chosen, drawn->x, drawn->y));
    return sv_sparse_sample_init(&drawn->sparse, pool, &drawn->map->scaler, data, rows, most);
}

static int32_t draw_sample(drawn_rows *drawn, sv_pool *pool, const sv_matrix *data, int64_t most) {
    const int64_t columns = data->columns;
    double *raw = SV_NEW(pool, most * columns, double);
    drawn->scaled = SV_NEW(pool, most * drawn->map->features, double);
    drawn->x = SV_NEW(pool, most, double);
    drawn->y = SV_NEW(pool, most, double);
    SV_TRY(pool->status);
    const sv_shuffle order = order_of(drawn, data);
    for (int64_t position = 0; position < data->rows && drawn->rows < most; position++) {
        sv_matrix_read_row(data, sv_shuffle_at(&order, position), raw + drawn->rows * columns);
        for (int64_t column = 0; drawn->map->hidden && column < columns; column++)
            if (drawn->map->hidden[column])
                raw[drawn->rows * columns + column] = NAN;
        drawn->rows += sv_observed_cells(raw + drawn->rows * columns, columns) > 0;
    }
    SV_TRY(check_enough(drawn));

    const sv_matrix rows = SV_MATRIX_F64(raw, drawn->rows, columns);
    SV_TRY(sv_project(drawn->map, &rows, drawn->x, drawn->y));

    for (int64_t i = 0; i < drawn->rows; i++)
        sv_scale_row(&drawn->map->scaler, &rows, i, drawn->scaled + i * drawn->map->features);
    return SV_OK;
}

/* Over the cells that both rows have: filling gaps from the map would score it against itself. Rows with none
 * in common are the farthest. */
static double apart_in_data(const drawn_rows *drawn, int64_t a, int64_t b) {
    const int64_t columns = drawn->map->features;
    const double distance = sv_row_distance(&drawn->map->scaler, drawn->map->settings.metric,
                                            drawn->scaled + a * columns, drawn->scaled + b * columns);
    return isnan(distance) ? DBL_MAX : distance;
}

static double apart_in_picture(const drawn_rows *drawn, int64_t a, int64_t b) {
    const sv_lattice *lattice = &drawn->map->lattice;
    const double across = drawn->x[a] - drawn->x[b], down = drawn->y[a] - drawn->y[b];
    if (drawn->map->method->polar)
        return across * across + down * down;
    return sv_lattice_across(lattice, llround(2 * across)) +
           sv_lattice_down(lattice, llround(down / sv_lattice_row_step(lattice)));
}

static void find_nearest(const double *distances, int64_t rows, int64_t count, int64_t *nearest) {
    for (int64_t row = 0; row < rows; row++) {
        int64_t place = sv_min(row, count);
        for (; place > 0 && distances[row] < distances[nearest[place - 1]]; place--)
            nearest[place] = nearest[place - 1];
        nearest[place] = row;
    }
}

/* How far past the first k the nearest by one measure rank by the other. */
static double penalty(const drawn_rows *drawn, const double *near_by, const double *ranked_by,
                      int64_t *nearest) {
    find_nearest(near_by, drawn->rows, drawn->neighbours, nearest);
    int64_t total = 0;
    for (int64_t i = 0; i < drawn->neighbours; i++) {
        const double own = ranked_by[nearest[i]];
        double rank = 1;
        for (int64_t row = 0; row < nearest[i]; row++)
            rank += ranked_by[row] <= own;
        for (int64_t row = nearest[i]; row < drawn->rows; row++)
            rank += ranked_by[row] < own;
        total += sv_max(0, (int64_t)rank - drawn->neighbours);
    }
    return (double)total;
}

static int32_t add_penalties(void *context, int64_t first, int64_t end, int worker, double *penalties) {
    const drawn_rows *drawn = context;
    SV_SCOPED_POOL(pool);
    double *in_data = SV_NEW(&pool, drawn->rows, double), *in_picture = SV_NEW(&pool, drawn->rows, double);
    int64_t *nearest = SV_NEW(&pool, drawn->neighbours + 1, int64_t);
    double *zeros = SV_NEW(&pool, drawn->sparse.columns, double);
    SV_TRY(pool.status);
    for (int64_t row = first; row < end; row++) {
        SV_TRY(sv_team_poll(drawn->team, worker));
        if (!drawn->scaled)
            sv_sparse_distances(&drawn->sparse, drawn->map->settings.metric, row, zeros, in_data);
        for (int64_t other = 0; other < drawn->rows; other++) {
            if (drawn->scaled)
                in_data[other] = apart_in_data(drawn, row, other);
            in_picture[other] = apart_in_picture(drawn, row, other);
        }
        in_data[row] = in_picture[row] = INFINITY;
        penalties[INTRUSION] += penalty(drawn, in_picture, in_data, nearest);
        penalties[EXTRUSION] += penalty(drawn, in_data, in_picture, nearest);
        for (int64_t i = 0; i < drawn->neighbours; i++)
            penalties[TORN] += in_picture[nearest[i]] > drawn->far;
    }
    return SV_OK;
}

/* Three quarters of the median distance between two points, from a few partners of each. */
static int32_t find_far(drawn_rows *drawn, sv_pool *pool) {
    const int64_t partners = sv_min(drawn->rows - 1, 32), count = drawn->rows * partners;
    double *squares = SV_NEW(pool, count, double);
    SV_TRY(pool->status);
    for (int64_t i = 0; i < count; i++)
        squares[i] = apart_in_picture(drawn, i / partners, (i / partners + i % partners + 1) % drawn->rows);
    qsort(squares, count, sizeof *squares, sv_compare_doubles);
    drawn->far = sv_square(0.75) * squares[count / 2];
    return SV_OK;
}

int32_t sv_neighbour_measures(const sv_map *map, const sv_matrix *data, int64_t neighbours, int64_t sample,
                              double *trustworthiness, double *continuity, double *torn) {
    SV_TRY(sv_require_ready(map));
    SV_TRY(sv_matrix_check(data, map->schema.columns));
    if (neighbours < 1 || sample < 0)
        return SV_FAIL(SV_ERROR_ARGUMENT, "neighbours must be at least 1, and sample at least 0");
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    bool has_gaps;
    SV_TRY(sv_team_start(map->options, sv_work_in_blocks(data->rows), &team));
    SV_TRY(sv_scaler_check(&map->scaler, data, team, &has_gaps));
    drawn_rows drawn = {.map = map, .team = team, .neighbours = neighbours};
    const int64_t most = sv_min(data->rows, sample ? sample : DEFAULT_SAMPLE);
    SV_TRY(sv_stays_sparse(&map->scaler, data, has_gaps) ? draw_sparse_sample(&drawn, &pool, data, most)
                                                         : draw_sample(&drawn, &pool, data, most));

    SV_TRY(find_far(&drawn, &pool));
    sv_totals penalties;
    const double n = (double)drawn.rows, k = (double)neighbours, worst = n * k * (2 * n - 3 * k - 1) / 2;
    SV_TRY(sv_totals_init(&penalties, &pool, PENALTIES, 0, sv_team_size(team)));
    sv_team_stage(team, "comparing neighbours", 0, 1);
    SV_TRY(
        sv_for_blocks(team, drawn.rows, 100 * n * (double)map->features, add_penalties, &drawn, &penalties));
    if (torn)
        *torn = penalties.values[TORN] / (n * k);
    if (trustworthiness)
        *trustworthiness = 1 - penalties.values[INTRUSION] / worst;
    if (continuity)
        *continuity = 1 - penalties.values[EXTRUSION] / worst;
    return SV_OK;
}

int32_t sv_trustworthiness(const sv_map *map, const sv_matrix *data, int64_t neighbours, int64_t sample,
                           double *trustworthiness, double *continuity) {
    return sv_neighbour_measures(map, data, neighbours, sample, trustworthiness, continuity, NULL);
}

#include "support/maps.h"

typedef struct tree {
    int64_t units, *parents;
    double *lengths, *x, *y;
} tree;

static tree tree_of(const sv_map *map) {
    const int64_t units = sv_map_units(map);
    const tree found = {units, ARRAY(units, int64_t), ARRAY(units, double), ARRAY(units, double),
                        ARRAY(units, double)};
    OK(sv_map_spanning_tree(map, found.parents, found.lengths, found.x, found.y));
    return found;
}

TEST(a_tree_worked_by_hand) {
    const double weights[] = {0, 0, 10, 0, 3, 4, 10, 2, 0, -1, 10, 4};
    const tree found = tree_of(
        map_of_weights(&(sv_matrix)SV_MATRIX_F64(weights, 6, 2), "algorithm=som grid=3x2 scale=none"));
    const int64_t parents[] = {-1, 3, 0, 5, 0, 2};
    ck_assert_mem_eq(found.parents, parents, sizeof parents);
    ALL_NEAR(found.lengths, ((double[]){0, 2, 5, 2, 1, 7}), 6, 1e-12);
}

static double between(const double *weights, int64_t columns, int64_t a, int64_t b) {
    double squares = 0;
    for (int64_t i = 0; i < columns; i++)
        squares += sv_square(weights[a * columns + i] - weights[b * columns + i]);
    return sqrt(squares);
}

/* Each edge is the shortest across the cut that taking it out makes. */
TEST(no_shorter_edge_could_replace_one_of_the_tree) {
    const labelled_rows rows = blobs(60, 5, 3, 6, 2);
    const sv_map *map = map_of_weights(&rows.matrix, "algorithm=som grid=10x6");
    const tree found = tree_of(map);
    const double *weights = scaled_weights_of(map);
    for (int64_t edge = 1; edge < 60; edge++) {
        bool is_below[60] = {false};
        for (int64_t unit = 0; unit < 60; unit++)
            for (int64_t at = unit; at >= 0; at = found.parents[at])
                is_below[unit] |= at == edge;
        double least = INFINITY;
        for (int64_t pair = 0; pair < 3600; pair++)
            if (is_below[pair / 60] && !is_below[pair % 60])
                least = fmin(least, between(weights, 5, pair / 60, pair % 60));
        NEAR(found.lengths[edge], least, 1e-12);
        NEAR(between(weights, 5, edge, found.parents[edge]), least, 1e-12);
    }
}

static bool parts(const tree *drawn, int64_t edge, int64_t other) {
    const double x = drawn->x[edge], y = drawn->y[edge], dx = drawn->x[drawn->parents[edge]] - x,
                 dy = drawn->y[drawn->parents[edge]] - y;
    const int64_t end = drawn->parents[other];
    const double first = dx * (drawn->y[other] - y) - dy * (drawn->x[other] - x),
                 second = dx * (drawn->y[end] - y) - dy * (drawn->x[end] - x);
    return fmin(first, second) < -1e-9 && fmax(first, second) > 1e-9;
}

/* A chain, a bush, the hubs of many columns, one hub, equal units, the smallest map, and one too large to
 * fold. */
TEST_EACH(edges_do_not_cross_and_units_keep_apart, 7) {
    static const int64_t widths[] = {120, 60, 150, 20, 15, 1, 600}, columns[] = {1, 3, 100, 40, 2, 2, 3};
    const int64_t units = 2 * widths[each];
    const labelled_rows rows = blobs(units, columns[each], 1, 0, each);
    for (int64_t cell = 0; (each == 3 || each == 4) && cell < units * columns[each]; cell++)
        rows.values[cell] = each == 3 && cell >= 40 && cell / 40 == cell % 40;
    const tree drawn = tree_of(
        map_of_weights(&rows.matrix, text_of("algorithm=som grid=%dx2 scale=none", (int)widths[each])));
    int64_t crossings = 0;
    double least = INFINITY, most = 0;
    for (int64_t a = 1; a < units; a++) {
        for (int64_t b = 0; b < a; b++) {
            const double distance = hypot(drawn.x[a] - drawn.x[b], drawn.y[a] - drawn.y[b]);
            least = distance >= least ? least : distance;
            most = fmax(most, distance);
            crossings += b > 0 && parts(&drawn, a, b) && parts(&drawn, b, a);
        }
    }
    ck_assert_int_eq(crossings, 0);
    ck_assert_double_gt(least, units > 1000 ? 0 : 1);
    if (units <= 1000)
        ck_assert_double_lt(most, 4 * sqrt((double)units));
}

static int32_t span(void *map) {
    double x[12];
    return sv_map_spanning_tree(map, NULL, NULL, x, NULL);
}

TEST(a_polar_map_or_a_vast_one_is_refused) {
    const labelled_rows rows = blobs(SV_MOST_TREE_UNITS + 10, 1, 1, 0, 1), few = blobs(12, 3, 1, 0, 1);
    FAILS(span(map_of_weights(&rows.matrix, "algorithm=som grid=5001x10")), SV_ERROR_LIMIT,
          "at most 50000 units");
    FAILS(span(map_trained_on(&few.matrix, "epochs=1")), SV_ERROR_STATE, "grid");
    fail_each_allocation(span, map_of_weights(&few.matrix, "algorithm=som grid=4x3"));
}

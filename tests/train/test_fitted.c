/* The fitted polar layout. */
#include "support/maps.h"

#include "base/random.h"

#include <string.h>

typedef struct places {
    double *radius, *angle;
    int64_t *sector, *top;
} places;

static places places_of(const sv_map *map, const sv_matrix *data) {
    const places at = {ARRAY(data->rows, double), ARRAY(data->rows, double), ARRAY(data->rows, int64_t),
                       ARRAY(data->rows, int64_t)};
    OK(sv_project_polar(map, data, at.radius, at.angle, at.sector, at.top));
    return at;
}

static double turn_between(double a, double b) {
    return fabs(remainder(a - b, 2 * M_PI));
}

TEST(radii_are_magnitudes_from_the_hub_to_the_rim) {
    const double cells[][3] = {{1, 2, 2}, {2, 3, 6}, {0, 3, 4}, {4, 4, 7}, {14, 2, 5}};
    const sv_matrix known = SV_MATRIX_F64(cells, 4, 3), all = SV_MATRIX_F64(cells, 5, 3);
    const sv_map *map = map_trained_on(&known, "scale=none");
    const double step = 8.5 / 6; /* the magnitudes are 3, 7, 5, 9 and 15 */
    ALL_NEAR(places_of(map, &all).radius, ((double[]){1.5, 1.5 + 4 * step, 1.5 + 2 * step, 10, 18.5}), 5,
             1e-12);
    NEAR(sv_map_radius_of(map, sqrt(27)), 10, 1e-12);
}

TEST_EACH(the_angle_is_the_circular_mean_under_equation_7, KERNEL_COUNT) {
    if (!kernel_setting(each))
        return;
    const labelled_rows table = with_gaps(blobs(120, 7, 3, 5, 1), 0.03);
    const sv_map *map = map_trained_on(&table.matrix, kernel_setting(each));
    const int64_t units = sv_map_units(map);
    double *p = ARRAY(120 * units, double), *x = ARRAY(units, double), *y = ARRAY(units, double);
    OK(sv_noised_probabilities(map, &table.matrix, p));
    OK(sv_map_positions(map, x, y));
    const places at = places_of(map, &table.matrix);
    for (int row = 0; row < 120; row++) {
        double across = 0, up = 0, total = 0;
        for (int64_t unit = 0; unit < units; unit++) {
            across += p[row * units + unit] * x[unit] / hypot(x[unit], y[unit]);
            up += p[row * units + unit] * y[unit] / hypot(x[unit], y[unit]);
            total += p[row * units + unit];
        }
        NEAR(total, 1, 1e-5);
        NEAR(turn_between(at.angle[row], atan2(up, across)), 0, 1e-4);
    }
}

TEST(arcs_cover_the_rim_and_name_what_their_rows_are_high_in) {
    const labelled_rows table = blobs(600, 8, 3, 0, 2);
    for (int row = 0; row < 600; row++)
        for (int twin = 0; twin <= (row % 3 == 0); twin++)
            table.values[8 * row + 2 * (row % 3) + twin] += 7;
    const sv_map *map = map_trained_on(&table.matrix, "");
    ck_assert_int_eq(sv_map_arc_count(map), 3);
    double starts[3], ends[3];
    int64_t features[3], seconds[3];
    OK(sv_map_arcs(map, starts, ends, features));
    OK(sv_map_arc_details(map, NULL, seconds));
    const places at = places_of(map, &table.matrix);
    for (int arc = 0; arc < 3; arc++) {
        NEAR(turn_between(ends[arc], starts[(arc + 1) % 3]), 0, 1e-12);
        ck_assert_int_eq(seconds[arc], features[arc] < 2 ? 1 - features[arc] : -1);
        for (int row = 0; row < 600; row++)
            ck_assert_int_eq(at.sector[row] == features[arc],
                             turn_between(at.angle[row], (starts[arc] + ends[arc]) / 2) <
                                 (ends[arc] - starts[arc]) / 2);
    }
    for (int row = 0; row < 600; row++)
        ck_assert_int_eq(at.sector[row] / 2, row % 3);
}

TEST_EACH(one_cloud_fills_the_turn_without_islands_or_spokes, 2) {
    enum { ROWS = 3000, WEDGES = 24 };
    const labelled_rows table = blobs(ROWS, 5, 1, 0, 3);
    for (int cell = 0; each && cell < 5 * ROWS; cell++)
        table.values[cell] = exp(table.values[cell] + (cell % 5 ? log(table.values[cell - cell % 5]) : 0));
    const places at = places_of(map_trained_on(&table.matrix, ""), &table.matrix);
    double counts[WEDGES] = {0};
    for (int row = 0; row < ROWS; row++)
        counts[(int)(at.angle[row] / (2 * M_PI) * WEDGES)] += (double)WEDGES / ROWS;
    for (int wedge = 0; wedge < WEDGES; wedge++)
        NEAR(log(counts[wedge]), 0, log(2.5));
}

TEST(a_tight_group_that_differs_only_in_size_stays_one_patch) {
    const labelled_rows table = blobs(600, 5, 1, 0, 4);
    for (int cell = 0; cell < 5 * 200; cell++)
        table.values[cell] = 12 + 0.3 * table.values[cell];
    const places at = places_of(map_trained_on(&table.matrix, ""), &table.matrix);
    double across = 0, up = 0;
    for (int row = 0; row < 200; row++) {
        across += cos(at.angle[row]) / 200;
        up += sin(at.angle[row]) / 200;
    }
    ck_assert_double_gt(hypot(across, up), 0.85);
}

TEST(two_columns_are_their_scatter) {
    const labelled_rows table = blobs(100, 2, 2, 5, 5);
    const sv_map *map = map_trained_on(&table.matrix, "");
    ck_assert(sv_map_is_fan(map));
    int64_t axes[2];
    double x[100], y[100];
    OK(sv_map_arcs(map, NULL, NULL, axes));
    OK(sv_project(map, &table.matrix, x, y));
    const double *scaled = scaled_rows_of(map, &table.matrix), stretch = 10 / sv_map_top(map);
    for (int row = 0; row < 100; row++) {
        NEAR(x[row], stretch * scaled[2 * row + axes[0]], 1e-9);
        NEAR(y[row], stretch * scaled[2 * row + axes[1]], 1e-9);
    }
}

static const char *const layouts[] = {"layout=fitted", "layout=even"};

/* The last table is larger than the sample that lays it out. */
TEST_EACH(the_order_of_rows_and_columns_changes_nothing, 2 * 3) {
    const labelled_rows table = each / 2 == 0   ? bundled("glass")
                                : each / 2 == 1 ? blobs(60, 2, 2, 4, 1)
                                                : with_gaps(blobs(2500, 7, 3, 4, 1), 0.05);
    const int64_t rows = table.rows, columns = table.columns;
    sv_random random = sv_random_stream(1, "orders", 0);
    const sv_shuffle down = sv_shuffle_of(&random, rows);
    double *moved = ARRAY(rows * columns, double);
    for (int64_t cell = 0; cell < rows * columns; cell++)
        moved[cell] =
            table.values[sv_shuffle_at(&down, cell / columns) * columns + columns - 1 - cell % columns];
    const sv_matrix other = SV_MATRIX_F64(moved, rows, columns);
    const places before = places_of(map_trained_on(&table.matrix, layouts[each % 2]), &table.matrix),
                 after = places_of(map_trained_on(&other, layouts[each % 2]), &other);
    for (int64_t row = 0; row < rows; row++) {
        const int64_t old = sv_shuffle_at(&down, row);
        NEAR(after.radius[row], before.radius[old], 1e-3);
        NEAR(turn_between(after.angle[row], before.angle[old]), 0, 1e-3);
        ck_assert_int_eq(columns - 1 - after.sector[row], before.sector[old]);
        ck_assert_int_eq(columns - 1 - after.top[row], before.top[old]);
    }
}

TEST_EACH(every_kernel_finds_the_same_layout, KERNEL_COUNT) {
    const labelled_rows table = blobs(400, 9, 3, 3, 8);
    if (kernel_setting(each))
        assert_same_weights(map_started_on(&table.matrix, "kernel=portable"),
                            map_started_on(&table.matrix, kernel_setting(each)), 0);
}

TEST(neurons_do_not_grow_with_the_columns) {
    const labelled_rows table = blobs(300, 1000, 3, 1, 6);
    ck_assert_int_le(sv_map_units(map_trained_on(&table.matrix, "")), 960);
}

TEST(missing_cells_leave_the_classes_apart) {
    const labelled_rows wine = with_gaps(bundled("wine"), 0.15);
    double x[178], y[178];
    OK(sv_project(map_trained_on(&wine.matrix, ""), &wine.matrix, x, y));
    int agreeing = 0;
    for (int row = 0; row < 178; row++) {
        int nearest = row == 0;
        for (int other = 0; other < 178; other++)
            if (other != row &&
                hypot(x[other] - x[row], y[other] - y[row]) < hypot(x[nearest] - x[row], y[nearest] - y[row]))
                nearest = other;
        agreeing += wine.labels[nearest] == wine.labels[row];
    }
    ck_assert_int_gt(agreeing, 0.85 * 178);
}

TEST(the_options_of_even_sectors_choose_them) {
    static const char *const even[] = {"order=columns", "beta=0.2", "rule=published", "algorithm=polsom"};
    for (int i = 0; i < SV_COUNT(even); i++)
        ck_assert_str_eq(sv_map_option(new_map(even[i]), "layout"), "even");
    ck_assert_str_eq(sv_map_option(new_map(""), "scale"), "robust");
    sv_map *map;
    FAILS(sv_map_create(options_from("layout=fitted order=columns"), &map), SV_ERROR_OPTION,
          "with layout=fitted");
    FAILS(sv_map_create(options_from("layout=fitted rule=published"), &map), SV_ERROR_OPTION, "default rule");
}

TEST_EACH(a_first_piece_is_fitted_only_if_it_has_enough_rows, 2) {
    const labelled_rows table = blobs(each ? 200 : 20, 4, 2, 4, 7);
    sv_map *map = new_map("mode=online");
    OK(sv_train_online(map, &table.matrix, NULL));
    ck_assert_str_eq(sv_map_option(map, "layout"), each ? "fitted" : "even");
    ck_assert_str_eq(sv_map_option(map, "scale"), each ? "robust" : "auto");
}

/* On a line of ten units the median distance is 3. The row at 90 has its nearest, 76, eight steps away, and
 * every other row has its own within two. */
TEST(torn_neighbours_by_hand) {
    const double weights[] = {0, 90, 9, 19, 28, 38, 47, 57, 66, 76};
    const sv_matrix data = SV_MATRIX_F64(weights, 10, 1);
    double torn;
    OK(sv_neighbour_measures(map_of_weights(&data, "algorithm=som grid=10x1 scale=none"), &data, 1, 0, NULL,
                             NULL, &torn));
    NEAR(torn, 0.1, 1e-12);
}

/* The length of the angles' mean, which is 0.9 for an even spread over a quarter turn. */
static double bunching(const double *angles, int count) {
    double across = 0, up = 0;
    for (int i = 0; i < count; i++) {
        across += cos(angles[i]) / count;
        up += sin(angles[i]) / count;
    }
    return hypot(across, up);
}

TEST_EACH(a_small_cloud_is_not_drawn_as_one_wedge, 4) {
    const labelled_rows table = blobs(20, 6, 1, 0, 11 + each);
    const places at = places_of(map_trained_on(&table.matrix, ""), &table.matrix);
    ck_assert_double_lt(bunching(at.angle, 20), 0.7);
}

TEST_EACH(a_rare_flag_makes_no_spoke_in_a_cloud, 3) {
    const labelled_rows table = blobs(1000, 8, 1, 0, 21 + each);
    for (int row = 0; row < 1000; row++)
        table.values[8 * row] = row < 50;
    const places at = places_of(map_trained_on(&table.matrix, ""), &table.matrix);
    ck_assert_double_lt(bunching(at.angle, 50), 0.7);
}

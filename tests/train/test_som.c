/* SOM and ViSOM against plain loops over every row and unit. */
#include "support/maps.h"

#include <string.h>

enum { WIDTH = 5, HEIGHT = 4, UNITS = WIDTH * HEIGHT, LATTICES = 8 };

static const char *lattice_settings(int kind) {
    return text_of("grid=5x4 lattice=%s %s %s", kind & 1 ? "hex" : "rect",
                   kind & 2 ? "topology=toroidal" : "", kind & 4 ? "neighbourhood=bubble" : "");
}

static double apart(int kind, int64_t a, int64_t b) {
    const int64_t row_a = a / WIDTH, row_b = b / WIDTH;
    double across =
        fabs((double)(a % WIDTH - b % WIDTH) + (kind & 1 ? 0.5 * (double)(row_a % 2 - row_b % 2) : 0));
    double down = fabs((double)(row_a - row_b));
    if (kind & 2) {
        across = fmin(across, WIDTH - across);
        down = fmin(down, HEIGHT - down);
    }
    return sqrt(across * across + down * down * (kind & 1 ? 0.75 : 1));
}

static double plain_h(int kind, double sigma, int64_t a, int64_t b) {
    return kind & 4 ? apart(kind, a, b) <= sigma : exp(-sv_square(apart(kind, a, b) / sigma) / 2);
}

TEST_EACH(a_batch_epoch_is_the_neighbourhood_weighted_mean, 3 * LATTICES) {
    enum { ROWS = 90, D = 35 };
    static const double sigmas[] = {1, 1.8, 2.7};
    static const char *const distances[] = {"euclidean", "cosine", "manhattan"};
    const int kind = each % LATTICES, variant = each / LATTICES;
    const labelled_rows table = with_gaps(blobs(ROWS, D, 4, 3, 1), variant == 1 || each % 3 == 0 ? 0.1 : 0);
    sv_map *map =
        map_started_on(&table.matrix, text_of("algorithm=som stop_after=1 sigma=%g distance=%s %s",
                                              sigmas[variant], distances[variant], lattice_settings(kind)));
    double *w = scaled_weights_of(map), *x = scaled_rows_of(map, &table.matrix), cost = 0, reported;
    int64_t winners[ROWS];
    OK(sv_map_winners(map, &table.matrix, winners, NULL));
    for (int64_t i = 0; i < ROWS * D; i++)
        cost += isnan(x[i]) ? 0 : sv_square(x[i] - w[winners[i / D] * D + i % D]) / 2 / ROWS;
    for (int64_t i = 0; i < UNITS * D; i++) {
        double sum = 0, mass = 0;
        for (int64_t row = 0; row < ROWS; row++) {
            const double value = x[row * D + i % D], h = plain_h(kind, sigmas[variant], i / D, winners[row]);
            sum += isnan(value) ? 0 : h * value;
            mass += isnan(value) ? 0 : h;
        }
        w[i] = mass > 0 ? sum / mass : w[i];
    }
    OK(sv_train_batch(map, &table.matrix, NULL));
    OK(sv_map_costs(map, &reported));
    ALL_NEAR(scaled_weights_of(map), w, UNITS * D, 1e-7);
    NEAR(reported, cost, 1e-6);
}

TEST_EACH(an_online_step_is_kohonens, LATTICES *KERNEL_COUNT) {
    enum { D = 6 };
    static const char *const distances[] = {"euclidean", "cosine", "manhattan"};
    const int kind = each % LATTICES;
    const labelled_rows table = with_gaps(blobs(30, D, 3, 3, 2), 0.1);
    if (!kernel_setting(each / LATTICES))
        return;
    sv_map *map = map_started_on(
        &table.matrix, text_of("algorithm=som mode=online rate=0.4 sigma=1.5 steps=1000000 distance=%s %s %s",
                               distances[each % 3], lattice_settings(kind), kernel_setting(each / LATTICES)));
    for (int64_t row = 0; row < 10; row++) {
        const sv_matrix one = rows_between(&table.matrix, row, row + 1);
        double *w = scaled_weights_of(map), *x = scaled_rows_of(map, &one);
        int64_t winner;
        OK(sv_map_winners(map, &one, &winner, NULL));
        for (int64_t i = 0; i < UNITS * D; i++)
            w[i] += isnan(x[i % D]) ? 0 : 0.4 * plain_h(kind, 1.5, i / D, winner) * (x[i % D] - w[i]);
        OK(sv_train_online(map, &one, NULL));
        ALL_NEAR(scaled_weights_of(map), w, UNITS * D, 1e-6);
    }
}

static double distance_between(const double *a, const double *b, int64_t columns) {
    double squares = 0;
    for (int64_t column = 0; column < columns; column++)
        squares += sv_square(a[column] - b[column]);
    return sqrt(squares);
}

TEST_EACH(a_visom_step_is_equation_3_with_its_factor_capped, 2) {
    enum { D = 3 };
    const labelled_rows start = blobs(UNITS, D, 1, 0, 3), table = blobs(1, D, 1, 0, 4);
    sv_map *map =
        new_map(text_of("algorithm=visom scale=none lambda=0.5 rate=0.3 sigma=2 %s", lattice_settings(each)));
    OK(sv_map_set_start(map, &start.matrix));
    int64_t c = 0;
    for (int64_t unit = 0; unit < UNITS; unit++)
        c = distance_between(table.values, start.values + unit * D, D) <
                    distance_between(table.values, start.values + c * D, D)
                ? unit
                : c;
    double expected[UNITS * D];
    for (int64_t i = 0; i < UNITS * D; i++) {
        const double *w = start.values, winner = w[c * D + i % D];
        const double factor =
            i / D == c
                ? 0
                : fmin(1, distance_between(w + c * D, w + i / D * D, D) / (0.5 * apart(each, c, i / D)) - 1);
        expected[i] = w[i] + 0.3 * plain_h(each, 2, c, i / D) *
                                 (table.values[i % D] - winner + (winner - w[i]) * factor);
    }
    OK(sv_train_online(map, &table.matrix, NULL));
    ALL_NEAR(scaled_weights_of(map), expected, UNITS * D, 1e-6);
}

/* The wide table takes the other way to the principal axes. */
TEST_EACH(the_pca_start_is_centred_and_spans_the_first_two_components, 2) {
    const int64_t d = each ? 200 : 4;
    const labelled_rows table = blobs(500, d, 1, 0, 5);
    double *means = ARRAY(d, double), *spreads = ARRAY(d, double);
    for (int64_t i = 0; i < table.rows * d; i++) {
        table.values[i] = 50 + table.values[i] * fmax(0.1, pow(10, 2 - (double)(i % d)));
        means[i % d] += table.values[i] / (double)table.rows;
    }
    const double *w = scaled_weights_of(map_started_on(&table.matrix, "algorithm=som scale=none grid=5x4"));
    for (int64_t column = 0; column < d; column++) {
        double mean = 0;
        for (int64_t unit = 0; unit < UNITS; unit++) {
            mean += w[unit * d + column] / UNITS;
            spreads[column] += sv_square(w[unit * d + column] - means[column]) / UNITS;
        }
        NEAR(mean, means[column], 1e-9);
        NEAR(sqrt(spreads[column]),
             column == 0   ? 108
             : column == 1 ? 11
                           : 0,
             column == 0   ? 12
             : column == 1 ? 2
                           : 0.2);
    }
}

TEST(a_sampled_start_follows_the_seed_and_skips_weightless_rows) {
    const double rows[] = {1, 2, 3, 1000}, weights[] = {1, 1, 1, 0};
    sv_map *map = new_map("algorithm=som start=sample grid=6x1 scale=none sigma=0.01 epochs=1");
    OK(sv_train_batch(map, &(sv_matrix)SV_MATRIX_F64(rows, 4, 1), weights));
    const double *w = scaled_weights_of(map);
    NEAR(w[0] + w[1] + w[2], 6, 1e-6);
    ALL_NEAR(w + 3, w, 3, 1e-6);

    const labelled_rows iris = bundled("iris");
    ck_assert(*scaled_weights_of(map_trained_on(&iris.matrix, "algorithm=som start=sample epochs=1")) !=
              *scaled_weights_of(map_trained_on(&iris.matrix, "algorithm=som start=sample epochs=1 seed=1")));
}

TEST(the_automatic_grid_follows_the_rows_and_their_shape) {
    const labelled_rows table = blobs(1600, 2, 1, 0, 6);
    for (int64_t row = 0; row < table.rows; row++)
        table.values[2 * row] *= 2;
    const sv_map *map = map_started_on(&table.matrix, "algorithm=som lattice=rect scale=none");
    ck_assert_str_eq(sv_map_option(map, "grid"), "20x10");
    ck_assert_int_eq(sv_map_height(map_started_on(&table.matrix, "algorithm=som topology=toroidal")) % 2, 0);
}

/* The bounds are 5% over what R's kohonen 3.0.11 reaches on the same scaled rows and grid. */
TEST_EACH(the_default_som_is_as_close_as_kohonens_and_stays_ordered, 6) {
    static const char *const names[] = {"wine", "wdbc", "glass"};
    static const double peers[] = {0.318, 0.324, 0.137};
    const labelled_rows table = bundled(names[each % 3]);
    double quantization, topographic;
    const sv_map *map =
        map_trained_on(&table.matrix, text_of("algorithm=som grid=10x10 lattice=rect scale=minmax mode=%s",
                                              each < 3 ? "batch" : "online"));
    OK(sv_map_errors(map, &table.matrix, &quantization, &topographic));
    ck_assert_double_le(quantization, 1.05 * peers[each % 3]);
    ck_assert_double_le(topographic, 0.08);
}

static double distances_kept(const sv_map *map, labelled_rows table) {
    const int64_t n = table.rows, d = table.columns;
    double *x = ARRAY(n, double), *y = ARRAY(n, double), *scaled = scaled_rows_of(map, &table.matrix);
    double *on_map = ARRAY(n * n, double), *in_data = ARRAY(n * n, double);
    int64_t pairs = 0;
    OK(sv_project(map, &table.matrix, x, y));
    for (int64_t a = 0; a < n; a++) {
        for (int64_t b = 0; b < a; b++, pairs++) {
            on_map[pairs] = hypot(x[a] - x[b], y[a] - y[b]);
            in_data[pairs] = distance_between(scaled + a * d, scaled + b * d, d);
        }
    }
    return correlation(on_map, in_data, pairs);
}

TEST_EACH(visom_keeps_distances_and_fits_as_well_in_either_mode, 4) {
    const labelled_rows table = bundled((const char *[]){"iris", "wine", "wdbc", "glass"}[each]);
    const sv_map *batch = map_trained_on(&table.matrix, "algorithm=visom");
    const sv_map *online = map_trained_on(&table.matrix, "algorithm=visom mode=online");
    ck_assert_str_eq(sv_map_option(batch, "mode"), "batch");
    ck_assert_double_ge(distances_kept(online, table), each ? 0.8 : 0.97);
    ck_assert_double_ge(distances_kept(batch, table), distances_kept(online, table) - 0.02);
    double of_batch, of_online, topographic;
    OK(sv_map_errors(batch, &table.matrix, &of_batch, &topographic));
    OK(sv_map_errors(online, &table.matrix, &of_online, NULL));
    ck_assert_double_le(of_batch, 1.03 * of_online);
    ck_assert_double_le(topographic, 0.02);
}

TEST_EACH(a_batch_visom_epoch_is_the_mean_of_the_rows_steps, 4) {
    enum { D = 3, ROWS = 40 };
    const int lattice = each % 2;
    const labelled_rows start = blobs(UNITS, D, 1, 0, 3), table = blobs(ROWS, D, 1, 0, 4);
    sv_map *map =
        new_map(text_of("algorithm=visom scale=none lambda=0.5 epochs=1 sigma=2 final_sigma=2 kernel=%s %s",
                        each < 2 ? "auto" : "blas", lattice_settings(lattice)));
    OK(sv_map_set_start(map, &start.matrix));
    double steps[UNITS * D] = {0}, reach[UNITS] = {0}, weights[ROWS];
    const double *w = start.values;
    for (int64_t row = 0; row < ROWS; row++) {
        const double *x = table.values + row * D;
        int64_t c = 0;
        for (int64_t unit = 0; unit < UNITS; unit++)
            c = distance_between(x, w + unit * D, D) < distance_between(x, w + c * D, D) ? unit : c;
        weights[row] = (double)(row % 3);
        for (int64_t unit = 0; unit < UNITS; unit++) {
            const double h = weights[row] * plain_h(lattice, 2, c, unit);
            const double factor =
                unit == c
                    ? 0
                    : fmin(1, distance_between(w + c * D, w + unit * D, D) / (0.5 * apart(lattice, c, unit)) -
                                  1);
            reach[unit] += h;
            for (int64_t i = 0; i < D; i++)
                steps[unit * D + i] += h * (x[i] - w[c * D + i] + (w[c * D + i] - w[unit * D + i]) * factor);
        }
    }
    for (int64_t i = 0; i < UNITS * D; i++)
        steps[i] = w[i] + steps[i] / reach[i / D];
    OK(sv_train_batch(map, &table.matrix, weights));
    ALL_NEAR(scaled_weights_of(map), steps, UNITS * D, 1e-5);
}

TEST(what_only_an_online_visom_takes_makes_it_online) {
    const labelled_rows table = bundled("iris");
    static const char *const settings[] = {"rate=0.1", "final_rate=0.01", "steps=100"};
    for (int64_t i = 0; i < SV_COUNT(settings); i++)
        ck_assert_str_eq(sv_map_option(new_map(text_of("algorithm=visom %s", settings[i])), "mode"),
                         "online");
    sv_map *stated = new_map("algorithm=visom mode=online"), *unstated = new_map("algorithm=visom");
    sv_map *set_up = map_started_on(&table.matrix, "algorithm=visom");
    OK(sv_train_online(stated, &table.matrix, NULL));
    OK(sv_train_online(unstated, &table.matrix, NULL));
    OK(sv_train_online(set_up, &table.matrix, NULL));
    assert_same_weights(stated, unstated, 0);
    assert_same_weights(stated, set_up, 0);
    FAILS(sv_train_online(new_map("algorithm=visom mode=batch"), &table.matrix, NULL), SV_ERROR_OPTION,
          "mode=online");
}

TEST_EACH(tight_groups_far_apart_are_each_mapped_in_order, KERNEL_COUNT) {
    const labelled_rows table = blobs(600, 3, 2, 1e5, 7);
    double topographic;
    if (!kernel_setting(each))
        return;
    const sv_map *map = map_trained_on(
        &table.matrix, text_of("algorithm=som grid=16x6 lattice=rect %s", kernel_setting(each)));
    OK(sv_map_errors(map, &table.matrix, NULL, &topographic));
    ck_assert_double_lt(topographic, 0.25);
}

TEST(heavy_rows_keep_their_weight_online) {
    double rows[1000] = {0}, weights[1000], mean;
    for (int row = 0; row < 1000; row++) {
        rows[row] = row < 990 ? 0 : 3;
        weights[row] = row < 990 ? 1 : 99;
    }
    sv_map *map = new_map("algorithm=som mode=online grid=1x1");
    OK(sv_train_batch(map, &(sv_matrix)SV_MATRIX_F64(rows, 1000, 1), weights));
    OK(sv_map_weights(map, &mean));
    NEAR(mean, 1.5, 0.4);
}

/* PPoSOM against the equations as printed: float64, with all of H written out. */
#include "support/maps.h"

#include <stdlib.h>
#include <string.h>

typedef struct plain {
    int64_t d, rings, units, *sectors;
    double top, sharpness, *w, *h;
} plain;

static plain plain_copy(const sv_map *map, double sharpness) {
    const int64_t d = sv_map_columns(map), units = sv_map_units(map);
    plain m = {d,
               units / d,
               units,
               ARRAY(d, int64_t),
               sv_map_top(map),
               sharpness,
               scaled_weights_of(map),
               ARRAY(units * units, double)};
    OK(sv_map_sectors(map, m.sectors));
    for (int64_t i = 0; i < units; i++) {
        double total = 0;
        for (int64_t j = 0; j < units; j++) {
            const int64_t turn = sv_min(llabs(i % d - j % d), d - llabs(i % d - j % d)), rise = i / d - j / d;
            total += m.h[i * units + j] = exp(-(double)(turn * turn + rise * rise) / (2 * 0.5 * 0.5));
        }
        for (int64_t j = 0; j < units; j++)
            m.h[i * units + j] /= total;
    }
    return m;
}

static double gap(double x, double w) {
    return isnan(x) ? 0 : x - w;
}

/* Eq. 8 and 7; returns the winner. */
static int64_t plain_assign(const plain *m, const double *x, double *p) {
    double *squared = ARRAY(m->units, double), *soft = ARRAY(m->units, double), total = 0;
    int64_t winner = 0;
    for (int64_t k = 0; k < m->units; k++) {
        for (int64_t a = 0; a < m->d; a++)
            squared[k] += sv_square(gap(x[a], m->w[k * m->d + a]));
        winner = squared[k] < squared[winner] ? k : winner;
    }
    for (int64_t j = 0; j < m->units; j++) {
        for (int64_t k = 0; k < m->units; k++)
            soft[j] += m->h[j * m->units + k] * squared[k];
        total += soft[j] = pow(soft[j], -m->sharpness);
    }
    for (int64_t i = 0; i < m->units; i++) {
        p[i] = 0;
        for (int64_t j = 0; j < m->units; j++)
            p[i] += soft[j] / total * m->h[j * m->units + i];
    }
    return winner;
}

/* Eq. 13's sum and each weight's mass; returns Eq. 10. */
static double plain_sums(const plain *m, const double *x, int64_t rows, double *pull, double *mass) {
    double *p = ARRAY(m->units, double), cost = 0;
    for (const double *end = x + rows * m->d; x < end; x += m->d) {
        plain_assign(m, x, p);
        for (int64_t a = 0; a < m->d; a++) {
            double residual = 0;
            for (int64_t j = 0; j < m->units; j++)
                residual += p[j] * gap(x[a], m->w[j * m->d + a]);
            for (int64_t i = 0; i < m->units; i++) {
                pull[i * m->d + a] += p[i] * residual;
                mass[i * m->d + a] += isnan(x[a]) ? 0 : p[i];
            }
            cost += residual * residual / 2;
        }
    }
    return cost;
}

TEST_EACH(two_steps_agree_with_the_plain_rule, 4 * KERNEL_COUNT) {
    const bool published = each % 2;
    const labelled_rows table =
        with_gaps(blobs(110, each % 4 < 2 ? 17 : 7, 3, 5, 1), each % 4 < 2 ? 0 : 0.15);
    if (!kernel_setting(each / 4))
        return;
    sv_map *map =
        map_started_on(&table.matrix, text_of("layout=even rings=4 stop_after=2 rule=%s %s",
                                              published ? "published" : "default", kernel_setting(each / 4)));
    const plain m = plain_copy(map, published ? 1 : 4);
    const double *start = scaled_weights_of(map), *x = scaled_rows_of(map, &table.matrix),
                 rows = (double)table.rows;
    double costs[2];
    OK(sv_train_batch(map, &table.matrix, NULL));
    OK(sv_map_costs(map, costs));
    for (int epoch = 0; epoch < 2; epoch++) {
        double *pull = ARRAY(m.units * m.d, double), *mass = ARRAY(m.units * m.d, double);
        NEAR(costs[epoch], plain_sums(&m, x, table.rows, pull, mass) / rows, 1e-6);
        for (int64_t i = 0; i < m.units * m.d; i++)
            m.w[i] +=
                published
                    ? 0.1 / rows * pull[i]
                    : 0.75 / 1.6 *
                          (pull[i] / (mass[i] + 1e-3 * rows / (double)m.units) - 0.6 * (m.w[i] - start[i]));
    }
    ALL_NEAR(scaled_weights_of(map), m.w, m.units * m.d, published ? 1e-8 : 2e-6);
}

static void check_place(const plain *m, const double *x, const double *p, int64_t winner, double radius,
                        double angle) {
    const double half = M_PI / (double)m->d, centre = 2 * half * (double)(winner % m->d);
    double ring = 0, across = 0, along = 0, squares = 0, observed = 0;
    for (int64_t i = 0; i < m->units; i++) {
        ring += p[i] * floor((double)i / (double)m->d + 1);
        across += p[i] * sin(2 * half * (double)(i % m->d) - centre);
        along += p[i] * cos(2 * half * (double)(i % m->d) - centre);
    }
    for (int64_t a = 0; a < m->d; a++) {
        squares += sv_square(gap(x[a], 0));
        observed += !isnan(x[a]);
    }
    NEAR(radius, ((double)m->rings * sqrt(squares * (double)m->d / observed) / m->top + ring) / 2, 1e-4);
    NEAR(remainder(angle - centre - 0.98 * half * tanh(atan2(across, along) / half), 2 * M_PI), 0, 1e-4);
}

TEST_EACH(probabilities_and_places_agree_with_the_plain_ones, 2 * KERNEL_COUNT) {
    enum { ROWS = 70 };
    const labelled_rows table = with_gaps(blobs(ROWS, 9, 3, 5, 2), each % 2 ? 0.08 : 0);
    if (!kernel_setting(each / 2))
        return;
    const sv_map *map =
        map_trained_on(&table.matrix, text_of("layout=even epochs=5 %s", kernel_setting(each / 2)));
    const plain m = plain_copy(map, 4);
    const double *x = scaled_rows_of(map, &table.matrix);
    double *all = ARRAY(ROWS * m.units, double), *p = ARRAY(m.units, double), radius[ROWS], angle[ROWS];
    int64_t sector[ROWS], top[ROWS];
    OK(sv_noised_probabilities(map, &table.matrix, all));
    OK(sv_project_polar(map, &table.matrix, radius, angle, sector, top));
    for (int64_t row = 0; row < ROWS; row++, x += m.d) {
        const int64_t winner = plain_assign(&m, x, p);
        ALL_NEAR(all + row * m.units, p, m.units, 1e-5);
        check_place(&m, x, p, winner, radius[row], angle[row]);
        NEAR(sector[row], m.sectors[winner % m.d], 0);
        for (int64_t a = 0; a < m.d; a++)
            NEAR(x[a] > x[top[row]], 0, 0);
    }
}

TEST(neurons_start_at_their_ring_and_lean_to_their_sector) {
    const double rows[] = {0, 0, 3, 4}, unit = 2.5 / sqrt(5);
    const sv_map *map =
        map_started_on(&(sv_matrix)SV_MATRIX_F64(rows, 2, 2), "order=columns scale=none rings=2");
    const double expected[] = {2 * unit, unit, unit, 2 * unit, 4 * unit, 2 * unit, 2 * unit, 4 * unit};
    NEAR(sv_map_top(map), 5, 1e-15);
    ALL_NEAR(scaled_weights_of(map), expected, 8, 1e-14);
}

TEST(correlated_attributes_get_adjacent_sectors) {
    const labelled_rows table = blobs(300, 6, 1, 0, 3);
    for (int64_t i = 0; i < table.rows * 6; i++)
        table.values[i] = i % 6 < 3 ? table.values[i] : table.values[i - 3] + 0.2 * table.values[i];
    int64_t columns[6], sector_of[6];
    OK(sv_map_sectors(map_started_on(&table.matrix, "layout=even"), columns));
    for (int sector = 0; sector < 6; sector++)
        sector_of[columns[sector]] = sector;
    for (int column = 0; column < 3; column++)
        ck_assert(llabs(sector_of[column] - sector_of[column + 3]) % 4 == 1);
}

TEST(an_online_step_is_equation_12) {
    const labelled_rows table = blobs(20, 5, 2, 5, 4);
    sv_map *map = map_started_on(&table.matrix, "rule=published mode=online rate=1");
    const plain m = plain_copy(map, 1);
    const sv_matrix row = rows_between(&table.matrix, 0, 1);
    double *pull = ARRAY(m.units * m.d, double);
    plain_sums(&m, scaled_rows_of(map, &row), 1, pull, ARRAY(m.units * m.d, double));
    for (int64_t i = 0; i < m.units * m.d; i++)
        m.w[i] += pull[i] / 20;
    OK(sv_train_online(map, &row, NULL));
    ALL_NEAR(scaled_weights_of(map), m.w, m.units * m.d, 2e-7);
}

TEST(the_online_rule_comes_to_rest_where_the_batch_rule_does) {
    const labelled_rows iris = bundled("iris");
    double radii[2][150];
    OK(sv_project_polar(map_trained_on(&iris.matrix, "layout=even"), &iris.matrix, radii[0], NULL, NULL,
                        NULL));
    OK(sv_project_polar(map_trained_on(&iris.matrix, "layout=even mode=online"), &iris.matrix, radii[1], NULL,
                        NULL, NULL));
    ALL_NEAR(radii[0], radii[1], 150, 0.1);
}

TEST(a_published_angle_depends_on_the_seed_and_the_row_alone) {
    const labelled_rows iris = bundled("iris");
    const sv_map *map = map_trained_on(&iris.matrix, "rule=published epochs=3");
    const sv_matrix last = rows_between(&iris.matrix, 149, 150);
    double angles[150], alone;
    int64_t sectors[150];
    OK(sv_project_polar(map, &iris.matrix, NULL, angles, sectors, NULL));
    for (int row = 0; row < 150; row++)
        NEAR(remainder(angles[row] - M_PI / 2 * (double)sectors[row], 2 * M_PI), 0, 0.1 * M_PI);
    OK(sv_project_polar(map, &last, NULL, &alone, NULL, NULL));
    NEAR(alone, angles[149], 0);
    OK(sv_project_polar(map_trained_on(&iris.matrix, "rule=published epochs=3 seed=1"), &last, NULL, &alone,
                        NULL, NULL));
    ck_assert(alone != angles[149]);
}

static double *mean_radii(const labelled_rows *table, const char *settings, int64_t *sectors) {
    double *radii = ARRAY(table->rows, double), *means = ARRAY(table->classes, double),
           *counts = ARRAY(table->classes, double);
    OK(sv_project_polar(map_trained_on(&table->matrix, settings), &table->matrix, radii, NULL, sectors,
                        NULL));
    for (int64_t row = 0; row < table->rows; row++)
        means[table->labels[row]] += (radii[row] - means[table->labels[row]]) / ++counts[table->labels[row]];
    return means;
}

TEST_EACH(the_papers_observations_hold, 2) {
    const char *layout = each ? "layout=even" : "";
    const labelled_rows iris = bundled("iris"), wine = bundled("wine"), wdbc = bundled("wdbc");
    int64_t sectors[150], in_own_sector[3] = {0};
    const double *species = mean_radii(&iris, layout, sectors), *cultivars = mean_radii(&wine, layout, NULL),
                 *tumours = mean_radii(&wdbc, layout, NULL);
    ck_assert(species[0] < species[1] && species[1] < species[2]);
    for (int row = 0; row < 150; row++)
        in_own_sector[iris.labels[row]] += sectors[row] == iris.labels[row] + 1;
    ck_assert(!each || (in_own_sector[0] > 25 && in_own_sector[1] > 25 && in_own_sector[2] > 25));
    ck_assert(cultivars[0] > cultivars[1] && cultivars[0] > cultivars[2]);
    ck_assert(tumours[0] > tumours[1]); /* the first row is malignant */
}

TEST(a_polsom_step_moves_the_winner_and_its_four_neighbours) {
    const labelled_rows table = blobs(20, 5, 2, 5, 4);
    sv_map *map = map_started_on(&table.matrix, "algorithm=polsom");
    const sv_matrix row = rows_between(&table.matrix, 0, 1);
    double *w = scaled_weights_of(map), *x = scaled_rows_of(map, &row);
    int64_t winner;
    OK(sv_map_winners(map, &row, &winner, NULL));
    for (int64_t i = 0; i < 50 * 5; i++) {
        const int64_t turn = llabs(i / 5 % 5 - winner % 5),
                      steps = llabs(i / 25 - winner / 5) + sv_min(turn, 5 - turn);
        w[i] += (steps == 0 ? 0.1 : steps == 1 ? 0.05 : 0) * (x[i % 5] - w[i]);
    }
    OK(sv_train_online(map, &row, NULL));
    ALL_NEAR(scaled_weights_of(map), w, 50 * 5, 2e-7);
}

static double share_in_own_sector(const labelled_rows *table, const char *settings) {
    int64_t *sectors = ARRAY(table->rows, int64_t), agreeing = 0;
    OK(sv_project_polar(map_trained_on(&table->matrix, settings), &table->matrix, NULL, NULL, sectors, NULL));
    for (int64_t row = 0; row < table->rows; row++)
        agreeing += sectors[row] == table->labels[row];
    return (double)agreeing / (double)table->rows;
}

TEST(polsoms_default_keeps_the_sectors_meaning_on_a_long_table) {
    const labelled_rows table = blobs(9000, 3, 2, 0, 5);
    for (int64_t row = 0; row < table.rows; row++)
        table.values[3 * row + table.labels[row]] += 8;
    ck_assert_double_gt(share_in_own_sector(&table, "algorithm=polsom scale=common"),
                        share_in_own_sector(&table, "algorithm=polsom scale=common rate=0.1") + 0.15);
}

TEST(a_row_below_the_training_range_does_not_lie_far_out) {
    const labelled_rows iris = bundled("iris");
    const double rows[] = {0, 0, 0, 0, -5, -5, -5, -5, 20, 20, 20, 20};
    const sv_matrix fresh = SV_MATRIX_F64(rows, 3, 4);
    double radii[3];
    OK(sv_project_polar(map_trained_on(&iris.matrix, "beta=0"), &fresh, radii, NULL, NULL, NULL));
    ck_assert(radii[0] == 0 && radii[1] == 0 && radii[2] > 10);
    OK(sv_project_polar(map_trained_on(&iris.matrix, ""), &fresh, radii, NULL, NULL, NULL));
    ck_assert(radii[0] < 3 && radii[1] < 3);
}

/* Each row's distance, and the limit past which it is an outlier. */
#include "hsom/fitted.h"
#include "search/outliers.h"

TEST(the_limit_is_a_rank_or_else_an_exponential_tail) {
    double many[199], few[] = {3, 1, 2};
    for (int i = 0; i < 199; i++)
        many[i] = 199 - i;
    NEAR(sv_outlier_limit(many, 199), 198, 1e-3);
    NEAR(sv_outlier_limit(few, 3), 3 + (3 - 2) * log(25), 1e-4);
}

/* The first 1,500 rows are fitted. */
TEST_EACH(about_one_new_row_in_a_hundred_is_an_outlier, 5) {
    const labelled_rows all = lattice_of_clouds(9000, each == 1 ? 30 : 4, 3, 8);
    for (int64_t cell = 0; cell < all.rows * all.columns; cell++) {
        if (each == 2)
            all.values[cell] = sinh(all.values[cell] / 2);
        if (each == 3 && cell % 11 == 0)
            all.values[cell] = NAN;
    }
    labelled_rows rows = all;
    rows.matrix.rows = rows.rows = 1500;
    FITTED(result, rows, NULL, each == 4 ? "experiments=2 rule=published epochs=2" : "experiments=2");
    double *distances = ARRAY(all.rows, double), rate = 0;
    OK(sv_hsom_score(result.hsom, &all.matrix, NULL, NULL, NULL, NULL, distances));
    for (int64_t row = rows.rows; row < all.rows; row++)
        rate += (distances[row] > 1) / (double)(all.rows - rows.rows);
    ck_assert(rate > 0.004 && rate < 0.025);
}

TEST(a_far_row_is_an_outlier_and_its_probability_falls) {
    const labelled_rows rows = blobs(300, 3, 1, 0, 1);
    FITTED(result, rows, NULL, "experiments=3");
    const sv_matrix fresh =
        SV_MATRIX_F64(((double[]){0.1, 0.2, 0, 25, -12, 30, 10, 10, -3, NAN, NAN, NAN}), 4, 3);
    double probabilities[4], distances[4];
    OK(sv_hsom_score(result.hsom, &fresh, NULL, NULL, probabilities, NULL, distances));
    ck_assert(distances[0] < 0.2 && probabilities[0] == 1 && isnan(distances[3]));
    ck_assert(distances[1] > distances[2] && distances[2] > 1 && probabilities[2] < 1e-3);
}

/* Each cell of the last row is usual by itself, as a weight in the wrong unit may be. */
TEST_EACH(the_column_that_breaks_a_pattern_is_named, 2) {
    const labelled_rows rows = blobs(500, each ? 40 : 4, 1, 0, 1);
    for (int64_t cell = 0; cell < rows.rows * rows.columns; cell++)
        if (cell % rows.columns > 0)
            rows.values[cell] = rows.values[cell - cell % rows.columns] + 0.2 * rows.values[cell];
    FITTED(result, rows, NULL, "experiments=3");
    double row[40], shares[40], distance;
    for (int64_t column = 0; column < rows.columns; column++)
        row[column] = column == 2 ? -1.5 : 1.5;
    const sv_matrix fresh = SV_MATRIX_F64(row, 1, rows.columns);
    OK(sv_hsom_score(result.hsom, &fresh, NULL, NULL, NULL, NULL, &distance));
    OK(sv_hsom_explain(result.hsom, &fresh, shares));
    double total = 0;
    for (int64_t column = 0; column < rows.columns; column++)
        total += shares[column];
    NEAR(total, 1, 1e-12);
    for (int64_t column = 0; column < rows.columns; column++)
        ck_assert(distance > 1 && shares[column] <= shares[2]);
}

/* The tail is wide enough to get a subgroup of its own. */
TEST_EACH(the_most_extreme_row_of_a_heavy_tail_is_the_furthest, 3) {
    const labelled_rows rows = blobs(1500, 4, 1, 0, each), days = blobs(1500, 2, 1, 0, 10 + each);
    for (int64_t cell = 0; cell < 1500 * 4; cell++) {
        const double *day = days.values + cell / 4 * 2;
        rows.values[cell] = cell < 4 ? -13 : exp(0.4 * day[1]) * (day[0] + 0.6 * rows.values[cell]);
    }
    FITTED(result, rows, NULL, "experiments=3");
    int further = 0;
    for (int64_t row = 0; row < rows.rows; row++)
        further += result.distances[row] > result.distances[0];
    ck_assert_int_le(further, 1);
}

TEST(few_rows_of_many_columns_do_not_make_new_rows_outliers) {
    double rate = 0;
    for (int draw = 0; draw < 20; draw++) {
        const labelled_rows all = blobs(560, 20, 1, 0, draw);
        labelled_rows rows = all;
        rows.matrix.rows = rows.rows = 60;
        FITTED(result, rows, NULL, "experiments=1");
        double distances[560];
        OK(sv_hsom_score(result.hsom, &all.matrix, NULL, NULL, NULL, NULL, distances));
        for (int64_t row = 60; row < 560; row++)
            rate += (distances[row] > 1) / (20 * 500.0);
    }
    ck_assert(rate > 0.003 && rate < 0.035);
}

/* The logarithm of such a cell is only a few deviations out, and many columns raise the limit. */
TEST_EACH(a_cell_far_outside_its_range_makes_an_outlier_and_is_named, 2) {
    enum { COLUMNS = 40 };
    const labelled_rows rows = blobs(400, COLUMNS, 1, 0, 1);
    double row[COLUMNS], most = 0, shares[COLUMNS], distance;
    for (int64_t cell = 0; cell < 400 * COLUMNS; cell++) {
        rows.values[cell] = exp(rows.values[cell]);
        most = cell % COLUMNS == 7 ? fmax(most, rows.values[cell]) : most;
    }
    FITTED(result, rows, NULL, each ? "experiments=2 rule=published epochs=2" : "experiments=2");
    const sv_matrix fresh = SV_MATRIX_F64(row, 1, COLUMNS);
    for (int reaches = 1; reaches <= 10; reaches += 9) {
        for (int64_t column = 0; column < COLUMNS; column++)
            row[column] = column == 7 ? (1 + SV_FAR_RANGES * reaches) * most : 1;
        OK(sv_hsom_score(result.hsom, &fresh, NULL, NULL, NULL, NULL, &distance));
        OK(sv_hsom_explain(result.hsom, &fresh, shares));
        ck_assert(distance > reaches && shares[7] > 0.8);
        ck_assert(each || distance < reaches + 1); /* the published rule tempers nothing */
    }
}

/* Columns follow a few causes, some closely and some loosely, so that a cell moves the others' residuals. */
TEST(a_share_is_what_the_squared_distance_would_lose_by_the_likeliest_cell) {
    enum { ROWS = 100, COLUMNS = 24, CAUSES = 4 };
    const labelled_rows rows = blobs(ROWS, COLUMNS, 1, 0, 1), causes = blobs(ROWS, CAUSES, 1, 0, 2);
    for (int64_t cell = 0; cell < ROWS * COLUMNS; cell++)
        rows.values[cell] =
            causes.values[cell / COLUMNS * CAUSES + cell % CAUSES] + (cell % COLUMNS < CAUSES       ? 0.05
                                                                      : cell % COLUMNS < 2 * CAUSES ? 0.3
                                                                                                    : 1) *
                                                                         rows.values[cell];
    FITTED(result, rows, NULL, "experiments=3");
    ck_assert_int_eq(sv_hsom_subgroups(result.hsom), 1);
    double row[COLUMNS] = {0.5, [11] = -0.5}, shares[COLUMNS], falls[COLUMNS], total = 0;
    const sv_matrix fresh = SV_MATRIX_F64(row, 1, COLUMNS);
    OK(sv_hsom_explain(result.hsom, &fresh, shares));
    for (int64_t column = 0; column < COLUMNS; column++) {
        const double cell = row[column];
        double squares[3]; /* three points of a parabola */
        for (int point = 0; point < 3; point++) {
            row[column] = cell + 0.25 * (point - 1);
            OK(sv_hsom_score(result.hsom, &fresh, NULL, NULL, NULL, NULL, &squares[point]));
            squares[point] *= squares[point];
        }
        row[column] = cell;
        total += falls[column] =
            pow(squares[2] - squares[0], 2) / (8 * (squares[0] - 2 * squares[1] + squares[2]));
    }
    for (int64_t column = 0; column < COLUMNS; column++)
        NEAR(shares[column], falls[column] / total, 1e-8);
}

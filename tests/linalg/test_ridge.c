#include "linalg/ridge.h"
#include "support/testing.h"

#include <string.h>

enum { ROWS = 12 };

/* A weighted line through all rows but one, in closed form. */
static double line_at(const double *x, const double *y, const double *weights, int without, double penalty,
                      double at) {
    double w = 0, wx = 0, wy = 0, wxx = 0, wxy = 0;
    for (int row = 0; row < ROWS; row++) {
        const double weight = row == without ? 0 : weights[row];
        w += weight;
        wx += weight * x[row];
        wy += weight * y[row];
        wxx += weight * x[row] * x[row];
        wxy += weight * x[row] * y[row];
    }
    return wy / w + (wxy - wx * wy / w) / (wxx - wx * wx / w + penalty) * (at - wx / w);
}

TEST(rows_left_out_are_as_a_fit_without_each_predicts_them) {
    const labelled_rows noise = blobs(ROWS, 2, 1, 0, 5);
    double x[ROWS], y[ROWS], weights[ROWS], design[ROWS], left_out[ROWS], coefficients[2];
    for (int64_t row = 0; row < ROWS; row++) {
        design[row] = x[row] = 3 + noise.values[2 * row];
        y[row] = x[row] + noise.values[2 * row + 1];
        weights[row] = row % 2 ? 0.5 : 1.5;
    }
    sv_ridge ridge = {ROWS, 1, 1, design, y, weights, coefficients, left_out, 0, 0};
    OK(sv_ridge_fit(&ridge));

    double least = INFINITY, best = 0;
    for (int power = -10; power < 8; power++) {
        const double penalty = pow(10, power / 2.0);
        double error = 0, leverage = 0;
        for (int row = 0; row < ROWS; row++) {
            const double residual = y[row] - line_at(x, y, weights, row, penalty, x[row]);
            error += weights[row] * sv_square(residual);
            leverage += (1 - (y[row] - line_at(x, y, weights, -1, penalty, x[row])) / residual) / ROWS;
        }
        error *= 1 + 10 * leverage / sqrt(ROWS);
        best = error < least ? penalty : best;
        least = fmin(least, error);
    }
    NEAR(ridge.error * ridge.handicap, least, 1e-9);
    for (int row = 0; row < ROWS; row++)
        NEAR(left_out[row], line_at(x, y, weights, row, best, x[row]), 1e-9);
    NEAR(2 * coefficients[0] + coefficients[1], line_at(x, y, weights, -1, best, 2), 1e-9);
}

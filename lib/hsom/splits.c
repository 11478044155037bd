/* Boley's principal direction divisive partitioning, below the subgroups. */
#include "base/numbers.h"
#include "hsom/mixture.h"

#include <math.h>
#include <string.h>

typedef struct divider {
    const double *points;
    int64_t rows, coordinates, *leaves;
    double *mean, *next;
} divider;

static bool is_above(const double *plane, const double *point, int64_t coordinates) {
    return sv_dot(plane, point, coordinates) > plane[coordinates];
}

int64_t sv_leaf_of(const sv_mixture *mixture, int64_t subgroup, const double *point, int64_t coordinates) {
    const sv_splits *splits = &mixture->splits;
    int64_t leaf = subgroup;
    for (int64_t i = 0; i < splits->count; i++)
        if (splits->divided[i] == leaf &&
            is_above(splits->planes + i * (coordinates + 1), point, coordinates))
            leaf = mixture->subgroups + i;
    return leaf;
}

/* Sets the leaf's mean, writes the offset of its farthest row to `next`, and returns its sum of squares. */
static double measure_leaf(divider *state, int64_t leaf) {
    const int64_t size = state->coordinates;
    double count = 0, total = 0, farthest = 0;
    memset(state->mean, 0, size * sizeof(double));
    for (int64_t row = 0; row < state->rows; row++) {
        if (state->leaves[row] == leaf) {
            sv_add_terms(state->mean, state->points + row * size, (int)size, 1);
            count++;
        }
    }
    for (int64_t i = 0; i < size; i++)
        state->mean[i] /= fmax(count, 1);
    for (int64_t row = 0; row < state->rows; row++) {
        double squares = 0;
        for (int64_t i = 0; state->leaves[row] == leaf && i < size; i++)
            squares += sv_square(state->points[row * size + i] - state->mean[i]);
        total += squares;
        for (int64_t i = 0; squares > farthest && i < size; i++)
            state->next[i] = state->points[row * size + i] - state->mean[i];
        farthest = fmax(farthest, squares);
    }
    return total;
}

/* Through the mean, and across the direction of most variance. The power method stops once its gain is lost
 * in the error of a variance. */
static void find_plane(divider *state, int64_t leaf, double *plane) {
    const int size = (int)state->coordinates;
    measure_leaf(state, leaf);
    double before, squares = 0;
    do {
        const double length = sqrt(sv_dot(state->next, state->next, size));
        for (int i = 0; i < size; i++) {
            plane[i] = state->next[i] / length;
            state->next[i] = 0;
        }
        plane[size] = sv_dot(plane, state->mean, size);
        for (int64_t row = 0; row < state->rows; row++) {
            const double *point = state->points + row * size;
            if (state->leaves[row] == leaf)
                sv_add_terms(state->next, point, size, sv_dot(plane, point, size) - plane[size]);
        }
        before = squares;
        squares = sv_dot(state->next, plane, size);
    } while (squares > before * (1 + 1 / sqrt((double)state->rows)));
    plane[size] += 1e-9; /* rounding must not decide for rows that lie on the plane */
}

int32_t sv_split_subgroups(sv_mixture *mixture, int64_t most, sv_pool *pool, const double *points,
                           int64_t rows, int64_t coordinates, int64_t *leaves) {
    const int64_t wanted = sv_max(most - mixture->subgroups, 0);
    sv_splits *splits = &mixture->splits;
    *splits = (sv_splits){0, SV_NEW(pool, wanted, int64_t), SV_NEW(pool, wanted * (coordinates + 1), double)};
    SV_SCOPED_POOL(scratch);
    divider state = {points,
                     rows,
                     coordinates,
                     leaves,
                     SV_NEW(&scratch, coordinates, double),
                     SV_NEW(&scratch, coordinates, double)};
    double *squares = SV_NEW(&scratch, most, double);
    SV_TRY(pool->status);
    SV_TRY(scratch.status);
    for (int64_t leaf = 0; wanted > 0 && leaf < mixture->subgroups; leaf++)
        squares[leaf] = measure_leaf(&state, leaf);
    for (; splits->count < wanted; splits->count++) {
        const int64_t added = mixture->subgroups + splits->count;
        int64_t widest = 0;
        for (int64_t leaf = 1; leaf < added; leaf++)
            widest = squares[leaf] > squares[widest] ? leaf : widest;
        if (squares[widest] < 1e-6)
            break;
        double *plane = splits->planes + splits->count * (coordinates + 1);
        find_plane(&state, widest, plane);
        for (int64_t row = 0; row < rows; row++)
            if (leaves[row] == widest && is_above(plane, points + row * coordinates, coordinates))
                leaves[row] = added;
        splits->divided[splits->count] = widest;
        squares[widest] = measure_leaf(&state, widest);
        squares[added] = measure_leaf(&state, added);
    }
    return SV_OK;
}

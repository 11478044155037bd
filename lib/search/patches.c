#include "search/patches.h"

#include "base/numbers.h"
#include "kernel/distance.h"

enum { POLE_CANDIDATES = 32 };

typedef struct unit_space {
    int64_t width, columns;
    const double *weights;
    float *keys;
} unit_space;

/* Along the longer side. The keys of a million units are still exact. */
static void key_by_lattice(const unit_space *in, const int32_t *units, int64_t count) {
    const int32_t width = (int32_t)in->width;
    int64_t left = width, right = 0, top = INT32_MAX, bottom = 0;
    for (int64_t i = 0; i < count; i++) {
        left = sv_min(left, units[i] % width);
        right = sv_max(right, units[i] % width);
        top = sv_min(top, units[i] / width);
        bottom = sv_max(bottom, units[i] / width);
    }
    const bool is_wide = right - left > bottom - top;
    for (int64_t i = 0; i < count; i++) {
        const int64_t key = is_wide ? units[i] % width * (bottom + 1) + units[i] / width : units[i];
        in->keys[units[i]] = (float)key;
    }
}

static const double *far_from(const unit_space *in, const double *from, const int32_t *units, int64_t count) {
    const double *found = from;
    double farthest = 0;
    for (int64_t i = 0; i < count; i += sv_divide_up(count, POLE_CANDIDATES)) {
        const double *w = in->weights + units[i] * in->columns;
        const double distance = sv_distance(SV_EUCLIDEAN, from, w, in->columns);
        found = distance > farthest ? w : found;
        farthest = distance > farthest ? distance : farthest;
    }
    return found;
}

/* Along the line between two units that are far apart. */
static void key_by_weights(const unit_space *in, const int32_t *units, int64_t count) {
    const double *one = far_from(in, in->weights + units[0] * in->columns, units, count),
                 *other = far_from(in, one, units, count);
    for (int64_t i = 0; i < count; i++) {
        const double *w = in->weights + units[i] * in->columns;
        double along = 0;
        for (int64_t column = 0; column < in->columns; column++)
            along += (w[column] - one[column]) * (other[column] - one[column]);
        in->keys[units[i]] = (float)along;
    }
}

/* Hoare's selection: puts the `rank` units with the least keys first. */
static void select_least(int32_t *units, int64_t count, int64_t rank, const float *keys) {
    for (int64_t low = 0, high = count - 1; low < high;) {
        const float pivot = keys[units[(low + high) / 2]];
        int64_t i = low, j = high;
        while (i <= j) {
            while (keys[units[i]] < pivot)
                i++;
            while (keys[units[j]] > pivot)
                j--;
            if (i <= j) {
                const int32_t swapped = units[i];
                units[i++] = units[j];
                units[j--] = swapped;
            }
        }
        low = j < rank ? i : low;
        high = rank < i ? j : high;
    }
}

static void sort_panel(int32_t *units, int64_t count) {
    for (int64_t i = 1; i < count; i++) {
        const int32_t unit = units[i];
        int64_t at = i;
        for (; at > 0 && units[at - 1] > unit; at--)
            units[at] = units[at - 1];
        units[at] = unit;
    }
}

static void bisect(const unit_space *in, int32_t *units, int64_t count) { // NOLINT(misc-no-recursion)
    if (count <= SV_PATCH) {
        sort_panel(units, count);
        return;
    }
    int64_t whole = SV_PATCH;
    while (whole * SV_MOST_SPAN < count)
        whole *= SV_MOST_SPAN;
    const int64_t half = sv_divide_up(count, whole) / 2 * whole;
    (in->width > 0 ? key_by_lattice : key_by_weights)(in, units, count);
    select_least(units, count, half, in->keys);
    bisect(in, units, half);
    bisect(in, units + half, count - half);
}

void sv_arrange_patches(const sv_codebook *book, int64_t width, const double *weights, int32_t *slots,
                        float *keys) {
    for (int32_t unit = 0; unit < book->units; unit++)
        slots[unit] = unit;
    bisect(&(unit_space){width, book->columns, weights, keys}, slots, book->units);
    for (int64_t slot = book->units; slot % SV_PATCH; slot++)
        slots[slot] = slots[slot - 1];
}

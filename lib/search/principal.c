#include "search/principal.h"

#include "base/numbers.h"

#include <math.h>
#include <string.h>

enum { SAMPLES_PER_AXIS = 4, LEAST_SAMPLES = 256 };

int32_t sv_principal_init(sv_principal *own, sv_pool *pool, const sv_codebook *book, int64_t most) {
    *own = (sv_principal){book, .most = most, .stride = sv_round_up(book->columns, SV_PAD),
                          .samples = sv_min(book->units, sv_max(LEAST_SAMPLES, SAMPLES_PER_AXIS * most))};
    own->axes = SV_NEW(pool, most * own->stride, float);
    own->transposed = SV_NEW(pool, book->columns * most, float);
    own->sample = SV_NEW(pool, own->samples * own->stride, float);
    own->along = SV_NEW(pool, own->samples * most, float);
    own->row = SV_NEW(pool, own->stride, float);
    return pool->status;
}

/* Spread over the patches, and no longer than 1, so that their fourth powers fit a float. */
static void draw_sample(sv_principal *own) {
    const sv_codebook *book = own->book;
    const double shrink = book->reach > 0 ? 1 / sqrt(book->reach) : 0;
    for (int64_t i = 0; i < own->samples; i++) {
        const double *w = book->weights + book->slots[i * book->units / own->samples] * book->columns;
        for (int64_t column = 0; column < book->columns; column++)
            own->sample[i * own->stride + column] = (float)((w[column] - book->centre[column]) * shrink);
    }
}

static float squared_length(const sv_principal *own, const float *axis) {
    float norm;
    own->book->kernel.routines->measure_rows(&(sv_rows){axis, .count = 1, .columns = own->book->columns},
                                             NULL, NULL, &norm, NULL);
    return norm;
}

/* Takes out its parts along the axes before it, and returns what is left of its squared length. */
static float deflate(sv_principal *own, int64_t index) {
    const int64_t columns = own->book->columns;
    float *axis = own->axes + index * own->stride;
    if (index > 0) {
        const sv_routines *routines = own->book->kernel.routines;
        routines->multiply(&(sv_product){1, sv_round_up(index, SV_PAD), columns, axis, columns, 1,
                                         own->transposed, own->most, NULL, own->along, own->most});
        routines->multiply(&(sv_product){1, own->stride, index, own->along, index, 1, own->axes, own->stride,
                                         NULL, own->row, own->stride});
        for (int64_t column = 0; column < columns; column++)
            axis[column] -= own->row[column];
    }
    return squared_length(own, axis);
}

/* Gram-Schmidt twice is enough, unless the second time takes much away: then the rest is only rounding. */
static void orthonormalise(sv_principal *own, int64_t index) {
    const float once = deflate(own, index), twice = deflate(own, index);
    const float factor = twice > once / 2 && twice > 1e-24F ? 1 / sqrtf(twice) : 0;
    float *axis = own->axes + index * own->stride;
    for (int64_t column = 0; column < own->book->columns; column++)
        own->transposed[column * own->most + index] = axis[column] *= factor;
}

void sv_principal_follow(sv_principal *own, int64_t count) {
    enum { SCATTER = 7919 }; /* a prime, so that new axes start from units far apart */
    const sv_routines *routines = own->book->kernel.routines;
    const int64_t stride = own->stride;
    draw_sample(own);
    for (int64_t index = 0; index < count; index++) {
        float *axis = own->axes + index * stride;
        if (index >= own->count || squared_length(own, axis) == 0) {
            memcpy(axis, own->sample + index * SCATTER % own->samples * stride, stride * sizeof *axis);
            orthonormalise(own, index);
        }
    }
    own->count = count;
    routines->multiply(&(sv_product){own->samples, sv_round_up(count, SV_PAD), own->book->columns,
                                     own->sample, stride, 1, own->transposed, own->most, NULL, own->along,
                                     own->most});
    routines->multiply(&(sv_product){count, stride, own->samples, own->along, 1, own->most, own->sample,
                                     stride, NULL, own->axes, stride});
    for (int64_t index = 0; index < count; index++)
        orthonormalise(own, index);
}

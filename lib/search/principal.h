/* The principal axes of a codebook's units, followed from pass to pass by subspace iteration. They need only
 * be orthonormal: how well they fit decides the speed of a search, and never its result. */
#ifndef SV_SEARCH_PRINCIPAL_H
#define SV_SEARCH_PRINCIPAL_H

#include "kernel/winners.h"

typedef struct sv_principal {
    const sv_codebook *book;
    int64_t count, most; /* axes, and the most there is room for: a multiple of SV_PAD */
    int64_t stride, samples;
    float *axes;       /* `most` x stride; an axis is 0 where the units span too few */
    float *transposed; /* columns x `most` */
    float *sample, *along, *row;
} sv_principal;

int32_t sv_principal_init(sv_principal *own, sv_pool *pool, const sv_codebook *book, int64_t most);

/* Brings `count` axes one step nearer to those of the book's present units. */
void sv_principal_follow(sv_principal *own, int64_t count);

#endif

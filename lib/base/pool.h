/* Allocation. A pool frees all its blocks at once, so a function may return at any failure. */
#ifndef SV_BASE_POOL_H
#define SV_BASE_POOL_H

#include "base/status.h"

#include <stddef.h>

/* Zero is an empty pool. After one failure, `status` keeps it and later requests return NULL: make several
 * requests, then SV_TRY(pool.status) once. A pool belongs to one thread at a time. */
typedef struct sv_pool {
    struct sv_block *blocks;
    double bytes;
    int32_t status;
} sv_pool;

/* Declares a pool that is released when it goes out of scope. */
#define SV_SCOPED_POOL(name) __attribute__((cleanup(sv_pool_release))) sv_pool name = {0}

/* `count` zeroed items, aligned for any vector. */
#define SV_NEW(pool, count, type) ((type *)sv_pool_allocate((pool), (count), sizeof(type)))

void *sv_pool_allocate(sv_pool *pool, int64_t count, size_t size);
void *sv_pool_copy(sv_pool *pool, const void *items, int64_t count, size_t size);
char *sv_pool_text(sv_pool *pool, const char *text); /* NULL stays NULL */

/* Hands all of `from`'s blocks to `pool`: build in a scoped pool, and keep the result only on success. */
void sv_pool_adopt(sv_pool *pool, sv_pool *from);
void sv_pool_release(sv_pool *pool);

/* For a handle itself and for arrays that grow: realloc to `count` items, to be freed with free().
 * `items` is the address of the pointer, which is unchanged on failure. New memory is not zeroed. */
int32_t sv_resize(void *items, int64_t count, size_t size);

/* Refuses, with the size, what this process could never hold. `what` completes "... needs 3.1 GiB". */
int32_t sv_check_memory(double bytes, const char *what);

#endif

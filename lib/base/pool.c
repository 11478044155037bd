#include "base/pool.h"

#include "base/machine.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { ALIGNMENT = 64 };
#define MIB (1024.0 * 1024.0)

/* AddressSanitizer knows where a block ends, but not where the aligned array inside it does. */
#ifdef __has_feature
#if __has_feature(address_sanitizer)
#include <sanitizer/asan_interface.h>
#define FENCE_OFF(start, bytes) __asan_poison_memory_region(start, bytes)
#endif
#endif
#ifndef FENCE_OFF
#define FENCE_OFF(start, bytes) ((void)0)
#endif

struct sv_block {
    struct sv_block *next;
};

/* The kernel grants more than it has and kills the process later, so malloc's answer is not enough. */
int32_t sv_check_memory(double bytes, const char *what) {
    if (bytes >= 0 && bytes < 64 * MIB)
        return SV_OK;
    const double usable = fmin(sv_usable_memory(), sv_address_limit());
    const bool is_small = usable < 1024 * MIB;
    const char *name = is_small ? "MiB" : "GiB";
    const double unit = is_small ? MIB : 1024 * MIB;
    if (bytes < 0 || bytes > usable)
        return SV_FAIL(SV_ERROR_MEMORY, "%s needs %.1f %s of memory, and this process may use %.1f %s", what,
                       bytes / unit, name, usable / unit, name);
    return SV_OK;
}

static int32_t out_of_memory(double bytes) {
    return SV_FAIL(SV_ERROR_MEMORY, "out of memory: could not allocate %.0f bytes", bytes);
}

void *sv_pool_allocate(sv_pool *pool, int64_t count, size_t size) {
    const double bytes = (double)count * (double)size;
    if (pool->status == SV_OK)
        pool->status = sv_check_memory(count < 0 ? bytes : pool->bytes + bytes, "the job");
    if (pool->status != SV_OK)
        return NULL;
    struct sv_block *block = calloc(1, sizeof *block + ALIGNMENT + (size_t)count * size);
    if (!block) {
        pool->status = out_of_memory(bytes);
        return NULL;
    }
    block->next = pool->blocks;
    pool->blocks = block;
    pool->bytes += bytes;
    char *start = (char *)(block + 1);
    const size_t before = -(uintptr_t)start % ALIGNMENT;
    FENCE_OFF(start, before);
    FENCE_OFF(start + before + (size_t)count * size, ALIGNMENT - before);
    return start + before;
}

void *sv_pool_copy(sv_pool *pool, const void *items, int64_t count, size_t size) {
    void *copy = sv_pool_allocate(pool, count, size);
    return copy && count > 0 ? memcpy(copy, items, (size_t)count * size) : copy;
}

char *sv_pool_text(sv_pool *pool, const char *text) {
    return text ? sv_pool_copy(pool, text, (int64_t)strlen(text) + 1, 1) : NULL;
}

void sv_pool_adopt(sv_pool *pool, sv_pool *from) {
    struct sv_block **end = &from->blocks;
    while (*end)
        end = &(*end)->next;
    *end = pool->blocks;
    pool->blocks = from->blocks;
    pool->bytes += from->bytes;
    *from = (sv_pool){0};
}

void sv_pool_release(sv_pool *pool) {
    for (struct sv_block *block = pool->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    *pool = (sv_pool){0};
}

int32_t sv_resize(void *items, int64_t count, size_t size) {
    const double bytes = (double)count * (double)size;
    SV_TRY(sv_check_memory(bytes, "the job"));
    void *pointer;
    memcpy(&pointer, items, sizeof pointer);
    pointer = realloc(pointer, count > 0 ? (size_t)count * size : 1);
    if (!pointer)
        return out_of_memory(bytes);
    memcpy(items, &pointer, sizeof pointer);
    return SV_OK;
}

#include "base/sort.h"

#include <string.h>

enum { DIGITS = 8, BASE = 256 };

/* Bits that rise with the value. */
static uint64_t key_of(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits ^ (-(bits >> 63) | UINT64_C(1) << 63);
}

/* A radix sort, which passes over the digits that all keys share. Returns the array that holds the result. */
static sv_weighted *sort(sv_weighted *from, int64_t count, sv_weighted *to) {
    int64_t starts[DIGITS][BASE] = {{0}};
    for (int64_t i = 0; i < count; i++)
        for (int digit = 0; digit < DIGITS; digit++)
            starts[digit][key_of(from[i].value) >> 8 * digit & 0xFF]++;
    for (int digit = 0; digit < DIGITS && count > 0; digit++) {
        int64_t *start = starts[digit];
        if (start[key_of(from[0].value) >> 8 * digit & 0xFF] == count)
            continue;
        for (int64_t value = 0, before = 0; value < BASE; value++) {
            before += start[value];
            start[value] = before - start[value];
        }
        for (int64_t i = 0; i < count; i++)
            to[start[key_of(from[i].value) >> 8 * digit & 0xFF]++] = from[i];
        sv_weighted *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

int64_t sv_sort_and_merge(sv_weighted *items, int64_t count, sv_weighted *room) {
    const sv_weighted *sorted = sort(items, count, room);
    int64_t distinct = 0;
    for (int64_t i = 0; i < count; i++) {
        if (distinct > 0 && sorted[i].value == items[distinct - 1].value)
            items[distinct - 1].weight += sorted[i].weight;
        else
            items[distinct++] = sorted[i];
    }
    return distinct;
}

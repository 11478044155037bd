/* Sorting many numbers, several times as fast as qsort. */
#ifndef SV_BASE_SORT_H
#define SV_BASE_SORT_H

#include <stdint.h>

typedef struct sv_weighted {
    double value, weight;
} sv_weighted;

/* Sorts by rising value, makes one item of equal ones with their total weight, and returns how many are left.
 * No value is NaN. `room` holds as many items. */
int64_t sv_sort_and_merge(sv_weighted *items, int64_t count, sv_weighted *room);

#endif

/* Rows that an export or oversampling has repeated. A row that is left out would be predicted by its copy. */
#include "train/supervised/supervised.h"

#include "base/numbers.h"

#include <stdlib.h>

enum { MOST_REPEATS = 10, LEAST_DISTINCT = 5 };

#define LEAST_AGREEMENT 0.9

typedef struct keyed {
    uint64_t key; /* of the cells other than the target */
    double target;
    int64_t place;
} keyed;

static int compare_keyed(const void *a, const void *b) {
    const keyed *x = a, *y = b;
    return x->key != y->key         ? (x->key > y->key) - (x->key < y->key)
           : x->target != y->target ? sv_compare_doubles(&x->target, &y->target)
                                    : sv_compare_integers(&x->place, &y->place);
}

static bool is_copy(const keyed *own) {
    return own->key == own[-1].key && own->target == own[-1].target;
}

/* Columns of few values make rows alike by chance, and new rows will be too. Such rows are nearly all of a
 * table, or they often differ in the target. */
static bool are_repeated(const keyed *sorted, int64_t count) {
    int64_t alike = 0, copies = 0;
    for (const keyed *own = sorted + 1; own < sorted + count; own++) {
        alike += own->key == own[-1].key;
        copies += is_copy(own);
    }
    const int64_t distinct = count - alike;
    return distinct >= LEAST_DISTINCT && distinct * MOST_REPEATS >= count &&
           (double)copies >= LEAST_AGREEMENT * (double)alike;
}

int32_t sv_find_originals(const sv_matrix *data, int64_t target, const int64_t *rows, int64_t count,
                          int64_t *originals) {
    SV_SCOPED_POOL(pool);
    keyed *sorted = SV_NEW(&pool, count, keyed);
    SV_TRY(pool.status);
    for (int64_t i = 0; i < count; i++)
        sorted[i] = (keyed){sv_row_key(data, rows[i], target), sv_matrix_at(data, rows[i], target), i};
    qsort(sorted, count, sizeof *sorted, compare_keyed);
    const bool has_copies = are_repeated(sorted, count);
    for (const keyed *own = sorted; own < sorted + count; own++)
        originals[own->place] =
            has_copies && own > sorted && is_copy(own) ? originals[own[-1].place] : own->place;
    return SV_OK;
}

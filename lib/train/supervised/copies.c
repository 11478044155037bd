/* Rows that an export or oversampling has repeated. A row that is left out would be predicted by its copy. */
#include "train/supervised/supervised.h"

#include "base/numbers.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_REPEATS = 10, FEW_VALUES = 12 };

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

static bool has_many_values(const sv_matrix *data, int64_t column, const int64_t *rows, int64_t count) {
    double seen[FEW_VALUES + 1];
    int64_t distinct = 0;
    for (int64_t i = 0; i < count && distinct <= FEW_VALUES; i++) {
        const double cell = seen[distinct] = sv_matrix_at(data, rows[i], column);
        int64_t place = 0;
        while (place < distinct && seen[place] != cell)
            place++;
        distinct += place == distinct && !isnan(cell);
    }
    return distinct > FEW_VALUES;
}

/* Rows that are alike by chance are nearly all of a table, or they often differ in the target. */
static bool are_repeated(const keyed *sorted, int64_t count) {
    int64_t alike = 0, copies = 0;
    for (const keyed *own = sorted + 1; own < sorted + count; own++) {
        alike += own->key == own[-1].key;
        copies += is_copy(own);
    }
    return (count - alike) * MOST_REPEATS >= count && (double)copies >= LEAST_AGREEMENT * (double)alike;
}

int32_t sv_find_originals(const sv_matrix *data, int64_t target, const int64_t *rows, int64_t count,
                          int64_t *originals) {
    SV_SCOPED_POOL(pool);
    keyed *sorted = SV_NEW(&pool, count, keyed);
    SV_TRY(pool.status);
    for (int64_t i = 0; i < count; i++)
        sorted[i] = (keyed){sv_row_key(data, rows[i], target), sv_matrix_at(data, rows[i], target), i};
    qsort(sorted, count, sizeof *sorted, compare_keyed);
    bool is_fine = false; /* or else rows are alike by chance, as new ones will be */
    for (int64_t column = 0; column < data->columns && !is_fine; column++)
        is_fine = column != target && has_many_values(data, column, rows, count);
    const bool has_copies = is_fine && are_repeated(sorted, count);
    for (const keyed *own = sorted; own < sorted + count; own++)
        originals[own->place] =
            has_copies && own > sorted && is_copy(own) ? originals[own[-1].place] : own->place;
    return SV_OK;
}

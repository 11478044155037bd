/* Sparse rows against one panel of units. */
#ifndef SV_KERNEL_SPARSE_ARGMIN_H
#define SV_KERNEL_SPARSE_ARGMIN_H

#include <stdbool.h>
#include <stdint.h>

enum { SV_SPARSE_PANEL = 32, SV_ENTRY_PAD = 8, SV_ENTRIES_AHEAD = 128 };

typedef struct sv_sparse_entry {
    int32_t place; /* of its column in a panel's planes */
    float value;
} sv_sparse_entry;

/* Sums over a unit's weights w, for the centre c. */
typedef struct sv_norms {
    double squares, magnitudes, centred; /* of w^2, |w| and (w - c)^2 */
} sv_norms;

/* A row's two least scores so far, and the unit of the first. */
typedef struct sv_lead {
    float least, next, unit;
} sv_lead;

/* A score is the bias plus, for each entry, x * plane or, if `absolute`, |x - plane| - |plane|. */
typedef struct sv_sparse_argmin {
    const sv_sparse_entry *entries; /* each row's are padded with zeros to a multiple of SV_ENTRY_PAD, and all
                                by SV_ENTRIES_AHEAD */
    const int32_t *starts;          /* rows + 1 */
    int64_t rows;
    bool absolute;
    const float *planes, *bias; /* columns x SV_SPARSE_PANEL, and a value for each unit */
    int64_t first_unit;
    sv_lead *leads; /* to update, by row */
    float *scores;  /* or, if that is NULL, room for those of a single row */
} sv_sparse_argmin;

#endif

/* The order of an ordinal's levels, where each batch may bring a dictionary of its own. */
#ifndef SV_IO_ARROW_ORDER_H
#define SV_IO_ARROW_ORDER_H

#include "base/buffer.h"
#include "base/pool.h"
#include "io/arrow/cells.h"

/* Zero is empty. */
typedef struct sv_arrow_order {
    sv_buffer texts; /* dictionaries, each from its last level to its first and then an empty text */
    int64_t last_start;
} sv_arrow_order;

/* Fails with SV_ERROR_FORMAT, and no message, for a level that is damaged or is not UTF-8. */
int32_t sv_arrow_order_add(sv_arrow_order *order, const sv_arrow_cells *dictionary);

/* A level that is new to a dictionary goes before the next one there that is known, or else last. The texts
 * are the order's own. */
int32_t sv_arrow_order_merge(const sv_arrow_order *order, sv_pool *pool, const char *const **levels,
                             int64_t *count);

#endif

/* How rows are coloured: by class, by a value, or all alike. */
#ifndef SV_PLOT_KEY_H
#define SV_PLOT_KEY_H

#include "base/pool.h"
#include "plot/gauge.h"
#include "plot/plot.h"
#include "plot/style.h"

/* A class with a marker of its own: entry `i` has sv_class_marker(i). */
typedef struct sv_key_entry {
    int64_t index, rows;
} sv_key_entry;

/* Zero colours every row alike. */
typedef struct sv_key {
    const char *title;

    sv_classes classes; /* if `classes.of_row` is not NULL */
    sv_key_entry entries[SV_CLASS_STYLES];
    int count;
    int8_t *entry_of_class; /* -1 for a rare class */
    int64_t rare_classes, rare_rows, classless_rows;

    const double *values; /* if not NULL */
    sv_interval range;
    sv_gauge gauge;
} sv_key;

/* Entries are in the order of the classes, or of their names if those are all numbers. Where there are more
 * than SV_CLASS_STYLES classes, only the SV_SHAPES largest have one. */
int32_t sv_key_of_classes(const sv_classes *classes, int64_t rows, sv_pool *pool, sv_key *key);

/* The `most` largest of the `occupied` classes that have rows, in the order of a key. */
int32_t sv_largest_classes(const sv_classes *classes, int64_t rows, int most, sv_pool *pool,
                           sv_key_entry **entries, int *count, int64_t *occupied);

sv_key sv_key_of_values(const char *title, const double *values, int64_t rows);

/* As sv_key_of_classes(), except that numbers too many for a marker each are taken as values. */
int32_t sv_key_of_labels(const sv_classes *labels, int64_t rows, sv_pool *pool, sv_key *key);

/* The entry of a class, or -1 for a rare one or none. */
int sv_key_entry_of(const sv_key *key, int64_t class_index);

sv_marker sv_value_marker(const sv_key *key, double value);
sv_marker sv_row_marker(const sv_key *key, int64_t row);

#endif

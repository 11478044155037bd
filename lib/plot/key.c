#include "plot/key.h"

#include <string.h>

/* Whether every class is named by a number; if so, they are in `numbers`. */
static bool read_numbers(const sv_classes *classes, double *numbers) {
    char number[SV_REAL_BYTES];
    for (int64_t index = 0; index < classes->count; index++)
        if (!sv_parse_real(sv_class_name(classes, index, number), &numbers[index]))
            return false;
    return true;
}

/* Keeps the `most` classes of lowest rank, in order, and returns how many. Ties go to the earlier class, and
 * one whose rank is NaN is left out. */
static int choose_entries(int64_t classes, const double *ranks, const int64_t *sizes, int most,
                          sv_key_entry *entries) {
    int count = 0;
    for (int64_t index = 0; index < classes; index++) {
        int place = count;
        while (place > 0 && ranks[entries[place - 1].index] > ranks[index])
            place--;
        if (place == most || isnan(ranks[index]))
            continue;
        count += count < most;
        memmove(entries + place + 1, entries + place, (count - 1 - place) * sizeof *entries);
        entries[place] = (sv_key_entry){index, sizes[index]};
    }
    return count;
}

static void rank_classes(const sv_classes *classes, const int64_t *sizes, bool by_size, double *ranks) {
    if (by_size || !read_numbers(classes, ranks))
        for (int64_t index = 0; index < classes->count; index++)
            ranks[index] = by_size ? -(double)sizes[index] : 0;
}

int32_t sv_largest_classes(const sv_classes *classes, int64_t rows, int most, sv_pool *pool,
                           sv_key_entry **entries, int *count, int64_t *occupied) {
    *entries = SV_NEW(pool, most, sv_key_entry);
    int64_t *sizes = SV_NEW(pool, classes->count, int64_t);
    double *ranks = SV_NEW(pool, classes->count, double);
    SV_TRY(pool->status);
    *occupied = 0;
    for (int64_t row = 0; row < rows; row++)
        if (classes->of_row[row] >= 0)
            *occupied += sizes[classes->of_row[row]]++ == 0;
    rank_classes(classes, sizes, *occupied > most, ranks);
    for (int64_t index = 0; index < classes->count; index++)
        ranks[index] = sizes[index] > 0 ? ranks[index] : NAN;
    *count = choose_entries(classes->count, ranks, sizes, most, *entries);
    return SV_OK;
}

int32_t sv_key_of_classes(const sv_classes *classes, int64_t rows, sv_pool *pool, sv_key *key) {
    *key = (sv_key){.title = classes->title, .classes = *classes};
    key->entry_of_class = SV_NEW(pool, classes->count, int8_t);
    int64_t *sizes = SV_NEW(pool, classes->count, int64_t);
    double *ranks = SV_NEW(pool, classes->count, double);
    SV_TRY(pool->status);
    for (int64_t row = 0; row < rows; row++)
        ++*(classes->of_row[row] < 0 ? &key->classless_rows : &sizes[classes->of_row[row]]);

    const bool too_many = classes->count > SV_CLASS_STYLES;
    rank_classes(classes, sizes, too_many, ranks);
    key->count =
        choose_entries(classes->count, ranks, sizes, too_many ? SV_SHAPES : SV_CLASS_STYLES, key->entries);

    memset(key->entry_of_class, -1, classes->count);
    for (int entry = 0; entry < key->count; entry++)
        key->entry_of_class[key->entries[entry].index] = (int8_t)entry;
    for (int64_t index = 0; index < classes->count; index++)
        if (key->entry_of_class[index] < 0 && sizes[index] > 0) {
            key->rare_classes++;
            key->rare_rows += sizes[index];
        }
    return SV_OK;
}

sv_key sv_key_of_values(const char *title, const double *values, int64_t rows) {
    sv_key key = {.title = title, .values = values, .range = sv_interval_of(values, rows)};
    for (int64_t row = 0; row < rows; row++)
        key.classless_rows += isnan(values[row]) != 0;
    return key;
}

int32_t sv_key_of_labels(const sv_classes *labels, int64_t rows, sv_pool *pool, sv_key *key) {
    double *numbers = SV_NEW(pool, labels->count, double);
    SV_TRY(pool->status);
    if (labels->count <= SV_CLASS_STYLES || !labels->names || !read_numbers(labels, numbers))
        return sv_key_of_classes(labels, rows, pool, key);
    double *values = SV_NEW(pool, rows, double);
    SV_TRY(pool->status);
    for (int64_t row = 0; row < rows; row++)
        values[row] = labels->of_row[row] < 0 ? NAN : numbers[labels->of_row[row]];
    *key = sv_key_of_values(labels->title, values, rows);
    return SV_OK;
}

int sv_key_entry_of(const sv_key *key, int64_t class_index) {
    return class_index < 0 ? -1 : key->entry_of_class[class_index];
}

sv_marker sv_value_marker(const sv_key *key, double value) {
    if (isnan(value))
        return (sv_marker){.colour = SV_MUTED, .hollow = true};
    return (sv_marker){.colour =
                           sv_scale_colour(SV_VALUES, sv_gauge_fraction(key->gauge, key->range, value))};
}

sv_marker sv_row_marker(const sv_key *key, int64_t row) {
    if (key->values)
        return sv_value_marker(key, key->values[row]);
    return sv_class_marker(key->classes.of_row ? sv_key_entry_of(key, key->classes.of_row[row]) : 0);
}

/* Names of columns and classes, and lists that choose among them. */
#ifndef SV_BASE_NAMES_H
#define SV_BASE_NAMES_H

#include "base/pool.h"

#include <stdbool.h>

/* Copies `count` UTF-8 names into the pool. With `names` NULL, makes them from `prefix` and a number that
 * starts at `first`. */
int32_t sv_names_copy(sv_pool *pool, const char *const *names, int64_t count, const char *prefix,
                      int64_t first, const char ***copy);

/* Reads the next entry of a comma-separated `*list` and steps past it; call until `**list` is 0.
 * An entry is a name, which may itself hold commas, or else a position from 1. `option` is for the message.
 */
int32_t sv_names_next(const char **list, const char *const *names, int64_t count, const char *option,
                      int64_t *index);

/* The failure of sv_names_next, which lists the names that there are. */
int32_t sv_no_such_column(const char *entry, const char *const *names, int64_t count, const char *option);

/* Sets `chosen[i]` for each entry of the list. */
int32_t sv_names_choose(const char *list, const char *const *names, int64_t count, const char *option,
                        bool *chosen);

#endif

/* Distinct texts, numbered in order of first appearance. The texts are borrowed. */
#ifndef SV_BASE_TEXT_SET_H
#define SV_BASE_TEXT_SET_H

#include "base/pool.h"

#include <stdbool.h>

typedef struct sv_text_set {
    const char **texts;
    int64_t count;
    int64_t *slots; /* a text's number plus 1, or 0 */
    uint64_t mask;
} sv_text_set;

/* With room for `most` texts. Pages that stay unused cost nothing. */
int32_t sv_text_set_make(sv_text_set *set, sv_pool *pool, int64_t most);

/* The text's number. */
int64_t sv_text_set_add(sv_text_set *set, const char *text);

/* Adds the text, and tells whether it was new. */
bool sv_text_set_is_new(sv_text_set *set, const char *text);

/* The text's number, or -1. */
int64_t sv_text_set_find(const sv_text_set *set, const char *text);

#endif

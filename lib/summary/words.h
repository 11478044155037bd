/* Numbers and lists in words. Texts are in the pool; after a failure, which it keeps, they are empty. */
#ifndef SV_SUMMARY_WORDS_H
#define SV_SUMMARY_WORDS_H

#include "base/pool.h"
#include "data/schema.h"

__attribute__((format(printf, 2, 3))) const char *sv_words(sv_pool *pool, const char *format, ...);

/* "1 row", "1,200 rows". */
const char *sv_count_words(sv_pool *pool, int64_t count, const char *noun);

/* "a, b, c and 5 more". */
const char *sv_list_words(sv_pool *pool, const char *const *names, int64_t count, int64_t most);

/* "89%". Only all is 100% and only none is 0%. */
const char *sv_share_words(sv_pool *pool, double share);

/* A mean of a number or a date, to about a hundredth of `spread`. */
const char *sv_mean_words(sv_pool *pool, const sv_field *field, double mean, double spread);

/* A cell of any kind. */
const char *sv_cell_words(sv_pool *pool, const sv_field *field, double cell);

#endif

/* A tree of named values. */
#ifndef SV_SUMMARY_VALUES_H
#define SV_SUMMARY_VALUES_H

#include "base/buffer.h"
#include "base/pool.h"

#include <stdbool.h>

typedef enum { SV_REAL, SV_TRUTH, SV_TEXT, SV_ARRAY, SV_LIST, SV_OBJECT } sv_value_type;

typedef struct sv_value {
    sv_pool *pool;
    sv_value_type type;
    const char *name; /* NULL in a list */
    double real;
    const char *text;
    double *reals;
    struct sv_value **items;
    int64_t count, capacity;
} sv_value;

/* An empty object. The pool keeps any failure, after which these calls return NULL and take it as a parent.
 * Names and texts are copied. */
sv_value *sv_new_tree(sv_pool *pool);

sv_value *sv_add_object(sv_value *parent, const char *name);
sv_value *sv_add_list(sv_value *parent, const char *name);
void sv_add_real(sv_value *parent, const char *name, double real);
void sv_add_truth(sv_value *parent, const char *name, bool truth);
void sv_add_text(sv_value *parent, const char *name, const char *text); /* which may be NULL */
void sv_add_array(sv_value *parent, const char *name, const double *reals, int64_t count);

/* Each is NULL if there is none, and takes NULL. */
sv_value *sv_value_item(const sv_value *parent, int64_t index);
sv_value *sv_value_at(const sv_value *parent, const char *path);
const char *sv_text_at(const sv_value *parent, const char *path);

/* Each item of the outer object has a line. */
void sv_write_tree(const sv_value *tree, sv_buffer *json);

#endif

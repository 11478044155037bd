/* The schema that tables, maps, HSOM, k-means and the measures share. */
#ifndef SV_DATA_SCHEMA_H
#define SV_DATA_SCHEMA_H

#include "base/pool.h"

#include <somviz/schema.h>

#include <stdbool.h>

/* Only a table has the last two: a schema holds neither. */
typedef enum sv_kind { SV_NUMBER, SV_FLAG, SV_CATEGORY, SV_ORDINAL, SV_DATE, SV_ID, SV_FREE_TEXT } sv_kind;

const char *sv_kind_name(sv_kind kind);
int sv_kind_named(const char *name); /* -1 if there is none */

/* What a value passes through before it is shifted and divided. */
typedef enum sv_curve_kind { SV_STRAIGHT, SV_LOG, SV_ARCSINH, SV_ROBUST, SV_RANK, SV_CLIPPED } sv_curve_kind;

const char *sv_curve_name(sv_curve_kind kind);
int sv_curve_named(const char *name); /* -1 if there is none, or for NULL */

typedef struct sv_field {
    sv_kind kind;
    int64_t levels;
    const char **level_names;
    sv_curve_kind curve;         /* as stated; SV_STRAIGHT leaves it to the options */
    double cofactor;             /* of its arcsinh, unless the options state one; 0 stands for 1 */
    const char *layer;           /* NULL for the unnamed one */
    double weight, layer_weight; /* the second is the same throughout a layer */
    bool is_target;              /* of a supervised map; it is alone in its layer */

    /* How the column was read, so that new rows are read in the same way. */
    const char *date_order; /* "dmy" or "mdy"; NULL if none was settled */
    int64_t code_count;
    double *codes; /* the values that mean missing */
} sv_field;

/* Zero is an empty schema. Its texts and arrays are in its pool, where a caller may put more. */
struct sv_schema {
    sv_pool pool;
    int64_t columns, capacity;
    const char **names;
    sv_field *fields;
    bool numbered; /* nobody named the columns, so they are x1, x2, ... */

    /* How the table was read, as the options of these names would state it; NULL where nothing was settled.
     */
    const char *decimal, *delimiter, *na, *first_index, *compensate;
};

/* Declares a schema that is released when it goes out of scope. */
#define SV_SCOPED_SCHEMA(name) __attribute__((cleanup(sv_schema_release))) sv_schema name = {0}

void sv_schema_release(sv_schema *schema);

/* Adds a checked copy of a column, which becomes the last of `fields`. A weight of 0 stands for 1. */
int32_t sv_schema_append(sv_schema *schema, const char *name, const sv_field *field);

/* Replaces a schema with a copy of `from` or, if that is NULL, with `columns` numbers. `names` is NULL to
 * keep those of `from`, or to number the columns. A failure changes nothing, and `from` may be `schema`. */
int32_t sv_schema_replace(sv_schema *schema, const sv_schema *from, const char *const *names,
                          int64_t columns);

/* Replaces a schema with `from`, which is left empty. */
void sv_schema_move(sv_schema *schema, sv_schema *from);

/* Whether rows are scaled alike under both. Names that nobody gave are not compared. */
bool sv_same_columns(const sv_schema *a, const sv_schema *b);

/* Whether any column is more than a plain number. */
bool sv_schema_is_typed(const sv_schema *schema);

/* The columns of a call without a handle: those of its options, or else plain numbers, in the layers that the
 * options state. */
int32_t sv_schema_of_call(sv_schema *schema, const sv_options *options, int64_t columns);

#define SV_MOST_COLUMN_WEIGHT 1e6

/* Whether a column or a layer can have this weight. */
static inline bool sv_is_weight(double weight) {
    return weight >= 1 / SV_MOST_COLUMN_WEIGHT && weight <= SV_MOST_COLUMN_WEIGHT;
}

static inline const char *sv_layer_name(const sv_field *field) {
    return field->layer ? field->layer : SV_UNNAMED_LAYER;
}

/* The level of a cell, or -1 if it is missing or is no index of one. */
static inline int64_t sv_level_of(const sv_field *field, double cell) {
    return cell >= 0 && cell < (double)field->levels && cell == (double)(int64_t)cell ? (int64_t)cell : -1;
}

static inline bool sv_is_measured(const sv_field *field) {
    return field->kind == SV_NUMBER || field->kind == SV_DATE;
}

#endif

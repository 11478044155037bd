/* A schema's layers, and the options that state them. */
#ifndef SV_DATA_LAYERS_H
#define SV_DATA_LAYERS_H

#include "data/schema.h"

#include <somviz/table.h>

#define SV_LAYER_OPTIONS "layer layer_weight column_weight"

/* In the order of their first columns. */
typedef struct sv_layers {
    int64_t count;
    int64_t target; /* the layer of the target, or -1 */
    const char **names;
    double *weights;
    int64_t *of_column;
} sv_layers;

/* The names are the schema's own. */
int32_t sv_list_layers(const sv_schema *schema, sv_pool *pool, sv_layers *layers);

/* Writes by what each column's squared differences are multiplied, so that the layers' total variances are as
 * their weights, and those that place rows keep their sum. `variances` is NULL if all are 1. */
int32_t sv_layer_factors(const sv_schema *schema, const double *variances, double *factors);

/* Whether any column has a layer or a weight. */
bool sv_schema_has_layers(const sv_schema *schema);

/* layer_options.c */

/* What the options say of one column. */
typedef struct sv_layering {
    const char *layer; /* or NULL */
    double weight;     /* or 0 */
    bool is_named;     /* by itself, and not only within a range */
} sv_layering;

/* Reads `layer` and `column_weight` for columns of these names, into `stated[count]`. `table` is the one that
 * has them, or NULL. */
int32_t sv_read_layering(const sv_options *options, const char *const *names, int64_t count,
                         const sv_table *table, sv_pool *pool, sv_layering *stated);

/* Applies `stated[columns]`, the target, which is a column or -1, and the option `layer_weight`. */
int32_t sv_apply_layering(sv_schema *schema, const sv_options *options, const sv_layering *stated,
                          int64_t target);

/* Both, for options that name the schema's own columns. A failure changes nothing. */
int32_t sv_schema_take_layers(sv_schema *schema, const sv_options *options);

/* Writes whether each column is in one of the layers of the option `use_layers`; all are, without it. */
int32_t sv_used_columns(const sv_schema *schema, const sv_options *options, bool *used);

#endif

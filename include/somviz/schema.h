/** @file
 * What each column is: its name, kind, levels, scaling, layer and weight.
 *
 * Rows always come as an sv_matrix, with one cell for each column and NaN for a missing one. The schema says
 * what the cells mean. Without one, every column is a number. A table makes its own: see sv_table_schema().
 *
 * | Kind | A cell holds | Features |
 * |---|---|---|
 * | `number` | the value | 1 |
 * | `flag` | 0 or 1. A flag that was written in words has those two words as its levels | 1 |
 * | `category` | the index of a level, from 0 | one for each level |
 * | `ordinal` | the index of a level, from 0; the levels are in rising order | 1 |
 * | `date` | days since 1970-01-01, with the time of day as a fraction | 1 |
 *
 * A model encodes a row's d cells as F **features**, and measures distances between those. A category's
 * features together vary as much as one of the other columns does, however many levels it has. */
#ifndef SOMVIZ_SCHEMA_H
#define SOMVIZ_SCHEMA_H

#include <somviz/options.h>

SV_BEGIN_DECLS

#define SV_MOST_LEVELS 1000 /**< The most levels of a category that shapes a model. */
#define SV_UNNAMED_LAYER \
    "rest" /**< What options and summaries call the layer of the columns that are in no other. */

/** A list of columns. */
typedef struct sv_schema sv_schema;

/** Makes a schema with no columns. */
SV_API int32_t sv_schema_create(sv_schema **schema);

/** Makes a copy, which the caller may change. */
SV_API int32_t sv_schema_copy(const sv_schema *schema, sv_schema **copy);

/** Frees a schema. NULL is allowed. */
SV_API void sv_schema_destroy(sv_schema *schema);

/** Adds a column, and copies its UTF-8 name and levels. A category or an ordinal has one level or more, a
 * flag none or two, and the other kinds none. Fails with SV_ERROR_ARGUMENT otherwise, and with SV_ERROR_LIMIT
 * past 100,000 columns. */
SV_API int32_t sv_schema_add(sv_schema *schema, const char *name, const char *kind, const char *const *levels,
                             int64_t level_count);

/** Gives a number or a date its own curve: `log`, `arcsinh`, `robust` or `rank`. NULL leaves it to the option
 * `scale`. Fails with SV_ERROR_ARGUMENT for any other, or for a column of another kind. */
SV_API int32_t sv_schema_set_scale(sv_schema *schema, int64_t column, const char *scale);

/** Gives a column's arcsinh its own cofactor, from 1e-100 to 1e100; 0 removes it. The option `cofactor`
 * overrules it. */
SV_API int32_t sv_schema_set_cofactor(sv_schema *schema, int64_t column, double cofactor);

/** Sets a column's weight, which multiplies its part of a squared distance: from 1e-6 to 1e6, and 1 by
 * default. */
SV_API int32_t sv_schema_set_weight(sv_schema *schema, int64_t column, double weight);

/** Puts a column in a named layer; NULL is the unnamed layer, where every column starts. Layers of equal
 * weight have the same total variance once scaled, however many columns each has. */
SV_API int32_t sv_schema_set_layer(sv_schema *schema, int64_t column, const char *layer);

/** Sets a layer's weight, which multiplies its part of a squared distance: from 1e-6 to 1e6, and 1 by
 * default. Fails with SV_ERROR_ARGUMENT if no column is in it. */
SV_API int32_t sv_schema_set_layer_weight(sv_schema *schema, const char *layer, double weight);

/** Makes a column the target of a supervised map, as the option `target` does, in a layer of its own that has
 * its name. Fails with SV_ERROR_OPTION if another column is the target, or is in a layer of that name. */
SV_API int32_t sv_schema_set_target(sv_schema *schema, int64_t target);

/** The number of columns, d. */
SV_API int64_t sv_schema_columns(const sv_schema *schema);

/** A column's name. */
SV_API const char *sv_schema_name(const sv_schema *schema, int64_t column);

/** A column's kind. */
SV_API const char *sv_schema_kind(const sv_schema *schema, int64_t column);

/** How many levels a column has. */
SV_API int64_t sv_schema_levels(const sv_schema *schema, int64_t column);

/** A level's name. */
SV_API const char *sv_schema_level(const sv_schema *schema, int64_t column, int64_t level);

/** A value that means missing in a column, such as -999, as the table reader found it. NaN past the last. */
SV_API double sv_schema_missing_code(const sv_schema *schema, int64_t column, int64_t index);

/** A column's own curve, or NULL. */
SV_API const char *sv_schema_scale(const sv_schema *schema, int64_t column);

/** A column's own cofactor, as an FCS file's markers have; or 0. */
SV_API double sv_schema_cofactor(const sv_schema *schema, int64_t column);

/** A column's weight. */
SV_API double sv_schema_weight(const sv_schema *schema, int64_t column);

/** A column's layer, or NULL for the unnamed one. */
SV_API const char *sv_schema_layer(const sv_schema *schema, int64_t column);

/** A layer's weight, or 0 if no column is in it. */
SV_API double sv_schema_layer_weight(const sv_schema *schema, const char *layer);

/** The target, or -1. */
SV_API int64_t sv_schema_target(const sv_schema *schema);

/** Writes a date's cell to `text[32]` as a table reads it: `2021-03-04`, and then any time of day in UTC.
 * Returns `text`. */
SV_API const char *sv_date_text(double days, char *text);

/** Tells the call that receives these options what the columns of its rows are; NULL clears that. Maps, HSOM,
 * k-means, Ward and the silhouette take it, and sv_table_read() then reads exactly these columns.
 *
 * The schema is borrowed until that call returns. A handle keeps its own copy. Calls that take rows fail with
 * SV_ERROR_DATA for a cell of a category or an ordinal that is not the index of a level. */
SV_API int32_t sv_options_set_schema(sv_options *options, const sv_schema *schema);

SV_END_DECLS

#endif

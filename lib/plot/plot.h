/* What a plot has been given. Everything but `extras` and the matrix views is borrowed. */
#ifndef SV_PLOT_PLOT_H
#define SV_PLOT_PLOT_H

#include "base/text.h"

#include <somviz/plot.h>

enum { SV_MOST_PLOT_MAPS = 12 };

typedef struct sv_plot_rows {
    sv_matrix data;         /* `data.rows` is 0 if there are none */
    const char *const *ids; /* NULL if they are only numbered */
} sv_plot_rows;

/* Labels or clusters. */
typedef struct sv_classes {
    const int64_t *of_row;    /* NULL if there are none; negative for a row without one */
    const char *const *names; /* NULL if they are only numbered */
    int64_t count;
    int64_t first; /* the number of class 0: clusters count from 1 */
    const char *title;
} sv_classes;

typedef struct sv_extra_column {
    const char *name;
    const double *values;
} sv_extra_column;

/* How many rows of each sample are in each group. */
typedef struct sv_sample_counts {
    const double *counts; /* samples by groups; NULL if there are none */
    sv_classes samples;   /* which need have no rows */
    int64_t groups;
} sv_sample_counts;

struct sv_plot {
    const sv_map *maps[SV_MOST_PLOT_MAPS];
    int64_t map_count;
    const struct sv_hsom *hsom;
    int64_t columns;         /* 0 until something with a width is given */
    const sv_schema *schema; /* NULL leaves it to the models */
    const sv_table *table;   /* NULL unless the rows are a table's */
    sv_plot_rows rows, new_rows;
    const double *weights;
    sv_classes labels, clusters;
    const sv_schema *description_schema; /* NULL if there are none */
    sv_matrix descriptions;
    sv_extra_column *extras;
    int64_t extra_count;
    sv_sample_counts shares;
};

/* Refuses an infinity, and a cell of a category or an ordinal that is no level. */
int32_t sv_check_drawable(const sv_schema *schema, const sv_matrix *cells);

/* Each returns the given name, or else a number written to `number`. */
const char *sv_row_id(const sv_plot_rows *rows, int64_t row, char number[SV_REAL_BYTES]);
const char *sv_class_name(const sv_classes *classes, int64_t index, char number[SV_REAL_BYTES]);

#endif

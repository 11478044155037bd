/* A table, once its columns are settled. */
#ifndef SV_DATA_TABLE_H
#define SV_DATA_TABLE_H

#include "base/buffer.h"
#include "data/schema.h"

#include <somviz/table.h>

/* One of the file's columns. */
typedef struct sv_column_info {
    const char *kind, *role, *reason;
    int64_t attribute, number; /* its column in `attributes` and in `matrix`, or -1 */
} sv_column_info;

typedef struct sv_skipped {
    const char *name, *reason;
} sv_skipped;

/* A note: with the marks of SV_OPTION, and in its two spellings. */
typedef struct sv_table_remark {
    const char *marked, *plain, *with_flags;
    const char *level;
} sv_table_remark;

struct sv_table {
    sv_pool pool;
    sv_schema schema, description_schema;
    sv_matrix attributes, descriptions;
    sv_matrix matrix; /* the attributes that are numbers */
    const char **names;

    /* The attributes lie in one of these. */
    double *values;
    sv_buffer stored;
    void *mapping;
    size_t mapping_size;

    int64_t width;
    const char **file_names;
    const char **aliases; /* each column's second name, or its first again; NULL if none has one */
    sv_column_info *columns;

    const char *id_name, **ids;
    sv_buffer id_text;
    const char *label_name, **label_texts, **class_names;
    int64_t *labels, classes;
    double *row_weights;

    sv_skipped *skipped;
    int64_t skipped_count;
    sv_buffer notes; /* sv_table_remark, with its texts in the pool */
};

/* Its texts are NULL past the last. */
sv_table_remark sv_table_remark_at(const sv_table *table, int64_t index);

/* The file's column of that name or alias or, failing that, the only one with the same words. Else -1. */
int64_t sv_table_find_column(const sv_table *table, const char *name);

/* As sv_names_next() over the file's columns, but a name may differ as sv_same_words() allows. */
int32_t sv_table_next_column(const sv_table *table, const char **list, const char *option, int64_t *column);

#endif

/* What the files of the R binding share. R code checks the arguments before it calls them. */
#ifndef SOMVIZ_R_BINDING_H
#define SOMVIZ_R_BINDING_H

#define R_NO_REMAP
#define STRICT_R_HEADERS
#include <Rinternals.h>
#include <somviz/somviz.h>
#include <stdbool.h>

/* The entry points of .Call, with their numbers of arguments. */
#define ROUTINES(X)         \
    X(handle_count, 0)      \
    X(free_handles, 1)      \
    X(option_table, 0)      \
    X(make_options, 3)      \
    X(number_schema, 1)     \
    X(layered_schema, 2)    \
    X(schema_columns, 1)    \
    X(read_frame, 3)        \
    X(read_file, 2)         \
    X(read_files, 2)        \
    X(read_piece, 2)        \
    X(count_groups, 2)      \
    X(table_parts, 1)       \
    X(table_cells, 2)       \
    X(choose_attributes, 3) \
    X(suggest_algorithm, 2) \
    X(train_map, 2)         \
    X(map_from_weights, 2)  \
    X(map_parts, 1)         \
    X(feature_names, 1)     \
    X(metaclusters, 1)      \
    X(spanning_tree, 1)     \
    X(learn_labels, 3)      \
    X(place_rows, 2)        \
    X(classify_rows, 2)     \
    X(map_target, 1)        \
    X(predict_rows, 2)      \
    X(map_distances, 2)     \
    X(fill_rows, 2)         \
    X(fit_hsom, 2)          \
    X(classic_labels, 4)    \
    X(hsom_from_labels, 4)  \
    X(hsom_parts, 1)        \
    X(set_segments, 3)      \
    X(score_rows, 2)        \
    X(group_means, 3)       \
    X(adjusted_rand, 2)     \
    X(explain_rows, 2)      \
    X(model_to_bytes, 1)    \
    X(model_from_bytes, 2)  \
    X(load_model, 1)        \
    X(import_codebook, 1)   \
    X(write_file, 2)        \
    X(review_rows, 3)       \
    X(measure_rows, 5)      \
    X(draw_scene, 3)

#define ARGUMENTS_0 void
#define ARGUMENTS_1 SEXP
#define ARGUMENTS_2 SEXP, SEXP
#define ARGUMENTS_3 SEXP, SEXP, SEXP
#define ARGUMENTS_4 SEXP, SEXP, SEXP, SEXP
#define ARGUMENTS_5 SEXP, SEXP, SEXP, SEXP, SEXP
#define DECLARE(name, count) SEXP name(ARGUMENTS_##count);
ROUTINES(DECLARE)

/* Zeroed memory that R frees when the .Call returns or fails. */
void *scratch(int64_t count, size_t size);
#define SCRATCH(count, type) ((type *)scratch((count), sizeof(type)))

/* handles.c */

typedef enum handle_kind {
    OPTIONS,
    SCHEMA,
    TABLE,
    FILES,
    MAP,
    HSOM,
    SUMMARY,
    PLOT,
    BUFFER,
    BORROWED
} handle_kind;

/* Keeps an object of the library until R's scoped() ends. NULL gives R's NULL. */
SEXP own(handle_kind kind, const void *object);
void *object_of(SEXP handle);
void prepare_handles(void);

/* conditions.c */

/* Leaves by an R error if a call of the library failed, or by the jump that cancelled it. */
void check(int32_t status);

/* An sv_progress_fn whose `user` is an R function of the stage and the fraction, or R's NULL. */
int32_t report_progress(void *user, const char *stage, double fraction);
void prepare_conditions(void);

/* values.c: texts are UTF-8, and indices count from 1 in R, with NA for the library's -1. */

SEXP item(SEXP list, const char *name);
const char *text_of(SEXP text);
const char *const *texts_of(SEXP texts);
const double *reals_of(SEXP reals);
int64_t *indices_of(SEXP indices);

SEXP r_string(const char *text);
SEXP r_text(const char *text);
SEXP r_texts(const char *const *texts, int64_t count);
SEXP r_indices(const int64_t *indices, int64_t count);
SEXP r_bytes(const sv_buffer *buffer);

/* A list with these names, which the caller protects. */
#define NAMED_LIST(...) Rf_mkNamed(VECSXP, (const char *[]){__VA_ARGS__, ""})

/* Each stores a value under one of a protected list's names. */
SEXP put(SEXP list, const char *name, SEXP value);
double *put_reals(SEXP list, const char *name, int64_t count);

/* Room for the library to write row by row; R code transposes it. */
SEXP r_transposed(int64_t rows, int64_t columns);

/* rows.c */

/* The list that R's read_rows() makes. Whatever it does not have is NULL. */
typedef struct row_set {
    const sv_table *table;
    const sv_matrix *cells;
    const sv_schema *schema;
    const double *weights;
    const char *const *ids;
} row_set;

row_set rows_of(SEXP rows);

/* The list that R's as_groups() makes. */
typedef struct labelling {
    const int64_t *codes;
    const char *const *names;
    int64_t count;
    const char *title;
} labelling;

labelling labelling_of(SEXP groups);

#endif

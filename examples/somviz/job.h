/* What one run of the program works on, and the steps that fill it in. */
#ifndef SOMVIZ_PROGRAM_JOB_H
#define SOMVIZ_PROGRAM_JOB_H

#include "request.h"

/* Each row's groups. A run of k-means or Ward has no probabilities, and its clusters are its subgroups and
 * segments. */
typedef struct grouping {
    const char *method; /* NULL if there are no clusters */
    int64_t count;
    int64_t *clusters, *subgroups, *segments;
    double *probabilities;
} grouping;

/* Each group's rows in each sample. */
typedef struct group_counts {
    int64_t samples, groups;
    const char **names;
    double *counts; /* NULL if nothing asks for them */
} group_counts;

/* What the command has no use for is NULL. */
typedef struct job {
    const request *asked;
    sv_table *lone_table; /* of one input */
    sv_files *files;      /* of several */
    const sv_table *table;
    bool is_drawn;        /* the table has only some of the files' rows */
    int64_t *file_starts; /* each file's first row in the table; NULL if that is the piece of `file` */
    int64_t file;
    sv_table *overlay; /* new rows, for pictures */
    const sv_matrix *data;
    int64_t columns;
    const sv_schema *schema; /* the table's, or until that is read the model's */
    sv_map *map;
    sv_hsom *hsom;
    grouping groups;
    group_counts shares;
    int64_t *metaclusters; /* by unit of a grid map that has clusters */
    double *distances;     /* by the clusters, or else by a map that is calibrated */
    double train_seconds;
} job;

static inline const char *column_name(const job *work, int64_t column) {
    return sv_schema_name(work->schema, column);
}

/* saved_model.c */
bool is_codebook(const char *path);
int32_t load_model(job *work);

/* Checks --invert and the lists of curves against the table, and against a model that was loaded. */
int32_t check_attribute_lists(const job *work);

/* NULL if the model has no value for the flag. */
const char *model_option(const job *work, const flag *item);

/* inputs.c */
int32_t read_table(job *work);
int32_t read_overlay(job *work);
int32_t create_from_start_weights(job *work, sv_options *options);
const char *input_name(const job *work);

/* Rewrites a flag's list of attributes as names, because its positions are the file's and not the map's. */
int32_t name_attributes(const job *work, const char *flag_name, sv_options *options);

/* Gives a model's options the table's schema, which has the layers, and the attributes of --log, --arcsinh
 * and --robust. */
int32_t describe_columns(const job *work, sv_options *options);

/* Some rows from `first` on. Rows are placed a piece at a time, so that memory does not grow with the table.
 */
sv_matrix piece_of(const job *work, int64_t first);

/* As reported(), for a call on a piece, whose message counts rows from the piece's first. */
int32_t reported_from(const job *work, int64_t first, int32_t status);

/* samples.c */
int32_t read_files(job *work, sv_options *options);
const char *sample_heading(const job *work);
const char *rows_in_words(const job *work);

/* The table of all inputs. It settles an output's columns, since one file may lack the target. */
const sv_table *whole_table(const job *work);

/* A row's file. The row becomes its place in that file. */
int64_t file_of_row(const job *work, int64_t *row);

/* Writes what `print` makes of the job or, if its table is a draw, of a job for each file in turn. */
typedef int32_t (*row_printer)(const job *work, FILE *file);
int32_t write_every_row(const job *work, const char *path, row_printer print);

int32_t count_shares(job *work);
int32_t write_shares(const job *work, const output_file *file);

/* training.c. check_ calls refuse what they can before the table is read. */
int32_t check_map_flags(const job *work);
int32_t train_map(job *work);
int32_t measure_map_distances(job *work);
int32_t train_rival(const job *work, const char *algorithm, sv_map **map);

/* grouping.c */
int32_t check_cluster_flags(const request *asked);
int32_t find_clusters(job *work);
int32_t choose_segments(job *work); /* --segments and --names */
int32_t assign_clusters(job *work);
int32_t group_units(job *work);
int32_t silhouette_options(const job *work, sv_options **options);

/* Outputs: rows.c, export.c and pictures.c. */
int32_t write_rows(const job *work, const output_file *file);
int32_t write_filled(const job *work, const output_file *file);
int32_t write_export(const job *work, const output_file *file);
int32_t check_pictures(const request *asked);
int32_t write_picture(const job *work, const output_file *file);

/* Only drawing tells whether a view and its flags suit a map, so draw a few rows as soon as there is a map.
 */
bool pictures_have_choices(const request *asked);
int32_t rehearse_pictures(const job *work);

#endif

/** @file
 * Several files as one table, with each row's file as its **sample**.
 *
 * The files may be of any format that sv_table_read() takes. They are read one at a time, so memory depends
 * on the largest and not on how many there are. Train on sv_files_table(), then count each group's rows in
 * each sample with sv_files_count_groups(), or place the rows of each sv_files_piece().
 *
 * The first file gives the columns and their positions, and the others' are matched to them by name. Kinds,
 * levels and roles are settled once, over all files. */
#ifndef SOMVIZ_FILES_H
#define SOMVIZ_FILES_H

#include <somviz/hsom.h>
#include <somviz/map.h>
#include <somviz/table.h>

SV_BEGIN_DECLS

/** A list of files, and the table that they make. */
typedef struct sv_files sv_files;

/** Reads each of `paths[count]` once. It takes the options of the topic `table`, a model's schema, and
 * `seed` for the draw. Fails as sv_table_read() does, with SV_ERROR_ARGUMENT if a file is given twice, and
 * with SV_ERROR_DATA if a later one lacks a column that an option or the model asks for. Any may lack the
 * target or a model's layer. Any other column that a file lacks is left out, with a note. */
SV_API int32_t sv_files_read(const char *const *paths, int64_t count, const sv_options *options,
                             sv_files **files);

/** Frees the handle and its table. NULL is allowed. */
SV_API void sv_files_destroy(sv_files *files);

/** The rows of all files, in order; it belongs to the handle. If there are more than the option `draw`, it
 * has a random subset instead, in which every file and every level has a row. Sparse rows are always all
 * kept. In a subset, rows without an id get ids such as `a.fcs:17`.
 *
 * Its last column is the category `sample`, whose levels are the samples' names in the order of the files. It
 * only describes, unless an option names it. */
SV_API const sv_table *sv_files_table(const sv_files *files);

/** How many files there are. */
SV_API int64_t sv_files_count(const sv_files *files);

/** A file's name as a sample, from 0: its base name, or as much of its path as tells all the files apart.
 * NULL past the last. */
SV_API const char *sv_files_sample(const sv_files *files, int64_t file);

/** How many rows a file has. */
SV_API int64_t sv_files_rows(const sv_files *files, int64_t file);

/** How many of a file's rows are in sv_files_table(). */
SV_API int64_t sv_files_drawn_rows(const sv_files *files, int64_t file);

/** Reads a file again, as a table for the caller to destroy. It has all the file's rows, with the attributes,
 * id, label and weight of sv_files_table(), and no descriptions. Its classes are numbered independently of
 * that table's. Fails with SV_ERROR_IO for a pipe, or if the file now has another number of rows. */
SV_API int32_t sv_files_piece(const sv_files *files, int64_t file, sv_table **piece);

/** How many groups sv_count_groups() counts for these models, of which either may be NULL.
 *
 * | Models | A row's group |
 * |---|---|
 * | a grid map and clusters | its metacluster: the segment of its winner |
 * | clusters, alone or with a polar map | its segment |
 * | a grid map alone | its winner |
 *
 * It is 0 for any others. */
SV_API int64_t sv_counted_groups(const sv_map *map, const sv_hsom *hsom);

/** Counts each group's rows in each sample. A row without any cell is in no group. Fails with
 * SV_ERROR_ARGUMENT if the models have no groups.
 *
 * @param map a map, or NULL
 * @param hsom clusters, or NULL
 * @param data M rows
 * @param row_weights M weights, which are added up in place of the rows; or NULL
 * @param samples each row's sample, from 0, or -1 for none; NULL if all are in the first
 * @param sample_count how many samples there are
 * @param counts room for `sample_count * groups` values, as sv_plot_set_shares() takes them */
SV_API int32_t sv_count_groups(const sv_map *map, const sv_hsom *hsom, const sv_matrix *data,
                               const double *row_weights, const int64_t *samples, int64_t sample_count,
                               double *counts);

/** As sv_count_groups(), for every row of each file. It reads the files again only if the table is a subset.
 */
SV_API int32_t sv_files_count_groups(const sv_files *files, const sv_map *map, const sv_hsom *hsom,
                                     double *counts);

SV_END_DECLS

#endif

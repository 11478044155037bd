/** @file
 * Reading a table: delimited text, an `.xlsx` workbook, ARFF, LAS 2.0, a cytometer's FCS, NumPy's `.npy`,
 * SOM_PAK's `.dat` or ESOM's `.lrn`, plain or gzipped.
 *
 * Each column gets a kind (see schema.h) and a role. The **attributes** shape a result, and the
 * **descriptions** only describe it. To train on every attribute, give sv_table_schema() to
 * sv_options_set_schema(), and sv_table_attributes() as the rows. sv_table_matrix() is the numbers alone, and
 * needs no schema.
 *
 * With a model's schema in the options, the attributes are exactly its columns, with its kinds and levels.
 * Whole layers that the file lacks, such as the target, are missing cells.
 *
 * The calls take the options of the topic `table`. They cost O(bytes), in memory near that of the numbers and
 * the text, and fail with a message that names the line, the column and the option that settles the matter:
 *
 * | Status | Cause |
 * |---|---|
 * | SV_ERROR_IO | the file cannot be read |
 * | SV_ERROR_FORMAT | it is damaged or ambiguous, has a short or long row, or is not UTF-8 |
 * | SV_ERROR_DATA | it has no rows or no attributes, or a cell is not of its column's kind |
 * | SV_ERROR_OPTION | an option names a column that is not there, or does not apply to the format |
 * | SV_ERROR_LIMIT | it has too many columns or levels, a cell of over 1 MiB, or is too large unzipped |
 *
 * Whatever a getter returns belongs to the table and lasts until that is destroyed. All text is UTF-8. */
#ifndef SOMVIZ_TABLE_H
#define SOMVIZ_TABLE_H

#include <somviz/matrix.h>
#include <somviz/schema.h>

SV_BEGIN_DECLS

/** Typed columns, with the names, ids and labels that came with them. */
typedef struct sv_table sv_table;

/** Reads a file, or standard input if `path` is `-`. A `.npy` file that is too large to copy is mapped, as is
 * any with `memory_map=yes`. It may then be larger than memory, and must not change while the table lasts. */
SV_API int32_t sv_table_read(const char *path, const sv_options *options, sv_table **table);

/** As sv_table_read(), from a file's bytes, which are not needed after the call. */
SV_API int32_t sv_table_parse(const void *bytes, int64_t size, const sv_options *options, sv_table **table);

/** Reads numbers for a saved model: the attributes are exactly `names[count]`, in that order, wherever they
 * stand in the file. A missing one fails with SV_ERROR_DATA.
 *
 * A file without a header has the columns `x1`, `x2`, ... If `names` are others, its attributes are taken in
 * order, with a note, provided that there are `count` of them. The options `columns` and `ignore` apply only
 * in that case. */
SV_API int32_t sv_table_read_columns(const char *path, const char *const *names, int64_t count,
                                     const sv_options *options, sv_table **table);

/** As sv_table_read_columns(), from a file's bytes. */
SV_API int32_t sv_table_parse_columns(const void *bytes, int64_t size, const char *const *names,
                                      int64_t count, const sv_options *options, sv_table **table);

/** Frees a table. NULL is allowed. */
SV_API void sv_table_destroy(sv_table *table);

/** What the attributes are: at least one column, in the file's order or that of the option `columns`. */
SV_API const sv_schema *sv_table_schema(const sv_table *table);

/** The attributes' cells, with at least one row, in the file's order of rows. NaN is a missing cell. */
SV_API const sv_matrix *sv_table_attributes(const sv_table *table);

/** What the descriptions are: the categories, flags, ordinals and dates that are neither attributes nor
 * ignored, an FCS file's time, scatter and bookkeeping, and the columns that the option `keep` names. NULL if
 * there are none. */
SV_API const sv_schema *sv_table_description_schema(const sv_table *table);

/** The descriptions' cells, row for row with the attributes. NULL if there are none. */
SV_API const sv_matrix *sv_table_descriptions(const sv_table *table);

/** The number of columns in the file, whatever their roles. */
SV_API int64_t sv_table_width(const sv_table *table);

/** Describes one of the file's columns, from 0. NULL for any other column or field.
 *
 * | Field | Value |
 * |---|---|
 * | `name` | as in sv_table_column_names() |
 * | `kind` | `number`, `flag`, `category`, `ordinal`, `date`, `id`, `text` or `empty`; NULL if not read |
 * | `role` | `attribute`, `target` (an attribute too), `description`, `id`, `label`, `weight` or `skipped` |
 * | `reason` | why it is skipped or only describes; NULL for any other role |
 * | `alias` | another name that options take for it, as an FCS channel's detector; NULL if it has none |
 *
 * A reason is `ignored`, `not chosen`, `empty`, `text`, `another type`, `id`, `date`, `constant`, `many
 * levels`, `no level repeats`, `mostly numbers` (most columns are numbers, so categories only describe) or
 * `as asked` (by the option `categories`); in an FCS file also `time`, `scatter`, `pulse shape` or
 * `bookkeeping`, and among several files `sample`.
 */
SV_API const char *sv_table_column_info(const sv_table *table, int64_t column, const char *field);

/** The attributes that are numbers, or flags written as 0 and 1. If all are, this is the same memory as
 * sv_table_attributes(). It has no columns if none is. */
SV_API const sv_matrix *sv_table_matrix(const sv_table *table);

/** A name for each column of the matrix, no two alike. An unnamed column is `x1`, `x2`, ... by its position
 * in the file, and a repeated name has that position added: `mass`, `mass_7`. */
SV_API const char *const *sv_table_column_names(const sv_table *table);

/** Reads a user's list such as `mass,3`, of names or of positions in the file from 1. Writes 1 to
 * `chosen[columns]` for each column of the matrix that it names, and 0 for the others.
 * Fails with SV_ERROR_OPTION, in a message that starts with `option`, for an entry that is no attribute. */
SV_API int32_t sv_table_choose(const sv_table *table, const char *list, const char *option, int32_t *chosen);

/** As sv_table_choose(), with an entry of `chosen` for each column of sv_table_attributes(). */
SV_API int32_t sv_table_choose_attributes(const sv_table *table, const char *list, const char *option,
                                          int32_t *chosen);

/** The name of the column that names the rows. NULL if there is none. */
SV_API const char *sv_table_id_name(const sv_table *table);

/** Each row's id, as typed. NULL if there is no id column: rows are then known by their numbers from 1. */
SV_API const char *const *sv_table_ids(const sv_table *table);

/** The name of the class column. NULL if there is none. */
SV_API const char *sv_table_label_name(const sv_table *table);

/** Each row's class, from 0, or -1 where it is missing. NULL if there is no class column. */
SV_API const int64_t *sv_table_labels(const sv_table *table);

/** Each row's label as typed, even where it is missing, as `NA` is. NULL if there is no class column. */
SV_API const char *const *sv_table_label_texts(const sv_table *table);

/** How many classes there are. */
SV_API int64_t sv_table_classes(const sv_table *table);

/** Each class's name, as typed: in numeric order if all are numbers, else in order of first appearance.
 * NULL if there is no class column. */
SV_API const char *const *sv_table_class_names(const sv_table *table);

/** Each row's weight, from the column that the option `weight` names. NULL without that option. */
SV_API const double *sv_table_row_weights(const sv_table *table);

/** The name of a column that sv_table_matrix() lacks, and that is not the id, the label or the weight.
 * NULL past the last. */
SV_API const char *sv_table_skipped_name(const sv_table *table, int64_t index);

/** Why that column was skipped: `text` (a category or a date too), `empty`, `index`, `ignored` or `not
 * chosen`. NULL past the last.
 */
SV_API const char *sv_table_skipped_reason(const sv_table *table, int64_t index);

/** A sentence that the user should see, such as which lines were passed over as a title. NULL past the
 * last. */
SV_API const char *sv_table_note(const sv_table *table, int64_t index);

/** `info` if that note only says what was done as expected, such as compensation, and `warning` if the reader
 * had to guess or lost something. NULL past the last. */
SV_API const char *sv_table_note_level(const sv_table *table, int64_t index);

/** The same note with each option named as a flag, as in sv_last_error_with_flags(). */
SV_API const char *sv_table_note_with_flags(const sv_table *table, int64_t index);

SV_END_DECLS

#endif

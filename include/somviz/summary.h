/** @file
 * What a result means: its measures, their verdicts, notes on what could mislead, and what sets each group
 * apart. The program, the report and the bindings all show these values.
 *
 * Give a summary rows, a model or both. Then call sv_summary_check() for the notes, or sv_summary_measure()
 * for everything. A summary borrows what it is given, until those calls return. The results belong to the
 * summary, and last until the next such call.
 *
 * Results are **named values**: numbers, texts, arrays of numbers, and lists and objects of those. A path
 * joins names and list indices with slashes, as in `silhouette` or `cluster_profiles/0/traits/2/words`.
 * docs/summary.md lists them. A later release may add names. */
#ifndef SOMVIZ_SUMMARY_H
#define SOMVIZ_SUMMARY_H

#include <somviz/hsom.h>
#include <somviz/map.h>
#include <somviz/output.h>
#include <somviz/schema.h>
#include <somviz/table.h>

SV_BEGIN_DECLS

/** Chooses a map's method, before any training. If the options give `algorithm`, or an option that only some
 * maps take, that decides. Otherwise it is the polar map, or `som` where that would not suit: if fewer than
 * two numeric columns vary (categories and flags such as yes and no are not numeric), or if there are over
 * 1,024 columns, counting each level.
 *
 * @param data raw rows
 * @param row_weights NULL, or a weight >= 0 for each row
 * @param options those meant for sv_map_create(), with any schema; or NULL
 * @param algorithm gets a value for the option `algorithm`
 * @param advice gets NULL, or what to tell the user: why it is a grid map, or why the map will read badly.
 * Both texts are static. */
SV_API int32_t sv_suggest_algorithm(const sv_matrix *data, const double *row_weights,
                                    const sv_options *options, const char **algorithm, const char **advice);

/** Rows and models, and what was found about them. */
typedef struct sv_summary sv_summary;

/** Makes an empty summary. */
SV_API int32_t sv_summary_create(sv_summary **summary);

/** Frees a summary. NULL is allowed. */
SV_API void sv_summary_destroy(sv_summary *summary);

/** Sets the rows, and forgets the labels, descriptions, clusters and table of any earlier ones.
 *
 * @param summary a summary
 * @param data raw rows
 * @param schema what the columns are; NULL for the model's, or plain numbers without a model
 * @param row_weights NULL, or a weight >= 0 for each row, for the means and shares of groups
 * @param ids NULL, or a name for each row, for notes */
SV_API int32_t sv_summary_set_rows(sv_summary *summary, const sv_matrix *data, const sv_schema *schema,
                                   const double *row_weights, const char *const *ids);

/** Sets each row's known class, from 0; a negative one is none. `names[classes]` and `title`, the name of
 * their column, may be NULL. This and the next two calls fail with SV_ERROR_STATE until there are rows. */
SV_API int32_t sv_summary_set_labels(sv_summary *summary, const int64_t *labels, const char *const *names,
                                     int64_t classes, const char *title);

/** Adds columns of the same rows that describe groups, and did not shape the result. */
SV_API int32_t sv_summary_set_descriptions(sv_summary *summary, const sv_matrix *data,
                                           const sv_schema *schema);

/** Sets each row's cluster, from 0, by any method; a negative one is none. `subgroups` is NULL, or holds each
 * row's subgroup in the summary's HSOM. Without this call, an HSOM assigns the rows itself. */
SV_API int32_t sv_summary_set_clusters(sv_summary *summary, const int64_t *clusters, int64_t count,
                                       const int64_t *subgroups);

/** Sets each row's segment and distance, as sv_hsom_score() or, without an HSOM, sv_map_distances() gives
 * them. Either may be NULL, and the summary then works it out. */
SV_API int32_t sv_summary_set_scores(sv_summary *summary, const int64_t *segments, const double *distances);

/** Sets a table's attributes, weights, ids, labels and descriptions, with its notes and kinds. */
SV_API int32_t sv_summary_set_table(sv_summary *summary, const sv_table *table);

/** Sets a trained map, or clears it with NULL. */
SV_API int32_t sv_summary_set_map(sv_summary *summary, const sv_map *map);

/** Sets a fitted HSOM, or clears it with NULL. */
SV_API int32_t sv_summary_set_hsom(sv_summary *summary, const sv_hsom *hsom);

/** Says that the rows are new to the model (1), or are those that made it (0, the default). Notes on new rows
 * are about cells unlike the training rows'; the others are about how the columns were used. */
SV_API int32_t sv_summary_set_new(sv_summary *summary, int32_t rows_are_new);

/** Finds the notes, and the values that describe the columns and the model. It places no row: O(Md).
 *
 * Fails with SV_ERROR_STATE without rows or a model, with SV_ERROR_ARGUMENT if their widths differ, and with
 * SV_ERROR_DATA for an infinity. A failure leaves no values. */
SV_API int32_t sv_summary_check(sv_summary *summary);

/** As sv_summary_check(), and then finds the measures and describes the groups. If a measure cannot be
 * computed for these rows, the call still succeeds, and sv_summary_reason() says why.
 *
 * @param summary a summary
 * @param sample the most rows for trustworthiness, continuity and the silhouette, whose time grows with its
 * square; 500 is usual, and 0 leaves them out
 * @param options those of sv_silhouette(), or NULL. The seed and the scaling default to the HSOM's. */
SV_API int32_t sv_summary_measure(sv_summary *summary, int64_t sample, const sv_options *options);

/** Adds a number of the caller's own, such as a time, to the values found so far. Fails with SV_ERROR_STATE
 * if there are none, and with SV_ERROR_ARGUMENT if the name is taken. */
SV_API int32_t sv_summary_add_real(sv_summary *summary, const char *name, double value);

/** A number. A yes or no is 1 or 0. NaN if it is undefined, or if the path leads to no number. */
SV_API double sv_summary_real(const sv_summary *summary, const char *path);

/** A text, or NULL. */
SV_API const char *sv_summary_text(const sv_summary *summary, const char *path);

/** An array of sv_summary_count() numbers, or NULL. */
SV_API const double *sv_summary_array(const sv_summary *summary, const char *path);

/** How many items an array, a list or an object has. The empty path is the whole summary. */
SV_API int64_t sv_summary_count(const sv_summary *summary, const char *path);

/** The name of an object's item. The items of `measures` are the measures that apply. */
SV_API const char *sv_summary_name(const sv_summary *summary, const char *path, int64_t index);

/** A sentence that says what a measure's value means. NULL if it has no value. */
SV_API const char *sv_summary_verdict(const sv_summary *summary, const char *measure);

/** Why a measure that applies has no value. NULL if it has one. */
SV_API const char *sv_summary_reason(const sv_summary *summary, const char *measure);

/** Describes note `index`. NULL past the last, or for an unknown field.
 *
 * | `field` | Result |
 * |---|---|
 * | `code` | a short name for the kind of note, which never changes, such as `far_cells` |
 * | `level` | `warning` if the result may be wrong or misread, and `info` for what was done |
 * | `text` | the note |
 * | `text_with_flags` | the same, with each option spelt as a flag | */
SV_API const char *sv_summary_note(const sv_summary *summary, int64_t index, const char *field);

/** What sets a group apart, strongest first, such as "contract: Month-to-month, 89% against 55%". `grouping`
 * is `cluster`, `segment`, `subgroup` or `class`. NULL past the last. The parts of the sentence are named
 * values. */
SV_API const char *sv_summary_trait(const sv_summary *summary, const char *grouping, int64_t group,
                                    int64_t index);

/** Writes all values as one JSON object, which may stand inside an HTML script element. NaN is `null`. */
SV_API int32_t sv_summary_json(const sv_summary *summary, sv_buffer **json);

SV_END_DECLS

#endif

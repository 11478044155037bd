/* The handle, and the steps that fill it in. */
#ifndef SV_SUMMARY_SUMMARY_H
#define SV_SUMMARY_SUMMARY_H

#include "summary/values.h"
#include "summary/words.h"

#include <somviz/summary.h>

/* Known classes, or the groups of a cut. `of_row` is NULL if there are none, and `names` if they are numbered
 * from 1. */
typedef struct sv_partition {
    const int64_t *of_row;
    const char *const *names;
    int64_t count;
} sv_partition;

/* Where the rows lie on a polar map. */
typedef struct sv_polar_places {
    const double *radii, *angles; /* NULL until they are found */
    const int64_t *sectors;       /* by feature */
} sv_polar_places;

int32_t sv_find_polar_places(const sv_map *map, const sv_matrix *data, sv_pool *pool,
                             sv_polar_places *places);

/* What the caller gave about the rows. A matrix that was not given has no rows. */
typedef struct sv_given_rows {
    sv_matrix data, descriptions;
    const sv_schema *schema, *description_schema;
    const double *weights;
    const char *const *ids;
    const char *label_title;
    sv_partition labels, clusters, subgroups, segments;
    const double *distances; /* NULL if no model gives any */
    const sv_table *table;
    sv_polar_places places;
} sv_given_rows;

struct sv_summary {
    sv_given_rows rows;
    const sv_map *map;
    const sv_hsom *hsom;
    bool rows_are_new;
    sv_pool pool;
    sv_value *tree; /* NULL until a check or a measurement succeeds */
};

/* One check or measurement. `rows` has its schema, and for a measurement any HSOM's clusters. */
typedef struct sv_review {
    sv_given_rows rows;
    const sv_map *map;
    const sv_hsom *hsom;
    bool rows_are_new;
    sv_pool *pool; /* the tree's, for words */
    sv_value *tree, *notes, *measures;
    int64_t sample;
} sv_review;

static inline bool sv_is_constant(const sv_review *review, int64_t column) {
    return review->map ? sv_map_column_is_constant(review->map, column)
                       : sv_hsom_column_is_constant(review->hsom, column);
}

const char *sv_group_name(sv_pool *pool, const sv_partition *groups, int64_t group);

/* The groups that a polar map is judged on: the classes, or else the clusters. */
static inline const sv_partition *sv_known_groups(const sv_review *review) {
    return review->rows.labels.of_row ? &review->rows.labels : &review->rows.clusters;
}

/* `text` may hold the marks of SV_OPTION. */
void sv_add_note(const sv_review *review, const char *code, const char *level, const char *text);

/* NULL unless a map of so many columns would be one. The map need not be trained. */
const char *sv_thin_ring_advice(const sv_map *map, int64_t columns);

int32_t sv_review_columns(const sv_review *review);
int32_t sv_review_cells(const sv_review *review);
int32_t sv_review_models(const sv_review *review);
int32_t sv_review_model_curves(const sv_review *review);
int32_t sv_review_option_curves(const sv_review *review, const sv_options *options); /* of k-means or Ward */
int32_t sv_review_layers(const sv_review *review);
int32_t sv_review_target(const sv_review *review);
int32_t sv_review_prediction(const sv_review *review, bool measures);
int32_t sv_measure_map(const sv_review *review);
void sv_describe_arcs(const sv_review *review);
int32_t sv_locate_groups(const sv_review *review);
int32_t sv_measure_clusters(const sv_review *review, const sv_options *options);
int32_t sv_profile_groups(const sv_review *review);
int32_t sv_review_outliers(const sv_review *review);

#endif

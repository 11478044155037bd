/* The HSOM's segments, of a scene's rows and of its map's units. Both have the HSOM's names. */
#ifndef SV_PLOT_SEGMENTS_H
#define SV_PLOT_SEGMENTS_H

#include "plot/scene.h"

/* The segments with no rows. They are called metaclusters if the scene has those. */
int32_t sv_segment_names(const sv_scene *scene, sv_classes *segments);

/* From each row's group in the finest cut. The two arrays may be the same. */
int32_t sv_segments_of_leaves(const struct sv_hsom *hsom, const int64_t *leaves, int64_t rows,
                              int64_t *segments);

int32_t sv_row_segments(const sv_scene *scene, sv_classes *segments);

/* The scene's clusters, or the segments that the user has named: by default, and where they are the same. */
int32_t sv_row_clusters(const sv_scene *scene, bool is_default, sv_classes *groups);

bool sv_has_metaclusters(const sv_scene *scene);

/* Each row has its winner's. */
int32_t sv_row_metaclusters(const sv_scene *scene, sv_classes *metaclusters);

/* Whether the plot's clusters are those that its HSOM was made from, given those that the HSOM assigns. A
 * model of labels gives most rows their labels again, and the given ones then stand for the others. */
bool sv_keeps_given_clusters(const sv_plot *plot, const int64_t *assigned);

/* Such as "3: high income" for a named segment, "cluster 3", or a class's name. NULL if the pool fails. */
const char *sv_group_title(const sv_classes *groups, int64_t group, sv_pool *pool);

#endif

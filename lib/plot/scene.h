/* A plot with what its pictures work out from it. All of it lives in the caller's pool. */
#ifndef SV_PLOT_SCENE_H
#define SV_PLOT_SCENE_H

#include "plot/key.h"

typedef struct sv_scene_column {
    const sv_field *field;
    sv_matrix cells; /* of the plot's rows; this is their column `place` */
    int64_t place;
    bool inverted; /* by the first map */
} sv_scene_column;

/* What is worked out for the plot's rows once, when it is first wanted. */
typedef struct sv_known_rows {
    const int64_t *winners, *segments, *metaclusters;
} sv_known_rows;

typedef struct sv_scene {
    const sv_plot *plot;
    const sv_options *options;
    sv_pool *pool;
    const sv_map *map;       /* the first, or NULL */
    bool is_inset;           /* in the report, which has few bytes to spare */
    bool map_only_places;    /* the report made it, so its units have no metaclusters */
    const sv_schema *schema; /* of the attributes */

    /* The attributes, then the descriptions, then the added columns. */
    sv_scene_column *columns;
    const char **names;
    int64_t first_extra, column_count;

    sv_classes clusters;      /* the plot's, or else the HSOM's */
    const char *usual_colour; /* the column that colours rows that have no labels or clusters, or NULL */
    sv_known_rows *known;
    int64_t rows;     /* Scenes number the new rows on from these, */
    int64_t all_rows; /* up to this. */
} sv_scene;

int32_t sv_scene_open(const sv_plot *plot, const sv_options *options, sv_pool *pool, sv_scene *scene);

/* Gives the rows the HSOM's clusters, unless the plot has its own. */
int32_t sv_scene_assign_clusters(sv_scene *scene);

/* On the scene's map. */
int32_t sv_scene_winners(const sv_scene *scene, const int64_t **winners);

/* -1 if there is none. */
int64_t sv_scene_column_named(const sv_scene *scene, const char *name);

const char *sv_scene_id(const sv_scene *scene, int64_t row, char number[SV_REAL_BYTES]);

/* What the option `colour` asks for. The second takes only labels, clusters or levels. */
int32_t sv_scene_key(const sv_scene *scene, sv_key *key);
int32_t sv_scene_class_key(const sv_scene *scene, sv_key *key);

/* As the second, but by default the metaclusters, segments, clusters or labels: the first that there are. */
int32_t sv_scene_groups(const sv_scene *scene, sv_classes *groups);

/* As sv_key_of_labels(), with a curve for any values. */
int32_t sv_scene_label_key(const sv_scene *scene, const sv_classes *labels, sv_key *key);

/* The first `count` of the `wanted` rows or columns that an option asks for. */
typedef struct sv_choice {
    int64_t *items;
    int64_t count, wanted;
} sv_choice;

/* The option `mark`, and the option `show`, which by default is the first `unasked` columns. */
int32_t sv_scene_marks(const sv_scene *scene, int64_t most, sv_choice *rows);
int32_t sv_scene_columns(const sv_scene *scene, int64_t unasked, int64_t most, sv_choice *columns);

#endif

/* The map handle, and the struct that a method fills in. */
#ifndef SV_MAP_MAP_H
#define SV_MAP_MAP_H

#include "data/scaler.h"
#include "kernel/tile.h"
#include "map/lattice.h"
#include "map/settings.h"

#include <somviz/map.h>

enum { SV_MOST_SECTORS = 1024, SV_MOST_UNITS = 1000000, SV_MOST_SIDE = 10000, SV_MOST_EPOCHS = 10000000 };

#define SV_MOST_WEIGHT 1e15 /* squares of weights must add up within float32 */

struct sv_online;
struct sv_survey;

typedef struct sv_epoch_result {
    double cost;
    bool converged;
} sv_epoch_result;

typedef struct sv_method {
    const char *name;
    bool polar;
    bool soft;           /* rows go to every neuron by Eq. 7, not to one winner */
    const char *options; /* those that it takes beyond the common ones, separated by spaces */
    const sv_clause *clauses;
    int64_t clause_count;

    /* Settles the options that depend on the data, calls sv_map_shape, and sets the first weights and the
     * number of scheduled epochs. */
    int32_t (*start)(sv_map *map, const struct sv_survey *survey);

    /* The batch rule, or NULL: moves the weights by an epoch's sums, which it may overwrite. */
    int32_t (*update)(sv_map *map, sv_unit_sums sums, double progress, sv_epoch_result *result);

    /* The online rule: moves the weights for one row, and returns its squared error. */
    float (*step)(struct sv_online *online, const float *x, float rate);
} sv_method;

/* Where training stands. */
typedef struct sv_schedule {
    int64_t length;   /* the epochs over which sigma and the rate fall */
    int64_t position; /* the next epoch */
    int64_t end;      /* the position at which training is finished */
    int64_t steps;    /* the rows that online training in pieces has taken, or their equivalent */
} sv_schedule;

/* A model file keeps the options and the fields marked "kept". To restore them: sv_map_create, the schema,
 * sv_map_begin, the scaler's values, sv_scaler_finish, the sectors and weights, sv_map_shape, the rest, and
 * sv_map_make_ready. */
struct sv_map {
    const sv_method *method;
    sv_options *options;
    sv_settings settings;
    bool ready;

    sv_schema schema; /* kept; empty until the columns are named, or rows are seen */
    sv_pool naming;
    const char **feature_names;

    sv_pool fit;      /* holds the scaler, the weights and the sectors */
    sv_scaler scaler; /* kept */
    int64_t features;
    sv_lattice lattice;
    int64_t units;
    double *weights;  /* kept: units x features, scaled */
    int64_t *sectors; /* kept, polar: the feature of each sector */
    bool *has_sector; /* polar: by feature */
    double top;       /* kept, polar */

    sv_schedule schedule; /* kept */
    int64_t epochs;       /* kept */
    double *costs;        /* kept: one for each epoch; from sv_resize */

    sv_pool labelling;
    int64_t classes;          /* kept */
    const char **class_names; /* kept */
    int64_t *unit_labels;     /* kept, if there are classes */

    /* Only until the map is ready. */
    sv_pool preparation;
    struct sv_survey *survey;
    sv_pool given;
    sv_matrix given_start;
};

/* Whether the map can take rows of that width. */
int32_t sv_map_check_width(const sv_map *map, int64_t columns);

/* Drops any unfinished set-up, and makes an unfitted scaler for rows of that width. */
int32_t sv_map_begin(sv_map *map, int64_t columns);

/* The lattice that the options describe, or a failure if it is past a limit. */
int32_t sv_planned_lattice(const sv_map *map, sv_lattice *lattice);

/* Takes the lattice and the settings from the options, and allocates the weights unless they were loaded. A
 * polar map's `lattice.width` and sectors must be set. */
int32_t sv_map_shape(sv_map *map);

/* Checks that the kept fields are fit to use, and ends the set-up. */
int32_t sv_map_make_ready(sv_map *map);

/* A scaled row's Euclidean norm, over the cells that it has and scaled up to the full width. Below the low
 * end of a range, a cell adds nothing: being lower still must not make a row larger. */
double sv_magnitude(const sv_map *map, const double *x);

/* A polar neuron starts at (ring * top / rings) (1 + e_a) / sqrt(d + 3), for d sectors and its own attribute
 * a. That is its ring's base weight in every attribute, and twice that in a. A constant feature stays at its
 * value. */
double sv_polar_base(const sv_map *map, int64_t unit);
double sv_polar_home(const sv_map *map, int64_t unit, int64_t feature);

void sv_map_forget_labels(sv_map *map);

/* Each also fails for a NULL map, or one that is not ready. */
int32_t sv_require_ready(const sv_map *map);
int32_t sv_require_polar(const sv_map *map);
int32_t sv_require_grid(const sv_map *map);

int32_t sv_map_kernel(const sv_map *map, sv_kernel *kernel);

#endif

/* The map handle, and the struct that a method fills in. */
#ifndef SV_MAP_MAP_H
#define SV_MAP_MAP_H

#include "data/scaler.h"
#include "kernel/tile.h"
#include "map/lattice.h"
#include "map/predictor.h"
#include "map/settings.h"

#include <somviz/map.h>

enum { SV_MOST_SECTORS = 1024, SV_MOST_UNITS = 1000000, SV_MOST_SIDE = 10000, SV_MOST_EPOCHS = 10000000 };

enum { SV_MOST_LIMITED_LAYERS = 16 }; /* each takes a pass to calibrate */

#define SV_MOST_WEIGHT 1e15 /* squares of weights must add up within float32 */

/* A fitted map's lattice has so many spokes, and its smallest row lies at this share of the rim. */
enum { SV_SPOKES = 96 };
#define SV_HUB 0.15

/* A stretch of a polar map's rim, in radians. */
typedef struct sv_arc {
    double start, end;
    double middle;           /* where its rows lie */
    int64_t feature, second; /* the second is -1 unless it is nearly as strong */
} sv_arc;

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
    bool turns_online;   /* sv_train_online takes it out of batch mode, and does not refuse it */
    const char *options; /* those that it takes beyond the common ones, separated by spaces */
    const sv_clause *clauses;
    int64_t clause_count;

    /* Settles the options that depend on the data, calls sv_map_shape, and sets the first weights and the
     * number of scheduled epochs. */
    int32_t (*start)(sv_map *map, const struct sv_survey *survey);

    /* The batch rule, or NULL: moves the weights by an epoch's sums, which it may overwrite. */
    int32_t (*update)(sv_map *map, sv_unit_sums sums, double progress, sv_team *team,
                      sv_epoch_result *result);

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
    sv_options *given; /* as the caller set them; until the map is ready */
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
    double *weights; /* kept: units x features, scaled */

    /* Polar. A radius is `hub` of the rim's at the magnitude `bottom`, and the rim's at `top`. */
    double hub, bottom, top; /* kept */
    int64_t arc_count;
    sv_arc *arcs;          /* kept, if fitted */
    double *homes;         /* kept, if fitted: where each neuron started, and what the anchor pulls it to */
    int64_t *sectors;      /* kept, even: the feature of each sector */
    int64_t *points;       /* kept, fitted: each neuron's place on the lattice, rising; else NULL */
    bool is_fan;           /* kept, fitted */
    bool is_first_version; /* kept, even: constant columns count in a row's magnitude and top attribute, and
                              the first of equal values is the top one */

    sv_schedule schedule; /* kept */
    int64_t epochs;       /* kept */
    double *costs;        /* kept: one for each epoch; from sv_resize */

    double limit;           /* kept: the distance past which a row is an outlier; 0 until it is calibrated */
    int64_t limited_layers; /* kept: all the layers, or 0 if `limit` is to serve every row */
    double layer_limits[SV_MOST_LIMITED_LAYERS]; /* kept: for a row that has only that layer */

    sv_pool hiding;
    const bool *hidden;        /* by column, those that are passed over in placing a row; NULL if none is */
    const bool *hidden_target; /* the same, whatever `use_layers` says: for what a model file keeps */
    sv_predictor predictor;    /* kept */

    sv_pool labelling;
    int64_t classes;          /* kept */
    const char **class_names; /* kept */
    int64_t *unit_labels;     /* kept, if there are classes */

    /* Only until the map is ready. */
    sv_pool preparation;
    struct sv_survey *survey;
    sv_pool given_weights;
    sv_matrix given_start;
};

/* Whether the map can take rows of that width. */
int32_t sv_map_check_width(const sv_map *map, int64_t columns);

/* Drops any unfinished set-up, and makes an unfitted scaler for the schema. */
int32_t sv_map_begin(sv_map *map);

/* The lattice that the options describe, or a failure if it is past a limit. */
int32_t sv_planned_lattice(const sv_map *map, sv_lattice *lattice);

/* Takes the lattice and the settings from the options, and allocates the weights unless they were loaded. A
 * polar map's `lattice.width` and `top` must be set, and its sectors, or its points and `units`. */
int32_t sv_map_shape(sv_map *map);

/* Checks that the kept fields are fit to use, and ends the set-up. */
int32_t sv_map_make_ready(sv_map *map);

/* Sets what is hidden, by the target and the `use_layers` of these options. A failure changes nothing. */
int32_t sv_map_hide(sv_map *map, const sv_options *options);

/* The scaler through which rows are placed. */
static inline sv_scaler sv_placing_scaler(const sv_map *map) {
    return sv_scaler_hiding(&map->scaler, map->hidden);
}

/* For a map with limited layers: divides the rows' distances by their limits. */
int32_t sv_divide_by_limits(const sv_map *map, const sv_matrix *data, double *distances);

/* The Euclidean norm of a scaled row's numbers, over those that it has and scaled up to all. Below the low
 * end of a range, a cell adds nothing: being lower still must not make a row larger. */
double sv_magnitude(const sv_map *map, const double *x);
double sv_share_of_rim(const sv_map *map, double magnitude);

/* NaN if the row lacks either of the fan's features. */
double sv_fan_angle(const sv_map *map, const double *x);

/* The arc that holds an angle, or else the nearer of the two at the ends. */
const sv_arc *sv_arc_at(const sv_map *map, double angle);

static inline int64_t sv_unit_point(const sv_map *map, int64_t unit) {
    return map->points ? map->points[unit] : unit;
}

/* A neuron's radius, in rings, and its angle. */
void sv_polar_place(const sv_map *map, int64_t unit, double *radius, double *angle);

bool sv_units_adjacent(const sv_map *map, int64_t a, int64_t b);

void sv_map_forget_labels(sv_map *map);

/* Each also fails for a NULL map, or one that is not ready. */
int32_t sv_require_ready(const sv_map *map);
int32_t sv_require_polar(const sv_map *map);
int32_t sv_require_grid(const sv_map *map);
int32_t sv_require_target(const sv_map *map);

int32_t sv_map_kernel(const sv_map *map, sv_kernel *kernel);

#endif

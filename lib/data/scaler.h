/* How a schema's cells become features. A category gives one feature to each level, which is 1 / span or 0.
 * Any other column gives one: (curve(value) - offset) / span. */
#ifndef SV_DATA_SCALER_H
#define SV_DATA_SCALER_H

#include "base/matrix.h"
#include "data/curve.h"
#include "data/draw.h"
#include "data/layers.h"

#define SV_MOST_RAW 1e150 /* weighted sums of raw values must fit float64 */

#define SV_SCALING_OPTIONS "scale log arcsinh robust cofactor " SV_LAYER_OPTIONS

/* What sets the offsets and spans. */
typedef enum {
    SV_SCALE_MINMAX,
    SV_SCALE_COMMON,
    SV_SCALE_RANGE,
    SV_SCALE_ZSCORE,
    SV_SCALE_NONE
} sv_scale_kind;

/* Fitting goes in rounds over the rows, and leaves out those that it has no need of. */
typedef enum { SV_SCALER_RANGES, SV_SCALER_DRAW, SV_SCALER_SPREADS, SV_SCALER_FITTED } sv_scaler_round;

typedef struct sv_scaler {
    const sv_schema *schema; /* borrowed */
    int64_t columns, features;
    int64_t *first; /* each column's first feature, and then `features` */

    /* What was asked for. */
    sv_scale_kind kind;
    double stated_low, stated_high; /* SV_SCALE_RANGE */
    bool automatic;                 /* a straight column gets the curve that it needs */
    bool evens_skew;                /* and a skewed one of amounts gets a logarithm */
    bool keeps_draw;                /* the owner has a use of its own for the drawn rows */
    bool *inverted;

    double *counts;     /* how much each column counts in placing a row, by its layer and weight */
    bool is_weighted;   /* the schema has layers or weights */
    bool counts_differ; /* so a row that misses cells does not simply miss that share of its features */
    const bool *hidden; /* NULL, or the columns whose cells are read as missing: see sv_scaler_hiding */

    sv_scaler_round round;
    sv_draw draw;
    double common_span; /* SV_SCALE_COMMON: the range of all plain numbers together, or 1 */

    /* What fitting finds, which a model file keeps. */
    double rows, weight; /* the rows that have a cell and a weight, and their total weight */
    double *low, *high;  /* raw; equal for a constant column */
    sv_curve *curves;
    double *mean, *offset, *span; /* of heights. A span is negative if inverted, and 0 if all scales to 0 */
    double *emphasis; /* by what its layer and weight multiply a column's squared differences; in `span` */
    double *shares;   /* by feature: of the rows, for a level */

    /* Derived by sv_scaler_finish. */
    bool is_plain;        /* no curve and no category */
    double *factor;       /* 1 / span */
    double *centre;       /* by feature: the scaled mean */
    double *least, *most; /* the raw values that sv_scaler_check allows */
} sv_scaler;

/* An unfitted scaler, as the options `scale`, `range` and `cofactor` ask. `usual` serves where
 * `scale` names only a curve, or nothing. */
int32_t sv_scaler_init(sv_scaler *scaler, sv_pool *pool, const sv_schema *schema, const sv_options *options,
                       sv_scale_kind usual);

/* Before fitting: the options that list columns. A loaded model skips this, as it may have been renamed. */
int32_t sv_scaler_take_lists(sv_scaler *scaler, const sv_options *options);

/* For a fitted model whose columns get new names: the summary and the report read these lists again. */
int32_t sv_rename_in_curve_lists(sv_options *options, const sv_schema *from, const sv_schema *to);

/* Reads the option `range`; the outputs are unchanged without it. */
int32_t sv_stated_range(const sv_options *options, double *low, double *high);

/* For a method that works on z-scores: refuses a `scale` that sets ranges instead, and a target, which only a
 * map keeps out of its distances. */
int32_t sv_check_standard_scale(const sv_options *options, const char *whom);

/* Derives the rest from the kept values and marks the scaler fitted. Fails if they are not consistent. */
int32_t sv_scaler_finish(sv_scaler *scaler);

/* A view of a fitted scaler. `hidden` is borrowed, and may be NULL. */
static inline sv_scaler sv_scaler_hiding(const sv_scaler *scaler, const bool *hidden) {
    sv_scaler view = *scaler;
    view.hidden = hidden;
    view.is_plain &= !hidden;
    return view;
}

static inline bool sv_is_category(const sv_scaler *scaler, int64_t column) {
    return scaler->schema->fields[column].kind == SV_CATEGORY;
}

int64_t sv_feature_column(const sv_scaler *scaler, int64_t feature);
bool sv_feature_varies(const sv_scaler *scaler, int64_t feature);

/* Writes `count` x features values for the listed rows. The features of a missing cell are NaN. */
void sv_scale_rows(const sv_scaler *scaler, const sv_matrix *data, const int64_t *rows, int64_t count,
                   double *scaled);
void sv_scale_row(const sv_scaler *scaler, const sv_matrix *data, int64_t row, double *scaled);

/* One feature of a column from its raw value, and back. For a level, the raw value is a share. */
double sv_scale_value(const sv_scaler *scaler, int64_t column, double value);
double sv_unscale(const sv_scaler *scaler, int64_t column, double scaled);

/* A column's cell from a row of features: for a category, the level with the largest share. */
double sv_decode(const sv_scaler *scaler, int64_t column, const double *scaled);

/* cells.c */

/* Fails for an infinity, a level that is not there, or a value too large for float32 work once scaled. Call
 * it on all rows before using them, fitted or not; the view itself must have passed sv_matrix_check. */
int32_t sv_scaler_check(const sv_scaler *scaler, const sv_matrix *data, sv_team *team, bool *has_gaps);

/* The same for rows that no scaler will take. `schema` is NULL for numbers. */
int32_t sv_check_cells(const sv_matrix *data, const sv_schema *schema, sv_team *team, bool *has_gaps);

/* Fails with SV_ERROR_DATA: "row R, column C (NAME) WHAT". The row is -1 for a whole column. */
int32_t sv_refuse_cell(const sv_schema *schema, int64_t row, int64_t column, const char *what);

/* scaler_fit.c */

/* Checks the rows and fits to them. Missing cells and rows of weight 0 are left out. A draw that is kept goes
 * into `draws`, which may otherwise be NULL. */
int32_t sv_scaler_fit(sv_scaler *scaler, sv_pool *pool, sv_pool *draws, const sv_matrix *data,
                      const double *weights, sv_team *team, bool *has_gaps);

/* sv_scaler_init, sv_scaler_take_lists and sv_scaler_fit in one. */
int32_t sv_fit_scaler(sv_scaler *scaler, sv_pool *pool, const sv_schema *schema, const sv_options *options,
                      sv_scale_kind usual, const sv_matrix *data, const double *weights, sv_team *team,
                      bool *has_gaps);

/* The same in pieces: until fitted, make totals, gather each piece and end the round. */
int32_t sv_scaler_totals(const sv_scaler *scaler, sv_pool *pool, int workers, sv_totals *totals);
int32_t sv_scaler_gather(const sv_scaler *scaler, const sv_matrix *data, const double *weights, sv_team *team,
                         sv_totals *totals);
int32_t sv_scaler_end_round(sv_scaler *scaler, sv_pool *pool, sv_pool *draws, const double *totals);

/* scaler_choice.c: the steps between the rounds. */

/* Settles and fits the curves. `rows` are the drawn ones, or all of them. */
int32_t sv_choose_curves(sv_scaler *scaler, sv_pool *pool, const sv_matrix *rows, const double *weights);

/* `variances` are in units of each column's range of heights; NULL if nothing depends on them. */
int32_t sv_choose_spans(sv_scaler *scaler, const double *variances);

/* The heights that scale to 0 and 1 by a column's own range. Returns their difference, or 0. */
double sv_height_range(const sv_scaler *scaler, int64_t column, double *low, double *high);

/* Whether values from `low` to `high` differ only as sums of the same numbers do. */
bool sv_is_rounding(double low, double high);

/* Scales a column that has been constant by its range in these rows, if it varies in them. Returns whether it
 * did; sv_scaler_finish must then follow. */
bool sv_scaler_admit(sv_scaler *scaler, const sv_matrix *data, const double *weights, int64_t column);

#endif

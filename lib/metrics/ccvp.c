#include "base/matrix.h"
#include "base/numbers.h"
#include "base/options.h"
#include "base/pool.h"
#include "data/scaler.h"
#include "metrics/profile.h"

#include <somviz/cluster.h>

#include <inttypes.h>
#include <math.h>

typedef struct column_terms {
    double within, between, variance;
} column_terms;

/* Adds one feature's part of Eq. 9's mean variance and of Eq. 10, over the clusters that have a cell in it.
 * `groups` steps by `features`. */
static void add_terms(const sv_moments *groups, int64_t classes, int64_t features, column_terms *sum) {
    sv_moments centres = {0}, whole = {0};
    double within = 0;
    for (const sv_moments *group = groups; group < groups + classes * features; group += features) {
        if (group->weight > 0) {
            within += group->squares / group->weight;
            sv_moments_add(&centres, (sv_moments){1, group->mean, 0});
            sv_moments_add(&whole, *group);
        }
    }
    if (whole.squares > 0)
        *sum = (column_terms){sum->within + within / centres.weight,
                              sum->between + centres.squares / fmax(centres.weight - 1, 1),
                              sum->variance + whole.squares / whole.weight};
}

/* The moments of each cluster's features, and how many clusters have rows. */
static int32_t measure(const sv_scaler *layout, const sv_matrix *data, const int64_t *labels, int64_t classes,
                       sv_moments *groups, int64_t *clusters) {
    SV_SCOPED_POOL(pool);
    bool by_entries = sv_is_sparse(data);
    for (int64_t column = 0; column < data->columns; column++)
        by_entries &= !sv_is_category(layout, column);
    bool *seen = SV_NEW(&pool, classes, bool);
    SV_TRY(pool.status);
    for (int64_t row = 0; row < data->rows; row++) {
        if (labels[row] < 0)
            continue;
        *clusters += !seen[labels[row]];
        seen[labels[row]] = true;
        for (int64_t column = 0; !by_entries && column < data->columns; column++) {
            const double cell = sv_matrix_at(data, row, column);
            const int64_t first = layout->first[column];
            for (int64_t i = first; !isnan(cell) && i < layout->first[column + 1]; i++)
                sv_moments_add(
                    &groups[labels[row] * layout->features + i],
                    (sv_moments){1, sv_is_category(layout, column) ? cell == (double)(i - first) : cell, 0});
        }
    }
    return by_entries ? sv_add_sparse_moments(groups, data, NULL, labels, classes) : SV_OK;
}

static int32_t check_arguments(const sv_matrix *data, const sv_options *options, const int64_t *labels,
                               int64_t classes, sv_schema *schema) {
    SV_TRY(sv_matrix_check(data, 0));
    if (classes < 1 || classes > INT32_MAX)
        return SV_FAIL(SV_ERROR_ARGUMENT, "there cannot be %" PRId64 " classes", classes);
    SV_TRY(sv_check_labels(labels, data->rows, classes));
    SV_TRY(sv_options_allow(options, "", "CCVP"));
    SV_TRY(sv_schema_of_call(schema, options, data->columns));
    SV_SCOPED_TEAM(team);
    bool has_gaps;
    SV_TRY(sv_team_start(NULL, 0, &team));
    return sv_check_cells(data, schema, team, &has_gaps);
}

int32_t sv_ccvp_of(const sv_matrix *data, const sv_options *options, const int64_t *labels, int64_t classes,
                   double *ccvp, double *variance, double *penalty) {
    SV_SCOPED_SCHEMA(schema);
    SV_SCOPED_POOL(pool);
    sv_scaler layout;
    SV_TRY(check_arguments(data, options, labels, classes, &schema));
    SV_TRY(sv_scaler_init(&layout, &pool, &schema, NULL, SV_SCALE_NONE));
    sv_moments *groups = SV_NEW(&pool, classes * layout.features, sv_moments);
    SV_TRY(pool.status);
    int64_t clusters = 0, attributes = 0;
    SV_TRY(measure(&layout, data, labels, classes, groups, &clusters));
    if (clusters < 2)
        return SV_FAIL(SV_ERROR_DATA, "CCVP needs two clusters or more, and there %s",
                       clusters ? "is one" : "are none");

    double within = 0, between = 0;
    for (int64_t column = 0; column < data->columns; column++) {
        column_terms own = {0};
        for (int64_t i = layout.first[column]; i < layout.first[column + 1]; i++)
            add_terms(groups + i, classes, layout.features, &own);
        if (own.variance > 0) {
            within += own.within / own.variance;
            between += own.between / own.variance;
            attributes++;
        }
    }
    if (!(between > 1e-24))
        return SV_FAIL(SV_ERROR_DATA, "CCVP is infinite: the clusters' centres coincide");
    const double first = within / (double)attributes, second = (double)clusters / between;
    if (ccvp)
        *ccvp = first + second;
    if (variance)
        *variance = first;
    if (penalty)
        *penalty = second;
    return SV_OK;
}

int32_t sv_ccvp(const sv_matrix *data, const int64_t *labels, int64_t classes, double *ccvp, double *variance,
                double *penalty) {
    return sv_ccvp_of(data, NULL, labels, classes, ccvp, variance, penalty);
}

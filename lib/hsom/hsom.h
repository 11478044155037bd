/* The handle. */
#ifndef SV_HSOM_HSOM_H
#define SV_HSOM_HSOM_H

#include "base/options.h"
#include "base/team.h"
#include "base/text.h"
#include "hsom/mixture.h"
#include "kernel/kernel.h"

#include <somviz/hsom.h>

enum { SV_MOST_NODES = 2500 };

/* What fitting finds, and a model file keeps. */
typedef struct sv_clustering {
    sv_pool pool; /* holds the rest */
    sv_space space;
    sv_mixture mixture; /* ranked */
    double *shares;     /* of the fitted rows, by subgroup */
    int64_t largest_count;
    double *memberships; /* of each count from 1 */

    /* Options as the fit settled them; empty in a model that was loaded. */
    char grid[2 * SV_REAL_BYTES], sample[SV_REAL_BYTES], experiments[SV_REAL_BYTES];
} sv_clustering;

struct sv_hsom {
    sv_options *options;
    bool published, ready;
    sv_schema schema; /* empty until the columns are named, or a fit has succeeded */
    sv_clustering found;
};

int32_t sv_hsom_require_ready(const sv_hsom *hsom);
int32_t sv_hsom_kernel(const sv_hsom *hsom, sv_kernel *kernel);

/* The map at the start of a fit. */
int32_t sv_hsom_grid(const sv_hsom *hsom, int64_t *width, int64_t *height);

/* A pass over a table. Any output may be NULL. */
typedef struct sv_labelling {
    const sv_matrix *data; /* checked */
    const double *weights; /* for `sizes`; a row of weight 0 is no stray */
    bool has_gaps;
    int64_t *clusters, *subgroups;
    double *probabilities;
    bool *strays;
    double *sizes; /* by subgroup */
} sv_labelling;

int32_t sv_label_rows(const sv_space *space, const sv_mixture *mixture, sv_team *team,
                      const sv_labelling *job);

#endif

/* The handle. */
#ifndef SV_HSOM_HSOM_H
#define SV_HSOM_HSOM_H

#include "base/options.h"
#include "base/team.h"
#include "base/text.h"
#include "hsom/published.h"
#include "kernel/kernel.h"

#include <somviz/hsom.h>

enum { SV_MAP_SIDE = 6, SV_PUBLISHED_MAP_SIDE = 5 };

#define SV_CENTRE_OPTIONS SV_SCALING_OPTIONS " seed threads kernel" /* all that a model of labels has */

/* What fitting finds, and a model file keeps. */
typedef struct sv_clustering {
    sv_pool pool; /* holds the rest */
    sv_space space;
    sv_mixture mixture;     /* ranked */
    sv_published posterior; /* under that rule */
    double *contrasts;      /* leaves by features: each mean against that of all rows, in their deviations */
    const char **names;     /* by vertex of the tree: the user's, or NULL */
    int64_t largest_count;  /* 0 where no experiments were run */
    double *memberships;    /* of each count from 1 */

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
int32_t sv_hsom_require_count(const sv_hsom *hsom, int64_t count); /* of groups in a cut */
int32_t sv_hsom_kernel(const sv_hsom *hsom, sv_kernel *kernel);

/* The map at the start of a fit. */
int32_t sv_hsom_grid(const sv_hsom *hsom, int64_t *width, int64_t *height);

/* A pass over a table. Any output may be NULL. */
typedef struct sv_labelling {
    const sv_matrix *data; /* checked */
    const double *weights; /* for `sizes`; a row of weight 0 is no stray */
    bool has_gaps;
    int64_t *clusters, *subgroups;
    int64_t count, *groups; /* of any cut */
    double *probabilities, *distances;
    double *shares; /* rows by columns: of the distance */
    bool *strays;
    double *sizes; /* by leaf */
} sv_labelling;

int32_t sv_label_rows(const sv_space *space, const sv_mixture *mixture, sv_team *team,
                      const sv_labelling *job);

/* The same for a caller's rows, which it checks. */
int32_t sv_hsom_label(const sv_hsom *hsom, sv_labelling job);

/* calibrate.c: the steps of a fit that follow once the subgroups are settled. */

/* Takes a fitted scaler's z-scores for the space. */
int32_t sv_start_space(sv_clustering *found);

/* Labels all rows, and numbers the groups by their sizes. `strays` may be NULL. */
int32_t sv_size_groups(sv_clustering *found, const sv_trial *trial, bool *strays);

/* Sets the limit for outliers, and the contrasts that name the groups. */
int32_t sv_calibrate(sv_clustering *found, const sv_trial *trial);

/* centres.c */

/* Replaces the space and the mixture with the centres of k-means, for a count that the rows cannot fill with
 * nodes. */
int32_t sv_fit_kmeans(const sv_options *options, const sv_schema *schema, sv_trial *trial,
                      sv_clustering *found);

#endif

/* Step 4: repeated experiments, and their vote on the number of clusters and of segments. */
#ifndef SV_HSOM_EXPERIMENT_H
#define SV_HSOM_EXPERIMENT_H

#include "base/team.h"
#include "hsom/mixture.h"
#include "hsom/shaping.h"
#include "kernel/kernel.h"

enum { SV_EXPERIMENTS = 20 }; /* the fewest that a fit chooses, and the most that judge another */

/* What the experiments of one fit share. */
typedef struct sv_trial {
    const sv_population *population;
    const sv_space *space;
    sv_team *team;
    sv_kernel kernel;
    int64_t seed, experiments, nodes, sample;
    int64_t clusters; /* the count to impose, or 0 */

    sv_texture texture;
    int64_t *rare_rows; /* added to each sample */
    int64_t rare_count;
    int64_t *probe; /* the sample on which experiments are counted and compared */
} sv_trial;

static inline int64_t sv_trial_rows(const sv_trial *trial) {
    return trial->sample + trial->rare_count;
}

/* A number of groups as a candidate for the segments. */
typedef struct sv_segment_candidate {
    int64_t count;
    double silhouette; /* NaN if some group is too small */
} sv_segment_candidate;

typedef struct sv_outcome {
    sv_pool pool; /* holds the rest */
    sv_mixture mixture;
    bool crowded;    /* a larger map might do better */
    int64_t *leaves; /* of the probe's rows */
    int64_t *groups; /* by leaf, at the count that the trial imposes; NULL if that cannot be met */
    sv_merging merging;
    sv_segment_candidate candidates[SV_MOST_SEGMENTS]; /* the firm clusters, and then each count from 2 */
} sv_outcome;

/* `run` fills in an outcome. Whatever it needs only until then goes in `scratch`. */
typedef struct sv_rule {
    int32_t (*run)(const void *context, const sv_trial *trial, int64_t index, int worker, sv_pool *scratch,
                   sv_outcome *outcome);
    const void *context;
} sv_rule;

extern const sv_rule sv_default_rule;

typedef struct sv_vote {
    int64_t largest_count;
    double *memberships; /* of each count from 1 */
    bool crowded;

    /* Of the experiment that won. */
    sv_mixture chosen;
    const int64_t *groups;
    int64_t firm;
    double agreement; /* the mean adjusted Rand index against those that judged it */
} sv_vote;

/* Runs the experiments and chooses one. The result is allocated in `pool`. */
int32_t sv_hold_vote(const sv_trial *trial, sv_rule rule, sv_pool *pool, sv_vote *vote);

/* A sample of the trial's size, followed by its rare rows. */
int32_t sv_draw_rows(const sv_trial *trial, sv_random random, sv_pool *pool, int64_t **rows);

/* Reads rows, blurs them and places them among the components. Needless copies are first dropped from `rows`.
 */
int32_t sv_blurred_sample(const sv_trial *trial, int worker, int64_t *rows, int64_t count, sv_random *random,
                          sv_pool *pool, sv_embedding *sample);

/* The first half of an experiment: its subgroups and clusters, allocated in `pool`. */
int32_t sv_find_clusters(const sv_trial *trial, int64_t index, int worker, sv_pool *pool,
                         sv_outcome *outcome);

/* Makes the rest of an outcome from its mixture's subgroups and clusters, by the probe's rows. */
int32_t sv_probe_outcome(const sv_trial *trial, int64_t index, int worker, sv_outcome *outcome);

/* fixed.c */

/* Sets the outcome's `groups`, if its tree has the leaves. Subgroups are split before a small one gets a
 * group. */
int32_t sv_cut_to_count(sv_outcome *outcome, int64_t count);

/* Makes a mixture of the trial's count from the vote's, in `pool`; of no clusters if the rows cannot fill so
 * many nodes. */
int32_t sv_impose_count(const sv_trial *trial, const sv_vote *vote, sv_pool *pool, sv_mixture *mixture);

/* segments.c */

/* `points` are the coordinates of the probe's rows. */
int32_t sv_appraise_cuts(const sv_trial *trial, int64_t index, const double *points, sv_outcome *outcome);

/* The number of segments by the experiments that found `clusters`, and whether an outcome can have so many.
 */
int64_t sv_count_segments(const sv_outcome *outcomes, int64_t experiments, int64_t clusters);
bool sv_can_segment(const sv_outcome *outcome, int64_t count);

/* Looks among rows that are far from every node for tight groups, too rare to be in a sample, and sets the
 * trial's `rare_rows` to some rows of each. `strays` has a flag for each row of the table. */
int32_t sv_find_rare_groups(sv_trial *trial, sv_pool *pool, const sv_mixture *mixture, const bool *strays);

#endif

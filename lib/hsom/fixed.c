/* A count that the user has fixed. */
#include "base/numbers.h"
#include "cluster/ranking.h"
#include "hsom/experiment.h"
#include "hsom/judge.h"
#include "hsom/learn.h"

/* The nodes to learn again: one for each part of a divided cluster, and the subgroups of the others. */
typedef struct plan {
    const sv_mixture *from;
    int64_t nodes;
    int32_t *node_of;    /* by leaf */
    int64_t *cluster_of; /* by node */
    bool *is_part;       /* by node */
} plan;

int32_t sv_cut_to_count(sv_outcome *outcome, int64_t count) {
    const sv_mixture *mixture = &outcome->mixture;
    const sv_tree *tree = &mixture->tree;
    const int64_t small = count > outcome->merging.ample ? mixture->subgroups - outcome->merging.ample : 0;
    if (count + small > tree->leaves)
        return SV_OK;
    int64_t *groups = outcome->groups = SV_NEW(&outcome->pool, tree->leaves, int64_t), occupied;
    SV_TRY(outcome->pool.status);
    SV_TRY(sv_tree_cut(tree, count + small, groups, NULL));
    for (int64_t step = mixture->splits.count; step < mixture->splits.count + small; step++) {
        const int64_t kept = groups[tree->kept[step]], dropped = groups[tree->dropped[step]];
        for (int64_t leaf = 0; leaf < tree->leaves; leaf++)
            groups[leaf] = groups[leaf] == dropped ? kept : groups[leaf];
    }
    return sv_relabel_by_size(groups, NULL, tree->leaves, count + small, NULL, &occupied);
}

/* No border is trusted where the experiments' cuts are more unlike than alike. */
static bool is_disputed(const sv_vote *vote) {
    return 2 * vote->agreement < 1;
}

static int32_t make_plan(plan *made, const sv_vote *vote, sv_pool *pool) {
    const sv_mixture *from = &vote->chosen;
    const int64_t *groups = vote->groups;
    const int64_t leaves = from->tree.leaves;
    *made = (plan){from, 0, SV_NEW(pool, leaves, int32_t), SV_NEW(pool, leaves, int64_t),
                   SV_NEW(pool, leaves, bool)};
    int64_t *own = SV_NEW(pool, leaves, int64_t);
    SV_TRY(pool->status);
    for (int64_t leaf = 0; leaf < leaves; leaf++) {
        own[leaf] = sv_subgroup_of(from, leaf);
        bool divided = is_disputed(vote);
        for (int64_t other = 0; other < leaves; other++)
            divided |= groups[other] != groups[leaf] &&
                       from->cluster_of[sv_subgroup_of(from, other)] == from->cluster_of[own[leaf]];
        own[leaf] = divided ? leaves + groups[leaf] : own[leaf];
        int64_t first = 0;
        while (own[first] != own[leaf])
            first++;
        made->node_of[leaf] = first < leaf ? made->node_of[first] : (int32_t)made->nodes++;
        made->cluster_of[made->node_of[leaf]] = groups[leaf];
        made->is_part[made->node_of[leaf]] = divided;
    }
    return SV_OK;
}

static int32_t first_winners(const plan *start, const sv_trial *trial, const int64_t *rows, int64_t count,
                             int32_t *winners) {
    SV_SCOPED_POOL(pool);
    sv_judge judge;
    SV_TRY(sv_judge_init(&judge, &pool, trial->space, start->from, trial->population->has_gaps));
    for (int64_t first = 0; first < count; first += judge.capacity) {
        const int64_t taken = sv_min(judge.capacity, count - first);
        sv_judge_rows(&judge, trial->population->data, rows, first, taken);
        for (int64_t i = 0; i < taken; i++)
            winners[first + i] = start->node_of[judge.verdicts[i].leaf];
    }
    return SV_OK;
}

/* One node for a part of a curved cluster lies across its neighbours, and takes their rows. The cut is then
 * better as it was, if it is one of whole subgroups. */
static bool crosses_valleys(const plan *start, const sv_trial *trial, const int32_t *before,
                            const int32_t *after, int64_t rows) {
    int64_t taken = 0;
    for (int64_t row = 0; row < rows; row++)
        taken += !start->is_part[before[row]] && start->is_part[after[row]];
    return taken >= SV_HANDFUL && start->from->subgroups >= trial->clusters;
}

static int32_t run_refinement(const void *context, const sv_trial *trial, int64_t index, int worker,
                              sv_pool *scratch, sv_outcome *outcome) {
    const plan *start = context;
    int64_t *rows;
    sv_embedding sample;
    sv_subgroups best;
    sv_random random = sv_random_stream(trial->seed, "refinement", index);
    int32_t *winners = SV_NEW(scratch, sv_trial_rows(trial), int32_t);
    SV_TRY(sv_draw_rows(trial, sv_random_stream(trial->seed, "sample", index), scratch, &rows));
    SV_TRY(sv_blurred_sample(trial, worker, rows, sv_trial_rows(trial), &random, scratch, &sample));
    SV_TRY(first_winners(start, trial, rows, sample.rows, winners));
    SV_TRY(sv_relearn(&sample, &(sv_learn_plan){start->nodes, trial->kernel, trial->team, worker}, winners,
                      sv_least_share(trial->clusters), &random, scratch, &best));
    if (best.count == 0 || crosses_valleys(start, trial, winners, best.winners, sample.rows))
        return SV_OK;
    outcome->mixture = (sv_mixture){best.count, .cluster_of = start->cluster_of, .nodes = best.nodes,
                                    .tallies = best.tallies};
    SV_TRY(sv_probe_outcome(trial, index, worker, outcome));
    outcome->groups = outcome->mixture.clusters == trial->clusters ? outcome->groups : NULL;
    return SV_OK;
}

/* Borders at valleys stay. Others are only started by the tree: rows then move between the groups, and the
 * experiments vote again. */
int32_t sv_impose_count(const sv_trial *trial, const sv_vote *vote, sv_pool *pool, sv_mixture *mixture) {
    sv_vote again = {0};
    if (vote->groups && (trial->clusters > vote->firm || is_disputed(vote))) {
        SV_SCOPED_POOL(scratch);
        plan start;
        SV_TRY(make_plan(&start, vote, &scratch));
        SV_TRY(sv_hold_vote(trial, (sv_rule){run_refinement, &start}, pool, &again));
    }
    *mixture = again.groups ? again.chosen : vote->chosen;
    mixture->clusters = mixture->subgroups >= trial->clusters ? trial->clusters : 0;
    mixture->cluster_of = SV_NEW(pool, mixture->tree.leaves, int64_t);
    SV_TRY(pool->status);
    return mixture->clusters > 0 ? sv_tree_cut(&mixture->tree, mixture->clusters, mixture->cluster_of, NULL)
                                 : SV_OK;
}

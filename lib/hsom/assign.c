/* Labelling a whole table. */
#include "base/numbers.h"
#include "hsom/hsom.h"
#include "hsom/judge.h"

typedef struct labeller {
    const sv_labelling *job;
    sv_team *team;
    sv_judge *judges;  /* by worker */
    int64_t *group_of; /* by leaf */
} labeller;

/* Past the limit, the probability falls as a normal density does. */
static void record_distance(const sv_judge *judge, int64_t index, const sv_labelling *job) {
    const sv_assignment verdict = judge->verdicts[index];
    const double limit = judge->mixture->limit,
                 distance = verdict.leaf < 0 ? NAN : sv_judge_distance(judge, index, 0, 0);
    if (job->distances)
        job->distances[judge->rows[index]] = distance / limit;
    if (job->probabilities)
        job->probabilities[judge->rows[index]] =
            verdict.probability * (distance > limit ? exp((limit * limit - distance * distance) / 2) : 1);
}

static void record(const labeller *state, const sv_judge *judge, int64_t index, double *sizes) {
    const sv_labelling *job = state->job;
    const sv_assignment verdict = judge->verdicts[index];
    const int64_t row = judge->rows[index], columns = job->data->columns;
    const double weight = job->weights ? job->weights[row] : 1;
    const bool is_placed = verdict.leaf >= 0;
    if (job->subgroups)
        job->subgroups[row] = verdict.subgroup;
    if (job->clusters)
        job->clusters[row] = is_placed ? judge->mixture->cluster_of[verdict.subgroup] : -1;
    if (job->groups)
        job->groups[row] = is_placed ? state->group_of[verdict.leaf] : -1;
    if (job->distances || job->probabilities)
        record_distance(judge, index, job);
    if (job->strays)
        job->strays[row] = is_placed && weight > 0 && sv_judge_is_stray(judge, index);
    if (job->shares)
        sv_judge_explain(judge, index, job->shares + row * columns);
    if (is_placed)
        sizes[verdict.leaf] += weight;
}

static int32_t label_block(void *context, int64_t first, int64_t end, int worker, double *sizes) {
    const labeller *state = context;
    sv_judge *judge = &state->judges[worker];
    for (; first < end; first += judge->capacity) {
        SV_TRY(sv_team_poll(state->team, worker));
        const int64_t count = sv_min(judge->capacity, end - first);
        sv_judge_rows(judge, state->job->data, NULL, first, count);
        for (int64_t i = 0; i < count; i++)
            record(state, judge, i, sizes);
    }
    return SV_OK;
}

int32_t sv_label_rows(const sv_space *space, const sv_mixture *mixture, sv_team *team,
                      const sv_labelling *job) {
    const int64_t leaves = mixture->subgroups + mixture->splits.count;
    SV_SCOPED_POOL(pool);
    labeller state = {job, team, SV_NEW(&pool, sv_team_size(team), sv_judge), SV_NEW(&pool, leaves, int64_t)};
    sv_totals sizes;
    SV_TRY(sv_totals_init(&sizes, &pool, leaves, 0, sv_team_size(team)));
    if (job->groups)
        SV_TRY(sv_mixture_cut(mixture, job->count, state.group_of, NULL));
    for (int worker = 0; worker < sv_team_size(team); worker++)
        SV_TRY(sv_judge_init(&state.judges[worker], &pool, space, mixture, job->has_gaps));
    sv_team_stage(team, "labelling rows", 0, 1);
    const double row_work = 100.0 * (double)(space->columns + mixture->subgroups * (space->width + 1));
    SV_TRY(sv_for_blocks(team, job->data->rows, row_work, label_block, &state, &sizes));
    if (job->sizes)
        memcpy(job->sizes, sizes.values, leaves * sizeof(double));
    return SV_OK;
}

int32_t sv_hsom_label(const sv_hsom *hsom, sv_labelling job) {
    SV_TRY(sv_hsom_require_ready(hsom));
    SV_TRY(sv_matrix_check(job.data, hsom->schema.columns));
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(hsom->options, sv_work_in_blocks(job.data->rows), &team));
    SV_TRY(sv_check_cells(job.data, &hsom->schema, team, &job.has_gaps));
    return sv_label_rows(&hsom->found.space, &hsom->found.mixture, team, &job);
}

int32_t sv_hsom_score(const sv_hsom *hsom, const sv_matrix *data, int64_t *clusters, int64_t *subgroups,
                      double *probabilities, int64_t *segments, double *distances) {
    return sv_hsom_label(hsom, (sv_labelling){data, .clusters = clusters, .subgroups = subgroups,
                                              .probabilities = probabilities, .count = sv_hsom_segments(hsom),
                                              .groups = segments, .distances = distances});
}

int32_t sv_hsom_assign(const sv_hsom *hsom, const sv_matrix *data, int64_t *clusters, int64_t *subgroups,
                       double *probabilities) {
    return sv_hsom_score(hsom, data, clusters, subgroups, probabilities, NULL, NULL);
}

int32_t sv_hsom_cut(const sv_hsom *hsom, const sv_matrix *data, int64_t count, int64_t *groups) {
    SV_TRY(sv_hsom_require_count(hsom, count));
    SV_REQUIRE(groups);
    return sv_hsom_label(hsom, (sv_labelling){data, .count = count, .groups = groups});
}

int32_t sv_hsom_explain(const sv_hsom *hsom, const sv_matrix *data, double *shares) {
    SV_REQUIRE(shares);
    return sv_hsom_label(hsom, (sv_labelling){data, .shares = shares});
}

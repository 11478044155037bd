/* Labelling a whole table. */
#include "base/numbers.h"
#include "hsom/experiment.h"
#include "hsom/hsom.h"

typedef struct labeller {
    const sv_labelling *job;
    sv_team *team;
    sv_judge *judges; /* by worker */
    double stray_distance;
} labeller;

static void record(const labeller *state, int64_t row, sv_verdict verdict, double *sizes) {
    const sv_labelling *job = state->job;
    const double weight = job->weights ? job->weights[row] : 1;
    if (job->subgroups)
        job->subgroups[row] = verdict.subgroup;
    if (job->clusters)
        job->clusters[row] = verdict.subgroup < 0 ? -1 : state->judges->mixture->cluster_of[verdict.subgroup];
    if (job->probabilities)
        job->probabilities[row] = verdict.probability;
    if (job->strays)
        job->strays[row] = weight > 0 && verdict.distance > state->stray_distance;
    if (verdict.subgroup >= 0)
        sizes[verdict.subgroup] += weight;
}

static int32_t label_block(void *context, int64_t first, int64_t end, int worker, double *sizes) {
    const labeller *state = context;
    sv_judge *judge = &state->judges[worker];
    for (; first < end; first += judge->capacity) {
        SV_TRY(sv_team_poll(state->team, worker));
        const int64_t count = sv_min(judge->capacity, end - first);
        sv_judge_rows(judge, state->job->data, NULL, first, count);
        for (int64_t i = 0; i < count; i++)
            record(state, first + i, judge->verdicts[i], sizes);
    }
    return SV_OK;
}

int32_t sv_label_rows(const sv_space *space, const sv_mixture *mixture, sv_team *team,
                      const sv_labelling *job) {
    SV_SCOPED_POOL(pool);
    labeller state = {job, team, SV_NEW(&pool, sv_team_size(team), sv_judge),
                      sv_stray_distance(space->width)};
    sv_totals sizes;
    SV_TRY(sv_totals_init(&sizes, &pool, mixture->subgroups, 0, sv_team_size(team)));
    for (int worker = 0; worker < sv_team_size(team); worker++)
        SV_TRY(sv_judge_init(&state.judges[worker], &pool, space, mixture, job->has_gaps));
    sv_team_stage(team, "labelling rows", 0, 1);
    const double row_work = 100.0 * (double)(space->columns + mixture->subgroups * (space->width + 1));
    SV_TRY(sv_for_blocks(team, job->data->rows, row_work, label_block, &state, &sizes));
    if (job->sizes)
        memcpy(job->sizes, sizes.values, mixture->subgroups * sizeof(double));
    return SV_OK;
}

int32_t sv_hsom_assign(const sv_hsom *hsom, const sv_matrix *data, int64_t *clusters, int64_t *subgroups,
                       double *probabilities) {
    SV_TRY(sv_hsom_require_ready(hsom));
    SV_TRY(sv_matrix_check(data, hsom->schema.columns));
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(hsom->options, sv_work_in_blocks(data->rows), &team));
    sv_labelling job = {
        .data = data, .clusters = clusters, .subgroups = subgroups, .probabilities = probabilities};
    SV_TRY(sv_check_cells(data, &hsom->schema, team, &job.has_gaps));
    return sv_label_rows(&hsom->found.space, &hsom->found.mixture, team, &job);
}

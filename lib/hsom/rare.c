/* A group of a few rows in ten thousand is missing from most samples. Its rows are then far from every node.
 */
#include "base/numbers.h"
#include "hsom/experiment.h"
#include "hsom/judge.h"
#include "hsom/learn.h"

#include <math.h>

enum { ROWS_FROM_GROUP = 2 * SV_MOST_COMPONENTS }; /* enough for a node of any width to live */
#define RARE_SHARE 1e-4                            /* of the table */
#define CLEARANCE 2.5 /* own deviations past the stray distance; a tail cut off there has about 1 */

static bool stands_clear(const sv_node *group, const sv_mixture *mixture, int width) {
    for (const sv_node *node = mixture->nodes; node < mixture->nodes + mixture->subgroups; node++) {
        const double part_beyond = 1 - sv_stray_distance(width) / sv_node_distance(node, width, group->mean);
        if (part_beyond * sv_node_distance(group, width, node->mean) < CLEARANCE)
            return false;
    }
    return true;
}

static bool is_rare_group(const sv_subgroups *found, int64_t index, const sv_mixture *mixture, int width) {
    const sv_node *group = &found->nodes[index];
    if (!stands_clear(group, mixture, width))
        return false;
    for (const sv_node *other = found->nodes; other < found->nodes + found->count; other++)
        if (other != group && !sv_nodes_are_remote(group, other, width) &&
            !stands_clear(other, mixture, width))
            return false;
    return true;
}

/* Lists an even sample of the strays, and writes how many rows of the table each stands for. */
static int64_t sample_strays(const bool *strays, int64_t table_rows, sv_random *random, int64_t *rows,
                             double *stands_for) {
    int64_t seen = 0;
    for (int64_t row = 0; row < table_rows; row++) {
        if (strays[row]) {
            const int64_t place = seen < SV_SAMPLE ? seen : sv_random_below(random, seen + 1);
            if (place < SV_SAMPLE)
                rows[place] = row;
            seen++;
        }
    }
    *stands_for = fmax((double)seen / SV_SAMPLE, 1);
    return sv_min(seen, SV_SAMPLE);
}

int32_t sv_find_rare_groups(sv_trial *trial, sv_pool *pool, const sv_mixture *mixture, const bool *strays) {
    SV_SCOPED_POOL(scratch);
    int64_t *rows = SV_NEW(&scratch, SV_SAMPLE, int64_t);
    SV_TRY(scratch.status);
    sv_random random = sv_random_stream(trial->seed, "strays", 0);
    double stands_for;
    const int64_t count = sample_strays(strays, trial->population->data->rows, &random, rows, &stands_for);
    const double fewest = fmax(SV_HANDFUL, RARE_SHARE * (double)trial->population->usable / stands_for);
    if ((double)count < fewest)
        return SV_OK;

    sv_embedding sample;
    sv_subgroups found;
    SV_TRY(sv_blurred_sample(trial, 0, rows, count, &random, &scratch, &sample));
    SV_TRY(sv_learn(&sample, &(sv_learn_plan){trial->nodes, trial->kernel, trial->team, 0}, &random, &scratch,
                    &found));
    trial->rare_rows = SV_NEW(pool, found.count * ROWS_FROM_GROUP, int64_t);
    SV_TRY(pool->status);
    for (int64_t group = 0; group < found.count; group++) {
        if (found.nodes[group].rows < fewest || !is_rare_group(&found, group, mixture, sample.width))
            continue;
        const int64_t end = trial->rare_count + ROWS_FROM_GROUP;
        for (int64_t i = 0; i < sample.rows && trial->rare_count < end; i++)
            if (found.winners[i] == group)
                trial->rare_rows[trial->rare_count++] = rows[i];
    }
    return SV_OK;
}

/* Each round of sv_sums is one all-reduce. Every rank makes the same collective calls whatever befalls it, so
 * a failure travels with the sums and nobody is left waiting. */
#include <somviz/mpi.h>
#include <somviz/pieces.h>

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MESSAGE_BYTES = 1100 };

/* Counts of ranks, which travel ahead of the sums. */
enum { FAILED, WORKING, COUNTS };

static _Thread_local char message[MESSAGE_BYTES];

typedef struct rank_training {
    sv_map *map;
    MPI_Comm ranks;
    int rank, size;
    int32_t status; /* this rank's own */

    sv_sums *sums;
    double *values;
    int64_t added, maxima;

    double *parcel;
    bool steady; /* the epochs have begun, so every rank knows the parcel's size */
} rank_training;

const char *sv_mpi_last_error(void) {
    return message;
}

static int32_t fail(rank_training *job, int32_t status, const char *cause) {
    if (job->status == SV_OK && status != SV_OK) {
        snprintf(message, sizeof message, "rank %d: %s", job->rank, cause);
        job->status = status;
    }
    return job->status;
}

static bool succeeded(rank_training *job, int32_t status) {
    return fail(job, status, sv_last_error()) == SV_OK;
}

static bool delivered(rank_training *job, int code) {
    if (code != MPI_SUCCESS)
        fail(job, SV_ERROR_IO, "an MPI call failed");
    return code == MPI_SUCCESS;
}

static bool reduce(rank_training *job, void *values, int64_t count, MPI_Datatype type, MPI_Op operation) {
    return delivered(job, MPI_Allreduce(MPI_IN_PLACE, values, (int)count, type, operation, job->ranks));
}

/* Gives every rank the status and the message of the lowest that failed. */
static void share_failure(rank_training *job) {
    int culprit = job->status == SV_OK ? INT_MAX : job->rank;
    if (reduce(job, &culprit, 1, MPI_INT, MPI_MIN) &&
        delivered(job, MPI_Bcast(&job->status, 1, MPI_INT32_T, culprit, job->ranks)))
        delivered(job, MPI_Bcast(message, sizeof message, MPI_CHAR, culprit, job->ranks));
}

static void gather(rank_training *job, const sv_matrix *rows, const double *weights) {
    if (!rows)
        fail(job, SV_ERROR_ARGUMENT, "own_rows is NULL");
    else if (succeeded(job, sv_sums_create(job->map, rows->columns, &job->sums)) &&
             succeeded(job, sv_sums_add(job->sums, rows, weights)))
        succeeded(job, sv_sums_values(job->sums, &job->values, &job->added, &job->maxima));
}

/* FNV-1a, with the text's closing zero. */
static uint32_t hash_text(uint32_t hash, const char *text) {
    for (size_t i = 0; text && i <= strlen(text); i++)
        hash = (hash ^ (unsigned char)text[i]) * 16777619U;
    return hash;
}

/* The same for maps with the same options, columns and epochs. Weights may differ by rounding between
 * processors. */
static int64_t fingerprint(const rank_training *job) {
    uint32_t hash = (uint32_t)(2 * sv_map_epochs(job->map) + sv_map_is_ready(job->map));
    for (int64_t index = 0; index < sv_option_count(); index++) {
        const char *name = sv_option_info(index, "name");
        if (strcmp(name, "threads") != 0 && strcmp(name, "kernel") != 0)
            hash = hash_text(hash, sv_map_option(job->map, name));
    }
    const sv_schema *schema = sv_map_schema(job->map);
    for (int64_t column = 0; column < sv_schema_columns(schema); column++) {
        hash = hash_text(hash_text(hash, sv_schema_name(schema, column)), sv_schema_kind(schema, column));
        for (int64_t level = 0; level < sv_schema_levels(schema, column); level++)
            hash = hash_text(hash, sv_schema_level(schema, column, level));
    }
    return (job->added & INT_MAX) << 32 | hash;
}

/* The set-up rounds differ in size, so until the epochs begin the ranks first check that theirs agree. */
static bool agree_on_parcel(rank_training *job) {
    if (job->added > INT_MAX - COUNTS)
        fail(job, SV_ERROR_LIMIT, "the map is too large for one MPI message");
    free(job->parcel);
    job->parcel = job->status == SV_OK ? calloc(COUNTS + job->added, sizeof(double)) : NULL;
    if (!job->parcel)
        fail(job, SV_ERROR_MEMORY, "out of memory for the sums");
    const int64_t shape = fingerprint(job);
    int64_t most[] = {job->status != SV_OK, shape, -shape};
    if (!reduce(job, most, 3, MPI_INT64_T, MPI_MAX))
        return false;
    if (!most[0] && most[1] != -most[2])
        fail(job, SV_ERROR_STATE, "the ranks' options, columns or maps differ");
    if (most[0] || job->status != SV_OK) {
        share_failure(job);
        return false;
    }
    job->steady = sv_map_is_ready(job->map);
    return true;
}

/* Returns whether there is a round to apply. */
static bool exchange(rank_training *job, bool working) {
    if ((!job->steady && !agree_on_parcel(job)) || !job->parcel)
        return false;
    const size_t bytes = job->added * sizeof(double);
    job->parcel[FAILED] = job->status != SV_OK;
    job->parcel[WORKING] = working;
    if (working && job->status == SV_OK)
        memcpy(job->parcel + COUNTS, job->values, bytes);
    if (!reduce(job, job->parcel, COUNTS + job->added, MPI_DOUBLE, MPI_SUM))
        return false;
    if (job->parcel[FAILED] == 0 && job->parcel[WORKING] > 0 && job->parcel[WORKING] < job->size)
        fail(job, SV_ERROR_STATE, "the ranks' maps differ: some have finished, and some have not");
    if (job->parcel[FAILED] > 0 || job->status != SV_OK) {
        share_failure(job);
        return false;
    }
    if (working)
        memcpy(job->values, job->parcel + COUNTS, bytes);
    return working &&
           (job->maxima == 0 || reduce(job, job->values + job->added, job->maxima, MPI_DOUBLE, MPI_MAX));
}

int32_t sv_mpi_train(sv_map *map, const sv_matrix *own_rows, const double *row_weights, MPI_Comm ranks) {
    rank_training job = {.map = map, .ranks = ranks};
    if (!delivered(&job, MPI_Comm_rank(ranks, &job.rank)) ||
        !delivered(&job, MPI_Comm_size(ranks, &job.size)))
        return job.status;
    const char *stop_after = sv_map_option(map, "stop_after");
    const int64_t before = sv_map_epochs(map), pause = stop_after ? strtoll(stop_after, NULL, 10) : INT64_MAX;

    /* The last exchange carries no sums: it confirms that every rank has finished. */
    for (bool more = true; more;) {
        const int64_t trained = sv_map_epochs(map) - before;
        const bool working = trained == 0 || (trained < pause && !sv_map_is_finished(map));
        if (working && job.status == SV_OK)
            gather(&job, own_rows, row_weights);
        more = exchange(&job, working);
        if (more)
            succeeded(&job, sv_sums_apply(job.sums, map));
        sv_sums_destroy(job.sums);
        job.sums = NULL;
    }
    free(job.parcel);
    return job.status;
}

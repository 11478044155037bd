/* Run by mpirun: the ranks' map against the one that a single process trains. Check forks, which MPI forbids.
 */
#include <somviz/mpi.h>
#include <somviz/somviz.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROWS = 900, COLUMNS = 5, MOST_WEIGHTS = 5000 };

#define EXPECT(condition) expect((condition), #condition, __LINE__)

static double cells[ROWS * COLUMNS];
static int rank, ranks, reductions;

/* MPI's profiling interface lets the test count the library's all-reduces. */
int MPI_Allreduce(const void *sendbuf, void *recvbuf, int count, MPI_Datatype datatype, MPI_Op op,
                  MPI_Comm comm) {
    reductions++;
    return PMPI_Allreduce(sendbuf, recvbuf, count, datatype, op, comm);
}

static void expect(int holds, const char *condition, int line) {
    if (!holds) {
        fprintf(stderr, "rank %d, line %d: %s (%s; %s)\n", rank, line, condition, sv_last_error(),
                sv_mpi_last_error());
        MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    }
}

static sv_map *new_map(const char *algorithm, const char *name, const char *value) {
    sv_options *options = NULL;
    sv_map *map = NULL;
    EXPECT(!sv_options_create(&options) && !sv_options_set(options, "algorithm", algorithm) &&
           !sv_options_set(options, name, value) && !sv_map_create(options, &map));
    sv_options_destroy(options);
    return map;
}

/* Uneven shares with different ranges. Of three ranks, the first has no rows. */
static sv_matrix own_rows(void) {
    static const int64_t cuts[3][4] = {{0, ROWS}, {0, 200, ROWS}, {0, 0, 333, ROWS}};
    const int64_t *own = &cuts[ranks - 1][rank];
    return (sv_matrix)SV_MATRIX_F64(cells + own[0] * COLUMNS, own[1] - own[0], COLUMNS);
}

static void check_against_one_process(const char *algorithm, const char *scale) {
    const sv_matrix all = SV_MATRIX_F64(cells, ROWS, COLUMNS), own = own_rows();
    sv_map *alone = new_map(algorithm, "scale", scale), *together = new_map(algorithm, "scale", scale);
    EXPECT(sv_train_batch(alone, &all, NULL) == SV_OK);
    EXPECT(sv_mpi_train(together, &own, NULL, MPI_COMM_WORLD) == SV_OK);
    EXPECT(sv_map_epochs(together) == sv_map_epochs(alone) && sv_map_units(together) == sv_map_units(alone));
    EXPECT(sv_map_units(alone) * COLUMNS <= MOST_WEIGHTS);
    double expected[MOST_WEIGHTS] = {0}, weights[MOST_WEIGHTS] = {0};
    EXPECT(!sv_map_weights(alone, expected) && !sv_map_weights(together, weights));
    for (int i = 0; i < MOST_WEIGHTS; i++)
        EXPECT(fabs(weights[i] - expected[i]) < 1e-4);
    sv_map_destroy(alone);
    sv_map_destroy(together);
}

static int reductions_for(const char *epochs) {
    const sv_matrix own = own_rows();
    sv_map *map = new_map("som", "stop_after", epochs);
    reductions = 0;
    EXPECT(sv_mpi_train(map, &own, NULL, MPI_COMM_WORLD) == SV_OK);
    sv_map_destroy(map);
    return reductions;
}

static void check_that_a_failure_reaches_every_rank(void) {
    sv_matrix own = own_rows();
    sv_map *map = new_map("som", "seed", "0");
    char culprit[32];
    snprintf(culprit, sizeof culprit, "rank %d: ", ranks - 1);
    cells[ROWS * COLUMNS - 1] = INFINITY;
    EXPECT(sv_mpi_train(map, &own, NULL, MPI_COMM_WORLD) == SV_ERROR_DATA);
    EXPECT(strstr(sv_mpi_last_error(), culprit) && strstr(sv_mpi_last_error(), "infinity"));
    cells[ROWS * COLUMNS - 1] = 0;
    if (ranks > 1) {
        own.columns -= rank == 0;
        EXPECT(sv_mpi_train(map, &own, NULL, MPI_COMM_WORLD) == SV_ERROR_STATE);
        own = own_rows();
        sv_map *unlike = new_map("som", "grid", rank == 0 ? "6x4" : "4x6");
        EXPECT(sv_mpi_train(unlike, &own, NULL, MPI_COMM_WORLD) == SV_ERROR_STATE);
        sv_map_destroy(unlike);
    }
    EXPECT(sv_mpi_train(map, &own, NULL, MPI_COMM_WORLD) == SV_OK);
    sv_map_destroy(map);
}

int main(int argc, char **argv) {
    int threading;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    for (int i = 0; i < ROWS * COLUMNS; i++)
        cells[i] = sin(0.37 * i * i) + 1e-3 * i * (i % COLUMNS - 2);
    cells[7] = NAN;

    check_against_one_process("pposom", "minmax");
    check_against_one_process("pposom", "robust");
    check_against_one_process("som", "zscore");
    EXPECT(reductions_for("12") - reductions_for("2") == 10);
    check_that_a_failure_reaches_every_rank();
    MPI_Finalize();
    return EXIT_SUCCESS;
}

/* The host's thread counts outlast a call, with each of OpenBLAS's three builds. */
#include "support/maps.h"

#include <stdlib.h>

int openblas_get_parallel(void);
int openblas_get_num_threads(void);
void openblas_set_num_threads(int threads);
__attribute__((weak)) int omp_get_max_threads(void);
__attribute__((weak)) void omp_set_num_threads(int threads);

enum { SERIAL, PTHREAD, OPENMP };

TEST_EACH(a_fit_leaves_the_hosts_settings, 2) {
    const char *asked = getenv("OPENBLAS_PARALLEL");
    const int build = openblas_get_parallel(), own = 1 + each;
    if (asked)
        ck_assert_int_eq(build, strtol(asked, NULL, 10));
    openblas_set_num_threads(own);
    if (build == OPENMP)
        omp_set_num_threads(5);
    const labelled_rows rows = blobs(2000, 40, 3, 10, 1);
    const sv_map *map = map_trained_on(&rows.matrix, "algorithm=som grid=8x8 epochs=2 kernel=blas threads=3");
    if (build == OPENMP)
        ck_assert_int_eq(omp_get_max_threads(), 5);
    ck_assert_int_eq(openblas_get_num_threads(), build == SERIAL ? 1 : own);
    assert_same_weights(
        map, map_trained_on(&rows.matrix, "algorithm=som grid=8x8 epochs=2 kernel=blas threads=1"), 0);
}

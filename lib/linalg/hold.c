#include "linalg/hold.h"

#include <cblas.h>
#include <pthread.h>
#include <stdbool.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int holders, hosts_threads;
static _Thread_local int hosts_openmp_threads;

/* These are there if OpenBLAS was built with OpenMP. */
__attribute__((weak)) int omp_get_max_threads(void);
__attribute__((weak)) void omp_set_num_threads(int threads);

static bool uses_openmp(void) {
    return openblas_get_parallel() == OPENBLAS_OPENMP && omp_get_max_threads && omp_set_num_threads;
}

static void before_fork(void) {
    pthread_mutex_lock(&lock);
}

static void after_fork_in_parent(void) {
    pthread_mutex_unlock(&lock);
}

/* The holders were other threads, and a child has none. */
static void after_fork_in_child(void) {
    holders = 0;
    pthread_mutex_unlock(&lock);
}

static void watch_forks(void) {
    pthread_atfork(before_fork, after_fork_in_parent, after_fork_in_child);
}

/* The serial build is unsafe for concurrent callers, so it keeps the lock. The others have one setting for
 * the process. The OpenMP build also follows each thread's own, and overwrites the caller's with the
 * process's. */
void sv_blas_hold(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_forks);
    pthread_mutex_lock(&lock);
    if (openblas_get_parallel() == OPENBLAS_SEQUENTIAL)
        return;
    if (uses_openmp())
        hosts_openmp_threads = omp_get_max_threads();
    if (holders++ == 0 && (hosts_threads = openblas_get_num_threads()) > 1)
        openblas_set_num_threads(1);
    if (uses_openmp())
        omp_set_num_threads(1);
    pthread_mutex_unlock(&lock);
}

void sv_blas_release(void) {
    if (openblas_get_parallel() != OPENBLAS_SEQUENTIAL) {
        pthread_mutex_lock(&lock);
        if (--holders == 0 && hosts_threads > 1)
            openblas_set_num_threads(hosts_threads);
        if (uses_openmp())
            omp_set_num_threads(hosts_openmp_threads);
    }
    pthread_mutex_unlock(&lock);
}

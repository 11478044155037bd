#include "base/machine.h"

#include "base/cgroup.h"

#include <fcntl.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static sv_quota quota;

static void read_quota(void) {
    quota = sv_cgroup_quota("");
}

static sv_quota container_quota(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_quota);
    return quota;
}

double sv_usable_cores(void) {
    cpu_set_t cores;
    const long allowed =
        sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : sysconf(_SC_NPROCESSORS_ONLN);
    return fmin((double)allowed, ceil(container_quota().cores));
}

double sv_usable_memory(void) {
    return fmin((double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE), container_quota().bytes);
}

static double limit_of(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? (double)limit.rlim_cur
                                                                               : INFINITY;
}

double sv_address_limit(void) {
    return fmin(limit_of(RLIMIT_AS), limit_of(RLIMIT_DATA));
}

double sv_address_room(void) {
    if (isinf(sv_address_limit()))
        return INFINITY;
    enum { ALL_PAGES = 0, DATA_PAGES = 5 };
    char text[256] = "", *at = text;
    const int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file >= 0) {
        if (read(file, text, sizeof text - 1) < 0)
            text[0] = '\0';
        close(file);
    }
    double taken[DATA_PAGES + 1];
    for (int field = 0; field <= DATA_PAGES; field++)
        taken[field] = (double)strtoll(at, &at, 10) * (double)sysconf(_SC_PAGESIZE);
    return fmin(limit_of(RLIMIT_AS) - taken[ALL_PAGES], limit_of(RLIMIT_DATA) - taken[DATA_PAGES]);
}

/* From the start of its first page, so that the allocator's mapping stays in one piece and can be moved. */
void sv_prepare_to_fill(void *block, double bytes) {
    const size_t lead = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
    if (bytes >= 0x1p23)
        madvise((char *)block - lead, lead + (size_t)bytes, MADV_HUGEPAGE);
}

/* The limits of Linux's control groups, versions 1 and 2, which containers and batch schedulers set. */
#ifndef SV_BASE_CGROUP_H
#define SV_BASE_CGROUP_H

/* Each is infinite where nothing limits it. */
typedef struct sv_quota {
    double cores, bytes;
} sv_quota;

/* The tightest limits of this process's groups and of those above them. `root` comes before every path. */
sv_quota sv_cgroup_quota(const char *root);

#endif

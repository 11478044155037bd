/* Control groups, from files laid out as the kernel lays them out, and limits on the address space. */
#include "base/cgroup.h"
#include "base/machine.h"
#include "base/team.h"
#include "support/maps.h"

#include <string.h>
#include <sys/stat.h>

#define V2 "30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n"
#define NO_V1_LIMIT "9223372036854771712\n"

static void put(const char *path, const char *text) {
    for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
        mkdir(text_of("%.*s", (int)(slash - path), path), 0700);
    OK(sv_write_file(path, text, (int64_t)strlen(text)));
}

static void join(const char *mounts, const char *groups) {
    put("proc/self/mountinfo", text_of("22 1 8:1 / / rw - ext4 /dev/sda1 rw\n%s", mounts));
    put("proc/self/cgroup", groups);
}

static void expect_quota(double cores, double bytes) {
    const sv_quota quota = sv_cgroup_quota(".");
    ck_assert_double_eq(quota.cores, cores);
    ck_assert_double_eq(quota.bytes, bytes);
}

TEST(without_groups_or_limits_nothing_is_limited) {
    expect_quota(INFINITY, INFINITY);
    join(V2, "0::/\n");
    expect_quota(INFINITY, INFINITY);
    put("sys/fs/cgroup/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/memory.max", "max\n");
    expect_quota(INFINITY, INFINITY);
    join("1 - cgroup2\n - cgroup a b\n" V2, "\n0\n0:\n");
    expect_quota(INFINITY, INFINITY);
}

TEST(a_container_of_version_2_sees_its_group_as_the_top) {
    join(V2, "0::/\n");
    put("sys/fs/cgroup/cpu.max", "150000 100000\n");
    put("sys/fs/cgroup/memory.max", "536870912\n");
    expect_quota(1.5, 536870912);
}

TEST(the_tightest_limit_at_any_level_holds) {
    join(V2, "0::/batch/job:7/step\n");
    put("sys/fs/cgroup/batch/cpu.max", "200000 50000\n");
    put("sys/fs/cgroup/batch/memory.max", "9000\n");
    put("sys/fs/cgroup/batch/job:7/cpu.max", "800000 100000\n");
    put("sys/fs/cgroup/batch/job:7/step/cpu.max", "max 100000\n");
    put("sys/fs/cgroup/batch/job:7/step/memory.max", "5000\n");
    put("sys/fs/cgroup/batch/other/memory.max", "1\n");
    put("sys/fs/memory.max", "1\n");
    expect_quota(4, 5000);
}

TEST(version_1_has_a_hierarchy_for_each_controller) {
    join("31 25 0:27 / /cg/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct\n"
         "32 25 0:28 / /cg/cpuset rw - cgroup cgroup rw,cpuset\n"
         "33 25 0:29 / /cg/memory rw - cgroup cgroup rw,memory\n"
         "34 25 0:30 / /cg/unified rw - cgroup2 cgroup2 rw\n",
         "5:cpuset:/other\n4:memory:/user/job\n3:cpu,cpuacct:/job\n1:name=systemd:/other\n0::/other\n");
    put("cg/cpu,cpuacct/cpu.cfs_quota_us", "-1\n");
    put("cg/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
    put("cg/cpu,cpuacct/job/cpu.cfs_quota_us", "50000\n");
    put("cg/cpu,cpuacct/job/cpu.cfs_period_us", "100000\n");
    put("cg/cpu,cpuacct/other/cpu.cfs_quota_us", "1000\n");
    put("cg/cpu,cpuacct/other/cpu.cfs_period_us", "100000\n");
    put("cg/memory/user/memory.limit_in_bytes", "4096\n");
    put("cg/memory/user/job/memory.limit_in_bytes", NO_V1_LIMIT);
    put("cg/memory/job/memory.limit_in_bytes", "1\n");
    expect_quota(0.5, 4096);
}

TEST(a_mount_may_show_only_part_of_the_hierarchy) {
    const char *mounts = "33 25 0:29 /docker/a\\134b /my\\040groups ro - cgroup cgroup rw,memory\n";
    put("my groups/memory.limit_in_bytes", "8192\n");
    put("my groups/inner/memory.limit_in_bytes", "4096\n");
    join(mounts, "4:memory:/docker/a\\b\n");
    expect_quota(INFINITY, 8192);
    join(mounts, "4:memory:/docker/a\\b/inner\n");
    expect_quota(INFINITY, 4096);
    join(mounts, "4:memory:/docker/a\\bc\n");
    expect_quota(INFINITY, INFINITY);
}

TEST(a_group_outside_the_namespace_does_not_take_its_limits) {
    join(V2, "0::/../elsewhere\n");
    put("sys/fs/cgroup/memory.max", "8192\n");
    expect_quota(INFINITY, INFINITY);
}

TEST(the_team_and_the_memory_check_keep_within_this_machine) {
    const sv_quota quota = sv_cgroup_quota("");
    ck_assert(sv_usable_cores() <= ceil(quota.cores) && sv_usable_memory() <= quota.bytes);
    SV_SCOPED_TEAM(team);
    OK(sv_team_start(NULL, 1e12, &team));
    ck_assert_int_eq(sv_team_size(team), (int)sv_usable_cores());
    OK(sv_check_memory(sv_usable_memory(), "all"));
    FAILS(sv_check_memory(sv_usable_memory() + 1, "more"), SV_ERROR_MEMORY, "this process may use");
}

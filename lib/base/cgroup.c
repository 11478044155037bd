#include "base/cgroup.h"

#include "base/text.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A line of mountinfo: the group `top` appears at the folder `point`. */
typedef struct mount {
    const char *top, *point, *type, *controllers;
} mount;

static FILE *open_in(const char *folder, const char *name) {
    char path[PATH_MAX];
    return sv_format(path, sizeof path, "%s/%s", folder, name) < PATH_MAX ? fopen(path, "re") : NULL;
}

/* The number at a place in a file's first line. NaN for "max", for -1 and for a file that is not there. */
static double number_in(const char *folder, const char *name, int place) {
    char line[64], *rest = NULL, *word = NULL;
    FILE *file = open_in(folder, name);
    if (file) {
        rest = fgets(line, sizeof line, file);
        fclose(file);
    }
    for (; place >= 0; place--)
        word = strsep(&rest, " \n");
    double number;
    return word && sv_parse_real(word, &number) && number > 0 ? number : NAN;
}

/* A folder has the files of one version, and only of its own controllers. fmin passes over a NaN. */
static void tighten(sv_quota *quota, const char *folder) {
    const double cores =
        fmin(number_in(folder, "cpu.max", 0) / number_in(folder, "cpu.max", 1),
             number_in(folder, "cpu.cfs_quota_us", 0) / number_in(folder, "cpu.cfs_period_us", 0));
    const double bytes =
        fmin(number_in(folder, "memory.max", 0), number_in(folder, "memory.limit_in_bytes", 0));
    *quota = (sv_quota){fmin(quota->cores, cores), fmin(quota->bytes, bytes)};
}

/* From the group's own folder up to the mount's. A group that lies outside the mount cannot be read. */
static void climb(sv_quota *quota, const char *root, const mount *mounted, const char *group) {
    const size_t shared = strcmp(mounted->top, "/") == 0 ? 0 : strlen(mounted->top);
    if (strncmp(group, mounted->top, shared) != 0 || !strchr("/", group[shared]) || strstr(group, "/.."))
        return;
    char folder[PATH_MAX];
    if (sv_format(folder, sizeof folder, "%s%s%s/", root, mounted->point, group + shared) >= PATH_MAX)
        return;
    for (char *slash; (slash = strrchr(folder + strlen(root) + strlen(mounted->point), '/'));) {
        *slash = '\0';
        tighten(quota, folder);
    }
}

/* Version 2 has one hierarchy, and names no controllers. */
static bool holds_limits(const mount *mounted, const char *controllers) {
    if (strcmp(mounted->type, "cgroup2") == 0)
        return !*controllers;
    static const char *const limiting[] = {"cpu", "memory"};
    for (int i = 0; i < 2; i++)
        if (sv_word_index(controllers, ',', limiting[i]) >= 0 &&
            sv_word_index(mounted->controllers, ',', limiting[i]) >= 0)
            return true;
    return false;
}

/* Lines of "NUMBER:CONTROLLERS:GROUP". */
static void read_groups(sv_quota *quota, const char *root, const mount *mounted) {
    FILE *file = open_in(root, "proc/self/cgroup");
    if (!file)
        return;
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, file) > 0;) {
        char *rest = line;
        strsep(&rest, ":");
        const char *controllers = strsep(&rest, ":"), *group = strsep(&rest, "\n");
        if (group && holds_limits(mounted, controllers))
            climb(quota, root, mounted, group);
    }
    free(line);
    fclose(file);
}

/* The kernel writes white space and backslashes in octal, as \040. */
static char *unescape(char *path) {
    for (char *at = path; (at = strchr(at, '\\')) && strspn(at + 1, "01234567") >= 3; at++) {
        *at = (char)((at[1] - '0') << 6 | (at[2] - '0') << 3 | (at[3] - '0'));
        memmove(at + 1, at + 4, strlen(at + 4) + 1);
    }
    return path;
}

/* "ID PARENT DEVICE TOP POINT OPTIONS [TAGS] - TYPE SOURCE CONTROLLERS" */
static bool parse_mount(char *line, mount *mounted) {
    char *tail = strstr(line, " - cgroup"), *fields[5];
    if (!tail)
        return false;
    tail += strlen(" - ");
    mounted->type = strsep(&tail, " ");
    strsep(&tail, " ");
    mounted->controllers = strsep(&tail, "\n");
    for (int field = 0; field < 5; field++)
        fields[field] = strsep(&line, " ");
    if (!mounted->controllers || !fields[4])
        return false;
    mounted->top = unescape(fields[3]);
    mounted->point = unescape(fields[4]);
    return true;
}

sv_quota sv_cgroup_quota(const char *root) {
    sv_quota quota = {INFINITY, INFINITY};
    FILE *file = open_in(root, "proc/self/mountinfo");
    if (!file)
        return quota;
    char *line = NULL;
    mount mounted;
    for (size_t size = 0; getline(&line, &size, file) > 0;)
        if (parse_mount(line, &mounted))
            read_groups(&quota, root, &mounted);
    free(line);
    fclose(file);
    return quota;
}

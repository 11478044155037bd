#include "base/pool.h"
#include "base/text.h"

#include <somviz/output.h>

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { MOST_LINKS = 40, MOST_ACL_BYTES = 4096 };

struct sv_output {
    FILE *file;
    int failure; /* the errno of the first write that failed */
    char destination[PATH_MAX];
    char temporary[PATH_MAX + 64]; /* empty when there is none to remove */
};

static int32_t cannot_write(const char *path, int cause) {
    return SV_FAIL(SV_ERROR_IO, "cannot write %s: %s", path, strerror(cause));
}

/* With its last slash. */
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash + 1 - path) : 0;
}

/* Moves the destination to the end of any symbolic links, where there need be no file yet. Sets errno. */
static bool follow_links(char destination[PATH_MAX]) {
    for (int links = 0; links <= MOST_LINKS; links++) {
        char next[PATH_MAX];
        const ssize_t length = readlink(destination, next, sizeof next);
        if (length < 0)
            return errno == EINVAL || errno == ENOENT;
        const int folder = next[0] == '/' ? 0 : folder_length(destination);
        errno = ENAMETOOLONG;
        if (sv_format(destination + folder, PATH_MAX - folder, "%.*s", (int)length, next) >=
            PATH_MAX - folder)
            return false;
    }
    errno = ELOOP;
    return false;
}

/* Only root may give a file away, and others only to a group of their own. A group that takes the earlier
 * one's place gets no more than everyone had. */
static void copy_access(int descriptor, const char *path, const struct stat *earlier) {
    static const char acl_name[] = "system.posix_acl_access";
    char acl[MOST_ACL_BYTES];
    const ssize_t acl_size = getxattr(path, acl_name, acl, sizeof acl);
    if (acl_size > 0)
        fsetxattr(descriptor, acl_name, acl, acl_size, 0);
    else
        fremovexattr(descriptor, acl_name); /* one that the folder handed down */
    const bool has_group = fchown(descriptor, earlier->st_uid, earlier->st_gid) == 0 ||
                           fchown(descriptor, (uid_t)-1, earlier->st_gid) == 0;
    fchmod(descriptor, earlier->st_mode & (has_group ? 0777 : 0707 | (earlier->st_mode & 07) << 3));
}

/* A rename survives a crash only once its folder is on disk. Returns an errno, but none for a folder that
 * cannot be opened for reading or a file system that does not sync folders. */
static int sync_folder(const char *destination) {
    char folder[PATH_MAX];
    sv_format(folder, sizeof folder, "%.*s.", folder_length(destination), destination);
    const int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0)
        return 0;
    const int failure = fsync(descriptor) == 0 || errno == EINVAL || errno == ENOTSUP ? 0 : errno;
    close(descriptor);
    return failure;
}

static int open_beside(sv_output *output, mode_t mode) {
    static atomic_uint serial;
    const int folder = folder_length(output->destination);
    int descriptor;
    do {
        sv_format(output->temporary, sizeof output->temporary, "%.*s.somviz-%d-%u.tmp", folder,
                  output->destination, (int)getpid(), serial++);
        descriptor = open(output->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    } while (descriptor < 0 && errno == EEXIST);
    if (descriptor < 0)
        output->temporary[0] = '\0';
    return descriptor;
}

/* Returns a descriptor, or -1 with errno set. */
static int open_for(sv_output *output, const char *path) {
    struct stat earlier;
    sv_format(output->destination, sizeof output->destination, "%s", path);
    if (stat(path, &earlier) != 0)
        return errno == ENOENT && *path && follow_links(output->destination) ? open_beside(output, 0666) : -1;
    if (!S_ISREG(earlier.st_mode))
        return open(path, O_WRONLY | O_CLOEXEC);
    if (access(path, W_OK) != 0 || !realpath(path, output->destination))
        return -1;
    const int descriptor = open_beside(output, 0600);
    if (descriptor >= 0)
        copy_access(descriptor, path, &earlier);
    return descriptor;
}

int32_t sv_output_create(const char *path, sv_output **output) {
    SV_REQUIRE(output);
    *output = NULL;
    SV_REQUIRE(path);
    sv_output *made = NULL;
    SV_TRY(sv_resize(&made, 1, sizeof *made));
    *made = (sv_output){0};
    const int descriptor = open_for(made, path);
    made->file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!made->file) {
        const int32_t status = cannot_write(path, errno);
        if (descriptor >= 0)
            close(descriptor);
        sv_output_destroy(made);
        return status;
    }
    *output = made;
    return SV_OK;
}

static int32_t check_open(const sv_output *output) {
    SV_REQUIRE(output);
    if (output->failure)
        return cannot_write(output->destination, output->failure);
    return output->file ? SV_OK : SV_FAIL(SV_ERROR_STATE, "%s is already committed", output->destination);
}

int32_t sv_output_write(sv_output *output, const void *bytes, int64_t size) {
    SV_TRY(check_open(output));
    if (size < 0 || (size > 0 && !bytes))
        return SV_FAIL(SV_ERROR_ARGUMENT, "bytes is NULL, or size is negative");
    if (size > 0 && fwrite(bytes, 1, size, output->file) != (size_t)size)
        output->failure = errno;
    return check_open(output);
}

int32_t sv_output_commit(sv_output *output) {
    SV_TRY(check_open(output));
    const bool beside = output->temporary[0];
    if (fflush(output->file) != 0 || (beside && fsync(fileno(output->file)) != 0))
        output->failure = errno;
    if (fclose(output->file) != 0 && !output->failure)
        output->failure = errno;
    output->file = NULL;
    if (!output->failure && beside && rename(output->temporary, output->destination) != 0)
        output->failure = errno;
    if (output->failure)
        return cannot_write(output->destination, output->failure);
    output->temporary[0] = '\0';
    output->failure = beside ? sync_folder(output->destination) : 0;
    return output->failure ? cannot_write(output->destination, output->failure) : SV_OK;
}

void sv_output_destroy(sv_output *output) {
    if (!output)
        return;
    if (output->file)
        fclose(output->file);
    if (output->temporary[0])
        unlink(output->temporary);
    free(output);
}

int32_t sv_write_file(const char *path, const void *bytes, int64_t size) {
    sv_output *output;
    SV_TRY(sv_output_create(path, &output));
    int32_t status = sv_output_write(output, bytes, size);
    if (status == SV_OK)
        status = sv_output_commit(output);
    sv_output_destroy(output);
    return status;
}

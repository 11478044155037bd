/* Files are written whole or not at all. */
#include "support/testing.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { LARGE = 100000 };

static const char *contents(const char *path) {
    char *text = ARRAY(LARGE + 1, char);
    FILE *file = fopen(path, "r");
    ck_assert_ptr_nonnull(file);
    text[fread(text, 1, LARGE, file)] = '\0';
    fclose(file);
    return text;
}

static int temporary_files(void) {
    glob_t found = {0};
    glob(".somviz-*", 0, NULL, &found);
    const int count = (int)found.gl_pathc;
    globfree(&found);
    return count;
}

TEST(a_file_appears_only_when_committed) {
    OK(sv_write_file("file", "earlier", 7));
    sv_output *output;
    OK(sv_output_create("file", &output));
    OK(sv_output_write(output, "la", 2));
    OK(sv_output_write(output, "ter", 3));
    ck_assert_str_eq(contents("file"), "earlier");
    OK(sv_output_commit(output));
    FAILS(sv_output_write(output, "!", 1), SV_ERROR_STATE, "already committed");
    sv_output_destroy(output);
    ck_assert_str_eq(contents("file"), "later");
    ck_assert_int_eq(temporary_files(), 0);
}

TEST(an_abandoned_file_leaves_nothing) {
    sv_output *output;
    OK(sv_output_create("file", &output));
    ck_assert_int_eq(temporary_files(), 1);
    sv_output_destroy(output);
    ck_assert_int_eq(temporary_files(), 0);
    ck_assert_int_ne(access("file", F_OK), 0);
}

/* The first size fails when it is flushed, and the second when it is written. */
TEST_EACH(a_full_disk_keeps_the_earlier_file, 2) {
    OK(sv_write_file("file", "earlier", 7));
    const char *bytes = ARRAY(LARGE, char);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    const int32_t status = sv_write_file("file", bytes, each == 0 ? 200 : LARGE);
    setrlimit(RLIMIT_FSIZE, &usual); /* Check keeps its own notes in a file */
    FAILS(status, SV_ERROR_IO, "file: File too large");
    ck_assert_str_eq(contents("file"), "earlier");
    ck_assert_int_eq(temporary_files(), 0);
}

TEST(a_kill_while_writing_keeps_the_earlier_file) {
    OK(sv_write_file("file", "earlier", 7));
    const char *bytes = ARRAY(LARGE, char);
    const pid_t child = fork();
    if (child == 0) {
        sv_output *output;
        if (sv_output_create("file", &output) == SV_OK && sv_output_write(output, bytes, LARGE) == SV_OK)
            raise(SIGKILL);
        _exit(1);
    }
    int ending;
    waitpid(child, &ending, 0);
    ck_assert(WIFSIGNALED(ending));
    ck_assert_str_eq(contents("file"), "earlier");
}

TEST(a_link_is_followed_and_permissions_are_kept) {
    OK(sv_write_file("file", "earlier", 7));
    ck_assert(chmod("file", 0640) == 0 && symlink("file", "link") == 0);
    OK(sv_write_file("link", "later", 5));
    struct stat status;
    ck_assert(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    ck_assert(stat("file", &status) == 0 && (status.st_mode & 0777) == 0640);
    ck_assert_str_eq(contents("file"), "later");
}

TEST(links_are_followed_to_a_file_that_is_not_there_yet) {
    ck_assert(mkdir("a", 0700) == 0 && mkdir("a/b", 0700) == 0);
    ck_assert(symlink("a/link", "link") == 0 && symlink("b/file", "a/link") == 0);
    OK(sv_write_file("link", "first", 5));
    struct stat status;
    ck_assert(lstat("link", &status) == 0 && S_ISLNK(status.st_mode));
    ck_assert_str_eq(contents("a/b/file"), "first");
    ck_assert(symlink("loop", "loop") == 0 && symlink("absent/file", "astray") == 0);
    FAILS(sv_write_file("loop", "", 0), SV_ERROR_IO, "cannot write loop");
    FAILS(sv_write_file("astray", "", 0), SV_ERROR_IO, "astray: No such file");
}

/* Without root, only the group can differ from a new file's. */
TEST(the_owner_and_the_group_are_kept) {
    gid_t groups[256];
    const int count = getgroups(SV_COUNT(groups), groups);
    const uid_t owner = geteuid() == 0 ? 1234 : geteuid();
    const gid_t group = geteuid() == 0 ? 4321 : count > 0 ? groups[count - 1] : getegid();
    OK(sv_write_file("file", "earlier", 7));
    ck_assert(chown("file", owner, group) == 0 && chmod("file", 0660) == 0);
    OK(sv_write_file("file", "later", 5));
    struct stat status;
    ck_assert(stat("file", &status) == 0 && status.st_uid == owner && status.st_gid == group);
    ck_assert_int_eq(status.st_mode & 0777, 0660);
}

TEST(an_access_list_is_kept) {
    /* A version, and then the owner, the caller by name, the group, the mask and everyone else. */
    const uint32_t list[] = {2, 0x60001, ~0U, 0x40002, geteuid(), 0x4, ~0U, 0x40010, ~0U, 0x20, ~0U};
    uint32_t kept[SV_COUNT(list)];
    OK(sv_write_file("file", "earlier", 7));
    const bool has_list = setxattr("file", "system.posix_acl_access", list, sizeof list, 0) == 0;
    ck_assert(has_list || errno == ENOTSUP);
    OK(sv_write_file("file", "later", 5));
    ck_assert_int_eq(getxattr("file", "system.posix_acl_access", kept, sizeof kept),
                     has_list ? (ssize_t)sizeof list : -1);
    ck_assert_mem_eq(kept, list, has_list ? sizeof list : 0);
}

static ino_t synced_folder;
static bool was_renamed;
static int folder_failure;

/* Takes the place of the C library's. */
int fsync(int descriptor) { // NOLINT(readability-inconsistent-declaration-parameter-name)
    struct stat status;
    if (fstat(descriptor, &status) != 0 || !S_ISDIR(status.st_mode))
        return (int)syscall(SYS_fsync, descriptor);
    synced_folder = status.st_ino;
    was_renamed = access("folder/file", F_OK) == 0;
    errno = folder_failure;
    return folder_failure ? -1 : 0;
}

TEST(the_folder_is_synced_after_the_rename) {
    struct stat folder;
    ck_assert(mkdir("folder", 0700) == 0 && stat("folder", &folder) == 0);
    OK(sv_write_file("folder/file", "first", 5));
    ck_assert(synced_folder == folder.st_ino && was_renamed);
    folder_failure = EINVAL;
    OK(sv_write_file("folder/file", "later", 5));
    folder_failure = EIO;
    FAILS(sv_write_file("folder/file", "later", 5), SV_ERROR_IO, "cannot write");
}

TEST(a_path_that_cannot_be_written_is_named) {
    FAILS(sv_write_file("absent/file", "", 0), SV_ERROR_IO, "absent/file: No such file");
    FAILS(sv_write_file(".", "", 0), SV_ERROR_IO, "Is a directory");
}

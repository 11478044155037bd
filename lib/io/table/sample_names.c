#include "io/table/sample_names.h"

#include "base/buffer.h"
#include "base/text.h"
#include "base/text_set.h"
#include "data/cell.h"

#include <errno.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

/* By device and inode, which see through links and spellings. */
static int32_t refuse_twins(const char *const *paths, int64_t count) {
    enum { KEY_BYTES = 48 };
    SV_SCOPED_POOL(pool);
    sv_text_set seen;
    char *keys = SV_NEW(&pool, count * KEY_BYTES, char);
    SV_TRY(sv_text_set_make(&seen, &pool, count));
    for (int64_t i = 0; i < count; i++) {
        struct stat facts;
        if (strcmp(paths[i], "-") != 0 ? stat(paths[i], &facts) : fstat(STDIN_FILENO, &facts))
            return SV_FAIL(SV_ERROR_IO, "%s: cannot be read: %s", paths[i], strerror(errno));
        char *key = keys + i * KEY_BYTES;
        sv_format(key, KEY_BYTES, "%" PRIu64 " %" PRIu64, (uint64_t)facts.st_dev, (uint64_t)facts.st_ino);
        const int64_t first = sv_text_set_add(&seen, key);
        if (first < i)
            return SV_FAIL(SV_ERROR_ARGUMENT, "%s and %s are the same file, whose rows would count twice",
                           paths[first], paths[i]);
    }
    return SV_OK;
}

/* The last `depth` parts of a path, or all that it has. */
static const char *tail_of(const char *path, int64_t depth) {
    const char *start = path + strlen(path);
    while (start > path && (start[-1] != '/' || --depth > 0))
        start--;
    return start;
}

/* The paths differ, so some depth tells them apart. */
static int32_t find_depth(const char *const *paths, int64_t count, int64_t *depth) {
    for (*depth = 1;; ++*depth) {
        SV_SCOPED_POOL(pool);
        sv_text_set tails;
        SV_TRY(sv_text_set_make(&tails, &pool, count));
        for (int64_t i = 0; i < count; i++)
            sv_text_set_add(&tails, tail_of(paths[i], *depth));
        if (tails.count == count)
            return SV_OK;
    }
}

/* As a cell of text would be read back. */
static const char *as_cell(char *name) {
    const int64_t length = (int64_t)strlen(name);
    for (int64_t at = 0; (at += sv_utf8_prefix(name + at, length - at)) < length;)
        name[at] = '?';
    sv_make_printable(name);
    const char *cell = sv_trim(name, (int64_t)strlen(name));
    while (sv_unguarded(cell) != cell)
        cell = sv_unguarded(cell);
    return cell;
}

int32_t sv_name_samples(sv_pool *pool, const char *const *paths, int64_t count, const char **names) {
    int64_t depth;
    SV_TRY(refuse_twins(paths, count));
    SV_TRY(find_depth(paths, count, &depth));
    SV_SCOPED_POOL(scratch);
    sv_text_set taken;
    SV_TRY(sv_text_set_make(&taken, &scratch, count));
    for (int64_t i = 0; i < count; i++) {
        char *tail =
            sv_pool_text(&scratch, strcmp(paths[i], "-") ? tail_of(paths[i], depth) : "standard input");
        SV_TRY(scratch.status);
        SV_SCOPED_BUFFER(name);
        sv_buffer_printf(&name, "%s", as_cell(tail));
        while (name.status == SV_OK && (name.size == 0 || sv_text_set_find(&taken, name.data) >= 0))
            sv_buffer_printf(&name, "_%" PRId64, i + 1);
        SV_TRY(name.status);
        names[i] = sv_pool_text(pool, name.data);
        SV_TRY(pool->status);
        sv_text_set_add(&taken, names[i]);
    }
    return SV_OK;
}

#include "base/names.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* One block holds them all, so that many short names cost little more than their text. */
int32_t sv_names_copy(sv_pool *pool, const char *const *names, int64_t count, const char *prefix,
                      int64_t first, const char ***copy) {
    int64_t size = names ? 0 : count * (sv_format(NULL, 0, "%s%" PRId64, prefix, first + count) + 1);
    for (int64_t i = 0; names && i < count; i++) {
        const int64_t length = names[i] ? (int64_t)strlen(names[i]) : 0;
        if (!names[i] || sv_utf8_prefix(names[i], length) < length)
            return SV_FAIL(SV_ERROR_ARGUMENT, "name %" PRId64 " is %s", i + 1,
                           names[i] ? "not UTF-8" : "NULL");
        size += length + 1;
    }
    const char **list = SV_NEW(pool, count, const char *);
    char *text = SV_NEW(pool, size, char);
    SV_TRY(pool->status);
    for (int64_t i = 0, used = 0; i < count; used += (int64_t)strlen(list[i++]) + 1) {
        list[i] = text + used;
        if (names)
            memcpy(text + used, names[i], strlen(names[i]) + 1);
        else
            sv_format(text + used, size - used, "%s%" PRId64, prefix, first + i);
    }
    *copy = list;
    return SV_OK;
}

/* Where the list goes on if an entry ends at `end`, or NULL if none can end there. */
static const char *past_entry(const char *end) {
    end += strspn(end, " ");
    return *end == ',' ? end + 1 + strspn(end + 1, " ") : *end ? NULL : end;
}

int32_t sv_no_such_column(const char *entry, const char *const *names, int64_t count, const char *option) {
    char known[400] = "";
    size_t used = 0;
    for (int64_t i = 0; i < count && used < sizeof known; i++)
        used += sv_format(known + used, sizeof known - used, "%s%s", i ? ", " : "", names[i]);
    return SV_FAIL(SV_ERROR_OPTION,
                   SV_BARE_OPTION("%s") ": there is no column \"%.*s\"; the %" PRId64 " columns are %s%s",
                   option, (int)strcspn(entry, ","), entry, count, known, used < sizeof known ? "" : "...");
}

int32_t sv_names_next(const char **list, const char *const *names, int64_t count, const char *option,
                      int64_t *index) {
    const char *entry = *list + strspn(*list, " ");
    size_t longest = 0;
    for (int64_t i = 0; i < count; i++) {
        const size_t length = strlen(names[i]);
        if (length > longest && !strncmp(entry, names[i], length) && past_entry(entry + length)) {
            longest = length;
            *index = i;
        }
    }
    if (longest == 0) {
        longest = strspn(entry, "0123456789");
        *index = longest > 0 && longest < 10 ? strtol(entry, NULL, 10) - 1 : -1;
        if (*index < 0 || *index >= count || !past_entry(entry + longest))
            return sv_no_such_column(entry, names, count, option);
    }
    *list = past_entry(entry + longest);
    return SV_OK;
}

int32_t sv_names_choose(const char *list, const char *const *names, int64_t count, const char *option,
                        bool *chosen) {
    while (list && *list) {
        int64_t index = 0;
        SV_TRY(sv_names_next(&list, names, count, option, &index));
        chosen[index] = true;
    }
    return SV_OK;
}

#include "base/status.h"

#include "base/option_table.h"
#include "base/text.h"

#include <string.h>

static _Thread_local sv_failure failure = {.row = -1, .column = -1};
static _Thread_local char plain[SV_MESSAGE_BYTES], with_flags[SV_MESSAGE_BYTES];
static _Thread_local const char *first_option;

const char *sv_last_error(void) {
    return plain;
}

const char *sv_last_error_with_flags(void) {
    return with_flags;
}

const char *sv_last_error_option(void) {
    return first_option;
}

int64_t sv_last_error_row(void) {
    return failure.row;
}

int64_t sv_last_error_column(void) {
    return failure.column;
}

const char *sv_version(void) {
    return SV_VERSION;
}

const sv_failure *sv_last_failure(void) {
    return &failure;
}

/* The option that is named between two marks, or NULL. */
static const char *marked_option(const char *start, const char *end) {
    char name[64];
    const char *space = memrchr(start, ' ', end - start), *word = space ? space + 1 : start;
    sv_format(name, sizeof name, "%.*s", (int)(end - word), word);
    const int64_t index = sv_option_find(name);
    return index < 0 ? NULL : sv_option_table[index].name;
}

/* Messages quote users' bytes, and may have been cut inside a character. */
static void make_valid(char *text) {
    const int64_t size = (int64_t)strlen(text);
    for (int64_t at = 0; (at += sv_utf8_prefix(text + at, size - at)) < size;)
        text[at] = '?';
    sv_make_printable(text);
}

/* Neither text outgrows the marked one: a flag's two dashes take the place of the two marks. */
const char *sv_spell_out(const char *marked, char *as_plain, char *as_flags) {
    char *to_plain = as_plain, *to_flags = as_flags;
    const char *first = NULL;
    for (const char *at = marked; *at;) {
        const char *end = *at == '\xFE' ? strchr(at, '\xFF') : NULL;
        if (!end) {
            *to_plain++ = *to_flags++ = *at++;
            continue;
        }
        const char *option = marked_option(++at, end);
        first = first ? first : option;
        to_plain = mempcpy(to_plain, at, end - at);
        to_flags = option ? stpcpy(to_flags, "--") : mempcpy(to_flags, at, end - at);
        for (const char *letter = option; letter && *letter; letter++)
            *to_flags++ = *letter == '_' ? '-' : *letter;
        at = end + 1;
        if (option && *at == '=') {
            *to_plain++ = *at++;
            *to_flags++ = ' ';
        }
    }
    *to_plain = *to_flags = '\0';
    make_valid(as_plain);
    make_valid(as_flags);
    return first;
}

void sv_reserve_failure(void) {
    (void)*(volatile int64_t *)&failure.row;
}

void sv_set_failure(const sv_failure *from) {
    failure = *from;
    first_option = sv_spell_out(failure.marked, plain, with_flags);
}

void sv_set_error_at(int64_t row, int64_t column, const char *format, ...) {
    sv_failure next = {.row = row, .column = column};
    va_list arguments;
    va_start(arguments, format);
    sv_vformat(next.marked, sizeof next.marked, format, arguments);
    va_end(arguments);
    sv_set_failure(&next);
}

int32_t sv_fail_within(int32_t status, const char *context) {
    return SV_FAIL_AT(status, failure.row, failure.column, "%s: %s", context, failure.marked);
}

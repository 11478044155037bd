/* What every part of the program uses: statuses, messages, memory and small text helpers. */
#ifndef SOMVIZ_PROGRAM_SUPPORT_H
#define SOMVIZ_PROGRAM_SUPPORT_H

#include <somviz/somviz.h>

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof((array)[0])))
#define PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* The program's functions return the library's statuses, and print the cause before they return a failure.
 * This one ends in exit status 2. */
#define MISUSE SV_ERROR_OPTION

#define TRY(call)                      \
    do {                               \
        const int32_t tried_ = (call); \
        if (tried_ != SV_OK)           \
            return tried_;             \
    } while (0)

/* As TRY, for a call of the library, which prints nothing itself. */
#define CALL(call) TRY(reported(call))

#define FAIL(status, ...) (complain(__VA_ARGS__), (status))

PRINTF(1) void complain(const char *format, ...);
PRINTF(1) void note(const char *format, ...);
void silence_notes(void);

/* The library's last message, with its options named as flags. */
const char *last_error(void);

static inline int32_t reported(int32_t status) {
    return status == SV_OK ? SV_OK : FAIL(status, "%s", last_error());
}

/* Zeroed items, texts and option sets that last until release_memory(). Running out ends the program. */
#define NEW(count, type) ((type *)allocate((count), sizeof(type)))
void *allocate(int64_t count, size_t size);
PRINTF(1) char *format_text(const char *format, ...);
sv_options *new_options(void);
void release_memory(void);

/* To release only what comes after this point. */
const void *mark_memory(void);
void release_memory_since(const void *mark);

static inline bool same(const char *a, const char *b) {
    return a && b && !strcmp(a, b);
}

/* Whether `word` is in a list divided by spaces or bars. */
bool has_word(const char *list, const char *word);

/* What follows the last dot of a file's name, in lower case; empty if there is none. */
const char *extension_of(const char *path);

const char *replaced(const char *text, char from, char to);

/* A copy that a terminal shows and does not obey: control characters become spaces. */
const char *printable(const char *text);

/* In at most `size` bytes of UTF-8. */
int characters_in(const char *text, size_t size);

const char *joined(const char *const *texts, int64_t count, const char *separator);

/* "1 row", "1,200 rows". */
const char *counted(int64_t count, const char *noun);

/* The first of them, on a tie. */
int64_t index_of_largest(const int64_t *values, int64_t count);

double seconds_now(void);

#endif

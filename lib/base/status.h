/* Failing with a message. */
#ifndef SV_BASE_STATUS_H
#define SV_BASE_STATUS_H

#include <somviz/base.h>

enum { SV_MESSAGE_BYTES = 1024 };

/* An option's name in a message's format: "option NAME", or the bare name, as before "=VALUE" or a colon. The
 * first is the failure's option. The marks around it are bytes that UTF-8 never holds. */
#define SV_BARE_OPTION(name) "\xFE" name "\xFF"
#define SV_OPTION(name) SV_BARE_OPTION("option " name)

/* Writes a marked text in both spellings, each to room of its size. Returns its first option, or NULL. */
const char *sv_spell_out(const char *marked, char *as_plain, char *as_flags);

/* A failure, in a form that can pass from one thread to another. */
typedef struct sv_failure {
    char marked[SV_MESSAGE_BYTES];
    int64_t row, column;
} sv_failure;

const sv_failure *sv_last_failure(void);
void sv_set_failure(const sv_failure *from);

/* Where the library was loaded by dlopen, glibc allocates a thread's failure at its first use, and aborts if
 * it cannot. This is that first use, for a thread to make before memory can run out. */
void sv_reserve_failure(void);

/* Sets the calling thread's failure. sv_last_error() may be among the arguments. A row or a column is -1
 * where there is none. */
__attribute__((format(printf, 3, 4))) void sv_set_error_at(int64_t row, int64_t column, const char *format,
                                                           ...);
#define sv_set_error(...) sv_set_error_at(-1, -1, __VA_ARGS__)

/* Puts "CONTEXT: " before the last failure's message, and keeps its fields. Returns `status`. */
int32_t sv_fail_within(int32_t status, const char *context);

#define SV_FAIL_AT(status, row, column, ...) (sv_set_error_at(row, column, __VA_ARGS__), (status))

#define SV_FAIL(status, ...) (sv_set_error(__VA_ARGS__), (status))

#define SV_TRY(call)                   \
    do {                               \
        const int32_t tried_ = (call); \
        if (tried_ != SV_OK)           \
            return tried_;             \
    } while (0)

#define SV_REQUIRE(pointer)                                            \
    do {                                                               \
        if (!(pointer))                                                \
            return SV_FAIL(SV_ERROR_ARGUMENT, "%s is NULL", #pointer); \
    } while (0)

#endif

/* Errors and notes, on standard error. */
#include "progress.h"
#include "support.h"

#include <stdarg.h>

static bool quiet;

__attribute__((format(printf, 2, 0))) static void say(const char *kind, const char *format,
                                                      va_list arguments) {
    char text[8192];
    vsnprintf(text, sizeof text, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized)
    clear_progress();
    fprintf(stderr, "somviz: %s%s\n", kind, printable(text));
}

void complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    say("", format, arguments);
    va_end(arguments);
}

void note(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!quiet)
        say("note: ", format, arguments);
    va_end(arguments);
}

void silence_notes(void) {
    quiet = true;
}

const char *last_error(void) {
    return format_text("%s", sv_last_error_with_flags());
}

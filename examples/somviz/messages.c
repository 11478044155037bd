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

/* The option whose name is the word at `text`, or -1. */
static int64_t option_at(const char *text) {
    const size_t length = strspn(text, "abcdefghijklmnopqrstuvwxyz_");
    for (int64_t index = 0; index < sv_option_count(); index++) {
        const char *name = sv_option_info(index, "name");
        if (strlen(name) == length && !strncmp(text, name, length))
            return index;
    }
    return -1;
}

/* Whether what follows an option's name makes it a setting, and not a path such as seed=3/rows.csv. */
static bool is_setting(const char *rest) {
    if (*rest != '=')
        return false;
    rest += 1 + strspn(rest + 1, "abcdefghijklmnopqrstuvwxyz0123456789");
    return !*rest || strchr(" ,;", *rest) || same(rest, ".");
}

static size_t length_if_leading(const char *text, const char *phrase) {
    return strncmp(text, phrase, strlen(phrase)) == 0 ? strlen(phrase) : 0;
}

/* The library writes "option NAME", "the option NAME" or "NAME=VALUE", and heads a clause about a list of
 * names with "NAME:". If one starts at `*at`, steps past it and returns the flag. */
static const char *take_option(const char **at, bool heads_clause) {
    const char *start = *at + length_if_leading(*at, "the option ") + length_if_leading(*at, "option ");
    const int64_t index = option_at(start);
    if (index < 0)
        return NULL;
    const char *name = sv_option_info(index, "name"), *end = start + strlen(name);
    const bool is_heading = heads_clause && *end == ':' && same(sv_option_info(index, "type"), "text");
    if (start == *at && !is_setting(end) && !is_heading)
        return NULL;
    *at = end + (*end == '=');
    return format_text("--%s%s", replaced(name, '_', '-'), *end == '=' ? " " : "");
}

const char *with_flags(const char *message) {
    char *text = NEW(2 * strlen(message) + 4, char), *end = text;
    bool in_quotes = false; /* which hold the user's own text */
    for (const char *at = message; *at;) {
        const bool starts_word = at == message || at[-1] == ' ' || at[-1] == '(';
        const bool heads_clause = at - message < 2 || at[-2] == ':';
        const char *flag = starts_word && !in_quotes ? take_option(&at, heads_clause) : NULL;
        if (flag) {
            end = stpcpy(end, flag);
        } else {
            in_quotes ^= *at == '"';
            *end++ = *at++;
        }
    }
    return text;
}

const char *last_error(void) {
    return format_text("%s", sv_last_error_with_flags());
}

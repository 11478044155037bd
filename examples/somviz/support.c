#include "support.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <time.h>

typedef struct allocation {
    struct allocation *next;
    sv_options *options;
    char items[];
} allocation;

static allocation *blocks;

static _Noreturn void out_of_memory(void) {
    fputs("somviz: out of memory\n", stderr);
    exit(EXIT_FAILURE);
}

void *allocate(int64_t count, size_t size) {
    allocation *made = calloc(1, sizeof *made + count * size);
    if (!made)
        out_of_memory();
    made->next = blocks;
    blocks = made;
    return made->items;
}

char *format_text(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        out_of_memory();
    char *kept = memcpy(NEW(length + 1, char), text, length + 1);
    free(text);
    return kept;
}

sv_options *new_options(void) {
    allocate(0, 0);
    if (sv_options_create(&blocks->options) != SV_OK)
        out_of_memory();
    return blocks->options;
}

const void *mark_memory(void) {
    return blocks;
}

void release_memory_since(const void *mark) {
    while (blocks != mark) {
        allocation *next = blocks->next;
        sv_options_destroy(blocks->options);
        free(blocks);
        blocks = next;
    }
}

void release_memory(void) {
    release_memory_since(NULL);
}

bool has_word(const char *list, const char *word) {
    for (size_t length; word && *list; list += length + (list[length] != '\0')) {
        length = strcspn(list, " |");
        if (length == strlen(word) && !strncmp(list, word, length))
            return true;
    }
    return false;
}

const char *extension_of(const char *path) {
    const char *dot = strrchr(path, '.');
    char *extension = format_text("%s", dot && !strchr(dot, '/') ? dot + 1 : "");
    for (char *at = extension; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return extension;
}

const char *replaced(const char *text, char from, char to) {
    char *copy = format_text("%s", text);
    for (char *at = copy; (at = strchr(at, from)); at++)
        *at = to;
    return copy;
}

/* The bytes of a character that can command a terminal, break a line or reorder the text around it; or 0. */
static int control_length(const unsigned char *at) {
    if ((at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0) || (at[0] == 0xD8 && at[1] == 0x9C))
        return 2; /* U+0080 to U+009F, U+061C */
    if (at[0] != 0xE2 || (at[1] != 0x80 && at[1] != 0x81) || (at[2] & 0xC0) != 0x80)
        return iscntrl(*at) != 0;
    const int code = 0x2000 + 64 * (at[1] & 1) + (at[2] & 0x3F);
    return 3 * (code == 0x200E || code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
                (code >= 0x2066 && code <= 0x2069));
}

const char *printable(const char *text) {
    char *copy = format_text("%s", text), *end = copy;
    for (int length; *text; text += length ? length : 1) {
        length = control_length((const unsigned char *)text);
        *end++ = length ? ' ' : *text;
    }
    *end = '\0';
    return copy;
}

int characters_in(const char *text, size_t size) {
    int count = 0;
    for (size_t i = 0; i < size && text[i]; i++)
        count += (text[i] & 0xC0) != 0x80;
    return count;
}

const char *joined(const char *const *texts, int64_t count, const char *separator) {
    size_t size = 1;
    for (int64_t i = 0; i < count; i++)
        size += strlen(separator) + strlen(texts[i]);
    char *text = NEW(size, char), *end = text;
    for (int64_t i = 0; i < count; i++)
        end = stpcpy(stpcpy(end, i > 0 ? separator : ""), texts[i]);
    return text;
}

const char *counted(int64_t count, const char *noun) {
    const char *text = format_text(" %s%s", noun, count == 1 ? "" : strrchr(noun, 0)[-1] == 's' ? "es" : "s");
    for (; count >= 1000; count /= 1000)
        text = format_text(",%03" PRId64 "%s", count % 1000, text);
    return format_text("%" PRId64 "%s", count, text);
}

int64_t index_of_largest(const int64_t *values, int64_t count) {
    int64_t best = 0;
    for (int64_t i = 1; i < count; i++)
        if (values[i] > values[best])
            best = i;
    return best;
}

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

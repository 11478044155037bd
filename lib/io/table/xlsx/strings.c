/* A workbook's strings. */
#include "io/table/xlsx/workbook.h"

#include "data/cell.h"

#include <stdlib.h>

void sv_rich_text_open(sv_rich_text *rich, sv_package *package, const char *element) {
    rich->phonetic |= !strcmp(element, "rPh");
    if (!rich->phonetic && !strcmp(element, "t"))
        package->collect = &rich->text;
}

void sv_rich_text_close(sv_rich_text *rich, const char *element) {
    if (rich->phonetic && !strcmp(element, "rPh"))
        rich->phonetic = false;
}

/* _x000D_ stands for a character that XML cannot hold, and _x005F_ for the underscore of such a text.
 * Returns its code, or 0. */
static long escaped_at(const char *at) {
    if (at[0] != '_' || at[1] != 'x' || strspn(at + 2, "0123456789ABCDEFabcdef") != 4 || at[6] != '_')
        return 0;
    const long code = strtol(at + 2, NULL, 16);
    return code >= 0xD800 && code < 0xE000 ? 0 : code;
}

static char *put_character(char *end, long code) {
    const int more = (code >= 0x80) + (code >= 0x800);
    *end++ = (char)(code >> 6 * more | (more == 2 ? 0xE0 : more * 0xC0));
    for (int left = more - 1; left >= 0; left--)
        *end++ = (char)(0x80 | (code >> 6 * left & 0x3F));
    return end;
}

/* In place, with every line end as \n. Returns the new size. */
static int64_t unescape(char *text, int64_t size) {
    char *end = text;
    bool after_return = false;
    for (const char *at = text; at < text + size;) {
        const long code = escaped_at(at);
        const char first = code > 0x7F ? 0 : code ? (char)code : *at;
        at += code ? strlen("_x000D_") : 1;
        if (!first)
            end = put_character(end, code);
        else if (first != '\n' || !after_return)
            *end++ = first == '\r' ? '\n' : first;
        after_return = first == '\r';
    }
    return end - text;
}

void sv_append_string_cell(sv_buffer *csv, sv_buffer *text) {
    if (text->size == 0)
        return;
    const char *cell = sv_trim(text->data, unescape(text->data, text->size));
    const bool quoted = strpbrk(cell, ",\"\n");
    sv_buffer_append(csv, "\"", quoted);
    while (*cell) {
        const size_t plain = strcspn(cell, "\"\n");
        sv_buffer_append(csv, cell, (int64_t)plain);
        cell += plain;
        if (*cell)
            sv_buffer_puts(csv, *cell++ == '"' ? "\"\"" : "\r");
    }
    sv_buffer_append(csv, "\"", quoted);
}

typedef struct string_parser {
    sv_workbook *book;
    sv_rich_text rich;
} string_parser;

static int32_t open_element(void *context, const char *name,
                            const char **attributes __attribute__((unused))) {
    string_parser *job = context;
    sv_rich_text_open(&job->rich, &job->book->package, name);
    return SV_OK;
}

static int32_t close_element(void *context, const char *name) {
    string_parser *job = context;
    sv_workbook *book = job->book;
    sv_rich_text_close(&job->rich, name);
    if (strcmp(name, "si") != 0)
        return SV_OK;
    sv_append_string_cell(&book->strings, &job->rich.text);
    sv_buffer_append(&book->ends, &book->strings.size, sizeof book->strings.size);
    job->rich.text.size = 0;
    SV_TRY(book->strings.status);
    return book->ends.status;
}

int32_t sv_load_strings(sv_workbook *book, int64_t part) {
    string_parser job = {.book = book};
    const int32_t status =
        sv_package_parse(&book->package, part, (sv_xml_handler){open_element, close_element}, &job);
    sv_buffer_release(&job.rich.text);
    return status;
}

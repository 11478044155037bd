#include "data/cell.h"

#include "base/numbers.h"
#include "base/text.h"
#include "data/codes.h"

#include <math.h>
#include <string.h>

static bool joins_words(char c) {
    return c && strchr(" _-\r\n\t", c);
}

static const char *next_character(const char *text) {
    return text + (text[0] == '\r' && text[1] == '\n' ? 2 : 1);
}

static bool same_letters(const char *a, const char *b) {
    for (; *a && sv_lower(*a) == sv_lower(*b); a++)
        b++;
    return !*a && !*b;
}

bool sv_same_words(const char *a, const char *b) {
    for (; *a && (sv_lower(*a) == sv_lower(*b) || (joins_words(*a) && joins_words(*b)));
         a = next_character(a))
        b = next_character(b);
    return !*a && !*b;
}

bool sv_is_one_of(const char *word, const char *list) {
    for (; *list; list += *list == ' ') {
        const char *at = word;
        for (; *at && *list != ' ' && sv_lower(*at) == sv_lower(*list); at++)
            list++;
        if (!*at && (!*list || *list == ' '))
            return true;
        list += strcspn(list, " ");
    }
    return false;
}

const char *sv_unguarded(const char *text) {
    if (*text != '\'')
        return text;
    const char first = text[1 + strspn(text + 1, " \t\r\n")];
    return text + (first && strchr("=+-@", first) && !sv_parse_real(text + 1, &(double){0}));
}

int32_t sv_gaps_make(sv_missing_marks *gaps, sv_pool *pool, const char *list) {
    if (!list)
        return SV_OK;
    char *rest = sv_pool_text(pool, list);
    gaps->texts = SV_NEW(pool, (int64_t)strlen(list) + 1, char *);
    gaps->values = SV_NEW(pool, (int64_t)strlen(list) + 1, double);
    SV_TRY(pool->status);
    for (char *entry; (entry = strsep(&rest, ",")); gaps->count++) {
        sv_number number;
        gaps->texts[gaps->count] = entry = sv_trim(entry, (int64_t)strlen(entry));
        gaps->values[gaps->count] = sv_number_read(entry, &number) ? number.value : NAN;
        gaps->has_numbers |= !isnan(gaps->values[gaps->count]);
    }
    return SV_OK;
}

static bool is_among(const char *text, const char *const *list, int64_t count) {
    for (int64_t i = 0; i < count; i++)
        if (same_letters(text, list[i]))
            return true;
    return false;
}

bool sv_is_stated_gap(const sv_missing_marks *gaps, const char *text) {
    return is_among(text, (const char *const *)gaps->texts, gaps->count);
}

bool sv_is_spreadsheet_error(const char *text) {
    return *text == '#' &&
           sv_is_one_of(text, "#DIV/0! #VALUE! #REF! #NAME? #NUM! #NULL! #SPILL! #CALC! #ERROR!");
}

static bool is_gap(const sv_missing_marks *gaps, const char *text) {
    static const char *const usual[] = {"",     "na", "n/a", "#n/a",   "nan",   "-nan",
                                        "null", "?",  "-",   "\u2013", "\u2014"};
    return is_among(text, usual, SV_COUNT(usual)) || sv_is_spreadsheet_error(text) ||
           sv_is_stated_gap(gaps, text);
}

static bool is_infinity(const char *text) {
    text += *text == '-' || *text == '+';
    return same_letters(text, "inf") || same_letters(text, "infinity") || !strcmp(text, "∞");
}

static sv_cell_kind apply_notation(const sv_notation *notation, sv_number *number) {
    if (number->unit != notation->unit && !sv_suits_any_unit(number))
        return SV_CELL_OTHER_UNIT;
    if (!notation->mark)
        return number->doubtful ? SV_CELL_AMBIGUOUS : SV_CELL_NUMBER;
    if (!number->mark || number->mark == notation->mark)
        return SV_CELL_NUMBER;
    if (!number->doubtful)
        return SV_CELL_OTHER_MARK;
    number->value = round(1000 * number->value);
    number->grouped = true;
    return SV_CELL_NUMBER;
}

static sv_cell_kind classify(const char *text, const sv_missing_marks *gaps, const sv_notation *notation,
                             sv_number *number) {
    if (!sv_number_read(text, number))
        return is_gap(gaps, text) ? SV_CELL_MISSING : is_infinity(text) ? SV_CELL_INFINITE : SV_CELL_TEXT;
    const sv_cell_kind kind = notation ? apply_notation(notation, number) : SV_CELL_NUMBER;
    for (int64_t i = 0; i < gaps->count; i++)
        if (number->value == gaps->values[i] || !strcmp(text, gaps->texts[i]))
            return SV_CELL_MISSING;
    return isinf(number->value) ? SV_CELL_INFINITE : kind;
}

sv_cell_kind sv_cell_read(const char *text, const sv_missing_marks *gaps, const sv_notation *notation,
                          sv_number *number) {
    const sv_cell_kind kind = classify(text, gaps, notation, number);
    if (kind != SV_CELL_NUMBER)
        *number = (sv_number){.value = NAN};
    return kind;
}

bool sv_resembles_number(const char *text) {
    enum { MOST_BEFORE = 4, MOST_AFTER = 8 };
    static const char *const signs[] = {"€", "£", "¥", "₹", "≤", "≥", "≈", "±", "\u2212", "\u2013", "\u00A0"};
    const char *at = text;
    for (int64_t i = 0; i < SV_COUNT(signs); i++) /* anything else outside ASCII may be a letter */
        at += strncmp(at, signs[i], strlen(signs[i])) == 0 ? strlen(signs[i]) : 0;
    while ((signed char)*at > 0 && !sv_is_digit(*at) && !sv_is_letter(*at))
        at++;
    if (!sv_is_digit(*at) || at - text > MOST_BEFORE)
        return false;
    at += strspn(at, "0123456789");
    for (char last = 0; (*at == ',' || (*at == '.' && last != '.')) && sv_is_digit(at[1]);) {
        last = *at++;
        at += strspn(at, "0123456789");
    }
    return strnlen(at, MOST_AFTER + 1) <= MOST_AFTER && !strpbrk(at, "0123456789");
}

/* The length of the space that the text starts with, or else ends with, or 0. Ctrl-Z ends files from DOS. */
static int64_t space_length(const char *text, int64_t size, bool at_end) {
    static const char *const spaces[] = {" ",      "\t",     "\n",     "\f",     "\x1A",  "\u00A0",
                                         "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"};
    if (size == 0 || (signed char)text[at_end ? size - 1 : 0] > ' ')
        return 0;
    for (int64_t i = 0; i < SV_COUNT(spaces); i++) {
        const int64_t length = (int64_t)strlen(spaces[i]);
        if (length <= size && !memcmp(text + (at_end ? size - length : 0), spaces[i], length))
            return length;
    }
    return 0;
}

char *sv_trim(char *text, int64_t size) {
    for (int64_t length; (length = space_length(text, size, true));)
        size -= length;
    text[size] = '\0';
    for (int64_t length; (length = space_length(text, size, false)); size -= length)
        text += length;
    return text;
}

static sv_excerpt excerpt_of(const char *text, int64_t size) {
    sv_excerpt excerpt;
    const int64_t kept = sv_utf8_prefix(text, sv_min(size, sizeof excerpt.text - sizeof "..."));
    sv_format(excerpt.text, sizeof excerpt.text, "%.*s%s", (int)kept, text, kept < size ? "..." : "");
    return excerpt;
}

sv_excerpt sv_excerpt_of(const char *text) {
    return excerpt_of(text, (int64_t)strnlen(text, sizeof(sv_excerpt)));
}

sv_excerpt sv_excerpt_of_line(const char *line) {
    return excerpt_of(line, (int64_t)strcspn(line, "\n"));
}

/* What one cell holds. */
#ifndef SV_DATA_CELL_H
#define SV_DATA_CELL_H

#include "base/pool.h"
#include "data/number.h"

#include <string.h>

typedef enum sv_cell_kind {
    SV_CELL_MISSING,
    SV_CELL_NUMBER,
    SV_CELL_INFINITE,
    SV_CELL_AMBIGUOUS,  /* 1,234 where nothing tells the decimal mark */
    SV_CELL_OTHER_MARK, /* a number, but not in its column's notation */
    SV_CELL_OTHER_UNIT,
    SV_CELL_TEXT,
} sv_cell_kind;

/* How a column writes its numbers. */
typedef struct sv_notation {
    char mark; /* '.', ',', or 0 if unknown */
    int unit;
} sv_notation;

/* The marks of a missing cell that are added to the usual ones. */
typedef struct sv_missing_marks {
    char **texts;
    double *values; /* so that -999 also matches -999.0; NaN for a word */
    int64_t count;
    bool has_numbers;
} sv_missing_marks;

/* `list` is separated by commas, or NULL. */
int32_t sv_gaps_make(sv_missing_marks *gaps, sv_pool *pool, const char *list);

bool sv_is_stated_gap(const sv_missing_marks *gaps, const char *text);

/* Such as #DIV/0!. It is a missing cell. */
bool sv_is_spreadsheet_error(const char *text);

/* Reads a cell in a column's notation, or in any if that is NULL. `number->value` is NaN unless it is a
 * number. */
sv_cell_kind sv_cell_read(const char *text, const sv_missing_marks *gaps, const sv_notation *notation,
                          sv_number *number);

/* Whether a text is one number with something around it, such as "5 kg", "<0.1" or "(12)". */
bool sv_resembles_number(const char *text);

/* Ends the text after `size` bytes less its trailing spaces, Unicode's too, and returns it without the
 * leading ones. */
char *sv_trim(char *text, int64_t size);

/* Without the apostrophe that keeps a spreadsheet from taking a text for a formula. */
const char *sv_unguarded(const char *text);

static inline bool sv_is_padded(const char *text) {
    return text[0] == '0' && sv_is_digit(text[1]) && !text[strspn(text, "0123456789")];
}

/* Whether a number's text is a code that the number would not give back: 007, or an integer of 16 digits. */
static inline bool sv_is_code(const char *text, double value) {
    return sv_is_padded(text) || (value >= 1e15 && !text[strspn(text, "0123456789")]);
}

static inline char sv_lower(char c) {
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

static inline bool sv_is_letter(char c) {
    return sv_lower(c) >= 'a' && sv_lower(c) <= 'z';
}

/* Whether a word is among those of a list that spaces divide, in any ASCII case. */
bool sv_is_one_of(const char *word, const char *list);

/* Equal but for ASCII case, and for the choice of space, hyphen or underscore between words. */
bool sv_same_words(const char *a, const char *b);

/* The start of a user's text, on one line, for a message. */
typedef struct sv_excerpt {
    char text[64];
} sv_excerpt;

sv_excerpt sv_excerpt_of(const char *text);
sv_excerpt sv_excerpt_of_line(const char *line);

#endif

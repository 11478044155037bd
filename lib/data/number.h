/* Numbers as people and spreadsheets write them. */
#ifndef SV_DATA_NUMBER_H
#define SV_DATA_NUMBER_H

#include <stdbool.h>

enum { SV_UNITS = 7 };

typedef struct sv_number {
    double value;  /* correctly rounded; it may be infinite */
    char mark;     /* the decimal mark that the text implies: '.', ',' or 0 */
    bool doubtful; /* 1,234 or 1.234: `mark` may group thousands instead */
    bool grouped;  /* thousands are surely grouped */
    int unit;      /* a percent or currency sign, below SV_UNITS; 0 for none */
} sv_number;

/* Whether the whole text is one number, in any notation. */
bool sv_number_read(const char *text, sv_number *number);

/* The usual case, at twice the speed: digits, with at most a minus sign and the given decimal mark. */
bool sv_number_read_plain(const char *text, char mark, double *value);

const char *sv_unit_sign(int unit);

static inline bool sv_is_digit(char c) {
    return c >= '0' && c <= '9';
}

#endif

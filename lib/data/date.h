/* Dates and times as people and programs write them, as days since 1970-01-01 in UTC. */
#ifndef SV_DATA_DATE_H
#define SV_DATA_DATE_H

#include "base/text.h"

/* The two readings of 03/04/2021. They are equal where the order is plain, and NaN where there is no such
 * day.
 */
typedef struct sv_date {
    double day_first, month_first;
    bool dotted; /* 03.04.2021, which is day first wherever it is the custom */
} sv_date;

/* Whether the whole text is a date in either order. */
bool sv_date_read(const char *text, sv_date *date);

/* Whether a pattern of Java's SimpleDateFormat has a year, and only fields that are numbers: yyyyMMdd HH:mm.
 */
bool sv_is_date_pattern(const char *pattern);

/* Whether the whole text is a date in such a pattern. Its time may be left out. */
bool sv_date_read_as(const char *text, const char *pattern, double *days);

/* In ISO 8601, with the time unless it is midnight. Returns `text`. */
const char *sv_date_spell(char text[SV_REAL_BYTES], double days);

#endif

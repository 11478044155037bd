#include "data/date.h"

#include <somviz/schema.h>

#include "base/numbers.h"
#include "data/cell.h"

#include <math.h>
#include <time.h>

enum {
    DAY_SECONDS = 86400,
    FIRST_SHORT_YEAR = 69, /* is 1969, and 68 is 2068, as in POSIX */
    FIRST_YEAR = 1600,     /* of a month without a day, which could be any pair of numbers */
    LAST_YEAR = 2200,
};

/* A number of a date, or a month's name, which has no digits. */
typedef struct part {
    int value, digits;
} part;

static part take_digits(const char **at, int most) {
    part found = {0};
    for (; found.digits < most && sv_is_digit(**at); found.digits++)
        found.value = 10 * found.value + *(*at)++ - '0';
    return found;
}

/* Takes a name, or its first three letters or more, and returns its place from 1; or 0. */
static int take_name(const char **at, const char *const *names, int count) {
    for (int i = 0; i < count; i++) {
        int length = 0;
        while (names[i][length] && sv_lower((*at)[length]) == names[i][length])
            length++;
        if (length >= 3 && !sv_is_letter((*at)[length])) {
            *at += length + ((*at)[length] == '.');
            return i + 1;
        }
    }
    return 0;
}

static bool take(const char **at, const char *word) {
    size_t length = 0;
    while (word[length] && sv_lower((*at)[length]) == word[length])
        length++;
    *at += word[length] ? 0 : length;
    return !word[length];
}

static bool take_part(const char **at, part *found) {
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    if (!sv_is_digit(**at)) {
        *found = (part){take_name(at, months, SV_COUNT(months)), 0};
        return found->value > 0;
    }
    *found = take_digits(at, 8);
    (void)(take(at, "st") || take(at, "nd") || take(at, "rd") || take(at, "th"));
    return true;
}

/* Returns the separator: - / or . alone, a space for any with spaces, or 0. */
static char take_separator(const char **at) {
    const char mark = **at && strchr("-/.,", **at) ? *(*at)++ : 0;
    return take(at, " ") && mark != '.' ? ' ' : mark == ',' ? 0 : mark;
}

static double days_of(part year, int month, int day) {
    static const int lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    const int y = year.value + (year.digits == 4 ? 0 : year.value < FIRST_SHORT_YEAR ? 2000 : 1900);
    const bool leap = y % 4 == 0 && (y % 100 != 0 || y % 400 == 0);
    if ((year.digits != 2 && year.digits != 4) || y < 1 || month < 1 || month > 12 || day < 1 ||
        day > lengths[month - 1] + (month == 2 && leap))
        return NAN;
    int days = 365 * (y - 1) + (y - 1) / 4 - (y - 1) / 100 + (y - 1) / 400 + (month > 2 && leap) + day - 1;
    for (int before = 0; before < month - 1; before++)
        days += lengths[before];
    return days - 719162; /* from the year 1 to 1970 */
}

static sv_date plainly(double days) {
    return (sv_date){days, days, false};
}

/* 2021-03, Mar 2021 or 03/2021. */
static sv_date month_of(part first, part second, char mark) {
    const bool year_first = first.digits == 4;
    const part year = year_first ? first : second, month = year_first ? second : first;
    const bool fits = month.digits == 0 || (month.digits == 2 && mark == (year_first ? '-' : '/'));
    return plainly(fits && year.value >= FIRST_YEAR && year.value <= LAST_YEAR ? days_of(year, month.value, 1)
                                                                               : NAN);
}

/* Versions such as 1.2.10 and formulas such as 5-10-10 are not padded, as a date in their form would be. */
static sv_date day_of(const part parts[3], const char marks[2]) {
    const part a = parts[0], b = parts[1], c = parts[2];
    if (b.digits == 0)
        return plainly(a.digits == 0 || c.digits == 0 ? NAN
                       : a.digits == 4                ? days_of(a, b.value, c.value)
                                                      : days_of(c, b.value, a.value));
    if (a.digits == 0)
        return plainly(days_of(c, a.value, b.value));
    if (marks[0] != marks[1] || marks[0] == ' ' || c.digits == 0 || b.digits > 2)
        return plainly(NAN);
    if (a.digits == 4)
        return plainly(c.digits <= 2 && (marks[0] != '.' || b.digits + c.digits == 4)
                           ? days_of(a, b.value, c.value)
                           : NAN);
    if (a.digits > 2 || (c.digits == 2 ? marks[0] != '/' && a.digits + b.digits < 4 : c.value < FIRST_YEAR))
        return plainly(NAN);
    const bool dotted = marks[0] == '.';
    return (sv_date){days_of(c, b.value, a.value),
                     dotted && c.digits == 2 ? NAN : days_of(c, a.value, b.value), dotted};
}

static sv_date take_day(const char **at) {
    part parts[3];
    char marks[2];
    if (!take_part(at, &parts[0]))
        return plainly(NAN);
    const int compact = parts[0].value;
    if (parts[0].digits == 8)
        return plainly(days_of((part){compact / 10000, 4}, compact / 100 % 100, compact % 100));
    if (!(marks[0] = take_separator(at)) || !take_part(at, &parts[1]))
        return plainly(NAN);
    if (!**at)
        return month_of(parts[0], parts[1], marks[0]);
    return (marks[1] = take_separator(at)) && take_part(at, &parts[2]) ? day_of(parts, marks) : plainly(NAN);
}

/* Seconds ahead of UTC, or NaN. */
static double take_zone(const char **at) {
    (void)(take(at, "z") || take(at, "utc") || take(at, "gmt"));
    if (**at != '+' && **at != '-')
        return 0;
    const int sign = *(*at)++ == '-' ? -1 : 1;
    const part hours = take_digits(at, 2);
    take(at, ":");
    const part minutes = take_digits(at, 2);
    return hours.digits > 0 && hours.value <= 14 && minutes.value < 60
               ? sign * 60.0 * (60 * hours.value + minutes.value)
               : NAN;
}

/* Seconds past midnight in UTC, or NaN. */
static double take_time(const char **at) {
    const part hours = take_digits(at, 2);
    const part minutes = take(at, ":") ? take_digits(at, 2) : (part){0};
    const part seconds = take(at, ":") ? take_digits(at, 2) : (part){0, 2};
    double fraction = 0, unit = 1;
    if (take(at, ".") || take(at, ","))
        while (sv_is_digit(**at))
            fraction += (*(*at)++ - '0') * (unit /= 10);
    (void)(take(at, " ") || take(at, "\u202F"));
    const bool pm = take(at, "pm"), halved = pm || take(at, "am");
    take(at, " ");
    if (hours.digits == 0 || minutes.digits < 2 || seconds.digits < 2 || hours.value > (halved ? 12 : 24) ||
        minutes.value > 59 || seconds.value > 60)
        return NAN;
    const int hour = halved ? hours.value % 12 + 12 * pm : hours.value;
    return 3600 * hour + 60 * minutes.value + seconds.value + fraction - take_zone(at);
}

bool sv_date_read(const char *text, sv_date *date) {
    static const char *const weekdays[] = {"monday", "tuesday",  "wednesday", "thursday",
                                           "friday", "saturday", "sunday"};
    if (!sv_is_digit(*text) && take_name(&text, weekdays, SV_COUNT(weekdays)))
        text += strspn(text, ", ");
    *date = take_day(&text);
    if (isnan(date->day_first) && isnan(date->month_first))
        return false;
    const bool timed = take(&text, "t") || take(&text, ", ") || take(&text, " ");
    text += strspn(text, " ");
    const double seconds = timed ? take_time(&text) : 0;
    date->day_first += seconds / DAY_SECONDS;
    date->month_first += seconds / DAY_SECONDS;
    return !*text && !isnan(seconds);
}

#define PATTERN_FIELDS "yMdHmsS"

bool sv_is_date_pattern(const char *pattern) {
    bool quoted = false;
    for (const char *at = pattern; *at; at++) {
        quoted ^= *at == '\'';
        if (!quoted && sv_is_letter(*at) && !strchr(PATTERN_FIELDS, *at))
            return false;
    }
    return strchr(pattern, 'y') && !strstr(pattern, "MMM");
}

bool sv_date_read_as(const char *text, const char *pattern, double *days) {
    enum { YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, MILLISECOND, FIELDS };
    part parts[FIELDS] = {[MONTH] = {1, 0}, [DAY] = {1, 0}};
    for (bool quoted = false; *pattern && *text; pattern++) {
        const char *field = quoted ? NULL : strchr(PATTERN_FIELDS, *pattern);
        int letters = 1;
        for (; field && pattern[1] == *field; pattern++)
            letters += letters < 4;
        const bool abuts = pattern[1] && strchr(PATTERN_FIELDS, pattern[1]);
        quoted ^= *pattern == '\'';
        if (field ? (parts[strlen(PATTERN_FIELDS) - strlen(field)] = take_digits(&text, abuts ? letters : 4))
                            .digits == 0
                  : *pattern != '\'' && *pattern != *text++)
            return false;
    }
    *days = days_of(parts[YEAR], parts[MONTH].value, parts[DAY].value) +
            (3600 * parts[HOUR].value + 60 * parts[MINUTE].value + parts[SECOND].value +
             parts[MILLISECOND].value / 1e3) /
                DAY_SECONDS;
    return !*text && !strpbrk(pattern, "yMd") && !isnan(*days) && parts[HOUR].value <= 24 &&
           parts[MINUTE].value < 60 && parts[SECOND].value <= 60;
}

const char *sv_date_spell(char text[SV_REAL_BYTES], double days) {
    if (!(fabs(days) < 3e6))
        return sv_format_real(text, days);
    const double milliseconds = round(days * DAY_SECONDS * 1000);
    const time_t seconds = (time_t)floor(milliseconds / 1000);
    struct tm utc;
    gmtime_r(&seconds, &utc);
    const int fraction = (int)(milliseconds - 1000 * (double)seconds);
    int size =
        sv_format(text, SV_REAL_BYTES, "%04d-%02d-%02d", utc.tm_year + 1900, utc.tm_mon + 1, utc.tm_mday);
    if (fraction || seconds % DAY_SECONDS)
        size += sv_format(text + size, SV_REAL_BYTES - size, " %02d:%02d:%02d", utc.tm_hour, utc.tm_min,
                          utc.tm_sec);
    if (fraction)
        sv_format(text + size, SV_REAL_BYTES - size, ".%03d", fraction);
    return text;
}

const char *sv_date_text(double days, char *text) {
    return text ? sv_date_spell(text, days) : NULL;
}

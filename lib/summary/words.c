#include "summary/words.h"

#include "base/numbers.h"
#include "base/text.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <time.h>

enum { DAY_SECONDS = 86400, MOST_DAYS = 2900000 /* the year 9909 */ };

const char *sv_words(sv_pool *pool, const char *format, ...) {
    va_list measured, written;
    va_start(measured, format);
    va_copy(written, measured);
    const int size = sv_vformat(NULL, 0, format, measured) + 1;
    char *text = SV_NEW(pool, size, char);
    if (text)
        sv_vformat(text, size, format, written);
    va_end(measured);
    va_end(written);
    return text ? text : "";
}

const char *sv_count_words(sv_pool *pool, int64_t count, const char *noun) {
    const char *ending = count == 1 ? "" : noun[strlen(noun) - 1] == 's' ? "es" : "s";
    const char *text = sv_words(pool, " %s%s", noun, ending);
    for (; count >= 1000; count /= 1000)
        text = sv_words(pool, ",%03" PRId64 "%s", count % 1000, text);
    return sv_words(pool, "%" PRId64 "%s", count, text);
}

const char *sv_list_words(sv_pool *pool, const char *const *names, int64_t count, int64_t most) {
    const char *text = "";
    for (int64_t index = 0; index < sv_min(count, most); index++)
        text = sv_words(pool, "%s%s%s", text, index > 0 ? ", " : "", names[index]);
    return count > most ? sv_words(pool, "%s and %" PRId64 " more", text, count - most) : text;
}

const char *sv_share_words(sv_pool *pool, double share) {
    const double from_end = fmin(share, 1 - share);
    if (from_end > 1e-12 && from_end < 0.0005)
        return share < 0.5 ? "under 0.1%" : "over 99.9%";
    return sv_words(pool, "%.*f%%", from_end > 1e-12 && from_end < 0.0095, 100 * share);
}

static const char *date_words(sv_pool *pool, double days, bool with_time) {
    struct tm parts;
    const time_t seconds = (time_t)llround(days * DAY_SECONDS);
    gmtime_r(&seconds, &parts);
    const char *date =
        sv_words(pool, "%04d-%02d-%02d", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday);
    return with_time ? sv_words(pool, "%s %02d:%02d", date, parts.tm_hour, parts.tm_min) : date;
}

static bool is_date(const sv_field *field, double value) {
    return field->kind == SV_DATE && fabs(value) < MOST_DAYS;
}

const char *sv_mean_words(sv_pool *pool, const sv_field *field, double mean, double spread) {
    if (is_date(field, mean))
        return date_words(pool, mean, spread < 3);
    const double decimals = 2 - floor(log10(spread) + 1e-9);
    if (!(decimals <= 8) || fabs(mean) >= 1e12)
        return sv_words(pool, "%.4g", mean);
    const int places = (int)fmax(decimals, 0);
    return sv_words(pool, "%.*f", places, fabs(mean) < 0.5 * pow(10, -places) ? 0 : mean); /* never -0.0 */
}

const char *sv_cell_words(sv_pool *pool, const sv_field *field, double cell) {
    if (sv_level_of(field, cell) >= 0)
        return field->level_names[sv_level_of(field, cell)];
    return is_date(field, cell) ? date_words(pool, cell, cell != floor(cell)) : sv_words(pool, "%.7g", cell);
}

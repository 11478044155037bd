#include "summary/words.h"

#include "base/numbers.h"
#include "data/date.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { DAY_MINUTES = 1440, SPREAD_OF_HOURS = 3 /* days */ };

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
    return text ? sv_make_printable(text) : "";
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

const char *sv_mean_words(sv_pool *pool, const sv_field *field, double mean, double spread) {
    if (field->kind == SV_DATE)
        return sv_cell_words(pool, field,
                             spread < SPREAD_OF_HOURS ? round(mean * DAY_MINUTES) / DAY_MINUTES
                                                      : floor(mean + 1e-9));
    const double decimals = 2 - floor(log10(spread) + 1e-9);
    if (!(decimals <= 8) || fabs(mean) >= 1e12)
        return sv_words(pool, "%.4g", mean);
    const int places = (int)fmax(decimals, 0);
    return sv_words(pool, "%.*f", places, fabs(mean) < 0.5 * pow(10, -places) ? 0 : mean); /* never -0.0 */
}

const char *sv_cell_words(sv_pool *pool, const sv_field *field, double cell) {
    if (sv_level_of(field, cell) >= 0)
        return field->level_names[sv_level_of(field, cell)];
    char date[SV_REAL_BYTES];
    return field->kind == SV_DATE ? sv_words(pool, "%s", sv_date_spell(date, cell))
                                  : sv_words(pool, "%.7g", cell);
}

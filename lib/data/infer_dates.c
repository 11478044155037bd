/* Whether a column holds dates, and whether the day or the month comes first in them. */
#include "data/column.h"
#include "data/date.h"

/* Counts of entries. */
typedef struct date_counts {
    int64_t dates, day_first, month_first; /* all, and those that have only that order */
    int64_t seasons;                       /* such as 2010-11 */
    int64_t open;                          /* the first that has two readings, or -1 */
    bool dotted;
} date_counts;

static bool is_season(const char *text) {
    return strlen(text) == 7 && text[4] == '-' && strspn(text, "0123456789-") == 7 &&
           (10 * (text[2] - '0') + text[3] - '0' + 1) % 100 == 10 * (text[5] - '0') + text[6] - '0';
}

static date_counts weigh(const sv_entries *entries) {
    date_counts found = {.open = -1};
    for (int64_t entry = 0; entry < entries->count; entry++) {
        sv_date date;
        if (!sv_is_filled(entries, entry) || !sv_date_read(entries->texts[entry], &date))
            continue;
        found.dates++;
        found.day_first += isnan(date.month_first);
        found.month_first += isnan(date.day_first);
        found.seasons += is_season(entries->texts[entry]);
        found.dotted |= date.dotted;
        if (found.open < 0 && fabs(date.day_first - date.month_first) > 0)
            found.open = entry;
    }
    return found;
}

int64_t sv_count_dates(const sv_entries *entries) {
    const date_counts found = weigh(entries);
    return found.dates > 1 && found.seasons == found.dates
               ? 0
               : found.dates - sv_min(found.day_first, found.month_first);
}

/* The option comes first, then the model, then the cells. */
static int32_t settle_order(const sv_raw_table *raw, sv_column *column) {
    const sv_entries *entries = &column->entries;
    const char **order = &column->field.date_order;
    if (column->order || *order) {
        *order = column->order ? column->order : *order;
        return SV_OK;
    }
    const date_counts found = weigh(entries);
    if (found.month_first > found.day_first)
        *order = "mdy";
    else if (found.day_first > 0 || found.dotted)
        *order = "dmy";
    if (*order || found.open < 0)
        return SV_OK;
    const sv_excerpt name = sv_name_of(column);
    if (column->shapes)
        return sv_fail_at_cell(
            raw, SV_ERROR_FORMAT, column, sv_first_row_of(entries, found.open), entries->texts[found.open],
            "could have the day or the month "
            "first; give " SV_BARE_OPTION("kind") "=%s=date:dmy or " SV_BARE_OPTION("kind") "=%s=date:mdy",
            name.text, name.text);
    sv_raw_note(raw,
                "read dates such as \"%s\" with the day first; if it is the "
                "month, give " SV_BARE_OPTION("kind") "=%s=date:mdy",
                sv_excerpt_of(entries->texts[found.open]).text, name.text);
    return SV_OK;
}

int32_t sv_set_dates(sv_raw_table *raw, sv_column *column) {
    if (sv_holds_days(column))
        return SV_OK;
    const sv_entries *entries = &column->entries;
    SV_TRY(sv_list_entries(raw, column));
    SV_TRY(settle_order(raw, column));
    const char *order = column->field.date_order;
    const bool month_first = order && !strcmp(order, "mdy");
    column->by_entries = true;
    for (int64_t entry = 0; entry < entries->count; entry++) {
        sv_date date;
        if (!sv_is_filled(entries, entry))
            continue;
        const bool is_date = sv_date_read(entries->texts[entry], &date);
        entries->values[entry] = month_first ? date.month_first : date.day_first;
        if (!is_date || isnan(entries->values[entry]))
            return sv_fail_at_cell(
                raw, SV_ERROR_DATA, column, sv_first_row_of(entries, entry), entries->texts[entry],
                "is not a date%s; correct it, or give it to " SV_OPTION("na") " if it means missing",
                !is_date      ? ""
                : month_first ? " with the month first"
                              : " with the day first");
    }
    return SV_OK;
}

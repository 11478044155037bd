/* The signs of an id: its name, cells that all differ, and even steps. */
#include "data/column.h"

#include <float.h>

enum { MANY_COUNTED = 50, MOST_DECIMALS = 6, WORD_BYTES = 24 };

/* What tables commonly number. */
static const char entities[] =
    "account animal article author bill book booking business card case cell client company contact course "
    "cust "
    "customer device doc document driver emp employee entry event experiment game gene group hh host "
    "household "
    "id invoice item job listing loan lot match member movie object obs observation order part participant "
    "passenger patient payment person player policy post product project record ref reference respondent "
    "response room row run sample school serial session site spec specimen station store student subj "
    "subject "
    "supplier team ticket track transaction trial trip tweet unique user vehicle vendor video visitor";

static bool is_capital(char c) {
    return sv_lower(c) != c;
}

/* Takes the next run of letters, up to a hump of camelCase: "customer|ID", "ID|Number". */
static bool take_word(const char **at, char word[WORD_BYTES]) {
    const char *next = *at;
    while ((signed char)*next > 0 && !sv_is_letter(*next))
        next++;
    int64_t length = 0;
    for (; (signed char)*next < 0 || sv_is_letter(*next); next++) {
        const bool before_small = sv_is_letter(next[1]) && !is_capital(next[1]);
        if (length > 0 && is_capital(*next) && (!is_capital(next[-1]) || before_small))
            break;
        if (length < WORD_BYTES - 1)
            word[length++] = *next;
    }
    if (length > 0)
        word[length] = '\0';
    *at = next;
    return length > 0;
}

/* "userid", but not "acid". */
static bool is_id_word(const char *word) {
    char stem[WORD_BYTES] = "";
    const size_t length = strlen(word);
    if (length > 2 && sv_same_words(word + length - 2, "id"))
        memcpy(stem, word, length - 2);
    return sv_is_one_of(word, "id uuid guid") || sv_is_one_of(stem, entities);
}

static bool is_postal(const char *before, const char *last) {
    return sv_is_one_of(last, "zip zipcode postcode postalcode plz") ||
           (sv_same_words(last, "code") && sv_is_one_of(before, "zip post postal"));
}

sv_id_name sv_judge_name(const char *name) {
    char first[WORD_BYTES] = "", before[WORD_BYTES] = "", last[WORD_BYTES] = "", word[WORD_BYTES] = "";
    const bool hashed = *name && name[strlen(name) - 1] == '#';
    for (const char *at = name; take_word(&at, word); memcpy(last, word, sizeof word))
        memcpy(*first ? before : first, *first ? last : word, sizeof word);
    if (sv_is_one_of(first, "id uuid guid") || is_id_word(last) || is_postal(before, last))
        return SV_ID_NAME;
    const bool numbered = hashed
                              ? !*last || sv_is_one_of(last, entities)
                              : sv_is_one_of(last, "number num index idx") && sv_is_one_of(before, entities);
    return numbered || sv_is_one_of(last, "code key no nr") || sv_is_one_of(name, "index idx")
               ? SV_KEY_NAME
               : SV_OTHER_NAME;
}

bool sv_names_each_row(const sv_raw_table *raw, const sv_column *column) {
    bool distinct = column->entries.count == raw->rows || column->raw->is_distinct;
    for (int64_t entry = 0; distinct && entry < column->entries.count; entry++)
        distinct = *column->entries.texts[entry];
    return distinct;
}

/* The fewest that write every number, or -1. */
static int decimals_of(const sv_column *column, double noise) {
    int decimals = 0;
    double scale = 1;
    for (int64_t row = 0; column->range.has_fractions && row < column->numbers.rows; row++) {
        const double value = sv_number_at(column, row);
        for (; fabs(value - round(value * scale) / scale) > noise; scale *= 10)
            if (++decimals > MOST_DECIMALS)
                return -1;
    }
    return decimals;
}

bool sv_counts_rows(const sv_column *column, int *decimals) {
    const int64_t rows = column->numbers.rows;
    *decimals = column->raw->counter_decimals;
    if (column->raw->counts_rows)
        return true;
    if (rows < SV_LEAST_COUNTED || column->range.count < rows)
        return false;
    const double first = sv_number_at(column, 0), last = sv_number_at(column, rows - 1);
    const double step = (last - first) / (double)(rows - 1);
    double worst = 0;
    for (int64_t row = 1; row < rows; row++) {
        const double value = sv_number_at(column, row);
        worst = fmax(worst, fabs(value - (first + (double)row * step)));
        if (!((value - sv_number_at(column, row - 1)) / step > 0 && worst <= fabs(step)))
            return false;
    }
    const double noise =
        fmax(fabs(first), fabs(last)) * (column->numbers.type == SV_FLOAT32 ? FLT_EPSILON : 16 * DBL_EPSILON);
    const int written = decimals_of(column, noise);
    *decimals = (int)sv_max(written, 0);

    /* A short sorted column of small integers is within one of a line by chance. */
    const double unit = written < 0 ? 0 : pow(10, -written);
    const double rounding = rows >= MANY_COUNTED || unit <= fabs(step) / 10 ? unit : 0;
    return worst <= fmax(rounding, fabs(step) / 1000) + noise;
}

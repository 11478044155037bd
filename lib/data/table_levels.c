/* The levels of flags, categories and ordinals, and the level of each distinct text. */
#include "data/column.h"

#include "base/names.h"
#include "base/text.h"
#include "base/text_set.h"

#include <stdlib.h>

/* The words for false and for true. Letters outside ASCII are listed in each case. */
static const char *const flag_words[][2] = {{"no n", "yes y"},
                                            {"false f", "true t"},
                                            {"falsch", "wahr"},
                                            {"faux", "vrai"},
                                            {"onwaar", "waar"},
                                            {"falso", "verdadero vero verdadeiro"},
                                            {"hamis", "igaz"},
                                            {"falskt falsk usann", "sant sand sann"},
                                            {"nepravda", "pravda"},
                                            {"epätosi EPÄTOSI", "tosi"},
                                            {"fałsz FAŁSZ", "prawda"},
                                            {"ложь Ложь ЛОЖЬ", "истина Истина ИСТИНА"},
                                            {"nein nee nej nei", "ja"},
                                            {"non", "oui"},
                                            {"no não NÃO", "si sí SÍ sì SÌ sim"}};

/* 0, 1, or -1 for any other word. */
static int truth_in(int64_t language, const char *word) {
    return sv_is_one_of(word, flag_words[language][1]) ? 1 : sv_is_one_of(word, flag_words[language][0]) - 1;
}

/* Of an entry that is 0, 1, or a flag's word in any language. */
static int truth_of(const sv_entries *entries, int64_t entry) {
    const double value = entries->values[entry];
    int truth = value == 0 || value == 1 ? (int)value : -1;
    for (int64_t language = 0; truth < 0 && language < SV_COUNT(flag_words); language++)
        truth = truth_in(language, entries->texts[entry]);
    return truth;
}

bool sv_holds_flag_words(const sv_entries *entries) {
    for (int64_t language = 0; language < SV_COUNT(flag_words); language++) {
        int64_t others = 0, counts[2] = {0};
        for (int64_t entry = 0; others == 0 && entry < entries->count; entry++) {
            const int truth = truth_in(language, entries->texts[entry]);
            *(truth < 0 ? &others : &counts[truth]) += sv_is_filled(entries, entry);
        }
        if (others == 0 && counts[0] > 0 && counts[1] > 0)
            return true;
    }
    return false;
}

typedef struct level {
    const char *name;
    double value;
    int64_t entry;
} level;

/* Without regard to ASCII case, and with each run of digits as a number: a2 comes before A10. */
static int compare_naturally(const char *a, const char *b) {
    while (*a && *b) {
        size_t length = 1;
        if (sv_is_digit(*a) && sv_is_digit(*b)) {
            a += strspn(a, "0");
            b += strspn(b, "0");
            length = strspn(a, "0123456789");
            if (length != strspn(b, "0123456789"))
                return length < strspn(b, "0123456789") ? -1 : 1;
        }
        for (; length > 0; length--, a++, b++)
            if (sv_lower(*a) != sv_lower(*b))
                return (unsigned char)sv_lower(*a) - (unsigned char)sv_lower(*b);
    }
    return (unsigned char)*a - (unsigned char)*b;
}

/* Numbers come first. */
static int compare_levels(const void *a, const void *b) {
    const level *x = a, *y = b;
    if (x->value != y->value)
        return x->value < y->value ? -1 : 1;
    const int order = compare_naturally(x->name, y->name);
    return order ? order : strcmp(x->name, y->name);
}

static int32_t sort_levels(sv_column *column) {
    const sv_entries *entries = &column->entries;
    sv_field *field = &column->field;
    SV_SCOPED_POOL(pool);
    level *levels = SV_NEW(&pool, entries->count, level);
    field->level_names = SV_NEW(&column->pool, entries->count, const char *);
    SV_TRY(pool.status);
    SV_TRY(column->pool.status);
    for (int64_t entry = 0; entry < entries->count; entry++)
        if (sv_is_filled(entries, entry))
            levels[field->levels++] =
                (level){entries->texts[entry],
                        isnan(entries->values[entry]) ? INFINITY : entries->values[entry], entry};
    qsort(levels, field->levels, sizeof *levels, compare_levels);
    for (int64_t i = 0; i < field->levels; i++) {
        field->level_names[i] = levels[i].name;
        entries->values[levels[i].entry] = (double)i;
    }
    return SV_OK;
}

/* In small letters, and without spaces or a last full stop. */
static void fold(char *text) {
    char *end = text;
    for (const char *at = text; *at; at++)
        if (!strncmp(at, "\u00A0", 2))
            at++;
        else if ((unsigned char)*at > ' ' && (*at != '.' || at[1]))
            *end++ = sv_lower(*at);
    *end = '\0';
}

/* "Plus" and "plus" are probably one level, but only the user can know. Codes such as Aa and aa are not. */
static int32_t note_twins(const sv_raw_table *raw, const sv_column *column) {
    const sv_field *field = &column->field;
    if (field->levels > SV_MOST_LEVELS)
        return SV_OK;
    SV_SCOPED_POOL(pool);
    const char **folded;
    sv_text_set seen;
    SV_TRY(sv_names_copy(&pool, field->level_names, field->levels, "", 0, &folded));
    SV_TRY(sv_text_set_make(&seen, &pool, field->levels));
    for (int64_t i = 0; i < field->levels; i++) {
        if (strlen(folded[i]) > 2)
            fold((char *)folded[i]);
        const int64_t first = sv_text_set_add(&seen, folded[i]);
        if (first < i) {
            sv_raw_note(raw, "the column \"%s\" has both \"%s\" and \"%s\", which are two levels",
                        sv_name_of(column).text, sv_excerpt_of(field->level_names[first]).text,
                        sv_excerpt_of(field->level_names[i]).text);
            break;
        }
    }
    return SV_OK;
}

/* Each level is its commonest spelling. A stated flag may also have any two other texts. */
static int32_t set_flag_levels(const sv_raw_table *raw, sv_column *column) {
    const sv_entries *entries = &column->entries;
    int64_t usual[2] = {-1, -1}, filled = 0, other = -1;
    for (int64_t entry = 0; entry < entries->count; entry++) {
        const int truth = sv_is_filled(entries, entry) ? truth_of(entries, entry) : -1;
        filled += sv_is_filled(entries, entry);
        other = other < 0 && truth < 0 && sv_is_filled(entries, entry) ? entry : other;
        if (truth < 0)
            continue;
        const int64_t best = usual[truth], lead = best < 0 ? 1 : entries->sizes[entry] - entries->sizes[best];
        if (lead > 0 || (lead == 0 && strcmp(entries->texts[entry], entries->texts[best]) < 0))
            usual[truth] = entry;
    }
    if (other >= 0 && filled == 2)
        return sort_levels(column);
    if (other >= 0)
        return sv_fail_at_cell(
            raw, SV_ERROR_DATA, column, sv_first_row_of(entries, other), entries->texts[other],
            "is neither true nor false; give "
            "it to " SV_OPTION("na") " if it means missing, or give " SV_BARE_OPTION("kind") "=%s=category",
            sv_name_of(column).text);
    for (int64_t entry = 0; entry < entries->count; entry++)
        if (sv_is_filled(entries, entry))
            entries->values[entry] = truth_of(entries, entry);
    const char *names[] = {usual[0] < 0 ? "false" : entries->texts[usual[0]],
                           usual[1] < 0 ? "true" : entries->texts[usual[1]]};
    column->field.levels = 2;
    column->field.level_names = sv_pool_copy(&column->pool, names, 2, sizeof *names);
    return column->pool.status;
}

/* Finds a field's level by its text, or else by its value: 1.0 is 1. */
typedef struct level_index {
    sv_text_set texts;
    int64_t *levels; /* of each text */
} level_index;

static void index_text(level_index *index, const char *text, int64_t place) {
    if (sv_text_set_is_new(&index->texts, text))
        index->levels[index->texts.count - 1] = place;
}

/* NULL unless the text is a number that a double holds as well. */
static const char *spell_value(const char *text, char digits[SV_REAL_BYTES]) {
    sv_number number;
    return sv_number_read(text, &number) && fabs(number.value) < 0x1p53 && !number.unit
               ? sv_format_real(digits, number.value)
               : NULL;
}

static int32_t index_levels(level_index *index, sv_pool *pool, const sv_field *field) {
    index->levels = SV_NEW(pool, 2 * field->levels, int64_t);
    char *values = SV_NEW(pool, field->levels * SV_REAL_BYTES, char);
    SV_TRY(sv_text_set_make(&index->texts, pool, 2 * field->levels));
    for (int64_t i = 0; i < field->levels; i++)
        index_text(index, sv_unguarded(field->level_names[i]), i);
    for (int64_t i = 0; i < field->levels; i++) {
        const char *value = spell_value(field->level_names[i], values + i * SV_REAL_BYTES);
        if (value)
            index_text(index, value, i);
    }
    return SV_OK;
}

static int64_t find_level(const level_index *index, const char *text) {
    char digits[SV_REAL_BYTES];
    int64_t place = sv_text_set_find(&index->texts, text);
    if (place < 0 && (text = spell_value(text, digits)))
        place = sv_text_set_find(&index->texts, text);
    return place < 0 ? -1 : index->levels[place];
}

/* Gives each entry its level among the field's own. Writes the first that has none, or -1, and their rows. */
static int32_t match_levels(const sv_raw_table *raw, sv_column *column, int64_t *unseen, int64_t *rows) {
    const sv_entries *entries = &column->entries;
    SV_SCOPED_POOL(pool);
    level_index index;
    SV_TRY(index_levels(&index, &pool, &column->field));
    *unseen = -1;
    *rows = 0;
    for (int64_t entry = entries->count - 1; entry >= 0; entry--) {
        const char *text = entries->texts[entry];
        int64_t place = sv_is_stated_gap(&raw->gaps, text) ? -1 : find_level(&index, text);
        if (place < 0 && column->field.kind == SV_FLAG && sv_is_filled(entries, entry))
            place = truth_of(entries, entry);
        entries->values[entry] = place < 0 ? NAN : (double)place;
        if (place < 0 && sv_is_filled(entries, entry)) {
            *unseen = entry;
            *rows += entries->sizes[entry];
        }
    }
    return SV_OK;
}

static int32_t match_model(const sv_raw_table *raw, sv_column *column) {
    int64_t unseen, rows;
    SV_TRY(match_levels(raw, column, &unseen, &rows));
    if (unseen >= 0)
        sv_raw_note(raw,
                    "the model has not seen the level \"%s\" of \"%s\", on %s, so it is missing (%" PRId64
                    " such %s)",
                    sv_excerpt_of(column->entries.texts[unseen]).text, sv_name_of(column).text,
                    sv_place_of(raw, sv_first_row_of(&column->entries, unseen)).text, rows,
                    rows == 1 ? "cell" : "cells");
    return SV_OK;
}

/* Where a stated order's next level ends: with the longest of the column's texts that fits, or at a comma. */
static size_t level_length(const char *order, const sv_entries *entries) {
    size_t longest = strcspn(order, ",");
    for (int64_t entry = 0; entry < entries->count; entry++) {
        const size_t length = strlen(entries->texts[entry]);
        if (length > longest && !strncmp(order, entries->texts[entry], length) &&
            strchr(",", order[length + strspn(order + length, " ")]))
            longest = length + strspn(order + length, " ");
    }
    return longest;
}

static int32_t split_order(sv_column *column) {
    sv_field *field = &column->field;
    char *rest = sv_pool_text(&column->pool, column->order);
    sv_text_set names;
    SV_TRY(sv_text_set_make(&names, &column->pool, (int64_t)strlen(column->order) + 1));
    for (bool more = true; more;) {
        rest += strspn(rest, " ");
        const size_t length = level_length(rest, &column->entries);
        more = rest[length];
        const char *name = sv_trim(rest, (int64_t)length);
        if (!*name || !sv_text_set_is_new(&names, name))
            return SV_FAIL_AT(SV_ERROR_OPTION, -1, column->index,
                              SV_BARE_OPTION("kind") ": the order of \"%s\" has %s \"%s\"",
                              sv_name_of(column).text, *name ? "twice the level" : "the empty level", name);
        rest += length + more;
    }
    field->levels = names.count;
    field->level_names = names.texts;
    return SV_OK;
}

static int32_t set_ordinal_levels(const sv_raw_table *raw, sv_column *column) {
    const sv_entries *entries = &column->entries;
    if (column->order) {
        SV_TRY(split_order(column));
    } else if (column->raw->order_count > 0) {
        column->field.levels = column->raw->order_count;
        SV_TRY(sv_names_copy(&column->pool, column->raw->order, column->field.levels, "", 0,
                             &column->field.level_names));
    } else if (column->tally.strays == 0) {
        return sort_levels(column);
    } else {
        return sv_fail_at_cell(raw, SV_ERROR_OPTION, column, column->tally.stray_row, column->tally.stray,
                               "is no number, so the levels need "
                               "their order: " SV_BARE_OPTION("kind") "=%s=ordinal:LOW,MIDDLE,HIGH",
                               sv_name_of(column).text);
    }
    int64_t unseen, rows;
    SV_TRY(match_levels(raw, column, &unseen, &rows));
    if (unseen < 0)
        return SV_OK;
    return sv_fail_at_cell(
        raw, SV_ERROR_OPTION, column, sv_first_row_of(entries, unseen), entries->texts[unseen],
        "is not in the order that " SV_OPTION("kind") " gives; add it, or give it to " SV_OPTION("na"));
}

/* A model's flag of 0 and 1 was used as a number, so it takes any. */
static bool stays_numbers(const sv_column *column) {
    const sv_range *range = &column->range;
    if (column->field.kind != SV_FLAG || column->field.levels > 0 || column->tally.strays > 0)
        return false;
    return column->model || (range->least >= 0 && range->most <= 1 && !range->has_fractions);
}

int32_t sv_set_levels(sv_raw_table *raw, sv_column *column) {
    if (stays_numbers(column))
        return SV_OK;
    SV_TRY(sv_list_entries(raw, column));
    column->by_entries = true;
    if (column->model)
        return match_model(raw, column);
    if (column->field.kind == SV_FLAG)
        return set_flag_levels(raw, column);
    if (column->field.kind == SV_ORDINAL || (column->by_format && column->raw->order)) {
        SV_TRY(set_ordinal_levels(raw, column));
    } else {
        sv_settle_marks(raw, column, "level");
        SV_TRY(sort_levels(column));
        SV_TRY(note_twins(raw, column));
    }
    column->empty |= column->field.levels == 0;
    return SV_OK;
}

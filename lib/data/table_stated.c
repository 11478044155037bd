/* The option `kind`: "age=number,size=ordinal:S,M,L,day=date:dmy". Names and levels may hold commas. */
#include "data/column.h"

#include "base/text.h"

/* The first "=KIND" that ends an entry or goes on with an order, or NULL. */
static char *find_kind(char *text, sv_kind *kind, char **end) {
    for (; (text = strchr(text, '=')); text++) {
        char word[16];
        *end = text + 1 + strcspn(text + 1, ",:");
        sv_format(word, sizeof word, "%.*s", (int)(*end - text - 1), text + 1);
        const int known = sv_kind_named(sv_trim(word, (int64_t)strlen(word)));
        if (known >= 0) {
            *kind = known;
            return text;
        }
    }
    return NULL;
}

/* Fails unless the whole text is one column's name or position. */
static int32_t find_column(const sv_raw_table *raw, const char *name, int64_t *column) {
    const char *rest = name;
    SV_TRY(sv_table_next_column(raw->table, &rest, "kind", column));
    if (*rest)
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("kind") " needs a kind after each column, not \"%s\"",
                       name);
    return SV_OK;
}

/* An order runs up to the comma before the next entry's column. NULL if it runs to the end. */
static char *end_of_order(const sv_raw_table *raw, char *order) {
    sv_kind kind;
    char *end, *equals = find_kind(order, &kind, &end), *last = NULL;
    if (!equals)
        return NULL;
    *equals = '\0';
    for (char *comma = order; (comma = strchr(comma, ',')); comma++) {
        last = comma;
        if (find_column(raw, comma + 1, &(int64_t){0}) == SV_OK)
            break;
    }
    *equals = '=';
    return last;
}

static int32_t check_order(const char *name, sv_kind kind, const char *order) {
    if (!order || kind == SV_ORDINAL || (kind == SV_DATE && sv_word_index("dmy mdy", ' ', order) >= 0))
        return SV_OK;
    return SV_FAIL(
        SV_ERROR_OPTION,
        SV_BARE_OPTION("kind") ": the %s \"%s\" cannot have the order \"%s\"; an ordinal takes its "
                               "levels, and a date dmy or mdy",
        sv_kind_name(kind), name, order);
}

/* The name * stands for every column that no other entry names. */
static int32_t state_kind(sv_raw_table *raw, const char *name, sv_kind kind, const char *order) {
    SV_TRY(check_order(name, kind, order));
    const bool all = !strcmp(name, "*");
    int64_t first = 0;
    if (!all)
        SV_TRY(find_column(raw, name, &first));
    for (int64_t index = first; index < (all ? raw->width : first + 1); index++) {
        sv_column *column = &raw->settled[index];
        if (all && column->stated)
            continue;
        column->stated = true;
        column->by_wildcard = all;
        column->field.kind = kind;
        column->order = order;
    }
    return SV_OK;
}

int32_t sv_state_kinds(sv_raw_table *raw) {
    const char *given = sv_option_text(raw->options, "kind");
    char *rest = sv_pool_text(&raw->pool, given);
    SV_TRY(raw->pool.status);
    while (rest && *(rest += strspn(rest, " "))) {
        sv_kind kind;
        char *end, *name = rest, *equals = find_kind(rest, &kind, &end);
        if (!equals)
            return SV_FAIL(
                SV_ERROR_OPTION,
                SV_OPTION("kind") " takes COL=KIND, where a kind is number, flag, category, ordinal, "
                                  "date, id or text, not \"%s\"",
                rest);
        const char *order = *end == ':' ? end + 1 : NULL;
        rest = order ? end_of_order(raw, end) : *end ? end : NULL;
        if (rest)
            *rest++ = '\0';
        SV_TRY(state_kind(raw, sv_trim(name, equals - name), kind, order));
    }
    return SV_OK;
}

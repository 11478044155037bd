/* Each column's kind, role and scaling, with notes on those that the user would not expect. */
#include "summary/summary.h"

#include "base/numbers.h"
#include "base/text.h"
#include "data/table.h"

#include <string.h>

enum { MOST_NOTED = 8 };

static bool same(const char *a, const char *b) {
    return a && b && !strcmp(a, b);
}

typedef struct column_values {
    sv_value *kinds, *roles, *reasons;
} column_values;

static void enrol(const column_values *to, const char *name, const char *kind, const char *role,
                  const char *reason) {
    if (kind)
        sv_add_text(to->kinds, name, kind);
    sv_add_text(to->roles, name, role);
    if (reason)
        sv_add_text(to->reasons, name, reason);
}

static void enrol_schema(const column_values *to, const sv_schema *schema, const char *role) {
    for (int64_t column = 0; column < sv_schema_columns(schema); column++)
        enrol(to, schema->names[column], sv_schema_kind(schema, column), role, NULL);
}

static void add_roster(const sv_review *review) {
    column_values all = {.kinds = sv_add_object(review->tree, "kinds")};
    all.roles = sv_add_object(review->tree, "roles");
    all.reasons = sv_add_object(review->tree, "role_reasons");
    const sv_table *table = review->rows.table;
    for (int64_t column = 0; column < sv_table_width(table); column++)
        enrol(&all, sv_table_column_info(table, column, "name"), sv_table_column_info(table, column, "kind"),
              sv_table_column_info(table, column, "role"), sv_table_column_info(table, column, "reason"));
    if (!table) {
        enrol_schema(&all, review->rows.schema, "attribute");
        enrol_schema(&all, review->rows.description_schema, "description");
    }
}

static bool shapes_nothing(const sv_table *table, int64_t column) {
    return sv_word_index("skipped description", ' ', sv_table_column_info(table, column, "role")) >= 0;
}

/* A note for each reason that is the reader's own, and not the user's. */
static int32_t note_unused(const sv_review *review) {
    const sv_table *table = review->rows.table;
    const int64_t width = sv_table_width(table);
    SV_SCOPED_POOL(pool);
    const char **names = SV_NEW(&pool, width, const char *);
    bool *is_told = SV_NEW(&pool, width, bool);
    SV_TRY(pool.status);
    for (int64_t first = 0; first < width; first++) {
        const char *role = sv_table_column_info(table, first, "role");
        const char *reason = sv_table_column_info(table, first, "reason");
        if (is_told[first] || !shapes_nothing(table, first) || same(reason, "ignored") ||
            same(reason, "not chosen"))
            continue;
        int64_t alike = 0;
        for (int64_t column = first; column < width; column++) {
            if (same(sv_table_column_info(table, column, "role"), role) &&
                (same(role, "description") || same(sv_table_column_info(table, column, "reason"), reason))) {
                names[alike++] = sv_table_column_info(table, column, "name");
                is_told[column] = true;
            }
        }
        const char *list = sv_list_words(&pool, names, alike, MOST_NOTED);
        if (same(role, "skipped"))
            sv_add_note(review, "skipped", "info", sv_words(&pool, "skipped as %s: %s", reason, list));
        else
            sv_add_note(review, "describing", "info",
                        sv_words(&pool, "these describe the result and do not shape it: %s", list));
    }
    return pool.status;
}

/* The table lists, in the file's order, the columns that are no numbers. Some of those shape the result. */
static void add_skipped(const sv_review *review) {
    const sv_table *table = review->rows.table;
    sv_value *skipped = sv_add_object(review->tree, "skipped_columns");
    for (int64_t column = 0, index = 0; column < sv_table_width(table); column++) {
        const char *name = sv_table_column_info(table, column, "name");
        if (!same(name, sv_table_skipped_name(table, index)))
            continue;
        if (shapes_nothing(table, column))
            sv_add_text(skipped, name, sv_table_skipped_reason(table, index));
        index++;
    }
}

static int32_t review_table(const sv_review *review) {
    const sv_table *table = review->rows.table;
    sv_add_text(review->tree, "id", sv_table_id_name(table));
    add_skipped(review);
    for (int64_t index = 0; sv_table_note(table, index); index++)
        sv_add_note(review, "table", sv_table_note_level(table, index),
                    sv_table_remark_at(table, index).marked);
    return review->rows_are_new ? SV_OK : note_unused(review);
}

static void add_constant(const sv_review *review) {
    const sv_schema *schema = review->rows.schema;
    sv_value *list = sv_add_list(review->tree, "constant_columns");
    const char *names[MOST_NOTED];
    int64_t count = 0;
    for (int64_t column = 0; column < schema->columns; column++) {
        if (!sv_is_constant(review, column))
            continue;
        sv_add_text(list, NULL, schema->names[column]);
        if (count++ < MOST_NOTED)
            names[count - 1] = schema->names[column];
    }
    if (count > 0 && !review->rows_are_new)
        sv_add_note(review, "constant", "info",
                    sv_words(review->pool, "constant, so telling no rows apart: %s",
                             sv_list_words(review->pool, names, count, MOST_NOTED)));
}

int32_t sv_review_columns(const sv_review *review) {
    sv_value *names = sv_add_list(review->tree, "columns");
    for (int64_t column = 0; column < review->rows.schema->columns; column++)
        sv_add_text(names, NULL, review->rows.schema->names[column]);
    add_roster(review);
    if (review->rows.data.rows > 0)
        sv_add_text(review->tree, "label", review->rows.label_title);
    if (review->rows.table)
        SV_TRY(review_table(review));
    add_constant(review);
    return SV_OK;
}

/* Each column's kind, role and scaling, with notes on those that the user would not expect. */
#include "summary/summary.h"

#include "base/numbers.h"
#include "base/text.h"

#include <string.h>

enum { MOST_NOTED = 8 };

typedef struct roster {
    sv_value *kinds, *roles, *reasons;
} roster;

static void enrol(const roster *to, const char *name, const char *kind, const char *role,
                  const char *reason) {
    if (kind)
        sv_add_text(to->kinds, name, kind);
    sv_add_text(to->roles, name, role);
    if (reason)
        sv_add_text(to->reasons, name, reason);
}

static void enrol_schema(const roster *to, const sv_schema *schema, const char *role) {
    for (int64_t column = 0; column < sv_schema_columns(schema); column++)
        enrol(to, schema->names[column], sv_schema_kind(schema, column), role, NULL);
}

static void add_roster(const sv_review *review) {
    roster all = {.kinds = sv_add_object(review->tree, "kinds")};
    all.roles = sv_add_object(review->tree, "roles");
    all.reasons = sv_add_object(review->tree, "role_reasons");
    enrol_schema(&all, review->rows.schema, "attribute");
    enrol_schema(&all, review->rows.description_schema, "description");
}

static int32_t review_table(const sv_review *review) {
    const sv_table *table = review->rows.table;
    sv_add_text(review->tree, "id", sv_table_id_name(table));
    sv_value *skipped = sv_add_object(review->tree, "skipped_columns");
    for (int64_t index = 0; sv_table_skipped_name(table, index); index++)
        sv_add_text(skipped, sv_table_skipped_name(table, index), sv_table_skipped_reason(table, index));
    for (int64_t index = 0; sv_table_note(table, index); index++)
        sv_add_note(review, "table", "warning", sv_table_note(table, index));
    return SV_OK;
}

static int32_t add_constant(const sv_review *review) {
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
    return SV_OK;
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
    return add_constant(review);
}

/* The part of the readable summary that gives each column's kind and role. */
#include "summary.h"

enum { MOST_LISTED = 40, MOST_LEVELS = 12 };

/* Columns, each under a tag such as its kind. */
typedef struct tagged_columns {
    const char **names, **tags;
    int64_t count;
} tagged_columns;

static tagged_columns new_tagged_columns(int64_t room) {
    return (tagged_columns){NEW(room, const char *), NEW(room, const char *), 0};
}

static void enrol(tagged_columns *list, const char *name, const char *tag) {
    list->names[list->count] = name;
    list->tags[list->count++] = tag;
}

static const char *listed(const char *const *names, int64_t count, int64_t most) {
    if (count <= most)
        return joined(names, count, ", ");
    return format_text("%s and %" PRId64 " more", joined(names, most, ", "), count - most);
}

/* A line for each tag. Uses the roster up. */
static void print_roster(const char *heading, tagged_columns list) {
    const char **alike = NEW(list.count, const char *);
    for (; list.count > 0; heading = "") {
        const char *tag = list.tags[0];
        const int64_t before = list.count;
        int64_t count = list.count = 0;
        for (int64_t index = 0; index < before; index++) {
            if (same(list.tags[index], tag))
                alike[count++] = list.names[index];
            else
                enrol(&list, list.names[index], list.tags[index]);
        }
        print_list_item(heading,
                        format_text("%s%s%s", tag, *tag ? ": " : "", listed(alike, count, MOST_LISTED)));
    }
}

static void print_kinds(const char *heading, const sv_schema *schema) {
    tagged_columns list = new_tagged_columns(sv_schema_columns(schema));
    for (int64_t column = 0; column < sv_schema_columns(schema); column++)
        if (column != sv_schema_target(schema))
            enrol(&list, sv_schema_name(schema, column), sv_schema_kind(schema, column));
    print_roster(heading, list);
}

static bool has_categories_to_use(const sv_table *table) {
    for (int64_t column = 0; column < sv_table_width(table); column++)
        if (same(sv_table_column_info(table, column, "reason"), "mostly numbers"))
            return true;
    return false;
}

static void print_table_roles(const sv_table *table) {
    print_kinds("attributes", sv_table_schema(table));
    print_kinds("only describing", sv_table_description_schema(table));
    if (has_categories_to_use(table))
        print_item("", "(--categories use makes attributes of the categories)");
    tagged_columns skipped = new_tagged_columns(sv_table_width(table));
    for (int64_t column = 0; column < sv_table_width(table); column++) {
        const char *name = sv_table_column_info(table, column, "name");
        const char *role = sv_table_column_info(table, column, "role");
        if (same(role, "skipped"))
            enrol(&skipped, name, sv_table_column_info(table, column, "reason"));
        else if (same(role, "label"))
            PRINT_ITEM(role, "%s (%s)", name, counted(sv_table_classes(table), "class"));
        else if (has_word("id weight target", role))
            print_item(role, name);
    }
    print_roster("skipped", skipped);
}

/* A saved model's columns are what new rows must have, so each gets a line. */
static void print_schema(const sv_schema *schema) {
    const int64_t columns = sv_schema_columns(schema);
    const char **cells = NEW(2 * columns, const char *), *levels[MOST_LEVELS];
    for (int64_t column = 0; column < columns; column++) {
        const int64_t count = sv_schema_levels(schema, column);
        for (int level = 0; level < MOST_LEVELS; level++)
            levels[level] = sv_schema_level(schema, column, level);
        const char *layer = sv_schema_layer(schema, column);
        const double weight = sv_schema_weight(schema, column);
        cells[2 * column] = sv_schema_name(schema, column);
        cells[2 * column + 1] =
            format_text("%s%s%s%s%s", sv_schema_kind(schema, column), count > 0 ? ": " : "",
                        listed(levels, count, MOST_LEVELS), layer ? format_text("; layer %s", layer) : "",
                        weight == 1 ? "" : format_text("; weight %g", weight));
    }
    print_columns(cells, columns, 2, 2);
}

static void print_scaling(const job *work, const sv_summary *found) {
    tagged_columns inverted = new_tagged_columns(work->columns), curved = new_tagged_columns(work->columns);
    tagged_columns constant = new_tagged_columns(work->columns);
    for (int64_t column = 0; column < work->columns; column++)
        if (sv_map_column_is_inverted(work->map, column))
            enrol(&inverted, column_name(work, column), "");
    for (const char *name; (name = TEXT_AT(found, "curves/%" PRId64 "/column", curved.count));)
        enrol(&curved, name, TEXT_AT(found, "curves/%" PRId64 "/curve", curved.count));
    for (const char *name; (name = TEXT_AT(found, "constant_columns/%" PRId64, constant.count));)
        enrol(&constant, name, "");
    print_roster("inverted", inverted);
    print_roster("curves", curved);
    print_roster("constant", constant);
}

void print_column_summary(const job *work, const sv_summary *found) {
    printf("%s: %s%s\n", printable(input_name(work)),
           work->table ? format_text("%s, ", rows_in_words(work)) : "",
           counted(work->columns - (sv_schema_target(work->schema) >= 0), "attribute"));
    if (work->table)
        print_table_roles(work->table);
    else
        print_schema(work->schema);
    print_layers(work, found);
    print_scaling(work, found);
    const char *missing = sv_summary_text(found, "missing_words");
    if (work->table)
        print_item("missing", missing ? missing : "no cells");
}

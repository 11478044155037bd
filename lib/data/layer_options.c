/* The options `layer` ("spectrum=3-700,soil=clay,sand"), `column_weight`, `layer_weight`, `target` and
 * `use_layers`. */
#include "data/layers.h"

#include "base/names.h"
#include "base/numbers.h"
#include "base/options.h"
#include "base/text.h"
#include "data/cell.h"
#include "data/table.h"

#include <string.h>

typedef struct named_columns {
    const char *const *names;
    int64_t count;
    const char *option;
    const sv_table *table; /* which knows other spellings of the names, or NULL */
} named_columns;

typedef struct column_range {
    int64_t first, last;
} column_range;

static int64_t place_of_name(const named_columns *all, const char *name) {
    int64_t place = all->count - 1;
    while (place >= 0 && strcmp(all->names[place], name) != 0)
        place--;
    return place < 0 && all->table ? sv_table_find_column(all->table, name) : place;
}

static int64_t place_of_number(const named_columns *all, const char *text) {
    int64_t number;
    return sv_parse_integer(text, &number) && number >= 1 && number <= all->count ? number - 1 : -1;
}

/* Names may be numbers too, as wavelengths are. So both ends are read alike where they can be. */
static column_range run_between(const named_columns *all, const char *first, const char *last) {
    const column_range names = {place_of_name(all, first), place_of_name(all, last)};
    const column_range numbers = {place_of_number(all, first), place_of_number(all, last)};
    if ((names.first < 0 || names.last < 0) && numbers.first >= 0 && numbers.last >= 0)
        return numbers;
    return (column_range){names.first < 0 ? numbers.first : names.first,
                          names.last < 0 ? numbers.last : names.last};
}

static bool find_range(const named_columns *all, const char *entry, int length, column_range *found) {
    for (int at = 1; at < length; at++) {
        if (entry[at] != '-' && entry[at] != ':')
            continue;
        char first[SV_MESSAGE_BYTES], last[SV_MESSAGE_BYTES];
        sv_format(first, sizeof first, "%.*s", at, entry);
        sv_format(last, sizeof last, "%.*s", length - at - 1, entry + at + 1);
        *found =
            run_between(all, sv_trim(first, (int64_t)strlen(first)), sv_trim(last, (int64_t)strlen(last)));
        if (found->first >= 0 && found->last >= 0)
            return true;
    }
    return false;
}

/* As sv_names_next, where an entry may also be a range: FIRST-LAST or FIRST:LAST. */
static int32_t next_columns(const named_columns *all, const char **list, column_range *found) {
    const int32_t status = sv_names_next(list, all->names, all->count, all->option, &found->first);
    found->last = found->first;
    const int length = (int)strcspn(*list, ",");
    if (status == SV_OK)
        return SV_OK;
    if (!find_range(all, *list, length, found)) {
        const char *rest = *list;
        if (!all->table || memchr(rest, '=', length) ||
            sv_table_next_column(all->table, &rest, all->option, &found->first) != SV_OK)
            return status;
        found->last = found->first;
    }
    *found = (column_range){sv_min(found->first, found->last), sv_max(found->first, found->last)};
    *list += length + ((*list)[length] == ',');
    return SV_OK;
}

static int32_t put_in_layer(const named_columns *all, column_range columns, const char *layer,
                            sv_layering *stated) {
    for (int64_t column = columns.first; column <= columns.last; column++) {
        if (stated[column].layer && strcmp(stated[column].layer, layer) != 0)
            return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("layer") " puts \"%s\" in both \"%s\" and \"%s\"",
                           all->names[column], stated[column].layer, layer);
        stated[column].layer = layer;
        stated[column].is_named |= columns.first == columns.last;
    }
    return SV_OK;
}

/* An entry that is no column starts a layer. */
static int32_t read_layers(const named_columns *all, char *text, sv_layering *stated) {
    const char *layer = NULL;
    for (const char *list = text; list && *list;) {
        char *entry = text + (list - text), *equals = entry + strcspn(entry, ",=");
        column_range columns;
        int32_t status = layer ? next_columns(all, &list, &columns) : SV_ERROR_OPTION;
        if (status != SV_OK && *equals == '=') {
            layer = sv_trim(entry, equals - entry);
            list = equals + 1;
            status = next_columns(all, &list, &columns);
        }
        if (!layer || !*layer)
            return SV_FAIL(SV_ERROR_OPTION,
                           SV_OPTION("layer") " takes a name and its columns, as in spectrum=3-700 or "
                                              "soil=clay,sand");
        SV_TRY(status);
        SV_TRY(put_in_layer(all, columns, layer, stated));
    }
    return SV_OK;
}

/* Takes "WHOM=WEIGHT" from the front of `*rest`. */
static int32_t next_weight(char **rest, const char *option, const char **whom, double *weight) {
    for (char *equals = *rest, *end; (equals = strchr(equals, '=')); equals++) {
        *weight = sv_strtod(equals + 1, &end);
        if (end == equals + 1 || !strchr(",", end[strspn(end, " ")]))
            continue;
        end += strspn(end, " ");
        *whom = sv_trim(*rest, equals - *rest);
        *rest = end + (*end == ',');
        if (sv_is_weight(*weight))
            return SV_OK;
        return SV_FAIL(SV_ERROR_OPTION,
                       SV_BARE_OPTION("%s") ": the weight of \"%s\" is %g; weights run from %g to %g", option,
                       *whom, *weight, 1 / SV_MOST_COLUMN_WEIGHT, SV_MOST_COLUMN_WEIGHT);
    }
    return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("%s") " takes NAME=WEIGHT, as in soil=2, not \"%s\"", option,
                   *rest);
}

static int32_t read_column_weights(const named_columns *all, char *rest, sv_layering *stated) {
    while (rest && *rest) {
        const char *list;
        double weight;
        SV_TRY(next_weight(&rest, all->option, &list, &weight));
        do {
            column_range columns;
            SV_TRY(next_columns(all, &list, &columns));
            stated[columns.first].is_named |= columns.first == columns.last;
            for (int64_t column = columns.first; column <= columns.last; column++)
                stated[column].weight = weight;
        } while (*list);
    }
    return SV_OK;
}

int32_t sv_read_layering(const sv_options *options, const char *const *names, int64_t count,
                         const sv_table *table, sv_pool *pool, sv_layering *stated) {
    char *layers = sv_pool_text(pool, sv_option_text(options, "layer"));
    char *weights = sv_pool_text(pool, sv_option_text(options, "column_weight"));
    SV_TRY(pool->status);
    SV_TRY(read_layers(&(named_columns){names, count, "layer", table}, layers, stated));
    return read_column_weights(&(named_columns){names, count, "column_weight", table}, weights, stated);
}

static int32_t next_layer(const sv_layers *layers, const char **list, const char *option, int64_t *layer) {
    if (sv_names_next(list, layers->names, layers->count, option, layer) == SV_OK)
        return SV_OK;
    char known[400] = "";
    for (int64_t i = 0, used = 0; i < layers->count && used < (int64_t)sizeof known; i++)
        used += sv_format(known + used, sizeof known - used, "%s%s", i ? ", " : "", layers->names[i]);
    return SV_FAIL(SV_ERROR_OPTION, SV_BARE_OPTION("%s") ": there is no layer \"%.*s\"; there %s %s", option,
                   (int)strcspn(*list, ","), *list, layers->count > 1 ? "are" : "is only", known);
}

static int32_t weigh_layers(sv_schema *schema, const sv_options *options) {
    SV_SCOPED_POOL(pool);
    sv_layers layers;
    char *rest = sv_pool_text(&pool, sv_option_text(options, "layer_weight"));
    SV_TRY(sv_list_layers(schema, &pool, &layers));
    while (rest && *rest) {
        const char *list;
        double weight;
        SV_TRY(next_weight(&rest, "layer_weight", &list, &weight));
        do {
            int64_t layer;
            SV_TRY(next_layer(&layers, &list, "layer_weight", &layer));
            SV_TRY(sv_schema_set_layer_weight(schema, layers.names[layer], weight));
        } while (*list);
    }
    return SV_OK;
}

int32_t sv_apply_layering(sv_schema *schema, const sv_options *options, const sv_layering *stated,
                          int64_t target) {
    target = target < 0 ? sv_schema_target(schema) : target;
    for (int64_t column = 0; column < schema->columns; column++) {
        if (stated[column].layer && column != target)
            SV_TRY(sv_schema_set_layer(schema, column, stated[column].layer));
        if (stated[column].weight > 0)
            SV_TRY(sv_schema_set_weight(schema, column, stated[column].weight));
    }
    if (target >= 0)
        SV_TRY(sv_schema_set_target(schema, target));
    return weigh_layers(schema, options);
}

static int32_t find_target(const sv_schema *schema, const sv_options *options, int64_t *target) {
    const char *list = sv_option_text(options, "target");
    *target = -1;
    if (list)
        SV_TRY(sv_names_next(&list, schema->names, schema->columns, "target", target));
    return list && *list ? SV_FAIL(SV_ERROR_OPTION, SV_OPTION("target") " takes one column, not \"%s\"",
                                   sv_option_text(options, "target"))
                         : SV_OK;
}

int32_t sv_schema_take_layers(sv_schema *schema, const sv_options *options) {
    if (!sv_option_given(options, "layer") && !sv_option_given(options, "layer_weight") &&
        !sv_option_given(options, "column_weight") && !sv_option_given(options, "target"))
        return SV_OK;
    SV_SCOPED_POOL(pool);
    SV_SCOPED_SCHEMA(layered);
    sv_layering *stated = SV_NEW(&pool, schema->columns, sv_layering);
    int64_t target;
    SV_TRY(sv_read_layering(options, schema->names, schema->columns, NULL, &pool, stated));
    SV_TRY(find_target(schema, options, &target));
    SV_TRY(sv_schema_replace(&layered, schema, NULL, schema->columns));
    SV_TRY(sv_apply_layering(&layered, options, stated, target));
    sv_schema_move(schema, &layered);
    return SV_OK;
}

int32_t sv_used_columns(const sv_schema *schema, const sv_options *options, bool *used) {
    SV_SCOPED_POOL(pool);
    sv_layers layers;
    bool *chosen = SV_NEW(&pool, schema->columns, bool);
    SV_TRY(sv_list_layers(schema, &pool, &layers));
    const char *given = sv_option_text(options, "use_layers");
    for (const char *list = given; list && *list;) {
        int64_t layer;
        SV_TRY(next_layer(&layers, &list, "use_layers", &layer));
        if (layer == layers.target)
            return SV_FAIL(SV_ERROR_OPTION,
                           SV_BARE_OPTION("use_layers") ": \"%s\" is the target, which never places a row",
                           layers.names[layer]);
        chosen[layer] = true;
    }
    for (int64_t column = 0; column < schema->columns; column++)
        used[column] = !given || !*given || chosen[layers.of_column[column]];
    return SV_OK;
}

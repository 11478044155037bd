#include "summary/values.h"

#include "base/json.h"
#include "base/numbers.h"

#include <stdlib.h>
#include <string.h>

sv_value *sv_new_tree(sv_pool *pool) {
    return sv_pool_copy(pool, &(sv_value){.pool = pool, .type = SV_OBJECT}, 1, sizeof(sv_value));
}

static sv_value *add(sv_value *parent, const char *name, sv_value value) {
    if (!parent)
        return NULL;
    sv_pool *pool = value.pool = parent->pool;
    value.name = sv_pool_text(pool, name);
    value.text = sv_pool_text(pool, value.text);
    sv_value *added = sv_pool_copy(pool, &value, 1, sizeof value);
    if (parent->count == parent->capacity) {
        const int64_t capacity = sv_max(12, 2 * parent->count);
        sv_value **items = SV_NEW(pool, capacity, sv_value *);
        if (!items)
            return NULL;
        for (int64_t index = 0; index < parent->count; index++)
            items[index] = parent->items[index];
        parent->items = items;
        parent->capacity = capacity;
    }
    if (added)
        parent->items[parent->count++] = added;
    return added;
}

sv_value *sv_add_object(sv_value *parent, const char *name) {
    return add(parent, name, (sv_value){.type = SV_OBJECT});
}

sv_value *sv_add_list(sv_value *parent, const char *name) {
    return add(parent, name, (sv_value){.type = SV_LIST});
}

void sv_add_real(sv_value *parent, const char *name, double real) {
    add(parent, name, (sv_value){.type = SV_REAL, .real = real});
}

void sv_add_truth(sv_value *parent, const char *name, bool truth) {
    add(parent, name, (sv_value){.type = SV_TRUTH, .real = truth});
}

void sv_add_text(sv_value *parent, const char *name, const char *text) {
    add(parent, name, (sv_value){.type = SV_TEXT, .text = text});
}

void sv_add_array(sv_value *parent, const char *name, const double *reals, int64_t count) {
    double *copy = parent ? sv_pool_copy(parent->pool, reals, count, sizeof *reals) : NULL;
    add(parent, name, (sv_value){.type = SV_ARRAY, .reals = copy, .count = count});
}

sv_value *sv_value_item(const sv_value *parent, int64_t index) {
    return parent && parent->items && index >= 0 && index < parent->count ? parent->items[index] : NULL;
}

static sv_value *item_named(const sv_value *parent, const char *name, size_t length) {
    if (parent->type == SV_LIST)
        return length > 0 && strspn(name, "0123456789") == length
                   ? sv_value_item(parent, strtoll(name, NULL, 10))
                   : NULL;
    for (int64_t index = 0; parent->items && index < parent->count; index++) {
        sv_value *item = parent->items[index];
        if (!strncmp(item->name, name, length) && !item->name[length])
            return item;
    }
    return NULL;
}

sv_value *sv_value_at(const sv_value *parent, const char *path) {
    while (parent && path && *path) {
        /* The whole path comes first, since a column's name may hold a slash. */
        sv_value *last = item_named(parent, path, strlen(path));
        const char *slash = strchr(path, '/');
        if (last || !slash)
            return last;
        parent = item_named(parent, path, slash - path);
        path = slash + 1;
    }
    return path ? (sv_value *)parent : NULL;
}

const char *sv_text_at(const sv_value *parent, const char *path) {
    const sv_value *value = sv_value_at(parent, path);
    return value ? value->text : NULL;
}

static void write_value(const sv_value *value, sv_buffer *json) { // NOLINT(misc-no-recursion)
    if (value->type == SV_REAL) {
        sv_json_real(json, value->name, value->real);
    } else if (value->type == SV_TRUTH) {
        sv_json_flag(json, value->name, value->real != 0);
    } else if (value->type == SV_TEXT) {
        sv_json_text(json, value->name, value->text);
    } else {
        sv_json_open(json, value->name, value->type == SV_OBJECT ? "{" : "[");
        for (int64_t index = 0; index < value->count; index++) {
            if (value->type == SV_ARRAY)
                sv_json_real(json, NULL, value->reals[index]);
            else
                write_value(value->items[index], json);
        }
        sv_json_close(json, value->type == SV_OBJECT ? "}" : "]");
    }
}

void sv_write_tree(const sv_value *tree, sv_buffer *json) {
    for (int64_t index = 0; index < tree->count; index++) {
        sv_buffer_puts(json, index == 0 ? "{\n  " : ",\n  ");
        write_value(tree->items[index], json);
    }
    sv_buffer_puts(json, "\n}\n");
}

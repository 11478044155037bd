#include "io/arrow/order.h"

#include "base/text.h"
#include "base/text_set.h"
#include "data/cell.h"

#include <string.h>

int32_t sv_arrow_order_add(sv_arrow_order *order, const sv_arrow_cells *dictionary) {
    sv_buffer *texts = &order->texts;
    SV_SCOPED_BUFFER(copy);
    const int64_t start = texts->size;
    for (int64_t at = dictionary->array->length - 1; at >= 0; at--) {
        char spelling[SV_ARROW_SPELLING_BYTES];
        const sv_arrow_text level = sv_arrow_text_at(dictionary, at, spelling);
        if (!level.bytes || sv_utf8_prefix(level.bytes, level.size) < level.size ||
            memchr(level.bytes, 0, level.size))
            return SV_ERROR_FORMAT;
        copy.size = 0;
        sv_buffer_append(&copy, level.bytes, level.size);
        sv_buffer_append(&copy, "", 1);
        SV_TRY(copy.status);
        const char *name = sv_trim(copy.data, level.size); /* as its cells will be */
        if (*name)
            sv_buffer_append(texts, name, (int64_t)strlen(name) + 1);
    }
    sv_buffer_append(texts, "", 1);
    SV_TRY(texts->status);
    const int64_t size = texts->size - start;
    if (size == start - order->last_start &&
        !memcmp(texts->data + order->last_start, texts->data + start, size))
        texts->size = start;
    else
        order->last_start = start;
    return SV_OK;
}

int32_t sv_arrow_order_merge(const sv_arrow_order *order, sv_pool *pool, const char *const **levels,
                             int64_t *count) {
    const sv_buffer *texts = &order->texts;
    int64_t end = 0; /* a number that no level has */
    for (int64_t at = 0; at < texts->size; at++)
        end += texts->data[at] == '\0';
    sv_text_set known;
    SV_TRY(sv_text_set_make(&known, pool, end));
    int64_t *below = SV_NEW(pool, end + 1, int64_t);
    const char **rising = SV_NEW(pool, end + 1, const char *);
    SV_TRY(pool->status);

    for (int64_t at = 0, above = end; at < texts->size; at += (int64_t)strlen(texts->data + at) + 1) {
        const int64_t fresh = known.count;
        const int64_t level = texts->data[at] ? sv_text_set_add(&known, texts->data + at) : end;
        if (known.count > fresh) {
            below[level] = below[above];
            below[above] = level;
        }
        above = level;
    }
    for (int64_t place = known.count - 1, level = below[end]; place >= 0; place--, level = below[level])
        rising[place] = known.texts[level];
    *levels = rising;
    *count = known.count;
    return SV_OK;
}

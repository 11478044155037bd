#include "base/text_set.h"

#include "base/random.h"

#include <string.h>

int32_t sv_text_set_make(sv_text_set *set, sv_pool *pool, int64_t most) {
    int64_t slots = 2;
    while (slots <= most + most / 2)
        slots *= 2;
    *set = (sv_text_set){
        .texts = SV_NEW(pool, most, const char *), .slots = SV_NEW(pool, slots, int64_t), .mask = slots - 1};
    return pool->status;
}

/* FNV-1a, mixed so that its low bits are as good as its high ones. */
static uint64_t hash(const char *text) {
    uint64_t bits = 0xCBF29CE484222325;
    for (; *text; text++)
        bits = (bits ^ (unsigned char)*text) * 0x100000001B3;
    return sv_mix(bits);
}

static int64_t *slot_of(const sv_text_set *set, const char *text) {
    uint64_t at = hash(text) & set->mask;
    while (set->slots[at] && strcmp(set->texts[set->slots[at] - 1], text) != 0)
        at = (at + 1) & set->mask;
    return &set->slots[at];
}

int64_t sv_text_set_add(sv_text_set *set, const char *text) {
    int64_t *slot = slot_of(set, text);
    if (!*slot) {
        set->texts[set->count++] = text;
        *slot = set->count;
    }
    return *slot - 1;
}

bool sv_text_set_is_new(sv_text_set *set, const char *text) {
    const int64_t before = set->count;
    return sv_text_set_add(set, text) == before;
}

int64_t sv_text_set_find(const sv_text_set *set, const char *text) {
    return *slot_of(set, text) - 1;
}

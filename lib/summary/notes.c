#include "summary/summary.h"

#include <string.h>

void sv_add_note(const sv_review *review, const char *code, const char *level, const char *text) {
    const int64_t size = (int64_t)strlen(text) + 1;
    char *plain = SV_NEW(review->pool, size, char), *with_flags = SV_NEW(review->pool, size, char);
    if (!plain || !with_flags)
        return;
    sv_spell_out(text, plain, with_flags);
    sv_value *note = sv_add_object(review->notes, NULL);
    sv_add_text(note, "code", code);
    sv_add_text(note, "level", level);
    sv_add_text(note, "text", plain);
    sv_add_text(note, "text_with_flags", with_flags);
}

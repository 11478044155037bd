/* What the tests of summaries share. */
#ifndef TESTS_SUMMARY_SUMMARIES_H
#define TESTS_SUMMARY_SUMMARIES_H

#include "support/maps.h"

#include <string.h>

static inline sv_summary *summary_of(const sv_matrix *data, const sv_schema *schema, const double *weights) {
    sv_summary *summary;
    OK(sv_summary_create(&summary));
    OK(sv_summary_set_rows(summary, data, schema, weights, NULL));
    return summary;
}

/* A field of the first note with that code, or NULL. */
static inline const char *note_of(const sv_summary *summary, const char *code, const char *field) {
    for (int64_t index = 0; sv_summary_note(summary, index, "code"); index++)
        if (!strcmp(sv_summary_note(summary, index, "code"), code))
            return sv_summary_note(summary, index, field);
    return NULL;
}

#define HOLDS(text, part) \
    ck_assert_msg((text) && strstr((text), (part)), "no \"%s\" in \"%s\"", (part), (text))

#endif

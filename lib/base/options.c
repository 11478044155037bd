#include "base/options.h"

#include "base/option_table.h"
#include "base/pool.h"
#include "base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

int32_t sv_options_create(sv_options **options) {
    SV_REQUIRE(options);
    const size_t size = sizeof **options + sv_option_count() * sizeof(char *);
    *options = NULL;
    SV_TRY(sv_resize(options, 1, size));
    memset(*options, 0, size);
    return SV_OK;
}

void sv_options_destroy(sv_options *options) {
    for (int64_t index = 0; options && index < sv_option_count(); index++)
        free(options->values[index]);
    free(options);
}

int32_t sv_options_set(sv_options *options, const char *name, const char *value) {
    SV_REQUIRE(options);
    SV_REQUIRE(name);
    const int64_t index = sv_option_find(name);
    if (index < 0)
        return SV_FAIL(SV_ERROR_OPTION, "there is no option \"%s\"", name);
    const sv_option_row *row = &sv_option_table[index];
    char *copy = NULL;
    if (value && !(!strcmp(value, "auto") && !strcmp(row->fallback, "auto"))) {
        SV_TRY(sv_option_validate(row, value));
        const size_t size = strlen(value) + 1;
        SV_TRY(sv_resize(&copy, 1, size));
        memcpy(copy, value, size);
    }
    free(options->values[index]);
    options->values[index] = copy;
    return SV_OK;
}

int32_t sv_options_set_integer(sv_options *options, const char *name, int64_t value) {
    char text[SV_REAL_BYTES];
    sv_format(text, sizeof text, "%" PRId64, value);
    return sv_options_set(options, name, text);
}

int32_t sv_options_set_real(sv_options *options, const char *name, double value) {
    char text[SV_REAL_BYTES];
    return sv_options_set(options, name, sv_format_real(text, value));
}

int32_t sv_options_set_progress(sv_options *options, sv_progress_fn progress, void *user) {
    SV_REQUIRE(options);
    options->progress = progress;
    options->user = user;
    return SV_OK;
}

int32_t sv_options_copy(const sv_options *options, sv_options **copy) {
    SV_TRY(sv_options_create(copy));
    if (!options)
        return SV_OK;
    int32_t status = sv_options_set_progress(*copy, options->progress, options->user);
    for (int64_t index = 0; status == SV_OK && index < sv_option_count(); index++)
        status = sv_options_set(*copy, sv_option_table[index].name, options->values[index]);
    if (status != SV_OK) {
        sv_options_destroy(*copy);
        *copy = NULL;
    }
    return status;
}

int32_t sv_options_take(sv_options *options, const sv_options *from, const char *names) {
    for (const sv_option_row *row = sv_option_table; row < sv_option_table + sv_option_count(); row++)
        if (sv_word_index(names, ' ', row->name) >= 0)
            SV_TRY(sv_options_set(options, row->name, sv_option_text(from, row->name)));
    return sv_options_set_progress(options, from ? from->progress : NULL, from ? from->user : NULL);
}

int32_t sv_options_default(sv_options *options, const char *name, const char *value) {
    return sv_option_given(options, name) ? SV_OK : sv_options_set(options, name, value);
}

bool sv_option_given(const sv_options *options, const char *name) {
    return options && options->values[sv_option_find(name)];
}

const char *sv_option_text(const sv_options *options, const char *name) {
    const int64_t index = sv_option_find(name);
    if (options && options->values[index])
        return options->values[index];
    const char *fallback = sv_option_table[index].fallback;
    return *fallback && strcmp(fallback, "auto") != 0 ? fallback : NULL;
}

int64_t sv_option_integer(const sv_options *options, const char *name, int64_t automatic) {
    const char *text = sv_option_text(options, name);
    int64_t value;
    return text && sv_parse_integer(text, &value) ? value : automatic;
}

double sv_option_real(const sv_options *options, const char *name, double automatic) {
    const char *text = sv_option_text(options, name);
    return text ? sv_strtod(text, NULL) : automatic;
}

int sv_option_choice(const sv_options *options, const char *name, int automatic) {
    const char *text = sv_option_text(options, name);
    return text ? sv_word_index(sv_option_table[sv_option_find(name)].range, '|', text) : automatic;
}

bool sv_option_is(const sv_options *options, const char *name, const char *value) {
    const char *text = sv_option_text(options, name);
    return text && !strcmp(text, value);
}

int32_t sv_option_size(const sv_options *options, const char *name, int64_t *width, int64_t *height) {
    const char *text = sv_option_text(options, name);
    if (!text)
        return SV_OK;
    char *end;
    const int64_t across = strtoll(text, &end, 10);
    int64_t down;
    if ((*end != 'x' && *end != 'X') || !sv_parse_integer(end + 1, &down) || across < 1 || down < 1 ||
        across > INT32_MAX || down > INT32_MAX)
        return SV_FAIL(SV_ERROR_OPTION,
                       SV_OPTION("%s") " must be a width and a height, such as 30x20, not \"%s\"", name,
                       text);
    *width = across;
    *height = down;
    return SV_OK;
}

static int32_t check_applies(const sv_options *options, int64_t index, bool applies, const char *whom) {
    if (options->values[index] && !applies)
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("%s") " does not apply to %s", sv_option_table[index].name,
                       whom);
    return SV_OK;
}

int32_t sv_options_allow_topic(const sv_options *options, const char *topic, const char *whom) {
    for (int64_t index = 0; options && index < sv_option_count(); index++)
        SV_TRY(check_applies(options, index, sv_word_index(sv_option_table[index].topics, ' ', topic) >= 0,
                             whom));
    return SV_OK;
}

int32_t sv_options_allow(const sv_options *options, const char *names, const char *whom) {
    for (int64_t index = 0; options && index < sv_option_count(); index++)
        SV_TRY(
            check_applies(options, index, sv_word_index(names, ' ', sv_option_table[index].name) >= 0, whom));
    return SV_OK;
}

int32_t sv_options_refuse(const sv_options *options, const char *names, const char *whom) {
    for (int64_t index = 0; options && index < sv_option_count(); index++)
        SV_TRY(
            check_applies(options, index, sv_word_index(names, ' ', sv_option_table[index].name) < 0, whom));
    return SV_OK;
}

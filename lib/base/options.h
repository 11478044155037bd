/* Reading options. Every function takes NULL for the defaults; names must be in the table. */
#ifndef SV_BASE_OPTIONS_H
#define SV_BASE_OPTIONS_H

#include <somviz/options.h>

#include <stdbool.h>

struct sv_options {
    sv_progress_fn progress;
    void *user;
    const struct sv_schema *schema; /* borrowed, so a copy of the options has none */
    char *values[];                 /* by row of the table; NULL where unset */
};

int32_t sv_options_copy(const sv_options *options, sv_options **copy);

/* Takes the options in `names`, which are separated by spaces, and the progress callback. Any that `from`
 * leaves unset goes back to its default. */
int32_t sv_options_take(sv_options *options, const sv_options *from, const char *names);

/* Sets an option unless it is given. */
int32_t sv_options_default(sv_options *options, const char *name, const char *value);

bool sv_option_given(const sv_options *options, const char *name);

/* The given value, else the table's default. Where that is `auto` or empty: NULL, or `automatic`. */
const char *sv_option_text(const sv_options *options, const char *name);
int64_t sv_option_integer(const sv_options *options, const char *name, int64_t automatic);
double sv_option_real(const sv_options *options, const char *name, double automatic);
int sv_option_choice(const sv_options *options, const char *name, int automatic); /* place in the range */
bool sv_option_is(const sv_options *options, const char *name, const char *value);

/* Reads a WxH option; the outputs are unchanged if it is `auto`. */
int32_t sv_option_size(const sv_options *options, const char *name, int64_t *width, int64_t *height);

/* Each fails with "option NAME does not apply to WHOM". `names` are separated by spaces. */
int32_t sv_options_allow_topic(const sv_options *options, const char *topic, const char *whom);
int32_t sv_options_allow(const sv_options *options, const char *names, const char *whom);
int32_t sv_options_refuse(const sv_options *options, const char *names, const char *whom);

#endif

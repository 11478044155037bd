/* A map's options: which apply, their defaults for each method, and their values as numbers. */
#ifndef SV_MAP_SETTINGS_H
#define SV_MAP_SETTINGS_H

#include "base/options.h"
#include "kernel/routines.h"

/* Where `option` has `value` (any, if NULL; always, if `option` is NULL too), the options in `refuses` do not
 * apply, and those in `defaults`, as "name=value ...", are set unless given. A later default replaces an
 * earlier. */
typedef struct sv_clause {
    const char *option, *value, *refuses, *defaults;
} sv_clause;

/* These say how calls run, and are no part of the model. */
#define SV_RUNNING_OPTIONS "threads kernel stop_after use_layers"

typedef struct sv_settings {
    bool online, published, bubble, exponential;
    sv_metric metric;
    int sharpness;
    int64_t seed;
    double sigma, final_sigma, rate, final_rate, tolerance, anchor, beta, lambda;
} sv_settings;

struct sv_method;

bool sv_method_takes(const struct sv_method *method, const char *option);

/* Whether the method takes the option, given the values of the others. */
bool sv_option_applies(const struct sv_method *method, const sv_options *options, const char *option);

/* Fills in the method's defaults in `options`, a copy of `given`, and refuses given ones that do not apply.
 */
int32_t sv_settle_options(const struct sv_method *method, const sv_options *given, sv_options *options);

/* Sets an option that the user left to the library. */
int32_t sv_default_real(sv_options *options, const char *name, double value);

/* Once the method has settled `rate`. */
int32_t sv_settle_final_rate(sv_options *options);

sv_settings sv_settings_from(const sv_options *options);

/* A value on its way from `first` to `last`, as `progress` goes from 0 to 1. */
double sv_scheduled(const sv_settings *settings, double first, double last, double progress);

#endif

#include "map/settings.h"

#include "base/numbers.h"
#include "base/text.h"
#include "map/map.h"

#include <math.h>
#include <string.h>

#define EVERY_METHOD_TAKES                                                            \
    "algorithm seed threads kernel mode epochs stop_after steps sample range invert " \
    "use_layers " SV_SCALING_OPTIONS

static const sv_clause common_clauses[] = {
    {"epochs", NULL, .refuses = "sample tolerance"},
    {"mode", "batch", .refuses = "steps final_rate"},
    {"range", NULL, .defaults = "scale=range"},
};

bool sv_method_takes(const sv_method *method, const char *option) {
    return sv_word_index(EVERY_METHOD_TAKES, ' ', option) >= 0 ||
           sv_word_index(method->options, ' ', option) >= 0;
}

/* The method's clauses, then the common ones; NULL past the last. */
static const sv_clause *clause_at(const sv_method *method, int64_t index) {
    if (index < method->clause_count)
        return &method->clauses[index];
    index -= method->clause_count;
    return index < SV_COUNT(common_clauses) ? &common_clauses[index] : NULL;
}

static bool holds(const sv_clause *clause, const sv_options *options) {
    if (!clause->option)
        return true;
    return clause->value ? sv_option_is(options, clause->option, clause->value)
                         : sv_option_given(options, clause->option);
}

static const sv_clause *clause_against(const sv_method *method, const sv_options *options,
                                       const char *option) {
    const sv_clause *clause;
    for (int64_t index = 0; (clause = clause_at(method, index)); index++)
        if (clause->refuses && holds(clause, options) && sv_word_index(clause->refuses, ' ', option) >= 0)
            break;
    return clause;
}

bool sv_option_applies(const sv_method *method, const sv_options *options, const char *option) {
    return sv_method_takes(method, option) && !clause_against(method, options, option);
}

static int32_t set_defaults(const char *defaults, const sv_options *given, sv_options *options) {
    char words[256], *rest = words;
    sv_format(words, sizeof words, "%s", defaults);
    for (char *value; (value = strsep(&rest, " "));) {
        const char *name = strsep(&value, "=");
        if (!sv_option_given(given, name))
            SV_TRY(sv_options_set(options, name, value));
    }
    return SV_OK;
}

static int32_t refuse_if_inapplicable(const sv_method *method, const sv_options *options, const char *name) {
    if (!sv_method_takes(method, name))
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("%s") " does not apply to %s", name, method->name);
    const sv_clause *clause = clause_against(method, options, name);
    if (clause)
        return SV_FAIL(SV_ERROR_OPTION,
                       SV_OPTION("%s") " does not apply to %s with " SV_BARE_OPTION("%s") "=%s", name,
                       method->name, clause->option, sv_option_text(options, clause->option));
    return SV_OK;
}

int32_t sv_settle_options(const sv_method *method, const sv_options *given, sv_options *options) {
    const sv_clause *clause;
    for (int64_t index = 0; (clause = clause_at(method, index)); index++)
        if (clause->defaults && holds(clause, options))
            SV_TRY(set_defaults(clause->defaults, given, options));
    for (int64_t index = 0; index < sv_option_count(); index++)
        if (sv_option_given(given, sv_option_info(index, "name")))
            SV_TRY(refuse_if_inapplicable(method, options, sv_option_info(index, "name")));

    if (!method->update && sv_option_is(options, "mode", "batch"))
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("mode") ": %s has an online rule only", method->name);
    if (sv_option_is(options, "layout", "fitted") &&
        (!method->soft || sv_option_is(options, "rule", "published")))
        return SV_FAIL(SV_ERROR_OPTION,
                       SV_OPTION("layout") ": only the default rule of pposom can fit its sectors");
    if (method->polar && sv_option_is(options, "scale", "zscore"))
        return SV_FAIL(
            SV_ERROR_OPTION,
            SV_OPTION("scale") ": zscore is for grid maps, because a radius needs scaled values from 0 up");

    double low, high;
    return sv_stated_range(options, &low, &high);
}

int32_t sv_default_real(sv_options *options, const char *name, double value) {
    char text[SV_REAL_BYTES];
    sv_format(text, sizeof text, "%.3g", value);
    return sv_options_default(options, name, text);
}

int32_t sv_settle_final_rate(sv_options *options) {
    const double fall = sv_option_is(options, "rule", "published") ? 1 : 0.1;
    return sv_default_real(options, "final_rate", fmax(1e-9, fall * sv_option_real(options, "rate", 1)));
}

sv_settings sv_settings_from(const sv_options *options) {
    return (sv_settings){.online = sv_option_is(options, "mode", "online"),
                         .published = sv_option_is(options, "rule", "published"),
                         .bubble = sv_option_is(options, "neighbourhood", "bubble"),
                         .exponential = sv_option_is(options, "schedule", "exponential"),
                         .metric = (sv_metric)sv_option_choice(options, "distance", SV_EUCLIDEAN),
                         .sharpness = (int)sv_option_integer(options, "sharpness", 1),
                         .seed = sv_option_integer(options, "seed", 0),
                         .sigma = sv_option_real(options, "sigma", 1),
                         .final_sigma = sv_option_real(options, "final_sigma", 1),
                         .rate = sv_option_real(options, "rate", 1),
                         .final_rate = sv_option_real(options, "final_rate", 1),
                         .tolerance = sv_option_real(options, "tolerance", 0),
                         .anchor = sv_option_real(options, "anchor", 0),
                         .beta = sv_option_real(options, "beta", 0),
                         .lambda = sv_option_real(options, "lambda", 1)};
}

double sv_scheduled(const sv_settings *settings, double first, double last, double progress) {
    return settings->exponential ? first * pow(last / first, progress)
                                 : first * (1 - progress) + last * progress;
}

#include "summary/traits.h"

#include <math.h>
#include <string.h>

static const double LEAST_CONTRAST = 0.3; /* less does not set a group apart */

/* A mean, or one level's share. The contrast is NaN where there is none, and once the trait is told. */
typedef struct trait {
    const sv_column_tally *column;
    int64_t level;
    double value, against, contrast, spread;
    bool is_notable;
} trait;

double sv_mean_contrast(sv_moments group, sv_moments others) {
    if (group.weight == 0)
        return NAN;
    return others.squares > 0 ? (group.mean - others.mean) / sv_moments_deviation(others) : 0;
}

/* The contrast of the level's 0/1 column, but no more than Cohen's h, which agrees with it near a half.
 * Without that, any rare level that a few of the group's rows happen to have would come first. */
double sv_share_contrast(double share, double against) {
    if (against <= 0 || against >= 1)
        return 0;
    const double plain = (share - against) / sqrt(against * (1 - against));
    const double h = 2 * (asin(sqrt(fmin(share, 1))) - asin(sqrt(against)));
    return fabs(plain) < fabs(h) ? plain : h;
}

/* The level that the group has most in excess. */
static trait level_trait(const sv_column_tally *own, const sv_column_tally *others) {
    trait best = {.column = own, .contrast = NAN};
    for (int64_t index = 0; index < own->seen_count; index++) {
        const int64_t level = own->seen[index];
        const double share = own->weights[level] / own->moments.weight;
        const double against = others->weights[level] / others->moments.weight;
        const double contrast = sv_share_contrast(share, against);
        if (index == 0 || contrast > best.contrast)
            best = (trait){own, level, share, against, contrast, 0, false};
    }
    return best;
}

static trait mean_trait(const sv_column_tally *own, const sv_column_tally *others) {
    const double mean = sv_tally_mean(others), deviation = sv_moments_deviation(others->moments);
    const double spread =
        own->curve.kind == SV_STRAIGHT ? deviation : deviation * hypot(mean, own->curve.cofactor);
    return (trait){own,    -1,   sv_tally_mean(own), mean, sv_mean_contrast(own->moments, others->moments),
                   spread, false};
}

static trait *strongest(trait *traits, int64_t count) {
    trait *best = NULL;
    for (trait *each = traits; each < traits + count; each++)
        if (fabs(each->contrast) > (best ? fabs(best->contrast) : 1e-9))
            best = each;
    return best;
}

static const char *level_name(const trait *of) {
    const sv_field *field = of->column->field;
    return field->levels > 0 ? field->level_names[of->level] : of->level ? "1" : "0";
}

/* As when several columns say "no internet service" of the same rows. */
static bool says_the_same(const trait *a, const trait *b) {
    return a->level >= 0 && b->level >= 0 && a->contrast == b->contrast && a->value == b->value &&
           !strcmp(level_name(a), level_name(b));
}

static const char *direction_of(const trait *of) {
    if (!of->is_notable)
        return "usual";
    if (of->level >= 0)
        return 3 * of->value >= 2 ? "mostly" : "more";
    if (of->column->field->kind == SV_DATE)
        return of->contrast > 0 ? "late" : "early";
    return of->contrast > 0 ? "high" : "low";
}

/* In a skewed column one group's mean may be far below the spread, and still keeps two figures. */
static const char *value_words(sv_pool *pool, const trait *of, double value) {
    if (of->level >= 0)
        return sv_share_words(pool, value);
    const bool is_small = of->column->field->kind == SV_NUMBER && fabs(value) > 1e-9 * of->spread;
    return sv_mean_words(pool, of->column->field, value,
                         is_small && value == of->value ? fmin(of->spread, 10 * fabs(value)) : of->spread);
}

static void tell(sv_value *entry, sv_pool *pool, const trait *told, trait *traits, int64_t count) {
    const char *name = told->column->name, *level = told->level < 0 ? NULL : level_name(told);
    sv_add_text(entry, "column", name);
    sv_add_text(entry, "kind", sv_kind_name(told->column->field->kind));
    sv_add_text(entry, "level", level);
    sv_add_real(entry, "value", told->value);
    sv_add_real(entry, "against", told->against);
    sv_add_real(entry, "contrast", told->contrast);
    sv_value *alike = sv_add_list(entry, "alike");
    int64_t others = 0;
    for (trait *each = traits; each < traits + count; each++) {
        if (says_the_same(told, each)) {
            sv_add_text(alike, NULL, each->column->name);
            each->contrast = NAN;
            others++;
        }
    }
    const char *columns = sv_list_words(pool, &name, 1 + others, 1);
    const char *subject = level ? sv_words(pool, "%s: %s", columns, level) : name;
    const char *value = value_words(pool, told, told->value),
               *against = value_words(pool, told, told->against);
    sv_add_text(entry, "direction", direction_of(told));
    sv_add_text(entry, "subject", subject);
    sv_add_text(entry, "value_shown", value);
    sv_add_text(entry, "against_shown", against);
    sv_add_text(entry, "words",
                level ? sv_words(pool, "%s, %s against %s", subject, value, against)
                : !told->is_notable
                    ? sv_words(pool, "%s: %s against %s", name, value, against)
                    : sv_words(pool, "%s: %s, %s against %s", name, direction_of(told), value, against));
}

int32_t sv_add_traits(sv_value *list, const sv_group_tally *group, const sv_group_tally *others,
                      int64_t most) {
    SV_SCOPED_POOL(pool);
    trait *traits = SV_NEW(&pool, group->columns, trait);
    SV_TRY(pool.status);
    /* A group with most of the rows makes their mean, and so cannot be far from it. */
    const double least = LEAST_CONTRAST * fmin(1, fmax(2 * (1 - group->weight / others->weight), 1.0 / 3));
    for (int64_t column = 0; column < group->columns; column++) {
        const sv_column_tally *own = &group->of[column];
        traits[column] =
            own->levels > 0 ? level_trait(own, &others->of[column]) : mean_trait(own, &others->of[column]);
        traits[column].is_notable = fabs(traits[column].contrast) >= least;
    }
    for (int64_t count = 0; count < most; count++) {
        trait *best = strongest(traits, group->columns);
        if (!best || (count > 0 && !best->is_notable))
            break;
        const trait told = *best;
        best->contrast = NAN;
        tell(sv_add_object(list, NULL), &pool, &told, traits, group->columns);
    }
    return pool.status;
}

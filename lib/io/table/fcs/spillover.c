/* The file's spillover matrix S. A row of detected values is the true one times S, so compensation multiplies
 * by its inverse. */
#include "base/options.h"
#include "base/text.h"
#include "io/table/fcs/fcs.h"

#include <math.h>

enum { MOST_SPILLING = 500 };

#define LEAST_PIVOT 1e-10 /* of the largest entry */

typedef struct spillover {
    const char *keyword;
    int64_t size;
    const char **names; /* NULL if it has none */
    double *entries;
} spillover;

static int32_t refuse(const spillover *matrix, const char *fault, const char *name) {
    return SV_FAIL(SV_ERROR_FORMAT,
                   "the matrix in %s %s%s; " SV_BARE_OPTION("compensate") "=no reads the values as stored",
                   matrix->keyword, fault, sv_excerpt_of(name).text);
}

static const char *take_field(char **rest) {
    char *field = strsep(rest, ",");
    return field ? sv_trim(field, (int64_t)strlen(field)) : "";
}

/* "n, n names, n * n entries", where $COMP has no names. */
static int32_t parse(const char *text, sv_pool *pool, spillover *matrix) {
    int64_t fields = 0, size;
    for (const char *at = text; (at = strchr(at, ',')); at++)
        fields += at[1] != '\0';
    char *rest = sv_pool_text(pool, text);
    SV_TRY(pool->status);
    if (!sv_parse_integer(take_field(&rest), &size) || size < 0 || size > MOST_SPILLING ||
        (fields != size * size && fields != size * size + size))
        return refuse(matrix, "does not have the size that it states", "");
    matrix->size = size;
    matrix->names = fields > size * size ? SV_NEW(pool, size, const char *) : NULL;
    matrix->entries = SV_NEW(pool, size * size, double);
    SV_TRY(pool->status);
    for (int64_t i = 0; matrix->names && i < size; i++)
        matrix->names[i] = take_field(&rest);
    for (int64_t i = 0; i < size * size; i++) {
        const char *entry = take_field(&rest);
        if (!sv_parse_real(entry, &matrix->entries[i]))
            return refuse(matrix, "has an entry that is no number: ", entry);
    }
    return SV_OK;
}

/* Nothing spills under the identity. A diagonal of zeros is $COMP as FCS 3.0 defines it: a record of what
 * the instrument has already subtracted. */
static bool needs_inverting(const spillover *matrix) {
    bool has_diagonal = false, is_identity = true;
    for (int64_t i = 0; i < matrix->size * matrix->size; i++) {
        const bool on_diagonal = i % (matrix->size + 1) == 0;
        has_diagonal |= on_diagonal && matrix->entries[i] != 0;
        is_identity &= matrix->entries[i] == on_diagonal;
    }
    return has_diagonal && !is_identity;
}

static int64_t find_detector(const sv_fcs *fcs, const char *prefix, const char *name) {
    for (int64_t i = 0; i < fcs->width; i++) {
        const char *detector = fcs->channels[i].detector;
        if (!strncmp(detector, prefix, strlen(prefix)) && !strcmp(detector + strlen(prefix), name))
            return i;
    }
    return -1;
}

/* By detector, as the standard asks; some instruments give the marker or the position. */
static int64_t find_channel(const sv_fcs *fcs, const char *name) {
    int64_t found = find_detector(fcs, "", name);
    for (int64_t i = 0; found < 0 && *name && i < fcs->width; i++)
        found = strcmp(fcs->channels[i].marker, name) == 0 ? i : -1;
    if (found >= 0)
        return found;
    return sv_parse_integer(name, &found) && found >= 1 && found <= fcs->width ? found - 1 : -1;
}

/* FlowJo exports compensated channels under such names, and keeps the matrix. */
static bool was_applied(const sv_fcs *fcs, const spillover *matrix) {
    return matrix->names && (find_detector(fcs, "Comp-", matrix->names[0]) >= 0 ||
                             find_detector(fcs, "FJComp-", matrix->names[0]) >= 0 ||
                             !strncmp(matrix->names[0], "Comp-", strlen("Comp-")));
}

/* A matrix without names is of all the channels, or of all that measure markers. */
static int32_t match_channels(const sv_fcs *fcs, const spillover *matrix, int64_t *channels) {
    int64_t count = 0;
    for (; matrix->names && count < matrix->size; count++) {
        channels[count] = find_channel(fcs, matrix->names[count]);
        if (channels[count] < 0)
            return refuse(matrix, "needs a channel that the file lacks: ", matrix->names[count]);
        for (int64_t i = 0; i < count; i++)
            if (channels[i] == channels[count])
                return refuse(matrix, "has a channel twice: ", matrix->names[count]);
    }
    for (int64_t i = 0; !matrix->names && i < fcs->width; i++)
        if (matrix->size == fcs->width || !fcs->channels[i].aside)
            channels[count++] = i;
    return count == matrix->size ? SV_OK : refuse(matrix, "does not say which channels it is for", "");
}

static void add_row(double *to, const double *from, double times, int64_t size) {
    for (int64_t i = 0; i < size; i++)
        to[i] += times * from[i];
}

/* Gauss-Jordan elimination, which uses up `entries`. A pivot is made large by adding the row with the
 * largest, with its sign. Returns whether there is an inverse. */
static bool invert(double *entries, int64_t size, double *inverse) {
    double largest = 0;
    for (int64_t i = 0; i < size * size; i++) {
        largest = fmax(largest, fabs(entries[i]));
        inverse[i] = i % (size + 1) == 0;
    }
    for (int64_t k = 0; k < size; k++) {
        double *pivot = &entries[k * size + k];
        int64_t best = k;
        for (int64_t i = k + 1; i < size; i++)
            best = fabs(entries[i * size + k]) > fabs(entries[best * size + k]) ? i : best;
        if (!(fabs(entries[best * size + k]) > LEAST_PIVOT * largest))
            return false;
        const double sign = best == k ? 0 : copysign(1, *pivot * entries[best * size + k]);
        add_row(entries + k * size, entries + best * size, sign, size);
        add_row(inverse + k * size, inverse + best * size, sign, size);
        for (int64_t i = 0; i < size; i++) {
            const double times = i == k ? 0 : -entries[i * size + k] / *pivot;
            add_row(entries + i * size, entries + k * size, times, size);
            add_row(inverse + i * size, inverse + k * size, times, size);
        }
    }
    for (int64_t i = 0; i < size * size; i++)
        inverse[i] /= entries[i / size * (size + 1)];
    return true;
}

int32_t sv_fcs_read_spillover(sv_fcs *fcs) {
    static const char *const keywords[] = {"$SPILLOVER", "SPILL", "$SPILL", "SPILLOVER", "$COMP", NULL};
    const char *const *keyword = keywords;
    while (*keyword && !*sv_fcs_value(fcs, *keyword))
        keyword++;
    if (!*keyword)
        return SV_OK;
    sv_pool *pool = &fcs->raw->pool;
    spillover matrix = {.keyword = *keyword};
    const char *text;
    SV_TRY(sv_fcs_text(fcs, *keyword, &text));
    SV_TRY(parse(text, pool, &matrix));
    if (!needs_inverting(&matrix) || was_applied(fcs, &matrix))
        return SV_OK;
    fcs->spill_channels = SV_NEW(pool, fcs->width + matrix.size, int64_t);
    fcs->unmixing = SV_NEW(pool, matrix.size * matrix.size, double);
    SV_TRY(pool->status);
    SV_TRY(match_channels(fcs, &matrix, fcs->spill_channels));
    if (!invert(matrix.entries, matrix.size, fcs->unmixing))
        return refuse(&matrix, "has no inverse", "");
    fcs->spilling = matrix.size;
    sv_raw_inform(fcs->raw, "compensated %" PRId64 " channels by the matrix in %s", matrix.size, *keyword);
    return SV_OK;
}

/* What the channels are: their names, which of them measure markers, and the cofactor that suits those. */
#include "base/text.h"
#include "io/table/fcs/fcs.h"

#include <math.h>

/* The customary cofactors: for ion counts, for a flow cytometer of 18 bits, and for a spectral one. */
enum { MASS_COFACTOR = 5, FLOW_COFACTOR = 150, FLOW_RANGE = 1 << 18, MOST_COFACTOR = 6000 };

/* Whether any run of letters in a name is in the list. */
static bool mentions(const char *name, const char *list) {
    while (*name) {
        char word[SV_REAL_BYTES];
        int length = 0;
        while (sv_is_letter(name[length]))
            length++;
        sv_format(word, sizeof word, "%.*s", length, name);
        if (length > 0 && sv_is_one_of(word, list))
            return true;
        name += length > 0 ? length : 1;
    }
    return false;
}

/* Nd142Di, (Nd142)Dd: an isotope's dual count. */
static bool counts_ions(const char *detector) {
    const size_t length = strlen(detector);
    return length > 2 && sv_word_index("Di Dd", ' ', detector + length - 2) >= 0 &&
           (sv_is_digit(detector[length - 3]) || detector[length - 3] == ')');
}

static const char *reason_aside(const sv_fcs_channel *channel, bool is_mass, bool has_isotopes) {
    const char *detector = channel->detector, *marker = channel->marker;
    if (mentions(detector, "time tlsw tmsw") || sv_same_words(marker, "time"))
        return "time";
    if (mentions(detector, "fsc ssc bsc vssc fs ss scatter lightloss") || mentions(marker, "fsc ssc"))
        return "scatter";
    const bool keeps_books =
        mentions(detector, "event eventnum length width center offset residual hdr sampleid bckg") ||
        (has_isotopes && !counts_ions(detector)) ||
        (is_mass && mentions(*marker ? marker : detector, "dna bead beads barcode bckg"));
    return keeps_books ? "bookkeeping" : NULL;
}

static void find_roles(sv_fcs *fcs) {
    bool has_isotopes = false;
    sv_fcs_channel *const end = fcs->channels + fcs->width;
    fcs->is_mass = mentions(sv_fcs_value(fcs, "$CYT"), "cytof dvssciences helios fluidigm");
    for (const sv_fcs_channel *channel = fcs->channels; channel < end; channel++) {
        has_isotopes |= counts_ions(channel->detector);
        fcs->is_mass |= has_isotopes || sv_same_words(channel->detector, "event length") ||
                        sv_same_words(channel->detector, "cell length");
    }
    for (sv_fcs_channel *channel = fcs->channels; channel < end; channel++)
        channel->aside = reason_aside(channel, fcs->is_mass, has_isotopes);
}

/* The noise about zero grows with an instrument's range. Programs that rewrite floats often state their
 * largest value as the range, so a small one says nothing there. */
static double cofactor_of(const sv_fcs *fcs, const sv_fcs_channel *channel) {
    if (fcs->is_mass)
        return MASS_COFACTOR;
    const double top = channel->factor * (channel->decades > 0 ? pow(10, channel->decades) : channel->range);
    const double least = channel->is_float || !(channel->range > 1) ? FLOW_COFACTOR : MASS_COFACTOR;
    return fmin(fmax(round(FLOW_COFACTOR * top / FLOW_RANGE), least), MOST_COFACTOR);
}

static bool is_marked(const sv_fcs_channel *channel) {
    return *channel->marker && !sv_is_one_of(channel->marker, "- NA N/A none");
}

/* Many instruments record each detector's area, height and width: BL1-A, BL1-H, BL1-W. The area measures the
 * marker, unless only another has the marker's name. */
static int32_t set_pulses_aside(sv_fcs *fcs, sv_pool *pool) {
    sv_text_set detectors;
    bool *is_named = SV_NEW(pool, fcs->width, bool);
    SV_TRY(sv_text_set_make(&detectors, pool, fcs->width));
    for (int64_t i = 0; i < fcs->width; i++)
        is_named[sv_text_set_add(&detectors, fcs->channels[i].detector)] = is_marked(&fcs->channels[i]);
    for (sv_fcs_channel *channel = fcs->channels; channel < fcs->channels + fcs->width; channel++) {
        const char *suffix = strrchr(channel->detector, '-');
        if (channel->aside || !suffix || !sv_is_one_of(suffix + 1, "H W"))
            continue;
        char *area = sv_pool_text(pool, channel->detector);
        SV_TRY(pool->status);
        area[strlen(area) - 1] = 'A';
        const int64_t twin = sv_text_set_find(&detectors, area);
        if (twin >= 0 && (is_named[twin] || !is_marked(channel)))
            channel->aside = "pulse shape";
    }
    return SV_OK;
}

/* A marker names its column. Where several channels share one, each has its detector added. */
static int32_t choose_names(const sv_fcs *fcs, sv_pool *pool, const char **names) {
    sv_text_set markers;
    int64_t *uses = SV_NEW(pool, fcs->width, int64_t);
    SV_TRY(sv_text_set_make(&markers, pool, fcs->width));
    for (int64_t i = 0; i < fcs->width; i++) {
        const sv_fcs_channel *channel = &fcs->channels[i];
        const bool by_marker = is_marked(channel) && !(channel->aside && *channel->detector);
        names[i] = by_marker ? channel->marker : channel->detector;
        uses[sv_text_set_add(&markers, names[i])]++;
    }
    for (int64_t i = 0; i < fcs->width; i++) {
        const char *detector = fcs->channels[i].detector;
        if (uses[sv_text_set_find(&markers, names[i])] == 1 || !*detector || !strcmp(names[i], detector))
            continue;
        SV_SCOPED_BUFFER(name);
        sv_buffer_printf(&name, "%s (%s)", names[i], detector);
        SV_TRY(name.status);
        names[i] = sv_pool_text(pool, name.data);
        SV_TRY(pool->status);
    }
    return SV_OK;
}

int32_t sv_fcs_name_columns(sv_fcs *fcs) {
    sv_raw_table *raw = fcs->raw;
    SV_SCOPED_POOL(pool);
    const char **names = SV_NEW(&pool, fcs->width, const char *);
    SV_TRY(pool.status);
    find_roles(fcs);
    SV_TRY(set_pulses_aside(fcs, &pool));
    SV_TRY(choose_names(fcs, &pool, names));
    SV_TRY(sv_raw_name_columns(raw, names, fcs->width));
    raw->leading = -1;
    for (int64_t i = 0; i < fcs->width; i++) {
        const sv_fcs_channel *channel = &fcs->channels[i];
        sv_raw_declare(raw, i, SV_NUMBER);
        raw->columns[i].has_no_codes = true;
        raw->columns[i].aside = channel->aside;
        raw->columns[i].cofactor = channel->aside ? 0 : cofactor_of(fcs, channel);
        raw->columns[i].most_cofactor = fcs->is_mass ? MASS_COFACTOR : MOST_COFACTOR;
        SV_TRY(sv_raw_add_alias(raw, i, names[i] == channel->detector ? channel->marker : channel->detector));
    }
    return SV_OK;
}

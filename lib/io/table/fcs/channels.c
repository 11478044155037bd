/* How each channel is stored, and what turns that into a value. */
#include "base/matrix.h"
#include "base/text.h"
#include "io/table/fcs/fcs.h"

#include <math.h>

enum { MOST_DECADES = 100 };

typedef struct keyword {
    char text[SV_REAL_BYTES];
} keyword;

static keyword keyword_of(int64_t channel, const char *suffix) {
    keyword made;
    sv_format(made.text, sizeof made.text, "$P%" PRId64 "%s", channel + 1, suffix);
    return made;
}

static const char *value_of(const sv_fcs *fcs, int64_t channel, const char *suffix) {
    return sv_fcs_value(fcs, keyword_of(channel, suffix).text);
}

static int32_t refuse(const sv_fcs *fcs, int64_t channel, const char *suffix, const char *fault) {
    return SV_FAIL_AT(SV_ERROR_FORMAT, -1, channel, "$P%" PRId64 "%s is \"%s\", %s", channel + 1, suffix,
                      sv_excerpt_of(value_of(fcs, channel, suffix)).text, fault);
}

/* Software in some countries writes a comma. 0 if there is no number. */
static double real_of(const char *text) {
    char digits[2 * SV_REAL_BYTES];
    sv_format(digits, sizeof digits, "%s", text);
    char *comma = strchr(digits, ',');
    if (comma)
        *comma = '.';
    double value;
    return sv_parse_real(digits, &value) ? value : 0;
}

static int32_t read_byte_order(sv_fcs *fcs) {
    const char *stated = sv_fcs_value(fcs, "$BYTEORD");
    char digits[16] = "";
    size_t count = 0;
    for (const char *at = stated; *at && count < sizeof digits - 1; at++)
        if (*at != ',' && *at != ' ')
            digits[count++] = *at;
    fcs->big_endian = sv_is_one_of(digits, "21 321 4321 87654321");
    if (!*digits || (!fcs->big_endian && !sv_is_one_of(digits, "1 12 123 1234 12345678")))
        return SV_FAIL(SV_ERROR_FORMAT, "$BYTEORD is \"%s\", and only 1,2,3,4 and 4,3,2,1 are read",
                       sv_excerpt_of(stated).text);
    return SV_OK;
}

/* An integer's bits above its range may hold the instrument's own flags. */
static int32_t read_storage(const sv_fcs *fcs, int64_t index, sv_fcs_channel *channel) {
    const char *own = value_of(fcs, index, "DATATYPE"), *type = *own ? own : sv_fcs_value(fcs, "$DATATYPE");
    if (!*type || !sv_is_one_of(type, "I F D"))
        return SV_FAIL(SV_ERROR_FORMAT, "$DATATYPE is \"%s\", and only I, F and D are read",
                       sv_excerpt_of(type).text);
    const double bits = real_of(value_of(fcs, index, "B"));
    channel->is_float = sv_lower(*type) != 'i';
    if (channel->is_float && bits != (sv_lower(*type) == 'f' ? 32 : 64))
        return refuse(fcs, index, "B", "but a float has 32 bits and a double 64");
    if (bits < 8 || bits > 64 || fmod(bits, 8) != 0)
        return refuse(fcs, index, "B", "and only integers of 1 to 8 whole bytes are read");
    channel->bytes = (int)bits / 8;
    channel->range = real_of(value_of(fcs, index, "R"));
    const double used = channel->range > 1 ? ceil(log2(channel->range)) : bits;
    channel->mask = used < 64 ? (UINT64_C(1) << (int)used) - 1 : UINT64_MAX;
    return SV_OK;
}

/* Floats are linear whatever $PnE says. An offset of 0, which has no logarithm, means 1. */
static int32_t read_amplification(const sv_fcs *fcs, int64_t index, sv_fcs_channel *channel) {
    char *rest;
    const double decades = sv_strtod(value_of(fcs, index, "E"), &rest);
    if (channel->is_float || decades == 0) {
        const double gain = real_of(value_of(fcs, index, "G")),
                     step = real_of(sv_fcs_value(fcs, "$TIMESTEP"));
        const bool is_time = sv_same_words(channel->detector, "time");
        channel->factor = is_time ? (step > 0 ? step : 1) : gain > 0 ? 1 / gain : 1;
        return SV_OK;
    }
    const double offset = real_of(rest + strspn(rest, ", "));
    if (!(decades > 0 && decades <= MOST_DECADES) || offset < 0)
        return refuse(fcs, index, "E", "which is no logarithmic amplification");
    if (!(channel->range > 1))
        return refuse(fcs, index, "R", "but a logarithmic channel needs its range");
    channel->decades = decades;
    channel->factor = offset > 0 ? offset : 1;
    return SV_OK;
}

int32_t sv_fcs_read_channels(sv_fcs *fcs) {
    const char *mode = sv_fcs_value(fcs, "$MODE");
    if (*mode && !sv_same_words(mode, "L"))
        return SV_FAIL(SV_ERROR_FORMAT, "$MODE is \"%s\": the file holds histograms, and no list of events",
                       sv_excerpt_of(mode).text);
    fcs->width = sv_fcs_count(fcs, "$PAR");
    if (fcs->width < 1)
        return SV_FAIL(SV_ERROR_FORMAT, "$PAR is \"%s\", which is no count of channels",
                       sv_excerpt_of(sv_fcs_value(fcs, "$PAR")).text);
    if (fcs->width > SV_MOST_COLUMNS)
        return SV_FAIL(SV_ERROR_LIMIT, "there are %" PRId64 " channels, and the limit is %d", fcs->width,
                       SV_MOST_COLUMNS);
    SV_TRY(read_byte_order(fcs));
    fcs->channels = SV_NEW(&fcs->raw->pool, fcs->width, sv_fcs_channel);
    SV_TRY(fcs->raw->pool.status);
    for (int64_t index = 0; index < fcs->width; index++) {
        sv_fcs_channel *channel = &fcs->channels[index];
        channel->offset = fcs->event_bytes;
        SV_TRY(sv_fcs_text(fcs, keyword_of(index, "N").text, &channel->detector));
        SV_TRY(sv_fcs_text(fcs, keyword_of(index, "S").text, &channel->marker));
        SV_TRY(read_storage(fcs, index, channel));
        SV_TRY(read_amplification(fcs, index, channel));
        fcs->event_bytes += channel->bytes;
    }
    return SV_OK;
}

/* The header, the keywords, and where they say that the events lie. */
#include "base/numbers.h"
#include "base/options.h"
#include "base/text.h"
#include "io/table/fcs/fcs.h"
#include "io/table/lines.h"

#include <math.h>

enum { VERSION_BYTES = 6, TEXT_AT = 10, DATA_AT = 26, OFFSET_BYTES = 8, HEADER_BYTES = 58 };

#define MOST_TEXT_BYTES (1 << 24)

static int64_t as_count(const char *text) {
    int64_t count;
    return sv_parse_integer(text, &count) && count >= 0 && count < INT64_MAX / 2 ? count : -1;
}

static int64_t header_offset(const sv_fcs *fcs, int at) {
    char digits[OFFSET_BYTES + 1];
    memcpy(digits, fcs->bytes + at, OFFSET_BYTES);
    return as_count(sv_trim(digits, OFFSET_BYTES));
}

static sv_fcs_segment header_segment(const sv_fcs *fcs, int at) {
    return (sv_fcs_segment){header_offset(fcs, at), header_offset(fcs, at + OFFSET_BYTES)};
}

static int64_t length_of(sv_fcs_segment segment) {
    return segment.first >= HEADER_BYTES ? sv_max(0, segment.last - segment.first + 1) : 0;
}

/* Many instruments count the last byte one too far. */
static bool lies_within(const sv_fcs *fcs, sv_fcs_segment segment) {
    return length_of(segment) > 1 && segment.last <= fcs->size;
}

static void add_byte(sv_buffer *words, char byte) {
    sv_buffer_append(words, byte ? &byte : " ", 1);
}

/* A doubled delimiter stands for itself in a value. After a keyword it is an empty value, which the standard
 * forbids and instruments write. */
static int32_t split_words(const sv_fcs *fcs, sv_fcs_segment segment, sv_buffer *words, int64_t *pairs) {
    if (length_of(segment) > MOST_TEXT_BYTES)
        return SV_FAIL(SV_ERROR_LIMIT, "the FCS file has %" PRId64 " bytes of keywords, and the limit is %d",
                       length_of(segment), MOST_TEXT_BYTES);
    const char *at = fcs->bytes + segment.first, *end = fcs->bytes + sv_min(segment.last + 1, fcs->size);
    for (const char delimiter = *at++; at < end; ++*pairs) {
        for (; at < end && *at != delimiter; at++)
            add_byte(words, (char)(*at >= 'a' && *at <= 'z' ? *at - 'a' + 'A' : *at));
        sv_buffer_append(words, "", 1);
        for (at += at < end; at < end && (*at != delimiter || (at + 1 < end && at[1] == delimiter));) {
            add_byte(words, *at);
            at += 1 + (*at == delimiter);
        }
        at += at < end;
        sv_buffer_append(words, "", 1);
    }
    return words->status;
}

static const char *take_word(char **words) {
    char *word = *words;
    const int64_t length = (int64_t)strlen(word);
    *words += length + 1;
    return sv_trim(word, length);
}

/* Of a repeated keyword, the first value stands. */
static int32_t index_words(sv_fcs *fcs, const sv_buffer *words, int64_t pairs) {
    sv_pool *pool = &fcs->raw->pool;
    char *rest = sv_pool_copy(pool, words->data, words->size, 1);
    fcs->values = SV_NEW(pool, pairs, const char *);
    SV_TRY(sv_text_set_make(&fcs->keywords, pool, pairs));
    for (int64_t i = 0; i < pairs; i++) {
        const char *keyword = take_word(&rest), *value = take_word(&rest);
        if (sv_text_set_is_new(&fcs->keywords, keyword))
            fcs->values[fcs->keywords.count - 1] = value;
    }
    return SV_OK;
}

const char *sv_fcs_value(const sv_fcs *fcs, const char *keyword) {
    const int64_t place = sv_text_set_find(&fcs->keywords, keyword);
    return place < 0 ? "" : fcs->values[place];
}

int32_t sv_fcs_text(const sv_fcs *fcs, const char *keyword, const char **text) {
    enum { MOST_GROWTH = 4 };
    const char *stated = sv_option_text(fcs->raw->options, "encoding"), *encoding = stated ? stated : "UTF-8";
    char *from = (char *)sv_fcs_value(fcs, keyword);
    size_t left = strlen(from), room = MOST_GROWTH * left;
    char *to = SV_NEW(&fcs->raw->pool, room + 1, char);
    iconv_t decoder;
    SV_TRY(fcs->raw->pool.status);
    SV_TRY(sv_open_decoder(encoding, &decoder));
    *text = to;
    const size_t done = iconv(decoder, &from, &left, &to, &room);
    iconv_close(decoder);
    if (done == (size_t)-1 || sv_utf8_prefix(*text, to - *text) < to - *text)
        return SV_FAIL(
            SV_ERROR_FORMAT,
            "%s is not %s; name the file's encoding with " SV_OPTION("encoding") ", such as latin1", keyword,
            encoding);
    return SV_OK;
}

int64_t sv_fcs_count(const sv_fcs *fcs, const char *keyword) {
    return as_count(sv_fcs_value(fcs, keyword));
}

int32_t sv_fcs_read_keywords(sv_fcs *fcs) {
    if (fcs->size < HEADER_BYTES || memcmp(fcs->bytes, "FCS", 3) != 0)
        return SV_FAIL(SV_ERROR_FORMAT, "the FCS header is missing or cut short");
    char version[VERSION_BYTES + 1] = "";
    memcpy(version, fcs->bytes, VERSION_BYTES);
    if (sv_word_index("FCS2.0 FCS3.0 FCS3.1 FCS3.2", ' ', version) < 0)
        return SV_FAIL(SV_ERROR_FORMAT, "the FCS file is of a version other than 2.0, 3.0, 3.1 or 3.2");
    const sv_fcs_segment text = header_segment(fcs, TEXT_AT);
    if (!lies_within(fcs, text))
        return SV_FAIL(SV_ERROR_FORMAT, length_of(text) > 1 ? "the FCS file is cut short within its keywords"
                                                            : "the FCS header does not say where TEXT is");
    SV_SCOPED_BUFFER(words);
    int64_t pairs = 0;
    SV_TRY(split_words(fcs, text, &words, &pairs));
    SV_TRY(index_words(fcs, &words, pairs));

    /* Some programs keep other things than keywords in the supplement. */
    const sv_fcs_segment more = {sv_fcs_count(fcs, "$BEGINSTEXT"), sv_fcs_count(fcs, "$ENDSTEXT")};
    if (!lies_within(fcs, more) || fcs->bytes[more.first] != fcs->bytes[text.first])
        return SV_OK;
    SV_TRY(split_words(fcs, more, &words, &pairs));
    return index_words(fcs, &words, pairs);
}

/* Whether a segment is as long as the events, to within the byte by which its end is often wrong. */
static bool fits_events(const sv_fcs *fcs, sv_fcs_segment data, int64_t events) {
    return length_of(data) > 0 &&
           fabs((double)length_of(data) - (double)events * (double)fcs->event_bytes) <= 1;
}

/* The header's eight digits cannot hold the offsets of a large file, which are then only in TEXT. */
int32_t sv_fcs_find_events(const sv_fcs *fcs, int64_t *start, int64_t *count) {
    const sv_fcs_segment headed = header_segment(fcs, DATA_AT);
    const sv_fcs_segment stated = {sv_fcs_count(fcs, "$BEGINDATA"), sv_fcs_count(fcs, "$ENDDATA")};
    const int64_t total = sv_fcs_count(fcs, "$TOT");
    if (total == 0)
        return SV_FAIL(SV_ERROR_DATA, "the FCS file has no events");
    const sv_fcs_segment data = length_of(stated) == 0 || fits_events(fcs, headed, total) ? headed : stated;
    if (length_of(data) == 0)
        return SV_FAIL(SV_ERROR_FORMAT, "the FCS file does not say where its events are");
    const int64_t room = length_of(data) / fcs->event_bytes;
    *start = data.first;
    *count = total > 0 ? total : room;
    if (*count > room && !fits_events(fcs, data, total))
        return SV_FAIL(SV_ERROR_FORMAT, "$TOT is %" PRId64 ", but DATA has room for %" PRId64 " events",
                       total, room);
    const int64_t held = sv_max(0, fcs->size - data.first) / fcs->event_bytes;
    if (*count > held)
        return SV_FAIL(SV_ERROR_FORMAT,
                       "the file is cut short: it holds %" PRId64 " of its %" PRId64 " events", held, *count);
    if (*count < room && !fits_events(fcs, data, total))
        sv_raw_note(fcs->raw,
                    "DATA has room for %" PRId64 " events, but only the %" PRId64 " of $TOT were read", room,
                    total);
    if (sv_fcs_count(fcs, "$NEXTDATA") > 0)
        sv_raw_note(fcs->raw, "the file goes on after its first data set, which alone was read");
    return SV_OK;
}

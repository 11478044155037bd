/* A workbook's numbers. Only a cell's format tells a date, a time or a percentage from any other. */
#include "io/table/xlsx/workbook.h"

#include "data/cell.h"
#include "data/date.h"

#include <math.h>

enum { FORMAT_IDS = 1 << 16, MOST_PADDING = 20, DAY_SECONDS = 86400 };

/* A time of more days is a date that is shown without its day. */
enum { LONGEST_DURATION = 10000 };

/* The serial numbers of 1970-01-01, and of the day after 9999-12-31. */
enum { EPOCH_IN_1900 = 25569, EPOCH_IN_1904 = 24107, PAST_LAST_DAY = 2958466 };

/* ECMA-376, 18.8.30. Those from 27 to 36 and from 50 on are East Asian and Thai. */
static sv_style built_in_style(int id) {
    if (id == 9 || id == 10 || id == 67 || id == 68)
        return (sv_style){.as = SV_AS_PERCENT};
    if ((id >= 18 && id <= 21) || id == 32 || id == 33 || (id >= 45 && id <= 47) || id == 75 || id == 76 ||
        (id >= 78 && id <= 80))
        return (sv_style){.as = SV_AS_TIME};
    const bool is_date =
        (id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81);
    return (sv_style){.as = is_date ? SV_AS_DATE : SV_AS_NUMBER};
}

/* Past a literal, a colour, a condition or a locale; but [h] counts hours. `at` itself if there is none. */
static const char *past_decoration(const char *at) {
    if (*at == '"' || (*at == '[' && at[1 + strspn(at + 1, "hHmMsS")] != ']')) {
        const char *end = strchr(at + 1, *at == '"' ? '"' : ']');
        return end ? end + 1 : at + strlen(at);
    }
    return strchr("\\_*", *at) && at[1] ? at + 2 : at;
}

/* By the first section, which is for positive numbers. */
static sv_style style_of_code(const char *code) {
    const size_t zeros = strspn(code, "0");
    if (zeros > 1 && zeros <= MOST_PADDING && !code[zeros])
        return (sv_style){SV_AS_PADDED, (uint8_t)zeros};
    bool has[128] = {0};
    for (const char *at = code; *at && *at != ';';) {
        const char *next = past_decoration(at);
        if (next == at && *at == '.' && has['s'])
            next += 1 + strspn(at + 1, "0"); /* parts of a second */
        if (next == at && (signed char)*next++ > 0)
            has[(int)sv_lower(*at)] = true;
        at = next;
    }
    const bool is_general = has['n'] && has['r']; /* General or Standard */
    if (is_general || has['0'] || has['#'] || has['?'])
        return (sv_style){.as = has['%'] ? SV_AS_PERCENT : SV_AS_NUMBER};
    const bool has_clock = has['h'] || has['s'] || has['['];
    return (sv_style){.as = has['d'] || has['y'] || (has['m'] && !has_clock) ? SV_AS_DATE
                            : has_clock                                      ? SV_AS_TIME
                                                                             : SV_AS_NUMBER};
}

typedef struct style_parser {
    sv_workbook *book;
    sv_style *formats; /* by id */
    bool in_formats, in_cell_styles;
} style_parser;

/* Named styles and conditional formats have elements of the same names. */
static int32_t open_element(void *context, const char *name, const char **attributes) {
    style_parser *job = context;
    job->in_formats |= !strcmp(name, "numFmts");
    job->in_cell_styles |= !strcmp(name, "cellXfs");
    int64_t id;
    if (!sv_parse_integer(sv_xml_attribute(attributes, "numFmtId"), &id) || id < 0 || id >= FORMAT_IDS)
        id = 0;
    if (job->in_formats && !strcmp(name, "numFmt"))
        job->formats[id] = style_of_code(sv_xml_attribute(attributes, "formatCode"));
    if (job->in_cell_styles && !strcmp(name, "xf"))
        sv_buffer_append(&job->book->styles, &job->formats[id], sizeof(sv_style));
    return job->book->styles.status;
}

static int32_t close_element(void *context, const char *name) {
    style_parser *job = context;
    job->in_formats &= strcmp(name, "numFmts") != 0;
    job->in_cell_styles &= strcmp(name, "cellXfs") != 0;
    return SV_OK;
}

int32_t sv_load_styles(sv_workbook *book, int64_t part) {
    SV_SCOPED_POOL(pool);
    style_parser job = {.book = book, .formats = SV_NEW(&pool, FORMAT_IDS, sv_style)};
    SV_TRY(pool.status);
    for (int id = 0; id < 100; id++)
        job.formats[id] = built_in_style(id);
    return sv_package_parse(&book->package, part, (sv_xml_handler){open_element, close_element}, &job);
}

/* The system of 1900 counts a 29 February that year. */
static const char *spell_date(char text[SV_REAL_BYTES], double serial, bool from_1904) {
    const double leap = serial >= 1 && serial < 60;
    return sv_date_spell(text, from_1904 ? serial - EPOCH_IN_1904 : serial + leap - EPOCH_IN_1900);
}

static const char *spell_styled(char text[SV_REAL_BYTES], double value, sv_style style, bool from_1904) {
    const bool is_moment = fabs(value) < PAST_LAST_DAY;
    if (is_moment && (style.as == SV_AS_DATE || (style.as == SV_AS_TIME && value > LONGEST_DURATION)))
        return spell_date(text, value, from_1904);
    if (style.as == SV_AS_TIME && is_moment) {
        const long long seconds = llround(fabs(value) * DAY_SECONDS);
        sv_format(text, SV_REAL_BYTES, "%s%02lld:%02lld:%02lld", value < 0 ? "-" : "", seconds / 3600,
                  seconds / 60 % 60, seconds % 60);
    } else if (style.as == SV_AS_PERCENT) {
        sv_format(text, SV_REAL_BYTES, "%.15g%%", 100 * value);
    } else if (value == floor(value) && fabs(value) < 1e20) {
        sv_format(text, SV_REAL_BYTES, "%0*.0f", style.digits, value);
    } else {
        sv_format_real(text, value);
    }
    return text;
}

/* Excel stores 5.1 as 5.0999999999999996, and Java stores 7 as 7.0. As an id or a class, each must be as it
 * was typed; but to spell every number anew would take longer than all the rest. */
static bool is_as_typed(const char *text, int64_t size) {
    return (int64_t)strspn(text, "0123456789.-") == size && !(text[size - 1] == '0' && strchr(text, '.')) &&
           (size < 16 || (!strstr(text, "0000") && !strstr(text, "9999")));
}

bool sv_append_number_cell(sv_buffer *csv, sv_buffer *text, sv_style style, const sv_workbook *book) {
    if (text->size == 0)
        return false;
    char spelled[SV_REAL_BYTES];
    char *cell = text->data;
    if (style.as != SV_AS_NUMBER || !is_as_typed(cell, text->size)) {
        double value;
        cell = sv_trim(cell, text->size);
        if (!sv_parse_real(cell, &value)) {
            text->size = (int64_t)strlen(text->data);
            sv_append_string_cell(csv, text);
            return false;
        }
        spell_styled(spelled, value, style, book->from_1904);
        cell = spelled;
    }
    char *point = style.as == SV_AS_DATE ? NULL : strchr(cell, '.');
    if (point && book->mark != '.') {
        *point = book->mark;
        sv_buffer_printf(csv, "\"%s\"", cell);
    } else {
        sv_buffer_puts(csv, cell);
    }
    return point;
}

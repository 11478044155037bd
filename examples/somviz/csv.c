#include "csv.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { DECIMALS = 6, MILLION = 1000000 };
static const double LARGEST_FIXED = 1e9; /* its millionths are whole doubles */

csv csv_start(FILE *file) {
    return (csv){.file = file, .on_terminal = isatty(fileno(file))};
}

static void start_cell(csv *out) {
    if (out->in_line)
        putc_unlocked(',', out->file);
    out->in_line = true;
}

void csv_end_line(csv *out) {
    putc_unlocked('\n', out->file);
    out->in_line = false;
}

/* Spreadsheets look past leading white space. strtod alone would take "-inf" and "-0x1" for numbers. */
static bool looks_like_formula(const char *text) {
    text += strspn(text, " \t\r\n");
    if (!*text || !strchr("=+-@", *text))
        return false;
    char *end;
    (void)strtod(text, &end);
    return *end || text[strspn(text, "+-.0123456789eE")];
}

void csv_text(csv *out, const char *text) {
    start_cell(out);
    if (!text)
        return;
    text = out->on_terminal ? printable(text) : text;
    /* Semicolons and tabs too, because some spreadsheets divide cells there. */
    const bool quoted = text[strcspn(text, ",;\t\"\r\n")];
    if (quoted)
        putc_unlocked('"', out->file);
    if (looks_like_formula(text))
        putc_unlocked('\'', out->file);
    for (; *text; text++) {
        if (*text == '"')
            putc_unlocked('"', out->file);
        putc_unlocked(*text, out->file);
    }
    if (quoted)
        putc_unlocked('"', out->file);
}

/* `digits` over 10^decimals, without trailing zeros. printf would take most of the time of a large --out. */
static void put_fixed(FILE *file, int64_t digits, int decimals) {
    char text[32], *start = text + sizeof text;
    int64_t left = llabs(digits);
    for (; decimals > 0 && left % 10 == 0; decimals--)
        left /= 10;
    for (int place = 0; left > 0 || place <= decimals; place++, left /= 10) {
        if (place == decimals && place > 0)
            *--start = '.';
        *--start = (char)('0' + left % 10);
    }
    if (digits < 0)
        *--start = '-';
    fwrite_unlocked(start, 1, text + sizeof text - start, file);
}

void csv_index(csv *out, int64_t index, int first) {
    start_cell(out);
    if (index >= 0)
        put_fixed(out->file, index + first, 0);
}

void csv_rounded(csv *out, double value) {
    start_cell(out);
    if (fabs(value) < LARGEST_FIXED)
        put_fixed(out->file, llround(value * MILLION), DECIMALS);
    else if (!isnan(value))
        fprintf(out->file, "%.15g", value);
}

void csv_amount(csv *out, double value, double span) {
    const double digits = floor(log10(fabs(value))) + 1 + DECIMALS - fmin(ceil(log10(span)), 0);
    start_cell(out);
    if (!isnan(value))
        fprintf(out->file, "%.*g", (int)fmin(fmax(digits, DECIMALS), DBL_DIG), value);
}

void csv_exact(csv *out, double value, int64_t type) {
    const bool is_short =
        type == SV_FLOAT64 && fabs(value) < LARGEST_FIXED && round(value * MILLION) / MILLION == value;
    if (is_short || isnan(value)) {
        csv_rounded(out, value);
        return;
    }
    char text[32];
    const bool is_float = type == SV_FLOAT32;
    snprintf(text, sizeof text, "%.*g", is_float ? 7 : 15, value);
    if (is_float ? strtof(text, NULL) != (float)value : strtod(text, NULL) != value)
        snprintf(text, sizeof text, "%.*g", is_float ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG, value);
    start_cell(out);
    fputs_unlocked(text, out->file);
}

void csv_date(csv *out, double days) {
    char text[32];
    csv_text(out, isnan(days) ? NULL : sv_date_text(days, text));
}

void csv_cell(csv *out, const sv_schema *schema, int64_t column, double value, int64_t type) {
    if (sv_schema_levels(schema, column) > 0 && !isnan(value))
        csv_text(out, sv_schema_level(schema, column, llround(value)));
    else if (same(sv_schema_kind(schema, column), "date"))
        csv_date(out, value);
    else
        csv_exact(out, value, type);
}

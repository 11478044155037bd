/* FCS files, written from keywords and the bytes of the events. Each lasts until the test ends. */
#ifndef TESTS_TABLE_CYTOMETER_H
#define TESTS_TABLE_CYTOMETER_H

#include "table/typed.h"

typedef struct fcs_file {
    char *bytes;
    int64_t size;
} fcs_file;

/* How a file's offsets depart from the usual. */
typedef struct fcs_offsets {
    bool only_in_text;
    int end_error;
} fcs_offsets;

enum { FCS_DATA_AT = 2048 };

/* `keywords` are "KEY/VALUE/KEY/VALUE/". */
static inline fcs_file fcs_with(fcs_offsets offsets, const char *keywords, const void *events, int64_t size) {
    const int last = FCS_DATA_AT + (int)size - 1 + offsets.end_error;
    SV_SCOPED_BUFFER(text);
    SV_SCOPED_BUFFER(file);
    sv_buffer_printf(&text, "/$BEGINDATA/%d/$ENDDATA/%d/%s", FCS_DATA_AT, last, keywords);
    sv_buffer_printf(&file, "FCS3.1    %8d%8d%8d%8d%8d%8d%-*s", 58, 57 + (int)text.size,
                     offsets.only_in_text ? 0 : FCS_DATA_AT, offsets.only_in_text ? 0 : last, 0, 0,
                     FCS_DATA_AT - 58, text.data);
    sv_buffer_append(&file, events, size);
    return (fcs_file){memcpy(ARRAY(file.size, char), file.data, file.size), file.size};
}

/* Floats, in channels such as "FSC-A,FL1=CD4". `more` keywords overrule the usual ones. */
static inline fcs_file fcs_of(const char *channels, const char *more, const float *values, int64_t count) {
    SV_SCOPED_BUFFER(text);
    sv_buffer_printf(&text, "%s$MODE/L/$DATATYPE/F/$BYTEORD/%s/", more,
                     __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? "1,2,3,4" : "4,3,2,1");
    int width = 0;
    for (const char *at = channels; *at; at += *at == ',') {
        const int name = (int)strcspn(at, "=,"), whole = (int)strcspn(at, ",");
        width++;
        sv_buffer_printf(&text, "$P%dN/%.*s/$P%dB/32/$P%dR/262144/", width, name, at, width, width);
        if (name < whole)
            sv_buffer_printf(&text, "$P%dS/%.*s/", width, whole - name - 1, at + name + 1);
        at += whole;
    }
    sv_buffer_printf(&text, "$PAR/%d/$TOT/%d/", width, (int)count / width);
    return fcs_with((fcs_offsets){0}, text.data, values, count * (int64_t)sizeof *values);
}

#define FLOATS(...) (const float[]){__VA_ARGS__}, SV_COUNT(((const float[]){__VA_ARGS__}))

#endif

/* A zip archive of XML parts, each of which is parsed as it is inflated. */
#ifndef SV_IO_TABLE_XLSX_PACKAGE_H
#define SV_IO_TABLE_XLSX_PACKAGE_H

#include "base/buffer.h"
#include "base/team.h"
#include "base/text_set.h"
#include "io/table/input.h"

typedef struct sv_package {
    sv_pool pool;
    sv_team *team; /* for progress and cancelling */
    sv_buffer bytes;
    int64_t at;
    void *zip;
    sv_text_set names; /* in small letters */
    struct sv_package_part *parts;
    int64_t stored;     /* the input's own size */
    double unpacked;    /* the parts that have been parsed */
    sv_buffer *collect; /* a handler sets this to get character data */
} sv_package;

/* Starts from a zeroed package, and reads the input to its end. Close it even after a failure. */
int32_t sv_package_open(sv_package *package, sv_input *input, const sv_options *options);
void sv_package_close(sv_package *package);

/* Fails unless so many bytes are in proportion to the input. `what` completes "... 3000 MiB". */
int32_t sv_package_check_size(const sv_package *package, double bytes, const char *what);

/* The part at a path, which is relative to the part `from` unless it starts with a slash; or -1. */
int64_t sv_package_find(const sv_package *package, const char *from, const char *path);

int64_t sv_part_size(const sv_package *package, int64_t part);

/* Elements are named without their prefix. `close` may be NULL. */
typedef struct sv_xml_handler {
    int32_t (*open)(void *context, const char *name, const char **attributes);
    int32_t (*close)(void *context, const char *name);
} sv_xml_handler;

int32_t sv_package_parse(sv_package *package, int64_t part, sv_xml_handler handler, void *context);

/* An attribute's value, whatever its prefix, or the empty text. */
const char *sv_xml_attribute(const char **attributes, const char *name);

#define SV_FAIL_DAMAGED(...) SV_FAIL(SV_ERROR_FORMAT, "the workbook is damaged: " __VA_ARGS__)

#endif

/* The Flow Cytometry Standard, 2.0 to 3.2: a header of offsets, TEXT with keywords, and DATA with an event
 * on each row. */
#ifndef SV_IO_TABLE_FCS_FCS_H
#define SV_IO_TABLE_FCS_FCS_H

#include "base/text_set.h"
#include "data/raw_table.h"

#include <inttypes.h>

/* The first and the last byte of a part of the file. */
typedef struct sv_fcs_segment {
    int64_t first, last;
} sv_fcs_segment;

typedef struct sv_fcs_channel {
    const char *detector, *marker; /* $PnN and $PnS; each is empty if there is none */
    const char *aside;             /* why it only describes, or NULL for one that measures a marker */

    int64_t offset; /* in an event */
    int bytes;
    bool is_float;
    uint64_t mask;

    /* A value is `factor` times what is stored, or times 10^(decades * stored / range) if `decades` > 0. */
    double range, decades, factor;
} sv_fcs_channel;

typedef struct sv_fcs {
    sv_raw_table *raw; /* its pool holds all of this */
    const char *bytes;
    int64_t size;

    sv_text_set keywords; /* in capitals */
    const char **values;

    sv_fcs_channel *channels;
    int64_t width, event_bytes;
    bool big_endian, is_mass;

    /* The channels of the spillover matrix, and its inverse by rows. */
    int64_t spilling, *spill_channels;
    double *unmixing;
} sv_fcs;

/* keywords.c */

/* Checks the header and reads TEXT, with any supplement. */
int32_t sv_fcs_read_keywords(sv_fcs *fcs);

/* The bytes as stored, trimmed. Empty if the keyword is not there. */
const char *sv_fcs_value(const sv_fcs *fcs, const char *keyword);

/* The same as UTF-8, for a value that holds names. Instruments write other keywords in any encoding. */
int32_t sv_fcs_text(const sv_fcs *fcs, const char *keyword, const char **text);

/* -1 unless the value is a whole number. */
int64_t sv_fcs_count(const sv_fcs *fcs, const char *keyword);

/* Where the events start, and how many there are. */
int32_t sv_fcs_find_events(const sv_fcs *fcs, int64_t *start, int64_t *count);

/* channels.c: how each is stored. */
int32_t sv_fcs_read_channels(sv_fcs *fcs);

/* meaning.c: names the table's columns, and says which shape a result and with what cofactor. */
int32_t sv_fcs_name_columns(sv_fcs *fcs);

/* spillover.c: leaves `spilling` at 0 if there is nothing to compensate. */
int32_t sv_fcs_read_spillover(sv_fcs *fcs);

#endif

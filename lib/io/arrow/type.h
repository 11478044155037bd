/* What an Arrow format string says about a column's cells. */
#ifndef SV_IO_ARROW_TYPE_H
#define SV_IO_ARROW_TYPE_H

#include <somviz/arrow.h>

#include <stdbool.h>

typedef enum sv_arrow_storage {
    SV_ARROW_OTHER, /* cannot be read */
    SV_ARROW_NULLS,
    SV_ARROW_BITS,
    SV_ARROW_SIGNED,
    SV_ARROW_UNSIGNED,
    SV_ARROW_FLOAT,
    SV_ARROW_DECIMAL,
    SV_ARROW_INTERVAL,
    SV_ARROW_OFFSETS, /* text */
    SV_ARROW_VIEWS,   /* text */
} sv_arrow_storage;

typedef enum sv_arrow_meaning {
    SV_ARROW_PLAIN,
    SV_ARROW_DATE,
    SV_ARROW_TIME,
    SV_ARROW_DURATION
} sv_arrow_meaning;

typedef struct sv_arrow_type {
    sv_arrow_storage storage;
    int bytes; /* of a cell, or of an offset */
    sv_arrow_meaning meaning;
    int64_t ticks; /* in a date's day, or in the second of a time or a duration */
    int scale;     /* a decimal's digits after the point */
    bool signless; /* a decimal whose top bit is a digit's */
} sv_arrow_type;

/* For a dictionary, this is the type of its indices. */
sv_arrow_type sv_arrow_type_of(const struct ArrowSchema *field);

/* Completes "it holds ...", for a field that cannot be read. */
const char *sv_arrow_contents(const struct ArrowSchema *field);

static inline bool sv_arrow_is_integer(const sv_arrow_type *type) {
    return (type->storage == SV_ARROW_SIGNED || type->storage == SV_ARROW_UNSIGNED) &&
           type->meaning == SV_ARROW_PLAIN;
}

#endif

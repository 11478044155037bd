/** @file
 * Reading a frame from pandas, polars, DuckDB or anything else that offers the Arrow C stream interface.
 *
 * The three structs are those of Apache Arrow's specification, under its guards, so this header can be
 * included before or after another project's copy of them. No Arrow library is needed. */
#ifndef SOMVIZ_ARROW_H
#define SOMVIZ_ARROW_H

#include <somviz/table.h>

SV_BEGIN_DECLS

/** @cond */
#ifndef ARROW_C_DATA_INTERFACE
#define ARROW_C_DATA_INTERFACE

#define ARROW_FLAG_DICTIONARY_ORDERED 1
#define ARROW_FLAG_NULLABLE 2
#define ARROW_FLAG_MAP_KEYS_SORTED 4

struct ArrowSchema {
    const char *format;
    const char *name;
    const char *metadata;
    int64_t flags;
    int64_t n_children;
    struct ArrowSchema **children;
    struct ArrowSchema *dictionary;
    void (*release)(struct ArrowSchema *);
    void *private_data;
};

struct ArrowArray {
    int64_t length;
    int64_t null_count;
    int64_t offset;
    int64_t n_buffers;
    int64_t n_children;
    const void **buffers;
    struct ArrowArray **children;
    struct ArrowArray *dictionary;
    void (*release)(struct ArrowArray *);
    void *private_data;
};

#endif

#ifndef ARROW_C_STREAM_INTERFACE
#define ARROW_C_STREAM_INTERFACE

struct ArrowArrayStream {
    int (*get_schema)(struct ArrowArrayStream *, struct ArrowSchema *out);
    int (*get_next)(struct ArrowArrayStream *, struct ArrowArray *out);
    const char *(*get_last_error)(struct ArrowArrayStream *);
    void (*release)(struct ArrowArrayStream *);
    void *private_data;
};

#endif
/** @endcond */

/** Reads a stream of record batches into a table, in O(cells), and releases the stream even if it fails.
 * The table holds a copy, and its columns' kinds and roles are inferred as for a file.
 *
 * It takes the options of the topic `table` that are not about the layout of a file, and a model's schema.
 *
 * | Status | Cause |
 * |---|---|
 * | SV_ERROR_ARGUMENT | the stream is NULL or has been released |
 * | SV_ERROR_IO | the stream reports an error, whose text is in the message |
 * | SV_ERROR_FORMAT | it holds no record batches, breaks the specification, or has text that is not UTF-8 |
 *
 * The other failures are those of sv_table_read(). */
SV_API int32_t sv_table_from_arrow(struct ArrowArrayStream *stream, const sv_options *options,
                                   sv_table **table);

SV_END_DECLS

#endif

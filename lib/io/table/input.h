/* The input's bytes, a block at a time, inflated if they are gzip. */
#ifndef SV_IO_TABLE_INPUT_H
#define SV_IO_TABLE_INPUT_H

#include "base/buffer.h"
#include "base/pool.h"

#include <somviz/options.h>

#include <stdbool.h>

#define ZLIB_CONST
#include <zlib.h>

typedef struct sv_input {
    const char *block; /* the current block; `size` is 0 at the end */
    int64_t size;

    const char *memory; /* the caller's bytes, or NULL for a file */
    int file;
    int64_t taken, total; /* bytes as stored; `total` is 0 for a pipe */
    bool owns_file, drained, gzipped, inside_member;
    z_stream zip;
    char *stored, *inflated;
} sv_input;

/* Each starts from a zeroed input, and loads the first block. Close it even after a failure. */
int32_t sv_input_open(sv_input *input, sv_pool *pool, const char *path);
int32_t sv_input_wrap(sv_input *input, sv_pool *pool, const void *bytes, int64_t size);

int32_t sv_input_advance(sv_input *input);
void sv_input_close(sv_input *input);

/* Fills an empty buffer with the rest of the input, and reports progress as the options ask. */
int32_t sv_input_read_all(sv_input *input, const sv_options *options, sv_buffer *bytes);

/* In `magic`, ? stands for any byte. */
bool sv_input_starts_with(const sv_input *input, const char *magic);

/* The share that has been read, or 0 where the size is unknown. */
double sv_input_progress(const sv_input *input);

#endif

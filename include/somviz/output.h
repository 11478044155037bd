/** @file
 * Bytes that the library hands over, and files that are written whole or not at all. */
#ifndef SOMVIZ_OUTPUT_H
#define SOMVIZ_OUTPUT_H

#include <somviz/base.h>

SV_BEGIN_DECLS

/** Bytes that the library made, such as a picture or a model. */
typedef struct sv_buffer sv_buffer;

/** The bytes. A zero byte that sv_buffer_size() does not count follows them, so text is a C string. */
SV_API const char *sv_buffer_data(const sv_buffer *buffer);

/** How many bytes there are. */
SV_API int64_t sv_buffer_size(const sv_buffer *buffer);

/** Frees a buffer. NULL is allowed. */
SV_API void sv_buffer_destroy(sv_buffer *buffer);

/** A file being written beside its destination, which it replaces only when committed. */
typedef struct sv_output sv_output;

/** Starts a file for `path`. A symbolic link is followed, even to a file that is not there yet. An earlier
 * file's permissions and access list are kept, and so are its owner and group as far as the caller may set
 * them. A device or a pipe is written directly. Fails with SV_ERROR_IO. */
SV_API int32_t sv_output_create(const char *path, sv_output **output);

/** Adds bytes. Fails with SV_ERROR_IO, after which the file cannot be committed. */
SV_API int32_t sv_output_write(sv_output *output, const void *bytes, int64_t size);

/** Flushes the file to disk, renames it to its destination, and flushes the folder. Fails with SV_ERROR_IO.
 */
SV_API int32_t sv_output_commit(sv_output *output);

/** Frees the handle, and removes the file unless it was committed. NULL is allowed. */
SV_API void sv_output_destroy(sv_output *output);

/** Creates, writes and commits a file in one call. */
SV_API int32_t sv_write_file(const char *path, const void *bytes, int64_t size);

SV_END_DECLS

#endif

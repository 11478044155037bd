/** @file
 * Statuses, error text and the version.
 *
 * A call that can fail returns SV_OK or one of the `SV_ERROR_` values, and leaves its handles valid. Any such
 * call returns SV_ERROR_ARGUMENT for a NULL where none is allowed, and SV_ERROR_MEMORY when memory runs out.
 * Getters that return a count or a name give 0 or NULL for a NULL handle or an index out of range.
 *
 * Calls on a `const` handle may run concurrently. Indices count from 0; messages count from 1. */
#ifndef SOMVIZ_BASE_H
#define SOMVIZ_BASE_H

#include <stdint.h>

/** @cond */
#if defined(__GNUC__)
#define SV_API __attribute__((visibility("default")))
#else
#define SV_API
#endif
#ifdef __cplusplus
#define SV_BEGIN_DECLS extern "C" {
#define SV_END_DECLS }
#else
#define SV_BEGIN_DECLS
#define SV_END_DECLS
#endif
/** @endcond */

SV_BEGIN_DECLS

#define SV_VERSION "1.1.0" /**< The version of these headers. */

#define SV_OK 0              /**< Success. */
#define SV_ERROR_ARGUMENT 1  /**< A NULL, a wrong size or an index out of range. */
#define SV_ERROR_OPTION 2    /**< An option that is unknown, out of range or does not apply. */
#define SV_ERROR_DATA 3      /**< Values that the call cannot work on, such as an infinity. */
#define SV_ERROR_STATE 4     /**< The handle is not ready for the call, or is of the wrong kind. */
#define SV_ERROR_MEMORY 5    /**< An allocation failed, or would exceed the machine's memory. */
#define SV_ERROR_LIMIT 6     /**< The input is past a stated limit. */
#define SV_ERROR_IO 7        /**< A file could not be read or written. */
#define SV_ERROR_FORMAT 8    /**< A file's contents are damaged or ambiguous. */
#define SV_ERROR_CANCELLED 9 /**< The progress callback asked to stop. */

/** The cause of the calling thread's last failure, in UTF-8. Empty before any failure, never NULL. */
SV_API const char *sv_last_error(void);

/** The same message for a command line: each option in it is spelt as a flag, such as `--final-rate`. */
SV_API const char *sv_last_error_with_flags(void);

/** The name of the option that the last failure is about, or NULL. */
SV_API const char *sv_last_error_option(void);

/** The row that the last failure is about, or -1. For a text file it is the line. Both count from 0. */
SV_API int64_t sv_last_error_row(void);

/** The column that the last failure is about, from 0, or -1. */
SV_API int64_t sv_last_error_column(void);

/** The version of the library that is loaded, such as "1.0.0". */
SV_API const char *sv_version(void);

/** One line for bug reports: the version, the kernels that this processor runs, and the one that OpenBLAS
 * uses. */
SV_API const char *sv_build_info(void);

SV_END_DECLS

#endif

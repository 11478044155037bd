/* Writing JSON that can stand inside a page's <script> element. `key` is NULL for an item of an array. Commas
 * are added where they are due, unless a space was written last, and failures are kept in the buffer. */
#ifndef SV_BASE_JSON_H
#define SV_BASE_JSON_H

#include "base/buffer.h"

#include <stdbool.h>

/* `bracket` is "{" or "[", and then "}" or "]". */
void sv_json_open(sv_buffer *json, const char *key, const char *bracket);
void sv_json_close(sv_buffer *json, const char *bracket);

/* NULL text, and a number that is not finite, are written as null. */
void sv_json_text(sv_buffer *json, const char *key, const char *text);
void sv_json_real(sv_buffer *json, const char *key, double value);
void sv_json_float(sv_buffer *json, const char *key, float value);
void sv_json_rounded(sv_buffer *json, const char *key, double value, int digits);
void sv_json_integer(sv_buffer *json, const char *key, int64_t value);
void sv_json_flag(sv_buffer *json, const char *key, bool value);

/* Text past about `most_bytes` gives way to an ellipsis. */
void sv_json_clipped(sv_buffer *json, const char *key, const char *text, int64_t most_bytes);

#endif

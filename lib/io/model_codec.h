/* The fields of a model file. Each call writes a field or reads it, by the codec's direction, so one function
 * lists a model's fields for both and the two cannot drift apart. To write from a const handle, list the
 * fields of a shallow copy. */
#ifndef SV_IO_MODEL_CODEC_H
#define SV_IO_MODEL_CODEC_H

#include "base/buffer.h"
#include "base/pool.h"

#include <somviz/options.h>

#include <stdbool.h>

/* After one failure, `status` keeps it and later calls do nothing: a count that was not read is its `least`,
 * and an array is left as it was. So SV_TRY(codec->status) before looking inside an array. */
typedef struct sv_codec {
    uint32_t version;
    const char *owner;     /* "map" or "clusters": the first word of its sections' tags */
    sv_buffer *out;        /* NULL when reading */
    int64_t section_start; /* in `out` */
    const unsigned char *body, *body_end;
    const unsigned char *at, *end; /* what is left to read, of a section or of a body that has none */
    sv_pool *pool;                 /* receives the arrays and names that are read; set by the reader */
    int32_t status;
} sv_codec;

/* Fails for a body whose sections do not fill it, or that has a required one which this release does not
 * know. */
void sv_check_sections(sv_codec *codec);

/* The fields between these two calls make the owner's section of that name. When reading, the first returns
 * false for an optional section that is not there. Version 1 has the fields in order, and no sections. */
bool sv_begin_section(sv_codec *codec, const char *name);
void sv_end_section(sv_codec *codec);

/* Fails unless `holds`: "the model is damaged: WHAT". So nothing is saved that could not be loaded. */
void sv_code_check(sv_codec *codec, bool holds, const char *what);

void sv_code_integer(sv_codec *codec, int64_t *value, int64_t least, int64_t most);
void sv_code_flag(sv_codec *codec, bool *value);
void sv_code_real(sv_codec *codec, double *value); /* finite, as are the arrays' values */

/* `count` is not stored. An array is allocated only if the file has the bytes for it. */
void sv_code_integers(sv_codec *codec, int64_t **values, int64_t count, int64_t least, int64_t most);
void sv_code_reals(sv_codec *codec, double **values, int64_t count);
void sv_code_names(sv_codec *codec, const char ***names, int64_t count);

void sv_code_flags(sv_codec *codec, bool **values, int64_t count);
void sv_code_text(sv_codec *codec, const char **text); /* NULL is the empty text */

/* Writes by name each option for which `in_use` gives a value, defaults too, so that a later change of
 * default cannot change the model. Leaves out those that say only how a call runs. */
void sv_write_options(sv_codec *codec, const char *(*in_use)(const void *model, const char *name),
                      const void *model);

/* Makes a set of the saved options, each checked against its range. Destroy it even after a failure. */
int32_t sv_read_options(sv_codec *codec, sv_options **options);

#endif

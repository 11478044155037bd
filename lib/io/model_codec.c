#include "io/model_codec.h"

#include "base/numbers.h"
#include "base/text.h"
#include "map/settings.h"

#include <endian.h>
#include <math.h>
#include <string.h>

void sv_code_check(sv_codec *codec, bool holds, const char *what) {
    if (!holds && codec->status == SV_OK)
        codec->status = SV_FAIL(SV_ERROR_FORMAT, "the model is damaged: %s", what);
}

static bool has_room(sv_codec *codec, int64_t count, size_t size) {
    sv_code_check(codec, count >= 0 && count <= (codec->end - codec->at) / (int64_t)size,
                  "its sizes promise more than it holds");
    return codec->status == SV_OK;
}

/* One value of 1 or 8 bytes, little-endian in the file. */
static void code_scalar(sv_codec *codec, void *value, size_t size) {
    unsigned char *bytes = value;
    if (!codec->out && !has_room(codec, 1, size))
        return;
    for (size_t i = 0; i < size; i++) {
        unsigned char *byte = &bytes[BYTE_ORDER == LITTLE_ENDIAN ? i : size - 1 - i];
        if (codec->out)
            sv_buffer_append(codec->out, byte, 1);
        else
            *byte = *codec->at++;
    }
}

void sv_code_integer(sv_codec *codec, int64_t *value, int64_t least, int64_t most) {
    code_scalar(codec, value, sizeof *value);
    sv_code_check(codec, *value >= least && *value <= most, "a count or an index is out of range");
    if (codec->status != SV_OK && !codec->out)
        *value = least;
}

void sv_code_flag(sv_codec *codec, bool *value) {
    unsigned char byte = *value;
    code_scalar(codec, &byte, sizeof byte);
    sv_code_check(codec, byte <= 1, "a flag is neither 0 nor 1");
    if (!codec->out)
        *value = byte;
}

void sv_code_real(sv_codec *codec, double *value) {
    code_scalar(codec, value, sizeof *value);
    sv_code_check(codec, isfinite(*value), "a number is not finite");
}

/* When reading, allocates the array whose pointer is at `address`. Returns how many items to go through. */
static int64_t start_array(sv_codec *codec, void *address, int64_t count, size_t size) {
    if (!codec->out && has_room(codec, count, size)) {
        void *items = sv_pool_allocate(codec->pool, count, size);
        memcpy(address, &items, sizeof items);
        codec->status = codec->pool->status;
    }
    return codec->status == SV_OK ? count : 0;
}

void sv_code_integers(sv_codec *codec, int64_t **values, int64_t count, int64_t least, int64_t most) {
    count = start_array(codec, values, count, sizeof **values);
    for (int64_t i = 0; i < count; i++)
        sv_code_integer(codec, &(*values)[i], least, most);
}

void sv_code_flags(sv_codec *codec, bool **values, int64_t count) {
    count = start_array(codec, values, count, sizeof **values);
    for (int64_t i = 0; i < count; i++)
        sv_code_flag(codec, &(*values)[i]);
}

void sv_code_reals(sv_codec *codec, double **values, int64_t count) {
    count = start_array(codec, values, count, sizeof **values);
    for (int64_t i = 0; i < count; i++)
        sv_code_real(codec, &(*values)[i]);
}

static void write_text(sv_codec *codec, const char *text) {
    sv_buffer_append(codec->out, text, (int64_t)strlen(text) + 1);
}

/* The text lies in the file's own bytes. It is empty after a failure. */
static const char *read_text(sv_codec *codec) {
    const char *text = (const char *)codec->at;
    const int64_t length = (int64_t)strnlen(text, codec->end - codec->at);
    sv_code_check(codec, sv_utf8_prefix(text, length) == length, "a name is not UTF-8");
    if (!has_room(codec, length + 1, 1))
        return "";
    codec->at += length + 1;
    return text;
}

void sv_code_text(sv_codec *codec, const char **text) {
    if (codec->out) {
        write_text(codec, *text ? *text : "");
        return;
    }
    const char *read = read_text(codec);
    *text = *read ? sv_pool_text(codec->pool, read) : NULL;
    codec->status = codec->status == SV_OK ? codec->pool->status : codec->status;
}

void sv_code_names(sv_codec *codec, const char ***names, int64_t count) {
    if (codec->out) {
        for (int64_t i = 0; i < count; i++)
            write_text(codec, (*names)[i]);
    } else if (has_room(codec, count, 1)) {
        *names = SV_NEW(codec->pool, count, const char *);
        for (int64_t i = 0; i < count && codec->pool->status == SV_OK; i++)
            (*names)[i] = sv_pool_text(codec->pool, read_text(codec));
        if (codec->status == SV_OK)
            codec->status = codec->pool->status;
    }
}

void sv_write_options(sv_codec *codec, const char *(*in_use)(const void *model, const char *name),
                      const void *model) {
    sv_begin_section(codec, "options");
    for (int64_t index = 0; index < sv_option_count(); index++) {
        const char *name = sv_option_info(index, "name"), *value = in_use(model, name);
        if (value && *value && sv_word_index(SV_RUNNING_OPTIONS, ' ', name) < 0) {
            write_text(codec, name);
            write_text(codec, value);
        }
    }
    write_text(codec, "");
    sv_end_section(codec);
}

int32_t sv_read_options(sv_codec *codec, sv_options **options) {
    SV_TRY(sv_options_create(options));
    sv_begin_section(codec, "options");
    for (const char *name; *(name = read_text(codec));) {
        const char *value = read_text(codec);
        if (codec->status == SV_OK)
            codec->status = sv_options_set(*options, name, value);
        if (codec->status == SV_ERROR_OPTION)
            codec->status =
                SV_FAIL(SV_ERROR_FORMAT, "the model may be from a later version: %s", sv_last_error());
    }
    sv_end_section(codec);
    return codec->status;
}

/* A reader may pass over any other section that says it is optional, as map.labels does. */
static const char required_tags[] =
    "map.options map.schema map.scaling map.sectors map.layout map.weights map.training "
    "clusters.options clusters.schema clusters.scaling clusters.space clusters.nodes clusters.tree";

/* Reads a section's head, and leaves `at` at its contents. */
static const char *read_head(sv_codec *codec, bool *required, int64_t *size) {
    const char *tag = read_text(codec);
    sv_code_flag(codec, required);
    sv_code_integer(codec, size, 0, INT64_MAX);
    *size = has_room(codec, *size, 1) ? *size : 0;
    return tag;
}

void sv_check_sections(sv_codec *codec) {
    for (int64_t size = 0; codec->version > 1 && codec->status == SV_OK && codec->at < codec->end;
         codec->at += size) {
        bool required = false;
        const char *tag = read_head(codec, &required, &size);
        if (codec->status == SV_OK && required && sv_word_index(required_tags, ' ', tag) < 0)
            codec->status =
                SV_FAIL(SV_ERROR_FORMAT,
                        "the model is from a later version of libsomviz: it needs the section \"%s\"", tag);
    }
}

static bool find_section(sv_codec *codec, const char *tag) {
    codec->end = codec->body_end;
    int64_t size = 0;
    for (codec->at = codec->body; codec->status == SV_OK && codec->at < codec->end; codec->at += size) {
        bool required = false;
        if (!strcmp(read_head(codec, &required, &size), tag)) {
            codec->end = codec->at + size;
            return true;
        }
    }
    return false;
}

bool sv_begin_section(sv_codec *codec, const char *name) {
    if (codec->version == 1)
        return true;
    char tag[64];
    sv_format(tag, sizeof tag, "%s.%s", codec->owner, name);
    bool required = sv_word_index(required_tags, ' ', tag) >= 0;
    if (!codec->out) {
        const bool found = find_section(codec, tag);
        sv_code_check(codec, found || !required, "a section is missing");
        return found;
    }
    write_text(codec, tag);
    sv_code_flag(codec, &required);
    sv_code_integer(codec, &(int64_t){0}, 0, 0);
    codec->section_start = codec->out->size;
    return true;
}

void sv_end_section(sv_codec *codec) {
    if (!codec->out) {
        sv_code_check(codec, codec->version == 1 || codec->at == codec->end,
                      "it holds more than its sizes promise");
    } else if (codec->out->status == SV_OK) {
        const uint64_t size = htole64(codec->out->size - codec->section_start);
        memcpy(codec->out->data + codec->section_start - sizeof size, &size, sizeof size);
    }
}

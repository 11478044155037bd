#include "io/model_file.h"

#include "base/numbers.h"

#include <endian.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

enum { FORMAT_VERSION = 1 };
static const char signature[8] = "\x89SOMVIZ\n";

/* Little-endian in the file, and the same in every version. The header has a checksum of its own, so that a
 * flipped bit in it is never mistaken for a later version or a missing end. */
typedef struct header {
    char signature[8];
    uint32_t version, kind;
    uint64_t body_size;
    uint32_t body_checksum, checksum;
} header;

_Static_assert(sizeof(header) == 32, "the header has no padding");

static uint32_t checksum(const void *bytes, size_t size) {
    return htole32((uint32_t)crc32_z(0, bytes, size));
}

/* With the right signature, whatever the file has: that tells a damaged signature from another kind of file.
 */
static uint32_t header_checksum(header head) {
    memcpy(head.signature, signature, sizeof signature);
    return checksum(&head, offsetof(header, checksum));
}

static const char *kind_name(uint32_t kind) {
    return kind == SV_MODEL_MAP ? "a map" : "clusters";
}

static int32_t read_header(const void *bytes, int64_t size, header *head) {
    *head = (header){0};
    memcpy(head, bytes, sv_min(size, sizeof *head));
    const bool is_signed = !memcmp(head->signature, signature, sv_min(size, sizeof signature));
    const bool is_intact = head->checksum == header_checksum(*head);
    if (!is_signed && !is_intact)
        return SV_FAIL(SV_ERROR_FORMAT, "this is not a somviz model");
    if (size < (int64_t)sizeof *head)
        return SV_FAIL(SV_ERROR_FORMAT, "the model is cut short: it has only %" PRId64 " bytes", size);
    if (!is_signed || !is_intact)
        return SV_FAIL(SV_ERROR_FORMAT, "the model is damaged: its header's checksum does not match");
    const uint32_t version = le32toh(head->version), kind = le32toh(head->kind);
    if (version > FORMAT_VERSION || kind > SV_MODEL_HSOM)
        return SV_FAIL(SV_ERROR_FORMAT,
                       "the model is from a later version of libsomviz: its format is %" PRIu32
                       ", and libsomviz " SV_VERSION " reads up to %d",
                       version, FORMAT_VERSION);
    if (version == 0 || kind == 0)
        return SV_FAIL(SV_ERROR_FORMAT, "the model is damaged: it has no version or no kind");
    return SV_OK;
}

static int32_t open_body(const void *bytes, int64_t size, int32_t kind, sv_codec *codec) {
    header head;
    SV_TRY(read_header(bytes, size, &head));
    const unsigned char *body = (const unsigned char *)bytes + sizeof head;
    const uint64_t held = size - sizeof head, promised = le64toh(head.body_size);
    if (held < promised)
        return SV_FAIL(SV_ERROR_FORMAT, "the model is cut short: its last %" PRIu64 " bytes are missing",
                       promised - held);
    if (held > promised)
        return SV_FAIL(SV_ERROR_FORMAT, "the model is damaged: bytes follow its end");
    if (head.body_checksum != checksum(body, held))
        return SV_FAIL(SV_ERROR_FORMAT, "the model is damaged: its checksum does not match");
    if (le32toh(head.kind) != (uint32_t)kind)
        return SV_FAIL(SV_ERROR_STATE, "the model holds %s, not %s", kind_name(le32toh(head.kind)),
                       kind_name(kind));
    *codec = (sv_codec){.at = body, .end = body + held};
    return SV_OK;
}

static void set_handle(void *handle, void *model) {
    memcpy(handle, &model, sizeof model);
}

int32_t sv_model_from_bytes(const sv_model_type *type, const void *bytes, int64_t size, void *handle) {
    SV_REQUIRE(handle);
    set_handle(handle, NULL);
    SV_REQUIRE(bytes);
    if (size < 0)
        return SV_FAIL(SV_ERROR_ARGUMENT, "size is negative");
    sv_codec codec;
    SV_TRY(open_body(bytes, size, type->kind, &codec));
    void *model = NULL;
    int32_t status = type->read(&codec, &model);
    sv_code_check(&codec, status != SV_OK || codec.at == codec.end, "it holds more than its sizes promise");
    if (codec.status != SV_OK)
        status = codec.status;
    else if (status != SV_OK && status != SV_ERROR_MEMORY)
        status = SV_FAIL(SV_ERROR_FORMAT, "the model is damaged: %s", sv_last_error());
    if (status == SV_OK)
        set_handle(handle, model);
    else
        type->destroy(model);
    return status;
}

int32_t sv_model_to_bytes(const sv_model_type *type, const void *model, sv_buffer **bytes) {
    SV_REQUIRE(bytes);
    *bytes = NULL;
    SV_REQUIRE(model);
    SV_SCOPED_BUFFER(out);
    header head = {.version = htole32(FORMAT_VERSION), .kind = htole32(type->kind)};
    sv_buffer_append(&out, &head, sizeof head);
    sv_codec codec = {.out = &out};
    SV_TRY(type->write(&codec, model));
    SV_TRY(codec.status);
    SV_TRY(out.status);
    memcpy(head.signature, signature, sizeof signature);
    head.body_size = htole64(out.size - sizeof head);
    head.body_checksum = checksum(out.data + sizeof head, out.size - sizeof head);
    head.checksum = header_checksum(head);
    memcpy(out.data, &head, sizeof head);
    return sv_buffer_hand_over(&out, bytes);
}

int32_t sv_model_to_file(const sv_model_type *type, const void *model, const char *path) {
    sv_buffer *bytes;
    SV_TRY(sv_model_to_bytes(type, model, &bytes));
    const int32_t status = sv_write_file(path, bytes->data, bytes->size);
    sv_buffer_destroy(bytes);
    return status;
}

static int32_t cannot_read(const char *path) {
    char reason[128];
    return SV_FAIL(SV_ERROR_IO, "cannot read %s: %s", path, strerror_r(errno, reason, sizeof reason));
}

static int32_t with_path(int32_t status, const char *path) {
    if (status != SV_ERROR_FORMAT && status != SV_ERROR_STATE)
        return status;
    return sv_fail_within(status, path);
}

static int32_t read_more(FILE *file, const char *path, uint64_t most, sv_buffer *bytes) {
    char block[1 << 14];
    for (size_t got = 1; got > 0 && most > 0 && bytes->status == SV_OK; most -= got) {
        got = fread(block, 1, most < sizeof block ? most : sizeof block, file);
        sv_buffer_append(bytes, block, (int64_t)got);
    }
    return ferror(file) ? cannot_read(path) : bytes->status;
}

/* The header comes first, so that a huge file that is no model is refused at once. */
static int32_t read_file(const char *path, sv_buffer *bytes, header *head) {
    SV_REQUIRE(path);
    FILE *file = fopen(path, "rbe");
    if (!file)
        return cannot_read(path);
    int32_t status = read_more(file, path, sizeof *head, bytes);
    if (status == SV_OK)
        status = with_path(read_header(bytes->data, bytes->size, head), path);
    if (status == SV_OK)
        status = read_more(file, path, le64toh(head->body_size) + 1, bytes);
    fclose(file);
    return status;
}

int32_t sv_model_from_file(const sv_model_type *type, const char *path, void *handle) {
    SV_REQUIRE(handle);
    set_handle(handle, NULL);
    SV_SCOPED_BUFFER(bytes);
    header head;
    SV_TRY(read_file(path, &bytes, &head));
    return with_path(sv_model_from_bytes(type, bytes.data, bytes.size, handle), path);
}

int32_t sv_model_load(const char *path, sv_map **map, struct sv_hsom **hsom) {
    SV_REQUIRE(map);
    SV_REQUIRE(hsom);
    *map = NULL;
    *hsom = NULL;
    SV_SCOPED_BUFFER(bytes);
    header head;
    SV_TRY(read_file(path, &bytes, &head));
    return with_path(le32toh(head.kind) == SV_MODEL_MAP
                         ? sv_model_from_bytes(&sv_map_model, bytes.data, bytes.size, map)
                         : sv_model_from_bytes(&sv_hsom_model, bytes.data, bytes.size, hsom),
                     path);
}

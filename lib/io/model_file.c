#include "io/model_file.h"

#include "base/numbers.h"

#include <endian.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <zlib.h>

enum { FORMAT_VERSION = 2 };
enum { HOLDS_MAP = 1, HOLDS_CLUSTERS = 2, HOLDS_BOTH = 3 };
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
    return kind == HOLDS_MAP ? "a map" : "clusters";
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
    if (version > FORMAT_VERSION || kind > (version > 1 ? HOLDS_BOTH : HOLDS_CLUSTERS))
        return SV_FAIL(SV_ERROR_FORMAT,
                       "the model is from a later version of libsomviz: its format is %" PRIu32
                       ", and libsomviz " SV_VERSION " reads up to %d",
                       version, FORMAT_VERSION);
    if (version == 0 || kind == 0)
        return SV_FAIL(SV_ERROR_FORMAT, "the model is damaged: it has no version or no kind");
    return SV_OK;
}

static int32_t open_body(const void *bytes, int64_t size, uint32_t *kind, sv_codec *codec) {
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
    if (*kind != HOLDS_BOTH && !(le32toh(head.kind) & *kind))
        return SV_FAIL(SV_ERROR_STATE, "the model holds %s, not %s", kind_name(le32toh(head.kind)),
                       kind_name(*kind));
    *kind &= le32toh(head.kind);
    *codec = (sv_codec){le32toh(head.version), .body = body, .body_end = body + held, .at = body,
                        .end = body + held};
    sv_check_sections(codec);
    return codec->status;
}

static int32_t read_body(sv_codec *codec, uint32_t kind, sv_map **map, sv_hsom **hsom) {
    int32_t status = kind & HOLDS_MAP ? sv_read_map(codec, map) : SV_OK;
    if (status == SV_OK && kind & HOLDS_CLUSTERS)
        status = sv_read_hsom(codec, hsom);
    sv_code_check(codec, status != SV_OK || codec->at == codec->end, "it holds more than its sizes promise");
    if (codec->status != SV_OK || status == SV_OK)
        return codec->status;
    return status == SV_ERROR_MEMORY ? status : sv_fail_within(SV_ERROR_FORMAT, "the model is damaged");
}

/* Reads the models that have a handle to go to. */
static int32_t from_bytes(const void *bytes, int64_t size, sv_map **map, sv_hsom **hsom) {
    SV_REQUIRE(bytes);
    if (size < 0)
        return SV_FAIL(SV_ERROR_ARGUMENT, "size is negative");
    sv_codec codec;
    uint32_t kind = (map ? HOLDS_MAP : 0) | (hsom ? HOLDS_CLUSTERS : 0);
    SV_TRY(open_body(bytes, size, &kind, &codec));
    sv_map *read_map = NULL;
    sv_hsom *read_hsom = NULL;
    const int32_t status = read_body(&codec, kind, &read_map, &read_hsom);
    if (status != SV_OK) {
        sv_map_destroy(read_map);
        sv_hsom_destroy(read_hsom);
        return status;
    }
    if (map)
        *map = read_map;
    if (hsom)
        *hsom = read_hsom;
    return SV_OK;
}

int32_t sv_model_to_bytes(const sv_map *map, const sv_hsom *hsom, sv_buffer **bytes) {
    SV_REQUIRE(bytes);
    *bytes = NULL;
    if (!map && !hsom)
        return SV_FAIL(SV_ERROR_ARGUMENT, "the model is NULL");
    SV_SCOPED_BUFFER(out);
    header head = {.version = htole32(FORMAT_VERSION),
                   .kind = htole32((map ? HOLDS_MAP : 0) | (hsom ? HOLDS_CLUSTERS : 0))};
    sv_buffer_append(&out, &head, sizeof head);
    sv_codec codec = {FORMAT_VERSION, .out = &out};
    SV_TRY(map ? sv_write_map(&codec, map) : SV_OK);
    SV_TRY(hsom ? sv_write_hsom(&codec, hsom) : SV_OK);
    SV_TRY(out.status);

    memcpy(head.signature, signature, sizeof signature);
    head.body_size = htole64(out.size - sizeof head);
    head.body_checksum = checksum(out.data + sizeof head, out.size - sizeof head);
    head.checksum = header_checksum(head);
    memcpy(out.data, &head, sizeof head);
    return sv_buffer_hand_over(&out, bytes);
}

int32_t sv_model_save(const sv_map *map, const sv_hsom *hsom, const char *path) {
    sv_buffer *bytes;
    SV_TRY(sv_model_to_bytes(map, hsom, &bytes));
    const int32_t status = sv_write_file(path, bytes->data, bytes->size);
    sv_buffer_destroy(bytes);
    return status;
}

static int32_t cannot_read(const char *path) {
    return SV_FAIL(SV_ERROR_IO, "cannot read %s: %s", path, strerror(errno));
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

static int32_t from_file(const char *path, sv_map **map, sv_hsom **hsom) {
    SV_SCOPED_BUFFER(bytes);
    header head;
    SV_TRY(read_file(path, &bytes, &head));
    return with_path(from_bytes(bytes.data, bytes.size, map, hsom), path);
}

#define CLEAR(handle)       \
    do {                    \
        SV_REQUIRE(handle); \
        *(handle) = NULL;   \
    } while (0)

int32_t sv_model_load(const char *path, sv_map **map, sv_hsom **hsom) {
    CLEAR(map);
    CLEAR(hsom);
    return from_file(path, map, hsom);
}

int32_t sv_model_from_bytes(const void *bytes, int64_t size, sv_map **map, sv_hsom **hsom) {
    CLEAR(map);
    CLEAR(hsom);
    return from_bytes(bytes, size, map, hsom);
}

int32_t sv_map_save(const sv_map *map, const char *path) {
    return sv_model_save(map, NULL, path);
}

int32_t sv_map_to_bytes(const sv_map *map, sv_buffer **bytes) {
    return sv_model_to_bytes(map, NULL, bytes);
}

int32_t sv_map_load(const char *path, sv_map **map) {
    CLEAR(map);
    return from_file(path, map, NULL);
}

int32_t sv_map_from_bytes(const void *bytes, int64_t size, sv_map **map) {
    CLEAR(map);
    return from_bytes(bytes, size, map, NULL);
}

int32_t sv_hsom_save(const sv_hsom *hsom, const char *path) {
    return sv_model_save(NULL, hsom, path);
}

int32_t sv_hsom_to_bytes(const sv_hsom *hsom, sv_buffer **bytes) {
    return sv_model_to_bytes(NULL, hsom, bytes);
}

int32_t sv_hsom_load(const char *path, sv_hsom **hsom) {
    CLEAR(hsom);
    return from_file(path, NULL, hsom);
}

int32_t sv_hsom_from_bytes(const void *bytes, int64_t size, sv_hsom **hsom) {
    CLEAR(hsom);
    return from_bytes(bytes, size, NULL, hsom);
}

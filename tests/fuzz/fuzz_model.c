/* Model files. Their size and checksums are repaired, so that a change reaches the code behind them. */
#include "fuzz/checks.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* Places in the header, as docs/formats.md gives them. */
enum { BODY_SIZE = 16, BODY_CHECKSUM = 24, HEADER_CHECKSUM = 28, BODY = 32 };

static void put(uint8_t *at, uint64_t value, int bytes) {
    for (int i = 0; i < bytes; i++)
        at[i] = (uint8_t)(value >> 8 * i);
}

static void load_and_use(const uint8_t *bytes, size_t size) {
    sv_map *map;
    sv_hsom *hsom;
    if (accepted(sv_map_from_bytes(bytes, (int64_t)size, &map)))
        exercise_map(map);
    if (accepted(sv_hsom_from_bytes(bytes, (int64_t)size, &hsom)))
        exercise_hsom(hsom);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    uint8_t *repaired = malloc(size ? size : 1);
    EXPECT(repaired);
    memcpy(repaired, bytes, size);
    if (size >= BODY) {
        put(repaired + BODY_SIZE, size - BODY, 8);
        put(repaired + BODY_CHECKSUM, crc32_z(0, repaired + BODY, size - BODY), 4);
        put(repaired + HEADER_CHECKSUM, crc32_z(0, repaired, HEADER_CHECKSUM), 4);
    }
    load_and_use(repaired, size);
    free(repaired);
    return 0;
}

#include "io/table/input.h"

#include "base/machine.h"
#include "base/numbers.h"
#include "base/team.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BLOCK_BYTES = 1 << 16, GZIP_WINDOW = 16 + MAX_WBITS };

static int32_t cannot_read(void) {
    return SV_FAIL(SV_ERROR_IO, "cannot be read: %s", strerror(errno));
}

/* Only the last block is short, so the first holds any magic number whole. */
static int32_t read_stored(sv_input *input, const char **block, int64_t *size) {
    *block = input->memory ? input->memory + input->taken : input->stored;
    *size = input->memory ? sv_min(BLOCK_BYTES, input->total - input->taken) : 0;
    while (!input->memory && !input->drained && *size < BLOCK_BYTES) {
        const ssize_t got = read(input->file, input->stored + *size, BLOCK_BYTES - *size);
        if (got < 0 && errno != EINTR)
            return cannot_read();
        input->drained = got == 0; /* a terminal would wait for more if asked again */
        *size += sv_max(got, 0);
    }
    input->taken += *size;
    return SV_OK;
}

static int32_t check_zlib(const sv_input *input, int result) {
    if (result == Z_MEM_ERROR)
        return SV_FAIL(SV_ERROR_MEMORY, "out of memory while inflating");
    if (result != Z_OK && result != Z_STREAM_END)
        return SV_FAIL(SV_ERROR_FORMAT, "the gzip data is damaged: %s",
                       input->zip.msg ? input->zip.msg : zError(result));
    return SV_OK;
}

static int32_t inflate_block(sv_input *input) {
    z_stream *zip = &input->zip;
    zip->next_out = (Bytef *)input->inflated;
    zip->avail_out = BLOCK_BYTES;
    while (zip->avail_out > 0) {
        if (zip->avail_in == 0) {
            const char *block;
            int64_t size;
            SV_TRY(read_stored(input, &block, &size));
            if (size == 0 && input->inside_member)
                return SV_FAIL(SV_ERROR_FORMAT, "the gzip data is cut short");
            if (size == 0)
                break;
            zip->next_in = (const Bytef *)block;
            zip->avail_in = (uInt)size;
        }
        if (!input->inside_member && *zip->next_in == 0) { /* tapes and some programs pad the file */
            zip->next_in++;
            zip->avail_in--;
            continue;
        }
        const int result = inflate(zip, Z_NO_FLUSH);
        SV_TRY(check_zlib(input, result));
        input->inside_member = result != Z_STREAM_END;
        if (!input->inside_member)
            inflateReset(zip);
    }
    input->block = input->inflated;
    input->size = BLOCK_BYTES - zip->avail_out;
    return SV_OK;
}

int32_t sv_input_advance(sv_input *input) {
    return input->gzipped ? inflate_block(input) : read_stored(input, &input->block, &input->size);
}

static int32_t load_first_block(sv_input *input, sv_pool *pool) {
    SV_TRY(sv_input_advance(input));
    if (!sv_input_starts_with(input, "\x1F\x8B"))
        return SV_OK;
    input->inflated = SV_NEW(pool, BLOCK_BYTES, char);
    SV_TRY(pool->status);
    input->zip.next_in = (const Bytef *)input->block;
    input->zip.avail_in = (uInt)input->size;
    SV_TRY(check_zlib(input, inflateInit2(&input->zip, GZIP_WINDOW)));
    input->gzipped = true;
    return sv_input_advance(input);
}

int32_t sv_input_open(sv_input *input, sv_pool *pool, const char *path) {
    const bool named = strcmp(path, "-") != 0;
    input->file = named ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
    input->owns_file = named && input->file >= 0;
    struct stat facts;
    if (input->file < 0 || fstat(input->file, &facts) != 0)
        return cannot_read();
    if (S_ISREG(facts.st_mode) && lseek(input->file, 0, SEEK_CUR) == 0)
        input->total = facts.st_size;
    input->stored = SV_NEW(pool, BLOCK_BYTES, char);
    SV_TRY(pool->status);
    return load_first_block(input, pool);
}

int32_t sv_input_wrap(sv_input *input, sv_pool *pool, const void *bytes, int64_t size) {
    input->memory = bytes;
    input->total = size;
    return load_first_block(input, pool);
}

int32_t sv_input_read_all(sv_input *input, const sv_options *options, sv_buffer *bytes) {
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(options, 0, &team));
    SV_TRY(sv_resize(&bytes->data, input->total + 1, 1));
    bytes->capacity = input->total + 1;
    sv_prepare_to_fill(bytes->data, (double)bytes->capacity);
    while (input->size > 0) {
        sv_buffer_append(bytes, input->block, input->size);
        SV_TRY(bytes->status);
        sv_team_stage(team, "reading", sv_input_progress(input), 1);
        SV_TRY(sv_team_poll(team, 0));
        SV_TRY(sv_input_advance(input));
    }
    return SV_OK;
}

void sv_input_close(sv_input *input) {
    if (input->gzipped)
        inflateEnd(&input->zip);
    if (input->owns_file)
        close(input->file);
}

bool sv_input_starts_with(const sv_input *input, const char *magic) {
    int64_t i = 0;
    while (magic[i] && i < input->size && (magic[i] == '?' || magic[i] == input->block[i]))
        i++;
    return !magic[i];
}

double sv_input_progress(const sv_input *input) {
    return input->total > 0 ? (double)sv_min(input->taken, input->total) / (double)input->total : 0;
}

/* An FCS file's events as rows: decoded a block and a channel at a time, and then compensated. */
#include "base/machine.h"
#include "base/numbers.h"
#include "base/team.h"
#include "io/table/fcs/fcs.h"
#include "io/table/reader.h"

#include <math.h>

enum { BLOCK_EVENTS = 64, TASK_EVENTS = 128 * BLOCK_EVENTS, WORK_PER_CELL = 20 };

typedef struct decoding {
    const sv_fcs *fcs;
    const unsigned char *events;
    double *rows;
    int64_t *spill_places; /* by channel: its place in the spillover matrix, or -1 */
    double *blocks;        /* for each worker, BLOCK_EVENTS values of each channel that spills */
} decoding;

static inline uint64_t bits_at(const unsigned char *cell, int bytes, bool big_endian) {
    uint64_t bits = 0;
    for (int i = 0; i < bytes; i++)
        bits |= (uint64_t)cell[i] << 8 * (big_endian ? bytes - 1 - i : i);
    return bits;
}

static inline double float_at(const unsigned char *cell, bool big_endian) {
    union {
        uint32_t bits;
        float value;
    } narrow;
    memcpy(&narrow, cell, sizeof narrow);
    if (big_endian != (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__))
        narrow.bits = __builtin_bswap32(narrow.bits);
    return narrow.value;
}

static double double_at(const unsigned char *cell, bool big_endian) {
    const union {
        uint64_t bits;
        double value;
    } wide = {bits_at(cell, sizeof(double), big_endian)};
    return wide.value;
}

static void decode_channel(const decoding *job, int64_t index, int64_t first, int64_t count,
                           double *restrict values) {
    const sv_fcs *fcs = job->fcs;
    const sv_fcs_channel channel = fcs->channels[index];
    const int64_t step = fcs->event_bytes;
    const bool big = fcs->big_endian;
    const unsigned char *cells = job->events + first * step + channel.offset;
    if (!channel.is_float)
        for (int64_t i = 0; i < count; i++)
            values[i] = (double)(bits_at(cells + i * step, channel.bytes, big) & channel.mask);
    else if (channel.bytes == sizeof(float))
        for (int64_t i = 0; i < count; i++)
            values[i] = float_at(cells + i * step, big);
    else
        for (int64_t i = 0; i < count; i++)
            values[i] = double_at(cells + i * step, big);
    for (int64_t i = 0; channel.decades > 0 && i < count; i++)
        values[i] = pow(10, channel.decades * values[i] / channel.range);
    for (int64_t i = 0; channel.factor != 1 && i < count; i++)
        values[i] *= channel.factor;
    for (int64_t i = 0; fcs->raw->gaps.has_numbers && i < count; i++)
        values[i] = sv_raw_number(fcs->raw, values[i]);
}

/* Column `place` of the detected values times the inverse. The sums of a few events stay in registers. */
static void unmix(const sv_fcs *fcs, const double *restrict detected, int64_t place,
                  double *restrict values) {
    enum { LANES = 16 };
    for (int first = 0; first < BLOCK_EVENTS; first += LANES) {
        double sums[LANES] = {0};
        for (int64_t from = 0; from < fcs->spilling; from++) {
            const double share = fcs->unmixing[from * fcs->spilling + place];
            for (int i = 0; share != 0 && i < LANES; i++)
                sums[i] += share * detected[from * BLOCK_EVENTS + first + i];
        }
        memcpy(values + first, sums, sizeof sums);
    }
}

static void decode_block(const decoding *job, int64_t first, int64_t count, double *detected) {
    const sv_fcs *fcs = job->fcs;
    const sv_raw_table *raw = fcs->raw;
    for (int64_t place = 0; place < fcs->spilling; place++)
        decode_channel(job, fcs->spill_channels[place], first, count, detected + place * BLOCK_EVENTS);
    for (int64_t channel = 0; channel < fcs->width; channel++) {
        const int64_t slot = raw->columns[channel].slot, slots = raw->slots;
        if (slot < 0)
            continue;
        double values[BLOCK_EVENTS];
        if (job->spill_places[channel] >= 0)
            unmix(fcs, detected, job->spill_places[channel], values);
        else
            decode_channel(job, channel, first, count, values);
        for (int64_t i = 0; i < count; i++)
            job->rows[(first + i) * slots + slot] = values[i];
    }
}

static int32_t decode_task(void *context, int64_t task, int worker) {
    const decoding *job = context;
    const int64_t end = sv_min((task + 1) * TASK_EVENTS, job->fcs->raw->rows);
    for (int64_t first = task * TASK_EVENTS; first < end; first += BLOCK_EVENTS)
        decode_block(job, first, sv_min(BLOCK_EVENTS, end - first),
                     job->blocks + worker * job->fcs->spilling * BLOCK_EVENTS);
    return SV_OK;
}

static int32_t decode_events(const sv_fcs *fcs, int64_t start, int64_t count) {
    sv_raw_table *raw = fcs->raw;
    for (int64_t channel = 0; channel < fcs->width; channel++)
        if (raw->columns[channel].need != SV_NO_CELLS)
            sv_raw_take_numbers(raw, channel);
    const double cells = (double)count * (double)raw->slots;
    SV_TRY(sv_check_memory(sizeof(double) * cells, "the table of events"));
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(raw->options, WORK_PER_CELL * cells, &team));
    decoding job = {.fcs = fcs,
                    .events = (const unsigned char *)fcs->bytes + start,
                    .spill_places = SV_NEW(&raw->pool, fcs->width, int64_t),
                    .blocks = SV_NEW(&raw->pool, sv_team_size(team) * fcs->spilling * BLOCK_EVENTS, double)};
    SV_TRY(raw->pool.status);
    for (int64_t channel = 0; channel < fcs->width; channel++)
        job.spill_places[channel] = -1;
    for (int64_t place = 0; place < fcs->spilling; place++)
        job.spill_places[fcs->spill_channels[place]] = place;
    SV_TRY(sv_raw_add_rows(raw, count, &job.rows));
    sv_prepare_to_fill(job.rows, sizeof(double) * (double)(raw->capacity * raw->slots));
    sv_team_stage(team, "reading", 1, 1);
    return sv_team_run(team, (count + TASK_EVENTS - 1) / TASK_EVENTS, decode_task, NULL, &job);
}

/* A model's rows are read as its own were, unless the options say otherwise. */
static bool compensates(sv_raw_table *raw) {
    raw->compensate = sv_option_text(raw->options, "compensate");
    if (!raw->compensate && raw->model)
        raw->compensate = raw->model->compensate;
    return !raw->compensate || strcmp(raw->compensate, "no") != 0;
}

static int32_t deliver_events(sv_table_reader *reader) {
    SV_SCOPED_BUFFER(file);
    SV_TRY(sv_input_read_all(&reader->input, reader->raw.options, &file));
    sv_fcs fcs = {.raw = &reader->raw, .bytes = file.data, .size = file.size};
    SV_TRY(sv_fcs_read_keywords(&fcs));
    SV_TRY(sv_fcs_read_channels(&fcs));
    int64_t start, count;
    SV_TRY(sv_fcs_find_events(&fcs, &start, &count));
    SV_TRY(sv_fcs_name_columns(&fcs));
    if (compensates(fcs.raw))
        SV_TRY(sv_fcs_read_spillover(&fcs));
    SV_TRY(sv_raw_choose(fcs.raw));
    return decode_events(&fcs, start, count);
}

int32_t sv_read_fcs(sv_table_reader *reader) {
    SV_TRY(deliver_events(reader));
    return sv_raw_settle(&reader->raw);
}

/* Training in rounds, each of whose totals the caller gathers. */
#include "base/text.h"
#include "data/sparse.h"
#include "train/batch.h"
#include "train/schedule.h"
#include "train/setup.h"

#include <somviz/pieces.h>

#include <stdlib.h>

typedef enum { FIRST_ROUND, SCALING, SURVEYING, EPOCH } stage;

typedef struct round_id {
    stage stage;
    int64_t number, columns;
    int64_t drawn; /* rows, which size the totals; a set-up that began again may have others */
} round_id;

struct sv_sums {
    const sv_map *map;
    round_id round;
    sv_pool pool;
    sv_schema schema; /* these two stand in for the map's until the first round is applied */
    sv_scaler blank;
    sv_totals totals;
};

static round_id next_round(const sv_map *map, int64_t columns) {
    columns = map->ready || map->survey ? map->schema.columns : columns;
    if (map->ready)
        return (round_id){EPOCH, map->epochs, columns, 0};
    if (!map->survey)
        return (round_id){FIRST_ROUND, 0, columns, 0};
    if (map->scaler.round == SV_SCALER_FITTED)
        return (round_id){SURVEYING, map->survey->rounds_left, columns, 0};
    return (round_id){SCALING, map->scaler.round, columns, map->scaler.draw.count};
}

static bool same_round(round_id a, round_id b) {
    return a.stage == b.stage && a.number == b.number && a.columns == b.columns && a.drawn == b.drawn;
}

static int32_t check_round(const sv_sums *sums, const sv_map *map) {
    SV_REQUIRE(sums);
    SV_REQUIRE(map);
    if (map != sums->map || !same_round(sums->round, next_round(map, sums->round.columns)))
        return SV_FAIL(SV_ERROR_STATE, "the sums are for another map, or for a round that has ended");
    return SV_OK;
}

static const sv_scaler *scaler_of(const sv_sums *sums) {
    return sums->round.stage == FIRST_ROUND ? &sums->blank : &sums->map->scaler;
}

static int32_t setup_totals(const sv_sums *sums, sv_pool *pool, int workers, sv_totals *totals) {
    return sums->round.stage == SURVEYING ? sv_survey_totals(sums->map, pool, workers, totals)
                                          : sv_scaler_totals(scaler_of(sums), pool, workers, totals);
}

static int32_t check_options(const sv_map *map) {
    if (map->ready && map->settings.online)
        return SV_FAIL(SV_ERROR_STATE,
                       "an online map has no sums for an epoch: give its pieces to sv_train_online");
    if (!map->ready &&
        (sv_option_is(map->options, "scale", "rank") || sv_option_is(map->options, "start", "sample")))
        return SV_FAIL(SV_ERROR_OPTION, SV_BARE_OPTION("scale") "=rank and " SV_BARE_OPTION(
                                            "start") "=sample need all the rows at once, not pieces");
    if (sv_option_integer(map->options, "sample", 0) > 0)
        return SV_FAIL(SV_ERROR_OPTION,
                       SV_OPTION("sample") " does not apply to pieces: every round takes all the rows");
    return SV_OK;
}

static int32_t make_totals(sv_sums *sums) {
    const sv_map *map = sums->map;
    if (sums->round.stage == EPOCH)
        return sv_totals_init(&sums->totals, &sums->pool, sv_unit_sums_size(map->units, map->features, true),
                              0, 0);
    if (sums->round.stage == FIRST_ROUND) {
        SV_TRY(sv_schema_replace(&sums->schema, sv_map_schema(map), NULL, sums->round.columns));
        SV_TRY(sv_scaler_init(&sums->blank, &sums->pool, &sums->schema, NULL, SV_SCALE_NONE));
    }
    return setup_totals(sums, &sums->pool, 0, &sums->totals);
}

int32_t sv_sums_create(const sv_map *map, int64_t columns, sv_sums **sums) {
    SV_REQUIRE(sums);
    *sums = NULL;
    SV_REQUIRE(map);
    SV_TRY(sv_map_check_width(map, columns));
    SV_TRY(check_options(map));
    SV_TRY(sv_resize(sums, 1, sizeof **sums));
    **sums = (sv_sums){.map = map, .round = next_round(map, columns)};
    const int32_t status = make_totals(*sums);
    if (status != SV_OK) {
        sv_sums_destroy(*sums);
        *sums = NULL;
    }
    return status;
}

void sv_sums_destroy(sv_sums *sums) {
    if (!sums)
        return;
    sv_pool_release(&sums->pool);
    sv_schema_release(&sums->schema);
    free(sums);
}

static int32_t gather(const sv_sums *sums, sv_source *source, sv_team *team, sv_pool *pool,
                      sv_totals *totals) {
    if (sums->round.stage != EPOCH) {
        SV_TRY(setup_totals(sums, pool, sv_team_size(team), totals));
        return sums->round.stage == SURVEYING
                   ? sv_survey_gather(sums->map, source->data, source->weights, team, totals)
                   : sv_scaler_gather(source->scaler, source->data, source->weights, team, totals);
    }
    sv_batch batch;
    SV_TRY(sv_map_kernel(sums->map, &source->kernel));
    SV_TRY(sv_batch_init(&batch, pool, sums->map, source, team, false));
    *totals = batch.search.sums;
    sv_team_stage(team, "training", 0, 1);
    return sv_batch_gather(&batch, source->data->rows);
}

int32_t sv_sums_add(sv_sums *sums, const sv_matrix *piece, const double *row_weights) {
    SV_TRY(check_round(sums, sums ? sums->map : NULL));
    SV_REQUIRE(piece);
    if (piece->rows == 0)
        return SV_OK;
    SV_TRY(sv_matrix_check(piece, sums->round.columns));
    SV_TRY(sv_check_method_takes(sums->map, piece));
    if (sv_is_sparse(piece) && sums->round.stage == SURVEYING)
        SV_TRY(sv_check_zeros_kept(&sums->map->scaler));
    SV_TRY(sv_check_row_weights(row_weights, piece->rows));
    SV_SCOPED_POOL(pool);
    SV_SCOPED_TEAM(team);
    sv_source source = {.scaler = scaler_of(sums), .data = piece, .weights = row_weights};
    sv_totals own;
    SV_TRY(sv_team_start(sums->map->options, sv_work_in_blocks(piece->rows), &team));
    SV_TRY(sv_scaler_check(source.scaler, piece, team, &source.has_gaps));
    SV_TRY(gather(sums, &source, team, &pool, &own));
    /* A piece with no missing cell has the shorter layout of an epoch's sums. */
    sv_totals_merge(&(sv_totals){sums->totals.values, own.added, own.maxima, NULL}, own.values);
    return SV_OK;
}

static bool are_alike(const sv_map *a, const sv_map *b) {
    for (int64_t index = 0; index < sv_option_count(); index++) {
        const char *name = sv_option_info(index, "name"), *own = sv_map_option(a, name),
                   *other = sv_map_option(b, name);
        if (sv_word_index(SV_RUNNING_OPTIONS, ' ', name) < 0 &&
            strcmp(own ? own : "", other ? other : "") != 0)
            return false;
    }
    return sv_same_columns(&a->schema, &b->schema) && a->ready == b->ready &&
           (!a->ready || !memcmp(a->weights, b->weights, a->units * a->features * sizeof *a->weights));
}

int32_t sv_sums_merge(sv_sums *sums, const sv_sums *other) {
    SV_REQUIRE(sums);
    SV_REQUIRE(other);
    if (!same_round(sums->round, other->round) || sums->totals.added != other->totals.added ||
        !are_alike(sums->map, other->map))
        return SV_FAIL(
            SV_ERROR_STATE,
            "the sums are for different rounds, or for maps whose columns, options or weights differ");
    sv_totals_merge(&sums->totals, other->totals.values);
    return SV_OK;
}

int32_t sv_sums_values(sv_sums *sums, double **values, int64_t *added, int64_t *maxima) {
    SV_REQUIRE(sums);
    SV_REQUIRE(values);
    SV_REQUIRE(added);
    SV_REQUIRE(maxima);
    *values = sums->totals.values;
    *added = sums->totals.added;
    *maxima = sums->totals.maxima;
    return SV_OK;
}

static int32_t apply_epoch(const sv_totals *totals, sv_map *map) {
    const int64_t complete = sv_unit_sums_size(map->units, map->features, false);
    bool has_gaps = false;
    for (int64_t i = complete; i < totals->added; i++)
        has_gaps |= totals->values[i] != 0;
    SV_SCOPED_POOL(pool);
    double *values = sv_pool_copy(&pool, totals->values, has_gaps ? totals->added : complete, sizeof *values);
    sv_epoch_result result;
    SV_TRY(pool.status);
    SV_TRY(sv_begin_epoch(map));
    SV_SCOPED_TEAM(team);
    SV_TRY(sv_team_start(map->options, (double)(map->units * map->units * map->features), &team));
    sv_team_stage(team, "training", 1, 1);
    SV_TRY(sv_batch_update(map, values, has_gaps, team, &result));
    sv_schedule_renew(&map->schedule);
    sv_end_epoch(map, result, false);
    return SV_OK;
}

static int32_t apply_setup(const sv_sums *sums, sv_map *map) {
    if (sums->round.stage == FIRST_ROUND)
        SV_TRY(sv_setup_begin(map, sums->round.columns));
    if (sums->round.stage != SURVEYING)
        return sv_scaler_end_round(&map->scaler, &map->fit, &map->preparation, sums->totals.values);
    SV_TRY(sv_survey_end_round(map, sums->totals.values));
    return map->survey->rounds_left > 0 ? SV_OK : sv_setup_finish(map);
}

int32_t sv_sums_apply(const sv_sums *sums, sv_map *map) {
    SV_TRY(check_round(sums, map));
    if (sums->round.stage == EPOCH)
        return apply_epoch(&sums->totals, map);
    const int32_t status = apply_setup(sums, map);
    if (status != SV_OK)
        map->survey = NULL; /* the set-up begins again from its first round */
    return status;
}

#include "train/setup.h"

int32_t sv_setup_begin(sv_map *map, int64_t columns) {
    if (map->given_start.data)
        SV_TRY(sv_matrix_check(&(sv_matrix)SV_MATRIX_F64(map->given_start.data, 1, columns),
                               map->given_start.columns));
    SV_TRY(sv_map_check_width(map, columns));
    map->survey = NULL;
    if (columns != map->schema.columns)
        SV_TRY(sv_schema_replace(&map->schema, NULL, NULL, columns));
    SV_TRY(sv_schema_take_layers(&map->schema, map->options));
    SV_TRY(sv_map_begin(map));
    SV_TRY(sv_scaler_take_lists(&map->scaler, map->options));
    return sv_survey_begin(map);
}

static int32_t start_method(sv_map *map) {
    SV_TRY(map->method->start(map, map->survey));
    const int64_t length = sv_option_integer(map->options, "epochs", map->schedule.length);
    map->schedule = (sv_schedule){.length = length, .end = length};
    return sv_map_make_ready(map);
}

/* The method settles options from the data. If it fails, they are open again for the next attempt. */
int32_t sv_setup_finish(sv_map *map) {
    sv_options *before;
    SV_TRY(sv_options_copy(map->options, &before));
    const int32_t status = start_method(map);
    sv_options_destroy(status == SV_OK ? before : map->options);
    if (status != SV_OK)
        map->options = before;
    return status;
}

static int32_t set_up(sv_map *map, sv_source *source, bool is_piece, sv_team *team) {
    if (sv_is_sparse(source->data))
        SV_TRY(sv_options_default(map->options, "scale", "none"));
    SV_TRY(sv_setup_begin(map, source->data->columns));
    map->survey->is_partial = is_piece;
    SV_TRY(sv_scaler_fit(&map->scaler, &map->fit, &map->preparation, source->data, source->weights, team,
                         &source->has_gaps));
    SV_SCOPED_POOL(pool);
    sv_totals totals;
    SV_TRY(sv_survey_totals(map, &pool, sv_team_size(team), &totals));
    while (map->survey->rounds_left > 0) {
        sv_totals_clear(&totals);
        SV_TRY(sv_survey_gather(map, source->data, source->weights, team, &totals));
        SV_TRY(sv_survey_end_round(map, totals.values));
    }
    map->survey->data = source->data;
    map->survey->weights = source->weights;
    return sv_setup_finish(map);
}

int32_t sv_check_method_takes(const sv_map *map, const sv_matrix *data) {
    if (sv_option_given(map->options, "target") || sv_schema_target(&map->schema) >= 0)
        return sv_refuse_sparse(data, "a map with a target", "labels for its units");
    return map->method->polar ? sv_refuse_sparse(data, "a polar map", SV_BARE_OPTION("algorithm") "=som")
                              : SV_OK;
}

static int32_t check_any_weight(const double *weights, int64_t rows) {
    int64_t row = 0;
    while (weights && row < rows && weights[row] == 0)
        row++;
    return row < rows ? SV_OK : SV_FAIL(SV_ERROR_DATA, "every row has the weight 0");
}

int32_t sv_open_training(sv_map *map, const sv_matrix *data, const double *weights, bool is_piece,
                         sv_team **team, sv_source *source) {
    SV_TRY(sv_matrix_check(data, 0));
    SV_TRY(sv_check_method_takes(map, data));
    SV_TRY(sv_map_check_width(map, data->columns));
    SV_TRY(sv_check_row_weights(weights, data->rows));
    *source = (sv_source){.scaler = &map->scaler, .data = data, .weights = weights};
    SV_TRY(sv_team_start(map->options, sv_work_in_blocks(data->rows), team));
    if (map->ready) {
        SV_TRY(check_any_weight(weights, data->rows));
        SV_TRY(sv_scaler_check(&map->scaler, data, *team, &source->has_gaps));

    } else {
        const bool has_scale = sv_option_given(map->options, "scale");
        const int32_t status = set_up(map, source, is_piece, *team);
        if (status != SV_OK && !has_scale && sv_is_sparse(data))
            sv_options_set(map->options, "scale", NULL);
        map->survey = NULL; /* so that a failed set-up is begun afresh */
        SV_TRY(status);
    }
    return sv_map_kernel(map, &source->kernel);
}

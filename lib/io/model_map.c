/* A map's fields in a model file. docs/formats.md lists them in this order. */
#include "base/numbers.h"
#include "io/model_file.h"
#include "map/map.h"

#include <somviz/predict.h>

static void code_sectors(sv_codec *codec, sv_map *map) {
    sv_code_integers(codec, &map->sectors, map->lattice.width, 0, map->features - 1);
    sv_code_real(codec, &map->top);
}

static void code_arc(sv_codec *codec, int64_t features, sv_arc *arc) {
    sv_code_real(codec, &arc->start);
    sv_code_real(codec, &arc->end);
    sv_code_real(codec, &arc->middle);
    sv_code_integer(codec, &arc->feature, 0, features - 1);
    sv_code_integer(codec, &arc->second, -1, features - 1);
}

static void code_layout(sv_codec *codec, sv_map *map) {
    enum { MOST_ARCS = 360 };
    const int64_t points = SV_SPOKES * sv_option_integer(map->options, "rings", 0);
    sv_code_check(codec, codec->version > 1, "its version has no fitted layout");
    sv_begin_section(codec, "layout");
    sv_code_integer(codec, &map->lattice.width, SV_SPOKES, SV_SPOKES);
    sv_code_integer(codec, &map->units, 1, points);
    sv_code_integers(codec, &map->points, map->units, 0, points - 1);
    sv_code_reals(codec, &map->homes, map->units * map->features);
    sv_code_real(codec, &map->hub);
    sv_code_real(codec, &map->bottom);
    sv_code_real(codec, &map->top);
    sv_code_flag(codec, &map->is_fan);
    sv_code_integer(codec, &map->arc_count, 1, MOST_ARCS);
    if (!codec->out && codec->status == SV_OK) {
        map->arcs = SV_NEW(codec->pool, map->arc_count, sv_arc);
        codec->status = codec->pool->status;
    }
    for (int64_t arc = 0; codec->status == SV_OK && arc < map->arc_count; arc++)
        code_arc(codec, map->features, &map->arcs[arc]);
    sv_end_section(codec);
}

/* Version 1 has a sector for every column, and keeps them after the weights. */
static void code_fit(sv_codec *codec, sv_map *map) {
    if (sv_option_is(map->options, "layout", "fitted")) {
        code_layout(codec, map);
    } else if (map->method->polar && codec->version > 1) {
        sv_begin_section(codec, "sectors");
        sv_code_integer(codec, &map->lattice.width, 1, map->features);
        code_sectors(codec, map);
        sv_code_flag(codec, &map->is_first_version);
        sv_end_section(codec);
    }
    sv_lattice lattice;
    if (codec->status == SV_OK && sv_planned_lattice(map, &lattice) == SV_OK) {
        sv_begin_section(codec, "weights");
        sv_code_reals(codec, &map->weights,
                      (map->points ? map->units : lattice.width * lattice.height) * map->features);
        sv_end_section(codec);
    }
    if (map->method->polar && codec->version == 1) {
        code_sectors(codec, map);
        map->is_first_version = true;
    }
}

static void code_training(sv_codec *codec, sv_map *map, double **costs) {
    int64_t *counts[] = {&map->schedule.length, &map->schedule.position, &map->schedule.end,
                         &map->schedule.steps, &map->epochs};
    sv_begin_section(codec, "training");
    for (int64_t i = 0; i < SV_COUNT(counts); i++)
        sv_code_integer(codec, counts[i], 0, INT64_MAX);
    sv_code_reals(codec, costs, map->epochs);
    sv_end_section(codec);
}

static void code_labels(sv_codec *codec, sv_map *map) {
    if ((codec->out && map->classes == 0) || !sv_begin_section(codec, "labels"))
        return;
    sv_code_integer(codec, &map->classes, 0, map->method->polar ? 0 : INT64_MAX);
    if (map->classes > 0) {
        sv_code_names(codec, &map->class_names, map->classes);
        sv_code_integers(codec, &map->unit_labels, map->units, -1, map->classes - 1);
    }
    sv_end_section(codec);
}

static void code_limit(sv_codec *codec, sv_map *map) {
    if (codec->version == 1 || (codec->out && map->limit == 0) || !sv_begin_section(codec, "limit"))
        return;
    sv_code_real(codec, &map->limit);
    sv_code_check(codec, map->limit >= 1e-9, "the limit for outliers is out of range");
    sv_end_section(codec);
}

static void code_layer_limits(sv_codec *codec, sv_map *map) {
    if (map->limit == 0 || (codec->out && map->limited_layers == 0) ||
        !sv_begin_section(codec, "layer_limits"))
        return;
    SV_SCOPED_POOL(pool);
    sv_layers layers = {0};
    codec->status = codec->status == SV_OK ? sv_list_layers(&map->schema, &pool, &layers) : codec->status;
    sv_code_integer(codec, &map->limited_layers, 2, SV_MOST_LIMITED_LAYERS);
    sv_code_check(codec, map->limited_layers == layers.count, "the limits are not those of its layers");
    for (int64_t layer = 0; layer < map->limited_layers; layer++) {
        sv_code_real(codec, &map->layer_limits[layer]);
        sv_code_check(codec, map->layer_limits[layer] >= 1e-9, "the limit for outliers is out of range");
    }
    sv_end_section(codec);
}

static void code_predictor(sv_codec *codec, sv_map *map) {
    sv_predictor *own = &map->predictor;
    if (sv_map_target(map) < 0 || (codec->out && own->centres == 0) || !sv_begin_section(codec, "predictor"))
        return;
    codec->pool = &own->pool;
    sv_code_integer(codec, &own->centres, 1, SV_MOST_CENTRES);
    sv_code_integers(codec, &own->units, own->centres, 0, map->units - 1);
    sv_code_reals(codec, &own->relevance, map->features);
    sv_code_flags(codec, &own->takes_mean, map->features);
    sv_code_real(codec, &own->width);
    sv_code_check(codec, own->width > 0, "the predictor's width is out of range");
    sv_code_integer(codec, &own->link, SV_AS_VALUE, SV_AS_HEIGHT);
    sv_code_reals(codec, &own->coefficients, (own->centres + map->features + 1) * sv_predictor_outputs(map));
    sv_code_integer(codec, &own->fingerprint, 0, INT64_MAX);
    sv_end_section(codec);
}

static const char *option_in_use(const void *map, const char *name) {
    return sv_map_option(map, name);
}

int32_t sv_write_map(sv_codec *codec, const sv_map *map) {
    SV_TRY(sv_require_ready(map));
    sv_map copy = *map;
    codec->owner = "map";
    sv_write_options(codec, option_in_use, map);
    SV_TRY(sv_code_schema(codec, &copy.schema, false));
    SV_TRY(sv_code_scaler(codec, &copy.scaler));
    code_fit(codec, &copy);
    code_training(codec, &copy, &copy.costs);
    code_labels(codec, &copy);
    code_limit(codec, &copy);
    code_layer_limits(codec, &copy);
    code_predictor(codec, &copy);
    return codec->status;
}

static int32_t create_from_options(sv_codec *codec, sv_map **map) {
    sv_options *options;
    int32_t status = sv_read_options(codec, &options);
    status = status == SV_OK ? sv_map_create(options, map) : status;
    sv_options_destroy(options);
    return status;
}

/* The weights are read before the map is shaped, so that a few bytes cannot claim gigabytes. */
static int32_t read_fit(sv_codec *codec, sv_map *map) {
    SV_TRY(sv_code_schema(codec, &map->schema, false));
    SV_TRY(sv_map_check_width(map, map->schema.columns));
    SV_TRY(sv_map_begin(map));
    codec->pool = &map->fit;
    SV_TRY(sv_code_scaler(codec, &map->scaler));
    map->lattice.width = map->features;
    code_fit(codec, map);
    SV_TRY(codec->status);
    return sv_map_shape(map);
}

static int32_t read_training(sv_codec *codec, sv_map *map) {
    SV_SCOPED_POOL(scratch);
    double *costs = NULL;
    codec->pool = &scratch;
    code_training(codec, map, &costs);
    codec->pool = NULL;
    SV_TRY(codec->status);
    SV_TRY(sv_resize(&map->costs, map->epochs, sizeof *costs));
    memcpy(map->costs, costs, map->epochs * sizeof *costs);
    return SV_OK;
}

int32_t sv_read_map(sv_codec *codec, sv_map **map) {
    codec->owner = "map";
    SV_TRY(create_from_options(codec, map));
    SV_TRY(read_fit(codec, *map));
    SV_TRY(read_training(codec, *map));
    codec->pool = &(*map)->labelling;
    code_labels(codec, *map);
    code_limit(codec, *map);
    code_layer_limits(codec, *map);
    code_predictor(codec, *map);
    SV_TRY(codec->status);
    return sv_map_make_ready(*map);
}

/* The parts of a model file's body. model_file.c puts the envelope round them. */
#ifndef SV_IO_MODEL_FILE_H
#define SV_IO_MODEL_FILE_H

#include "data/scaler.h"
#include "io/model_codec.h"

#include <somviz/hsom.h>
#include <somviz/model.h>

/* A reader stores its handle as soon as it exists. The caller destroys it after a failure. */
int32_t sv_write_map(sv_codec *codec, const sv_map *map);
int32_t sv_read_map(sv_codec *codec, sv_map **map);
int32_t sv_write_hsom(sv_codec *codec, const sv_hsom *hsom);
int32_t sv_read_hsom(sv_codec *codec, sv_hsom **hsom);

/* To read, give an empty schema, and an unfitted scaler of that schema with the pool that is to hold it. */
int32_t sv_code_schema(sv_codec *codec, sv_schema *schema, bool says_if_named);
int32_t sv_code_scaler(sv_codec *codec, sv_scaler *scaler);

#endif

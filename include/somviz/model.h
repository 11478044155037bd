/** @file
 * Model files: a map, clusters or both, saved with their schema, scaling, options and training state.
 *
 * The bytes are the same on every platform, and every later release reads them. They hold neither the
 * training rows nor `threads`, `kernel`, `stop_after` and the progress callback: a loaded handle has the
 * defaults for those. Time and memory are proportional to the model's size.
 *
 * Loading fails with SV_ERROR_IO if the file cannot be read; with SV_ERROR_FORMAT if it is no model, is cut
 * short, is damaged or comes from a later version, saying which; and with SV_ERROR_STATE if it lacks the
 * kind of model that is asked for. Saving fails with SV_ERROR_IO, and then leaves an earlier file whole. */
#ifndef SOMVIZ_MODEL_H
#define SOMVIZ_MODEL_H

#include <somviz/map.h>
#include <somviz/output.h>

SV_BEGIN_DECLS

struct sv_hsom;

/** Saves a map and clusters in one file. Either may be NULL. Fails with SV_ERROR_STATE for one that is not
 * ready. */
SV_API int32_t sv_model_save(const sv_map *map, const struct sv_hsom *hsom, const char *path);

/** As sv_model_save(), to a new buffer. */
SV_API int32_t sv_model_to_bytes(const sv_map *map, const struct sv_hsom *hsom, sv_buffer **bytes);

/** Loads all that a file holds; `map` or `hsom` receives NULL if it has no such model. Like every loading
 * call it reads the file once, so `path` may name a pipe. */
SV_API int32_t sv_model_load(const char *path, sv_map **map, struct sv_hsom **hsom);

/** As sv_model_load(), from memory. */
SV_API int32_t sv_model_from_bytes(const void *bytes, int64_t size, sv_map **map, struct sv_hsom **hsom);

/** Saves a map, whose training may be paused. Fails with SV_ERROR_STATE unless sv_map_is_ready(). */
SV_API int32_t sv_map_save(const sv_map *map, const char *path);

/** As sv_map_save(), to a new buffer. */
SV_API int32_t sv_map_to_bytes(const sv_map *map, sv_buffer **bytes);

/** Loads a map, which places rows and goes on training exactly as the saved one would. */
SV_API int32_t sv_map_load(const char *path, sv_map **map);

/** As sv_map_load(), from memory. */
SV_API int32_t sv_map_from_bytes(const void *bytes, int64_t size, sv_map **map);

/** Saves clusters. Fails with SV_ERROR_STATE until they have been found. */
SV_API int32_t sv_hsom_save(const struct sv_hsom *hsom, const char *path);

/** As sv_hsom_save(), to a new buffer. */
SV_API int32_t sv_hsom_to_bytes(const struct sv_hsom *hsom, sv_buffer **bytes);

/** Loads clusters, which assign rows exactly as the saved ones would. */
SV_API int32_t sv_hsom_load(const char *path, struct sv_hsom **hsom);

/** As sv_hsom_load(), from memory. */
SV_API int32_t sv_hsom_from_bytes(const void *bytes, int64_t size, struct sv_hsom **hsom);

SV_END_DECLS

#endif

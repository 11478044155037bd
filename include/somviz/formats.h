/** @file
 * Grid maps to and from other tools: SOM_PAK, and Databionic ESOM Tools and Somoclu.
 *
 * These files hold weights in the data's own units, and no scaling. To keep a map, use model.h. */
#ifndef SOMVIZ_FORMATS_H
#define SOMVIZ_FORMATS_H

#include <somviz/map.h>
#include <somviz/output.h>

SV_BEGIN_DECLS

/** Writes a grid map as text in another tool's format, to a new buffer; sv_write_file() saves that.
 *
 * | `format` | Holds | `data` |
 * |---|---|---|
 * | `cod` | SOM_PAK's codebook in float32, with column names and any unit labels | unused; may be NULL |
 * | `wts` | ESOM's weights | unused |
 * | `umx` | ESOM's U-matrix | unused |
 * | `bm` | ESOM's best matches; a row with no cells has no line | the rows to place, in O(MNd) |
 *
 * Fails with SV_ERROR_ARGUMENT for any other format, and with SV_ERROR_STATE for a polar map.
 * A `cod` fails with SV_ERROR_DATA if a unit needs a longer line than the 9,999 characters that SOM_PAK
 * reads. */
SV_API int32_t sv_map_export(const sv_map *map, const char *format, const sv_matrix *data, sv_buffer **text);

/** Makes a finished SOM from a file of SOM_PAK (`.cod`) or of ESOM Tools and Somoclu (`.wts`), in O(Nd).
 *
 * Both state the grid, and a `.cod` also the lattice, the neighbourhood and any column names and unit labels.
 * `options` may hold any other option of a SOM. `lattice` defaults to `rect`, and `scale` to `none`, so that
 * winners are those that the other tool finds. Fails as sv_table_read() does, and with SV_ERROR_FORMAT if the
 * units do not fill the grid. */
SV_API int32_t sv_map_import(const char *path, const sv_options *options, sv_map **map);

SV_END_DECLS

#endif

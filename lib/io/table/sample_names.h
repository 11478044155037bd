/* What several files are called as samples. */
#ifndef SV_IO_TABLE_SAMPLE_NAMES_H
#define SV_IO_TABLE_SAMPLE_NAMES_H

#include "base/pool.h"

/* Writes a distinct UTF-8 name for each path to `names`. Fails if a file is missing, or is there twice. */
int32_t sv_name_samples(sv_pool *pool, const char *const *paths, int64_t count, const char **names);

#endif

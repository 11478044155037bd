/* Formats that are not read. Each is refused by its name, with a command that converts it. */
#ifndef SV_IO_TABLE_FOREIGN_H
#define SV_IO_TABLE_FOREIGN_H

#include "base/text_set.h"
#include "io/table/input.h"

/* By the first block. JSON and XML are refused only if `texts_too`. */
int32_t sv_refuse_foreign(const sv_input *input, bool texts_too);

/* A zip archive that is no .xlsx workbook, by its paths in small letters. Always fails. */
int32_t sv_refuse_archive(const sv_text_set *paths);

#endif

#include "base/option_table.h"

#include "base/numbers.h"
#include "base/status.h"
#include "base/text.h"

#include <somviz/options.h>
#include <string.h>

#define OPTION(name, type, range, fallback, topics, help) {#name, #type, range, fallback, topics, help},

// clang-format off
const sv_option_row sv_option_table[] = {
#include "base/options_common.def"
#include "base/options_map.def"
#include "base/options_cluster.def"
#include "base/options_table.def"
#include "base/options_plot.def"
};
// clang-format on

int64_t sv_option_count(void) {
    return SV_COUNT(sv_option_table);
}

int64_t sv_option_find(const char *name) {
    for (int64_t index = 0; index < sv_option_count(); index++)
        if (!strcmp(sv_option_table[index].name, name))
            return index;
    return -1;
}

const char *sv_option_info(int64_t index, const char *field) {
    if (index < 0 || index >= sv_option_count() || !field)
        return NULL;
    const sv_option_row *row = &sv_option_table[index];
    const char *const fields[] = {row->name, row->type, row->range, row->fallback, row->topics, row->help};
    const int place = sv_word_index("name type range default topics help", ' ', field);
    return place < 0 ? NULL : fields[place];
}

/* A range is "least..most"; either end may be left out. */
static bool in_range(const char *range, double value) {
    const char *most = strstr(range, "..") + 2;
    return (range[0] == '.' || value >= sv_strtod(range, NULL)) && (!*most || value <= sv_strtod(most, NULL));
}

int32_t sv_option_validate(const sv_option_row *row, const char *value) {
    int64_t integer;
    double real;
    if (!strcmp(row->type, "integer") &&
        !(sv_parse_integer(value, &integer) && in_range(row->range, (double)integer)))
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("%s") " must be a whole number in %s, not \"%s\"",
                       row->name, row->range, value);
    if (!strcmp(row->type, "real") && !(sv_parse_real(value, &real) && in_range(row->range, real)))
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("%s") " must be a number in %s, not \"%s\"", row->name,
                       row->range, value);
    if (!strcmp(row->type, "choice") && sv_word_index(row->range, '|', value) < 0)
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("%s") " must be one of %s, not \"%s\"", row->name,
                       row->range, value);
    if (value[sv_utf8_prefix(value, (int64_t)strlen(value))])
        return SV_FAIL(SV_ERROR_OPTION, SV_OPTION("%s") " is not UTF-8", row->name);
    return SV_OK;
}

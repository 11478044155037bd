/* Workbooks. A zip's checksums and deflate would stop nearly every change, so an input that is no zip is
 * taken as the XML of the parts, with a form feed between them. */
#include "fuzz/checks.h"
#include "table/zipped.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size > 1 && !memcmp(bytes, "PK", 2)) {
        exercise_table(bytes, size, "xlsx");
        return 0;
    }
    SV_SCOPED_BUFFER(copy);
    SV_SCOPED_BUFFER(zip);
    sv_buffer_append(&copy, bytes, (int64_t)size);
    const char *texts[BOOK_PARTS];
    char *rest = copy.data;
    for (int part = 0; part < BOOK_PARTS; part++) {
        const char *text = strsep(&rest, "\f");
        texts[part] = text && *text ? text : NULL;
    }
    put_workbook(&zip, texts);
    exercise_table((const uint8_t *)zip.data, zip.size, "xlsx");
    return 0;
}

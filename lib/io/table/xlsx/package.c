#include "io/table/xlsx/package.h"

#include "base/numbers.h"
#include "base/text.h"
#include "data/cell.h"

#include <expat.h>
#include <inttypes.h>
#include <minizip/unzip.h>

/* Workbooks unpack to 5 to 30 times their size, and deflate can reach 1,000. */
enum { FREE_MIB = 64, MOST_RATIO = 100 };

enum { PATH_BYTES = 512, CHUNK_BYTES = 1 << 17, MOST_TAG_MIB = 2, MOST_DEPTH = 100, LEAST_ENTRY_BYTES = 46 };

typedef struct sv_package_part {
    unz64_file_pos place;
    int64_t size;
} sv_package_part;

/* minizip reads through these. */
static voidpf open_bytes(voidpf package, const void *name __attribute__((unused)),
                         int mode __attribute__((unused))) {
    return package;
}

static uLong read_bytes(voidpf unused __attribute__((unused)), voidpf stream, void *to, uLong size) {
    sv_package *package = stream;
    const int64_t count = sv_min((int64_t)size, package->bytes.size - package->at);
    memcpy(to, package->bytes.data + package->at, count);
    package->at += count;
    return count;
}

static ZPOS64_T tell_place(voidpf unused __attribute__((unused)), voidpf stream) {
    return ((const sv_package *)stream)->at;
}

static long seek_place(voidpf unused __attribute__((unused)), voidpf stream, ZPOS64_T offset, int origin) {
    sv_package *package = stream;
    offset += origin == ZLIB_FILEFUNC_SEEK_SET   ? 0
              : origin == ZLIB_FILEFUNC_SEEK_CUR ? package->at
                                                 : package->bytes.size;
    if (offset > (ZPOS64_T)package->bytes.size)
        return -1;
    package->at = (int64_t)offset;
    return 0;
}

static int report_no_error(voidpf unused __attribute__((unused)), voidpf stream __attribute__((unused))) {
    return 0;
}

/* Paths match in any ASCII case, and some programs divide them as Windows does. */
static char *fold_path(char *path) {
    for (char *at = path; *at; at++)
        *at = *at == '\\' ? '/' : sv_lower(*at);
    return path + (*path == '/');
}

static int32_t list_parts(sv_package *package) {
    unz_global_info64 all;
    if (!package->zip || unzGetGlobalInfo64(package->zip, &all) != UNZ_OK ||
        all.number_entry > (ZPOS64_T)package->bytes.size / LEAST_ENTRY_BYTES)
        return SV_FAIL(SV_ERROR_FORMAT, "this workbook or zip archive is cut short, or has no directory");
    package->parts = SV_NEW(&package->pool, (int64_t)all.number_entry, sv_package_part);
    SV_TRY(sv_text_set_make(&package->names, &package->pool, (int64_t)all.number_entry));
    for (ZPOS64_T entry = 0; entry < all.number_entry; entry++) {
        char path[PATH_BYTES] = "";
        unz_file_info64 facts;
        unz64_file_pos place;
        if ((entry == 0 ? unzGoToFirstFile : unzGoToNextFile)(package->zip) != UNZ_OK ||
            unzGetCurrentFileInfo64(package->zip, &facts, path, sizeof path - 1, NULL, 0, NULL, 0) !=
                UNZ_OK ||
            unzGetFilePos64(package->zip, &place) != UNZ_OK || facts.uncompressed_size > INT64_MAX)
            return SV_FAIL_DAMAGED("its directory cannot be read");
        const char *name = sv_pool_text(&package->pool, fold_path(path));
        SV_TRY(package->pool.status);
        package->parts[sv_text_set_add(&package->names, name)] =
            (sv_package_part){place, (int64_t)facts.uncompressed_size};
    }
    return SV_OK;
}

int32_t sv_package_open(sv_package *package, sv_input *input, const sv_options *options) {
    SV_TRY(sv_team_start(options, 0, &package->team));
    sv_buffer_puts(&package->bytes, "");
    while (input->size > 0) {
        sv_buffer_append(&package->bytes, input->block, input->size);
        package->stored = input->taken;
        SV_TRY(sv_package_check_size(package, (double)package->bytes.size, "the workbook unpacks to over"));
        SV_TRY(package->bytes.status);
        SV_TRY(sv_input_advance(input));
    }
    SV_TRY(package->bytes.status);
    package->zip = unzOpen2_64("", &(zlib_filefunc64_def){.zopen64_file = open_bytes,
                                                          .zread_file = read_bytes,
                                                          .ztell64_file = tell_place,
                                                          .zseek64_file = seek_place,
                                                          .zclose_file = report_no_error,
                                                          .zerror_file = report_no_error,
                                                          .opaque = package});
    return list_parts(package);
}

void sv_package_close(sv_package *package) {
    if (package->zip)
        unzClose(package->zip);
    sv_team_stop(&package->team);
    sv_buffer_release(&package->bytes);
    sv_pool_release(&package->pool);
}

int32_t sv_package_check_size(const sv_package *package, double bytes, const char *what) {
    if (bytes <= FREE_MIB * 0x1p20 + MOST_RATIO * (double)package->stored)
        return SV_OK;
    return SV_FAIL(
        SV_ERROR_LIMIT,
        "%s %.0f MiB, and the limit is %d MiB plus %d times the file's size; if it is a real table, "
        "save it as CSV",
        what, bytes / 0x1p20, FREE_MIB, MOST_RATIO);
}

int64_t sv_package_find(const sv_package *package, const char *from, const char *path) {
    int folder = *path == '/' ? 0 : (int)strlen(from);
    for (path += strncmp(path, "./", 2) ? 0 : 2;; path += 3, folder -= folder > 0) {
        while (folder > 0 && from[folder - 1] != '/')
            folder--;
        if (strncmp(path, "../", 3) != 0)
            break;
    }
    char whole[PATH_BYTES];
    sv_format(whole, sizeof whole, "%.*s%s", folder, from, path);
    return sv_text_set_find(&package->names, fold_path(whole));
}

int64_t sv_part_size(const sv_package *package, int64_t part) {
    return package->parts[part].size;
}

static const char *without_prefix(const char *name) {
    for (const char *at = name; *at; at++)
        if (*at == ':')
            return at + 1;
    return name;
}

const char *sv_xml_attribute(const char **attributes, const char *name) {
    for (; *attributes; attributes += 2)
        if (!strcmp(without_prefix(*attributes), name) && strncmp(*attributes, "xmlns:", 6) != 0)
            return attributes[1];
    return "";
}

typedef struct parsing {
    sv_package *package;
    const char *name;
    XML_Parser parser;
    sv_xml_handler handler;
    void *context;
    int depth;
    int64_t silence; /* bytes since expat last had something to tell */
    int32_t status;
} parsing;

static void keep_status(parsing *xml, int32_t status) {
    xml->status = status;
    xml->silence = 0;
    if (status != SV_OK)
        XML_StopParser(xml->parser, XML_FALSE);
}

static void on_open(void *context, const char *name, const char **attributes) {
    parsing *xml = context;
    if (xml->status == SV_OK)
        keep_status(xml, ++xml->depth > MOST_DEPTH
                             ? SV_FAIL(SV_ERROR_LIMIT, "%s nests past the limit of %d elements", xml->name,
                                       MOST_DEPTH)
                             : xml->handler.open(xml->context, without_prefix(name), attributes));
}

static void on_close(void *context, const char *name) {
    parsing *xml = context;
    sv_buffer *collected = xml->package->collect;
    xml->package->collect = NULL;
    xml->depth--;
    if (xml->status == SV_OK && collected)
        keep_status(xml, collected->status);
    if (xml->status == SV_OK && xml->handler.close)
        keep_status(xml, xml->handler.close(xml->context, without_prefix(name)));
}

static void on_text(void *context, const char *text, int size) {
    parsing *xml = context;
    xml->silence = 0;
    if (xml->package->collect)
        sv_buffer_append(xml->package->collect, text, size);
}

/* No workbook has one, and its entities could multiply the text. */
static void on_doctype(void *context, const char *name __attribute__((unused)),
                       const char *system __attribute__((unused)), const char *public __attribute__((unused)),
                       int has_subset __attribute__((unused))) {
    parsing *xml = context;
    keep_status(xml, SV_FAIL_DAMAGED("%s declares a document type", xml->name));
}

static int32_t feed_parser(parsing *xml, double size) {
    sv_package *package = xml->package;
    for (int64_t done = 0, got = 1; got > 0; done += got) {
        sv_team_stage(package->team, "unpacking", (double)done / size, (double)done / size);
        SV_TRY(sv_team_poll(package->team, 0));
        void *chunk = XML_GetBuffer(xml->parser, CHUNK_BYTES);
        if (chunk && (got = unzReadCurrentFile(package->zip, chunk, CHUNK_BYTES)) < 0)
            return SV_FAIL_DAMAGED("%s cannot be unpacked", xml->name);
        if ((xml->silence += got) > MOST_TAG_MIB << 20)
            return SV_FAIL(SV_ERROR_LIMIT, "%s has a tag past the limit of %d MiB", xml->name, MOST_TAG_MIB);
        if (chunk && XML_ParseBuffer(xml->parser, (int)got, got == 0) == XML_STATUS_OK)
            continue;
        SV_TRY(xml->status);
        const enum XML_Error error = XML_GetErrorCode(xml->parser);
        return !chunk || error == XML_ERROR_NO_MEMORY
                   ? SV_FAIL(SV_ERROR_MEMORY, "out of memory in %s", xml->name)
                   : SV_FAIL_DAMAGED("%s: %s", xml->name, XML_ErrorString(error));
    }
    return SV_OK;
}

/* minizip inflates no more than the directory states, so a part is judged before it is unpacked. */
int32_t sv_package_parse(sv_package *package, int64_t part, sv_xml_handler handler, void *context) {
    const sv_package_part *own = &package->parts[part];
    parsing xml = {
        .package = package, .name = package->names.texts[part], .handler = handler, .context = context};
    package->unpacked += (double)own->size;
    SV_TRY(sv_package_check_size(package, package->unpacked, "the workbook unpacks to"));
    if (unzGoToFilePos64(package->zip, &own->place) != UNZ_OK || unzOpenCurrentFile(package->zip) != UNZ_OK)
        return SV_FAIL_DAMAGED("%s cannot be unpacked", xml.name);
    if (!(xml.parser = XML_ParserCreate(NULL)))
        return SV_FAIL(SV_ERROR_MEMORY, "out of memory in %s", xml.name);
    XML_SetUserData(xml.parser, &xml);
    XML_SetElementHandler(xml.parser, on_open, on_close);
    XML_SetCharacterDataHandler(xml.parser, on_text);
    XML_SetStartDoctypeDeclHandler(xml.parser, on_doctype);
    const int32_t status = feed_parser(&xml, (double)sv_max(own->size, 1));
    XML_ParserFree(xml.parser);
    package->collect = NULL;
    if (unzCloseCurrentFile(package->zip) != UNZ_OK && status == SV_OK)
        return SV_FAIL_DAMAGED("%s has a wrong checksum", xml.name);
    return status;
}

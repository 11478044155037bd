/* Workbooks from short texts. */
#ifndef TESTS_TABLE_ZIPPED_H
#define TESTS_TABLE_ZIPPED_H

#include "base/buffer.h"

#include <string.h>
#include <zlib.h>

typedef struct zip_part {
    const char *path, *bytes;
    int64_t size;
} zip_part;

/* Numbers of 2 bytes each, least first. */
static inline void put_shorts(sv_buffer *zip, const uint64_t *numbers, int count) {
    for (int i = 0; i < count; i++)
        sv_buffer_append(zip, (uint8_t[]){(uint8_t)numbers[i], (uint8_t)(numbers[i] >> 8)}, 2);
}

/* Appends a zip archive of parts that are stored as they are. */
static inline void put_zip(sv_buffer *zip, const zip_part *parts, int count) {
    SV_SCOPED_BUFFER(directory);
    for (const zip_part *part = parts; part < parts + count; part++) {
        const uint64_t sum = crc32(0, (const Bytef *)part->bytes, part->size), size = part->size,
                       at = zip->size;
        const uint64_t facts[] = {
            20, 0, 0, 0, 33, sum, sum >> 16, size, size >> 16, size, size >> 16, strlen(part->path), 0};
        sv_buffer_puts(zip, "PK\3\4");
        put_shorts(zip, facts, 13);
        sv_buffer_puts(zip, part->path);
        sv_buffer_append(zip, part->bytes, part->size);
        sv_buffer_append(&directory, "PK\1\2\24", 6);
        put_shorts(&directory, facts, 13);
        put_shorts(&directory, (uint64_t[]){0, 0, 0, 0, 0, at, at >> 16}, 7);
        sv_buffer_puts(&directory, part->path);
    }
    const uint64_t start = zip->size, size = directory.size;
    sv_buffer_append(zip, directory.data, directory.size);
    sv_buffer_puts(zip, "PK\5\6");
    put_shorts(zip, (uint64_t[]){0, 0, count, count, size, size >> 16, start, start >> 16, 0}, 9);
}

/* The XML of a workbook's parts. Any may be NULL for the usual. */
enum { FIRST_SHEET, STRINGS, STYLES, SECOND_SHEET, WORKBOOK, LINKS, BOOK_PARTS };

static inline void put_workbook(sv_buffer *zip, const char *const texts[BOOK_PARTS]) {
    static const char *const usual[][2] = {
        {"xl/sheets/1.xml", "<worksheet/>"},
        {"xl/strings.xml", "<sst/>"},
        {"xl/styles.xml", "<styleSheet/>"},
        {"xl/sheets/2.xml", "<worksheet/>"},
        {"xl/workbook.xml", "<workbook><sheet name='One' r:id='a'/><sheet name='Two' r:id='b'/></workbook>"},
        {"xl/_rels/workbook.xml.rels",
         "<Relationships>"
         "<Relationship Id='a' Type='/worksheet' Target='sheets/1.xml'/>"
         "<Relationship Id='b' Type='/worksheet' Target='/XL/sheets/2.xml'/>"
         "<Relationship Id='c' Type='/sharedStrings' Target='../xl/strings.xml'/>"
         "<Relationship Id='d' Type='/styles' Target='./styles.xml'/>"
         "</Relationships>"},
        {"_rels/.rels", "<Relationship Id='a' Type='/officeDocument' Target='xl/workbook.xml'/>"}};
    zip_part parts[BOOK_PARTS + 1];
    for (int i = 0; i <= BOOK_PARTS; i++) {
        const char *text = i < BOOK_PARTS && texts[i] ? texts[i] : usual[i][1];
        parts[i] = (zip_part){usual[i][0], text, (int64_t)strlen(text)};
    }
    put_zip(zip, parts, BOOK_PARTS + 1);
}

#endif

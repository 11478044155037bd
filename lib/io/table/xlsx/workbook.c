/* Which parts a workbook has, and its tabs. */
#include "io/table/xlsx/workbook.h"

#include "base/text.h"
#include "io/table/foreign.h"

#include <string.h>

/* A part's link to another. */
typedef struct relation {
    const char *id, *type;
    int64_t part;
} relation;

typedef struct workbook_parser {
    sv_workbook *book;
    const char *from;
    sv_buffer links, tabs;
    sv_text_set ids;
} workbook_parser;

enum { MOST_LINKS = 100000 };

static int32_t check_count(const sv_buffer *items, int64_t item_size) {
    SV_TRY(items->status);
    return items->size / item_size > MOST_LINKS
               ? SV_FAIL(SV_ERROR_LIMIT, "the workbook is past the limit of %d sheets", MOST_LINKS)
               : SV_OK;
}

/* A type is known by its last word, which is the same in the strict and the transitional standard. */
static int32_t open_link(void *context, const char *name, const char **attributes) {
    workbook_parser *job = context;
    sv_package *package = &job->book->package;
    const char *type = strrchr(sv_xml_attribute(attributes, "Type"), '/');
    if (strcmp(name, "Relationship") != 0 || !type)
        return SV_OK;
    const relation found = {sv_pool_text(&package->pool, sv_xml_attribute(attributes, "Id")),
                            sv_pool_text(&package->pool, type + 1),
                            sv_package_find(package, job->from, sv_xml_attribute(attributes, "Target"))};
    SV_TRY(package->pool.status);
    sv_buffer_append(&job->links, &found, sizeof found);
    return check_count(&job->links, sizeof found);
}

static int32_t load_links(workbook_parser *job, const char *from) {
    sv_package *package = &job->book->package;
    char path[256];
    sv_format(path, sizeof path, "_rels/%s.rels", strrchr(from, '/') ? strrchr(from, '/') + 1 : from);
    const int64_t part = sv_package_find(package, from, path);
    job->from = from;
    job->links.size = 0;
    if (part >= 0)
        SV_TRY(sv_package_parse(package, part, (sv_xml_handler){open_link, NULL}, job));
    const int64_t count = job->links.size / (int64_t)sizeof(relation);
    SV_TRY(sv_text_set_make(&job->ids, &package->pool, count));
    for (int64_t i = 0; i < count; i++) {
        relation *links = (relation *)job->links.data;
        links[sv_text_set_add(&job->ids, links[i].id)] = links[i];
    }
    return SV_OK;
}

static int64_t part_of_type(const workbook_parser *job, const char *type) {
    for (int64_t i = 0; i < job->ids.count; i++)
        if (!strcmp(((const relation *)job->links.data)[i].type, type))
            return ((const relation *)job->links.data)[i].part;
    return -1;
}

static int32_t add_tab(workbook_parser *job, const char **attributes) {
    sv_package *package = &job->book->package;
    sv_tab tab = {.name = sv_pool_text(&package->pool, sv_xml_attribute(attributes, "name")),
                  .part = -1,
                  .hidden = strstr(sv_xml_attribute(attributes, "state"), "idden")};
    SV_TRY(package->pool.status);
    const int64_t place = sv_text_set_find(&job->ids, sv_xml_attribute(attributes, "id"));
    const relation *own = place < 0 ? NULL : (const relation *)job->links.data + place;
    if (own && !strcmp(own->type, "worksheet")) {
        if (own->part < 0)
            return SV_FAIL_DAMAGED("it lacks the sheet \"%s\"", tab.name);
        tab.part = own->part;
        tab.size = sv_part_size(package, own->part);
    }
    sv_buffer_append(&job->tabs, &tab, sizeof tab);
    return check_count(&job->tabs, sizeof tab);
}

static bool is_true(const char **attributes, const char *name) {
    return sv_word_index("1 true", ' ', sv_xml_attribute(attributes, name)) >= 0;
}

static int32_t open_setting(void *context, const char *name, const char **attributes) {
    workbook_parser *job = context;
    job->book->from_1904 |= !strcmp(name, "workbookPr") && is_true(attributes, "date1904");
    job->book->uncalculated |= !strcmp(name, "calcPr") && is_true(attributes, "fullCalcOnLoad");
    return !strcmp(name, "sheet") ? add_tab(job, attributes) : SV_OK;
}

static int32_t load_parts(workbook_parser *job) {
    sv_workbook *book = job->book;
    sv_package *package = &book->package;
    SV_TRY(load_links(job, ""));
    const int64_t main_part = part_of_type(job, "officeDocument");
    if (main_part < 0 || strstr(package->names.texts[main_part], ".bin"))
        return sv_refuse_archive(&package->names);
    SV_TRY(load_links(job, package->names.texts[main_part]));
    SV_TRY(sv_package_parse(package, main_part, (sv_xml_handler){open_setting, NULL}, job));
    book->tab_count = job->tabs.size / (int64_t)sizeof(sv_tab);
    if (book->tab_count == 0)
        return sv_refuse_archive(&package->names);
    book->tabs = sv_pool_copy(&package->pool, job->tabs.data, book->tab_count, sizeof(sv_tab));
    SV_TRY(package->pool.status);
    const int64_t styles = part_of_type(job, "styles"), strings = part_of_type(job, "sharedStrings");
    if (styles >= 0)
        SV_TRY(sv_load_styles(book, styles));
    return strings >= 0 ? sv_load_strings(book, strings) : SV_OK;
}

int32_t sv_workbook_load(sv_workbook *book) {
    workbook_parser job = {.book = book};
    const int32_t status = load_parts(&job);
    sv_buffer_release(&job.links);
    sv_buffer_release(&job.tabs);
    return status;
}

void sv_workbook_close(sv_workbook *book) {
    sv_package_close(&book->package);
    sv_buffer_release(&book->styles);
    sv_buffer_release(&book->strings);
    sv_buffer_release(&book->ends);
}

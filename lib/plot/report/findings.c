/* The summary's measures and notes. */
#include "plot/report/report.h"

#include "base/numbers.h"

enum { MOST_NOTES = 60, MOST_NOTE_BYTES = 1000 };

static void write_fields(const sv_value *entry, const char *const *fields, int64_t count, sv_buffer *json) {
    sv_json_open(json, entry->name, "{");
    for (int64_t i = 0; i < count; i++)
        sv_json_clipped(json, fields[i], sv_text_at(entry, fields[i]), MOST_NOTE_BYTES);
    sv_json_close(json, "}");
}

void sv_report_findings(const sv_report *report, sv_buffer *json) {
    static const char *const of_measure[] = {"title", "question", "explanation", "shown",
                                             "grade", "verdict",  "reason"};
    static const char *const of_note[] = {"code", "level", "text"};
    const sv_value *measures = sv_value_at(report->summary->tree, "measures");
    sv_json_open(json, "measures", "{");
    for (int64_t i = 0; i < measures->count; i++)
        write_fields(measures->items[i], of_measure, SV_COUNT(of_measure), json);
    sv_json_close(json, "}");

    const sv_value *notes = sv_value_at(report->summary->tree, "notes");
    sv_json_integer(json, "noteCount", notes->count);
    sv_json_open(json, "notes", "[");
    for (int64_t i = 0; i < sv_min(notes->count, MOST_NOTES); i++)
        write_fields(notes->items[i], of_note, SV_COUNT(of_note), json);
    sv_json_close(json, "]");
}

/* Several files of sparse rows: their entries and labels go end to end. */
#include "data/column.h"
#include "data/joining.h"

static int32_t take_after(sv_joining *joining, const sv_raw_table *file, sv_raw_entries *entries) {
    joining->is_sparse = true;
    joining->entries = *entries;
    joining->entries.list = entries->vocabulary = (sv_buffer){0};
    return file->label >= 0 ? sv_raw_expect_labels(&joining->whole) : SV_OK;
}

/* One file with an index 0 shows that all count from there. */
static int32_t widen(sv_joining *joining, const sv_raw_entries *entries) {
    sv_raw_entries *all = &joining->entries;
    if (!joining->is_sparse || all->may_be_wider != entries->may_be_wider)
        return SV_FAIL(SV_ERROR_DATA, "its sparse rows cannot join those of %s, which has another format",
                       joining->parts[0].name);
    if (!all->may_be_wider && all->width != entries->width)
        return SV_FAIL(SV_ERROR_DATA, "it has %" PRId64 " columns, and %s has %" PRId64, entries->width,
                       joining->parts[0].name, all->width);
    const int64_t end = sv_max(all->first_index + all->width, entries->first_index + entries->width);
    all->first_index = sv_min(all->first_index, entries->first_index);
    all->width = end - all->first_index;
    return SV_OK;
}

int32_t sv_join_entries(sv_raw_table *file, sv_raw_entries *entries) {
    sv_joining *joining = file->joining;
    sv_raw_table *whole = &joining->whole;
    SV_TRY(joining->done == 0 ? take_after(joining, file, entries) : widen(joining, entries));
    if (whole->rows + file->rows > INT32_MAX)
        return SV_FAIL(SV_ERROR_LIMIT, "there are more sparse rows than the limit of %d", INT32_MAX);
    sv_raw_entry *list = (sv_raw_entry *)entries->list.data;
    for (int64_t i = 0; i < entries->list.size / (int64_t)sizeof *list; i++)
        list[i].row += (int32_t)whole->rows;
    sv_buffer_append(&joining->entries.list, list, entries->list.size);
    sv_joined_file *part = &joining->parts[joining->done++];
    joining->rows = whole->rows += part->kept = part->rows = file->rows;
    if (file->label < 0)
        return SV_OK;
    sv_buffer_append(&whole->columns->text, file->columns->text.data, file->columns->text.size);
    return whole->columns->text.status;
}

int32_t sv_joining_settle_sparse(sv_joining *joining) {
    SV_TRY(sv_raw_settle_sparse(&joining->whole, &joining->entries));
    sv_table *table = joining->whole.table;
    const char **names = SV_NEW(&table->pool, joining->count, const char *);
    double *samples = SV_NEW(&table->pool, joining->rows, double);
    SV_TRY(table->pool.status);
    for (int64_t part = 0, row = 0; part < joining->count; part++) {
        names[part] = joining->parts[part].name;
        for (int64_t i = 0; i < joining->parts[part].rows; i++)
            samples[row++] = (double)part;
    }
    table->descriptions = (sv_matrix)SV_MATRIX_F64(samples, joining->rows, 1);
    return sv_schema_append(&table->description_schema, SV_SAMPLE_COLUMN,
                            &(sv_field){.kind = SV_CATEGORY, .levels = joining->count, .level_names = names});
}

/* Keeping a draw of each file's rows, and delivering those to the whole. */
#include "base/names.h"
#include "base/random.h"
#include "data/column.h"
#include "data/date.h"
#include "data/joining.h"

#include <stdlib.h>

/* The usual draw. */
enum { MOST_DRAWN_CELLS = 1 << 24, MOST_DRAWN_ROWS = 1000000, LEAST_DRAWN_ROWS = 1000 };

enum { LOOK_AHEAD = 8 };

/* A text means the same in the whole as in its file: a number loses its file's notation. */
static int32_t respell_entries(sv_raw_table *file, sv_column *own, sv_joined_column *joined) {
    const sv_raw_column *raw = own->raw;
    const bool is_usual = raw->notation.mark == '.' && raw->notation.unit <= 0 && !raw->grouped;
    sv_entries *entries = &own->entries;
    joined->is_in_doubt |= !raw->notation.mark && raw->text_rows.size > 0;
    for (int64_t entry = 0; raw->has_texts && entry < entries->count; entry++) {
        const char *text = entries->texts[entry];
        joined->is_in_doubt |= entries->kinds[entry] == SV_CELL_AMBIGUOUS;
        if (is_usual || raw->need == SV_TYPED_CELLS || entries->kinds[entry] != SV_CELL_NUMBER ||
            sv_is_code(text, entries->values[entry]))
            continue;
        char digits[SV_REAL_BYTES];
        entries->texts[entry] = sv_pool_text(&file->pool, sv_format_real(digits, entries->values[entry]));
    }
    return file->pool.status;
}

/* Ids may start again in each file, so only the files can tell. */
static void look_for_id(const sv_raw_table *file, sv_column *own, sv_joined_column *joined,
                        sv_column *whole) {
    if (whole->stated || file->rows < SV_LEAST_COUNTED)
        return;
    joined->telling++;
    joined->named += own->entries.count == file->rows;
    own->range = (sv_range){.count = own->numbers.rows, .has_fractions = true};
    int decimals;
    if (sv_counts_rows(own, &decimals)) {
        joined->counted++;
        whole->raw->counter_decimals = (int)sv_max(whole->raw->counter_decimals, decimals);
    }
}

static int32_t choose_holding(sv_raw_table *file, int64_t column, uint8_t *holding) {
    sv_joining *joining = file->joining;
    sv_joined_column *joined = &joining->columns[column];
    sv_column *own = joined->own < 0 ? NULL : &file->settled[joined->own];
    if (!own || own->raw->need == SV_NO_CELLS)
        return SV_OK;
    const sv_raw_column *raw = own->raw;
    if (raw->slot < 0 && !raw->has_texts) {
        joined->is_plain |= raw->need == SV_TELLING_CELLS;
        return SV_OK;
    }
    sv_view_numbers(file, own);
    const bool is_text = raw->has_texts || raw->text.size > 0 || raw->need == SV_TYPED_CELLS;
    *holding = sv_holds_days(own) ? SV_HELD_DAYS : is_text ? SV_HELD_TEXTS : SV_HELD_NUMBERS;
    if (*holding == SV_HELD_TEXTS || (!own->stated && sv_judge_name(own->name) != SV_OTHER_NAME))
        SV_TRY(sv_list_entries(file, own));
    look_for_id(file, own, joined, &joining->whole.settled[column]);
    return *holding == SV_HELD_TEXTS ? respell_entries(file, own, joined) : SV_OK;
}

/* Marks the first row of each text that no earlier file had, while a column could still be a category. */
static int32_t mark_bearers(sv_joining *joining, sv_joined_column *joined, const sv_entries *entries,
                            bool *bears) {
    sv_pool *pool = &joining->whole.pool;
    sv_text_set *levels = &joined->levels;
    if (entries->count > SV_MOST_LEVELS)
        return SV_OK;
    if (!levels->slots)
        SV_TRY(sv_text_set_make(levels, pool, SV_MOST_LEVELS + 1));
    for (int64_t entry = 0, row = 0; entry < entries->count && levels->count <= SV_MOST_LEVELS; entry++) {
        while (entries->of_row[row] != entry)
            row++;
        if (sv_text_set_find(levels, entries->texts[entry]) >= 0)
            continue;
        const char *copy = sv_pool_text(pool, entries->texts[entry]);
        SV_TRY(pool->status);
        sv_text_set_add(levels, copy);
        bears[row] = true;
    }
    return SV_OK;
}

static void settle_most_rows(sv_joining *joining) {
    int64_t needed = 0;
    for (int64_t column = 0; column <= joining->width; column++)
        needed += joining->whole.columns[column].need >= SV_CELLS;
    if (joining->most_rows < 0)
        joining->most_rows =
            sv_min(sv_max(MOST_DRAWN_CELLS / sv_max(needed, 1), LEAST_DRAWN_ROWS), MOST_DRAWN_ROWS);
}

/* A file's share of the draw. It only falls as more files are read. */
static int64_t quota_of(const sv_joining *joining, const sv_joined_file *part) {
    if (joining->most_rows == 0 || joining->rows <= joining->most_rows)
        return part->rows;
    const double share = round((double)joining->most_rows * (double)part->rows / (double)joining->rows);
    return sv_max(sv_max(part->bearers, 1), (int64_t)share);
}

static int32_t shrink(sv_joined_file *part, int64_t quota) {
    if (quota >= part->kept)
        return SV_OK;
    part->kept = quota;
    part->cells.size = part->list[quota].at;
    SV_TRY(sv_resize(&part->cells.data, part->cells.size + 1, 1));
    part->cells.capacity = part->cells.size + 1;
    return sv_resize(&part->list, quota, sizeof *part->list);
}

static void copy_row(const sv_raw_table *file, sv_joined_file *part, int64_t row, double *numbers) {
    const sv_joining *joining = file->joining;
    int64_t waiting = 0;
    for (int64_t column = 0; column < joining->width; column++) {
        if (part->holdings[column] == SV_NOT_HELD)
            continue;
        const sv_column *own = &file->settled[joining->columns[column].own];
        if (part->holdings[column] != SV_HELD_TEXTS) {
            numbers[waiting++] = sv_number_at(own, row);
            continue;
        }
        const char *text = own->entries.texts[own->entries.of_row[row]];
        sv_buffer_append(&part->cells, numbers, waiting * (int64_t)sizeof *numbers);
        sv_buffer_append(&part->cells, text, (int64_t)strlen(text) + 1);
        waiting = 0;
    }
    sv_buffer_append(&part->cells, numbers, waiting * (int64_t)sizeof *numbers);
}

/* Rows in random order would each wait for memory. */
static void fetch_row(const sv_matrix *numbers, int64_t row) {
    for (int64_t column = 0; column < numbers->columns; column += 4)
        __builtin_prefetch(sv_matrix_row(numbers, row) + column * numbers->column_stride);
}

static int32_t keep_rows(sv_raw_table *file, sv_joined_file *part, const bool *bears) {
    const sv_joining *joining = file->joining;
    for (int64_t row = 0; row < file->rows; row++)
        part->bearers += bears[row];
    const int64_t quota = quota_of(joining, part);
    double *numbers = SV_NEW(&file->pool, joining->width, double);
    SV_TRY(file->pool.status);
    SV_TRY(sv_resize(&part->list, quota, sizeof *part->list));
    for (int64_t row = 0; part->kept < part->bearers; row++)
        if (bears[row])
            part->list[part->kept++].row = row;
    sv_random random = sv_random_stream(joining->seed, "rows of a file", joining->done);
    const sv_shuffle shuffle = sv_shuffle_of(&random, file->rows);
    for (int64_t i = 0; part->kept < quota; i++) {
        const int64_t row = joining->most_rows == 0 ? i : sv_shuffle_at(&shuffle, i);
        if (!bears[row])
            part->list[part->kept++].row = row;
    }
    for (sv_kept_row *kept = part->list; kept < part->list + quota; kept++) {
        if (kept + LOOK_AHEAD < part->list + quota)
            fetch_row(&file->array, kept[LOOK_AHEAD].row);
        *kept = (sv_kept_row){kept->row, sv_origin_of(file, kept->row).index, part->cells.size};
        copy_row(file, part, kept->row, numbers);
    }
    return part->cells.status;
}

/* A model keeps how the first file was read. */
static int32_t keep_customs(sv_raw_table *whole, const sv_raw_table *file) {
    whole->decimal = sv_pool_text(&whole->pool, file->decimal);
    whole->delimiter = sv_pool_text(&whole->pool, file->delimiter);
    whole->compensate = sv_pool_text(&whole->pool, file->compensate);
    whole->na = NULL;
    SV_TRY(sv_raw_add_gaps(whole, file->na));
    return whole->pool.status;
}

int32_t sv_join_rows(sv_raw_table *file) {
    sv_joining *joining = file->joining;
    sv_joined_file *part = &joining->parts[joining->done];
    if (joining->done == 0)
        SV_TRY(keep_customs(&joining->whole, file));
    settle_most_rows(joining);
    joining->rows += part->rows = file->rows;
    part->has_lines = file->lines.size > 0;
    part->holdings = SV_NEW(&joining->whole.pool, joining->width, uint8_t);
    bool *bears = SV_NEW(&file->pool, file->rows, bool);
    SV_TRY(joining->whole.pool.status);
    SV_TRY(file->pool.status);
    for (int64_t column = 0; column < joining->width; column++) {
        sv_joined_column *joined = &joining->columns[column];
        SV_TRY(choose_holding(file, column, &part->holdings[column]));
        if (part->holdings[column] == SV_HELD_TEXTS)
            SV_TRY(mark_bearers(joining, joined, &file->settled[joined->own].entries, bears));
    }
    for (sv_joined_file *earlier = joining->parts; earlier < part; earlier++)
        if (quota_of(joining, earlier) < earlier->kept - earlier->kept / 8)
            SV_TRY(shrink(earlier, quota_of(joining, earlier)));
    joining->done++;
    return keep_rows(file, part, bears);
}

/* Numbers if every file has them so, and else texts. */
static int32_t choose_delivery(sv_joining *joining, int64_t column) {
    sv_raw_table *whole = &joining->whole;
    sv_raw_column *own = &whole->columns[column];
    const sv_joined_column *joined = &joining->columns[column];
    const sv_holding usual = own->declared && own->kind == SV_DATE ? SV_HELD_DAYS : SV_HELD_NUMBERS;
    bool is_held = false, differs = false;
    for (const sv_joined_file *part = joining->parts; part < joining->parts + joining->count; part++) {
        is_held |= part->holdings[column] != SV_NOT_HELD;
        differs |= part->holdings[column] != SV_NOT_HELD && part->holdings[column] != usual;
    }
    own->counts_rows = joined->telling > 0 && joined->counted == joined->telling;
    own->is_distinct = joined->telling > 0 && joined->named == joined->telling;
    own->notation.mark = joined->is_in_doubt ? 0 : '.';
    const bool is_added = column >= joining->first_width;
    if (is_added && !is_held && !whole->wanted)
        return sv_no_such_column(whole->settled[column].name, whole->table->file_names, column, "target");
    if ((is_held || is_added) && !joined->is_plain && own->need != SV_NO_CELLS)
        (differs ? sv_raw_take_texts : sv_raw_take_numbers)(whole, column);
    return SV_OK;
}

static int32_t deliver_row(sv_joining *joining, const sv_joined_file *part, const char *cells,
                           double *numbers) {
    sv_raw_table *whole = &joining->whole;
    for (int64_t column = 0; column < joining->width; column++) {
        const sv_holding holding = part->holdings[column];
        const char *text = "";
        double value = NAN;
        if (holding == SV_HELD_TEXTS) {
            text = cells;
            cells += strlen(text) + 1;
        } else if (holding != SV_NOT_HELD) {
            memcpy(&value, cells, sizeof value);
            cells += sizeof value;
        }
        if (whole->columns[column].slot >= 0)
            numbers[whole->columns[column].slot] = value;
        if (!whole->columns[column].has_texts)
            continue;
        char digits[SV_REAL_BYTES];
        if (!isnan(value))
            text = sv_spell_number(value, holding == SV_HELD_DAYS, digits);
        SV_TRY(sv_raw_add_text(whole, column, text, (int64_t)strlen(text)));
    }
    return sv_raw_add_text(whole, joining->width, part->name, (int64_t)strlen(part->name));
}

static int compare_kept_rows(const void *a, const void *b) {
    const sv_kept_row *x = a, *y = b;
    return (x->row > y->row) - (x->row < y->row);
}

static int32_t deliver_part(sv_joining *joining, sv_joined_file *part) {
    sv_raw_table *whole = &joining->whole;
    qsort(part->list, part->kept, sizeof *part->list, compare_kept_rows);
    const int64_t first = whole->rows;
    double *numbers;
    SV_TRY(sv_raw_add_rows(whole, part->kept, &numbers));
    for (int64_t i = 0; i < part->kept; i++) {
        const sv_kept_row *kept = &part->list[i];
        if (i == 0 || kept->line != kept[-1].line + 1)
            SV_TRY(sv_raw_set_origin(whole, first + i, (sv_origin){kept->line, part->has_lines, part->name}));
        SV_TRY(deliver_row(joining, part, part->cells.data + kept->at, numbers + i * whole->slots));
    }
    sv_buffer_release(&part->cells);
    return SV_OK;
}

/* A row's number in a draw would lead nowhere. */
static int32_t name_drawn_rows(const sv_joining *joining) {
    sv_table *table = joining->whole.table;
    table->ids = SV_NEW(&table->pool, joining->whole.rows, const char *);
    SV_TRY(table->pool.status);
    for (const sv_joined_file *part = joining->parts; part < joining->parts + joining->count; part++)
        for (const sv_kept_row *kept = part->list; kept < part->list + part->kept; kept++) {
            char digits[SV_REAL_BYTES];
            const char *number = sv_spell_number((double)kept->row + 1, false, digits);
            sv_buffer_puts(&table->id_text, part->name);
            sv_buffer_puts(&table->id_text, ":");
            sv_buffer_append(&table->id_text, number, (int64_t)strlen(number) + 1);
        }
    SV_TRY(table->id_text.status);
    const char *id = table->id_text.data;
    for (int64_t row = 0; row < joining->whole.rows; row++, id += strlen(id) + 1)
        table->ids[row] = id;
    table->id_name = "row";
    return SV_OK;
}

int32_t sv_joining_settle(sv_joining *joining) {
    if (joining->is_sparse)
        return sv_joining_settle_sparse(joining);
    SV_TRY(sv_keep_common_columns(joining));
    for (int64_t column = 0; column < joining->width; column++)
        SV_TRY(choose_delivery(joining, column));
    sv_raw_take_texts(&joining->whole, joining->width);
    for (sv_joined_file *part = joining->parts; part < joining->parts + joining->count; part++) {
        SV_TRY(shrink(part, quota_of(joining, part)));
        SV_TRY(deliver_part(joining, part));
    }
    SV_TRY(sv_raw_settle(&joining->whole));
    if (joining->whole.rows < joining->rows && !joining->whole.table->ids)
        SV_TRY(name_drawn_rows(joining));
    return SV_OK;
}

void sv_joining_release(sv_joining *joining) {
    for (sv_joined_file *part = joining->parts; part < joining->parts + joining->count; part++) {
        free(part->list);
        sv_buffer_release(&part->cells);
    }
    sv_raw_entries_release(&joining->entries);
}

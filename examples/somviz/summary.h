/* Showing the library's summary: notes on standard error, and the rest on standard output. */
#ifndef SOMVIZ_PROGRAM_SUMMARY_H
#define SOMVIZ_PROGRAM_SUMMARY_H

#include "job.h"

int32_t summarise(const job *work);

/* The parts of the readable summary. */
void print_column_summary(const job *work, const sv_summary *found);
void print_map_summary(const job *work, const sv_summary *found);
void print_layers(const job *work, const sv_summary *found);
void print_prediction_summary(const sv_summary *found);
int32_t print_cluster_summary(const job *work, const sv_summary *found);

/* Named values, by a path that is made as printf would. */
#define REAL_AT(found, ...) sv_summary_real((found), format_text(__VA_ARGS__))
#define WHOLE_AT(found, ...) ((int64_t)REAL_AT(found, __VA_ARGS__))
#define TEXT_AT(found, ...) sv_summary_text((found), format_text(__VA_ARGS__))

/* "  name   text", wrapped. */
void print_item(const char *name, const char *text);
#define PRINT_ITEM(name, ...) print_item((name), format_text(__VA_ARGS__))

/* The same with later lines further in, for one of several lists under a name. */
void print_list_item(const char *name, const char *text);

/* A measure's value and verdict, or why it has none; nothing if it does not apply. */
void print_measure(const sv_summary *found, const char *name);

/* The same for one that is found on a sample. */
void print_sampled_measure(const sv_summary *found, const char *name);

/* Prints `cells[rows * columns]` in aligned columns. */
void print_columns(const char **cells, int64_t rows, int columns, int indent);

#endif

/* What a map and an HSOM must share to be used together. */
#ifndef SV_SUMMARY_METACLUSTERS_H
#define SV_SUMMARY_METACLUSTERS_H

#include <somviz/metaclusters.h>

/* The first column in which a cell would mean another level in one schema than in the other, or -1. The two
 * are equally wide. */
int64_t sv_column_with_other_levels(const sv_schema *first, const sv_schema *second);

#endif

/* What each measure is called, and what its value means. */
#ifndef SV_SUMMARY_VERDICTS_H
#define SV_SUMMARY_VERDICTS_H

#include "summary/summary.h"

/* Records a measure and its verdict. `judged` is what the grade rests on: the value, or for the quantization
 * error its share of the distance between rows. */
void sv_judge(const sv_review *review, const char *name, double value, double judged);

/* Records a measure that a grade would mislead about. */
void sv_remark(const sv_review *review, const char *name, double value, const char *verdict);

/* Records a measure that these rows do not allow. */
void sv_excuse(const sv_review *review, const char *name, const char *reason);

/* One of the above, by the status of the call that was to write `value`. Returns any other failure. */
int32_t sv_judge_outcome(const sv_review *review, const char *name, int32_t status, const double *value);

/* Records the number of clusters, and how sure it is. */
void sv_judge_count(const sv_review *review);
void sv_judge_segments(const sv_review *review);

#endif

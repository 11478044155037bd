/* What sets a group apart from the rows around it. */
#ifndef SV_SUMMARY_TRAITS_H
#define SV_SUMMARY_TRAITS_H

#include "summary/tally.h"

/* How far a group's mean is above that of `others`, in their standard deviations. */
double sv_mean_contrast(sv_moments group, sv_moments others);

/* The same for two shares. */
double sv_share_contrast(double share, double against);

/* Adds up to `most` traits of `group` against `others`, which hold it, to a list: one for a column at most,
 * and the strongest first. */
int32_t sv_add_traits(sv_value *list, const sv_group_tally *group, const sv_group_tally *others,
                      int64_t most);

#endif

/* The part of the readable summary that is about clusters. */
#include "summary.h"

#include "help.h"

#include <math.h>

enum { MOST_TRAITS = 8, MOST_RUNNERS_UP = 4 };

/* Never rounds some to none, or most to all. */
static const char *percentage(double share) {
    const double rounded = rint(100 * share);
    if (share > 0 && rounded == 0)
        return "under 1%";
    return share < 1 - 1e-9 && rounded == 100 ? "over 99%" : format_text("%.0f%%", rounded);
}

static const char *runners_up(const sv_hsom *hsom) {
    const int64_t largest = sv_hsom_largest_count(hsom);
    int64_t *votes = NEW(largest + 1, int64_t);
    for (int64_t count = 1; count <= largest; count++)
        votes[count] = count == sv_hsom_clusters(hsom) ? 0 : llround(1e9 * sv_hsom_membership(hsom, count));
    const char *parts[MOST_RUNNERS_UP];
    int listed = 0;
    for (int64_t best; listed < MOST_RUNNERS_UP && (best = index_of_largest(votes, largest + 1)) > 0;
         votes[best] = 0)
        parts[listed++] =
            format_text("%s (%s)", counted(best, "cluster"), percentage(sv_hsom_membership(hsom, best)));
    return listed > 0 ? joined(parts, listed, ", ") : "none";
}

static void print_count(const sv_hsom *hsom, const sv_summary *found) {
    putchar('\n');
    print_wrapped(format_text("HSOM: %s", sv_summary_verdict(found, "clusters")), 0, 2);
    print_item("runners-up", runners_up(hsom));
}

static void print_traits(const sv_summary *found, const char *group) {
    const char *cells[4 * MOST_TRAITS], **cell = cells;
    const int64_t count = sv_summary_count(found, format_text("%s/traits", group));
    for (int index = 0; index < count && index < MOST_TRAITS; index++) {
        const char *trait = format_text("%s/traits/%d", group, index);
        *cell++ = TEXT_AT(found, "%s/direction", trait);
        *cell++ = TEXT_AT(found, "%s/subject", trait);
        *cell++ = TEXT_AT(found, "%s/value_shown", trait);
        *cell++ = format_text("against %s", TEXT_AT(found, "%s/against_shown", trait));
    }
    print_columns(cells, (cell - cells) / 4, 4, 2);
}

static void print_groups(const job *work, const sv_summary *found, const char *noun, const char *list) {
    printf("\nWhat sets each apart: its mean or share against that of all rows.\n");
    for (int index = 0; index < sv_summary_count(found, list); index++) {
        const char *group = format_text("%s/%d", list, index);
        const char *leaning = TEXT_AT(found, "%s/class_traits/0/words", group);
        printf("\n%s %d: %s (%s%s)", noun, index + 1, counted(WHOLE_AT(found, "%s/rows", group), "row"),
               percentage(REAL_AT(found, "%s/share", group)),
               sv_table_row_weights(work->table) ? " by weight" : "");
        puts(leaning ? printable(format_text("; %s", leaning)) : "");
        if (work->hsom)
            printf("  \"%s\"\n", printable(TEXT_AT(found, "%s/title", group)));
        print_traits(found, group);
    }
}

/* A saved model has no rows, only each group's share of them. */
static int32_t print_shares(const sv_hsom *hsom, const char *noun, int64_t count) {
    double *shares = NEW(count, double);
    CALL(sv_hsom_tree(hsom, count, NULL, shares));
    for (int64_t group = 0; group < count; group++) {
        char name[SV_GROUP_NAME_BYTES];
        CALL(sv_hsom_group_name(hsom, count, group, name));
        PRINT_ITEM(format_text("%s %" PRId64, noun, group + 1), "%s of the rows: %s",
                   percentage(shares[group]), name);
    }
    return SV_OK;
}

static void print_method(const job *work, const sv_summary *found, int64_t count) {
    const char *method = work->groups.method, *clusters = counted(count, "cluster");
    if (sv_hsom_largest_count(work->hsom) > 0)
        print_count(work->hsom, found);
    else if (has_word("kmeans ward", method))
        printf("\n%s: %s, as asked\n", same(method, "ward") ? "Ward" : "k-means", clusters);
    else
        printf("\nCentres: %s, each with the rows nearest to its mean\n", clusters);
}

int32_t print_cluster_summary(const job *work, const sv_summary *found) {
    const int64_t clusters = work->hsom ? sv_hsom_clusters(work->hsom) : work->groups.count;
    const int64_t segments = work->hsom ? sv_hsom_segments(work->hsom) : clusters;
    print_method(work, found, clusters);
    if (work->table && clusters > 1) {
        print_sampled_measure(found, "silhouette");
        print_measure(found, "ccvp");
    }
    print_measure(found, "adjusted_rand");
    if (!work->table)
        TRY(print_shares(work->hsom, "cluster", clusters));
    else if (clusters > 1)
        print_groups(work, found, "Cluster", "cluster_profiles");
    if (segments == clusters)
        return SV_OK;
    putchar('\n');
    print_wrapped(format_text("Segments: %s", sv_summary_verdict(found, "segments")), 0, 2);
    print_measure(found, "segment_adjusted_rand");
    if (!work->table)
        return print_shares(work->hsom, "segment", segments);
    print_groups(work, found, "Segment", "segment_profiles");
    return SV_OK;
}

/* The part of the readable summary that is about clusters. */
#include "summary.h"

#include "help.h"

#include <math.h>

enum { MOST_TRAITS = 8, MOST_SUBGROUP_TRAITS = 3, MOST_RUNNERS_UP = 4 };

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
            format_text("%s (%.0f%%)", counted(best, "cluster"), 100 * sv_hsom_membership(hsom, best));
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

/* Each subgroup of a cluster that has several, with how it differs most from its cluster. */
static void print_subgroups_of(const job *work, const sv_summary *found, int cluster) {
    for (int part = 0; part < work->groups.subgroup_count; part++) {
        if (sv_hsom_subgroup_cluster(work->hsom, part) != cluster)
            continue;
        const char *heading = format_text("  subgroup %d: %s\n", part + 1,
                                          counted(WHOLE_AT(found, "subgroup_profiles/%d/rows", part), "row"));
        for (int index = 0; index < MOST_SUBGROUP_TRAITS; index++) {
            const char *words =
                TEXT_AT(found, "subgroup_profiles/%d/traits_in_cluster/%d/words", part, index);
            if (words)
                printf("%s    %s\n", index == 0 ? heading : "", printable(words));
        }
    }
}

static void print_groups(const job *work, const sv_summary *found, bool of_clusters) {
    const char *list = of_clusters ? "cluster_profiles" : "subgroup_profiles";
    printf("\nWhat sets each apart: its mean or share against that of all rows.\n%s",
           of_clusters && work->groups.subgroup_count > work->groups.count
               ? "A subgroup is set against its own cluster.\n"
               : "");
    for (int index = 0; index < sv_summary_count(found, list); index++) {
        const char *group = format_text("%s/%d", list, index);
        const char *leaning = TEXT_AT(found, "%s/class_traits/0/words", group);
        printf("\n%s %d: %s (%.0f%%%s)", of_clusters ? "Cluster" : "Subgroup", index + 1,
               counted(WHOLE_AT(found, "%s/rows", group), "row"), 100 * REAL_AT(found, "%s/share", group),
               sv_table_row_weights(work->table) ? " by weight" : "");
        puts(leaning ? printable(format_text("; %s", leaning)) : "");
        print_traits(found, group);
        if (of_clusters)
            print_subgroups_of(work, found, index);
    }
}

/* A saved model has no rows, only each node's share of them. */
static int32_t print_shares(const sv_hsom *hsom) {
    for (int64_t cluster = 0; cluster < sv_hsom_clusters(hsom); cluster++) {
        double total = 0, share;
        int64_t subgroups = 0;
        for (int64_t subgroup = 0; subgroup < sv_hsom_subgroups(hsom); subgroup++) {
            if (sv_hsom_subgroup_cluster(hsom, subgroup) != cluster)
                continue;
            CALL(sv_hsom_node(hsom, subgroup, &share, NULL, NULL, NULL));
            total += share;
            subgroups++;
        }
        PRINT_ITEM(format_text("cluster %" PRId64, cluster + 1), "%.0f%% of the rows, in %s", 100 * total,
                   counted(subgroups, "subgroup"));
    }
    return SV_OK;
}

int32_t print_cluster_summary(const job *work, const sv_summary *found) {
    const grouping *groups = &work->groups;
    if (work->hsom)
        print_count(work->hsom, found);
    else
        printf("\n%s: %s, as asked\n", same(groups->method, "ward") ? "Ward" : "k-means",
               counted(groups->count, "cluster"));
    if (!work->table)
        return print_shares(work->hsom);
    if (groups->count > 1) {
        print_sampled_measure(found, "silhouette");
        print_measure(found, "ccvp");
    }
    print_measure(found, "adjusted_rand");
    if (groups->count > 1 || groups->subgroup_count > 1)
        print_groups(work, found, groups->count > 1);
    return SV_OK;
}

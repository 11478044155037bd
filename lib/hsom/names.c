/* A group's name: the user's, or one made from the features that set the group apart. */
#include "base/numbers.h"
#include "hsom/hsom.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

#define NOTABLE 0.4 /* deviations from the mean of all rows */
enum { USUAL_TRAITS = 2, MOST_TRAITS = 3, PIECE_BYTES = 32 };

/* The features that set a group apart most, each of another column, from 1 and negated where the group is
 * low. */
typedef struct traits {
    int64_t features[MOST_TRAITS]; /* 0 where there are no more */
} traits;

/* To lack one level of a category says little. The first two go in the order of the columns, so that names
 * compare. */
static traits find_traits(const sv_scaler *scaler, double *contrasts) {
    traits found = {{0}};
    for (int i = 0; i < MOST_TRAITS; i++) {
        double most = NOTABLE;
        for (int64_t column = 0; column < scaler->columns; column++) {
            for (int64_t feature = scaler->first[column]; feature < scaler->first[column + 1]; feature++) {
                const double size =
                    sv_is_category(scaler, column) ? contrasts[feature] : fabs(contrasts[feature]);
                if (size > most) {
                    most = size;
                    found.features[i] = contrasts[feature] > 0 ? feature + 1 : -feature - 1;
                }
            }
        }
        if (found.features[i] == 0)
            break;
        const int64_t column = sv_feature_column(scaler, imaxabs(found.features[i]) - 1);
        memset(contrasts + scaler->first[column], 0,
               (scaler->first[column + 1] - scaler->first[column]) * sizeof *contrasts);
    }
    if (found.features[1] != 0 && imaxabs(found.features[1]) < imaxabs(found.features[0]))
        found = (traits){{found.features[1], found.features[0], found.features[2]}};
    return found;
}

static int32_t find_all_traits(const sv_clustering *found, const int64_t *groups, const double *shares,
                               int64_t count, traits *all) {
    const sv_tree *tree = &found->mixture.tree;
    const int64_t features = found->space.columns;
    SV_SCOPED_POOL(pool);
    double *contrasts = SV_NEW(&pool, count * features, double);
    SV_TRY(pool.status);
    for (int64_t leaf = 0; leaf < tree->leaves; leaf++)
        if (tree->shares[leaf] > 0)
            sv_add_terms(contrasts + groups[leaf] * features, found->contrasts + leaf * features,
                         (int)features, tree->shares[leaf] / shares[groups[leaf]]);
    for (int64_t group = 0; group < count; group++)
        all[group] = find_traits(&found->space.scaler, contrasts + group * features);
    return SV_OK;
}

/* How many of the first `end` groups share this one's first `length` traits. */
static int64_t count_alike(const traits *all, int64_t end, int64_t group, int length) {
    int64_t alike = 0;
    for (int64_t other = 0; other < end; other++)
        alike += !memcmp(all[other].features, all[group].features, length * sizeof(int64_t));
    return alike;
}

/* A long text is cut between characters. */
static void append(char *name, const char *before, const char *text) {
    const int64_t size = (int64_t)strlen(text), kept = sv_utf8_prefix(text, sv_min(size, PIECE_BYTES));
    const size_t used = strlen(name);
    sv_format(name + used, SV_GROUP_NAME_BYTES - used, "%s%.*s%s", before, (int)kept, text,
              kept < size ? "..." : "");
}

static void append_trait(char *name, const sv_scaler *scaler, int64_t signed_feature) {
    const int64_t feature = imaxabs(signed_feature) - 1, column = sv_feature_column(scaler, feature);
    const sv_field *field = &scaler->schema->fields[column];
    const bool is_high = signed_feature > 0;
    const char *word = field->kind == SV_DATE ? (is_high ? "late " : "early ") : is_high ? "high " : "low ";
    const bool has_level = field->kind == SV_CATEGORY || (field->kind == SV_FLAG && field->levels == 2);
    append(name, *name ? ", " : "", has_level ? "" : word);
    append(name, "", scaler->schema->names[column]);
    if (has_level)
        append(name, ": ",
               field->level_names[field->kind == SV_FLAG ? is_high : feature - scaler->first[column]]);
}

static void make_name(const sv_scaler *scaler, const traits *all, int64_t count, int64_t group, char *name) {
    const int length = count_alike(all, count, group, USUAL_TRAITS) > 1 ? MOST_TRAITS : USUAL_TRAITS;
    *name = 0;
    for (int i = 0; i < length && all[group].features[i] != 0; i++)
        append_trait(name, scaler, all[group].features[i]);
    if (!*name)
        append(name, "", count == 1 ? "all rows" : "typical");
    const int64_t earlier = count_alike(all, group, group, MOST_TRAITS);
    if (earlier > 0)
        sv_format(name + strlen(name), SV_GROUP_NAME_BYTES - strlen(name), " (%" PRId64 ")", earlier + 1);
}

/* Cuts the tree, with the results in `pool`, and finds the group's vertex. */
static int32_t find_group(const sv_hsom *hsom, int64_t count, int64_t group, sv_pool *pool, int64_t **groups,
                          double **shares, int64_t *vertex) {
    SV_TRY(sv_hsom_require_count(hsom, count));
    if (group < 0 || group >= count)
        return SV_FAIL(SV_ERROR_ARGUMENT, "there is no group of index %" PRId64 " among %" PRId64, group,
                       count);
    const sv_mixture *mixture = &hsom->found.mixture;
    *groups = SV_NEW(pool, mixture->tree.leaves, int64_t);
    *shares = SV_NEW(pool, count, double);
    SV_TRY(pool->status);
    SV_TRY(sv_mixture_cut(mixture, count, *groups, *shares));
    int64_t leaf = 0;
    while ((*groups)[leaf] != group)
        leaf++;
    *vertex = sv_tree_vertex(&mixture->tree, count, leaf);
    return SV_OK;
}

int32_t sv_hsom_group_name(const sv_hsom *hsom, int64_t count, int64_t group, char *name) {
    SV_REQUIRE(name);
    SV_SCOPED_POOL(pool);
    int64_t *groups, vertex;
    double *shares;
    SV_TRY(find_group(hsom, count, group, &pool, &groups, &shares, &vertex));
    if (hsom->found.names[vertex]) {
        sv_format(name, SV_GROUP_NAME_BYTES, "%s", hsom->found.names[vertex]);
        return SV_OK;
    }
    traits *all = SV_NEW(&pool, count, traits);
    SV_TRY(pool.status);
    SV_TRY(find_all_traits(&hsom->found, groups, shares, count, all));
    make_name(&hsom->found.space.scaler, all, count, group, name);
    return SV_OK;
}

int32_t sv_hsom_set_group_name(sv_hsom *hsom, int64_t count, int64_t group, const char *name) {
    SV_SCOPED_POOL(pool);
    int64_t *groups, vertex;
    double *shares;
    SV_TRY(find_group(hsom, count, group, &pool, &groups, &shares, &vertex));
    const int64_t size = name ? (int64_t)strlen(name) : 0;
    if (size >= SV_GROUP_NAME_BYTES || (size > 0 && sv_utf8_prefix(name, size) < size))
        return SV_FAIL(SV_ERROR_ARGUMENT, "a group's name must be UTF-8 of at most %d bytes",
                       SV_GROUP_NAME_BYTES - 1);
    SV_SCOPED_POOL(kept);
    const char *copy = size > 0 ? sv_pool_text(&kept, name) : NULL;
    SV_TRY(kept.status);
    sv_pool_adopt(&hsom->found.pool, &kept);
    hsom->found.names[vertex] = copy;
    return SV_OK;
}

int32_t sv_hsom_has_named_segments(const sv_hsom *hsom) {
    for (int64_t leaf = 0; leaf < sv_hsom_leaves(hsom); leaf++)
        if (hsom->found.names[sv_tree_vertex(&hsom->found.mixture.tree, sv_hsom_segments(hsom), leaf)])
            return 1;
    return 0;
}

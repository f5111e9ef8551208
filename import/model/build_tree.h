/* How early each unit can be had, and through what. A unit can be had in any of its ways, once
 * each need of that way has one of its providers. */
#ifndef RTSQL_MODEL_BUILD_TREE_H
#define RTSQL_MODEL_BUILD_TREE_H

#include "model/loader.h"

/* Starts as {.loader = ...}. Units go by their IDs, which must last until the tree is emitted. */
struct build_tree {
    struct loader *loader;
    struct name_map units, pools;
    VECTOR(struct buildable *) reached;
    struct way *way;   /* the latest */
    struct need *need; /* likewise */
};

/* A unit that a player starts with. */
void build_tree_start(struct build_tree *tree, struct slice unit);

/* Each need belongs to the latest way, and each provider to the latest need. A way without needs,
 * or with a need that has no provider, leads nowhere. */
void build_tree_add_way(struct build_tree *tree, struct slice unit);
void build_tree_add_need(struct build_tree *tree);
void build_tree_add_provider(struct build_tree *tree, struct slice unit);

/* Where many needs have the same providers, those are named once, as a pool. A pool's name must
 * last as an ID does. */
void build_tree_add_to_pool(struct build_tree *tree, struct slice pool, struct slice unit);
void build_tree_add_pool_as_provider(struct build_tree *tree, struct slice pool);

/* Records each unit that can be reached, with its depth and builder, and frees the tree. The
 * builder is the provider that completes the unit's first way; ties go by name. */
void build_tree_emit(struct build_tree *tree);

#endif

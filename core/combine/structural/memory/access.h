/* Questions and guards that the combines on loads and stores share. */
#pragma once

#include "core/analysis/alias.h"
#include "core/combine/plan.h"

static inline const DsMemory *
ds_access_memory (const DsNode *access)
{
  return access->form->memory;
}

static inline DsValue
ds_access_chain (const DsNode *access)
{
  return ds_node_operand (access, 0);
}

static inline guint
ds_access_bits (const DsNode *access)
{
  return ds_type_bits (ds_node_memory_type (access));
}

static inline guint
ds_access_bytes (const DsNode *access)
{
  return ds_type_bytes (ds_node_memory_type (access));
}

static inline guint64
ds_access_align (const DsNode *access)
{
  return ds_memory_align (access->form->memory);
}

static inline gboolean
ds_access_is_simple (const DsNode *access)
{
  return ds_memory_is_simple (access->form->memory);
}

/* Whether it neither extends nor truncates. */
static inline gboolean
ds_access_is_whole (const DsNode *access)
{
  return !access->form->memory->narrow_type;
}

/* Whether @node is an unindexed store of a size that is known. */
static inline gboolean
ds_access_is_store (const DsNode *node)
{
  return node->op == DS_OP_STORE && !node->form->memory->indexing
         && !ds_type_is_scalable (ds_node_memory_type (node)) && ds_access_bits (node) > 0;
}

/* Returns: (nullable): the unindexed load that reads @value. */
static inline const DsNode *
ds_access_get_load (DsValue value)
{
  return value.node->op == DS_OP_LOAD && value.result == 0 && !value.node->form->memory->indexing
             ? value.node
             : NULL;
}

/* The same, for one that does not extend. */
static inline const DsNode *
ds_access_get_whole_load (DsValue value)
{
  return ds_access_get_load (value) && ds_access_is_whole (value.node) ? value.node : NULL;
}

/* 8, 16, 32 and so on. */
static inline gboolean
ds_access_is_round (guint bits)
{
  return bits >= 8 && ds_word_is_power_of_2 (bits);
}

/* Returns: whether @to starts a known number of bytes after @from. */
gboolean ds_access_distance (const DsPlan *plan, const DsNode *from, const DsNode *to,
                             gint64 *distance);
/* Whether both touch just the same bytes. */
gboolean ds_access_same_place (const DsPlan *plan, const DsNode *a, const DsNode *b);
/* How far into @access the @bits bits lie that start at bit @shift of its value, in bytes. */
guint ds_access_locate (const DsPlan *plan, const DsNode *access, guint shift, guint bits);
gboolean ds_access_is_fast (const DsPlan *plan, DsType type, guint64 align);
/* isLoadExtLegal. Early, an integer type that is not legal counts as the one that it will be
 * widened to. */
gboolean ds_access_can_extend (const DsPlan *plan, DsExtension extension, DsType to, DsType from);
/* Whether nothing can write the bytes of @load between it and @chain. */
gboolean ds_access_reaches_unchanged (DsValue chain, const DsNode *load);

/* Guards. Each returns FALSE once it has refused. */
gboolean ds_require_simple (DsPlan *plan, const DsNode *access);
gboolean ds_require_one_use (DsPlan *plan, DsValue value);
gboolean ds_require_fast (DsPlan *plan, DsType type, guint64 align);
/* That an access may have @type: a legal one, or early an integer of a usual width. */
gboolean ds_require_type (DsPlan *plan, DsType type);
gboolean ds_require_extending_load (DsPlan *plan, DsExtension extension, DsType to, DsType from);
gboolean ds_require_unchanged (DsPlan *plan, const DsNode *load, const DsNode *store);

DsValue ds_access_offset_pointer (DsPlan *plan, const DsNode *access, guint offset);
/* A load of @memory_type from @offset bytes into @load, on the same chain, extended to @type. */
const DsNode *ds_access_load_part (DsPlan *plan, const DsNode *load, guint offset,
                                   DsType memory_type, DsExtension extension, DsType type);
/* A store of @value, cut to @memory_type, @offset bytes into @store. */
const DsNode *ds_access_store_part (DsPlan *plan, const DsNode *store, DsValue chain, guint offset,
                                    DsType memory_type, DsValue value);
/* The same access as @load, giving @type. */
const DsNode *ds_access_reload (DsPlan *plan, const DsNode *load, DsExtension extension,
                                DsType type);
/* The same access as @store, of @value. */
const DsNode *ds_access_restore (DsPlan *plan, const DsNode *store, DsValue value);
/* The memory operand of one access of @type that stands for all of @accesses, and starts @offset
 * bytes into the first. */
DsMemory ds_access_join (const DsNode *const *accesses, guint count, guint offset, DsType type);
/* What waits for the load @from waits for the load @to instead. Returns: TRUE. */
gboolean ds_access_pass_chain (DsPlan *plan, const DsNode *from, const DsNode *to);
/* The same, and the users of @from get the low bits of @to. */
gboolean ds_access_pass_users (DsPlan *plan, const DsNode *from, const DsNode *to);
/* The users of @store wait for its chain instead. Returns: TRUE. */
gboolean ds_access_drop_store (DsPlan *plan, const DsNode *store);

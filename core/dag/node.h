/* Nodes, their results and their uses. Only a node's DAG changes it.
 *
 * A node without operands, other than EntryToken and a placeholder, is a leaf. As an operand a leaf
 * is "inline": it has no id, there is one per form, and it is in no list of nodes. A leaf that a
 * dump gives a line of its own (it is unused, or the root) is a node apart, which nothing uses. */
#pragma once

#include "core/dag/form.h"

#define DS_NO_ID G_MAXUINT32
#define DS_MAX_ID 0x3fffffffU

typedef struct _DsNode DsNode;
typedef struct _DsUse DsUse;

/* One result of a node. */
typedef struct
{
  const DsNode *node;
  guint result;
} DsValue;

#define DS_NO_VALUE ((DsValue){ NULL, 0 })

/* One operand of @user, and a link in the list of uses of @value's node. */
struct _DsUse
{
  DsValue value;
  const DsNode *user;
  DsUse *next;
  DsUse **previous;
};

struct _DsNode
{
  DsOpcode op; /* The form's. */
  DsFlags flags;
  DsType type; /* The form's first. */
  const DsForm *form;
  guint32 id;
  guint n_operands;
  DsUse *operands;
  DsUse *uses;          /* Newest first, as in LLVM. Being the root is not a use. */
  const char *location; /* Interned "f.c:3:10", or NULL. */
  guint index; /* Below ds_dag_get_capacity(), and unique among live nodes: a key for arrays. */
  gboolean deleted;
  const DsNode *merged_into; /* The twin that a deleted node gave way to, or NULL. */
  DsNode *next;              /* The DAG's nodes, oldest first. */
  DsNode *previous;
};

/* A node with no operands, which is in no DAG. */
static inline DsNode
ds_node_of_form (const DsForm *form, guint32 id)
{
  return (DsNode){ .op = form->op, .type = form->types[0], .form = form, .id = id };
}

#define DS_FOR_EACH_USE(use, node) for (const DsUse *use = (node)->uses; use; use = use->next)

static inline DsValue
ds_node_value (const DsNode *node, guint result)
{
  return (DsValue){ node, result };
}

static inline DsValue
ds_node_operand (const DsNode *node, guint index)
{
  return node->operands[index].value;
}

/* The type of result 0. */
static inline DsType
ds_node_type (const DsNode *node)
{
  return node->type;
}

static inline gboolean
ds_node_is_leaf (const DsNode *node)
{
  return node->n_operands == 0 && node->op != DS_OP_ENTRY_TOKEN && node->op != DS_OP_PLACEHOLDER;
}

/* One use, of all its results together. */
static inline gboolean
ds_node_has_one_use (const DsNode *node)
{
  return node->uses && !node->uses->next;
}

/* Which operand of its user @use is. */
static inline guint
ds_use_index (const DsUse *use)
{
  return (guint) (use - use->user->operands);
}

static inline DsOpcode
ds_value_op (DsValue value)
{
  return value.node->op;
}

static inline DsType
ds_value_type (DsValue value)
{
  return value.result == 0 ? value.node->type : value.node->form->types[value.result];
}

/* The width of a scalar, or of one lane. */
static inline guint
ds_value_bits (DsValue value)
{
  return ds_type_lane_bits (ds_value_type (value));
}

static inline DsValue
ds_value_operand (DsValue value, guint index)
{
  return ds_node_operand (value.node, index);
}

static inline gboolean
ds_value_equal (DsValue a, DsValue b)
{
  return a.node == b.node && a.result == b.result;
}

/* undef or poison. */
static inline gboolean
ds_value_is_undef (DsValue value)
{
  return value.node->op == DS_OP_UNDEF || value.node->op == DS_OP_POISON;
}

gboolean ds_value_is_used (DsValue value);
gboolean ds_value_has_one_use (DsValue value);
/* Whether @value is a scalar Constant. @word may be NULL. */
gboolean ds_value_get_constant (DsValue value, DsWord *word);
/* Whether @value is a Constant, or a vector with that Constant in every lane. @word may be NULL. */
gboolean ds_value_get_splat (DsValue value, DsWord *word);
/* Whether @value is, or is a splat of, @word cut to its width. */
gboolean ds_value_is_splat_of (DsValue value, DsWord word);
/* A Constant or ConstantFP, or a vector built of those and undef. */
gboolean ds_value_is_constant (DsValue value);
/* The code of a CondCode leaf, and the type that a ValueType leaf names. */
DsCondition ds_value_get_condition (DsValue value);
DsType ds_value_get_named_type (DsValue value);

/* The first chain among the operands, and among the results; DS_NO_VALUE if there is none. */
DsValue ds_node_chain_in (const DsNode *node);
DsValue ds_node_chain_out (const DsNode *node);
/* For a node with a memory operand: its base pointer, the value that it stores, and the type that
 * it has in memory. */
DsValue ds_node_pointer (const DsNode *node);
DsValue ds_node_stored_value (const DsNode *node);
DsType ds_node_memory_type (const DsNode *node);

/* Private to this folder: a copy of a DAG in the making. */
#pragma once

#include "core/meanings/spelling.h"

typedef struct
{
  const DsArchitecture *architecture;
  guint vscale;
  GHashTable *ids; /* From a node's id and a count to the id of a node that stands for it. */
  guint32 next_id;
  gboolean has_changed;

  DsDag *dag;
  DsValue **images; /* By the index of the original node, a value for each result. */
  guint32 current;  /* The id of the original that is being copied. */
  guint n_added;    /* For it. */
} DsSpeller;

/* Returns: what stands for the original @value. */
DsValue ds_speller_get (DsSpeller *self, DsValue value);
/* Adds one of the nodes that stand for the current one. */
DsValue ds_speller_add (DsSpeller *self, const DsForm *form, DsFlags flags, const DsValue *operands,
                        guint n_operands);

gboolean ds_node_reads_register (const DsNode *node);
/* Returns: what @node reads from a register, if that is a result of the runtime; else no value. */
DsValue ds_speller_read_result (DsSpeller *self, const DsNode *node);
/* Returns: the chain before the call that the callseq_end @node closes, if that is one to the
 * runtime; else no value. */
DsValue ds_speller_skip_call (DsSpeller *self, const DsNode *node);

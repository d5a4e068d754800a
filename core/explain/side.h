/* Reads the DAG on either side of a step, without the cost of making the one after it. */
#pragma once

#include "core/dag/dag.h"

typedef struct
{
  const DsDag *before;
  const DsDelta *delta; /* NULL for the side before the step. */
} DsSide;

/* @value must exist on this side. */
const DsForm *ds_side_get_form (const DsSide *self, DsOperand value);
guint ds_side_get_n_operands (const DsSide *self, DsOperand value);
DsOperand ds_side_get_operand (const DsSide *self, DsOperand value, guint index);
/* Whether @value is a chain. Blocks and condition codes print with that type too, but are leaves.
 */
gboolean ds_side_is_chain (const DsSide *self, DsOperand value);

/* Appends "the add t5", "the constant 3" or "undef". */
void ds_side_append_value (GString *out, const DsSide *self, DsOperand value);
void ds_side_append_node (GString *out, const DsSide *self, guint32 id);
/* The same for one node, and as ds_ids_append_words() for more. */
void ds_side_append_nodes (GString *out, const DsSide *self, const GArray *ids);

static inline DsOperand
ds_operand_for_id (guint32 id)
{
  return (DsOperand){ NULL, id, 0 };
}

/* Equal operands give equal numbers, and others almost never do, even when summed. */
guint64 ds_operand_hash (DsOperand value);

/* Lists of guint32 ids. */
GArray *ds_ids_new_list (void);
void ds_ids_add (GArray *ids, guint32 id);
/* Makes @ids rise, and drops repeats. */
void ds_ids_sort (GArray *ids);
/* Appends "t3", "t3 and t4", or for a long list "t3, t4, t5 and 9 more". */
void ds_ids_append_words (GString *out, const GArray *ids);

static inline guint32
ds_ids_get (const GArray *ids, guint index)
{
  return g_array_index (ids, guint32, index);
}

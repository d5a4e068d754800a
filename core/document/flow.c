#include "core/document/flow.h"

#include "core/base/intern.h"

DsCrossing
ds_crossing_at (const DsTrace *trace, const DsNode *node)
{
  gboolean is_copy = node->op == DS_OP_COPY_FROM_REG || node->op == DS_OP_COPY_TO_REG;
  const char *name = is_copy ? strchr (ds_node_operand (node, 1).node->form->detail, '%') : NULL;
  if (!name)
    return (DsCrossing){ 0 };
  return (DsCrossing){ .name = ds_intern (name),
                       .variable = ds_trace_get_note (trace, node->id).variable,
                       .is_written = node->op == DS_OP_COPY_TO_REG,
                       .node = node->id };
}

static void
clear_block (gpointer data)
{
  g_array_unref (((DsFlowBlock *) data)->successors);
  g_array_unref (((DsFlowBlock *) data)->crossings);
}

void
ds_flow_free (DsFlow *self)
{
  g_array_unref (self->blocks);
  g_free (self);
}

/* Two functions may have one name, but each starts with its block 0. */
static gboolean
continues_function (DsDocument *document, guint block)
{
  DsBlockEntry entry = ds_document_get_block (document, block);
  return block > 0 && strcmp (entry.block, "%bb.0") != 0
         && entry.function == ds_document_get_block (document, block - 1).function;
}

static void
add_blocks (DsFlow *self, DsDocument *document)
{
  guint n_blocks = ds_document_get_n_blocks (document);
  for (guint i = self->first; i < n_blocks && self->blocks->len <= DS_FLOW_MAX_BLOCKS
                              && (i == self->first || continues_function (document, i));
       i++)
    {
      DsFlowBlock block = { .entry = ds_document_get_block (document, i),
                            .successors = g_array_new (FALSE, FALSE, sizeof (guint)),
                            .crossings = g_array_new (FALSE, FALSE, sizeof (DsCrossing)) };
      g_array_append_val (self->blocks, block);
    }
}

static gboolean
add_successors (DsFlow *self, DsDocument *document, guint index)
{
  g_autoptr (DsListing) listing = ds_document_get_listing (document, self->first + index);
  for (guint i = 0; listing && i < self->blocks->len; i++)
    if (g_ptr_array_find_with_equal_func (listing->successors, ds_flow_block (self, i)->entry.block,
                                          g_str_equal, NULL))
      g_array_append_val (ds_flow_block (self, index)->successors, i);
  return listing != NULL;
}

static void
add_crossings (DsFlow *self, DsDocument *document, guint index, GCancellable *cancellable)
{
  g_autoptr (DsTrace) trace = ds_document_get_pass_trace (
      document, (DsPassId){ .block = self->first + index }, DS_DETAIL_INITIAL, cancellable, NULL);
  if (!trace)
    return;
  DS_FOR_EACH_NODE (node, ds_trace_get_initial (trace))
    {
      DsCrossing crossing = ds_crossing_at (trace, node);
      if (crossing.name)
        g_array_append_val (ds_flow_block (self, index)->crossings, crossing);
    }
}

DsFlow *
ds_flow_new (DsDocument *document, guint block, GCancellable *cancellable)
{
  g_autoptr (DsFlow) self = g_new (DsFlow, 1);
  *self = (DsFlow){ .first = block, .blocks = g_array_new (FALSE, FALSE, sizeof (DsFlowBlock)) };
  g_array_set_clear_func (self->blocks, clear_block);
  while (continues_function (document, self->first))
    self->first--;
  add_blocks (self, document);
  if (self->blocks->len < 2 || self->blocks->len > DS_FLOW_MAX_BLOCKS)
    return NULL;
  for (guint i = 0; i < self->blocks->len; i++)
    {
      if (!add_successors (self, document, i) || g_cancellable_is_cancelled (cancellable))
        return NULL;
      add_crossings (self, document, i, cancellable);
    }
  return g_steal_pointer (&self);
}

const DsCrossing *
ds_flow_find_crossing (const DsFlow *self, guint index, DsCrossing value, gboolean is_written)
{
  const GArray *crossings = ds_flow_block (self, index)->crossings;
  const DsCrossing *found = NULL;
  for (guint i = 0; i < crossings->len; i++)
    {
      const DsCrossing *crossing = &g_array_index (crossings, DsCrossing, i);
      if (crossing->is_written == is_written
          && (crossing->name == value.name
              || (!found && value.variable && crossing->variable == value.variable)))
        found = crossing;
    }
  return found;
}

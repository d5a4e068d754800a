#include "core/explain/chain-path.h"

#include "core/explain/side.h"

/* Searches from @goal up through its users, so that the path comes out in order. */
static gboolean
find_path (const DsDag *dag, const DsNode *start, const DsNode *goal, gboolean tokens_only,
           GArray *path)
{
  g_autofree const DsUse **towards_goal = g_new0 (const DsUse *, ds_dag_get_capacity (dag));
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  g_ptr_array_add (queue, (gpointer) goal);
  for (guint i = 0; i < queue->len && !towards_goal[start->index]; i++)
    DS_FOR_EACH_USE (use, (const DsNode *) queue->pdata[i])
      if (!towards_goal[use->user->index] && use->user != goal
          && (!tokens_only || ds_type_is_token (ds_value_type (use->value))))
        {
          towards_goal[use->user->index] = use;
          g_ptr_array_add (queue, (gpointer) use->user);
        }
  for (const DsUse *use = towards_goal[start->index]; use;
       use = towards_goal[use->value.node->index])
    g_array_append_vals (path, &(DsChainLink){ use->user->id, ds_use_index (use) }, 1);
  return path->len > 0;
}

GArray *
ds_chain_path (const DsDag *dag, const DsNode *a, const DsNode *b)
{
  GArray *path = g_array_new (FALSE, FALSE, sizeof (DsChainLink));
  for (guint attempt = 0; attempt < 4; attempt++)
    if (find_path (dag, attempt % 2 ? a : b, attempt % 2 ? b : a, attempt < 2, path))
      break;
  return path;
}

char *
ds_chain_path_describe (const DsDag *dag, const DsNode *a, const DsNode *b, const GArray *path)
{
  if (a == b)
    return g_strdup ("That is one and the same node.");
  if (path->len == 0)
    return g_strdup_printf ("Nothing orders t%u and t%u: either may run first.", a->id, b->id);
  g_autoptr (GArray) between = ds_ids_new_list ();
  gboolean uses_data = FALSE;
  for (guint i = 0; i < path->len; i++)
    {
      DsChainLink link = g_array_index (path, DsChainLink, i);
      uses_data |= !ds_type_is_token (
          ds_value_type (ds_node_operand (ds_dag_lookup (dag, link.user), link.operand)));
      if (i > 0)
        ds_ids_add (between, link.user);
    }
  guint32 later = g_array_index (path, DsChainLink, 0).user;
  GString *out = g_string_new (NULL);
  g_string_append_printf (out, "t%u waits for t%u", later, later == a->id ? b->id : a->id);
  if (between->len > 0)
    ds_ids_append_words (g_string_append (out, ", through "), between);
  g_string_append (out, uses_data ? ". A value orders them, not the chain." : ".");
  return g_string_free (out, FALSE);
}

/* The ways in which LLVM changes a DAG. Each touches the nodes that it may change. */
#include "app/helpers/record/recorder.h"

using namespace llvm;

namespace record
{
namespace
{
struct Listener : SelectionDAG::DAGUpdateListener
{
  using DAGUpdateListener::DAGUpdateListener;

  void
  NodeInserted (SDNode *real) override
  {
    Node *node = state.mirror.add (real);
    if (state.stage)
      note_new_node (node);
    else
      note_instruction_order (real);
  }

  void
  NodeUpdated (SDNode *real) override
  {
    if (state.stage)
      state.mirror.touch (state.mirror.find (real));
  }

  void
  NodeDeleted (SDNode *real, SDNode *twin) override
  {
    for (unsigned i = 0; twin && state.stage == DS_STAGE_TYPES && i < real->getNumValues (); i++)
      types_replace (SDValue (real, i), SDValue (twin, i));
  }
};
}

std::unique_ptr<SelectionDAG::DAGUpdateListener>
listen (SelectionDAG &dag)
{
  return std::make_unique<Listener> (dag);
}

/* The DAG's table of twins is one of many folding sets. A node that is found there loses the flags
 * that its twin lacks, and may gain alignment; and a node leaves it before it is changed. */
static Node *
find_in_table (const FoldingSetBase *table, FoldingSetBase::Node *entry)
{
  if (!state.stage || !entry)
    return nullptr;
  auto distance =
      reinterpret_cast<uintptr_t> (table) - reinterpret_cast<uintptr_t> (state.isel->CurDAG);
  return distance < sizeof (SelectionDAG) ? state.mirror.find (static_cast<SDNode *> (entry))
                                          : nullptr;
}

HOOK (FoldingSetBase::Node *, find_node, FoldingSetBase *table, const void *key, void **place,
      const void *methods)
{
  FoldingSetBase::Node *entry = real_find_node (table, key, place, methods);
  if (Node *node = find_in_table (table, entry))
    {
      if (node->is_sent)
        state.mirror.touch (node);
      note_new_node (node);
    }
  return entry;
}

HOOK (FoldingSetBase::Node *, merge_node, FoldingSetBase *table, FoldingSetBase::Node *changed,
      const void *methods)
{
  FoldingSetBase::Node *entry = real_merge_node (table, changed, methods);
  state.mirror.touch (find_in_table (table, entry));
  return entry;
}

HOOK (bool, unlist_node, FoldingSetBase *table, FoldingSetBase::Node *entry)
{
  Node *node = find_in_table (table, entry);
  if (node && node->is_shown)
    {
      state.mirror.touch (node);
      note_change ();
    }
  return real_unlist_node (table, entry);
}

HOOK (void, delete_node, SelectionDAG *dag, SDNode *real)
{
  if (state.stage && *state.stage <= DS_STAGE_LAST_COMBINE && combiner_deletes (real))
    return;
  if (state.stage == DS_STAGE_OPERATIONS)
    operations_finish (real);
  real_delete_node (dag, real);
}

HOOK (void, delete_dead_nodes, SelectionDAG *dag)
{
  if (state.stage == DS_STAGE_VECTORS)
    vectors_finish ();
  real_delete_dead_nodes (dag);
}

static void
replace (SDValue from, SDValue to)
{
  if (!state.stage || !to)
    return;
  Node *successor = state.mirror.find (to.getNode ());
  note_replacement (state.mirror.find (from.getNode ()), successor, successor);
  if (state.stage == DS_STAGE_TYPES)
    types_replace (from, to);
}

HOOK (void, replace_only_value, SelectionDAG *dag, SDValue from, SDValue to)
{
  replace (from, to);
  real_replace_only_value (dag, from, to);
}

HOOK (void, replace_value, SelectionDAG *dag, SDValue from, SDValue to)
{
  replace (from, to);
  real_replace_value (dag, from, to);
}

HOOK (void, replace_by_values, SelectionDAG *dag, SDNode *from, const SDValue *to)
{
  for (unsigned i = 0; i < from->getNumValues (); i++)
    replace (SDValue (from, i), to[i]);
  real_replace_by_values (dag, from, to);
}

HOOK (void, replace_by_node, SelectionDAG *dag, SDNode *from, SDNode *to)
{
  for (unsigned i = 0; i < std::min (from->getNumValues (), to->getNumValues ()); i++)
    replace (SDValue (from, i), SDValue (to, i));
  real_replace_by_node (dag, from, to);
}

HOOK (void, replace_values, SelectionDAG *dag, const SDValue *from, const SDValue *to, unsigned n)
{
  for (unsigned i = 0; i < n; i++)
    replace (from[i], to[i]);
  real_replace_values (dag, from, to, n);
}

/* LLVM changes the node, or else returns the twin that it would become. */
template <typename Update>
static SDNode *
update (SDNode *real, ArrayRef<SDValue> operands, Update run)
{
  if (!state.stage)
    return run ();
  bool is_change = !equal (operands, real->op_values ());
  if (state.stage == DS_STAGE_VECTORS)
    vectors_update (real, operands);
  else if (is_change)
    note_change ();
  SDNode *result = run ();
  if (is_change)
    state.mirror.touch (state.mirror.find (result));
  for (unsigned i = 0; result != real && state.stage == DS_STAGE_TYPES && i < real->getNumValues ();
       i++)
    types_replace (SDValue (real, i), SDValue (result, i));
  if (is_change && result == real && state.stage == DS_STAGE_OPERATIONS)
    operations_update (real);
  return result;
}

HOOK (SDNode *, update_1, SelectionDAG *dag, SDNode *real, SDValue a)
{
  return update (real, a, [&] { return real_update_1 (dag, real, a); });
}

HOOK (SDNode *, update_2, SelectionDAG *dag, SDNode *real, SDValue a, SDValue b)
{
  return update (real, { a, b }, [&] { return real_update_2 (dag, real, a, b); });
}

HOOK (SDNode *, update_3, SelectionDAG *dag, SDNode *real, SDValue a, SDValue b, SDValue c)
{
  return update (real, { a, b, c }, [&] { return real_update_3 (dag, real, a, b, c); });
}

HOOK (SDNode *, update_4, SelectionDAG *dag, SDNode *real, SDValue a, SDValue b, SDValue c,
      SDValue d)
{
  return update (real, { a, b, c, d }, [&] { return real_update_4 (dag, real, a, b, c, d); });
}

HOOK (SDNode *, update_5, SelectionDAG *dag, SDNode *real, SDValue a, SDValue b, SDValue c,
      SDValue d, SDValue e)
{
  return update (real, { a, b, c, d, e }, [&] { return real_update_5 (dag, real, a, b, c, d, e); });
}

HOOK (SDNode *, update_all, SelectionDAG *dag, SDNode *real, ArrayRef<SDValue> operands)
{
  return update (real, operands, [&] { return real_update_all (dag, real, operands); });
}
}

#include "app/helpers/record/recorder.h"

using namespace llvm;

namespace record
{
/* The most nodes that touch_if_changed() looks at. */
static constexpr unsigned MAX_NEARBY = 400;

void
Mirror::clear (SelectionDAG &dag)
{
  this->dag = &dag;
  allocator.DestroyAll ();
  nodes.clear ();
  bridges.clear ();
  touched.clear ();
  listed.clear ();
  root = sent_root = {};
  next_id = n_shown = 0;
}

Node *
Mirror::add (SDNode *real)
{
  Node *&entry = nodes[real];
  if (entry)
    entry->real = nullptr;
  entry = new (allocator.Allocate ()) Node;
  entry->real = real;
  entry->id = next_id++;
  return entry;
}

void
Mirror::touch (Node *node)
{
  if (!node || !node->is_shown || node->is_touched)
    return;
  node->is_touched = true;
  touched.push_back (node);
}

void
Mirror::touch_users (SDNode *real)
{
  for (SDNode *user : real->users ())
    touch (find (user));
}

void
Mirror::touch_if_changed (Node *node, unsigned depth)
{
  SmallVector<std::pair<Node *, unsigned>, 32> nearby = { { node, 0 } };
  for (size_t i = 0; i < nearby.size (); i++)
    {
      auto [next, distance] = nearby[i];
      if (next->is_alive () && next->signature != get_signature (next->real))
        touch (next);
      for (Value operand : next->operands)
        if (distance < depth && nearby.size () < MAX_NEARBY && operand.node->is_sent)
          nearby.push_back ({ operand.node, distance + 1 });
    }
}

void
Mirror::touch_all ()
{
  for (SDNode &real : dag->allnodes ())
    touch (find (&real));
}

Node *
Mirror::add_bridge (uint32_t form, ArrayRef<Value> parts, const Node *like)
{
  Node *bridge = new (allocator.Allocate ()) Node;
  bridge->is_bridge = true;
  bridge->id = next_id++;
  bridge->form = form;
  bridge->parts.assign (parts.begin (), parts.end ());
  bridge->location = like->location;
  bridge->instruction = like->instruction;
  return bridge;
}

void
Mirror::set_bridge (SDValue value, Node *bridge)
{
  bridges[{ find (value.getNode ()), value.getResNo () }] = bridge;
  touch_users (value.getNode ());
}

void
Mirror::remove_bridges ()
{
  bridges.clear ();
}

Value
Mirror::look_through (Value value) const
{
  Node *bridge = bridges.empty () ? nullptr : bridges.lookup ({ value.node, value.result });
  return bridge ? Value{ bridge, 0 } : value;
}

void
Mirror::list (Node *node)
{
  if (!std::exchange (node->is_listed, true))
    listed.push_back (node);
}

void
Mirror::acquire (Node *node)
{
  node->n_uses++;
  if (std::exchange (node->is_shown, true))
    return;
  n_shown++;
  list (node);
  unread.push_back (node);
}

/* Only once all is acquired, so that a node which merely changes users stays. */
void
Mirror::release (Node *node)
{
  released.push_back (node);
}

void
Mirror::read (Node *node)
{
  SmallVector<Value, 8> operands;
  bool is_known = node->form != 0;
  bool has_new_form = false;
  if (node->is_bridge)
    for (Value part : node->parts)
      operands.push_back (look_through (part));
  else if (node->is_alive ())
    {
      for (SDValue operand : node->real->op_values ())
        operands.push_back (look_through (find (operand)));
      uint64_t signature = get_signature (node->real);
      if (std::exchange (node->signature, signature) != signature)
        {
          uint32_t form = describe_node (node->real, *dag);
          has_new_form = std::exchange (node->form, form) != form;
        }
      if (!is_known)
        {
          node->location = describe_location (node->real);
          node->instruction = find_instruction (node->real);
        }
    }
  else
    return;
  if (!has_new_form && operands == node->operands)
    return;

  /* A leaf is part of its users' lines, and selection makes leaves of nodes and nodes of leaves. */
  if (is_known && has_new_form && (operands.empty () || node->operands.empty ()))
    for (SDNode *user : node->real->users ())
      if (Node *shown = find (user); shown && shown->is_shown)
        list (shown);
  for (Value operand : operands)
    acquire (operand.node);
  for (Value operand : node->operands)
    release (operand.node);
  node->operands = std::move (operands);
  list (node);
}

void
Mirror::settle ()
{
  while (!unread.empty ())
    {
      Node *node = unread.back ();
      unread.pop_back ();
      read (node);
    }
  while (!released.empty ())
    {
      Node *node = released.back ();
      released.pop_back ();
      if (--node->n_uses > 0)
        continue;
      node->is_shown = false;
      n_shown--;
      list (node);
      for (Value operand : node->operands)
        release (operand.node);
      node->operands.clear ();
    }
}

void
Mirror::update (SDValue real_root)
{
  for (Node *node : touched)
    {
      node->is_touched = false;
      if (node->is_shown)
        read (node);
    }
  touched.clear ();
  move_use (nullptr, root, find (real_root));
}

void
Mirror::move_use (Node *user, Value from, Value to)
{
  MutableArrayRef<Value> uses = user ? MutableArrayRef<Value> (user->operands) : root;
  for (Value &use : uses)
    if (use == from && !(from == to))
      {
        use = to;
        acquire (to.node);
        if (from.node)
          release (from.node);
        if (user)
          list (user);
      }
  settle ();
}

static bool
is_leaf (const Node *node)
{
  return node->operands.empty () && node->id != 0;
}

static void
append_node (SmallVectorImpl<uint32_t> &words, const Node *node)
{
  words.append ({ node->id, node->form, node->location, node->instruction,
                  static_cast<uint32_t> (node->operands.size ()) });
  for (Value operand : node->operands)
    if (is_leaf (operand.node))
      words.push_back (DS_OPERAND_IS_LEAF | operand.node->form);
    else if (operand.result > 0)
      words.append ({ DS_OPERAND_HAS_RESULT | operand.node->id, operand.result });
    else
      words.push_back (operand.node->id);
}

bool
Mirror::take_change (SmallVectorImpl<uint32_t> &words)
{
  words.append ({ root.node->id, root.result, 0 });
  size_t start = words.size ();
  for (Node *node : listed)
    {
      bool has_line = node->is_shown && (!is_leaf (node) || node == root.node);
      if (std::exchange (node->is_sent, has_line) && !has_line)
        words.push_back (node->id);
    }
  words[start - 1] = words.size () - start;
  for (Node *node : listed)
    {
      node->is_listed = false;
      if (node->is_sent)
        append_node (words, node);
    }
  listed.clear ();
  return !(std::exchange (sent_root, root) == root) || words.size () > start;
}
}

/* The DAG as the stream has told it: the nodes of LLVM's that the root reaches.
 *
 * LLVM changes many things without a word, and comparing all nodes at every step would take
 * quadratic time. So the hooks touch each node that may have changed, and only those are compared.
 */
#pragma once

#include <llvm/CodeGen/SelectionDAG.h>

#include "app/helpers/record/origin.h"
#include "app/helpers/record/output.h"

namespace record
{
struct Node;

struct Value
{
  Node *node = nullptr;
  unsigned result = 0;

  bool
  operator== (Value other) const
  {
    return node == other.node && result == other.result;
  }
};

/* It outlives LLVM's node, whose address is soon used again. */
struct Node
{
  llvm::SDNode *real = nullptr; /* NULL for a bridge, and once the address is another node's. */
  uint32_t id = 0;
  uint32_t form = 0;
  uint32_t location = 0;
  uint32_t instruction = 0;
  uint64_t signature = 0;
  llvm::SmallVector<Value, 3> operands;
  llvm::SmallVector<Value, 0> parts; /* What a bridge's operands are to be. */
  unsigned n_uses = 0;
  bool is_bridge = false;
  bool is_shown = false; /* The root reaches it. */
  bool is_sent = false;  /* It is shown and no leaf, and the stream has said so. */
  bool is_touched = false;
  bool is_listed = false;

  /* Where it was last made or found, and in which step. */
  Stack stack;
  uint64_t stack_step = 0;

  bool
  is_alive () const
  {
    return real && real->getOpcode () != llvm::ISD::DELETED_NODE;
  }
};

class Mirror
{
public:
  /* Starts a block. Nodes are numbered as in a build of LLVM with assertions. */
  void clear (llvm::SelectionDAG &dag);
  Node *add (llvm::SDNode *real);
  /* NULL for a handle. */
  Node *
  find (const llvm::SDNode *real) const
  {
    return nodes.lookup (real);
  }
  Value
  find (llvm::SDValue real) const
  {
    return { find (real.getNode ()), real.getResNo () };
  }

  void touch (Node *node);
  void touch_users (llvm::SDNode *real);
  /* Touches those of @node and its operands, down to @depth, whose flags or accesses changed. */
  void touch_if_changed (Node *node, unsigned depth);
  void touch_all ();
  bool
  has_touched () const
  {
    return !touched.empty ();
  }

  /* A node that LLVM does not have. With no @parts it is a leaf. */
  Node *add_bridge (uint32_t form, llvm::ArrayRef<Value> parts, const Node *like);
  /* Shows the users of @value @bridge in its place, until the bridges are removed. */
  void set_bridge (llvm::SDValue value, Node *bridge);
  void remove_bridges ();

  /* Catches up with the touched nodes and with LLVM's @root. */
  void update (llvm::SDValue root);
  /* Moves one use, whatever LLVM's node has by now. A @user of NULL is the root. */
  void move_use (Node *user, Value from, Value to);
  /* Appends a DsChangeMessage for all since the last. Returns: whether anything changed. */
  bool take_change (llvm::SmallVectorImpl<uint32_t> &words);

  Value
  get_root () const
  {
    return root;
  }
  unsigned
  get_n_shown () const
  {
    return n_shown;
  }

private:
  Value look_through (Value value) const;
  void read (Node *node);
  void acquire (Node *node);
  void release (Node *node);
  void list (Node *node);
  void settle ();

  llvm::SelectionDAG *dag = nullptr;
  llvm::SpecificBumpPtrAllocator<Node> allocator;
  llvm::DenseMap<const llvm::SDNode *, Node *> nodes;
  llvm::DenseMap<std::pair<Node *, unsigned>, Node *> bridges;
  std::vector<Node *> touched, unread, released, listed;
  Value root, sent_root;
  uint32_t next_id = 0;
  unsigned n_shown = 0;
};

/* The id that the stream has for @node, or DS_STREAM_NO_NODE. */
inline uint32_t
get_sent_id (const Node *node)
{
  return node && node->is_sent ? node->id : DS_STREAM_NO_NODE;
}
}

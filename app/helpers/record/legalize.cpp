/* The three legalizers. */
#include "app/helpers/record/recorder.h"

using namespace llvm;

namespace record
{
/* The type legalizer keeps what a value became in side tables, and leaves its users alone until
 * their turn. Meanwhile they are shown a bridge, which rebuilds the old value from the new ones. */
namespace
{
struct Bridges
{
  DenseMap<const Node *, SmallVector<Node *, 2> > by_part;
  DenseMap<std::pair<const Node *, unsigned>, Value> replaced;
} bridges;

/* The id that the type legalizer gives a node that it is done with. */
constexpr int PROCESSED = -3;
}

/* A node that was replaced can come back as a twin, and LLVM then takes its replacement. */
static Value
find_part (SDValue real)
{
  Value part = state.mirror.find (real);
  for (size_t i = 0; real->getNodeId () == PROCESSED && i < bridges.replaced.size (); i++)
    {
      auto found = bridges.replaced.find ({ part.node, part.result });
      if (found == bridges.replaced.end ())
        break;
      part = found->second;
    }
  return part;
}

/* @leaf is the form of a last operand, or NULL. A leaf needs no bridge: its users show it until
 * they are converted. */
static void
build_bridge (SDValue old, const char *opcode, ArrayRef<SDValue> reals, const char *leaf = nullptr)
{
  if (state.stage != DS_STAGE_TYPES || old->getNumOperands () == 0)
    return;
  Mirror &mirror = state.mirror;
  Node *converted = mirror.find (old.getNode ());
  SmallVector<Value, 3> parts;
  for (SDValue real : reals)
    parts.push_back (find_part (real));
  if (leaf)
    parts.push_back ({ mirror.add_bridge (number_form (leaf), {}, converted), 0 });
  uint32_t form = number_form (old.getValueType ().getEVTString () + " = " + opcode + " bridge");
  Node *bridge = mirror.add_bridge (form, parts, converted);
  for (Value part : parts)
    bridges.by_part[part.node].push_back (bridge);
  for (Node *user : bridges.by_part.lookup (converted))
    mirror.touch (user);
  mirror.set_bridge (old, bridge);
  note_replacement (converted, bridge, parts[0].node);
}

void
types_replace (SDValue real_from, SDValue real_to)
{
  Value from = state.mirror.find (real_from);
  Value to = state.mirror.find (real_to);
  if (from == to)
    return;
  bridges.replaced[{ from.node, from.result }] = to;
  for (Node *bridge : bridges.by_part.lookup (from.node))
    if (is_contained (bridge->parts, from))
      {
        std::replace (bridge->parts.begin (), bridge->parts.end (), from, to);
        bridges.by_part[to.node].push_back (bridge);
        state.mirror.touch (bridge);
      }
}

static void
begin_conversion (SDNode *real, const char *action)
{
  if (state.stage != DS_STAGE_TYPES)
    return;
  find_root_handle ();
  finish_step ();
  begin_step (state.mirror.find (real), action);
}

#define HOOK_CONVERSIONS(name, action)                                                             \
  HOOK (void, name##_result, void *legalizer, SDNode *real, unsigned index)                        \
  {                                                                                                \
    begin_conversion (real, action "-result");                                                     \
    real_##name##_result (legalizer, real, index);                                                 \
  }                                                                                                \
  HOOK (bool, name##_operand, void *legalizer, SDNode *real, unsigned index)                       \
  {                                                                                                \
    begin_conversion (real, action "-operand");                                                    \
    return real_##name##_operand (legalizer, real, index);                                         \
  }

HOOK_CONVERSIONS (promote_integer, "promote")
HOOK_CONVERSIONS (expand_integer, "expand")
HOOK_CONVERSIONS (soften_float, "soften")
HOOK_CONVERSIONS (expand_float, "expand")
HOOK_CONVERSIONS (promote_float, "promote")
HOOK_CONVERSIONS (promote_half, "promote")
HOOK_CONVERSIONS (scalarize_vector, "scalarize")
HOOK_CONVERSIONS (split_vector, "split")
HOOK_CONVERSIONS (widen_vector, "widen")

#define HOOK_ONE_PART(name, opcode, leaf)                                                          \
  HOOK (void, name, void *legalizer, SDValue old, SDValue part)                                    \
  {                                                                                                \
    build_bridge (old, opcode, part, leaf);                                                        \
    real_##name (legalizer, old, part);                                                            \
  }
#define HOOK_TWO_PARTS(name, opcode)                                                               \
  HOOK (void, name, void *legalizer, SDValue old, SDValue low, SDValue high)                       \
  {                                                                                                \
    build_bridge (old, opcode, { low, high });                                                     \
    real_##name (legalizer, old, low, high);                                                       \
  }

static constexpr char FIRST_LANE[] = "i64 = Constant<0>";

HOOK_ONE_PART (set_promoted_integer, "truncate", nullptr)
HOOK_ONE_PART (set_softened_float, "bitcast", nullptr)
HOOK_ONE_PART (set_promoted_float, "fp_round", "i32 = TargetConstant<0>")
HOOK_ONE_PART (set_promoted_half, "bitcast", nullptr)
HOOK_ONE_PART (set_scalarized_vector, "BUILD_VECTOR", nullptr)
HOOK_ONE_PART (set_widened_vector, "extract_subvector", FIRST_LANE)
HOOK_TWO_PARTS (set_expanded_integer, "build_pair")
HOOK_TWO_PARTS (set_expanded_float, "build_pair")
HOOK_TWO_PARTS (set_split_vector, "concat_vectors")

/* Looks up what the only operand of @holder was widened to. */
SDValue get_widened_operand (void *legalizer, SDNode *holder,
                             unsigned index) asm(SYMBOL_get_widened_operand);

/* This one notes its results out of the linker's reach. Those that still have users are widened. */
HOOK (bool, widen_by_target, void *legalizer, SDNode *real, EVT type)
{
  bool is_done = real_widen_by_target (legalizer, real, type);
  for (unsigned i = 0; is_done && state.stage && i < real->getNumValues (); i++)
    {
      SDValue old (real, i);
      if (!bridges.replaced.contains ({ state.mirror.find (real), i }) && !old.use_empty ())
        {
          SDValue wide;
          {
            HandleSDNode holder (old);
            wide = get_widened_operand (legalizer, &holder, 0);
          }
          build_bridge (old, "extract_subvector", wide, FIRST_LANE);
        }
    }
  return is_done;
}

HOOK (bool, legalize_types, SelectionDAG *dag)
{
  RecordedPass pass (DS_STAGE_TYPES);
  bridges = Bridges ();
  return real_legalize_types (dag);
}

/* The vector legalizer too keeps its results aside, and each shows only when a user is updated. So
 * the moved uses are gathered by the node that they left, and sent as its step when all are known.
 */
namespace
{
struct Move
{
  Node *user;
  Value from, to;
};

struct Conversion
{
  Node *node;
  uint32_t origin = 0;
  SmallVector<Move, 2> moves;
};

struct Vectors
{
  std::vector<Conversion> conversions;
  DenseMap<const Node *, size_t> places;
} vectors;
}

static void
note_move (Node *user, Value from, Value to)
{
  auto place = vectors.places.find (from.node);
  if (!(from == to) && place != vectors.places.end ())
    vectors.conversions[place->second].moves.push_back ({ user, from, to });
}

/* Each node is updated just before it is converted. */
void
vectors_update (SDNode *real, ArrayRef<SDValue> operands)
{
  Mirror &mirror = state.mirror;
  Node *node = mirror.find (real);
  for (unsigned i = 0; i < operands.size (); i++)
    note_move (node, mirror.find (real->getOperand (i)), mirror.find (operands[i]));
  if (vectors.places.try_emplace (node, vectors.conversions.size ()).second)
    vectors.conversions.push_back ({ node });
  note_progress ();
}

void
vectors_make_node ()
{
  if (!vectors.conversions.empty () && !vectors.conversions.back ().origin)
    vectors.conversions.back ().origin = number_origin (capture_stack ());
}

void
vectors_finish ()
{
  Mirror &mirror = state.mirror;
  note_move (nullptr, mirror.get_root (), mirror.find (state.isel->CurDAG->getRoot ()));
  for (const Conversion &conversion : vectors.conversions)
    {
      if (conversion.moves.empty () || !conversion.node->is_shown)
        continue;
      for (Move move : conversion.moves)
        mirror.move_use (move.user, move.from, move.to);
      const Move *first = min_element (
          conversion.moves, [] (Move a, Move b) { return a.from.result < b.from.result; });
      send_step ({ .action = number_text ("legalize"),
                   .origin = conversion.origin,
                   .counter = DS_STREAM_NO_COUNTER },
                 conversion.node, first->to.node);
    }
  vectors = Vectors ();
}

HOOK (bool, legalize_vectors, SelectionDAG *dag)
{
  RecordedPass pass (DS_STAGE_VECTORS);
  return real_legalize_vectors (dag);
}

/* Nothing tells when the operation legalizer turns to a node, but it deletes the node as soon as it
 * has replaced it. */
void
operations_finish (SDNode *real)
{
  Node *node = state.mirror.find (real);
  if (!has_replaced (node))
    return;
  begin_step (node, "legalize");
  finish_step ();
}

/* A value that is changed in place stays the same value, so that is a whole step. A change to a
 * branch can be half of one. */
void
operations_update (SDNode *real)
{
  if (has_replaced (nullptr) || real->getOperand (0).getValueType () == MVT::Other)
    return;
  begin_step (state.mirror.find (real), "legalize");
  finish_step ();
}

HOOK (void, legalize, SelectionDAG *dag)
{
  RecordedPass pass (DS_STAGE_OPERATIONS);
  real_legalize (dag);
  if (state.stage)
    begin_step (nullptr, "legalize");
}
}

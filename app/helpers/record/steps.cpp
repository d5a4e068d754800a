/* Functions, blocks, passes and steps; and selection, which needs no more than those. */
#include "app/helpers/record/recorder.h"

#include <llvm/CodeGen/FunctionLoweringInfo.h>

using namespace llvm;

namespace record
{
/* How far down from the visited node LLVM drops flags: SelectionDAG::MaxRecursionDepth, and one. */
static constexpr unsigned FLAG_DEPTH = 7;

State state;
Settings settings;

namespace
{
struct Replacement
{
  Node *from;
  Node *to;
  Stack stack;
};

struct Step
{
  uint64_t serial = 1;
  const char *action = nullptr; /* NULL between steps. */
  Node *node = nullptr;
  uint32_t counter = DS_STREAM_NO_COUNTER;
  SmallVector<Replacement, 4> replacements;
  Stack first_change;
} step;

bool is_in_block;
}

static SDValue
get_root ()
{
  return state.root_handle ? state.root_handle->getValue () : state.isel->CurDAG->getRoot ();
}

void
find_root_handle ()
{
  if (state.root_handle)
    return;
  for (SDNode *user : state.mirror.get_root ().node->real->users ())
    if (user->getOpcode () == ISD::HANDLENODE)
      state.root_handle = static_cast<HandleSDNode *> (user);
}

void
begin_step (Node *node, const char *action, uint32_t counter)
{
  step.node = node;
  step.action = action;
  step.counter = counter;
}

void
note_new_node (Node *node)
{
  if (state.stage == DS_STAGE_VECTORS)
    vectors_make_node ();
  else if (state.stage != DS_STAGE_SELECTION)
    {
      node->stack = capture_stack ();
      node->stack_step = step.serial;
    }
}

void
note_change ()
{
  if (step.first_change.length == 0)
    step.first_change = capture_stack ();
}

void
note_replacement (Node *from, Node *to, const Node *maker)
{
  note_change ();
  if (from && to && from != to)
    step.replacements.push_back (
        { from, to, maker->stack_step == step.serial ? maker->stack : step.first_change });
}

static const Replacement *
find_replacement (const Node *node)
{
  auto *found = find_if (step.replacements, [&] (Replacement one) { return one.from == node; });
  return found == step.replacements.end () ? nullptr : found;
}

bool
has_replaced (const Node *node)
{
  return node ? find_replacement (node) != nullptr : !step.replacements.empty ();
}

/* Folds that fail make nodes too, so the one that counts is the one that made the replacement. */
static Stack
choose_stack (const Replacement *own)
{
  if (own)
    return own->stack;
  if (!step.replacements.empty ())
    return step.replacements.front ().stack;
  if (step.first_change.length > 0)
    return step.first_change;
  return step.node && step.node->stack_step == step.serial ? step.node->stack : Stack{};
}

static bool
send_change (DsStepMessage message, Node *node, Node *replacement, Stack stack)
{
  static SmallVector<uint32_t, 0> words;
  words.clear ();
  message.node = get_sent_id (node);
  if (!state.mirror.take_change (words))
    return false;
  message.replacement = get_sent_id (replacement);
  if (!message.origin)
    message.origin = number_origin (stack);
  send_visits ();
  send (DS_MESSAGE_STEP, message, words);
  note_progress ();
  return true;
}

bool
send_step (DsStepMessage step, Node *node, Node *replacement)
{
  return send_change (step, node, replacement, {});
}

static uint32_t
number_action (const char *action)
{
  static DenseMap<const char *, uint32_t> known;
  uint32_t &number = known[action];
  if (!number)
    number = number_text (action);
  return number;
}

bool
finish_step ()
{
  if (!step.action)
    return false;
  bool is_busy = step.first_change.length > 0;
  if (step.node && step.node->is_shown)
    state.mirror.touch_if_changed (
        step.node, is_busy && step.counter != DS_STREAM_NO_COUNTER ? FLAG_DEPTH : 1);
  bool is_sent = false;
  if (is_busy || state.mirror.has_touched ())
    {
      const Replacement *own = find_replacement (step.node);
      state.mirror.update (get_root ());
      DsStepMessage message = { .action = number_action (step.action), .counter = step.counter };
      is_sent = send_change (message, step.node, own ? own->to : nullptr, choose_stack (own));
    }
  step.serial++;
  step.action = nullptr;
  step.replacements.clear ();
  step.first_change = {};
  forget_stacks ();
  return is_sent;
}

static void
begin_block ()
{
  const MachineBasicBlock &block = *state.isel->FuncInfo->MBB;
  const BasicBlock *source = block.getBasicBlock ();
  DsBlockMessage message = { .number = static_cast<uint32_t> (block.getNumber ()),
                             .name = number_text (source ? source->getName () : "") };
  if (state.is_wanted)
    begin_block_code (message);
  send (DS_MESSAGE_BLOCK, message);
  is_in_block = true;
  state.n_blocks++;
  if (!state.is_wanted)
    return;
  SmallVector<uint32_t, 256> words;
  state.mirror.update (get_root ());
  state.mirror.take_change (words);
  send_words (DS_MESSAGE_FIRST_DAG, words);
}

void
begin_pass (DsStreamStage stage, const void *stack_base)
{
  note_progress ();
  set_stack_base (stack_base);
  if (settings.mode == Mode::ASSEMBLY || (settings.mode == Mode::FIRST_DAGS && is_in_block))
    return;
  if (!is_in_block)
    begin_block ();
  send (DS_MESSAGE_PASS, DsPassMessage{ stage, state.mirror.get_n_shown () });
  if (settings.mode == Mode::FIRST_DAGS && state.is_wanted)
    finish_facts ();
  if (settings.mode == Mode::STEPS && state.is_wanted)
    state.stage = stage;
}

/* Whatever the hooks missed is a step of its own, so the pass ends with LLVM's very DAG. */
void
end_pass ()
{
  state.root_handle = nullptr;
  if (state.stage)
    {
      finish_step ();
      state.mirror.remove_bridges ();
      state.mirror.touch_all ();
      begin_step (nullptr, "catch-up");
      finish_step ();
      send_visits ();
    }
  state.stage.reset ();
  set_stack_base (nullptr);
  note_progress ();
}

RecordedPass::RecordedPass (DsStreamStage stage) { begin_pass (stage, this); }

RecordedPass::~RecordedPass () { end_pass (); }

HOOK (void, clear, SelectionDAG *dag)
{
  if (std::exchange (is_in_block, false))
    {
      if (state.is_wanted && settings.mode == Mode::STEPS)
        finish_facts ();
      finish_block_code ();
      if (state.n_blocks == 1)
        flush_output ();
    }
  state.mirror.clear (*dag);
  real_clear (dag);
}

/* The three virtual methods of selection are called from the file that defines their caller, where
 * the linker cannot step in. So the target's object gets a changed copy of its virtual table. */
namespace
{
class SelectionHooks
{
public:
  explicit SelectionHooks (SelectionDAGISel *isel) : pointer (*reinterpret_cast<void ***> (isel))
  {
    real = pointer;
    std::copy_n (real - N_BEFORE, std::size (table), table);
    pointer = table + N_BEFORE;
    pointer[get_slot (&SelectionDAGISel::PreprocessISelDAG)] = reinterpret_cast<void *> (prepare);
    pointer[get_slot (&SelectionDAGISel::Select)] = reinterpret_cast<void *> (select);
    pointer[get_slot (&SelectionDAGISel::PostprocessISelDAG)] = reinterpret_cast<void *> (polish);
  }
  ~SelectionHooks () { pointer = real; }

private:
  static constexpr size_t N_BEFORE = 2; /* The type's offset and information. */
  static constexpr size_t MAX_METHODS = 64;
  static inline void **real;
  void **&pointer;
  void *table[N_BEFORE + MAX_METHODS];

  /* A pointer to a virtual method starts with its offset in the table, plus 1 on most hosts. */
  template <typename Method>
  static size_t
  get_slot (Method method)
  {
    uintptr_t offset = 0;
    memcpy (&offset, &method, sizeof offset);
    return offset / sizeof (void *);
  }

  template <typename... Arguments>
  static void
  run (const char *action, Node *node, void (SelectionDAGISel::*method) (Arguments...),
       Arguments... arguments)
  {
    if (state.stage)
      {
        set_stack_base (&action);
        begin_step (node, action);
      }
    reinterpret_cast<void (*) (SelectionDAGISel *, Arguments...)> (real[get_slot (method)]) (
        state.isel, arguments...);
    if (state.stage)
      finish_step ();
    set_stack_base (nullptr);
  }

  static void
  prepare (SelectionDAGISel *)
  {
    begin_pass (DS_STAGE_SELECTION, nullptr);
    run ("prepare", nullptr, &SelectionDAGISel::PreprocessISelDAG);
  }

  static void
  select (SelectionDAGISel *, SDNode *real_node)
  {
    if (state.stage)
      find_root_handle ();
    run ("select", state.mirror.find (real_node), &SelectionDAGISel::Select, real_node);
  }

  static void
  polish (SelectionDAGISel *)
  {
    state.root_handle = nullptr;
    run ("peephole", nullptr, &SelectionDAGISel::PostprocessISelDAG);
    end_pass ();
  }
};
}

HOOK (bool, select_function, SelectionDAGISel *isel, MachineFunction &function)
{
  state.isel = isel;
  state.is_wanted = settings.mode != Mode::ASSEMBLY
                    && (!settings.wanted || settings.wanted->contains (function.getName ()));
  state.n_functions++;
  send_function (function, state.is_wanted ? begin_function_code (function.getFunction ()) : "");

  SelectionDAG &dag = *isel->CurDAG;
  state.mirror.clear (dag);
  state.mirror.add (dag.getEntryNode ().getNode ());
  auto listener = state.is_wanted ? listen (dag) : nullptr;
  SelectionHooks hooks (isel);
  bool changed = real_select_function (isel, function);
  state.isel = nullptr;
  flush_output ();
  return changed;
}
}

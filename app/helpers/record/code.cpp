/* Links nodes with the IR that they come from and the assembly that they become. */
#include "app/helpers/record/recorder.h"

#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/AsmPrinterHandler.h>
#include <llvm/CodeGen/FunctionLoweringInfo.h>
#include <llvm/CodeGen/MachineFunctionPass.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;

namespace record
{
SmallString<0> assembly;

namespace
{
/* Where an instruction comes from: a node of a block, or else a pass. */
struct Source
{
  uint32_t block = UINT32_MAX;
  uint32_t node = DS_STREAM_NO_NODE;
  const Pass *pass = nullptr;
};

/* Some targets select all functions before they print any. */
struct Selected
{
  uint32_t number = 0;
  DenseMap<const MachineInstr *, Source> sources;
  DenseMap<const MachineBasicBlock *, uint32_t> blocks;
};

std::map<const MachineFunction *, Selected> selected;
const Pass *running_pass;
std::optional<uint32_t> emitting_node;
std::vector<uint32_t> schedule;

/* Instructions count from 1. LLVM's nodes know theirs by an order of the builder's. */
DenseMap<const Instruction *, uint32_t> instruction_numbers;
DenseMap<unsigned, uint32_t> instructions_by_order;
uint32_t building;
uint32_t last_built;

std::vector<DsSpanMessage> spans;
size_t n_sent;
}

std::string
begin_function_code (const Function &function)
{
  instruction_numbers.clear ();
  instructions_by_order.clear ();
  uint32_t count = 0;
  for (const Instruction &instruction : instructions (function))
    instruction_numbers[&instruction] = ++count;
  if (settings.mode == Mode::STEPS)
    (selected[state.isel->MF] = Selected ()).number = state.n_functions;
  std::string text = print_to_string ([&] (raw_ostream &out) {
    static_cast<const llvm::Value &> (function).print (out, get_slots ());
  });
  /* Printing drops the numbers of unnamed values, and only another function brings them back. */
  static const Function *other =
      Function::Create (function.getFunctionType (), GlobalValue::ExternalLinkage);
  get_slots ().incorporateFunction (*other);
  return text;
}

HOOK (void, build, void *builder, const Instruction &instruction)
{
  last_built = building = state.is_wanted ? instruction_numbers.lookup (&instruction) : 0;
  real_build (builder, instruction);
  building = 0;
}

void
note_instruction_order (const SDNode *real)
{
  if (building && real->getIROrder ())
    instructions_by_order.try_emplace (real->getIROrder (), building);
}

uint32_t
find_instruction (const SDNode *real)
{
  return real->getNumOperands () > 0 ? instructions_by_order.lookup (real->getIROrder ()) : 0;
}

/* A switch or a compound condition makes more blocks, which have only that for their IR. */
void
begin_block_code (DsBlockMessage &message)
{
  const BasicBlock *source = state.isel->FuncInfo->MBB->getBasicBlock ();
  bool is_whole = std::exchange (last_built, 0) != 0;
  uint32_t last = source ? instruction_numbers.lookup (&source->back ()) : 0;
  uint32_t first = source && is_whole ? instruction_numbers.lookup (&source->front ()) : last;
  if (first > 0 && last > 0)
    {
      message.first_instruction = first - 1;
      message.n_instructions = last - first + 1;
    }
  if (auto function = selected.find (state.isel->MF); function != selected.end ())
    function->second.blocks[state.isel->FuncInfo->MBB] = state.n_blocks;
}

void
finish_block_code ()
{
  send_words (DS_MESSAGE_SCHEDULE, schedule);
  schedule.clear ();
  SmallVector<uint32_t, 4> successors;
  for (const MachineBasicBlock *successor : state.isel->FuncInfo->MBB->successors ())
    successors.push_back (successor->getNumber ());
  send_words (DS_MESSAGE_END_OF_BLOCK, successors);
}

/* A leaf has no id, so its instruction counts as its user's. */
static void
begin_emitting (SDNode *real)
{
  if (!state.is_wanted || settings.mode != Mode::STEPS)
    return;
  emitting_node = get_sent_id (state.mirror.find (real));
  if (emitting_node != DS_STREAM_NO_NODE)
    schedule.push_back (*emitting_node);
  else if (!real->use_empty ())
    emitting_node = get_sent_id (state.mirror.find (*real->user_begin ()));
}

HOOK (void, emit_machine_node, void *emitter, SDNode *real, bool is_clone, bool is_cloned,
      void *registers)
{
  begin_emitting (real);
  real_emit_machine_node (emitter, real, is_clone, is_cloned, registers);
  emitting_node.reset ();
}

HOOK (void, emit_special_node, void *emitter, SDNode *real, bool is_clone, bool is_cloned,
      void *registers)
{
  begin_emitting (real);
  real_emit_special_node (emitter, real, is_clone, is_cloned, registers);
  emitting_node.reset ();
}

HOOK (bool, run_machine_pass, MachineFunctionPass *pass, Function &function)
{
  running_pass = pass;
  return real_run_machine_pass (pass, function);
}

static DenseMap<const MachineInstr *, Source> *
get_sources (const MachineFunction *function)
{
  auto found = selected.find (function);
  return found == selected.end () ? nullptr : &found->second.sources;
}

/* A DebugLoc is passed by its address. */
HOOK (MachineInstr *, make_instruction, MachineFunction *function, const void *kind, void *location,
      bool is_bare)
{
  MachineInstr *made = real_make_instruction (function, kind, location, is_bare);
  if (auto *sources = get_sources (function))
    (*sources)[made] = emitting_node ? Source{ state.n_blocks - 1, *emitting_node }
                                     : Source{ .pass = running_pass };
  return made;
}

HOOK (MachineInstr *, clone_instruction, MachineFunction *function, const MachineInstr *original)
{
  MachineInstr *made = real_clone_instruction (function, original);
  if (auto *sources = get_sources (function))
    {
      Source source = sources->lookup (original);
      (*sources)[made] = source;
    }
  return made;
}

HOOK (void, delete_instruction, MachineFunction *function, MachineInstr *instruction)
{
  if (auto *sources = get_sources (function))
    sources->erase (instruction);
  real_delete_instruction (function, instruction);
}

static StringRef
name_maker (const MachineInstr &instruction, const Source &source)
{
  const TargetInstrInfo *kinds = instruction.getMF ()->getSubtarget ().getInstrInfo ();
  if (instruction.getFlag (MachineInstr::FrameSetup))
    return "prologue";
  if (instruction.getFlag (MachineInstr::FrameDestroy))
    return "epilogue";
  if (instruction.getSpillSize (kinds) || instruction.getFoldedSpillSize (kinds))
    return "spill";
  if (instruction.getRestoreSize (kinds) || instruction.getFoldedRestoreSize (kinds))
    return "reload";
  return source.pass ? source.pass->getPassName () : "a later pass";
}

namespace
{
struct SpanFinder : AsmPrinterHandler
{
  Selected *function = nullptr;
  uint32_t last_block = 0;
  std::optional<DsSpanMessage> span;

  void
  beginFunction (const MachineFunction *next) override
  {
    auto found = selected.find (next);
    function = found == selected.end () || found->second.blocks.empty () ? nullptr : &found->second;
    if (function)
      last_block = *min_element (make_second_range (function->blocks));
  }

  /* A block that a later pass made counts as part of the one before it. */
  void
  beginInstruction (const MachineInstr *instruction) override
  {
    span.reset ();
    if (!function || instruction->isMetaInstruction ())
      return;
    last_block = function->blocks.lookup_or (instruction->getParent (), last_block);
    const MachineInstr *first =
        instruction->isBundle () ? instruction->getNextNode () : instruction;
    Source source = function->sources.lookup (first ? first : instruction);
    bool has_node = source.block != UINT32_MAX;
    span = { .start = static_cast<uint32_t> (assembly.size () - n_sent),
             .block = has_node ? source.block : last_block,
             .node = source.node,
             .made_by = has_node ? 0 : number_text (name_maker (*instruction, source)) };
  }

  void
  endInstruction () override
  {
    if (!span)
      return;
    span->end = assembly.size () - n_sent;
    spans.push_back (*span);
  }

  void
  endFunction (const MachineFunction *) override
  {
  }

  void
  endModule () override
  {
  }
};
}

static void
send_assembly (uint32_t function)
{
  ArrayRef<uint32_t> words (reinterpret_cast<const uint32_t *> (spans.data ()),
                            spans.size () * sizeof spans[0] / sizeof (uint32_t));
  send (DS_MESSAGE_ASSEMBLY, DsAssemblyMessage{ function, static_cast<uint32_t> (spans.size ()) },
        words, assembly.substr (n_sent));
  n_sent = assembly.size ();
  spans.clear ();
}

HOOK (void, print_function, AsmPrinter *printer)
{
  static bool is_watched;
  if (!std::exchange (is_watched, true))
    printer->addAsmPrinterHandler (std::make_unique<SpanFinder> ());
  real_print_function (printer);
  auto function = selected.find (printer->MF);
  if (function == selected.end ())
    return;
  send_assembly (function->second.number);
  flush_output ();
  selected.erase (function);
  if (settings.wanted && settings.wanted->erase (printer->MF->getName ())
      && settings.wanted->empty ())
    finish ();
}

/* Freeing the module would only take time. */
void
finish ()
{
  send_assembly (0);
  send_words (DS_MESSAGE_DONE, {});
  flush_output ();
  _Exit (EXIT_SUCCESS);
}
}

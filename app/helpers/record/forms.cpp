/* Nodes as text. It is LLVM's own, but where that is lossy, is an address, or would not read back.
 */
#include "app/helpers/record/recorder.h"

#include <llvm/CodeGen/MachineConstantPool.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/MC/MCSymbol.h>
#include <llvm/Support/Format.h>

using namespace llvm;

namespace record
{
static bool is_describing;

ModuleSlotTracker &
get_slots ()
{
  const Function &function = state.isel->MF->getFunction ();
  static ModuleSlotTracker *slots = new ModuleSlotTracker (function.getParent (), false);
  slots->incorporateFunction (function);
  return *slots;
}

/* LLVM would number the whole module anew for each memory operand. */
HOOK (void, print_memory, const MachineMemOperand *memory, raw_ostream &out,
      ModuleSlotTracker &slots, void *scopes, const void *context, const void *frame,
      const void *instructions)
{
  real_print_memory (memory, out, is_describing ? get_slots () : slots, scopes, context, frame,
                     instructions);
}

static uint64_t
mix (uint64_t hash, uint64_t word)
{
  hash = (hash ^ word) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

static uint64_t
mix (uint64_t hash, const void *pointer)
{
  return mix (hash, reinterpret_cast<uintptr_t> (pointer));
}

static uint64_t
get_opcode_and_flags (const SDNode *real)
{
  auto flags = bit_cast<uint32_t> (real->getFlags ());
  return uint64_t (real->getOpcode ()) << 32 | uint64_t (flags) << 1 | real->isDivergent ();
}

static ArrayRef<MachineMemOperand *>
get_machine_accesses (const SDNode *real)
{
  auto *machine = dyn_cast<MachineSDNode> (real);
  return machine ? machine->memoperands () : ArrayRef<MachineMemOperand *> ();
}

static uint64_t
mix_access (uint64_t hash, const MachineMemOperand *access)
{
  hash = mix (hash, access->getBaseAlign ().value () << 16 | access->getFlags ());
  return mix (mix (mix (hash, access), access->getRanges ()), access->getAAInfo ().TBAA);
}

uint64_t
get_signature (const SDNode *real)
{
  uint64_t hash = mix (mix (1, get_opcode_and_flags (real)), real->getVTList ().VTs);
  for (const MachineMemOperand *access : get_machine_accesses (real))
    hash = mix_access (hash, access);
  if (auto *memory = dyn_cast<MemSDNode> (real); memory && !real->isMachineOpcode ())
    hash = mix_access (hash, memory->getMemOperand ());
  return hash;
}

/* Quotes and brackets must pair up for a line to read back. */
static void
print_escaped (raw_ostream &out, StringRef text, StringRef special)
{
  for (unsigned char c : text)
    if (c < ' ' || c == '\\' || special.contains (c))
      out << '\\' << hexdigit (c >> 4) << hexdigit (c & 15);
    else
      out << c;
}

static std::string
describe_block (const MachineBasicBlock &block)
{
  return print_to_string ([&] (raw_ostream &out) {
    const BasicBlock *source = block.getBasicBlock ();
    out << '<';
    print_escaped (out, source ? source->getName () : "", "'\"<>()[]{}");
    out << " %bb." << block.getNumber () << '>';
  });
}

static void
print_float (raw_ostream &out, const APFloat &value)
{
  bool is_double = &value.getSemantics () == &APFloat::IEEEdouble ();
  if (value.isFinite () && (is_double || &value.getSemantics () == &APFloat::IEEEsingle ()))
    for (int digits = 6; digits <= 16; digits++)
      {
        char text[32];
        snprintf (text, sizeof text, "%.*e", digits, value.convertToDouble ());
        if (APFloat (value.getSemantics (), text).bitwiseIsEqual (value))
          {
            out << '<' << text << '>';
            return;
          }
      }
  out << "<APFloat(" << toString (value.bitcastToAPInt (), 10, false) << ")>";
}

/* A number in place of each address, so that two recordings are the same. */
static void
print_without_addresses (raw_ostream &out, StringRef text)
{
  static StringMap<unsigned> numbers;
  for (size_t at; (at = text.find ("<0x")) != StringRef::npos;)
    {
      StringRef address = text.substr (at + 3).take_while (isHexDigit);
      out << text.take_front (at) << "<#"
          << numbers.try_emplace (address, numbers.size ()).first->second;
      text = text.drop_front (at + 3 + address.size ());
    }
  for (char c : text)
    out << (c == '\n' ? ' ' : c);
}

static void
print_details (raw_ostream &out, const SDNode *real, const SelectionDAG &dag)
{
  if (auto *number = dyn_cast<ConstantFPSDNode> (real))
    print_float (out, number->getValueAPF ());
  else if (auto *block = dyn_cast<BasicBlockSDNode> (real))
    out << describe_block (*block->getBasicBlock ());
  else if (auto *label = dyn_cast<MCSymbolSDNode> (real))
    {
      print_escaped (out << '\'', label->getMCSymbol ()->getName (), "'");
      out << '\'';
    }
  else if (auto *symbol = dyn_cast<ExternalSymbolSDNode> (real))
    {
      print_escaped (out << '\'', symbol->getSymbol (), "'");
      out << '\'';
      if (symbol->getTargetFlags ())
        out << " [TF=" << symbol->getTargetFlags () << ']';
    }
  else
    {
      SmallString<256> text;
      raw_svector_ostream details (text);
      is_describing = true;
      real->print_details (details, &dag);
      is_describing = false;
      if (text.find ("<0x") == StringRef::npos && text.find ('\n') == StringRef::npos)
        out << text;
      else
        print_without_addresses (out, text);
    }
}

static uint32_t
print_node (const SDNode *real, const SelectionDAG &dag)
{
  SmallString<256> text;
  raw_svector_ostream out (text);
  real->print_types (out, &dag);
  out << " = " << real->getOperationName (&dag);
  print_details (out, real, dag);
  if (real->isDivergent () && real->getNumOperands () > 0)
    out << " # D:1";
  return number_form (text);
}

/* What a common node prints besides its opcode, flags and types. */
static std::optional<uint64_t>
get_short_detail (const SDNode *real)
{
  if (real->isMachineOpcode ())
    return get_machine_accesses (real).empty () ? std::optional<uint64_t> (0) : std::nullopt;
  if (auto *constant = dyn_cast<ConstantSDNode> (real))
    return constant->isOpaque () || constant->getAPIntValue ().getBitWidth () > 64
               ? std::nullopt
               : std::optional (constant->getZExtValue ());
  if (auto *name = dyn_cast<RegisterSDNode> (real))
    return name->getReg ().id ();
  if (auto *condition = dyn_cast<CondCodeSDNode> (real))
    return condition->get ();
  if (real->isUndef () || real->getOpcode () == ISD::EntryToken)
    return 0;
  if (real->getNumOperands () == 0 || real->getOpcode () == ISD::INTRINSIC_WO_CHAIN
      || real->getOpcode () == ISD::INTRINSIC_W_CHAIN || real->getOpcode () == ISD::INTRINSIC_VOID
      || isa<MemSDNode, ShuffleVectorSDNode, AddrSpaceCastSDNode, AssertAlignSDNode,
             LifetimeSDNode> (real))
    return std::nullopt;
  return 0;
}

static uint32_t
find_form (const SDNode *real, const SelectionDAG &dag)
{
  static DenseMap<std::tuple<uint64_t, const EVT *, uint64_t>, uint32_t> known;
  std::optional<uint64_t> detail = get_short_detail (real);
  if (!detail)
    return print_node (real, dag);
  uint32_t &form = known[{ get_opcode_and_flags (real), real->getVTList ().VTs, *detail }];
  if (!form)
    form = print_node (real, dag);
  return form;
}

uint32_t
describe_node (const SDNode *real, const SelectionDAG &dag)
{
  uint32_t form = find_form (real, dag);
  if (real->getNumOperands () == 0)
    note_leaf (real, form);
  else if (auto *access = dyn_cast<LoadSDNode> (real); access && access->getRanges ())
    note_range (access);
  return form;
}

uint32_t
describe_location (const SDNode *real)
{
  static DenseMap<const DILocation *, uint32_t> known;
  const DebugLoc &location = real->getDebugLoc ();
  if (!location || location.getLine () == 0 || real->getNumOperands () == 0)
    return 0;
  uint32_t &text = known[location.get ()];
  if (!text)
    text = number_text (print_to_string ([&] (raw_ostream &out) { location.print (out); }));
  return text;
}
}

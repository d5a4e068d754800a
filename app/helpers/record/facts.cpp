/* What LLVM knows and its DAGs do not show, as the lines of core/trace/facts.h. A block gets the
 * facts about what its nodes name. */
#include "app/helpers/record/recorder.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/CodeGen/FunctionLoweringInfo.h>
#include <llvm/CodeGen/MIRFormatter.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/MachineJumpTableInfo.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Target/TargetMachine.h>

using namespace llvm;

namespace record
{
static constexpr uint64_t MAX_CONSTANT_BYTES = 4096;
static constexpr unsigned MAX_KNOWN_BITS = 128;

/* Those of this block, each with the form of a leaf that names it. */
static SmallSetVector<std::pair<int, uint32_t>, 8> stack_objects;
static SmallSetVector<std::pair<Register, uint32_t>, 16> registers;
static DenseSet<std::tuple<const void *, uint64_t, const void *, uint64_t> > said;
/* The IR's value in each virtual register of the function, where it has debug information. */
static DenseMap<Register, const llvm::Value *> register_values;
static size_t n_values_seen;

static void
print_function_facts (raw_ostream &out, const MachineFunction &function)
{
  static constexpr const char *booleans[] = { "low-bit", "one", "all-ones" };
  const TargetLowering &lowering = *function.getSubtarget ().getTargetLowering ();
  const TargetMachine &machine = function.getTarget ();
  out << "known\tfloats\tflags\tobjects\tfast-math\tbits\taliases"
      << "\ntriple\t" << machine.getTargetTriple ().str () << "\nbyte-order\t"
      << (function.getDataLayout ().isBigEndian () ? "big" : "little") << "\npointer-bits\t"
      << function.getDataLayout ().getPointerSizeInBits () << "\nbooleans\t"
      << booleans[lowering.getBooleanContents (false, false)] << '\t'
      << booleans[lowering.getBooleanContents (false, true)] << '\t'
      << booleans[lowering.getBooleanContents (true, false)] << "\nrelease\t" << LLVM_VERSION_MAJOR;

  std::string flags = machine.Options.AllowFPOpFusion == FPOpFusion::Fast ? "\tcontract" : "";
  for (auto [attribute, flag] :
       { std::pair ("no-nans-fp-math", "\tnnan"), std::pair ("no-infs-fp-math", "\tninf"),
         std::pair ("no-signed-zeros-fp-math", "\tnsz") })
    if (function.getFunction ().getFnAttribute (attribute).getValueAsString () == "true")
      flags += flag;
  if (!flags.empty ())
    out << "\nfast-math" << flags;
}

void
send_function (const MachineFunction &function, StringRef ir)
{
  DsFunctionMessage message = {
    .name = number_text (get_plain_name (function.getName ().str ())),
    .triple = number_text (function.getTarget ().getTargetTriple ().str ()),
    .cpu = number_text (function.getSubtarget ().getCPU ()),
    .features = number_text (function.getSubtarget ().getFeatureString ()),
    .facts = number_text (
        print_to_string ([&] (raw_ostream &out) { print_function_facts (out, function); })),
    .is_big_endian = function.getDataLayout ().isBigEndian (),
    .is_recorded = state.is_wanted,
    .uses_fast_isel = function.getTarget ().Options.EnableFastISel,
  };
  send (DS_MESSAGE_FUNCTION, message, {}, ir);
  register_values.clear ();
  n_values_seen = 0;
}

static bool
is_news (const void *a, uint64_t b = 0, const void *c = nullptr, uint64_t d = 0)
{
  return said.insert ({ a, b, c, d }).second;
}

template <typename Printer>
static void
send_fact (Printer print)
{
  send_words (DS_MESSAGE_FACT, number_text (print_to_string (print)));
}

static uint64_t
get_size (Type *type)
{
  return type->isSized () && !type->isScalableTy ()
             ? state.isel->MF->getDataLayout ().getTypeAllocSize (type).getFixedValue ()
             : 0;
}

using Bytes = std::vector<int>;
static constexpr int UNDEFINED = -1;

static void
write_number (const APInt &number, uint64_t size, uint64_t offset, Bytes &bytes)
{
  APInt bits = number.zext (8 * size);
  bool is_big_endian = state.isel->MF->getDataLayout ().isBigEndian ();
  for (uint64_t i = 0; i < size && offset + i < bytes.size (); i++)
    bytes[offset + i] =
        static_cast<int> (bits.extractBitsAsZExtValue (8, 8 * (is_big_endian ? size - 1 - i : i)));
}

/* Writes @value at @offset of @bytes, which are zero, and cuts them short at an address or at parts
 * that are not whole bytes. */
static void
write_constant (const Constant *value, uint64_t offset, Bytes &bytes)
{
  const DataLayout &layout = state.isel->MF->getDataLayout ();
  Type *type = value->getType ();
  uint64_t size = layout.getTypeStoreSize (type);
  auto *fields = dyn_cast<StructType> (type);
  if (offset >= bytes.size () || value->isNullValue ())
    return;
  if (isa<UndefValue> (value))
    return (void) std::fill_n (&bytes[offset], std::min (size, bytes.size () - offset), UNDEFINED);
  if (type->isIntegerTy () && isa<ConstantInt> (value))
    return write_number (value->getUniqueInteger (), size, offset, bytes);
  if (type->isFloatingPointTy () && !type->isPPC_FP128Ty () && isa<ConstantFP> (value))
    return write_number (cast<ConstantFP> (value)->getValue ().bitcastToAPInt (), size, offset,
                         bytes);
  if (isa<ConstantExpr> (value) || !(type->isVectorTy () || type->isAggregateType ())
      || type->getScalarSizeInBits () % 8 != 0)
    return bytes.resize (offset);

  uint64_t count = fields               ? fields->getNumElements ()
                   : type->isArrayTy () ? type->getArrayNumElements ()
                                        : cast<FixedVectorType> (type)->getNumElements ();
  for (unsigned i = 0; i < count; i++)
    {
      uint64_t place = fields
                           ? layout.getStructLayout (fields)->getElementOffset (i).getFixedValue ()
                           : i * (size / count);
      if (offset + place >= bytes.size ())
        break;
      write_constant (value->getAggregateElement (i), offset + place, bytes);
    }
}

static void
print_constant (raw_ostream &out, StringRef name, const Constant *value)
{
  Bytes bytes (value ? std::min (get_size (value->getType ()), MAX_CONSTANT_BYTES) : 0);
  if (!bytes.empty ())
    write_constant (value, 0, bytes);
  out << "\nconstant\t" << name << (bytes.empty () ? "" : "\t");
  for (int byte : bytes)
    out << (byte == UNDEFINED ? "--" : utohexstr (byte, true, 2));
}

/* An alias is no object of its own, and a weak symbol may be none at all. */
static void
note_global (const GlobalValue *global)
{
  static DenseMap<const GlobalValue *, uint32_t> known;
  if (!isa<GlobalVariable, Function> (global) || !is_news (global))
    return;
  uint32_t &text = known[global];
  auto *variable = dyn_cast<GlobalVariable> (global);
  if (!text)
    text = number_text (print_to_string ([&] (raw_ostream &out) {
      std::string name = print_to_string (
          [&] (raw_ostream &inner) { global->printAsOperand (inner, false, get_slots ()); });
      out << "object\t" << name << '\t'
          << (variable && !variable->hasExternalWeakLinkage ()
                  ? get_size (variable->getValueType ())
                  : 0)
          << '\t' << global->getPointerAlignment (global->getDataLayout ()).value ();
      if (variable && variable->isConstant ())
        print_constant (out, name,
                        variable->hasDefinitiveInitializer () ? variable->getInitializer ()
                                                              : nullptr);
    }));
  send_words (DS_MESSAGE_FACT, text);
}

static void
note_pool_entry (const ConstantPoolSDNode *entry)
{
  if (entry->isMachineConstantPoolEntry ()
      || !is_news (entry->getConstVal (), entry->getAlign ().value ()))
    return;
  const Constant *value = entry->getConstVal ();
  std::string name =
      print_to_string ([&] (raw_ostream &out) { out << "ConstantPool<" << *value << '>'; });
  if (name.find_first_of ("\t\n") == std::string::npos)
    send_fact ([&] (raw_ostream &out) {
      out << "object\t" << name << '\t' << get_size (value->getType ()) << '\t'
          << entry->getAlign ().value ();
      print_constant (out, name, value);
    });
}

static void
note_jump_table (unsigned number)
{
  const MachineJumpTableInfo &tables = *state.isel->MF->getJumpTableInfo ();
  const DataLayout &layout = state.isel->MF->getDataLayout ();
  std::string name = "JumpTable<" + std::to_string (number) + ">";
  if (is_news (&tables, number))
    send_fact ([&] (raw_ostream &out) {
      out << "object\t" << name << '\t'
          << tables.getJumpTables ()[number].MBBs.size () * tables.getEntrySize (layout) << '\t'
          << tables.getEntryAlignment (layout);
      print_constant (out, name, nullptr);
    });
}

static void
print_bits (raw_ostream &out, const KnownBits &known, unsigned n_sign_bits)
{
  out << "\t0x" << toString (known.Zero, 16, false) << "\t0x" << toString (known.One, 16, false)
      << '\t' << n_sign_bits;
}

/* What the block itself finds out about a register comes only after its last combine. */
static void
note_register (Register number, uint32_t form)
{
  if (!number.isVirtual () || !registers.insert ({ number, form })
      || state.stage == DS_STAGE_SELECTION)
    return;
  const FunctionLoweringInfo::LiveOutInfo *info = state.isel->FuncInfo->GetLiveOutRegInfo (number);
  if (info && info->NumSignBits > 0 && info->Known.getBitWidth () <= MAX_KNOWN_BITS
      && !info->Known.hasConflict () && (info->NumSignBits > 1 || !info->Known.isUnknown ()))
    send_fact ([&] (raw_ostream &out) {
      print_bits (out << "bits\t%" << number.virtRegIndex (), info->Known, info->NumSignBits);
    });
}

void
note_range (const LoadSDNode *load)
{
  ConstantRange range = getConstantRangeFromMetadata (*load->getRanges ());
  if (range.getBitWidth () <= MAX_KNOWN_BITS && is_news (load->getRanges ()))
    send_fact ([&] (raw_ostream &out) {
      load->getRanges ()->printAsOperand (out << "bits\t", get_slots ());
      print_bits (out, range.toKnownBits (), range.getBitWidth () - range.getMinSignedBits () + 1);
    });
}

static void
send_plain_name (const GlobalValue *global, uint32_t form)
{
  static DenseMap<const GlobalValue *, uint32_t> known;
  auto [entry, is_new] = known.try_emplace (global);
  if (std::string name;
      is_new && (name = get_plain_name (global->getName ().str ())) != global->getName ())
    entry->second = number_text (name);
  if (entry->second)
    send_words (DS_MESSAGE_VARIABLE, { form, entry->second });
}

void
note_leaf (const SDNode *real, uint32_t form)
{
  if (auto *name = dyn_cast<RegisterSDNode> (real))
    note_register (name->getReg (), form);
  else if (auto *slot = dyn_cast<FrameIndexSDNode> (real))
    stack_objects.insert ({ slot->getIndex (), form });
  else if (auto *global = dyn_cast<GlobalAddressSDNode> (real))
    {
      note_global (global->getGlobal ());
      send_plain_name (global->getGlobal (), form);
    }
  else if (auto *entry = dyn_cast<ConstantPoolSDNode> (real))
    note_pool_entry (entry);
  else if (auto *table = dyn_cast<JumpTableSDNode> (real))
    note_jump_table (table->getIndex ());
}

static void
send_variable (uint32_t form, const DILocalVariable *variable)
{
  if (variable && !variable->getName ().empty ())
    send_words (DS_MESSAGE_VARIABLE, { form, number_text (variable->getName ()) });
}

/* The caller's name for a value comes before that of a function inlined there. */
static const DILocalVariable *
find_variable (ArrayRef<DbgVariableRecord *> records)
{
  const DILocalVariable *found = nullptr;
  for (const DbgVariableRecord *one : records)
    if (one->getExpression ()->getNumElements () == 0
        && (!found || !one->getDebugLoc ().getInlinedAt ()))
      found = one->getVariable ();
  return found;
}

static const DILocalVariable *
find_variable (Register number)
{
  const FunctionLoweringInfo &lowering = *state.isel->FuncInfo;
  if (std::exchange (n_values_seen, lowering.ValueMap.size ()) != lowering.ValueMap.size ())
    for (auto [value, its_register] : lowering.ValueMap)
      register_values[its_register] = value;
  const llvm::Value *value = register_values.lookup (number);
  if (auto *variable =
          value ? find_variable (findDVRValues (const_cast<llvm::Value *> (value))) : nullptr)
    return variable;

  Register incoming = state.isel->RegInfo->getLiveInPhysReg (number);
  for (const MachineInstr *note : lowering.ArgDbgValues)
    if (note->hasDebugOperandForReg (number)
        || (incoming && note->hasDebugOperandForReg (incoming)))
      return note->getDebugVariable ();
  return nullptr;
}

static void
send_stack_object (int number, uint32_t form)
{
  const MachineFrameInfo &frame = state.isel->MF->getFrameInfo ();
  bool varies = frame.isVariableSizedObjectIndex (number) || frame.getStackID (number) != 0;
  std::string name = "FrameIndex<" + std::to_string (number) + ">";
  if (is_news (&frame, number))
    send_fact ([&] (raw_ostream &out) {
      out << "object\t" << name << '\t' << (varies ? 0 : frame.getObjectSize (number)) << '\t'
          << frame.getObjectAlign (number).value ();
      if (frame.isFixedObjectIndex (number))
        out << '\t' << frame.getObjectOffset (number);
    });
  if (auto *source = const_cast<AllocaInst *> (frame.getObjectAllocation (number)))
    {
      const DILocalVariable *variable = find_variable (findDVRDeclares (source));
      for (const DbgVariableRecord *assignment : at::getDVRAssignmentMarkers (source))
        variable = assignment->getVariable ();
      send_variable (form, variable);
    }
}

/* A stack object's alignment can rise while its block is compiled, so these come last. */
void
finish_facts ()
{
  for (auto [number, form] : stack_objects)
    if (!state.isel->MF->getFrameInfo ().isDeadObjectIndex (number))
      send_stack_object (number, form);
  if (state.isel->MF->getFunction ().getSubprogram ())
    for (auto [number, form] : registers)
      send_variable (form, find_variable (number));
  stack_objects.clear ();
  registers.clear ();
  said.clear ();
}

static uint64_t
get_size (const MemoryLocation &location)
{
  return location.Size.hasValue () && !location.Size.isScalable ()
             ? location.Size.getValue ().getFixedValue ()
             : 0;
}

/* Alias analysis also asks itself. */
HOOK (AliasResult, alias, void *analysis, const MemoryLocation &a, const MemoryLocation &b,
      void *query, const void *context)
{
  static unsigned depth;
  depth++;
  AliasResult result = real_alias (analysis, a, b, query, context);
  if (--depth == 0 && state.stage && result == AliasResult::NoAlias && a.Ptr && b.Ptr
      && is_news (a.Ptr, get_size (a), b.Ptr, get_size (b)))
    send_fact ([&] (raw_ostream &out) {
      out << "apart";
      for (const MemoryLocation *location : { &a, &b })
        {
          MIRFormatter::printIRValue (out << '\t', *location->Ptr, get_slots ());
          out << '\t' << get_size (*location);
        }
    });
  return result;
}
}

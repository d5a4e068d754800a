/* The facts of a target file, which LLVM keeps in tables. */
#include "app/helpers/record/target.h"

#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/Module.h>

using namespace llvm;

namespace record
{
namespace
{
struct Operation
{
  unsigned opcode;
  StringRef name; /* In capitals. */
};

/* LLVM's tables call an operation legal on types that it makes no sense for, so each has its own.
 */
#define OP(name)                                                                                   \
  {                                                                                                \
    ISD::name, #name                                                                               \
  }
// clang-format off
constexpr Operation on_integers[] = {
  OP (ADD), OP (SUB), OP (MUL), OP (SDIV), OP (UDIV), OP (SREM), OP (UREM), OP (SDIVREM),
  OP (UDIVREM), OP (MULHS), OP (MULHU), OP (SMUL_LOHI), OP (UMUL_LOHI), OP (SADDO), OP (UADDO),
  OP (SSUBO), OP (USUBO), OP (SMULO), OP (UMULO), OP (UADDO_CARRY), OP (USUBO_CARRY), OP (AND),
  OP (OR), OP (XOR), OP (SHL), OP (SRA), OP (SRL), OP (ROTL), OP (ROTR), OP (FSHL), OP (FSHR),
  OP (BSWAP), OP (BITREVERSE), OP (CTLZ), OP (CTTZ), OP (CTPOP), OP (CTLZ_ZERO_UNDEF),
  OP (CTTZ_ZERO_UNDEF), OP (ABS), OP (ABDS), OP (ABDU), OP (AVGFLOORS), OP (AVGFLOORU),
  OP (AVGCEILS), OP (AVGCEILU), OP (SMIN), OP (SMAX), OP (UMIN), OP (UMAX), OP (SADDSAT),
  OP (UADDSAT), OP (SSUBSAT), OP (USUBSAT), OP (SINT_TO_FP), OP (UINT_TO_FP), OP (FP_TO_SINT),
  OP (FP_TO_UINT),
};
constexpr Operation on_floats[] = {
  OP (FADD), OP (FSUB), OP (FMUL), OP (FDIV), OP (FMA), OP (FNEG), OP (FABS), OP (FCOPYSIGN),
  OP (FSQRT), OP (FTRUNC), OP (FMINNUM), OP (FMAXNUM),
};
constexpr Operation on_scalars[] = { OP (SELECT_CC), OP (BR_CC) };
constexpr Operation on_vectors[] = {
  OP (VSELECT), OP (BUILD_VECTOR), OP (SCALAR_TO_VECTOR), OP (VECTOR_SHUFFLE),
  OP (EXTRACT_VECTOR_ELT), OP (INSERT_VECTOR_ELT), OP (EXTRACT_SUBVECTOR), OP (INSERT_SUBVECTOR),
  OP (CONCAT_VECTORS),
};
constexpr Operation on_all[] = { OP (SELECT), OP (SETCC) };
constexpr Operation widened[] = {
  OP (ADD), OP (SUB), OP (MUL), OP (AND), OP (OR), OP (XOR), OP (SHL), OP (SRA), OP (SRL),
  OP (LOAD), OP (ZERO_EXTEND), OP (SIGN_EXTEND), OP (ANY_EXTEND),
};
// clang-format on
#undef OP
}

static std::string
name_of (EVT type)
{
  return type.getEVTString ();
}

Types
list_usual_types ()
{
  Types types = { MVT::i1,  MVT::i8,  MVT::i16, MVT::i32, MVT::i64, MVT::i128,
                  MVT::f16, MVT::f32, MVT::f64, MVT::f80, MVT::f128 };
  for (unsigned bits = 16; bits <= 512; bits *= 2)
    for (MVT lane : { MVT::i8, MVT::i16, MVT::i32, MVT::i64, MVT::f16, MVT::f32, MVT::f64 })
      if (bits > lane.getFixedSizeInBits ())
        types.push_back (MVT::getVectorVT (lane, bits / lane.getFixedSizeInBits ()));
  return types;
}

void
print_types (const Twine &key, ArrayRef<MVT> types, function_ref<bool (MVT)> passes)
{
  std::string list;
  for (MVT type : types)
    if (passes (type))
      list += " " + name_of (type);
  if (!list.empty ())
    outs () << key << ':' << list << '\n';
}

static void
print_identity (const SelectionDAG &dag, StringRef features)
{
  static constexpr StringRef booleans[] = { "low bit only", "0 or 1", "0 or -1" };
  const TargetLowering &lowering = dag.getTargetLoweringInfo ();
  const TargetMachine &machine = dag.getTarget ();
  const DataLayout &layout = dag.getDataLayout ();
  MVT word = lowering.getPointerTy (layout);
  outs () << "format: 1\ntriple: " << machine.getTargetTriple ().str () << '\n';
  if (!machine.getTargetCPU ().empty ())
    outs () << "cpu: " << machine.getTargetCPU () << '\n';
  if (!features.empty ())
    outs () << "features: " << features << '\n';
  outs () << "byte order: " << (layout.isBigEndian () ? "big" : "little")
          << "\nscalar booleans: " << booleans[lowering.getBooleanContents (false, false)]
          << "\nvector booleans: " << booleans[lowering.getBooleanContents (true, false)]
          << "\nshift amount type: " << name_of (lowering.getScalarShiftAmountTy (layout, word))
          << "\nsetcc result type: "
          << name_of (lowering.getSetCCResultType (layout, *dag.getContext (), word)) << '\n';
}

static bool
is_narrower (MVT narrow, MVT wide)
{
  return narrow.isInteger () == wide.isInteger () && narrow.isVector () == wide.isVector ()
         && (!wide.isVector () || narrow.getVectorElementCount () == wide.getVectorElementCount ())
         && narrow.getScalarSizeInBits () < wide.getScalarSizeInBits ();
}

static void
print_casts (const TargetLowering &lowering, const Types &usual)
{
  for (MVT from : usual)
    {
      if (!from.isScalarInteger ())
        continue;
      print_types ("truncate free from " + name_of (from) + " to", usual, [&] (MVT to) {
        return is_narrower (to, from) && lowering.isTruncateFree (EVT (from), EVT (to));
      });
      print_types ("zero_extend free from " + name_of (from) + " to", usual, [&] (MVT to) {
        return is_narrower (from, to) && lowering.isZExtFree (EVT (from), EVT (to));
      });
    }
  print_types (
      "legal sign_extend_inreg from", { MVT::i1, MVT::i8, MVT::i16, MVT::i32 }, [&] (MVT from) {
        return lowering.getOperationAction (ISD::SIGN_EXTEND_INREG, from) == TargetLowering::Legal;
      });
}

static void
print_accesses (const SelectionDAG &dag, const Types &usual, const Types &legal)
{
  const TargetLowering &lowering = dag.getTargetLoweringInfo ();
  for (bool must_be_fast : { false, true })
    print_types (must_be_fast ? "misaligned access fast" : "misaligned access allowed", usual,
                 [&] (MVT type) {
                   unsigned is_fast = 0;
                   return type.getStoreSize () > 1
                          && lowering.allowsMisalignedMemoryAccesses (
                              EVT (type), 0, Align (1), MachineMemOperand::MONone, &is_fast)
                          && (is_fast || !must_be_fast);
                 });
  for (MVT wide : legal)
    {
      for (auto [extension, name] : { std::pair (ISD::EXTLOAD, "anyext"),
                                      { ISD::SEXTLOAD, "sext" },
                                      { ISD::ZEXTLOAD, "zext" } })
        if (wide.isInteger () || extension == ISD::EXTLOAD)
          print_types (name + (" load to " + name_of (wide)) + " from", usual,
                       [&, extension = extension] (MVT narrow) {
                         return is_narrower (narrow, wide)
                                && lowering.isLoadExtLegal (extension, wide, narrow);
                       });
      print_types ("truncating store of " + name_of (wide) + " to", usual, [&] (MVT narrow) {
        return is_narrower (narrow, wide) && lowering.isTruncStoreLegal (wide, narrow);
      });
    }
  for (ISD::MemIndexedMode mode : { ISD::PRE_INC, ISD::POST_INC })
    {
      StringRef name = mode == ISD::PRE_INC ? "pre-inc" : "post-inc";
      print_types (name + " load", usual,
                   [&] (MVT type) { return lowering.isIndexedLoadLegal (mode, type); });
      print_types (name + " store", usual,
                   [&] (MVT type) { return lowering.isIndexedStoreLegal (mode, type); });
    }
}

static void
print_operations (const TargetLowering &lowering, ArrayRef<Operation> operations,
                  const Types &legal, function_ref<bool (MVT)> makes_sense)
{
  for (const Operation &operation : operations)
    for (auto action : { TargetLowering::Legal, TargetLowering::Custom })
      print_types ((action == TargetLowering::Legal ? "legal " : "custom ")
                       + operation.name.lower (),
                   legal, [&] (MVT type) {
                     return makes_sense (type)
                            && lowering.getOperationAction (operation.opcode, type) == action;
                   });
}

static void
print_facts (const SelectionDAG &dag)
{
  const TargetLowering &lowering = dag.getTargetLoweringInfo ();
  Types usual = list_usual_types ();
  Types legal;
  copy_if (usual, std::back_inserter (legal),
           [&] (MVT type) { return lowering.isTypeLegal (type); });
  for (MVT type : MVT::fixedlen_vector_valuetypes ())
    if (lowering.isTypeLegal (type) && !is_contained (usual, type))
      legal.push_back (type);

  print_types ("legal types", legal, [] (MVT) { return true; });
  print_casts (lowering, usual);
  print_accesses (dag, usual, legal);
  print_operations (lowering, on_integers, legal, [] (MVT type) { return type.isInteger (); });
  print_operations (lowering, on_floats, legal, [] (MVT type) { return type.isFloatingPoint (); });
  print_operations (lowering, on_all, legal, [] (MVT) { return true; });
  print_operations (lowering, on_scalars, legal, [] (MVT type) { return !type.isVector (); });
  print_operations (lowering, on_vectors, legal, [] (MVT type) { return type.isVector (); });
  print_types ("custom load", legal,
               [&] (MVT type) { return !lowering.isOperationLegal (ISD::LOAD, type); });
  print_types ("custom store", legal,
               [&] (MVT type) { return !lowering.isOperationLegal (ISD::STORE, type); });
  for (const Operation &operation : widened)
    print_types ("better widened " + operation.name.lower (), legal, [&] (MVT type) {
      return type.isScalarInteger () && !lowering.isTypeDesirableForOp (operation.opcode, type);
    });
}

/* Many hooks look at nodes, so they get the empty DAG of an empty function. */
void
print_target (TargetMachine &machine, StringRef features)
{
  LLVMContext context;
  Module module ("target", context);
  module.setTargetTriple (machine.getTargetTriple ());
  module.setDataLayout (machine.createDataLayout ());
  Function *function = Function::Create (FunctionType::get (Type::getVoidTy (context), false),
                                         GlobalValue::InternalLinkage, "f", module);
  BasicBlock *entry = BasicBlock::Create (context, "", function);
  ReturnInst::Create (context)->insertInto (entry, entry->end ());
  MachineModuleInfo code (&machine);
  MachineFunction &machine_function = code.getOrCreateMachineFunction (*function);
  OptimizationRemarkEmitter remarks (function);
  SelectionDAG dag (machine, machine.getOptLevel ());
  dag.init (machine_function, remarks, nullptr, nullptr, nullptr, nullptr, nullptr, code, nullptr);
  print_identity (dag, features);
  print_facts (dag);
  outs () << '\n';
  print_preferences (dag);
}
}

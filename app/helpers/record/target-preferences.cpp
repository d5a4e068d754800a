/* The preferences of a target file. In LLVM they are code, so each hook is tried on a few nodes
 * that stand for the cases which core/dag/preferences.def tells apart. */
#include "app/helpers/record/target.h"

using namespace llvm;

namespace record
{
namespace
{
using Test = function_ref<bool (int64_t)>;

const Types integers = { MVT::i8, MVT::i16, MVT::i32, MVT::i64 };

class Prober
{
public:
  explicit Prober (SelectionDAG &empty)
      : dag (empty), lowering (dag.getTargetLoweringInfo ()),
        word (lowering.getPointerTy (dag.getDataLayout ())), usual (list_usual_types ())
  {
  }
  void print_immediates ();
  void print_multiplications ();
  void print_arithmetic ();
  void print_addresses ();
  void print_accesses ();
  void print_comparisons ();

private:
  SDValue
  unknown (EVT type)
  {
    return dag.getRegister (Register::index2VirtReg (n_unknowns++), type);
  }
  SDValue
  constant (int64_t value, EVT type)
  {
    return dag.getConstant (APInt (64, value).sextOrTrunc (type.getScalarSizeInBits ()), place,
                            type);
  }
  SDValue
  apply (unsigned opcode, SDValue a, SDValue b)
  {
    return dag.getNode (opcode, place, a.getValueType (), a, b);
  }
  SDValue
  with (unsigned opcode, SDValue a, int64_t value)
  {
    return apply (opcode, a, constant (value, a.getValueType ()));
  }
  SDValue
  on_unknowns (unsigned opcode, EVT type)
  {
    return apply (opcode, unknown (type), unknown (type));
  }
  /* Hooks ask whether a value has one use. */
  SDValue
  used (SDValue value)
  {
    dag.getNode (ISD::FREEZE, place, value.getValueType (), value);
    return value;
  }
  SDValue
  load (EVT type, SDValue pointer)
  {
    return dag.getLoad (type, place, dag.getEntryNode (), pointer, MachinePointerInfo ());
  }
  void print_ranges (StringRef key, Test passes, bool with_steps = true);
  bool decomposes (MVT type, int64_t factor);
  bool narrows (MVT to, unsigned times);
  bool indexes (MVT type, SDValue step);
  bool hoists_one (SDValue tested);
  unsigned get_promoted_bits (SDValue value);

  SelectionDAG &dag;
  const TargetLowering &lowering;
  MVT word;
  Types usual;
  SDLoc place;
  unsigned n_unknowns = 0;
  ISD::MemIndexedMode mode = ISD::UNINDEXED; /* As indexes() last found it. */
};
}

static void
print_flag (StringRef key, bool value)
{
  if (value)
    outs () << key << ": yes\n";
}

static void
print_number (StringRef key, unsigned value)
{
  if (value)
    outs () << key << ": " << value << '\n';
}

/* Returns: the largest N up to @most for which 1 to N all seem to pass. */
static int64_t
find_reach (Test passes, int64_t most)
{
  int64_t low = 0;
  /* A row of ones is often an immediate for another reason, so a ragged number is tried as well. */
  constexpr int64_t RAGGED = 0x1d35a3c5972b4e69;
  for (int64_t next = 1; low < most && passes (next) && passes ((low + 1) | (next & RAGGED));
       next = low < most / 2 ? 2 * low + 1 : most)
    low = next;
  for (int64_t high = low == most ? most : std::min (2 * low, most); low < high;)
    {
      int64_t middle = low + (high - low + 1) / 2;
      if (passes (middle) && passes (middle - 1))
        low = middle;
      else
        high = middle - 1;
    }
  return low;
}

/* Immediates are a field of bits, which an instruction may shift. A shift is listed if it reaches
 * well beyond those before it. */
void
Prober::print_ranges (StringRef key, Test passes, bool with_steps)
{
  std::string list;
  int64_t covered = 0;
  unsigned bits = word.getFixedSizeInBits ();
  for (unsigned shift = 0; shift < (with_steps ? bits - 2 : 1); shift++)
    {
      int64_t step = int64_t (1) << shift;
      int64_t most = maxIntN (bits) >> shift;
      int64_t high = find_reach ([&] (int64_t n) { return passes (n * step); }, most) * step;
      int64_t low = -find_reach ([&] (int64_t n) { return passes (-n * step); }, most) * step;
      int64_t reach = std::max (high, -low);
      if (reach / 3 < step || reach / 3 * 2 <= covered)
        continue;
      covered = reach;
      if (low == -most * step && passes (low - step))
        low -= step;
      list += " " + std::to_string (low) + ".." + std::to_string (high)
              + (shift ? "/" + std::to_string (step) : "");
    }
  if (!list.empty ())
    outs () << key << ':' << list << '\n';
}

void
Prober::print_immediates ()
{
  auto fits_add = [&] (int64_t value) { return lowering.isLegalAddImmediate (value); };
  print_ranges ("add immediates", fits_add);
  print_ranges ("compare immediates",
                [&] (int64_t value) { return lowering.isLegalICmpImmediate (value); });
  SDValue increment = used (with (ISD::ADD, unknown (word), 1));
  print_ranges ("multiplied addends", [&] (int64_t value) {
    return lowering.isMulAddWithConstProfitable (increment, constant (value, word));
  });
  SDValue shift =
      with (ISD::SHL, with (ISD::ADD, unknown (word), 127), word.getFixedSizeInBits () / 2 - 1);
  bool commutes = lowering.isDesirableToCommuteWithShift (shift.getNode (), BeforeLegalizeTypes);
  print_ranges ("shifted addends", [&] (int64_t value) { return commutes || fits_add (value); });
}

bool
Prober::decomposes (MVT type, int64_t factor)
{
  SDValue product = with (ISD::MUL, unknown (type), factor);
  bool answer = lowering.decomposeMulByConstant (*dag.getContext (), type, product.getOperand (1));
  dag.RemoveDeadNode (product.getNode ());
  return answer;
}

void
Prober::print_multiplications ()
{
  constexpr int64_t SMALL = (1 << 4) + 1, LARGE = (1 << 20) + 1;
  print_types ("multiplies become shifts", usual, [&] (MVT type) {
    return type.isInteger () && type.getScalarSizeInBits () >= 8
           && type.getScalarSizeInBits () <= 64
           && (decomposes (type, SMALL)
               || (type.getScalarSizeInBits () >= 32 && decomposes (type, LARGE)));
  });
  if (word.getFixedSizeInBits () >= 32 && decomposes (word, LARGE))
    {
      int64_t limit = 2;
      while (!decomposes (word, limit + 1))
        limit *= 2;
      if (limit > SMALL)
        outs () << "multiply immediates: " << -limit << ".." << limit - 1 << '\n';
      print_flag ("even factors become shifts", decomposes (word, LARGE << 4));
    }
  print_types ("divisions round by a select", integers, [&] (MVT type) {
    SmallVector<SDNode *> made;
    if (lowering.isTypeLegal (type))
      lowering.BuildSDIVPow2 (with (ISD::SDIV, unknown (type), 16).getNode (),
                              APInt (type.getFixedSizeInBits (), 16), dag, made);
    return any_of (made, [] (SDNode *node) { return node->getOpcode () == ISD::SELECT; });
  });
  print_types ("fused multiply-adds", usual, [&] (MVT type) {
    return type.isFloatingPoint ()
           && lowering.isFMAFasterThanFMulAndFAdd (dag.getMachineFunction (), type);
  });
  print_flag ("shared products fuse", lowering.enableAggressiveFMAFusion (EVT (MVT::f64)));
}

bool
Prober::narrows (MVT to, unsigned times)
{
  EVT from = EVT::getIntegerVT (*dag.getContext (), times * to.getFixedSizeInBits ());
  return lowering.isNarrowingProfitable (on_unknowns (ISD::AND, from).getNode (), from, to);
}

unsigned
Prober::get_promoted_bits (SDValue value)
{
  EVT type = value.getValueType ();
  return lowering.isTypeLegal (type) && lowering.IsDesirableToPromoteOp (used (value), type)
             ? type.getFixedSizeInBits ()
             : 0;
}

void
Prober::print_arithmetic ()
{
  TargetLowering::TargetLoweringOpt early (dag, false, false);
  print_flag ("masks become zero extensions",
              lowering.targetShrinkDemandedConstant (with (ISD::AND, unknown (MVT::i32), 0xff),
                                                     APInt (32, 0x0f), APInt (1, 1), early));
  print_types ("shifts narrow to", { MVT::i8, MVT::i16, MVT::i32 }, [&] (MVT type) {
    return narrows (type, 2) && lowering.isTypeDesirableForOp (ISD::SHL, type);
  });
  SDValue field = with (ISD::SRL, with (ISD::SHL, unknown (word), 2), 4);
  print_flag ("bit fields stay whole",
              !lowering.shouldFoldConstantShiftPairToMask (field.getNode ()));
  print_flag ("vectors invert to increment", !lowering.preferIncOfAddToSubOfNot (MVT::v4i32));
  print_flag ("masks can be inverted", lowering.hasAndNot (unknown (word)));
  print_flag ("variable masks become shifts",
              lowering.shouldFoldMaskToVariableShiftPair (unknown (word)));
  print_types ("sign extension is cheaper from", integers,
               [&] (MVT type) { return lowering.isSExtCheaperThanZExt (type, word); });
  print_number ("promoted width", get_promoted_bits (on_unknowns (ISD::ADD, MVT::i16)));
  print_types ("never promoted", integers, [&] (MVT type) {
    return lowering.isTypeLegal (type) && !lowering.isTypeDesirableForOp (ISD::SHL, type)
           && !get_promoted_bits (with (ISD::SHL, unknown (type), 1));
  });
  print_types ("promoted constant multiplies", integers, [&] (MVT type) {
    return !get_promoted_bits (on_unknowns (ISD::ADD, type))
           && get_promoted_bits (with (ISD::MUL, unknown (type), 7));
  });
}

bool
Prober::indexes (MVT type, SDValue step)
{
  SDValue base = unknown (word), offset;
  SDValue sum = apply (ISD::ADD, base, step);
  if (lowering.isIndexedLoadLegal (ISD::PRE_INC, type))
    return lowering.getPreIndexedAddressParts (used (load (type, sum)).getNode (), base, offset,
                                               mode, dag)
           && (isa<ConstantSDNode> (offset) || !isa<ConstantSDNode> (step));
  return lowering.isIndexedLoadLegal (ISD::POST_INC, type)
         && lowering.getPostIndexedAddressParts (used (load (type, base)).getNode (),
                                                 sum.getNode (), base, offset, mode, dag);
}

void
Prober::print_addresses ()
{
  auto is_address = [&] (int64_t offset, int64_t scale) {
    TargetLowering::AddrMode address;
    address.HasBaseReg = true;
    address.BaseOffs = offset;
    address.Scale = scale;
    return lowering.isLegalAddressingMode (dag.getDataLayout (), address,
                                           Type::getInt32Ty (*dag.getContext ()), 0);
  };
  auto is_offset = [&] (int64_t offset) { return is_address (offset, 0); };
  int64_t most = maxIntN (word.getFixedSizeInBits ()) / 4;
  int64_t scaled = find_reach ([&] (int64_t n) { return is_offset (4 * n); }, most);
  print_ranges ("address offsets", is_offset, false);
  if (scaled > 0 && !is_offset (4 * scaled - 1))
    outs () << "scaled address offsets: 0.." << scaled << '\n';
  print_flag ("addresses add a register", is_address (0, 1));
  print_ranges (
      "indexed offsets",
      [&] (int64_t step) { return step == 0 || indexes (MVT::i32, constant (step, word)); }, false);
  print_flag ("indexed accesses add a register", indexes (MVT::i32, unknown (word)));
  print_flag ("indexed accesses subtract", indexes (MVT::i32, constant (-4, word))
                                               && (mode == ISD::PRE_DEC || mode == ISD::POST_DEC));
  print_types ("word-indexed types", integers, [&] (MVT type) {
    return indexes (type, constant (8, word)) && !indexes (type, constant (2, word));
  });
  SDValue global = dag.getGlobalAddress (&dag.getMachineFunction ().getFunction (), place, word);
  print_flag ("offsets fold into globals",
              lowering.isOffsetFoldingLegal (cast<GlobalAddressSDNode> (global)));
}

void
Prober::print_accesses ()
{
  SDValue scaled =
      load (MVT::i32, apply (ISD::ADD, unknown (word), with (ISD::SHL, unknown (word), 2)));
  print_flag (
      "loads with a scaled index stay wide",
      !lowering.shouldReduceLoadWidth (used (scaled).getNode (), ISD::NON_EXTLOAD, MVT::i16));
  SDValue shared = load (MVT::v4i32, unknown (word));
  apply (ISD::ADD, used (shared), unknown (MVT::v4i32));
  print_flag ("shared vector loads narrow",
              lowering.shouldReduceLoadWidth (shared.getNode (), ISD::NON_EXTLOAD, MVT::v2i32));
  print_types ("updates narrow to", integers, [&] (MVT type) { return narrows (type, 2); });
  print_types ("much wider updates narrow to", integers,
               [&] (MVT type) { return !narrows (type, 2) && narrows (type, 4); });
  print_types (
      "loads extend for free from", { MVT::i1, MVT::i8, MVT::i16, MVT::i32 }, [&] (MVT type) {
        return type.bitsLT (word) && lowering.isZExtFree (load (type, unknown (word)), word);
      });
  SDValue extended =
      dag.getNode (ISD::ZERO_EXTEND, place, MVT::v4i32, load (MVT::v4i16, unknown (word)));
  print_flag ("vector loads extend", lowering.isVectorLoadExtDesirable (used (extended)));
  print_types ("paired loads", usual, [&] (MVT type) {
    Align needed;
    return lowering.hasPairedLoad (type, needed);
  });
  for (bool of_zeros : { true, false })
    for (unsigned count = 2; count <= 16; count++)
      if (lowering.storeOfVectorConstantIsCheap (of_zeros, MVT::i32, count, 0))
        {
          print_number (of_zeros ? "zero stores per vector" : "constant stores per vector", count);
          break;
        }
  print_flag ("vector stores merge late", lowering.mergeStoresAfterLegalization (MVT::v4i32));
  print_flag ("a float and an integer are stored apart",
              lowering.isMultiStoresCheaperThanBitsMerge (MVT::f32, MVT::i32));
  print_types ("copied as integers", { MVT::f32, MVT::f64 }, [&] (MVT type) {
    return lowering.isDesirableToTransformToIntegerOp (ISD::LOAD, type);
  });
}

/* Whether @tested & (1 << n) should become (@tested >> n) & 1. */
bool
Prober::hoists_one (SDValue tested)
{
  return lowering.shouldProduceAndByConstByHoistingConstFromShiftsLHSOfAnd (
      tested, dyn_cast<ConstantSDNode> (tested), cast<ConstantSDNode> (constant (1, word)),
      unknown (word), ISD::SHL, ISD::SRL, dag);
}

void
Prober::print_comparisons ()
{
  print_flag ("selects of constants become arithmetic",
              lowering.convertSelectOfConstantsToMath (word));
  print_flag ("selects take one condition each",
              lowering.shouldNormalizeToSelectSequence (*dag.getContext (), word));
  print_flag ("compares use and-not", lowering.hasAndNotCompare (unknown (word)));
  print_flag ("vector distances replace abs", lowering.preferABDSToABSWithNSW (MVT::v4i32));
  print_flag ("compares join bitwise", lowering.convertSetCCLogicToBitwiseLogic (word));
  print_types ("compared sign-extended", integers,
               [&] (MVT type) { return lowering.isSExtCheaperThanZExt (type, word); });
  print_types ("range checks sign-extend from", integers, [&] (MVT type) {
    return type.bitsLT (word)
           && lowering.shouldTransformSignedTruncationCheck (word, type.getFixedSizeInBits ());
  });
  print_flag ("bit tests shift the one", !hoists_one (unknown (word)));
  print_flag ("bit tests shift the value", hoists_one (constant (6, word)));
  print_flag ("extracted operations become scalar",
              lowering.shouldScalarizeBinop (on_unknowns (ISD::ADD, MVT::v4i32)));
  print_flag ("extracted comparisons become scalar",
              lowering.shouldScalarizeBinop (dag.getSetCC (
                  SDLoc (), MVT::v4i32, unknown (MVT::v4i32), unknown (MVT::v4i32), ISD::SETLT)));
  print_flag ("lane masks become shuffles",
              lowering.isVectorClearMaskLegal ({ 0, 5, 2, 7 }, MVT::v4i32));
  std::string lacking;
  for (auto [code, name] : { std::pair (ISD::SETEQ, "seteq"),
                             { ISD::SETNE, "setne" },
                             { ISD::SETGT, "setgt" },
                             { ISD::SETGE, "setge" },
                             { ISD::SETLT, "setlt" },
                             { ISD::SETLE, "setle" },
                             { ISD::SETUGT, "setugt" },
                             { ISD::SETUGE, "setuge" },
                             { ISD::SETULT, "setult" },
                             { ISD::SETULE, "setule" } })
    if (!lowering.isCondCodeLegal (code, word))
      lacking += std::string (" ") + name;
  if (!lacking.empty ())
    outs () << "integer comparisons lack:" << lacking << '\n';
  print_types ("cheap halves", usual, [&] (MVT half) {
    if (!half.isVector () || !lowering.isTypeLegal (half))
      return false;
    EVT whole = EVT (half).getDoubleNumVectorElementsVT (*dag.getContext ());
    return lowering.isExtractSubvectorCheap (half, whole, half.getVectorNumElements ());
  });
}

void
print_preferences (SelectionDAG &dag)
{
  Prober prober (dag);
  prober.print_immediates ();
  prober.print_multiplications ();
  prober.print_arithmetic ();
  prober.print_addresses ();
  prober.print_accesses ();
  prober.print_comparisons ();
}
}

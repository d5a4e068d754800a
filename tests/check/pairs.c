/* Verdicts on small pairs of DAGs. */
#include "tests/check/suites.h"

#include "core/dag/dump.h"

/* clang-format off */
#define OUT(type, nodes) nodes ";t20: ch = CopyToReg t0, Register:" type " %9, t9"
#define STORE(id, bits, chain, value, pointer, name) \
  id ": ch = store<(store (s" bits ") into %ir." name ", align 1)> " chain ", " value ", " pointer ", undef:i64;"
#define LOAD(kind, bits, chain) \
  "t8: i" bits ",ch = load<(" kind "load (s" bits ") from %ir.q, align 1)> " chain ", t2, undef:i64;"
#define TWO_BYTES \
  "t6: i64 = add t1, Constant:i64<1>;" STORE ("t7", "8", "t0", "Constant:i8<1>", "t1", "p") \
  STORE ("t8", "8", "t7", "Constant:i8<2>", "t6", "p + 1")
#define STORE_THEN_LOAD(chain) \
  STORE ("t7", "32", "t0", "t3", "t1", "p") LOAD ("", "32", chain) \
  "t10: ch = TokenFactor t7, t8:1;t20: ch = CopyToReg t10, Register:i32 %9, t8"

#define ACCESS(id, kind, detail, chain, pointer) id ": i32,ch = load<(" kind "load (s32) from " detail ")> " chain ", " pointer ", undef:i64;"
#define PUT(id, detail, chain, value, pointer) id ": ch = store<(" detail ")> " chain ", " value ", " pointer ", undef:i64;"
#define LOADED(kind, detail) OUT ("i32", ACCESS ("t9", kind, detail, "t0", "t1"))
#define CALL(id, chain) id ": ch,glue = X86ISD::CALL " chain ", GlobalAddress:i64<ptr @f> 0, RegisterMask:Untyped;"
#define ODD "t6: i32 = FooISD::ODD t3;"
#define SLOT "FrameIndex:i64<0>"
#define START(id, chain) id ": ch = lifetime.start<0 to 4> " chain ", TargetFrameIndex:i64<0>;"
#define FLOAT(text) "ConstantFP:f32<" text ">"
#define HIGH_BYTE(offset) OUT ("i32", "t6: i64 = add t1, Constant:i64<" offset ">;" \
  "t9: i32,ch = load<(load (s8) from %ir.p + " offset "), zext from i8> t0, t6, undef:i64")
#define TOP_BYTE OUT ("i32", ACCESS ("t8", "", "%ir.p", "t0", "t1") "t9: i32 = srl t8, Constant:i8<24>")
#define TRUTH(last) OUT ("v2i32", "t6: v2i32 = bitcast t1;t7: v2i32 = bitcast t2;t8: v2i32 = setcc t6, t7, setlt:ch;" last)
#define SLOT_PLUS(op) OUT ("i64", "t9: i64 = " op " " SLOT ", Constant:i64<4>")
#define THROUGH_SLOT(slot) OUT ("f32", PUT ("t7", "store (s32) into %stack.0", "t0", "t3", SLOT) \
  "t9: f32,ch = load<(load (s32) from %stack.0)> t7, " slot ", undef:i64")
#define BRANCHES(code, yes, no) "t6: i1 = setcc t3, t4, " code ":ch;" \
  "t7: ch = brcond t0, t6, BasicBlock:ch<" yes " 0x1>;t8: ch = br t7, BasicBlock:ch<" no " 0x1>"
#define LANES(last) "t6: v2i16 = bitcast t3;t7: v2i16 = add nsw t6, t6;" last
#define POOLED OUT ("f32", "t9: f32,ch = load<(load (s32) from constant-pool)> t0, ConstantPool:i64<float 1.0> 0, undef:i64")

/* Facts. A pair with any stands for a step of LLVM's. */
#define LOG "family\tX86"
#define RECORDED "known\tfloats\tflags\tobjects\tfast-math\tbits\taliases\ntriple\tx86_64\nrelease\t22\n"

static const struct
{
  const char *name, *before, *after;
  DsVerdict verdict;
  const char *reason, *target, *facts;
} pairs[] = {
  { "shift", OUT ("i32", "t9: i32 = mul t3, Constant:i32<8>"),
    OUT ("i32", "t9: i32 = shl t3, Constant:i8<3>"), DS_VERDICT_PROVED },
  { "rounding", OUT ("i32", "t9: i32 = sdiv t3, Constant:i32<8>"),
    OUT ("i32", "t9: i32 = sra t3, Constant:i8<3>"), DS_VERDICT_REFUTED, "%9 gets" },
  { "one-bad-input",
    OUT ("i32", "t7: i32 = mul t3, Constant:i32<40503>;t8: i1 = setcc t7, Constant:i32<918273645>, seteq:ch;"
                "t9: i32 = select t8, t4, t3"),
    OUT ("i32", "t9: i32 = or t3, t3"), DS_VERDICT_REFUTED },
  { "dropped-flag", OUT ("i32", "t9: i32 = add nsw t3, t4"), OUT ("i32", "t9: i32 = add t3, t4"),
    DS_VERDICT_PROVED },
  { "new-flag", OUT ("i32", "t9: i32 = add t3, t4"), OUT ("i32", "t9: i32 = add nsw t3, t4"),
    DS_VERDICT_REFUTED, "poison" },
  { "settled-bits", OUT ("i64", "t9: i64 = any_extend t3"), OUT ("i64", "t9: i64 = sign_extend t3"),
    DS_VERDICT_PROVED },
  { "opened-bits", OUT ("i64", "t9: i64 = zero_extend t3"), OUT ("i64", "t9: i64 = any_extend t3"),
    DS_VERDICT_REFUTED },
  { "negative-zero", OUT ("f32", "t9: f32 = fadd t5, ConstantFP:f32<0.000000e+00>"),
    OUT ("f32", "t9: f32 = fmul t5, ConstantFP:f32<1.000000e+00>"), DS_VERDICT_REFUTED },
  { "new-division", OUT ("i32", "t9: i32 = sub t3, t3"),
    OUT ("i32", "t8: i32 = udiv t3, t4;t9: i32 = sub t8, t8"), DS_VERDICT_REFUTED, "undefined" },
  { "little-endian", TWO_BYTES, STORE ("t9", "16", "t0", "Constant:i16<513>", "t1", "p"),
    DS_VERDICT_PROVED },
  { "big-endian", TWO_BYTES, STORE ("t9", "16", "t0", "Constant:i16<513>", "t1", "p"),
    DS_VERDICT_REFUTED, "the byte at", "powerpc64" },
  { "wider-load", OUT ("i8", LOAD ("", "8", "t0") "t9: i8 = or t8, t8"),
    OUT ("i8", LOAD ("", "16", "t0") "t9: i8 = truncate t8"), DS_VERDICT_REFUTED, "leaves alone" },
  { "lost-volatile", LOAD ("volatile ", "8", "t0") "t20: ch = CopyToReg t8:1, Register:i32 %9, t3",
    "t20: ch = CopyToReg t0, Register:i32 %9, t3", DS_VERDICT_REFUTED },
  { "aliasing", STORE_THEN_LOAD ("t7"), STORE_THEN_LOAD ("t0"), DS_VERDICT_REFUTED },
  { "aliasing-in-a-log", STORE_THEN_LOAD ("t7"), STORE_THEN_LOAD ("t0"), DS_VERDICT_UNKNOWN,
    "never overlap", NULL, LOG },
  { "target-node", OUT ("i32", "t9: i32 = add t3, t4"), OUT ("i32", "t9: i32 = FooISD::ADD t3, t4"),
    DS_VERDICT_UNKNOWN, "FooISD::ADD", NULL, LOG },
  { "before-a-return",
    "t9: i32 = add t3, t4;t20: ch,glue = CopyToReg t0, Register:i32 $eax, t9;t21: ch = X86ISD::RET_GLUE t20, t20:1",
    "t10: i32 = or t3, t4;t20: ch,glue = CopyToReg t0, Register:i32 $eax, t10;t21: ch = X86ISD::RET_GLUE t20, t20:1",
    DS_VERDICT_REFUTED, "$eax", NULL, LOG },

  { "branches-swap", BRANCHES ("seteq", "a", "b"), BRANCHES ("setne", "b", "a"), DS_VERDICT_PROVED },
  { "blocks-swap", BRANCHES ("seteq", "a", "b"), BRANCHES ("seteq", "b", "a"), DS_VERDICT_REFUTED, "branches to" },

  /* A counterexample rests on nothing that is made up. */
  { "reused-opaque", OUT ("i32", ODD "t8: i32 = mul t3, Constant:i32<5>;t9: i32 = xor t6, t8"),
    OUT ("i32", ODD "t9: i32 = xor t6, t6"), DS_VERDICT_UNKNOWN, "t6, a FooISD::ODD" },
  { "known-bits-of-opaque", OUT ("i32", ODD "t9: i32 = and t6, Constant:i32<1>"),
    OUT ("i32", ODD "t9: i32 = or t6, t6"), DS_VERDICT_UNKNOWN, "FooISD::ODD" },
  { "demanded-by-opaque", OUT ("i32", "t7: i32 = and t3, Constant:i32<31>;t9: i32 = FooISD::ODD t7"),
    OUT ("i32", "t9: i32 = FooISD::ODD t3"), DS_VERDICT_UNKNOWN, "FooISD::ODD" },
  { "demanded-by-barrier", "t7: i32 = and t3, Constant:i32<31>;t9: ch = FooISD::PUT t0, t7",
    "t9: ch = FooISD::PUT t0, t3", DS_VERDICT_UNKNOWN, "FooISD::PUT" },
  { "shown-to-intrinsic", "t7: i32 = and t3, Constant:i32<31>;t9: ch = llvm.set.loop.iterations t0, t7",
    "t9: ch = llvm.set.loop.iterations t0, t3", DS_VERDICT_REFUTED },
  { "shown-to-a-target", "t7: i32 = and t3, Constant:i32<31>;t9: ch = llvm.ppc.odd t0, t7",
    "t9: ch = llvm.ppc.odd t0, t3", DS_VERDICT_UNKNOWN },
  { "result-of-barrier", OUT ("i32", "t6: i32,ch = FooISD::GET t0;t9: i32 = and t6, Constant:i32<1>"),
    OUT ("i32", "t6: i32,ch = FooISD::GET t0;t9: i32 = or t6, t6"), DS_VERDICT_UNKNOWN, "FooISD::GET" },
  { "past-a-barrier",
    OUT ("i32", PUT ("t6", "store (s32) into %ir.p", "t0", "t3", "t1") "t7: ch = FooISD::GET t6;" ACCESS ("t9", "", "%ir.p", "t7", "t1") "t10: ch = TokenFactor t7, t9:1") ";t21: ch = TokenFactor t10, t20",
    OUT ("i32", PUT ("t6", "store (s32) into %ir.p", "t0", "t3", "t1") "t7: ch = FooISD::GET t6;t9: i32 = or t3, t3") ";t21: ch = TokenFactor t7, t20",
    DS_VERDICT_UNKNOWN, "FooISD::GET" },
  { "past-a-call",
    OUT ("i32", PUT ("t6", "store (s32) into %ir.p", "t0", "t3", "t1") CALL ("t7", "t6") ACCESS ("t9", "", "%ir.p", "t7", "t1") "t10: ch = TokenFactor t7, t9:1") ";t21: ch = TokenFactor t10, t20",
    OUT ("i32", PUT ("t6", "store (s32) into %ir.p", "t0", "t3", "t1") CALL ("t7", "t6") "t9: i32 = or t3, t3") ";t21: ch = TokenFactor t7, t20",
    DS_VERDICT_REFUTED, "%9 gets" },
  { "fault-beside-opaque",
    OUT ("i32", ODD "t7: i32 = and t6, Constant:i32<-256>;t8: i32 = srl t4, Constant:i8<24>;t9: i32 = or t7, t8"),
    OUT ("i32", ODD "t7: i32 = and t6, Constant:i32<-256>;t8: i32 = srl t4, Constant:i8<25>;t9: i32 = or t7, t8"),
    DS_VERDICT_REFUTED, "%9 gets", NULL, LOG },
  { "remade-opaque", OUT ("i32", "t7: i32 = add nsw t3, t4;t9: i32 = FooISD::ODD t7"),
    OUT ("i32", "t6: i32 = add t4, t3;t8: i32 = FooISD::ODD t6;t9: i32 = or t8, t8"), DS_VERDICT_PROVED },

  /* Hidden facts. */
  { "hidden-order", TOP_BYTE, HIGH_BYTE ("3"), DS_VERDICT_UNKNOWN, "little-endian", "aarch64", "family\tAArch64" },
  { "hidden-other-order", TOP_BYTE, HIGH_BYTE ("0"), DS_VERDICT_UNKNOWN, "--target", "aarch64", "family\tARM" },
  { "wrong-in-both-orders", TOP_BYTE, HIGH_BYTE ("1"), DS_VERDICT_REFUTED, NULL, "aarch64", "family\tAArch64" },
  { "only-one-order", TOP_BYTE, HIGH_BYTE ("0"), DS_VERDICT_PROVED, NULL, "x86_64", "family\tSystemZ" },
  { "named-order", TOP_BYTE, HIGH_BYTE ("0"), DS_VERDICT_REFUTED, NULL, "powerpc64", "triple\tppc64le-linux-gnu" },
  { "hidden-booleans", TRUTH ("t9: v2i32 = abs t8"), TRUTH ("t9: v2i32 = or t8, t8"), DS_VERDICT_UNKNOWN, "writes true", NULL, "" },
  { "riscv-booleans", TRUTH ("t9: v2i32 = abs t8"), TRUTH ("t9: v2i32 = or t8, t8"), DS_VERDICT_PROVED, NULL, NULL, "family\tRISCV" },
  { "altivec-booleans", TRUTH ("t9: v2i32 = abs t8"), TRUTH ("t9: v2i32 = or t8, t8"), DS_VERDICT_REFUTED, NULL, NULL, "family\tPPC" },
  { "round-float", OUT ("i32", "t9: i32 = bitcast " FLOAT ("2.000000e+00")),
    OUT ("i32", "t9: i32 = or Constant:i32<1073741825>, Constant:i32<0>"), DS_VERDICT_UNKNOWN, "seven digits", NULL, LOG },
  { "recorded-float", OUT ("i32", "t9: i32 = bitcast " FLOAT ("2.000000e+00")),
    OUT ("i32", "t9: i32 = or Constant:i32<1073741825>, Constant:i32<0>"), DS_VERDICT_REFUTED, NULL, NULL, RECORDED },
  { "sign-of-nan", OUT ("f32", "t9: f32 = fcopysign t5, " FLOAT ("nan")),
    OUT ("f32", "t8: f32 = fabs t5;t9: f32 = fneg t8"), DS_VERDICT_UNKNOWN, "<nan>", NULL, LOG },
  { "hidden-nsz", OUT ("f32", "t9: f32 = fadd t5, " FLOAT ("0.000000e+00")),
    OUT ("f32", "t9: f32 = freeze t5"), DS_VERDICT_UNKNOWN, "fast-math attributes", NULL, LOG },
  { "hidden-nnan", OUT ("i1", "t9: i1 = setcc t5, t5, setoeq:ch"),
    OUT ("i1", "t9: i1 = setcc t3, t3, seteq:ch"), DS_VERDICT_UNKNOWN, "fast-math attributes", NULL, LOG },
  { "hidden-contraction", OUT ("f32", "t8: f32 = fmul t5, t5;t9: f32 = fadd t8, t5"),
    OUT ("f32", "t9: f32 = fma t5, t5, t5"), DS_VERDICT_UNKNOWN, "fast-math attributes", NULL, LOG },
  { "no-fast-math-excuses-it", OUT ("f32", "t8: f32 = fmul contract t5, t5;t9: f32 = fsub contract t8, t5"),
    OUT ("f32", "t9: f32 = fma contract t5, t5, t5"), DS_VERDICT_REFUTED, NULL, NULL, LOG },
  { "known-nnan", OUT ("i1", "t9: i1 = setcc t5, t5, setoeq:ch"),
    OUT ("i1", "t9: i1 = setcc t3, t3, seteq:ch"), DS_VERDICT_PROVED, NULL, NULL, RECORDED "fast-math\tnnan" },
  { "hidden-flag", OUT ("i32", "t8: i32 = and t3, Constant:i32<255>;t9: i32 = shl nuw t8, Constant:i8<24>"),
    OUT ("i32", "t9: i32 = shl nuw t3, Constant:i8<24>"), DS_VERDICT_UNKNOWN, "t9 has lost nuw", NULL, LOG },
  { "poison-without-a-flag", OUT ("i32", "t8: i32 = and t4, Constant:i32<31>;t9: i32 = rotl t3, t8"),
    OUT ("i32", "t6: i32 = sub Constant:i32<32>, t4;t7: i32 = srl t3, t6;t8: i32 = shl t3, t4;t9: i32 = or t7, t8"),
    DS_VERDICT_REFUTED, "poison", NULL, LOG },
  { "joined-lanes", LANES (PUT ("t9", "store (s32) into %ir.p", "t0", "t7", "t1")),
    LANES ("t8: i32 = bitcast t7;" PUT ("t10", "store (s32) into %ir.p", "t0", "t8", "t1")), DS_VERDICT_UNKNOWN, "poison lane", NULL, RECORDED },
  { "poison-from-a-select", LANES ("t8: v2i1 = setcc t6, t7, seteq:ch;t11: v2i1 = truncate t6;t9: v2i1 = vselect t11, t11, t8"),
    LANES ("t8: v2i1 = setcc t6, t7, seteq:ch;t11: v2i1 = truncate t6;t10: v2i1 = or t11, t8"), DS_VERDICT_REFUTED, "poison", NULL, RECORDED },
  { "hidden-slot", SLOT_PLUS ("add"), SLOT_PLUS ("or disjoint"), DS_VERDICT_UNKNOWN, "FrameIndex<0> is aligned", NULL, LOG },
  { "aligned-slot", SLOT_PLUS ("add"), SLOT_PLUS ("or disjoint"), DS_VERDICT_PROVED, NULL, NULL, RECORDED "object\tFrameIndex<0>\t8\t8" },
  { "misaligned-slot", SLOT_PLUS ("add"), SLOT_PLUS ("or disjoint"), DS_VERDICT_REFUTED, NULL, NULL, RECORDED "object\tFrameIndex<0>\t8\t4" },
  { "alias-answer", STORE_THEN_LOAD ("t7"), STORE_THEN_LOAD ("t0"), DS_VERDICT_PROVED, NULL, NULL, RECORDED "apart\t%ir.q\t4\t%ir.p\t4" },
  { "short-alias-answer", STORE_THEN_LOAD ("t7"), STORE_THEN_LOAD ("t0"), DS_VERDICT_REFUTED, NULL, NULL, RECORDED "apart\t%ir.q\t2\t%ir.p\t4" },
  { "known-register", OUT ("i32", "t9: i32 = and t3, Constant:i32<255>"), OUT ("i32", "t9: i32 = or t3, t3"),
    DS_VERDICT_PROVED, NULL, NULL, RECORDED "bits\t%2\t0xffffff00\t0\t1" },
  { "hidden-pool", OUT ("f32", "t9: f32 = freeze " FLOAT ("1.0")), POOLED, DS_VERDICT_UNKNOWN, "constant that t9 loads", NULL, RECORDED },
  { "known-pool", OUT ("f32", "t9: f32 = freeze " FLOAT ("1.0")), POOLED, DS_VERDICT_PROVED, NULL, NULL, RECORDED "constant\tConstantPool<float 1.0>\t0000803f" },
  { "undef-in-pool", POOLED, OUT ("f32", "t9: f32 = freeze " FLOAT ("2.0")), DS_VERDICT_PROVED, NULL, NULL, RECORDED "constant\tConstantPool<float 1.0>\t0000----" },
  { "out-of-the-stack", THROUGH_SLOT (SLOT), OUT ("f32", "t9: f32 = bitcast t3"), DS_VERDICT_PROVED, NULL, NULL, RECORDED },
  { "wrong-pool", OUT ("f32", "t9: f32 = freeze " FLOAT ("2.0")), POOLED, DS_VERDICT_REFUTED, NULL, NULL, RECORDED "constant\tConstantPool<float 1.0>\t0000803f" },
  { "through-the-stack", OUT ("f32", "t9: f32 = bitcast t3"), THROUGH_SLOT (SLOT), DS_VERDICT_PROVED, NULL, NULL, RECORDED },
  { "through-another-slot", OUT ("f32", "t9: f32 = bitcast t3"), THROUGH_SLOT ("FrameIndex:i64<1>"), DS_VERDICT_REFUTED, NULL, NULL, RECORDED },
  { "slot-of-a-user", OUT ("f32", "t9: f32 = bitcast t3"), THROUGH_SLOT (SLOT), DS_VERDICT_REFUTED, "leaves alone" },

  /* Memory. */
  { "padding", "t6: i12,ch = load<(load (s16) from %ir.p)> t0, t1, undef:i64;" PUT ("t7", "store (s16) into %ir.p", "t6:1", "t6", "t1") "t9: ch = TokenFactor t7",
    "t9: ch = TokenFactor t0", DS_VERDICT_PROVED },
  { "big-endian-padding", "t6: i20,ch = load<(load (s24) from %ir.p)> t0, t1, undef:i64;" PUT ("t7", "store (s24) into %ir.p", "t6:1", "t6", "t1") "t9: ch = TokenFactor t7",
    "t9: ch = TokenFactor t0", DS_VERDICT_PROVED, NULL, "powerpc64" },
  { "new-padding", PUT ("t7", "store (s8) into %ir.p", "t0", "Constant:i8<1>", "t1"),
    PUT ("t8", "store (s8) into %ir.p", "t0", "Constant:i1<-1>", "t1"), DS_VERDICT_REFUTED },
  { "jump-table",
    OUT ("i32", PUT ("t7", "store (s32) into %ir.p", "t0", "t3", "t1") ACCESS ("t9", "", "jump-table", "t7", "t2") "t10: ch = TokenFactor t7") ";t21: ch = TokenFactor t10, t20",
    OUT ("i32", PUT ("t7", "store (s32) into %ir.p", "t0", "t3", "t1") ACCESS ("t9", "", "jump-table", "t0", "t2") "t10: ch = TokenFactor t7") ";t21: ch = TokenFactor t10, t20",
    DS_VERDICT_PROVED },
  { "segment", LOADED ("", "%ir.p, addrspace 257"), LOADED ("", "%ir.p"), DS_VERDICT_REFUTED },
  { "flat-space", LOADED ("", "%ir.p, addrspace 1"), LOADED ("", "%ir.p"), DS_VERDICT_PROVED },
  { "other-space", LOADED ("", "%ir.p, addrspace 1"), LOADED ("", "%ir.p, addrspace 3"), DS_VERDICT_UNKNOWN, "address spaces", "aarch64" },
  { "stored-in-other-space", PUT ("t7", "store (s32) into %ir.p, addrspace 1", "t0", "t3", "t1"),
    PUT ("t7", "store (s32) into %ir.p", "t0", "t3", "t1"), DS_VERDICT_UNKNOWN, "address spaces", "riscv64" },
  { "volatile-twice", OUT ("i32", ACCESS ("t7", "volatile ", "%ir.p", "t0", "t1") ACCESS ("t8", "volatile ", "%ir.p", "t7:1", "t1") "t9: i32 = sub t7, t8") ";t21: ch = TokenFactor t8:1, t20",
    OUT ("i32", ACCESS ("t7", "volatile ", "%ir.p", "t0", "t1") ACCESS ("t8", "volatile ", "%ir.p", "t7:1", "t1") "t9: i32 = sub t7, t7") ";t21: ch = TokenFactor t8:1, t20",
    DS_VERDICT_REFUTED },
  { "before-lifetime", START ("t6", "t0") PUT ("t7", "store (s32) into %ir.a", "t6", "t3", SLOT) CALL ("t8", "t7"),
    PUT ("t7", "store (s32) into %ir.a", "t0", "t3", SLOT) START ("t6", "t7") CALL ("t8", "t6"), DS_VERDICT_UNKNOWN, "lifetime" },
  { "beside-lifetime", START ("t6", "t0") PUT ("t7", "store (s32) into %ir.a", "t6", "t3", SLOT) CALL ("t8", "t7"),
    PUT ("t7", "store (s32) into %ir.a", "t0", "t3", SLOT) START ("t6", "t0") "t9: ch = TokenFactor t6, t7;" CALL ("t8", "t9"), DS_VERDICT_REFUTED, "no chain" },
  { "before-another-lifetime", START ("t6", "t0") PUT ("t7", "store (s32) into %ir.b", "t6", "t3", "FrameIndex:i64<1>") CALL ("t8", "t7"),
    PUT ("t7", "store (s32) into %ir.b", "t0", "t3", "FrameIndex:i64<1>") START ("t6", "t7") CALL ("t8", "t6"), DS_VERDICT_PROVED },
  { "past-release", PUT ("t6", "store (s32) into %ir.a", "t0", "t3", SLOT) PUT ("t7", "store seq_cst (s32) into %ir.b", "t6", "t4", "FrameIndex:i64<1>"),
    PUT ("t7", "store seq_cst (s32) into %ir.b", "t0", "t4", "FrameIndex:i64<1>") PUT ("t6", "store (s32) into %ir.a", "t7", "t3", SLOT), DS_VERDICT_REFUTED },
  { "before-acquire", OUT ("i32", "t7: i32,ch = load<(load acquire (s32) from %ir.a)> t0, " SLOT ", undef:i64;" ACCESS ("t9", "", "%ir.b", "t7:1", "FrameIndex:i64<1>") "t10: ch = TokenFactor t7:1") ";t21: ch = TokenFactor t10, t20",
    OUT ("i32", "t7: i32,ch = load<(load acquire (s32) from %ir.a)> t0, " SLOT ", undef:i64;" ACCESS ("t9", "", "%ir.b", "t0", "FrameIndex:i64<1>") "t10: ch = TokenFactor t7:1") ";t21: ch = TokenFactor t10, t20",
    DS_VERDICT_UNKNOWN },
  { "weaker-ordering", PUT ("t7", "store seq_cst (s32) into %ir.p", "t0", "t4", "t1"),
    PUT ("t7", "store release (s32) into %ir.p", "t0", "t4", "t1"), DS_VERDICT_UNKNOWN },
  { "register-after-copy", "t6: ch = CopyToReg t0, Register:i32 %5, t3;t9: i32,ch = CopyFromReg t6, Register:i32 %5;t20: ch = CopyToReg t6, Register:i32 %9, t9",
    "t6: ch = CopyToReg t0, Register:i32 %5, t3;t9: i32,ch = CopyFromReg t0, Register:i32 %5;t20: ch = CopyToReg t6, Register:i32 %9, t9", DS_VERDICT_REFUTED },

  /* Claims that no run shows. */
  { "more-alignment", LOADED ("", "%ir.p, align 2"), LOADED ("", "%ir.p"), DS_VERDICT_UNKNOWN, "aligned to 4" },
  { "less-alignment", LOADED ("", "%ir.p"), LOADED ("", "%ir.p, align 2"), DS_VERDICT_PROVED },
  { "alignment-at-an-offset", TOP_BYTE, OUT ("i32", "t6: i64 = add t1, Constant:i64<3>;t9: i32,ch = load<(load (s8), align 2), zext from i8> t0, t6, undef:i64"),
    DS_VERDICT_UNKNOWN, "aligned to 2" },
  { "aligned-store", PUT ("t7", "store (s32) into %ir.p", "t0", "t3", "t1"),
    PUT ("t7", "store (s32) into %ir.p, align 16", "t0", "t3", "t1"), DS_VERDICT_UNKNOWN, "aligned to 16" },
  { "wrong-pointer", TOP_BYTE, OUT ("i32", "t6: i64 = add t1, Constant:i64<3>;t9: i32,ch = load<(load (s8) from %ir.p), zext from i8> t0, t6, undef:i64"),
    DS_VERDICT_UNKNOWN, "0 bytes from %ir.p" },
  { "new-invariant", LOADED ("", "%ir.p"), LOADED ("invariant ", "%ir.p"), DS_VERDICT_UNKNOWN, "invariant" },
  { "new-dereferenceable", LOADED ("", "%ir.p"), LOADED ("dereferenceable ", "%ir.p"), DS_VERDICT_UNKNOWN, "dereferenceable" },
  { "new-range", LOADED ("", "%ir.p"), LOADED ("", "%ir.p, !range !3"), DS_VERDICT_UNKNOWN, "!range !3" },
  { "other-tbaa", LOADED ("", "%ir.p, !tbaa !31"), LOADED ("", "%ir.p, !tbaa !3"), DS_VERDICT_UNKNOWN, "!tbaa !3" },
  { "flag-on-opaque", OUT ("i32", "t9: i32 = FooISD::ODD t3"), OUT ("i32", "t9: i32 = FooISD::ODD nsw t3"), DS_VERDICT_UNKNOWN },
  { "flag-off-opaque", OUT ("i32", "t8: i32 = FooISD::ODD nsw t3;t9: i32 = or t8, t8"), OUT ("i32", "t9: i32 = FooISD::ODD t3"), DS_VERDICT_PROVED },
  { "flag-on-barrier", "t9: f32,ch = FooISD::GET t0, t5", "t9: f32,ch = FooISD::GET nofpexcept t0, t5", DS_VERDICT_UNKNOWN, "nofpexcept" },
  { "new-reassoc", OUT ("f32", "t9: f32 = fmul t5, t5"), OUT ("f32", "t9: f32 = fmul reassoc t5, t5"), DS_VERDICT_UNKNOWN, "gains reassoc" },
  { "lost-glue", "t6: ch,glue = CopyToReg t0, Register:i32 $eax, t3;t7: ch = X86ISD::RET_GLUE t6, t6:1",
    "t6: ch,glue = CopyToReg t0, Register:i32 $eax, t3;t7: ch = X86ISD::RET_GLUE t6", DS_VERDICT_UNKNOWN, "glued" },
  { "poison-operand", OUT ("i32", "t9: i32 = FooISD::ODD t3, poison:i32"), OUT ("i32", "t9: i32 = or t4, t4"), DS_VERDICT_UNKNOWN, "FooISD::ODD" },
  { "undef-operand", OUT ("i32", "t9: i32 = FooISD::ODD undef:i32"), OUT ("i32", "t9: i32 = or t4, t4"), DS_VERDICT_UNKNOWN, "FooISD::ODD" },
  { "frozen-load", OUT ("i32", ACCESS ("t7", "", "%ir.p", "t0", "t1") "t8: i32 = add t7, t3;t9: i32 = freeze t8"),
    OUT ("i32", ACCESS ("t7", "", "%ir.p", "t0", "t1") "t9: i32 = add t7, t3"), DS_VERDICT_UNKNOWN, "never poison" },
  { "freeze-moves-to-load", OUT ("i32", ACCESS ("t7", "", "%ir.p", "t0", "t1") "t8: i32 = xor t7, t3;t9: i32 = freeze t8"),
    OUT ("i32", ACCESS ("t7", "", "%ir.p", "t0", "t1") "t10: i32 = freeze t7;t9: i32 = xor t10, t3"), DS_VERDICT_PROVED },
  { "frozen-register", OUT ("i32", "t9: i32 = freeze t3"), OUT ("i32", "t9: i32 = or t3, t3"), DS_VERDICT_PROVED },
  { "select-of-load", OUT ("i1", "t6: i1 = truncate t3;" LOAD ("", "8", "t0") "t7: i1 = truncate t8;t9: i1 = select t6, t7, Constant:i1<0>"),
    OUT ("i1", "t6: i1 = truncate t3;" LOAD ("", "8", "t0") "t7: i1 = truncate t8;t9: i1 = and t6, t7"), DS_VERDICT_UNKNOWN, "never poison" },
};
/* clang-format on */

static void
test_pair (gconstpointer data)
{
  guint i = GPOINTER_TO_UINT (data);
  g_autoptr (DsDag) before = make_dag (pairs[i].before);
  g_autoptr (DsDag) after = make_dag (pairs[i].after);
  g_autoptr (DsFacts) facts = pairs[i].facts ? ds_facts_new_hidden () : NULL;
  if (facts)
    ds_facts_state (facts, "%s", pairs[i].facts);
  DsTraceInfo info = { .target = ds_target_get (pairs[i].target ? pairs[i].target : "x86_64"),
                       .engine = facts ? DS_ENGINE_LLVM : DS_ENGINE_DAGSCOPE,
                       .facts = facts };
  g_autoptr (DsCheck) check =
      ds_check_dags (before, after, &info, &(DsCheckOptions){ .time_limit = 60000 });
  if (check->verdict != expect_in_this_build (pairs[i].verdict, check->verdict))
    g_test_fail_printf ("%s: %s", ds_verdict_name (check->verdict), check->reason);
  else if (pairs[i].reason && check->verdict == pairs[i].verdict
           && !strstr (check->reason, pairs[i].reason))
    g_test_fail_printf ("%s", check->reason);
  g_assert_cmpint (check->counterexample != NULL, ==, check->verdict == DS_VERDICT_REFUTED);
}

static void
test_quick_is_no_proof (void)
{
  g_autoptr (DsDag) before = make_dag (OUT ("i32", "t9: i32 = udiv t3, Constant:i32<5>"));
  g_autoptr (DsDag) after = make_dag (
      OUT ("i32", "t8: i32 = mulhu t3, Constant:i32<-858993459>;t9: i32 = srl t8, Constant:i8<2>"));
  g_autoptr (DsCheck) check =
      ds_check_dags (before, after, &(DsTraceInfo){ .target = ds_target_get ("x86_64") },
                     &(DsCheckOptions){ .quick = TRUE });
  g_assert_cmpint (check->verdict, ==, DS_VERDICT_TESTED);
}

static void
test_only_bits_that_matter (void)
{
  g_autoptr (DsDag) before =
      make_dag (OUT ("i32", "t6: i8 = truncate t3;t7: i32 = zero_extend t6;t9: i32 = xor t7, t4"));
  g_autoptr (DsDag) after =
      make_dag (OUT ("i32", "t6: i8 = truncate t3;t8: i32 = any_extend t6;t9: i32 = xor t8, t4"));
  g_autoptr (DsCheck) check =
      ds_check_dags (before, after, &(DsTraceInfo){ .target = ds_target_get ("x86_64") }, NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  ds_counterexample_append (text, check->counterexample, before, after, "");
  assert_contains (text->str, "%2 = 0, %3 = 0\n");
  assert_contains (text->str, "any_extend t6  => 0x?\?\?\?\?\?00\n");
}

static void
test_reduce (void)
{
#define AROUND(fault)                                                                              \
  OUT ("i32", "t6: i32 = mul t3, t4;t7: i32 = xor t6, t3;" fault ";t9: i32 = add t8, t4")
  g_autoptr (DsDag) before = make_dag (AROUND ("t8: i32 = sra t7, Constant:i8<3>"));
  g_autoptr (DsDag) after = make_dag (AROUND ("t8: i32 = srl t7, Constant:i8<3>"));
  DsTraceInfo info = { .target = ds_target_get ("x86_64") };
  g_autoptr (DsDag) small_before = NULL;
  g_autoptr (DsDag) small_after = NULL;
  ds_check_reduce (before, after, &info, NULL, &small_before, &small_after);
  g_autoptr (DsCheck) check = ds_check_dags (small_before, small_after, &info, NULL);
  g_autofree char *text = ds_dump_to_string (small_before);
  g_assert_cmpint (check->verdict, ==, DS_VERDICT_REFUTED);
  assert_contains (text, "sra");
  g_assert_null (strstr (text, "mul"));
  g_assert_null (strstr (text, "add"));
}

void
add_pair_tests (void)
{
  for (guint i = 0; i < G_N_ELEMENTS (pairs); i++)
    {
      g_autofree char *path = g_strconcat ("/pairs/", pairs[i].name, NULL);
      g_test_add_data_func (path, GUINT_TO_POINTER (i), test_pair);
    }
  g_test_add_func ("/quick-is-no-proof", test_quick_is_no_proof);
  g_test_add_func ("/only-bits-that-matter", test_only_bits_that_matter);
  g_test_add_func ("/reduce", test_reduce);
}

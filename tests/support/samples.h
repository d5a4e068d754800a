/* Small inputs for the tests of documents and of the commands. */
#pragma once

/* Two constants to add, in one step. */
#define SAMPLE_NODES                                                                               \
  "SelectionDAG has 6 nodes:\n"                                                                    \
  "  t0: ch,glue = EntryToken\n"                                                                   \
  "    t3: i32 = add Constant:i32<2>, Constant:i32<3>\n"                                           \
  "  t5: ch = CopyToReg t0, Register:i32 %1, t3\n"
#define SAMPLE_DUMP(title) "Initial selection DAG: %bb.0 '" title "'\n" SAMPLE_NODES "\n"

/* Its fourth line is wrong. */
#define SAMPLE_BAD_DUMP                                                                            \
  "Initial selection DAG: %bb.1 'bad:entry'\n"                                                     \
  "SelectionDAG has 3 nodes:\n"                                                                    \
  "  t0: ch,glue = EntryToken\n"                                                                   \
  "  t1: i32 = add Constant:i32<2\n\n"

#define SAMPLE_LOG_DUMP(phase, value, id)                                                          \
  phase " selection DAG: %bb.0 'twice:entry'\n"                                                    \
        "SelectionDAG has 8 nodes:\n"                                                              \
        "  t0: ch,glue = EntryToken\n"                                                             \
        "      t2: i32,ch = CopyFromReg t0, Register:i32 %0\n"                                     \
        "    " id ": i32 = " value "\n"                                                            \
        "  t6: ch,glue = CopyToReg t0, Register:i32 $w0, " id "\n"                                 \
        "  t7: ch = AArch64ISD::RET_GLUE t6, Register:i32 $w0, t6:1\n\n"

/* Its third visit is on line 13. */
#define SAMPLE_LOG_START                                                                           \
  SAMPLE_LOG_DUMP ("Initial", "mul t2, Constant:i32<8>", "t4")                                     \
  "Combining: t7: ch = AArch64ISD::RET_GLUE t6, Register:i32 $w0, t6:1\n\n"                        \
  "Combining: t6: ch,glue = CopyToReg t0, Register:i32 $w0, t4\n\n"                                \
  "Combining: t4: i32 = mul t2, Constant:i32<8>\n"                                                 \
  "Creating constant: t8: i64 = Constant<3>\n"                                                     \
  "Creating new node: t9: i32 = shl t2, Constant:i64<3>\n"                                         \
  " ... into: t9: i32 = shl t2, Constant:i64<3>\n\n"

/* One run, and then a pass that changes an operand. */
#define SAMPLE_LOG                                                                                 \
  SAMPLE_LOG_START                                                                                 \
  "Combining: t9: i32 = shl t2, Constant:i64<3>\n" SAMPLE_LOG_DUMP (                               \
      "Optimized lowered", "shl t2, Constant:i64<3>", "t9")                                        \
      SAMPLE_LOG_DUMP ("Type-legalized", "shl t2, Constant:i32<3>", "t9")

#define SAMPLE_PASS_DUMP(phase, count, value, chain, id)                                           \
  phase " selection DAG: %bb.0 'times:entry'\n"                                                    \
        "SelectionDAG has " count " nodes:\n"                                                      \
        "  t0: ch,glue = EntryToken\n"                                                             \
        "  t2: i64,ch = CopyFromReg t0, Register:i64 %0\n"                                         \
        "  t4: i32,ch = CopyFromReg t0, Register:i32 %1\n" value                                   \
        "  t8: ch,glue = CopyToReg " chain ", Register:i32 $eax, " id "\n"                         \
        "  t9: ch = X86ISD::RET_GLUE t8, Register:i32 $eax, t8:1\n\n"
#define SAMPLE_LOAD "  t5: i32,ch = load<(load (s32) from %ir.p)> t0, t2, undef:i64\n"
#define SAMPLE_MUL(phase)                                                                          \
  SAMPLE_PASS_DUMP (phase, "11", SAMPLE_LOAD "  t6: i32 = mul t5, t4\n", "t5:1", "t6")
#define SAMPLE_LOHI(phase)                                                                         \
  SAMPLE_PASS_DUMP (phase, "11", SAMPLE_LOAD "  t10: i32,i32 = umul_lohi t5, t4\n", "t5:1", "t10")
#define SAMPLE_IDLE_RUN "Combining: t0: ch,glue = EntryToken\n"

/* A whole block: a mul is legalized as umul_lohi, and selected together with its load. */
#define SAMPLE_BLOCK_LOG                                                                           \
  SAMPLE_MUL ("Initial")                                                                           \
  SAMPLE_IDLE_RUN SAMPLE_MUL ("Optimized lowered") SAMPLE_MUL ("Type-legalized")                   \
      SAMPLE_LOHI ("Legalized") SAMPLE_IDLE_RUN SAMPLE_LOHI ("Optimized legalized")                \
          SAMPLE_PASS_DUMP ("Selected", "9",                                                       \
                            "  t11: i32,ch = MUL32m<Mem:(load (s32) from %ir.p)> t4, t2, t0\n",    \
                            "t11:1", "t11")

#define SAMPLE_IR                                                                                  \
  "define i32 @next(i32 %x) {\n"                                                                   \
  "entry:\n"                                                                                       \
  "  %y = add i32 %x, 1\n"                                                                         \
  "  ret i32 %y\n"                                                                                 \
  "}\n"

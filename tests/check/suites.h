#pragma once

#include "core/check/check.h"
#include "tests/support/files.h"

/* Returns: (transfer full): a DAG with the pointers t1 and t2, the i32 t3 and t4, the f32 t5, and
 * then @nodes. */
DsDag *make_dag (const char *nodes);
/* What a proof comes to in this build. */
DsVerdict expect_in_this_build (DsVerdict wanted, DsVerdict found);

void add_interpreter_tests (void);
void add_definition_tests (void);
void add_opcode_tests (void);
void add_pair_tests (void);
void add_rule_tests (void);
void add_slice_tests (void);

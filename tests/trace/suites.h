#pragma once

#include "core/trace/trace.h"

/* Returns: (transfer full) */
DsDag *parse_dag (const char *text);
/* Returns: (transfer full): a trace through @dumps, which end with NULL. Each after the first
 * starts with the step's rule and visited node, as in "narrow t5". Its lines replace or add nodes
 * by id, and what the last one does not reach is removed. */
DsTrace *trace_through (const char *const *dumps);
/* The same for another pass. A step's first line may go on with what its node becomes: "t8 t9". */
DsTrace *pass_through (DsPass pass, const char *const *dumps);
/* Returns: (transfer full): "t1 t2". */
char *join_ids (const GArray *ids);

#define assert_ids(ids, expected)                                                                  \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *joined = join_ids (ids);                                                      \
    g_assert_cmpstr (joined, ==, (expected));                                                      \
  }                                                                                                \
  G_STMT_END

void add_effect_tests (void);
void add_json_tests (void);
void add_pass_tests (void);
void add_question_tests (void);

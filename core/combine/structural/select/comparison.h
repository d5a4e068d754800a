/* The comparison that a setcc, select_cc or br_cc makes. */
#pragma once

#include "core/combine/plan.h"

#define DS_COMPARING "setcc select_cc br_cc"

typedef struct
{
  DsValue a;
  DsValue b;
  DsCondition code;
} DsComparison;

DsComparison ds_comparison_of (const DsNode *node);
/* Whether it is an == or != of a scalar integer with a constant. */
gboolean ds_comparison_equals_constant (DsComparison self, DsWord *constant);
/* Plans that @node makes the comparison @self instead. Returns: TRUE. */
gboolean ds_comparison_replace (DsPlan *plan, const DsNode *node, DsComparison self);

/* Compiles one variant of a rule. */
#pragma once

#include "core/rules/sexp.h"

/* @clauses are the rule's match, when, guard and result, expanded. @line is the rule's. */
gboolean ds_variant_compile (DsVariant *self, const DsRuleFile *file, const GPtrArray *clauses,
                             guint line);

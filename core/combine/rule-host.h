/* Lets the rules of core/rules act as combines. */
#pragma once

#include "core/combine/catalogue.h"
#include "core/rules/rule.h"

/* A DsCombineFunc for @rule. */
gboolean ds_rule_run (const DsRule *rule, DsPlan *plan, const DsNode *node);

gboolean ds_rule_run_variant (const DsVariant *variant, DsPlan *plan, const DsNode *node);

/* ds_rules_read() for a user's file: it also builds each example, to report those at fault.
 * Returns: (transfer full): the DsRule, or NULL with @error set. */
GPtrArray *ds_rule_host_read (const char *name, const char *text, gsize length, GError **error);
/* The strings belong to @rule. */
DsCombine ds_rule_describe (const DsRule *rule);
/* Returns: (transfer full): the DsExample on which @rule fires, whose `dag` strings are interned.
 */
GArray *ds_rule_get_dump_examples (const DsRule *rule);

/* Runs the examples and refusals of the rule in @entry, which is one of @catalogue's.
 * Returns: FALSE with @error set to "file:line: cause" for the first that does not hold. */
gboolean ds_rule_check_examples (const DsEntry *entry, const DsCatalogue *catalogue,
                                 GError **error);

/* The memory of one rule file, which its rules share and free together. */
#pragma once

#include "core/rules/rule.h"

DsRuleStore *ds_rule_store_new (void);
DsRuleStore *ds_rule_store_ref (DsRuleStore *self);
void ds_rule_store_unref (DsRuleStore *self);

/* These return (transfer none) memory that lives as long as @self. The first zeroes it. */
gpointer ds_rule_store_alloc (DsRuleStore *self, gsize size);
gpointer ds_rule_store_copy (DsRuleStore *self, gconstpointer data, gsize size);
const char *ds_rule_store_text (DsRuleStore *self, const char *text, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsRuleStore, ds_rule_store_unref)

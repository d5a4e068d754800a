#pragma once
#include "core/combine/catalogue.h"
gboolean ds_rule_run (const DsRule *rule, DsPlan *plan, const DsNode *node);
GPtrArray *ds_rule_host_read (const char *name, const char *text, gsize length, GError **error);
DsCombine ds_rule_describe (const DsRule *rule);
GArray *ds_rule_get_dump_examples (const DsRule *rule);

/* Lets the combiner link until the rule host lands. */
#include "core/combine/pending.h"
gboolean
ds_rule_run (const DsRule *rule, DsPlan *plan, const DsNode *node)
{
  return FALSE;
}
GPtrArray *
ds_rule_host_read (const char *name, const char *text, gsize length, GError **error)
{
  return g_ptr_array_new ();
}
DsCombine
ds_rule_describe (const DsRule *rule)
{
  return (DsCombine){ 0 };
}
GArray *
ds_rule_get_dump_examples (const DsRule *rule)
{
  return NULL;
}

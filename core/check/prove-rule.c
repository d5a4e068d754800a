#include "core/check/prove-rule.h"

DsCheck *
ds_check_rule (const DsRule *rule, const DsCheckOptions *options)
{
  return g_memdup2 (&(DsCheck){ DS_VERDICT_UNKNOWN, g_strdup ("rules are not proved yet") },
                    sizeof (DsCheck));
}

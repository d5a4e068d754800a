/* Private to core/check: the types and condition codes at which a rule is tried. */
#pragma once

#include "core/rules/rule.h"

/* Returns: (transfer full): DsBindings, one for each way to give @variant small, well-formed types.
 */
GArray *ds_variant_list_typings (const DsVariant *variant);
/* Brings those to the front whose lanes are nearest to @bits wide, and that have vectors or not. */
void ds_typings_sort (GArray *typings, guint bits, gboolean vectors);
/* Returns: (transfer full): @typing with each choice of condition codes that its guards may pass.
 */
GArray *ds_typing_list_conditions (const DsBindings *typing);

/* The examples of definitions are their tests. */
#pragma once

#include "core/meanings/definition.h"

/* Whether the node of @self gives the values that it says.
 * @reached: (nullable): a set, which gets each DsDefinition that the example uses. */
gboolean ds_node_example_check (const DsNodeExample *self, GHashTable *reached, GError **error);
/* ds_definitions_add(), and then the examples of that file. */
gboolean ds_definitions_add_checked (const char *name, const char *text, GError **error);

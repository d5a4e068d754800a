#include "core/base/small-array.h"

gpointer
ds_small_array_grow (gpointer items, guint *room, gconstpointer few, gsize few_size, guint n_few)
{
  g_assert (*room <= G_MAXUINT / 2);
  *room *= 2;
  if (items != few)
    return g_realloc_n (items, *room, few_size / n_few);
  return memcpy (g_malloc_n (2, few_size), few, few_size);
}

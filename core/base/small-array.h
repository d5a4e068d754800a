/* A growing array whose first items lie in the array itself, so it cannot be copied or moved.
 *
 * It is for the lists that the combiner makes at every step. They hold a handful of items, and
 * making, growing and freeing a GArray for each would take a quarter of a run's time. */
#pragma once

#include <glib.h>

#define DS_SMALL_ARRAY(Type, n_few)                                                                \
  struct                                                                                           \
  {                                                                                                \
    Type *items;                                                                                   \
    guint length;                                                                                  \
    guint room;                                                                                    \
    Type few[n_few];                                                                               \
  }

#define ds_small_array_init(self)                                                                  \
  ((self)->items = (self)->few, (self)->length = 0, (self)->room = G_N_ELEMENTS ((self)->few))

#define ds_small_array_clear(self)                                                                 \
  ((self)->items != (self)->few ? g_free ((self)->items) : (void) 0)

#define ds_small_array_add(self, ...)                                                              \
  do                                                                                               \
    {                                                                                              \
      if (G_UNLIKELY ((self)->length == (self)->room))                                             \
        (self)->items = ds_small_array_grow ((self)->items, &(self)->room, (self)->few,            \
                                             sizeof (self)->few, G_N_ELEMENTS ((self)->few));      \
      (self)->items[(self)->length] = (__VA_ARGS__);                                               \
      (self)->length++;                                                                            \
    }                                                                                              \
  while (0)

/* Doubles @room. Returns: where the items are now. */
gpointer ds_small_array_grow (gpointer items, guint *room, gconstpointer few, gsize few_size,
                              guint n_few);

#include "core/rules/store.h"

#define BLOCK_SIZE 16384
#define ALIGNMENT _Alignof(DsWord)

struct _DsRuleStore
{
  GPtrArray *blocks;
  char *next;
  gsize left;
};

DsRuleStore *
ds_rule_store_new (void)
{
  DsRuleStore *self = g_atomic_rc_box_new0 (DsRuleStore);
  self->blocks = g_ptr_array_new_with_free_func (g_free);
  return self;
}

DsRuleStore *
ds_rule_store_ref (DsRuleStore *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_store (gpointer self)
{
  g_ptr_array_unref (((DsRuleStore *) self)->blocks);
}

void
ds_rule_store_unref (DsRuleStore *self)
{
  g_atomic_rc_box_release_full (self, clear_store);
}

gpointer
ds_rule_store_alloc (DsRuleStore *self, gsize size)
{
  size = (MAX (size, 1) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (size > self->left)
    {
      self->left = MAX (size, BLOCK_SIZE);
      self->next = g_malloc0 (self->left);
      g_ptr_array_add (self->blocks, self->next);
    }
  self->next += size;
  self->left -= size;
  return self->next - size;
}

gpointer
ds_rule_store_copy (DsRuleStore *self, gconstpointer data, gsize size)
{
  gpointer copy = ds_rule_store_alloc (self, size);
  return size > 0 ? memcpy (copy, data, size) : copy;
}

const char *
ds_rule_store_text (DsRuleStore *self, const char *text, gsize length)
{
  return memcpy (ds_rule_store_alloc (self, length + 1), text, length);
}

#include "core/dag/delta.h"

/* So many are sorted sooner by insertion, and nearly every step has fewer. */
#define FEW_CHANGES 24

guint32
ds_change_get_id (const DsChange *change)
{
  return change->after ? change->after->id : change->before->id;
}

static int
compare_changes (const void *a, const void *b)
{
  guint32 left = ds_change_get_id (a);
  guint32 right = ds_change_get_id (b);
  return (left > right) - (left < right);
}

DsDelta *
ds_delta_new (const DsChange *changes, guint n_changes, guint32 root_before, guint32 root_after)
{
  DsDelta *self = g_malloc (sizeof *self + n_changes * sizeof *changes);
  *self = (DsDelta){ root_before, root_after, n_changes };
  for (guint i = 0; i < n_changes; i++)
    {
      guint place = i;
      for (; n_changes <= FEW_CHANGES && place > 0
             && compare_changes (&changes[i], &self->changes[place - 1]) < 0;
           place--)
        self->changes[place] = self->changes[place - 1];
      self->changes[place] = changes[i];
    }
  if (n_changes > FEW_CHANGES)
    qsort (self->changes, n_changes, sizeof *changes, compare_changes);
  return self;
}

DsDelta *
ds_delta_copy (const DsDelta *self)
{
  DsDelta *copy =
      ds_delta_new (self->changes, self->n_changes, self->root_before, self->root_after);
  for (guint i = 0; i < copy->n_changes; i++)
    copy->changes[i] = (DsChange){ ds_record_copy (self->changes[i].before),
                                   ds_record_copy (self->changes[i].after) };
  return copy;
}

void
ds_delta_free (DsDelta *self)
{
  for (guint i = 0; self && i < self->n_changes; i++)
    {
      g_free (self->changes[i].before);
      g_free (self->changes[i].after);
    }
  g_free (self);
}

gboolean
ds_delta_equal (const DsDelta *a, const DsDelta *b)
{
  gboolean equal = a->root_before == b->root_before && a->root_after == b->root_after
                   && a->n_changes == b->n_changes;
  for (guint i = 0; i < a->n_changes && equal; i++)
    equal = ds_record_equal (a->changes[i].before, b->changes[i].before)
            && ds_record_equal (a->changes[i].after, b->changes[i].after);
  return equal;
}

gboolean
ds_delta_is_empty (const DsDelta *self)
{
  return self->n_changes == 0 && self->root_before == self->root_after;
}

const DsChange *
ds_delta_find (const DsDelta *self, guint32 id)
{
  DsRecord record = { .id = id };
  DsChange key = { NULL, &record };
  return bsearch (&key, self->changes, self->n_changes, sizeof key, compare_changes);
}

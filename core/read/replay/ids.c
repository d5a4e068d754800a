#include "core/read/replay/ids.h"

#define N_IDS 65536U
/* No one rewrite makes more nodes unseen. */
#define MAX_LEAP 1024U

struct _DsLongIds
{
  const DsDag *first;
  guint32 highest;
  guint32 *latest; /* By printed id: its number since the ids wrapped, or 0. */
};

DsLongIds *
ds_long_ids_new (const DsDag *first)
{
  DsLongIds *self = g_new0 (DsLongIds, 1);
  self->first = first;
  self->highest = first ? ds_dag_get_next_id (first) - 1 : 0;
  return self;
}

void
ds_long_ids_free (DsLongIds *self)
{
  g_free (self->latest);
  g_free (self);
}

/* Returns: the number that @id would have as one of the next nodes after a wrap, or 0. */
static guint32
number_anew (const DsLongIds *self, guint32 id)
{
  guint32 leap = (id - self->highest) % N_IDS;
  guint32 number = self->highest + leap;
  return id < N_IDS && leap > 0 && leap <= MAX_LEAP && number >= N_IDS && number <= DS_MAX_ID
             ? number
             : 0;
}

static guint32
look_up (DsLongIds *self, guint32 id, gboolean is_new)
{
  guint32 number = is_new ? number_anew (self, id) : 0;
  if (number)
    {
      self->latest = self->latest ? self->latest : g_new0 (guint32, N_IDS);
      self->latest[id] = number;
    }
  return self->latest && id < N_IDS && self->latest[id] ? self->latest[id] : id;
}

static const DsNode *
find_original (const DsLongIds *self, guint32 id)
{
  return self->first ? ds_dag_lookup (self->first, id) : NULL;
}

void
ds_long_ids_renumber (DsLongIds *self, DsRecord *record, gboolean may_be_new)
{
  const DsNode *original = find_original (self, record->id);
  if (!original || original->form != record->form)
    record->id = look_up (self, record->id, may_be_new || original || ds_record_is_leaf (record));
  for (guint i = 0; i < record->n_operands; i++)
    {
      DsOperand *operand = &record->operands[i];
      if (operand->leaf)
        continue;
      /* An original node lives long, and is far more often meant than its short-lived namesake. */
      guint32 number = number_anew (self, operand->id);
      gboolean is_original = find_original (self, operand->id) != NULL;
      guint32 found = look_up (self, operand->id, number && number < record->id && !is_original);
      operand->id = is_original && found + MAX_LEAP < self->highest ? operand->id : found;
    }
  self->highest = MAX (self->highest, record->id);
}

void
ds_long_ids_retire (DsLongIds *self, guint32 id)
{
  if (self->latest && self->latest[id % N_IDS] == id)
    self->latest[id % N_IDS] = 0;
}

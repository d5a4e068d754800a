#include "core/read/replay/evidence.h"

#include "core/read/replay/unprinted.h"

/* Bounds on reading ahead, which keep a replay linear. */
#define MAX_REWINDS 16
#define MAX_CANDIDATES 32

struct _DsEvidence
{
  const DsEvents *events;
  GHashTable *known;
  /* From a node's evidence or a leaf's form to the DsTransfer that lead to it, by time. */
  GHashTable *arrivals;
  GHashTable *next_arrivals;
  /* The ids that some round saw replaced while it knew no user of theirs. */
  GHashTable *unclaimed;
  GHashTable *guesses;
};

static void
free_known (gpointer data)
{
  DsNodeEvidence *known = data;
  g_clear_pointer (&known->sightings, g_array_unref);

  g_free (known);
}

static DsNodeEvidence *
note (DsEvidence *self, guint32 id, guint turn, guint until)
{
  DsNodeEvidence *known = g_hash_table_lookup (self->known, GUINT_TO_POINTER (id));
  if (!known)
    {
      known = g_new (DsNodeEvidence, 1);
      *known =
          (DsNodeEvidence){ .id = id, .birth = turn, .index = g_hash_table_size (self->known) };
      g_hash_table_insert (self->known, GUINT_TO_POINTER (id), known);
    }
  known->mentioned_until = until;
  return known;
}

static void
note_event (DsEvidence *self, guint time)
{
  const DsEvent *event = ds_events_get (self->events, time);
  const DsRecord *record = event->record;
  DsNodeEvidence *known = note (self, record->id, event->turn, time + 1);
  if (!known->sightings)
    known->sightings = g_array_sized_new (FALSE, FALSE, sizeof time, 4);
  g_array_append_val (known->sightings, time);
  known->is_replacement |= event->kind == DS_EVENT_REPLACE;
  if (record->form->n_types == 1)
    known->used_until[0] = time + 1;
  for (guint i = 0; i < record->n_operands; i++)
    if (!record->operands[i].leaf)
      {
        known = note (self, record->operands[i].id, event->turn, time + 1);
        known->used_until[MIN (record->operands[i].result, DS_TRACKED_RESULTS - 1)] = time + 1;
        known->is_used = TRUE;
      }
}

static void
note_guesses (DsEvidence *self, const DsDag *first)
{
  g_autoptr (GHashTable) printed = ds_events_list_forms (self->events, first);
  self->guesses = ds_unprinted_guess (self->events, printed);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, self->guesses);
  for (gpointer value; g_hash_table_iter_next (&iter, NULL, &value);)
    {
      const DsRecord *guess = value;
      DsNodeEvidence *known = g_hash_table_lookup (self->known, GUINT_TO_POINTER (guess->id));
      if (guess->form->op == DS_OP_TOKEN_FACTOR)
        known = note (self, guess->id, ds_evidence_get (self, guess->id - 1)->birth,
                      known ? known->mentioned_until : 0);
      known->guess = guess;
    }
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  guint32 left = (*(const DsNodeEvidence *const *) a)->id;
  guint32 right = (*(const DsNodeEvidence *const *) b)->id;
  return (left > right) - (left < right);
}

static gboolean
is_created (const DsEvidence *self, const DsNodeEvidence *known)
{
  return known->sightings
         && ds_events_get (self->events, g_array_index (known->sightings, guint, 0))->kind
                == DS_EVENT_CREATE;
}

/* Ids are given out in order, so a node is no younger than any with a higher id. */
static void
date_births (DsEvidence *self)
{
  g_autoptr (GPtrArray) young = g_ptr_array_new ();
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, self->known);
  for (gpointer known; g_hash_table_iter_next (&iter, NULL, &known);)
    if (!((const DsNodeEvidence *) known)->is_original)
      g_ptr_array_add (young, known);
  g_ptr_array_sort (young, compare_ids);
  guint birth = DS_NEVER;
  for (guint i = young->len; i-- > 0;)
    {
      DsNodeEvidence *known = young->pdata[i];
      known->birth = birth = MIN (birth, known->birth);
    }
  birth = 0;
  for (guint i = 0; i < young->len; i++)
    {
      DsNodeEvidence *known = young->pdata[i];
      birth = known->is_replacement || is_created (self, known) ? known->birth : birth;
      known->first_birth = birth;
    }
}

static GHashTable *
new_arrivals (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_array_unref);
}

DsEvidence *
ds_evidence_new (const DsEvents *events, const DsDag *first)
{
  DsEvidence *self = g_new (DsEvidence, 1);
  *self = (DsEvidence){ events, g_hash_table_new_full (NULL, NULL, NULL, free_known),
                        new_arrivals (), new_arrivals (), g_hash_table_new (NULL, NULL) };
  for (const DsNode *node = first ? ds_dag_get_first (first) : NULL; node; node = node->next)
    note (self, node->id, 0, 0)->is_original = TRUE;
  for (guint time = 0; time < events->events->len; time++)
    note_event (self, time);
  note_guesses (self, first);
  date_births (self);
  return self;
}

void
ds_evidence_free (DsEvidence *self)
{
  g_hash_table_unref (self->known);
  g_hash_table_unref (self->arrivals);
  g_hash_table_unref (self->next_arrivals);
  g_hash_table_unref (self->unclaimed);
  g_hash_table_unref (self->guesses);
  g_free (self);
}

guint
ds_evidence_get_size (const DsEvidence *self)
{
  return g_hash_table_size (self->known);
}

gboolean
ds_evidence_has (const DsEvidence *self, guint32 id)
{
  return g_hash_table_contains (self->known, GUINT_TO_POINTER (id));
}

const DsNodeEvidence *
ds_evidence_get (const DsEvidence *self, guint32 id)
{
  const DsNodeEvidence *known = g_hash_table_lookup (self->known, GUINT_TO_POINTER (id));
  g_assert (known != NULL);
  return known;
}

/* Returns: the index of the first element whose time, its first member, is at least @time. */
static guint
bisect (GArray *list, guint time)
{
  guint size = g_array_get_element_size (list);
  guint low = 0;
  for (guint high = list->len; low < high;)
    {
      guint middle = low + (high - low) / 2;
      if (*(const guint *) (gconstpointer) (list->data + (gsize) middle * size) < time)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

guint
ds_evidence_find_sighting (const DsEvidence *self, guint32 id, guint time)
{
  GArray *sightings = ds_evidence_get (self, id)->sightings;
  guint index = sightings ? bisect (sightings, time) : 0;
  return sightings && index < sightings->len ? g_array_index (sightings, guint, index) : DS_NEVER;
}

gboolean
ds_evidence_is_mentioned_after (const DsEvidence *self, guint32 id, guint time)
{
  return ds_evidence_get (self, id)->mentioned_until > time + 1;
}

gboolean
ds_evidence_is_used_after (const DsEvidence *self, DsOperand value, guint time)
{
  return value.leaf
         || ds_evidence_get (self, value.id)->used_until[MIN (value.result, DS_TRACKED_RESULTS - 1)]
                > time + 1;
}

gboolean
ds_evidence_is_born (const DsEvidence *self, DsOperand value, guint turn)
{
  return value.leaf || ds_evidence_get (self, value.id)->birth <= turn;
}

static gpointer
key_of (const DsEvidence *self, DsOperand value)
{
  return value.leaf ? (gpointer) value.leaf : (gpointer) ds_evidence_get (self, value.id);
}

void
ds_evidence_add_transfer (DsEvidence *self, const DsTransfer *transfer, gboolean unclaimed)
{
  GArray *list = g_hash_table_lookup (self->next_arrivals, key_of (self, transfer->to));
  if (!list)
    {
      list = g_array_sized_new (FALSE, FALSE, sizeof *transfer, 1);
      g_hash_table_insert (self->next_arrivals, key_of (self, transfer->to), list);
    }
  g_array_insert_vals (list, bisect (list, transfer->time + 1), transfer, 1);
  if (unclaimed && !transfer->from.leaf)
    g_hash_table_add (self->unclaimed, GUINT_TO_POINTER (transfer->from.id));
}

void
ds_evidence_next_round (DsEvidence *self)
{
  g_hash_table_unref (self->arrivals);
  self->arrivals = self->next_arrivals;
  self->next_arrivals = new_arrivals ();
}

/* Returns: (nullable): the transfer in [@then, @seen) that brought the operand to @value. One that
 * had no other claimant is preferred; any will do if @value is too new. */
static const DsTransfer *
find_arrival (const DsEvidence *self, DsOperand value, guint seen, guint then, gboolean is_too_new)
{
  GArray *list = g_hash_table_lookup (self->arrivals, key_of (self, value));
  const DsTransfer *earliest = NULL;
  guint first = list ? bisect (list, then) : 0;
  for (guint i = first; list && i < MIN (list->len, first + MAX_CANDIDATES); i++)
    {
      const DsTransfer *transfer = &g_array_index (list, DsTransfer, i);
      if (transfer->time >= seen)
        break;
      if (!ds_operand_equal (transfer->to, value))
        continue;
      if (!transfer->from.leaf
          && g_hash_table_contains (self->unclaimed, GUINT_TO_POINTER (transfer->from.id)))
        return transfer;
      earliest = earliest ? earliest : transfer;
    }
  return is_too_new ? earliest : NULL;
}

DsOperand
ds_evidence_rewind (const DsEvidence *self, DsOperand value, guint seen, guint then,
                    guint32 too_new)
{
  guint turn = ds_events_get (self->events, then)->turn;
  DsOperand best = value;
  gboolean is_possible = FALSE;
  for (guint i = 0; i < MAX_REWINDS; i++)
    {
      gboolean is_too_new =
          !ds_evidence_is_born (self, value, turn) || (!value.leaf && value.id >= too_new);
      best = is_too_new && is_possible ? best : value;
      is_possible |= !is_too_new;
      const DsTransfer *transfer = find_arrival (self, value, seen, then + 1, is_too_new);
      if (!transfer)
        break;
      value = transfer->from;
      seen = transfer->time;
    }
  return best;
}

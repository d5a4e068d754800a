/* The list of a document's blocks. The steps of those in view are counted in the background. */
#include "core/base/text.h"
#include "ui/model/comparer.h"
#include "ui/model/opener.h"

struct _DsBlockList
{
  DsPart part;
  char *filter;
  DsRows *rows;

  DsDocument *document;
  GArray *listed; /* guint: the blocks that pass the filter. */
  guint n_seen;
  GHashTable *asked; /* The blocks that have been in @uncounted. */
  GQueue uncounted;
  gboolean is_counting;
};

/* In microseconds. */
#define BATCH_TIME 200000

typedef struct
{
  DsDocument *document;
  GQueue blocks;
} Counting;

static void
count (Counting *self, GCancellable *cancellable)
{
  gint64 deadline = g_get_monotonic_time () + BATCH_TIME;
  while (self->blocks.length > 0 && g_get_monotonic_time () < deadline)
    ds_document_count_steps (self->document, GPOINTER_TO_UINT (g_queue_pop_head (&self->blocks)),
                             cancellable);
}

static void
clear_counting (Counting *self)
{
  ds_document_unref (self->document);
  g_queue_clear (&self->blocks);
}

static void finish_counting (DsBlockList *self, Counting *counting);
static const DsJobClass count_job = DS_JOB (count, finish_counting, clear_counting);

static void
start_counting (DsBlockList *self)
{
  if (self->is_counting || self->uncounted.length == 0)
    return;
  self->is_counting = TRUE;
  ds_part_start (self, &count_job,
                 DS_NEW (Counting, ds_document_ref (self->document), self->uncounted));
  g_queue_init (&self->uncounted);
}

static DsBlockEntry
get_block (DsBlockList *self, guint row)
{
  return ds_document_get_block (self->document, g_array_index (self->listed, guint, row));
}

static DsRow *
make_row (gpointer data, guint index)
{
  DsBlockList *self = data;
  DsBlockEntry block = get_block (self, index);
  guint number = g_array_index (self->listed, guint, index);
  const char *name = *block.name ? block.name : block.block;
  gboolean differs = ds_comparer_block_differs (self->part.model->comparer, number);
  const char *style = differs              ? "is-block differs"
                      : block.n_steps == 0 ? "is-block is-quiet"
                                           : "is-block";
  DsRow *row = ds_row_new (style, *name ? name : "DAG", NULL);
  ds_row_link (row, NULL, "show-block", g_variant_new_uint32 (number));
  if (index == 0 || get_block (self, index - 1).function != block.function)
    row->group = g_strdup (block.function);
  if (differs)
    row->badge = g_strdup ("differs");
  else if (block.n_steps != DS_UNCOUNTED)
    row->badge = g_strdup_printf ("%u %s", block.n_steps, block.n_steps == 1 ? "step" : "steps");
  else if ((number + 1 < self->n_seen || !self->part.model->opener->loading)
           && g_hash_table_add (self->asked, GUINT_TO_POINTER (number)))
    {
      g_queue_push_tail (&self->uncounted, GUINT_TO_POINTER (number));
      ds_part_wait (self, G_CALLBACK (start_counting), 0);
    }
  return row;
}

static void
finish_counting (DsBlockList *self, Counting *counting)
{
  self->is_counting = FALSE;
  for (GList *link = counting->blocks.head; link; link = link->next)
    g_queue_push_tail (&self->uncounted, link->data);
  ds_rows_make (self->rows, self->listed->len, make_row, self);
  start_counting (self);
}

static gboolean
passes (DsBlockEntry block, GStrv words)
{
  for (; *words; words++)
    if (!strcasestr (block.title, *words) && !strcasestr (block.function, *words)
        && !strcasestr (block.block, *words))
      return FALSE;
  return TRUE;
}

static guint
find_row (DsBlockList *self)
{
  for (guint i = 0; i < self->listed->len; i++)
    if (g_array_index (self->listed, guint, i) == self->part.session->block)
      return i;
  return DS_NOWHERE;
}

static void
update (DsBlockList *self)
{
  DsDocument *document = self->part.session->document;
  if (document != self->document)
    {
      DS_REPLACE (self->document, document ? ds_document_ref (document) : NULL, ds_document_unref);
      ds_part_cancel (self, &count_job);
      self->is_counting = FALSE;
      g_queue_clear (&self->uncounted);
      g_hash_table_remove_all (self->asked);
      self->n_seen = 0;
    }
  if (self->n_seen == 0)
    g_array_set_size (self->listed, 0);
  g_auto (GStrv) words = ds_text_split_words (self->filter);
  for (guint n = document ? ds_document_get_n_blocks (document) : 0; self->n_seen < n;
       self->n_seen++)
    if (passes (ds_document_get_block (document, self->n_seen), words))
      g_array_append_val (self->listed, self->n_seen);
  ds_rows_make (self->rows, self->listed->len, make_row, self);
  gboolean is_shown = self->part.session->shown == DS_SHOWN_BLOCK || self->part.session->working;
  g_object_set (self->rows, "current", is_shown ? find_row (self) : DS_NOWHERE, NULL);
}

static void
filter_again (DsBlockList *self)
{
  self->n_seen = 0;
  update (self);
}

static void
show (DsBlockList *self, guint block)
{
  DsSession *session = self->part.session;
  if (session->document && block < ds_document_get_n_blocks (session->document))
    ds_session_show (session, ds_showing_new_for_block (session->document, block));
}

static void
show_block (DsBlockList *self, GVariant *block)
{
  show (self, g_variant_get_uint32 (block));
}

static void
show_row (DsBlockList *self, guint row)
{
  if (row < self->listed->len)
    show (self, g_array_index (self->listed, guint, row));
}

static void
next_block (DsBlockList *self)
{
  guint row = find_row (self);
  show_row (self, row == DS_NOWHERE ? 0 : row + 1);
}

static void
previous_block (DsBlockList *self)
{
  guint row = find_row (self);
  if (row != DS_NOWHERE && row > 0)
    show_row (self, row - 1);
}

static gboolean
has_blocks (DsBlockList *self)
{
  return self->listed->len > 0;
}

static void
start (DsBlockList *self)
{
  self->filter = g_strdup ("");
  self->rows = ds_rows_new ();
  self->listed = g_array_new (FALSE, FALSE, sizeof (guint));
  self->asked = g_hash_table_new (NULL, NULL);
  ds_part_follow (self, G_CALLBACK (update), self->part.session, "document block working");
  ds_part_follow (self, G_CALLBACK (update), self->part.model->opener, "loading n-blocks");
  ds_part_follow (self, G_CALLBACK (update), self->part.model->comparer, "n-compared");
  ds_part_follow (self, G_CALLBACK (filter_again), self, "filter");
}

static void
clear (DsBlockList *self)
{
  g_clear_pointer (&self->document, ds_document_unref);
  g_array_unref (self->listed);
  g_hash_table_unref (self->asked);
  g_queue_clear (&self->uncounted);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsBlockList, filter),
  DS_PROPERTY (DsBlockList, rows),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("filter-blocks", NULL, NULL, "s", "filter"),
  DS_ACTION ("show-block", show_block, NULL, "u"),
  DS_ACTION ("next-block", next_block, has_blocks),
  DS_ACTION ("previous-block", previous_block, has_blocks),
  { 0 },
};

DS_DEFINE_PART (DsBlockList, blocks, properties, actions, start, clear);

#include "ui/model/comparer.h"

#include "ui/model/opener.h"
#include "ui/model/panes.h"

/* Blocks that differ reach the list this often, in microseconds. */
#define BATCH_TIME 200000

gboolean
ds_comparer_block_differs (const DsComparer *self, guint block)
{
  return self->pairs && block < self->pairs->len
         && g_array_index (self->pairs, DsBlockPair, block).differs;
}

static DsMoment
get_moment (const DsComparer *self, guint row, guint side)
{
  return ds_alignment_get_row (self->alignment, row)->at[side];
}

static guint
get_position (const DsComparer *self, guint row, guint side)
{
  return ds_timeline_count_steps (self->alignment->timelines[side], get_moment (self, row, side));
}

static gboolean
has_moved (const DsComparer *self, guint row, guint side)
{
  return row > 0 && get_position (self, row, side) > get_position (self, row - 1, side);
}

static gboolean
is_past_rows (const DsComparer *self)
{
  return self->part.session->position != get_position (self, self->row, 0);
}

DsPlace
ds_comparer_get_place (const DsComparer *self, guint side)
{
  DsPlace place = self->part.session->place;
  if (side == 1)
    place.moment = get_moment (self, self->row, 1);
  if (is_past_rows (self) ? side == 1 : !has_moved (self, self->row, side))
    place.beat = DS_BEAT_PLAIN;
  else if (side == 1 && place.beat == DS_BEAT_PLAIN)
    place.beat = DS_BEAT_RESULT;
  return place;
}

gboolean
ds_comparer_find_step (const DsComparer *self, gboolean forwards, guint *row, DsPlace *place)
{
  if (!self->alignment || is_past_rows (self))
    return FALSE;
  *row = self->row;
  do
    *row = forwards ? *row + 1 : *row - 1;
  while (*row > 0 && *row < self->alignment->rows->len && !has_moved (self, *row, 0)
         && !has_moved (self, *row, 1));
  if (*row >= self->alignment->rows->len)
    return FALSE;
  *place = ds_session_find_place (self->part.session, get_moment (self, *row, 0),
                                  forwards && has_moved (self, *row, 0) ? DS_BEAT_MATCH
                                                                        : DS_BEAT_RESULT);
  return TRUE;
}

/* A jump to the end of side 0 is one to the end of both. */
static void
follow_session (DsComparer *self)
{
  const DsSession *session = self->part.session;
  if (!self->alignment || !is_past_rows (self))
    return;
  g_object_set (self, "row",
                session->position == session->limit
                    ? self->alignment->rows->len - 1
                    : ds_alignment_find_row (self->alignment, 0, session->place.moment),
                NULL);
}

static void
update_style (DsComparer *self)
{
  gboolean is_same =
      self->alignment
      && ds_alignment_get_row (self->alignment, self->row)->agreement != DS_AGREEMENT_DIFFERENT;
  ds_properties_printf (self, "style", "comparison %s",
                        !self->alignment ? "is-info"
                        : is_same        ? "is-success"
                                         : "is-warning");
}

static gboolean
has_parting (DsComparer *self)
{
  return self->alignment && self->alignment->parting != DS_PARTING_NEVER;
}

static void
show_parting (DsComparer *self)
{
  guint row = self->alignment->parting == DS_PARTING_AT_START ? 0 : self->alignment->shared;
  DsPlace place =
      ds_session_find_place (self->part.session, get_moment (self, row, 0), DS_BEAT_RESULT);
  g_object_set (self, "row", row, NULL);
  ds_session_set_place (self->part.session, place);
  if (self->alignment->parting != DS_PARTING_AT_STEP
      || !ds_comparer_find_step (self, TRUE, &row, &place))
    return;
  g_object_set (self, "row", row, NULL);
  ds_session_set_place (self->part.session, (DsPlace){ place.moment, DS_BEAT_RESULT, place.visit });
}

typedef struct
{
  DsTimeline *own;
  DsDocument *document;
  guint block;
  gboolean renumbered;
  DsAlignment *alignment;
  GPtrArray *outlines;
  GError *error;
} Aligning;

static void
align (Aligning *self, GCancellable *cancellable)
{
  g_autoptr (DsTimeline) other = ds_document_get_timeline (
      self->document, self->block, DS_DETAIL_FULL, cancellable, &self->error);
  if (!other)
    return;
  self->alignment = ds_align (self->own, other, self->renumbered, cancellable);
  self->outlines = ds_outline_passes (other);
}

/* Takes over @alignment, which may be NULL. */
static void
set_alignment (DsComparer *self, DsAlignment *alignment, const char *summary)
{
  DS_REPLACE (self->alignment, alignment, ds_alignment_unref);
  self->row =
      alignment ? ds_alignment_find_row (alignment, 0, self->part.session->place.moment) : 0;
  g_object_set (self, "summary", summary, NULL);
  g_object_notify (G_OBJECT (self), "alignment");
}

static void
finish_aligning (DsComparer *self, Aligning *aligning)
{
  g_autofree char *summary = aligning->alignment ? ds_alignment_describe (aligning->alignment)
                                                 : g_strdup (aligning->error->message);
  DS_REPLACE (self->outlines, g_steal_pointer (&aligning->outlines), g_ptr_array_unref);
  set_alignment (self, g_steal_pointer (&aligning->alignment), summary);
  if (has_parting (self) && (self->seeks_parting || self->part.session->position == 0))
    show_parting (self);
  self->seeks_parting = FALSE;
}

static void
clear_aligning (Aligning *self)
{
  ds_timeline_unref (self->own);
  ds_document_unref (self->document);
  g_clear_pointer (&self->alignment, ds_alignment_unref);
  g_clear_pointer (&self->outlines, g_ptr_array_unref);
  g_clear_error (&self->error);
}

static const DsJobClass align_job = DS_JOB (align, finish_aligning, clear_aligning);

static gboolean
follows_a_change (DsComparer *self, guint block)
{
  const char *function = ds_document_get_block (self->documents[0], block).function;
  while (block-- > 0 && ds_document_get_block (self->documents[0], block).function == function)
    if (ds_comparer_block_differs (self, block))
      return TRUE;
  return FALSE;
}

static void
align_again (DsComparer *self)
{
  const DsSession *session = self->part.session;
  if (self->rival == DS_RIVAL_NONE)
    return;
  ds_part_cancel (self, &align_job);
  set_alignment (self, NULL, "Comparing…");
  if (!self->pairs || session->document != self->documents[0] || !session->timeline
      || session->is_preview)
    return;
  guint other = session->block < self->pairs->len
                    ? g_array_index (self->pairs, DsBlockPair, session->block).other
                    : DS_NO_BLOCK;
  if (session->shown != DS_SHOWN_BLOCK || other == DS_NO_BLOCK)
    g_object_set (self, "summary", "The other side has no such block.", NULL);
  else
    ds_part_start (self, &align_job,
                   DS_NEW (Aligning, ds_timeline_ref (session->timeline),
                           ds_document_ref (self->documents[1]), other,
                           follows_a_change (self, session->block)));
}

/* Goes through all blocks, a batch at a time. */
typedef struct
{
  DsDocument *documents[2];
  DsDiff *diff;
  guint next;
  GArray *differing; /* guint */
  GError *error;
} Sweep;

/* The first batch only pairs the blocks, so that the one on show need not wait for the rest. */
static void
sweep_blocks (Sweep *self, GCancellable *cancellable)
{
  self->differing = g_array_new (FALSE, FALSE, sizeof (guint));
  if (!self->diff)
    {
      if (ds_document_index (self->documents[1], cancellable, &self->error))
        self->diff = ds_diff_new (self->documents[0], self->documents[1]);
      return;
    }
  gint64 deadline = g_get_monotonic_time () + BATCH_TIME;
  for (; self->next < ds_document_get_n_blocks (self->documents[0])
         && g_get_monotonic_time () < deadline;
       self->next++)
    {
      g_autoptr (DsBlockDiff) result = ds_diff_compare (self->diff, self->next, cancellable);
      if (result && ds_block_diff_differs (result))
        g_array_append_val (self->differing, self->next);
    }
}

static void
clear_sweep (Sweep *self)
{
  g_clear_pointer (&self->diff, ds_diff_free);
  g_clear_pointer (&self->differing, g_array_unref);
  ds_document_unref (self->documents[0]);
  ds_document_unref (self->documents[1]);
  g_clear_error (&self->error);
}

static void finish_sweep (DsComparer *self, Sweep *sweep);
static const DsJobClass sweep_job = DS_JOB (sweep_blocks, finish_sweep, clear_sweep);

/* Takes over @diff, which may be NULL. */
static void
sweep_on (DsComparer *self, DsDiff *diff)
{
  ds_part_start (
      self, &sweep_job,
      DS_NEW (Sweep, { ds_document_ref (self->documents[0]), ds_document_ref (self->documents[1]) },
              diff, self->n_compared));
}

static void
pair_blocks (DsComparer *self, const DsDiff *diff)
{
  self->pairs = g_array_new (FALSE, FALSE, sizeof (DsBlockPair));
  for (guint i = 0; i < ds_document_get_n_blocks (self->documents[0]); i++)
    g_array_append_vals (self->pairs, &(DsBlockPair){ ds_diff_get_block (diff, i, 1) }, 1);
  align_again (self);
}

static void
show_difference (DsComparer *self, guint block)
{
  self->seeks_block = FALSE;
  if (block != self->part.session->block)
    ds_model_do (self->part.model, "show-block", "u", block);
  else if (has_parting (self))
    show_parting (self);
}

static void
finish_sweep (DsComparer *self, Sweep *sweep)
{
  if (sweep->error)
    {
      if (!g_error_matches (sweep->error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        g_object_set (self->part.session, "problem", sweep->error->message, NULL);
      ds_model_do (self->part.model, "stop-comparing", NULL);
      return;
    }
  if (!self->pairs)
    pair_blocks (self, sweep->diff);
  for (guint i = 0; i < sweep->differing->len; i++)
    g_array_index (self->pairs, DsBlockPair, g_array_index (sweep->differing, guint, i)).differs =
        TRUE;
  g_object_set (self, "n-compared", sweep->next, NULL);
  if (self->seeks_block && sweep->differing->len > 0)
    show_difference (self, g_array_index (sweep->differing, guint, 0));
  guint n_extra = ds_diff_get_n_pairs (sweep->diff) - self->pairs->len;
  if (self->n_compared < self->pairs->len)
    sweep_on (self, g_steal_pointer (&sweep->diff));
  else if (n_extra > 0)
    ds_part_say (self, "The other side has %u more %s.", n_extra,
                 n_extra == 1 ? "block" : "blocks");
  else if (self->seeks_block)
    ds_part_say (self, "No block differs.");
}

static void
clear (DsComparer *self)
{
  g_clear_pointer (&self->documents[0], ds_document_unref);
  g_clear_pointer (&self->documents[1], ds_document_unref);
  g_clear_pointer (&self->pairs, g_array_unref);
  g_clear_pointer (&self->alignment, ds_alignment_unref);
  g_clear_pointer (&self->outlines, g_ptr_array_unref);
}

static void
stop (DsComparer *self)
{
  ds_part_cancel (self, &sweep_job);
  ds_part_cancel (self, &align_job);
  clear (self);
  self->rival = DS_RIVAL_NONE;
  self->seeks_block = self->seeks_parting = FALSE;
  set_alignment (self, NULL, NULL);
  g_object_set (self, "name", NULL, "own-name", NULL, "n-compared", 0, NULL);
}

static char *
name_side (DsRival rival, DsDocument *document, guint side)
{
  if (rival == DS_RIVAL_FILE)
    return g_filename_display_basename (ds_document_get_name (document));
  if (rival == DS_RIVAL_SKIP)
    return g_strdup (side == 0 ? "As recorded" : "Skipped");
  return g_strdup (ds_document_get_options (document)->engine == DS_ENGINE_LLVM ? "LLVM"
                                                                                : "dagscope");
}

/* Takes over @other. */
static void
compare (DsComparer *self, DsRival rival, DsDocument *other)
{
  stop (self);
  self->rival = rival;
  self->documents[0] = ds_document_ref (self->part.session->document);
  self->documents[1] = other;
  g_autofree char *own_name = name_side (rival, self->documents[0], 0);
  g_autofree char *name = name_side (rival, other, 1);
  g_object_set (self, "own-name", own_name, "name", name, "summary", "Comparing…", NULL);
  sweep_on (self, NULL);
}

static void
begin (DsComparer *self, DsRival rival, DsDocument *other)
{
  gboolean has_many = ds_document_get_n_blocks (self->part.session->document) > 1;
  DsPanes *panes = self->part.model->panes;
  if (self->rival == DS_RIVAL_NONE)
    g_object_get (panes, "show-side", &self->had_side, "show-text", &self->had_text, NULL);
  compare (self, rival, other);
  self->seeks_parting = TRUE;
  self->seeks_block = rival == DS_RIVAL_FILE;
  g_object_set (panes, "show-side", has_many && rival != DS_RIVAL_SKIP, "side-page", "blocks",
                "show-text", rival == DS_RIVAL_SKIP, NULL);
}

static void
end (DsComparer *self)
{
  stop (self);
  g_object_set (self->part.model->panes, "show-side", self->had_side, "show-text", self->had_text,
                NULL);
}

static DsDocument *
switch_engine (DsDocument *document)
{
  DsOptions options = *ds_document_get_options (document);
  options.engine = options.engine == DS_ENGINE_LLVM ? DS_ENGINE_DAGSCOPE : DS_ENGINE_LLVM;
  options.skips = NULL;
  return ds_document_with_options (document, &options);
}

static void
compare_with_file (DsComparer *self, GVariant *path)
{
  begin (self, DS_RIVAL_FILE,
         ds_document_new_for_path (g_variant_get_bytestring (path),
                                   ds_document_get_options (self->part.session->document)));
}

static void
compare_engines (DsComparer *self)
{
  begin (self, DS_RIVAL_ENGINE, switch_engine (self->part.session->document));
}

static void
skip_step (DsComparer *self)
{
  const DsSession *session = self->part.session;
  DsOptions options = *ds_document_get_options (session->document);
  g_autofree char *counter =
      g_strdup_printf ("%" G_GUINT64_FORMAT, ds_session_get_step (session)->counter);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  if (options.skips)
    g_strv_builder_addv (builder, (const char **) options.skips);
  g_strv_builder_add (builder, counter);
  g_auto (GStrv) skips = g_strv_builder_end (builder);
  options.skips = (const char *const *) skips;
  begin (self, DS_RIVAL_SKIP, ds_document_with_options (session->document, &options));
  ds_model_do (self->part.model, "text-page", "s", "assembly");
}

/* An edit is compared anew, but a skipped visit's number means nothing in another compilation. */
static void
follow_document (DsComparer *self)
{
  const DsModel *model = self->part.model;
  DsDocument *document = model->session->document;
  if (self->rival == DS_RIVAL_NONE || document == self->documents[0])
    return;
  if (!document || ds_open_mode_is_fresh (model->opener->mode) || self->rival == DS_RIVAL_SKIP)
    stop (self);
  else if (!model->opener->loading)
    compare (self, self->rival,
             self->rival == DS_RIVAL_FILE ? ds_document_ref (self->documents[1])
                                          : switch_engine (document));
}

static void
next_difference (DsComparer *self)
{
  for (guint i = 1; i <= self->pairs->len; i++)
    if (ds_comparer_block_differs (self, (self->part.session->block + i) % self->pairs->len))
      {
        show_difference (self, (self->part.session->block + i) % self->pairs->len);
        return;
      }
  self->seeks_block = self->n_compared < self->pairs->len;
  ds_part_say (self, self->seeks_block ? "Still comparing…" : "No block differs.");
}

static gboolean
can_compare (DsComparer *self)
{
  const DsSession *session = self->part.session;
  return session->document && session->shown == DS_SHOWN_BLOCK
         && !self->part.model->opener->loading;
}

static gboolean
has_source (DsComparer *self)
{
  return can_compare (self) && ds_session_shows (self->part.session, DS_INPUT_SOURCE);
}

static gboolean
can_skip (DsComparer *self)
{
  return has_source (self) && ds_has_step (self)
         && ds_session_get_step (self->part.session)->has_counter;
}

static gboolean
is_comparing (DsComparer *self)
{
  return self->rival != DS_RIVAL_NONE;
}

static gboolean
has_many_pairs (DsComparer *self)
{
  return self->pairs && self->pairs->len > 1;
}

static void
start (DsComparer *self)
{
  DsSession *session = self->part.session;
  g_signal_connect_swapped (session, "notify::timeline", G_CALLBACK (align_again), self);
  g_signal_connect_swapped (session, "notify::position", G_CALLBACK (follow_session), self);
  ds_part_follow (self, G_CALLBACK (follow_document), session, "document");
  ds_part_follow (self, G_CALLBACK (follow_document), self->part.model->opener, "loading");
  ds_part_follow (self, G_CALLBACK (update_style), self, "alignment row");
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsComparer, name),       DS_PROPERTY (DsComparer, own_name),
  DS_PROPERTY (DsComparer, summary),    DS_PROPERTY (DsComparer, style),
  DS_PROPERTY (DsComparer, alignment),  DS_PROPERTY (DsComparer, row),
  DS_PROPERTY (DsComparer, n_compared), { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("compare-with", compare_with_file, can_compare, "ay"),
  DS_ACTION ("compare-engines", compare_engines, has_source),
  DS_ACTION ("skip-step", skip_step, can_skip),
  DS_ACTION ("show-parting", show_parting, has_parting),
  DS_ACTION ("next-difference", next_difference, has_many_pairs),
  DS_ACTION ("stop-comparing", end, is_comparing),
  { 0 },
};

DS_DEFINE_PART (DsComparer, comparer, properties, actions, start, clear);

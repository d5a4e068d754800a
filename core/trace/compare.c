#include "core/trace/compare.h"

#include "core/dag/shape.h"

/* One side's states within a pass. A side that lacks the pass has just the one that it rests in. */
typedef struct
{
  DsTrace *trace;
  guint pass;
  guint position;
  guint end;
  guint64 *shapes; /* By position. */
} Side;

typedef struct
{
  DsAlignment *result;
  gboolean renumbered;
  GCancellable *cancellable;
  Side sides[2];
  gboolean is_lenient; /* A side is a log, and both end the pass in one DAG. */
} Aligner;

static gboolean
is_from_log (const DsTrace *trace)
{
  return !ds_facts_know (ds_trace_get_info (trace)->facts, DS_FACT_FLAGS);
}

/* Passes pair if they end in the same phase. */
static DsPhase
get_goal (const DsTimeline *timeline, guint pass)
{
  const DsTraceInfo *info = ds_trace_get_info (ds_timeline_get_pass (timeline, pass));
  DsPhase phase = ds_phase_parse (info->phase);
  if (phase == DS_PHASE_UNKNOWN || info->engine == DS_ENGINE_DAGSCOPE)
    phase = info->level == DS_LEVEL_LATE ? DS_PHASE_LEGALIZED : DS_PHASE_INITIAL;
  return ds_phase_after (phase, info->pass);
}

/* Returns: how many of their first steps both sides have to the letter. */
static guint
count_identical_steps (const Side *a, const Side *b)
{
  if (a->position > 0 || b->position > 0
      || !ds_dag_equal (ds_trace_get_initial (a->trace), ds_trace_get_initial (b->trace)))
    return 0;
  guint count = 0;
  while (count < MIN (a->end, b->end)
         && ds_delta_equal (ds_trace_get_step (a->trace, count)->delta,
                            ds_trace_get_step (b->trace, count)->delta))
    count++;
  return count;
}

/* A shape costs a walk from the step up to the root. So the states before the last of the
 * @identical steps, which need no comparing, just get their numbers. */
static void
find_shapes (Aligner *self, guint index, guint identical, DsLikeness likeness)
{
  Side *side = &self->sides[index];
  guint first = side->position + identical;
  g_autoptr (DsDag) dag = ds_trace_get_dag (side->trace, first);
  g_autoptr (DsShapes) shapes = ds_shapes_new (dag, likeness);
  if (self->renumbered)
    ds_shapes_rank_registers (
        shapes, ds_trace_get_initial (ds_timeline_get_pass (self->result->timelines[index], 0)));
  g_free (side->shapes);
  side->shapes = g_new0 (guint64, side->end + 1);
  for (guint at = 0; at < identical; at++)
    side->shapes[at] = at;
  for (guint at = first; !g_cancellable_is_cancelled (self->cancellable); at++)
    {
      side->shapes[at] = ds_shapes_get (shapes, ds_dag_get_root (dag));
      if (at == side->end)
        break;
      const DsDelta *delta = ds_trace_get_step (side->trace, at)->delta;
      ds_dag_apply (dag, delta);
      ds_shapes_update (shapes, delta);
    }
}

static void
add_row (Aligner *self, DsAgreement unless_same)
{
  const Side *a = &self->sides[0];
  const Side *b = &self->sides[1];
  DsAlignedRow row = {
    .at = { { a->pass, a->position }, { b->pass, b->position } },
    .agreement = a->shapes[a->position] == b->shapes[b->position] ? DS_AGREEMENT_SAME : unless_same,
  };
  g_array_append_val (self->result->rows, row);
}

/* Finds the nearest later positions at which both sides have one shape. */
static gboolean
find_meeting (const Side sides[2], guint meeting[2])
{
  g_autoptr (GHashTable) seen_a = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GHashTable) seen_b = g_hash_table_new (g_int64_hash, g_int64_equal);
  GHashTable *seen[] = { seen_a, seen_b };
  guint reach = MAX (sides[0].end - sides[0].position, sides[1].end - sides[1].position);
  for (guint distance = 0; distance <= reach; distance++)
    {
      for (guint i = 0; i < 2; i++)
        g_hash_table_add (seen[i],
                          &sides[i].shapes[MIN (sides[i].position + distance, sides[i].end)]);
      for (guint i = 0; i < 2 && distance > 0; i++)
        {
          meeting[i] = sides[i].position + distance;
          const guint64 *twin = meeting[i] <= sides[i].end
                                    ? g_hash_table_lookup (seen[!i], &sides[i].shapes[meeting[i]])
                                    : NULL;
          if (!twin)
            continue;
          meeting[!i] = (guint) (twin - sides[!i].shapes);
          return TRUE;
        }
    }
  return FALSE;
}

/* Whether a log leaves open what LLVM had between the side's position and @end. */
static gboolean
is_unsure (const Side *side, guint end)
{
  if (!is_from_log (side->trace) || end == side->position)
    return FALSE;
  if (ds_trace_get_info (side->trace)->pass != DS_PASS_COMBINE)
    return TRUE;
  for (guint i = side->position; i < end; i++)
    if (ds_trace_get_step (side->trace, i)->inferred)
      return TRUE;
  return FALSE;
}

/* Both sides make as many visits and end alike, so what differs is how much their logs print. */
static gboolean
is_same_work (const Aligner *self)
{
  gsize n_visits[2];
  for (guint i = 0; i < 2; i++)
    ds_trace_get_visits (self->sides[i].trace, &n_visits[i]);
  return self->is_lenient && n_visits[0] == n_visits[1];
}

static gboolean
is_endless (const Side *side)
{
  DsEndKind kind = ds_trace_get_end (side->trace)->kind;
  return kind == DS_END_LOOP || kind == DS_END_GROWTH;
}

/* Two runs that never end were stopped at arbitrary steps. */
static gboolean
is_over (const Side *a, const Side *b)
{
  if (is_endless (a) && is_endless (b))
    return a->position == a->end || b->position == b->end;
  return a->position == a->end && b->position == b->end;
}

static void
align_steps (Aligner *self)
{
  Side *sides = self->sides;
  add_row (self, DS_AGREEMENT_DIFFERENT);
  while (!is_over (&sides[0], &sides[1]))
    {
      const GArray *rows = self->result->rows;
      gboolean were_same =
          ds_alignment_get_row (self->result, rows->len - 1)->agreement == DS_AGREEMENT_SAME;
      guint goal[2];
      gboolean meet = find_meeting (sides, goal);
      for (guint i = 0; i < 2 && !meet; i++)
        goal[i] = sides[i].end;
      gboolean is_excused = meet && were_same
                            && (is_unsure (&sides[0], goal[0]) || is_unsure (&sides[1], goal[1])
                                || is_same_work (self));
      while (sides[0].position < goal[0] || sides[1].position < goal[1])
        {
          for (guint i = 0; i < 2; i++)
            sides[i].position = MIN (sides[i].position + 1, goal[i]);
          add_row (self, is_excused ? DS_AGREEMENT_UNSURE : DS_AGREEMENT_DIFFERENT);
        }
    }
}

static void
note_parting (DsAlignment *self, guint first_row, gboolean ends_differ)
{
  for (guint i = first_row; i < self->rows->len && !self->meeting; i++)
    {
      DsAgreement agreement = ds_alignment_get_row (self, i)->agreement;
      if (self->parting == DS_PARTING_NEVER && agreement == DS_AGREEMENT_DIFFERENT)
        self->parting = i == 0 ? DS_PARTING_AT_START : DS_PARTING_AT_STEP;
      else if (agreement == DS_AGREEMENT_SAME)
        *(self->parting == DS_PARTING_NEVER ? &self->shared : &self->meeting) = i;
    }
  if (self->parting == DS_PARTING_NEVER && ends_differ)
    self->parting = DS_PARTING_AT_END;
}

/* A side that does not @play rests at the end of the pass before @passes. */
static void
align_pass (Aligner *self, const guint passes[2], const gboolean plays[2])
{
  Side *a = &self->sides[0];
  Side *b = &self->sides[1];
  for (guint i = 0; i < 2; i++)
    {
      Side *side = &self->sides[i];
      side->pass = plays[i] ? passes[i] : passes[i] - 1;
      side->trace = ds_timeline_get_pass (self->result->timelines[i], side->pass);
      side->end = ds_trace_get_n_steps (side->trace);
      side->position = plays[i] ? 0 : side->end;
    }
  /* Our combiner does not keep all the flags and metadata that LLVM's does. */
  gboolean is_mixed = ds_trace_get_info (a->trace)->engine != ds_trace_get_info (b->trace)->engine;
  guint identical = count_identical_steps (a, b);
  for (guint i = 0; i < 2; i++)
    find_shapes (self, i, identical, is_mixed ? DS_LIKENESS_LOOSE : DS_LIKENESS_EXACT);
  self->is_lenient = (is_from_log (a->trace) || is_from_log (b->trace))
                     && a->shapes[a->position] == b->shapes[b->position]
                     && a->shapes[a->end] == b->shapes[b->end];
  /* A log does not show when a node loses a flag. */
  for (guint i = 0; i < 2 && self->is_lenient; i++)
    find_shapes (self, i, identical, DS_LIKENESS_LOOSE);

  guint first_row = self->result->rows->len;
  align_steps (self);
  note_parting (self->result, first_row,
                ds_trace_get_end (a->trace)->kind != ds_trace_get_end (b->trace)->kind);
}

/* Whether @timeline shows that nothing happened just before the pass @next. A dump of our own, or a
 * log without its dumps, only lacks the passes that it does not have. */
static gboolean
is_unbroken (const DsTimeline *timeline, guint next)
{
  if (next == 0 || next == ds_timeline_get_n_passes (timeline))
    return FALSE;
  const DsTrace *before = ds_timeline_get_pass (timeline, next - 1);
  g_autoptr (DsDag) last = ds_trace_get_dag (before, ds_trace_get_n_steps (before));
  const DsDag *first = ds_trace_get_initial (ds_timeline_get_pass (timeline, next));
  return ds_dag_get_shape (last, DS_LIKENESS_EXACT) == ds_dag_get_shape (first, DS_LIKENESS_EXACT);
}

static void
align_passes (Aligner *self)
{
  DsTimeline *const *timelines = self->result->timelines;
  guint next[2] = { 0, 0 };
  while (next[0] < ds_timeline_get_n_passes (timelines[0])
         && next[1] < ds_timeline_get_n_passes (timelines[1]))
    {
      DsPhase a = get_goal (timelines[0], next[0]);
      DsPhase b = get_goal (timelines[1], next[1]);
      gboolean plays[2] = { a <= b, b <= a };
      guint resting = plays[0];
      if (a == b || is_unbroken (timelines[resting], next[resting]))
        align_pass (self, next, plays);
      else
        self->result->is_partial = TRUE;
      for (guint i = 0; i < 2; i++)
        next[i] += plays[i];
    }
  for (guint i = 0; i < 2; i++)
    self->result->is_partial |= next[i] < ds_timeline_get_n_passes (timelines[i]);
  if (self->result->rows->len == 0)
    align_pass (self, (guint[]){ 0, 0 }, (gboolean[]){ TRUE, TRUE });
}

DsAlignment *
ds_align (DsTimeline *a, DsTimeline *b, gboolean renumbered, GCancellable *cancellable)
{
  g_autoptr (DsAlignment) self = g_atomic_rc_box_new0 (DsAlignment);
  self->timelines[0] = ds_timeline_ref (a);
  self->timelines[1] = ds_timeline_ref (b);
  self->rows = g_array_new (FALSE, FALSE, sizeof (DsAlignedRow));
  Aligner aligner = { .result = self, .renumbered = renumbered, .cancellable = cancellable };
  align_passes (&aligner);
  g_free (aligner.sides[0].shapes);
  g_free (aligner.sides[1].shapes);
  return g_cancellable_is_cancelled (cancellable) ? NULL : g_steal_pointer (&self);
}

DsAlignment *
ds_alignment_ref (DsAlignment *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_alignment (gpointer data)
{
  DsAlignment *self = data;
  ds_timeline_unref (self->timelines[0]);
  ds_timeline_unref (self->timelines[1]);
  g_array_unref (self->rows);
}

void
ds_alignment_unref (DsAlignment *self)
{
  g_atomic_rc_box_release_full (self, clear_alignment);
}

guint
ds_alignment_find_row (const DsAlignment *self, guint side, DsMoment moment)
{
  guint row = 0;
  for (; row + 1 < self->rows->len; row++)
    {
      DsMoment at = ds_alignment_get_row (self, row)->at[side];
      if (at.pass > moment.pass || (at.pass == moment.pass && at.position >= moment.position))
        break;
    }
  return row;
}

gboolean
ds_alignment_get_next (const DsAlignment *self, guint side, DsMoment *moment)
{
  if (self->parting != DS_PARTING_AT_STEP)
    return FALSE;
  DsMoment shared = ds_alignment_get_row (self, self->shared)->at[side];
  *moment = ds_alignment_get_row (self, self->shared + 1)->at[side];
  return moment->pass == shared.pass && moment->position > shared.position;
}

/* "after step 3 of legalize", or with each side's own number where these differ. */
static void
append_place (GString *out, const DsAlignment *self, guint row)
{
  const DsMoment *at = ds_alignment_get_row (self, row)->at;
  g_autofree char *first = NULL;
  for (guint side = 0; side < 2; side++)
    {
      const DsTraceInfo *info =
          ds_trace_get_info (ds_timeline_get_pass (self->timelines[side], at[side].pass));
      const char *which = info->pass == DS_PASS_COMBINE && at[side].pass > 0 ? "a later " : "";
      g_autofree char *place =
          at[side].position == 0
              ? g_strdup_printf ("the start of %s%s", which, ds_pass_name (info->pass))
              : g_strdup_printf ("step %u of %s%s", at[side].position, which,
                                 ds_pass_name (info->pass));
      if (side == 0)
        g_string_append (out, first = g_steal_pointer (&place));
      else if (strcmp (place, first) != 0)
        g_string_append_printf (out, " (in the second, %s)", place);
    }
}

char *
ds_alignment_describe (const DsAlignment *self)
{
  if (self->parting == DS_PARTING_NEVER)
    return g_strdup ("They are the same, but for ids.");
  GString *out = g_string_new (NULL);
  if (self->parting == DS_PARTING_AT_START)
    g_string_append (out, "They start from different DAGs");
  else
    {
      g_string_append (out, "They are the same up to ");
      append_place (out, self, self->shared);
    }
  if (self->parting == DS_PARTING_AT_END)
    return g_string_free (g_string_append (out, ", where they end in different ways."), FALSE);
  if (!self->meeting)
    return g_string_free (g_string_append (out, ", and never meet again."), FALSE);

  g_string_append (out, ", and meet again at ");
  append_place (out, self, self->meeting);
  gboolean end_alike =
      ds_alignment_get_row (self, self->rows->len - 1)->agreement == DS_AGREEMENT_SAME;
  g_string_append (out, end_alike ? ". They end alike." : ". Later they part for good.");
  return g_string_free (out, FALSE);
}

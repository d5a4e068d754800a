/* Makes a pass's trace from its block's messages. */
#include "core/read/llvm/recording-private.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/dag/opaque.h"

typedef struct
{
  const DsNodeMessage *line; /* The last that was sent, or NULL if the node is not in the DAG. */
  const DsRecord *record;    /* The same, once the pass has begun. It belongs to a delta. */
  gboolean is_waiting;       /* On LLVM's worklist. */
} Slot;

typedef struct
{
  const DsRecording *recording;
  DsPass pass;
  GArray *slots; /* By id. */
  guint32 root;
  GHashTable *variables; /* From the form of a leaf to its name. */
  GArray *changes;
  DsDelta *start; /* From no nodes to the first DAG. */
  DsTrace *trace;
  guint64 n_visits;
} Player;

static void
clear_player (Player *self)
{
  g_array_unref (self->slots);
  g_hash_table_unref (self->variables);
  g_array_unref (self->changes);
  g_clear_pointer (&self->start, ds_delta_free);
  g_clear_pointer (&self->trace, ds_trace_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Player, clear_player)

/* Returns: NULL unless the node is in the DAG. */
static Slot *
find_slot (const Player *self, guint32 id)
{
  Slot *slot = id < self->slots->len ? &g_array_index (self->slots, Slot, id) : NULL;
  return slot && slot->line ? slot : NULL;
}

/* Returns: the next node of a change, whose operands are all there, or NULL. */
static const DsNodeMessage *
take_line (Player *self, DsMessage *message)
{
  const DsNodeMessage *line = ds_message_take (message, sizeof *line);
  if (!line || line->id > DS_MAX_ID)
    return NULL;
  gsize n_words = 0;
  for (guint i = 0; i < line->n_operands && n_words < message->size / sizeof (guint32); i++)
    n_words += (message->words[n_words] & (DS_OPERAND_IS_LEAF | DS_OPERAND_HAS_RESULT))
                       == DS_OPERAND_HAS_RESULT
                   ? 2
                   : 1;
  if (n_words < line->n_operands || !ds_message_take (message, n_words * sizeof (guint32)))
    return NULL;
  if (line->id >= self->slots->len)
    g_array_set_size (self->slots, line->id + 1);
  return line;
}

static void
note_node (Player *self, const DsRecord *record, const DsNodeMessage *line,
           const DsBlockMessage *block)
{
  guint32 instruction = line->instruction - block->first_instruction;
  DsNodeNote note = { .instruction = instruction <= block->n_instructions ? instruction : 0 };
  for (guint i = 0;
       i < record->n_operands && !note.variable && g_hash_table_size (self->variables) > 0; i++)
    note.variable = g_hash_table_lookup (self->variables, record->operands[i].leaf);
  if (note.instruction || note.variable)
    ds_trace_set_note (self->trace, record->id, &note);
}

/* Returns: (transfer full): NULL if it names a form that was never sent. */
static DsRecord *
make_record (const Player *self, const DsNodeMessage *line)
{
  const DsRecordedForm *head = ds_recording_get_form (self->recording, line->form);
  if (!head)
    return NULL;
  g_autoptr (DsRecord) record = ds_record_new (line->id, head->form, line->n_operands);
  record->flags = head->flags;
  record->location = ds_recording_intern_text (self->recording, line->location);
  const guint32 *word = (const guint32 *) (line + 1);
  for (DsOperand *operand = record->operands; operand < record->operands + line->n_operands;
       operand++, word++)
    if (*word & DS_OPERAND_IS_LEAF)
      {
        const DsRecordedForm *leaf =
            ds_recording_get_form (self->recording, *word & ~DS_OPERAND_IS_LEAF);
        if (!leaf)
          return NULL;
        *operand = (DsOperand){ .leaf = leaf->form, .id = DS_NO_ID };
      }
    else
      {
        operand->id = *word & ~DS_OPERAND_HAS_RESULT;
        operand->result = *word & DS_OPERAND_HAS_RESULT ? *++word : 0;
      }
  return g_steal_pointer (&record);
}

static const DsForm *
find_form (guint32 id, gpointer data)
{
  const Slot *slot = find_slot (data, id);
  return slot ? slot->record->form : NULL;
}

static gboolean
add_change (Player *self, const DsNodeMessage *line)
{
  Slot *slot = &g_array_index (self->slots, Slot, line->id);
  DsChange change = { .after = make_record (self, line) };
  if (!change.after)
    return FALSE;
  change.before = ds_record_copy (slot->record);
  g_array_append_val (self->changes, change);
  slot->line = line;
  slot->record = change.after;
  return TRUE;
}

static gboolean
admit (Player *self, DsRecord *record)
{
  for (const DsOperand *operand = record->operands; operand < record->operands + record->n_operands;
       operand++)
    {
      const DsForm *form = operand->leaf ? operand->leaf : find_form (operand->id, self);
      if (!form || operand->result >= form->n_types)
        return FALSE;
    }
  ds_record_admit (record, find_form, self, NULL);
  return TRUE;
}

/* Returns: (transfer full): the gathered changes, or NULL unless they were and are sound. */
static DsDelta *
take_delta (Player *self, guint32 root_before, gboolean is_sound)
{
  DsChange *changes = (DsChange *) (gpointer) self->changes->data;
  for (guint i = 0; i < self->changes->len && is_sound; i++)
    is_sound = !changes[i].after || admit (self, changes[i].after);
  g_autoptr (DsDelta) delta = ds_delta_new (changes, self->changes->len, root_before, self->root);
  g_array_set_size (self->changes, 0);
  return is_sound && find_slot (self, self->root) ? g_steal_pointer (&delta) : NULL;
}

/* Before the pass begins, it is enough to know each node's last line. */
static gboolean
read_change (Player *self, DsMessage *message)
{
  const DsChangeMessage *head = ds_message_take (message, sizeof *head);
  const guint32 *removed =
      head ? ds_message_take (message, head->n_removed * sizeof *removed) : NULL;
  if (!removed)
    return FALSE;
  self->root = head->root;
  for (guint i = 0; i < head->n_removed; i++)
    {
      Slot *slot = find_slot (self, removed[i]);
      if (!slot)
        return FALSE;
      DsChange change = { .before = ds_record_copy (slot->record) };
      if (self->trace)
        g_array_append_val (self->changes, change);
      if (slot->is_waiting)
        ds_trace_add_work (self->trace, removed[i], FALSE);
      *slot = (Slot){ 0 };
    }
  while (message->size > 0)
    {
      const DsNodeMessage *line = take_line (self, message);
      if (!line || (self->trace && !add_change (self, line)))
        return FALSE;
      g_array_index (self->slots, Slot, line->id).line = line;
    }
  return TRUE;
}

static void
note_new_nodes (Player *self, const DsDelta *delta, const DsBlockMessage *block)
{
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    if (!change->before)
      note_node (self, change->after, find_slot (self, change->after->id)->line, block);
}

static gboolean
begin (Player *self, const DsTraceInfo *info, const DsBlockMessage *block)
{
  gboolean is_sound = TRUE;
  for (guint id = 0; id < self->slots->len && is_sound; id++)
    is_sound = !find_slot (self, id) || add_change (self, find_slot (self, id)->line);
  if (!(self->start = take_delta (self, DS_NO_ID, is_sound)))
    return FALSE;
  DsDag *dag = ds_dag_new ();
  ds_dag_apply (dag, self->start);
  self->trace = ds_trace_new (info, dag);
  note_new_nodes (self, self->start, block);
  return TRUE;
}

/* "replace" asks the document for a name from what the step does. */
static void
name_step (DsStep *step, DsPass pass, const char *action)
{
  static const struct
  {
    const char *action;
    const char *summary;
  } summaries[] = {
    { "promote-result", "The processor lacks this type, so the value is computed in a wider one." },
    { "promote-operand", "An operand now has a wider type, and this node takes it so." },
    { "expand-result", "The type is too wide for a register, so the value is computed in halves." },
    { "expand-operand", "An operand now comes in two halves, and this node takes it so." },
    { "soften-result", "The processor lacks this float, so it is held in an integer." },
    { "soften-operand", "A float operand is now held in an integer, and this node takes it so." },
    { "scalarize-result", "A vector of one lane is computed as a scalar." },
    { "scalarize-operand", "A vector operand is now a scalar, and this node takes it so." },
    { "split-result", "The vector is too long for a register, so it is computed in halves." },
    { "split-operand", "A vector operand now comes in two halves, and this node takes it so." },
    { "widen-result",
      "The vector is padded with undefined lanes, up to a type that the processor has." },
    { "widen-operand", "A vector operand now has more lanes, and this node takes it so." },
    { "catch-up", "LLVM changed these in passing, at some earlier point of this pass." },
    { "prepare", "The target rewrites some nodes to suit its patterns." },
    { "peephole", "The target tidies the instructions that it has selected." },
  };
  for (guint i = 0; i < G_N_ELEMENTS (summaries) && !step->has_counter; i++)
    if (strcmp (action, summaries[i].action) == 0)
      step->summary = ds_intern (summaries[i].summary);
  gboolean is_plain = step->has_counter || strcmp (action, ds_pass_name (pass)) == 0;
  step->rule = is_plain ? ds_intern ("replace") : action;
}

/* What a converted value became is the parts of its bridge. */
static void
pair_with_parts (const Player *self, DsStep *step, DsNodePair pairs[2])
{
  const Slot *slot = find_slot (self, step->replacement);
  if (!slot || !(slot->record->flags & DS_FLAG_BRIDGE) || step->node == DS_NO_ID)
    return;
  for (guint i = 0; i < MIN (slot->record->n_operands, 2); i++)
    if (!slot->record->operands[i].leaf)
      pairs[step->n_pairs++] =
          (DsNodePair){ .before = step->node, .after = slot->record->operands[i].id };
  step->pairs = pairs;
}

static gboolean
read_step (Player *self, DsMessage *message, const DsBlockMessage *block)
{
  const DsStepMessage *head = ds_message_take (message, sizeof *head);
  const char *action = head ? ds_recording_intern_text (self->recording, head->action) : NULL;
  if (!action || !self->trace)
    return action && read_change (self, message);
  guint32 root = self->root;
  DsStep step = {
    .visit = self->n_visits,
    .node = find_slot (self, head->node) ? head->node : DS_NO_ID,
    .origin = ds_recording_get_origin (self->recording, head->origin),
    .has_counter = head->counter != DS_STREAM_NO_COUNTER,
    .counter = head->counter != DS_STREAM_NO_COUNTER ? head->counter : 0,
  };
  if (!(step.delta = take_delta (self, root, read_change (self, message))))
    return FALSE;
  step.replacement = find_slot (self, head->replacement) ? head->replacement : DS_NO_ID;
  DsNodePair pairs[2];
  pair_with_parts (self, &step, pairs);
  name_step (&step, self->pass, action);
  ds_trace_add_step (self->trace, &step);
  note_new_nodes (self, step.delta, block);
  return TRUE;
}

static void
read_visits (Player *self, DsMessage *message)
{
  for (const guint32 *id; (id = ds_message_take (message, sizeof *id)); self->n_visits++)
    {
      Slot *slot = find_slot (self, *id);
      ds_trace_add_visit (self->trace, slot ? *id : DS_NO_ID);
      if (slot)
        slot->is_waiting = FALSE;
    }
}

static void
read_worklist (Player *self, DsMessage *message)
{
  for (const guint32 *id; (id = ds_message_take (message, sizeof *id));)
    if (find_slot (self, *id))
      {
        find_slot (self, *id)->is_waiting = TRUE;
        ds_trace_add_work (self->trace, *id, TRUE);
      }
}

static void
find_variables (Player *self, const DsRecordedBlock *block)
{
  DsMessage message;
  for (gsize offset = 0; ds_message_next (block->messages, &offset, &message);)
    {
      const guint32 *pair =
          message.kind == DS_MESSAGE_VARIABLE ? ds_message_take (&message, 2 * sizeof *pair) : NULL;
      const DsRecordedForm *leaf = pair ? ds_recording_get_form (self->recording, pair[0]) : NULL;
      if (leaf)
        g_hash_table_insert (self->variables, (gpointer) leaf->form,
                             (gpointer) ds_recording_get_text (self->recording, pair[1]));
    }
}

static gboolean
play (Player *self, const DsRecordedBlock *block, guint index, const DsTraceInfo *info,
      gboolean with_steps)
{
  const DsRecordedPass *pass = &g_array_index (block->passes, DsRecordedPass, index);
  guint n_passes = 0;
  DsMessage message;
  for (gsize offset = 0; ds_message_next (block->messages, &offset, &message);)
    {
      gboolean is_full = self->trace && ds_trace_get_n_steps (self->trace) == pass->n_steps;
      if (self->trace
          && (!with_steps || message.kind == DS_MESSAGE_PASS
              || (is_full && message.kind == DS_MESSAGE_STEP)))
        break;
      if (message.kind == DS_MESSAGE_PASS && n_passes++ == index
          && !begin (self, info, &block->heading))
        return FALSE;
      if (message.kind == DS_MESSAGE_FIRST_DAG && (self->trace || !read_change (self, &message)))
        return FALSE;
      if (message.kind == DS_MESSAGE_STEP && !read_step (self, &message, &block->heading))
        return FALSE;
      if (message.kind == DS_MESSAGE_VISITS && self->trace)
        read_visits (self, &message);
      if (message.kind == DS_MESSAGE_WORKLIST && self->trace)
        read_worklist (self, &message);
    }
  return self->trace != NULL;
}

DsTrace *
ds_recording_play (const DsRecording *self, const DsRecordedBlock *block, guint index,
                   const DsTraceInfo *info, gboolean with_steps, GError **error)
{
  g_auto (Player) player = { .recording = self,
                             .pass = info->pass,
                             .slots = g_array_new (FALSE, TRUE, sizeof (Slot)),
                             .variables = g_hash_table_new (NULL, NULL),
                             .changes = g_array_new (FALSE, FALSE, sizeof (DsChange)) };
  find_variables (&player, block);
  if (!block->function->is_recorded)
    ds_fail (error, "%s was not recorded, as another function was asked for",
             block->function->name);
  else if (!play (&player, block, index, info, with_steps))
    ds_fail (error, "the recording of %s is malformed", block->function->name);
  else
    {
      if (with_steps && index + 1 == block->passes->len)
        ds_trace_set_end (player.trace, &block->end);
      return g_steal_pointer (&player.trace);
    }
  return NULL;
}

DsTrace *
ds_recording_read_pass (DsRecording *self, const DsPassEntry *entry, const DsTraceInfo *info,
                        gboolean with_steps, GError **error)
{
  g_autoptr (GRWLockReaderLocker) locker = g_rw_lock_reader_locker_new (&self->lock);
  return ds_recording_play (self, self->blocks->pdata[entry->id.block], entry->key, info,
                            with_steps, error);
}

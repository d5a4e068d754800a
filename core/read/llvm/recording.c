/* Sorts the stream into tables, functions and blocks. */
#include "core/read/llvm/recording-private.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/read/llvm/origin.h"
#include "core/trace/loop.h"

#define MAX_STREAM_SIZE (G_GUINT64_CONSTANT (2) << 30)
/* A pass is searched for a loop once it has this many steps, and again each time they double. */
#define SPARE_STEPS 2000
#define STEPS_PER_NODE 10

gboolean
ds_message_next (const GByteArray *bytes, gsize *offset, DsMessage *message)
{
  const gsize heading = 2 * sizeof (guint32);
  if (bytes->len - *offset < heading)
    return FALSE;
  const guint32 *words = (const guint32 *) (gconstpointer) (bytes->data + *offset);
  gsize padded = ((gsize) words[1] + 3) & ~(gsize) 3;
  if (bytes->len - *offset - heading < padded)
    return FALSE;
  *message = (DsMessage){ .kind = words[0], .words = words + 2, .size = words[1] };
  *offset += heading + padded;
  return TRUE;
}

gconstpointer
ds_message_take (DsMessage *self, gsize size)
{
  if (self->size < size)
    return NULL;
  self->size -= size;
  self->words += size / sizeof (guint32);
  return self->words - size / sizeof (guint32);
}

static void
free_function (gpointer data)
{
  DsRecordedFunction *function = data;
  g_free (function->ir);
  g_array_unref (function->instructions);
  g_free (function);
}

static void
free_block (gpointer data)
{
  DsRecordedBlock *block = data;
  g_byte_array_unref (block->messages);
  g_array_unref (block->passes);
  g_array_unref (block->spans);
  g_clear_pointer (&block->facts, ds_facts_unref);
  g_free (block);
}

DsRecording *
ds_recording_new (DsRecordMode mode, DsBlockFunc announce, gpointer data)
{
  DsRecording *self = g_new (DsRecording, 1);
  *self = (DsRecording){
    .mode = mode,
    .announce = announce,
    .data = data,
    .texts = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (DsRecordedText)), 1),
    .forms = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (DsRecordedForm)), 1),
    .origins = g_ptr_array_new (),
    .functions = g_ptr_array_new_with_free_func (free_function),
    .blocks = g_ptr_array_new_with_free_func (free_block),
    .chunk = g_string_chunk_new (1 << 16),
    .pending = g_byte_array_new (),
    .assembly = g_byte_array_new (),
  };
  g_ptr_array_add (self->origins, NULL);
  g_rw_lock_init (&self->lock);
  return self;
}

void
ds_recording_free (DsRecording *self)
{
  g_rw_lock_clear (&self->lock);
  g_array_unref (self->texts);
  g_array_unref (self->forms);
  g_ptr_array_unref (self->origins);
  g_ptr_array_unref (self->functions);
  g_ptr_array_unref (self->blocks);
  g_string_chunk_free (self->chunk);
  g_byte_array_unref (self->pending);
  g_byte_array_unref (self->assembly);
  g_free (self);
}

const char *
ds_recording_get_text (const DsRecording *self, guint32 number)
{
  return number < self->texts->len ? g_array_index (self->texts, DsRecordedText, number).text
                                   : NULL;
}

const char *
ds_recording_intern_text (const DsRecording *self, guint32 number)
{
  if (number == 0 || number >= self->texts->len)
    return NULL;
  DsRecordedText *entry = &g_array_index (self->texts, DsRecordedText, number);
  if (!g_atomic_pointer_get (&entry->interned))
    g_atomic_pointer_set (&entry->interned, ds_intern (entry->text));
  return g_atomic_pointer_get (&entry->interned);
}

const DsRecordedForm *
ds_recording_get_form (const DsRecording *self, guint32 number)
{
  return number > 0 && number < self->forms->len
             ? &g_array_index (self->forms, DsRecordedForm, number)
             : NULL;
}

const DsCallStack *
ds_recording_get_origin (const DsRecording *self, guint32 number)
{
  return number < self->origins->len ? self->origins->pdata[number] : NULL;
}

static char *
copy_text (const DsMessage *message)
{
  return g_utf8_make_valid ((const char *) message->words, (gssize) message->size);
}

static gboolean
read_text (DsRecording *self, DsMessage *message)
{
  g_autofree char *text = copy_text (message);
  DsRecordedText entry = { .text = g_string_chunk_insert (self->chunk, text) };
  g_array_append_val (self->texts, entry);
  return TRUE;
}

/* A target prints some details its own way. A node whose details do not read is kept without them,
 * under a number that keeps it apart from others. */
static gboolean
read_form (DsRecording *self, DsMessage *message, GError **error)
{
  g_autofree char *text = copy_text (message);
  DsRecordedForm entry = { 0 };
  if (!(entry.form = ds_record_parse_head (text, &entry.flags, NULL)))
    {
      const char *name = strstr (text, " = ") ? strstr (text, " = ") + strlen (" = ") : text;
      int length = (int) (name - text + strcspn (name, " <['("));
      g_autofree char *bare = g_strdup_printf ("%.*s.unread<#%u>", length, text, self->forms->len);
      entry.form = ds_record_parse_head (bare, &entry.flags, error);
    }
  g_array_append_val (self->forms, entry);
  return entry.form != NULL;
}

static gboolean
read_origin (DsRecording *self, DsMessage *message)
{
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (DsCall));
  for (const guint32 *texts; (texts = ds_message_take (message, 2 * sizeof *texts));)
    {
      DsCall call = { .function = ds_recording_get_text (self, texts[0]),
                      .location = ds_recording_get_text (self, texts[1]) };
      if (!call.function)
        return FALSE;
      g_array_append_val (calls, call);
    }
  g_ptr_array_add (self->origins, (gpointer) ds_origin_intern (calls));
  return TRUE;
}

/* An instruction is indented by two spaces. So is the bracket that ends a switch. */
static GArray *
find_instructions (const char *ir)
{
  GArray *starts = g_array_new (FALSE, FALSE, sizeof (gsize));
  for (const char *line = ir; (line = strstr (line, "\n  ")); line++)
    if (line[3] != ' ' && line[3] != ']')
      {
        gsize start = line + 3 - ir;
        g_array_append_val (starts, start);
      }
  return starts;
}

static gboolean
read_function (DsRecording *self, DsMessage *message)
{
  const DsFunctionMessage *head = ds_message_take (message, sizeof *head);
  if (!head || !ds_recording_get_text (self, head->name)
      || !ds_recording_get_text (self, head->triple) || !ds_recording_get_text (self, head->facts))
    return FALSE;
  DsRecordedFunction *function = g_new (DsRecordedFunction, 1);
  *function = (DsRecordedFunction){
    .name = ds_recording_get_text (self, head->name),
    .processor = { .triple = ds_recording_intern_text (self, head->triple),
                   .cpu = ds_recording_intern_text (self, head->cpu),
                   .features = ds_recording_intern_text (self, head->features),
                   .is_big_endian = head->is_big_endian },
    .facts = ds_recording_get_text (self, head->facts),
    .is_recorded = head->is_recorded,
    .ir = copy_text (message),
  };
  function->instructions = find_instructions (function->ir);
  g_ptr_array_add (self->functions, function);
  if (head->uses_fast_isel && head->is_recorded && !self->fast_function)
    self->fast_function = function->name;
  return TRUE;
}

static gboolean
read_assembly (DsRecording *self, DsMessage *message)
{
  const DsAssemblyMessage *head = ds_message_take (message, sizeof *head);
  const DsSpanMessage *spans =
      head ? ds_message_take (message, head->n_spans * sizeof *spans) : NULL;
  if (!spans || head->function > self->functions->len)
    return FALSE;
  g_byte_array_append (self->assembly, (const guint8 *) message->words, message->size);
  if (head->function == 0)
    return TRUE;
  DsRecordedFunction *function = self->functions->pdata[head->function - 1];
  if (function->assembly_start > 0)
    return FALSE;
  function->assembly_start = self->assembly->len - message->size;
  for (const DsSpanMessage *span = spans; span < spans + head->n_spans; span++)
    {
      DsRecordedBlock *block =
          span->block < self->blocks->len ? self->blocks->pdata[span->block] : NULL;
      if (!block || block->function != function || span->start > span->end
          || span->end > message->size)
        return FALSE;
      g_array_append_val (block->spans, *span);
    }
  return TRUE;
}

static gboolean
read_block (DsRecording *self, DsMessage *message)
{
  const DsBlockMessage *head = ds_message_take (message, sizeof *head);
  if (!head || self->open || self->functions->len == 0 || !ds_recording_get_text (self, head->name))
    return FALSE;
  self->open = g_new (DsRecordedBlock, 1);
  *self->open = (DsRecordedBlock){ .function = self->functions->pdata[self->functions->len - 1],
                                   .heading = *head,
                                   .messages = g_byte_array_new (),
                                   .passes = g_array_new (FALSE, FALSE, sizeof (DsRecordedPass)),
                                   .spans = g_array_new (FALSE, FALSE, sizeof (DsSpanMessage)) };
  g_ptr_array_add (self->blocks, self->open);
  return TRUE;
}

static DsRecordedPass *
get_last_pass (const DsRecordedBlock *block)
{
  return block && block->passes->len > 0
             ? &g_array_index (block->passes, DsRecordedPass, block->passes->len - 1)
             : NULL;
}

static gboolean
read_part_of_block (DsRecording *self, DsMessage *message)
{
  DsRecordedBlock *block = self->open;
  if (!block)
    return FALSE;
  g_byte_array_append (block->messages, (const guint8 *) (message->words - 2),
                       2 * sizeof (guint32) + ((message->size + 3) & ~(gsize) 3));
  if (message->kind == DS_MESSAGE_PASS)
    {
      const DsPassMessage *head = ds_message_take (message, sizeof *head);
      if (!head || head->stage > DS_STAGE_SELECTION)
        return FALSE;
      DsRecordedPass pass = { .stage = head->stage, .n_nodes = head->n_nodes };
      g_array_append_val (block->passes, pass);
      self->next_loop_search = SPARE_STEPS + STEPS_PER_NODE * pass.n_nodes;
    }
  if (message->kind != DS_MESSAGE_STEP && message->kind != DS_MESSAGE_END_OF_BLOCK)
    return TRUE;
  if (!get_last_pass (block))
    return FALSE;
  if (message->kind == DS_MESSAGE_STEP)
    get_last_pass (block)->n_steps++;
  else
    self->open = NULL;
  return TRUE;
}

/* A block that LLVM stopped in before its first pass has nothing to show. */
static void
end_with (DsRecording *self, DsEnd end)
{
  const DsRecordedFunction *function = self->open ? self->open->function : NULL;
  g_autofree char *failure =
      function ? g_strdup_printf ("%s: %s", function->name, end.message) : g_strdup (end.message);
  self->failure = g_string_chunk_insert (self->chunk, failure);
  self->is_done = TRUE;
  if (self->open && !get_last_pass (self->open))
    g_ptr_array_remove_index (self->blocks, self->blocks->len - 1);
  else if (self->open && self->mode == DS_RECORD_STEPS)
    self->open->end = end;
  self->open = NULL;
}

static gboolean
read_failure (DsRecording *self, DsMessage *message)
{
  const DsFailureMessage *head = ds_message_take (message, sizeof *head);
  if (!head || !ds_recording_get_text (self, head->message))
    return FALSE;
  g_autoptr (GString) text = g_string_new (ds_recording_get_text (self, head->message));
  if (head->failure != DS_FAILURE_ERROR)
    ds_origin_append (text, ", in ", ds_recording_get_origin (self, head->origin));
  end_with (self, (DsEnd){ .kind = head->failure == DS_FAILURE_HANG ? DS_END_CUT : DS_END_CRASHED,
                           .message = ds_intern (g_strchomp (text->str)) });
  return TRUE;
}

static gboolean
read_message (DsRecording *self, DsMessage *message, GError **error)
{
  switch (message->kind)
    {
    case DS_MESSAGE_HELLO:
      return TRUE;
    case DS_MESSAGE_MODULE:
      self->n_functions = message->size > 0 ? message->words[0] : 0;
      return TRUE;
    case DS_MESSAGE_TEXT:
      return read_text (self, message);
    case DS_MESSAGE_FORM:
      return read_form (self, message, error);
    case DS_MESSAGE_ORIGIN:
      return read_origin (self, message);
    case DS_MESSAGE_FUNCTION:
      return read_function (self, message);
    case DS_MESSAGE_ASSEMBLY:
      return read_assembly (self, message);
    case DS_MESSAGE_FAILURE:
      return read_failure (self, message);
    case DS_MESSAGE_DONE:
      return self->is_done = TRUE;
    case DS_MESSAGE_BLOCK:
      return read_block (self, message);
    default:
      return read_part_of_block (self, message);
    }
}

static DsPass
get_kind (DsStreamStage stage)
{
  static const DsPass kinds[] = { [DS_STAGE_TYPES] = DS_PASS_LEGALIZE_TYPES,
                                  [DS_STAGE_VECTORS] = DS_PASS_LEGALIZE_VECTORS,
                                  [DS_STAGE_OPERATIONS] = DS_PASS_LEGALIZE,
                                  [DS_STAGE_SELECTION] = DS_PASS_SELECT };
  return stage <= DS_STAGE_LAST_COMBINE ? DS_PASS_COMBINE : kinds[stage];
}

/* The first two legalizers are listed only where they do something. */
static void
announce (DsRecording *self, const DsRecordedBlock *block)
{
  g_autofree char *name = g_strdup (ds_recording_get_text (self, block->heading.name));
  g_autofree char *title =
      g_strconcat (block->function->name, ":", g_strdelimit (name, ":", '.'), NULL);
  g_autofree char *number = g_strdup_printf ("%%bb.%u", block->heading.number);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (DsPassEntry));
  gboolean is_ours = self->mode == DS_RECORD_FIRST_DAGS;
  DsPhase phase = DS_PHASE_INITIAL;
  for (guint i = 0; i < block->passes->len; i++)
    {
      const DsRecordedPass *pass = &g_array_index (block->passes, DsRecordedPass, i);
      gboolean is_last = pass == get_last_pass (block);
      DsPassEntry entry = {
        .title = g_strdelimit (title, "\n\r", ' '),
        .block = number,
        .phase = ds_phase_name (phase),
        .pass = get_kind (pass->stage),
        .engine = is_ours ? DS_ENGINE_DAGSCOPE : DS_ENGINE_LLVM,
        .level = ds_phase_level (phase),
        .needs_combining = is_ours,
        .unfinished = is_last && block->end.kind != DS_END_FINISHED,
        .n_nodes = pass->n_nodes,
        .n_steps = is_ours ? DS_UNCOUNTED : pass->n_steps,
        .key = i,
      };
      gboolean is_optional = pass->stage == DS_STAGE_TYPES || pass->stage == DS_STAGE_VECTORS;
      if (!is_optional || pass->n_steps > 0 || is_last)
        g_array_append_val (entries, entry);
      if (pass->stage != DS_STAGE_VECTORS || (!is_last && pass[1].stage == DS_STAGE_TYPES))
        phase = ds_phase_after (phase, entry.pass);
    }
  self->announce (&g_array_index (entries, DsPassEntry, 0), entries->len, self->data);
}

static void
announce_ended (DsRecording *self)
{
  while (self->announce && self->n_announced < self->blocks->len - (self->open != NULL))
    announce (self, self->blocks->pdata[self->n_announced++]);
}

static gboolean
check_greeting (DsRecording *self, GError **error)
{
  static const guint32 greeting[] = { DS_MESSAGE_HELLO, sizeof (guint32), DS_STREAM_VERSION };
  self->is_greeted = self->pending->len >= sizeof greeting;
  return memcmp (self->pending->data, greeting, MIN (self->pending->len, sizeof greeting)) == 0
         || ds_fail (
             error,
             "the recorder does not belong to this dagscope. Build it again from the same source");
}

gboolean
ds_recording_feed (DsRecording *self, gconstpointer bytes, gsize size, GError **error)
{
  if ((self->size += size) > MAX_STREAM_SIZE)
    {
      g_set_error (error, DS_ERROR, DS_ERROR_LIMIT,
                   "the recording is past the limit of %u GiB. Record one function, with --run",
                   (guint) (MAX_STREAM_SIZE >> 30));
      return FALSE;
    }
  g_byte_array_append (self->pending, bytes, size);
  if (!self->is_greeted && !check_greeting (self, error))
    return FALSE;

  gsize offset = 0;
  gboolean is_sound = TRUE;
  g_rw_lock_writer_lock (&self->lock);
  for (DsMessage message;
       is_sound && !self->is_done && ds_message_next (self->pending, &offset, &message);)
    is_sound = read_message (self, &message, error);
  g_rw_lock_writer_unlock (&self->lock);
  g_byte_array_remove_range (self->pending, 0, offset);
  announce_ended (self);
  return is_sound || (!(error && *error) && ds_fail (error, "the recorder's output is malformed"));
}

static void
stop (DsRecording *self, DsEnd end)
{
  g_rw_lock_writer_lock (&self->lock);
  end_with (self, end);
  g_rw_lock_writer_unlock (&self->lock);
  announce_ended (self);
}

void
ds_recording_stop (DsRecording *self, const char *message)
{
  stop (self, (DsEnd){ .kind = DS_END_CRASHED, .message = ds_intern (message) });
}

/* Returns: how many steps it takes to be sure that @trace is endless, or 0. A legalizer grows a DAG
 * as much as its types need. */
static guint
find_loop (const DsTrace *trace, DsEnd *end)
{
  g_autoptr (DsDag) dag = ds_trace_get_dag (trace, 0);
  g_autoptr (DsLoopDetector) detector = ds_loop_detector_new (dag);
  for (guint i = 0; i < ds_trace_get_n_steps (trace); i++)
    {
      const DsDelta *delta = ds_trace_get_step (trace, i)->delta;
      ds_dag_apply (dag, delta);
      if (ds_loop_detector_add_step (detector, dag, delta, end))
        return end->kind == DS_END_LOOP || ds_trace_get_info (trace)->pass == DS_PASS_COMBINE
                   ? i + 1
                   : 0;
    }
  return 0;
}

gboolean
ds_recording_stop_if_endless (DsRecording *self)
{
  DsRecordedPass *pass = get_last_pass (self->open);
  if (!pass || pass->n_steps < self->next_loop_search)
    return FALSE;
  self->next_loop_search = 2 * pass->n_steps;
  DsTraceInfo info = { .pass = get_kind (pass->stage) };
  g_autoptr (DsTrace) trace =
      ds_recording_play (self, self->open, self->open->passes->len - 1, &info, TRUE, NULL);
  DsEnd end = { 0 };
  guint n_steps = trace ? find_loop (trace, &end) : 0;
  if (n_steps == 0)
    return FALSE;
  pass->n_steps = n_steps;
  end.message = ds_origin_blame_loop (trace, &end);
  stop (self, end);
  return TRUE;
}

gboolean
ds_recording_is_done (const DsRecording *self)
{
  return self->is_done;
}

const char *
ds_recording_get_failure (const DsRecording *self)
{
  return self->failure;
}

guint
ds_recording_get_n_blocks (const DsRecording *self)
{
  return self->blocks->len;
}

guint
ds_recording_get_progress (const DsRecording *self, guint *total)
{
  *total = self->n_functions;
  return MIN (self->functions->len, self->n_functions);
}

const char *
ds_recording_find_fast_function (const DsRecording *self)
{
  return self->fast_function;
}

GBytes *
ds_recording_get_assembly (const DsRecording *self)
{
  return g_bytes_new (self->assembly->data, self->assembly->len);
}

#include "core/read/saved/json.h"

#include "core/explain/describe.h"

const char *const ds_end_names[] = {
  [DS_END_FINISHED] = "finished", [DS_END_LOOP] = "loop",       [DS_END_GROWTH] = "growth",
  [DS_END_CUT] = "cut",           [DS_END_CRASHED] = "crashed",
};

/* A symbol or a path may hold any bytes, but JSON may not. */
static JsonNode *
new_text (const char *text)
{
  g_autofree char *valid = g_utf8_validate (text, -1, NULL) ? NULL : g_utf8_make_valid (text, -1);
  return json_node_init_string (json_node_alloc (), valid ? valid : text);
}

static JsonNode *
new_id (guint32 id)
{
  char text[16];
  g_snprintf (text, sizeof text, "t%u", id);
  return id == DS_NO_ID ? json_node_new (JSON_NODE_NULL) : new_text (text);
}

static JsonNode *
new_record (const DsRecord *record)
{
  g_autoptr (GString) line = g_string_sized_new (200);
  ds_record_append (line, record);
  return new_text (line->str);
}

static void
set_text (JsonObject *object, const char *key, const char *text)
{
  if (text)
    json_object_set_member (object, key, new_text (text));
}

static JsonArray *
add_array (JsonObject *parent, const char *key)
{
  JsonArray *array = json_array_new ();
  json_object_set_array_member (parent, key, array);
  return array;
}

static JsonObject *
add_object (JsonObject *parent, const char *key)
{
  JsonObject *object = json_object_new ();
  json_object_set_object_member (parent, key, object);
  return object;
}

static void
set_initial (JsonObject *run, const DsDag *dag)
{
  JsonObject *initial = add_object (run, "initial");
  JsonArray *lines = add_array (initial, "nodes");
  g_autoptr (GPtrArray) nodes = ds_dag_list (dag);
  for (guint i = 0; i < nodes->len; i++)
    {
      g_autoptr (DsRecord) record = ds_record_new_from_node (nodes->pdata[i]);
      json_array_add_element (lines, new_record (record));
    }
  json_object_set_member (initial, "root", new_id (ds_dag_get_root (dag)->id));
}

/* For other programs to read: dagscope works these out again. */
static void
set_explanation (JsonObject *object, const DsDag *before, const DsStep *step)
{
  g_autoptr (DsEffect) effect = ds_effect_new (before, step);
  g_autofree char *sentence = ds_describe_step (before, step, effect);
  set_text (object, "sentence", sentence);
  JsonArray *kinds = effect->kinds ? add_array (object, "kinds") : NULL;
  for (guint kind = 1; kind <= effect->kinds; kind <<= 1)
    if (effect->kinds & kind)
      json_array_add_string_element (kinds, ds_effect_kind_name (kind));
}

static void
set_origin (JsonObject *object, const DsCallStack *origin)
{
  JsonArray *functions = add_array (object, "origin");
  gboolean has_locations = FALSE;
  for (guint i = 0; i < origin->n_calls; i++)
    {
      json_array_add_element (functions, new_text (origin->calls[i].function));
      has_locations |= origin->calls[i].location != NULL;
    }
  JsonArray *locations = has_locations ? add_array (object, "origin_lines") : NULL;
  for (guint i = 0; locations && i < origin->n_calls; i++)
    json_array_add_element (locations,
                            new_text (origin->calls[i].location ? origin->calls[i].location : ""));
}

static void
set_pairs (JsonObject *object, const DsStep *step)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < step->n_pairs; i++)
    g_string_append_printf (text, "%st%u>t%u", i > 0 ? " " : "", step->pairs[i].before,
                            step->pairs[i].after);
  set_text (object, "pairs", step->n_pairs > 0 ? text->str : NULL);
}

JsonObject *
ds_step_to_json (const DsDag *before, const DsStep *step)
{
  JsonObject *object = json_object_new ();
  set_text (object, "rule", step->rule);
  set_text (object, "summary", step->summary);
  set_text (object, "looks_like", step->looks_like);
  set_text (object, "llvm", step->llvm);
  if (step->origin)
    set_origin (object, step->origin);
  if (step->has_counter)
    json_object_set_int_member (object, "counter", (gint64) step->counter);
  set_explanation (object, before, step);
  json_object_set_int_member (object, "visit", (gint64) step->visit);
  if (step->line > 0)
    json_object_set_int_member (object, "line", (gint64) step->line);
  json_object_set_member (object, "node", new_id (step->node));
  if (step->replacement != DS_NO_ID)
    json_object_set_member (object, "replacement", new_id (step->replacement));
  json_object_set_boolean_member (object, "inferred", step->inferred);
  set_pairs (object, step);

  JsonArray *removed = add_array (object, "removed");
  JsonArray *nodes = add_array (object, "nodes");
  for (guint i = 0; i < step->delta->n_changes; i++)
    {
      const DsChange *change = &step->delta->changes[i];
      if (change->after)
        json_array_add_element (nodes, new_record (change->after));
      else
        json_array_add_element (removed, new_id (change->before->id));
    }
  json_object_set_member (object, "root", new_id (step->delta->root_after));
  return object;
}

static void
set_steps (JsonObject *run, const DsTrace *trace)
{
  JsonArray *steps = add_array (run, "steps");
  guint n_steps = ds_trace_get_n_steps (trace);
  g_autoptr (DsDag) dag = n_steps > 0 ? ds_trace_get_dag (trace, 0) : NULL;
  for (guint i = 0; i < n_steps; i++)
    {
      json_array_add_object_element (steps, ds_step_to_json (dag, ds_trace_get_step (trace, i)));
      ds_trace_seek (trace, dag, i, i + 1);
    }
}

static void
set_end (JsonObject *run, const DsEnd *end)
{
  JsonObject *object = add_object (run, "end");
  set_text (object, "kind", ds_end_names[end->kind]);
  set_text (object, "message", end->message);
  if (end->kind != DS_END_LOOP && end->kind != DS_END_GROWTH)
    return;
  JsonObject *repeat = add_object (run, ds_end_names[end->kind]);
  json_object_set_int_member (repeat, "first_step", end->first_step);
  json_object_set_int_member (repeat, "length", end->length);
  json_object_set_int_member (repeat, "rounds", (gint64) end->rounds);
}

/* One string, since a run has far more visits than steps. */
static void
set_ids (JsonObject *object, const char *key, const guint32 *ids, gsize n_ids)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (gsize i = 0; i < n_ids; i++)
    {
      g_string_append (text, i == 0 ? "" : " ");
      if (ids[i] == DS_NO_ID)
        g_string_append_c (text, '-');
      else
        ds_word_append_unsigned (g_string_append_c (text, 't'), ids[i]);
    }
  set_text (object, key, text->str);
}

static void
set_worklist (JsonObject *run, const DsTrace *trace)
{
  gsize n_changes = 0;
  const DsWorkChange *changes = ds_trace_get_work (trace, &n_changes);
  g_autoptr (GString) text = g_string_new (NULL);
  for (gsize i = 0; i < n_changes; i++)
    {
      if (i == 0 || changes[i].n_visits != changes[i - 1].n_visits)
        g_string_append_printf (text, "%s%u", i > 0 ? " " : "", changes[i].n_visits);
      g_string_append (text, changes[i].joins ? " +t" : " -t");
      ds_word_append_unsigned (text, changes[i].node);
    }
  set_text (run, "worklist", n_changes > 0 ? text->str : NULL);
}

static void
set_notes (JsonObject *run, const DsTrace *trace)
{
  g_autoptr (GArray) ids = ds_trace_list_notes (trace);
  JsonArray *notes = ids->len > 0 ? add_array (run, "notes") : NULL;
  for (guint i = 0; i < ids->len; i++)
    {
      guint32 id = g_array_index (ids, guint32, i);
      DsNodeNote note = ds_trace_get_note (trace, id);
      g_autofree char *text =
          g_strdup_printf ("t%u %u%s%s", id, note.instruction, note.variable ? " " : "",
                           note.variable ? note.variable : "");
      json_array_add_element (notes, new_text (text));
    }
}

static void
set_texts (JsonObject *object, const char *key, const GPtrArray *texts)
{
  JsonArray *array = texts->len > 0 ? add_array (object, key) : NULL;
  for (guint i = 0; i < texts->len; i++)
    json_array_add_element (array, new_text (texts->pdata[i]));
}

static void
set_listing (JsonObject *run, const DsListing *listing)
{
  JsonObject *object = add_object (run, "listing");
  set_texts (object, "ir", listing->ir);
  set_texts (object, "successors", listing->successors);
  set_ids (object, "schedule", (const guint32 *) (gconstpointer) listing->schedule->data,
           listing->schedule->len);
  JsonArray *assembly = add_array (object, "assembly");
  for (guint i = 0; i < listing->assembly->len; i++)
    {
      const DsAssemblyLine *line = &g_array_index (listing->assembly, DsAssemblyLine, i);
      JsonObject *entry = json_object_new ();
      set_text (entry, "text", line->text);
      if (line->node != DS_NO_ID)
        json_object_set_member (entry, "node", new_id (line->node));
      if (line->late)
        json_object_set_boolean_member (entry, "late", TRUE);
      set_text (entry, "maker", line->maker);
      json_array_add_object_element (assembly, entry);
    }
}

static JsonObject *
new_pass (const DsTrace *trace, const DsPassEntry *entry)
{
  const DsTraceInfo *info = ds_trace_get_info (trace);
  JsonObject *run = json_object_new ();
  set_text (run, "title", info->title);
  set_text (run, "block", *info->block ? info->block : NULL);
  set_text (run, "phase", *info->phase ? info->phase : NULL);
  set_text (run, "pass", ds_pass_name (info->pass));
  set_text (run, "target", ds_target_get_name (info->target));
  if (info->target != ds_target_get (ds_target_get_name (info->target)))
    set_text (run, "target_file", ds_target_get_text (info->target));
  if (info->target_is_guess)
    json_object_set_boolean_member (run, "target_is_guess", TRUE);
  set_text (run, "level", ds_level_name (info->level));
  json_object_set_boolean_member (run, "replayed", info->engine == DS_ENGINE_LLVM);
  set_text (run, "facts", info->facts ? ds_facts_get_text (info->facts) : NULL);
  if (entry)
    json_object_set_int_member (run, "size", entry->n_nodes);
  if (entry && entry->unfinished)
    json_object_set_boolean_member (run, "unfinished", TRUE);
  set_texts (run, "warnings", ds_trace_get_warnings (trace));
  set_initial (run, ds_trace_get_initial (trace));
  set_steps (run, trace);
  set_end (run, ds_trace_get_end (trace));
  gsize n_visits = 0;
  const guint32 *visits = ds_trace_get_visits (trace, &n_visits);
  set_ids (run, "visits", visits, n_visits);
  set_worklist (run, trace);
  set_notes (run, trace);
  return run;
}

struct _DsTraceWriter
{
  GString *out;
  JsonObject *run; /* It waits for the passes that follow it. */
  guint number;
  gboolean any_written;
};

DsTraceWriter *
ds_trace_writer_new (GString *out)
{
  DsTraceWriter *self = g_new0 (DsTraceWriter, 1);
  self->out = out;
  g_string_append_printf (out, "{\"format\": %d, \"runs\": [\n", DS_TRACE_FORMAT);
  return self;
}

static void
write_run (DsTraceWriter *self)
{
  /* The reader cleans the first three out of pastes, and json-glib 1.6 leaves the last one raw. */
  static const char *const escapes[][2] = {
    { "\u00a0", "\\u00a0" },
    { "\u200b", "\\u200b" },
    { "\ufeff", "\\ufeff" },
    { "\x1f", "\\u001f" },
  };
  if (!self->run)
    return;
  g_autoptr (JsonNode) node = json_node_new (JSON_NODE_OBJECT);
  json_node_take_object (node, g_steal_pointer (&self->run));
  g_autofree char *text = json_to_string (node, TRUE);
  g_autoptr (GString) escaped = g_string_new (text);
  for (guint i = 0; i < G_N_ELEMENTS (escapes); i++)
    g_string_replace (escaped, escapes[i][0], escapes[i][1], 0);
  g_string_append (self->out, self->any_written ? ",\n" : "");
  g_string_append (self->out, escaped->str);
  self->any_written = TRUE;
}

void
ds_trace_writer_add (DsTraceWriter *self, const DsTrace *trace, const DsPassEntry *entry,
                     const DsListing *listing)
{
  gboolean is_combine = ds_trace_get_info (trace)->pass == DS_PASS_COMBINE;
  gboolean follows = !is_combine && self->run && (!entry || entry->run == self->number);
  if (!follows)
    write_run (self);
  JsonObject *pass = new_pass (trace, entry);
  if (listing)
    set_listing (pass, listing);
  if (!follows)
    {
      self->run = pass;
      self->number = entry ? entry->run : 0;
      return;
    }
  if (!json_object_has_member (self->run, "then"))
    add_array (self->run, "then");
  json_array_add_object_element (json_object_get_array_member (self->run, "then"), pass);
}

void
ds_trace_writer_finish (DsTraceWriter *self)
{
  write_run (self);
  g_string_append (self->out, "\n]}\n");
  g_free (self);
}

char *
ds_timeline_to_json (const DsTimeline *timeline)
{
  GString *out = g_string_new (NULL);
  DsTraceWriter *writer = ds_trace_writer_new (out);
  for (guint i = 0; i < ds_timeline_get_n_passes (timeline); i++)
    ds_trace_writer_add (writer, ds_timeline_get_pass (timeline, i), NULL,
                         i == 0 ? ds_timeline_get_listing (timeline) : NULL);
  ds_trace_writer_finish (writer);
  return g_string_free (out, FALSE);
}

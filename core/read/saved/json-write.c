#include "core/read/saved/json.h"

#include <json-glib/json-glib.h>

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

static JsonObject *
new_step (const DsDag *before, const DsStep *step)
{
  JsonObject *object = json_object_new ();
  set_text (object, "rule", step->rule);
  set_text (object, "summary", step->summary);
  set_text (object, "looks_like", step->looks_like);
  set_text (object, "llvm", step->llvm);
  set_explanation (object, before, step);
  json_object_set_int_member (object, "visit", (gint64) step->visit);
  if (step->line > 0)
    json_object_set_int_member (object, "line", (gint64) step->line);
  json_object_set_member (object, "node", new_id (step->node));
  if (step->replacement != DS_NO_ID)
    json_object_set_member (object, "replacement", new_id (step->replacement));
  json_object_set_boolean_member (object, "inferred", step->inferred);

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
      json_array_add_object_element (steps, new_step (dag, ds_trace_get_step (trace, i)));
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
set_visits (JsonObject *run, const DsTrace *trace)
{
  gsize n_visits = 0;
  const guint32 *visits = ds_trace_get_visits (trace, &n_visits);
  g_autoptr (GString) text = g_string_new (NULL);
  for (gsize i = 0; i < n_visits; i++)
    {
      g_string_append (text, i == 0 ? "" : " ");
      if (visits[i] == DS_NO_ID)
        g_string_append_c (text, '-');
      else
        ds_word_append_unsigned (g_string_append_c (text, 't'), visits[i]);
    }
  set_text (run, "visits", text->str);
}

static JsonObject *
new_run (const DsTrace *trace)
{
  const DsTraceInfo *info = ds_trace_get_info (trace);
  const GPtrArray *warnings = ds_trace_get_warnings (trace);
  JsonObject *run = json_object_new ();
  set_text (run, "title", info->title);
  set_text (run, "block", *info->block ? info->block : NULL);
  set_text (run, "phase", *info->phase ? info->phase : NULL);
  set_text (run, "target", ds_target_get_name (info->target));
  if (info->target != ds_target_get (ds_target_get_name (info->target)))
    set_text (run, "target_file", ds_target_get_text (info->target));
  if (info->target_is_guess)
    json_object_set_boolean_member (run, "target_is_guess", TRUE);
  set_text (run, "level", ds_level_name (info->level));
  json_object_set_boolean_member (run, "replayed", info->replayed);
  JsonArray *sentences = warnings->len > 0 ? add_array (run, "warnings") : NULL;
  for (guint i = 0; i < warnings->len; i++)
    json_array_add_element (sentences, new_text (warnings->pdata[i]));
  set_initial (run, ds_trace_get_initial (trace));
  set_steps (run, trace);
  set_end (run, ds_trace_get_end (trace));
  set_visits (run, trace);
  return run;
}

void
ds_trace_json_append_head (GString *out)
{
  g_string_append_printf (out, "{\"format\": %d, \"runs\": [\n", DS_TRACE_FORMAT);
}

void
ds_trace_json_append_run (GString *out, const DsTrace *trace, gboolean is_first)
{
  /* The reader cleans the first three out of pastes, and json-glib 1.6 leaves the last one raw. */
  static const char *const escapes[][2] = {
    { "\u00a0", "\\u00a0" },
    { "\u200b", "\\u200b" },
    { "\ufeff", "\\ufeff" },
    { "\x1f", "\\u001f" },
  };
  g_autoptr (JsonNode) node = json_node_new (JSON_NODE_OBJECT);
  json_node_take_object (node, new_run (trace));
  g_autofree char *text = json_to_string (node, TRUE);
  g_autoptr (GString) escaped = g_string_new (text);
  for (guint i = 0; i < G_N_ELEMENTS (escapes); i++)
    g_string_replace (escaped, escapes[i][0], escapes[i][1], 0);
  g_string_append (out, is_first ? "" : ",\n");
  g_string_append (out, escaped->str);
}

void
ds_trace_json_append_tail (GString *out)
{
  g_string_append (out, "\n]}\n");
}

char *
ds_trace_to_json (const DsTrace *trace)
{
  GString *out = g_string_new (NULL);
  ds_trace_json_append_head (out);
  ds_trace_json_append_run (out, trace, TRUE);
  ds_trace_json_append_tail (out);
  return g_string_free (out, FALSE);
}

/* Reads one run of a saved trace. */
#include "core/read/saved/json-private.h"

#include "core/base/intern.h"
#include "core/base/text.h"
#include "core/read/saved/patch.h"

static void
read_info (DsJsonReader *reader, JsonObject *run, DsTraceInfo *info)
{
  const char *target = ds_json_get_text (reader, run, "target");
  const char *level = ds_json_get_text (reader, run, "level");
  info->title = ds_json_get_text (reader, run, "title");
  info->block = ds_json_get_text (reader, run, "block");
  info->phase = ds_json_get_text (reader, run, "phase");
  info->replayed = ds_json_get_flag (reader, run, "replayed");
  info->engine = info->replayed ? DS_ENGINE_LLVM : DS_ENGINE_DAGSCOPE;
  info->target_is_guess = ds_json_get_flag (reader, run, "target_is_guess");
  const char *description = ds_json_get_text (reader, run, "target_file");
  g_autoptr (GError) error = NULL;
  info->target = !target       ? NULL
                 : description ? ds_target_parse (target, description, &error)
                               : ds_target_get (target);
  if (error)
    ds_json_fail (reader, run, "\"target_file\" is not a target: %s", error->message);
  if (!info->target)
    {
      info->target = ds_target_get (ds_target_list ()[0]);
      info->target_is_guess |= target != NULL;
    }
  if (level && !ds_level_parse (level, &info->level))
    ds_json_fail (reader, run, "\"level\" must be \"early\" or \"late\"");
}

/* Applies the "removed", "nodes" and "root" of @object. Returns: (transfer full) (nullable) */
static DsDelta *
read_patch (DsJsonReader *reader, JsonObject *object, DsPatcher *patcher)
{
  g_autoptr (GPtrArray) removed = ds_json_get_texts (reader, object, "removed");
  g_autoptr (GPtrArray) lines = ds_json_get_texts (reader, object, "nodes");
  guint32 root = ds_json_parse_id (reader, object, ds_json_get_text (reader, object, "root"));
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < removed->len; i++)
    g_array_append_vals (ids, &(guint32){ ds_json_parse_id (reader, object, removed->pdata[i]) },
                         1);

  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) records = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < lines->len && !reader->error; i++)
    {
      const char *line = lines->pdata[i];
      g_ptr_array_add (records, ds_record_parse (line, strlen (line), NULL, &error));
      if (error)
        ds_json_fail (reader, object, "entry %u of \"nodes\": %s", i + 1, error->message);
    }
  DsDelta *delta = reader->error ? NULL : ds_patcher_apply (patcher, ids, records, root, &error);
  if (error)
    ds_json_fail (reader, object, "%s", error->message);
  return delta;
}

static void
read_step (DsJsonReader *reader, JsonObject *object, DsTrace *trace, DsPatcher *patcher)
{
  DsStep step = { .rule = ds_intern (ds_json_get_text (reader, object, "rule")) };
  if (!step.rule)
    ds_json_fail (reader, object, "the step has no \"rule\"");
  step.summary = ds_intern (ds_json_get_text (reader, object, "summary"));
  step.looks_like = ds_intern (ds_json_get_text (reader, object, "looks_like"));
  step.llvm = ds_intern (ds_json_get_text (reader, object, "llvm"));
  step.visit = ds_json_get_count (reader, object, "visit");
  step.line = ds_json_get_count (reader, object, "line");
  step.node = ds_json_parse_id (reader, object, ds_json_get_text (reader, object, "node"));
  step.replacement =
      ds_json_parse_id (reader, object, ds_json_get_text (reader, object, "replacement"));
  step.inferred = ds_json_get_flag (reader, object, "inferred");
  step.delta = read_patch (reader, object, patcher);
  if (step.delta)
    ds_trace_add_step (trace, &step);
}

static void
read_steps (DsJsonReader *reader, JsonObject *run, DsTrace *trace, DsPatcher *patcher)
{
  JsonArray *steps = ds_json_get_array (reader, run, "steps");
  for (guint i = 0; steps && i < json_array_get_length (steps) && !reader->error; i++)
    if (JSON_NODE_HOLDS_OBJECT (json_array_get_element (steps, i)))
      read_step (reader, json_array_get_object_element (steps, i), trace, patcher);
    else
      ds_json_fail (reader, run, "\"steps\" must be a list of objects");
}

static void
read_repeat (DsJsonReader *reader, JsonObject *repeat, guint n_steps, DsEnd *end)
{
  guint64 first = ds_json_get_count (reader, repeat, "first_step");
  guint64 length = ds_json_get_count (reader, repeat, "length");
  if (length == 0 || first + length > n_steps)
    ds_json_fail (reader, repeat, "the steps that repeat are not among the run's %u", n_steps);
  end->first_step = first;
  end->length = length;
  end->rounds = ds_json_get_count (reader, repeat, "rounds");
}

/* A "loop" or "growth" member settles the kind, so another writer need not add "end". */
static void
read_end (DsJsonReader *reader, JsonObject *run, DsTrace *trace)
{
  JsonObject *object = ds_json_get_object (reader, run, "end");
  const char *kind = object ? ds_json_get_text (reader, object, "kind") : NULL;
  DsEnd end = { DS_END_FINISHED, object ? ds_json_get_text (reader, object, "message") : NULL };
  for (DsEndKind i = 0; i < G_N_ELEMENTS (ds_end_names); i++)
    {
      gboolean repeats = i == DS_END_LOOP || i == DS_END_GROWTH;
      JsonObject *repeat = repeats ? ds_json_get_object (reader, run, ds_end_names[i]) : NULL;
      if (repeat)
        read_repeat (reader, repeat, ds_trace_get_n_steps (trace), &end);
      if (repeats ? repeat != NULL : g_strcmp0 (kind, ds_end_names[i]) == 0)
        end.kind = i;
    }
  if (kind && strcmp (kind, ds_end_names[end.kind]) != 0)
    ds_json_fail (reader, object,
                  "\"kind\" must be finished, cut or crashed, or else loop or growth in a run that "
                  "has that member");
  ds_trace_set_end (trace, &end);
}

static void
read_visits_and_warnings (DsJsonReader *reader, JsonObject *run, DsTrace *trace)
{
  const char *visits = ds_json_get_text (reader, run, "visits");
  g_auto (GStrv) words = ds_text_split_words (visits ? visits : "");
  for (char **word = words; *word; word++)
    ds_trace_add_visit (trace, strcmp (*word, "-") == 0 ? DS_NO_ID
                                                        : ds_json_parse_id (reader, run, *word));
  g_autoptr (GPtrArray) warnings = ds_json_get_texts (reader, run, "warnings");
  for (guint i = 0; i < warnings->len; i++)
    ds_trace_add_warning (trace, warnings->pdata[i]);
}

void
ds_trace_file_peek_info (const DsTraceFile *self, guint index, DsTraceInfo *info)
{
  DsJsonReader reader = { self };
  read_info (&reader, json_array_get_object_element (self->runs, index), info);
  g_clear_error (&reader.error);
}

DsTrace *
ds_trace_file_read_run (const DsTraceFile *self, guint index, GError **error)
{
  DsJsonReader reader = { self };
  JsonObject *run = json_array_get_object_element (self->runs, index);
  DsTraceInfo info = { 0 };
  read_info (&reader, run, &info);
  JsonObject *initial = ds_json_get_object (&reader, run, "initial");
  if (!initial)
    ds_json_fail (&reader, run, "the run has no \"initial\" DAG");

  g_autoptr (DsPatcher) patcher = ds_patcher_new ();
  g_autoptr (DsDelta) first = initial ? read_patch (&reader, initial, patcher) : NULL;
  g_autoptr (DsTrace) trace =
      first ? ds_trace_new (&info, ds_dag_copy (ds_patcher_get_dag (patcher))) : NULL;
  if (trace)
    {
      read_steps (&reader, run, trace, patcher);
      read_end (&reader, run, trace);
      read_visits_and_warnings (&reader, run, trace);
    }
  if (!reader.error)
    return g_steal_pointer (&trace);
  g_propagate_error (error, reader.error);
  return NULL;
}

#include "core/read/saved/pass.h"

#include "core/base/intern.h"
#include "core/base/text.h"
#include "core/read/saved/json.h"
#include "core/read/saved/members.h"
#include "core/read/saved/patch.h"
#include "core/read/target.h"

/* Parses some members of the object at @start: those of @keys, or with @others all but those.
 * @steps: (optional): set to where the steps start, if there are any.
 * Returns: (transfer full) (nullable) */
static JsonObject *
parse_members (DsJsonReader *reader, DsSource *source, DsScannerMark start, const char *const *keys,
               gboolean others, DsScannerMark *steps)
{
  DsScanner scanner;
  g_autoptr (GString) key = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new ("{");
  ds_scanner_init (&scanner, reader->name, source, start);
  ds_scanner_enter (&scanner, '{');
  while (ds_scanner_next_member (&scanner, key))
    {
      gboolean is_wanted = g_strv_contains (keys, key->str) != others;
      if (steps && strcmp (key->str, "steps") == 0)
        *steps = ds_scanner_mark (&scanner);
      if (is_wanted)
        g_string_append_printf (text, "%s\"%s\":", text->len > 1 ? "," : "", key->str);
      ds_scanner_skip (&scanner, is_wanted ? text : NULL);
    }
  ds_scanner_finish (&scanner, &reader->error);
  return ds_json_parse (reader, g_string_append_c (text, '}'));
}

static void
read_target (DsJsonReader *reader, JsonObject *run, DsTraceInfo *info)
{
  const char *target = ds_json_get_text (reader, run, "target");
  info->target_is_guess = ds_json_get_flag (reader, run, "target_is_guess");
  const char *description = ds_json_get_text (reader, run, "target_file");
  g_autoptr (GError) error = NULL;
  info->target = !target       ? NULL
                 : description ? ds_target_parse (target, description, &error)
                               : ds_target_get (target);
  if (error)
    ds_json_fail (reader, "\"target_file\" is not a target: %s", error->message);
  if (!info->target)
    {
      info->target = ds_target_get (ds_target_list ()[0]);
      info->target_is_guess |= target != NULL;
    }
}

/* Steps of LLVM's that come without facts are from a log. Returns: (transfer full) (nullable) */
static DsFacts *
read_facts (DsJsonReader *reader, JsonObject *run, const DsTraceInfo *info)
{
  const char *text = ds_json_get_text (reader, run, "facts");
  if (!text && info->engine != DS_ENGINE_LLVM)
    return NULL;
  const char *name = ds_target_get_name (info->target);
  if (!text)
    return ds_facts_ref (ds_get_facts_of_log (
        ds_target_get (name) == info->target ? NULL : info->target,
        info->target_is_guess || !ds_json_get_text (reader, run, "target") ? NULL : name));
  DsFacts *facts = ds_facts_new_hidden ();
  g_autoptr (GError) error = NULL;
  if (!ds_facts_read (facts, text, &error))
    ds_json_fail (reader, "\"facts\": %s", error->message);
  return facts;
}

static void
read_info (DsJsonReader *reader, JsonObject *run, DsTraceInfo *info)
{
  const char *level = ds_json_get_text (reader, run, "level");
  const char *pass = ds_json_get_text (reader, run, "pass");
  info->title = ds_json_get_text (reader, run, "title");
  info->block = ds_json_get_text (reader, run, "block");
  info->phase = ds_json_get_text (reader, run, "phase");
  info->engine = ds_json_get_flag (reader, run, "replayed") ? DS_ENGINE_LLVM : DS_ENGINE_DAGSCOPE;
  read_target (reader, run, info);
  if (pass && !ds_pass_parse (pass, &info->pass))
    ds_json_fail (reader, "\"%.40s\" is no pass", pass);
  if (level && !ds_level_parse (level, &info->level))
    ds_json_fail (reader, "\"level\" must be \"early\" or \"late\"");
}

/* Applies the "removed", "nodes" and "root" of @object. Returns: (transfer full) (nullable) */
static DsDelta *
read_patch (DsJsonReader *reader, JsonObject *object, DsPatcher *patcher)
{
  g_autoptr (GPtrArray) removed = ds_json_get_texts (reader, object, "removed");
  g_autoptr (GPtrArray) lines = ds_json_get_texts (reader, object, "nodes");
  guint32 root = ds_json_parse_id (reader, ds_json_get_text (reader, object, "root"));
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < removed->len; i++)
    g_array_append_vals (ids, &(guint32){ ds_json_parse_id (reader, removed->pdata[i]) }, 1);

  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) records = g_ptr_array_new_with_free_func (g_free);
  for (guint i = 0; i < lines->len && !reader->error; i++)
    {
      const char *line = lines->pdata[i];
      g_ptr_array_add (records, ds_record_parse (line, strlen (line), NULL, &error));
      if (error)
        ds_json_fail (reader, "entry %u of \"nodes\": %s", i + 1, error->message);
    }
  DsDelta *delta = reader->error ? NULL : ds_patcher_apply (patcher, ids, records, root, &error);
  if (error)
    ds_json_fail (reader, "%s", error->message);
  return delta;
}

/* Returns: (transfer full): the words of a member that is one string. */
static GStrv
get_words (DsJsonReader *reader, JsonObject *object, const char *key)
{
  const char *text = ds_json_get_text (reader, object, key);
  return ds_text_split_words (text ? text : "");
}

static const DsCallStack *
read_origin (DsJsonReader *reader, JsonObject *step)
{
  g_autoptr (GPtrArray) functions = ds_json_get_texts (reader, step, "origin");
  g_autoptr (GPtrArray) locations = ds_json_get_texts (reader, step, "origin_lines");
  g_autofree DsCall *calls = g_new (DsCall, functions->len);
  for (guint i = 0; i < functions->len; i++)
    {
      const char *location = i < locations->len ? locations->pdata[i] : "";
      calls[i] = (DsCall){ functions->pdata[i], *location ? location : NULL };
    }
  return ds_call_stack_intern (calls, functions->len);
}

static GArray *
read_pairs (DsJsonReader *reader, JsonObject *step)
{
  GArray *pairs = g_array_new (FALSE, FALSE, sizeof (DsNodePair));
  g_auto (GStrv) words = get_words (reader, step, "pairs");
  for (char **word = words; *word; word++)
    {
      g_auto (GStrv) ids = g_strsplit (*word, ">", 2);
      DsNodePair pair = { ds_json_parse_id (reader, ids[0]),
                          ds_json_parse_id (reader, ids[1] ? ids[1] : "") };
      g_array_append_val (pairs, pair);
    }
  return pairs;
}

static void
read_step (DsJsonReader *reader, JsonObject *object, DsTrace *trace, DsPatcher *patcher)
{
  DsStep step = { .rule = ds_intern (ds_json_get_text (reader, object, "rule")) };
  if (!step.rule)
    ds_json_fail (reader, "the step has no \"rule\"");
  step.summary = ds_intern (ds_json_get_text (reader, object, "summary"));
  step.looks_like = ds_intern (ds_json_get_text (reader, object, "looks_like"));
  step.llvm = ds_intern (ds_json_get_text (reader, object, "llvm"));
  step.visit = ds_json_get_count (reader, object, "visit");
  step.line = ds_json_get_count (reader, object, "line");
  step.node = ds_json_parse_id (reader, ds_json_get_text (reader, object, "node"));
  step.replacement = ds_json_parse_id (reader, ds_json_get_text (reader, object, "replacement"));
  step.inferred = ds_json_get_flag (reader, object, "inferred");
  step.origin = read_origin (reader, object);
  step.counter = ds_json_get_count (reader, object, "counter");
  step.has_counter = json_object_has_member (object, "counter")
                     && !json_object_get_null_member (object, "counter");
  g_autoptr (GArray) pairs = read_pairs (reader, object);
  step.pairs = (const DsNodePair *) (gpointer) pairs->data;
  step.n_pairs = pairs->len;
  step.delta = read_patch (reader, object, patcher);
  if (step.delta)
    ds_trace_add_step (trace, &step);
}

/* One step is parsed at a time, so that a long run takes no more memory than its trace. */
static void
read_steps (DsScanner *scanner, DsTrace *trace, DsPatcher *patcher)
{
  guint64 line = scanner->line;
  g_autoptr (GString) text = g_string_new (NULL);
  if (!ds_scanner_enter (scanner, '['))
    {
      ds_scanner_skip (scanner, text);
      if (strcmp (g_strchomp (text->str), "null") != 0)
        ds_scanner_fail (scanner, line, "\"steps\" must be a list");
      return;
    }
  while (ds_scanner_next_element (scanner))
    {
      DsJsonReader reader = { .name = scanner->name, .line = ds_scanner_mark (scanner).line };
      ds_scanner_skip (scanner, g_string_truncate (text, 0));
      if (text->str[0] != '{')
        ds_scanner_fail (scanner, line, "\"steps\" must be a list of objects");
      if (scanner->error)
        return;
      g_autoptr (JsonObject) object = ds_json_parse (&reader, text);
      if (object)
        read_step (&reader, object, trace, patcher);
      scanner->error = reader.error;
    }
}

static void
read_repeat (DsJsonReader *reader, JsonObject *repeat, guint n_steps, DsEnd *end)
{
  guint64 first = ds_json_get_count (reader, repeat, "first_step");
  guint64 length = ds_json_get_count (reader, repeat, "length");
  if (length == 0 || first + length > n_steps)
    ds_json_fail (reader, "the steps that repeat are not among the run's %u", n_steps);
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
    ds_json_fail (reader,
                  "\"kind\" must be finished, cut or crashed, or else loop or growth in a run that "
                  "has that member");
  ds_trace_set_end (trace, &end);
}

/* Notes the visits from the @next one on, until there are @count. */
static void
add_visits (DsJsonReader *reader, DsTrace *trace, GStrv visits, guint64 *next, guint64 count)
{
  for (; *next < count && visits[*next]; ++*next)
    ds_trace_add_visit (trace, strcmp (visits[*next], "-") == 0
                                   ? DS_NO_ID
                                   : ds_json_parse_id (reader, visits[*next]));
}

static void
read_visits (DsJsonReader *reader, JsonObject *run, DsTrace *trace)
{
  g_auto (GStrv) visits = get_words (reader, run, "visits");
  g_auto (GStrv) changes = get_words (reader, run, "worklist");
  guint64 next = 0;
  for (char **word = changes; *word; word++)
    {
      guint64 count = 0;
      if (**word == '+' || **word == '-')
        ds_trace_add_work (trace, ds_json_parse_id (reader, *word + 1), **word == '+');
      else if (g_ascii_string_to_unsigned (*word, 10, next, G_MAXUINT32, &count, NULL))
        add_visits (reader, trace, visits, &next, count);
      else
        ds_json_fail (reader, "\"%.40s\" in \"worklist\" is no change and no later visit", *word);
    }
  add_visits (reader, trace, visits, &next, G_MAXUINT64);
}

static void
read_notes (DsJsonReader *reader, JsonObject *run, DsTrace *trace)
{
  g_autoptr (GPtrArray) notes = ds_json_get_texts (reader, run, "notes");
  for (guint i = 0; i < notes->len; i++)
    {
      g_auto (GStrv) fields = g_strsplit (notes->pdata[i], " ", 3);
      guint64 instruction = 0;
      if (g_strv_length (fields) >= 2
          && g_ascii_string_to_unsigned (fields[1], 10, 0, G_MAXUINT, &instruction, NULL))
        ds_trace_set_note (trace, ds_json_parse_id (reader, fields[0]),
                           &(DsNodeNote){ .instruction = instruction, .variable = fields[2] });
      else
        ds_json_fail (reader, "entry %u of \"notes\" is not such as \"t5 2 sum\"", i + 1);
    }
  g_autoptr (GPtrArray) warnings = ds_json_get_texts (reader, run, "warnings");
  for (guint i = 0; i < warnings->len; i++)
    ds_trace_add_warning (trace, warnings->pdata[i]);
}

void
ds_saved_read_target (const char *name, DsSource *source, DsScannerMark start, DsTraceInfo *info)
{
  static const char *const keys[] = { "target", "target_file", "target_is_guess", NULL };
  DsJsonReader reader = { .name = name, .line = start.line };
  g_autoptr (JsonObject) run = parse_members (&reader, source, start, keys, FALSE, NULL);
  read_target (&reader, run, info);
  g_clear_error (&reader.error);
}

/* Returns: (transfer full) (nullable): a trace with the first DAG, which @patcher then holds. */
static DsTrace *
read_start (DsJsonReader *reader, JsonObject *run, DsPatcher *patcher)
{
  DsTraceInfo info = { 0 };
  read_info (reader, run, &info);
  g_autoptr (DsFacts) facts = read_facts (reader, run, &info);
  info.facts = facts;
  JsonObject *initial = ds_json_get_object (reader, run, "initial");
  if (!initial)
    ds_json_fail (reader, "the run has no \"initial\" DAG");
  g_autoptr (DsDelta) first = initial ? read_patch (reader, initial, patcher) : NULL;
  return first ? ds_trace_new (&info, ds_dag_copy (ds_patcher_get_dag (patcher))) : NULL;
}

DsTrace *
ds_saved_read_pass (const char *name, DsSource *source, DsScannerMark start, gboolean with_steps,
                    GCancellable *cancellable, GError **error)
{
  static const char *const apart[] = { "steps", "then", "listing", NULL };
  DsJsonReader reader = { .name = name, .line = start.line };
  DsScannerMark steps = { 0 };
  g_autoptr (JsonObject) run = parse_members (&reader, source, start, apart, TRUE, &steps);
  g_autoptr (DsPatcher) patcher = ds_patcher_new ();
  g_autoptr (DsTrace) trace = read_start (&reader, run, patcher);
  if (trace && with_steps && steps.line > 0)
    {
      DsScanner scanner;
      ds_scanner_init (&scanner, name, source, steps);
      scanner.cancellable = cancellable;
      read_steps (&scanner, trace, patcher);
      ds_scanner_finish (&scanner, &reader.error);
    }
  if (trace && with_steps)
    {
      read_end (&reader, run, trace);
      read_visits (&reader, run, trace);
    }
  if (trace)
    read_notes (&reader, run, trace);
  if (!reader.error)
    return g_steal_pointer (&trace);
  g_propagate_error (error, reader.error);
  return NULL;
}

static void
keep_texts (DsJsonReader *reader, JsonObject *object, const char *key, DsListing *listing,
            GPtrArray *kept)
{
  g_autoptr (GPtrArray) texts = ds_json_get_texts (reader, object, key);
  for (guint i = 0; i < texts->len; i++)
    g_ptr_array_add (kept, ds_listing_keep (listing, texts->pdata[i]));
}

static void
read_assembly (DsJsonReader *reader, JsonArray *lines, DsListing *listing)
{
  for (guint i = 0; lines && i < json_array_get_length (lines); i++)
    {
      if (!JSON_NODE_HOLDS_OBJECT (json_array_get_element (lines, i)))
        continue;
      JsonObject *object = json_array_get_object_element (lines, i);
      const char *text = ds_json_get_text (reader, object, "text");
      const char *maker = ds_json_get_text (reader, object, "maker");
      DsAssemblyLine line = {
        .text = ds_listing_keep (listing, text ? text : ""),
        .node = ds_json_parse_id (reader, ds_json_get_text (reader, object, "node")),
        .late = ds_json_get_flag (reader, object, "late"),
        .maker = maker ? ds_listing_keep (listing, maker) : NULL,
      };
      g_array_append_val (listing->assembly, line);
    }
}

DsListing *
ds_saved_read_listing (const char *name, DsSource *source, DsScannerMark start)
{
  static const char *const keys[] = { "listing", NULL };
  DsJsonReader reader = { .name = name, .line = start.line };
  g_autoptr (JsonObject) run = parse_members (&reader, source, start, keys, FALSE, NULL);
  JsonObject *object = ds_json_get_object (&reader, run, "listing");
  g_autoptr (DsListing) listing = object ? ds_listing_new () : NULL;
  if (object)
    {
      keep_texts (&reader, object, "ir", listing, listing->ir);
      keep_texts (&reader, object, "successors", listing, listing->successors);
      g_auto (GStrv) schedule = get_words (&reader, object, "schedule");
      for (char **word = schedule; *word; word++)
        g_array_append_vals (listing->schedule, &(guint32){ ds_json_parse_id (&reader, *word) }, 1);
      read_assembly (&reader, ds_json_get_array (&reader, object, "assembly"), listing);
    }
  g_autoptr (GError) fault = reader.error;
  return fault ? NULL : g_steal_pointer (&listing);
}

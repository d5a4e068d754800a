/* Links nodes and source lines, both ways. The source is the open file itself, or for a log or a
 * dump the file that its locations name. */
#include "core/base/intern.h"
#include "core/base/text.h"
#include "core/read/llvm/import.h"
#include "ui/model/showing.h"

typedef struct
{
  const char *file; /* Interned, or NULL for no place. */
  guint line;
} Place;

/* "a b:c.c:3:10 @[ d.c:9:1 ]" is line 3 of "a b:c.c". */
static Place
parse_location (const char *location)
{
  if (!location)
    return (Place){ 0 };
  const char *inlined = strstr (location, " @[");
  const char *end = inlined ? inlined : location + strlen (location);
  guint line = 0;
  for (guint i = 0; i < 2; i++)
    {
      const char *digits = end;
      while (digits > location && g_ascii_isdigit (digits[-1]))
        digits--;
      if (digits == end || digits == location || digits[-1] != ':')
        break;
      line = g_ascii_strtoull (digits, NULL, 10);
      end = digits - 1;
    }
  return (Place){ line ? ds_intern_len (location, end - location) : NULL, line };
}

static GArray *
find_nodes (const DsDag *dag, Place place)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  DS_FOR_EACH_NODE (node, dag)
    {
      Place other = parse_location (node->location);
      if (other.line == place.line && other.file == place.file)
        g_array_append_val (ids, node->id);
    }
  return ids;
}

/* Returns: (nullable): the node whose line is pointed at. */
static const DsNode *
get_current_node (DsViewModel *self)
{
  const DsStep *step = ds_model_get_step (self);
  const DsNode *node = ds_model_get_selected (self);
  if (node || !step)
    return node;
  guint32 id = self->state.beat == DS_BEAT_MATCH ? step->node : step->replacement;
  return id == DS_NO_ID ? NULL : ds_dag_lookup (self->state.dag, id);
}

static const char *
get_any_file (const DsDag *dag)
{
  DS_FOR_EACH_NODE (node, dag)
    if (parse_location (node->location).file)
      return parse_location (node->location).file;
  return NULL;
}

static gboolean
is_open_file (DsViewModel *self, const char *file)
{
  const DsText *text = &self->state.file;
  if (!file || !text->text || ds_language_from_path (text->name) == DS_LANGUAGE_NONE)
    return FALSE;
  return self->state.play || g_str_equal (file, text->name);
}

typedef struct
{
  const char *file;
  char *beside; /* The input's path, or NULL. */
  char *text;
} Reading;

static char *
read_if_regular (const char *path)
{
  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? ds_text_load (path, NULL) : NULL;
}

static void
read_source (gpointer data, GCancellable *cancellable)
{
  Reading *self = data;
  self->text = read_if_regular (self->file);
  if (self->text || !self->beside)
    return;
  g_autofree char *folder = g_path_get_dirname (self->beside);
  g_autofree char *path = g_canonicalize_filename (self->file, NULL);
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *relative = g_build_filename (folder, self->file, NULL);
  g_autofree char *neighbour = g_build_filename (folder, name, NULL);
  self->text = read_if_regular (relative);
  if (!self->text)
    self->text = read_if_regular (neighbour);
}

static void
finish_reading (DsViewModel *self, gpointer data)
{
  Reading *reading = data;
  guint line = self->state.source.line;
  ds_text_set (&self->state.source, reading->file, NULL, reading->text);
  self->state.source.line = line;
  ds_model_changed (self, DS_CHANGED_TEXTS);
}

static void
clear_reading (gpointer data)
{
  Reading *self = data;
  g_free (self->beside);
  g_free (self->text);
}

static void
use_source (DsViewModel *self, const char *file)
{
  static const DsJobClass class = { read_source, finish_reading, clear_reading };
  if (g_strcmp0 (file, self->state.source.name) == 0)
    return;
  ds_jobs_cancel (self->jobs, DS_SLOT_SOURCE);
  ds_text_set (&self->state.source, file, NULL, NULL);
  if (!file)
    return;
  Reading *reading = g_new (Reading, 1);
  *reading = (Reading){ file, g_strdup (self->state.file.path) };
  ds_jobs_start (self->jobs, DS_SLOT_SOURCE, &class, reading);
}

/* In a file of dumps, the line to point at is the run's. */
static guint
get_run_line (DsViewModel *self)
{
  DsDocument *document = self->state.document;
  if (!document || ds_document_get_kind (document) != DS_INPUT_DUMPS || self->state.run.is_stage
      || self->state.run.index >= ds_document_get_n_runs (document))
    return 0;
  return ds_view_model_get_run (self, self->state.run).line;
}

static void
point_at_line (DsViewModel *self, gboolean is_new_trace)
{
  DsViewState *state = &self->state;
  const DsNode *node = get_current_node (self);
  Place place = parse_location (node ? node->location : NULL);
  if (is_new_trace && !place.file)
    place.file = state->dag ? get_any_file (state->dag) : NULL;
  if (place.file)
    self->source_file = place.file;

  gboolean is_open = is_open_file (self, place.file);
  if (is_new_trace || (place.file && !is_open))
    use_source (self, is_open ? NULL : place.file);
  state->file.line = is_open ? place.line : get_run_line (self);
  state->source.line = is_open ? 0 : place.line;
  ds_model_changed (self, DS_CHANGED_TEXTS);
}

static void
mark_line (DsViewModel *self)
{
  Place place = { self->source_file, self->source_line };
  ds_model_mark (self, DS_MARK_SOURCE,
                 place.line && self->state.dag ? find_nodes (self->state.dag, place) : NULL, NULL);
}

typedef struct
{
  DsDocument *document;
  Place place;
  guint run;
} Hunt;

static void
hunt (gpointer data, GCancellable *cancellable)
{
  Hunt *self = data;
  for (guint run = 0; run < ds_document_get_n_runs (self->document) && self->run == DS_NOWHERE
                      && !g_cancellable_is_cancelled (cancellable);
       run++)
    {
      g_autoptr (DsTrace) trace =
          ds_document_get_trace (self->document, run, DS_DETAIL_INITIAL, cancellable, NULL);
      g_autoptr (GArray) ids =
          trace ? find_nodes (ds_trace_get_initial (trace), self->place) : NULL;
      if (ids && ids->len > 0)
        self->run = run;
    }
}

static void
finish_hunt (DsViewModel *self, gpointer data)
{
  Hunt *found = data;
  if (found->run != DS_NOWHERE && found->document == self->state.document)
    ds_model_show (self, ds_showing_new_for_run (found->document, (DsRunRef){ found->run }));
}

static void
clear_hunt (gpointer data)
{
  ds_document_unref (((Hunt *) data)->document);
}

/* Marks the line's nodes. If this run has none, it opens the first run that does. */
static void
select_line (DsViewModel *self, GVariant *line)
{
  static const DsJobClass class = { hunt, finish_hunt, clear_hunt };
  const DsViewState *state = &self->state;
  gboolean in_source = ds_model_chose (self, "text-page", "source");
  if (!in_source && (!state->file.text || !is_open_file (self, state->file.name)))
    return;
  if (!state->play)
    self->source_file = ds_intern (in_source ? state->source.name : state->file.name);
  self->source_line = g_variant_get_uint32 (line);
  mark_line (self);

  Place place = { self->source_file, self->source_line };
  g_autoptr (GArray) here = find_nodes (ds_trace_get_initial (state->trace), place);
  ds_jobs_cancel (self->jobs, DS_SLOT_FIND_LINE);
  if (here->len > 0 || !state->document || state->origin != DS_ORIGIN_RUN)
    return;
  Hunt *data = g_new (Hunt, 1);
  *data = (Hunt){ ds_document_ref (state->document), place, DS_NOWHERE };
  ds_jobs_start (self->jobs, DS_SLOT_FIND_LINE, &class, data);
}

static void
show_source (DsViewModel *self, GVariant *unused)
{
  ds_view_model_do (self, "text-page", "s",
                    is_open_file (self, self->source_file) ? "file" : "source");
}

static gboolean
has_source (DsViewModel *self)
{
  return self->state.source.name || is_open_file (self, self->source_file);
}

static void
react (DsViewModel *self, DsChanges changes)
{
  if (changes & DS_CHANGED_DOCUMENT && self->open_mode == DS_OPEN_FRESH)
    self->source_line = 0;
  if (changes & DS_CHANGED_SELECTION && !(changes & DS_CHANGED_TRACE))
    self->source_line = 0;
  if (changes & (DS_CHANGED_POSITION | DS_CHANGED_SELECTION))
    {
      point_at_line (self, (changes & DS_CHANGED_TRACE) != 0);
      mark_line (self);
    }
}

static void
clear (DsViewModel *self)
{
  ds_text_clear (&self->state.source);
}

static const DsCommand commands[] = {
  { "select-line", "u", NULL, select_line, ds_model_has_trace },
  { "show-source", NULL, NULL, show_source, has_source },
  { 0 },
};

const DsFeature ds_source_feature = { commands, react, NULL, clear };

/* Links nodes and source lines, both ways. The source is the open file itself, or for a log or a
 * dump the file that its locations name. */
#include "core/base/text.h"
#include "core/dag/location.h"
#include "ui/model/editor.h"
#include "ui/model/marks.h"
#include "ui/model/panes.h"
#include "ui/model/tutor.h"

static GArray *
find_nodes (const DsDag *dag, DsLocation place)
{
  GArray *ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  DS_FOR_EACH_NODE (node, dag)
    {
      DsLocation other = ds_location_parse (node->location);
      if (other.line == place.line && other.file == place.file)
        g_array_append_val (ids, node->id);
    }
  return ids;
}

struct _DsSourceLink
{
  DsPart part;
  DsBuffer *buffer; /* The source, unless it is the open file. */
  char *caption;

  DsLocation chosen; /* Its file is that of the last node that had one. */
};

static const char *
get_any_file (const DsDag *dag)
{
  DS_FOR_EACH_NODE (node, dag)
    if (ds_location_parse (node->location).file)
      return ds_location_parse (node->location).file;
  return NULL;
}

static gboolean
is_open_file (DsSourceLink *self, const char *file)
{
  const DsModel *model = self->part.model;
  if (!file || !model->editor->file->text)
    return FALSE;
  if (model->tutor->play)
    return !model->editor->file->editable;
  return model->session->document
         && ds_document_get_kind (model->session->document) == DS_INPUT_SOURCE
         && file == model->editor->file->name;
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
read_source (Reading *self)
{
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
finish_reading (DsSourceLink *self, Reading *reading)
{
  g_object_set (self->buffer, "text", reading->text, NULL);
  ds_properties_printf (self, "caption", "%s%s", reading->text ? "" : "Cannot read ",
                        reading->file);
}

static void
clear_reading (Reading *self)
{
  g_free (self->beside);
  g_free (self->text);
}

static void
use_source (DsSourceLink *self, const char *file)
{
  static const DsJobClass job = DS_JOB (read_source, finish_reading, clear_reading);
  if (file == self->buffer->name)
    return;
  ds_part_cancel (self, &job);
  ds_buffer_set (self->buffer, file, NULL);
  g_object_set (self, "caption", file, NULL);
  if (file)
    ds_part_start (self, &job, DS_NEW (Reading, file, g_strdup (self->part.model->editor->path)));
}

static void
mark_line (DsSourceLink *self)
{
  const DsDag *dag = self->part.session->dag;
  ds_marks_set (self->part.model->marks, DS_MARK_SOURCE,
                self->chosen.line && dag ? find_nodes (dag, self->chosen) : NULL, NULL);
}

/* In a file of dumps, the line to point at is the block's. */
static void
point_at_line (DsSourceLink *self)
{
  const DsSession *session = self->part.session;
  const DsNode *node = ds_session_get_subject (session);
  DsLocation place = ds_location_parse (node ? node->location : NULL);
  if (!place.file && session->dag)
    place.file = get_any_file (session->dag);
  if (place.file && !self->chosen.line)
    self->chosen.file = place.file;

  gboolean is_open = is_open_file (self, place.file);
  guint block_line = ds_session_shows (session, DS_INPUT_DUMPS)
                         ? ds_document_get_block (session->document, session->block).line
                         : 0;
  if (!is_open || !ds_panes_show_text (self->part.model->panes, "source"))
    use_source (self, is_open ? NULL : place.file);
  g_object_set (self->part.model->editor->file, "line", is_open ? place.line : block_line, NULL);
  g_object_set (self->buffer, "line", is_open ? 0 : place.line, NULL);
  mark_line (self);
}

typedef struct
{
  DsDocument *document;
  DsLocation place;
  guint block;
} Hunt;

static void
hunt (Hunt *self, GCancellable *cancellable)
{
  for (guint block = 0; block < ds_document_get_n_blocks (self->document)
                        && self->block == DS_NOWHERE && !g_cancellable_is_cancelled (cancellable);
       block++)
    {
      g_autoptr (DsTrace) trace = ds_document_get_pass_trace (
          self->document, (DsPassId){ block, 0 }, DS_DETAIL_INITIAL, cancellable, NULL);
      g_autoptr (GArray) ids =
          trace ? find_nodes (ds_trace_get_initial (trace), self->place) : NULL;
      if (ids && ids->len > 0)
        self->block = block;
    }
}

static void
finish_hunt (DsSourceLink *self, Hunt *found)
{
  if (found->block != DS_NOWHERE && found->document == self->part.session->document)
    ds_model_do (self->part.model, "show-block", "u", found->block);
}

static void
clear_hunt (Hunt *self)
{
  ds_document_unref (self->document);
}

/* Marks the line's nodes. If this block has none, it opens the first block that does. */
static void
select_line (DsSourceLink *self, GVariant *line)
{
  static const DsJobClass job = DS_JOB (hunt, finish_hunt, clear_hunt);
  const DsModel *model = self->part.model;
  const DsSession *session = model->session;
  gboolean in_source = ds_panes_show_text (model->panes, "source");
  if (!in_source && !is_open_file (self, model->editor->file->name))
    return;
  if (!model->tutor->play)
    self->chosen.file = in_source ? self->buffer->name : model->editor->file->name;
  self->chosen.line = g_variant_get_uint32 (line);
  mark_line (self);

  g_autoptr (GArray) here =
      find_nodes (ds_trace_get_initial (ds_timeline_get_pass (session->timeline, 0)), self->chosen);
  ds_part_cancel (self, &job);
  if (here->len == 0 && session->document && session->shown == DS_SHOWN_BLOCK)
    ds_part_start (self, &job,
                   DS_NEW (Hunt, ds_document_ref (session->document), self->chosen, DS_NOWHERE));
}

static void
show_source (DsSourceLink *self)
{
  ds_model_do (self->part.model, "text-page", "s",
               is_open_file (self, self->chosen.file) ? "file" : "source");
}

static gboolean
has_source (DsSourceLink *self)
{
  return self->buffer->name || is_open_file (self, self->chosen.file);
}

static void
forget_line (DsSourceLink *self)
{
  self->chosen.line = 0;
}

static void
start (DsSourceLink *self)
{
  DsModel *model = self->part.model;
  self->buffer = ds_buffer_new ();
  g_signal_connect_swapped (model->session, "notify::chosen", G_CALLBACK (forget_line), self);
  g_signal_connect_swapped (model->editor->file, "notify::name", G_CALLBACK (forget_line), self);
  ds_part_follow (self, G_CALLBACK (point_at_line), model->session, "position selected");
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsSourceLink, buffer),
  DS_PROPERTY (DsSourceLink, caption),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("select-line", select_line, ds_has_timeline, "u"),
  DS_ACTION ("show-source", show_source, has_source),
  { 0 },
};

DS_DEFINE_PART (DsSourceLink, source, properties, actions, start, NULL);

#include "ui/model/exporter.h"

#include "core/base/output.h"
#include "core/dag/dump.h"
#include "core/draw/export.h"
#include "core/read/saved/json.h"
#include "ui/model/comparer.h"
#include "ui/model/editor.h"
#include "ui/model/marks.h"
#include "ui/model/panes.h"

#define MAX_NAME_LENGTH 60

struct _DsExporter
{
  DsPart part;
  char *format; /* The extension to suggest. */
  char *extent; /* step, pair, all or all-pairs */
  char *style;  /* light, dark or print */
  gboolean caption;
  gboolean slide;
  gboolean parting; /* In a comparison, it draws where the two sides part. */
};

typedef struct
{
  DsTimeline *timeline;
  DsTrace *trace;
  DsExportOptions options;
  DsOverlay *overlay;
  char *source;
  DsAlignment *alignment; /* Set to draw where two sides part. */
  char *names[2];
  char *path;
  const char *mime_type;
  GBytes *bytes;
  GError *error;
} Export;

static DsOverlay *
make_overlay (DsExporter *self)
{
  const DsMarks *marks = self->part.model->marks;
  DsOverlay *overlay = ds_overlay_new ();
  ds_overlay_set_chains_only (overlay, self->part.model->panes->chains_only);
  if (!g_str_equal (self->extent, "step"))
    return overlay;
  for (guint kind = 0; kind < DS_N_MARKS; kind++)
    {
      const GArray *nodes = marks->nodes[kind];
      const GArray *edges = marks->edges[kind];
      ds_overlay_set_nodes (overlay, kind, (gconstpointer) nodes->data, nodes->len);
      ds_overlay_set_edges (overlay, kind, (gconstpointer) edges->data, edges->len);
    }
  ds_overlay_set_values (overlay, (gconstpointer) marks->values->data, marks->values->len);
  return overlay;
}

static DsExportOptions
get_options (DsExporter *self)
{
  const DsSession *session = self->part.session;
  DsExportOptions options = {
    .position = session->place.moment.position,
    .beat = session->place.beat,
    .bare = !self->caption,
    .whole = self->part.model->panes->whole,
    .slide = self->slide,
    .direction = self->part.model->panes->left_to_right ? DS_DIRECTION_RIGHT : DS_DIRECTION_DOWN,
  };
  if (g_str_has_prefix (self->extent, "all"))
    options.extent = g_str_equal (self->extent, "all") ? DS_EXTENT_ALL : DS_EXTENT_ALL_PAIRS;
  else if (g_str_equal (self->extent, "pair") && options.position > 0)
    options.extent = DS_EXTENT_PAIR;
  if (g_str_equal (self->style, "dark"))
    options.style = DS_STYLE_DARK;
  else if (g_str_equal (self->style, "print"))
    options.style = DS_STYLE_PRINT;
  return options;
}

/* A slide quotes the step's line. */
static void
add_source (DsExporter *self, Export *export)
{
  const DsModel *model = self->part.model;
  g_autoptr (DsBuffer) other = NULL;
  g_object_get (model->source, "buffer", &other, NULL);
  const DsBuffer *source = other->text ? other : model->editor->file;
  export->options.source = export->source = g_strdup (source->text);
  export->options.source_name = source->name;
}

static gboolean
draws_parting (DsExporter *self)
{
  return self->parting && self->part.model->comparer->alignment;
}

/* What a lesson's question hides stays hidden. @path: (nullable) */
static void
start_export (DsExporter *self, const DsJobClass *job, GVariant *path)
{
  const DsSession *session = self->part.session;
  Export *export = DS_NEW (Export, .options = get_options (self), .overlay = make_overlay (self),
                           .path = path ? g_variant_dup_bytestring (path, NULL) : NULL);
  export->options.overlay = export->overlay;
  if (self->slide)
    add_source (self, export);
  if (draws_parting (self))
    {
      const DsComparer *comparer = self->part.model->comparer;
      export->alignment = ds_alignment_ref (comparer->alignment);
      export->names[0] = g_strdup (comparer->own_name);
      export->names[1] = g_strdup (comparer->name);
    }
  if (ds_is_unhidden (self))
    {
      export->trace = ds_trace_ref (session->trace);
      export->timeline = ds_timeline_ref (session->timeline);
    }
  else
    {
      guint before = session->position - session->place.moment.position;
      export->trace = ds_trace_copy_start (
          session->trace, MIN (session->limit - before, ds_trace_get_n_steps (session->trace)));
      export->timeline = ds_timeline_new (export->trace);
    }
  ds_part_start (self, job, export);
}

static void
finish_export (DsExporter *self, Export *export)
{
  if (export->error)
    g_object_set (self->part.session, "problem", export->error->message, NULL);
  else if (export->path)
    {
      g_autofree char *name = g_filename_display_basename (export->path);
      ds_part_say (self, "Saved %s", name);
    }
  else
    {
      g_signal_emit_by_name (self->part.model, "copied", export->mime_type, export->bytes);
      ds_part_say (self, "Copied");
    }
}

static void
clear_export (Export *self)
{
  ds_timeline_unref (self->timeline);
  ds_trace_unref (self->trace);
  ds_overlay_free (self->overlay);
  g_free (self->source);
  g_clear_pointer (&self->alignment, ds_alignment_unref);
  g_free (self->names[0]);
  g_free (self->names[1]);
  g_free (self->path);
  g_bytes_unref (self->bytes);
  g_clear_error (&self->error);
}

static void
write_picture (Export *self, GCancellable *cancellable)
{
  if (!ds_format_from_path (self->path, &self->options.format, &self->error))
    return;
  if (self->alignment)
    ds_export_parting_to_file (self->alignment, (const char *const *) self->names, &self->options,
                               self->path, cancellable, &self->error);
  else
    ds_export_to_file (self->trace, &self->options, self->path, cancellable, &self->error);
}

static void
write_trace (Export *self)
{
  g_autofree char *json = ds_timeline_to_json (self->timeline);
  ds_output_write (self->path, json, -1, &self->error);
}

static void
draw_picture (Export *self, GCancellable *cancellable)
{
  self->options.format = DS_FORMAT_PNG;
  if (self->options.extent == DS_EXTENT_ALL || self->options.extent == DS_EXTENT_ALL_PAIRS)
    self->options.extent = DS_EXTENT_STEP;
  self->mime_type = ds_format_get_mime_type (DS_FORMAT_PNG);
  if (self->alignment)
    self->bytes = ds_export_parting_to_bytes (self->alignment, (const char *const *) self->names,
                                              &self->options, cancellable, &self->error);
  else
    self->bytes = ds_export_to_bytes (self->trace, &self->options, cancellable, &self->error);
}

static void
print_dag (Export *self)
{
  guint position = self->options.position - (self->options.beat == DS_BEAT_MATCH);
  g_autoptr (DsDag) dag = ds_trace_get_dag (self->trace, position);
  char *text = ds_dump_to_string (dag);
  self->mime_type = "text/plain;charset=utf-8";
  self->bytes = g_bytes_new_take (text, strlen (text));
}

static void
export_picture (DsExporter *self, GVariant *path)
{
  static const DsJobClass job = DS_JOB (write_picture, finish_export, clear_export, .writes = TRUE);
  start_export (self, &job, path);
}

static void
save_trace (DsExporter *self, GVariant *path)
{
  static const DsJobClass job = DS_JOB (write_trace, finish_export, clear_export, .writes = TRUE);
  start_export (self, &job, path);
}

static const DsJobClass picture_job = DS_JOB (draw_picture, finish_export, clear_export);

static void
copy_picture (DsExporter *self)
{
  start_export (self, &picture_job, NULL);
}

static void
copy_text (DsExporter *self)
{
  static const DsJobClass job = DS_JOB (print_dag, finish_export, clear_export);
  ds_part_cancel (self, &picture_job);
  start_export (self, &job, NULL);
}

char *
ds_exporter_suggest_name (DsExporter *self, gboolean is_trace)
{
  const DsSession *session = self->part.session;
  const DsTraceInfo *info = ds_trace_get_info (session->trace);
  g_autoptr (GString) name = g_string_new (NULL);
  for (const char *c = info->title; *c && name->len < MAX_NAME_LENGTH; c++)
    if (g_ascii_isalnum (*c) || *c == '_')
      g_string_append_c (name, *c);
    else if (name->len > 0 && name->str[name->len - 1] != '-')
      g_string_append_c (name, '-');
  if (name->len == 0)
    g_string_append (name, "dag");
  else if (name->str[name->len - 1] == '-')
    g_string_truncate (name, name->len - 1);
  if (!is_trace && draws_parting (self))
    return g_strconcat (name->str, "-parting.", self->format, NULL);
  if (!is_trace && info->pass != DS_PASS_COMBINE)
    g_string_append_printf (name, "-%s", ds_pass_name (info->pass));
  if (!is_trace && !g_str_has_prefix (self->extent, "all") && !g_str_equal (self->format, "html"))
    g_string_append_printf (name, "-step-%u", session->place.moment.position);
  return g_strconcat (name->str, ".", is_trace ? "json" : self->format, NULL);
}

static void
start (DsExporter *self)
{
  g_object_set (self, "format", "svg", "extent", "step", "style", "light", "caption", TRUE,
                "parting", TRUE, NULL);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsExporter, format),
  DS_PROPERTY (DsExporter, extent),
  DS_PROPERTY (DsExporter, style),
  DS_PROPERTY (DsExporter, caption),
  DS_PROPERTY (DsExporter, slide),
  DS_PROPERTY (DsExporter, parting),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("export-format", NULL, NULL, "s", "format"),
  DS_ACTION ("export-extent", NULL, NULL, "s", "extent"),
  DS_ACTION ("export-style", NULL, NULL, "s", "style"),
  DS_ACTION ("export-caption", NULL, NULL, .property = "caption"),
  DS_ACTION ("export-slide", NULL, NULL, .property = "slide"),
  DS_ACTION ("export-parting", NULL, NULL, .property = "parting"),
  DS_ACTION ("export", export_picture, ds_has_timeline, "ay"),
  DS_ACTION ("save-trace", save_trace, ds_has_timeline, "ay"),
  DS_ACTION ("copy-picture", copy_picture, ds_has_timeline),
  DS_ACTION ("copy-text", copy_text, ds_has_timeline),
  { 0 },
};

DS_DEFINE_PART (DsExporter, exporter, properties, actions, start, NULL);

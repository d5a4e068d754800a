/* Pictures, text and traces, to files or to the clipboard. */
#include "core/dag/dump.h"
#include "core/draw/export.h"
#include "core/read/saved/json.h"
#include "ui/model/showing.h"

typedef struct
{
  DsTrace *trace;
  DsExportOptions options;
  DsOverlay *overlay;
  char *path;
  const char *mime_type;
  GBytes *bytes;
  GError *error;
} Export;

static DsOverlay *
make_overlay (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  DsOverlay *overlay = ds_overlay_new ();
  ds_overlay_set_chains_only (overlay, ds_view_model_get_flag (self, "chains-only"));
  if (!ds_model_chose (self, "export-extent", "step"))
    return overlay;
  for (guint kind = 0; kind < DS_N_MARKS; kind++)
    {
      const GArray *nodes = state->marked_nodes[kind];
      const GArray *edges = state->marked_edges[kind];
      ds_overlay_set_nodes (overlay, kind, (gconstpointer) nodes->data, nodes->len);
      ds_overlay_set_edges (overlay, kind, (gconstpointer) edges->data, edges->len);
    }
  ds_overlay_set_values (overlay, (gconstpointer) state->values->data, state->values->len);
  return overlay;
}

static Export *
new_export (DsViewModel *self, const char *path)
{
  const DsViewState *state = &self->state;
  Export *export = g_new0 (Export, 1);
  export->trace = ds_model_is_unhidden (self) ? ds_trace_ref (state->trace)
                                              : ds_trace_copy_start (state->trace, state->limit);
  export->path = g_strdup (path);
  export->overlay = make_overlay (self);
  export->options = (DsExportOptions){
    .position = state->position,
    .beat = state->beat,
    .bare = !ds_view_model_get_flag (self, "export-caption"),
    .whole = ds_view_model_get_flag (self, "whole"),
    .overlay = export->overlay,
  };
  if (ds_model_chose (self, "export-extent", "all"))
    export->options.extent = DS_EXTENT_ALL;
  else if (ds_model_chose (self, "export-extent", "pair") && state->position > 0)
    export->options.extent = DS_EXTENT_PAIR;
  if (ds_model_chose (self, "export-style", "dark"))
    export->options.style = DS_STYLE_DARK;
  else if (ds_model_chose (self, "export-style", "print"))
    export->options.style = DS_STYLE_PRINT;
  return export;
}

static void
finish_export (DsViewModel *self, gpointer data)
{
  Export *export = data;
  if (export->error)
    ds_model_set_problem (self, export->error->message);
  else if (export->path)
    {
      g_autofree char *name = g_filename_display_basename (export->path);
      ds_model_say (self, "Saved %s", name);
    }
  else
    {
      g_signal_emit_by_name (self, "copied", export->mime_type, export->bytes);
      ds_model_say (self, "Copied");
    }
}

static void
clear_export (gpointer data)
{
  Export *self = data;
  ds_trace_unref (self->trace);
  ds_overlay_free (self->overlay);
  g_free (self->path);
  g_bytes_unref (self->bytes);
  g_clear_error (&self->error);
}

static void
write_picture (gpointer data, GCancellable *cancellable)
{
  Export *self = data;
  if (ds_format_from_path (self->path, &self->options.format, &self->error))
    ds_export_to_file (self->trace, &self->options, self->path, cancellable, &self->error);
}

static void
write_trace (gpointer data, GCancellable *cancellable)
{
  Export *self = data;
  g_autofree char *json = ds_trace_to_json (self->trace);
  g_file_set_contents (self->path, json, -1, &self->error);
}

static void
draw_picture (gpointer data, GCancellable *cancellable)
{
  Export *self = data;
  self->options.format = DS_FORMAT_PNG;
  if (self->options.extent == DS_EXTENT_ALL)
    self->options.extent = DS_EXTENT_STEP;
  self->mime_type = ds_format_get_mime_type (DS_FORMAT_PNG);
  self->bytes = ds_export_to_bytes (self->trace, &self->options, cancellable, &self->error);
}

static void
print_dag (gpointer data, GCancellable *cancellable)
{
  Export *self = data;
  guint position = self->options.position - (self->options.beat == DS_BEAT_MATCH);
  g_autoptr (DsDag) dag = ds_trace_get_dag (self->trace, position);
  char *text = ds_dump_to_string (dag);
  self->mime_type = "text/plain;charset=utf-8";
  self->bytes = g_bytes_new_take (text, strlen (text));
}

static void
export_picture (DsViewModel *self, GVariant *path)
{
  static const DsJobClass class = { write_picture, finish_export, clear_export };
  ds_jobs_start (self->jobs, DS_SLOT_WRITE, &class,
                 new_export (self, g_variant_get_bytestring (path)));
}

static void
save_trace (DsViewModel *self, GVariant *path)
{
  static const DsJobClass class = { write_trace, finish_export, clear_export };
  ds_jobs_start (self->jobs, DS_SLOT_WRITE, &class,
                 new_export (self, g_variant_get_bytestring (path)));
}

static void
copy_picture (DsViewModel *self, GVariant *unused)
{
  static const DsJobClass class = { draw_picture, finish_export, clear_export };
  ds_jobs_start (self->jobs, DS_SLOT_COPY, &class, new_export (self, NULL));
}

static void
copy_text (DsViewModel *self, GVariant *unused)
{
  static const DsJobClass class = { print_dag, finish_export, clear_export };
  ds_jobs_start (self->jobs, DS_SLOT_COPY, &class, new_export (self, NULL));
}

char *
ds_view_model_suggest_name (DsViewModel *self, const char *extension)
{
  const DsViewState *state = &self->state;
  const char *title = ds_trace_get_info (state->trace)->title;
  g_autoptr (GString) name = g_string_new (NULL);
  for (const char *c = title; *c && name->len < 60; c++)
    if (g_ascii_isalnum (*c) || *c == '_')
      g_string_append_c (name, *c);
    else if (name->len > 0 && name->str[name->len - 1] != '-')
      g_string_append_c (name, '-');
  if (name->len == 0)
    g_string_append (name, "dag");
  else if (name->str[name->len - 1] == '-')
    g_string_truncate (name, name->len - 1);
  if (!ds_model_chose (self, "export-extent", "all") && !g_str_equal (extension, "json")
      && !g_str_equal (extension, "html"))
    g_string_append_printf (name, "-step-%u", state->position);
  return g_strconcat (name->str, ".", extension, NULL);
}

static const DsCommand commands[] = {
  { "export-format", "s", "svg" },  /* The extension to suggest. */
  { "export-extent", "s", "step" }, /* step, pair or all */
  { "export-style", "s", "light" }, /* light, dark or print */
  { "export-caption", NULL, "true" },
  { "export", "ay", NULL, export_picture, ds_model_has_trace },
  { "save-trace", "ay", NULL, save_trace, ds_model_has_trace },
  { "copy-picture", NULL, NULL, copy_picture, ds_model_has_trace },
  { "copy-text", NULL, NULL, copy_text, ds_model_has_trace },
  { 0 },
};

const DsFeature ds_exporting_feature = { commands };

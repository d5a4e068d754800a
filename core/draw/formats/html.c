/* One page that steps through a run: data/export/player.html, with the pictures as JSON.
 *
 * Pictures share most of their nodes and edges, so each line of SVG is stored once, and a picture
 * is a list of runs of line numbers. */
#include <json-glib/json-glib.h>

#include "core/base/resource.h"
#include "core/draw/formats/formats.h"
#include "core/draw/paint/legend.h"
#include "core/draw/scene/blend.h"

#define LEGEND_WIDTH 900
#define DATA_MARK "@DATA@"

typedef struct
{
  const DsExportOptions *options;
  JsonBuilder *json;
  GHashTable *numbers; /* A line of @lines → its index */
  GPtrArray *lines;
} Writer;

static guint
number_line (Writer *self, const char *line)
{
  gpointer number = NULL;
  if (g_hash_table_lookup_extended (self->numbers, line, NULL, &number))
    return GPOINTER_TO_UINT (number);
  char *copy = g_strdup (line);
  g_hash_table_insert (self->numbers, copy, GUINT_TO_POINTER (self->lines->len));
  g_ptr_array_add (self->lines, copy);
  return self->lines->len - 1;
}

static void
add_string (Writer *self, const char *name, const char *value)
{
  json_builder_add_string_value (json_builder_set_member_name (self->json, name), value);
}

static void
add_int (Writer *self, const char *name, gint64 value)
{
  json_builder_add_int_value (json_builder_set_member_name (self->json, name), value);
}

/* Adds pairs of a first line and a count. It cuts @svg up. */
static void
add_svg (Writer *self, const char *name, char *svg)
{
  json_builder_begin_array (json_builder_set_member_name (self->json, name));
  guint first = 0;
  guint count = 0;
  for (char *line = NULL; (line = strsep (&svg, "\n"));)
    {
      guint number = svg ? number_line (self, line) : G_MAXUINT;
      if (count > 0 && number != first + count)
        {
          json_builder_add_int_value (json_builder_add_int_value (self->json, first), count);
          count = 0;
        }
      if (count++ == 0)
        first = number;
    }
  json_builder_end_array (self->json);
}

static void
add_pictures (Writer *self, const DsScene *scene)
{
  g_autoptr (GString) picture = g_string_new (NULL);
  DsSvgInk svg = ds_svg_ink_open (picture, scene->bounds, NULL);
  DsPainter painter = ds_painter (&svg.ink, self->options->style, self->options->overlay);
  ds_paint_scene (&painter, scene);
  ds_svg_ink_close (&svg);
  add_svg (self, "picture", picture->str);

  guint legend = ds_legend_for_scene (scene);
  svg = ds_svg_ink_open (g_string_truncate (picture, 0),
                         ds_rect_grow (ds_legend_measure (legend, LEGEND_WIDTH), 2), NULL);
  ds_paint_legend (&painter, legend, LEGEND_WIDTH);
  ds_svg_ink_close (&svg);
  add_svg (self, "legend", picture->str);
}

static void
add_frame (Writer *self, const DsScene *scene, const DsScene *before)
{
  DsPoint shift;
  g_autofree char *text = ds_caption_describe_scene (scene);
  json_builder_begin_object (self->json);
  add_int (self, "step", scene->position);
  add_string (self, "heading", scene->heading);
  add_string (self, "text", text);
  if (before && ds_scene_measure_shift (before, scene, DS_NO_ID, &shift))
    {
      add_int (self, "shiftX", (gint64) shift.x);
      add_int (self, "shiftY", (gint64) shift.y);
    }
  add_pictures (self, scene);
  json_builder_end_object (self->json);
}

/* Frame 0 is the first DAG. Step N has frames 2N - 1 and 2N. */
static gboolean
add_frames (Writer *self, DsTrace *trace, GCancellable *cancellable, GError **error)
{
  g_autoptr (DsStage) stage =
      ds_stage_new (trace, ds_export_get_scope (self->options), self->options->direction);
  g_autoptr (DsScene) before = NULL;
  gboolean reported = FALSE;
  json_builder_begin_array (json_builder_set_member_name (self->json, "frames"));
  for (guint frame = 0; frame <= 2 * ds_trace_get_n_steps (trace); frame++)
    {
      DsShot shot = { .position = (frame + 1) / 2,
                      .beat = frame % 2 ? DS_BEAT_MATCH : DS_BEAT_RESULT };
      DsScene *scene = ds_stage_get_scene (stage, &shot, cancellable, error);
      if (!scene)
        return FALSE;
      ds_export_report_problem (self->options, scene, &reported);
      add_frame (self, scene, before);
      g_clear_pointer (&before, ds_scene_unref);
      before = scene;
    }
  json_builder_end_array (self->json);
  return TRUE;
}

static void
add_settings (Writer *self, const DsTrace *trace)
{
  const DsExportOptions *options = self->options;
  const DsTheme *theme = ds_theme_get (options->style);
  g_autofree char *title = ds_caption_describe_run (trace);
  add_string (self, "title", title);
  add_int (self, "start",
           2 * options->position - (options->position > 0 && options->beat == DS_BEAT_MATCH));
  add_string (self, "scheme", options->style == DS_STYLE_DARK ? "dark" : "light");
  json_builder_begin_object (json_builder_set_member_name (self->json, "colours"));
  add_int (self, "paper", theme->paper);
  add_int (self, "text", theme->text);
  add_int (self, "faint", theme->faint_text);
  add_int (self, "rule", ds_theme_fade (theme, theme->border, 0.5));
  add_int (self, "current", ds_theme_fade (theme, theme->edges[DS_EDGE_CHAIN], 0.15));
  json_builder_end_object (self->json);
}

/* In a script element, only "</" and "<!" have a meaning. JSON has them in strings alone. */
static GBytes *
fill_player (const char *json)
{
  g_autoptr (GBytes) player = ds_resource_get ("export/player.html");
  const char *text = g_bytes_get_data (player, NULL);
  const char *mark = strstr (text, DATA_MARK);
  GString *out = g_string_new_len (text, mark - text);
  for (const char *p = json; *p; p++)
    if (*p == '<' && (p[1] == '/' || p[1] == '!'))
      g_string_append (out, "\\u003c");
    else
      g_string_append_c (out, *p);
  return g_string_free_to_bytes (g_string_append (out, mark + strlen (DATA_MARK)));
}

GBytes *
ds_write_html (DsTrace *trace, const DsExportOptions *options, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (JsonBuilder) json = json_builder_new ();
  g_autoptr (GHashTable) numbers = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) lines = g_ptr_array_new_with_free_func (g_free);
  Writer writer = { options, json, numbers, lines };
  json_builder_begin_object (json);
  add_settings (&writer, trace);
  if (!add_frames (&writer, trace, cancellable, error))
    return NULL;
  json_builder_begin_array (json_builder_set_member_name (json, "lines"));
  for (guint i = 0; i < lines->len; i++)
    json_builder_add_string_value (json, lines->pdata[i]);
  json_builder_end_object (json_builder_end_array (json));

  g_autoptr (JsonNode) root = json_builder_get_root (json);
  g_autofree char *text = json_to_string (root, FALSE);
  return fill_player (text);
}

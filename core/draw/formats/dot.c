/* DOT, with no positions: it is for those who want Graphviz to lay the DAG out their own way. */
#include <cgraph.h>
#include <errno.h>
#include <stdio.h>

#include "core/base/error.h"
#include "core/draw/formats/formats.h"

/* cgraph keeps state in globals. */
G_LOCK_DEFINE_STATIC (cgraph);

static void
set (void *object, const char *name, const char *value)
{
  agsafeset (object, (char *) name, (char *) value, (char *) "");
}

static void
set_colour (void *object, const char *name, DsColour colour)
{
  g_autofree char *text = g_strdup_printf ("#%06x", colour);
  set (object, name, text);
}

/* Graphviz expands "\N" and its like even in a table. */
static void
append_text (GString *out, const char *before, const char *text, const char *after)
{
  g_autofree char *markup = g_markup_escape_text (text, -1);
  g_autoptr (GString) escaped = g_string_new (markup);
  g_string_replace (escaped, "\\", "\\\\", 0);
  g_string_append_printf (out, "%s%s%s", before, escaped->str, after);
}

static void
set_markup (Agraph_t *graph, void *object, const char *markup)
{
  char *label = agstrdup_html (graph, (char *) markup);
  set (object, "label", label);
  agstrfree (graph, label);
}

/* An operand from a hub has its edge here, so only leaves and stubs need their text. */
static void
append_row (GString *out, const GArray *row, char side)
{
  g_string_append (out, "<TR><TD><TABLE BORDER=\"0\" CELLBORDER=\"1\" CELLSPACING=\"0\"><TR>");
  for (guint i = 0; i < row->len; i++)
    {
      const DsCell *cell = &g_array_index (row, DsCell, i);
      if (!cell->text && cell->kind == DS_CELL_LEAF)
        continue;
      g_string_append_printf (out, "<TD PORT=\"%c%u\">", side, i);
      append_text (out, "", cell->text ? cell->text : "", "</TD>");
    }
  g_string_append (out, "</TR></TABLE></TD></TR>");
}

static void
append_lines (GString *out, const GPtrArray *lines)
{
  for (guint i = 0; i < lines->len; i++)
    append_text (out, "<TR><TD>", lines->pdata[i], "</TD></TR>");
}

static void
set_card (Agraph_t *graph, Agnode_t *node, const DsSceneNode *shown, const DsTheme *theme)
{
  const DsCard *card = shown->card;
  DsColour colour = ds_theme_get_role_colour (theme, shown->role);
  g_autoptr (GString) label = g_string_new (NULL);
  g_string_append_printf (label,
                          "<TABLE BORDER=\"%d\" CELLBORDER=\"0\" CELLSPACING=\"0\" "
                          "CELLPADDING=\"1\" COLOR=\"#%06x\" BGCOLOR=\"#%06x\"%s>",
                          shown->role ? 2 : 1, colour,
                          shown->role ? ds_theme_fade (theme, colour, 0.13) : theme->card,
                          shown->role == DS_ROLE_REMOVED ? " STYLE=\"dashed\"" : "");
  if (card->has_operand_row)
    append_row (label, card->operands, 'i');
  append_text (label, "<TR><TD>", card->name, " ");
  append_text (label, "<B>", card->title, "</B></TD></TR>");
  append_lines (label, card->details);
  append_lines (label, card->note);
  append_row (label, card->results, 'o');
  set_markup (graph, node, g_string_append (label, "</TABLE>")->str);
}

static Agnode_t *
get_node (Agraph_t *graph, const char *prefix, guint32 id)
{
  g_autofree char *name = g_strdup_printf ("%st%u", prefix, id);
  return agnode (graph, name, TRUE);
}

static void
add_edge (Agraph_t *graph, const char *prefix, const DsScene *scene, const DsSceneEdge *shown,
          const DsTheme *theme)
{
  static const char *const styles[] = { "solid", "dashed", "bold" };
  Agedge_t *edge = agedge (graph, get_node (graph, prefix, shown->source),
                           get_node (graph, prefix, shown->ref.user), NULL, TRUE);
  g_autofree char *tail = g_strdup_printf ("o%u:s", shown->result);
  g_autofree char *head = g_strdup_printf ("i%u:n", shown->ref.operand);
  set (edge, "tailport", tail);
  if (ds_scene_find (scene, shown->ref.user)->card->has_operand_row)
    set (edge, "headport", head);
  set (edge, "style", styles[shown->kind]);
  set_colour (edge, "color", theme->edges[shown->kind]);
  if (shown->role)
    set (edge, "penwidth", "2.5");
}

static void
add_scene (Agraph_t *graph, const char *prefix, const DsScene *scene, const DsTheme *theme)
{
  for (guint i = 0; i < scene->nodes->len; i++)
    set_card (graph, get_node (graph, prefix, ds_scene_node (scene, i)->card->id),
              ds_scene_node (scene, i), theme);
  for (guint i = 0; i < scene->edges->len; i++)
    if (!ds_scene_edge (scene, i)->former)
      add_edge (graph, prefix, scene, ds_scene_edge (scene, i), theme);
}

static void
set_caption (Agraph_t *graph, const char *title, const DsScene *scene)
{
  g_autofree char *text = ds_caption_describe_scene (scene);
  g_autoptr (GString) label = g_string_new (NULL);
  append_text (label, "", title, "<BR/>");
  append_text (label, "<B>", scene->heading, "</B><BR/>");
  append_text (label, "", text, "");
  set_markup (graph, graph, label->str);
}

static Agraph_t *
open_graph (const DsTheme *theme)
{
  Agraph_t *graph = agopen ((char *) "dag", Agdirected, NULL);
  g_autofree char *text_colour = g_strdup_printf ("#%06x", theme->text);
  set (graph, "nslimit", "2");
  set (graph, "labelloc", "t");
  set (graph, "fontname", "sans-serif");
  set (graph, "fontcolor", text_colour);
  set_colour (graph, "bgcolor", theme->paper);
  agattr (graph, AGNODE, (char *) "shape", (char *) "plain");
  agattr (graph, AGNODE, (char *) "fontname", (char *) "monospace");
  agattr (graph, AGNODE, (char *) "fontsize", (char *) "11");
  agattr (graph, AGNODE, (char *) "fontcolor", text_colour);
  return graph;
}

GBytes *
ds_write_dot (DsPages *pages, guint index, const DsExportOptions *options, GError **error)
{
  char *text = NULL;
  gsize length = 0;
  FILE *stream = open_memstream (&text, &length);
  if (!stream)
    {
      ds_fail (error, "cannot write DOT: %s", g_strerror (errno));
      return NULL;
    }
  const DsTheme *theme = ds_theme_get (options->style);
  g_autoptr (GPtrArray) scenes = ds_pages_get_scenes (pages, index);

  G_LOCK (cgraph);
  Agraph_t *graph = open_graph (theme);
  if (!options->bare)
    set_caption (graph, ds_pages_get_title (pages), scenes->pdata[scenes->len - 1]);
  for (guint i = 0; i < scenes->len; i++)
    {
      Agraph_t *part =
          scenes->len == 1
              ? graph
              : agsubg (graph, (char *) (i ? "cluster_after" : "cluster_before"), TRUE);
      if (part != graph)
        set (part, "label", i ? "After" : "Before");
      add_scene (part, i + 1 < scenes->len ? "old_" : "", scenes->pdata[i], theme);
    }
  agwrite (graph, stream);
  agclose (graph);
  G_UNLOCK (cgraph);

  fclose (stream);
  return g_bytes_new_with_free_func (text, length, free, text);
}

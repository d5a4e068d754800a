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

/* Cells for the ports, if their order matters. */
static void
append_ports (GString *out, const DsCard *card, gboolean of_results)
{
  g_string_append (out, "<TR><TD><TABLE BORDER=\"0\" CELLBORDER=\"1\" CELLSPACING=\"0\"><TR>");
  for (guint i = 0; i < (of_results ? card->outlets : card->inlets)->len; i++)
    {
      g_string_append_printf (out, "<TD PORT=\"%c%u\">", of_results ? 'o' : 'i', i);
      append_text (out, "", of_results ? ds_card_outlet (card, i)->type : "", "</TD>");
    }
  g_string_append (out, "</TR></TABLE></TD></TR>");
}

static void
append_phrases (GString *out, const DsCard *card)
{
  append_text (out, "<TR><TD>", card->name, " ");
  append_text (out, "<B>", ds_card_phrase (card, 0)->text, "</B>");
  for (guint i = 1; i < card->phrases->len; i++)
    {
      const DsPhrase *phrase = ds_card_phrase (card, i);
      append_text (out, phrase->line > phrase[-1].line ? "</TD></TR><TR><TD>" : " ", phrase->text,
                   "");
    }
  g_string_append (out, "</TD></TR>");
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
  g_string_append_printf (
      label,
      "<TABLE BORDER=\"%d\" CELLBORDER=\"0\" CELLSPACING=\"0\" "
      "CELLPADDING=\"1\" COLOR=\"#%06x\" BGCOLOR=\"#%06x\"%s>",
      shown->role ? 2 : 1, colour,
      ds_theme_fade (theme, shown->role ? colour : theme->purposes[card->purpose], 0.13),
      shown->role == DS_ROLE_REMOVED ? " STYLE=\"dashed\"" : "");
  if (card->inlets->len > 1)
    append_ports (label, card, FALSE);
  append_phrases (label, card);
  append_lines (label, card->note);
  append_ports (label, card, TRUE);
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
                           get_node (graph, prefix, shown->user), NULL, TRUE);
  const DsCard *user = ds_scene_find (scene, shown->user)->card;
  g_autofree char *tail = g_strdup_printf ("o%u", shown->outlet);
  set (edge, "tailport", tail);
  for (guint i = 0; i < user->inlets->len && user->inlets->len > 1; i++)
    if (memcmp (&ds_card_inlet (user, i)->ref, &shown->ref, sizeof shown->ref) == 0)
      {
        g_autofree char *head = g_strdup_printf ("i%u", i);
        set (edge, "headport", head);
      }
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
set_caption (Agraph_t *graph, const char *title, const DsSheet *sheet)
{
  g_autoptr (GString) label = g_string_new (NULL);
  append_text (label, "", title, "<BR/>");
  append_text (label, "<B>", sheet->heading, "</B><BR/>");
  append_text (label, "", sheet->text, "");
  set_markup (graph, graph, label->str);
}

static void
add_panel (Agraph_t *graph, const DsSheet *sheet, guint index, const DsTheme *theme)
{
  Agraph_t *part = agsubg (graph, (char *) (index ? "cluster_after" : "cluster_before"), TRUE);
  g_autoptr (GString) label = g_string_new (NULL);
  append_text (label, "", sheet->panels[index].label, "");
  set_markup (graph, part, label->str);
  add_scene (part, index ? "" : "old_", sheet->panels[index].scene, theme);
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
  const DsSheet *sheet = ds_pages_get_sheet (pages, index);

  G_LOCK (cgraph);
  Agraph_t *graph = open_graph (theme);
  if (options->direction == DS_DIRECTION_RIGHT)
    set (graph, "rankdir", "LR");
  if (!options->bare)
    set_caption (graph, ds_pages_get_title (pages), sheet);
  if (sheet->n_panels == 1)
    add_scene (graph, "", sheet->panels[0].scene, theme);
  for (guint i = 0; i < sheet->n_panels && sheet->n_panels > 1; i++)
    add_panel (graph, sheet, i, theme);
  agwrite (graph, stream);
  agclose (graph);
  G_UNLOCK (cgraph);

  fclose (stream);
  return g_bytes_new_with_free_func (text, length, free, text);
}

/* The canvas, with the words for the step above it. */
#include "ui/panes/panes.h"

#include "ui/canvas/canvas.h"

struct _DsPicturePane
{
  DsPane parent_instance;
  DsCanvas *canvas;
  GtkLabel *heading;
  GtkLabel *sentence;
  GtkWidget *beats;
  GMenuModel *menu;
  GtkPopover *popover; /* A child, which the box disposes of. */
};

G_DEFINE_FINAL_TYPE (DsPicturePane, ds_picture_pane, DS_TYPE_PANE)

static void
on_selected (DsPicturePane *self)
{
  ds_pane_do (self, "select", "u", ds_canvas_get_selected (self->canvas));
}

static void
on_node_activated (DsPicturePane *self, guint id)
{
  g_autofree char *name = g_strdup_printf ("t%u", id);
  const DsPlay *play = ds_pane_get_state (self)->play;
  ds_pane_do (self, "select", "u", id);
  ds_pane_do (self, "detail-page", "s", "node");
  if (play && play->page->kind == DS_QUESTION_NODE)
    ds_pane_do (self, "answer", "s", name);
}

static void
on_context_menu (DsPicturePane *self, guint id, double x, double y)
{
  if (!self->popover)
    {
      self->popover = GTK_POPOVER (gtk_popover_menu_new_from_model (self->menu));
      g_object_set (self->popover, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
      gtk_widget_set_parent (GTK_WIDGET (self->popover), GTK_WIDGET (self));
    }
  ds_pane_do (self, "select", "u", id);
  gtk_widget_translate_coordinates (GTK_WIDGET (self->canvas), GTK_WIDGET (self), x, y, &x, &y);
  gtk_popover_set_pointing_to (self->popover, &(GdkRectangle){ (int) x, (int) y, 1, 1 });
  gtk_popover_popup (self->popover);
}

static void
update_words (DsPicturePane *self, const DsViewState *state)
{
  g_autofree char *heading = NULL;
  g_autofree char *sentence = NULL;
  ds_view_model_describe (ds_pane_get_model (self), &heading, &sentence);
  ds_label_show_text (self->heading, heading);
  ds_label_show_text (self->sentence, sentence);
  gtk_widget_set_opacity (self->beats, state->position > 0 && state->beat != DS_BEAT_PLAIN);
}

static void
update_marks (DsPicturePane *self, const DsViewState *state)
{
  for (guint kind = 0; kind < DS_N_MARKS; kind++)
    {
      const GArray *nodes = state->marked_nodes[kind];
      const GArray *edges = state->marked_edges[kind];
      ds_canvas_set_nodes (self->canvas, kind, (gconstpointer) nodes->data, nodes->len);
      ds_canvas_set_edges (self->canvas, kind, (gconstpointer) edges->data, edges->len);
    }
  const DsMarkKind worth_seeing[] = { DS_MARK_VISIT, DS_MARK_BLOCKER };
  for (guint i = 0; i < G_N_ELEMENTS (worth_seeing); i++)
    if (state->marked_nodes[worth_seeing[i]]->len > 0)
      ds_canvas_reveal (self->canvas,
                        g_array_index (state->marked_nodes[worth_seeing[i]], guint32, 0));
}

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsPicturePane *self = DS_PICTURE_PANE (pane);
  DsViewModel *model = ds_pane_get_model (self);
  if (changes & DS_CHANGED_PAGES)
    g_object_set (self->canvas, "chains-only", ds_view_model_get_flag (model, "chains-only"),
                  "whole", ds_view_model_get_flag (model, "whole"), NULL);
  if (changes & DS_CHANGED_POSITION)
    {
      ds_canvas_show (self->canvas, state->trace, state->position, state->beat);
      update_words (self, state);
    }
  if (ds_canvas_get_selected (self->canvas) != state->selected)
    ds_canvas_set_selected (self->canvas, state->selected);
  if (changes & (DS_CHANGED_MARKS | DS_CHANGED_TRACE))
    update_marks (self, state);
  if (changes & DS_CHANGED_VALUES)
    ds_canvas_set_values (self->canvas, (gconstpointer) state->values->data, state->values->len);
}

GtkWidget *
ds_picture_pane_get_canvas (DsPicturePane *self)
{
  return GTK_WIDGET (self->canvas);
}

static void
ds_picture_pane_class_init (DsPicturePaneClass *class)
{
  g_type_ensure (DS_TYPE_CANVAS);
  ds_pane_class_set_up (class, "panes/picture.ui",
                        DS_CHANGED_TRACE | DS_CHANGED_POSITION | DS_CHANGED_SELECTION
                            | DS_CHANGED_MARKS | DS_CHANGED_VALUES | DS_CHANGED_PAGES,
                        update);
  DS_BIND (class, DsPicturePane, canvas);
  DS_BIND (class, DsPicturePane, heading);
  DS_BIND (class, DsPicturePane, sentence);
  DS_BIND (class, DsPicturePane, beats);
  DS_BIND (class, DsPicturePane, menu);
  DS_BIND_CALLBACK (class, on_selected);
  DS_BIND_CALLBACK (class, on_node_activated);
  DS_BIND_CALLBACK (class, on_context_menu);
}

static void
ds_picture_pane_init (DsPicturePane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

/* Adds and removes breakpoints. */
#include "ui/panes/panes.h"

#include "ui/widgets/facts.h"

struct _DsBreakpointsPane
{
  DsPane parent_instance;
  GtkEditable *entry;
  GtkListBox *list;
};

G_DEFINE_FINAL_TYPE (DsBreakpointsPane, ds_breakpoints_pane, DS_TYPE_PANE)

static void
on_activated (DsBreakpointsPane *self)
{
  guint before = ds_pane_get_state (self)->breakpoints->len;
  ds_pane_do (self, "add-breakpoint", "s", gtk_editable_get_text (self->entry));
  if (ds_pane_get_state (self)->breakpoints->len > before)
    gtk_editable_set_text (self->entry, "");
}

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsBreakpointsPane *self = DS_BREAKPOINTS_PANE (pane);
  g_autoptr (GPtrArray) facts = ds_facts_new ();
  for (guint i = 0; i < state->breakpoints->len; i++)
    {
      g_autofree char *text =
          ds_breakpoint_to_string (&g_array_index (state->breakpoints, DsBreakpoint, i));
      ds_fact_link (ds_facts_add (facts, DS_FACT_CODE, NULL, "%s", text), "Remove",
                    "remove-breakpoint", g_variant_new_string (text));
    }
  ds_list_box_show_facts (self->list, facts);
}

static void
ds_breakpoints_pane_class_init (DsBreakpointsPaneClass *class)
{
  ds_pane_class_set_up (class, "panes/breakpoints.ui", DS_CHANGED_BREAKPOINTS, update);
  DS_BIND (class, DsBreakpointsPane, entry);
  DS_BIND (class, DsBreakpointsPane, list);
  DS_BIND_CALLBACK (class, on_activated);
}

static void
ds_breakpoints_pane_init (DsBreakpointsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

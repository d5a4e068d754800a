/* The step, the selected node, the worklist or the values, in detail. */
#include "ui/panes/panes.h"

#include "ui/widgets/facts.h"

struct _DsDetailsPane
{
  DsPane parent_instance;
  GtkStack *pages;
  GtkListBox *facts;
  GtkAdjustment *scroll;
};

G_DEFINE_FINAL_TYPE (DsDetailsPane, ds_details_pane, DS_TYPE_PANE)

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsDetailsPane *self = DS_DETAILS_PANE (pane);
  const char *page = ds_view_model_get_choice (ds_pane_get_model (self), "detail-page");
  gtk_stack_set_visible_child_name (self->pages, g_str_equal (page, "values") ? "values" : "facts");
  if (changes & DS_CHANGED_PAGES)
    gtk_adjustment_set_value (self->scroll, 0);
  if (changes & DS_CHANGED_FACTS)
    ds_list_box_show_facts (self->facts, state->details);
}

static void
ds_details_pane_class_init (DsDetailsPaneClass *class)
{
  ds_pane_class_set_up (class, "panes/details.ui", DS_CHANGED_FACTS | DS_CHANGED_PAGES, update);
  DS_BIND (class, DsDetailsPane, pages);
  DS_BIND (class, DsDetailsPane, facts);
  DS_BIND (class, DsDetailsPane, scroll);
}

static void
ds_details_pane_init (DsDetailsPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

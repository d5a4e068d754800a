/* The search for nodes, and its hits. */
#include "ui/panes/panes.h"

#include "ui/widgets/row-list.h"
#include "ui/widgets/row.h"

struct _DsSearchPane
{
  DsPane parent_instance;
  GtkEditable *query;
  GtkDropDown *scope;
  GtkLabel *status;
  DsRowList *list;
  guint next; /* The hit that Enter goes to. */
};

G_DEFINE_FINAL_TYPE (DsSearchPane, ds_search_pane, DS_TYPE_PANE)

static void
fill (gpointer data, GtkWidget *row, guint index)
{
  const DsSearchHit *hit = &g_array_index (ds_pane_get_state (data)->hits, DsSearchHit, index);
  ds_row_fill (DS_ROW (row),
               &(DsRowContent){ .title = hit->title, .subtitle = hit->place, .style = "run" });
}

static void
choose (gpointer data, guint index)
{
  ds_pane_do (data, "go-to-hit", "u", index);
}

static void
go_to_next_hit (DsSearchPane *self)
{
  guint n_hits = ds_pane_get_state (self)->hits->len;
  if (n_hits == 0)
    return;
  guint index = self->next++ % n_hits;
  ds_row_list_select (self->list, index);
  choose (self, index);
}

static char *
describe (const DsViewState *state, const char *query)
{
  if (!*query)
    return g_strdup (
        "Try an id (t12), an opcode (load), a constant (0xff) or a source line (:12).");
  if (state->searching)
    return g_strdup ("Searching…");
  if (state->hits->len == DS_MAX_HITS)
    return g_strdup_printf ("The first %u nodes", state->hits->len);
  return g_strdup_printf ("%u %s", state->hits->len, state->hits->len == 1 ? "node" : "nodes");
}

static void
update (DsPane *pane, const DsViewState *state, DsChanges changes)
{
  DsSearchPane *self = DS_SEARCH_PANE (pane);
  g_autofree char *status = describe (state, gtk_editable_get_text (self->query));
  gtk_label_set_text (self->status, status);
  ds_row_list_set_length (self->list, state->hits->len);
  self->next = 0;
}

void
ds_search_pane_focus (DsSearchPane *self)
{
  gtk_widget_grab_focus (GTK_WIDGET (self->query));
}

static void
ds_search_pane_class_init (DsSearchPaneClass *class)
{
  ds_pane_class_set_up (class, "panes/search.ui", DS_CHANGED_HITS, update);
  DS_BIND (class, DsSearchPane, query);
  DS_BIND (class, DsSearchPane, scope);
  DS_BIND (class, DsSearchPane, status);
  DS_BIND (class, DsSearchPane, list);
  DS_BIND_CALLBACK (class, go_to_next_hit);
}

static void
ds_search_pane_init (DsSearchPane *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  static const DsRows rows = { "Nodes found", ds_row_new, fill, choose };
  static const char *const scopes[] = { "step", "run", "file", NULL };
  ds_row_list_set_up (self->list, &rows, self);
  ds_pane_bind_text (self, self->query, "search");
  ds_pane_bind_choice (self, self->scope, "search-scope", scopes);
}

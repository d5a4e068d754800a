/* The block's IR and its assembly, each linked both ways with the nodes. Beside another recording,
 * the assembly is a diff. */
#include "core/explain/history.h"
#include "ui/model/comparer.h"
#include "ui/model/opener.h"
#include "ui/model/panes.h"

/* Past this many pairs of lines, all between the first and the last change counts as changed. */
#define MAX_DIFF_CELLS 4000000

struct _DsCodeLink
{
  DsPart part;
  DsRows *ir;
  DsRows *assembly;
  gboolean has_ir;
  gboolean has_assembly;
  char *note; /* Why there is no instruction, or NULL. */

  DsListing *listing; /* These two may be NULL. */
  DsListing *other;
  GArray *lines;   /* Line */
  guint32 pointed; /* The selected machine node whose lines stand out, or DS_NO_ID. */
};

typedef struct
{
  char sign; /* '-' for this side's alone, '+' for the other's, ' ' for both, or 0 with no other. */
  const DsAssemblyLine *line;
} Line;

typedef struct
{
  DsDocument *documents[2]; /* Either may be NULL. */
  guint blocks[2];
  DsListing *listings[2];
  GArray *lines;
} Fetching;

static void
add_line (GArray *lines, char sign, const DsAssemblyLine *line)
{
  g_array_append_vals (lines, &(Line){ sign, line }, 1);
}

/* Keeps a longest common subsequence. */
static void
add_changes (GArray *lines, const DsAssemblyLine *a, gsize n, const DsAssemblyLine *b, gsize m)
{
  g_autofree guint *kept = n * m <= MAX_DIFF_CELLS ? g_new0 (guint, (n + 1) * (m + 1)) : NULL;
#define KEPT(i, k) kept[(i) * (m + 1) + (k)]
  for (gsize i = n; kept && i-- > 0;)
    for (gsize k = m; k-- > 0;)
      KEPT (i, k) = g_str_equal (a[i].text, b[k].text) ? KEPT (i + 1, k + 1) + 1
                                                       : MAX (KEPT (i + 1, k), KEPT (i, k + 1));
  for (gsize i = 0, k = 0; i < n || k < m;)
    if (kept && i < n && k < m && g_str_equal (a[i].text, b[k].text))
      {
        add_line (lines, ' ', &a[i++]);
        k++;
      }
    else if (i < n && (k == m || !kept || KEPT (i + 1, k) >= KEPT (i, k + 1)))
      add_line (lines, '-', &a[i++]);
    else
      add_line (lines, '+', &b[k++]);
}

static void
add_diff (GArray *lines, const GArray *own, const GArray *other)
{
  const DsAssemblyLine *a = (gconstpointer) own->data;
  const DsAssemblyLine *b = (gconstpointer) other->data;
  guint head = 0, tail = 0;
  for (; head < MIN (own->len, other->len) && g_str_equal (a[head].text, b[head].text); head++)
    add_line (lines, ' ', &a[head]);
  while (head + tail < MIN (own->len, other->len)
         && g_str_equal (a[own->len - 1 - tail].text, b[other->len - 1 - tail].text))
    tail++;
  add_changes (lines, a + head, own->len - head - tail, b + head, other->len - head - tail);
  for (guint i = own->len - tail; i < own->len; i++)
    add_line (lines, ' ', &a[i]);
}

static void
fetch (Fetching *self)
{
  for (guint side = 0; side < 2; side++)
    if (self->documents[side])
      self->listings[side] = ds_document_get_listing (self->documents[side], self->blocks[side]);
  const GArray *own = self->listings[0] ? self->listings[0]->assembly : NULL;
  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  if (own && own->len > 0 && self->listings[1] && self->listings[1]->assembly->len > 0)
    add_diff (self->lines, own, self->listings[1]->assembly);
  else
    for (guint i = 0; own && i < own->len; i++)
      add_line (self->lines, 0, &g_array_index (own, DsAssemblyLine, i));
}

static void
clear_fetching (Fetching *self)
{
  for (guint side = 0; side < 2; side++)
    {
      g_clear_pointer (&self->documents[side], ds_document_unref);
      g_clear_pointer (&self->listings[side], ds_listing_unref);
    }
  g_clear_pointer (&self->lines, g_array_unref);
}

static DsRow *
make_ir_row (gpointer data, guint index)
{
  DsCodeLink *self = data;
  const char *text = self->listing->ir->pdata[index];
  DsRow *row = ds_row_new (NULL, NULL, text + strspn (text, " "));
  ds_row_link (row, NULL, "select-instruction", g_variant_new_uint32 (index + 1));
  return row;
}

/* An instruction's operands line up. */
static char *
align_columns (char sign, const char *text)
{
  GString *out = g_string_new (NULL);
  if (sign)
    g_string_append_printf (out, "%c ", sign);
  text += strspn (text, " \t");
  int length = strcspn (text, " \t");
  g_string_append_printf (out, "%-7.*s %s", length, text, text + length + (text[length] != '\0'));
  return g_strchomp (g_strdelimit (g_string_free (out, FALSE), "\t", ' '));
}

static DsRow *
make_assembly_row (gpointer data, guint index)
{
  DsCodeLink *self = data;
  Line entry = g_array_index (self->lines, Line, index);
  guint32 node = entry.sign == '+' ? DS_NO_ID : entry.line->node;
  g_autofree char *text = align_columns (entry.sign, entry.line->text);
  g_autofree char *style =
      g_strconcat (entry.sign == '+'   ? "added "
                   : entry.sign == '-' ? "removed "
                                       : "",
                   entry.line->late ? "is-late " : "",
                   node != DS_NO_ID && node == self->pointed ? "pointed" : "", NULL);
  DsRow *row = ds_row_new (style, NULL, text);
  if (entry.line->late)
    row->badge = g_strdup (entry.line->maker ? entry.line->maker : "made later");
  else
    row->badge = node == DS_NO_ID ? g_strdup (" ") : g_strdup_printf ("t%u", node);
  ds_row_link (row, NULL, "select-machine-node", g_variant_new_uint32 (node));
  return row;
}

static DsMoment
get_end (const DsTimeline *timeline)
{
  return ds_timeline_find_moment (timeline, ds_timeline_get_n_steps (timeline));
}

static guint
find_line (DsCodeLink *self, guint32 node)
{
  for (guint i = 0; i < self->lines->len && node != DS_NO_ID; i++)
    if (g_array_index (self->lines, Line, i).line->node == node
        && g_array_index (self->lines, Line, i).sign != '+')
      return i;
  return DS_NOWHERE;
}

/* A node that has no instruction of its own has that of the node it stems from. */
static guint
find_instruction (const DsSession *session, guint32 id)
{
  guint line = ds_trace_get_note (session->trace, id).instruction;
  if (line > 0)
    return line;
  guint32 first =
      ds_follow_node (session->timeline, ds_session_get_dag_moment (session), id, (DsMoment){ 0 });
  return first == DS_NO_ID
             ? 0
             : ds_trace_get_note (ds_timeline_get_pass (session->timeline, 0), first).instruction;
}

static void
point (DsCodeLink *self)
{
  const DsSession *session = self->part.session;
  const DsPanes *panes = self->part.model->panes;
  const DsNode *node = self->listing ? ds_session_get_subject (session) : NULL;
  guint instruction =
      node && ds_panes_show_text (panes, "ir") ? find_instruction (session, node->id) : 0;
  self->pointed = node && ds_panes_show_text (panes, "assembly")
                      ? ds_follow_node (session->timeline, ds_session_get_dag_moment (session),
                                        node->id, get_end (session->timeline))
                      : DS_NO_ID;
  ds_rows_make (self->ir, self->listing ? self->listing->ir->len : 0, make_ir_row, self);
  ds_rows_make (self->assembly, self->lines->len, make_assembly_row, self);
  g_object_set (self->ir, "current", instruction > 0 ? instruction - 1 : DS_NOWHERE, NULL);
  g_object_set (self->assembly, "current", find_line (self, self->pointed), NULL);
}

static void
update_pages (DsCodeLink *self)
{
  const DsModel *model = self->part.model;
  const char *note = model->opener->loading
                         ? "The assembly comes when LLVM has printed this function."
                         : "LLVM printed no instruction for this block.";
  g_object_set (self, "has-ir", self->ir->length > 0, "has-assembly",
                self->lines->len > 0 || (self->listing && self->listing->schedule->len > 0), "note",
                self->lines->len > 0 ? NULL : note, NULL);
  if (model->opener->loading || model->session->working || !model->session->timeline)
    return;
  if (g_str_equal (model->panes->text_page, "assembly") && !self->has_assembly)
    g_object_set (model->panes, "text-page", "ir", NULL);
  if (g_str_equal (model->panes->text_page, "ir") && !self->has_ir)
    g_object_set (model->panes, "text-page", "dag", NULL);
}

/* The lines point into both listings. */
static void
finish_fetching (DsCodeLink *self, Fetching *fetching)
{
  DS_REPLACE (self->lines, g_steal_pointer (&fetching->lines), g_array_unref);
  DS_REPLACE (self->listing, g_steal_pointer (&fetching->listings[0]), ds_listing_unref);
  DS_REPLACE (self->other, g_steal_pointer (&fetching->listings[1]), ds_listing_unref);
  point (self);
  update_pages (self);
  guint change = 0;
  while (change < self->lines->len && g_array_index (self->lines, Line, change).sign == ' ')
    change++;
  g_object_set (self->assembly, "notable", change, NULL);
}

static void
update (DsCodeLink *self)
{
  static const DsJobClass job = DS_JOB (fetch, finish_fetching, clear_fetching);
  const DsSession *session = self->part.session;
  const DsComparer *comparer = self->part.model->comparer;
  const DsListing *own = session->timeline ? ds_timeline_get_listing (session->timeline) : NULL;
  Fetching *fetching = DS_NEW (Fetching, .blocks = { session->block });
  if (session->document && session->shown == DS_SHOWN_BLOCK)
    fetching->documents[0] = ds_document_ref (session->document);
  else if (own && ds_is_unhidden (self))
    fetching->listings[0] = ds_listing_ref ((DsListing *) own);
  if (comparer->alignment && !session->working)
    {
      fetching->documents[1] = ds_document_ref (comparer->documents[1]);
      fetching->blocks[1] = g_array_index (comparer->pairs, DsBlockPair, session->block).other;
    }
  ds_part_start (self, &job, fetching);
}

static void
select_instruction (DsCodeLink *self, GVariant *line)
{
  DsSession *session = self->part.session;
  const DsTrace *first = ds_timeline_get_pass (session->timeline, 0);
  g_autoptr (GPtrArray) nodes = ds_dag_sort (ds_trace_get_initial (first), FALSE);
  guint32 id = DS_NO_ID;
  /* Of the nodes that it became, the last is its result; but a copy only hands that on. */
  for (guint i = 0; i < nodes->len; i++)
    {
      const DsNode *node = nodes->pdata[i];
      if (ds_trace_get_note (first, node->id).instruction == g_variant_get_uint32 (line)
          && (id == DS_NO_ID || !ds_opcode_is (node->op, DS_TRAIT_PLUMBING)))
        id = node->id;
    }
  if (id == DS_NO_ID)
    ds_part_say (self, "This instruction has no node of its own.");
  ds_session_select_at (session, (DsMoment){ 0 }, id);
}

static void
select_machine_node (DsCodeLink *self, GVariant *id)
{
  DsSession *session = self->part.session;
  ds_session_select_at (session, get_end (session->timeline), g_variant_get_uint32 (id));
}

static void
start (DsCodeLink *self)
{
  DsModel *model = self->part.model;
  self->ir = ds_rows_new ();
  self->assembly = ds_rows_new ();
  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  ds_part_follow (self, G_CALLBACK (update), model->session, "timeline limit");
  ds_part_follow (self, G_CALLBACK (update), model->opener, "loading");
  ds_part_follow (self, G_CALLBACK (update), model->comparer, "alignment");
  ds_part_follow (self, G_CALLBACK (point), model->session, "position selected");
  ds_part_follow (self, G_CALLBACK (point), model->panes, "text-page show-text");
}

static void
clear (DsCodeLink *self)
{
  g_clear_pointer (&self->listing, ds_listing_unref);
  g_clear_pointer (&self->other, ds_listing_unref);
  g_array_unref (self->lines);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsCodeLink, ir),     DS_PROPERTY (DsCodeLink, assembly),
  DS_PROPERTY (DsCodeLink, has_ir), DS_PROPERTY (DsCodeLink, has_assembly),
  DS_PROPERTY (DsCodeLink, note),   { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("show-ir", NULL, NULL, .text_page = "ir", .needs = "has-ir"),
  DS_ACTION ("show-assembly", NULL, NULL, .text_page = "assembly", .needs = "has-assembly"),
  DS_ACTION ("select-instruction", select_instruction, ds_has_timeline, "u"),
  DS_ACTION ("select-machine-node", select_machine_node, ds_has_timeline, "u"),
  { 0 },
};

DS_DEFINE_PART (DsCodeLink, code, properties, actions, start, clear);

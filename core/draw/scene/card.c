#include "core/draw/scene/card.h"

#include <math.h>

#include "core/base/intern.h"
#include "core/draw/scene/wording.h"
#include "core/explain/side.h"

#define TITLE_COLUMNS 40
#define LINE_COLUMNS 400
#define MAX_TYPE_COLUMNS 24
#define MAX_RESULT_CELLS 6
#define MAX_NOTE_LINES 3
#define MAX_STRIP_WIDTH 280.0

static DsEdgeKind
get_edge_kind (DsType type)
{
  return type == DS_TYPE_CHAIN ? DS_EDGE_CHAIN : type == DS_TYPE_GLUE ? DS_EDGE_GLUE : DS_EDGE_DATA;
}

static void
make_room (DsCard *self, double width)
{
  self->width = MAX (self->width, 2 * ceil (width / 2));
}

static void
make_room_for_lines (DsCard *self, const GPtrArray *lines)
{
  for (guint i = 0; i < lines->len; i++)
    make_room (self, ds_label_width (lines->pdata[i], DS_CARD_SMALL_SIZE) + 2 * DS_CARD_PADDING);
}

static void
add_inlets (DsCard *self, const DsFolds *folds, const GPtrArray *operands, DsTieFunc func,
            gconstpointer data)
{
  for (guint i = 0; i < operands->len; i++)
    {
      const DsUse *use = operands->pdata[i];
      DsValue source = ds_folds_get_source (folds, use);
      if (use->value.node != source.node && use->value.node->id != DS_NO_ID)
        ds_ids_add (self->members, use->value.node->id);
      if (!source.node)
        continue;
      const DsNode *host = ds_folds_get_host (folds, source.node);
      DsInlet inlet = { .ref = { use->user->id, ds_use_index (use) },
                        .tie = func (host, data),
                        .edge = get_edge_kind (ds_value_type (source)),
                        .host = host->id,
                        .source = source.node->id,
                        .result = source.result };
      self->on_chain |= inlet.edge != DS_EDGE_DATA;
      g_array_append_val (self->inlets, inlet);
    }
}

/* Returns: whether an edge leaves it that is not the card's first value. */
static gboolean
add_outlet (DsCard *self, const DsNode *node, guint result)
{
  DsType type = result < node->form->n_types ? node->form->types[result] : DS_TYPE_UNTYPED;
  DsOutlet outlet = { .node = node->id,
                      .result = result,
                      .edge = get_edge_kind (type),
                      .type = ds_intern (ds_type_name (type)) };
  g_array_append_val (self->outlets, outlet);
  self->on_chain |= outlet.edge != DS_EDGE_DATA && self->fold != DS_FOLD_INPUT;
  return self->outlets->len > 1 && outlet.edge == DS_EDGE_DATA
         && ds_value_is_used (ds_node_value (node, result));
}

/* A call's values are those of its last members, and it has one chain. */
static void
add_outlets (DsCard *self, const DsNode *host, const GPtrArray *members)
{
  gboolean uses_others = FALSE;
  for (guint i = 0, is_past_host = FALSE; members && i < members->len; i++)
    {
      const DsNode *member = members->pdata[i];
      if (is_past_host && member->op == DS_OP_COPY_FROM_REG)
        uses_others |= add_outlet (self, member, 0);
      if (member != host)
        ds_ids_add (self->members, member->id);
      is_past_host |= member == host;
    }
  for (guint i = 0; i < MAX (host->form->n_types, 1); i++)
    if (!members || i == 0 || host->form->types[i] != DS_TYPE_GLUE)
      uses_others |= add_outlet (self, host, i);
  self->has_result_row = uses_others && self->outlets->len <= MAX_RESULT_CELLS;
}

/* Returns: (nullable): all of its types node for node, and else that of its value. */
static char *
write_type (const DsCard *self, const DsDraft *draft, const DsNode *host)
{
  g_autoptr (GString) text = g_string_new (NULL);
  if (self->has_result_row)
    return NULL;
  if (draft->node_for_node)
    ds_form_append_types (text, host->form);
  else if (host->op == DS_OP_STORE)
    ds_type_append (text, ds_node_memory_type (host));
  else if (ds_card_outlet (self, 0)->edge == DS_EDGE_DATA)
    g_string_append (text, ds_card_outlet (self, 0)->type);
  return text->len ? ds_label_clean (text->str, MAX_TYPE_COLUMNS) : NULL;
}

static DsPurpose
find_purpose (const DsCard *self, const DsNode *node)
{
  const char *detail = node->form->detail;
  if (self->fold == DS_FOLD_CALL || self->fold == DS_FOLD_RETURN)
    return DS_PURPOSE_CONTROL;
  if (node->form->memory || strstr (detail, "load (") || strstr (detail, "store ("))
    return DS_PURPOSE_MEMORY;
  switch (node->op)
    {
    case DS_OP_COPY_FROM_REG:
    case DS_OP_COPY_TO_REG:
      return DS_PURPOSE_REGISTER;
    case DS_OP_ENTRY_TOKEN:
    case DS_OP_TOKEN_FACTOR:
    case DS_OP_LIFETIME_START:
    case DS_OP_LIFETIME_END:
      return DS_PURPOSE_ORDER;
    default:
      return ds_node_type (node) == DS_TYPE_CHAIN && node->n_operands ? DS_PURPOSE_CONTROL
                                                                      : DS_PURPOSE_COMPUTE;
    }
}

static gboolean
is_machine_node (const DsDraft *draft, const DsNode *node)
{
  return draft->unselected && node->op == DS_OP_UNKNOWN && !strstr (node->form->name, "::")
         && !g_hash_table_contains (draft->unselected, node->form->name);
}

/* What the id and the type take of the first line. */
static double
get_name_width (const DsCard *self)
{
  return ds_label_width (self->name, DS_CARD_SMALL_SIZE) + DS_CARD_PADDING;
}

static double
get_type_width (const DsCard *self)
{
  return self->type ? ds_label_width (self->type, DS_CARD_SMALL_SIZE) + 2 * DS_CARD_TYPE_GAP : 0;
}

static void
measure (DsCard *self)
{
  make_room (self, get_name_width (self) + self->line_widths[0] + get_type_width (self)
                       + 2 * DS_CARD_PADDING);
  for (guint i = 1; i < self->n_lines; i++)
    make_room (self, self->line_widths[i] + 2 * DS_CARD_PADDING);
  for (guint i = 0; self->has_result_row && i < self->outlets->len; i++)
    make_room (self, self->outlets->len
                         * (ds_label_width (ds_card_outlet (self, i)->type, DS_CARD_SMALL_SIZE)
                            + DS_CARD_PADDING));
}

static void
clear_phrase (gpointer data)
{
  g_free (((DsPhrase *) data)->text);
}

DsCard *
ds_card_new (const DsDraft *draft, const DsNode *host, DsTieFunc func, gconstpointer data)
{
  g_autoptr (GPtrArray) operands = ds_folds_list_operands (draft->folds, host);
  g_autoptr (GString) line = g_string_new (NULL);
  ds_node_append (line, host);
  DsCard *self = g_atomic_rc_box_new0 (DsCard);
  self->id = host->id;
  self->form = host->form;
  self->fold = ds_folds_get (draft->folds, host);
  self->purpose = find_purpose (self, host);
  self->is_machine = is_machine_node (draft, host);
  self->is_bridge = (host->flags & DS_FLAG_BRIDGE) != 0;
  self->name = ds_label_value (ds_node_value (host, 0));
  self->line = ds_label_clean (line->str, LINE_COLUMNS);
  self->members = ds_ids_new_list ();
  self->inlets = g_array_new (FALSE, FALSE, sizeof (DsInlet));
  self->outlets = g_array_new (FALSE, FALSE, sizeof (DsOutlet));
  self->phrases = g_array_new (FALSE, FALSE, sizeof (DsPhrase));
  g_array_set_clear_func (self->phrases, clear_phrase);
  self->note = g_ptr_array_new_with_free_func (g_free);
  self->spans = g_array_new (FALSE, FALSE, sizeof (DsPiece));
  add_inlets (self, draft->folds, operands, func, data);
  add_outlets (self, host, ds_folds_get_members (draft->folds, host));
  self->type = write_type (self, draft, host);
  ds_card_write (self, draft, host, operands);
  measure (self);
  return self;
}

DsCard *
ds_card_ref (DsCard *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_card (gpointer data)
{
  DsCard *self = data;
  g_free (self->name);
  g_free (self->type);
  g_free (self->line);
  g_array_unref (self->members);
  g_array_unref (self->inlets);
  g_array_unref (self->outlets);
  g_array_unref (self->phrases);
  g_ptr_array_unref (self->note);
  g_array_unref (self->spans);
}

void
ds_card_unref (DsCard *self)
{
  g_atomic_rc_box_release_full (self, clear_card);
}

/* The strip covers the old accesses and the new one. There is none if they are all the same.
 * Returns: where it starts, from the start of the new access. */
static gint64
start_strip (DsCard *self, const DsAccessGroup *group)
{
  gint64 low = 0;
  gint64 high = group->bytes;
  gboolean differs = FALSE;
  for (guint i = 0; i < group->pieces->len; i++)
    {
      const DsPiece *piece = &g_array_index (group->pieces, DsPiece, i);
      low = MIN (low, piece->offset);
      high = MAX (high, piece->offset + piece->bytes);
      differs |= piece->offset != 0 || piece->bytes != group->bytes;
    }
  g_array_set_size (self->spans, 0);
  self->strip_bytes = differs && group->bytes > 0 && high - low <= 256 ? high - low : 0;
  return low;
}

static void
add_span (DsCard *self, guint32 id, gint64 offset, guint bytes)
{
  if (self->strip_bytes == 0 || bytes == 0)
    return;
  DsPiece span = { id, offset, bytes };
  g_array_append_val (self->spans, span);
  char name[16];
  g_snprintf (name, sizeof name, "t%u", id);
  double per_byte = id == DS_NO_ID ? 7 : (ds_label_width (name, DS_CARD_SMALL_SIZE) + 6) / bytes;
  make_room (self,
             MIN (MAX (per_byte, 7) * self->strip_bytes, MAX_STRIP_WIDTH) + 2 * DS_CARD_PADDING);
}

void
ds_card_note_piece (DsCard *self, const DsAccessGroup *group, const DsPiece *piece)
{
  gint64 start = start_strip (self, group);
  add_span (self, DS_NO_ID, piece->offset - start, piece->bytes);
}

/* A few are named, and more only counted. */
static void
note_absorbed (DsCard *self, const GArray *ids, const DsDag *before)
{
  if (ids->len > MAX_NOTE_LINES)
    g_ptr_array_add (self->note, g_strdup_printf ("absorbed %u nodes", ids->len));
  for (guint i = 0; i < ids->len && ids->len <= MAX_NOTE_LINES; i++)
    {
      const DsNode *node = ds_dag_lookup (before, ds_ids_get (ids, i));
      g_autofree char *name = ds_label_clean (node->form->name, TITLE_COLUMNS);
      g_ptr_array_add (self->note,
                       g_strdup_printf ("%s t%u %s", i ? "and" : "absorbed", node->id, name));
    }
}

void
ds_card_note_group (DsCard *self, const DsAccessGroup *group, const DsDag *before)
{
  const DsPiece *first = &g_array_index (group->pieces, DsPiece, 0);
  gboolean is_store = self->form->op == DS_OP_STORE;
  gint64 start = start_strip (self, group);
  g_ptr_array_set_size (self->note, 0);
  if (group->pieces->len > 1)
    g_ptr_array_add (self->note, g_strdup_printf ("merges %u %s", group->pieces->len,
                                                  is_store ? "stores" : "loads"));
  else if (group->bytes == 0)
    g_ptr_array_add (self->note, g_strdup_printf ("in place of load t%u", first->node));
  else if (group->bytes < first->bytes)
    g_ptr_array_add (self->note, g_strdup_printf ("%u of t%u's %u bytes", group->bytes, first->node,
                                                  first->bytes));
  else if (self->is_machine)
    g_ptr_array_add (self->note, g_strdup_printf ("folds load t%u", first->node));
  if (!is_store && !self->is_machine)
    note_absorbed (self, group->absorbed, before);
  make_room_for_lines (self, self->note);

  if (group->pieces->len == 1)
    add_span (self, DS_NO_ID, -start, group->bytes);
  else
    for (guint i = 0; i < group->pieces->len; i++)
      add_span (self, first[i].node, first[i].offset - start, first[i].bytes);
}

double
ds_card_get_note_height (const DsCard *self)
{
  double height =
      self->note->len * DS_CARD_LINE_HEIGHT + (self->strip_bytes ? DS_CARD_STRIP_HEIGHT + 2 : 0);
  return height > 0 ? height + 1 : 0;
}

double
ds_card_get_height (const DsCard *self)
{
  return DS_CARD_TITLE_HEIGHT + (self->n_lines - 1) * DS_CARD_LINE_HEIGHT
         + ds_card_get_note_height (self) + (self->has_result_row ? DS_CARD_ROW_HEIGHT : 0);
}

DsRect
ds_card_place_phrase (const DsCard *self, const DsPhrase *phrase, DsRect box)
{
  double width = self->line_widths[phrase->line];
  double x = (box.width - width) / 2;
  /* The first line is in the middle, unless the id or the type is in its way. */
  if (phrase->line == 0)
    x = MAX (MIN (x, box.width - DS_CARD_PADDING - get_type_width (self) - width),
             DS_CARD_PADDING + get_name_width (self));
  double top =
      (box.height - ds_card_get_height (self) + DS_CARD_TITLE_HEIGHT - DS_CARD_LINE_HEIGHT) / 2;
  return (DsRect){ box.x + x + phrase->x, box.y + top + phrase->line * DS_CARD_LINE_HEIGHT,
                   phrase->width, DS_CARD_LINE_HEIGHT };
}

guint
ds_card_find_outlet (const DsCard *self, const DsInlet *inlet)
{
  guint alike = 0;
  for (guint i = 0; i < self->outlets->len; i++)
    {
      const DsOutlet *outlet = ds_card_outlet (self, i);
      if (outlet->node == inlet->source && outlet->result == inlet->result)
        return i;
      if (outlet->edge == inlet->edge)
        alike = i;
    }
  return alike;
}

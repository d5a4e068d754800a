#include "core/draw/scene/card.h"

#include <math.h>

#include "core/draw/scene/label.h"

#define TITLE_COLUMNS 40
#define LINE_COLUMNS 400
/* Past this many cells, ports lose their dots and further texts are summed up in one. */
#define MAX_TEXT_CELLS 16
#define MAX_PORTS_WIDTH 640.0
#define MAX_NOTE_LINES 3
#define MAX_STRIP_WIDTH 280.0

static void
clear_cell (gpointer data)
{
  g_free (((DsCell *) data)->text);
}

static GArray *
new_row (guint length)
{
  GArray *row = g_array_sized_new (FALSE, TRUE, sizeof (DsCell), length);
  g_array_set_clear_func (row, clear_cell);
  return row;
}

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
shorten_row (GArray *row)
{
  guint n_texts = 0;
  DsCell *summary = NULL;
  for (guint i = 0; i < row->len; i++)
    {
      DsCell *cell = &g_array_index (row, DsCell, i);
      if (cell->kind != DS_CELL_PORT && ++n_texts <= MAX_TEXT_CELLS / 2)
        continue;
      g_clear_pointer (&cell->text, g_free);
      if (cell->kind != DS_CELL_PORT && !summary)
        summary = cell;
    }
  if (summary)
    summary->text = g_strdup_printf ("%u more", n_texts - MAX_TEXT_CELLS / 2);
}

static void
measure_row (DsCard *self, GArray *row)
{
  if (row->len > MAX_TEXT_CELLS + 1)
    shorten_row (row);
  double x = 0;
  for (guint i = 0; i < row->len; i++)
    {
      DsCell *cell = &g_array_index (row, DsCell, i);
      cell->start = x;
      if (cell->text)
        x += MAX (ds_label_width (cell->text, DS_CARD_SMALL_SIZE) + 10, 22);
      else if (cell->kind == DS_CELL_PORT)
        x += MIN (10, MAX_PORTS_WIDTH / row->len);
      cell->end = x;
    }
  for (guint i = 0; i < row->len; i++)
    {
      g_array_index (row, DsCell, i).start /= x;
      g_array_index (row, DsCell, i).end /= x;
    }
  make_room (self, x);
}

/* Every plain load and store ends in one, and it says nothing. */
static gboolean
is_unused_offset (const DsNode *node, guint index)
{
  return (node->op == DS_OP_LOAD || node->op == DS_OP_STORE) && index == node->n_operands - 1
         && ds_value_is_undef (ds_node_operand (node, index));
}

static void
add_operands (DsCard *self, const DsNode *node, DsCellFunc func, gconstpointer data)
{
  self->has_operand_row = node->n_operands > 1 && node->op != DS_OP_TOKEN_FACTOR;
  for (guint i = 0; i < node->n_operands; i++)
    {
      DsValue value = ds_node_operand (node, i);
      DsCell cell = { DS_CELL_LEAF, DS_EDGE_DATA, value.node->id, value.result, NULL, 0, 1 };
      if (value.node->id != DS_NO_ID)
        {
          cell.kind = func (value, data);
          cell.edge = get_edge_kind (ds_value_type (value));
          cell.text = cell.kind == DS_CELL_PORT ? g_strdup ("•") : ds_label_value (value);
        }
      else if (!is_unused_offset (node, i))
        cell.text = ds_label_leaf (value.node->form);
      self->has_operand_row |= cell.kind != DS_CELL_PORT;
      self->on_chain |= cell.edge != DS_EDGE_DATA;
      g_array_append_val (self->operands, cell);
    }
  if (self->has_operand_row)
    measure_row (self, self->operands);
}

static void
add_results (DsCard *self, const DsForm *form)
{
  for (guint i = 0; i < MAX (form->n_types, 1); i++)
    {
      DsType type = i < form->n_types ? form->types[i] : DS_TYPE_UNTYPED;
      DsCell cell = {
        DS_CELL_PORT, get_edge_kind (type), self->id, i, g_strdup (ds_type_name (type)), 0, 1
      };
      self->on_chain |= cell.edge != DS_EDGE_DATA && !self->is_leaf;
      g_array_append_val (self->results, cell);
    }
  if (form->n_types > 1)
    measure_row (self, self->results);
  else
    self->type = g_strdup (ds_card_result (self, 0)->text);
}

static void
make_room_for_lines (DsCard *self, const GPtrArray *lines)
{
  for (guint i = 0; i < lines->len; i++)
    make_room (self, ds_label_width (lines->pdata[i], DS_CARD_SMALL_SIZE) + 2 * DS_CARD_PADDING);
}

DsCard *
ds_card_new (const DsNode *node, DsCellFunc func, gconstpointer data)
{
  g_autoptr (GString) line = g_string_new (NULL);
  ds_node_append (line, node);
  DsCard *self = g_atomic_rc_box_new0 (DsCard);
  self->id = node->id;
  self->op = node->op;
  self->is_leaf = ds_node_is_leaf (node);
  self->name = ds_label_value (ds_node_value (node, 0));
  self->title =
      self->is_leaf ? ds_label_leaf (node->form) : ds_label_clean (node->form->name, TITLE_COLUMNS);
  self->line = ds_label_clean (line->str, LINE_COLUMNS);
  self->operands = new_row (node->n_operands);
  self->results = new_row (node->form->n_types);
  self->details = g_ptr_array_new_with_free_func (g_free);
  self->note = g_ptr_array_new_with_free_func (g_free);
  self->spans = g_array_new (FALSE, FALSE, sizeof (DsSpan));
  add_operands (self, node, func, data);
  add_results (self, node->form);
  ds_label_add_details (self->details, node);
  make_room_for_lines (self, self->details);

  double width = ds_label_width (self->name, DS_CARD_SMALL_SIZE)
                 + ds_label_width (self->title, DS_CARD_TITLE_SIZE) + 3 * DS_CARD_PADDING;
  make_room (self, self->type
                       ? width + ds_label_width (self->type, DS_CARD_SMALL_SIZE) + DS_CARD_PADDING
                       : width);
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
  g_free (self->title);
  g_free (self->type);
  g_free (self->line);
  g_array_unref (self->operands);
  g_array_unref (self->results);
  g_ptr_array_unref (self->details);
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
  DsSpan span = { id, offset, bytes };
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

static void
note_absorbed (DsCard *self, const GArray *ids, const DsDag *before)
{
  for (guint i = 0; i < ids->len; i++)
    {
      const DsNode *node = ds_dag_lookup (before, g_array_index (ids, guint32, i));
      if (i == MAX_NOTE_LINES - 1 && ids->len > MAX_NOTE_LINES)
        {
          g_ptr_array_add (self->note, g_strdup_printf ("and %u more", ids->len - i));
          return;
        }
      g_autofree char *name = ds_label_clean (node->form->name, TITLE_COLUMNS);
      g_ptr_array_add (self->note,
                       g_strdup_printf ("%s t%u %s", i ? "and" : "absorbed", node->id, name));
    }
}

void
ds_card_note_group (DsCard *self, const DsAccessGroup *group, const DsDag *before)
{
  const DsPiece *first = &g_array_index (group->pieces, DsPiece, 0);
  gboolean is_store = self->op == DS_OP_STORE;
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
  if (!is_store)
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
  return height > 0 ? height + 6 : 0;
}

double
ds_card_get_height (const DsCard *self)
{
  return (self->has_operand_row ? DS_CARD_ROW_HEIGHT : 0) + DS_CARD_TITLE_HEIGHT
         + self->details->len * DS_CARD_LINE_HEIGHT + ds_card_get_note_height (self)
         + (self->type ? 0 : DS_CARD_ROW_HEIGHT);
}

double
ds_cell_get_port (const DsCell *self, double width)
{
  return round ((self->start + self->end - 1) / 2 * width);
}

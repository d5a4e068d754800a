#include "core/draw/layout/stretch.h"

#include <math.h>

#include "core/draw/layout/slots.h"

/* In a picture of more than HUB_PICTURE nodes, a value is a hub past so many uses. */
#define HUB_PICTURE 40
#define SOURCE_HUB_USES 8 /* EntryToken, or a register */
#define OTHER_HUB_USES 32
#define MAX_PAIRINGS 4096

/* A node, through all its states. */
typedef struct
{
  guint number;
  guint box;
  double width;
  double height;
  guint32 hub_results; /* A bit for each of the first 32. */
  const DsCard *card;  /* Its first state, while the stretch is being made. */
} Seat;

typedef struct
{
  guint32 words[4];
} Key;

struct _DsStretch
{
  DsCut cut;
  gboolean has_hubs;
  GHashTable *seats;  /* id → Seat */
  GHashTable *routes; /* Key of an edge → index of a wire */
  DsGraph *graph;
  DsRect bounds;
  char *problem;
};

/* What a walk along the stretch has found. */
typedef struct
{
  DsStretch *stretch;
  GPtrArray *cards; /* Each state of each node. */
  GArray *heirs;    /* guint32 pairs: a node that goes, and a new one that could have its place. */
} Survey;

static guint
hash_key (gconstpointer data)
{
  const guint32 *words = data;
  return ((words[0] * 8191 + words[1]) * 8191 + words[2]) * 8191 + words[3];
}

static gboolean
equal_keys (gconstpointer a, gconstpointer b)
{
  return memcmp (a, b, sizeof (Key)) == 0;
}

static Key
get_edge_key (const DsCard *user, guint index)
{
  const DsCell *cell = ds_card_operand (user, index);
  return (Key){ { user->id, index, cell->source, cell->result } };
}

static Seat *
get_seat (const DsStretch *self, guint32 id)
{
  return g_hash_table_lookup (self->seats, GUINT_TO_POINTER (id));
}

static DsCellKind
classify_operand (DsValue operand, gconstpointer data)
{
  const Seat *seat = get_seat (data, operand.node->id);
  if (!seat)
    return DS_CELL_STUB;
  return operand.result < 32 && seat->hub_results >> operand.result & 1 ? DS_CELL_HUB
                                                                        : DS_CELL_PORT;
}

gboolean
ds_stretch_shows (const DsStretch *self, guint32 id)
{
  return get_seat (self, id) != NULL;
}

DsCard *
ds_stretch_make_card (const DsStretch *self, const DsNode *node)
{
  return ds_card_new (node, classify_operand, self);
}

static void
add_seat (DsStretch *self, const DsNode *node)
{
  if (!ds_cut_shows (&self->cut, node->id) || get_seat (self, node->id))
    return;
  Seat *seat = g_new0 (Seat, 1);
  seat->number = g_hash_table_size (self->seats);
  g_hash_table_insert (self->seats, GUINT_TO_POINTER (node->id), seat);

  gboolean is_source = node->op == DS_OP_ENTRY_TOKEN || node->op == DS_OP_COPY_FROM_REG;
  guint counts[32] = { 0 };
  DS_FOR_EACH_USE (use, node)
    if (self->has_hubs && use->value.result < 32 && ds_cut_shows (&self->cut, use->user->id)
        && ++counts[use->value.result] > (is_source ? SOURCE_HUB_USES : OTHER_HUB_USES))
      seat->hub_results |= 1U << use->value.result;
}

/* Takes over @card. */
static void
add_card (Survey *survey, DsCard *card)
{
  Seat *seat = get_seat (survey->stretch, card->id);
  seat->width = MAX (seat->width, card->width);
  seat->height = MAX (seat->height, ds_card_get_height (card));
  if (!seat->card)
    seat->card = card;
  g_ptr_array_add (survey->cards, card);
}

/* Returns: (nullable): a card for the node @id, if the stretch shows it. */
static DsCard *
make_card (const Survey *survey, const DsDag *dag, guint32 id)
{
  const DsNode *node = ds_dag_lookup (dag, id);
  return node && get_seat (survey->stretch, id) ? ds_stretch_make_card (survey->stretch, node)
                                                : NULL;
}

static void
add_nodes (Survey *survey, const DsDag *dag, const GArray *ids)
{
  for (guint i = 0; i < ids->len; i++)
    add_seat (survey->stretch, ds_dag_lookup (dag, g_array_index (ids, guint32, i)));
  for (guint i = 0; i < ids->len; i++)
    {
      DsCard *card = make_card (survey, dag, g_array_index (ids, guint32, i));
      if (card)
        add_card (survey, card);
    }
}

static void
survey_start (Survey *survey, const DsDag *dag)
{
  g_autoptr (GPtrArray) nodes = ds_dag_list (dag);
  g_autoptr (GArray) ids = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < nodes->len; i++)
    {
      const DsNode *node = nodes->pdata[i];
      /* A dump lists the constants that nothing uses any more, which would only be clutter. */
      if (ds_cut_shows (&survey->stretch->cut, node->id)
          && (!ds_node_is_leaf (node) || node == ds_dag_get_root (dag)))
        g_array_append_val (ids, node->id);
    }
  survey->stretch->has_hubs = ids->len > HUB_PICTURE;
  add_nodes (survey, dag, ids);
}

/* Notes make cards larger, in one beat each. */
static void
survey_groups (Survey *survey, DsCursor *cursor, guint position, const GArray *groups)
{
  for (guint i = 0; i < groups->len; i++)
    {
      const DsAccessGroup *group = &g_array_index (groups, DsAccessGroup, i);
      DsCard *card = make_card (survey, ds_cursor_seek (cursor, position + 1), group->node);
      const DsDag *before = ds_cursor_seek (cursor, position);
      if (card)
        {
          ds_card_note_group (card, group, before);
          add_card (survey, card);
        }
      for (guint j = 0; j < group->pieces->len; j++)
        {
          const DsPiece *piece = &g_array_index (group->pieces, DsPiece, j);
          if (!(card = make_card (survey, before, piece->node)))
            continue;
          ds_card_note_piece (card, group, piece);
          add_card (survey, card);
        }
    }
}

static void
propose_heir (Survey *survey, guint32 node, guint32 heir)
{
  guint32 pair[] = { node, heir };
  if (get_seat (survey->stretch, node) && get_seat (survey->stretch, heir))
    g_array_append_vals (survey->heirs, pair, 2);
}

/* The best heir replaces the node; the next best has its opcode. */
static void
survey_heirs (Survey *survey, const DsEffect *effect, const DsDelta *delta)
{
  for (guint i = effect->replacements->len; i-- > 0;)
    {
      const DsReplacement *replacement = &g_array_index (effect->replacements, DsReplacement, i);
      if (!replacement->to.leaf && ds_ids_contain (effect->removed, replacement->from)
          && ds_ids_contain (effect->made, replacement->to.id))
        propose_heir (survey, replacement->from, replacement->to.id);
    }
  if ((guint64) effect->made->len * effect->removed->len > MAX_PAIRINGS)
    return;
  for (guint i = 0; i < effect->made->len; i++)
    for (guint j = 0; j < effect->removed->len; j++)
      {
        const DsRecord *heir =
            ds_delta_find (delta, g_array_index (effect->made, guint32, i))->after;
        const DsRecord *node =
            ds_delta_find (delta, g_array_index (effect->removed, guint32, j))->before;
        if (heir->form->op == node->form->op)
          propose_heir (survey, node->id, heir->id);
      }
}

static void
survey_step (Survey *survey, DsCursor *cursor, guint position)
{
  const DsStep *step = ds_trace_get_step (cursor->trace, position);
  g_autoptr (DsEffect) effect = ds_effect_new (ds_cursor_seek (cursor, position), step);
  const DsDag *after = ds_cursor_seek (cursor, position + 1);
  add_nodes (survey, after, effect->made);
  add_nodes (survey, after, effect->changed);
  survey_groups (survey, cursor, position, effect->loads);
  survey_groups (survey, cursor, position, effect->stores);
  survey_heirs (survey, effect, step->delta);
}

static DsSlots *
share_slots (const Survey *survey)
{
  const DsStretch *self = survey->stretch;
  DsSlots *slots = ds_slots_new (g_hash_table_size (self->seats));
  for (guint i = 0; i < survey->cards->len; i++)
    {
      const DsCard *card = survey->cards->pdata[i];
      for (guint j = 0; j < card->operands->len; j++)
        if (ds_card_operand (card, j)->kind == DS_CELL_PORT)
          ds_slots_add_edge (slots, get_seat (self, ds_card_operand (card, j)->source)->number,
                             get_seat (self, card->id)->number);
    }
  for (guint i = 0; i < survey->heirs->len; i += 2)
    ds_slots_inherit (slots, get_seat (self, g_array_index (survey->heirs, guint32, i))->number,
                      get_seat (self, g_array_index (survey->heirs, guint32, i + 1))->number);
  return slots;
}

static void
add_boxes (const Survey *survey)
{
  DsStretch *self = survey->stretch;
  g_autoptr (DsSlots) slots = share_slots (survey);
  g_autofree guint *boxes = g_new0 (guint, g_hash_table_size (self->seats) + 1);
  for (guint i = 0; i < survey->cards->len; i++)
    {
      Seat *seat = get_seat (self, ((const DsCard *) survey->cards->pdata[i])->id);
      guint slot = ds_slots_find (slots, seat->number);
      if (boxes[slot] == 0)
        boxes[slot] = g_array_set_size (self->graph->boxes, self->graph->boxes->len + 1)->len;
      seat->box = boxes[slot] - 1;
      DsRect *box = ds_graph_box (self->graph, seat->box);
      box->width = MAX (box->width, seat->width);
      box->height = MAX (box->height, seat->height);
    }
}

/* Edges between the same ports of the same boxes share a wire, which @known finds. */
static void
add_wire (DsStretch *self, GHashTable *known, const DsCard *user, guint index)
{
  const DsCell *cell = ds_card_operand (user, index);
  Key edge = get_edge_key (user, index);
  if (cell->kind != DS_CELL_PORT || g_hash_table_contains (self->routes, &edge))
    return;
  const Seat *tail = get_seat (self, cell->source);
  const Seat *head = get_seat (self, user->id);
  DsWire wire = {
    .tail = tail->box,
    .head = head->box,
    .tail_port = (int) ds_cell_get_port (ds_card_result (tail->card, cell->result), tail->width),
    .head_port = (int) ds_cell_get_port (cell, head->width),
    .weight = cell->edge == DS_EDGE_DATA ? 1 : 2,
  };
  Key ends = { { wire.tail, wire.head, wire.tail_port, wire.head_port } };
  gpointer number = NULL;
  if (!g_hash_table_lookup_extended (known, &ends, NULL, &number))
    {
      number = GUINT_TO_POINTER (self->graph->wires->len);
      g_array_append_val (self->graph->wires, wire);
      g_hash_table_insert (known, g_memdup2 (&ends, sizeof ends), number);
    }
  g_hash_table_insert (self->routes, g_memdup2 (&edge, sizeof edge), number);
}

static void
build_graph (DsStretch *self, DsCursor *cursor)
{
  g_autoptr (GPtrArray) cards = g_ptr_array_new_with_free_func ((GDestroyNotify) ds_card_unref);
  g_autoptr (GArray) heirs = g_array_new (FALSE, FALSE, sizeof (guint32));
  Survey survey = { self, cards, heirs };
  survey_start (&survey, ds_cursor_seek (cursor, self->cut.first));
  for (guint position = self->cut.first; position < self->cut.last; position++)
    survey_step (&survey, cursor, position);
  add_boxes (&survey);

  g_autoptr (GHashTable) known = g_hash_table_new_full (hash_key, equal_keys, g_free, NULL);
  for (guint i = 0; i < cards->len; i++)
    {
      const DsCard *card = cards->pdata[i];
      for (guint j = 0; j < card->operands->len; j++)
        add_wire (self, known, card, j);
    }
}

DsStretch *
ds_stretch_new (DsCursor *cursor, const DsCut *cut, GCancellable *cancellable, GError **error)
{
  g_autoptr (DsStretch) self = g_new0 (DsStretch, 1);
  self->cut = (DsCut){ cut->first, cut->last, cut->focus ? g_hash_table_ref (cut->focus) : NULL };
  self->seats = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  self->routes = g_hash_table_new_full (hash_key, equal_keys, g_free, NULL);
  self->graph = ds_graph_new ();
  build_graph (self, cursor);
  if (!ds_graph_place (self->graph, &self->problem, cancellable, error))
    return NULL;

  for (guint i = 0; i < self->graph->boxes->len; i++)
    self->bounds = ds_rect_union (self->bounds, *ds_graph_box (self->graph, i));
  for (guint i = 0; i < self->graph->wires->len; i++)
    if (ds_graph_wire (self->graph, i)->curve)
      self->bounds =
          ds_rect_union (self->bounds, ds_curve_bounds (ds_graph_wire (self->graph, i)->curve));
  return g_steal_pointer (&self);
}

void
ds_stretch_free (DsStretch *self)
{
  g_clear_pointer (&self->cut.focus, g_hash_table_unref);
  g_hash_table_unref (self->seats);
  g_hash_table_unref (self->routes);
  ds_graph_free (self->graph);
  g_free (self->problem);
  g_free (self);
}

const DsCut *
ds_stretch_get_cut (const DsStretch *self)
{
  return &self->cut;
}

const char *
ds_stretch_get_problem (const DsStretch *self)
{
  return self->problem;
}

DsRect
ds_stretch_get_bounds (const DsStretch *self)
{
  return self->bounds;
}

DsRect
ds_stretch_place_card (const DsStretch *self, const DsCard *card)
{
  const Seat *seat = get_seat (self, card->id);
  const DsRect *box = ds_graph_box (self->graph, seat->box);
  return (DsRect){ box->x + (box->width - seat->width) / 2, box->y, seat->width,
                   ds_card_get_height (card) };
}

static void
shift_points (GArray *curve, guint first, double dx, double dy)
{
  for (guint i = first; i < first + 2; i++)
    {
      g_array_index (curve, DsPoint, i).x += dx;
      g_array_index (curve, DsPoint, i).y += dy;
    }
}

GArray *
ds_stretch_route (const DsStretch *self, const DsCard *user, guint index, DsPoint from, DsPoint to)
{
  Key edge = get_edge_key (user, index);
  gpointer number = NULL;
  const GArray *route = g_hash_table_lookup_extended (self->routes, &edge, NULL, &number)
                            ? ds_graph_wire (self->graph, GPOINTER_TO_UINT (number))->curve
                            : NULL;
  if (!route)
    return ds_curve_new_between (from, to);

  /* The wire starts at the bottom of a box, which may be taller than the card in it. */
  DsPoint start = g_array_index (route, DsPoint, 0);
  DsPoint end = g_array_index (route, DsPoint, route->len - 1);
  gboolean has_stem = start.y > from.y + 2;
  GArray *curve = ds_curve_new ();
  ds_curve_line_to (curve, from);
  if (has_stem)
    ds_curve_line_to (curve, (DsPoint){ from.x, start.y });
  guint first = curve->len - 1;
  g_array_append_vals (g_array_set_size (curve, first), route->data, route->len);
  shift_points (curve, first, from.x - start.x, has_stem ? 0 : from.y - start.y);
  shift_points (curve, curve->len - 2, to.x - end.x, to.y - end.y);
  return curve;
}

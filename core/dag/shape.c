#include "core/dag/shape.h"

#include "core/base/key.h"

#define DIGITS "0123456789"
#define HEX_DIGITS DIGITS "abcdefABCDEF"

typedef struct
{
  const DsForm *form; /* With @flags, what @start was worked out for. */
  DsFlags flags;
  gboolean is_known; /* If so, its operands' shapes are too. */
  guint64 start;
  guint64 shape;
} Slot;

struct _DsShapes
{
  const DsDag *dag;
  DsLikeness likeness;
  GArray *slots;     /* By the index of the node. */
  GPtrArray *stack;  /* Of nodes. */
  GHashTable *ranks; /* Of the numbers of virtual registers, or NULL. */
};

/* Returns: the length of what @text starts with that is no part of the structure. */
static gsize
measure_id (const char *text, const DsForm *form)
{
  if (text[0] == '!')
    return 1 + strspn (text + 1, DIGITS);
  if (g_str_has_prefix (text, "%ir.\""))
    return 5 + strcspn (text + 5, "\"");
  if (g_str_has_prefix (text, "%ir."))
    return strcspn (text, " ,)");
  /* A constant's number is its value; any other is an address in LLVM. */
  if (g_str_has_prefix (text, "0x") && strchr (" <", text[-1]) && !strstr (form->name, "Constant"))
    return 2 + strspn (text + 2, HEX_DIGITS);
  return 0;
}

static guint64
mix_detail (guint64 key, const DsForm *form)
{
  for (const char *text = form->detail; *text;)
    {
      gsize length = text > form->detail ? measure_id (text, form) : 0;
      key = ds_key_mix (key, (guchar) *text);
      text += MAX (length, 1);
    }
  return key;
}

static guint64
get_kind (const DsForm *form)
{
  guint64 key = ds_key_mix (GPOINTER_TO_SIZE (form->name), (guint64) form->value);
  key = ds_key_mix (key, (guint64) (form->value >> 64));
  for (guint i = 0; i < form->n_types; i++)
    key = ds_key_mix (key, form->types[i]);
  return key;
}

guint64
ds_shape_start (DsLikeness likeness, const DsForm *form, DsFlags flags)
{
  if (likeness == DS_LIKENESS_LOOSE)
    return mix_detail (get_kind (form), form->twin ? form->twin : form);
  return ds_key_mix (mix_detail (get_kind (form), form), flags);
}

guint64
ds_shape_add (DsLikeness likeness, const DsForm *form, guint64 shape, guint index, guint64 operand,
              guint result)
{
  gboolean commutes = likeness == DS_LIKENESS_LOOSE && ds_opcode_is (form->op, DS_TRAIT_COMMUTES);
  gboolean is_set = likeness == DS_LIKENESS_LOOSE && form->op == DS_OP_TOKEN_FACTOR;
  return shape
         + ds_key_mix (ds_key_mix (operand, result),
                       is_set || (commutes && index == 1) ? 0 : index);
}

DsShapes *
ds_shapes_new (const DsDag *dag, DsLikeness likeness)
{
  DsShapes *self = g_new (DsShapes, 1);
  *self = (DsShapes){
    .dag = dag,
    .likeness = likeness,
    .slots = g_array_new (FALSE, TRUE, sizeof (Slot)),
    .stack = g_ptr_array_new (),
  };
  g_array_set_size (self->slots, ds_dag_get_capacity (dag));
  return self;
}

void
ds_shapes_free (DsShapes *self)
{
  g_array_unref (self->slots);
  g_ptr_array_unref (self->stack);
  g_clear_pointer (&self->ranks, g_hash_table_unref);
  g_free (self);
}

/* Returns: 1 more than the number of a virtual register, or NULL for any other form. */
static gpointer
get_register (const DsForm *form)
{
  if (form->op != DS_OP_REGISTER || !g_str_has_prefix (form->detail, " %"))
    return NULL;
  return GUINT_TO_POINTER (1 + (guint) g_ascii_strtoull (form->detail + 2, NULL, 10));
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (GPOINTER_TO_UINT (a) > GPOINTER_TO_UINT (b))
         - (GPOINTER_TO_UINT (a) < GPOINTER_TO_UINT (b));
}

void
ds_shapes_rank_registers (DsShapes *self, const DsDag *first)
{
  self->ranks = g_hash_table_new (NULL, NULL);
  DS_FOR_EACH_NODE (node, first)
    for (guint i = 0; i < node->n_operands; i++)
      g_hash_table_add (self->ranks, get_register (ds_node_operand (node, i).node->form));
  g_hash_table_remove (self->ranks, NULL);

  g_autoptr (GList) numbers = g_list_sort (g_hash_table_get_keys (self->ranks), compare_numbers);
  guint rank = 0;
  for (GList *number = numbers; number; number = number->next)
    g_hash_table_insert (self->ranks, number->data, GUINT_TO_POINTER (++rank));
}

static guint64
start_node (const DsShapes *self, const DsNode *node)
{
  gpointer number = self->ranks ? get_register (node->form) : NULL;
  if (!number)
    return ds_shape_start (self->likeness, node->form, node->flags);
  return ds_key_mix (get_kind (node->form),
                     GPOINTER_TO_UINT (g_hash_table_lookup (self->ranks, number)));
}

/* A leaf that takes a deleted node's index is in no delta, so the form is checked here. */
static Slot *
get_slot (DsShapes *self, const DsNode *node)
{
  Slot *slot = &g_array_index (self->slots, Slot, node->index);
  if (slot->form != node->form || slot->flags != node->flags)
    *slot = (Slot){ .form = node->form, .flags = node->flags, .start = start_node (self, node) };
  return slot;
}

void
ds_shapes_update (DsShapes *self, const DsDelta *delta)
{
  g_array_set_size (self->slots, ds_dag_get_capacity (self->dag));
  for (guint i = 0; i < delta->n_changes; i++)
    {
      const DsNode *node = ds_dag_lookup (self->dag, ds_change_get_id (&delta->changes[i]));
      if (node)
        g_ptr_array_add (self->stack, (gpointer) node);
    }
  while (self->stack->len > 0)
    {
      const DsNode *node = g_ptr_array_steal_index_fast (self->stack, self->stack->len - 1);
      Slot *slot = &g_array_index (self->slots, Slot, node->index);
      if (!slot->is_known)
        continue;
      slot->is_known = FALSE;
      DS_FOR_EACH_USE (use, node)
        g_ptr_array_add (self->stack, (gpointer) use->user);
    }
}

/* Returns: FALSE if it has put operands on the stack that must come first. */
static gboolean
work_out (DsShapes *self, const DsNode *node)
{
  Slot *slot = get_slot (self, node);
  if (slot->is_known)
    return TRUE;
  guint depth = self->stack->len;
  slot->shape = slot->start;
  for (guint i = 0; i < node->n_operands; i++)
    {
      DsValue value = ds_node_operand (node, i);
      const Slot *operand = get_slot (self, value.node);
      if (operand->is_known)
        slot->shape =
            ds_shape_add (self->likeness, node->form, slot->shape, i, operand->shape, value.result);
      else
        g_ptr_array_add (self->stack, (gpointer) value.node);
    }
  return slot->is_known = self->stack->len == depth;
}

guint64
ds_shapes_get (DsShapes *self, const DsNode *node)
{
  g_ptr_array_add (self->stack, (gpointer) node);
  while (self->stack->len > 0)
    if (work_out (self, self->stack->pdata[self->stack->len - 1]))
      g_ptr_array_steal_index_fast (self->stack, self->stack->len - 1);
  return get_slot (self, node)->shape;
}

guint64
ds_dag_get_shape (const DsDag *dag, DsLikeness likeness)
{
  g_autoptr (DsShapes) shapes = ds_shapes_new (dag, likeness);
  return ds_shapes_get (shapes, ds_dag_get_root (dag));
}

GPtrArray *
ds_dag_list_deviations (const DsDag *dag, const DsDag *other)
{
  g_autoptr (DsShapes) ours = ds_shapes_new (dag, DS_LIKENESS_EXACT);
  g_autoptr (DsShapes) theirs = ds_shapes_new (other, DS_LIKENESS_EXACT);
  g_autoptr (GHashTable) known = g_hash_table_new (g_int64_hash, g_int64_equal);
  DS_FOR_EACH_NODE (node, other)
    {
      ds_shapes_get (theirs, node);
      g_hash_table_add (known, &get_slot (theirs, node)->shape);
    }

  g_autoptr (GPtrArray) nodes = ds_dag_sort (dag, TRUE);
  g_autofree gboolean *is_new = g_new0 (gboolean, ds_dag_get_capacity (dag));
  GPtrArray *deviations = g_ptr_array_new ();
  for (guint i = 0; i < nodes->len; i++)
    {
      const DsNode *node = nodes->pdata[i];
      gboolean inherits = FALSE;
      for (guint k = 0; k < node->n_operands; k++)
        inherits |= is_new[ds_node_operand (node, k).node->index];
      is_new[node->index] =
          !g_hash_table_contains (known, &(guint64){ ds_shapes_get (ours, node) });
      if (is_new[node->index] && !inherits)
        g_ptr_array_add (deviations, (gpointer) node);
    }
  return deviations;
}

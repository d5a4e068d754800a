#include "core/check/run/place.h"

#include "core/semantics/formula.h"

#define MAX_OFFSET_DEPTH 8
#define MAX_OBJECT_DEPTH 4
/* On x86 just these are other memory: %gs, %fs and %ss. */
#define FIRST_SEGMENT 256
#define LAST_SEGMENT 258

gboolean
ds_leaf_is_stack_slot (const DsForm *leaf)
{
  return leaf->op == DS_OP_FRAME_INDEX || leaf->op == DS_OP_TARGET_FRAME_INDEX;
}

gboolean
ds_leaf_is_fixed_slot (const DsForm *leaf)
{
  return ds_leaf_is_stack_slot (leaf) && (gint64) leaf->value < 0;
}

char *
ds_leaf_name_object (const DsForm *leaf)
{
  if (ds_leaf_is_stack_slot (leaf))
    return g_strdup_printf ("FrameIndex<%" G_GINT64_FORMAT ">", (gint64) leaf->value);
  const char *kind = leaf->name + (g_str_has_prefix (leaf->name, "Target") ? strlen ("Target") : 0);
  const char *end = strrchr (leaf->detail, '>');
  if (!end || ds_type_lane_bits (leaf->types[0]) - 1 >= 64)
    return NULL;
  if (strcmp (kind, "ConstantPool") == 0 || strcmp (kind, "JumpTable") == 0)
    return g_strdup_printf ("%s%.*s", kind, (int) (end + 1 - leaf->detail), leaf->detail);
  if (strcmp (kind, "GlobalAddress") != 0)
    return NULL;
  const char *name = strchr (leaf->detail, '@');
  return name && name < end ? g_strndup (name, end - name) : g_strdup (leaf->detail);
}

gint64
ds_leaf_get_offset (const DsForm *leaf)
{
  if (leaf->op == DS_OP_GLOBAL_ADDRESS)
    return (gint64) leaf->value;
  const char *end = ds_leaf_is_stack_slot (leaf) ? NULL : strrchr (leaf->detail, '>');
  return end ? g_ascii_strtoll (end + 1 + strspn (end + 1, " +"), NULL, 10) : 0;
}

gboolean
ds_node_is_offset (const DsNode *node)
{
  return (node->op == DS_OP_ADD || node->op == DS_OP_PTRADD
          || (node->op == DS_OP_OR && node->flags & DS_FLAG_DISJOINT))
         && ds_value_op (ds_node_operand (node, 1)) == DS_OP_CONSTANT;
}

static gboolean
is_object (const DsNode *node)
{
  g_autofree char *name = ds_node_is_leaf (node) ? ds_leaf_name_object (node->form) : NULL;
  return name != NULL;
}

static const DsForm *
find_object (const DsNode *address, guint depth)
{
  if (is_object (address))
    return address->form;
  /* A target wraps an object in a node of its own. */
  if (address->op == DS_OP_UNKNOWN && address->n_operands - 1 < 2 && address->form->n_types == 1)
    for (guint i = 0; i < address->n_operands; i++)
      {
        const DsNode *operand = ds_node_operand (address, i).node;
        if (g_str_has_prefix (operand->form->name, "Target") && is_object (operand))
          return operand->form;
      }
  if (depth == 0
      || (address->op != DS_OP_ADD && address->op != DS_OP_PTRADD && address->op != DS_OP_OR))
    return NULL;
  const DsForm *object = find_object (ds_node_operand (address, 0).node, depth - 1);
  return object ? object : find_object (ds_node_operand (address, 1).node, depth - 1);
}

static guint
get_space (const DsMemory *memory, const DsPremises *premises)
{
  guint space = memory ? memory->address_space : premises->home_space;
  gboolean is_segment = space >= FIRST_SEGMENT && space <= LAST_SEGMENT;
  return ds_premises_are_for (premises, "X86") && !is_segment ? 0 : space;
}

static void
find_offset (DsAccessPlace *self)
{
  for (guint depth = 0; depth < MAX_OFFSET_DEPTH && ds_node_is_offset (self->base.node); depth++)
    {
      DsValue offset = ds_value_operand (self->base, 1);
      self->offset += (guint64) ds_word_signed (offset.node->form->value, ds_value_bits (offset));
      self->base = ds_value_operand (self->base, 0);
    }
  if (self->base.node->form != self->leaf)
    return;
  self->offset += (guint64) ds_leaf_get_offset (self->leaf);
  self->base = DS_NO_VALUE;
}

DsAccessPlace
ds_place_of (const DsNode *node, const DsPremises *premises)
{
  static const char *const tables[] = { "constant-pool", "jump-table", "got",
                                        /* On x86, the thread pointer. */
                                        "`ptr addrspace(256) null`", "`ptr addrspace(257) null`",
                                        NULL };
  const DsMemory *memory = node->form->memory;
  const char *pointer = memory && memory->pointer ? memory->pointer : "";
  DsAccessPlace self = { .base = memory ? ds_node_pointer (node) : ds_node_operand (node, 1),
                         .space = get_space (memory, premises) };
  /* The leaf in the address of a GOT entry names what the entry points to. */
  self.leaf = strcmp (pointer, "got") == 0 ? NULL : find_object (self.base.node, MAX_OBJECT_DEPTH);
  g_autofree char *name = self.leaf ? ds_leaf_name_object (self.leaf) : NULL;
  self.object = name ? ds_key_mix_text (0, name) : 0;
  self.fact = name ? ds_facts_find_object (premises->facts, name) : NULL;
  self.is_constant = memory && !memory->is_store
                     && (g_strv_contains (tables, pointer)
                         || (self.fact && self.fact->is_constant && !self.fact->is_fixed));
  if (memory
      && (memory->indexing == DS_INDEXING_PRE_INC || memory->indexing == DS_INDEXING_PRE_DEC
          || ds_opcode_is (node->op, DS_TRAIT_SCATTERED)))
    self.base = ds_node_chain_out (node);
  else
    find_offset (&self);
  return self;
}

gboolean
ds_places_share_base (const DsAccessPlace *a, const DsAccessPlace *b)
{
  return ds_value_equal (a->base, b->base) && a->object == b->object && a->space == b->space;
}

gboolean
ds_places_are_distinct_objects (const DsAccessPlace *a, const DsAccessPlace *b)
{
  if (a->object == b->object)
    return FALSE;
  if (a->is_scratch || b->is_scratch)
    return TRUE;
  return a->object && b->object
         && !(ds_leaf_is_fixed_slot (a->leaf) && ds_leaf_is_fixed_slot (b->leaf));
}

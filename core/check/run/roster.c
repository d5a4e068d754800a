#include "core/check/run/roster.h"

#include "core/meanings/node.h"
#include "core/semantics/formula.h"

#define MAX_ADDRESS_DEPTH 8

guint64
ds_form_get_key (const DsForm *form)
{
  guint64 key = ds_key_mix_text (ds_key_mix_text (1, form->name), form->detail);
  for (guint i = 0; i < form->n_types; i++)
    key = ds_key_mix (key, form->types[i]);
  for (guint lane = 0; form->mask && lane < ds_type_lanes (form->types[0]); lane++)
    key = ds_key_mix (key, (guint64) form->mask[lane]);
  return ds_key_mix (ds_key_mix (key, (guint64) form->value), (guint64) (form->value >> 64));
}

char *
ds_leaf_name_object (const DsForm *leaf)
{
  if (leaf->op == DS_OP_FRAME_INDEX || leaf->op == DS_OP_TARGET_FRAME_INDEX)
    return g_strdup_printf ("FrameIndex<%" G_GINT64_FORMAT ">", (gint64) leaf->value);
  if (leaf->op != DS_OP_GLOBAL_ADDRESS)
    return NULL;
  const char *name = strchr (leaf->detail, '@');
  return name ? g_strndup (name, strlen (name) - 1) : g_strdup (leaf->detail);
}

const char *
ds_node_name_register (const DsNode *node)
{
  const char *detail = ds_node_operand (node, 1).node->form->detail;
  return detail + strspn (detail, " ");
}

gboolean
ds_node_takes_data (const DsNode *node, guint index)
{
  DsValue operand = ds_node_operand (node, index);
  DsType type = ds_value_type (operand);
  return type != DS_TYPE_CHAIN && (type != DS_TYPE_GLUE || !ds_node_chain_out (operand.node).node);
}

gboolean
ds_node_is_offset (const DsNode *node)
{
  return (node->op == DS_OP_ADD || (node->op == DS_OP_OR && node->flags & DS_FLAG_DISJOINT))
         && ds_value_op (ds_node_operand (node, 1)) == DS_OP_CONSTANT;
}

static gboolean
has_supported_types (const DsNode *node, gboolean floats_too)
{
  for (guint i = 0; i < node->form->n_types + node->n_operands; i++)
    {
      DsType type = i < node->n_operands ? ds_value_type (ds_node_operand (node, i))
                                         : node->form->types[i - node->n_operands];
      if (!ds_datum_supports (type)
          || (floats_too && ds_type_is_float (type) && !ds_float_has_meaning (type)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_plain_access (const DsNode *node)
{
  const DsMemory *memory = node->form->memory;
  DsType type = ds_node_memory_type (node);
  gboolean is_masked = node->op != DS_OP_LOAD && node->op != DS_OP_STORE;
  if (ds_type_bits (type) == 0 || ds_value_bits (ds_node_pointer (node)) > 64
      || !has_supported_types (node, memory->narrow_type != DS_TYPE_NONE))
    return FALSE;
  if (memory->narrow_type && ds_type_is_float (type) && !ds_float_has_meaning (type))
    return FALSE;
  return !is_masked
         || (ds_type_is_vector (type) && ds_type_lane_bits (type) % 8 == 0 && !memory->indexing
             && !(memory->mode
                  && (strstr (memory->mode, "expanding") || strstr (memory->mode, "compressing"))));
}

static DsPart
find_part (const DsNode *node)
{
  gboolean has_chain = ds_node_chain_out (node).node != NULL;
  if (node->form->memory)
    return !is_plain_access (node)        ? DS_PART_BARRIER
           : node->form->memory->is_store ? DS_PART_WRITE
                                          : DS_PART_READ;
  switch (node->op)
    {
    case DS_OP_ENTRY_TOKEN:
    case DS_OP_TOKEN_FACTOR:
    case DS_OP_LIFETIME_START:
      return DS_PART_TOKEN;
    case DS_OP_COPY_FROM_REG:
    case DS_OP_PLACEHOLDER:
      return DS_PART_INPUT;
    case DS_OP_COPY_TO_REG:
    case DS_OP_CALLSEQ_START:
    case DS_OP_CALLSEQ_END:
      return DS_PART_OUTPUT;
    case DS_OP_LIFETIME_END:
      return ds_value_bits (ds_node_operand (node, 1)) - 1 < 64 && has_supported_types (node, FALSE)
                 ? DS_PART_KILL
                 : DS_PART_BARRIER;
    default:
      if (has_chain && node->op != DS_OP_MERGE_VALUES && !ds_node_is_leaf (node))
        return ds_node_is_branch (node) ? DS_PART_BRANCH : DS_PART_BARRIER;
      return ds_node_has_meaning (node) ? DS_PART_VALUE : DS_PART_OPAQUE;
    }
}

static const DsForm *
find_object (DsValue address, guint depth)
{
  const DsNode *node = address.node;
  if (node->op == DS_OP_FRAME_INDEX || node->op == DS_OP_TARGET_FRAME_INDEX
      || node->op == DS_OP_GLOBAL_ADDRESS)
    return node->form;
  if (depth == 0 || (node->op != DS_OP_ADD && node->op != DS_OP_OR))
    return NULL;
  const DsForm *object = find_object (ds_node_operand (node, 0), depth - 1);
  return object ? object : find_object (ds_node_operand (node, 1), depth - 1);
}

static DsPlace
find_place (const DsNode *node)
{
  const DsMemory *memory = node->form->memory;
  DsPlace place = { memory ? ds_node_pointer (node) : ds_node_operand (node, 1) };
  const DsForm *object = find_object (place.base, MAX_ADDRESS_DEPTH / 2);
  g_autofree char *name = object ? ds_leaf_name_object (object) : NULL;
  place.object = name ? ds_key_mix_text (0, name) : 0;
  place.is_fixed_slot = object && object->op != DS_OP_GLOBAL_ADDRESS && (gint64) object->value < 0;
  if (memory
      && (memory->indexing == DS_INDEXING_PRE_INC || memory->indexing == DS_INDEXING_PRE_DEC
          || ds_opcode_is (node->op, DS_TRAIT_SCATTERED)))
    {
      place.base = ds_node_chain_out (node);
      return place;
    }
  for (guint depth = 0; depth < MAX_ADDRESS_DEPTH && ds_node_is_offset (place.base.node); depth++)
    {
      DsValue offset = ds_value_operand (place.base, 1);
      place.offset += (guint64) ds_word_signed (offset.node->form->value, ds_value_bits (offset));
      place.base = ds_value_operand (place.base, 0);
    }
  if (object && place.base.node->form == object)
    {
      place.offset += object->op == DS_OP_GLOBAL_ADDRESS ? (guint64) object->value : 0;
      place.base = DS_NO_VALUE;
    }
  return place;
}

DsRoster *
ds_roster_new (const DsDag *dag)
{
  DsRoster *self = g_new (DsRoster, 1);
  *self = (DsRoster){ dag, g_new0 (DsMember, ds_dag_get_capacity (dag)), ds_dag_sort (dag, TRUE),
                      g_ptr_array_new () };
  for (guint i = 0; i < self->order->len; i++)
    {
      const DsNode *node = self->order->pdata[i];
      DsMember *member = self->order->pdata[i] = &self->members[node->index];
      *member = (DsMember){ node, find_part (node), node->id, .is_open = TRUE,
                            .slot = self->events->len };
      if (member->part >= DS_PART_OUTPUT)
        g_ptr_array_add (self->events, member);
      if (ds_member_uses_memory (member) && member->part != DS_PART_BARRIER)
        member->place = find_place (node);
    }
  return self;
}

void
ds_roster_free (DsRoster *self)
{
  g_free (self->members);
  g_free (self->sets);
  g_ptr_array_unref (self->order);
  g_ptr_array_unref (self->events);
  g_free (self);
}

static gboolean
waits (const DsNode *node)
{
  for (guint i = 0; i < node->n_operands; i++)
    if (ds_type_is_token (ds_value_type (ds_node_operand (node, i))))
      return TRUE;
  return FALSE;
}

static void
wait_for (const DsRoster *self, DsMember *member, const DsMember *operand)
{
  for (guint word = 0; operand->earlier && word < self->n_words; word++)
    member->earlier[word] |= operand->earlier[word];
  if (operand->part >= DS_PART_OUTPUT)
    member->earlier[operand->slot / 64] |= G_GUINT64_CONSTANT (1) << operand->slot % 64;
  const DsMember *barrier = operand->part == DS_PART_BARRIER ? operand : operand->barrier;
  if (barrier && (!member->barrier || ds_member_precedes (member->barrier, barrier)))
    member->barrier = barrier;
}

void
ds_roster_order (DsRoster *self, guint n_slots)
{
  gsize n_sets = 0;
  for (guint i = 0; i < self->order->len; i++)
    n_sets += waits (((const DsMember *) self->order->pdata[i])->node);
  self->n_words = n_slots / 64 + 1;
  guint64 *next = self->sets = g_new0 (guint64, (n_sets + 1) * self->n_words);
  for (guint i = 0; i < self->order->len; i++)
    {
      DsMember *member = self->order->pdata[i];
      if (!waits (member->node))
        continue;
      member->earlier = next;
      next += self->n_words;
      for (guint k = 0; k < member->node->n_operands; k++)
        {
          DsValue operand = ds_node_operand (member->node, k);
          if (ds_type_is_token (ds_value_type (operand)) && ds_roster_get (self, operand.node))
            wait_for (self, member, ds_roster_get (self, operand.node));
        }
    }
}

gboolean
ds_member_is_volatile (const DsMember *self)
{
  return (self->part == DS_PART_READ || self->part == DS_PART_WRITE)
         && !ds_memory_is_simple (self->node->form->memory);
}

gboolean
ds_member_is_effect (const DsMember *self)
{
  return self->part == DS_PART_OUTPUT || self->part == DS_PART_BRANCH
         || self->part == DS_PART_BARRIER || ds_member_is_volatile (self);
}

static gboolean
is_invariant (const DsMember *self)
{
  return self->part == DS_PART_READ && self->node->form->memory->is_invariant
         && !ds_member_is_volatile (self);
}

gboolean
ds_members_are_ordered (const DsMember *a, const DsMember *b)
{
  return (ds_member_precedes (a, b) || ds_member_precedes (b, a)) && !is_invariant (a)
         && !is_invariant (b);
}

gboolean
ds_places_share_base (const DsPlace *a, const DsPlace *b)
{
  return ds_value_equal (a->base, b->base) && a->object == b->object;
}

gboolean
ds_places_are_distinct_objects (const DsPlace *a, const DsPlace *b)
{
  return a->object && b->object && a->object != b->object
         && !(a->is_fixed_slot && b->is_fixed_slot);
}

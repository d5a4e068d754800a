#include "core/check/run/roster.h"

#include "core/meanings/node.h"
#include "core/semantics/formula.h"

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

const DsForm *
ds_form_get_outside (void)
{
  return ds_form_parse ("<outside>", (DsType[]){ DS_TYPE_CHAIN }, 1, "", NULL);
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
  /* Other threads may see all memory, or change it, at an acquire or a release. */
  if (memory->ordering && !g_str_has_suffix (memory->ordering, "monotonic")
      && !g_str_has_suffix (memory->ordering, "unordered"))
    return FALSE;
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

static gboolean
is_waited_for (const DsNode *node)
{
  DS_FOR_EACH_USE (use, node)
    if (!ds_node_takes_data (use->user, ds_use_index (use)))
      return TRUE;
  return FALSE;
}

static DsMemberPart
find_part (const DsNode *node, gboolean is_slice)
{
  if (is_slice && node->op == DS_OP_PLACEHOLDER && is_waited_for (node))
    return DS_PART_EDGE;
  if (is_slice && node->op == DS_OP_UNKNOWN && node->form == ds_form_get_outside ())
    return ds_node_takes_data (node, 0) ? DS_PART_OUTPUT : DS_PART_EDGE;
  gboolean has_chain = ds_node_chain_out (node).node != NULL;
  if (node->form->memory)
    return !is_plain_access (node)        ? DS_PART_BARRIER
           : node->form->memory->is_store ? DS_PART_WRITE
                                          : DS_PART_READ;
  switch (node->op)
    {
    case DS_OP_ENTRY_TOKEN:
    case DS_OP_TOKEN_FACTOR:
      return DS_PART_TOKEN;
    case DS_OP_COPY_FROM_REG:
    case DS_OP_PLACEHOLDER:
      return DS_PART_INPUT;
    case DS_OP_COPY_TO_REG:
    case DS_OP_CALLSEQ_START:
    case DS_OP_CALLSEQ_END:
      return DS_PART_OUTPUT;
    case DS_OP_LIFETIME_START:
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

DsRoster *
ds_roster_new (const DsDag *dag, const DsPremises *premises)
{
  DsRoster *self = g_new (DsRoster, 1);
  *self = (DsRoster){ .dag = dag,
                      .premises = premises,
                      .members = g_new0 (DsMember, ds_dag_get_capacity (dag)),
                      .order = ds_dag_sort (dag, TRUE),
                      .events = g_ptr_array_new (),
                      .written = g_hash_table_new (g_str_hash, g_str_equal) };
  for (guint i = 0; i < self->order->len; i++)
    {
      const DsNode *node = self->order->pdata[i];
      DsMember *member = self->order->pdata[i] = &self->members[node->index];
      *member = (DsMember){ .node = node,
                            .part = find_part (node, premises->whole != NULL),
                            .name = node->id,
                            .is_open = TRUE,
                            .slot = self->events->len,
                            .distance = G_MAXUINT };
      if (ds_member_is_event (member))
        g_ptr_array_add (self->events, member);
      if (ds_member_uses_memory (member) && member->part != DS_PART_BARRIER)
        member->place = ds_place_of (node, premises);
      if (node->op == DS_OP_COPY_TO_REG)
        g_hash_table_add (self->written, (gpointer) ds_node_name_register (node));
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
  g_hash_table_unref (self->written);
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
  if (ds_member_is_event (operand))
    member->earlier[operand->slot / 64] |= G_GUINT64_CONSTANT (1) << operand->slot % 64;
  const DsMember *barrier = operand->part == DS_PART_BARRIER || operand->part == DS_PART_EDGE
                                ? operand
                                : operand->barrier;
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
ds_member_is_call (const DsMember *self)
{
  const DsNode *node = self->node;
  const char *name = node->form->name;
  if (self->part != DS_PART_BARRIER)
    return FALSE;
  for (guint i = 0; i < node->n_operands; i++)
    if (strcmp (ds_node_operand (node, i).node->form->name, "RegisterMask") == 0)
      return TRUE;
  return strstr (name, "CALL") || strstr (name, "::RET") || strstr (name, "RETURN");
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
  return self->part == DS_PART_READ
         && (self->node->form->memory->is_invariant || self->place.is_constant)
         && !ds_member_is_volatile (self);
}

gboolean
ds_members_are_ordered (const DsMember *a, const DsMember *b)
{
  return (ds_member_precedes (a, b) || ds_member_precedes (b, a)) && !is_invariant (a)
         && !is_invariant (b);
}

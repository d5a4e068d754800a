/* memcpy, memmove and memset: a few loads and stores if the size is small and known, else a call.
 */
#include "app/helpers/import/builder.h"

#define MAX_STORES 8

static guint64
get_alignment (LLVMValueRef call, guint argument)
{
  LLVMAttributeRef attribute = attribute_find (call, argument + 1, "align");
  return attribute ? LLVMGetEnumAttributeValue (attribute) : 1;
}

static DsType
choose_piece (const Builder *self, guint64 left, guint64 align, gboolean may_be_vector)
{
  const DsType choices[] = { ds_type_vector (DS_TYPE_I8, 16), DS_TYPE_I64, DS_TYPE_I32,
                             DS_TYPE_I16 };
  for (guint i = !(may_be_vector && ds_target_is_type_legal (self->target, choices[0]));
       i < G_N_ELEMENTS (choices); i++)
    {
      gboolean fast = FALSE;
      guint bytes = ds_type_bytes (choices[i]);
      if (bytes <= left
          && (align >= bytes
              || (ds_target_allows_access (self->target, choices[i], align, &fast) && fast)))
        return choices[i];
    }
  return DS_TYPE_I8;
}

/* Returns: (transfer full) (nullable): the Member of each piece, or NULL if they are too many. */
static GArray *
plan_pieces (const Builder *self, guint64 size, guint64 align, gboolean may_be_vector)
{
  g_autoptr (GArray) pieces = g_array_new (FALSE, FALSE, sizeof (Member));
  for (guint64 offset = 0; offset < size;)
    {
      Member piece = { choose_piece (self, size - offset, align, may_be_vector), offset };
      if (pieces->len == MAX_STORES)
        return NULL;
      g_array_append_val (pieces, piece);
      offset += ds_type_bytes (piece.type);
    }
  return g_steal_pointer (&pieces);
}

static DsValue
repeat_byte (Builder *self, DsType type, DsValue byte)
{
  if (ds_type_is_vector (type) || type == DS_TYPE_I8)
    return node_splat (self, type, byte);
  return node_binary (self, DS_OP_MUL, 0, node_resize (self, DS_OP_ZERO_EXTEND, type, byte),
                      constant_of (self, type, G_MAXUINT64 / 0xff));
}

static DsMemory
describe_piece (const Builder *self, LLVMValueRef call, guint argument, const Member *piece)
{
  DsMemory memory = memory_describe (self, LLVMGetOperand (call, argument), piece->type,
                                     get_alignment (call, argument));
  memory.offset = (gint64) piece->offset;
  return memory;
}

/* All loads come before all stores, which is right even if the two blocks overlap. */
static void
expand (Builder *self, LLVMValueRef call, const GArray *pieces, gboolean is_set)
{
  DsValue to = operand_get (self, call, 0);
  DsValue from = operand_get (self, call, 1);
  DsValue chain = chain_for_write (self);
  g_autoptr (GArray) values = values_new ();
  for (guint i = 0; i < pieces->len; i++)
    {
      const Member *piece = &MEMBER_AT (pieces, i);
      if (is_set)
        {
          values_add (values, repeat_byte (self, piece->type, from));
          continue;
        }
      const DsNode *load = memory_load (self, piece->type, chain,
                                        memory_offset (self, from, (gint64) piece->offset, 0),
                                        describe_piece (self, call, 1, piece));
      values_add (values, ds_node_value (load, 0));
      values_add (self->pending_loads, ds_node_value (load, 1));
    }

  chain = chain_for_write (self);
  g_autoptr (GArray) stores = values_new ();
  for (guint i = 0; i < pieces->len; i++)
    {
      const Member *piece = &MEMBER_AT (pieces, i);
      values_add (stores, memory_store (self, chain, VALUE_AT (values, i),
                                        memory_offset (self, to, (gint64) piece->offset, 0),
                                        describe_piece (self, call, 0, piece)));
    }
  self->root = chain_join (self, stores);
}

void
build_block_copy (Builder *self, LLVMValueRef call, const char *name)
{
  gboolean is_set = strcmp (name, "memset") == 0;
  guint64 align = MIN (get_alignment (call, 0), get_alignment (call, !is_set));
  gint64 size = 0;
  g_autoptr (GArray) pieces = NULL;
  if (constant_get_integer (LLVMGetOperand (call, 2), &size)
      && LLVMIsNull (LLVMGetOperand (call, 3)))
    pieces = plan_pieces (self, (guint64) size, align,
                          !is_set || LLVMIsAConstant (LLVMGetOperand (call, 1)));

  if (!pieces)
    {
      DsValue arguments[3];
      for (guint i = 0; i < G_N_ELEMENTS (arguments); i++)
        arguments[i] = operand_get (self, call, i);
      build_library_call (self, name, arguments, G_N_ELEMENTS (arguments));
    }
  else if (pieces->len > 0)
    expand (self, call, pieces, is_set);
}

/* The IR's constants and globals as DAG values. */
#include "app/helpers/import/builder.h"

gboolean
constant_get_integer (LLVMValueRef value, gint64 *number)
{
  if (!LLVMIsAConstantInt (value) || LLVMGetTypeKind (LLVMTypeOf (value)) != LLVMIntegerTypeKind
      || LLVMGetIntTypeWidth (LLVMTypeOf (value)) > 64)
    return FALSE;
  *number = LLVMConstIntGetSExtValue (value);
  return TRUE;
}

/* The C API gives the digits of a wide integer only as text: "i128 -5". */
static DsValue
build_number (Builder *self, LLVMValueRef constant, DsType type)
{
  LLVMContextRef context = LLVMGetTypeContext (LLVMTypeOf (constant));
  LLVMValueRef bits =
      LLVMConstBitCast (constant, LLVMIntTypeInContext (context, ds_type_bits (type)));
  gint64 number = 0;
  if (constant_get_integer (bits, &number))
    return constant_of (self, type, (DsWord) number);

  char *text = LLVMPrintValueToString (bits);
  const char *digits = strrchr (text, ' ') + 1;
  DsWord word = 0;
  DsValue value = ds_type_bits (type) <= DS_WORD_BITS
                          && ds_word_parse (digits, strlen (digits), ds_type_bits (type), &word)
                      ? constant_of (self, type, word)
                  : ds_type_is_integer (type) ? leaf_named (self, "Constant", type, "<%s>", digits)
                                              : DS_NO_VALUE;
  LLVMDisposeMessage (text);
  return value;
}

static DsValue
build_global (Builder *self, LLVMValueRef global, DsType type)
{
  /* Two globals never overlap, but an alias may be any of them. */
  if (LLVMIsAGlobalAlias (global))
    return VALUE_AT (value_get_members (self, LLVMAliasGetAliasee (global)), 0);
  g_autofree char *name = name_of (self, global);
  gboolean is_local = LLVMIsAGlobalVariable (global) && LLVMIsThreadLocal (global);
  return leaf_named (self, is_local ? "GlobalTLSAddress" : "GlobalAddress", type, "<ptr @%s> 0",
                     name);
}

static DsValue
build_lanes (Builder *self, LLVMValueRef constant, DsType type)
{
  g_autoptr (GArray) lanes = values_new ();
  for (guint i = 0; i < ds_type_lanes (type); i++)
    values_add (lanes,
                VALUE_AT (value_get_members (self, LLVMGetAggregateElement (constant, i)), 0));
  return node_typed (self, DS_OP_BUILD_VECTOR, type, &VALUE_AT (lanes, 0), lanes->len);
}

/* Returns: DS_NO_VALUE for one that a DAG cannot spell out. */
static DsValue
build_scalar (Builder *self, LLVMValueRef constant, DsType type)
{
  if (LLVMIsUndef (constant))
    return leaf_undef (self, type);
  if (type == DS_TYPE_UNTYPED)
    return DS_NO_VALUE;
  if (LLVMIsNull (constant))
    return constant_of (self, type, 0);
  if (ds_type_is_vector (type))
    return build_lanes (self, constant, type);
  if (LLVMIsAGlobalValue (constant))
    return build_global (self, constant, type);
  return LLVMIsAConstantInt (constant) || LLVMIsAConstantFP (constant)
             ? build_number (self, constant, type)
             : DS_NO_VALUE;
}

void
build_constant (Builder *self, LLVMValueRef constant)
{
  LLVMTypeRef type = LLVMTypeOf (constant);
  LLVMTypeKind kind = LLVMGetTypeKind (type);
  GArray *members = values_new ();
  if ((kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind) && !type_is_untyped (self, type))
    for (guint i = 0; LLVMGetAggregateElement (constant, i); i++)
      {
        const GArray *part = value_get_members (self, LLVMGetAggregateElement (constant, i));
        g_array_append_vals (members, part->data, part->len);
      }
  else
    {
      DsValue value = build_scalar (self, constant, type_convert (self, type));
      /* The number keeps different ones apart. */
      values_add (
          members,
          value.node
              ? value
              : leaf_named (self, LLVMIsABlockAddress (constant) ? "BlockAddress" : "ir.constant",
                            type_convert (self, type), "<%u>", g_hash_table_size (self->values)));
    }
  value_set_members (self, constant, members);
}

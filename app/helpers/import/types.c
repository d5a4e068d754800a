/* From the IR's types to the DAG's. */
#include "app/helpers/import/builder.h"

/* A larger struct or array is one Untyped value. */
#define MAX_MEMBERS 256
#define MAX_PARTS_SEEN 4096

static DsType
named (const char *name)
{
  return ds_type_parse (name, strlen (name));
}

static DsType
convert_scalar (const Builder *self, LLVMTypeRef type)
{
  switch (LLVMGetTypeKind (type))
    {
    case LLVMIntegerTypeKind:
      return ds_type_integer (LLVMGetIntTypeWidth (type));
    case LLVMPointerTypeKind:
      return ds_type_integer (
          8 * LLVMPointerSizeForAS (self->layout, LLVMGetPointerAddressSpace (type)));
    case LLVMHalfTypeKind:
      return named ("f16");
    case LLVMBFloatTypeKind:
      return named ("bf16");
    case LLVMFloatTypeKind:
      return DS_TYPE_F32;
    case LLVMDoubleTypeKind:
      return DS_TYPE_F64;
    case LLVMX86_FP80TypeKind:
      return named ("f80");
    case LLVMFP128TypeKind:
      return named ("f128");
    case LLVMPPC_FP128TypeKind:
      return named ("ppcf128");
    default:
      return DS_TYPE_NONE;
    }
}

DsType
type_convert (const Builder *self, LLVMTypeRef type)
{
  gboolean is_vector = LLVMGetTypeKind (type) == LLVMVectorTypeKind;
  DsType converted = convert_scalar (self, is_vector ? LLVMGetElementType (type) : type);
  if (converted && is_vector)
    converted = ds_type_vector (converted, LLVMGetVectorSize (type));
  return converted ? converted : DS_TYPE_UNTYPED;
}

DsType
type_of (const Builder *self, LLVMValueRef value)
{
  return type_convert (self, LLVMTypeOf (value));
}

/* @budget bounds the work on arrays of empty structs, which have no members to count. */
static gboolean
add_members (const Builder *self, LLVMTypeRef type, guint64 offset, GArray *members, guint *budget)
{
  LLVMTypeKind kind = LLVMGetTypeKind (type);
  if ((*budget)-- == 0 || (kind == LLVMStructTypeKind && !LLVMTypeIsSized (type)))
    return FALSE;
  if (kind == LLVMStructTypeKind)
    {
      for (guint i = 0; i < LLVMCountStructElementTypes (type); i++)
        {
          LLVMTypeRef field = LLVMStructGetTypeAtIndex (type, i);
          if (LLVMGetTypeKind (field) == LLVMScalableVectorTypeKind
              || !add_members (self, field, offset + LLVMOffsetOfElement (self->layout, type, i),
                               members, budget))
            return FALSE;
        }
      return TRUE;
    }
  if (kind == LLVMArrayTypeKind)
    {
      LLVMTypeRef element = LLVMGetElementType (type);
      for (guint64 i = 0; i < LLVMGetArrayLength2 (type); i++)
        if (!add_members (self, element,
                          offset + (i > 0 ? i * LLVMABISizeOfType (self->layout, element) : 0),
                          members, budget))
          return FALSE;
      return TRUE;
    }
  Member member = { type_convert (self, type), offset };
  g_array_append_val (members, member);
  return member.type != DS_TYPE_UNTYPED && members->len <= MAX_MEMBERS;
}

GArray *
type_list_members (const Builder *self, LLVMTypeRef type)
{
  GArray *members = g_array_new (FALSE, FALSE, sizeof (Member));
  guint budget = MAX_PARTS_SEEN;
  if (LLVMGetTypeKind (type) != LLVMVoidTypeKind && !add_members (self, type, 0, members, &budget))
    {
      g_array_set_size (members, 1);
      MEMBER_AT (members, 0) = (Member){ DS_TYPE_UNTYPED, 0 };
    }
  return members;
}

gboolean
type_is_untyped (const Builder *self, LLVMTypeRef type)
{
  g_autoptr (GArray) members = type_list_members (self, type);
  return members->len == 1 && MEMBER_AT (members, 0).type == DS_TYPE_UNTYPED;
}

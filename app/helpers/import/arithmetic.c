/* Arithmetic, casts, comparisons and selects. */
#include "app/helpers/import/builder.h"

static const DsOpcode plain_opcodes[] = {
  [LLVMAdd] = DS_OP_ADD,           [LLVMSub] = DS_OP_SUB,           [LLVMMul] = DS_OP_MUL,
  [LLVMUDiv] = DS_OP_UDIV,         [LLVMSDiv] = DS_OP_SDIV,         [LLVMURem] = DS_OP_UREM,
  [LLVMSRem] = DS_OP_SREM,         [LLVMAnd] = DS_OP_AND,           [LLVMOr] = DS_OP_OR,
  [LLVMXor] = DS_OP_XOR,           [LLVMShl] = DS_OP_SHL,           [LLVMLShr] = DS_OP_SRL,
  [LLVMAShr] = DS_OP_SRA,          [LLVMFAdd] = DS_OP_FADD,         [LLVMFSub] = DS_OP_FSUB,
  [LLVMFMul] = DS_OP_FMUL,         [LLVMFDiv] = DS_OP_FDIV,         [LLVMFRem] = DS_OP_FREM,
  [LLVMFNeg] = DS_OP_FNEG,         [LLVMTrunc] = DS_OP_TRUNCATE,    [LLVMZExt] = DS_OP_ZERO_EXTEND,
  [LLVMSExt] = DS_OP_SIGN_EXTEND,  [LLVMFPToUI] = DS_OP_FP_TO_UINT, [LLVMFPToSI] = DS_OP_FP_TO_SINT,
  [LLVMUIToFP] = DS_OP_UINT_TO_FP, [LLVMSIToFP] = DS_OP_SINT_TO_FP, [LLVMFPExt] = DS_OP_FP_EXTEND,
  [LLVMFPTrunc] = DS_OP_FP_ROUND,  [LLVMBitCast] = DS_OP_BITCAST,
};

/* From LLVMIntEQ on. The float predicates are in the DAG's order already. */
static const DsCondition integer_conditions[] = { DS_CC_EQ,  DS_CC_NE,  DS_CC_UGT, DS_CC_UGE,
                                                  DS_CC_ULT, DS_CC_ULE, DS_CC_GT,  DS_CC_GE,
                                                  DS_CC_LT,  DS_CC_LE };

static DsFlags
fast_math_flags (LLVMFastMathFlags math)
{
  return (math & LLVMFastMathNoNaNs ? DS_FLAG_NNAN : 0)
         | (math & LLVMFastMathNoInfs ? DS_FLAG_NINF : 0)
         | (math & LLVMFastMathNoSignedZeros ? DS_FLAG_NSZ : 0)
         | (math & LLVMFastMathAllowReciprocal ? DS_FLAG_ARCP : 0)
         | (math & LLVMFastMathAllowContract ? DS_FLAG_CONTRACT : 0)
         | (math & LLVMFastMathApproxFunc ? DS_FLAG_AFN : 0)
         | (math & LLVMFastMathAllowReassoc ? DS_FLAG_REASSOC : 0);
}

DsFlags
flags_of (LLVMValueRef user)
{
  if (!LLVMIsAInstruction (user))
    return 0;
  switch (LLVMGetInstructionOpcode (user))
    {
    case LLVMAdd:
    case LLVMSub:
    case LLVMMul:
    case LLVMShl:
      return (LLVMGetNUW (user) ? DS_FLAG_NUW : 0) | (LLVMGetNSW (user) ? DS_FLAG_NSW : 0);
    case LLVMUDiv:
    case LLVMSDiv:
    case LLVMLShr:
    case LLVMAShr:
      return LLVMGetExact (user) ? DS_FLAG_EXACT : 0;
    case LLVMOr:
      return LLVMGetIsDisjoint (user) ? DS_FLAG_DISJOINT : 0;
    case LLVMZExt:
    case LLVMUIToFP:
      return LLVMGetNNeg (user) ? DS_FLAG_NNEG : 0;
    default:
      return LLVMCanValueUseFastMathFlags (user) ? fast_math_flags (LLVMGetFastMathFlags (user))
                                                 : 0;
    }
}

static DsValue
build_binary (Builder *self, LLVMValueRef user, DsOpcode op)
{
  DsValue a = operand_get (self, user, 0);
  DsValue b = operand_get (self, user, 1);
  if (op == DS_OP_SHL || op == DS_OP_SRL || op == DS_OP_SRA)
    b = node_resize (self, DS_OP_ZERO_EXTEND,
                     ds_target_get_shift_type (self->target, ds_value_type (a)), b);
  return node_binary (self, op, flags_of (user), a, b);
}

static DsValue
build_unary (Builder *self, LLVMValueRef user, DsOpcode op)
{
  DsType type = type_of (self, user);
  DsValue a = operand_get (self, user, 0);
  DsFlags flags = flags_of (user);
  if (op == DS_OP_FP_ROUND)
    return node_typed (self, op, type,
                       VALUES (a, leaf_valued (self, DS_OP_TARGET_CONSTANT, self->pointer, 0)));
  if (op == DS_OP_ZERO_EXTEND && flags && self->convention->prefers_sign_extension
      && ds_value_type (a) == DS_TYPE_I32 && type == DS_TYPE_I64)
    return node_typed (self, DS_OP_SIGN_EXTEND, type, &a, 1);
  return op == DS_OP_BITCAST && ds_value_type (a) == type
             ? a
             : node_make (self, ds_form_get (op, type), flags, &a, 1);
}

static DsValue
build_comparison (Builder *self, LLVMValueRef user, LLVMOpcode opcode)
{
  DsFlags flags = flags_of (user);
  DsCondition code = opcode == LLVMICmp
                         ? integer_conditions[LLVMGetICmpPredicate (user) - LLVMIntEQ]
                         : (DsCondition) LLVMGetFCmpPredicate (user);
  DsValue a = operand_get (self, user, 0);
  DsValue b = operand_get (self, user, 1);
  if (code == DS_CC_FALSE || code == DS_CC_TRUE)
    return constant_of (self, type_of (self, user), code == DS_CC_TRUE);
  /* With no NaNs, only the outcomes less, equal and greater are left. */
  if ((flags & DS_FLAG_NNAN) && code != DS_CC_O && code != DS_CC_UO)
    code = (DsCondition) (DS_CC_FALSE2 | (code & DS_CC_O));
  return node_setcc (self, flags, a, b, code);
}

static gboolean
has_only_selects (LLVMValueRef condition)
{
  for (LLVMUseRef use = LLVMGetFirstUse (condition); use; use = LLVMGetNextUse (use))
    if (!LLVMIsASelectInst (LLVMGetUser (use)))
      return FALSE;
  return TRUE;
}

/* Returns: the opcode for "a < b ? a : b" and its kin, or DS_OP_UNKNOWN. */
static DsOpcode
match_min_max (DsValue condition, DsValue yes, DsValue no)
{
  if (ds_value_op (condition) != DS_OP_SETCC || !ds_type_is_integer (ds_value_type (yes)))
    return DS_OP_UNKNOWN;
  DsValue a = ds_value_operand (condition, 0);
  DsValue b = ds_value_operand (condition, 1);
  DsCondition code = ds_value_get_condition (ds_value_operand (condition, 2));
  if (ds_value_equal (a, no) && ds_value_equal (b, yes))
    code = ds_condition_swap (code);
  else if (!ds_value_equal (a, yes) || !ds_value_equal (b, no))
    return DS_OP_UNKNOWN;
  return code == DS_CC_LT || code == DS_CC_LE     ? DS_OP_SMIN
         : code == DS_CC_GT || code == DS_CC_GE   ? DS_OP_SMAX
         : code == DS_CC_ULT || code == DS_CC_ULE ? DS_OP_UMIN
         : code == DS_CC_UGT || code == DS_CC_UGE ? DS_OP_UMAX
                                                  : DS_OP_UNKNOWN;
}

static DsValue
select_member (Builder *self, LLVMValueRef user, DsValue condition, DsValue yes, DsValue no)
{
  DsType type = ds_value_type (yes);
  DsType legal = type;
  DsOpcode op = match_min_max (condition, yes, no);
  parts_count (self, type, 0, &legal);
  if (op != DS_OP_UNKNOWN && ds_target_supports (self->target, op, legal)
      && has_only_selects (LLVMGetOperand (user, 0)))
    return node_binary (self, op, 0, yes, no);
  op = ds_type_is_vector (ds_value_type (condition)) ? DS_OP_VSELECT : DS_OP_SELECT;
  return node_make (self, ds_form_get (op, type), flags_of (user), VALUES (condition, yes, no));
}

/* select and freeze also take structs. */
static void
build_each_member (Builder *self, LLVMValueRef user, LLVMOpcode opcode)
{
  DsValue condition = opcode == LLVMSelect ? operand_get (self, user, 0) : DS_NO_VALUE;
  const GArray *first = value_get_members (self, LLVMGetOperand (user, opcode == LLVMSelect));
  const GArray *second =
      opcode == LLVMSelect ? value_get_members (self, LLVMGetOperand (user, 2)) : NULL;
  GArray *members = values_new ();
  for (guint i = 0; i < first->len; i++)
    {
      DsValue member = VALUE_AT (first, i);
      values_add (members,
                  second ? select_member (self, user, condition, member, VALUE_AT (second, i))
                         : node_typed (self, DS_OP_FREEZE, ds_value_type (member), &member, 1));
    }
  value_set_members (self, user, members);
}

gboolean
build_arithmetic (Builder *self, LLVMValueRef user, LLVMOpcode opcode)
{
  DsOpcode op = opcode < G_N_ELEMENTS (plain_opcodes) ? plain_opcodes[opcode] : DS_OP_UNKNOWN;
  if (op != DS_OP_UNKNOWN)
    value_set (self, user,
               LLVMGetNumOperands (user) == 2 ? build_binary (self, user, op)
                                              : build_unary (self, user, op));
  else if (opcode == LLVMPtrToInt || opcode == LLVMIntToPtr)
    value_set (
        self, user,
        node_resize (self, DS_OP_ZERO_EXTEND, type_of (self, user), operand_get (self, user, 0)));
  else if (opcode == LLVMICmp || opcode == LLVMFCmp)
    value_set (self, user, build_comparison (self, user, opcode));
  else if (opcode == LLVMSelect || opcode == LLVMFreeze)
    build_each_member (self, user, opcode);
  else
    return FALSE;
  return TRUE;
}

/* Folds an extension into the load below it, and keeps the load's other users right. */
#include "core/combine/structural/memory/memory.h"

#define MAX_SPLITS 16

static DsExtension
get_extension (const DsNode *cast)
{
  return cast->op == DS_OP_SIGN_EXTEND   ? DS_EXTENSION_SIGN
         : cast->op == DS_OP_ZERO_EXTEND ? DS_EXTENSION_ZERO
                                         : DS_EXTENSION_ANY;
}

static DsOpcode
get_cast (DsExtension extension)
{
  return extension == DS_EXTENSION_SIGN ? DS_OP_SIGN_EXTEND : DS_OP_ZERO_EXTEND;
}

static gboolean
is_signed_comparison (const DsNode *node)
{
  DsCondition code =
      node->op == DS_OP_SETCC ? ds_value_get_condition (ds_node_operand (node, 2)) : DS_CC_INVALID;
  return code >= DS_CC_GT && code <= DS_CC_LE;
}

static gboolean
compares_with_constant (const DsUse *use)
{
  return use->user->op == DS_OP_SETCC && use->user->n_operands == 3
         && ds_value_get_constant (ds_node_operand (use->user, !ds_use_index (use)), NULL);
}

static gboolean
has_user (const DsNode *node, gboolean (*test) (const DsNode *user))
{
  DS_FOR_EACH_USE (use, node)
    if (use->value.result == 0 && test (use->user))
      return TRUE;
  return FALSE;
}

static gboolean
leaves_block (const DsNode *user)
{
  return user->op == DS_OP_COPY_TO_REG;
}

/* A load that is to give @type, for the sake of its user @user. */
typedef struct
{
  const DsNode *load;
  const DsNode *user;
  DsExtension extension;
  DsType type;
} Widening;

/* ExtendUsesToFormExtLoad: each other user must take the wide value, or its low bits for free. */
static gboolean
check_other_users (DsPlan *plan, const Widening *self)
{
  const DsNode *load = self->load;
  gboolean widens_comparison = FALSE;
  DS_FOR_EACH_USE (use, load)
    {
      const DsNode *user = use->user;
      if (use->value.result != 0 || user == self->user)
        continue;
      if (user->op == DS_OP_SETCC && self->extension != DS_EXTENSION_ANY)
        {
          REQUIRE_OF (user, self->extension == DS_EXTENSION_SIGN || !is_signed_comparison (user),
                      "t%u compares the loaded value as a signed number, and zeros on top would "
                      "lose its sign",
                      user->id);
          REQUIRE_OF (user, compares_with_constant (use),
                      "t%u compares the loaded value with one that would need extending too",
                      user->id);
          widens_comparison = TRUE;
        }
      else
        REQUIRE_OF (user,
                    ds_target_is_truncate_free (plan->target, self->type, ds_node_type (load)),
                    "t%u needs the narrow value, and truncating %s to %s is not free", user->id,
                    ds_type_name (self->type), ds_type_name (ds_node_type (load)));
    }
  REQUIRE (widens_comparison || !has_user (load, leaves_block)
               || !has_user (self->user, leaves_block),
           "both the narrow and the wide value leave the block, so nothing would be saved");
  return TRUE;
}

/* Returns: the wide value. Comparisons move to it, and other users to its low bits. */
static DsValue
widen (DsPlan *plan, const Widening *self)
{
  const DsNode *wide = ds_access_reload (plan, self->load, self->extension, self->type);
  DS_FOR_EACH_USE (use, self->load)
    if (use->value.result == 0 && self->extension != DS_EXTENSION_ANY
        && compares_with_constant (use))
      {
        DsValue sides[2];
        guint own = ds_use_index (use) != 0;
        sides[own] = ds_node_value (wide, 0);
        sides[!own] = ds_plan_unary (plan, get_cast (self->extension), self->type,
                                     ds_node_operand (use->user, !own));
        ds_plan_become (plan, use->user,
                        ds_plan_setcc (plan, ds_node_type (use->user), sides[0], sides[1],
                                       ds_value_get_condition (ds_node_operand (use->user, 2))));
      }
  ds_access_pass_users (plan, self->load, wide);
  return ds_node_value (wide, 0);
}

/* Early, the legalizer can still take a plain scalar one apart again. */
static gboolean
check_target (DsPlan *plan, const Widening *self)
{
  if (!plan->late && !ds_type_is_vector (self->type) && ds_access_is_simple (self->load))
    return TRUE;
  return ds_require_extending_load (plan, self->extension, self->type,
                                    ds_node_memory_type (self->load));
}

static gboolean
check_vector (DsPlan *plan, DsType type)
{
  REQUIRE (!ds_type_is_vector (type)
               || ds_target_prefers (plan->target, DS_PREF_VECTOR_EXTENDING_LOADS),
           "the target would rather extend a vector in a register");
  return TRUE;
}

static gboolean
fold_extension (DsPlan *plan, const DsNode *node)
{
  Widening self = { ds_access_get_whole_load (ds_node_operand (node, 0)), node,
                    get_extension (node), ds_node_type (node) };
  if (!self.load)
    return FALSE;
  if (self.extension == DS_EXTENSION_ANY && ds_type_is_vector (self.type)
      && ds_access_can_extend (plan, DS_EXTENSION_ZERO, self.type, ds_node_type (self.load)))
    self.extension = DS_EXTENSION_ZERO;
  if (node->op == DS_OP_ZERO_EXTEND && node->flags & DS_FLAG_NNEG
      && has_user (self.load, is_signed_comparison))
    self.extension = DS_EXTENSION_SIGN;
  if (self.extension == DS_EXTENSION_ANY
          ? !ds_require_extending_load (plan, self.extension, self.type, ds_node_type (self.load))
          : !check_target (plan, &self))
    return FALSE;
  return check_vector (plan, self.type) && check_other_users (plan, &self)
         && ds_plan_become (plan, node, widen (plan, &self));
}

/* Whether the high bits that @load gives may be made by @extension. */
static gboolean
check_agrees (DsPlan *plan, const DsNode *load, DsExtension extension)
{
  DsExtension own = ds_access_memory (load)->extension;
  REQUIRE_OF (load, own <= DS_EXTENSION_ANY || own == extension,
              "t%u already fills its high bits in another way", load->id);
  return TRUE;
}

static gboolean
extend_further (DsPlan *plan, const DsNode *node)
{
  Widening self = { ds_access_get_load (ds_node_operand (node, 0)), node, get_extension (node),
                    ds_node_type (node) };
  if (!self.load || ds_access_is_whole (self.load))
    return FALSE;
  if (self.extension == DS_EXTENSION_ANY)
    self.extension = ds_access_memory (self.load)->extension;
  return check_agrees (plan, self.load, self.extension)
         && ds_require_one_use (plan, ds_node_operand (node, 0)) && check_target (plan, &self)
         && ds_plan_become (plan, node, widen (plan, &self));
}

static gboolean
is_logic_with_constant (const DsNode *node)
{
  return (node->op == DS_OP_AND || node->op == DS_OP_OR || node->op == DS_OP_XOR)
         && ds_value_get_constant (ds_node_operand (node, 1), NULL);
}

/* The guards of a load that is widened from under other operations. */
static gboolean
check_buried (DsPlan *plan, const Widening *self, const DsNode *logic)
{
  REQUIRE (self->extension == DS_EXTENSION_SIGN
               || !ds_target_is_zero_extend_free (plan->target, ds_node_type (logic), self->type),
           "this zero extension is free anyway");
  REQUIRE (ds_target_is_legal (plan->target, logic->op, self->type), "the target has no %s of %s",
           logic->form->name, ds_type_name (self->type));
  return check_agrees (plan, self->load, self->extension)
         && ds_require_extending_load (plan, self->extension, self->type,
                                       ds_node_memory_type (self->load))
         && check_other_users (plan, self);
}

static DsValue
redo_logic (DsPlan *plan, const Widening *self, const DsNode *logic, DsValue wide)
{
  return ds_plan_binary (
      plan, logic->op, wide,
      ds_plan_unary (plan, get_cast (self->extension), self->type, ds_node_operand (logic, 1)));
}

/* Such a mask makes a narrower load by itself. */
static gboolean
is_load_mask (const DsNode *logic, const DsNode *load)
{
  DsWord mask = ds_node_operand (logic, 1).node->form->value;
  return logic->op == DS_OP_AND && ds_word_is_low_mask (mask)
         && ds_access_is_round (ds_word_length (mask))
         && ds_word_length (mask) <= ds_access_bits (load);
}

static gboolean
extend_through_logic (DsPlan *plan, const DsNode *node)
{
  const DsNode *logic = ds_node_operand (node, 0).node;
  if (plan->late || !is_logic_with_constant (logic))
    return FALSE;
  Widening self = { ds_access_get_load (ds_node_operand (logic, 0)), logic, get_extension (node),
                    ds_node_type (node) };
  if (!self.load
      || (node->op == DS_OP_ZERO_EXTEND && is_load_mask (logic, self.load)
          && !ds_require_one_use (plan, ds_node_value (logic, 0)))
      || !check_buried (plan, &self, logic))
    return FALSE;
  DsValue wide = redo_logic (plan, &self, logic, widen (plan, &self));
  if (!ds_node_has_one_use (logic))
    ds_plan_become (plan, logic, ds_plan_unary (plan, DS_OP_TRUNCATE, ds_node_type (logic), wide));
  return ds_plan_become (plan, node, wide);
}

static gboolean
extend_through_shift (DsPlan *plan, const DsNode *node)
{
  const DsNode *logic = ds_node_operand (node, 0).node;
  const DsNode *shift = is_logic_with_constant (logic) ? ds_node_operand (logic, 0).node : NULL;
  if (!shift || (shift->op != DS_OP_SHL && shift->op != DS_OP_SRL)
      || !ds_value_get_constant (ds_node_operand (shift, 1), NULL))
    return FALSE;
  Widening self = { ds_access_get_load (ds_node_operand (shift, 0)), shift, DS_EXTENSION_ZERO,
                    ds_node_type (node) };
  if (!self.load)
    return FALSE;
  REQUIRE (shift->op == DS_OP_SRL || logic->op == DS_OP_AND,
           "a wider shl keeps bits that the narrow one drops, and only an and would clear them");
  if (!ds_require_one_use (plan, ds_node_value (logic, 0))
      || !ds_require_one_use (plan, ds_node_value (shift, 0)) || !check_buried (plan, &self, logic))
    return FALSE;
  DsValue shifted =
      ds_plan_binary (plan, shift->op, widen (plan, &self), ds_node_operand (shift, 1));
  return ds_plan_become (plan, node, redo_logic (plan, &self, logic, shifted));
}

/* Returns: the most lanes, short of all, that the target extends in one load, or 0. */
static guint
find_split (const DsPlan *plan, DsExtension extension, DsType to, DsType from)
{
  for (guint lanes = ds_type_lanes (to) / 2; lanes >= 1 && lanes * MAX_SPLITS >= ds_type_lanes (to);
       lanes /= 2)
    if (ds_access_can_extend (plan, extension, ds_type_vector (to, lanes),
                              ds_type_vector (from, lanes)))
      return lanes;
  return 0;
}

static gboolean
split_extending_load (DsPlan *plan, const DsNode *node)
{
  const DsNode *load = ds_access_get_whole_load (ds_node_operand (node, 0));
  DsType type = ds_node_type (node);
  if (!load || plan->late || !ds_type_is_vector (type)
      || !ds_word_is_power_of_2 (ds_type_lanes (type))
      || ds_type_lane_bits (ds_node_type (load)) % 8)
    return FALSE;
  if (!ds_require_one_use (plan, ds_node_value (load, 0)) || !ds_require_simple (plan, load)
      || !check_vector (plan, type))
    return FALSE;
  guint lanes = find_split (plan, get_extension (node), type, ds_node_type (load));
  REQUIRE (lanes > 0, "the target has no extending load for any part of %s", ds_type_name (type));

  DsValue values[MAX_SPLITS];
  DsValue chains[MAX_SPLITS];
  DsType part = ds_type_vector (ds_node_type (load), lanes);
  guint count = ds_type_lanes (type) / lanes;
  for (guint i = 0; i < count; i++)
    {
      values[i] =
          ds_node_value (ds_access_load_part (plan, load, i * ds_type_bytes (part), part,
                                              get_extension (node), ds_type_vector (type, lanes)),
                         0);
      chains[i] = ds_node_value (values[i].node, 1);
    }
  ds_plan_become (plan, node,
                  ds_plan_node (plan, ds_form_get (DS_OP_CONCAT_VECTORS, type), 0, values, count));
  return ds_plan_replace (plan, ds_node_value (load, 1),
                          ds_plan_token_factor (plan, chains, count));
}

static gboolean
fold_float_extension (DsPlan *plan, const DsNode *node)
{
  const DsNode *load = ds_access_get_whole_load (ds_node_operand (node, 0));
  if (!load || !ds_require_one_use (plan, ds_node_value (load, 0))
      || !ds_require_extending_load (plan, DS_EXTENSION_ANY, ds_node_type (node),
                                     ds_node_type (load)))
    return FALSE;
  const DsNode *wide = ds_access_reload (plan, load, DS_EXTENSION_ANY, ds_node_type (node));
  ds_plan_become (plan, node, ds_node_value (wide, 0));
  return ds_access_pass_chain (plan, load, wide);
}

static const DsCombine combines[] = {
  { "fold-extension-into-load",
    "The load extends its value as it reads it, so the extension needs no node of its own.",
    "tryToFoldExtOfLoad ExtendSetCCUses visitZERO_EXTEND visitSIGN_EXTEND visitANY_EXTEND",
    "zero_extend sign_extend any_extend", fold_extension, DS_ORDER_INTO_LOAD },
  { "split-extending-load",
    "A vector that is too wide to extend in one load is loaded and extended in parts.",
    "CombineExtLoad", "zero_extend sign_extend any_extend", split_extending_load,
    DS_ORDER_INTO_LOAD },
  { "extend-load-further", "A load that already extends can extend all the way.",
    "tryToFoldExtOfExtload visitANY_EXTEND", "zero_extend sign_extend any_extend", extend_further,
    DS_ORDER_INTO_LOAD },
  { "extend-load-through-logic",
    "The logic is done on the wide value, so that the load can do the extension.",
    "visitZERO_EXTEND visitSIGN_EXTEND ExtendSetCCUses", "zero_extend sign_extend",
    extend_through_logic, DS_ORDER_INTO_LOAD },
  { "extend-load-through-shift",
    "The shift and the logic are done on the wide value, so that the load can do the extension.",
    "CombineZExtLogicopShiftLoad", "zero_extend", extend_through_shift, DS_ORDER_INTO_LOAD },
  { "fold-fp-extend-into-load", "The load widens the float as it reads it.", "visitFP_EXTEND",
    "fp_extend", fold_float_extension, DS_ORDER_DEFAULT },
};

DS_DEFINE_FAMILY (extending_loads, "memory/extending-loads", "Extending loads");

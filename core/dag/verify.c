#include "core/dag/verify.h"

#include "core/base/error.h"

/* Returns: NULL if @type suits @letter of a signature, else what it should have been.
 * @own and @other hold the types that the node's letters have stood for so far. */
static const char *
check_letter (char letter, DsType type, DsType *own, DsType *other)
{
  DsType *same = letter == 'x'                                     ? other
                 : letter == 'i' || letter == 'f' || letter == 't' ? own
                                                                   : NULL;
  if (same && *same)
    return *same == type ? NULL : ds_type_name (*same);
  if (same)
    *same = type;
  switch (letter)
    {
    case 'i':
    case 'I':
      return ds_type_is_integer (type) ? NULL : "an integer";
    case 'f':
    case 'F':
      return ds_type_is_float (type) ? NULL : "a float";
    case 'n':
      return ds_type_is_scalar_integer (type) ? NULL : "a scalar integer";
    case 'v':
      return ds_type_is_vector (type) ? NULL : "a vector";
    case 'c':
      return type == DS_TYPE_CHAIN ? NULL : "a chain";
    default:
      return NULL;
    }
}

static gboolean
check_count (const DsNode *node, const char *letters, guint count, const char *verb,
             const char *noun, GError **error)
{
  guint needed = strcspn (letters, "*=");
  gboolean open = letters[needed] == '*';
  if (open ? count >= needed : count == needed)
    return TRUE;
  return ds_fail (error, "%s %s %s%u %s%s, not %u", node->form->name, verb, open ? "at least " : "",
                  needed, noun, needed == 1 ? "" : "s", count);
}

static gboolean
check_signature (const DsNode *node, GError **error)
{
  const char *results = ds_opcode_get_info (node->op)->signature;
  const char *operands = strchr (results, '=') + 1;
  if (!check_count (node, results, node->form->n_types, "has", "result", error)
      || !check_count (node, operands, node->n_operands, "takes", "operand", error))
    return FALSE;

  DsType own = DS_TYPE_NONE;
  DsType other = DS_TYPE_NONE;
  for (guint i = 0; g_ascii_isalpha (results[i]); i++)
    {
      const char *wanted = check_letter (results[i], node->form->types[i], &own, &other);
      if (wanted)
        return ds_fail (error, "result %u of %s must be %s, not %s", i, node->form->name, wanted,
                        ds_type_name (node->form->types[i]));
    }
  for (guint i = 0; g_ascii_isalpha (operands[i]); i++)
    {
      DsValue operand = ds_node_operand (node, i);
      const char *wanted = check_letter (operands[i], ds_value_type (operand), &own, &other);
      if (operands[i] == 'k' && ds_value_op (operand) != DS_OP_CONDITION)
        wanted = "a condition code such as seteq:ch";
      if (operands[i] == 'y' && ds_value_op (operand) != DS_OP_VALUE_TYPE)
        wanted = "a type such as ValueType:ch:i8";
      if (wanted)
        return ds_fail (error, "operand %u of %s must be %s, not %s", i, node->form->name, wanted,
                        ds_type_name (ds_value_type (operand)));
      if (operands[i] == 'c' && ds_node_is_leaf (operand.node) && !ds_value_is_undef (operand))
        return ds_fail (error, "operand %u of %s must be a chain, not %s", i, node->form->name,
                        operand.node->form->name);
    }
  return TRUE;
}

static DsType
operand_type (const DsNode *node, guint index)
{
  return ds_value_type (ds_node_operand (node, index));
}

static gboolean
same_shape (DsType a, DsType b)
{
  return ds_type_with_element (a, DS_TYPE_I1) == ds_type_with_element (b, DS_TYPE_I1);
}

/* An integer scalar may be wider than the lane that it stands for. */
static gboolean
suits_lane (DsType scalar, DsType vector)
{
  return scalar == ds_type_element (vector)
         || (ds_type_is_scalar_integer (scalar) && ds_type_is_integer (vector)
             && ds_type_bits (scalar) > ds_type_lane_bits (vector));
}

static gboolean
is_part_of (DsType part, DsType whole, DsValue index)
{
  DsWord first = 0;
  if (ds_type_element (part) != ds_type_element (whole) || !ds_type_is_vector (whole))
    return FALSE;
  ds_value_get_constant (index, &first);
  return ds_type_is_scalable (whole)
         || (first < ds_type_lanes (whole)
             && first + ds_type_lanes (part) <= ds_type_lanes (whole));
}

/* The find_*_fault() functions return what a node of the right signature still lacks, or NULL. */

static const char *
find_lane_fault (const DsNode *node)
{
  DsType type = ds_node_type (node);
  const char *letters = strchr (ds_opcode_get_info (node->op)->signature, '=') + 1;
  for (guint i = 0; i < node->n_operands; i++)
    if (!same_shape (type, operand_type (node, i)) && operand_type (node, i) != DS_TYPE_CHAIN
        && letters[MIN (i, strlen (letters))] != 'n')
      return "needs operands with as many lanes as its result";
  return same_shape (type, node->form->types[node->form->n_types - 1])
             ? NULL
             : "needs results with as many lanes as each other";
}

static const char *
find_memory_fault (const DsNode *node)
{
  const DsMemory *memory = node->form->memory;
  DsType value = memory->is_store ? operand_type (node, 1) : ds_node_type (node);
  guint n_results = 1 + !memory->is_store + (memory->indexing != DS_INDEXING_NONE);
  if (node->form->n_types != n_results || node->form->types[n_results - 1] != DS_TYPE_CHAIN)
    return memory->indexing   ? "is indexed, so its results must end with a pointer and a chain"
           : memory->is_store ? "must have just a chain as its result"
                              : "must have a value and a chain as its results";
  if (ds_type_is_token (value))
    return "cannot keep a chain or glue in memory";
  if (memory->indexing
      && node->form->types[n_results - 2] != ds_value_type (ds_node_pointer (node)))
    return "is indexed, so it must give a pointer of the type that it takes";
  if (memory->narrow_type
      && (!same_shape (value, memory->narrow_type)
          || ds_type_is_integer (value) != ds_type_is_integer (memory->narrow_type)
          || ds_type_bits (memory->narrow_type) > ds_type_bits (value)
          || ds_type_bits (memory->narrow_type) == 0))
    return "needs a memory type that is narrower than its value, and of the same kind";
  for (guint i = 2; i < node->n_operands; i++)
    if (ds_type_is_vector (operand_type (node, i))
        && ds_type_lanes (operand_type (node, i)) < ds_type_lanes (value))
      return "needs a mask and indices for each of its lanes";
  return NULL;
}

static const char *
find_vector_fault (const DsNode *node)
{
  DsType type = ds_node_type (node);
  DsType first = operand_type (node, 0);
  switch (node->op)
    {
    case DS_OP_BUILD_VECTOR:
    case DS_OP_CONCAT_VECTORS:
      for (guint i = 1; i < node->n_operands; i++)
        if (operand_type (node, i) != first)
          return "needs operands of one type";
      if (node->n_operands * ds_type_lanes (first) != ds_type_lanes (type))
        return "needs operands that fill its lanes exactly";
      return suits_lane (node->op == DS_OP_BUILD_VECTOR ? first : ds_type_element (first), type)
                 ? NULL
                 : "needs operands of its lane type";
    case DS_OP_SPLAT_VECTOR:
    case DS_OP_SCALAR_TO_VECTOR:
      return suits_lane (first, type) ? NULL : "needs an operand of its lane type";
    case DS_OP_INSERT_VECTOR_ELT:
      return ds_type_is_vector (type) && suits_lane (operand_type (node, 1), type)
                 ? NULL
                 : "needs a vector and a value of its lane type";
    case DS_OP_EXTRACT_VECTOR_ELT:
      return suits_lane (type, first) ? NULL : "must give its vector's lane type";
    case DS_OP_INSERT_SUBVECTOR:
      return is_part_of (operand_type (node, 1), type, ds_node_operand (node, 2))
                 ? NULL
                 : "needs a run of lanes that lies inside its vector";
    case DS_OP_EXTRACT_SUBVECTOR:
      return is_part_of (type, first, ds_node_operand (node, 1))
                 ? NULL
                 : "needs a run of lanes that lies inside its vector";
    case DS_OP_ZERO_EXTEND_VECTOR_INREG:
    case DS_OP_SIGN_EXTEND_VECTOR_INREG:
    case DS_OP_ANY_EXTEND_VECTOR_INREG:
      return ds_type_is_integer (type) && ds_type_is_integer (first)
                     && ds_type_lanes (type) <= ds_type_lanes (first)
                     && ds_type_lane_bits (type) > ds_type_lane_bits (first)
                 ? NULL
                 : "must give fewer and wider integer lanes";
    default:
      return NULL;
    }
}

static const char *
find_in_register_fault (const DsNode *node)
{
  DsType type = ds_node_type (node);
  DsType narrow = ds_value_get_named_type (ds_node_operand (node, 1));
  return ds_type_kind (narrow) == ds_type_kind (type)
                 && ds_type_lane_bits (narrow) <= ds_type_lane_bits (type)
             ? NULL
             : "needs a narrower type of the same kind";
}

static const char *
find_bundle_fault (const DsNode *node)
{
  gboolean merges = node->op == DS_OP_MERGE_VALUES;
  if (merges && node->n_operands != node->form->n_types)
    return "needs one operand for each result";
  for (guint i = 0; i < node->n_operands; i++)
    if (operand_type (node, i) != node->form->types[merges ? i : 0])
      return merges ? "needs operands of its results' types" : "takes only chains";
  return NULL;
}

static const char *
find_fault (const DsNode *node)
{
  if (node->n_operands == 0)
    return NULL;
  if (node->form->memory)
    return find_memory_fault (node);
  if (ds_opcode_is (node->op, DS_TRAIT_LANEWISE) && find_lane_fault (node))
    return find_lane_fault (node);

  guint bits = ds_type_bits (ds_node_type (node));
  guint from = ds_type_bits (operand_type (node, 0));
  switch (node->op)
    {
    case DS_OP_TOKEN_FACTOR:
    case DS_OP_MERGE_VALUES:
      return find_bundle_fault (node);
    case DS_OP_ZERO_EXTEND:
    case DS_OP_SIGN_EXTEND:
    case DS_OP_ANY_EXTEND:
    case DS_OP_FP_EXTEND:
      return bits > from ? NULL : "must give a wider type than it takes";
    case DS_OP_TRUNCATE:
    case DS_OP_FP_ROUND:
      return bits < from ? NULL : "must give a narrower type than it takes";
    case DS_OP_BITCAST:
      return bits == from || bits == 0 || from == 0 ? NULL : "must give as many bits as it takes";
    case DS_OP_BUILD_PAIR:
      return bits == 2 * from ? NULL : "must give twice the bits of each operand";
    case DS_OP_EXTRACT_ELEMENT:
      return bits > 0 && from > bits && from % bits == 0 ? NULL
                                                         : "must give an equal part of its operand";
    case DS_OP_BSWAP:
      return ds_type_lane_bits (ds_node_type (node)) % 8 == 0 ? NULL
                                                              : "needs a whole number of bytes";
    case DS_OP_SELECT:
      return ds_type_is_vector (operand_type (node, 0))
                 ? "needs a scalar condition; vselect takes a vector"
                 : NULL;
    case DS_OP_ASSERT_ZEXT:
    case DS_OP_ASSERT_SEXT:
    case DS_OP_SIGN_EXTEND_INREG:
    case DS_OP_FP_ROUND_INREG:
      return find_in_register_fault (node);
    default:
      return find_vector_fault (node);
    }
}

static gboolean
check_node (const DsNode *node, GError **error)
{
  for (guint i = 0; i < node->n_operands; i++)
    {
      DsValue operand = ds_node_operand (node, i);
      if (operand.result >= operand.node->form->n_types)
        return ds_fail (error, "t%u has no result %u", operand.node->id, operand.result);
      if (operand.node->id != DS_NO_ID || operand.node->n_operands > 0)
        continue;
      if (operand.result > 0)
        return ds_fail (error, "%s has no operands, so only its first result can be used",
                        operand.node->form->name);
      if (!check_signature (operand.node, error))
        return FALSE;
    }
  if (!check_signature (node, error))
    return FALSE;
  const char *fault = find_fault (node);
  return !fault || ds_fail (error, "%s %s", node->form->name, fault);
}

gboolean
ds_node_verify (const DsNode *node, GError **error)
{
  if (check_node (node, error))
    return TRUE;
  if (node->id != DS_NO_ID)
    g_prefix_error (error, "t%u: ", node->id);
  return FALSE;
}

/* Returns: (nullable): the first node at fault. */
static const DsNode *
find_culprit (const DsDag *dag, GError **error)
{
  g_autoptr (GPtrArray) order = ds_dag_sort (dag, FALSE);
  g_autofree guint8 *done = g_new0 (guint8, ds_dag_get_capacity (dag));
  for (guint i = 0; i < order->len; i++)
    {
      const DsNode *node = order->pdata[i];
      for (guint k = 0; k < node->n_operands; k++)
        {
          const DsNode *operand = ds_node_operand (node, k).node;
          if (operand->id != DS_NO_ID && !done[operand->index])
            {
              ds_fail (error, "t%u is in a cycle: it uses t%u, which depends on it", node->id,
                       operand->id);
              return node;
            }
        }
      if (!ds_node_verify (node, error))
        return node;
      done[node->index] = TRUE;
    }
  return NULL;
}

gboolean
ds_dag_verify (const DsDag *dag, const DsNode **culprit, GError **error)
{
  const DsNode *found = find_culprit (dag, error);
  if (culprit)
    *culprit = found;
  return !found && (ds_dag_get_root (dag) || ds_fail (error, "the DAG has no root"));
}

/* A counterexample may rest only on what is known. So a machine that doubts puts a guess, which
 * stays a symbol, in place of each value that LLVM may know better than the DAG shows. */
#include "core/check/run/machine.h"

#include <math.h>

/* How far above a change a fold reads a float constant, and reorders arithmetic. */
#define CONSTANT_DEPTH 2
#define ARITHMETIC_DEPTH 3

const char *
ds_machine_explain (DsMachine *self, const char *format, ...)
{
  if (!self->setup.doubts)
    return NULL;
  va_list arguments;
  va_start (arguments, format);
  char *reason = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (self->storage, reason);
  return reason;
}

char *
ds_node_blame (const DsNode *node)
{
  if (node->op == DS_OP_PLACEHOLDER)
    return g_strdup_printf ("it rests on t%u, which the input never shows", node->id);
  DsType type = DS_TYPE_NONE;
  for (guint i = 0; ds_opcode_has_meaning (node->op) && i <= node->n_operands; i++)
    {
      DsType other =
          i < node->n_operands ? ds_value_type (ds_node_operand (node, i)) : ds_node_type (node);
      if (!ds_datum_supports (other) || (ds_type_is_float (other) && !ds_float_has_meaning (other)))
        type = other;
    }
  return g_strdup_printf ("it rests on t%u, a %s%s%s, which dagscope cannot interpret", node->id,
                          node->form->name, type ? " of " : "", type ? ds_type_name (type) : "");
}

const char *
ds_machine_blame (DsMachine *self, const DsNode *node)
{
  g_autofree char *reason = self->setup.doubts ? ds_node_blame (node) : NULL;
  return ds_machine_explain (self, "%s", reason);
}

DsBits
ds_machine_guess (DsMachine *self, guint64 key, guint width, const DsBits *arguments,
                  guint n_arguments, const char *reason)
{
  return ds_machine_draw (self, &(DsSymbol){ key, DS_SYMBOL_OPAQUE, width, reason }, arguments,
                          n_arguments);
}

/* Where the guess is not left open it changes nothing, so that a counterexample shows true values.
 */
static void
guess_datum (DsMachine *self, guint64 key, DsDatum *datum, const char *reason)
{
  for (guint i = 0; i < ds_machine_count_lanes (datum->type); i++)
    {
      DsBits *bits = &datum->lanes[i].bits;
      DsBits error = ds_machine_guess (self, ~ds_key_mix (key, i), bits->width, NULL, 0, reason);
      ds_inputs_put (self->setup.inputs, error.term->symbol, NULL, 0, 0);
      *bits = ds_bits_xor (*bits, error);
    }
}

static void
print_as_llvm (char *text, DsWord bits, DsType type)
{
  g_ascii_formatd (text, G_ASCII_DTOSTR_BUF_SIZE, "%e", ds_float_from_bits (bits, type));
}

/* LLVM prints seven digits of an f32 or f64, and of a NaN not even its sign. */
static gboolean
may_be_rounded (const DsForm *constant)
{
  DsType type = constant->types[0];
  if (type != DS_TYPE_F32 && type != DS_TYPE_F64)
    return FALSE;
  double number = ds_float_from_bits (constant->value, type);
  if (number == 0 || !isfinite (number))
    return isnan (number);
  char texts[3][G_ASCII_DTOSTR_BUF_SIZE];
  for (guint i = 0; i < 3; i++)
    print_as_llvm (texts[i], constant->value + i - 1, type);
  return strcmp (texts[0], texts[1]) == 0 || strcmp (texts[1], texts[2]) == 0;
}

void
ds_machine_doubt_leaf (DsMachine *self, const DsMember *user, DsDatum *datum)
{
  const DsPremises *premises = ds_machine_get_premises (self);
  const DsForm *leaf = datum->leaf;
  g_autoptr (GString) text = g_string_new (NULL);
  ds_form_append_leaf (text, leaf);
  const char *reason = NULL;
  if (leaf->op == DS_OP_CONSTANT_FP && user->distance <= CONSTANT_DEPTH
      && !ds_facts_know (premises->facts, DS_FACT_FLOATS) && may_be_rounded (leaf))
    reason = ds_machine_explain (
        self, "it rests on the exact value of %s, of which a log shows seven digits", text->str);
  else if (ds_leaf_is_fixed_slot (leaf) && user->distance <= DS_ANALYSIS_DEPTH
           && !ds_facts_know (premises->facts, DS_FACT_OBJECTS))
    reason = ds_machine_explain (
        self, "it rests on where the fixed stack slot %s lies, which a log does not show",
        text->str);
  if (reason)
    guess_datum (self, ds_key_mix (ds_form_get_key (leaf), self->setup.choices), datum, reason);
}

/* Returns: FALSE unless the lane is a known number that a double holds. */
static gboolean
get_number (const DsDatum *datum, guint lane, double *number)
{
  DsType type = ds_type_element (datum->type);
  DsBits bits = datum->lanes[ds_type_is_vector (datum->type) ? lane : 0].bits;
  if (bits.term || !ds_float_has_meaning (type))
    return FALSE;
  *number = ds_float_to_double (bits.value, type);
  return ds_float_from_double (*number, type) == bits.value;
}

static gboolean
is_exact_sum (double a, double b, double sum)
{
  return sum - a == b && sum - b == a;
}

/* Reordering, fusing and reciprocals change nothing where nothing is rounded. */
static gboolean
is_exact (const DsNode *node, const DsDatum *operands, const DsDatum *result, guint lane)
{
  double in[3] = { 0 };
  double out;
  gboolean is_known = get_number (result, lane, &out);
  for (guint i = 0; i < MIN (node->n_operands, 3) && ds_type_is_float (operands[i].type); i++)
    is_known = is_known && (ds_type_lanes (operands[i].type) > lane)
               && get_number (&operands[i], lane, &in[i]);
  switch (node->op)
    {
    case DS_OP_FADD:
      return is_known && is_exact_sum (in[0], in[1], out);
    case DS_OP_FSUB:
      return is_known && is_exact_sum (in[0], -in[1], out);
    case DS_OP_FMUL:
      return is_known && fma (in[0], in[1], -out) == 0;
    case DS_OP_FDIV:
      return is_known && fma (out, in[1], -in[0]) == 0;
    case DS_OP_FSQRT:
      return is_known && fma (out, out, -in[0]) == 0;
    case DS_OP_FMA:
      return is_known && fma (in[0], in[1], -(in[0] * in[1])) == 0
             && is_exact_sum (in[0] * in[1], in[2], out);
    case DS_OP_FP_ROUND:
      return is_known && in[0] == out;
    case DS_OP_FREM:
      return FALSE;
    default:
      return TRUE;
    }
}

static gboolean
rounds (const DsNode *node, const DsDatum *operands, const DsDatum *result)
{
  for (guint lane = 0; lane < ds_machine_count_lanes (result->type); lane++)
    if (!is_exact (node, operands, result, lane))
      return TRUE;
  return FALSE;
}

/* What a function's attributes can rule out: NaNs, infinities, subnormals and a zero's sign. */
static gboolean
is_special (const DsDatum *datum, gboolean zeros_too)
{
  for (guint lane = 0;
       ds_type_is_float (datum->type) && lane < ds_machine_count_lanes (datum->type); lane++)
    {
      double number;
      if (!get_number (datum, lane, &number))
        return TRUE;
      gboolean is_normal =
          ds_type_lane_bits (datum->type) == 32 ? isnormal ((float) number) : isnormal (number);
      if (number == 0 ? zeros_too : !is_normal)
        return TRUE;
    }
  return FALSE;
}

static gboolean
meets_special (const DsNode *node, const DsDatum *operands, const DsDatum *result)
{
  gboolean takes_numbers = ds_opcode_is (node->op, DS_TRAIT_LANEWISE) || node->op == DS_OP_SELECT
                           || node->op == DS_OP_SELECT_CC || node->op == DS_OP_UNKNOWN;
  gboolean meets = takes_numbers && is_special (result, TRUE);
  for (guint i = 0; takes_numbers && i < node->n_operands; i++)
    meets = meets || is_special (&operands[i], node->op == DS_OP_FCOPYSIGN);
  return meets;
}

static gboolean
has_known_operands (const DsNode *node, const DsDatum *operands)
{
  for (guint i = 0; i < node->n_operands; i++)
    for (guint lane = 0; lane < ds_machine_count_lanes (operands[i].type); lane++)
      if (ds_bits_depends_on (operands[i].lanes[lane].bits, DS_SYMBOL_OPAQUE))
        return FALSE;
  return TRUE;
}

/* These targets lower to a generic node on operands for which only their instruction is defined. */
static gboolean
leans_on_instruction (const DsPremises *premises, const DsMember *member)
{
  DsOpcode op = member->node->op;
  if (!premises->is_lowering || member->twin)
    return FALSE;
  gboolean is_x86 = ds_premises_are_for (premises, "X86");
  if (op == DS_OP_SHL || op == DS_OP_SRL || op == DS_OP_SRA)
    return ds_premises_are_for (premises, "ARM")
           || (is_x86 && ds_type_is_vector (ds_node_type (member->node)));
  return op == DS_OP_FP_TO_SINT && is_x86;
}

static void
doubt_poison (DsMachine *self, const DsMember *member, const DsDatum *operands, DsDatum *result)
{
  const char *reason = ds_machine_explain (
      self, "right if t%u, a %s, gives what the target's instruction does where it is poison",
      member->node->id, member->node->form->name);
  for (guint i = 0; i < ds_machine_count_lanes (result->type); i++)
    if (!ds_bits_is (result->lanes[i].poison, 0) && ds_bits_is (operands->lanes[i].poison, 0))
      {
        guint64 key = ds_key_mix (member->name, i);
        result->lanes[i] = (DsLane){
          ds_machine_guess (self, key, result->lanes[i].bits.width, NULL, 0, reason),
          ds_machine_guess (self, ~key, 1, NULL, 0, reason),
        };
      }
}

void
ds_machine_doubt_value (DsMachine *self, const DsMember *member, const DsDatum *operands,
                        DsDatum *result)
{
  const DsNode *node = member->node;
  const DsFacts *facts = ds_machine_get_premises (self)->facts;
  gboolean is_hidden = !ds_facts_know (facts, DS_FACT_FAST_MATH);
  const char *reason = NULL;
  if (self->setup.choices == DS_SYMBOL_CHOICE
      && leans_on_instruction (ds_machine_get_premises (self), member))
    doubt_poison (self, member, operands, result);
  if (member->distance > ARITHMETIC_DEPTH || !has_known_operands (node, operands))
    return;
  if (self->setup.rounds_freely && rounds (node, operands, result))
    reason =
        ds_machine_explain (self, "the fast-math flags near t%u let its result differ", node->id);
  else if (is_hidden && (rounds (node, operands, result) || meets_special (node, operands, result)))
    reason = ds_machine_explain (
        self, "right if the function's fast-math attributes apply to t%u; a log does not show them",
        node->id);
  if (reason)
    guess_datum (self, ds_key_mix (member->name, self->setup.choices), result, reason);
}

char *
ds_memory_name_range (const DsMemory *memory)
{
  const char *range = memory->metadata ? strstr (memory->metadata, "!range ") : NULL;
  if (!range)
    return NULL;
  range += strlen ("!range ");
  return g_strndup (range, strcspn (range, ","));
}

void
ds_machine_doubt_source (DsMachine *self, const DsMember *member, DsDatum *result)
{
  const DsNode *node = member->node;
  const DsPremises *premises = ds_machine_get_premises (self);
  if (!premises->is_llvm || member->distance > DS_ANALYSIS_DEPTH)
    return;
  g_autofree char *range = node->form->memory ? ds_memory_name_range (node->form->memory) : NULL;
  const char *reason = NULL;
  if (node->op == DS_OP_PLACEHOLDER)
    reason = ds_machine_blame (self, node);
  else if (range && !ds_facts_find_bits (premises->facts, range))
    reason = ds_machine_explain (
        self, "right if the range of t%u allows it, which the input does not show", node->id);
  else if (node->form->memory && node->form->memory->is_invariant && !member->twin
           && !member->place.fact)
    reason = ds_machine_explain (
        self, "it rests on the constant that t%u loads, which the input does not show", node->id);
  else if (node->op == DS_OP_COPY_FROM_REG && ds_node_name_register (node)[0] == '$'
           && node->form->n_types == 2)
    reason = ds_machine_explain (self, "it rests on what LLVM knows of the bits of %s",
                                 ds_node_name_register (node));
  if (reason)
    guess_datum (self, ds_key_mix (member->name, self->setup.choices), result, reason);
}

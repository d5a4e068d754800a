#include "core/check/rules/rule-types.h"

/* A pattern with many free types gets fewer candidates for each. */
#define MAX_TYPINGS_TRIED 100000
#define MAX_CONDITION_CHOICES 1000
#define SHAPE_PENALTY 16

typedef struct
{
  guint bits;
  gboolean vectors;
} Wish;

static const char *const candidates[] = { "i8",    "i16",   "i32",   "f32",  "f64",  "i1",
                                          "i64",   "v2i8",  "v2i16", "v2i1", "v4i8", "v2f32",
                                          "v2f64", "v2i32", "v2i64", "v4i1", "f16" };

static gboolean
uses_condition (const DsTerm *term, const DsVariant *variant)
{
  if (term->kind == DS_TERM_VARIABLE)
    return variant->variables[term->variable].kind == DS_VARIABLE_CONDITION;
  for (guint i = 0; i < term->n_arguments; i++)
    if (uses_condition (term->arguments[i], variant))
      return TRUE;
  return FALSE;
}

static gboolean
passes_static_guards (const DsBindings *bindings, gboolean with_conditions)
{
  for (guint i = 0; i < bindings->variant->n_guards; i++)
    {
      const DsTerm *test = bindings->variant->guards[i].test;
      if (!test->symbolic && (with_conditions || !uses_condition (test, bindings->variant))
          && !ds_term_get_word (test, bindings))
        return FALSE;
    }
  return TRUE;
}

static void
fill_slots (GArray *typings, DsBindings *bindings, guint slot, guint n_candidates)
{
  const DsVariant *variant = bindings->variant;
  if (slot == variant->n_types)
    {
      DsBindings typing = *bindings;
      if (ds_bindings_complete_types (&typing) && ds_bindings_types_fit (&typing)
          && passes_static_guards (&typing, FALSE))
        g_array_append_val (typings, typing);
      return;
    }
  const DsTypeSlot *wanted = &variant->types[slot];
  bindings->types[slot] = wanted->fixed;
  if (!wanted->matched || wanted->fixed)
    fill_slots (typings, bindings, slot + 1, n_candidates);
  for (guint i = 0; i < G_N_ELEMENTS (candidates) && wanted->matched && !wanted->fixed; i++)
    {
      DsType type = bindings->types[slot] = ds_type_parse (candidates[i], strlen (candidates[i]));
      if ((i < n_candidates || (wanted->is_float && type == DS_TYPE_F32))
          && !(ds_type_is_float (type) ? wanted->is_integer : wanted->is_float))
        fill_slots (typings, bindings, slot + 1, n_candidates);
    }
}

GArray *
ds_variant_list_typings (const DsVariant *variant)
{
  guint n_candidates = G_N_ELEMENTS (candidates);
  for (;; n_candidates--)
    {
      double count = 1;
      for (guint i = 0; i < variant->n_types; i++)
        count *= variant->types[i].matched && !variant->types[i].fixed ? n_candidates : 1;
      if (count <= MAX_TYPINGS_TRIED)
        break;
    }
  GArray *typings = g_array_new (FALSE, FALSE, sizeof (DsBindings));
  DsBindings bindings = { variant, ds_target_get (ds_target_list ()[0]) };
  fill_slots (typings, &bindings, 0, n_candidates);
  return typings;
}

static int
measure_distance (const DsBindings *typing, const Wish *wish)
{
  int distance = 0;
  for (guint i = 0; i < typing->variant->n_types; i++)
    if (typing->variant->types[i].matched)
      distance += ABS ((int) g_bit_storage (ds_type_lane_bits (typing->types[i]))
                       - (int) g_bit_storage (wish->bits))
                  + SHAPE_PENALTY * (ds_type_is_vector (typing->types[i]) != wish->vectors);
  return distance;
}

static int
compare_typings (gconstpointer a, gconstpointer b, gpointer wish)
{
  return measure_distance (a, wish) - measure_distance (b, wish);
}

void
ds_typings_sort (GArray *typings, guint bits, gboolean vectors)
{
  g_array_sort_with_data (typings, compare_typings, &(Wish){ bits, vectors });
}

/* Returns: the type of the values that the code @variable compares in @term, or DS_TYPE_NONE. */
static DsType
find_compared_type (const DsTerm *term, guint variable, const DsBindings *bindings)
{
  DsType type = DS_TYPE_NONE;
  for (guint i = 0; i < term->n_arguments && !type; i++)
    {
      const DsTerm *argument = term->arguments[i];
      type = argument->kind == DS_TERM_CONDITION && argument->arguments[0]->kind == DS_TERM_VARIABLE
                     && argument->arguments[0]->variable == variable
                 ? bindings->types[term->arguments[term->op == DS_OP_BR_CC ? 2 : 0]->type]
                 : find_compared_type (argument, variable, bindings);
    }
  return type;
}

static void
fill_conditions (GArray *choices, DsBindings *bindings, guint variable)
{
  const DsVariant *variant = bindings->variant;
  while (variable < variant->n_variables
         && variant->variables[variable].kind != DS_VARIABLE_CONDITION)
    variable++;
  if (variable == variant->n_variables)
    {
      if (passes_static_guards (bindings, TRUE))
        g_array_append_vals (choices, bindings, 1);
      return;
    }
  gboolean on_floats = ds_type_is_float (find_compared_type (variant->pattern, variable, bindings));
  for (guint code = DS_CC_OEQ; code <= DS_CC_NE && choices->len < MAX_CONDITION_CHOICES; code++)
    if (code >= DS_CC_EQ || (code >= DS_CC_UGT && code <= DS_CC_ULE)
        || (on_floats && code < DS_CC_TRUE))
      {
        bindings->words[variable] = code;
        fill_conditions (choices, bindings, variable + 1);
      }
}

GArray *
ds_typing_list_conditions (const DsBindings *typing)
{
  GArray *choices = g_array_new (FALSE, FALSE, sizeof (DsBindings));
  DsBindings bindings = *typing;
  fill_conditions (choices, &bindings, 0);
  return choices;
}

#include "app/helpers/solve/query.h"

#include "app/helpers/solve/translation.h"

/* A context takes longer to make than most queries take, so one is kept. It frees no term
 * until it is deleted, which happens once it has seen this many. */
#define TERMS_PER_CONTEXT 20000
/* Z3 overruns its time limit without bound when it instantiates a large or costly body. */
#define MAX_QUANTIFIED_TERMS 1000

typedef struct
{
  Z3_context z3;
  Z3_tactic for_bits;
  Z3_tactic for_floats;
  Z3_tactic for_algebra;
  guint n_terms;
} Context;

typedef struct
{
  Context *context;
  const GPtrArray *terms;
  DsBits truth;
  gboolean has_floats;
} Query;

static void
free_context (Context *context)
{
  Z3_tactic_dec_ref (context->z3, context->for_bits);
  Z3_tactic_dec_ref (context->z3, context->for_floats);
  Z3_tactic_dec_ref (context->z3, context->for_algebra);
  Z3_del_context (context->z3);
  g_free (context);
}

static Z3_tactic
hold (Z3_context z3, Z3_tactic tactic)
{
  Z3_tactic_inc_ref (z3, tactic);
  return tactic;
}

/* Takes over @first and @second. */
static Z3_tactic
join (Z3_context z3, Z3_tactic (*how) (Z3_context, Z3_tactic, Z3_tactic), Z3_tactic first,
      Z3_tactic second)
{
  Z3_tactic both = hold (z3, how (z3, first, second));
  Z3_tactic_dec_ref (z3, first);
  Z3_tactic_dec_ref (z3, second);
  return both;
}

static Z3_tactic
make_steps (Z3_context z3, const char *names)
{
  g_auto (GStrv) steps = g_strsplit (names, " ", -1);
  Z3_tactic tactic = hold (z3, Z3_mk_tactic (z3, steps[0]));
  for (guint i = 1; steps[i]; i++)
    tactic = join (z3, Z3_tactic_and_then, tactic, hold (z3, Z3_mk_tactic (z3, steps[i])));
  return tactic;
}

/* The SAT solver is the quicker, but gives up on functions that are left after Ackermann's
 * reduction. */
static Z3_tactic
make_tactic (Z3_context z3, const char *preparation)
{
  Z3_tactic finish = join (
      z3, Z3_tactic_or_else,
      make_steps (z3, "ackermannize_bv simplify max-bv-sharing bit-blast sat fail-if-undecided"),
      make_steps (z3, "smt"));
  return join (z3, Z3_tactic_and_then, make_steps (z3, preparation), finish);
}

/* Multiplies sums out, which shows at once what a SAT solver takes minutes for. It never searches.
 */
static Z3_tactic
make_algebra (Z3_context z3)
{
  Z3_params params = Z3_mk_params (z3);
  Z3_params_inc_ref (z3, params);
  Z3_params_set_bool (z3, params, Z3_mk_string_symbol (z3, "som"), TRUE);
  Z3_params_set_bool (z3, params, Z3_mk_string_symbol (z3, "bv_sort_ac"), TRUE);
  Z3_tactic simplify = make_steps (z3, "simplify");
  Z3_tactic expand = hold (z3, Z3_tactic_using_params (z3, simplify, params));
  Z3_params_dec_ref (z3, params);
  return join (z3, Z3_tactic_and_then, expand,
               join (z3, Z3_tactic_and_then, simplify, make_steps (z3, "propagate-values")));
}

static Context *
get_context (void)
{
  static Context *context;
  if (context && context->n_terms < TERMS_PER_CONTEXT)
    return context;
  g_clear_pointer (&context, free_context);
  context = g_new0 (Context, 1);
  Z3_config config = Z3_mk_config ();
  context->z3 = Z3_mk_context (config);
  Z3_del_config (config);
  Z3_set_error_handler (context->z3, NULL);
  context->for_bits = make_tactic (context->z3, "simplify propagate-values solve-eqs");
  context->for_floats = make_tactic (context->z3, "simplify fpa2bv propagate-values simplify");
  context->for_algebra = make_algebra (context->z3);
  return context;
}

static void
add_value (GArray *values, const DsTranslation *translation, Z3_model model, DsBits bits)
{
  Z3_ast value = NULL;
  DsWord word = bits.value;
  if (bits.term
      && Z3_model_eval (translation->z3, model, ds_translation_get (translation, bits), TRUE,
                        &value)
      && Z3_is_numeral_ast (translation->z3, value))
    {
      const char *digits = Z3_get_numeral_string (translation->z3, value);
      ds_word_parse (digits, strlen (digits), bits.width, &word);
    }
  g_array_append_val (values, word);
}

static gboolean
read_model (const Query *query, const DsTranslation *translation, Z3_solver solver, GArray *values)
{
  Z3_model model = Z3_solver_get_model (translation->z3, solver);
  if (!model)
    return FALSE;
  Z3_model_inc_ref (translation->z3, model);
  for (guint i = 0; i < query->terms->len; i++)
    {
      const DsExpr *term = query->terms->pdata[i];
      if (!ds_solve_reply_has (term))
        continue;
      for (guint k = 0; k < term->n_operands; k++)
        add_value (values, translation, model, term->operands[k]);
      add_value (values, translation, model, ds_expr_bits (term));
    }
  Z3_model_dec_ref (translation->z3, model);
  return TRUE;
}

static Z3_ast
translate (const Query *query, DsTranslation *translation)
{
  Z3_context z3 = translation->z3;
  g_autoptr (GPtrArray) choices = g_ptr_array_new ();
  for (guint i = 0; i < query->terms->len; i++)
    {
      const DsExpr *term = query->terms->pdata[i];
      ds_translation_add (translation, term);
      if (term->symbol && term->symbol->kind == DS_SYMBOL_OLD_CHOICE)
        g_ptr_array_add (choices, Z3_to_app (z3, translation->asts[term->index]));
    }
  Z3_ast truth = ds_translation_get_truth (translation, query->truth);
  return choices->len == 0
             ? truth
             : Z3_mk_forall_const (z3, 0, choices->len, (Z3_app *) choices->pdata, 0, NULL, truth);
}

static Z3_tactic
choose_tactic (const Query *query, DsEncoding encoding)
{
  if (encoding == DS_ENCODING_ALGEBRA)
    return query->context->for_algebra;
  return query->has_floats && encoding == DS_ENCODING_EXACT ? query->context->for_floats
                                                            : query->context->for_bits;
}

static Z3_solver
make_solver (const Query *query, DsEncoding encoding, guint milliseconds)
{
  Z3_context z3 = query->context->z3;
  Z3_solver solver = ds_bits_depends_on (query->truth, DS_SYMBOL_OLD_CHOICE)
                         ? Z3_mk_solver (z3)
                         : Z3_mk_solver_from_tactic (z3, choose_tactic (query, encoding));
  Z3_solver_inc_ref (z3, solver);
  Z3_params params = Z3_mk_params (z3);
  Z3_params_inc_ref (z3, params);
  Z3_params_set_uint (z3, params, Z3_mk_string_symbol (z3, "timeout"), milliseconds);
  Z3_params_set_bool (z3, params, Z3_mk_string_symbol (z3, "model"), encoding == DS_ENCODING_EXACT);
  Z3_solver_set_params (z3, solver, params);
  Z3_params_dec_ref (z3, params);
  return solver;
}

static DsSolution
ask (const Query *query, DsEncoding encoding, gint64 deadline, GArray *model)
{
  Z3_context z3 = query->context->z3;
  gint64 milliseconds = (deadline - g_get_monotonic_time ()) / 1000;
  if (milliseconds <= 0)
    return DS_SOLUTION_NONE;
  g_autofree Z3_ast *asts = g_new (Z3_ast, query->truth.term->index + 1);
  DsTranslation translation = { z3, asts, encoding };
  Z3_solver solver = make_solver (query, encoding, (guint) milliseconds);
  Z3_solver_assert (z3, solver, translate (query, &translation));

  Z3_lbool result = Z3_solver_check (z3, solver);
  if (result == Z3_L_TRUE
      && !(encoding == DS_ENCODING_EXACT && read_model (query, &translation, solver, model)))
    result = Z3_L_UNDEF;
  Z3_solver_dec_ref (z3, solver);
  query->context->n_terms += query->terms->len;
  if (result == Z3_L_UNDEF)
    return DS_SOLUTION_NONE;
  return result == Z3_L_TRUE ? DS_SOLUTION_POSSIBLE : DS_SOLUTION_NEVER;
}

DsSolution
ds_query_answer (const GPtrArray *terms, gint64 deadline, GArray *model)
{
  DsBits truth = ds_expr_bits (terms->pdata[terms->len - 1]);
  Query query = { .context = get_context (), .terms = terms, .truth = truth };
  gboolean is_costly = FALSE;
  for (guint i = 0; i < terms->len; i++)
    {
      const DsExpr *term = terms->pdata[i];
      is_costly |= ds_translation_is_costly (term);
      query.has_floats |= term->op >= DS_BITS_FADD;
    }
  gboolean quantifies = ds_bits_depends_on (truth, DS_SYMBOL_OLD_CHOICE);
  if (quantifies && terms->len > MAX_QUANTIFIED_TERMS)
    return DS_SOLUTION_NONE;
  gint64 halfway = (g_get_monotonic_time () + deadline) / 2;
  if (is_costly
      && ((!quantifies && ask (&query, DS_ENCODING_ALGEBRA, halfway, model) == DS_SOLUTION_NEVER)
          || ask (&query, DS_ENCODING_BLURRED, halfway, model) == DS_SOLUTION_NEVER))
    return DS_SOLUTION_NEVER;
  return is_costly && quantifies ? DS_SOLUTION_NONE
                                 : ask (&query, DS_ENCODING_EXACT, deadline, model);
}

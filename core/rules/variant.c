#include "core/rules/variant.h"

#include "core/rules/compiler.h"

static const DsSexp *
find_clause (const DsRuleFile *file, const GPtrArray *clauses, const char *head, guint line)
{
  const DsSexp *found = NULL;
  for (guint i = 0; i < clauses->len; i++)
    {
      const DsSexp *clause = clauses->pdata[i];
      if (strcmp (ds_sexp_head (clause), head) != 0)
        continue;
      if (found)
        return ds_rule_file_fail (file, clause->line, "a rule has just one (%s ...)", head);
      found = clause;
    }
  return found ? found : ds_rule_file_fail (file, line, "this rule has no (%s ...)", head);
}

static const DsTerm *
compile_pattern (DsCompiler *compiler, const DsSexp *clause)
{
  if (clause->n_items != 2)
    return ds_rule_file_fail (compiler->file, clause->line,
                              "write (match PATTERN), with one pattern");
  DsTerm *root = ds_compile_value (compiler, clause->items[1]);
  if (!root || root->kind != DS_TERM_NODE || root->result != 0 || root->variable != DS_NO_VARIABLE
      || root->n_arguments == 0)
    return ds_rule_file_fail (compiler->file, clause->line,
                              "a pattern must be a node, such as (add x y); its name is root");
  for (guint i = 1; i < compiler->n_variables; i++)
    if (!(compiler->bound >> i & 1))
      return ds_rule_file_fail (compiler->file, clause->line,
                                "'%s' is neither a type nor a name in the pattern",
                                compiler->variables[i].name);
  root->variable = 0;
  compiler->variables[0].definition = root;
  compiler->mode = DS_COMPILE_RESULT;
  return ds_type_slots_unify (compiler, compiler->variables[0].type, root->type, clause->line)
             ? root
             : NULL;
}

static const DsTerm *
compile_test (DsCompiler *compiler, const DsSexp *clause)
{
  if (ds_sexp_is_call (clause, "when", 1)
      || (ds_sexp_is_call (clause, "guard", 2) && clause->items[2]->string))
    return ds_compile_number (compiler, clause->items[1]);
  if (strcmp (ds_sexp_head (clause), "guard") == 0 || strcmp (ds_sexp_head (clause), "when") == 0)
    return ds_rule_file_fail (compiler->file, clause->line,
                              "write (guard TEST \"reason\") or (when TEST)");
  return ds_rule_file_fail (compiler->file, clause->line,
                            "a clause is expected here: match, when, guard, result, for, let, "
                            "llvm, order, example or refusal");
}

static gboolean
compile_guards (DsVariant *self, DsCompiler *compiler, const GPtrArray *clauses)
{
  DsGuard *guards = ds_rule_store_alloc (compiler->file->store,
                                         (compiler->deferred->len + clauses->len) * sizeof *guards);
  for (guint i = 0; i < compiler->deferred->len && !*compiler->file->error; i++)
    {
      const DsDeferred *deferred = &g_array_index (compiler->deferred, DsDeferred, i);
      const DsTerm *test = ds_compile_call (compiler, DS_FN_EQUAL, deferred->variable,
                                            ds_compile_number (compiler, deferred->number));
      guards[self->n_guards++] = (DsGuard){ test, NULL, deferred->number->line };
    }
  for (guint i = 0; i < clauses->len && !*compiler->file->error; i++)
    {
      const DsSexp *clause = clauses->pdata[i];
      if (strcmp (ds_sexp_head (clause), "match") != 0
          && strcmp (ds_sexp_head (clause), "result") != 0)
        guards[self->n_guards++] =
            (DsGuard){ compile_test (compiler, clause),
                       clause->n_items == 3 ? clause->items[2]->string : NULL, clause->line };
    }
  self->guards = guards;
  return !*compiler->file->error;
}

gboolean
ds_compile_results (DsCompiler *compiler, DsVariant *variant, const DsSexp *const *texts,
                    guint count, guint line)
{
  const DsTerm *root = variant->pattern;
  guint wanted = MAX (root->n_results, 1);
  for (guint i = 0; i < MIN (count, wanted) && !*compiler->file->error; i++)
    variant->results[i] =
        ds_sexp_is_word (texts[i], "_") ? NULL : ds_compile_value (compiler, texts[i]);
  if (count == 1 && wanted == 2 && variant->results[0] && variant->results[0]->n_results == 2
      && variant->results[0]->result == 0)
    variant->results[count++] = ds_compile_second (compiler, variant->results[0]);
  if (count != wanted || (!variant->results[0] && !variant->results[1]))
    ds_rule_file_fail (compiler->file, line,
                       wanted == 2 ? "the node has two results, so write a value for each"
                                   : "write one value as the result");
  for (guint i = 0; i < wanted && !*compiler->file->error; i++)
    if (variant->results[i])
      ds_type_slots_unify (compiler, i == 0 ? root->type : root->result_types[1],
                           variant->results[i]->type, line);
  return !*compiler->file->error;
}

gboolean
ds_variant_compile (DsVariant *self, const DsRuleFile *file, const GPtrArray *clauses, guint line)
{
  g_auto (DsCompiler) compiler;
  ds_compiler_init (&compiler, file, DS_COMPILE_PATTERN);
  const DsSexp *match = find_clause (file, clauses, "match", line);
  self->pattern = match ? compile_pattern (&compiler, match) : NULL;
  if (!self->pattern || !compile_guards (self, &compiler, clauses))
    return FALSE;
  const DsSexp *result = find_clause (file, clauses, "result", line);
  return result
         && ds_compile_results (&compiler, self, result->items + 1, result->n_items - 1,
                                result->line)
         && ds_compiler_finish (&compiler, DS_TYPE_NONE, self)
         && ds_variant_plan_match (self, file);
}

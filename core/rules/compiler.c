/* The state of one compilation, and its variables. */
#include "core/rules/compiler.h"

void
ds_compiler_init (DsCompiler *self, const DsRuleFile *file, DsCompileMode mode)
{
  *self = (DsCompiler){
    .file = file,
    .mode = mode,
    .slots = ds_type_slots_new (),
    .equations = g_array_new (FALSE, FALSE, sizeof (DsTypeEquation)),
    .terms = g_ptr_array_sized_new (64),
    .deferred = g_array_new (FALSE, FALSE, sizeof (DsDeferred)),
    .pairs = g_ptr_array_new (),
    .shared = g_ptr_array_new (),
    .n_variables = 1,
  };
  self->variables[0] =
      (DsVariable){ .name = "root", .type = ds_slot_new (self, 0, (DsTypeSlot){ 0 }) };
}

void
ds_compiler_clear (DsCompiler *self)
{
  g_clear_pointer (&self->slots, g_array_unref);
  g_clear_pointer (&self->equations, g_array_unref);
  g_clear_pointer (&self->terms, g_ptr_array_unref);
  g_clear_pointer (&self->deferred, g_array_unref);
  g_clear_pointer (&self->pairs, g_ptr_array_unref);
  g_clear_pointer (&self->shared, g_ptr_array_unref);
}

DsTerm *
ds_compiler_new_term (DsCompiler *self, DsTermKind kind, guint line)
{
  DsTerm *term = ds_rule_store_alloc (self->file->store, sizeof *term);
  term->kind = kind;
  term->line = line;
  term->variable = DS_NO_VARIABLE;
  g_ptr_array_add (self->terms, term);
  return term;
}

guint
ds_compiler_find_variable (DsCompiler *self, const DsSexp *name)
{
  const char *word = name->word ? name->word : "";
  for (guint i = 0; i < self->n_variables && strcmp (word, "_") != 0; i++)
    if (strcmp (self->variables[i].name, word) == 0)
      return i;
  if (!g_ascii_isalpha (*word) && *word != '_')
    ds_rule_file_fail (self->file, name->line,
                       "a name is expected here, and it must start with a letter");
  else if (self->mode == DS_COMPILE_RESULT)
    ds_rule_file_fail (self->file, name->line, "the pattern gives nothing the name '%s'", word);
  else if (self->n_variables == DS_RULE_MAX_VARIABLES)
    ds_rule_file_fail (self->file, name->line, "the pattern is past the limit of %u names",
                       DS_RULE_MAX_VARIABLES);
  else
    {
      self->variables[self->n_variables] =
          (DsVariable){ .name = word, .type = ds_slot_new (self, name->line, (DsTypeSlot){ 0 }) };
      return self->n_variables++;
    }
  return DS_NO_VARIABLE;
}

DsTerm *
ds_compiler_refer (DsCompiler *self, const DsSexp *name)
{
  guint index = ds_compiler_find_variable (self, name);
  if (index == DS_NO_VARIABLE)
    return NULL;
  DsTerm *term = ds_compiler_new_term (self, DS_TERM_VARIABLE, name->line);
  term->variable = index;
  term->type = self->variables[index].type;
  term->symbolic = self->variables[index].kind != DS_VARIABLE_CONDITION;
  return term;
}

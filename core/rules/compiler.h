/* Turns expanded text into terms, and infers their types. A function that fails sets the file's
 * error, and returns NULL, FALSE or DS_NO_SLOT. */
#pragma once

#include "core/rules/sexp.h"

#define DS_NO_SLOT G_MAXUINT

typedef enum
{
  DS_DERIVE_INTEGER, /* Of @bits, with the lanes of @source if there is one. */
  DS_DERIVE_ELEMENT,
  DS_DERIVE_SHIFT,
  DS_DERIVE_SETCC,
  DS_DERIVE_FLAG, /* The setcc type late, and i1 or a vector of it early. */
  DS_DERIVE_FIXED,
} DsDerivation;

/* Gives @slot its type, or if it has one, checks that. */
struct _DsTypeEquation
{
  DsDerivation how;
  guint slot;
  guint source;
  const DsTerm *bits;
  DsType fixed;
  gboolean is_default; /* It is dropped if anything else decides. */
};

/* One item of a pattern. They are matched in order, each after its parent. A step repeats what most
 * matches need of its term and its variable, as those lie far apart in memory. */
struct _DsMatchStep
{
  const DsTerm *term;
  DsFlags flags;
  guint16 op;
  guint8 kind;
  guint8 result;
  guint8 n_arguments;
  guint8 n_results;
  guint8 type;
  guint8 parent;
  guint8 operand;
  guint8 variable;
  guint8 variable_kind;
  guint8 has_variable : 1;
  guint8 binds : 1; /* No earlier step has its variable. */
  guint8 commutes : 1;
};

typedef enum
{
  DS_COMPILE_PATTERN,
  DS_COMPILE_RESULT, /* Guards too. */
  DS_COMPILE_EXAMPLE,
} DsCompileMode;

/* A (const NUMBER) of the pattern, which becomes a variable and a test once all names are known. */
typedef struct
{
  const DsTerm *variable;
  const DsSexp *number;
} DsDeferred;

typedef struct
{
  const DsRuleFile *file;
  DsCompileMode mode;
  GArray *slots;
  GArray *equations;
  GPtrArray *terms;
  GArray *deferred;
  GPtrArray *pairs;  /* The text, then the term, of each new node with two results. */
  GPtrArray *shared; /* The terms that an example gives one more user. */
  DsVariable variables[DS_RULE_MAX_VARIABLES];
  guint32 bound; /* One bit for each variable that the pattern has given a value. */
  guint n_variables;
} DsCompiler;

void ds_compiler_init (DsCompiler *self, const DsRuleFile *file, DsCompileMode mode);
void ds_compiler_clear (DsCompiler *self);
DsTerm *ds_compiler_new_term (DsCompiler *self, DsTermKind kind, guint line);
/* Returns: the variable that @name is, or DS_NO_VARIABLE. Only outside results is it added. */
guint ds_compiler_find_variable (DsCompiler *self, const DsSexp *name);
/* Returns: a DS_TERM_VARIABLE. */
DsTerm *ds_compiler_refer (DsCompiler *self, const DsSexp *name);

/* compile-values.c */
DsTerm *ds_compile_value (DsCompiler *self, const DsSexp *text);
/* Returns: the same node's second result. */
DsTerm *ds_compile_second (DsCompiler *self, const DsTerm *node);

/* compile-numbers.c */
DsTerm *ds_compile_number (DsCompiler *self, const DsSexp *text);
DsTerm *ds_compile_call (DsCompiler *self, DsFunction function, const DsTerm *a, const DsTerm *b);
gboolean ds_is_function (const char *name);
/* Returns: a slot. */
guint ds_compile_type (DsCompiler *self, const DsSexp *text);

/* infer.c */
GArray *ds_type_slots_new (void);
guint ds_slot_new (DsCompiler *self, guint line, DsTypeSlot known);
/* It is an integer type unless an opcode makes it a float. */
void ds_slot_prefer_integer (DsCompiler *self, guint slot);
void ds_slot_set_matched (DsCompiler *self, guint slot);
gboolean ds_type_slots_unify (DsCompiler *self, guint a, guint b, guint line);
void ds_slot_derive (DsCompiler *self, DsTypeEquation equation);
/* Numbers the slots, orders the equations, and fills in @variant's variables, types and equations.
 * @fallback: the type of whatever nothing decides, or DS_TYPE_NONE to make that an error. */
gboolean ds_compiler_finish (DsCompiler *self, DsType fallback, DsVariant *variant);

/* variant.c: what takes the place of @variant's pattern. */
gboolean ds_compile_results (DsCompiler *compiler, DsVariant *variant, const DsSexp *const *texts,
                             guint count, guint line);

/* match.c */
gboolean ds_variant_plan_match (DsVariant *variant, const DsRuleFile *file);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DsCompiler, ds_compiler_clear)

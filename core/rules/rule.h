/* A rewrite rule, as read from a rule file. docs/rules.md describes the language.
 *
 * A rule never changes once read, and owns everything that it points to. Macros, `let` and `for`
 * are gone by then: each choice of a `for` is a variant of its own. */
#pragma once

#include "core/dag/node.h"
#include "core/dag/target.h"
#include "core/semantics/bits.h"

#define DS_RULE_MAX_VARIABLES 32
#define DS_RULE_MAX_TYPES 32
#define DS_RULE_MAX_PATTERN 48
#define DS_RULE_MAX_ARGUMENTS 5
#define DS_RULE_MAX_TERMS 2000
#define DS_NO_VARIABLE G_MAXUINT

typedef enum
{
#define DS_FUNCTION(constant, name, arguments, role) DS_FN_##constant,
#include "core/rules/functions.def"
#undef DS_FUNCTION
  DS_N_FUNCTIONS
} DsFunction;

/* What a function's answer means to a proof. */
typedef enum
{
  DS_ROLE_ARITHMETIC, /* It follows from its arguments. */
  DS_ROLE_STATIC,     /* It follows from types, condition codes and the target's booleans. */
  DS_ROLE_FACT,       /* 1 promises something of a value; 0 promises nothing. */
  DS_ROLE_HINT,       /* It speaks of cost or legality, so a proof must hold for any answer. */
} DsFunctionRole;

typedef enum
{
  /* Values. Each has the type in slot @type. */
  DS_TERM_NODE,     /* Result @result of @op on the arguments. */
  DS_TERM_RESIZE,   /* The argument extended by @op, truncated, or left as it is. */
  DS_TERM_VARIABLE, /* @variable, or with @result 1 the second result of its node. Also a number. */
  DS_TERM_CONSTANT, /* The number in the argument, cut to the type. In a pattern, a literal. */
  DS_TERM_FLOAT,    /* @real */
  DS_TERM_UNDEF,
  /* Other operands. */
  DS_TERM_CONDITION, /* The CondCode in the argument. In a pattern, a literal or a variable. */
  DS_TERM_TYPE,      /* Slot @type: a ValueType operand, or the argument of a function. */
  /* Numbers. */
  DS_TERM_LITERAL, /* @word, a plain number. Also a DsOpcode or DsFlags given to a function. */
  DS_TERM_CALL,    /* @function on the arguments. */
} DsTermKind;

typedef struct _DsTerm DsTerm;
struct _DsTerm
{
  /* What the evaluator reads comes first, to take few lines of the cache. */
  DsWord word;
  DsTermKind kind;
  DsFunction function;
  DsFunctionRole role;
  guint type;
  guint variable; /* Also the name that `as` gives a node of the pattern, or DS_NO_VARIABLE. */
  guint8 n_arguments;
  guint8 asks_of_value; /* A call whose first argument is a value of the pattern. */
  /* A number that depends on a constant, an amount, a fact or a hint. ds_term_evaluate() can
   * compute any other from the target, the types and the condition codes alone. */
  guint8 symbolic;
  const DsTerm *arguments[DS_RULE_MAX_ARGUMENTS];
  guint result;
  guint line;
  double real;

  DsOpcode op;
  guint n_results;
  guint result_types[2]; /* Slots. @type is that of @result. */
  DsFlags flags;         /* A pattern's node has at least these. A new node gets them, */
  DsFlags kept_flags;    /* and those of these that each node in @kept_from has. */
  guint32 kept_from;     /* One bit per variable. */

  DsPreference preference; /* For DS_FN_PREFERS, with @text for a word. */
  DsPreferenceKind preference_kind;
  const char *text;
};

/* Whether it is an && or an ||. */
static inline gboolean
ds_term_is_connective (const DsTerm *term)
{
  return term->kind == DS_TERM_CALL
         && (term->function == DS_FN_BOTH || term->function == DS_FN_EITHER);
}

typedef enum
{
  DS_VARIABLE_VALUE,     /* Any value. */
  DS_VARIABLE_CONSTANTS, /* A constant, or a vector of constants that may differ. Not a number. */
  DS_VARIABLE_CONSTANT,  /* A constant or a splat. As a number it has its type's width. */
  DS_VARIABLE_AMOUNT,    /* The same, below the width of slot @limit. As a number it is plain. */
  DS_VARIABLE_CONDITION, /* A DsCondition, as a plain number. */
  DS_VARIABLE_TYPE,      /* Just a name for the slot of a ValueType operand. */
} DsVariableKind;

typedef struct
{
  const char *name;
  DsVariableKind kind;
  guint type;
  guint limit;
  const DsTerm *definition; /* The node of the pattern that it names, or NULL. */
} DsVariable;

/* A type that is known only once the rule meets a DAG. Terms that must agree share a slot. */
typedef struct
{
  gboolean matched; /* The pattern gives it. Any other follows from these. */
  gboolean is_integer;
  gboolean is_float;
  DsType fixed; /* The only type that it can be, or DS_TYPE_NONE. */
} DsTypeSlot;

typedef struct
{
  const DsTerm *test; /* Passes unless it is 0. */
  const char *reason; /* NULL for a condition that is part of the shape. */
  guint line;
} DsGuard;

/* The opcodes one and two operands below a node, hashed to a bit each: a quick way to rule a
 * pattern out. */
typedef struct
{
  guint64 operands;
  guint64 below;
  guint32 codes; /* A bit for the node's condition code, or for each that a pattern rules out. */
  guint32 marks; /* Which operands are constants, and whether one is undef or two are the same. */
} DsOutline;

DsOutline ds_outline_of_node (const DsNode *node);

static inline gboolean
ds_outline_covers (DsOutline node, DsOutline pattern)
{
  return !(pattern.operands & ~node.operands)
         && !((pattern.below & ~node.below) | (pattern.marks & ~node.marks)
              | (pattern.codes & node.codes));
}

typedef struct _DsTypeEquation DsTypeEquation;
typedef struct _DsMatchStep DsMatchStep;

typedef struct
{
  const DsTerm *pattern;    /* A node. Variable 0, "root", names it. */
  const DsTerm *results[2]; /* For each of its results. NULL for one that must have no users. */
  const DsGuard *guards;
  guint n_guards;
  const DsVariable *variables;
  guint n_variables;
  const DsTypeSlot *types;
  guint n_types;
  DsOutline outline;

  /* For core/rules alone. */
  const DsTypeEquation *equations;
  guint n_equations;
  const DsMatchStep *steps;
  guint n_steps;
} DsVariant;

typedef struct _DsRuleExample DsRuleExample; /* See example.h. */
typedef struct _DsRuleStore DsRuleStore;

typedef struct _DsRule DsRule;
struct _DsRule
{
  const char *name;
  const char *summary;
  const char *llvm;    /* Function names, with spaces. May be empty. */
  const char *opcodes; /* The names of its variants' roots, with spaces. */
  const char *file;
  const char *source; /* Its text in the file. */
  guint line;
  int order;
  const DsVariant *variants;
  guint n_variants;
  const DsRuleExample *examples;
  guint n_examples;
  DsRuleStore *store;
};

/* Reads a rule file as a user may have saved or pasted it. Examples are only built, and so only
 * checked, by example.h.
 * Returns: (transfer full): its DsRule, or NULL with @error set to "name:line: cause". */
GPtrArray *ds_rules_read (const char *name, const char *text, gsize length, GError **error);
void ds_rule_free (DsRule *self);

/* A plain number has all DS_WORD_BITS, and takes the width of any other number that it meets. */
typedef struct
{
  DsBits bits;
  gboolean is_plain;
} DsNumber;

DsNumber ds_number_plain (DsBits bits);
/* Returns: the function called @name, or DS_N_FUNCTIONS. */
DsFunction ds_function_find (const char *name);
DsFunctionRole ds_function_get_role (DsFunction function);
/* For arithmetic on one or two numbers, and for what follows from a type alone. */
DsNumber ds_function_compute (DsFunction function, const DsNumber *arguments, guint n_arguments);

/* What a variant's variables and type slots stand for. */
typedef struct
{
  const DsVariant *variant;
  const DsTarget *target;
  gboolean late;
  /* NULL on a match. In a proof, it gives the formula for a constant, an amount, a fact or a hint.
   */
  DsNumber (*get_unknown) (const DsTerm *term, gpointer data);
  gpointer data;
  DsType types[DS_RULE_MAX_TYPES];
  DsValue values[DS_RULE_MAX_VARIABLES];
  DsWord words[DS_RULE_MAX_VARIABLES]; /* Of constants, amounts and condition codes. */
} DsBindings;

DsNumber ds_term_evaluate (const DsTerm *term, const DsBindings *bindings);
/* Returns: one bit, set unless the number is 0. */
DsBits ds_term_test (const DsTerm *term, const DsBindings *bindings);
/* For a number that is no formula: on a match, or one that is not symbolic. */
DsWord ds_term_get_word (const DsTerm *term, const DsBindings *bindings);
/* The value of a DS_TERM_VARIABLE. */
DsValue ds_bindings_get_value (const DsBindings *self, const DsTerm *variable);
/* The form of a DS_TERM_NODE, and the bits in each lane of a DS_TERM_CONSTANT or DS_TERM_FLOAT. */
const DsForm *ds_term_get_form (const DsTerm *node, const DsBindings *bindings);
DsWord ds_term_get_bits (const DsTerm *constant, const DsBindings *bindings);
/* Returns: (nullable): operand @index of @node if that is a parameter, such as a condition code. */
const DsForm *ds_term_get_leaf (const DsTerm *node, guint index, const DsBindings *bindings);
/* Whether @value is a constant of any kind, or a vector with one in every lane. */
gboolean ds_rule_get_splat (DsValue value, DsWord *word);
/* Given the matched slots, fills in the others. Returns: FALSE if they cannot be as the rule says.
 */
gboolean ds_bindings_complete_types (DsBindings *self);
/* Whether each node of the pattern and of the results is well formed with these complete types.
 * In a result, an extension or truncation to the same type stands for its operand. */
gboolean ds_bindings_types_fit (const DsBindings *self);

/* Returns: TRUE to stop the search. */
typedef gboolean (*DsMatchFunc) (const DsBindings *bindings, gpointer data);
/* Calls @func for each way in which the pattern of @bindings' variant fits @node, with complete
 * types. Guards are left to @func. Allocates nothing. Returns: whether @func stopped it. */
gboolean ds_bindings_match (DsBindings *bindings, const DsNode *node, DsMatchFunc func,
                            gpointer data);

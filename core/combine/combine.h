/* One entry of the catalogue: a rule, or a structural combine in C. */
#pragma once

#include "core/combine/plan.h"

typedef struct _DsCombine DsCombine;

/* Returns: TRUE if @plan now holds a rewrite. @node is verified, and has one of the combine's
 * opcodes. Neither it nor its operands have scalable vectors or lanes past 128 bits. */
typedef gboolean (*DsCombineFunc) (DsPlan *plan, const DsNode *node);

/* A node's combines are tried by rising order. Within one order come a user's rules, then the
 * built-in rules as their files list them, then the structural combines. */
enum
{
  DS_ORDER_FOLD = -100, /* Constant folding. */
  DS_ORDER_DEFAULT = 0,
  DS_ORDER_DEMANDED = 50, /* SimplifyDemandedBits. */
  DS_ORDER_PROMOTE = 100,
};

struct _DsCombine
{
  const char *name;
  const char *summary;
  const char *llvm;    /* The LLVM functions whose work it does, the main one first, with spaces. */
  const char *opcodes; /* The names of the opcodes that it starts from, with spaces. */
  DsCombineFunc run;   /* NULL for a rule. */
  int order;
};

/* The structural combines of one file. Their examples are in data/combines/GROUP/NAME.cases. */
typedef struct
{
  const char *name; /* "GROUP/NAME" */
  const char *title;
  const DsCombine *combines;
  guint n_combines;
} DsFamily;

/* Ends a file that has a table `combines`. */
#define DS_DEFINE_FAMILY(identifier, name, title)                                                  \
  const DsFamily ds_##identifier##_family = { name, title, combines, G_N_ELEMENTS (combines) }

#define DS_FAMILY(identifier) extern const DsFamily ds_##identifier##_family;
#include "core/combine/families.def"
#undef DS_FAMILY

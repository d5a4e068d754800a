/* Private to this folder: turns the text of a definition into nodes.
 *
 * Numbers and types are worked out on the way, so that only generic nodes are left. */
#pragma once

#include "core/dag/dag.h"
#include "core/meanings/definition.h"

typedef enum
{
  DS_ITEM_FAULT, /* The builder's error is set. */
  DS_ITEM_VALUE,
  /* The rest become a value once they are given a type. */
  DS_ITEM_NUMBER,
  DS_ITEM_REAL,
  DS_ITEM_UNDEF,
  DS_ITEM_POISON,
} DsItemKind;

/* What a piece of text comes to. */
typedef struct
{
  DsWord number; /* Plain. Of a symbol, its target flags. */
  double real;
  DsValue value;
  DsItemKind kind;
} DsItem;

typedef struct _DsName DsName;
struct _DsName
{
  const char *word;
  DsItem item;
  const DsName *outer;
};

typedef struct
{
  DsRuleFile file;
  DsDag *dag;
  const DsForm *root; /* Of the node that is being defined, or NULL in an example. */
  DsFlags root_flags;
  DsType plain_type; /* In an example, the type of whatever nothing else gives one. */
  const DsName *names;
  guint work;
} DsBuilder;

/* Sets the builder's error. Returns: a DS_ITEM_FAULT. */
DsItem ds_builder_fail (DsBuilder *self, const DsSexp *where, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* @hint is the type that the user of @text wants, or DS_TYPE_NONE if it takes any. */
DsItem ds_builder_build (DsBuilder *self, const DsSexp *text, DsType hint);
/* Makes a value of @item. If it is none yet, it gets the type @type. */
DsItem ds_builder_settle (DsBuilder *self, const DsSexp *where, DsItem item, DsType type);
/* The two together. */
DsItem ds_builder_build_value (DsBuilder *self, const DsSexp *text, DsType hint);
/* Gives a DS_ITEM_NUMBER, or a fault. */
DsItem ds_builder_build_number (DsBuilder *self, const DsSexp *text);
/* Returns: the type, or DS_TYPE_NONE with the error set. */
DsType ds_builder_build_type (DsBuilder *self, const DsSexp *text);

/* Makes a node, and checks its types. */
DsItem ds_builder_add (DsBuilder *self, const DsSexp *where, const DsForm *form, DsFlags flags,
                       const DsValue *operands, guint n_operands);
/* Builds (OPCODE OPERAND ...), for any opcode that ds_builder_knows_opcode(). */
DsItem ds_builder_build_node (DsBuilder *self, const DsSexp *text, DsOpcode op, DsType hint);
gboolean ds_builder_knows_opcode (DsOpcode op);
/* Builds a node that has a definition. Only an example may. */
DsItem ds_builder_build_defined (DsBuilder *self, const DsSexp *text, const DsType *types,
                                 guint n_types);

/* Finds misspelt words early: the types of a definition are checked only once it meets a node. */
gboolean ds_definition_check_words (const DsDefinition *definition, const DsRuleFile *file);

static inline DsItem
ds_item_of (DsValue value)
{
  return (DsItem){ .kind = DS_ITEM_VALUE, .value = value };
}

/* Glue that carries flags counts as an i32. */
static inline DsType
ds_type_in_definition (DsType type)
{
  return type == DS_TYPE_GLUE ? DS_TYPE_I32 : type;
}

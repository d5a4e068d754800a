/* A form is what a node is, apart from its id, flags, operands and location.
 *
 * Forms are interned for the life of the process and never change. So == compares them, and DAGs,
 * traces and threads share them without owning them. */
#pragma once

#include "core/dag/memory.h"
#include "core/dag/opcode.h"
#include "core/dag/word.h"

#define DS_MAX_RESULTS 4096

typedef struct _DsForm DsForm;
struct _DsForm
{
  /* The bits of an integer or float constant, a DsCondition, the DsType of a ValueType, the number
   * of a stack slot or the offset from a global (cast these two to gint64), or the bytes of an
   * AssertAlign. Else 0. */
  DsWord value;
  DsOpcode op;
  guint n_types;
  const DsType *types;
  const char *name; /* As printed: "add", "X86ISD::CALL", "seteq". */
  /* What is printed after the name and is not in @value, or "": " %0" for a register, "<ptr @g>"
   * for a global, a memory operand, "<0 to 16>". */
  const char *detail;
  const DsMemory *memory; /* Set for just the opcodes that read or write. */
  const int *mask;        /* The lanes of a vector_shuffle, -1 for undef. Else NULL. */
  /* Nodes with equal operands and the same @twin compute the same. NULL if such nodes must stay
   * apart: volatile accesses, glue, and unknown opcodes with a chain. */
  const DsForm *twin;
};

/* For opcodes that have no value and no detail. */
const DsForm *ds_form_get (DsOpcode op, DsType type);
const DsForm *ds_form_get_multiple (DsOpcode op, const DsType *types, guint n_types);
/* For opcodes that have a value. A constant's is cut to the width of @type. */
const DsForm *ds_form_get_valued (DsOpcode op, DsType type, DsWord value);
const DsForm *ds_form_get_memory (DsOpcode op, const DsType *types, guint n_types,
                                  const DsMemory *memory);
const DsForm *ds_form_get_shuffle (DsType type, const int *mask);
/* @self with another value: a global at another offset, say. */
const DsForm *ds_form_with_value (const DsForm *self, DsWord value);
/* The form that prints as @name, then @detail. An unknown name gives DS_OP_UNKNOWN, and so does a
 * constant past 128 bits. Returns: (nullable): NULL with @error set if the detail is malformed. */
const DsForm *ds_form_parse (const char *name, const DsType *types, guint n_types,
                             const char *detail, GError **error);

/* Returns: the first result that is a chain, or -1. */
static inline int
ds_form_find_chain (const DsForm *self)
{
  for (guint i = 0; i < self->n_types; i++)
    if (self->types[i] == DS_TYPE_CHAIN)
      return (int) i;
  return -1;
}

/* Appends what LLVM prints after the name: "<42>", " %0", "<(load (s8) from %ir.p)>". */
void ds_form_append_detail (GString *out, const DsForm *self);
/* Appends "i32,ch". */
void ds_form_append_types (GString *out, const DsForm *self);
/* Appends a leaf as it prints inside its user: "Constant:i32<42>". */
void ds_form_append_leaf (GString *out, const DsForm *self);

/* Between the bits of an f32 or f64 and its number. */
double ds_float_from_bits (DsWord bits, DsType type);
DsWord ds_float_to_bits (double number, DsType type);

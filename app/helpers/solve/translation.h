/* Terms as Z3's bit-vectors. */
#pragma once

#include <z3.h>

#include "core/semantics/formula.h"

typedef enum
{
  DS_ENCODING_EXACT,
  DS_ENCODING_BLURRED, /* Costly operations are unknown functions, which is still a proof. */
  DS_ENCODING_ALGEBRA, /* So are all but products, and a left shift is a product too. */
} DsEncoding;

typedef struct
{
  Z3_context z3;
  Z3_ast *asts; /* By the index of the term. */
  DsEncoding encoding;
} DsTranslation;

/* Products, quotients and float arithmetic. */
gboolean ds_translation_is_costly (const DsExpr *term);
/* Its operands must have been added. */
void ds_translation_add (DsTranslation *self, const DsExpr *term);
Z3_ast ds_translation_get (const DsTranslation *self, DsBits bits);
/* A bit-vector of one bit as a boolean. */
Z3_ast ds_translation_get_truth (const DsTranslation *self, DsBits bits);

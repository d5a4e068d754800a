/* Reads a .cases file: the examples of a family of structural combines, and the DAGs on which they
 * must refuse. docs/architecture.md has the format. */
#pragma once

#include "core/combine/catalogue.h"

typedef struct
{
  char *combine;
  DsExample example;
  char *refusal;       /* Part of the reason, or NULL if the combine fires. */
  GPtrArray *expected; /* Strings that the dump holds after the combine's step. */
  guint line;
} DsCase;

/* Returns: (transfer full): the DsCase of the built-in family @name. */
GPtrArray *ds_cases_load (const char *name);

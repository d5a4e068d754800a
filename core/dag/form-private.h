/* Shared by the two halves of form.h: the table of forms, and their text. */
#pragma once

#include "core/dag/form.h"

/* Returns: the form with the op, name, types, value and detail of @key. If it is new, it gets
 * copies of @key's memory and mask. */
const DsForm *ds_form_intern (const DsForm *key);

#include "core/semantics/fold.h"

#include "core/semantics/meaning.h"

/* Those of select_cc, and of a division with its remainder. */
#define MAX_OPERANDS 5
#define MAX_RESULTS 2

static gboolean
is_scalar (DsType type)
{
  return ds_datum_supports (type) && !ds_type_is_vector (type);
}

gboolean
ds_fold (const DsForm *form, const DsForm *const *operands, guint n_operands, DsWord *results)
{
  DsLane lanes[MAX_OPERANDS + MAX_RESULTS];
  DsDatum data[MAX_OPERANDS + MAX_RESULTS];
  if (n_operands > MAX_OPERANDS || form->n_types > MAX_RESULTS)
    return FALSE;
  for (guint i = 0; i < n_operands + form->n_types; i++)
    {
      const DsForm *leaf = i < n_operands ? operands[i] : NULL;
      DsType type = leaf ? leaf->types[0] : form->types[i - n_operands];
      if (!is_scalar (type))
        return FALSE;
      lanes[i] = ds_lane_of (ds_bits_constant (ds_datum_width (type), leaf ? leaf->value : 0));
      data[i] = (DsDatum){ type, &lanes[i], leaf };
    }

  DsScope scope = { .undefined = ds_bits_truth (FALSE) };
  if (!ds_meaning_apply (&scope, form, 0, data, n_operands, &data[n_operands])
      || scope.undefined.value || lanes[n_operands].poison.value)
    return FALSE;
  for (guint i = 0; i < form->n_types; i++)
    results[i] = lanes[n_operands + i].bits.value;
  return TRUE;
}

/* Constant folding of one lane, by the opcode's meaning. */
#pragma once

#include "core/dag/form.h"

/* Computes the scalar operation @form on @operands, which are Constant, TargetConstant, ConstantFP,
 * CondCode or ValueType leaves. Flags play no part, a comparison or overflow bit is 0 or 1, and
 * any_extend fills with zeros.
 * @results: set to the bits of each of the form's results, of which there are at most two.
 * Returns: FALSE if the result is poison or undefined, or the opcode or type has no meaning here.
 */
gboolean ds_fold (const DsForm *form, const DsForm *const *operands, guint n_operands,
                  DsWord *results);

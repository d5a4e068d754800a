/* Stands in for solver.c in a build without Z3. */
#include "core/check/solve/solver.h"

DsAnswer
ds_solve (DsBits truth, gint64 deadline, GCancellable *cancellable, DsInputs *model)
{
  return DS_ANSWER_NONE;
}

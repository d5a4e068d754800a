/* dagscope-solve: answers requests on its standard input, as core/check/solve/protocol.h has them.
 */
#include <stdio.h>
#include <unistd.h>

#include "app/helpers/solve/query.h"

static void
receive (gpointer buffer, gsize size)
{
  /* Z3 leaks, and nobody waits for it to tidy up. */
  if (fread (buffer, size, 1, stdin) != 1)
    _exit (EXIT_SUCCESS);
}

static const DsExpr *
receive_term (DsFormula *formula, const GPtrArray *earlier)
{
  DsSolveTerm head;
  receive (&head, sizeof head);
  g_autofree DsBits *operands = g_new (DsBits, head.n_operands);
  for (guint i = 0; i < head.n_operands; i++)
    {
      DsSolveOperand operand;
      receive (&operand, sizeof operand);
      operands[i] = operand.is_term ? ds_expr_bits (earlier->pdata[(gsize) operand.value])
                                    : ds_bits_constant (operand.width, operand.value);
    }
  if (head.op != DS_BITS_SYMBOL)
    return ds_formula_make (formula, head.op, head.width, operands, head.n_operands).term;
  DsSymbol symbol = { .key = head.key, .kind = head.kind, .width = head.width };
  return ds_formula_call (formula, &symbol, operands, head.n_operands).term;
}

static gboolean
serve (void)
{
  g_autoptr (DsFormula) formula = ds_formula_new ();
  g_autoptr (GPtrArray) terms = g_ptr_array_new ();
  g_autoptr (GArray) model = g_array_new (FALSE, FALSE, sizeof (DsWord));
  DsSolveRequest request;
  receive (&request, sizeof request);
  while (terms->len < request.n_terms)
    g_ptr_array_add (terms, (gpointer) receive_term (formula, terms));

  DsSolution answer = ds_query_answer (terms, request.deadline, model);
  fwrite (&answer, sizeof answer, 1, stdout);
  if (model->len > 0)
    fwrite (model->data, sizeof (DsWord), model->len, stdout);
  return fflush (stdout) == 0;
}

int
main (void)
{
  while (serve ())
    ;
  _exit (EXIT_FAILURE);
}

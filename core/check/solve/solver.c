#include "core/check/solve/solver.h"

#include "config.h"
#include "core/base/process.h"

#define HELPER "dagscope-solve"
#define MAX_MEGABYTES 4096

/* A helper takes longer to start than most queries take, so it waits here for the next. */
static GSList *idle_helpers;
G_LOCK_DEFINE_STATIC (idle_helpers);

gboolean
ds_solver_is_installed (void)
{
  static gsize state; /* 1 more than the answer. */
  if (g_once_init_enter (&state))
    {
      g_autofree char *path = ds_helper_get_path (HELPER);
      g_once_init_leave (&state, 1 + (DS_HAVE_Z3 && g_file_test (path, G_FILE_TEST_IS_EXECUTABLE)));
    }
  return state > 1;
}

static DsProcess *
take_helper (void)
{
  G_LOCK (idle_helpers);
  DsProcess *helper = idle_helpers ? idle_helpers->data : NULL;
  idle_helpers = g_slist_remove (idle_helpers, helper);
  G_UNLOCK (idle_helpers);
  if (helper)
    return helper;
  g_autofree char *path = ds_helper_get_path (HELPER);
  DsLaunch launch = {
    .argv = (const char *[]){ path, NULL },
    .converses = TRUE,
    .memory_limit = MAX_MEGABYTES,
  };
  return ds_process_start (&launch, NULL);
}

static void
give_back (DsProcess *helper)
{
  G_LOCK (idle_helpers);
  idle_helpers = g_slist_prepend (idle_helpers, helper);
  G_UNLOCK (idle_helpers);
}

static gboolean
send_request (DsProcess *helper, const GPtrArray *terms, gint64 deadline, GCancellable *cancellable)
{
  g_autoptr (GByteArray) out = g_byte_array_new ();
  g_autofree guint *places =
      g_new (guint, ((const DsExpr *) terms->pdata[terms->len - 1])->index + 1);
  DsSolveRequest request = { .deadline = deadline, .n_terms = terms->len };
  g_byte_array_append (out, (const guint8 *) &request, sizeof request);
  for (guint i = 0; i < terms->len; i++)
    {
      const DsExpr *term = terms->pdata[i];
      DsSolveTerm head = {
        .op = term->op,
        .width = term->width,
        .n_operands = term->n_operands,
        .kind = term->symbol ? term->symbol->kind : 0,
        .key = term->symbol ? term->symbol->key : 0,
      };
      places[term->index] = i;
      g_byte_array_append (out, (const guint8 *) &head, sizeof head);
      for (guint k = 0; k < term->n_operands; k++)
        {
          DsBits bits = term->operands[k];
          DsSolveOperand operand = {
            .value = bits.term ? places[bits.term->index] : bits.value,
            .width = bits.width,
            .is_term = bits.term != NULL,
          };
          g_byte_array_append (out, (const guint8 *) &operand, sizeof operand);
        }
    }
  return ds_process_write (helper, out->data, out->len, cancellable, NULL);
}

static gboolean
receive (DsProcess *helper, gpointer buffer, gsize size, GCancellable *cancellable)
{
  for (gssize done = 0, more = 0; (gsize) done < size; done += more)
    if ((more = ds_process_read (helper, (char *) buffer + done, size - done, cancellable, NULL))
        <= 0)
      return FALSE;
  return TRUE;
}

static gboolean
receive_model (DsProcess *helper, const GPtrArray *terms, GCancellable *cancellable,
               DsInputs *model)
{
  for (guint i = 0; i < terms->len; i++)
    {
      const DsExpr *term = terms->pdata[i];
      if (!ds_solve_reply_has (term))
        continue;
      guint n = term->n_operands;
      g_autofree DsWord *values = g_new0 (DsWord, n + 1);
      g_autofree DsBits *arguments = g_new (DsBits, n);
      if (!receive (helper, values, (n + 1) * sizeof *values, cancellable))
        return FALSE;
      for (guint k = 0; k < n; k++)
        arguments[k] = ds_bits_constant (term->operands[k].width, values[k]);
      ds_inputs_put (model, term->symbol, arguments, n, values[n]);
    }
  return TRUE;
}

DsSolution
ds_solve (DsBits truth, gint64 deadline, GCancellable *cancellable, DsInputs *model)
{
  if (!truth.term)
    return truth.value ? DS_SOLUTION_POSSIBLE : DS_SOLUTION_NEVER;
  gint64 time_left = deadline - g_get_monotonic_time ();
  g_autoptr (DsProcess) helper = time_left > 0 ? take_helper () : NULL;
  if (!helper)
    return DS_SOLUTION_NONE;

  g_autoptr (GPtrArray) terms = ds_bits_list_terms (&truth, 1);
  DsSolution answer = DS_SOLUTION_NONE;
  ds_process_set_time_limit (helper, (double) time_left / G_USEC_PER_SEC);
  if (!send_request (helper, terms, deadline, cancellable)
      || !receive (helper, &answer, sizeof answer, cancellable)
      || (answer == DS_SOLUTION_POSSIBLE && !receive_model (helper, terms, cancellable, model)))
    return DS_SOLUTION_NONE;
  give_back (g_steal_pointer (&helper));
  return answer;
}

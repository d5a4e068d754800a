/* Records a program, and picks the runs that are LLVM's generic combiner alone. */
#include <stdio.h>

#include "core/dag/shape.h"
#include "core/document/document.h"
#include "core/read/saved/json.h"
#include "tests/benchmarks/parity/parity.h"

void
exit_on (const GError *error)
{
  if (!error)
    return;
  fprintf (stderr, "%s\n", error->message);
  exit (2);
}

static gboolean
is_of_target (const DsForm *form)
{
  return strstr (form->name, "ISD::") != NULL;
}

/* "X86TargetLowering::combineAdd" is a target's, and "TargetLowering::BuildUDIV" is not. A call at
 * the end of a function leaves no trace in an origin, so the nodes are looked at too. */
static gboolean
runs_target_code (const DsStep *step)
{
  for (guint i = 0; step->origin && i < step->origin->n_calls; i++)
    {
      const char *function = step->origin->calls[i].function;
      if (strstr (function, "TargetLowering::") > function
          || strstr (function, "PerformDAGCombine"))
        return TRUE;
    }
  for (guint i = 0; i < step->delta->n_changes; i++)
    {
      const DsChange *change = &step->delta->changes[i];
      if (change->before ? change->before->id == step->node && is_of_target (change->before->form)
                         : is_of_target (change->after->form))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_comparable (const DsTrace *trace)
{
  for (guint i = 0; i < ds_trace_get_n_steps (trace); i++)
    if (runs_target_code (ds_trace_get_step (trace, i)))
      return FALSE;
  g_autoptr (DsDag) last = ds_trace_get_dag (trace, ds_trace_get_n_steps (trace));
  return ds_dag_get_shape (last, DS_LIKENESS_LOOSE)
         != ds_dag_get_shape (ds_trace_get_initial (trace), DS_LIKENESS_LOOSE);
}

static GPtrArray *
read_runs (DsDocument *document)
{
  g_autoptr (GError) error = NULL;
  GPtrArray *runs = g_ptr_array_new_with_free_func ((GDestroyNotify) ds_trace_unref);
  ds_document_index (document, NULL, &error);
  exit_on (error);
  for (guint i = 0; i < ds_document_get_n_runs (document); i++)
    {
      DsPassEntry entry = ds_document_get_run (document, i);
      if (strcmp (entry.phase, "Initial") != 0 && entry.level != DS_LEVEL_LATE)
        continue;
      g_autoptr (DsTrace) trace =
          ds_document_get_trace (document, i, DS_DETAIL_STEPS, NULL, &error);
      exit_on (error);
      if (ds_trace_get_n_steps (trace) > 0 && is_comparable (trace))
        g_ptr_array_add (runs, g_steal_pointer (&trace));
    }
  return runs;
}

/* dagscope's combiner sees the DAG alone, so LLVM does without what the IR knows of aliases. */
static GPtrArray *
record (const char *program, const Processor *processor)
{
  DsOptions options = {
    .engine = DS_ENGINE_LLVM,
    .triple = processor->triple,
    .cpu = processor->cpu,
    .clang_flags = (const char *const[]){ "-O2", "-w", NULL },
    .llc_flags = (const char *const[]){ "-combiner-global-alias-analysis=false", NULL },
  };
  g_autofree char *capitals = g_ascii_strup (program, -1);
  g_autofree char *text =
      g_strdup_printf ("#define %s_IMPLEMENTATION\n#include <stb/%s.h>\n", capitals, program);
  g_autoptr (GBytes) code = g_bytes_new (text, strlen (text));
  g_autoptr (DsDocument) document = strchr (program, '.')
                                        ? ds_document_new_for_path (program, &options)
                                        : ds_document_new_for_bytes ("stb.c", code, &options);
  return read_runs (document);
}

static void
save (const GPtrArray *runs, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GString) out = g_string_new (NULL);
  DsTraceWriter *writer = ds_trace_writer_new (out);
  for (guint i = 0; i < runs->len; i++)
    ds_trace_writer_add (writer, runs->pdata[i], NULL, NULL);
  ds_trace_writer_finish (writer);
  g_file_set_contents (path, out->str, (gssize) out->len, &error);
  exit_on (error);
}

GPtrArray *
collect_runs (const char *program, const Processor *processor, const char *cache)
{
  g_autofree char *name = g_path_get_basename (program);
  g_autofree char *path =
      cache ? g_strdup_printf ("%s/%s-%s.json", cache, name, processor->name) : NULL;
  if (path && g_file_test (path, G_FILE_TEST_EXISTS))
    {
      g_autoptr (DsDocument) document = ds_document_new_for_path (path, NULL);
      return read_runs (document);
    }
  GPtrArray *runs = record (program, processor);
  if (path && runs->len > 0)
    save (runs, path);
  return runs;
}

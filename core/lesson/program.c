#include "core/lesson/program.h"

#include "core/base/error.h"
#include "core/combine/combiner.h"
#include "core/dag/dump.h"
#include "core/lesson/recording.h"
#include "core/read/llvm/diagnostic.h"

const char *
ds_program_get_file_name (const DsProgram *program)
{
  return program->kind == DS_PROGRAM_C ? "lesson.c" : "lesson.ll";
}

/* Empty lines go before the block, so that its readers count lines as the lesson does. */
static char *
in_place (const DsProseBlock *block)
{
  g_autofree char *padding = g_strnfill (block->line - 1, '\n');
  return g_strconcat (padding, block->text, NULL);
}

static void
relocate_failure (const DsLesson *lesson, const DsProgram *program, const GPtrArray *said,
                  GError **error)
{
  const DsProseBlock *block = &program->source;
  for (guint i = 0; i < said->len; i++)
    {
      const DsDiagnostic *found = said->pdata[i];
      if (found->severity == DS_SEVERITY_ERROR
          && g_strcmp0 (found->file, ds_program_get_file_name (program)) == 0)
        {
          g_clear_error (error);
          ds_fail_at (error, lesson->name, block->line + found->line - 1, "%s", found->message);
          return;
        }
    }
  ds_error_locate (error, lesson->name, block->line);
}

DsDocument *
ds_program_compile (const DsLesson *lesson, const DsProgram *program, GCancellable *cancellable,
                    GError **error)
{
  const DsProseBlock *block = &program->source;
  g_autoptr (GBytes) code = g_bytes_new (block->text, strlen (block->text));
  g_autofree char *folder =
      g_file_test (lesson->name, G_FILE_TEST_IS_REGULAR) ? g_path_get_dirname (lesson->name) : NULL;
  DsOptions options = {
    .target = program->target,
    .engine = program->engine,
    .triple = ds_target_get (program->target_name) ? NULL : program->target_name,
    .is_confined = TRUE,
    .own_folder = folder,
  };
  g_autoptr (DsDocument) document =
      ds_document_new_for_bytes (ds_program_get_file_name (program), code, &options);
  if (ds_document_index (document, cancellable, error))
    return g_steal_pointer (&document);
  g_autoptr (GPtrArray) said = ds_document_get_diagnostics (document);
  relocate_failure (lesson, program, said, error);
  return NULL;
}

static DsTimeline *
read_block (const DsLesson *lesson, const DsPage *page, GCancellable *cancellable, GError **error)
{
  const DsProgram *program = page->program;
  gboolean is_recorded = ds_program_is_recorded (program);
  const DsProseBlock *recording = is_recorded ? ds_lesson_find_recording (lesson, program) : NULL;
  g_autoptr (DsDocument) document = recording
                                        ? ds_recording_open (lesson, recording, cancellable, error)
                                        : ds_program_compile (lesson, program, cancellable, error);
  for (guint i = 0; document && i < ds_document_get_n_blocks (document); i++)
    if (!page->block || strcmp (page->block, ds_document_get_block (document, i).name) == 0)
      return ds_document_get_timeline (
          document, i, is_recorded ? DS_DETAIL_FULL : DS_DETAIL_INITIAL, cancellable, error);
  if (document)
    ds_fail_at (error, lesson->name, page->line, "no block is named '%s'", page->block);
  return NULL;
}

DsTimeline *
ds_program_build_timeline (const DsLesson *lesson, const DsPage *page, DsCatalogue *catalogue,
                           GCancellable *cancellable, GError **error)
{
  const DsProgram *program = page->program;
  if (ds_program_is_recorded (program))
    return read_block (lesson, page, cancellable, error);
  g_autofree char *text = program->kind == DS_PROGRAM_DAG ? in_place (&program->source) : NULL;
  g_autoptr (DsTimeline) built = text ? NULL : read_block (lesson, page, cancellable, error);
  g_autoptr (DsDag) dag = text ? ds_dump_parse (lesson->name, text, error) : NULL;
  if (!built && !dag)
    return NULL;
  DsTraceInfo info = { .title = page->title, .target = program->target, .level = program->level };
  g_autoptr (DsTrace) trace =
      ds_combine (dag ? dag : ds_trace_get_initial (ds_timeline_get_pass (built, 0)), &info,
                  catalogue, cancellable);
  return ds_timeline_new (trace);
}

DsCatalogue *
ds_program_add_rules (const DsLesson *lesson, DsCatalogue *catalogue, const DsProseBlock *block,
                      GError **error)
{
  if (!block->text || !*block->text)
    return ds_catalogue_ref (catalogue);
  g_autofree char *text = in_place (block);
  return ds_catalogue_with_rules (catalogue, lesson->name, text, strlen (text), error);
}

static GStrv
list_disabled (const DsCatalogue *catalogue, const DsProgram *program)
{
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();
  if (program->disabled)
    g_strv_builder_addv (names, (const char **) program->disabled);
  for (guint i = 0; i < ds_catalogue_get_size (catalogue) && program->only && *program->only; i++)
    {
      const DsEntry *entry = ds_catalogue_get (catalogue, i);
      if (entry->is_builtin
          && !g_strv_contains ((const char *const *) program->only, entry->combine.name))
        g_strv_builder_add (names, entry->combine.name);
    }
  return g_strv_builder_end (names);
}

DsCatalogue *
ds_program_build_catalogue (const DsLesson *lesson, const DsPage *page, GError **error)
{
  const DsProgram *program = page->program;
  g_autoptr (DsCatalogue) all =
      ds_program_add_rules (lesson, ds_catalogue_get_default (), &program->rules, error);
  if (!all)
    return NULL;
  for (char **name = program->only; name && *name; name++)
    if (!ds_catalogue_lookup (all, *name))
      {
        ds_fail_at (error, lesson->name, page->line,
                    "no combine is named '%s'; 'dagscope rules' lists them", *name);
        return NULL;
      }
  g_auto (GStrv) disabled = list_disabled (all, program);
  DsCatalogue *chosen = ds_catalogue_with_disabled (all, (const char *const *) disabled, error);
  if (!chosen)
    ds_error_locate (error, lesson->name, page->line);
  return chosen;
}

#include "core/draw/formats/caption.h"

#include "core/dag/location.h"
#include "core/trace/pass.h"

#define TITLE_COLUMNS 200
#define SOURCE_COLUMNS 110

char *
ds_caption_describe_run (const DsTrace *trace)
{
  const DsTraceInfo *info = ds_trace_get_info (trace);
  g_autoptr (GString) text = g_string_new (info->title);
  const char *triple = ds_facts_get_triple (info->facts);
  if (g_str_has_suffix (text->str, ":"))
    g_string_truncate (text, text->len - 1);
  if (triple || !info->target_is_guess)
    g_string_append_printf (text, "%s%s", text->len ? " · " : "",
                            triple ? triple : ds_target_get_name (info->target));
  if (info->engine == DS_ENGINE_LLVM)
    g_string_append_printf (text, " · LLVM: %s", ds_pass_title (info->pass));
  return ds_label_clean (text->str, TITLE_COLUMNS);
}

char *
ds_caption_describe_scene (const DsScene *scene)
{
  GString *text = g_string_new (scene->sentence);
  if (scene->n_hidden)
    g_string_append_printf (text, " Showing %u of %u nodes.", scene->n_shown,
                            scene->n_shown + scene->n_hidden);
  if (scene->problem)
    g_string_append_printf (text, " %s", scene->problem);
  g_autofree char *raw = g_string_free (text, FALSE);
  return ds_label_clean (g_strchug (raw), G_MAXUINT);
}

/* Returns: (transfer full) (nullable) */
static char *
find_line (const char *text, guint number)
{
  for (guint i = 1; text && i < number; i++)
    if ((text = strchr (text, '\n')))
      text++;
  return text ? g_strstrip (g_strndup (text, strcspn (text, "\n"))) : NULL;
}

char *
ds_caption_quote_source (const DsScene *scene, const DsExportOptions *options)
{
  DsLocation location = ds_location_parse (scene->location);
  if (!location.file)
    return NULL;
  g_autofree char *file = g_path_get_basename (location.file);
  g_autofree char *ours = options->source ? g_path_get_basename (options->source_name) : NULL;
  g_autofree char *line =
      g_strcmp0 (file, ours) == 0 ? find_line (options->source, location.line) : NULL;
  g_autofree char *text = g_strdup_printf ("%s:%u  %s", file, location.line, line ? line : "");
  return ds_label_clean (g_strchomp (text), SOURCE_COLUMNS);
}

#include "core/read/llvm/target.h"

#include "core/base/error.h"
#include "core/base/resource.h"
#include "core/dag/architecture.h"
#include "core/read/llvm/recorder.h"

#define TIME_LIMIT 30

char *
ds_llvm_write_target (const DsOptions *options, const char *triple, const char *cpu,
                      const char *features, GError **error)
{
  g_autofree char *recorder = ds_recorder_find (options, "dagscope", error);
  g_autofree char *triple_flag = g_strconcat ("-mtriple=", triple, NULL);
  g_autofree char *cpu_flag = g_strconcat ("-mcpu=", cpu, NULL);
  g_autofree char *features_flag =
      features && *features ? g_strconcat ("-mattr=", features, NULL) : NULL;
  const char *argv[] = { recorder,    "-ds-print-target", "-ds-name=dagscope",
                         triple_flag, cpu_flag,           features_flag,
                         NULL };
  g_autoptr (DsProcess) process =
      recorder ? ds_process_start (
          &(DsLaunch){ .argv = argv, .title = "LLVM", .time_limit = TIME_LIMIT }, error)
               : NULL;
  g_autoptr (GBytes) output = process ? ds_process_finish (process, NULL, error) : NULL;
  if (!output)
    return NULL;
  if (ds_process_get_status (process) == 0 && g_bytes_get_size (output) > 0)
    return g_utf8_make_valid (g_bytes_get_data (output, NULL), (gssize) g_bytes_get_size (output));
  g_autofree char *remarks = ds_process_get_remarks (process);
  const char *cause =
      strstr (remarks, "error: ") ? strstr (remarks, "error: ") + strlen ("error: ") : remarks;
  g_set_error (error, DS_ERROR, DS_ERROR_USAGE, "%s: %.*s", triple, (int) strcspn (cause, "\n"),
               *cause ? cause : "LLVM cannot describe this target");
  return NULL;
}

/* The lines before these only name the processor. */
static const char *
skip_to_facts (const char *text)
{
  const char *facts = strstr (text, "\nbyte order:");
  return facts ? facts : text;
}

static const DsTarget *
ask_llvm (const DsOptions *options, const DsTarget *base, const char *triple, const char *cpu,
          const char *features)
{
  g_autofree char *text = ds_llvm_write_target (options, triple, cpu, features, NULL);
  if (!text)
    return base;
  const DsArchitecture *architecture = ds_architecture_find (triple);
  if (architecture && architecture->target)
    {
      g_autofree char *path = g_strdup_printf ("targets/%s.target", architecture->target);
      g_autoptr (GBytes) builtin = ds_resource_get (path);
      if (strcmp (skip_to_facts (text), skip_to_facts (g_bytes_get_data (builtin, NULL))) == 0)
        return ds_target_get (architecture->target);
    }
  gboolean is_named = cpu && *cpu && !g_str_has_prefix (cpu, "generic");
  int length = (int) strcspn (triple, "-");
  g_autofree char *name =
      is_named ? g_strdup_printf ("%.*s (%s)", length, triple, cpu) : g_strndup (triple, length);
  /* A name that is built in means just that target. */
  const DsTarget *target = ds_target_parse (ds_target_get (name) ? triple : name, text, NULL);
  return target ? target : base;
}

const DsTarget *
ds_llvm_find_target (const DsOptions *options, const DsTarget *base, const char *triple,
                     const char *cpu, const char *features)
{
  static GHashTable *known;
  static GMutex lock;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  if (!known)
    known = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree char *key = g_strjoin ("\n", ds_target_get_name (base), triple, cpu ? cpu : "",
                                    features ? features : "", options->recorder, NULL);
  const DsTarget *target = g_hash_table_lookup (known, key);
  if (!target)
    {
      target = ask_llvm (options, base, triple, cpu, features);
      g_hash_table_insert (known, g_steal_pointer (&key), (gpointer) target);
    }
  return target;
}

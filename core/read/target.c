#include "core/read/target.h"

#include "core/base/intern.h"
#include "core/read/llvm/target.h"

/* The longest name counts: "aarch64_be" also holds "aarch64". */
static const DsTarget *
find_in_file_name (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  gsize n_all;
  const DsArchitecture *all = ds_architecture_list (&n_all);
  const char *found = "";
  for (const char *const *target = ds_target_list (); *target; target++)
    for (gsize i = 0; i < n_all; i++)
      if (g_str_has_prefix (all[i].name, *target) && strstr (name, all[i].name)
          && strlen (all[i].name) > strlen (found))
        found = all[i].name;
  return ds_target_get (found) ? ds_target_get (found) : ds_target_for_triple (found);
}

const char *
ds_explain_target (const DsTarget *target, const char *reason)
{
  g_autofree char *sentence =
      g_strdup_printf ("Target: %s, as %s.", ds_target_get_name (target), reason);
  return ds_intern (sentence);
}

/* There are few kinds of these, so they are kept, and nobody has to own a trace's info. */
static DsFacts *
keep_facts (DsFacts *facts)
{
  static GSList *kept;
  static GMutex lock;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  for (const GSList *link = kept; link; link = link->next)
    if (strcmp (ds_facts_get_text (link->data), ds_facts_get_text (facts)) == 0)
      return link->data;
  kept = g_slist_prepend (kept, ds_facts_ref (facts));
  return facts;
}

static const DsArchitecture *
find_processor (const char *processor)
{
  const DsArchitecture *of_family = ds_architecture_find_family (processor);
  return of_family ? of_family : ds_architecture_find (processor);
}

DsFacts *
ds_get_facts_of_log (const DsTarget *chosen, const char *processor)
{
  g_autoptr (DsFacts) facts = ds_facts_new_hidden ();
  const DsArchitecture *shown = processor ? find_processor (processor) : NULL;
  if (chosen)
    {
      DsArchitecture architecture = ds_architecture_of_target (chosen);
      ds_facts_set_architecture (facts, &architecture);
    }
  else if (shown)
    ds_facts_state (facts, "family\t%s", shown->family);
  return keep_facts (facts);
}

static const char *
choose_for_processor (const char *processor, DsTraceInfo *info)
{
  const DsArchitecture *shown = find_processor (processor);
  info->target_is_guess = !shown || !shown->target;
  if (!shown)
    {
      g_autofree char *reason = g_strconcat ("there is none for ", processor, NULL);
      return ds_explain_target (info->target = ds_target_get (ds_target_list ()[0]), reason);
    }
  info->target = shown->target ? ds_target_get (shown->target) : ds_target_for_triple (shown->name);
  gboolean has_one_order =
      ds_facts_know (ds_get_facts_of_log (NULL, processor), DS_FACT_BYTE_ORDER);
  return ds_explain_target (info->target,
                            has_one_order ? "the input shows"
                                          : "the input suggests; it does not show the byte order");
}

static const char *
choose_architecture (const DsOptions *options, const char *name, const char *processor,
                     DsTraceInfo *info)
{
  if (info->engine == DS_ENGINE_LLVM)
    info->facts = ds_get_facts_of_log (options->target, processor);
  if ((info->target = options->target))
    return NULL;
  if (processor)
    return choose_for_processor (processor, info);
  if ((info->target = find_in_file_name (name)))
    return ds_explain_target (info->target, "the file's name says");
  return ds_explain_target (info->target = ds_target_get (ds_target_list ()[0]),
                            "the input names none");
}

const char *
ds_choose_target (const DsOptions *options, const char *name, const char *processor,
                  DsTraceInfo *info)
{
  const char *how = choose_architecture (options, name, processor, info);
  const DsTarget *base = info->target;
  gboolean is_builtin = !ds_target_get_text (base);
  if (ds_options_have_target_file (options) || (is_builtin && !options->cpu && !options->features))
    return how;
  g_autofree char *features = ds_target_join_features (base, options->features);
  info->target =
      ds_llvm_find_target (options, base, ds_target_get_triple (base),
                           options->cpu ? options->cpu : ds_target_get_cpu (base), features);
  return how;
}

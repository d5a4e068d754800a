#include "core/read/llvm/language.h"

#include "core/base/text.h"

/* After any comments, what can stand at the top of a module. */
#define MODULE_START                                                                               \
  "\\A(\\s*;.*+)*+\\s*+(source_filename\\s*=|target (triple|datalayout)\\b|module asm |"           \
  "(define|declare)\\s.*@|attributes #|[@%$!](\".*?\"|[-\\w.$]+)\\s*=\\s*[a-z!])"
/* A test of LLVM's may start with more comments than the head holds. */
#define MODULE_COMMENT "\\A(\\s*;.*+)*?\\s*;\\s*(ModuleID|RUN:)"
/* A bug report shows the IR first, and then the DAG. */
#define DAG_LINE "(?m)^[^;\\n]*(selection DAG:|Combining:|Cannot select:|= EntryToken)"

static const struct
{
  const char *extension;
  DsLanguage language;
} extensions[] = {
  { ".c", DS_LANGUAGE_C },    { ".h", DS_LANGUAGE_C },     { ".i", DS_LANGUAGE_C },
  { ".ll", DS_LANGUAGE_IR },  { ".bc", DS_LANGUAGE_IR },   { ".cpp", DS_LANGUAGE_CPP },
  { ".cc", DS_LANGUAGE_CPP }, { ".cxx", DS_LANGUAGE_CPP }, { ".hpp", DS_LANGUAGE_CPP },
  { ".ii", DS_LANGUAGE_CPP },
};

/* Returns: (transfer full): ".ll", in lower case, or "". */
static char *
find_extension (const char *path)
{
  static const char *const compressors[] = { ".gz", ".xz", ".zst", ".bz2", NULL };
  g_autofree char *name = g_ascii_strdown (path, -1);
  char *dot = strrchr (name, '.');
  if (dot && g_strv_contains (compressors, dot))
    *dot = '\0';
  dot = strrchr (name, '.');
  return g_strdup (dot ? dot : "");
}

DsLanguage
ds_language_from_path (const char *path)
{
  g_autofree char *extension = find_extension (path);
  for (guint i = 0; i < G_N_ELEMENTS (extensions); i++)
    if (strcmp (extension, extensions[i].extension) == 0)
      return extensions[i].language;
  return DS_LANGUAGE_NONE;
}

static gboolean
starts_module (const char *head)
{
  g_autofree char *clean = ds_text_clean (head, strlen (head));
  char first = clean[strspn (clean, " \t\n")];
  return first && strchr (";stmda@%$!", first)
         && !g_regex_match_simple (DAG_LINE, head, G_REGEX_RAW, 0)
         && g_regex_match_simple (MODULE_START "|" MODULE_COMMENT, clean, 0, 0);
}

gboolean
ds_is_bitcode (const char *head)
{
  return g_str_has_prefix (head, "BC\xc0\xde") || g_str_has_prefix (head, "\xde\xc0\x17\x0b");
}

DsLanguage
ds_language_find (const char *path, const char *head)
{
  static const char *const ours[] = { ".dag", ".log", ".json", NULL };
  if (ds_is_bitcode (head))
    return DS_LANGUAGE_IR;
  DsLanguage named = ds_language_from_path (path);
  g_autofree char *extension = find_extension (path);
  if (named || g_strv_contains (ours, extension))
    return named;
  return starts_module (head) ? DS_LANGUAGE_IR : DS_LANGUAGE_NONE;
}

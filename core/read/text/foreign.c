#include "core/read/text/foreign.h"

#include "core/base/error.h"
#include "core/base/text.h"

#define SAMPLE_SIZE 65536
#define BINARY_SAMPLE_SIZE 512

#define DEBUG_OPTION "-debug-only=isel,dagcombine,selectiondag,legalizedag"

/* The first that matches counts. In a cause, \0 stands for the match. */
static const struct
{
  const char *pattern;
  const char *cause;
} kinds[] = {
  { "Unknown command line argument '--?debug",
    "this LLVM has no -debug, which only a build with assertions has. To see its steps all the "
    "same, open the C or IR with --engine llvm" },
  { "(?i)\\A\\s*<(!doctype html|html)",
    "this is a web page. Save the raw file, or paste the dump" },
  { "\\A\\s*<(\\?xml|svg)", "this is a picture or other XML, which holds no DAG to read" },
  { "\\A%(PDF|!PS)", "this is a document for printing, which holds no DAG to read" },
  { "\\A(\\s*//.*)*\\s*(strict )?(di)?graph\\b.*\\{",
    "this is a Graphviz drawing. dagscope reads the text that LLVM prints with " DEBUG_OPTION },
  { "^\\(rule ", "this is a file of rules. Name it with --rules, beside the input to combine" },
  { "\\A\\s*(\\{\\s*[\"}]|\\[\\s*[{\"\\d\\]])",
    "this is JSON, but no trace: it has no \"format\" and no \"runs\" near its start" },
  { "\\bt\\d+: [\\w,]+ = \\w+",
    "the node '\\0' stands behind words that dagscope does not know. Cut them off each line, or "
    "make the log with " DEBUG_OPTION },
  { "selection DAG: ", "this heading has no nodes under it" },
  { "= G_[A-Z]+\\b",
    "this comes from GlobalISel, which makes no SelectionDAG. Pass -global-isel=0" },
  { "^(--- \\||# Machine code for function|body: +\\|)",
    "this is machine IR, which comes after the SelectionDAG. Make a log with " DEBUG_OPTION },
  { "^\\s*\\.(text|file|section|globl|att_syntax|intel_syntax)\\b",
    "this is assembly. LLVM writes its log to standard error, so use 2> or 2>&1" },
  { "^.{0,200}(\\berror: |LLVM ERROR: |: command not found|: not found$).{0,200}",
    "there is no DAG here, only a message: \\0" },
  { "^(define .*@|target triple)",
    "this is LLVM IR among other text. Save the module alone, in a file that ends in .ll" },
  { "^\\s*(#\\s*include\\s*[<\"]|(static |unsigned |const )*(int|void|char|long|float|double|bool|"
    "unsigned|u?int\\d+_t)[ *]+\\w+ ?\\()",
    "this looks like C or C++, which needs a name that ends in .c or .cpp" },
};

gboolean
ds_foreign_is_binary (DsSource *source)
{
  char start[BINARY_SAMPLE_SIZE];
  return memchr (start, '\0', ds_source_read (source, 0, start, sizeof start)) != NULL;
}

static gboolean
refuse_binary (const char *name, const char *head, gsize length, GError **error)
{
  g_autofree char *type = g_content_type_guess (NULL, (const guchar *) head, length, NULL);
  g_autofree char *description = g_content_type_get_description (type);
  if (!g_content_type_is_unknown (type))
    return ds_fail_at (error, name, 1, "this is not text, but of the type %s (%s)", type,
                       description);
  return ds_fail_at (error, name, 1,
                     "this is not text, or it is UTF-16 without a byte order mark; if so, save it "
                     "as UTF-8");
}

static guint
find_line (const char *text, const GMatchInfo *match)
{
  int start = 0;
  guint line = 1;
  g_match_info_fetch_pos (match, 0, &start, NULL);
  for (int i = 0; i < start; i++)
    line += text[i] == '\n';
  return line;
}

gboolean
ds_foreign_refuse (DsSource *source, const char *name, GError **error)
{
  g_autofree char *head = g_malloc (SAMPLE_SIZE);
  gsize length = ds_source_read (source, 0, head, SAMPLE_SIZE);
  if (ds_foreign_is_binary (source))
    return refuse_binary (name, head, length, error);
  g_autofree char *text = ds_text_normalize (head, length);
  if (length < SAMPLE_SIZE && !text[strspn (text, " \t\n")])
    return ds_fail_at (error, name, 1,
                       "the input is empty. LLVM writes its log to standard error, so use 2> or "
                       "2>&1");
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autoptr (GRegex) regex = g_regex_new (kinds[i].pattern, G_REGEX_MULTILINE, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;
      if (!g_regex_match (regex, text, 0, &match))
        continue;
      g_autofree char *cause = g_match_info_expand_references (match, kinds[i].cause, NULL);
      return ds_fail_at (error, name, find_line (text, match), "%s", cause);
    }
  return ds_fail_at (error, name, 1,
                     "there is no DAG here: no node such as 't0: ch = EntryToken', and no "
                     "'Combining:' line");
}

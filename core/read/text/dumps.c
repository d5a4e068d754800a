/* Reads the dumps of an indexed text. */
#include "core/read/text/log-private.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/dag/dump.h"
#include "core/read/text/syntax.h"

#define MAX_WARNINGS 20
#define MAX_WRAPS 8

typedef struct
{
  const char *name;
  DsDumpReader *reader;
  GPtrArray *warnings;
  GString *node; /* Held back, since the next line may continue it. */
  guint64 line;
  guint n_wraps;
  gboolean is_cut;
  guint n_nodes;
} Reading;

/* Returns: the number of operands, or -1 if @text is not a whole node. */
static int
count_operands (const GString *text)
{
  g_autoptr (GHashTable) addresses = ds_record_new_address_table ();
  g_autoptr (DsRecord) record = ds_record_parse (text->str, text->len, addresses, NULL);
  return record ? (int) record->n_operands : -1;
}

/* Returns: whether @line is the rest of the node before it. */
static gboolean
unwrap (Reading *self, const DsLine *line)
{
  if (self->node->len == 0 || line->span.line != self->line + self->n_wraps + 1
      || self->n_wraps == MAX_WRAPS || self->node->len + line->length > DS_MAX_LINE_LENGTH)
    return FALSE;
  gsize indent = 0;
  gsize length = self->node->len;
  int before = count_operands (self->node);
  while (indent < line->length && line->text[indent] && strchr ("> \t", line->text[indent]))
    indent++;
  g_string_append_c (self->node, ' ');
  g_string_append_len (self->node, line->text + indent, (gssize) (line->length - indent));
  int after = count_operands (self->node);
  /* A register's name, or a location, adds no operand. */
  gboolean continues =
      before < 0 || after > before
      || (after == before
          && (self->node->str[length - 1] == ',' || strchr ("$%", self->node->str[length + 1])));
  g_string_truncate (self->node, continues ? self->node->len : length);
  self->n_wraps += continues;
  return continues;
}

static void
warn (Reading *self, guint64 line, const char *cause)
{
  g_ptr_array_add (self->warnings,
                   g_strdup_printf ("%s:%" G_GUINT64_FORMAT ": %s", self->name, line, cause));
}

static gboolean
flush (Reading *self, GError **error)
{
  gboolean ok = TRUE;
  if (self->is_cut && self->n_nodes > 0 && count_operands (self->node) < 0)
    warn (self, self->line, "the text ends in the middle of this node, so it is left out");
  else if (self->node->len > 0)
    {
      ok = ds_dump_reader_add_line (self->reader, self->node->str, self->node->len, self->line,
                                    error);
      self->n_nodes++;
    }
  g_string_truncate (self->node, 0);
  return ok;
}

static gboolean
looks_like_node (const DsStatement *line)
{
  return line->length > 2 && line->text[0] == 't' && g_ascii_isdigit (line->text[1])
         && ds_statement_has (line, " = ");
}

static gboolean
read_line (Reading *self, const DsLine *line, GError **error)
{
  DsStatement statement = ds_syntax_classify (line);
  if (statement.kind == DS_LINE_NODE || statement.kind == DS_LINE_CANNOT_SELECT
      || (statement.kind == DS_LINE_OTHER && looks_like_node (&statement)))
    {
      if (!flush (self, error))
        return FALSE;
      if (line->length > DS_MAX_LINE_LENGTH)
        statement = (DsStatement){ .text = line->text, .length = line->length };
      g_string_append_len (self->node, statement.text, (gssize) statement.length);
      self->line = line->span.line;
      self->n_wraps = 0;
      self->is_cut = line->is_cut && line->length <= DS_MAX_LINE_LENGTH;
    }
  else if (statement.kind == DS_LINE_OTHER)
    unwrap (self, line);
  return TRUE;
}

static void
hand_over_warnings (Reading *self, guint64 line, GPtrArray *warnings)
{
  guint n_found = self->warnings->len;
  if (n_found > MAX_WARNINGS)
    {
      g_autofree char *rest =
          g_strdup_printf ("this dump has %u more such warnings", n_found - MAX_WARNINGS);
      g_ptr_array_set_size (self->warnings, MAX_WARNINGS);
      warn (self, line, rest);
    }
  for (guint i = 0; warnings && i < self->warnings->len; i++)
    g_ptr_array_add (warnings, g_strdup (self->warnings->pdata[i]));
}

DsDag *
ds_log_read_dump (DsLog *self, guint dump, GPtrArray *warnings, GError **error)
{
  DsDumpEntry entry = ds_log_get_dump_entry (self, dump);
  if (!ds_log_check_unchanged (self, entry.span.line, error))
    return NULL;
  g_autoptr (DsDumpReader) reader = ds_dump_reader_new (self->name);
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) node = g_string_new (NULL);
  if (*entry.public.place.phase || entry.is_tree)
    ds_dump_reader_trust (reader);
  Reading reading = { self->name, reader, found, node };

  g_auto (DsLines) lines;
  ds_lines_init (&lines, self->source, entry.span);
  for (DsLine line; ds_lines_next (&lines, &line);)
    if (!read_line (&reading, &line, error))
      return NULL;
  DsDag *dag = flush (&reading, error) ? ds_dump_reader_finish (reader, found, error) : NULL;
  if (dag)
    hand_over_warnings (&reading, entry.span.line, warnings);
  return dag;
}

DsTrace *
ds_log_compare_dump (DsLog *self, guint dump, const DsTraceInfo *info, GError **error)
{
  DsLogDump entry = ds_log_get_dump (self, dump);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DsDag) after = ds_log_read_dump (self, dump, warnings, error);
  if (!after)
    return NULL;
  DsDag *before = entry.previous == DS_LOG_NONE
                      ? ds_dag_copy (after)
                      : ds_log_read_dump (self, entry.previous, warnings, error);
  if (!before)
    return NULL;

  DsTraceInfo replayed = *info;
  replayed.replayed = TRUE;
  DsTrace *trace = ds_trace_new (&replayed, before);
  for (guint i = 0; i < warnings->len; i++)
    ds_trace_add_warning (trace, warnings->pdata[i]);
  if (entry.previous != DS_LOG_NONE)
    ds_trace_add_step (trace, &(DsStep){
                                  .rule = ds_intern ("next-dump"),
                                  .summary = ds_intern ("All that changed since the dump before."),
                                  .node = DS_NO_ID,
                                  .replacement = DS_NO_ID,
                                  .line = entry.place.line,
                                  .delta = ds_dag_diff (before, after),
                              });
  return trace;
}

/* Reads the dumps of an indexed text. */
#include "core/read/text/log-private.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/dag/dump.h"
#include "core/read/text/pairing.h"

#define MAX_WARNINGS 20
/* This far after a dump, its rest may follow a remark. */
#define MAX_GAP (1U << 20)

/* A line that names a node, but was not read as one. */
typedef struct
{
  guint64 line;
  guint32 id; /* DS_NO_ID for an address. */
} Stray;

typedef struct
{
  DsLog *log;
  DsWrapping wrapping;
  char other_side; /* The sign of the lines to pass over, or 0. */
  DsDumpReader *reader;
  GPtrArray *warnings;
  GArray *strays;
  guint n_lines;
  gboolean has_old_side; /* Marked with <, as by plain diff. */
  guint64 count;         /* As the heading says, or 0. */
  guint64 ellipsis;      /* The line of a "..." after the last node, or 0. */
} Reading;

static void
clear_reading (Reading *self)
{
  ds_dump_reader_free (self->reader);
  g_ptr_array_unref (self->warnings);
  g_array_unref (self->strays);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reading, clear_reading)

G_GNUC_PRINTF (3, 4)
static void
warn (Reading *self, guint64 line, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (self->warnings,
                   g_strdup_printf ("%s:%" G_GUINT64_FORMAT ": %s", self->log->name, line, cause));
}

static gboolean
read_node (Reading *self, const DsLine *line, DsStatement node, GError **error)
{
  if (line->length > DS_MAX_LINE_LENGTH)
    node = (DsStatement){ .text = line->text, .length = line->length };
  else if (line->is_cut && self->n_lines > 0 && !ds_statement_parses (&node))
    {
      warn (self, line->span.line, "the text ends in the middle of this node, so it is left out");
      return TRUE;
    }
  self->n_lines++;
  self->has_old_side |= *line->text == '<';
  self->ellipsis = 0;
  if (ds_dump_reader_add_line (self->reader, node.text, node.length, line->span.line, error))
    return TRUE;
  if (self->has_old_side && error)
    {
      g_clear_error (error);
      return ds_fail_at (
          error, self->log->name, line->span.line,
          "this diff lacks the lines that did not change; make it with diff -U 9999");
    }
  if (!ds_statement_parses (&node))
    ds_wrapping_blame (self->wrapping, line, error);
  return FALSE;
}

static void
note_prose (Reading *self, const DsLine *line)
{
  static const char *const cuts[] = { "...", "…", "snip", "truncated", "omitted" };
  const char *end = line->text + line->length;
  for (guint i = 0; i < G_N_ELEMENTS (cuts) && line->length < 40 && !self->ellipsis; i++)
    if (memmem (line->text, line->length, cuts[i], strlen (cuts[i])))
      self->ellipsis = line->span.line;
  for (const char *at = line->text; at < end; at++)
    if ((at == line->text || !g_ascii_isalnum (at[-1])) && *at != ' '
        && ds_record_starts_line (at, MIN (end - at, 200)))
      {
        Stray stray = { line->span.line, *at == 't' ? strtoul (at + 1, NULL, 10) : DS_NO_ID };
        g_array_append_val (self->strays, stray);
        return;
      }
}

/* Such a line is handed to the parser, to be told what is wrong with it. */
static gboolean
is_broken_node (const DsStatement *line)
{
  return line->kind == DS_LINE_OTHER && line->length > 2 && line->text[0] == 't'
         && g_ascii_isdigit (line->text[1]) && ds_statement_has (line, " = ");
}

static gboolean
read_line (Reading *self, const DsLine *line, const DsStatement *statement, GError **error)
{
  if (self->other_side && ds_syntax_get_sign (line) == self->other_side)
    return TRUE;
  if (ds_statement_is_node (statement) || is_broken_node (statement))
    return read_node (self, line, *statement, error);
  if (statement->kind == DS_LINE_COUNT)
    self->count = ds_statement_get_count (statement);
  else if (line->length > 0)
    note_prose (self, line);
  return TRUE;
}

/* Without a count, only what follows can show that a dump goes on. */
static void
read_gap (Reading *self, guint dump, guint64 first_line)
{
  g_auto (DsLines) lines;
  DsSpan span = ds_log_get_gap (self->log, dump);
  ds_lines_init (&lines, self->log->source,
                 (DsSpan){ span.start, MIN (span.end, span.start + MAX_GAP), first_line });
  for (DsLine line; ds_lines_next (&lines, &line);)
    {
      if (ds_syntax_classify (&line).kind > DS_LINE_NODE)
        return;
      guint64 ellipsis = self->ellipsis;
      note_prose (self, &line);
      self->ellipsis = line.span.line == first_line ? self->ellipsis : ellipsis;
    }
}

/* Returns: the most that LLVM can have counted. Some leaves print alike, and yet are two nodes. */
static guint
count_generously (const DsDag *dag)
{
  guint count = ds_dump_count_nodes (dag);
  DS_FOR_EACH_NODE (node, dag)
    for (const DsUse *use = node->operands; use < node->operands + node->n_operands; use++)
      {
        const DsNode *leaf = use->value.node;
        count += leaf->id == DS_NO_ID && leaf->uses != use
                 && (leaf->op == DS_OP_UNKNOWN || leaf->op == DS_OP_CONSTANT_FP);
      }
  return count;
}

static void
warn_of_losses (Reading *self, const DsDag *dag, guint64 line)
{
  for (guint i = 0; i < self->strays->len; i++)
    {
      const Stray *stray = &g_array_index (self->strays, Stray, i);
      const DsNode *node = ds_dag_lookup (dag, stray->id);
      if (!node || node->op == DS_OP_PLACEHOLDER)
        warn (self, stray->line,
              "this node is left out, since other text parts it from the dump at line "
              "%" G_GUINT64_FORMAT,
              line);
    }
  if (self->count > ds_dump_count_nodes (dag) && self->count > count_generously (dag))
    warn (self, line, "the dump counts %" G_GUINT64_FORMAT " nodes, but only %u are here",
          self->count, ds_dump_count_nodes (dag));
  else if (self->ellipsis && self->count == 0)
    warn (self, self->ellipsis, "the dump is cut here, so its last node stands for the root");
}

static void
hand_over_warnings (Reading *self, guint64 line, GPtrArray *warnings)
{
  guint n_found = self->warnings->len;
  if (n_found > MAX_WARNINGS)
    {
      g_ptr_array_set_size (self->warnings, MAX_WARNINGS);
      warn (self, line, "this dump has %u more such warnings", n_found - MAX_WARNINGS);
    }
  for (guint i = 0; warnings && i < self->warnings->len; i++)
    if (!g_ptr_array_find_with_equal_func (warnings, self->warnings->pdata[i], g_str_equal, NULL))
      g_ptr_array_add (warnings, g_strdup (self->warnings->pdata[i]));
}

/* @other_side counts only in a diff. */
static DsDag *
read_side (DsLog *log, guint dump, char other_side, GPtrArray *warnings, GError **error)
{
  DsDumpEntry entry = ds_log_get_dump_entry (log, dump);
  if (!ds_log_check_unchanged (log, entry.span.line, error))
    return NULL;
  g_auto (Reading) self = { .log = log,
                            .wrapping = ds_log_get_wrapping (log),
                            .other_side = entry.public.is_diff ? other_side : 0,
                            .reader = ds_dump_reader_new (log->name),
                            .warnings = g_ptr_array_new_with_free_func (g_free),
                            .strays = g_array_new (FALSE, FALSE, sizeof (Stray)) };
  if (*entry.public.place.phase || entry.is_tree)
    ds_dump_reader_trust (self.reader);

  g_auto (DsStatements) statements;
  DsStatement statement;
  ds_statements_init (&statements, log->source, entry.span, self.wrapping);
  for (DsLine line; ds_statements_next (&statements, &line, &statement);)
    if (!read_line (&self, &line, &statement, error))
      return NULL;
  DsDag *dag = ds_dump_reader_finish (self.reader, self.warnings, error);
  if (!dag)
    return NULL;
  if (!entry.has_count && !entry.is_tree)
    read_gap (&self, dump, statements.lines.line);
  warn_of_losses (&self, dag, entry.span.line);
  hand_over_warnings (&self, entry.span.line, warnings);
  return dag;
}

DsDag *
ds_log_read_dump (DsLog *self, guint dump, GPtrArray *warnings, GError **error)
{
  return read_side (self, dump, '+', warnings, error);
}

DsTrace *
ds_log_compare_dump (DsLog *self, guint dump, const DsTraceInfo *info, GError **error)
{
  DsLogDump entry = ds_log_get_dump (self, dump);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (DsDag) after = read_side (self, dump, '-', warnings, error);
  DsDag *before =
      after ? ds_log_read_dump (self, entry.is_diff ? dump : entry.previous, warnings, error)
            : NULL;
  if (!before)
    return NULL;

  DsTrace *trace = ds_trace_new (info, before);
  for (guint i = 0; i < warnings->len; i++)
    ds_trace_add_warning (trace, warnings->pdata[i]);
  g_autoptr (GArray) pairs = ds_pair_dumps (before, after, info->pass);
  if (!ds_dag_equal (before, after))
    ds_trace_add_step (trace, &(DsStep){
                                  .rule = ds_intern ("next-dump"),
                                  .summary = ds_intern ("All that changed since the dump before."),
                                  .node = DS_NO_ID,
                                  .replacement = DS_NO_ID,
                                  .line = entry.place.line,
                                  .delta = ds_dag_diff (before, after),
                                  .pairs = (const DsNodePair *) (gpointer) pairs->data,
                                  .n_pairs = pairs->len,
                              });
  return trace;
}

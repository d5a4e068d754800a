#include "core/read/replay/events.h"

#include "core/base/error.h"
#include "core/dag/opaque.h"
#include "core/read/replay/ids.h"

#define LINES_PER_CANCEL_CHECK 4096
#define MAX_EVENTS_PER_VISIT 16
#define SPARE_EVENTS 100000

typedef struct
{
  DsEvents *out;
  DsLongIds *ids;
  /* The node of the last "Replacing" line or its like, which waits for its successor. */
  const DsRecord *old;
  char variant;
  guint n_replacements;
  guint replacement_time;
  /* A "Legalizing:" line opens a turn only if something comes of it, so it waits unparsed. */
  GString *legalizing;
  guint64 legalizing_line;
  guint n_broken;
  DsWrapping wrapping;
} Reader;

static DsTurn *
get_turn (const Reader *self)
{
  return ds_events_get_turn (self->out, self->out->turns->len - 1);
}

static DsEvent *
add_event (Reader *self, DsEventKind kind, DsRecord *record)
{
  GArray *events = self->out->events;
  ds_long_ids_renumber (self->ids, record, kind == DS_EVENT_CREATE || kind == DS_EVENT_REPLACE);
  g_array_append_vals (events, &(DsEvent){ kind, self->out->turns->len - 1, record }, 1);
  return ds_events_get (self->out, events->len - 1);
}

/* @subject: (nullable) */
static void
open_turn (Reader *self, DsRecord *subject, guint64 line, gboolean is_visit)
{
  if (subject)
    add_event (self, DS_EVENT_VISIT, subject);
  self->out->n_visits += is_visit;
  DsTurn turn = { self->out->events->len, self->out->n_visits, line, subject, is_visit };
  if (self->out->turns->len > 0)
    turn.n_acts_before = get_turn (self)->n_acts_before + (get_turn (self)->act != DS_TURN_NONE);
  g_array_append_val (self->out->turns, turn);
  self->old = NULL;
}

static void
open_legalizing (Reader *self)
{
  GString *text = self->legalizing;
  if (text->len == 0)
    return;
  open_turn (self, ds_record_parse (text->str, text->len, NULL, NULL), self->legalizing_line,
             FALSE);
  get_turn (self)->act = DS_TURN_LEGALIZE;
  g_string_truncate (text, 0);
}

static void
add_replacement (Reader *self, const DsRecord *old, DsRecord *record, DsReplacedResults how,
                 DsTurnAct act)
{
  DsEvent *event = add_event (self, old ? DS_EVENT_REPLACE : DS_EVENT_SHOW, record);
  event->old = old;
  event->how = how;
  if (!old)
    return;
  get_turn (self)->act = MAX (get_turn (self)->act, act);
  if (how != DS_REPLACE_CHAIN && old->id != record->id)
    ds_long_ids_retire (self->ids, old->id);
}

static void
add_with (Reader *self, DsRecord *record)
{
  const DsRecord *old = g_steal_pointer (&self->old);
  switch (self->variant)
    {
    case '2':
      add_replacement (self, old, record, DS_REPLACE_VALUE, DS_TURN_DEMAND);
      break;
    case '4':
    case '5':
      add_replacement (self, old, record, DS_REPLACE_INDEXED, DS_TURN_REPLACE_LOAD);
      break;
    default:
      add_replacement (self, old, record, DS_REPLACE_RESULTS, DS_TURN_COMBINE_TO);
    }
}

/* "with:" alone stands for the whole node. Followed by "and:", each line is one result. */
static void
add_legal_replacement (Reader *self, DsRecord *record)
{
  guint result = self->n_replacements++;
  if (result == 0)
    self->replacement_time = self->out->events->len;
  else
    ds_events_get (self->out, self->replacement_time)->how = DS_REPLACE_NUMBERED;
  add_replacement (self, self->old, record, result == 0 ? DS_REPLACE_NODE : DS_REPLACE_NUMBERED,
                   DS_TURN_LEGALIZE);
  ds_events_get (self->out, self->out->events->len - 1)->result = result;
}

static void
add_statement (Reader *self, const DsStatement *statement, DsRecord *record)
{
  switch (statement->kind)
    {
    case DS_LINE_INTO:
      add_replacement (self, get_turn (self)->subject, record, DS_REPLACE_NODE, DS_TURN_REPLACE);
      break;
    case DS_LINE_WITH:
    case DS_LINE_TO:
      add_with (self, record);
      break;
    case DS_LINE_WITH_CHAIN:
      add_replacement (self, g_steal_pointer (&self->old), record, DS_REPLACE_CHAIN,
                       DS_TURN_REPLACE_LOAD);
      break;
    case DS_LINE_LEGAL_WITH:
    case DS_LINE_LEGAL_AND:
      add_legal_replacement (self, record);
      break;
    case DS_LINE_CREATING:
      self->out->shows_creation = TRUE;
      add_event (self, DS_EVENT_CREATE, record);
      break;
    case DS_LINE_PROMOTING:
      get_turn (self)->act = DS_TURN_PROMOTE;
      G_GNUC_FALLTHROUGH;
    case DS_LINE_REPLACING:
    case DS_LINE_LEGAL_REPLACING:
      self->old = record;
      self->variant = statement->variant;
      self->n_replacements = 0;
      G_GNUC_FALLTHROUGH;
    default:
      add_event (self, DS_EVENT_SHOW, record);
    }
}

/* A line that is cut off may still parse, with operands missing, so its newline must be there. */
static gboolean
is_cut_short (const DsLine *line, const DsStatement *statement)
{
  return line->is_cut && !ds_statement_is_entry (statement);
}

static gboolean
read_line (Reader *self, const char *name, const DsLine *line, DsStatement statement,
           GError **error)
{
  if (statement.kind <= DS_LINE_CANNOT_SELECT)
    return TRUE;
  if (line->length > DS_MAX_LINE_LENGTH)
    return ds_record_parse (line->text, line->length, NULL, error)
           || ds_error_locate (error, name, line->span.line);
  if (statement.kind == DS_LINE_LEGALIZING || statement.kind == DS_LINE_COMBINING)
    g_string_truncate (self->legalizing, 0);
  if (statement.kind == DS_LINE_LEGALIZING)
    {
      g_string_append_len (self->legalizing, statement.text, (gssize) statement.length);
      self->legalizing_line = line->span.line;
      return TRUE;
    }

  g_autoptr (GError) fault = NULL;
  DsRecord *record = is_cut_short (line, &statement)
                         ? NULL
                         : ds_record_parse (statement.text, statement.length, NULL, &fault);
  if (fault && self->wrapping.width > 0)
    {
      g_propagate_error (error, g_steal_pointer (&fault));
      ds_wrapping_blame (self->wrapping, line, error);
      return ds_error_locate (error, name, line->span.line);
    }
  if (fault && self->n_broken++ == 0)
    self->out->warning = g_strdup_printf ("%s:%" G_GUINT64_FORMAT ": %s; the line is passed over",
                                          name, line->span.line, fault->message);
  open_legalizing (self);
  if (statement.kind == DS_LINE_COMBINING)
    open_turn (self, record, line->span.line, TRUE);
  else if (record)
    add_statement (self, &statement, record);
  else
    self->old = NULL;
  return TRUE;
}

static void
add_last_dump (Reader *self, const DsDag *last)
{
  g_autoptr (GPtrArray) nodes = ds_dag_sort (last, TRUE);
  for (guint i = 0; i < nodes->len; i++)
    if (((const DsNode *) nodes->pdata[i])->op != DS_OP_PLACEHOLDER)
      add_event (self, DS_EVENT_SHOW, ds_record_new_from_node (nodes->pdata[i]));
}

static const DsForm *
look_up_form (guint32 id, gpointer forms)
{
  return g_hash_table_lookup (forms, GUINT_TO_POINTER (id));
}

/* An odd node must be opaque on every line, as it is in the dumps. */
static void
admit_records (DsEvents *self, const DsDag *first)
{
  g_autoptr (GHashTable) forms = ds_events_list_forms (self, first);
  for (guint time = 0; time < self->events->len; time++)
    ds_record_admit (ds_events_get (self, time)->record, look_up_form, forms, NULL);
}

GHashTable *
ds_events_list_forms (const DsEvents *self, const DsDag *first)
{
  GHashTable *forms = g_hash_table_new (NULL, NULL);
  for (const DsNode *node = first ? ds_dag_get_first (first) : NULL; node; node = node->next)
    g_hash_table_insert (forms, GUINT_TO_POINTER (node->id), (gpointer) node->form);
  for (guint time = 0; time < self->events->len; time++)
    {
      const DsRecord *record = ds_events_get (self, time)->record;
      g_hash_table_insert (forms, GUINT_TO_POINTER (record->id), (gpointer) record->form);
    }
  return forms;
}

static void
clear_event (gpointer data)
{
  g_free (((DsEvent *) data)->record);
}

DsEvents *
ds_events_read (DsLog *log, DsSpan span, const DsDag *first, const DsDag *last, guint64 max_visits,
                GCancellable *cancellable, GError **error)
{
  g_autoptr (DsEvents) events = g_new0 (DsEvents, 1);
  g_autoptr (DsLongIds) ids = ds_long_ids_new (first);
  g_autoptr (GString) legalizing = g_string_new (NULL);
  Reader reader = {
    .out = events, .ids = ids, .legalizing = legalizing, .wrapping = ds_log_get_wrapping (log)
  };
  events->events = g_array_new (FALSE, FALSE, sizeof (DsEvent));
  events->turns = g_array_new (FALSE, TRUE, sizeof (DsTurn));
  g_array_set_clear_func (events->events, clear_event);
  open_turn (&reader, NULL, span.line, FALSE);

  g_auto (DsStatements) statements;
  DsStatement statement;
  ds_statements_init (&statements, log->source, span, reader.wrapping);
  for (DsLine line; !events->is_partial && ds_statements_next (&statements, &line, &statement);)
    {
      if ((line.span.line % LINES_PER_CANCEL_CHECK == 0
           && g_cancellable_set_error_if_cancelled (cancellable, error))
          || !read_line (&reader, log->name, &line, statement, error))
        return NULL;
      events->is_partial =
          events->n_visits > max_visits
          || events->events->len > SPARE_EVENTS + max_visits * MAX_EVENTS_PER_VISIT;
    }
  admit_records (events, first);
  if (last && !events->is_partial)
    {
      open_turn (&reader, NULL, 0, FALSE);
      add_last_dump (&reader, last);
    }
  return g_steal_pointer (&events);
}

void
ds_events_free (DsEvents *self)
{
  g_array_unref (self->events);
  g_array_unref (self->turns);
  g_free (self->warning);
  g_free (self);
}

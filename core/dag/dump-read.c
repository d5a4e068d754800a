#include "core/dag/dump.h"

#include "core/base/error.h"
#include "core/dag/dag-private.h"
#include "core/dag/opaque.h"
#include "core/dag/placeholder.h"
#include "core/dag/verify.h"

typedef struct
{
  DsRecord *record; /* NULL for an id that is never defined. */
  guint32 id;
  guint64 line;
  gboolean used;
} Line;

struct _DsDumpReader
{
  char *name;
  GPtrArray *lines;
  GHashTable *by_id;
  GHashTable *addresses;
  guint32 root;
  gboolean is_trusted;
  Line *last; /* A root that has users is printed twice. */
};

static void
free_line (gpointer data)
{
  Line *line = data;
  g_free (line->record);
  g_free (line);
}

DsDumpReader *
ds_dump_reader_new (const char *name)
{
  DsDumpReader *self = g_new0 (DsDumpReader, 1);
  self->name = g_strdup (name);
  self->lines = g_ptr_array_new_with_free_func (free_line);
  self->by_id = g_hash_table_new (NULL, NULL);
  self->addresses = ds_record_new_address_table ();
  return self;
}

void
ds_dump_reader_free (DsDumpReader *self)
{
  g_free (self->name);
  g_ptr_array_unref (self->lines);
  g_hash_table_unref (self->by_id);
  g_hash_table_unref (self->addresses);
  g_free (self);
}

void
ds_dump_reader_trust (DsDumpReader *self)
{
  self->is_trusted = TRUE;
}

static Line *
find_line (const DsDumpReader *self, guint32 id)
{
  return g_hash_table_lookup (self->by_id, GUINT_TO_POINTER (id));
}

static Line *
new_line (DsDumpReader *self, guint32 id, guint64 number)
{
  Line *line = g_new0 (Line, 1);
  line->id = id;
  line->line = number;
  g_ptr_array_add (self->lines, line);
  g_hash_table_insert (self->by_id, GUINT_TO_POINTER (id), line);
  return line;
}

gboolean
ds_dump_reader_add_record (DsDumpReader *self, DsRecord *record, guint64 line, GError **error)
{
  g_autoptr (DsRecord) owned = record;
  Line *earlier = self->last = find_line (self, record->id);
  if (earlier)
    return ds_record_equal (earlier->record, record)
           || ds_fail_at (error, self->name, line,
                          "t%u is already defined, differently, on line %" G_GUINT64_FORMAT,
                          record->id, earlier->line);
  if (self->lines->len == DS_MAX_NODES)
    {
      g_set_error (error, DS_ERROR, DS_ERROR_LIMIT, "the DAG is past the limit of %u nodes",
                   DS_MAX_NODES);
      return ds_error_locate (error, self->name, line);
    }
  self->last = new_line (self, record->id, line);
  self->last->record = g_steal_pointer (&owned);
  return TRUE;
}

gboolean
ds_dump_reader_add_line (DsDumpReader *self, const char *text, gsize length, guint64 line,
                         GError **error)
{
  DsRecord *record = ds_record_parse (text, length, self->addresses, error);
  return record ? ds_dump_reader_add_record (self, record, line, error)
                : ds_error_locate (error, self->name, line);
}

/* Marks what @user uses, inlines the leaves that it names by id, and notes the undefined ids. */
static gboolean
resolve_operands (DsDumpReader *self, const Line *user, GPtrArray *warnings, GError **error)
{
  for (guint i = 0; i < user->record->n_operands; i++)
    {
      DsOperand *operand = &user->record->operands[i];
      if (operand->leaf)
        continue;
      Line *line = find_line (self, operand->id);
      if (!line && !warnings)
        return ds_fail_at (error, self->name, user->line, "t%u uses t%u, which is never defined",
                           user->id, operand->id);
      if (!line)
        {
          line = new_line (self, operand->id, user->line);
          g_ptr_array_add (
              warnings, g_strdup_printf ("%s:%" G_GUINT64_FORMAT
                                         ": t%u is never defined, so a placeholder stands for it",
                                         self->name, user->line, operand->id));
        }
      line->used = TRUE;
      if (!line->record)
        continue;
      if (operand->result >= line->record->form->n_types)
        return ds_fail_at (error, self->name, user->line,
                           "t%u uses t%u:%u, but t%u has no such result", user->id, line->id,
                           operand->result, line->id);
      if (ds_record_is_leaf (line->record))
        *operand = (DsOperand){ line->record->form, DS_NO_ID, 0 };
    }
  return TRUE;
}

static const DsForm *
look_up_form (guint32 id, gpointer data)
{
  const DsRecord *record = find_line (data, id)->record;
  return record ? record->form : NULL;
}

static void
make_placeholders (DsDumpReader *self, guint n_defined)
{
  g_autoptr (DsPlaceholders) placeholders = ds_placeholders_new (look_up_form, self);
  for (guint i = 0; i < 2 * n_defined && n_defined < self->lines->len; i++)
    ds_placeholders_add_user (placeholders, ((Line *) self->lines->pdata[i % n_defined])->record);
  g_autoptr (GPtrArray) records = ds_placeholders_make (placeholders);
  for (guint i = 0; i < records->len; i++)
    find_line (self, ((DsRecord *) records->pdata[i])->id)->record = records->pdata[i];
}

static gboolean
admit (DsDumpReader *self, const Line *line, GPtrArray *warnings, GError **error)
{
  DsRecord *record = line->record;
  g_autoptr (GError) why = NULL;
  if (record->form->op == DS_OP_UNKNOWN
      && !ds_opcode_check_count (ds_opcode_from_name (record->form->name), record->n_operands,
                                 &why))
    g_prefix_error (&why, "t%u: ", line->id);
  else if (!self->is_trusted || ds_record_admit (record, look_up_form, self, &why))
    return TRUE;
  if (!warnings)
    return ds_fail_at (error, self->name, line->line, "%s", why->message);
  g_ptr_array_add (warnings,
                   g_strdup_printf ("%s:%" G_GUINT64_FORMAT ": %s, so it is kept as opaque",
                                    self->name, line->line, why->message));
  return TRUE;
}

/* A tree starts with a node that nothing uses, and goes on with its operands. */
static gboolean
is_tree (const DsDumpReader *self, const Line *first, const Line *last)
{
  if (first->used || first == last || !(last->used || ds_record_is_leaf (last->record)))
    return FALSE;
  for (guint i = 0; i < first->record->n_operands; i++)
    if (!first->record->operands[i].leaf && find_line (self, first->record->operands[i].id)->record)
      return TRUE;
  return first->record->n_operands > 0 && g_hash_table_size (self->addresses) > 0;
}

static int
compare_lines (gconstpointer a, gconstpointer b)
{
  guint32 left = (*(const Line *const *) a)->id;
  guint32 right = (*(const Line *const *) b)->id;
  return (left > right) - (left < right);
}

/* In the order of ids, which is the order in which LLVM made the nodes. */
static DsDag *
build (DsDumpReader *self, gboolean drop_leaves)
{
  DsDag *dag = ds_dag_new ();
  g_autoptr (GPtrArray) records = g_ptr_array_sized_new (self->lines->len);
  g_ptr_array_sort (self->lines, compare_lines);
  for (guint i = 0; i < self->lines->len; i++)
    {
      const Line *line = self->lines->pdata[i];
      if (ds_record_is_leaf (line->record) && (line->used || drop_leaves) && line->id != self->root)
        continue;
      ds_dag_create (dag, line->id, line->record->form);
      g_ptr_array_add (records, line->record);
    }
  for (guint i = 0; i < records->len; i++)
    ds_dag_put (dag, records->pdata[i]);
  ds_dag_set_root (dag, ds_dag_lookup (dag, self->root));
  ds_dag_forget_changes (dag);
  return dag;
}

DsDag *
ds_dump_reader_finish (DsDumpReader *self, GPtrArray *warnings, GError **error)
{
  guint n_defined = self->lines->len;
  if (n_defined == 0)
    {
      ds_fail_at (error, self->name, 1, "there are no nodes such as 't0: ch = EntryToken'");
      return NULL;
    }
  for (guint i = 0; i < n_defined; i++)
    if (!resolve_operands (self, self->lines->pdata[i], warnings, error))
      return NULL;

  const Line *first = self->lines->pdata[0];
  const Line *newest = self->lines->pdata[n_defined - 1];
  const Line *last =
      self->last && ds_form_find_chain (self->last->record->form) >= 0 ? self->last : newest;
  gboolean tree = is_tree (self, first, last);
  self->root = tree ? first->id : last->id;
  make_placeholders (self, n_defined);
  for (guint i = 0; i < n_defined; i++)
    if (!admit (self, self->lines->pdata[i], warnings, error))
      return NULL;

  g_autoptr (DsDag) dag = build (self, tree);
  const DsNode *culprit = NULL;
  if (ds_dag_verify (dag, &culprit, error))
    return g_steal_pointer (&dag);
  ds_error_locate (error, self->name, (culprit ? find_line (self, culprit->id) : last)->line);
  return NULL;
}

DsDag *
ds_dump_parse (const char *name, const char *text, GError **error)
{
  g_autoptr (DsDumpReader) reader = ds_dump_reader_new (name);
  for (guint64 line = 1; *text; line++)
    {
      gsize length = strcspn (text, "\n");
      if (ds_record_starts_line (text, length)
          && !ds_dump_reader_add_line (reader, text, length, line, error))
        return NULL;
      text += length + (text[length] == '\n');
    }
  return ds_dump_reader_finish (reader, NULL, error);
}

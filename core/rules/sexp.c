#include "core/rules/sexp.h"

#include "core/base/error.h"

gpointer
ds_rule_file_fail (const DsRuleFile *file, guint line, const char *format, ...)
{
  if (*file->error)
    return NULL;
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  ds_fail_at (file->error, file->name, line, "%s", cause);
  return NULL;
}

static DsSexp *
new_sexp (const DsRuleFile *file, guint line)
{
  DsSexp *self = ds_rule_store_alloc (file->store, sizeof *self);
  self->line = line;
  self->size = 1;
  return self;
}

static const DsSexp *
new_word (const DsRuleFile *file, guint line, const char *text, gsize length)
{
  DsSexp *self = new_sexp (file, line);
  self->word = ds_rule_store_text (file->store, text, length);
  return self;
}

const DsSexp *
ds_sexp_new_list (const DsRuleFile *file, guint line, const DsSexp *const *items, guint n_items)
{
  DsSexp *self = new_sexp (file, line);
  self->items = ds_rule_store_copy (file->store, items, n_items * sizeof *items);
  self->n_items = n_items;
  for (guint i = 0; i < n_items; i++)
    {
      self->size = MIN (self->size + items[i]->size, G_MAXINT);
      self->depth = MAX (self->depth, items[i]->depth + 1);
    }
  return self;
}

const char *
ds_sexp_head (const DsSexp *self)
{
  return self->n_items > 0 && self->items[0]->word ? self->items[0]->word : "";
}

gboolean
ds_sexp_is_word (const DsSexp *self, const char *word)
{
  return self->word && strcmp (self->word, word) == 0;
}

gboolean
ds_sexp_is_call (const DsSexp *self, const char *head, guint n_arguments)
{
  return self->n_items == n_arguments + 1 && ds_sexp_is_word (self->items[0], head);
}

gboolean
ds_sexp_equal (const DsSexp *a, const DsSexp *b)
{
  gboolean equal = g_strcmp0 (a->word, b->word) == 0 && g_strcmp0 (a->string, b->string) == 0
                   && a->n_items == b->n_items;
  for (guint i = 0; i < a->n_items && equal; i++)
    equal = ds_sexp_equal (a->items[i], b->items[i]);
  return equal;
}

static void
skip_blanks (DsSexpReader *self)
{
  while (*self->at == ';' || g_ascii_isspace (*self->at))
    {
      self->line += *self->at == '\n';
      self->at += *self->at == ';' ? strcspn (self->at, "\n") : 1;
    }
}

gboolean
ds_sexp_reader_seek (DsSexpReader *self)
{
  for (skip_blanks (self); !strchr ("()", *self->at); skip_blanks (self))
    self->at += strcspn (self->at, "\n");
  return *self->at != '\0';
}

/* Returns: the length of the quotation mark at @at, or 0. Word processors curl them. */
static gsize
measure_quote (const char *at)
{
  if (*at == '"')
    return 1;
  return strncmp (at, "“", strlen ("“")) == 0 || strncmp (at, "”", strlen ("”")) == 0 ? strlen ("“")
                                                                                      : 0;
}

static const DsSexp *
read_string (DsSexpReader *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  for (self->at += measure_quote (self->at); !measure_quote (self->at); self->at++)
    {
      self->at += *self->at == '\\';
      if (*self->at == '\0' || *self->at == '\n')
        return ds_rule_file_fail (self->file, self->line,
                                  "this string has no closing quote on its line");
      g_string_append_c (text, *self->at);
    }
  self->at += measure_quote (self->at);
  DsSexp *string = new_sexp (self->file, self->line);
  string->string = ds_rule_store_text (self->file->store, text->str, text->len);
  return string;
}

static const DsSexp *
with_type (const DsRuleFile *file, const DsSexp *type, const DsSexp *item)
{
  const DsSexp *items[] = { new_word (file, item->line, "the", strlen ("the")), type, item };
  return ds_sexp_new_list (file, item->line, items, G_N_ELEMENTS (items));
}

/* @type: set to the word after a colon, if there is one. */
static const DsSexp *
read_word (DsSexpReader *self, const DsSexp **type)
{
  const char *start = self->at;
  self->at += strcspn (start, " \t\n\r\f();\"");
  /* The name of a target's node has "::" in it. */
  const char *scope = g_strstr_len (start, self->at - start, "::");
  const char *rest = scope ? scope + 2 : start;
  const char *colon = memchr (rest, ':', self->at - rest);
  if (!colon || colon == start || colon + 1 == self->at)
    return new_word (self->file, self->line, start, self->at - start);
  *type = new_word (self->file, self->line, colon + 1, self->at - colon - 1);
  return new_word (self->file, self->line, start, colon - start);
}

static const DsSexp *read_item (DsSexpReader *self, guint depth, const DsSexp **type);

static const DsSexp *
read_list (DsSexpReader *self, guint depth)
{
  guint line = self->line;
  const DsSexp *list_type = NULL;
  g_autoptr (GPtrArray) items = g_ptr_array_sized_new (8);
  if (depth >= DS_SEXP_MAX_DEPTH)
    return ds_rule_file_fail (self->file, line, "lists are nested past the limit of %u",
                              DS_SEXP_MAX_DEPTH);
  self->at++;
  for (skip_blanks (self); *self->at != ')'; skip_blanks (self))
    {
      const DsSexp *type = NULL;
      if (*self->at == '\0' || strncmp (self->at, "(rule ", strlen ("(rule ")) == 0)
        return ds_rule_file_fail (self->file, line, "a '(' on this line is never closed");
      const DsSexp *item = read_item (self, depth + 1, items->len == 0 ? &list_type : &type);
      if (!item)
        return NULL;
      g_ptr_array_add (items, (gpointer) (type ? with_type (self->file, type, item) : item));
    }
  self->at++;
  const DsSexp *list =
      ds_sexp_new_list (self->file, line, (const DsSexp *const *) items->pdata, items->len);
  return list_type ? with_type (self->file, list_type, list) : list;
}

static const DsSexp *
read_item (DsSexpReader *self, guint depth, const DsSexp **type)
{
  if (*self->at == '(')
    return read_list (self, depth);
  return measure_quote (self->at) ? read_string (self) : read_word (self, type);
}

const DsSexp *
ds_sexp_reader_next (DsSexpReader *self)
{
  if (*self->at == ')')
    return ds_rule_file_fail (self->file, self->line, "this ')' closes nothing");
  return read_list (self, 0);
}

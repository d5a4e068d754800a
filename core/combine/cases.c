#include "core/combine/cases.h"

#include "core/base/intern.h"
#include "core/base/resource.h"

static void
free_case (gpointer data)
{
  DsCase *self = data;
  g_free (self->combine);
  g_free (self->refusal);
  g_ptr_array_unref (self->expected);
  g_free (self);
}

static DsCase *
read_heading (const char *heading, const char *path, guint line)
{
  g_autoptr (GRegex) pattern = g_regex_new (
      "^== (\\S+)(?: on (\\S+))?(?: (early|late))?(?: refuses \"(.*)\")?$", 0, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  if (!g_regex_match (pattern, heading, 0, &match))
    g_error ("%s:%u: malformed heading", path, line);
  g_auto (GStrv) parts = g_match_info_fetch_all (match);
  guint count = g_strv_length (parts);

  DsCase *self = g_new0 (DsCase, 1);
  self->combine = g_strdup (parts[1]);
  self->example.target = ds_target_get (count > 2 && *parts[2] ? parts[2] : ds_target_list ()[0]);
  ds_level_parse (count > 3 ? parts[3] : "", &self->example.level);
  self->refusal = count > 4 ? g_strdup (parts[4]) : NULL;
  self->expected = g_ptr_array_new_with_free_func (g_free);
  self->line = line;
  return self;
}

/* Returns: the index of the line of the node that @text starts by naming, or the number of lines.
 */
static guint
find_node (const GPtrArray *lines, const char *text)
{
  gsize length = strcspn (text, ":");
  guint i = 0;
  while (i < lines->len
         && !(strncmp (lines->pdata[i], text, length) == 0
              && ((char *) lines->pdata[i])[length] == ':'))
    i++;
  return i;
}

/* With @keep_root, a new node goes before the last line. */
static void
edit_lines (GPtrArray *lines, const char *text, gboolean keep_root)
{
  gboolean moves_root = g_str_has_prefix (text, "root ");
  guint index = find_node (lines, moves_root ? text + strlen ("root ") : text);
  if (index < lines->len && moves_root)
    g_ptr_array_add (lines, g_ptr_array_steal_index (lines, index));
  else if (index < lines->len)
    {
      g_free (lines->pdata[index]);
      lines->pdata[index] = g_strdup (text);
    }
  else
    g_ptr_array_insert (lines, (int) lines->len - keep_root, g_strdup (text));
}

static GPtrArray *
copy_last_example (const GPtrArray *cases, const char *combine)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  for (guint i = cases->len; i-- > 0 && lines->len == 0;)
    {
      const DsCase *earlier = cases->pdata[i];
      if (earlier->refusal || g_strcmp0 (earlier->combine, combine) != 0)
        continue;
      g_auto (GStrv) texts = g_strsplit (earlier->example.dag, "\n", -1);
      for (char **text = texts; *text && **text; text++)
        g_ptr_array_add (lines, g_strdup (g_strchug (*text)));
    }
  return lines;
}

/* Returns: the first line after the body. */
static char **
read_body (DsCase *self, const GPtrArray *cases, char **text)
{
  g_autoptr (GPtrArray) lines = copy_last_example (cases, self->refusal ? self->combine : NULL);
  gboolean keep_root = lines->len > 0;
  for (; *text && !g_str_has_prefix (*text, "== "); text++)
    {
      const char *line = g_strstrip (*text);
      if (g_str_has_prefix (line, "=> "))
        g_ptr_array_add (self->expected, g_strdup (line + strlen ("=> ")));
      else if (strcmp (line, "clear") == 0)
        {
          g_ptr_array_set_size (lines, 0);
          keep_root = FALSE;
        }
      else if (*line && *line != '#')
        edit_lines (lines, line, keep_root);
    }
  g_autoptr (GString) dump = g_string_new (NULL);
  for (guint i = 0; i < lines->len; i++)
    g_string_append_printf (dump, "  %s\n", (char *) lines->pdata[i]);
  self->example.dag = ds_intern (dump->str);
  return text;
}

GPtrArray *
ds_cases_load (const char *name)
{
  GPtrArray *cases = g_ptr_array_new_with_free_func (free_case);
  g_autofree char *path = g_strdup_printf ("combines/%s.cases", name);
  g_autoptr (GBytes) bytes = ds_resource_get (path);
  g_auto (GStrv) lines = g_strsplit (bytes ? g_bytes_get_data (bytes, NULL) : "", "\n", -1);
  char **line = lines;
  while (*line && !g_str_has_prefix (*line, "== "))
    line++;
  while (*line)
    {
      DsCase *self = read_heading (g_strchomp (*line), path, line - lines + 1);
      line = read_body (self, cases, line + 1);
      g_ptr_array_add (cases, self);
    }
  return cases;
}

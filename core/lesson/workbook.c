#include "core/lesson/workbook.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/read/saved/members.h"
#include "core/read/saved/scanner.h"

#define FORMAT 1

struct _DsWorkbook
{
  JsonObject *top;
};

DsWorkbook *
ds_workbook_new (void)
{
  DsWorkbook *self = g_new (DsWorkbook, 1);
  self->top = json_object_new ();
  json_object_set_int_member (self->top, "answers_format", FORMAT);
  g_autofree char *name = g_utf8_make_valid (g_get_real_name (), -1);
  json_object_set_string_member (
      self->top, "student", *name && strcmp (name, "Unknown") != 0 ? name : g_get_user_name ());
  return self;
}

void
ds_workbook_free (DsWorkbook *self)
{
  g_clear_pointer (&self->top, json_object_unref);
  g_free (self);
}

/* The scanner keeps deep nesting from the parser. */
DsWorkbook *
ds_workbook_load (const char *path, GError **error)
{
  g_autofree char *text = ds_text_load (path, error);
  if (!text)
    return NULL;
  g_autofree char *clean = ds_text_clean (text, strlen (text));
  const char *start = strchr (clean, '{');
  g_autoptr (GString) object = g_string_new (NULL);
  DsJsonReader reader = { .name = path, .line = 1 };
  if (start)
    {
      g_autoptr (GBytes) bytes = g_bytes_new_static (start, strlen (start));
      g_autoptr (DsSource) source = ds_source_new (bytes);
      DsScanner scanner;
      ds_scanner_init (&scanner, path, source, (DsScannerMark){ .line = 1 });
      ds_scanner_skip (&scanner, object);
      ds_scanner_finish (&scanner, &reader.error);
    }
  g_autoptr (DsWorkbook) self = g_new0 (DsWorkbook, 1);
  self->top = start ? ds_json_parse (&reader, object) : NULL;
  if (!self->top || ds_json_get_count (&reader, self->top, "answers_format") != FORMAT)
    ds_json_fail (&reader, "these are not answers of format %d, as 'Save My Answers' writes them",
                  FORMAT);
  if (!reader.error)
    return g_steal_pointer (&self);
  g_propagate_error (error, reader.error);
  return NULL;
}

char *
ds_workbook_to_json (const DsWorkbook *self)
{
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), self->top);
  g_autofree char *text = json_to_string (node, TRUE);
  return g_strconcat (text, "\n", NULL);
}

/* A member of another type counts as absent. @parent may be NULL. */
static JsonNode *
find (JsonObject *parent, const char *key, GType type)
{
  JsonNode *node = parent ? json_object_get_member (parent, key) : NULL;
  return node && json_node_get_value_type (node) == type ? node : NULL;
}

static JsonObject *
descend (JsonObject *parent, const char *key, gboolean makes)
{
  if (makes && !find (parent, key, JSON_TYPE_OBJECT))
    json_object_set_object_member (parent, key, json_object_new ());
  JsonNode *node = find (parent, key, JSON_TYPE_OBJECT);
  return node ? json_node_get_object (node) : NULL;
}

static JsonObject *
get_lesson (const DsWorkbook *self, const char *lesson, gboolean makes)
{
  return descend (descend (self->top, "lessons", makes), lesson, makes);
}

static JsonObject *
get_page (const DsWorkbook *self, const char *lesson, guint page, gboolean makes)
{
  g_autofree char *number = g_strdup_printf ("%u", page + 1);
  return descend (descend (get_lesson (self, lesson, makes), "pages", makes), number, makes);
}

static const char *
get_text (JsonObject *parent, const char *key)
{
  JsonNode *node = find (parent, key, G_TYPE_STRING);
  const char *text = node ? json_node_get_string (node) : NULL;
  return text && g_utf8_validate (text, -1, NULL) ? text : NULL;
}

const char *
ds_workbook_get_student (const DsWorkbook *self)
{
  const char *name = get_text (self->top, "student");
  return name ? name : "";
}

gboolean
ds_workbook_has_lesson (const DsWorkbook *self, const char *lesson)
{
  return get_lesson (self, lesson, FALSE) != NULL;
}

guint
ds_workbook_get_place (const DsWorkbook *self, const char *lesson)
{
  JsonNode *node = find (get_lesson (self, lesson, FALSE), "place", G_TYPE_INT64);
  gint64 number = node ? json_node_get_int (node) : 1;
  return CLAMP (number, 1, G_MAXINT) - 1;
}

void
ds_workbook_set_place (DsWorkbook *self, const char *lesson, guint page)
{
  json_object_set_int_member (get_lesson (self, lesson, TRUE), "place", page + 1);
}

const char *
ds_workbook_get_answer (const DsWorkbook *self, const char *lesson, guint page)
{
  return get_text (get_page (self, lesson, page, FALSE), "answer");
}

void
ds_workbook_set_answer (DsWorkbook *self, const char *lesson, guint page, const char *answer)
{
  json_object_set_string_member (get_page (self, lesson, page, TRUE), "answer", answer);
}

gboolean
ds_workbook_is_revealed (const DsWorkbook *self, const char *lesson, guint page)
{
  JsonNode *node = find (get_page (self, lesson, page, FALSE), "revealed", G_TYPE_BOOLEAN);
  return node && json_node_get_boolean (node);
}

void
ds_workbook_set_revealed (DsWorkbook *self, const char *lesson, guint page)
{
  json_object_set_boolean_member (get_page (self, lesson, page, TRUE), "revealed", TRUE);
}

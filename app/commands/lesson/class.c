#include "app/commands/lesson/class.h"

#include <json-glib/json-glib.h>
#include <stdio.h>

#include "app/command.h"
#include "core/base/error.h"
#include "core/lesson/grade.h"
#include "core/lesson/workbook.h"

#define MAX_FOLDER_DEPTH 4
#define MARK_WIDTH 9

typedef struct
{
  DsMarksFormat format;
  GPtrArray *plays; /* Those of the pages with a question. */
  GArray *pages;    /* Their indexes. */
  JsonArray *students;
  int status;
} Marker;

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* A course's web site gives each student a folder. */
static void
add_files (GPtrArray *files, const char *path, guint depth)
{
  g_autoptr (GDir) folder = depth < MAX_FOLDER_DEPTH ? g_dir_open (path, 0, NULL) : NULL;
  if (!folder && (depth == 0 || strcasestr (strrchr (path, '/'), DS_WORKBOOK_SUFFIX)))
    g_ptr_array_add (files, g_strdup (path));
  for (const char *name; folder && (name = g_dir_read_name (folder));)
    {
      g_autofree char *child = g_build_filename (path, name, NULL);
      if (*name != '.')
        add_files (files, child, depth + 1);
    }
}

/* Returns: the mark. @reply is set to what the student was told. */
static const char *
mark (const DsPlay *play, const char *answer, gboolean is_revealed, char **reply)
{
  if (is_revealed)
    return "revealed";
  if (!answer)
    return "missing";
  if (play->page->kind != DS_QUESTION_RULE)
    return ds_play_check (play, answer, reply) ? "passed" : "wrong";
  g_autoptr (DsGrade) grade = ds_grade_new (play, "answer", answer, strlen (answer), NULL);
  *reply = g_strconcat (grade->headline, " ", grade->explanation, NULL);
  return ds_grade_kind_name (grade->kind);
}

static void
mark_file (Marker *self, const char *title, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (DsWorkbook) workbook = ds_workbook_load (path, &error);
  if (!workbook)
    {
      self->status = ds_command_fail (error);
      return;
    }
  JsonArray *answers = json_array_new ();
  guint n_passed = 0;
  for (guint i = 0; i < self->plays->len; i++)
    {
      const DsPlay *play = self->plays->pdata[i];
      guint page = g_array_index (self->pages, guint, i);
      const char *answer = ds_workbook_get_answer (workbook, title, page);
      g_autofree char *reply = NULL;
      const char *word =
          mark (play, answer, ds_workbook_is_revealed (workbook, title, page), &reply);
      gboolean passes = strcmp (word, "passed") == 0;
      JsonObject *object = json_object_new ();
      json_object_set_int_member (object, "page", page + 1);
      json_object_set_string_member (object, "title", play->page->title);
      json_object_set_string_member (object, "mark", word);
      json_object_set_string_member (object, "answer", answer ? answer : "");
      json_object_set_string_member (object, "reply", reply && !passes ? reply : "");
      json_array_add_object_element (answers, object);
      n_passed += passes;
    }
  g_autofree char *name = g_filename_display_name (path);
  JsonObject *student = json_object_new ();
  json_object_set_string_member (student, "file", name);
  json_object_set_string_member (student, "student", ds_workbook_get_student (workbook));
  json_object_set_int_member (student, "passed", n_passed);
  json_object_set_int_member (student, "questions", self->plays->len);
  json_object_set_array_member (student, "answers", answers);
  json_array_add_object_element (self->students, student);
  if (n_passed < self->plays->len)
    self->status = MAX (self->status, DS_EXIT_REFUTED);
}

/* A spreadsheet takes a cell for a formula by its first sign, unless an apostrophe stands there. */
static void
print_cell (const char *text, const char *after)
{
  g_autoptr (GString) cell = g_string_new (text);
  g_string_replace (cell, "\"", "\"\"", 0);
  char first = text[strspn (text, " ")];
  printf ("\"%s%s\"%s", first && strchr ("=+-@\t\r\n", first) ? "'" : "", cell->str, after);
}

static void
print_csv (JsonObject *student)
{
  JsonArray *answers = json_object_get_array_member (student, "answers");
  for (guint i = 0; i < json_array_get_length (answers); i++)
    {
      JsonObject *answer = json_array_get_object_element (answers, i);
      print_cell (json_object_get_string_member (student, "file"), ",");
      print_cell (json_object_get_string_member (student, "student"), ",");
      printf ("%d,", (int) json_object_get_int_member (answer, "page"));
      print_cell (json_object_get_string_member (answer, "title"), ",");
      print_cell (json_object_get_string_member (answer, "mark"), ",");
      print_cell (json_object_get_string_member (answer, "answer"), ",");
      print_cell (json_object_get_string_member (answer, "reply"), "\r\n");
    }
}

static void
print_row (JsonObject *student)
{
  JsonArray *answers = json_object_get_array_member (student, "answers");
  guint n_answers = json_array_get_length (answers);
  for (guint i = 0; i < n_answers; i++)
    printf ("%-*s ", MARK_WIDTH,
            json_object_get_string_member (json_array_get_object_element (answers, i), "mark"));
  g_autofree char *who =
      g_strdup_printf ("%s (%s)", json_object_get_string_member (student, "student"),
                       json_object_get_string_member (student, "file"));
  for (char *at = who; *at; at++)
    *at = g_ascii_iscntrl (*at) ? '?' : *at;
  printf ("%2d/%-2u  %s\n", (int) json_object_get_int_member (student, "passed"), n_answers, who);
}

static void
print_marks (const Marker *self, const char *title)
{
  if (self->format == DS_MARKS_JSON)
    {
      g_autoptr (JsonObject) top = json_object_new ();
      json_object_set_string_member (top, "lesson", title);
      json_object_set_array_member (top, "students", json_array_ref (self->students));
      g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), top);
      g_autofree char *text = json_to_string (node, TRUE);
      puts (text);
      return;
    }
  for (guint i = 0; i < self->pages->len && self->format == DS_MARKS_TABLE; i++)
    printf ("Page %-*u ", MARK_WIDTH - (int) strlen ("Page "),
            g_array_index (self->pages, guint, i) + 1);
  fputs (self->format == DS_MARKS_CSV ? "file,student,page,title,mark,answer,reply\r\n"
                                      : "Total  Student\n",
         stdout);
  for (guint i = 0; i < json_array_get_length (self->students); i++)
    (self->format == DS_MARKS_CSV ? print_csv
                                  : print_row) (json_array_get_object_element (self->students, i));
}

int
ds_grade_class (DsLesson *lesson, char **paths, DsMarksFormat format)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  for (char **path = paths; *path; path++)
    add_files (files, *path, 0);
  g_ptr_array_sort (files, compare_paths);
  if (files->len == 0
      && !ds_fail (&error, "%s: no file here ends in %s", *paths, DS_WORKBOOK_SUFFIX))
    return ds_command_fail (error);

  g_autoptr (GPtrArray) plays = g_ptr_array_new_with_free_func ((GDestroyNotify) ds_play_unref);
  g_autoptr (GArray) pages = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < lesson->pages->len; i++)
    if (((const DsPage *) lesson->pages->pdata[i])->kind != DS_QUESTION_NONE)
      {
        DsPlay *play = ds_play_new (lesson, i, NULL, &error);
        if (!play)
          return ds_command_fail (error);
        g_ptr_array_add (plays, play);
        g_array_append_val (pages, i);
      }
  g_autoptr (JsonArray) students = json_array_new ();
  Marker marker = { .format = format, .plays = plays, .pages = pages, .students = students };
  for (guint i = 0; i < files->len; i++)
    mark_file (&marker, lesson->title, files->pdata[i]);
  print_marks (&marker, lesson->title);
  return marker.status;
}

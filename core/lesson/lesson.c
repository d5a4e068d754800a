/* Reads lesson files. */
#include "core/lesson/lesson.h"

#include "core/base/error.h"
#include "core/base/intern.h"
#include "core/base/resource.h"
#include "core/base/text.h"
#include "core/dag/architecture.h"
#include "core/trace/pass.h"

#define SUFFIX ".lesson"
#define MAX_PAGES 1000
#define RECORDING_PREFIX "recording "

typedef struct
{
  DsLesson *lesson;
  char **lines;
  guint at;
  gboolean is_format_2; /* In format 1, its keys and fences are prose. */
  DsPage *page;
  DsProgram *own_program; /* The one that this page brought. */
  GError **error;
} Reader;

static const char *const question_keys[] = { NULL, "Ask", "Predict node", "Predict result",
                                             "Exercise" };

static void
clear_mistake (gpointer data)
{
  DsMistake *mistake = data;
  g_free (mistake->answer);
  g_free (mistake->reply);
}

static void
free_page (gpointer data)
{
  DsPage *page = data;
  g_free (page->title);
  g_string_free (page->prose, TRUE);
  g_free (page->block);
  g_free (page->pane);
  g_free (page->stop_combine);
  g_free (page->question);
  g_ptr_array_unref (page->answers);
  g_ptr_array_unref (page->shown);
  g_array_unref (page->mistakes);
  g_free (page->hint);
  g_free (page->because);
  g_free (page->starter.text);
  g_free (page->solution.text);
  g_free (page);
}

static void
free_program (gpointer data)
{
  DsProgram *program = data;
  g_free (program->source.text);
  g_free (program->rules.text);
  g_strfreev (program->disabled);
  g_strfreev (program->only);
  g_free (program);
}

static void
free_block (gpointer block)
{
  g_free (((DsProseBlock *) block)->text);
  g_free (block);
}

static void
clear_lesson (gpointer data)
{
  DsLesson *self = data;
  g_free (self->name);
  g_free (self->title);
  g_string_free (self->summary, TRUE);
  g_ptr_array_unref (self->pages);
  g_ptr_array_unref (self->programs);
  g_hash_table_unref (self->recordings);
}

DsLesson *
ds_lesson_ref (DsLesson *self)
{
  return g_atomic_rc_box_acquire (self);
}

void
ds_lesson_unref (DsLesson *self)
{
  g_atomic_rc_box_release_full (self, clear_lesson);
}

#define FAIL(reader, ...)                                                                          \
  ds_fail_at ((reader)->error, (reader)->lesson->name, (reader)->at + 1, __VA_ARGS__)

/* A page that changes any part of the program gets a copy of its own. */
static DsProgram *
edit_program (Reader *self)
{
  if (self->own_program)
    return self->own_program;
  const DsProgram *earlier = self->page->program;
  DsProgram *program = g_new0 (DsProgram, 1);
  *program = earlier ? *earlier
                     : (DsProgram){ .target = ds_target_get (ds_target_list ()[0]),
                                    .target_name = ds_target_list ()[0] };
  program->source.text = g_strdup (program->source.text);
  program->rules.text = g_strdup (program->rules.text);
  program->disabled = g_strdupv (program->disabled);
  program->only = g_strdupv (program->only);
  g_ptr_array_add (self->lesson->programs, program);
  self->page->program = self->own_program = program;
  return program;
}

/* Returns: (nullable): where a block of the kind @info goes, or NULL if it is part of the prose. */
static DsProseBlock *
find_block (Reader *self, const char *info)
{
  if (!self->page)
    return NULL;
  static const char *const kinds[] = { "dag", "c", "llvm" };
  for (DsProgramKind kind = 0; kind <= (self->is_format_2 ? DS_PROGRAM_IR : DS_PROGRAM_C); kind++)
    if (strcmp (info, kinds[kind]) == 0)
      {
        edit_program (self)->kind = kind;
        return &edit_program (self)->source;
      }
  if (self->is_format_2 && g_str_has_prefix (info, RECORDING_PREFIX))
    {
      DsProseBlock *block = g_new0 (DsProseBlock, 1);
      g_hash_table_insert (self->lesson->recordings, g_strdup (info + strlen (RECORDING_PREFIX)),
                           block);
      return block;
    }
  if (strcmp (info, "rules") == 0)
    return &edit_program (self)->rules;
  return strcmp (info, "starter") == 0    ? &self->page->starter
         : strcmp (info, "solution") == 0 ? &self->page->solution
                                          : NULL;
}

static GString *
get_prose (Reader *self)
{
  return self->page ? self->page->prose : self->lesson->summary;
}

static gboolean
read_block (Reader *self)
{
  const char *info = g_strchug (self->lines[self->at] + strlen ("```"));
  g_autoptr (GString) text = g_string_new (NULL);
  guint end = self->at + 1;
  for (; self->lines[end] && !g_str_has_prefix (self->lines[end], "```"); end++)
    g_string_append_printf (text, "%s\n", self->lines[end]);
  if (!self->lines[end])
    return FAIL (self, "this block is never closed with ```");

  DsProseBlock *block = find_block (self, info);
  if (text->len > 0
      && (!block || g_strv_contains ((const char *[]){ "c", "llvm", "rules", NULL }, info)))
    g_string_append_printf (get_prose (self), "```\n%s```\n", text->str);
  if (block)
    {
      g_free (block->text);
      *block = (DsProseBlock){ g_strdup (text->str), self->at + 2 };
    }
  self->at = end;
  return TRUE;
}

static gboolean
read_stop (Reader *self, const char *value)
{
  g_auto (GStrv) words = ds_text_split_words (value);
  guint count = g_strv_length (words);
  guint64 number = 0;
  DsPage *page = self->page;
  if (count == 2 && (strcmp (words[0], "before") == 0 || strcmp (words[0], "after") == 0))
    {
      page->stop = words[0][0] == 'b' ? DS_STOP_BEFORE : DS_STOP_AFTER;
      g_free (page->stop_combine);
      page->stop_combine = g_strdup (words[1]);
    }
  else if (count == 1 && strcmp (words[0], "end") == 0)
    page->stop = DS_STOP_END;
  else if (count == 1 && g_ascii_string_to_unsigned (words[0], 10, 0, G_MAXINT, &number, NULL))
    {
      page->stop = DS_STOP_NUMBER;
      page->stop_number = (guint) number;
    }
  else
    return FAIL (self, "a stop is a number of steps, 'before COMBINE', 'after COMBINE' or 'end'");
  return TRUE;
}

/* Text goes on over the indented lines that follow. */
static void
read_text (Reader *self, const char *value, char **field)
{
  GString *text = g_string_new (value);
  while (self->lines[self->at + 1] && g_ascii_isspace (self->lines[self->at + 1][0]))
    g_string_append_printf (text, " %s", g_strchug (self->lines[++self->at]));
  g_free (*field);
  *field = g_string_free (text, FALSE);
}

static void
read_names (Reader *self, const char *value, GStrv *field)
{
  g_autofree char *text = NULL;
  read_text (self, value, &text);
  g_strfreev (*field);
  *field = ds_text_split_words (text);
}

static gboolean
read_mistake (Reader *self, const char *value)
{
  if (!strstr (value, "=>"))
    return FAIL (self, "a mistake reads 'Mistake: ANSWER => REPLY'");
  g_autofree char *text = NULL;
  read_text (self, value, &text);
  char *arrow = strstr (text, "=>");
  DsMistake mistake = { g_strstrip (g_strndup (text, arrow - text)),
                        g_strdup (g_strchug (arrow + strlen ("=>"))) };
  g_array_append_val (self->page->mistakes, mistake);
  return TRUE;
}

static gboolean
read_question (Reader *self, DsQuestionKind kind, const char *value)
{
  if (self->page->kind != DS_QUESTION_NONE)
    return FAIL (self, "a page can have one question; start another with '## '");
  self->page->kind = kind;
  read_text (self, value, &self->page->question);
  return TRUE;
}

/* Returns: (nullable): what follows "@key:" on the current line. */
static const char *
match_key (const Reader *self, const char *key)
{
  const char *line = self->lines[self->at];
  gsize length = strlen (key);
  return strncmp (line, key, length) == 0 && line[length] == ':'
             ? line + length + 1 + strspn (line + length + 1, " \t")
             : NULL;
}

static gboolean
read_target (Reader *self, const char *value)
{
  DsProgram *program = edit_program (self);
  program->target_name = ds_intern (value);
  program->target = ds_target_get (value) ? ds_target_get (value) : ds_target_for_triple (value);
  return program->target || FAIL (self, "'%s' is not a built-in target, and no triple", value);
}

static gboolean
read_pass (Reader *self, const char *value)
{
  g_auto (GStrv) words = ds_text_split_words (value);
  guint64 number = 1;
  gboolean is_valid =
      words[0] && ds_pass_parse (words[0], &self->page->pass)
      && (!words[1]
          || (!words[2] && g_ascii_string_to_unsigned (words[1], 10, 1, 99, &number, NULL)));
  self->page->pass_number = number - 1;
  return is_valid
         || FAIL (self, "a pass is combine, legalize-types, legalize-vectors, legalize or select, "
                        "and maybe a number, as in 'combine 2'");
}

/* Returns: (nullable): the value of a key that format 2 added. */
static const char *
match_new_key (const Reader *self, const char *key)
{
  return self->is_format_2 ? match_key (self, key) : NULL;
}

static gboolean
is_either (Reader *self, const char *value, const char *one, const char *other)
{
  return strcmp (value, one) == 0 || strcmp (value, other) == 0
         || FAIL (self, "write '%s' or '%s', not '%s'", one, other, value);
}

static gboolean
read_page_line (Reader *self)
{
  const char *value = NULL;
  if ((value = match_new_key (self, "Pass")))
    return read_pass (self, value);
  if ((value = match_new_key (self, "Engine")))
    {
      edit_program (self)->engine =
          strcmp (value, "llvm") == 0 ? DS_ENGINE_LLVM : DS_ENGINE_DAGSCOPE;
      return is_either (self, value, "dagscope", "llvm");
    }
  if ((value = match_new_key (self, "Steps")))
    {
      self->page->hides_steps = strcmp (value, "hidden") == 0;
      return is_either (self, value, "hidden", "shown");
    }
  if ((value = match_new_key (self, "Verdicts")))
    {
      self->page->hides_verdicts = strcmp (value, "hidden") == 0;
      return is_either (self, value, "hidden", "shown");
    }
  if ((value = match_new_key (self, "Pane")))
    {
      read_text (self, value, &self->page->pane);
      return is_either (self, self->page->pane, "ir", "assembly");
    }
  for (guint kind = DS_QUESTION_ASK; kind < G_N_ELEMENTS (question_keys); kind++)
    if ((value = match_key (self, question_keys[kind])))
      return read_question (self, (DsQuestionKind) kind, value);
  if ((value = match_key (self, "Stop")))
    return read_stop (self, value);
  if ((value = match_key (self, "Target")))
    return read_target (self, value);
  if ((value = match_key (self, "Level")))
    return ds_level_parse (value, &edit_program (self)->level)
           || FAIL (self, "the level is 'early' or 'late'");

  if ((value = match_key (self, "Mistake")))
    return read_mistake (self, value);

  if ((value = match_new_key (self, "Block")))
    read_text (self, value, &self->page->block);
  else if ((value = match_key (self, "Disable")))
    read_names (self, value, &edit_program (self)->disabled);
  else if ((value = match_key (self, "Only")))
    read_names (self, value, &edit_program (self)->only);
  else if ((value = match_key (self, "Shows")))
    g_ptr_array_add (self->page->shown, g_strdup (value));
  else if ((value = match_key (self, "Hint")))
    read_text (self, value, &self->page->hint);
  else if ((value = match_key (self, "Answer")))
    g_ptr_array_add (self->page->answers, g_strdup (value));
  else if ((value = match_key (self, "Because")))
    read_text (self, value, &self->page->because);
  else
    g_string_append_printf (self->page->prose, "%s\n", self->lines[self->at]);
  return TRUE;
}

static gboolean
start_page (Reader *self, const char *title)
{
  if (self->lesson->pages->len == MAX_PAGES)
    return FAIL (self, "a lesson can have at most %u pages", MAX_PAGES);
  DsPage *page = g_new0 (DsPage, 1);
  page->title = g_strdup (title);
  page->line = self->at + 1;
  page->prose = g_string_new (NULL);
  page->answers = g_ptr_array_new_with_free_func (g_free);
  page->shown = g_ptr_array_new_with_free_func (g_free);
  page->mistakes = g_array_new (FALSE, FALSE, sizeof (DsMistake));
  g_array_set_clear_func (page->mistakes, clear_mistake);
  page->program = self->page ? self->page->program : NULL;
  g_ptr_array_add (self->lesson->pages, page);
  self->page = page;
  self->own_program = NULL;
  return TRUE;
}

static gboolean
read_line (Reader *self)
{
  const char *line = self->lines[self->at];
  const char *format = self->page ? NULL : match_key (self, "Format");
  if (!self->lesson->title)
    self->lesson->title = g_str_has_prefix (line, "# ") ? g_strdup (line + 2) : NULL;
  else if (format)
    return (self->is_format_2 = strcmp (format, "2") == 0) || strcmp (format, "1") == 0
           || FAIL (self, "this dagscope reads lessons of formats 1 and 2, not %s", format);
  else if (g_str_has_prefix (line, "## "))
    return start_page (self, line + 3);
  else if (g_str_has_prefix (line, "```"))
    return read_block (self);
  else if (self->page)
    return read_page_line (self);
  else
    g_string_append_printf (self->lesson->summary, "%s\n", line);
  return TRUE;
}

/* Returns: (nullable): what @page lacks. */
static const char *
find_gap (const DsPage *page)
{
  if (page->program
          ? !page->program->source.text
          : page->kind > DS_QUESTION_ASK || page->stop != DS_STOP_NUMBER || page->shown->len > 0)
    return "a ```dag or ```c block, here or on an earlier page";
  if (page->program && ds_program_is_recorded (page->program) && page->kind == DS_QUESTION_RULE)
    return "'Engine: dagscope' for its exercise";
  if (page->kind == DS_QUESTION_RULE)
    return page->solution.text ? NULL : "a ```solution block for its exercise";
  if (page->kind == DS_QUESTION_NONE)
    return page->answers->len > 0 ? "a question for its answer" : NULL;
  return page->answers->len == 0 ? "an 'Answer:' line" : NULL;
}

/* A lesson has fences of its own, so only a wrapping that starts before its title is taken off:
 * quoting on every line, or a fence that the last one closes. */
static void
unwrap (char **lines)
{
  char **title = lines;
  gboolean fenced = FALSE;
  for (; *title && !g_str_has_prefix (*title + strspn (*title, "> "), "# "); title++)
    fenced ^= g_str_has_prefix (*title + strspn (*title, "> "), "```");
  gsize margin = *title ? strspn (*title, "> ") : 0;
  char **last_fence = NULL;
  for (char **line = title; *line; line++)
    {
      gsize cut = MIN (margin, strspn (*line, "> "));
      memmove (*line, *line + cut, strlen (*line + cut) + 1);
      if (g_str_has_prefix (g_strchomp (*line), "```"))
        last_fence = line;
    }
  for (char **line = last_fence; fenced && line && *line; line++)
    **line = '\0';
}

DsLesson *
ds_lesson_parse (const char *name, const char *text, gsize length, GError **error)
{
  g_autoptr (DsLesson) self = g_atomic_rc_box_new0 (DsLesson);
  self->name = g_strdup (name);
  self->summary = g_string_new (NULL);
  self->pages = g_ptr_array_new_with_free_func (free_page);
  self->programs = g_ptr_array_new_with_free_func (free_program);
  self->recordings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_block);

  g_autofree char *plain = ds_text_normalize (text, length);
  g_auto (GStrv) lines = g_strsplit (plain, "\n", -1);
  unwrap (lines);
  for (Reader reader = { .lesson = self, .lines = lines, .error = error }; lines[reader.at];
       reader.at++)
    if (!read_line (&reader))
      return NULL;
  if (self->pages->len == 0)
    {
      ds_fail_at (error, name, 1,
                  "a lesson needs a '# Title' line, and pages that start with '## '");
      return NULL;
    }
  for (guint i = 0; i < self->pages->len; i++)
    {
      const DsPage *page = self->pages->pdata[i];
      if (find_gap (page)
          && !ds_fail_at (error, name, page->line, "this page needs %s", find_gap (page)))
        return NULL;
    }
  return g_steal_pointer (&self);
}

GStrv
ds_lesson_list (void)
{
  GStrv names = ds_resource_list ("lessons");
  for (char **name = names; *name; name++)
    (*name)[strlen (*name) - strlen (SUFFIX)] = '\0';
  return names;
}

/* "03-chains" also goes by "3" and by "chains". Returns: (transfer full): its name, or else
 * @wanted. */
static char *
find_builtin (const char *wanted)
{
  g_auto (GStrv) names = ds_lesson_list ();
  guint64 number = 0;
  g_ascii_string_to_unsigned (wanted, 10, 1, G_MAXINT, &number, NULL);
  for (guint i = 0; names[i]; i++)
    if (i + 1 == number || strcmp (names[i] + strspn (names[i], "0123456789-"), wanted) == 0)
      return g_strdup (names[i]);
  return g_strdup (wanted);
}

DsLesson *
ds_lesson_load (const char *name_or_path, GError **error)
{
  g_autofree char *name = find_builtin (name_or_path);
  g_autofree char *resource = g_strconcat ("lessons/", name, SUFFIX, NULL);
  g_autoptr (GBytes) builtin = ds_resource_get (resource);
  g_autofree char *text =
      builtin ? g_strdup (g_bytes_get_data (builtin, NULL)) : ds_text_load (name_or_path, error);
  return text ? ds_lesson_parse (name, text, strlen (text), error) : NULL;
}

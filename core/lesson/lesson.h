/* A lesson: pages of prose, each with a DAG to look at and maybe a question. docs/teaching.md has
 * the format. */
#pragma once

#include "core/trace/trace.h"

/* A fenced block, and the line of its first row. @text is NULL if there is none. */
typedef struct
{
  char *text;
  guint line;
} DsProseBlock;

typedef enum
{
  DS_PROGRAM_DAG,
  DS_PROGRAM_C,
  DS_PROGRAM_IR,
} DsProgramKind;

/* What a page shows. Later pages share it until one brings its own. */
typedef struct
{
  DsProseBlock source;
  DsProgramKind kind;
  DsEngine engine;
  DsProseBlock rules;
  GStrv disabled;
  GStrv only; /* If it has any, all other built-in combines are off. */
  const DsTarget *target;
  const char *target_name; /* Interned, as the lesson has it. */
  DsLevel level;
} DsProgram;

static inline gboolean
ds_program_is_recorded (const DsProgram *self)
{
  return self->engine == DS_ENGINE_LLVM && self->kind != DS_PROGRAM_DAG;
}

typedef enum
{
  DS_STOP_NUMBER, /* After so many steps. */
  DS_STOP_BEFORE, /* The first step of a combine; in a recording also on an opcode or a node. */
  DS_STOP_AFTER,
  DS_STOP_END,
} DsStopKind;

typedef enum
{
  DS_QUESTION_NONE,
  DS_QUESTION_ASK,
  DS_QUESTION_NODE,   /* Which node does the next step rewrite? */
  DS_QUESTION_RESULT, /* What does it become? */
  DS_QUESTION_RULE,
} DsQuestionKind;

/* A wrong answer that the teacher foresees, and the reply to it. */
typedef struct
{
  char *answer;
  char *reply;
} DsMistake;

typedef struct
{
  char *title;
  guint line;
  GString *prose;
  const DsProgram *program; /* NULL on the pages before the first. */
  char *block;              /* Its name in the IR, or NULL for the first. */
  DsPass pass;
  guint pass_number;    /* How many of that kind come before it. */
  char *pane;           /* "ir" or "assembly", or NULL. */
  gboolean hides_steps; /* Until the question is answered. */
  gboolean hides_verdicts;
  DsStopKind stop;
  guint stop_number;
  char *stop_combine;
  GPtrArray *shown; /* Strings that the dump at the stop must hold, or the prose is out of date. */

  DsQuestionKind kind;
  char *question;
  GPtrArray *answers; /* Strings. */
  GArray *mistakes;   /* DsMistake */
  char *hint;
  char *because;
  DsProseBlock starter;
  DsProseBlock solution;
} DsPage;

/* Never changes once read. */
typedef struct
{
  char *name; /* A built-in lesson's, or the path. */
  char *title;
  GString *summary;
  GPtrArray *pages; /* At least one. */
  GPtrArray *programs;
  GHashTable *recordings; /* From a key to a DsProseBlock. See recording.h. */
} DsLesson;

/* Returns: (transfer full): the names of the built-in lessons, in their order. */
GStrv ds_lesson_list (void);
/* These return (transfer full) the lesson, or NULL with @error set. */
DsLesson *ds_lesson_load (const char *name_or_path, GError **error);
DsLesson *ds_lesson_parse (const char *name, const char *text, gsize length, GError **error);
DsLesson *ds_lesson_ref (DsLesson *self);
void ds_lesson_unref (DsLesson *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsLesson, ds_lesson_unref)

/* Plays one page of a lesson: its trace, the place to stop, and the marking of answers.
 *
 * Everything here may run clang or Z3, so it blocks; any thread may call it. Render a page's
 * prose and question, and each explanation, with prose.h. */
#pragma once

#include <gio/gio.h>

#include "core/combine/catalogue.h"
#include "core/lesson/lesson.h"
#include "core/trace/timeline.h"

/* Never changes once made. It keeps its lesson alive. */
typedef struct
{
  DsLesson *lesson;
  const DsPage *page;
  DsTimeline *timeline; /* NULL on a page with no program, as is the next. */
  DsTrace *trace;       /* The page's pass, to which the positions refer. */
  guint pass;
  DsCatalogue *catalogue; /* That made @trace: for "why not?" and the worklist. */
  guint position;         /* Where the page opens. */
  /* The student may not step past @position, nor see the next step's name or match, until the
   * question is answered. */
  gboolean hides_steps;
} DsPlay;

/* Returns: (transfer full): the page at @index, or NULL with @error set to "lesson:line: cause". */
DsPlay *ds_play_new (DsLesson *lesson, guint index, GCancellable *cancellable, GError **error);
DsPlay *ds_play_ref (DsPlay *self);
void ds_play_unref (DsPlay *self);

/* Marks @answer to a question of any kind but DS_QUESTION_RULE. A node is "t5", so a click on a
 * node can be passed as text. It is quick.
 * @explanation: (out): prose: the reason if it is right, else a hint that gives nothing away.
 * Returns: whether it is right. */
gboolean ds_play_check (const DsPlay *self, const char *answer, char **explanation);
/* For a student who gives up, and for handouts.
 * Returns: (transfer full): prose with the answer, or the model rule, and the reason. */
char *ds_play_reveal (const DsPlay *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsPlay, ds_play_unref)

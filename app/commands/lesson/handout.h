/* A lesson as one HTML file, with its pictures inside. */
#pragma once

#include "core/lesson/lesson.h"

/* Returns: (transfer full): the page, or NULL with @error set. */
char *ds_handout_render (DsLesson *lesson, gboolean with_answers, GError **error);

/* A lesson as 16:9 slides in PDF. */
#pragma once

#include "core/lesson/lesson.h"

/* Returns: (transfer full): the file, or NULL with @error set. */
GBytes *ds_deck_render (DsLesson *lesson, gboolean with_answers, GError **error);

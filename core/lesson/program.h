/* Makes the DAG and the catalogue that a page's program describes. Errors read "lesson:line:
 * cause". */
#pragma once

#include <gio/gio.h>

#include "core/combine/catalogue.h"
#include "core/lesson/lesson.h"

/* All three return (transfer full) their result, or NULL with @error set. */
DsDag *ds_program_build_dag (const DsLesson *lesson, const DsProgram *program,
                             GCancellable *cancellable, GError **error);
DsCatalogue *ds_program_build_catalogue (const DsLesson *lesson, const DsPage *page,
                                         GError **error);
/* @catalogue with the rules in @block. */
DsCatalogue *ds_program_add_rules (const DsLesson *lesson, DsCatalogue *catalogue,
                                   const DsProseBlock *block, GError **error);

/* Makes the DAG and the catalogue that a page's program describes. Errors read "lesson:line:
 * cause". */
#pragma once

#include <gio/gio.h>

#include "core/document/document.h"
#include "core/lesson/lesson.h"

/* All return (transfer full) their result, or NULL with @error set. */
/* Builds or records C or IR. The document is indexed. */
DsDocument *ds_program_compile (const DsLesson *lesson, const DsProgram *program,
                                GCancellable *cancellable, GError **error);
/* The block that @page shows: from the lesson's recording, or else made now. */
DsTimeline *ds_program_build_timeline (const DsLesson *lesson, const DsPage *page,
                                       DsCatalogue *catalogue, GCancellable *cancellable,
                                       GError **error);
/* The name under which the program's source is compiled, and shown. */
const char *ds_program_get_file_name (const DsProgram *program);
DsCatalogue *ds_program_build_catalogue (const DsLesson *lesson, const DsPage *page,
                                         GError **error);
/* @catalogue with the rules in @block. */
DsCatalogue *ds_program_add_rules (const DsLesson *lesson, DsCatalogue *catalogue,
                                   const DsProseBlock *block, GError **error);

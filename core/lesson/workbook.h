/* A student's answers and place in each lesson, as one file. It holds no marks: whoever grades it
 * works them out again. A lesson goes by its title, and pages count from 0. */
#pragma once

#include <glib.h>

#define DS_WORKBOOK_SUFFIX ".answers"

typedef struct _DsWorkbook DsWorkbook;

/* These return (transfer full). The second gives NULL with @error set. */
DsWorkbook *ds_workbook_new (void);
DsWorkbook *ds_workbook_load (const char *path, GError **error);
void ds_workbook_free (DsWorkbook *self);
char *ds_workbook_to_json (const DsWorkbook *self);

/* Returns: "" if the file names none. */
const char *ds_workbook_get_student (const DsWorkbook *self);
gboolean ds_workbook_has_lesson (const DsWorkbook *self, const char *lesson);
guint ds_workbook_get_place (const DsWorkbook *self, const char *lesson);
void ds_workbook_set_place (DsWorkbook *self, const char *lesson, guint page);
/* Returns: (nullable): the latest answer; for an exercise, its rules. */
const char *ds_workbook_get_answer (const DsWorkbook *self, const char *lesson, guint page);
void ds_workbook_set_answer (DsWorkbook *self, const char *lesson, guint page, const char *answer);
/* Whether the student had the answer shown. */
gboolean ds_workbook_is_revealed (const DsWorkbook *self, const char *lesson, guint page);
void ds_workbook_set_revealed (DsWorkbook *self, const char *lesson, guint page);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsWorkbook, ds_workbook_free)

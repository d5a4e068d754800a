/* What a handout and a deck both show of a page. */
#pragma once

#include "core/draw/export.h"
#include "core/lesson/play.h"

DsExportOptions ds_figure_get_options (const DsPlay *play);
/* These return (transfer full): the caption; the prose, with any pane as code; and the answer. */
char *ds_figure_describe (const DsPlay *play);
char *ds_figure_get_prose (const DsPlay *play);
char *ds_figure_get_answer (const DsPlay *play);
const char *ds_figure_label_question (DsQuestionKind kind);

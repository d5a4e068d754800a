/* The words around an exported picture. Each is transfer full, and has been cleaned. */
#pragma once

#include "core/draw/export.h"
#include "core/draw/scene/scene.h"

/* The block's title, its target, and whose pass it is. */
char *ds_caption_describe_run (const DsTrace *trace);
/* The scene's sentence, what it hides and what went wrong. It may be "". */
char *ds_caption_describe_scene (const DsScene *scene);
/* Returns: (nullable): the step's place in the source, and the line there if we have it. */
char *ds_caption_quote_source (const DsScene *scene, const DsExportOptions *options);

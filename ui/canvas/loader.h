/* Makes scenes in a thread. It works on one at a time, and then goes straight to the latest wish.
 */
#pragma once

#include "core/draw/stage.h"

typedef struct _DsLoader DsLoader;

/* Called in the main loop, never after ds_loader_free(). */
typedef void (*DsSceneFunc) (DsScene *scene, gpointer data);

DsLoader *ds_loader_new (DsTrace *trace, DsCutScope scope, DsSceneFunc func, gpointer data);
/* Stops any layout that is under way. */
void ds_loader_free (DsLoader *self);

void ds_loader_ask (DsLoader *self, guint position, DsBeat beat);
/* Asks for the same position again, with the node @id and its neighbours in the focus. */
void ds_loader_expand (DsLoader *self, guint32 id);
gboolean ds_loader_is_busy (const DsLoader *self);

/* Makes scenes in a thread. It works on one at a time, and then goes straight to the latest wish.
 */
#pragma once

#include "core/draw/stage.h"

typedef struct _DsLoader DsLoader;

/* Called in the main loop, never after ds_loader_free(). */
typedef void (*DsSceneFunc) (DsScene *scene, gpointer data);

/* Takes over @stage. */
DsLoader *ds_loader_new (DsStage *stage, DsSceneFunc func, gpointer data);
/* Stops any layout that is under way. */
void ds_loader_free (DsLoader *self);

/* Copies @shot, which has both of its lists and no order. */
void ds_loader_ask (DsLoader *self, const DsShot *shot);
gboolean ds_loader_is_busy (const DsLoader *self);

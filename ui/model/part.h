/* What each part of the model is made of: properties, actions, and work off the main loop. */
#pragma once

#include "ui/model/model.h"
#include "ui/model/rows.h"

/* Its callbacks get the part, and @run also the parameter. */
typedef struct
{
  const char *name;
  GCallback run;
  GCallback enabled;     /* NULL for always. */
  const char *parameter; /* A GVariant type, or NULL. */
  /* Makes it a switch or a choice that shows this property. With no @run, it sets it too. */
  const char *property;
  gboolean discards_edits;
  const char *text_page; /* With no @run, it opens that page. */
  const char *needs;     /* A boolean property, without which it is disabled. */
} DsAction;

#define DS_ACTION(name, run, enabled, ...)                                                         \
  {                                                                                                \
    name, G_CALLBACK (run), G_CALLBACK (enabled), __VA_ARGS__                                      \
  }

/* Any member may be NULL. Each table ends with an empty row. */
typedef struct
{
  const DsProperty *properties;
  const DsAction *actions;
  GCallback start; /* Once all parts exist. */
  GCallback clear;
} DsPartInfo;

typedef struct
{
  GObject parent_instance;
  DsModel *model;
  DsSession *session;
} DsPart;

typedef struct
{
  GObjectClass parent_class;
  const DsPartInfo *info;
} DsPartClass;

GType ds_part_get_type (void);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsPart, g_object_unref)

#define DS_DEFINE_PART(Type, name, properties, actions, start, clear)                              \
  typedef DsPartClass Type##Class;                                                                 \
  G_DEFINE_FINAL_TYPE (Type, ds_##name, ds_part_get_type ())                                       \
  static void ds_##name##_init (Type *self) {}                                                     \
  static void ds_##name##_class_init (DsPartClass *class)                                          \
  {                                                                                                \
    static const DsPartInfo info = { properties, actions, G_CALLBACK (start),                      \
                                     G_CALLBACK (clear) };                                         \
    class->info = &info;                                                                           \
    ds_properties_install (class, properties);                                                     \
  }                                                                                                \
  typedef Type Type

void ds_part_say (gpointer self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Calls @func (self) at the start, and once after any of the @properties of @object have changed:
 * before the next event or frame, when all else has changed too. So @func works from the state that
 * it finds, and the order of the parts does not matter. The names have spaces between; NULL is all.
 */
void ds_part_follow (gpointer self, GCallback func, gpointer object, const char *properties);
/* Calls @func (self) once, later. It takes the place of an earlier wait for @func. */
void ds_part_wait (gpointer self, GCallback func, guint milliseconds);
void ds_part_stop_waiting (gpointer self, GCallback func);

typedef struct
{
  GCallback work;   /* (data, GCancellable *), in a thread. */
  GCallback finish; /* (part, data), unless it was replaced or cancelled. */
  GCallback clear;  /* (data), before g_free(). */
  gboolean writes;  /* Nothing replaces or cancels such jobs, and they run one by one. */
} DsJobClass;

#define DS_JOB(work, finish, clear, ...)                                                           \
  {                                                                                                \
    G_CALLBACK (work), G_CALLBACK (finish), G_CALLBACK (clear), __VA_ARGS__                        \
  }

/* Takes over @data. The job replaces the earlier ones of its class. */
void ds_part_start (gpointer self, const DsJobClass *class, gpointer data);
void ds_part_cancel (gpointer self, const DsJobClass *class);
/* Asks the work to stop early. It still finishes. */
void ds_part_interrupt (gpointer self, const DsJobClass *class);

/* GObject properties that are plain fields. g_object_set() writes one, makes a string valid UTF-8,
 * and notifies only of a change. A pointer is read-only: its owner writes it and notifies. */
#pragma once

#include <gio/gio.h>

#define DS_NOWHERE G_MAXUINT

typedef struct _DsRows DsRows;
typedef struct _DsBuffer DsBuffer;

typedef struct
{
  const char *name;
  GType type;
  guint offset;
} DsProperty;

/* clang-format off */
#define DS_PROPERTY(Type, field)                                                                   \
  { #field,                                                                                        \
    _Generic (((Type *) NULL)->field, char *: G_TYPE_STRING, gboolean: G_TYPE_BOOLEAN,             \
              guint: G_TYPE_UINT, DsRows *: G_TYPE_OBJECT, DsBuffer *: G_TYPE_OBJECT,                \
              default: G_TYPE_POINTER),                                                            \
    offsetof (Type, field) }
/* clang-format on */

/* @properties ends with an empty one. */
void ds_properties_install (gpointer class, const DsProperty *properties);
/* Frees the strings and the objects. */
void ds_properties_clear (gpointer object, const DsProperty *properties);
void ds_properties_printf (gpointer object, const char *name, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* Takes over @value, and frees what @field held. */
#define DS_REPLACE(field, value, destroy)                                                          \
  G_STMT_START                                                                                     \
  {                                                                                                \
    gpointer replacement = (value);                                                                \
    g_clear_pointer (&(field), destroy);                                                           \
    (field) = replacement;                                                                         \
  }                                                                                                \
  G_STMT_END

/* Returns: (transfer full): a @Type with these members. */
#define DS_NEW(Type, ...) ((Type *) g_memdup2 (&(Type){ __VA_ARGS__ }, sizeof (Type)))

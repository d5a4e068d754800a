/* Value types, packed into an integer so that == compares them. */
#pragma once

#include <glib.h>

/* Bits 0-23: the width of a lane. 24-25: the kind. 26: scalable. From 32: the lanes, or 0 for a
 * scalar. */
typedef guint64 DsType;

typedef enum
{
  DS_KIND_NAMED, /* ch, glue, Untyped and targets' own types; the width field tells them apart. */
  DS_KIND_INTEGER,
  DS_KIND_FLOAT,
  DS_KIND_OTHER_FLOAT, /* bf16 and ppcf128 */
} DsTypeKind;

#define DS_TYPE_MAX_BITS (1U << 23) /* Of a lane, as in LLVM. */
#define DS_TYPE_MAX_LANES (1U << 17)
#define DS_TYPE_WIDTH_MASK ((DsType) 0x00ffffff)
#define DS_TYPE_ELEMENT_MASK ((DsType) 0x03ffffff)
#define DS_TYPE_SCALABLE ((DsType) 1 << 26)
#define DS_TYPE_MAKE(kind, bits) ((DsType) (kind) << 24 | (DsType) (bits))

#define DS_TYPE_NONE ((DsType) 0)
#define DS_TYPE_CHAIN ((DsType) 1)
#define DS_TYPE_GLUE ((DsType) 2)
#define DS_TYPE_UNTYPED ((DsType) 3)
#define DS_TYPE_I1 DS_TYPE_MAKE (DS_KIND_INTEGER, 1)
#define DS_TYPE_I8 DS_TYPE_MAKE (DS_KIND_INTEGER, 8)
#define DS_TYPE_I16 DS_TYPE_MAKE (DS_KIND_INTEGER, 16)
#define DS_TYPE_I32 DS_TYPE_MAKE (DS_KIND_INTEGER, 32)
#define DS_TYPE_I64 DS_TYPE_MAKE (DS_KIND_INTEGER, 64)
#define DS_TYPE_I128 DS_TYPE_MAKE (DS_KIND_INTEGER, 128)
#define DS_TYPE_F32 DS_TYPE_MAKE (DS_KIND_FLOAT, 32)
#define DS_TYPE_F64 DS_TYPE_MAKE (DS_KIND_FLOAT, 64)

static inline DsTypeKind
ds_type_kind (DsType type)
{
  return (DsTypeKind) (type >> 24 & 3);
}

/* Returns: the type, or DS_TYPE_NONE if there is none of that width. */
static inline DsType
ds_type_integer (guint bits)
{
  return bits >= 1 && bits <= DS_TYPE_MAX_BITS ? DS_TYPE_MAKE (DS_KIND_INTEGER, bits)
                                               : DS_TYPE_NONE;
}

static inline DsType
ds_type_element (DsType type)
{
  return type & DS_TYPE_ELEMENT_MASK;
}

/* Returns: the type, or DS_TYPE_NONE if there is none with so many lanes. */
static inline DsType
ds_type_vector (DsType element, guint lanes)
{
  if (lanes < 1 || lanes > DS_TYPE_MAX_LANES || lanes * (element & DS_TYPE_WIDTH_MASK) > G_MAXINT32)
    return DS_TYPE_NONE;
  return ds_type_element (element) | (DsType) lanes << 32;
}

/* @type, scalar or vector, with lanes of @element. */
static inline DsType
ds_type_with_element (DsType type, DsType element)
{
  return (type & ~DS_TYPE_ELEMENT_MASK) | ds_type_element (element);
}

static inline gboolean
ds_type_is_vector (DsType type)
{
  return type >> 32 != 0;
}

static inline gboolean
ds_type_is_scalable (DsType type)
{
  return (type & DS_TYPE_SCALABLE) != 0;
}

/* An integer or a vector of them. */
static inline gboolean
ds_type_is_integer (DsType type)
{
  return ds_type_kind (type) == DS_KIND_INTEGER;
}

static inline gboolean
ds_type_is_scalar_integer (DsType type)
{
  return ds_type_is_integer (type) && !ds_type_is_vector (type);
}

/* A float or a vector of them. */
static inline gboolean
ds_type_is_float (DsType type)
{
  return ds_type_kind (type) >= DS_KIND_FLOAT;
}

/* Chain or glue: an edge that orders nodes and carries no data. */
static inline gboolean
ds_type_is_token (DsType type)
{
  return type == DS_TYPE_CHAIN || type == DS_TYPE_GLUE;
}

/* 1 for a scalar. */
static inline guint
ds_type_lanes (DsType type)
{
  return ds_type_is_vector (type) ? (guint) (type >> 32) : 1;
}

/* 0 for a named type. */
static inline guint
ds_type_lane_bits (DsType type)
{
  return ds_type_kind (type) == DS_KIND_NAMED ? 0 : (guint) (type & DS_TYPE_WIDTH_MASK);
}

static inline guint
ds_type_bits (DsType type)
{
  return ds_type_lanes (type) * ds_type_lane_bits (type);
}

/* The bytes that a store of @type writes. */
static inline guint
ds_type_bytes (DsType type)
{
  return (ds_type_bits (type) + 7) / 8;
}

/* Returns: the type that LLVM prints as @text, or DS_TYPE_NONE. */
DsType ds_type_parse (const char *text, gsize length);
void ds_type_append (GString *out, DsType type);
/* Returns: (transfer none): an interned string. */
const char *ds_type_name (DsType type);

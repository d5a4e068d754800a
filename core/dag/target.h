/* What a processor can do and what it prefers, read from a target file. */
#pragma once

#include "core/dag/form.h"

/* Never changes once read, and lives as long as the process. */
typedef struct _DsTarget DsTarget;

typedef enum
{
  DS_LEVEL_EARLY, /* LLVM's first combine, before types are legalized. */
  DS_LEVEL_LATE,  /* The one after legalization: only legal nodes may be made. */
} DsLevel;

typedef enum
{
  DS_BOOLEANS_LOW_BIT,
  DS_BOOLEANS_ZERO_OR_ONE,
  DS_BOOLEANS_ZERO_OR_ALL_ONES,
} DsBooleans;

typedef enum
{
#define DS_PREFERENCE(constant, key, kind) DS_PREF_##constant,
#include "core/dag/preferences.def"
#undef DS_PREFERENCE
  DS_N_PREFERENCES
} DsPreference;

const char *ds_level_name (DsLevel level);
gboolean ds_level_parse (const char *name, DsLevel *level);

/* Returns: (transfer none): the names of the built-in targets, the default first, then NULL. */
const char *const *ds_target_list (void);
/* Returns: (transfer none) (nullable): the built-in target @name. */
const DsTarget *ds_target_get (const char *name);
/* Returns: (transfer none): a built-in target, the one in the file @name_or_path, or one for
 * that triple. */
const DsTarget *ds_target_load (const char *name_or_path, GError **error);
/* Returns: (transfer none): the target that @text describes, or NULL with @error set. */
const DsTarget *ds_target_parse (const char *name, const char *text, GError **error);

typedef struct
{
  guint64 align;     /* In bytes; 1 if it is unknown. */
  gboolean is_fixed; /* It is known to lie at @offset from where the stack was at the start. */
  gint64 offset;
} DsSlot;

typedef DsSlot (*DsSlotFunc) (gint64 number, gconstpointer data);
/* The processor as it runs one function, whose frame is known. Returns: (transfer full): a view of
 * @self, to be freed with g_free(). */
DsTarget *ds_target_with_frame (const DsTarget *self, DsSlotFunc func, gconstpointer data);
DsSlot ds_target_get_slot (const DsTarget *self, gint64 number);

const char *ds_target_get_name (const DsTarget *self);
/* Returns: (nullable): what ds_target_parse() was given. */
const char *ds_target_get_text (const DsTarget *self);
const char *ds_target_get_triple (const DsTarget *self);
const char *ds_target_get_cpu (const DsTarget *self);
const char *ds_target_get_features (const DsTarget *self);
/* Returns: (transfer full): the features of @self, then @more. Either may be NULL. */
char *ds_target_join_features (const DsTarget *self, const char *more);
/* Returns: (nullable): the built-in target that its file is `based on`. */
const char *ds_target_get_base (const DsTarget *self);
gboolean ds_target_is_big_endian (const DsTarget *self);
/* How a comparison of values of @type writes true. */
DsBooleans ds_target_get_booleans (const DsTarget *self, DsType type);
/* The type of the amount in a shift of @type. */
DsType ds_target_get_shift_type (const DsTarget *self, DsType type);
/* The type of a comparison of values of @type. */
DsType ds_target_get_setcc_type (const DsTarget *self, DsType type);

gboolean ds_target_is_type_legal (const DsTarget *self, DsType type);
/* isOperationLegal. An opcode that the file never names (a cast, load or store) is legal for each
 * legal type, unless it is listed as custom. For sign_extend_inreg, @type is the narrow type. */
gboolean ds_target_is_legal (const DsTarget *self, DsOpcode op, DsType type);
/* isOperationLegalOrCustom. */
gboolean ds_target_supports (const DsTarget *self, DsOpcode op, DsType type);
/* isTypeDesirableForOp: @type is legal, and @op is not listed as better widened. */
gboolean ds_target_is_desirable (const DsTarget *self, DsOpcode op, DsType type);
gboolean ds_target_has_extending_load (const DsTarget *self, DsExtension extension, DsType to,
                                       DsType from);
gboolean ds_target_has_truncating_store (const DsTarget *self, DsType from, DsType to);
gboolean ds_target_has_indexed (const DsTarget *self, DsIndexing indexing, gboolean is_store,
                                DsType type);
/* allowsMemoryAccess. @fast: (optional): set to whether it is also fast. */
gboolean ds_target_allows_access (const DsTarget *self, DsType type, guint64 align, gboolean *fast);
gboolean ds_target_is_truncate_free (const DsTarget *self, DsType from, DsType to);
gboolean ds_target_is_zero_extend_free (const DsTarget *self, DsType from, DsType to);

/* Preferences: one reader for each kind in preferences.def. */
gboolean ds_target_prefers (const DsTarget *self, DsPreference flag);
gint64 ds_target_get_number (const DsTarget *self, DsPreference number);
gboolean ds_target_lists_type (const DsTarget *self, DsPreference types, DsType type);
gboolean ds_target_fits (const DsTarget *self, DsPreference ranges, DsSignedWord number);
gboolean ds_target_lists_word (const DsTarget *self, DsPreference words, const char *word);

typedef enum
{
  DS_PREFERENCE_FLAG,
  DS_PREFERENCE_NUMBER,
  DS_PREFERENCE_TYPES,
  DS_PREFERENCE_RANGES,
  DS_PREFERENCE_WORDS,
} DsPreferenceKind;

/* Finds a preference by its key in a target file. */
gboolean ds_preference_from_key (const char *key, DsPreference *preference, DsPreferenceKind *kind);

/* All the combines that a run may use: ours, and a user's rules. */
#pragma once

#include "core/combine/combine.h"
#include "core/rules/rule.h"

/* A DAG on which a combine fires. */
typedef struct
{
  const char *dag;
  const DsTarget *target;
  DsLevel level;
} DsExample;

/* Its strings live as long as the process. */
typedef struct
{
  DsCombine combine;
  const char *family;         /* A heading: "Merging stores", or the name of a user's file. */
  const DsRule *rule;         /* NULL for a structural combine. */
  const char *cases;          /* A structural combine's DsFamily name. */
  const char *first_function; /* The first in the combine's `llvm`, or NULL. */
  gboolean is_builtin;
  gboolean enabled;
} DsEntry;

/* A structural combine, or one variant of a rule, with what a node must have below it. */
typedef struct
{
  DsOutline outline;
  const DsEntry *entry;
  const DsVariant *variant;
  DsCombineFunc run; /* NULL with a variant. */
} DsTrial;

typedef struct
{
  const DsTrial *items;
  guint count;
  gboolean has_rules;
} DsTrials;

/* Never changes once built, so threads can share it. */
typedef struct _DsCatalogue DsCatalogue;

/* Returns: (transfer none): the built-in catalogue. */
DsCatalogue *ds_catalogue_get_default (void);
/* These return (transfer full) a new catalogue, or NULL with @error set. The first adds the rules
 * in
 * @text; one with the name of an earlier combine takes its place. The second switches off exactly
 * the combines in @names. */
DsCatalogue *ds_catalogue_with_rules (DsCatalogue *self, const char *name, const char *text,
                                      gsize length, GError **error);
DsCatalogue *ds_catalogue_with_disabled (DsCatalogue *self, const char *const *names,
                                         GError **error);
DsCatalogue *ds_catalogue_ref (DsCatalogue *self);
void ds_catalogue_unref (DsCatalogue *self);

guint ds_catalogue_get_size (const DsCatalogue *self);
const DsEntry *ds_catalogue_get (const DsCatalogue *self, guint index);
/* Returns: (nullable) */
const DsEntry *ds_catalogue_lookup (const DsCatalogue *self, const char *name);
/* Returns: (transfer none): the enabled DsEntry for nodes of @op, in the order that they are tried.
 */
const GPtrArray *ds_catalogue_get_candidates (const DsCatalogue *self, DsOpcode op);
/* The same, laid out for the combiner. */
DsTrials ds_catalogue_get_trials (const DsCatalogue *self, DsOpcode op);
/* Returns: (nullable): the one function of LLVM's that does what @entry does to a node of @op: the
 * helper that it lists first, or else the visitor of @op. It is interned. */
const char *ds_entry_get_function (const DsEntry *entry, DsOpcode op);
gboolean ds_entry_starts_from (const DsEntry *entry, DsOpcode op);
/* Returns: (transfer full): the DsExample of @entry, whose `dag` strings are interned. */
GArray *ds_entry_get_examples (const DsEntry *entry);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (DsCatalogue, ds_catalogue_unref)

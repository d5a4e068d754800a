/* Private to core/check: what a DAG is run under. */
#pragma once

#include "core/trace/trace.h"

typedef struct
{
  DsArchitecture architecture;
  const DsFacts *facts; /* Or NULL. */
  gboolean is_llvm;     /* The step is LLVM's, which knows more than any DAG shows. */
  gboolean is_lowering; /* The target may make nodes that it knows how it will select. */
  const DsDag *whole;   /* If the DAGs are slices: the old DAG that they were cut from. */
  guint home_space;     /* The address space that starts at 0. */
} DsPremises;

static inline DsPremises
ds_premises_of (const DsTraceInfo *info)
{
  return (DsPremises){ .architecture = ds_facts_get_architecture (info->facts, info->target),
                       .facts = info->facts,
                       .is_llvm = info->engine == DS_ENGINE_LLVM,
                       .is_lowering =
                           info->engine == DS_ENGINE_LLVM
                           && (info->pass != DS_PASS_COMBINE || info->level == DS_LEVEL_LATE) };
}

static inline gboolean
ds_premises_are_for (const DsPremises *self, const char *family)
{
  return strcmp (self->architecture.family, family) == 0;
}

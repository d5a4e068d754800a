#include "core/trace/pass.h"

static const struct
{
  const char *name;
  const char *title;
} passes[DS_N_PASSES] = {
  [DS_PASS_COMBINE] = { "combine", "Combine" },
  [DS_PASS_LEGALIZE_TYPES] = { "legalize-types", "Legalize types" },
  [DS_PASS_LEGALIZE_VECTORS] = { "legalize-vectors", "Legalize vectors" },
  [DS_PASS_LEGALIZE] = { "legalize", "Legalize" },
  [DS_PASS_SELECT] = { "select", "Select" },
};

#define NO_PASS DS_N_PASSES

static const struct
{
  const char *name;
  DsPass maker;
  DsPhase combined;
  DsLevel level;
} phases[] = {
  [DS_PHASE_UNKNOWN] = { "", NO_PASS, DS_PHASE_OPTIMIZED_LOWERED },
  [DS_PHASE_INITIAL] = { "Initial", NO_PASS, DS_PHASE_OPTIMIZED_LOWERED },
  [DS_PHASE_OPTIMIZED_LOWERED] = { "Optimized lowered", DS_PASS_COMBINE,
                                   DS_PHASE_OPTIMIZED_LOWERED },
  [DS_PHASE_TYPE_LEGALIZED] = { "Type-legalized", DS_PASS_LEGALIZE_TYPES,
                                DS_PHASE_OPTIMIZED_TYPE_LEGALIZED },
  [DS_PHASE_OPTIMIZED_TYPE_LEGALIZED] = { "Optimized type-legalized", DS_PASS_COMBINE,
                                          DS_PHASE_OPTIMIZED_TYPE_LEGALIZED },
  [DS_PHASE_VECTOR_LEGALIZED] = { "Vector-legalized", DS_PASS_LEGALIZE_VECTORS,
                                  DS_PHASE_OPTIMIZED_VECTOR_LEGALIZED },
  [DS_PHASE_VECTOR_TYPE_LEGALIZED] = { "Vector/type-legalized", DS_PASS_LEGALIZE_TYPES,
                                       DS_PHASE_OPTIMIZED_VECTOR_LEGALIZED },
  [DS_PHASE_OPTIMIZED_VECTOR_LEGALIZED] = { "Optimized vector-legalized", DS_PASS_COMBINE,
                                            DS_PHASE_OPTIMIZED_VECTOR_LEGALIZED },
  [DS_PHASE_LEGALIZED] = { "Legalized", DS_PASS_LEGALIZE, DS_PHASE_OPTIMIZED_LEGALIZED,
                           DS_LEVEL_LATE },
  [DS_PHASE_OPTIMIZED_LEGALIZED] = { "Optimized legalized", DS_PASS_COMBINE,
                                     DS_PHASE_OPTIMIZED_LEGALIZED, DS_LEVEL_LATE },
  [DS_PHASE_SELECTED] = { "Selected", DS_PASS_SELECT, DS_PHASE_SELECTED, DS_LEVEL_LATE },
};

const char *
ds_pass_name (DsPass pass)
{
  return passes[pass].name;
}

gboolean
ds_pass_parse (const char *name, DsPass *pass)
{
  for (DsPass i = 0; i < DS_N_PASSES; i++)
    if (strcmp (name, passes[i].name) == 0)
      {
        *pass = i;
        return TRUE;
      }
  return FALSE;
}

const char *
ds_pass_title (DsPass pass)
{
  return passes[pass].title;
}

const char *
ds_phase_name (DsPhase phase)
{
  return phases[phase].name;
}

DsPhase
ds_phase_parse (const char *name)
{
  for (DsPhase i = 0; i < G_N_ELEMENTS (phases); i++)
    if (strcmp (name, phases[i].name) == 0)
      return i;
  return DS_PHASE_UNKNOWN;
}

DsLevel
ds_phase_level (DsPhase phase)
{
  return phases[phase].level;
}

gboolean
ds_phase_get_maker (DsPhase phase, DsPass *pass)
{
  *pass = phases[phase].maker;
  return *pass != NO_PASS;
}

DsPhase
ds_phase_for_combining (DsPhase phase, DsLevel level)
{
  if (level == DS_LEVEL_LATE)
    return DS_PHASE_LEGALIZED;
  DsPass maker = phases[phase].maker;
  return maker == DS_PASS_LEGALIZE_TYPES || maker == DS_PASS_LEGALIZE_VECTORS ? phase
                                                                              : DS_PHASE_INITIAL;
}

DsPhase
ds_phase_after (DsPhase phase, DsPass pass)
{
  switch (pass)
    {
    case DS_PASS_LEGALIZE_TYPES:
      return phase == DS_PHASE_VECTOR_LEGALIZED ? DS_PHASE_VECTOR_TYPE_LEGALIZED
                                                : DS_PHASE_TYPE_LEGALIZED;
    case DS_PASS_LEGALIZE_VECTORS:
      return DS_PHASE_VECTOR_LEGALIZED;
    case DS_PASS_LEGALIZE:
      return DS_PHASE_LEGALIZED;
    case DS_PASS_SELECT:
      return DS_PHASE_SELECTED;
    default:
      return phases[phase].combined;
    }
}

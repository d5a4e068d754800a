/* One thing to tell the user, in plain text, and what they can do about it. */
#pragma once

#include <glib.h>

typedef enum
{
  DS_FACT_HEADING,
  DS_FACT_TEXT,
  DS_FACT_CODE,
  DS_FACT_WARNING,
  DS_FACT_ERROR,
} DsFactStyle;

typedef struct
{
  DsFactStyle style;
  char *title; /* Or NULL. */
  char *text;
  const char *action; /* Of the view-model, or NULL. */
  GVariant *parameter;
  const char *button; /* The action's label. With NULL, the fact itself is the link. */
} DsFact;

/* Returns: (transfer full): an empty array that owns its DsFact. */
GPtrArray *ds_facts_new (void);
/* Returns: (transfer none): the new fact. */
DsFact *ds_facts_add (GPtrArray *facts, DsFactStyle style, const char *title, const char *format,
                      ...) G_GNUC_PRINTF (4, 5);
void ds_facts_add_heading (GPtrArray *facts, const char *heading);
/* @button and @action are static strings. @parameter may be floating, or NULL. */
void ds_fact_link (DsFact *self, const char *button, const char *action, GVariant *parameter);

/* What the user must know about the trace on show, for as long as it holds. */
#include "ui/model/private.h"

static void
add_origin (DsViewModel *self, GPtrArray *notices)
{
  const DsViewState *state = &self->state;
  const char *text = NULL;
  if (state->origin == DS_ORIGIN_FORK)
    text = "This is dagscope's combiner, going on from the DAG that you chose.";
  else if (state->origin == DS_ORIGIN_HAND)
    text = "You applied the last step by hand. The combiner has stopped there.";
  else if (state->origin == DS_ORIGIN_EXAMPLE)
    text = "This is an example from the catalogue.";
  if (text && self->undo->len > 0)
    ds_fact_link (ds_facts_add (notices, DS_FACT_TEXT, NULL, "%s", text),
                  state->origin == DS_ORIGIN_HAND ? "Undo" : "Go Back", "undo", NULL);
}

static void
add_parting (const DsViewState *state, GPtrArray *notices)
{
  if (state->parting == DS_NOWHERE)
    return;
  DsFact *fact;
  if (state->parting == 0)
    fact = ds_facts_add (notices, DS_FACT_TEXT, NULL, "Even the first DAG differs from before.");
  else if (state->parting > state->limit)
    fact = ds_facts_add (notices, DS_FACT_TEXT, NULL, "The trace now ends before step %u.",
                         state->parting);
  else
    fact = ds_facts_add (notices, DS_FACT_TEXT, NULL,
                         "The trace parts from the one before at step %u.", state->parting);
  ds_fact_link (fact, "Show", "go-to", g_variant_new_uint32 (state->parting));
}

static void
add_end (const DsViewState *state, GPtrArray *notices)
{
  const DsEnd *end = ds_trace_get_end (state->trace);
  g_autofree char *text = ds_describe_end (state->trace);
  if (!text)
    return;
  DsFact *fact = ds_facts_add (notices, end->kind == DS_END_CUT ? DS_FACT_WARNING : DS_FACT_ERROR,
                               NULL, "%s", text);
  if (end->kind == DS_END_LOOP || end->kind == DS_END_GROWTH)
    ds_fact_link (fact, "Show", "go-to", g_variant_new_uint32 (end->first_step + 1));
}

static void
add_warnings (const DsViewState *state, GPtrArray *notices)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (GStrv) general = state->document ? ds_document_get_warnings (state->document) : NULL;
  const GPtrArray *own = state->trace ? ds_trace_get_warnings (state->trace) : NULL;
  for (GStrv warning = general; warning && *warning; warning++)
    g_string_append_printf (text, "%s\n", *warning);
  for (guint i = 0; own && i < own->len; i++)
    g_string_append_printf (text, "%s\n", (const char *) own->pdata[i]);
  if (text->len > 0)
    ds_facts_add (notices, DS_FACT_WARNING, NULL, "%s", g_strchomp (text->str));
}

static GPtrArray *
gather (DsViewModel *self)
{
  const DsViewState *state = &self->state;
  GPtrArray *notices = ds_facts_new ();
  if (self->problem)
    ds_facts_add (notices, DS_FACT_ERROR, NULL, "%s", self->problem);
  if (self->stale)
    ds_fact_link (ds_facts_add (notices, DS_FACT_WARNING, NULL,
                                "The file has changed on disk. Your edits are still here."),
                  "Reload", "reload", NULL);
  add_origin (self, notices);
  if (ds_model_is_unhidden (self))
    {
      add_parting (state, notices);
      add_end (state, notices);
      if (state->first_wrong != DS_NOWHERE)
        ds_fact_link (
            ds_facts_add (notices, DS_FACT_ERROR, NULL, "Step %u is wrong: %s", state->first_wrong,
                          ((DsCheck *) state->checks->pdata[state->first_wrong - 1])->reason),
            "Show", "first-wrong", NULL);
    }
  add_warnings (state, notices);
  for (guint i = notices->len; i-- > 0;)
    if (g_hash_table_contains (self->dismissed, ((DsFact *) notices->pdata[i])->text))
      g_ptr_array_remove_index (notices, i);
  return notices;
}

static gboolean
are_equal (const GPtrArray *a, const GPtrArray *b)
{
  for (guint i = 0; i < a->len && a->len == b->len; i++)
    if (!g_str_equal (((DsFact *) a->pdata[i])->text, ((DsFact *) b->pdata[i])->text))
      return FALSE;
  return a->len == b->len;
}

static void
react (DsViewModel *self, DsChanges changes)
{
  if (changes & DS_CHANGED_DOCUMENT)
    g_hash_table_remove_all (self->dismissed);
  if (!(changes
        & (DS_CHANGED_NOTICES | DS_CHANGED_TRACE | DS_CHANGED_VERDICTS | DS_CHANGED_LESSON)))
    return;
  g_autoptr (GPtrArray) notices = gather (self);
  if (are_equal (notices, self->state.notices))
    return;
  DS_REPLACE (self->state.notices, g_steal_pointer (&notices), g_ptr_array_unref);
  ds_model_changed (self, DS_CHANGED_NOTICES);
}

void
ds_model_set_problem (DsViewModel *self, const char *problem)
{
  DS_REPLACE_STRING (self->problem, problem ? g_utf8_make_valid (problem, -1) : NULL);
  ds_model_changed (self, DS_CHANGED_NOTICES);
}

static void
dismiss (DsViewModel *self, GVariant *parameter)
{
  const char *text = g_variant_get_string (parameter, NULL);
  if (g_strcmp0 (text, self->problem) == 0)
    g_clear_pointer (&self->problem, g_free);
  else
    g_hash_table_add (self->dismissed, g_strdup (text));
  ds_model_changed (self, DS_CHANGED_NOTICES);
}

static void
init (DsViewModel *self)
{
  self->state.notices = ds_facts_new ();
  self->dismissed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

static void
clear (DsViewModel *self)
{
  g_ptr_array_unref (self->state.notices);
  g_hash_table_unref (self->dismissed);
  g_free (self->problem);
}

static const DsCommand commands[] = {
  { "dismiss", "s", NULL, dismiss }, /* The notice with this text. */
  { 0 },
};

const DsFeature ds_notices_feature = { commands, react, init, clear };

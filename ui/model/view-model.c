/* The object itself: it turns the features' tables into actions, and passes changes round. */
#include "ui/model/private.h"

G_DEFINE_FINAL_TYPE (DsViewModel, ds_view_model, G_TYPE_OBJECT)

/* Each reacts to a change in this order. */
static const DsFeature *const features[] = {
  &ds_opening_feature, &ds_runs_feature,      &ds_showing_feature,     &ds_stepping_feature,
  &ds_steps_feature,   &ds_selection_feature, &ds_breakpoints_feature, &ds_verdicts_feature,
  &ds_details_feature, &ds_search_feature,    &ds_listing_feature,     &ds_log_feature,
  &ds_source_feature,  &ds_values_feature,    &ds_experiments_feature, &ds_combines_feature,
  &ds_editing_feature, &ds_lessons_feature,   &ds_exporting_feature,   &ds_notices_feature,
};

static GSimpleAction *
find_action (DsViewModel *self, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), name));
}

static const DsCommand *
get_command (gpointer action)
{
  return g_object_get_data (action, "command");
}

static void
update_enabled_actions (DsViewModel *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (features); i++)
    for (const DsCommand *command = features[i]->commands; command->name; command++)
      if (command->enabled)
        g_simple_action_set_enabled (find_action (self, command->name), command->enabled (self));
}

void
ds_model_changed (DsViewModel *self, DsChanges changes)
{
  self->unseen |= changes;
  if (self->reacting)
    return;
  self->reacting = TRUE;
  DsChanges all = 0;
  while (self->unseen)
    {
      DsChanges round = self->unseen;
      all |= round;
      self->unseen = 0;
      for (guint i = 0; i < G_N_ELEMENTS (features); i++)
        if (features[i]->react)
          features[i]->react (self, round);
    }
  self->reacting = FALSE;
  update_enabled_actions (self);
  g_signal_emit_by_name (self, "changed", all);
}

void
ds_model_turn_page (DsViewModel *self, GVariant *unused)
{
  ds_model_changed (self, DS_CHANGED_PAGES);
}

void
ds_model_say (DsViewModel *self, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *valid = g_utf8_make_valid (text, -1);
  g_signal_emit_by_name (self, "message", valid);
}

void
ds_model_release (DsViewModel *self, gboolean proceed)
{
  GAction *action = g_steal_pointer (&self->held);
  g_autoptr (GVariant) parameter = g_steal_pointer (&self->held_parameter);
  if (action && proceed)
    get_command (action)->run (self, parameter);
}

static void
activate (GAction *action, GVariant *parameter, DsViewModel *self)
{
  const DsCommand *command = get_command (action);
  if (!command->discards_edits || !self->state.file.modified)
    {
      command->run (self, parameter);
      return;
    }
  self->held = action;
  DS_REPLACE (self->held_parameter, parameter ? g_variant_ref (parameter) : NULL, g_variant_unref);
  g_signal_emit_by_name (self, "confirm");
}

static void
change_state (GSimpleAction *action, GVariant *value, DsViewModel *self)
{
  g_simple_action_set_state (action, value);
  if (get_command (action)->run)
    get_command (action)->run (self, value);
}

static void
add_command (DsViewModel *self, const DsCommand *command)
{
  const GVariantType *type = command->parameter ? G_VARIANT_TYPE (command->parameter) : NULL;
  g_autoptr (GSimpleAction) action = NULL;
  if (command->state)
    {
      GVariant *state = type ? g_variant_new_string (command->state)
                             : g_variant_new_boolean (g_str_equal (command->state, "true"));
      action = g_simple_action_new_stateful (command->name, type, state);
      g_signal_connect (action, "change-state", G_CALLBACK (change_state), self);
    }
  else
    {
      action = g_simple_action_new (command->name, type);
      g_signal_connect (action, "activate", G_CALLBACK (activate), self);
    }
  g_object_set_data (G_OBJECT (action), "command", (gpointer) command);
  g_action_map_add_action (G_ACTION_MAP (self->actions), G_ACTION (action));
}

static void
ds_view_model_init (DsViewModel *self)
{
  self->actions = g_simple_action_group_new ();
  self->jobs = ds_jobs_new (self);
  for (guint i = 0; i < G_N_ELEMENTS (features); i++)
    {
      for (const DsCommand *command = features[i]->commands; command->name; command++)
        add_command (self, command);
      if (features[i]->init)
        features[i]->init (self);
    }
}

static void
finalize (GObject *object)
{
  DsViewModel *self = DS_VIEW_MODEL (object);
  ds_model_release (self, FALSE);
  for (guint i = 0; i < G_N_ELEMENTS (features); i++)
    if (features[i]->clear)
      features[i]->clear (self);
  ds_jobs_free (self->jobs);
  g_object_unref (self->actions);
  ds_catalogue_unref (self->defaults.catalogue);
  g_strfreev ((GStrv) self->defaults.clang_flags);
  G_OBJECT_CLASS (ds_view_model_parent_class)->finalize (object);
}

static void
add_signal (const char *name, guint n_parameters, GType first, GType second)
{
  g_signal_new (name, DS_TYPE_VIEW_MODEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                n_parameters, first, second);
}

static void
ds_view_model_class_init (DsViewModelClass *class)
{
  G_OBJECT_CLASS (class)->finalize = finalize;
  add_signal ("changed", 1, G_TYPE_UINT, G_TYPE_NONE);
  add_signal ("message", 1, G_TYPE_STRING, G_TYPE_NONE);
  add_signal ("copied", 2, G_TYPE_STRING, G_TYPE_BYTES);
  add_signal ("confirm", 0, G_TYPE_NONE, G_TYPE_NONE);
  add_signal ("closed", 0, G_TYPE_NONE, G_TYPE_NONE);
}

DsViewModel *
ds_view_model_new (const DsOptions *options)
{
  DsViewModel *self = g_object_new (DS_TYPE_VIEW_MODEL, NULL);
  DsOptions *defaults = &self->defaults;
  if (options)
    *defaults = *options;
  defaults->catalogue =
      ds_catalogue_ref (defaults->catalogue ? defaults->catalogue : ds_catalogue_get_default ());
  defaults->clang_flags = (const char *const *) g_strdupv ((GStrv) defaults->clang_flags);
  self->state.catalogue = ds_catalogue_ref (defaults->catalogue);
  ds_model_changed (self, DS_CHANGED_ALL);
  return self;
}

const DsViewState *
ds_view_model_get_state (DsViewModel *self)
{
  return &self->state;
}

GActionGroup *
ds_view_model_get_actions (DsViewModel *self)
{
  return G_ACTION_GROUP (self->actions);
}

void
ds_view_model_do (DsViewModel *self, const char *action, const char *format, ...)
{
  va_list arguments;
  va_start (arguments, format);
  GVariant *parameter = format ? g_variant_new_va (format, NULL, &arguments) : NULL;
  va_end (arguments);
  g_action_activate (G_ACTION (find_action (self, action)), parameter);
}

gboolean
ds_view_model_get_flag (DsViewModel *self, const char *action)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (find_action (self, action)));
  return g_variant_get_boolean (state);
}

const char *
ds_view_model_get_choice (DsViewModel *self, const char *action)
{
  g_autoptr (GVariant) state = g_action_get_state (G_ACTION (find_action (self, action)));
  return g_variant_get_string (state, NULL);
}

gboolean
ds_model_chose (DsViewModel *self, const char *action, const char *choice)
{
  return g_str_equal (ds_view_model_get_choice (self, action), choice);
}

void
ds_model_set_flag (DsViewModel *self, const char *action, gboolean flag)
{
  g_simple_action_set_state (find_action (self, action), g_variant_new_boolean (flag));
}

void
ds_model_set_choice (DsViewModel *self, const char *action, const char *choice)
{
  g_simple_action_set_state (find_action (self, action), g_variant_new_string (choice));
}

gboolean
ds_view_model_is_busy (DsViewModel *self)
{
  return ds_jobs_are_busy (self->jobs);
}

void
ds_view_model_stop (DsViewModel *self)
{
  ds_jobs_stop (self->jobs);
}

#include "ui/model/flow.h"

#include "ui/model/comparer.h"
#include "ui/model/opener.h"

typedef struct
{
  DsDocument *document;
  guint block;
  gboolean is_partial;
  DsFlowMap *map;
  GError *error;
} Mapping;

static void
make_map (Mapping *self, GCancellable *cancellable)
{
  DsFlow *flow = ds_flow_new (self->document, self->block, cancellable);
  self->map = flow ? ds_flow_map_new (flow, cancellable, &self->error) : NULL;
}

static void
clear_mapping (Mapping *self)
{
  g_clear_pointer (&self->document, ds_document_unref);
  g_clear_pointer (&self->map, ds_flow_map_free);
  g_clear_error (&self->error);
}

static void
take_map (DsFlowPart *self, Mapping *mapping)
{
  if (mapping->error)
    ds_part_say (self, "There is no map of the blocks: %s", mapping->error->message);
  if (!self->map && !mapping->map)
    return;
  DS_REPLACE (self->map, g_steal_pointer (&mapping->map), ds_flow_map_free);
  DS_REPLACE (self->document, g_steal_pointer (&mapping->document), ds_document_unref);
  self->is_partial = mapping->is_partial;
  g_object_notify (G_OBJECT (self), "map");
}

static const DsJobClass map_job = DS_JOB (make_map, take_map, clear_mapping);

/* Whether the map is that of the block on show. */
static gboolean
is_current (const DsFlowPart *self)
{
  const DsSession *session = self->part.session;
  return self->map && self->document == session->document
         && session->block >= self->map->flow->first
         && session->block < self->map->flow->first + self->map->flow->blocks->len;
}

/* The old map stays until the new one is there, so that the picture beside it does not jump. */
static void
update_map (DsFlowPart *self)
{
  const DsSession *session = self->part.session;
  ds_part_cancel (self, &map_job);
  if (!self->wanted || !session->document || !session->timeline || session->shown != DS_SHOWN_BLOCK
      || self->part.model->comparer->alignment)
    take_map (self, &(Mapping){ 0 });
  else if (!is_current (self) || self->is_partial)
    ds_part_start (self, &map_job,
                   DS_NEW (Mapping, .document = ds_document_ref (session->document),
                           .block = session->block,
                           .is_partial = self->part.model->opener->loading != 0));
}

static void
update_value (DsFlowPart *self)
{
  const DsNode *node = is_current (self) ? ds_session_get_selected (self->part.session) : NULL;
  self->value = node ? ds_crossing_at (self->part.session->trace, node) : (DsCrossing){ 0 };
  if (self->value.name)
    ds_properties_printf (self, "remark", "%s is written at ● and read at ○. J follows it.",
                          self->value.variable ? self->value.variable : self->value.name);
  else
    g_object_set (self, "remark", "", NULL);
}

/* From a write it goes to a read, and the other way round, where the block has both. */
static const DsCrossing *
find_crossing (const DsFlowPart *self, guint index)
{
  const DsFlow *flow = self->map->flow;
  const DsCrossing *other =
      ds_flow_find_crossing (flow, index, self->value, !self->value.is_written);
  return other ? other : ds_flow_find_crossing (flow, index, self->value, self->value.is_written);
}

static void
enter (DsFlowPart *self, guint index)
{
  const DsCrossing *crossing = find_crossing (self, index);
  guint block = self->map->flow->first + index;
  if (crossing)
    ds_session_show_block (self->part.session, block, (DsMoment){ 0 }, crossing->node);
  else
    ds_model_do (self->part.model, "show-block", "u", block);
}

static void
enter_block (DsFlowPart *self, GVariant *index)
{
  if (g_variant_get_uint32 (index) < self->map->flow->blocks->len)
    enter (self, g_variant_get_uint32 (index));
}

static void
follow_value (DsFlowPart *self)
{
  const DsFlow *flow = self->map->flow;
  for (guint i = 1; i < flow->blocks->len; i++)
    {
      guint index = (self->part.session->block - flow->first + i) % flow->blocks->len;
      if (find_crossing (self, index))
        {
          enter (self, index);
          return;
        }
    }
  ds_part_say (self, "No other block's DAG names %s", self->value.name);
}

static gboolean
has_value (DsFlowPart *self)
{
  return is_current (self) && self->value.name;
}

static void
start (DsFlowPart *self)
{
  self->wanted = TRUE;
  ds_part_follow (self, G_CALLBACK (update_map), self, "wanted");
  ds_part_follow (self, G_CALLBACK (update_map), self->part.session, "document block timeline");
  ds_part_follow (self, G_CALLBACK (update_map), self->part.model->opener, "loading");
  ds_part_follow (self, G_CALLBACK (update_map), self->part.model->comparer, "alignment");
  ds_part_follow (self, G_CALLBACK (update_value), self, "map");
  ds_part_follow (self, G_CALLBACK (update_value), self->part.session,
                  "selected position timeline");
}

static void
clear (DsFlowPart *self)
{
  g_clear_pointer (&self->map, ds_flow_map_free);
  g_clear_pointer (&self->document, ds_document_unref);
}

static const DsProperty properties[] = {
  DS_PROPERTY (DsFlowPart, wanted),
  DS_PROPERTY (DsFlowPart, map),
  DS_PROPERTY (DsFlowPart, remark),
  { 0 },
};

static const DsAction actions[] = {
  DS_ACTION ("show-flow", NULL, NULL, .property = "wanted"),
  DS_ACTION ("enter-block", enter_block, is_current, "u"), /* Of the function, from 0. */
  DS_ACTION ("follow-value", follow_value, has_value),
  { 0 },
};

DS_DEFINE_PART (DsFlowPart, flow, properties, actions, start, clear);

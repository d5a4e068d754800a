#include "core/explain/describe.h"

#include "core/base/intern.h"
#include "core/explain/conversion.h"
#include "core/explain/side.h"

/* What a step is chiefly about. Its name and its sentence both follow from that. */
typedef enum
{
  GIST_MERGED_STORES,
  GIST_COMBINED_LOADS,
  GIST_SLICED_LOAD,
  GIST_RESIZED_LOAD,
  GIST_FOLDED_LOAD,
  GIST_FORWARDED_LOAD,
  GIST_MOVED_CHAIN,
  GIST_DROPPED,
  GIST_REPLACED,
  GIST_EDITED,
  GIST_DELETED,
  GIST_MANY,
} Gist;

typedef struct
{
  const DsEffect *effect;
  DsSide before;
  DsSide after;
  Gist gist;
  const DsAccessGroup *load;        /* The first, or NULL. */
  const DsReplacement *replacement; /* The chief one, or NULL. */
  guint32 edited;
} Story;

/* Demanded bits replace an operand of the visited node, and leave that in place. */
static const DsReplacement *
find_chief_replacement (const DsEffect *effect, guint32 visited)
{
  const DsReplacement *found = ds_effect_find_replacement (effect, visited);
  if (found || effect->replacements->len == 0)
    return found;
  return &g_array_index (effect->replacements, DsReplacement, 0);
}

static Gist
find_load_gist (const GArray *loads)
{
  const DsAccessGroup *load = &g_array_index (loads, DsAccessGroup, 0);
  const DsPiece *piece = &g_array_index (load->pieces, DsPiece, 0);
  if (load->bytes == 0)
    return GIST_FORWARDED_LOAD;
  if (load->pieces->len > 1)
    return GIST_COMBINED_LOADS;
  if (loads->len > 1 && g_array_index (load[1].pieces, DsPiece, 0).node == piece->node)
    return GIST_SLICED_LOAD;
  return piece->bytes != load->bytes ? GIST_RESIZED_LOAD : GIST_FOLDED_LOAD;
}

static Gist
find_gist (const Story *story, const DsNode *visited)
{
  const DsEffect *effect = story->effect;
  if (effect->stores->len > 0)
    return GIST_MERGED_STORES;
  if (effect->loads->len > 0 && visited)
    return find_load_gist (effect->loads);
  if (effect->chain_moves->len > 0
      && !(visited && visited->op == DS_OP_TOKEN_FACTOR && story->replacement))
    return GIST_MOVED_CHAIN;
  if (effect->removed->len > 0 && effect->made->len == 0 && effect->changed->len == 0
      && !story->replacement)
    return GIST_DELETED;
  if (!visited)
    return GIST_MANY;
  if (!story->replacement)
    return story->edited != DS_NO_ID ? GIST_EDITED : GIST_MANY;
  const DsNode *old = ds_dag_lookup (story->before.before, story->replacement->from);
  gboolean hands_chain_on = old->op != DS_OP_TOKEN_FACTOR
                            && ds_side_is_chain (&story->after, story->replacement->to)
                            && ds_node_chain_in (old).node
                            && ds_node_chain_in (old).node->id == story->replacement->to.id;
  return hands_chain_on ? GIST_DROPPED : GIST_REPLACED;
}

static Story
read_story (const DsDag *before, const DsStep *step, const DsEffect *effect)
{
  Story story = { effect, { before, NULL }, { before, step->delta }, .edited = DS_NO_ID };
  story.load = effect->loads->len > 0 ? &g_array_index (effect->loads, DsAccessGroup, 0) : NULL;
  story.replacement = find_chief_replacement (effect, step->node);
  if (effect->changed->len > 0)
    story.edited =
        ds_ids_contain (effect->changed, step->node) ? step->node : ds_ids_get (effect->changed, 0);
  story.gist = find_gist (&story, ds_dag_lookup (before, step->node));
  return story;
}

static const char *
get_name (const DsSide *side, guint32 id)
{
  return ds_side_get_form (side, ds_operand_for_id (id))->name;
}

/* "stores t5 and t8 merge into the 2-byte store t12" */
static void
append_groups (GString *out, const GArray *groups, const char *noun, const char *verb)
{
  g_autoptr (GArray) old = ds_ids_new_list ();
  g_autoptr (GArray) new = ds_ids_new_list ();
  for (guint i = 0; i < groups->len; i++)
    {
      const DsAccessGroup *group = &g_array_index (groups, DsAccessGroup, i);
      ds_ids_add (new, group->node);
      for (guint k = 0; k < group->pieces->len; k++)
        ds_ids_add (old, g_array_index (group->pieces, DsPiece, k).node);
    }
  ds_ids_sort (old);
  g_string_append_printf (out, "%s%s%s ", old->len == 1 ? "the " : "", noun,
                          old->len == 1 ? "" : "s");
  ds_ids_append_words (out, old);
  g_string_append_printf (out, " %s into ", verb);
  if (groups->len == 1)
    g_string_append_printf (out, "the %u-byte %s ", g_array_index (groups, DsAccessGroup, 0).bytes,
                            noun);
  ds_ids_append_words (out, new);
}

static void
tell_load (GString *out, const Story *story)
{
  const DsAccessGroup *load = story->load;
  const DsPiece *piece = &g_array_index (load->pieces, DsPiece, 0);
  if (story->gist == GIST_COMBINED_LOADS)
    append_groups (out, story->effect->loads, "load", "combine");
  else if (story->gist == GIST_RESIZED_LOAD)
    g_string_append_printf (out, "the %u-byte load t%u %s to the %u-byte load t%u", piece->bytes,
                            piece->node, load->bytes < piece->bytes ? "narrows" : "widens",
                            load->bytes, load->node);
  else
    g_string_append_printf (out, "the load t%u becomes t%u", piece->node, load->node);
  if (load->absorbed->len > 0)
    {
      g_string_append (out, ", which absorbs ");
      ds_side_append_nodes (out, &story->before, load->absorbed);
    }
}

static void
tell_forwarding (GString *out, const Story *story)
{
  g_string_append_printf (out, "the load t%u need not read memory: its value is ",
                          story->replacement->from);
  ds_side_append_value (out, &story->after, story->replacement->to);
}

static void
tell_moves (GString *out, const Story *story)
{
  const GArray *moves = story->effect->chain_moves;
  const DsChainMove *move = &g_array_index (moves, DsChainMove, 0);
  g_autoptr (GArray) users = ds_ids_new_list ();
  gboolean same_goal = TRUE;
  for (guint i = 0; i < moves->len; i++)
    {
      ds_ids_add (users, move[i].user_before);
      same_goal &= move[i].to == move->to;
    }
  ds_ids_sort (users);
  ds_side_append_nodes (out, &story->before, users);
  if (moves->len == 1 && move->user_after != move->user_before)
    g_string_append_printf (out, ", now t%u,", move->user_after);
  g_string_append (out, users->len == 1 ? " waits for " : " wait for ");
  if (same_goal)
    ds_side_append_node (out, &story->after, move->to);
  else
    g_string_append (out, "other nodes");
  if (moves->len == 1)
    {
      g_string_append (out, " instead of ");
      ds_side_append_node (out, &story->before, move->from);
    }
  else if (same_goal && users->len > 1)
    g_string_append (out, ", side by side");
}

static void
tell_replacement (GString *out, const Story *story)
{
  const DsReplacement *replacement = story->replacement;
  gboolean is_new =
      replacement->to.leaf || ds_ids_contain (story->effect->made, replacement->to.id);
  ds_side_append_node (out, &story->before, replacement->from);
  g_string_append (out, is_new ? " becomes " : " gives way to ");
  ds_side_append_value (out, &story->after, replacement->to);

  g_autoptr (GArray) others = ds_ids_new_list ();
  const GArray *matched = story->effect->matched;
  for (guint i = 0; i < matched->len; i++)
    if (ds_ids_get (matched, i) != replacement->from
        && ds_ids_contain (story->effect->removed, ds_ids_get (matched, i)))
      ds_ids_add (others, ds_ids_get (matched, i));
  if (others->len == 0)
    return;
  g_string_append (out, ", and ");
  ds_side_append_nodes (out, &story->before, others);
  g_string_append (out, others->len == 1 ? " goes with it" : " go with it");
}

static void
tell_counts (GString *out, const DsEffect *effect)
{
  if (effect->made->len + effect->removed->len + effect->changed->len == 0)
    g_string_append (out, "no node changes");
  else
    g_string_append_printf (out, "%u %s made, %u changed and %u removed", effect->made->len,
                            effect->made->len == 1 ? "node is" : "nodes are", effect->changed->len,
                            effect->removed->len);
}

static void
tell (GString *out, const Story *story)
{
  const DsEffect *effect = story->effect;
  switch (story->gist)
    {
    case GIST_MERGED_STORES:
      append_groups (out, effect->stores, "store", "merge");
      if (story->load && story->load->pieces->len > 1)
        append_groups (g_string_append (out, ", and "), effect->loads, "load", "merge");
      break;
    case GIST_SLICED_LOAD:
      append_groups (out, effect->loads, "load", "splits");
      break;
    case GIST_COMBINED_LOADS:
    case GIST_RESIZED_LOAD:
    case GIST_FOLDED_LOAD:
      tell_load (out, story);
      break;
    case GIST_FORWARDED_LOAD:
      tell_forwarding (out, story);
      break;
    case GIST_MOVED_CHAIN:
      tell_moves (out, story);
      break;
    case GIST_DROPPED:
      ds_side_append_node (out, &story->before, story->replacement->from);
      g_string_append_printf (out, " is dropped, and what followed it now follows t%u",
                              story->replacement->to.id);
      break;
    case GIST_REPLACED:
      tell_replacement (out, story);
      break;
    case GIST_EDITED:
      ds_side_append_node (out, &story->before, story->edited);
      g_string_append (out, " changes in place");
      break;
    case GIST_DELETED:
      g_string_append (out, "nothing uses ");
      ds_side_append_nodes (out, &story->before, effect->removed);
      g_string_append (out, effect->removed->len == 1 ? ", so it goes" : ", so they go");
      break;
    case GIST_MANY:
      tell_counts (out, effect);
      break;
    }
}

char *
ds_describe_step (const DsDag *before, const DsStep *step, const DsEffect *effect)
{
  Story story = read_story (before, step, effect);
  GString *out = g_string_new (NULL);
  if (step->pass == DS_PASS_COMBINE || !ds_tell_conversion (out, before, step, effect))
    tell (out, &story);
  /* An id keeps its small t. */
  if (!g_ascii_isdigit (out->str[1]))
    out->str[0] = g_ascii_toupper (out->str[0]);
  return g_string_free (g_string_append_c (out, '.'), FALSE);
}

static char *
name_replacement (const Story *story)
{
  DsOperand to = story->replacement->to;
  const char *old = get_name (&story->before, story->replacement->from);
  const char *new = ds_side_get_form (&story->after, to)->name;
  if (story->gist == GIST_DROPPED)
    return g_strconcat ("drop-", old, NULL);
  if (!to.leaf && !ds_ids_contain (story->effect->made, to.id))
    return g_strconcat ("bypass-", old, NULL);
  return strcmp (old, new) == 0 ? g_strconcat ("rewrite-", old, NULL)
                                : g_strconcat (old, "-to-", new, NULL);
}

const char *
ds_name_step (const DsDag *before, const DsStep *step, const DsEffect *effect)
{
  static const char *const names[] = {
    [GIST_MERGED_STORES] = "merge-stores", [GIST_COMBINED_LOADS] = "combine-loads",
    [GIST_SLICED_LOAD] = "slice-load",     [GIST_RESIZED_LOAD] = "resize-load",
    [GIST_FOLDED_LOAD] = "fold-into-load", [GIST_FORWARDED_LOAD] = "forward-to-load",
    [GIST_MOVED_CHAIN] = "move-chain",     [GIST_DELETED] = "delete-dead-nodes",
    [GIST_MANY] = "change-nodes",
  };
  const char *conversion =
      step->pass == DS_PASS_COMBINE ? NULL : ds_name_conversion (before, step, effect);
  if (conversion)
    return conversion;
  Story story = read_story (before, step, effect);
  if (names[story.gist])
    return ds_intern (names[story.gist]);
  g_autofree char *name =
      story.gist == GIST_EDITED
          ? g_strconcat ("update-", get_name (&story.before, story.edited), NULL)
          : name_replacement (&story);
  return ds_intern (name);
}

#include "core/draw/scene/wording.h"

#include "core/explain/side.h"

#define TITLE_COLUMNS 36
#define PHRASE_COLUMNS 44
/* What does not fit on a line goes to the next. */
#define FIRST_LINE_WIDTH 180
#define CALL_LINE_WIDTH 280
#define LINE_WIDTH 260
#define NARROW_FIRST_LINE_WIDTH 76
#define NARROW_LINE_WIDTH 140
#define MAX_OPERAND_LINES 4
#define SPACE 6
#define STUB_PADDING 8
#define EDGE_MARK "•"
#define X86_ADDRESS_LENGTH 5

typedef struct
{
  DsCard *card;
  const DsDraft *draft;
  const DsNode *host;
  const GPtrArray *operands;
  guint next_inlet;
  DsBase base;
  GArray *group;     /* DsPhrase: they start a new line together, if they do not fit. */
  gboolean is_plain; /* So far, each operand is just an edge. */
} Writer;

/* Takes over @text. */
static DsPhrase *
add_phrase (Writer *self, DsPhraseKind kind, char *text)
{
  g_autofree char *raw = text;
  DsPhrase phrase = { .kind = kind,
                      .text = ds_label_clean (raw, PHRASE_COLUMNS),
                      .node = DS_NO_ID };
  g_array_append_val (self->group, phrase);
  return &g_array_index (self->group, DsPhrase, self->group->len - 1);
}

static void
measure (DsPhrase *phrase)
{
  phrase->width =
      ds_label_width (phrase->text,
                      phrase->kind == DS_PHRASE_TITLE ? DS_CARD_TITLE_SIZE : DS_CARD_SMALL_SIZE)
      + (phrase->kind == DS_PHRASE_STUB ? STUB_PADDING : 0);
}

static double
get_line_width (const Writer *self)
{
  gboolean is_first = self->card->n_lines == 1;
  if (self->draft->narrow)
    return is_first ? NARROW_FIRST_LINE_WIDTH : MAX (NARROW_LINE_WIDTH, self->card->line_widths[0]);
  if (self->card->fold == DS_FOLD_CALL)
    return CALL_LINE_WIDTH;
  return is_first ? FIRST_LINE_WIDTH : LINE_WIDTH;
}

static gboolean
fits (const Writer *self, double width)
{
  double used = self->card->line_widths[self->card->n_lines - 1];
  return used == 0 || used + width <= get_line_width (self);
}

static void
set_phrase (DsCard *card, DsPhrase phrase)
{
  double *used = &card->line_widths[card->n_lines - 1];
  phrase.line = card->n_lines - 1;
  phrase.x = *used + (*used > 0 ? SPACE : 0);
  *used = phrase.x + phrase.width;
  g_array_append_val (card->phrases, phrase);
}

static void
drop_group (Writer *self, guint first)
{
  for (guint i = first; i < self->group->len; i++)
    g_free (g_array_index (self->group, DsPhrase, i).text);
  g_array_set_size (self->group, 0);
}

/* Moves the group onto the card. What is left after @max_lines is only counted. */
static void
flush (Writer *self, guint max_lines)
{
  DsCard *card = self->card;
  DsPhrase *phrases = (DsPhrase *) (gpointer) self->group->data;
  double width = 0;
  for (guint i = 0; i < self->group->len; i++)
    {
      measure (&phrases[i]);
      width += SPACE + phrases[i].width;
    }
  for (guint i = 0; i < self->group->len; i++)
    {
      gboolean breaks = !fits (self, i == 0 ? width : SPACE + phrases[i].width);
      if (breaks && card->n_lines >= max_lines)
        {
          DsPhrase rest = { .kind = DS_PHRASE_DETAIL,
                            .text = g_strdup_printf ("+%u", self->group->len - i),
                            .node = DS_NO_ID };
          measure (&rest);
          set_phrase (card, rest);
          drop_group (self, i);
          return;
        }
      card->n_lines += breaks;
      set_phrase (card, phrases[i]);
    }
  g_array_set_size (self->group, 0);
}

/* Takes over @text. */
static void
write_detail (Writer *self, char *text)
{
  g_autofree char *owned = text;
  if (*g_strstrip (owned))
    add_phrase (self, DS_PHRASE_DETAIL, g_steal_pointer (&owned));
  flush (self, DS_CARD_MAX_LINES);
}

static gboolean
is_stack_slot (const DsNode *leaf)
{
  return leaf->op == DS_OP_FRAME_INDEX || leaf->op == DS_OP_TARGET_FRAME_INDEX;
}

static gboolean
may_be_variable (const DsNode *leaf)
{
  return is_stack_slot (leaf) || (leaf->op == DS_OP_REGISTER && strchr (leaf->form->detail, '%'));
}

/* Returns: (nullable): the source's name for the leaf at @use. Its user has one name, so that is of
 * no use if it has two such leaves. */
static const char *
find_variable (const Writer *self, const DsUse *use)
{
  const char *variable = ds_trace_get_note (self->draft->trace, use->user->id).variable;
  for (guint i = 0; variable && i < use->user->n_operands; i++)
    if (may_be_variable (ds_node_operand (use->user, i).node) != (i == ds_use_index (use)))
      return NULL;
  return variable;
}

/* A leaf or an input goes by its variable, or else by its own text. Other values go by their ids.
 */
static char *
name_operand (const Writer *self, const DsUse *use, DsBase base)
{
  const DsNode *node = use->value.node;
  if (ds_folds_get (self->draft->folds, node) == DS_FOLD_INPUT && use->value.result == 0)
    return name_operand (self, &node->operands[1], base);
  if (node->id != DS_NO_ID)
    return ds_label_value (use->value);
  const char *variable = self->draft->node_for_node ? NULL : find_variable (self, use);
  return variable ? g_strdup (variable) : ds_label_leaf (node->form, base);
}

/* Returns: (nullable): the inlet of @use, which is the next operand. */
static const DsInlet *
take_inlet (Writer *self, const DsUse *use)
{
  return ds_folds_get_source (self->draft->folds, use).node
             ? ds_card_inlet (self->card, self->next_inlet++)
             : NULL;
}

/* Takes over @text, which names @inlet among other things. */
static DsPhrase *
add_named_operand (Writer *self, const DsInlet *inlet, char *text)
{
  /* An input's name says all that its card would. */
  gboolean is_stub =
      inlet && inlet->tie == DS_TIE_STUB
      && ds_folds_get (self->draft->folds, ds_dag_lookup (self->draft->dag, inlet->host))
             != DS_FOLD_INPUT;
  DsPhrase *phrase = add_phrase (self, is_stub ? DS_PHRASE_STUB : DS_PHRASE_OPERAND, text);
  phrase->edge = inlet ? inlet->edge : DS_EDGE_DATA;
  phrase->node = is_stub ? inlet->source : DS_NO_ID;
  self->is_plain = FALSE;
  return phrase;
}

static void
append_offset (GString *out, const DsForm *constant)
{
  gint64 offset = (gint64) ds_word_signed (constant->value, ds_type_bits (constant->types[0]));
  if (offset != 0)
    g_string_append_printf (out, "%+" G_GINT64_FORMAT, offset);
}

static void
write_address (Writer *self, const DsUse *use)
{
  gboolean has_offset = ds_folds_get (self->draft->folds, use->value.node) == DS_FOLD_OFFSET;
  g_autofree char *base =
      name_operand (self, has_offset ? &use->value.node->operands[0] : use, DS_BASE_ANY);
  GString *text = g_string_append (g_string_new ("["), base);
  if (has_offset)
    append_offset (text, ds_value_operand (use->value, 1).node->form);
  DsPhrase *phrase = add_named_operand (self, take_inlet (self, use),
                                        g_string_free (g_string_append_c (text, ']'), FALSE));
  if (has_offset && phrase->node == DS_NO_ID)
    phrase->node = use->value.node->id;
}

static gboolean
is_no_register (DsValue value)
{
  return ds_value_op (value) == DS_OP_REGISTER && strstr (value.node->form->detail, "noreg");
}

/* Base, scale, index, displacement and segment. */
static gboolean
is_x86_address (const Writer *self, guint first)
{
  if (!self->card->is_machine || self->card->fold
      || first + X86_ADDRESS_LENGTH > self->operands->len)
    return FALSE;
  const DsUse *uses = self->operands->pdata[first];
  const DsForm *scale = uses[1].value.node->form;
  return scale->op == DS_OP_TARGET_CONSTANT && scale->types[0] == DS_TYPE_I8 && scale->value > 0
         && scale->value <= 8 && uses[3].value.node->id == DS_NO_ID
         && ds_value_op (uses[4].value) == DS_OP_REGISTER;
}

static void
append_term (const Writer *self, GString *out, const DsUse *use)
{
  g_autofree char *name = name_operand (self, use, DS_BASE_ANY);
  g_string_append_printf (out, "%s%s", g_str_has_suffix (out->str, "[") ? "" : "+", name);
}

static void
write_x86_address (Writer *self, const DsUse *uses)
{
  g_autofree char *segment = name_operand (self, &uses[4], DS_BASE_ANY);
  GString *text = g_string_new (NULL);
  const DsInlet *base = take_inlet (self, &uses[0]);
  const DsInlet *index = take_inlet (self, &uses[2]);
  if (!is_no_register (uses[4].value))
    g_string_append_printf (text, "%s:", segment);
  g_string_append_c (text, '[');
  if (!is_no_register (uses[0].value))
    append_term (self, text, &uses[0]);
  if (!is_no_register (uses[2].value))
    append_term (self, text, &uses[2]);
  if (!is_no_register (uses[2].value) && uses[1].value.node->form->value > 1)
    g_string_append_printf (text, "*%u", (guint) uses[1].value.node->form->value);
  if (ds_value_op (uses[3].value) == DS_OP_TARGET_CONSTANT && !g_str_has_suffix (text->str, "["))
    append_offset (text, uses[3].value.node->form);
  else
    append_term (self, text, &uses[3]);
  add_named_operand (self, index && index->tie == DS_TIE_STUB ? index : base,
                     g_string_free (g_string_append_c (text, ']'), FALSE));
}

/* Amounts and indices are counts, whatever the step does with bits. */
static DsBase
choose_base (const Writer *self, const DsUse *use)
{
  DsOpcode op = use->user->op;
  gboolean ends_in_count = ds_opcode_is (op, DS_TRAIT_SHIFTS) || op == DS_OP_INSERT_VECTOR_ELT
                           || op == DS_OP_EXTRACT_VECTOR_ELT || op == DS_OP_INSERT_SUBVECTOR
                           || op == DS_OP_EXTRACT_SUBVECTOR;
  if (op == DS_OP_STORE)
    return ds_use_index (use) == 1 ? self->base : DS_BASE_ANY;
  if (ends_in_count && ds_use_index (use) + 1 == use->user->n_operands)
    return DS_BASE_ANY;
  return self->base == DS_BASE_BYTES ? DS_BASE_HEX : self->base;
}

/* Such a leaf says nothing: the offset of a plain access, and a register that is not there. */
static gboolean
is_filler (const Writer *self, const DsUse *use)
{
  const DsNode *user = use->user;
  if (user->op == DS_OP_LOAD || user->op == DS_OP_STORE)
    return ds_use_index (use) == user->n_operands - 1 && ds_value_is_undef (use->value);
  /* x86 passes the number of vector arguments in $al. */
  if (self->card->fold == DS_FOLD_CALL && user->op == DS_OP_COPY_TO_REG)
    return use->value.node->id == DS_NO_ID
           && strcmp (ds_node_operand (user, 1).node->form->detail, " $al") == 0;
  return !self->draft->node_for_node && is_no_register (use->value);
}

/* Outside an address, a stack slot stands for where its variable is. */
static void
write_leaf (Writer *self, const DsUse *use)
{
  g_autofree char *name = name_operand (self, use, choose_base (self, use));
  gboolean is_address =
      is_stack_slot (use->value.node) && !self->draft->node_for_node && find_variable (self, use);
  add_named_operand (self, NULL, g_strconcat (is_address ? "&" : "", name, NULL));
}

static void
write_operand (Writer *self, const DsUse *use)
{
  const DsNode *node = use->value.node;
  if ((self->host->op == DS_OP_LOAD || self->host->op == DS_OP_STORE) && !self->draft->node_for_node
      && ds_use_index (use) == (self->host->op == DS_OP_LOAD ? 1 : 2))
    {
      write_address (self, use);
      return;
    }
  const DsInlet *inlet = take_inlet (self, use);
  if (inlet && inlet->tie != DS_TIE_EDGE)
    add_named_operand (self, inlet, name_operand (self, use, DS_BASE_ANY));
  else if (inlet && inlet->edge == DS_EDGE_DATA)
    add_phrase (self, DS_PHRASE_OPERAND, g_strdup (EDGE_MARK));
  else if (!inlet && node->id != DS_NO_ID)
    {
      g_autofree char *lane =
          ds_label_leaf (ds_node_operand (node, 0).node->form, choose_base (self, use));
      add_named_operand (self, NULL, g_strconcat ("splat ", lane, NULL))->node = node->id;
    }
  else if (!inlet && !is_filler (self, use))
    write_leaf (self, use);
}

static void
wrap_text (DsPhrase *phrase, const char *before, const char *after)
{
  g_autofree char *text = phrase->text;
  phrase->text = g_strconcat (before, text, after, NULL);
}

/* Named chains go after the operands proper, so that those keep their places in the list. */
static int
compare_edges (gconstpointer a, gconstpointer b)
{
  return (int) ((const DsPhrase *) a)->edge - (int) ((const DsPhrase *) b)->edge;
}

static void
punctuate (Writer *self)
{
  guint n = 0;
  g_array_sort (self->group, compare_edges);
  while (n < self->group->len && g_array_index (self->group, DsPhrase, n).edge == DS_EDGE_DATA)
    n++;
  for (guint i = 0; i + 1 < n; i++)
    if (g_array_index (self->group, DsPhrase, i).kind != DS_PHRASE_STUB)
      wrap_text (&g_array_index (self->group, DsPhrase, i), "", ",");
  if (self->card->fold == DS_FOLD_OUTPUT && n > 0)
    wrap_text (&g_array_index (self->group, DsPhrase, 0), "← ", "");
  if (self->card->fold != DS_FOLD_CALL)
    return;
  for (guint end = 0; end < 2; end++)
    {
      DsPhrase *phrase = n ? &g_array_index (self->group, DsPhrase, end ? n - 1 : 0) : NULL;
      if (phrase && phrase->kind != DS_PHRASE_STUB)
        wrap_text (phrase, end ? "" : "(", end ? ")" : "");
      else
        g_array_insert_vals (self->group, end ? n++ : (n++, 0),
                             &(DsPhrase){ .kind = DS_PHRASE_OPERAND,
                                          .text = g_strdup (end ? ")" : "("),
                                          .node = DS_NO_ID },
                             1);
    }
}

static void
write_operands (Writer *self)
{
  self->is_plain = self->card->fold != DS_FOLD_CALL;
  for (guint i = 0; i < self->operands->len; i++)
    if (is_x86_address (self, i))
      {
        write_x86_address (self, self->operands->pdata[i]);
        i += X86_ADDRESS_LENGTH - 1;
      }
    else
      write_operand (self, self->operands->pdata[i]);
  if (self->is_plain)
    drop_group (self, 0);
  punctuate (self);
  flush (self, MAX_OPERAND_LINES);
}

static char *
name_callee (const Writer *self)
{
  const char *demangled = ds_trace_get_note (self->draft->trace, self->host->id).variable;
  if (demangled)
    return ds_label_clean (demangled, TITLE_COLUMNS);
  for (guint i = 0; i < self->host->n_operands; i++)
    {
      const DsForm *form = ds_node_operand (self->host, i).node->form;
      if (!strstr (form->name, "GlobalAddress") && !strstr (form->name, "Symbol"))
        continue;
      g_autofree char *name = ds_label_leaf (form, DS_BASE_ANY);
      const char *start = name + strspn (name, "@'");
      return g_strndup (start, strcspn (start, "' "));
    }
  return g_strdup ("call");
}

static char *
write_title (const Writer *self)
{
  const DsNode *host = self->host;
  switch (self->card->fold)
    {
    case DS_FOLD_INPUT:
      return name_operand (self, &host->operands[1], DS_BASE_ANY);
    case DS_FOLD_OUTPUT:
      {
        g_autofree char *name = name_operand (self, &host->operands[1], DS_BASE_ANY);
        return g_strconcat ("to ", name, NULL);
      }
    case DS_FOLD_CALL:
      return name_callee (self);
    case DS_FOLD_RETURN:
      return g_strdup ("return");
    default:
      return ds_node_is_leaf (host) ? ds_label_leaf (host->form, DS_BASE_ANY)
                                    : ds_label_clean (host->form->name, TITLE_COLUMNS);
    }
}

void
ds_card_write (DsCard *card, const DsDraft *draft, const DsNode *host, const GPtrArray *operands)
{
  g_autoptr (GArray) group = g_array_new (FALSE, FALSE, sizeof (DsPhrase));
  Writer writer = {
    .card = card, .draft = draft, .host = host, .operands = operands, .group = group
  };
  if (draft->beat != DS_BEAT_PLAIN
      && ds_ids_contain (ds_act_get_nodes (draft->act, ds_draft_is_after_step (draft)), host->id))
    writer.base = draft->act->base;
  card->n_lines = 1;
  add_phrase (&writer, DS_PHRASE_TITLE, write_title (&writer));
  flush (&writer, 1);
  write_operands (&writer);
  if (card->fold)
    return;
  const char *variable = ds_trace_get_note (draft->trace, host->id).variable;
  if (variable && draft->node_for_node)
    write_detail (&writer, g_strdup_printf ("(%s)", variable));
  write_detail (&writer, ds_label_detail (host, draft->node_for_node));
  write_detail (&writer, ds_label_manner (host, draft->node_for_node));
}

#include "core/explain/search.h"

#include "core/base/text.h"
#include "core/explain/side.h"

typedef enum
{
  TERM_ID,
  TERM_CONSTANT,
  TERM_LINE,
  TERM_OPCODE,
  TERM_TEXT,
} TermKind;

typedef struct
{
  TermKind kind;
  const char *text; /* For a line: the end of the file's name, which may be empty. */
  guint64 number;
} Term;

struct _DsQuery
{
  GStrv words;
  guint n_terms;
  Term terms[];
};

static gboolean
parse_number (const char *text, guint64 *number)
{
  return g_ascii_string_to_unsigned (text, 10, 0, G_MAXUINT32, number, NULL);
}

static Term
parse_term (char *word)
{
  Term term = { TERM_TEXT, word };
  char *colon = strrchr (word, ':');
  DsWord constant = 0;
  if (g_ascii_tolower (word[0]) == 't' && parse_number (word + 1, &term.number))
    term.kind = TERM_ID;
  else if (ds_word_parse (word, strlen (word), DS_WORD_BITS, &constant))
    term.kind = TERM_CONSTANT;
  else if (colon && colon == strchr (word, ':') && (colon == word || strchr (word, '.'))
           && parse_number (colon + 1, &term.number))
    {
      term.kind = TERM_LINE;
      *colon = '\0';
    }
  /* As mere text, "or" would find each store, and "add" each %ir.addr. */
  for (DsOpcode op = 0; op < DS_N_OPCODES && term.kind == TERM_TEXT; op++)
    if (g_ascii_strcasecmp (word, ds_opcode_name (op)) == 0)
      term = (Term){ TERM_OPCODE, word, op };
  return term;
}

DsQuery *
ds_query_new (const char *text)
{
  GStrv words = ds_text_split_words (text);
  guint n_terms = g_strv_length (words);
  DsQuery *self = g_malloc (sizeof (DsQuery) + n_terms * sizeof (Term));
  *self = (DsQuery){ words, n_terms };
  for (guint i = 0; i < n_terms; i++)
    self->terms[i] = parse_term (words[i]);
  return self;
}

void
ds_query_free (DsQuery *self)
{
  g_strfreev (self->words);
  g_free (self);
}

/* In an i8, 255 and -1 are the same constant. */
static gboolean
matches_form (const Term *term, const DsForm *form)
{
  if (term->kind == TERM_OPCODE)
    return form->op == term->number;
  DsWord value = 0;
  return (form->op == DS_OP_CONSTANT || form->op == DS_OP_TARGET_CONSTANT
          || form->op == DS_OP_OPAQUE_CONSTANT)
         && ds_word_parse (term->text, strlen (term->text), ds_type_bits (form->types[0]), &value)
         && value == form->value;
}

static gboolean
matches_any_form (const Term *term, const DsRecord *record)
{
  for (guint i = 0; i < record->n_operands; i++)
    if (record->operands[i].leaf && matches_form (term, record->operands[i].leaf))
      return TRUE;
  return matches_form (term, record->form);
}

/* An inlined node has more than one place: "a.h:3:10 @[ f.c:12:5 ]". */
static gboolean
matches_line (const Term *term, const char *location)
{
  g_autofree char *place = g_strdup_printf ("%s:%" G_GUINT64_FORMAT, term->text, term->number);
  for (const char *at = strstr (location, place); at; at = strstr (at + 1, place))
    {
      const char *start = at;
      while (start > location && g_ascii_isdigit (start[-1]))
        start--;
      gboolean starts_well = *term->text ? at == location || strchr ("/\\ ", at[-1])
                                         : start == location || start[-1] != ':';
      if (starts_well && !g_ascii_isdigit (at[strlen (place)]))
        return TRUE;
    }
  return FALSE;
}

static gboolean
matches_term (const Term *term, const DsRecord *record)
{
  if (term->kind == TERM_ID)
    return record->id == term->number;
  if (term->kind == TERM_LINE)
    return record->location && matches_line (term, record->location);
  if (term->kind != TERM_TEXT)
    return matches_any_form (term, record);
  g_autoptr (GString) line = g_string_new (NULL);
  ds_record_append (line, record);
  return strcasestr (line->str, term->text) != NULL;
}

/* Short words would be found in too many of those names. */
#define MIN_FUNCTION_TERM 5

static gboolean
names_function (const Term *term, const DsStep *step)
{
  if (!step || term->kind != TERM_TEXT || strlen (term->text) < MIN_FUNCTION_TERM)
    return FALSE;
  for (guint i = 0; step->origin && i < step->origin->n_calls; i++)
    if (strcasestr (step->origin->calls[i].function, term->text))
      return TRUE;
  return step->llvm && strcasestr (step->llvm, term->text);
}

/* @step: (nullable): the one that made @record. */
static gboolean
matches (const DsQuery *self, const DsRecord *record, const DsStep *step)
{
  for (guint i = 0; i < self->n_terms; i++)
    if (!names_function (&self->terms[i], step) && !matches_term (&self->terms[i], record))
      return FALSE;
  return self->n_terms > 0;
}

gboolean
ds_query_matches (const DsQuery *self, const DsRecord *record)
{
  return matches (self, record, NULL);
}

GArray *
ds_search_dag (const DsDag *dag, const DsQuery *query)
{
  GArray *ids = ds_ids_new_list ();
  DS_FOR_EACH_NODE (node, dag)
    {
      g_autoptr (DsRecord) record = ds_record_new_from_node (node);
      if (ds_query_matches (query, record))
        ds_ids_add (ids, node->id);
    }
  ds_ids_sort (ids);
  return ids;
}

static void
add_hit (GArray *hits, guint position, const DsRecord *record)
{
  g_array_append_vals (hits, &(DsHit){ position, record->id, record->form }, 1);
}

/* A step that is found by its function is one hit: its replacement, or else a node that it changed.
 */
static void
search_step (GArray *hits, const DsQuery *query, const DsStep *step, guint position)
{
  const DsDelta *delta = step->delta;
  const DsRecord *stand_in = NULL;
  guint n_hits = hits->len;
  for (const DsChange *change = delta->changes; change < delta->changes + delta->n_changes;
       change++)
    {
      if (!change->after || !matches (query, change->after, step))
        continue;
      if (!ds_query_matches (query, change->after))
        stand_in = stand_in && stand_in->id == step->replacement ? stand_in : change->after;
      else if (!change->before || !ds_query_matches (query, change->before))
        add_hit (hits, position, change->after);
    }
  if (stand_in && hits->len == n_hits)
    add_hit (hits, position, stand_in);
}

GArray *
ds_search_trace (const DsTrace *trace, const DsQuery *query)
{
  GArray *hits = g_array_new (FALSE, FALSE, sizeof (DsHit));
  const DsDag *initial = ds_trace_get_initial (trace);
  g_autoptr (GArray) ids = ds_search_dag (initial, query);
  for (guint i = 0; i < ids->len; i++)
    g_array_append_vals (
        hits,
        &(DsHit){ 0, ds_ids_get (ids, i), ds_dag_lookup (initial, ds_ids_get (ids, i))->form }, 1);
  for (guint i = 0; i < ds_trace_get_n_steps (trace); i++)
    search_step (hits, query, ds_trace_get_step (trace, i), i + 1);
  return hits;
}

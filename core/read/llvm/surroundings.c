/* What a recording has of a block besides its passes: processor, facts, IR and assembly. */
#include "core/read/llvm/recording-private.h"

DsProcessor
ds_recording_get_processor (DsRecording *self, guint index)
{
  g_autoptr (GRWLockReaderLocker) locker = g_rw_lock_reader_locker_new (&self->lock);
  const DsRecordedBlock *block = self->blocks->pdata[index];
  return block->function->processor;
}

/* The first fact that does not read leaves all hidden, since a missing fact could pass for none. */
static DsFacts *
read_facts (const DsRecording *self, const DsRecordedBlock *block)
{
  g_autoptr (DsFacts) facts = ds_facts_new_hidden ();
  gboolean is_sound = ds_facts_read (facts, block->function->facts, NULL);
  DsMessage message;
  for (gsize offset = 0; is_sound && ds_message_next (block->messages, &offset, &message);)
    if (message.kind == DS_MESSAGE_FACT)
      {
        const char *text = message.size > 0 ? ds_recording_get_text (self, message.words[0]) : NULL;
        is_sound = text && ds_facts_read (facts, text, NULL);
      }
  return is_sound ? g_steal_pointer (&facts) : ds_facts_new_hidden ();
}

DsFacts *
ds_recording_get_facts (DsRecording *self, guint index)
{
  g_autoptr (GRWLockReaderLocker) locker = g_rw_lock_reader_locker_new (&self->lock);
  DsRecordedBlock *block = self->blocks->pdata[index];
  if (g_once_init_enter (&block->facts))
    g_once_init_leave (&block->facts, read_facts (self, block));
  return block->facts;
}

/* Returns: (transfer full): @text on one line, with single spaces. */
static char *
squeeze (const char *text, gsize length)
{
  char *line = g_utf8_make_valid (text, (gssize) length);
  char *end = line;
  for (const char *at = line; *at; at++)
    if (!g_ascii_isspace (*at))
      *end++ = *at;
    else if (end > line && end[-1] != ' ')
      *end++ = ' ';
  *end = '\0';
  return g_strchomp (line);
}

/* A switch or an invoke goes on over more lines. Debug information is left out. */
static void
add_instruction (DsListing *listing, const char *text)
{
  const char *end = text + strcspn (text, "\n");
  while (g_str_has_prefix (end, "\n  ]") || (g_str_has_prefix (end, "\n    ") && end[5] != '#'))
    end += 1 + strcspn (end + 1, "\n");
  g_autofree char *line = squeeze (text, end - text);
  char *location = g_strrstr (line, ", !dbg !");
  if (location)
    {
      const char *rest = location + 1 + strcspn (location + 1, ",");
      memmove (location, rest, strlen (rest) + 1);
    }
  g_ptr_array_add (listing->ir, ds_listing_keep (listing, line));
}

/* An instruction's text also has labels, directives and comments. */
static void
add_span (DsListing *listing, const char *assembly, const DsSpanMessage *span, const char *maker)
{
  for (const char *at = assembly + span->start, *end = assembly + span->end; at < end;)
    {
      const char *stop = memchr (at, '\n', end - at);
      g_autofree char *text = squeeze (at, (stop ? stop : end) - at);
      if (g_ascii_isspace (*at) && *text && !strchr (".#/;", *text)
          && !g_str_has_prefix (text, "@ "))
        {
          DsAssemblyLine line = { .text = ds_listing_keep (listing, text),
                                  .node = span->node,
                                  .late = maker != NULL,
                                  .maker = maker };
          g_array_append_val (listing->assembly, line);
        }
      at = stop ? stop + 1 : end;
    }
}

static void
add_successors (DsListing *listing, DsMessage *message)
{
  for (const guint32 *number; (number = ds_message_take (message, sizeof *number));)
    {
      g_autofree char *name = g_strdup_printf ("%%bb.%u", *number);
      g_ptr_array_add (listing->successors, ds_listing_keep (listing, name));
    }
}

DsListing *
ds_recording_read_listing (DsRecording *self, guint index)
{
  g_autoptr (GRWLockReaderLocker) locker = g_rw_lock_reader_locker_new (&self->lock);
  const DsRecordedBlock *block = self->blocks->pdata[index];
  const DsRecordedFunction *function = block->function;
  DsListing *listing = ds_listing_new ();
  guint64 end = (guint64) block->heading.first_instruction + block->heading.n_instructions;
  for (guint i = block->heading.first_instruction; i < MIN (end, function->instructions->len); i++)
    add_instruction (listing, function->ir + g_array_index (function->instructions, gsize, i));
  for (guint i = 0; i < block->spans->len; i++)
    {
      const DsSpanMessage *span = &g_array_index (block->spans, DsSpanMessage, i);
      add_span (listing, (const char *) self->assembly->data + function->assembly_start, span,
                ds_recording_intern_text (self, span->made_by));
    }
  DsMessage message;
  for (gsize offset = 0; ds_message_next (block->messages, &offset, &message);)
    if (message.kind == DS_MESSAGE_SCHEDULE)
      g_array_append_vals (listing->schedule, message.words, message.size / sizeof (guint32));
    else if (message.kind == DS_MESSAGE_END_OF_BLOCK)
      add_successors (listing, &message);
  return listing;
}

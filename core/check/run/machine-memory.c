/* Loads and stores. A reader sees the writes that its chains wait for, back to the last barriers.
 */
#include "core/check/run/machine.h"

/* The bytes that a lifetime marker without a size is taken to cover. */
#define WHOLE_OBJECT (1U << 19)
/* The largest constant that is read at an index which is not known. */
#define MAX_TABLE 1024

DsBits
ds_access_get_address (const DsAccess *self, guint index)
{
  return ds_bits_with (DS_BITS_ADD, self->address, index);
}

static DsBits
split_offset (DsBits address, DsWord *offset)
{
  const DsExpr *sum = ds_bits_match_constant (address, DS_BITS_ADD);
  *offset = sum ? sum->operands[1].value : address.value;
  return sum ? sum->operands[0] : address.term ? address : ds_bits_constant (address.width, 0);
}

/* Whether @a + @shift - @b is below @limit. All questions on two bases share one subtraction. */
static DsBits
is_within (DsBits a, DsWord shift, DsBits b, guint limit)
{
  DsWord offset_a;
  DsWord offset_b;
  DsBits base_a = split_offset (a, &offset_a);
  DsBits base_b = split_offset (b, &offset_b);
  DsWord distance = offset_a + shift - offset_b;
  if (base_a.term == base_b.term)
    return ds_bits_truth ((distance & ds_word_mask (a.width)) < limit);
  DsBits sum = base_a.term && (!base_b.term || base_a.term->index > base_b.term->index)
                   ? ds_bits_with (DS_BITS_ADD, ds_bits_sub (base_a, base_b), distance)
                   : ds_bits_with (DS_BITS_ADD, ds_bits_sub (base_b, base_a), limit - 1 - distance);
  return limit == 1 ? ds_bits_is_zero (sum) : ds_bits_below (sum, limit);
}

static DsBits
flatten (const DsAccess *access, guint index)
{
  return ds_bits_add (ds_bits_zext (ds_access_get_address (access, index), 64), access->origin);
}

/* The same for two accesses, which may be in different address spaces. */
static DsBits
lies_within (const DsAccess *a, DsWord shift, const DsAccess *b, guint limit)
{
  if (a->address.width == b->address.width && ds_bits_same (a->origin, b->origin))
    return is_within (a->address, shift, b->address, limit);
  return is_within (flatten (a, 0), shift, flatten (b, 0), limit);
}

static DsBits
if_it_happens (const DsAccess *access, DsBits truth)
{
  return ds_bits_is (truth, 0) || ds_bits_is (access->happens, 1)
             ? truth
             : ds_bits_and (access->happens, truth);
}

DsBits
ds_access_covers (const DsAccess *self, const DsAccess *other, guint index)
{
  if (ds_places_are_distinct_objects (&self->member->place, &other->member->place))
    return ds_bits_truth (FALSE);
  return if_it_happens (self, lies_within (other, index, self, self->size));
}

DsBits
ds_accesses_overlap (const DsAccess *a, const DsAccess *b)
{
  return if_it_happens (a,
                        if_it_happens (b, lies_within (a, a->size - 1, b, a->size + b->size - 1)));
}

static gboolean
is_hidden (const GPtrArray *barriers, const DsMember *event)
{
  for (guint i = 0; i < barriers->len; i++)
    if (ds_member_precedes (event, barriers->pdata[i]))
      return TRUE;
  return FALSE;
}

static gboolean
sees (const DsMember *reader, const DsMember *event)
{
  return !reader || (ds_member_precedes (event, reader) && ds_members_are_ordered (event, reader));
}

DsMemoryView
ds_machine_view_memory (DsMachine *self, const DsMember *reader)
{
  DsMemoryView view = { self, g_ptr_array_new (), DS_INITIAL_MEMORY };
  g_autoptr (GPtrArray) last_barriers = g_ptr_array_new ();
  gboolean calls_write = !self->setup.inputs || ds_inputs_let_calls_write (self->setup.inputs);
  /* Another thread, or a device, may have written what such a read gives. */
  if (calls_write && reader && reader->part == DS_PART_READ && ds_member_is_volatile (reader))
    {
      view.key = ds_key_mix (DS_SYMBOL_INPUT, reader->name);
      return view;
    }
  for (guint i = self->barriers->len; calls_write && i-- > 0;)
    {
      const DsMember *barrier = self->barriers->pdata[i];
      if (sees (reader, barrier) && !is_hidden (last_barriers, barrier))
        {
          g_ptr_array_add (last_barriers, (gpointer) barrier);
          view.key += ds_key_mix (DS_SYMBOL_MEMORY, barrier->name);
          view.stranger = ds_member_is_call (barrier) ? view.stranger : barrier;
        }
    }
  for (guint i = 0; i < self->writes->len; i++)
    {
      const DsAccess *write = self->writes->pdata[i];
      if (sees (reader, write->member) && !is_hidden (last_barriers, write->member))
        g_ptr_array_add (view.writes, (gpointer) write);
    }
  return view;
}

void
ds_memory_view_clear (DsMemoryView *self)
{
  g_ptr_array_unref (self->writes);
}

/* An object holds poison after its lifetime, and at its start bytes that nothing can rely on. */
static DsLane
spoil (DsMachine *self, const DsAccess *kill, DsBits covers, DsBits address, DsLane under)
{
  const DsNode *node = kill->member->node;
  if (node->op == DS_OP_LIFETIME_END)
    return (DsLane){ under.bits, ds_bits_or (covers, under.poison) };
  if (self->setup.inputs && !ds_inputs_let_calls_write (self->setup.inputs))
    return under;
  const char *reason = ds_machine_explain (
      self, "it rests on bytes that are not set after t%u starts their lifetime", node->id);
  return ds_lane_pick (covers,
                       ds_lane_of (ds_machine_guess (self, ds_key_mix_text (0, node->form->name), 8,
                                                     &address, 1, reason)),
                       under);
}

/* What @write leaves at byte @index of @access, where @under was. */
static DsLane
overwrite (DsMachine *self, const DsAccess *write, const DsAccess *access, guint index,
           DsLane under)
{
  DsBits covers = ds_access_covers (write, access, index);
  if (ds_bits_is (covers, 0))
    return under;
  if (!write->bytes)
    return spoil (self, write, covers, flatten (access, index), under);
  for (guint i = 0; i < write->size; i++)
    {
      DsBits hits = if_it_happens (write, lies_within (access, (DsWord) index - i, write, 1));
      if (!ds_bits_is (hits, 0))
        under = ds_lane_pick (hits, write->bytes[i], under);
    }
  return under;
}

static DsBits
get_constant_byte (DsMachine *self, const GArray *bytes, guint index)
{
  gint16 byte = g_array_index (bytes, gint16, index);
  return byte < 0 ? ds_scope_choose (&self->scope, 8) : ds_bits_constant (8, byte);
}

static DsLane
read_constant (DsMachine *self, const DsAccess *access, guint index)
{
  const DsAccessPlace *place = &access->member->place;
  const GArray *bytes = place->fact ? place->fact->bytes : NULL;
  DsBits address = flatten (access, index);
  DsBits offset = bytes ? ds_bits_sub (ds_access_get_address (access, index),
                                       ds_bits_zext (ds_machine_find_object (self, place->leaf),
                                                     access->address.width))
                        : address;
  if (bytes && !offset.term && offset.value < bytes->len)
    return ds_lane_of (get_constant_byte (self, bytes, (guint) offset.value));
  DsBits byte = ds_machine_guess (
      self, ds_key_mix_text (0, "constant"), 8, &address, 1,
      ds_machine_explain (self,
                          "it rests on the constant that t%u loads, which the input does not show",
                          access->member->node->id));
  for (guint i = 0; bytes && offset.term && bytes->len <= MAX_TABLE && i < bytes->len; i++)
    byte = ds_bits_ite (ds_bits_with (DS_BITS_EQ, offset, i), get_constant_byte (self, bytes, i),
                        byte);
  return ds_lane_of (byte);
}

static DsLane
read_under_writes (const DsMemoryView *self, DsBits address)
{
  DsMachine *machine = self->machine;
  DsLane byte = ds_lane_of (
      self->stranger
          ? ds_machine_guess (machine, self->key, 8, &address, 1,
                              ds_machine_blame (machine, self->stranger->node))
          : ds_machine_draw (machine, &(DsSymbol){ self->key, DS_SYMBOL_MEMORY, 8 }, &address, 1));
  if (machine->setup.loads_poison)
    byte.poison =
        ds_machine_draw (machine, &(DsSymbol){ ~self->key, DS_SYMBOL_POISON, 1 }, &address, 1);
  return byte;
}

DsLane
ds_memory_view_read (const DsMemoryView *self, const DsAccess *access, guint index)
{
  DsMachine *machine = self->machine;
  const DsAccessPlace *place = &access->member->place;
  /* A user may set the bytes of a constant that the input does not show. */
  gboolean is_users = machine->setup.inputs && !ds_inputs_let_calls_write (machine->setup.inputs);
  if (place->is_constant && (!is_users || (place->fact && place->fact->bytes)))
    return read_constant (machine, access, index);
  guint first = self->writes->len;
  while (first > 0
         && !ds_bits_is (ds_access_covers (self->writes->pdata[first - 1], access, index), 1))
    first--;
  DsLane byte = ds_lane_of (ds_bits_constant (8, 0));
  if (first > 0 && (!is_users || ((const DsAccess *) self->writes->pdata[first - 1])->bytes))
    first--;
  else
    byte = read_under_writes (self, flatten (access, index));
  for (guint i = first; i < self->writes->len && !ds_machine_is_full (machine); i++)
    byte = overwrite (machine, self->writes->pdata[i], access, index, byte);
  return byte;
}

static DsLane
get_scalar (DsMachine *self, const DsMember *member, guint index)
{
  return ds_machine_get_operand (self, member, index).lanes[0];
}

static guint
get_pointer_index (const DsNode *node)
{
  return ds_opcode_is (node->op, DS_TRAIT_SCATTERED) ? 3 : node->form->memory->is_store ? 2 : 1;
}

static DsLane
add_lanes (DsBitsOp op, DsLane pointer, DsLane offset)
{
  return (
      DsLane){ ds_bits_binary (op, pointer.bits, ds_bits_sext (offset.bits, pointer.bits.width)),
               ds_bits_or (pointer.poison, offset.poison) };
}

/* The pointer that an indexed access gives. */
static DsLane
move_pointer (DsMachine *self, const DsMember *member)
{
  DsIndexing indexing = member->node->form->memory->indexing;
  guint index = get_pointer_index (member->node);
  return add_lanes (indexing == DS_INDEXING_PRE_INC || indexing == DS_INDEXING_POST_INC
                        ? DS_BITS_ADD
                        : DS_BITS_SUB,
                    get_scalar (self, member, index), get_scalar (self, member, index + 1));
}

static DsLane
get_lane_address (DsMachine *self, const DsMember *member, guint lane, guint size)
{
  const DsNode *node = member->node;
  DsLane base = get_scalar (self, member, get_pointer_index (node));
  guint width = base.bits.width;
  if (!ds_opcode_is (node->op, DS_TRAIT_SCATTERED))
    return add_lanes (DS_BITS_ADD, base, ds_lane_of (ds_bits_constant (width, lane * size)));
  const char *mode = node->form->memory->mode;
  DsLane index =
      ds_lane_resize (&self->scope, ds_machine_get_operand (self, member, 4).lanes[lane], width,
                      mode && strstr (mode, "unsigned") ? DS_EXTENSION_ZERO : DS_EXTENSION_SIGN);
  index.bits = ds_bits_binary (DS_BITS_MUL, index.bits,
                               ds_bits_zext (get_scalar (self, member, 5).bits, width));
  return add_lanes (DS_BITS_ADD, base, index);
}

/* On x86 another address space is a segment. Elsewhere we do not know how two of them overlap. */
static DsBits
find_origin (DsMachine *self, const DsMember *member)
{
  const DsPremises *premises = ds_machine_get_premises (self);
  guint space = member->place.space;
  DsLane origin = ds_lane_of (ds_bits_constant (64, 0));
  if (space == premises->home_space)
    return origin.bits;
  if (!ds_premises_are_for (premises, "X86"))
    return ds_machine_guess (
        self, ds_key_mix (DS_SYMBOL_OBJECT, space), 64, NULL, 0,
        ds_machine_explain (self, "it rests on how the address spaces %u and %u overlap",
                            premises->home_space, space));
  g_autofree char *name = g_strdup_printf ("addrspace(%u)", space);
  ds_machine_draw_input (self, name, DS_SYMBOL_OBJECT, DS_NO_VALUE,
                         &(DsDatum){ DS_TYPE_I64, &origin });
  return origin.bits;
}

static DsAccess
make_access (DsMachine *self, const DsMember *member, DsLane address, DsLane happens, guint size)
{
  ds_scope_forbid (&self->scope,
                   ds_bits_or (happens.poison, ds_bits_and (happens.bits, address.poison)));
  return (DsAccess){ member, address.bits, find_origin (self, member), happens.bits, size };
}

static void
locate_lanes (DsMachine *self, const DsMember *member, DsOutcome *outcome)
{
  const DsNode *node = member->node;
  DsDatum mask = ds_machine_get_operand (
      self, member, ds_opcode_is (node->op, DS_TRAIT_SCATTERED) ? 2 : get_pointer_index (node) + 2);
  guint size = ds_type_lane_bits (ds_node_memory_type (node)) / 8;
  for (guint lane = 0; lane < outcome->n_accesses; lane++)
    {
      DsLane happens = ds_lane_to_mask (&self->scope, mask.lanes[lane], mask.type);
      outcome->accesses[lane] =
          make_access (self, member, get_lane_address (self, member, lane, size), happens, size);
    }
}

/* Its detail is "<0 to 16>", if it has one. */
static DsAccess
locate_kill (DsMachine *self, const DsMember *member)
{
  DsBits address = get_scalar (self, member, 1).bits;
  const char *detail = member->node->form->detail;
  char *rest = NULL;
  guint64 start = g_ascii_strtoull (detail + (detail[0] == '<'), &rest, 10);
  guint64 end =
      g_str_has_prefix (rest, " to ") ? g_ascii_strtoull (rest + strlen (" to "), NULL, 10) : 0;
  if (end <= start && member->place.fact)
    end = member->place.fact->size;
  return (DsAccess){ member, ds_bits_with (DS_BITS_ADD, address, start), find_origin (self, member),
                     ds_bits_truth (TRUE),
                     end > start ? (guint) MIN (end - start, WHOLE_OBJECT) : WHOLE_OBJECT };
}

const DsOutcome *
ds_machine_locate (DsMachine *self, const DsMember *member)
{
  const DsNode *node = member->node;
  const DsMemory *memory = node->form->memory;
  DsOutcome *outcome = ds_machine_get_outcome (self, member);
  if (outcome->accesses || member->part == DS_PART_BARRIER)
    return outcome;
  gboolean is_masked = memory && node->op != DS_OP_LOAD && node->op != DS_OP_STORE;
  outcome->n_accesses = is_masked ? ds_type_lanes (ds_node_memory_type (node)) : 1;
  outcome->accesses = ds_machine_allocate (self, outcome->n_accesses, sizeof (DsAccess));
  if (is_masked)
    locate_lanes (self, member, outcome);
  else if (!memory)
    outcome->accesses[0] = locate_kill (self, member);
  else
    {
      gboolean moves_first =
          memory->indexing == DS_INDEXING_PRE_INC || memory->indexing == DS_INDEXING_PRE_DEC;
      outcome->accesses[0] = make_access (
          self, member,
          moves_first ? move_pointer (self, member)
                      : get_scalar (self, member, get_pointer_index (node)),
          ds_lane_of (ds_bits_truth (TRUE)), ds_type_bytes (ds_node_memory_type (node)));
    }
  return outcome;
}

static DsLane
convert (DsMachine *self, DsLane lane, DsType from, DsType to, DsExtension extension)
{
  if (ds_type_is_float (from))
    ds_lane_convert_float (&self->scope, &lane, from, to);
  else
    lane = ds_lane_resize (&self->scope, lane, ds_type_lane_bits (to), extension);
  return lane;
}

/* Which bits of @access, such as the top four of an i12, hold no part of its value.
 * Returns: how many, all in the top of the byte @index. */
static guint
find_padding (const DsMachine *self, const DsAccess *access, guint *index)
{
  *index = ds_scope_is_big_endian (&self->scope) ? 0 : access->size - 1;
  return -ds_type_bits (ds_node_memory_type (access->member->node)) % 8;
}

/* LLVM takes it that an integer with padding was stored as such, and it pads with zeros. */
static DsBits
has_stray_padding (const DsMachine *self, const DsAccess *access)
{
  guint index;
  guint padding = find_padding (self, access, &index);
  DsBits byte = access->bytes[index].bits;
  if (padding == 0 || self->setup.choices != DS_SYMBOL_OLD_CHOICE || self->setup.chooses_zeros
      || !ds_machine_get_premises (self)->is_llvm
      || ds_type_is_vector (ds_node_memory_type (access->member->node)))
    return ds_bits_truth (FALSE);
  return ds_bits_is_nonzero (ds_bits_extract (byte, 8 - padding, padding));
}

/* @lanes are the result's lanes that @access gives. */
static void
read_lanes (DsMachine *self, const DsMemoryView *view, DsAccess *access, DsLane *lanes,
            guint n_lanes)
{
  const DsNode *node = access->member->node;
  DsType type = ds_node_memory_type (node);
  g_autofree char *range = ds_memory_name_range (node->form->memory);
  const DsBitsFact *fact =
      range ? ds_facts_find_bits (ds_machine_get_premises (self)->facts, range) : NULL;
  for (guint i = 0; i < access->size; i++)
    access->bytes[i] = ds_memory_view_read (view, access, i);
  ds_machine_regroup (self, access->bytes, access->size, lanes, n_lanes, ds_type_lane_bits (type));
  DsBits is_stray = has_stray_padding (self, access);
  for (guint lane = 0; lane < n_lanes; lane++)
    {
      /* Any choice of padding suits the old DAG, but it may not choose poison. */
      if (!ds_bits_depends_on (is_stray, DS_SYMBOL_OLD_CHOICE))
        lanes[lane].poison = ds_bits_or (lanes[lane].poison, is_stray);
      if (fact)
        lanes[lane].poison =
            ds_bits_or (lanes[lane].poison, ds_bits_break_fact (lanes[lane].bits, fact));
      lanes[lane] =
          convert (self, lanes[lane], type, ds_node_type (node), node->form->memory->extension);
    }
}

static void
write_lanes (DsMachine *self, DsAccess *access, const DsLane *lanes, guint n_lanes)
{
  const DsNode *node = access->member->node;
  g_autofree DsLane *narrow = g_new (DsLane, n_lanes);
  for (guint lane = 0; lane < n_lanes; lane++)
    narrow[lane] = convert (self, lanes[lane], ds_value_type (ds_node_stored_value (node)),
                            ds_node_memory_type (node), DS_EXTENSION_ZERO);
  ds_machine_regroup (self, narrow, n_lanes, access->bytes, access->size, 8);
  guint index;
  guint padding = find_padding (self, access, &index);
  if (padding > 0)
    access->bytes[index].bits = ds_bits_insert (access->bytes[index].bits, 8 - padding,
                                                ds_scope_choose (&self->scope, padding));
}

static void
run_read (DsMachine *self, const DsMember *member, DsOutcome *outcome)
{
  const DsNode *node = member->node;
  g_auto (DsMemoryView) view = ds_machine_view_memory (self, member);
  DsLane *lanes = outcome->results[0].lanes;
  if (node->op == DS_OP_LOAD)
    {
      read_lanes (self, &view, outcome->accesses, lanes, ds_type_lanes (ds_node_type (node)));
      return;
    }
  DsDatum others = ds_machine_get_operand (self, member, node->op == DS_OP_MASKED_LOAD ? 4 : 1);
  for (guint lane = 0; lane < outcome->n_accesses; lane++)
    {
      read_lanes (self, &view, &outcome->accesses[lane], &lanes[lane], 1);
      lanes[lane] = ds_lane_pick (outcome->accesses[lane].happens, lanes[lane], others.lanes[lane]);
    }
}

static void
run_write (DsMachine *self, const DsMember *member, DsOutcome *outcome)
{
  DsDatum value = ds_machine_get_operand (self, member, 1);
  guint each = ds_type_lanes (value.type) / outcome->n_accesses;
  for (guint i = 0; i < outcome->n_accesses; i++)
    write_lanes (self, &outcome->accesses[i], &value.lanes[i], each);
}

/* A volatile access shows where it goes, and what it writes. */
static void
show_accesses (DsMachine *self, const DsMember *member, DsOutcome *outcome)
{
  outcome->shown = ds_machine_allocate (self, outcome->n_accesses,
                                        (3 + outcome->accesses->size) * sizeof (DsLane));
  for (guint i = 0; i < outcome->n_accesses; i++)
    {
      const DsAccess *access = &outcome->accesses[i];
      outcome->shown[outcome->n_shown++] = ds_lane_of (access->address);
      outcome->shown[outcome->n_shown++] = ds_lane_of (access->origin);
      outcome->shown[outcome->n_shown++] = ds_lane_of (access->happens);
      for (guint k = 0; member->part == DS_PART_WRITE && k < access->size; k++)
        outcome->shown[outcome->n_shown++] = access->bytes[k];
    }
}

void
ds_machine_run_access (DsMachine *self, const DsMember *member)
{
  const DsForm *form = member->node->form;
  DsOutcome *outcome = ds_machine_get_outcome (self, member);
  ds_machine_locate (self, member);
  for (guint i = 0; form->memory && i < outcome->n_accesses; i++)
    outcome->accesses[i].bytes =
        ds_machine_allocate (self, outcome->accesses[i].size, sizeof (DsLane));
  if (member->part == DS_PART_READ)
    run_read (self, member, outcome);
  else if (member->part == DS_PART_WRITE)
    run_write (self, member, outcome);
  if (member->part == DS_PART_READ && self->setup.doubts)
    ds_machine_doubt_source (self, member, outcome->results);
  if (form->memory && form->memory->indexing)
    outcome->results[form->n_types - 2].lanes[0] = move_pointer (self, member);
  if (ds_member_is_volatile (member))
    show_accesses (self, member, outcome);
  for (guint i = 0; i < outcome->n_accesses; i++)
    {
      g_ptr_array_add (self->accesses, &outcome->accesses[i]);
      if (member->part != DS_PART_READ)
        g_ptr_array_add (self->writes, &outcome->accesses[i]);
    }
}

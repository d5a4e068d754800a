#include "core/check/run/execution.h"

#include <math.h>

/* A larger number is written in hexadecimal. */
#define LARGEST_DECIMAL 4095

struct _DsExecution
{
  GHashTable *values; /* From the key of a result to its Value. */
  GArray *inputs;
  GArray *memory;
  guint32 undefined;
};

typedef struct
{
  guint64 key; /* First, for g_int64_hash(). */
  DsType type;
  DsLaneValue lanes[];
} Value;

static guint64
key_of (guint32 id, guint result)
{
  return (guint64) result << 32 | id;
}

static void
keep_results (DsExecution *self, DsMachine *machine, const DsMember *member)
{
  const DsNode *node = member->node;
  const DsOutcome *outcome = ds_machine_get_outcome (machine, member);
  if (outcome->undefined && self->undefined == DS_NO_ID)
    self->undefined = node->id;
  for (guint i = 0; outcome->results && i < node->form->n_types; i++)
    {
      const DsDatum *datum = &outcome->results[i];
      guint n_lanes = ds_datum_lanes (datum->type);
      if (n_lanes == 0 || !ds_datum_supports (datum->type))
        continue;
      Value *value = g_malloc (sizeof *value + n_lanes * sizeof (DsLaneValue));
      *value = (Value){ key_of (node->id, i), datum->type };
      for (guint lane = 0; lane < n_lanes; lane++)
        value->lanes[lane] =
            (DsLaneValue){ datum->lanes[lane].bits.value, datum->lanes[lane].poison.value != 0 };
      g_hash_table_add (self->values, value);
    }
}

static int
compare_bytes (gconstpointer a, gconstpointer b)
{
  guint64 left = ((const DsByte *) a)->address;
  guint64 right = ((const DsByte *) b)->address;
  return (left > right) - (left < right);
}

static void
keep_access (DsExecution *self, DsMachine *machine, const DsAccess *access, GHashTable *positions)
{
  gboolean writes = access->member->part == DS_PART_WRITE;
  g_auto (DsMemoryView) view = ds_machine_view_memory (machine, access->member);
  for (guint i = 0; i < access->size; i++)
    {
      guint64 address = (guint64) ds_access_get_address (access, i).value;
      guint position = GPOINTER_TO_UINT (g_hash_table_lookup (positions, &address));
      if (position == 0)
        {
          guint8 initial = (guint8) ds_memory_view_read (&view, access, i).bits.value;
          g_array_append_vals (self->memory, &(DsByte){ address, initial, initial }, 1);
          position = self->memory->len;
          g_hash_table_insert (positions, g_memdup2 (&address, sizeof address),
                               GUINT_TO_POINTER (position));
        }
      DsByte *byte = &g_array_index (self->memory, DsByte, position - 1);
      byte->read |= !writes;
      byte->written |= writes;
      byte->final = writes ? (guint8) access->bytes[i].bits.value : byte->final;
      byte->poison = writes ? access->bytes[i].poison.value != 0 : byte->poison;
    }
}

DsExecution *
ds_execution_new (const DsMachineSetup *setup)
{
  DsExecution *self = g_new (DsExecution, 1);
  *self = (DsExecution){ g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL),
                         g_array_new (FALSE, FALSE, sizeof (DsInputValue)),
                         g_array_new (FALSE, FALSE, sizeof (DsByte)), DS_NO_ID };
  DsMachineSetup noting = *setup;
  noting.taken = self->inputs;
  g_autoptr (DsMachine) machine = ds_machine_run (&noting);
  for (guint i = 0; i < setup->roster->order->len; i++)
    keep_results (self, machine, setup->roster->order->pdata[i]);

  g_autoptr (GHashTable) positions =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  for (guint i = 0; i < machine->accesses->len; i++)
    {
      const DsAccess *access = machine->accesses->pdata[i];
      if (access->bytes && access->happens.value)
        keep_access (self, machine, access, positions);
    }
  g_array_sort (self->memory, compare_bytes);
  return self;
}

DsExecution *
ds_interpret (const DsDag *dag, const DsTraceInfo *info, const DsInputs *inputs)
{
  DsPremises premises = ds_premises_of (info);
  g_autoptr (DsRoster) roster = ds_roster_new (dag, &premises);
  g_autoptr (DsInputs) own = ds_inputs_copy (inputs);
  ds_roster_order (roster, roster->events->len);
  return ds_execution_new (
      &(DsMachineSetup){ .roster = roster, .inputs = own, .choices = DS_SYMBOL_CHOICE });
}

void
ds_execution_free (DsExecution *self)
{
  if (!self)
    return;
  g_hash_table_unref (self->values);
  g_array_unref (self->inputs);
  g_array_unref (self->memory);
  g_free (self);
}

static const Value *
find_value (const DsExecution *self, guint32 id, guint result)
{
  guint64 key = key_of (id, result);
  return g_hash_table_lookup (self->values, &key);
}

void
ds_execution_set_unspecified (DsExecution *self, DsValue value, guint lane, DsWord bits)
{
  Value *kept = (Value *) find_value (self, value.node->id, value.result);
  if (kept)
    kept->lanes[lane].unspecified = bits;
}

const DsLaneValue *
ds_execution_get_value (const DsExecution *self, guint32 id, guint result, guint *n_lanes)
{
  const Value *value = find_value (self, id, result);
  if (n_lanes)
    *n_lanes = value ? ds_datum_lanes (value->type) : 0;
  return value ? value->lanes : NULL;
}

char *
ds_execution_format_value (const DsExecution *self, guint32 id, guint result)
{
  const Value *value = find_value (self, id, result);
  return value && value->type != DS_TYPE_GLUE ? ds_lanes_format (value->lanes, value->type) : NULL;
}

const GArray *
ds_execution_get_inputs (const DsExecution *self)
{
  return self->inputs;
}

const GArray *
ds_execution_get_memory (const DsExecution *self)
{
  return self->memory;
}

guint32
ds_execution_get_undefined (const DsExecution *self)
{
  return self->undefined;
}

/* With the fewest digits that read back the same. */
static void
append_float (GString *out, DsWord bits, DsType type)
{
  double number = ds_float_to_double (bits, type);
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  for (int digits = 6; digits <= 17; digits++)
    {
      char format[8];
      g_snprintf (format, sizeof format, "%%.%dg", digits);
      g_ascii_formatd (text, sizeof text, format, number);
      if (isnan (number) || ds_float_from_double (g_ascii_strtod (text, NULL), type) == bits)
        break;
    }
  g_string_append (out, text);
  if (text[strspn (text, "-0123456789")] == '\0')
    g_string_append (out, ".0");
}

/* A digit that is unspecified even in part is a question mark. */
static void
append_partly (GString *out, DsLaneValue lane, guint width)
{
  guint digit = width <= 8 ? 1 : 4;
  g_string_append (out, digit == 1 ? "0b" : "0x");
  for (guint low = (width + digit - 1) / digit * digit; low > 0;)
    {
      low -= digit;
      g_string_append_c (out, lane.unspecified >> low & ds_word_mask (digit)
                                  ? '?'
                                  : "0123456789abcdef"[lane.bits >> low & ds_word_mask (digit)]);
    }
}

static void
append_lane (GString *out, DsLaneValue lane, DsType type)
{
  guint width = ds_datum_width (type);
  if (lane.poison)
    g_string_append (out, "poison");
  else if (lane.unspecified == ds_word_mask (width))
    g_string_append (out, "?");
  else if (lane.unspecified && !ds_type_is_float (type))
    append_partly (out, lane, width);
  else if (ds_float_has_meaning (type)
           && (width <= 64
               || ds_float_from_double (ds_float_to_double (lane.bits, type), type) == lane.bits))
    append_float (out, lane.bits, type);
  else if (width >= 8 && ds_word_signed (lane.bits, width) < 0
           && ds_word_signed (lane.bits, width) >= -LARGEST_DECIMAL && ds_type_is_integer (type))
    ds_word_append_signed (out, lane.bits, width);
  else if (lane.bits <= LARGEST_DECIMAL && !ds_type_is_float (type))
    ds_word_append_unsigned (out, lane.bits);
  else
    ds_word_append_hex (out, lane.bits);
}

char *
ds_lanes_format (const DsLaneValue *lanes, DsType type)
{
  gboolean is_vector = ds_type_is_vector (type);
  GString *out = g_string_new (is_vector ? "<" : "");
  for (guint lane = 0; lane < ds_type_lanes (type); lane++)
    {
      g_string_append (out, lane ? ", " : "");
      append_lane (out, lanes[lane], ds_type_element (type));
    }
  return g_string_free (g_string_append (out, is_vector ? ">" : ""), FALSE);
}

gboolean
ds_lane_parse (const char *text, DsType type, DsWord *bits)
{
  g_autofree char *word = g_strstrip (g_ascii_strdown (text, -1));
  if (!ds_float_has_meaning (type) || g_str_has_prefix (word, "0x"))
    return ds_datum_supports (type)
           && ds_word_parse (word, strlen (word), ds_datum_width (type), bits);
  char *end = NULL;
  double number = g_ascii_strtod (word, &end);
  if (end == word || *end)
    return FALSE;
  *bits = ds_float_from_double (number, ds_type_element (type));
  return TRUE;
}

#include "tests/native/random-ir.h"

#include <math.h>

#include "core/semantics/meaning.h"

#define REGION_SIZE 128
#define MAX_STEPS 3
#define PICK_FROM(dice, array) ((array)[g_rand_int_range (dice, 0, G_N_ELEMENTS (array))])

static const struct Template
{
  const char *family, *operand, *result, *body;
} templates[] = {
#define TEMPLATE(family, operand, result, body) { family, operand, result, body },
#include "tests/native/templates.def"
};

/* @in has a region for each. */
static const char *const elements[] = { "i8",  "i16", "i32", "i64", "i128",
                                        "f16", "f32", "f64", "f80", "f128" };

typedef struct
{
  GRand *dice;
  const RandomIrProfile *profile;
  GString *out;
  guint n_names;
  /* Of the step that is being written: */
  DsType type, other, real, resized, result;
  guint operands[3];
} Writer;

static guint
roll (GRand *dice, guint sides)
{
  return (guint) g_rand_int_range (dice, 0, (int) sides);
}

static DsType
parse_type (const char *name)
{
  return ds_type_parse (name, strlen (name));
}

static DsWord
make_up_integer (GRand *dice, guint width)
{
  DsWord random = 0;
  for (guint i = 0; i < 4; i++)
    random = random << 32 | g_rand_int (dice);
  const DsWord choices[] = {
    random,
    random,
    random,
    random % 4,
    random % 40,
    -(random % 4),
    ds_word_sign_bit (width),
    ds_word_sign_bit (width) - 1,
    ds_word_mask (roll (dice, width)),
    (DsWord) 1 << roll (dice, width),
    random % 256 << 8 * roll (dice, width / 8),
    ~(random % 256 << 8 * roll (dice, width / 8)),
  };
  return PICK_FROM (dice, choices) & ds_word_mask (width);
}

/* None is tiny: Neon on 32-bit Arm has no subnormal numbers. */
static double
make_up_number (GRand *dice)
{
  const double sizes[] = { 0,
                           1,
                           0.5,
                           2.5,
                           INFINITY,
                           NAN,
                           0x1p31,
                           0x1p63,
                           0x1.8p63,
                           40000,
                           roll (dice, 64) / 4.0,
                           g_rand_double_range (dice, 0.01, 300),
                           g_rand_double_range (dice, 0.01, 300) };
  return (roll (dice, 2) ? 1 : -1) * PICK_FROM (dice, sizes);
}

void
random_ir_make_input (GRand *dice, gboolean is_big_endian, guint8 *bytes)
{
  for (guint i = 0; i < RANDOM_IR_INPUT_SIZE;)
    {
      DsType type = parse_type (elements[i / REGION_SIZE]);
      guint size = ds_type_bits (type) == 80 ? 16 : ds_type_bytes (type);
      DsWord word = ds_type_is_float (type) ? ds_float_from_double (make_up_number (dice), type)
                                            : make_up_integer (dice, 8 * size);
      for (guint k = 0; k < size; k++)
        bytes[i++] = (guint8) (word >> 8 * (is_big_endian ? size - 1 - k : k));
    }
}

static void
append_type (GString *out, DsType type)
{
  guint width = ds_type_lane_bits (type);
  if (ds_type_is_vector (type))
    g_string_append_printf (out, "<%s%u x ", ds_type_is_scalable (type) ? "vscale x " : "",
                            ds_type_lanes (type));
  if (ds_type_is_integer (type))
    g_string_append_printf (out, "i%u", width);
  else
    g_string_append (out, width == 16   ? "half"
                          : width == 32 ? "float"
                          : width == 64 ? "double"
                          : width == 80 ? "x86_fp80"
                                        : "fp128");
  g_string_append (out, ds_type_is_vector (type) ? ">" : "");
}

/* A float constant is a number of quarters. */
static void
append_scalar (GString *out, DsType type, DsWord value)
{
  guint width = ds_type_lane_bits (type);
  double number = (double) (DsSignedWord) value / 4;
  DsWord bits = ds_type_is_float (type) ? ds_float_from_double (number, ds_type_element (type)) : 0;
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (ds_type_is_integer (type))
    ds_word_append_signed (out, value & ds_word_mask (width), width);
  else if (width == 80)
    g_string_append_printf (out, "0xK%04X%016" G_GINT64_MODIFIER "X", (guint) (bits >> 64),
                            (guint64) bits);
  else if (width == 128)
    g_string_append_printf (out, "0xL%016" G_GINT64_MODIFIER "X%016" G_GINT64_MODIFIER "X",
                            (guint64) bits, (guint64) (bits >> 64));
  else
    g_string_append (out, g_ascii_formatd (text, sizeof text, "%.2f", number));
}

static void
append_splat (GString *out, DsType type, DsWord value)
{
  if (ds_type_is_vector (type))
    {
      g_string_append (out, "splat (");
      append_type (out, ds_type_element (type));
      g_string_append_c (out, ' ');
    }
  append_scalar (out, type, value);
  g_string_append (out, ds_type_is_vector (type) ? ")" : "");
}

static DsWord
make_up_constant (const Writer *self, gboolean is_amount)
{
  guint width = ds_type_lane_bits (self->type);
  if (is_amount)
    return roll (self->dice, width);
  return ds_type_is_float (self->type) ? (DsWord) roll (self->dice, 41) - 20
                                       : make_up_integer (self->dice, width);
}

static void
append_constant (const Writer *self, gboolean is_amount)
{
  if (!ds_type_is_vector (self->type) || ds_type_is_scalable (self->type) || roll (self->dice, 3))
    {
      append_splat (self->out, self->type, make_up_constant (self, is_amount));
      return;
    }
  for (guint i = 0; i < ds_type_lanes (self->type); i++)
    {
      g_string_append (self->out, i ? ", " : "<");
      append_type (self->out, ds_type_element (self->type));
      g_string_append_c (self->out, ' ');
      append_scalar (self->out, self->type, make_up_constant (self, is_amount));
    }
  g_string_append_c (self->out, '>');
}

/* Most masks have the kind of order for which processors have an instruction. */
static void
append_shuffle_mask (const Writer *self)
{
  guint n = ds_type_lanes (self->type);
  guint style = roll (self->dice, 11);
  guint start = roll (self->dice, 2 * n);
  guint group = MAX (MIN (n, 128 / ds_type_lane_bits (self->type)), 2);
  g_string_append_printf (self->out, "<%u x i32> ", n);
  for (guint i = 0; i < n; i++)
    {
      const guint lanes[] = {
        roll (self->dice, 2 * n),
        start,
        start + i,
        2 * i + start % 2,
        i % 2 * n + start % 2 * n / 2 + i / 2,
        i % 2 * n + (i & ~1U) + start % 2,
        i ^ (start % n),
        i + n * roll (self->dice, 2),
        i % 2 * n + i - i % group + i % group / 2,
        (i & ~1U) + start % 2,
        i ? i : n,
      };
      g_string_append_printf (self->out, "%si32 %u", i ? ", " : "<", lanes[style] % (2 * n));
    }
  g_string_append_c (self->out, '>');
}

static const char *
name_cast (GRand *dice, DsType from, DsType to)
{
  if (from == to)
    return "bitcast";
  if (ds_type_is_float (from))
    return ds_type_bits (to) < ds_type_bits (from) ? "fptrunc" : "fpext";
  return ds_type_bits (to) < ds_type_bits (from) ? "trunc" : roll (dice, 2) ? "zext" : "sext";
}

/* Returns: the type that @letter stands for, or DS_TYPE_NONE. */
static DsType
find_type (const Writer *self, char letter)
{
  switch (letter)
    {
    case 'T':
      return self->type;
    case 'E':
      return ds_type_element (self->type);
    case 'B':
      return ds_type_with_element (self->type, DS_TYPE_I1);
    case 'W':
      return ds_type_with_element (self->type,
                                   ds_type_integer (2 * ds_type_lane_bits (self->type)));
    case 'U':
      return self->other;
    case 'F':
      return self->real;
    case 'V':
      return self->resized;
    case 'R':
      return self->result;
    default:
      return DS_TYPE_NONE;
    }
}

static void
append_variable (const Writer *self, char letter)
{
  static const char *const on_integers[] = { "eq",  "ne",  "ult", "ule", "ugt",
                                             "uge", "slt", "sle", "sgt", "sge" };
  static const char *const on_floats[] = { "oeq", "one", "olt", "ole", "ogt", "oge", "ord",
                                           "uno", "ueq", "une", "ult", "ule", "ugt", "uge" };
  GString *out = self->out;
  guint width = ds_type_lane_bits (self->type);
  if (find_type (self, letter))
    append_type (out, find_type (self, letter));
  else if (strchr ("abc", letter))
    g_string_append_printf (out, "%%v%ur", self->operands[letter - 'a']);
  else if (letter == 'k' || letter == 's')
    append_constant (self, letter == 's');
  else if (letter == 'm' || letter == 'w')
    append_splat (out, find_type (self, letter == 'm' ? 'T' : 'W'), width - (letter == 'm'));
  else if (letter == 'p' || letter == 'q')
    g_string_append (out, letter == 'p' ? PICK_FROM (self->dice, on_integers)
                                        : PICK_FROM (self->dice, on_floats));
  else if (letter == 'x' || letter == 'z')
    g_string_append (out,
                     name_cast (self->dice, self->type, letter == 'x' ? self->other : self->real));
  else if (letter == 'y')
    g_string_append (out, name_cast (self->dice, self->other, self->type));
  else if (letter == 'i')
    g_string_append_printf (out, "%u", roll (self->dice, ds_type_lanes (self->type)));
  else if (letter == 'h')
    append_shuffle_mask (self);
  else
    {
      append_type (out, ds_type_with_element (self->type, DS_TYPE_I32));
      g_string_append (out, " zeroinitializer");
    }
}

/* Returns: the number of its names. */
static guint
write_body (Writer *self, const char *body)
{
  guint name = self->n_names++;
  g_string_append (self->out, "  ");
  for (const char *at = body; *at; at++)
    if (g_str_has_prefix (at, "$("))
      {
        char *end = NULL;
        gint64 number = g_ascii_strtoll (at + 2, &end, 10);
        append_splat (self->out, self->type,
                      (DsWord) number * (ds_type_is_float (self->type) ? 4 : 1));
        at = end;
      }
    else if (*at == '$')
      append_variable (self, *++at);
    else if (g_str_has_prefix (at, "%_"))
      g_string_append_printf (self->out, "%cv%u", *at++, name);
    else if (*at == ';')
      g_string_append (self->out, "\n ");
    else
      g_string_append_c (self->out, *at);
  g_string_append_c (self->out, '\n');
  return name;
}

static guint
write_load (Writer *self)
{
  guint region = 0;
  while (parse_type (elements[region]) != ds_type_element (self->type))
    region++;
  g_autofree char *body =
      g_strdup_printf ("%%_r = load $T, ptr getelementptr (i8, ptr @in, i32 %u), align 16",
                       region * REGION_SIZE + 16 * roll (self->dice, 5));
  return write_body (self, body);
}

static DsType
pick_element (const Writer *self, gboolean is_float, gboolean is_lane)
{
  for (;;)
    {
      const char *name = PICK_FROM (self->dice, elements);
      DsType type = parse_type (name);
      if (ds_type_is_float (type) == is_float && (!is_float || strstr (self->profile->floats, name))
          && (!is_lane || ds_type_bits (type) <= 64))
        return type;
    }
}

static DsType
pick_type (const Writer *self, const char *class)
{
  const RandomIrProfile *profile = self->profile;
  gboolean is_fixed = strcmp (class, "vector") == 0;
  gboolean is_vector = is_fixed || strcmp (class, "ints") == 0
                       || (strcmp (class, "scalar") != 0 && profile->vector_bits
                           && roll (self->dice, profile->is_scalable ? 8 : 2));
  if (parse_type (class))
    return parse_type (class);
  DsType element = pick_element (
      self, is_fixed ? roll (self->dice, 3) == 0 : strcmp (class, "float") == 0, is_vector);
  guint bits = MAX (profile->vector_bits, 128) >> (roll (self->dice, 3) == 0);
  DsType vector = ds_type_vector (element, MAX (bits / ds_type_bits (element), 2));
  return !is_vector                          ? element
         : profile->is_scalable && !is_fixed ? vector | DS_TYPE_SCALABLE
                                             : vector;
}

static gboolean
suits (const struct Template *template, DsType type)
{
  const char *class = template->operand;
  if (strstr (template->body, "$W")
      && ds_type_lane_bits (type) > (ds_type_is_vector (type) ? 32 : 64))
    return FALSE;
  if (strcmp (class, "vector") == 0)
    return ds_type_is_vector (type) && !ds_type_is_scalable (type);
  if (strcmp (class, "float") == 0)
    return ds_type_is_float (type);
  if (strcmp (class, "int") == 0
      || strcmp (class, ds_type_is_vector (type) ? "ints" : "scalar") == 0)
    return ds_type_is_integer (type);
  return parse_type (class) == type;
}

/* @type is that of the value so far, or DS_TYPE_NONE at the start. */
static const struct Template *
pick_template (Writer *self, DsType type)
{
  for (;;)
    {
      const struct Template *template = &PICK_FROM (self->dice, templates);
      self->type = type ? type : pick_type (self, template->operand);
      if (strstr (self->profile->family, template->family) && suits (template, self->type)
          && (self->profile->vector_bits || !ds_type_is_vector (self->type)))
        return template;
    }
}

/* Returns: the number of the step's names. */
static guint
write_step (Writer *self, DsType type, guint value)
{
  const struct Template *template = pick_template (self, type);
  gboolean is_vector = ds_type_is_vector (self->type);
  DsType lane = pick_element (self, FALSE, TRUE);
  self->other = ds_type_with_element (self->type, pick_element (self, FALSE, is_vector));
  self->real = ds_type_with_element (self->type, pick_element (self, TRUE, is_vector));
  self->resized = ds_type_vector (lane, ds_type_bits (self->type) / ds_type_bits (lane));
  self->resized = self->resized ? self->resized | (self->type & DS_TYPE_SCALABLE) : self->type;
  self->result =
      template->result[1] ? parse_type (template->result) : find_type (self, *template->result);
  for (guint i = 0; i < G_N_ELEMENTS (self->operands); i++)
    self->operands[i] = type && i == 0 ? value : write_load (self);
  return write_body (self, template->body);
}

static void
write_branch (Writer *self)
{
  static const char *const tests[] = {
    "%_r = icmp $p $T $a, $b",   "%_r = icmp $p $T $a, $(0)",
    "%_r = icmp $p $T $a, $k",   "%_x = and $T $a, $(16); %_r = icmp $p $T %_x, $(0)",
    "%_r = icmp ne $T $a, $(0)",
  };
  self->operands[1] = write_load (self);
  guint truth = write_body (self, ds_type_is_float (self->type) ? "%_r = fcmp $q $T $a, $b"
                                                                : PICK_FROM (self->dice, tests));
  g_string_append_printf (
      self->out,
      "  br i1 %%v%ur, label %%yes, label %%no\n"
      "yes:\n  store volatile i8 1, ptr getelementptr (i8, ptr @out, i32 %u)\n  ret void\n"
      "no:\n  store volatile i16 0, ptr getelementptr (i8, ptr @out, i32 %u)\n",
      truth, RANDOM_IR_TAKEN, RANDOM_IR_TAKEN);
}

/* Twice the size must fit, as a scalable vector is that long here. */
static gboolean
is_small (DsType type)
{
  return ds_type_bytes (type) <= (ds_type_is_scalable (type) ? 32 : 64);
}

char *
random_ir_make_function (GRand *dice, const RandomIrProfile *profile, const char *name,
                         DsType *result)
{
  Writer self = { dice, profile, g_string_new (NULL) };
  guint value = 0;
  do
    {
      g_string_printf (self.out, "define void @%s() #0 {\nentry:\n", name);
      self.result = DS_TYPE_NONE;
      for (guint n = 1 + roll (dice, MAX_STEPS); n > 0 && is_small (self.result); n--)
        value = write_step (&self, self.result, value);
    }
  while (!is_small (self.result));
  self.type = *result = self.result;
  self.operands[0] = value;
  write_body (&self, "store $T $a, ptr @out, align 16");
  if (!ds_type_is_vector (self.type) && roll (dice, 3) == 0)
    write_branch (&self);
  return g_string_free (g_string_append (self.out, "  ret void\n}\n"), FALSE);
}

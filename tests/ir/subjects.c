#include "subjects.h"

#include <string.h>

SUBJECT (arithmetic) { return (a + b) * 9 - (a ^ ~b) + (-a & (b | 0xff00)) - (a - b) * (b + 7); }

SUBJECT (narrow_arithmetic)
{
  int8_t x = (int8_t) a;
  uint16_t y = (uint16_t) b;
  return (uint64_t) (x * y) + (uint8_t) (x + y) + (uint64_t) (int16_t) (y >> 3 | y << 13);
}

SUBJECT (division)
{
  int32_t divisor = (int32_t) (b & 0xffff) + 1;
  return a / (b | 1) + a % (b | 2) + (uint64_t) ((int32_t) a / divisor)
         + (uint64_t) ((int32_t) a % divisor);
}

SUBJECT (division_by_constants)
{
  int32_t x = (int32_t) a;
  return a / 7 + b % 10 + (uint32_t) b / 14 + (uint64_t) (x / 8) + (uint64_t) (x % 16)
         + (uint64_t) (x / -3) + (uint64_t) ((int64_t) b / 1000);
}

SUBJECT (shifts)
{
  uint32_t x = (uint32_t) a;
  return (a << (b & 63)) ^ (uint64_t) ((int64_t) a >> (b >> 58)) ^ (x << (b & 31) | x >> (-b & 31))
         ^ (a >> 5 << 9 >> 2);
}

SUBJECT (comparisons)
{
  return (a < b) + 2 * ((int64_t) a <= (int64_t) b) + 4 * ((uint8_t) a == (uint8_t) b)
         + 8 * ((int8_t) a > 5) + 16 * !(a & 4) + 32 * (a - 10 >= 20);
}

SUBJECT (choices)
{
  int64_t x = (int64_t) a;
  int64_t y = (int64_t) b;
  uint64_t least = a < b ? a : b;
  int64_t most = x < y ? y : x;
  return least + (uint64_t) most * 3 + (x < 0 ? -a : a) + (b & 1 ? 12 : 4);
}

SUBJECT (bit_counts)
{
  return __builtin_bswap64 (a) + __builtin_popcountll (b) + __builtin_clzll (a | 1)
         + __builtin_ctz ((uint32_t) b | 1U << 31) + __builtin_bswap16 ((uint16_t) b);
}

SUBJECT (overflows)
{
  uint64_t sum = 0;
  int32_t product = 0;
  unsigned carry = __builtin_add_overflow (a, b, &sum);
  unsigned lost = __builtin_mul_overflow ((int32_t) a, (int32_t) b, &product);
  return sum + (uint32_t) product + (carry | lost << 1);
}

SUBJECT (wide_product)
{
  return (uint64_t) ((unsigned __int128) a * b >> 64)
         ^ (uint64_t) ((__int128) (int64_t) a * (int64_t) b >> 70);
}

SUBJECT (floats)
{
  double x = (int32_t) a;
  float y = (float) (uint16_t) b;
  double quotient = -x / (y + 0.5F);
  return (uint64_t) (int64_t) (quotient * 4) + (quotient < x) + (uint32_t) (y * 3);
}

SUBJECT (joined_bytes)
{
  uint32_t little = p[0] | p[1] << 8 | p[2] << 16 | (uint32_t) p[3] << 24;
  uint32_t big = (uint32_t) p[8] << 24 | p[9] << 16 | p[10] << 8 | p[11];
  return (uint64_t) little << 32 ^ big ^ (uint64_t) (int8_t) p[a & 31];
}

SUBJECT (scattered_bytes)
{
  p[0] = (uint8_t) a;
  p[1] = (uint8_t) (a >> 8);
  p[2] = (uint8_t) (a >> 16);
  p[3] = (uint8_t) (a >> 24);
  p[9] = (uint8_t) b;
  p[8] = (uint8_t) (b >> 8);
  p[16] = 1;
  p[17] = 2;
  p[18] = p[40];
  p[19] = p[41];
  return 0;
}

SUBJECT (aliasing)
{
  p[1] = 5;
  p[a & 3] += p[b & 3];
  uint8_t seen = p[1];
  p[b >> 62] = (uint8_t) a;
  p[1] ^= 0x10;
  return seen + p[2];
}

SUBJECT (local_array)
{
  uint16_t local[4] = { 1, (uint16_t) a, 3, (uint16_t) b };
  local[a & 3] += 100;
  return local[b & 3];
}

SUBJECT (copies)
{
  memmove (p + 1, p, 7);
  memset (p + 16, (int) a, 6);
  memcpy (p + 32, p + 14, 5);
  return p[33];
}

typedef struct __attribute__ ((may_alias))
{
  int8_t tag;
  uint16_t counts[3];
  uint64_t total;
} Record;

SUBJECT (fields)
{
  Record *record = (Record *) p + (a & 3);
  record->total |= 0xff0000;
  record->counts[b & 1] = (uint16_t) (record->total >> 32);
  return (uint64_t) record->tag + (record->counts[2] & 0xff);
}

typedef struct __attribute__ ((may_alias))
{
  unsigned low : 3;
  int middle : 13;
  unsigned high : 16;
} Packed;

SUBJECT (bit_fields)
{
  Packed *packed = (Packed *) p;
  packed->low = a & 7;
  packed->high += b & 0xff;
  return (uint64_t) packed->middle;
}

typedef uint32_t Lanes __attribute__ ((vector_size (16), may_alias));

SUBJECT (lanes)
{
  Lanes *vectors = (Lanes *) p;
  Lanes sum = vectors[0] * 3 + (uint32_t) a;
  sum[2] = (uint32_t) b;
  vectors[2] = __builtin_shufflevector (sum, vectors[1], 3, 4, 0, 6) ^ (Lanes) (sum > vectors[1]);
  return sum[1];
}

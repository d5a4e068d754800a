/* Small functions of the kinds that the combiner is for. The benchmark compiles this with clang. */
// clang-format off
typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned u32;
typedef unsigned long long u64;
typedef long long i64;
struct flags { u32 low : 3, middle : 8, high : 13; int sign : 8; };
struct point { int x, y; short z, w; };

u32 read_little (const u8 *p) { return p[0] | p[1] << 8 | p[2] << 16 | (u32) p[3] << 24; }
u32 read_big (const u8 *p) { return (u32) p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3]; }
u16 read_half (const u8 *p) { return p[0] << 8 | p[1]; }
void write_little (u8 *p, u32 x) { p[0] = x; p[1] = x >> 8; p[2] = x >> 16; p[3] = x >> 24; }
void write_big (u8 *p, u32 x) { p[0] = x >> 24; p[1] = x >> 16; p[2] = x >> 8; p[3] = x; }
void write_tag (char *p) { p[0] = 'R'; p[1] = 'I'; p[2] = 'F'; p[3] = 'F'; }
void clear_point (struct point *p) { p->x = 0; p->y = 0; p->z = 1; p->w = 2; }
void copy_fields (struct point *to, const struct point *from) { short z = from->z, w = from->w; to->z = z; to->w = w; }
u32 third_byte (const u32 *p) { return *p >> 16 & 0xff; }
int top_half (const int *p) { return *p >> 16; }
i64 widen (const short *p, int i) { return p[i] + p[i + 1]; }
void set_bit (u32 *p) { *p |= 0x10000; }
void clear_bit (u64 *p) { *p &= ~0x400ULL; }
u32 get_middle (const struct flags *f) { return f->middle; }
int get_sign (const struct flags *f) { return f->sign; }
void set_high (struct flags *f, u32 x) { f->high = x; }
int is_low (const struct flags *f) { return f->low == 5; }
int pick (int c, const int *a, const int *b) { int x = *a, y = *b; return c ? x : y; }
int step (const int **cursor) { const int *p = *cursor + 1; *cursor = p; return *p; }

u32 by_seven (u32 x) { return x / 7; }
u32 last_digit (u32 x) { return x % 10; }
int by_three (int x) { return x / 3; }
int by_eight (int x) { return x / 8; }
int left_by_hundred (int x) { return x % 100; }
u64 by_thousand (u64 x) { return x / 1000; }
int is_multiple (u32 x) { return x % 6 == 0; }
int both (int x, int y) { return x / y + x % y; }
long distance (const struct point *a, const struct point *b) { return a - b; }
int times_seventeen (int x) { return x * 17; }
int scaled (int x, int y) { return (x + 3) * 12 + y; }
u32 high_product (u32 a, u32 b) { return (u64) a * b >> 32; }

u32 rotate (u32 x, u32 n) { return x << (n & 31) | x >> (-n & 31); }
u16 swap_bytes (u16 x) { return x << 8 | x >> 8; }
u32 swap_in_halves (u32 x) { return (x & 0x00ff00ff) << 8 | (x >> 8 & 0x00ff00ff); }
u32 funnel (u32 a, u32 b) { return a << 11 | b >> 21; }
u32 merge (u32 a, u32 b, u32 mask) { return (a & mask) | (b & ~mask); }
u32 without (u32 a, u32 b, u32 c) { return a & (~b | c); }
u32 align_down (u32 x, u32 n) { return x & (~0U << n); }
int has_all (u32 x, u32 mask) { return (x & mask) == mask; }
int test_bit (u32 x, u32 n) { return (x & 1U << n) != 0; }
int field (int x) { return x << 12 >> 20; }
u32 lowest (u32 x) { return x ? __builtin_ctz (x) : 32; }
u32 population (u8 x) { return __builtin_popcount (x); }

int magnitude (int x) { return x < 0 ? -x : x; }
int at_least_zero (int x) { return x < 0 ? 0 : x; }
u8 clamp (int x) { return x > 255 ? 255 : x < 0 ? 0 : x; }
u32 floor_at_zero (u32 a, u32 b) { return a > b ? a - b : 0; }
int direction (int a, int b) { return a < b ? -1 : 1; }
int flag (int a, int b) { return a == b ? 16 : 0; }
int is_letter (char c) { return (c >= 'a' && c <= 'z') || c == '_'; }
int is_either (int x) { return x == 8 || x == 12; }
int fits_byte (int x) { return x == (signed char) x; }
int overflows (u32 a, u32 b) { return __builtin_add_overflow (a, b, &a); }
u32 average (u32 a, u32 b) { return (a & b) + ((a ^ b) >> 1); }

float affine (float a, float x, float b) { return a * x + b; }
double cross (double a, double b, double c, double d) { return a * d - b * c; }
float halve (float x) { return x / 2 - -x; }
double from_answer (int a, int b) { return a < b; }
u32 bits_of_negation (float x) { x = -x; u32 u; __builtin_memcpy (&u, &x, 4); return u; }
void store_one (float *p) { *p = 1; }
double widen_float (const float *p) { return *p; }

#pragma clang fp contract(fast)
double fused (double a, double b, double c) { double p = a * b; return p + c; }
double fused_minus (double a, double b, double c) { double p = a * b; return p - c; }
float minus_fused (float a, float b, float c) { float p = a * b; return c - p; }
#pragma clang fp contract(on)

int sum (const int *p, int n) { int s = 0; for (int i = 0; i < n; i++) s += p[i]; return s; }
void brighten (u8 *p, int n) { for (int i = 0; i < n; i++) p[i] = p[i] > 245 ? 255 : p[i] + 10; }
void scale (float *restrict y, const float *x, float a, int n) { for (int i = 0; i < n; i++) y[i] += a * x[i]; }
void expand (int *restrict to, const short *from, int n) { for (int i = 0; i < n; i++) to[i] = from[i] * 4; }
u32 hash (const char *s) { u32 h = 5381; while (*s) h = h * 33 ^ (u8) *s++; return h; }

/* Edit this file, and its DAGs follow. */

void
write_le32 (unsigned char *p, unsigned value)
{
  p[0] = value;
  p[1] = value >> 8;
  p[2] = value >> 16;
  p[3] = value >> 24;
}

unsigned
read_be32 (const unsigned char *p)
{
  return (unsigned) p[0] << 24 | p[1] << 16 | p[2] << 8 | p[3];
}

unsigned
last_digit (unsigned n)
{
  return n % 10;
}

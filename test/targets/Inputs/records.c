void scaleRecords(float *restrict to, const float *from, long count) {
  for (long i = 0; i < count; i++)
    for (int field = 0; field < 5; field++)
      to[5 * i + field] = from[5 * i + field] * (float)(field + 2);
}

#include "support/buffer.h"

#include "support/thread.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

void buffer_grow(Buffer *buffer, size_t more) {
  if (more > SIZE_MAX / 4) out_of_memory();
  buffer->capacity = 2 * buffer->size + more + 256;
  buffer->data = cn_realloc(buffer->data, buffer->capacity);
}

// The eight digits of a number below 10^8, a byte each, the first in the lowest. Each step halves
// all groups of digits at once, and divides by multiplying.
static uint64_t eight_digits(uint64_t value) {
  uint64_t fours = value / 10000 | value % 10000 << 32;
  uint64_t high = (fours * 10486 >> 20) & 0x7F0000007F;
  uint64_t twos = high | (fours - 100 * high) << 16;
  high = (twos * 103 >> 10) & 0x000F000F000F000F;
  return high | (twos - 10 * high) << 8;
}

static inline void add_digits(Buffer *buffer, uint64_t digits, int skipped) {
  digits = (digits | 0x3030303030303030) >> 8 * skipped;
  memcpy(buffer_reserve(buffer, sizeof digits), &digits, sizeof digits);
  buffer->size += sizeof digits - (size_t)skipped;
}

void buffer_add_unsigned(Buffer *buffer, uint64_t value) {
  enum { GROUP = 100'000'000 };
  if (value < 100) {
    add_digits(buffer, (value / 10 | value % 10 << 8) << 48, value < 10 ? 7 : 6);
  } else if (value < GROUP) {
    uint64_t digits = eight_digits(value);
    add_digits(buffer, digits, __builtin_ctzll(digits) / 8);
  } else {
    buffer_add_unsigned(buffer, value / GROUP);
    add_digits(buffer, eight_digits(value % GROUP), 0);
  }
}

void buffer_add_signed(Buffer *buffer, int64_t value) {
  if (value < 0) buffer_add_char(buffer, '-');
  buffer_add_unsigned(buffer, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void buffer_format(Buffer *buffer, const char *format, ...) {
  CnScratchMark mark = cn_scratch_mark();
  va_list arguments;
  va_start(arguments, format);
  buffer_add(buffer, cn_str(format_list(format, arguments)));
  va_end(arguments);
  cn_scratch_rewind(mark);
}

const char *buffer_finish(Buffer *buffer) {
  CnStr text = scratch_copy(buffer_text(buffer));
  free(buffer->data);
  *buffer = (Buffer){};
  return text.data;
}

bool buffer_read(Buffer *buffer, int file) {
  for (;;) {
    char *to = buffer_reserve(buffer, 1 << 16);
    ssize_t count = read(file, to, buffer->capacity - buffer->size - 1);
    if (count == 0) return true;
    if (count > 0) buffer->size += (size_t)count;
    if (count < 0 && errno != EINTR) return false;
  }
}

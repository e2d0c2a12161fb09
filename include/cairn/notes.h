// A word in each value and block, for a writer that would otherwise keep a table of all of them.
// It starts as garbage, and holds until the IR is converted, printed or written, also by a
// diagnostic.
#ifndef CAIRN_NOTES_H
#define CAIRN_NOTES_H

#include "cairn/ir.h"

static inline uint64_t cn_value_note(CnValue value) { return CN_VALUE_DATA(value)->printed_name; }

static inline void cn_value_set_note(CnValue value, uint64_t note) {
  CN_VALUE_DATA(value)->printed_name = note;
}

// It is kept inverted, so that it is not taken for the number of a traversal.
static inline uint32_t cn_block_note(CnBlock block) {
  return (uint32_t)~CN_BLOCK_DATA(block)->visit;
}

static inline void cn_block_set_note(CnBlock block, uint32_t note) {
  CN_BLOCK_DATA(block)->visit = ~(uint64_t)note;
}

#endif

// A word in each value and block, for a writer that would otherwise keep a table of all of them.
// It starts as garbage, and holds until the IR is printed or written, also by a diagnostic.
#ifndef CAIRN_NOTES_H
#define CAIRN_NOTES_H

#include "cairn/ir.h"

static inline uint64_t cn_value_note(CnValue value) { return CN_VALUE_DATA(value)->printed_name; }

static inline void cn_value_set_note(CnValue value, uint64_t note) {
  CN_VALUE_DATA(value)->printed_name = note;
}

static inline int cn_block_note(CnBlock block) { return CN_BLOCK_DATA(block)->printed_number; }

static inline void cn_block_set_note(CnBlock block, int note) {
  CN_BLOCK_DATA(block)->printed_number = note;
}

#endif

// The kind, attributes and types of an op as a few words. Most ops share them with one that came
// just before, so the verifier and the printer remember their work by them.
#ifndef CAIRN_IR_SIGNATURE_H
#define CAIRN_IR_SIGNATURE_H

#include "ir/storage.h"

// Returns how many words it wrote; 0 if the op has too many parts.
static inline int op_signature(const CnOpData *op, Signature *out, uint64_t *hash) {
  int attr_count = op->info->attr_count, count = 0;
  if (attr_count + op->operand_count + op->result_count > SIGNATURE_WORDS - 3 ||
      (op->region_count | op->successor_count) > UINT16_MAX)
    return 0;
  uintptr_t *words = out->words, sum = (uintptr_t)op->info + op->discardable.bits;
  words[count++] = (uintptr_t)op->info;
  words[count++] = (uint64_t)op->operand_count << 48 | (uint64_t)op->result_count << 32 |
                   (uint64_t)op->region_count << 16 | (uint64_t)op->successor_count;
  words[count++] = op->discardable.bits;
  for (int i = 0; i < attr_count; i++) sum = sum * 5 + (words[count++] = op->attrs[i].bits);
  for (int i = 0; i < op->operand_count; i++)
    sum = sum * 5 + (words[count++] = operand_data(op, i)->type.bits);
  for (int i = 0; i < op->result_count; i++)
    sum = sum * 5 + (words[count++] = cn_result_data(op, i)->type.bits);
  *hash = cn_hash_mix(sum, 0);
  return count;
}

static inline bool same_signature(const Signature *a, const Signature *b, int count) {
  uintptr_t differences = 0;
  for (int i = 0; i < count; i++) differences |= a->words[i] ^ b->words[i];
  return !differences;
}

#endif

// Systems of linear constraints over the integers, in scratch memory.
#ifndef CAIRN_CONSTRAINTS_H
#define CAIRN_CONSTRAINTS_H

#include "cairn/affine_maps.h"

// `form == 0`, or `form >= 0`.
typedef struct {
  CnLinear form;
  bool is_equality;
} CnRelation;

// Start from {}. Where a number overflows, the system `is_vague`: it may have any solution. So may
// one of more than 256 variables.
typedef struct {
  int variable_count;
  bool is_vague;
  CN_LIST(CnRelation) rows;
} CnSystem;
typedef CN_LIST(CnLinear) CnLinears;

// A new variable, which nothing constrains yet.
CnLinear cn_system_variable(CnSystem *system);
static inline CnLinear cn_linear_constant(int64_t value) { return (CnLinear){.constant = value}; }
// a + factor * b
CnLinear cn_system_sum(CnSystem *system, CnLinear a, int64_t factor, CnLinear b);
// The results of `map` for `inputs`. A quotient gets a variable of its own, and so does what is not
// affine, which may then have any value.
CnLinears cn_system_apply(CnSystem *system, CnAffineMap map, CnLinears inputs);

// These add the constraints a == b, and a + gap <= b.
void cn_system_equate(CnSystem *system, CnLinear a, CnLinear b);
void cn_system_order(CnSystem *system, CnLinear a, int64_t gap, CnLinear b);

// False only if it is proved that no integers satisfy it. The answer is exact unless the system is
// vague, or takes more than a fixed amount of work.
bool cn_system_may_hold(const CnSystem *system);
// The same with the constraint a + gap <= b added.
bool cn_system_may_order(CnSystem system, CnLinear a, int64_t gap, CnLinear b);

#endif

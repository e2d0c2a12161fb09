// Prints an op with the signature of an earlier one by copying that one's text around its own
// names.
#include "ir/signature.h"
#include "text/printer.h"

#include <stdlib.h>

enum { STENCIL_COUNT = 512, OPS_BEFORE_STENCILS = 256, LONGEST_TEXT = 255, STRIDE = 16 };

// Where a name goes.
typedef struct {
  uint8_t offset;
  int8_t part; // the index of an operand or, inverted, of a successor
} Hole;

// The text of an op after its results, without its names.
struct Stencil {
  uint64_t last_missed; // it is cut when a signature comes for the second time
  const char *default_dialect;
  uint8_t size, hole_count; // a size of 0 says that it is unfit
  Hole holes[SIGNATURE_WORDS];
  Signature signature;
  char text[LONGEST_TEXT + STRIDE];
};

// --- Using a stencil ---

// Copies of a fixed size need no call.
static inline void put_piece(CnPrinter *p, const Stencil *stencil, int from, int to) {
  char *out = buffer_reserve(&p->out, sizeof stencil->text);
  for (int i = 0; i < to - from; i += STRIDE) memcpy(out + i, stencil->text + from + i, STRIDE);
  p->out.size += (size_t)(to - from);
}

static void fill_stencil(CnPrinter *p, const Stencil *stencil, const CnOpData *op) {
  int done = 0;
  for (const Hole *hole = stencil->holes; hole < stencil->holes + stencil->hole_count; hole++) {
    put_piece(p, stencil, done, hole->offset);
    done = hole->offset;
    if (hole->part >= 0)
      print_value_name(p, operand_data(op, hole->part));
    else
      cn_print_successor(p, (CnBlock){cn_successors_data(op)[~hole->part].target});
  }
  put_piece(p, stencil, done, stencil->size);
}

// --- Cutting one ---

// Whether `named` is exactly one of the op's operands and successors.
static bool find_part(const CnOpData *op, const void *named, int8_t *part) {
  int found = 0;
  for (int i = -op->successor_count; i < op->operand_count; i++) {
    if (cn_address((i < 0 ? cn_successors_data(op)[~i] : op->operands[i]).target) != named)
      continue;
    *part = (int8_t)i;
    found++;
  }
  return found == 1;
}

static bool add_text(Stencil *stencil, const char *text, size_t size) {
  if (size > (size_t)LONGEST_TEXT - stencil->size || memchr(text, '\n', size)) return false;
  memcpy(stencil->text + stencil->size, text, size);
  stencil->size += size;
  return true;
}

// The op was just printed from `start` on, with `names` in it.
static bool cut_stencil(const CnPrinter *p, const CnOpData *op, size_t start, PrintedNames names,
                        Stencil *stencil) {
  if (names.count > SIGNATURE_WORDS) return false;
  CN_FOR (name, names) {
    Hole *hole = &stencil->holes[stencil->hole_count++];
    if (!add_text(stencil, p->out.data + start, name.start - start) ||
        !find_part(op, name.named, &hole->part))
      return false;
    hole->offset = stencil->size;
    start = name.end;
  }
  return add_text(stencil, p->out.data + start, p->out.size - start);
}

// The text is held in memory while it is cut, which must not happen to a big constant.
static bool is_light(const CnOpData *op) {
  uint64_t weight = cn_some(op->discardable) ? NODE(op->discardable)->weight : 0;
  for (int i = 0; i < op->info->attr_count; i++)
    if (cn_some(op->attrs[i])) weight += NODE(op->attrs[i])->weight;
  return weight <= LONGEST_TEXT && op->successor_count <= SIGNATURE_WORDS;
}

static void print_and_cut(CnPrinter *p, const CnOpData *op, Stencil *stencil) {
  size_t start = p->out.size;
  p->printed_names.count = 0;
  p->notes_names = true;
  p->holding++;
  print_without_results(p, op);
  p->holding--;
  p->notes_names = false;
  stencil->default_dialect = p->default_dialect;
  stencil->size = stencil->hole_count = 0;
  if (!cut_stencil(p, op, start, p->printed_names, stencil)) stencil->size = 0;
}

void print_unless_repeated(CnPrinter *p, const CnOpData *op) {
  Signature signature;
  uint64_t hash;
  int count = op->region_count ? 0 : op_signature(op, &signature, &hash);
  if (!count || (!p->stencils && p->op_count++ < OPS_BEFORE_STENCILS)) {
    print_without_results(p, op);
    return;
  }
  if (!p->stencils) p->stencils = cn_calloc(STENCIL_COUNT, sizeof *p->stencils);
  Stencil *stencil = &p->stencils[hash % STENCIL_COUNT];
  if (same_signature(&stencil->signature, &signature, count) && stencil->size &&
      stencil->default_dialect == p->default_dialect) {
    fill_stencil(p, stencil, op);
  } else if (stencil->last_missed == hash && is_light(op)) {
    memcpy(&stencil->signature, &signature, (size_t)count * sizeof *signature.words);
    print_and_cut(p, op, stencil);
  } else {
    stencil->last_missed = hash;
    print_without_results(p, op);
  }
}

// Errors, single tokens, and the short lists that are made of them.
#include "support/hex.h"
#include "support/number.h"
#include "text/parser.h"

// --- Errors ---

CnLoc loc_in_line(const CnParser *p, int line, size_t column) {
  if (!p->source) return CN_UNKNOWN_LOC;
  if (loc_can_pack(p->source->file, (uint64_t)line, column))
    return loc_pack(p->source->file, (uint64_t)line, column);
  return cn_file_loc(p->ctx, cn_attr_string(p->source->name), (uint32_t)line, (uint32_t)column);
}

// Whatever the parser stumbles over at a bad token, the token is the cause.
static bool report(CnParser *p, CnLoc loc, const char *prefix, const char *format,
                   va_list arguments) {
  if (p->failed) return false;
  p->failed = true;
  if (at(p, TOKEN_BAD)) return cn_error(p->ctx, token_loc(p), "%s", p->token.problem);
  return cn_error(p->ctx, loc, "%s%s", prefix, format_list(format, arguments));
}

#define REPORT(p, loc, prefix, format)                                                             \
  va_list arguments;                                                                               \
  va_start(arguments, format);                                                                     \
  report(p, loc, prefix, format, arguments);                                                       \
  va_end(arguments);                                                                               \
  return false

bool error_at(CnParser *p, CnLoc loc, const char *format, ...) { REPORT(p, loc, "", format); }
bool cn_parse_error(CnParser *p, const char *format, ...) { REPORT(p, token_loc(p), "", format); }

bool cn_parse_op_error(CnParser *p, const char *format, ...) {
  REPORT(p, p->op_loc, p->op_info ? cn_format("'%s' op ", p->op_info->name.data) : "", format);
}

// What is missing belongs after the last token, which may be lines above the next.
static CnLoc after_previous_token(const CnParser *p) {
  const char *end = p->token.previous_end;
  if (end >= p->token.line_start) return token_loc(p);
  int line = p->token.line;
  for (const char *c = end; c < p->token.line_start; c++) line -= *c == '\n';
  const char *start = end;
  while (start > p->token.base && start[-1] != '\n') start--;
  return loc_in_line(p, line, (size_t)(end - start) + 1);
}

bool cn_parse_expected(CnParser *p, const char *what) {
  CnStr found = token_text(&p->token);
  if (found.size > 40) found.size = 40;
  return error_at(p, after_previous_token(p), "expected %s, but %s", what,
                  at(p, TOKEN_END) ? "the text ends"
                                   : cn_format("found '%.*s'", CN_STR_ARG(found)));
}

bool missing_mark(CnParser *p, char mark, const char *purpose) {
  return cn_parse_expected(p, cn_format("'%c' %s", mark, purpose));
}

bool nest(CnParser *p) {
  if (p->depth >= MAX_NESTING)
    return cn_parse_error(p, "this is nested more than %d levels deep", MAX_NESTING);
  p->depth++;
  return true;
}

bool check_depth(CnParser *p, uintptr_t node) {
  return ((const CnNode *)node)->depth <= MAX_NODE_DEPTH ||
         cn_parse_error(p, "this has more than %d levels", MAX_NODE_DEPTH);
}

bool count_expansion(CnParser *p, int64_t parts) {
  if (parts <= SMALL_EXPANSION) return true;
  if (parts > p->expansion_left)
    return cn_parse_error(p, "aliases or wide integers expand this input to more than %d parts",
                          MAX_EXPANSION);
  p->expansion_left -= parts;
  return true;
}

// --- Tokens ---

CnContext *cn_parser_context(CnParser *p) { return p->ctx; }

CnLoc cn_parser_loc(CnParser *p) {
  p->is_particular = true;
  return token_loc(p);
}

CnLoc cn_parser_op_loc(CnParser *p) {
  p->is_particular = true;
  return p->op_loc;
}

bool cn_peek(CnParser *p, const char *token) {
  const char *c = p->token.start;
  for (; *token; c++, token++)
    if (*c != *token) return false;
  return c == p->token.end;
}

bool cn_accept(CnParser *p, const char *token) {
  return cn_peek(p, token) && accept(p, p->token.kind);
}

bool cn_expect(CnParser *p, const char *token) {
  if (cn_accept(p, token)) return true;
  if (char_is(*token, CHAR_LETTER)) return cn_parse_error(p, "expected '%s'", token);
  return cn_parse_expected(p, cn_format("'%s'", token));
}

bool cn_next_is(CnParser *p, CnNext what) {
  switch (what) {
  case CN_NEXT_OPERAND: return at(p, TOKEN_VALUE);
  case CN_NEXT_KEYWORD: return at(p, TOKEN_WORD);
  case CN_NEXT_INTEGER: return at(p, TOKEN_INTEGER) || at(p, '-');
  case CN_NEXT_STRING: return at(p, TOKEN_STRING);
  case CN_NEXT_SYMBOL: return at(p, TOKEN_SYMBOL);
  case CN_NEXT_SUCCESSOR: return at(p, TOKEN_BLOCK);
  case CN_NEXT_TYPE: return at_type(p);
  default: return at_attr(p);
  }
}

bool cn_parse_keyword(CnParser *p, CnStr *out) {
  *out = token_text(&p->token);
  return accept(p, TOKEN_WORD) || cn_parse_error(p, "expected a keyword");
}

bool cn_parse_string(CnParser *p, CnStr *out) {
  if (!at(p, TOKEN_STRING)) return cn_parse_expected(p, "a string");
  *out = unescape_string(token_text(&p->token));
  return accept(p, TOKEN_STRING);
}

bool parse_key(CnParser *p, const char *what, CnStr *out) {
  if (at(p, TOKEN_STRING)) return cn_parse_string(p, out);
  return at(p, TOKEN_WORD) ? cn_parse_keyword(p, out) : cn_parse_expected(p, what);
}

bool cn_parse_symbol_name(CnParser *p, CnAttr *out) {
  if (!at(p, TOKEN_SYMBOL)) return cn_parse_error(p, "expected a symbol's name, such as @main");
  CnStr name = {p->token.start + 1, token_text(&p->token).size - 1};
  *out = cn_string_attr(p->ctx, *name.data == '"' ? unescape_string(name) : name);
  return accept(p, TOKEN_SYMBOL);
}

// --- Numbers ---

bool token_to_uint64(const Lexer *token, uint64_t *out) {
  const char *c = token->start;
  bool is_hex = token->end - c > 2 && c[1] == 'x';
  uint64_t value = 0;
  for (c += is_hex ? 2 : 0; c < token->end; c++)
    if (ckd_mul(&value, value, is_hex ? 16 : 10) || ckd_add(&value, value, hex_digit(*c)))
      return false;
  *out = value;
  return true;
}

bool cn_parse_int(CnParser *p, int64_t *out) {
  bool negative = accept(p, '-');
  uint64_t magnitude;
  if (!at(p, TOKEN_INTEGER)) return cn_parse_expected(p, "an integer");
  if (!token_to_uint64(&p->token, &magnitude) || magnitude > (uint64_t)INT64_MAX + negative)
    return cn_parse_error(p, "this integer does not fit in 64 bits");
  *out = (int64_t)(negative ? -magnitude : magnitude);
  return accept(p, TOKEN_INTEGER);
}

bool cn_parse_double(CnParser *p, double *out) {
  CnFloat value = {.format = CN_F64};
  if (!parse_scalar(p, cn_float_type(p->ctx, CN_F64), &value.bits)) return false;
  *out = cn_float_double(value);
  return true;
}

bool cn_parse_ints(CnParser *p, CnInts *out) {
  if (!expect(p, '[', "to open a list of integers")) return false;
  if (accept(p, ']')) return true;
  do {
    int64_t value = 0;
    if (!cn_parse_int(p, &value)) return false;
    cn_push(out, value);
  } while (accept(p, ','));
  return expect(p, ']', "to close the list");
}

// mixed-list ::= open ((value | integer) (`,` (value | integer))*)? close
bool cn_parse_mixed_list(CnParser *p, const char *brackets, CnOperands *operands, CnInts *statics) {
  if (!expect(p, brackets[0], "to open a list of values and integers")) return false;
  if (accept(p, brackets[1])) return true;
  do {
    int64_t value = CN_DYNAMIC;
    CnOperand operand;
    bool is_dynamic = at(p, TOKEN_VALUE);
    if (!(is_dynamic ? cn_parse_operand(p, &operand) : cn_parse_int(p, &value))) return false;
    if (is_dynamic) cn_push(operands, operand);
    cn_push(statics, value);
  } while (accept(p, ','));
  return expect(p, brackets[1], "to close the list");
}

// --- Spellings that come again and again ---

enum { SPELLING_COUNT = 2048, LONGEST_SPELLING = 400 };

// Where the `<` at `c` is probably closed. A wrong guess only misses the cache.
static const char *guess_close(const char *c, const char *limit) {
  const uint64_t ones = UINT64_MAX / 255;
  if (limit - c > LONGEST_SPELLING) limit = c + LONGEST_SPELLING;
  for (int depth = 0; limit - c >= 8;) {
    uint64_t word = (load_word(c) | ones * 2) ^ ones * '>'; // zero bytes for both '<' and '>'
    uint64_t found = (word - ones) & ~word & ones * 128;
    c += found ? __builtin_ctzll(found) / 8 + 1 : 8;
    if (found) depth += c[-1] == '<' ? 1 : c[-2] == '-' ? 0 : -1;
    if (!depth) return c;
  }
  return nullptr;
}

bool parse_remembered(CnParser *p, bool (*parse)(CnParser *p, uintptr_t *out), uintptr_t *out) {
  const char *start = p->token.start;
  const char *end =
      p->source && *p->token.end == '<' ? guess_close(p->token.end, p->token.limit) : nullptr;
  if (!end || end - start < 8) return parse(p, out);
  if (!p->spellings) p->spellings = cn_calloc(SPELLING_COUNT, sizeof *p->spellings);
  CnStr text = {start, (size_t)(end - start)};
  Spelling *known = &p->spellings[hash_text(text) % SPELLING_COUNT];
  if (cn_str_equal(known->text, text)) {
    *out = known->node;
    lex_from(&p->token, end);
    return true;
  }
  int line = p->token.line;
  int64_t expansion_left = p->expansion_left;
  if (!parse(p, out)) return false;
  if (p->expansion_left != expansion_left) return true; // it counts again each time
  if (p->token.previous_end == end && (p->token.line == line || !memchr(start, '\n', text.size)))
    *known = (Spelling){text, *out};
  return true;
}

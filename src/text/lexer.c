#include "text/lexer.h"

#include "support/hex.h"

#define IS_DIGIT(c) ((c) >= '0' && (c) <= '9')
#define IS_LETTER(c) (((c) >= 'a' && (c) <= 'z') || ((c) >= 'A' && (c) <= 'Z') || (c) == '_')
#define IS_WORD(c) (IS_DIGIT(c) || IS_LETTER(c) || (c) == '$' || (c) == '.')
#define IS_MARK(c)                                                                                 \
  (((c) >= '(' && (c) <= ',') || (c) == ':' || ((c) >= '<' && (c) <= '?') || (c) == '[' ||         \
   (c) == ']' || (c) == '|' || (c) == '}')
#define CLASS(c)                                                                                   \
  IS_DIGIT(c) * CHAR_DIGIT | IS_LETTER(c) * CHAR_LETTER | IS_WORD(c) * CHAR_WORD |                 \
      (IS_WORD(c) || (c) == '-') * CHAR_NAME | IS_MARK(c) * CHAR_MARK
#define CLASSES_4(c) CLASS(c), CLASS((c) + 1), CLASS((c) + 2), CLASS((c) + 3)
#define CLASSES_16(c) CLASSES_4(c), CLASSES_4((c) + 4), CLASSES_4((c) + 8), CLASSES_4((c) + 12)

const uint8_t char_classes[256] = {[32] = CLASSES_16(32), CLASSES_16(48), CLASSES_16(64),
                                   CLASSES_16(80),        CLASSES_16(96), CLASSES_16(112)};

static inline void emit(Lexer *lexer, int kind, const char *end) {
  lexer->kind = kind;
  lexer->end = end;
}

static void emit_bad(Lexer *lexer, const char *problem) {
  lexer->problem = problem;
  emit(lexer, TOKEN_BAD, lexer->start);
}

int count_lines(const char *from, const char *to) {
  enum { GROUP = 128 }; // of a fixed size, and with a count that fits a byte, so that it vectorizes
  int count = 0;
  for (; to - from >= GROUP; from += GROUP) {
    uint8_t found = 0;
    for (int i = 0; i < GROUP; i++) found += from[i] == '\n';
    count += found;
  }
  for (; from < to; from++) count += *from == '\n';
  return count;
}

void lex_count_lines(Lexer *lexer, const char *from, const char *to) {
  const char *last = memrchr(from, '\n', (size_t)(to - from));
  if (!last) return;
  lexer->line += count_lines(from, last) + 1;
  lexer->line_start = last + 1;
}

// --- Strings ---

static int escaped_char(char c) {
  return c == 'n' ? '\n' : c == 't' ? '\t' : c == '"' || c == '\\' ? c : -1;
}

const char *lex_string_end(const char *quote, const char **problem) {
  for (const char *c = quote + 1;; c += 2) {
    c += strcspn(c, "\"\\\n");
    if (*c == '"') return c + 1;
    if (*c == '\\' && (escaped_char(c[1]) >= 0 || (hex_digit(c[1]) >= 0 && hex_digit(c[2]) >= 0)))
      continue;
    *problem = *c == '\\' ? "this string has an unknown escape; use \\\", \\\\, \\n, \\t or \\XX"
                          : "this string is not closed on its line";
    return nullptr;
  }
}

CnStr unescape_string(CnStr token) {
  CnStr body = {token.data + 1, token.size - 2};
  if (!memchr(body.data, '\\', body.size)) return body;
  char *text = cn_scratch(body.size), *to = text;
  for (const char *c = body.data; c < body.data + body.size; c++) {
    if (*c != '\\') {
      *to++ = *c;
    } else if (escaped_char(*++c) >= 0) {
      *to++ = (char)escaped_char(*c);
    } else {
      *to++ = (char)(hex_digit(c[0]) * 16 + hex_digit(c[1]));
      c++;
    }
  }
  return (CnStr){text, (size_t)(to - text)};
}

static void lex_string(Lexer *lexer, int kind, const char *quote) {
  const char *problem = nullptr, *end = lex_string_end(quote, &problem);
  if (end)
    emit(lexer, kind, end);
  else
    emit_bad(lexer, problem);
}

// --- Other tokens ---

// number ::= `0x` hex-digit+ | digit+ (`.` digit* ([eE] [-+]? digit+)?)?
static inline void lex_number(Lexer *lexer, const char *c) {
  if (c[0] == '0' && c[1] == 'x' && hex_digit(c[2]) >= 0) {
    for (c += 2; hex_digit(*c) >= 0;) c++;
    emit(lexer, TOKEN_INTEGER, c);
    return;
  }
  c = skip_class(c, CHAR_DIGIT);
  bool is_float = *c == '.';
  if (is_float) c = skip_class(c + 1, CHAR_DIGIT);
  if (is_float && (*c | 32) == 'e') {
    const char *digits = c + 1 + (c[1] == '-' || c[1] == '+');
    if (char_is(*digits, CHAR_DIGIT)) c = skip_class(digits, CHAR_DIGIT);
  }
  emit(lexer, is_float ? TOKEN_FLOAT : TOKEN_INTEGER, c);
}

static inline void lex_name(Lexer *lexer, int kind, const char *c) {
  if (char_is(*c, CHAR_NAME))
    emit(lexer, kind, lex_name_end(c));
  else
    emit_bad(lexer, "expected a name right after this character");
}

static void lex_symbol(Lexer *lexer, const char *c) {
  if (*c == '"')
    lex_string(lexer, TOKEN_SYMBOL, c);
  else if (char_is(*c, CHAR_LETTER))
    emit(lexer, TOKEN_SYMBOL, skip_class(c, CHAR_WORD));
  else
    emit_bad(lexer, "a symbol's name begins with a letter or '_', or is in quotes");
}

// Emits the three-character token `text` if it comes next.
static bool lex_triple(Lexer *lexer, const char *c, const char *text, int kind) {
  if (c[1] != text[1] || c[2] != text[2]) return false;
  emit(lexer, kind, c + 3);
  return true;
}

static void lex_other(Lexer *lexer, const char *c) {
  static const char unexpected[] = "this character cannot begin a token";
  switch (*c) {
  case '"': lex_string(lexer, TOKEN_STRING, c); break;
  case '@': lex_symbol(lexer, c + 1); break;
  case '^': lex_name(lexer, TOKEN_BLOCK, c + 1); break;
  case '!': lex_name(lexer, TOKEN_BANG, c + 1); break;
  case '/': emit(lexer, '/', c + 1); break;
  case '-': emit(lexer, c[1] == '>' ? TOKEN_ARROW : '-', c + 1 + (c[1] == '>')); break;
  case '#':
    if (!lex_triple(lexer, c, "#-}", TOKEN_METADATA_CLOSE)) lex_name(lexer, TOKEN_HASH, c + 1);
    break;
  case '{':
    if (!lex_triple(lexer, c, "{-#", TOKEN_METADATA_OPEN)) emit(lexer, '{', c + 1);
    break;
  case '.':
    if (!lex_triple(lexer, c, "...", TOKEN_ELLIPSIS)) emit_bad(lexer, unexpected);
    break;
  default:
    if (c == lexer->limit)
      emit(lexer, TOKEN_END, c);
    else
      emit_bad(lexer, unexpected);
  }
}

static inline const char *skip_space(Lexer *lexer, const char *c) {
  for (;; c++) {
    while (*c == ' ') c++;
    if (*c > '/') return c;
    if (*c == '\n') {
      lexer->line++;
      lexer->line_start = c + 1;
      while (c[1] == ' ' && c[2] == ' ') c += 2;
    } else if (*c == '/' && c[1] == '/') {
      c += strcspn(c, "\n\r") - 1;
    } else if (*c != '\t' && *c != '\r') {
      return c;
    }
  }
}

void lex_from(Lexer *lexer, const char *from) {
  lexer->previous_end = from;
  const char *c = lexer->start = skip_space(lexer, from);
  if (char_is(*c, CHAR_MARK))
    emit(lexer, *c, c + 1);
  else if (*c == '%')
    lex_name(lexer, TOKEN_VALUE, c + 1);
  else if (char_is(*c, CHAR_LETTER))
    emit(lexer, TOKEN_WORD, skip_class(c + 1, CHAR_WORD));
  else if (char_is(*c, CHAR_DIGIT))
    lex_number(lexer, c);
  else
    lex_other(lexer, c);
}

// The tokens of MLIR's text.
#ifndef CAIRN_TEXT_LEXER_H
#define CAIRN_TEXT_LEXER_H

#include "cairn/base.h"

// A punctuation mark of one character is its own kind.
enum {
  TOKEN_END = 0,
  TOKEN_BAD = 128,
  TOKEN_WORD,
  TOKEN_INTEGER,
  TOKEN_FLOAT,
  TOKEN_STRING,
  TOKEN_VALUE,  // %name
  TOKEN_BLOCK,  // ^name
  TOKEN_HASH,   // #name
  TOKEN_BANG,   // !name
  TOKEN_SYMBOL, // @name
  TOKEN_ARROW,
  TOKEN_ELLIPSIS,
  TOKEN_METADATA_OPEN,
  TOKEN_METADATA_CLOSE,
};

// The current token, and where the lexer is. Copy it to look ahead.
typedef struct {
  int kind;
  int line;
  const char *start, *end;
  const char *line_start;
  const char *previous_end;
  const char *base, *limit; // the start of the text, and the zero at its end
  const char *problem;      // of a bad token
} Lexer;

enum { CHAR_DIGIT = 1, CHAR_LETTER = 2, CHAR_WORD = 4, CHAR_NAME = 8, CHAR_MARK = 16 };
extern const uint8_t char_classes[256];

static inline bool char_is(char c, int classes) { return char_classes[(uint8_t)c] & classes; }

static inline const char *skip_class(const char *c, int class) {
  while (char_is(*c, class)) c++;
  return c;
}

// name ::= digit+ | name-char+, after a sigil
static inline const char *lex_name_end(const char *c) {
  return skip_class(c, char_is(*c, CHAR_DIGIT) ? CHAR_DIGIT : CHAR_NAME);
}

static inline uint64_t load_word(const char *c) {
  uint64_t word;
  memcpy(&word, c, sizeof word);
  return word;
}

// Quick rather than good, for caches of spellings.
static inline uint64_t hash_text(CnStr text) {
  uint64_t hash = text.size;
  if (text.size < 8) {
    for (size_t i = 0; i < text.size; i++) hash = hash << 8 | (uint8_t)text.data[i];
    return cn_hash_mix(hash, 0);
  }
  for (size_t i = 0; i + 8 < text.size; i += 8) hash = cn_hash_mix(hash, load_word(text.data + i));
  return cn_hash_mix(hash, load_word(text.data + text.size - 8));
}

// Makes the token at or after `from` the current one.
void lex_from(Lexer *lexer, const char *from);
int count_lines(const char *from, const char *to);
// Counts the lines in text that the caller skips by itself.
void lex_count_lines(Lexer *lexer, const char *from, const char *to);
// The end of the string whose opening quote is at `quote`; null, with `problem` set, if it is bad.
const char *lex_string_end(const char *quote, const char **problem);
// The bytes that a string token stands for; in scratch memory if it has escapes.
CnStr unescape_string(CnStr token);

static inline CnStr token_text(const Lexer *lexer) {
  return (CnStr){lexer->start, (size_t)(lexer->end - lexer->start)};
}

#endif

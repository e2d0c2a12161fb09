// Words, numbers, strings and lists.
#include "support/number.h"
#include "text/lexer.h"
#include "text/printer.h"

CnContext *cn_printer_context(CnPrinter *p) { return p->ctx; }

// Most texts are a few characters long, and a loop beats two calls.
// Most texts are a few characters, which are copied sooner than measured.
void cn_print(CnPrinter *p, const char *text) {
  enum { SHORT = 16 };
  char *to = buffer_reserve(&p->out, SHORT);
  size_t size = 0;
  for (; size < SHORT && text[size]; size++) to[size] = text[size];
  p->out.size += size;
  if (text[size]) put(p, text + size);
}

void cn_print_str(CnPrinter *p, CnStr text) { buffer_add(&p->out, text); }
void cn_print_int(CnPrinter *p, int64_t value) { buffer_add_signed(&p->out, value); }
void cn_print_float(CnPrinter *p, CnFloat value) { float_to_text(&p->out, value); }
void cn_print_indent(CnPrinter *p, int levels) {
  p->indent = (int)cn_max(p->indent + 2 * levels, 0);
}

void cn_print_newline(CnPrinter *p) {
  put_char(p, '\n');
  put_indent(p);
}

void cn_print_ints(CnPrinter *p, CnInts values) {
  for (int i = 0; i < values.count; i++) {
    separate(p, i);
    cn_print_int(p, values.items[i]);
  }
}

void put_size(CnPrinter *p, int64_t size) {
  if (size == CN_DYNAMIC)
    put_char(p, '?');
  else
    cn_print_int(p, size);
}

void cn_print_dimensions(CnPrinter *p, CnInts sizes) {
  for (int i = 0; i < sizes.count; i++) {
    if (i) put_char(p, 'x');
    put_size(p, sizes.items[i]);
  }
}

void cn_print_mixed_list(CnPrinter *p, const char *brackets, CnValues values, CnInts statics) {
  put_char(p, brackets[0]);
  for (int i = 0, next = 0; i < statics.count; i++) {
    separate(p, i);
    if (statics.items[i] == CN_DYNAMIC)
      cn_print_value(p, cn_at(values, next++));
    else
      cn_print_int(p, statics.items[i]);
  }
  put_char(p, brackets[1]);
}

// --- Strings ---

void cn_print_string(CnPrinter *p, CnStr text) {
  char *start = buffer_reserve(&p->out, 3 * text.size + 2), *to = start;
  *to++ = '"';
  for (size_t i = 0; i < text.size; i++) {
    uint8_t c = (uint8_t)text.data[i];
    if (c == '\\') *to++ = '\\';
    if (c >= ' ' && c <= '~' && c != '"') {
      *to++ = (char)c;
      continue;
    }
    *to++ = '\\';
    *to++ = "0123456789ABCDEF"[c >> 4];
    *to++ = "0123456789ABCDEF"[c & 15];
  }
  *to++ = '"';
  p->out.size += (size_t)(to - start);
}

void cn_print_keyword_or_string(CnPrinter *p, CnStr text) {
  bool is_word = text.size && char_is(*text.data, CHAR_LETTER);
  for (size_t i = 1; is_word && i < text.size; i++) is_word = char_is(text.data[i], CHAR_WORD);
  (is_word ? cn_print_str : cn_print_string)(p, text);
}

void cn_print_symbol_name(CnPrinter *p, CnStr name) {
  put_char(p, '@');
  cn_print_keyword_or_string(p, name);
}

void cn_print_enum(CnPrinter *p, CnKind kind, uint64_t value) {
  const char *text = cn_enum_text(p->ctx, kind, value);
  if (!text)
    cn_misuse(p->ctx, __func__, "%lu is not a value of %s", value, cn_find_def(p->ctx, kind)->name);
  (cn_find_def(p->ctx, kind)->enumeration->is_flags ? cn_print_str
                                                    : cn_print_keyword_or_string)(p, cn_str(text));
}

// --- Lists of types and values ---

void cn_print_type(CnPrinter *p, CnType type) { print_node(p, CN_NODE(type, "a type"), SHOW_TYPE); }

void cn_print_types(CnPrinter *p, CnTypes types) {
  for (int i = 0; i < types.count; i++) {
    separate(p, i);
    cn_print_type(p, types.items[i]);
  }
}

static void print_result_types(CnPrinter *p, CnTypes types) {
  bool needs_parens = types.count != 1 || cn_type_is(types.items[0], CN_TYPE_FUNCTION);
  put(p, " -> ");
  if (needs_parens) put_char(p, '(');
  cn_print_types(p, types);
  if (needs_parens) put_char(p, ')');
}

void cn_print_arrow_types(CnPrinter *p, CnTypes types) {
  if (types.count) print_result_types(p, types);
}

void cn_print_functional_type(CnPrinter *p, CnTypes inputs, CnTypes results) {
  put_char(p, '(');
  cn_print_types(p, inputs);
  put_char(p, ')');
  print_result_types(p, results);
}

void cn_print_value(CnPrinter *p, CnValue value) { print_value_name(p, CN_VALUE_DATA(value)); }

void cn_print_values(CnPrinter *p, CnValues values) {
  for (int i = 0; i < values.count; i++) {
    separate(p, i);
    cn_print_value(p, values.items[i]);
  }
}

void cn_print_value_types(CnPrinter *p, CnValues values) {
  cn_print_types(p, cn_value_types(values));
}

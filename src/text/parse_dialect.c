// Aliases, the types and attributes of dialects, and attributes as assembly formats write them.
#include "def/def.h"
#include "text/parser.h"

uintptr_t find_alias(CnParser *p, CnStr name) {
  const CnTable *aliases = &p->shared->aliases;
  return aliases->count ? cn_table_get(aliases, cn_string_attr(p->ctx, name).bits) : 0;
}

// --- Enums ---

static bool parse_case(CnParser *p, const CnOpDef *def, CnStr name, CnLoc loc, uint64_t *out) {
  uint64_t value;
  if (cn_enum_value(p->ctx, def->kind, name, &value)) {
    *out |= value;
    return true;
  }
  const char *bar =
      def->enumeration->is_flags && name.size ? memchr(name.data, '|', name.size) : nullptr;
  if (bar) {
    size_t size = (size_t)(bar - name.data);
    return parse_case(p, def, (CnStr){name.data, size}, loc, out) &&
           parse_case(p, def, (CnStr){bar + 1, name.size - size - 1}, loc, out);
  }
  const char *names = "";
  CN_FOR (item, def->enumeration->cases)
    names = cn_format("%s%s%s", names, *names ? ", " : "", item.name);
  return error_at(p, loc, "'%.*s' is not a case of %s, which has %s", CN_STR_ARG(name), def->name,
                  names);
}

bool cn_parse_enum(CnParser *p, CnKind kind, uint64_t *out) {
  const CnOpDef *def = require_info(p->ctx, kind, (CnStr){}, __func__)->def;
  const CnEnumDef *e = def->enumeration;
  if (!e) cn_misuse(p->ctx, __func__, "%s is not an enum", def->name);
  *out = 0;
  do {
    CnLoc loc = token_loc(p);
    CnStr name;
    if (!at(p, TOKEN_WORD) && !at(p, TOKEN_STRING))
      return cn_parse_error(p, "expected a case of %s", def->name);
    if (!parse_key(p, "", &name) || !parse_case(p, def, name, loc, out)) return false;
  } while (e->is_flags && accept(p, strchr(e->separator, '|') ? '|' : ','));
  return true;
}

static bool parse_enum_attr(CnParser *p, const CnOpDef *def, bool is_angled, CnAttr *out) {
  uint64_t value;
  if ((is_angled && !cn_expect(p, "<")) || !cn_parse_enum(p, def->kind, &value)) return false;
  *out = cn_enum_attr(p->ctx, def->kind, value);
  return !is_angled || cn_expect(p, ">");
}

// --- Registered dialects ---

static bool parse_params(CnParser *p, const CnOpInfo *info, CnOpSpec *spec) {
  const CnOpDef *def = info->def;
  if (def->hooks.parse ? !def->hooks.parse(p, spec) : def->syntax && !parse_format(p, info, spec))
    return false;
  for (int i = 0; i < info->attr_count; i++)
    if (i >= spec->attrs.count || cn_null(spec->attrs.items[i]))
      cn_spec_set_attr(spec, i,
                       def->attrs.items[i].arity == CN_ONE ? info->attr_defaults[i] : CN_NO_ATTR);
  return true;
}

// What follows the name. `closes` if all of it stands in `dialect<...>`.
static bool parse_body(CnParser *p, const CnOpInfo *info, CnType type, bool closes,
                       uintptr_t *out) {
  const CnOpDef *def = info->def;
  CnLoc loc = token_loc(p);
  if (def->enumeration)
    return parse_enum_attr(p, def, def->enumeration->is_angled, (CnAttr *)out) &&
           (!closes || cn_expect(p, ">"));
  CnOpSpec spec = {.kind = def->kind};
  if (!parse_params(p, info, &spec) || (closes && !cn_expect(p, ">"))) return false;
  if (def->traits & CN_TRAIT_TYPED) {
    if (accept(p, ':') && !cn_parse_type(p, &type)) return false;
    int last = info->attr_count - 1; // a `parse` hook may have worked the type out
    if (cn_null(type) && cn_null(spec.attrs.items[last])) type = cn_none_type(p->ctx);
    if (cn_some(type)) cn_spec_set_attr(&spec, last, cn_type_attr(type));
  }
  const char *problem = params_problem(def, spec.attrs);
  if (problem) return error_at(p, loc, "%s", problem);
  *out = *def->name == '!' ? cn_dialect_type(p->ctx, def->kind, spec.attrs).bits
                           : cn_dialect_attr(p->ctx, def->kind, spec.attrs).bits;
  return true;
}

// `#dialect.name body` or `#dialect<name body>`
static bool parse_registered(CnParser *p, const CnDialectDef *dialect, CnType type,
                             uintptr_t *out) {
  CnLoc loc = token_loc(p);
  CnStr name = token_text(&p->token), word;
  bool is_wrapped = !memchr(name.data, '.', name.size);
  advance(p);
  if (is_wrapped) {
    if (!cn_expect(p, "<") || !cn_parse_keyword(p, &word)) return false;
    name = cn_str(cn_format("%.*s.%.*s", CN_STR_ARG(name), CN_STR_ARG(word)));
  }
  const CnOpInfo *info = find_named_info(p->ctx, name);
  if (info) return parse_body(p, info, type, is_wrapped, out);
  CnStrs known = {};
  CN_FOR (def, dialect->defs) cn_push(&known, cn_str(def.name));
  return error_at(p, loc, "the dialect '%s' has no %.*s%s", dialect->name, CN_STR_ARG(name),
                  cn_suggestion(name, known));
}

bool cn_parse_type_in(CnParser *p, const char *dialect, CnType *out) {
  if (!at(p, TOKEN_WORD) || at_type(p)) return cn_parse_type(p, out);
  CnStr word = token_text(&p->token);
  const CnOpInfo *info =
      find_named_info(p->ctx, cn_str(cn_format("!%s.%.*s", dialect, CN_STR_ARG(word))));
  if (!info) return cn_parse_type(p, out);
  if (!nest(p)) return false;
  advance(p);
  bool ok = parse_body(p, info, (CnType){}, false, &out->bits);
  p->depth--;
  return ok;
}

CnTable *cn_parser_notes(CnParser *p) {
  p->notes.on_heap = p->is_particular = true;
  return &p->notes;
}

bool cn_parse_stripped_attr(CnParser *p, CnKind kind, CnAttr *out) {
  const CnOpInfo *info = require_info(p->ctx, kind, (CnStr){}, __func__);
  if (!at(p, TOKEN_HASH)) return parse_body(p, info, (CnType){}, false, &out->bits);
  CnLoc loc = token_loc(p);
  if (!cn_parse_attr_of_type(p, cn_none_type(p->ctx), out)) return false;
  return cn_attr_is(*out, kind) ||
         error_at(p, loc, "expected a %s, but found %s", info->name.data, cn_attr_text(*out));
}

// --- Unknown dialects ---

// From the `<` at `c` to after its `>`, over nested brackets and strings. Null if they do not
// match.
static const char *skip_balanced(const char *c) {
  static const char openers[] = "<([{", closers[] = ">)]}";
  CN_LIST(char) expected = {};
  do {
    const char *problem;
    c += strcspn(c, "<>()[]{}\"-");
    if (*c == '"') {
      c = lex_string_end(c, &problem);
    } else if (*c == '-') {
      c += 1 + (c[1] == '>');
    } else if (*c && strchr(openers, *c)) {
      cn_push(&expected, closers[strchr(openers, *c++) - openers]);
    } else if (*c++ != expected.items[--expected.count]) {
      return nullptr;
    }
  } while (c && expected.count);
  return c;
}

static CnStr without_returns(CnStr text) {
  if (!text.size || !memchr(text.data, '\r', text.size)) return text;
  CN_LIST(char) kept = {};
  for (size_t i = 0; i < text.size; i++)
    if (text.data[i] != '\r' || text.data[i + 1] != '\n') cn_push(&kept, text.data[i]);
  return (CnStr){kept.items, (size_t)kept.count};
}

static bool parse_opaque(CnParser *p, CnStr dialect, CnType type, uintptr_t *out) {
  bool is_type = at(p, TOKEN_BANG);
  if (!p->ctx->allows_unregistered)
    return cn_parse_error(
        p, "the dialect '%.*s' is not registered; --allow-unregistered-dialect lets it pass",
        CN_STR_ARG(dialect));
  if (!char_is(*dialect.data, CHAR_LETTER) || memchr(dialect.data, '-', dialect.size))
    return cn_parse_error(p, "'%.*s' cannot be the name of a dialect", CN_STR_ARG(dialect));
  const char *start = dialect.data + dialect.size + 1;
  const char *end = *p->token.end == '<' ? skip_balanced(p->token.end) : p->token.end;
  if (!end) return cn_parse_error(p, "the brackets after this name do not match");
  CnStr body = without_returns((CnStr){start, (size_t)(end - start) - (start[-1] == '<')});
  lex_count_lines(&p->token, start, end);
  lex_from(&p->token, end);
  if (!is_type && accept(p, ':') && !cn_parse_type(p, &type)) return false;
  *out = is_type ? cn_opaque_type(p->ctx, dialect, body).bits
                 : cn_opaque_attr(p->ctx, dialect, body, type).bits;
  return true;
}

static bool parse_of_dialect(CnParser *p, CnType type, uintptr_t *out) {
  CnStr prefix = dialect_prefix((CnStr){p->token.start + 1, token_text(&p->token).size - 1});
  const CnDialectDef *dialect = cn_find_dialect(p->ctx, prefix);
  return dialect ? parse_registered(p, dialect, type, out) : parse_opaque(p, prefix, type, out);
}

static bool parse_dialect_type(CnParser *p, uintptr_t *out) {
  return parse_of_dialect(p, (CnType){}, out);
}

bool parse_extended(CnParser *p, CnType type, uintptr_t *out) {
  CnStr name = token_text(&p->token);
  if (*p->token.end == '<' || memchr(name.data, '.', name.size))
    return at(p, TOKEN_BANG) ? parse_remembered(p, parse_dialect_type, out)
                             : parse_of_dialect(p, type, out);
  *out = find_alias(p, name);
  return *out ? count_expansion(p, expansion_of((const CnNode *)*out)) && accept(p, p->token.kind)
              : cn_parse_error(p, "the alias %.*s is not defined above", CN_STR_ARG(name));
}

// --- The attributes of fields ---

static const CnEnumDef *enum_of(CnParser *p, const CnConstraint *head) {
  return require_info(p->ctx, (CnKind)head->number, (CnStr){}, "an enum in a definition")
      ->def->enumeration;
}

bool at_field_attr(CnParser *p, const CnField *field) {
  const CnConstraint *head = constraint_head(field->constraint);
  uint64_t value;
  switch (head->kind) {
  case CN_IS_SYMBOL_NAME:
  case CN_IS_FLAT_REF: return at(p, TOKEN_SYMBOL);
  case CN_IS_ENUM:
    if (enum_of(p, head)->is_angled) return at(p, '<') || at(p, TOKEN_HASH);
    return at(p, TOKEN_STRING) ||
           cn_enum_value(p->ctx, (CnKind)head->number, token_text(&p->token), &value);
  case CN_IS_KIND: break;
  default: return at_attr(p) && !at(p, '{');
  }
  switch (head->number) {
  case CN_ATTR_STRING: return at(p, TOKEN_STRING);
  case CN_ATTR_SYMBOL_REF: return at(p, TOKEN_SYMBOL);
  case CN_ATTR_ARRAY:
  case CN_ATTR_DENSE_ARRAY: return at(p, '[');
  case CN_ATTR_DICTIONARY: return at(p, '{');
  case CN_ATTR_TYPE: return at_type(p);
  default:
    return head->number >= FIRST_DIALECT_KIND ? at(p, '<') || at(p, TOKEN_HASH)
                                              : at_attr(p) && !at(p, '{');
  }
}

bool parse_field_attr(CnParser *p, const CnField *field, CnAttr *out) {
  const CnConstraint *head = constraint_head(field->constraint);
  CnKind kind = (CnKind)head->number;
  if (head->kind == CN_IS_SYMBOL_NAME) return cn_parse_symbol_name(p, out);
  if (head->kind == CN_IS_ENUM && !at(p, TOKEN_HASH))
    return parse_enum_attr(p, cn_find_def(p->ctx, kind), enum_of(p, head)->is_angled && at(p, '<'),
                           out);
  if (head->kind == CN_IS_ENUM || (head->kind == CN_IS_KIND && kind >= FIRST_DIALECT_KIND))
    return cn_parse_stripped_attr(p, kind, out);
  if (head->kind != CN_IS_KIND) return cn_parse_attr(p, out);
  if (kind == CN_ATTR_STRING) return cn_parse_attr_of_type(p, cn_none_type(p->ctx), out);
  if (kind == CN_ATTR_TYPE && !at_type(p)) return cn_parse_expected(p, "a type");
  CnType held = kind != CN_ATTR_ARRAY && constraint_is_exact(head->left)
                    ? exact_type(p->ctx, head->left)
                    : (CnType){};
  if (kind == CN_ATTR_DENSE_ARRAY && cn_some(held) && accept(p, '['))
    return parse_array_elements(p, held, ']', out);
  return cn_parse_attr_of_type(
      p, kind == CN_ATTR_INTEGER || kind == CN_ATTR_FLOAT ? held : (CnType){}, out);
}

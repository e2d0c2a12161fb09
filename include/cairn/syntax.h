// What a dialect's `parse` and `print` hooks and custom directives are written with.
// A cn_parse function returns false after it has reported an error. A cn_accept function consumes
// what it looks for if that comes next, and never reports.
//
// A line that differs from an earlier one only in the names of values and blocks may get the same
// attributes and types without a call of its hooks. A hook that depends on more than the rest of
// the text says so by calling cn_parser_loc, cn_parser_op_loc or cn_parser_notes. Likewise, an op
// without regions may be printed like an earlier one with the same attributes and types.
#ifndef CAIRN_SYNTAX_H
#define CAIRN_SYNTAX_H

#include "cairn/affine.h"
#include "cairn/dialect.h"

// --- Parsing: tokens ---

CnContext *cn_parser_context(CnParser *p);
// Where the next token is.
CnLoc cn_parser_loc(CnParser *p);
// Where the name of the op being parsed is.
CnLoc cn_parser_op_loc(CnParser *p);
// A table that lasts for the whole text, in which dialects note what they have read so far.
CnTable *cn_parser_notes(CnParser *p);
// Reports at the next token. Returns false.
[[gnu::cold, gnu::format(printf, 2, 3)]] bool cn_parse_error(CnParser *p, const char *format, ...);
// Reports "'name' op ..." at the op being parsed. Returns false.
[[gnu::cold, gnu::format(printf, 2, 3)]] bool cn_parse_op_error(CnParser *p, const char *format,
                                                                ...);
// Reports "expected `what`" after the last token. Returns false.
[[gnu::cold]] bool cn_parse_expected(CnParser *p, const char *what);

// `token` is a keyword or punctuation: "to", "(", "->".
bool cn_peek(CnParser *p, const char *token);
bool cn_accept(CnParser *p, const char *token);
bool cn_expect(CnParser *p, const char *token);

typedef enum {
  CN_NEXT_OPERAND,
  CN_NEXT_KEYWORD,
  CN_NEXT_INTEGER,
  CN_NEXT_STRING,
  CN_NEXT_SYMBOL,
  CN_NEXT_SUCCESSOR,
  CN_NEXT_TYPE,
  CN_NEXT_ATTR,
} CnNext;
// Whether such a thing begins at the next token.
bool cn_next_is(CnParser *p, CnNext what);

bool cn_parse_keyword(CnParser *p, CnStr *out);
bool cn_parse_string(CnParser *p, CnStr *out);
bool cn_parse_int(CnParser *p, int64_t *out);
bool cn_parse_double(CnParser *p, double *out);
// `[1, 2, 3]`
bool cn_parse_ints(CnParser *p, CnInts *out);
// `4x?x`: sizes, each followed by an `x`, appended to `out`.
bool cn_parse_dimensions(CnParser *p, CnInts *out);
// `@name`, as a string attribute.
bool cn_parse_symbol_name(CnParser *p, CnAttr *out);
// A case of the enum `kind`, as a keyword or a string; for flags, several.
bool cn_parse_enum(CnParser *p, CnKind kind, uint64_t *out);

// --- Parsing: types and attributes. Lists are appended to. ---

bool cn_parse_type(CnParser *p, CnType *out);
// Any type, but those of `dialect` may go without their `!dialect.`.
bool cn_parse_type_in(CnParser *p, const char *dialect, CnType *out);
// `: type`
bool cn_parse_colon_type(CnParser *p, CnType *out);
// One or more, with commas.
bool cn_parse_types(CnParser *p, CnTypes *out);
// `-> type` or `-> (types)`, if an arrow comes next.
bool cn_parse_arrow_types(CnParser *p, CnTypes *out);
bool cn_parse_attr(CnParser *p, CnAttr *out);
// An attribute whose `: type` is left out because it is known.
bool cn_parse_attr_of_type(CnParser *p, CnType type, CnAttr *out);
// A dialect attribute of `kind`, with or without its `#dialect.name`.
bool cn_parse_stripped_attr(CnParser *p, CnKind kind, CnAttr *out);
// `{name = value, ...}`, if a brace comes next. Pass &spec->named.
bool cn_parse_attr_dict(CnParser *p, CnNamedAttrs *out);
// The same after the keyword `attributes`, if that comes next.
bool cn_parse_keyword_attr_dict(CnParser *p, CnNamedAttrs *out);

// --- Parsing: operands, regions and successors ---

// A use of a value, which has yet to be given its type.
typedef struct {
  CnStr name;
  int number; // after the `#`
  CnLoc loc;
} CnOperand;
typedef CN_LIST(CnOperand) CnOperands;

bool cn_parse_operand(CnParser *p, CnOperand *out);
// None or more, with commas.
bool cn_parse_operands(CnParser *p, CnOperands *out);
// The same between `brackets`, which is "()" or "[]".
bool cn_parse_operands_in(CnParser *p, const char *brackets, CnOperands *out);
// These append the values to `out`, usually &spec->operands.
bool cn_resolve(CnParser *p, CnOperand operand, CnType type, CnValues *out);
bool cn_resolve_all(CnParser *p, CnOperands operands, CnType type, CnValues *out);
bool cn_resolve_each(CnParser *p, CnOperands operands, CnTypes types, CnValues *out);

// Affine expressions over values, such as `%i + symbol(%n) * 2`. Each new value is appended to
// `dims` or `symbols`, and a known one is reused.
bool cn_parse_affine_expr(CnParser *p, CnOperands *dims, CnOperands *symbols, CnExpr *out);
// A list of them between `brackets`. The map's dimensions, then its symbols, go to `operands`.
bool cn_parse_affine_map(CnParser *p, const char *brackets, CnOperands *operands, CnAffineMap *out);

// An argument of a region's entry block that the op's own syntax names.
typedef struct {
  CnOperand name;
  CnType type;
  CnAttr attrs; // a dictionary, or null
  CnLoc loc;
  int pending_loc; // for the parser: a location alias that is defined further down
} CnArgument;
typedef CN_LIST(CnArgument) CnArguments;

typedef enum { CN_ARGUMENT_NAME, CN_ARGUMENT_TYPED, CN_ARGUMENT_WITH_ATTRS } CnArgumentForm;
// `%name`, `%name: type` or `%name: type {attrs}`, then an optional `loc(...)`.
bool cn_parse_argument(CnParser *p, CnArgumentForm form, CnArgument *out);
// None or more of them in parentheses.
bool cn_parse_arguments(CnParser *p, CnArgumentForm form, CnArguments *out);
// `(%a = %x, %b = %y)`
bool cn_parse_assignments(CnParser *p, CnArguments *arguments, CnOperands *operands);

// Parses `{ ... }` and appends it to spec->regions. Requires: `arguments` have their types.
bool cn_parse_region(CnParser *p, CnArguments arguments, CnOpSpec *spec);
// Gives the region just parsed a block, if it has none, and the `terminator` of the op's
// definition, if it lacks one.
void cn_ensure_terminator(CnParser *p, CnOpSpec *spec);
bool cn_parse_successor(CnParser *p, CnBlock *out);
// `^block` or `^block(%a, %b : type, type)`. The values are appended to `operands`.
bool cn_parse_successor_with_operands(CnParser *p, CnBlock *block, CnValues *operands);

// --- Printing. A `print` hook starts right after the op's name, so usually with a space. ---

CnContext *cn_printer_context(CnPrinter *p);
void cn_print(CnPrinter *p, const char *text);
void cn_print_str(CnPrinter *p, CnStr text);
void cn_print_int(CnPrinter *p, int64_t value);
// With commas and without brackets, like every list here.
void cn_print_ints(CnPrinter *p, CnInts values);
void cn_print_float(CnPrinter *p, CnFloat value);
// `4x?x8`
void cn_print_dimensions(CnPrinter *p, CnInts sizes);
// In quotes, escaped.
void cn_print_string(CnPrinter *p, CnStr text);
void cn_print_keyword_or_string(CnPrinter *p, CnStr text);
// `@name`
void cn_print_symbol_name(CnPrinter *p, CnStr name);
void cn_print_enum(CnPrinter *p, CnKind kind, uint64_t value);
// Starts a new line at the current indentation, which cn_print_indent changes by `levels`.
void cn_print_newline(CnPrinter *p);
void cn_print_indent(CnPrinter *p, int levels);

void cn_print_type(CnPrinter *p, CnType type);
// Without `!dialect.` if it is a type of `dialect`.
void cn_print_type_in(CnPrinter *p, const char *dialect, CnType type);
void cn_print_types(CnPrinter *p, CnTypes types);
// ` -> type` or ` -> (types)`; nothing for no types.
void cn_print_arrow_types(CnPrinter *p, CnTypes types);
// `(inputs) -> results`
void cn_print_functional_type(CnPrinter *p, CnTypes inputs, CnTypes results);
void cn_print_attr(CnPrinter *p, CnAttr attr);
void cn_print_attr_without_type(CnPrinter *p, CnAttr attr);
void cn_print_stripped_attr(CnPrinter *p, CnAttr attr);

// ` {name = value, ...}` for the op's attributes, or nothing. `skip` has CN_SLOT(s) for each slot
// to leave out. operandSegmentSizes is left out unless the op's definition names it.
#define CN_SLOT(slot) ((uint64_t)1 << (slot))
void cn_print_attr_dict(CnPrinter *p, CnOp op, uint64_t skip);
void cn_print_keyword_attr_dict(CnPrinter *p, CnOp op, uint64_t skip);
// The slots that hold their default values, for `skip`.
uint64_t cn_default_slots(CnOp op);
// ` {name = value, ...}`, or nothing.
void cn_print_named_attrs(CnPrinter *p, CnNamedAttrs attrs);

void cn_print_value(CnPrinter *p, CnValue value);
void cn_print_values(CnPrinter *p, CnValues values);
// The types of the values.
void cn_print_value_types(CnPrinter *p, CnValues values);
// `%name: type {attrs} loc(...)` as far as `form` says. `attrs` may be null.
void cn_print_argument(CnPrinter *p, CnValue argument, CnArgumentForm form, CnAttr attrs);
void cn_print_affine_expr(CnPrinter *p, CnExpr expr, CnValues dims, CnValues symbols);
// The results of `map` over `operands`, without brackets.
void cn_print_affine_map(CnPrinter *p, CnAffineMap map, CnValues operands);
void cn_print_successor(CnPrinter *p, CnBlock block);
void cn_print_successor_with_operands(CnPrinter *p, CnBlock block, CnValues operands);

enum {
  CN_HIDE_ARGUMENTS = 1,   // of the entry block, which the op has printed
  CN_HIDE_TERMINATOR = 2,  // of the entry block
  CN_SHOW_EMPTY_BLOCK = 4, // label an entry block that is empty
};
void cn_print_region(CnPrinter *p, CnRegion region, unsigned flags);
// An op of a region, on the current line and without its results and location.
void cn_print_op_inline(CnPrinter *p, CnOp op);

// --- Custom directives ---

// One argument of `custom<name>(...)`. The parser fills, and the printer reads, the member that
// fits the argument's sort.
struct CnSyntaxArg {
  CnOperands operands; // when parsing
  CnValues values;     // when printing
  CnTypes types;
  CnAttr attr;
  CnBlocks successors;
  CnRegions regions;
};

// `[%a, 4, %b]` from dynamic operands and an i64 array that has CN_DYNAMIC for each of them.
bool cn_parse_mixed_list(CnParser *p, const char *brackets, CnOperands *operands, CnInts *statics);
void cn_print_mixed_list(CnPrinter *p, const char *brackets, CnValues values, CnInts statics);

// --- Functions ---

typedef struct {
  CnArguments arguments; // without names if the text has only types
  CnTypes inputs, results;
  CnAttr argument_attrs, result_attrs; // arrays of dictionaries; null if all are empty
  bool is_variadic;
} CnSignature;

// `(%a: type {attrs}, ...) -> (type {attrs})`. The dots are allowed if `may_be_variadic`.
bool cn_parse_signature(CnParser *p, bool may_be_variadic, CnSignature *out);
// The body, if one comes next; otherwise an empty region.
bool cn_parse_function_body(CnParser *p, const CnSignature *signature, CnOpSpec *spec);
void cn_print_signature(CnPrinter *p, CnOp function, bool is_variadic);
// The `parse` and `print` hooks of a function that is written like func.func.
bool cn_parse_function(CnParser *p, CnOpSpec *spec);
void cn_print_function(CnPrinter *p, CnOp op);

#endif

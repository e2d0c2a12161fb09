// A whole printout, and where its text goes.
#include "text/printer.h"

#include <errno.h>
#include <stdlib.h>

CnPrinter new_printer(CnContext *ctx, const CnPrintOptions *options) {
  return (CnPrinter){.ctx = ctx,
                     .options = options ? *options : (CnPrintOptions){},
                     .default_dialect = "builtin",
                     .distinct_numbers.on_heap = true,
                     .used_names.on_heap = true};
}

void free_printer(CnPrinter *p) {
  free(p->out.data);
  free(p->spellings);
  free(p->heavy_spelling.data);
  free(p->constant_names);
  free(p->stencils);
  free(p->printed_names.items);
  free(p->meetings.items);
  free(p->name_stack.items);
  cn_table_free(&p->distinct_numbers);
  cn_table_free(&p->used_names);
}

void write_out(CnPrinter *p, CnStr text) {
  if (!p->error && text.size && fwrite(text.data, 1, text.size, p->stream) != text.size)
    p->error = errno;
}

void flush_printer(CnPrinter *p) {
  if (!p->stream || p->holding || p->collecting) return;
  write_out(p, buffer_text(&p->out));
  p->out.size = 0;
}

// --- Entry points ---

static bool is_valid(void *op) { return cn_verify(op_handle(op)); }

// The op from which values are numbered.
static CnOpData *naming_root(CnOpData *op, bool is_local) {
  while (parent_op(op) && !(is_local && op->info->traits & CN_TRAIT_ISOLATED)) op = parent_op(op);
  return op;
}

typedef struct {
  CnPrinter printer;
  Aliases aliases;
} Printout;

static void free_printout(void *data) {
  Printout *printout = data;
  free_printer(&printout->printer);
  free_aliases(&printout->aliases);
}

// Only an op that is in no other is a file, with aliases and resources.
static void print_root(Printout *printout, CnOpData *op) {
  CnPrinter *p = &printout->printer;
  CnOpData *root = naming_root(op, p->options.local_scope);
  if (!p->options.generic && !p->options.assume_verified && capture_errors(p->ctx, is_valid, root))
    p->options.generic = true;
  bool is_file = !parent_op(op) && !p->options.local_scope;
  if (is_file) {
    printout->aliases = no_aliases();
    p->aliases = &printout->aliases;
    collect_aliases(p, op);
  }
  remember_spellings(p);
  p->names_lazily = root == op && !p->options.skip_regions;
  name_values(p, root);
  if (is_file) print_alias_definitions(p, false);
  print_op(p, op);
  if (!is_file) return;
  put_char(p, '\n');
  print_alias_definitions(p, true);
  print_resources(p, op_handle(op));
}

// Prints to `stream` or, if that is null, to `text`. Returns the errno of a failed write.
static int print_to(CnOpData *op, FILE *stream, const CnPrintOptions *options, char **text) {
  CnScratchMark mark = cn_scratch_mark();
  Printout printout = {.printer = new_printer(op->info->ctx, options)};
  CnPrinter *p = &printout.printer;
  p->stream = stream;
  cn_defer(free_printout, &printout);
  print_root(&printout, op);
  flush_printer(p);
  if (!stream) {
    put_char(p, 0);
    *text = p->out.data;
    p->out.data = nullptr;
  }
  cn_run_deferred();
  cn_scratch_rewind(mark);
  return p->error;
}

bool cn_op_print(CnOp op, FILE *stream, const CnPrintOptions *options) {
  if (!stream) cn_misuse(cn_op_context(op), __func__, "the stream is null");
  errno = print_to(CN_OP_DATA(op), stream, options, nullptr);
  return !errno;
}

char *cn_op_to_text(CnOp op, const CnPrintOptions *options) {
  char *text = nullptr;
  print_to(CN_OP_DATA(op), nullptr, options, &text);
  return text;
}

// A module's data layout, as the string that LLVM takes.
#include "translator.h"

#include "cairn/dialects/dlti.h"

#include <inttypes.h>

// ":64:128"
static const char *numbers(CnInts values) {
  const char *text = "";
  CN_FOR (value, values) text = cn_format("%s:%" PRId64, text, value);
  return text;
}

// The functions below give one `-part` of the string, "" for none, or null if there is no such
// part.

static const char *type_part(CnType type, CnAttr value) {
  if (cn_is_index(type)) return ""; // LLVM has no index type
  if (!cn_attr_is(value, CN_ATTR_DENSE) || !cn_is_integer(cn_element_type(cn_attr_type(value))))
    return nullptr;
  CnInts sizes = cn_attr_ints(value);
  if (llvm_is_pointer(type))
    return cn_format("-p%" PRId64 "%s", llvm_ptr_type_address_space(type), numbers(sizes));
  if (!cn_is_int_or_float(type)) return nullptr;
  if (sizes.count == 2 && sizes.items[0] == sizes.items[1]) sizes = cn_slice(sizes, 0, 1);
  return cn_format("-%c%d%s", cn_is_float(type) ? 'f' : 'i', cn_type_width(type), numbers(sizes));
}

static const char *integer_part(CnStr key, int64_t value) {
  static const struct {
    const char *key;
    char letter;
  } letters[] = {{"dlti.stack_alignment", 'S'},
                 {"dlti.alloca_memory_space", 'A'},
                 {"dlti.global_memory_space", 'G'},
                 {"dlti.program_memory_space", 'P'}};
  for (int i = 0; i < CN_COUNT(letters); i++)
    if (cn_str_is(key, letters[i].key))
      return value ? cn_format("-%c%" PRId64, letters[i].letter, value) : "";
  return nullptr;
}

static const char *named_part(CnStr key, CnAttr value) {
  if (cn_attr_is(value, CN_ATTR_INTEGER)) return integer_part(key, cn_attr_int(value));
  if (cn_attr_is(value, DLTI_FUNCTION_POINTER_ALIGNMENT_ATTR))
    return cn_format("-F%c%" PRId64,
                     dlti_function_pointer_alignment_attr_function_dependent(value) ? 'n' : 'i',
                     dlti_function_pointer_alignment_attr_alignment(value));
  if (cn_str_is(key, "dlti.legal_int_widths") && cn_attr_is(value, CN_ATTR_DENSE_ARRAY) &&
      cn_is_integer(cn_dense_array_element(value)))
    return cn_attr_ints(value).count ? cn_format("-n%s", numbers(cn_attr_ints(value)) + 1) : "";
  if (!cn_attr_is(value, CN_ATTR_STRING)) return nullptr;
  if (cn_str_is(key, "dlti.endianness"))
    return cn_str_is(cn_attr_string(value), "big") ? "-E" : "-e";
  return cn_str_is(key, "dlti.mangling_mode") ? cn_format("-m:%s", cn_attr_string(value).data)
                                              : nullptr;
}

// The parts for types come after the others.
static const char *from_spec(Translator *t, CnAttr spec) {
  const char *named = "", *typed = "";
  CN_FOR (entry, cn_attr_items(dlti_dl_spec_attr_entries(spec))) {
    CnAttr key = dlti_dl_entry_attr_key(entry), value = dlti_dl_entry_attr_value(entry);
    bool is_type = cn_attr_is(key, CN_ATTR_TYPE);
    const char *part =
        is_type ? type_part(cn_attr_held_type(key), value) : named_part(cn_attr_string(key), value);
    const char **parts = is_type ? &typed : &named;
    if (part)
      *parts = cn_format("%s%s", *parts, part);
    else
      refuse(t, "has the layout entry %s, which LLVM cannot express", cn_attr_text(key));
  }
  const char *text = cn_format("%s%s", named, typed);
  return text + (*text == '-');
}

void target_set_data_layout(Translator *t, CnOp module) {
  CnAttr given = cn_op_named_attr(module, cn_str("llvm.data_layout"));
  const char *text = cn_attr_is(given, CN_ATTR_STRING) ? cn_attr_string(given).data : nullptr;
  CN_FOR (entry, cn_dictionary_entries(cn_op_discardable(module)))
    if (!text && cn_attr_is(entry.value, DLTI_DL_SPEC_ATTR)) text = from_spec(t, entry.value);
  if (!text) return;
  // LLVMSetDataLayout would end the process on a bad string.
  if (!strchr(text, '"') && !strchr(text, '\\') &&
      target_parse(t, cn_format("target datalayout = \"%s\"", text), nullptr))
    LLVMSetDataLayout(t->module, text);
  else
    refuse(t, "has the data layout '%s', which LLVM does not accept", text);
}

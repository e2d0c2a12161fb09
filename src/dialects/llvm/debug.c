// The families of the attributes for debug information.
#include "llvm_private.h"

bool llvm_is_di_local_scope(CnAttr attr) {
  return cn_attr_is(attr, LLVM_DI_SUBPROGRAM_ATTR) ||
         cn_attr_is(attr, LLVM_DI_LEXICAL_BLOCK_ATTR) ||
         cn_attr_is(attr, LLVM_DI_LEXICAL_BLOCK_FILE_ATTR);
}

bool llvm_is_di_scope(CnAttr attr) {
  switch (cn_attr_kind(attr)) {
  case LLVM_DI_COMMON_BLOCK_ATTR:
  case LLVM_DI_COMPILE_UNIT_ATTR:
  case LLVM_DI_COMPOSITE_TYPE_ATTR:
  case LLVM_DI_DERIVED_TYPE_ATTR:
  case LLVM_DI_FILE_ATTR:
  case LLVM_DI_MODULE_ATTR:
  case LLVM_DI_NAMESPACE_ATTR: return true;
  default: return llvm_is_di_local_scope(attr);
  }
}

bool llvm_is_di_type(CnAttr attr) {
  switch (cn_attr_kind(attr)) {
  case LLVM_DI_BASIC_TYPE_ATTR:
  case LLVM_DI_COMPOSITE_TYPE_ATTR:
  case LLVM_DI_DERIVED_TYPE_ATTR:
  case LLVM_DI_NULL_TYPE_ATTR:
  case LLVM_DI_STRING_TYPE_ATTR:
  case LLVM_DI_SUBROUTINE_TYPE_ATTR: return true;
  default: return false;
  }
}

bool llvm_is_di_variable(CnAttr attr) {
  return cn_attr_is(attr, LLVM_DI_LOCAL_VARIABLE_ATTR) ||
         cn_attr_is(attr, LLVM_DI_GLOBAL_VARIABLE_ATTR);
}

bool llvm_is_di_node(CnAttr attr) {
  switch (cn_attr_kind(attr)) {
  case LLVM_DI_ANNOTATION_ATTR:
  case LLVM_DI_GENERIC_SUBRANGE_ATTR:
  case LLVM_DI_IMPORTED_ENTITY_ATTR:
  case LLVM_DI_LABEL_ATTR:
  case LLVM_DI_SUBRANGE_ATTR: return true;
  default: return llvm_is_di_scope(attr) || llvm_is_di_type(attr) || llvm_is_di_variable(attr);
  }
}

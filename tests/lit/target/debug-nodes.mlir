// RUN: cairn-translate --mlir-to-llvmir %s | FileCheck %s
// RUN: cairn-opt %s --mlir-print-debuginfo | cairn-translate --mlir-to-llvmir | FileCheck %s

// CHECK: @count = global i32 0, !dbg ![[COUNT:[0-9]+]], !dbg ![[SHARED:[0-9]+]]
// CHECK: declare !dbg ![[OUTSIDE:[0-9]+]] void @outside()
// CHECK: define void @walk(ptr %0, i32 %1) !dbg ![[WALK:[0-9]+]] {
// CHECK-NEXT: #dbg_declare(ptr %0, ![[LIST:[0-9]+]], !DIExpression(), !{{[0-9]+}})
// CHECK-NEXT: #dbg_value(i32 %1, ![[STEP:[0-9]+]], !DIExpression(DW_OP_plus_uconst, 4, DW_OP_stack_value),
// CHECK-NEXT: #dbg_label(![[AGAIN:[0-9]+]],
// CHECK-NEXT: ret void
// CHECK: !llvm.dbg.cu = !{![[UNIT:[0-9]+]]}
// CHECK-DAG: !{i32 2, !"Debug Info Version", i32 3}

// CHECK-DAG: ![[FILE:[0-9]+]] = !DIFile(filename: "100% \22list\22.c", directory: "")
#file = #llvm.di_file<"100% \"list\".c" in "">
// CHECK-DAG: ![[UNIT]] = distinct !DICompileUnit(language: DW_LANG_C11, file: ![[FILE]], producer: "cc", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: ![[GLOBALS:[0-9]+]], nameTableKind: GNU)
// CHECK-DAG: ![[GLOBALS]] = !{![[COUNT]], ![[SHARED]]}
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = GNU>
// CHECK-DAG: ![[INT:[0-9]+]] = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>

// A type that holds a pointer to itself.
// CHECK-DAG: ![[NODE:[0-9]+]] = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", scope: ![[SPACE:[0-9]+]], size: 64, flags: DIFlagPublic, elements:
// CHECK-DAG: ![[POINTER:[0-9]+]] = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: ![[NODE]], size: 64, dwarfAddressSpace: 0)
// CHECK-DAG: !DIDerivedType(tag: DW_TAG_member, name: "next", baseType: ![[POINTER]], size: 64, align: 64, offset: 8)
// CHECK-DAG: ![[SPACE]] = !DINamespace(name: "lists", scope: null, exportSymbols: true)
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#pointer = #llvm.di_derived_type<tag = DW_TAG_pointer_type, baseType = #self, sizeInBits = 64, dwarfAddressSpace = 0>
#next = #llvm.di_derived_type<tag = DW_TAG_member, name = "next", baseType = #pointer, sizeInBits = 64, alignInBits = 64, offsetInBits = 8>
#space = #llvm.di_namespace<name = "lists", exportSymbols = true>
#node = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "node", scope = #space, flags = Public, sizeInBits = 64, elements = #next>

// CHECK-DAG: ![[ROW:[0-9]+]] = !DICompositeType(tag: DW_TAG_array_type, baseType: ![[INT]], elements: !{{[0-9]+}}, dataLocation: !DIExpression(DW_OP_deref))
// CHECK-DAG: !DISubrange(count: 4, lowerBound: -2)
// CHECK-DAG: ![[TEXT:[0-9]+]] = !DIStringType(name: "text", stringLengthExpression: !DIExpression(DW_OP_deref))
// CHECK-DAG: ![[TYPES:[0-9]+]] = !{null, ![[ROW]], ![[TEXT]]}
// CHECK-DAG: ![[TYPE:[0-9]+]] = !DISubroutineType(cc: DW_CC_normal, types: ![[TYPES]])
#deref = #llvm.di_expression<[DW_OP_deref]>
#row = #llvm.di_composite_type<tag = DW_TAG_array_type, baseType = #int, dataLocation = #deref, elements = #llvm.di_subrange<count = 4, lowerBound = -2>>
#text = #llvm.di_string_type<tag = DW_TAG_string_type, name = "text", stringLengthExp = #deref>
#type = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #row, #text>

// CHECK-DAG: ![[WALK]] = distinct !DISubprogram(name: "walk", scope: ![[FILE]], file: ![[FILE]], line: 3, type: ![[TYPE]], scopeLine: 4, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: ![[UNIT]], retainedNodes:
// CHECK-DAG: !DIImportedEntity(tag: DW_TAG_imported_module, scope: ![[WALK]], entity: ![[MODULE:[0-9]+]])
// CHECK-DAG: ![[MODULE]] = !DIModule(scope: ![[UNIT]], name: "tools")
// CHECK-DAG: ![[OUTSIDE]] = !DISubprogram(name: "outside", scope: null, spFlags: 0, annotations:
// CHECK-DAG: = !{!"key", !"value"}
#module = #llvm.di_module<scope = #unit, name = "tools">
#import = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #llvm.di_subprogram<recId = distinct[2]<>, isRecSelf = true>, entity = #module>
#walk = #llvm.di_subprogram<recId = distinct[2]<>, id = distinct[3]<>, compileUnit = #unit, scope = #file, name = "walk", file = #file, line = 3, scopeLine = 4, subprogramFlags = "Definition|Optimized", type = #type, retainedNodes = #import>
#outside = #llvm.di_subprogram<name = "outside", annotations = #llvm.di_annotation<name = "key", value = "value">>

// The same id makes the same subprogram.
// CHECK-DAG: ![[LIST]] = !DILocalVariable(name: "list", arg: 1, scope: ![[WALK]], file: ![[FILE]], line: 3, type: ![[NODE]])
// CHECK-DAG: ![[STEP]] = !DILocalVariable(name: "step", scope: ![[WALK]], type: ![[INT]], flags: DIFlagArtificial)
// CHECK-DAG: ![[AGAIN]] = !DILabel(scope: ![[WALK]], name: "again", file: ![[FILE]], line: 6)
#list = #llvm.di_local_variable<scope = #walk, name = "list", file = #file, line = 3, arg = 1, type = #node>
#step = #llvm.di_local_variable<scope = #llvm.di_subprogram<id = distinct[3]<>>, name = "step", type = #int, flags = Artificial>
#again = #llvm.di_label<scope = #walk, name = "again", file = #file, line = 6>

// CHECK-DAG: ![[COUNT]] = !DIGlobalVariableExpression(var: ![[VARIABLE:[0-9]+]], expr: !DIExpression())
// CHECK-DAG: ![[VARIABLE]] = distinct !DIGlobalVariable(name: "count", scope: ![[MODULE]], file: ![[FILE]], line: 1, type: ![[INT]], isLocal: true, isDefinition: true)
// CHECK-DAG: !DICommonBlock(scope: ![[WALK]], declaration: null, name: "common")
#count = #llvm.di_global_variable<scope = #module, name = "count", file = #file, line = 1, type = #int, isLocalToUnit = true, isDefined = true>
#shared = #llvm.di_global_variable<scope = #llvm.di_common_block<scope = #walk, name = "common">, name = "shared", file = #file, line = 2, type = #int>

llvm.mlir.global @count(0 : i32) {dbg_exprs = [#llvm.di_global_variable_expression<var = #count>, #llvm.di_global_variable_expression<var = #shared, expr = <>>]} : i32

llvm.func @outside() loc(fused<#outside>["list.c":1:1])

llvm.func @walk(%list: !llvm.ptr, %step: i32) {
  llvm.intr.dbg.declare #list = %list : !llvm.ptr
  llvm.intr.dbg.value #step #llvm.di_expression<[DW_OP_plus_uconst(4), DW_OP_stack_value]> = %step : i32
  llvm.intr.dbg.label #again
  llvm.intr.dbg.value #step = %step : i32 loc(unknown)
  llvm.return
} loc("named"(fused<#walk>["list.c":3:1]))

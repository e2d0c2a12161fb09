# The runtime that compiled programs call, and all that needs LLVM: the library cairn-target and the
# tools cairn-translate and cairn-run. Without LLVM 22 those three are left out.
file(GLOB RUNTIME_SOURCES CONFIGURE_DEPENDS runtime/*.c)
add_library(cairn-runtime STATIC ${RUNTIME_SOURCES})
target_include_directories(cairn-runtime PUBLIC runtime)
# Users link it into programs of their own, which have no sanitizer.
target_compile_options(cairn-runtime PRIVATE -fno-sanitize=all)
install(TARGETS cairn-runtime DESTINATION lib) # where cairn-run looks for it

option(CAIRN_LLVM "Build cairn-translate and cairn-run, if LLVM 22 is found" ON)
set(CAIRN_LLVM_ROOT /usr/lib/llvm-22 CACHE PATH "Where LLVM 22 is installed")
find_path(CAIRN_LLVM_HEADERS llvm-c/LLJIT.h PATHS ${CAIRN_LLVM_ROOT}/include NO_DEFAULT_PATH)
find_library(CAIRN_LLVM_LIBRARY LLVM-22 PATHS ${CAIRN_LLVM_ROOT}/lib NO_DEFAULT_PATH)
if(NOT CAIRN_LLVM OR NOT CAIRN_LLVM_HEADERS OR NOT CAIRN_LLVM_LIBRARY)
  message(STATUS "Building without LLVM 22, and so without cairn-translate and cairn-run")
  return()
endif()

# The real file tells the package what it depends on; Debian's link to it is only in llvm-22-dev.
file(REAL_PATH ${CAIRN_LLVM_LIBRARY} LLVM_LIBRARY_FILE)

file(GLOB TARGET_SOURCES CONFIGURE_DEPENDS src/target/*.c)
add_library(cairn-target STATIC ${TARGET_SOURCES})
target_include_directories(cairn-target SYSTEM PUBLIC ${CAIRN_LLVM_HEADERS})
target_link_libraries(cairn-target PUBLIC cairn ${LLVM_LIBRARY_FILE} ${CMAKE_DL_LIBS})

foreach(name translate run)
  file(GLOB sources CONFIGURE_DEPENDS tools/${name}/*.c tools/common/*.c)
  add_executable(cairn-${name} ${sources})
  target_include_directories(cairn-${name} PRIVATE src tools)
  target_link_libraries(cairn-${name} PRIVATE cairn-target)
  set_target_properties(cairn-${name} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS cairn-${name})
  list(APPEND LLVM_BASED_TOOLS cairn-${name})
endforeach()

# Loading the shared LLVM takes 20 ms, so cairn-translate takes the parts that it needs from the
# archives. They come first, and the linker then drops the shared library.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT CAIRN_SANITIZE)
  execute_process(COMMAND ${CAIRN_LLVM_ROOT}/bin/llvm-config --link-static --libfiles passes irreader
                  OUTPUT_VARIABLE archives COMMAND_ERROR_IS_FATAL ANY)
  separate_arguments(archives UNIX_COMMAND ${archives})
  target_link_libraries(cairn-translate PRIVATE ${archives} -l:libz.a -l:libzstd.a -l:libstdc++.a)
  target_link_options(cairn-translate PRIVATE -no-pie -static-libgcc
                      LINKER:--as-needed,--gc-sections,--strip-debug)
endif()

# Compiled code finds the runtime among the symbols of cairn-run itself.
cairn_host_plugins(cairn-run)
target_link_libraries(cairn-run PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,cairn-runtime>")
target_link_options(cairn-run PRIVATE LINKER:--dynamic-list,${PROJECT_SOURCE_DIR}/runtime/symbols.list)

add_subdirectory(examples/call-from-c)

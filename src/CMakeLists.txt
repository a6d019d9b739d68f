file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB plugin_sources CONFIGURE_DEPENDS plugin/*.cpp)
list(REMOVE_ITEM core_sources ${plugin_sources})

add_library(gyre-core OBJECT ${core_sources})
target_include_directories(gyre-core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(gyre-core PUBLIC gyre-llvm-headers)
target_precompile_headers(gyre-core PRIVATE support/Precompiled.h)

add_library(gyre-plugin OBJECT ${plugin_sources})
target_link_libraries(gyre-plugin PRIVATE gyre-core)
target_precompile_headers(gyre-plugin REUSE_FROM gyre-core)
target_compile_definitions(gyre-plugin PRIVATE GYRE_VERSION="${PROJECT_VERSION}")

# The host (clang, opt, lld) supplies LLVM's symbols, so the plugin links no LLVM library. They are weak, so that
# the plugin loads far enough into the wrong LLVM for plugin/HostCheck.cpp to say so.
set(objects "$<FILTER:$<TARGET_OBJECTS:gyre-core>$<SEMICOLON>$<TARGET_OBJECTS:gyre-plugin>,INCLUDE,\\.o$>")
add_custom_command(OUTPUT Gyre.o DEPENDS gyre-core gyre-plugin ${objects} COMMAND_EXPAND_LISTS VERBATIM
                   COMMAND "${LLVM_TOOLS_BINARY_DIR}/ld.lld" -r ${objects} -o Gyre.o
                   COMMAND "${LLVM_TOOLS_BINARY_DIR}/llvm-objcopy" --wildcard --weaken-symbol=_ZN4llvm*
                           --weaken-symbol=_ZNK4llvm* --weaken-symbol=_ZT?N4llvm* Gyre.o)
add_library(Gyre MODULE Gyre.o)
set_target_properties(Gyre PROPERTIES PREFIX "" LINKER_LANGUAGE CXX
                                      LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")

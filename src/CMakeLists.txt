file(GLOB_RECURSE core_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB plugin_sources CONFIGURE_DEPENDS plugin/*.cpp)
list(REMOVE_ITEM core_sources ${plugin_sources})

add_library(gyre-core OBJECT ${core_sources})
target_include_directories(gyre-core PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(gyre-core PUBLIC gyre-llvm-headers)
target_precompile_headers(gyre-core PRIVATE support/Precompiled.h)

# The host (clang, opt, lld) supplies LLVM's symbols, so the plugin links no LLVM library.
add_library(Gyre MODULE ${plugin_sources})
target_link_libraries(Gyre PRIVATE gyre-core)
target_precompile_headers(Gyre REUSE_FROM gyre-core)
target_compile_definitions(Gyre PRIVATE GYRE_VERSION="${PROJECT_VERSION}")
set_target_properties(Gyre PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

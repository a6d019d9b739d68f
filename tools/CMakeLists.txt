set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# gyre-cc runs before every compilation, and loading libLLVM would double clang's start-up time. So the
# tools take the little they need from the static archives. LLVM's own CMake targets for those would also
# demand the development files of zlib and zstd.
add_library(gyre-tools STATIC Arguments.cpp ClangCommand.cpp Installation.cpp)
target_link_libraries(gyre-tools PUBLIC gyre-llvm-headers "${LLVM_LIBRARY_DIR}/libLLVMSupport.a"
                                        "${LLVM_LIBRARY_DIR}/libLLVMDemangle.a")
target_link_options(gyre-tools PUBLIC -static-libstdc++ -static-libgcc LINKER:--gc-sections)
set_source_files_properties(Installation.cpp PROPERTIES
                            COMPILE_DEFINITIONS "GYRE_LLVM_TOOLS=\"${LLVM_TOOLS_BINARY_DIR}\"")

function(gyre_add_tool name source)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE gyre-tools)
  target_compile_definitions(${name} PRIVATE ${ARGN})
  add_dependencies(${name} Gyre)
endfunction()

gyre_add_tool(gyre GyreMain.cpp GYRE_VERSION="${PROJECT_VERSION}")
gyre_add_tool(gyre-cc CompilerMain.cpp GYRE_CLANG="clang")
gyre_add_tool(gyre-c++ CompilerMain.cpp GYRE_CLANG="clang++")

# A user's CMake takes the "gyre-" of gyre-cc for a toolchain prefix, and cannot archive for LTO without these.
file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
foreach(program llvm-ar llvm-ranlib)
  set(link "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gyre-${program}")
  file(CREATE_LINK "${LLVM_TOOLS_BINARY_DIR}/${program}" "${link}" SYMBOLIC)
  install(FILES "${link}" DESTINATION bin)
endforeach()

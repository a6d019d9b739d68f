set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# gyre-cc runs before every compilation, and loading libLLVM would double clang's start-up time. So the
# tools take the little they need from the static archives. LLVM's own CMake targets for those would also
# demand the development files of zlib and zstd.
add_library(gyre-tools STATIC Arguments.cpp ClangCommand.cpp Installation.cpp)
target_link_libraries(gyre-tools PUBLIC gyre-llvm-headers "${LLVM_LIBRARY_DIR}/libLLVMSupport.a"
                                        "${LLVM_LIBRARY_DIR}/libLLVMDemangle.a")
target_include_directories(gyre-tools PRIVATE "${PROJECT_SOURCE_DIR}/src")
target_link_options(gyre-tools PUBLIC -static-libstdc++ -static-libgcc LINKER:--gc-sections)
set_source_files_properties(Installation.cpp PROPERTIES
                            COMPILE_DEFINITIONS "GYRE_LLVM_TOOLS=\"${LLVM_TOOLS_BINARY_DIR}\"")

file(GLOB command_sources CONFIGURE_DEPENDS explain/*.cpp bisect/*.cpp)
add_executable(gyre GyreMain.cpp Subcommand.cpp ${command_sources})
target_include_directories(gyre PRIVATE . "${PROJECT_SOURCE_DIR}/src" "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(gyre PRIVATE "${LLVM_LIBRARY_DIR}/libLLVMRemarks.a"
                                   "${LLVM_LIBRARY_DIR}/libLLVMBitstreamReader.a" gyre-tools)
target_precompile_headers(gyre PRIVATE Precompiled.h)
target_compile_definitions(gyre PRIVATE GYRE_VERSION="${PROJECT_VERSION}")
add_dependencies(gyre Gyre)

file(READ explain/page.css page_style)
file(READ explain/page.js page_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS explain/page.css explain/page.js)
configure_file(explain/PageAssets.h.in PageAssets.h @ONLY)

# ccache knows a compiler by its time or its contents, so both must change whenever the plugin does.
set(build_id "${CMAKE_CURRENT_BINARY_DIR}/build-id.rsp")
add_custom_command(OUTPUT "${build_id}" DEPENDS Gyre "${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake" VERBATIM
                   COMMAND "${CMAKE_COMMAND}" "-DINPUT=$<TARGET_FILE:Gyre>" "-DOUTPUT=${build_id}"
                           -P "${PROJECT_SOURCE_DIR}/cmake/BuildId.cmake")
add_custom_target(gyre-build-id DEPENDS "${build_id}")

function(gyre_add_compiler name clang)
  add_executable(${name} CompilerMain.cpp)
  target_link_libraries(${name} PRIVATE gyre-tools)
  target_compile_definitions(${name} PRIVATE GYRE_CLANG="${clang}")
  target_link_options(${name} PRIVATE "@${build_id}")
  set_target_properties(${name} PROPERTIES LINK_DEPENDS "${build_id}")
  add_dependencies(${name} gyre-build-id)
endfunction()

gyre_add_compiler(gyre-cc clang)
gyre_add_compiler(gyre-c++ clang++)

# A user's CMake takes the "gyre-" of gyre-cc for a toolchain prefix, and cannot archive for LTO without these.
file(MAKE_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
foreach(program llvm-ar llvm-ranlib)
  set(link "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/gyre-${program}")
  file(CREATE_LINK "${LLVM_TOOLS_BINARY_DIR}/${program}" "${link}" SYMBOLIC)
  install(FILES "${link}" DESTINATION bin)
endforeach()

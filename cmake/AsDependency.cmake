# Under FetchContent or add_subdirectory. The plugin runs inside the compiler, so it is built in a tree of its
# own: the project's target, flags and sanitizers must not reach it, nor our settings the project.
include(ExternalProject)

set(tree "${CMAKE_CURRENT_BINARY_DIR}/tree")
set(configure "${CMAKE_COMMAND}" -E env --unset=CC --unset=CXX --unset=CFLAGS --unset=CXXFLAGS --unset=LDFLAGS
              --unset=CMAKE_TOOLCHAIN_FILE --unset=CMAKE_BUILD_TYPE
              "${CMAKE_COMMAND}" -S <SOURCE_DIR> -B <BINARY_DIR> -G "${CMAKE_GENERATOR}" -DGYRE_TESTS=OFF
              "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}" "-DLLVM_DIR=${LLVM_DIR}")
cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
ExternalProject_Add(gyre-build SOURCE_DIR "${CMAKE_CURRENT_SOURCE_DIR}" BINARY_DIR "${tree}"
                    CONFIGURE_COMMAND ${configure}
                    BUILD_COMMAND "${CMAKE_COMMAND}" --build . --config Release --parallel ${cores} --target Gyre
                    BUILD_ALWAYS ON USES_TERMINAL_BUILD ON INSTALL_COMMAND "" EXCLUDE_FROM_ALL ON)

add_library(Gyre::plugin MODULE IMPORTED GLOBAL)
set_target_properties(Gyre::plugin PROPERTIES IMPORTED_LOCATION "${tree}/lib/Gyre.so")
include("${CMAKE_CURRENT_LIST_DIR}/GyreOptimize.cmake")

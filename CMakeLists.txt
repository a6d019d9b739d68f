cmake_minimum_required(VERSION 3.25)

include(cmake/DefaultToolchain.cmake)
project(Gyre VERSION 0.1.0 LANGUAGES C CXX)

option(GYRE_TESTS "Define the check and soak targets; they need GoogleTest and lit" ON)

include(cmake/RequireLLVM.cmake)
include(cmake/CompilerSettings.cmake)

add_subdirectory(src)
add_subdirectory(tools)
if(GYRE_TESTS AND EXISTS "${PROJECT_SOURCE_DIR}/test/CMakeLists.txt")
  enable_testing()
  add_subdirectory(test EXCLUDE_FROM_ALL)
endif()

install(TARGETS Gyre gyre gyre-cc gyre-c++ RUNTIME DESTINATION bin LIBRARY DESTINATION lib)

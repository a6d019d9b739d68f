cmake_minimum_required(VERSION 3.25)

if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_SOURCE_DIR)
  include(cmake/AsDependency.cmake)
  return()
endif()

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

include(cmake/Packaging.cmake)

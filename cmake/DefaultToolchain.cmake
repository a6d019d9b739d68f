# Included before project(): Clang 22 at -O2, unless the user has chosen otherwise.

function(gyre_default_compiler language environment_variable program)
  if(CMAKE_${language}_COMPILER OR NOT "$ENV{${environment_variable}}" STREQUAL "" OR CMAKE_TOOLCHAIN_FILE)
    return()
  endif()
  find_program(CMAKE_${language}_COMPILER ${program})
  if(NOT CMAKE_${language}_COMPILER)
    message(FATAL_ERROR "${program} was not found. Install it (on Debian: apt-get install clang-22), "
                        "or name another compiler in ${environment_variable}.")
  endif()
endfunction()

gyre_default_compiler(C CC clang-22)
gyre_default_compiler(CXX CXX clang++-22)

set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, RelWithDebInfo or Debug")
set(CMAKE_C_FLAGS_RELEASE -O2 CACHE STRING "C flags of a Release build")
set(CMAKE_CXX_FLAGS_RELEASE -O2 CACHE STRING "C++ flags of a Release build")

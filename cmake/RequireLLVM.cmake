# Finds LLVM 22.1 with the clang and lld built from it: a plugin loads only into the release it was built for.

set(gyre_llvm_advice "On Debian: apt-get install clang-22 lld-22 llvm-22-dev. "
                     "Elsewhere, set LLVM_DIR to the lib/cmake/llvm directory of an LLVM 22.1.")

# find_package would quietly drop an LLVM_DIR that does not fit, and take another LLVM.
if(LLVM_DIR)
  set(gyre_llvm_choice "${LLVM_DIR}")
  find_package(LLVM 22.1 QUIET CONFIG PATHS "${gyre_llvm_choice}" NO_DEFAULT_PATH)
else()
  find_package(LLVM 22.1 QUIET CONFIG HINTS /usr/lib/llvm-22)
endif()

if(NOT LLVM_FOUND)
  if(LLVM_CONSIDERED_VERSIONS)
    list(REMOVE_DUPLICATES LLVM_CONSIDERED_VERSIONS)
    list(JOIN LLVM_CONSIDERED_VERSIONS ", " gyre_llvm_seen)
  else()
    set(gyre_llvm_seen "none")
  endif()
  if(gyre_llvm_choice)
    string(APPEND gyre_llvm_seen " in ${gyre_llvm_choice}")
  endif()
  message(FATAL_ERROR "Gyre needs LLVM 22.1, and found ${gyre_llvm_seen}. " ${gyre_llvm_advice})
endif()

foreach(program clang clang++ ld.lld)
  if(NOT EXISTS "${LLVM_TOOLS_BINARY_DIR}/${program}")
    message(FATAL_ERROR "Gyre needs ${LLVM_TOOLS_BINARY_DIR}/${program}. " ${gyre_llvm_advice})
  endif()
endforeach()

# What any code that includes LLVM's headers needs. NDEBUG matches a release LLVM; our own checks
# (support/Check.h) are always on.
add_library(gyre-llvm-headers INTERFACE)
target_include_directories(gyre-llvm-headers SYSTEM INTERFACE ${LLVM_INCLUDE_DIRS})
target_compile_definitions(gyre-llvm-headers INTERFACE NDEBUG)
target_compile_options(gyre-llvm-headers INTERFACE -fno-rtti -fno-exceptions)

cmake_minimum_required(VERSION 3.25)
project(User LANGUAGES C CXX ASM)

include(CheckCCompilerFlag)
check_c_compiler_flag(-Wshadow REAL_FLAG)
check_c_compiler_flag(-Wno-such-warning INVENTED_FLAG)

include(CheckIPOSupported)
check_ipo_supported(LANGUAGES C)

add_executable(sum ../sum.c ../empty.s)
set_target_properties(sum PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
add_executable(greet ../greet.cpp)

cmake_minimum_required(VERSION 3.25)
project(Consumer LANGUAGES C)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(GYRE_URL)
  include(FetchContent)
  FetchContent_Declare(Gyre GIT_REPOSITORY "${GYRE_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(Gyre)
else()
  find_package(Gyre 0.1 REQUIRED)
endif()

# One remark comes from compiling, and one from the link.
# CHECK-COUNT-2: sum.c:{{.*}}vectorized loop {{.*}} plan
add_executable(plain ../sum.c)
target_compile_options(plain PRIVATE -Werror -Rpass=gyre-nest)

add_executable(linked ../sum.c)
set_target_properties(linked PROPERTIES INTERPROCEDURAL_OPTIMIZATION ON)
target_compile_options(linked PRIVATE -g)
target_link_options(linked PRIVATE -Werror -Rpass=gyre-nest)

gyre_optimize(plain linked)

# The test suites; docs/testing.md describes each.
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
find_package(GTest CONFIG)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${LLVM_TOOLS_BINARY_DIR}/lit -sv ${CMAKE_CURRENT_BINARY_DIR})

cmake_host_system_information(RESULT cores QUERY NUMBER_OF_LOGICAL_CORES)
add_custom_target(check
  COMMAND ${CMAKE_CTEST_COMMAND} --output-on-failure --parallel ${cores}
  USES_TERMINAL VERBATIM)
add_dependencies(check Gyre gyre gyre-cc gyre-c++ gyre-harness)

# Without GoogleTest the product still builds, and this test fails.
add_test(NAME unit COMMAND ${CMAKE_CURRENT_BINARY_DIR}/gyre-unit-tests --gtest_brief=1)
if(GTest_FOUND)
  file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
  add_executable(gyre-unit-tests EXCLUDE_FROM_ALL ${unit_sources})
  target_link_libraries(gyre-unit-tests PRIVATE gyre-core LLVM GTest::gtest_main)
  target_precompile_headers(gyre-unit-tests PRIVATE
    ${PROJECT_SOURCE_DIR}/src/support/Precompiled.h <gtest/gtest.h>)
  add_dependencies(check gyre-unit-tests)
else()
  message(STATUS "GoogleTest was not found: install libgtest-dev to run the unit tests")
endif()

file(GLOB harness_sources CONFIGURE_DEPENDS differential/harness/*.cpp)
add_executable(gyre-harness ${harness_sources})
target_link_libraries(gyre-harness PRIVATE ${CMAKE_DL_LIBS})

set(differential ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/differential/run.py --build ${PROJECT_BINARY_DIR})
foreach(suite generated cases)
  add_test(NAME differential-${suite} COMMAND ${differential} ${suite})
endforeach()

add_custom_target(soak COMMAND ${differential} soak USES_TERMINAL VERBATIM)
add_dependencies(soak gyre gyre-cc gyre-harness)

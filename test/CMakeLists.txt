# The test suites; docs/testing.md describes each.
find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter)
find_package(GTest CONFIG)

file(GLOB harness_sources CONFIGURE_DEPENDS differential/harness/*.cpp)
add_executable(gyre-harness ${harness_sources})
target_link_libraries(gyre-harness PRIVATE ${CMAKE_DL_LIBS})

add_custom_target(test-programs)
add_dependencies(test-programs gyre gyre-cc gyre-c++ gyre-harness)

# Without GoogleTest the product still builds, and the unit test fails.
if(GTest_FOUND)
  file(GLOB unit_sources CONFIGURE_DEPENDS unit/*.cpp)
  add_executable(gyre-unit-tests ${unit_sources})
  target_link_libraries(gyre-unit-tests PRIVATE gyre-core LLVM GTest::gtest_main)
  target_precompile_headers(gyre-unit-tests PRIVATE
                            ${PROJECT_SOURCE_DIR}/src/support/Precompiled.h <gtest/gtest.h>)
  add_dependencies(test-programs gyre-unit-tests)
else()
  message(STATUS "GoogleTest was not found: install libgtest-dev to run the unit tests")
endif()

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
set(lit ${LLVM_TOOLS_BINARY_DIR}/lit --succinct --verbose ${CMAKE_CURRENT_BINARY_DIR})
set(differential ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/differential/run.py
                 --build ${PROJECT_BINARY_DIR})
set(soak ${Python3_EXECUTABLE} ${CMAKE_CURRENT_SOURCE_DIR}/soak/run.py --build ${PROJECT_BINARY_DIR})

# Each suite uses every core, so they run in turn, the quickest first.
add_test(NAME unit COMMAND ${CMAKE_CURRENT_BINARY_DIR}/gyre-unit-tests --gtest_brief=1)
add_test(NAME lit COMMAND ${lit} --filter-out ":: (drop-in|programs|runner|tools)/")
foreach(folder runner programs tools)
  add_test(NAME lit-${folder} COMMAND ${lit} --filter ":: ${folder}/")
endforeach()
foreach(suite cases generated corpus)
  add_test(NAME differential-${suite} COMMAND ${differential} ${suite})
endforeach()
add_test(NAME soak-slice COMMAND ${soak} --quick)
add_test(NAME self-build COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/programs/self-build.sh ${PROJECT_SOURCE_DIR}
                                 ${PROJECT_BINARY_DIR} ${LLVM_DIR} ${Python3_EXECUTABLE})

add_custom_target(check COMMAND ${CMAKE_CTEST_COMMAND} --output-on-failure USES_TERMINAL VERBATIM)
add_dependencies(check test-programs)

add_custom_target(check-drop-in COMMAND ${lit} --filter ":: drop-in/" USES_TERMINAL VERBATIM)
add_dependencies(check-drop-in gyre gyre-cc gyre-c++)

add_custom_target(soak COMMAND ${soak} USES_TERMINAL VERBATIM)
add_dependencies(soak gyre gyre-cc gyre-harness)

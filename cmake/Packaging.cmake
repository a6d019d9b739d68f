# What `cmake --install` writes, and the Debian package of the same.
install(TARGETS Gyre gyre gyre-cc gyre-c++ RUNTIME DESTINATION bin LIBRARY DESTINATION lib)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(GyreConfigVersion.cmake COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES cmake/GyreConfig.cmake cmake/GyreOptimize.cmake "${PROJECT_BINARY_DIR}/GyreConfigVersion.cmake"
        DESTINATION lib/cmake/Gyre)

install(FILES docs/gyre.1 DESTINATION share/man/man1)
foreach(program gyre-cc gyre-c++)
  file(CREATE_LINK gyre.1 "${PROJECT_BINARY_DIR}/${program}.1" SYMBOLIC)
  install(FILES "${PROJECT_BINARY_DIR}/${program}.1" DESTINATION share/man/man1)
endforeach()
install(FILES README.md CHANGELOG.md LICENSE DESTINATION share/doc/gyre)
install(DIRECTORY docs examples DESTINATION share/doc/gyre USE_SOURCE_PERMISSIONS PATTERN gyre.1 EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME gyre)
set(CPACK_PACKAGE_CONTACT "The Gyre project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Loop optimiser for LLVM 22")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "A plugin that vectorises and reshapes loops with bit-identical results,
compiler drivers that load it, and a tool that explains each decision.")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "clang-22, lld-22, llvm-22")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_BINARY_DIR}")
include(CPack)

# gyre_optimize(TARGET...) compiles each target's C and C++ with Gyre, and has Gyre optimise its LTO link.
# The imported library Gyre::plugin says where the plugin is.

function(_gyre_require_compilers)
  foreach(language C CXX)
    set(compiler "${CMAKE_${language}_COMPILER_ID} ${CMAKE_${language}_COMPILER_VERSION}")
    if(CMAKE_${language}_COMPILER_LOADED AND NOT compiler MATCHES "^Clang 22\\.1\\.")
      message(FATAL_ERROR "Gyre needs Clang 22.1, but the ${language} compiler is ${compiler}. "
                          "Configure a new build directory with CC=clang-22 CXX=clang++-22.")
    endif()
  endforeach()
endfunction()

function(gyre_optimize)
  _gyre_require_compilers()
  get_target_property(plugin Gyre::plugin IMPORTED_LOCATION)
  foreach(target IN LISTS ARGN)
    # ccache hashes the file that -fplugin names, but not the one that -fpass-plugin does.
    target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:-fpass-plugin=${plugin};-fplugin=${plugin}>")
    if(TARGET gyre-build)
      add_dependencies(${target} gyre-build)
    endif()

    set(flags "$<TARGET_PROPERTY:${target},COMPILE_OPTIONS>")
    set(ipo "$<TARGET_PROPERTY:${target},INTERPROCEDURAL_OPTIMIZATION")
    set(uses_lto "$<OR:$<BOOL:${ipo}>>,$<BOOL:${ipo}_$<UPPER_CASE:$<CONFIG>>>>,$<BOOL:$<FILTER:${flags},INCLUDE,^-flto>>>")
    string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
    if("${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS} ${CMAKE_C_FLAGS_${type}} ${CMAKE_CXX_FLAGS_${type}}" MATCHES "-flto")
      set(uses_lto 1)
    endif()
    # A static library's bitcode is optimised by whatever links it.
    get_target_property(kind ${target} TYPE)
    set(scope PRIVATE)
    if(kind MATCHES "^(STATIC|OBJECT)_LIBRARY$")
      set(scope INTERFACE)
    endif()
    set(load "SHELL:-Xlinker \"--load-pass-plugin=${plugin}\"")
    target_link_options(${target} ${scope} "$<BUILD_INTERFACE:$<${uses_lto}:-fuse-ld=lld>>"
                                           "$<BUILD_INTERFACE:$<${uses_lto}:${load}>>")
  endforeach()
endfunction()

# find_package(Gyre) reads this from lib/cmake/Gyre, wherever the installation has been moved.
if(NOT TARGET Gyre::plugin)
  get_filename_component(_gyre_plugin "${CMAKE_CURRENT_LIST_DIR}/../../Gyre.so" REALPATH)
  add_library(Gyre::plugin MODULE IMPORTED)
  set_target_properties(Gyre::plugin PROPERTIES IMPORTED_LOCATION "${_gyre_plugin}")
  unset(_gyre_plugin)
endif()
include("${CMAKE_CURRENT_LIST_DIR}/GyreOptimize.cmake")

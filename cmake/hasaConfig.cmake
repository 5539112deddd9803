# find_package(hasa) gives hasa::runtime, hasa::yaml, hasa::inspect, hasa::hasa and hasa_generate().
if(CMAKE_VERSION VERSION_LESS 3.20)
  set(hasa_FOUND FALSE)
  set(hasa_NOT_FOUND_MESSAGE "hasa needs CMake 3.20 or later.")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/hasaLayout.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/hasaDependencies.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/hasaGenerate.cmake")

# Defines the target if its library is there.
function(_hasa_import target name)
  set(file "${_hasa_lib}/${CMAKE_STATIC_LIBRARY_PREFIX}${name}${CMAKE_STATIC_LIBRARY_SUFFIX}")
  if(EXISTS "${file}" AND NOT TARGET ${target})
    add_library(${target} STATIC IMPORTED)
    set_target_properties(${target} PROPERTIES IMPORTED_LOCATION "${file}" ${ARGN})
  endif()
endfunction()

_hasa_import(hasa::runtime hasa INTERFACE_INCLUDE_DIRECTORIES "${_hasa_include}" INTERFACE_COMPILE_FEATURES c_std_11)
if(NOT TARGET hasa::runtime)
  set(hasa_FOUND FALSE)
  set(hasa_NOT_FOUND_MESSAGE "hasa's runtime library is not in ${_hasa_lib}. Build or install hasa first.")
  return()
endif()

if(TARGET hasa::libyaml)
  _hasa_import(hasa::yaml hasa_yaml)
endif()
if(TARGET hasa::yaml)
  set_target_properties(hasa::yaml PROPERTIES INTERFACE_LINK_LIBRARIES "hasa::runtime;$<LINK_ONLY:hasa::libyaml>")
endif()

if(TARGET hasa::yaml AND TARGET hasa::libmicrohttpd)
  _hasa_import(hasa::inspect hasa_inspect)
endif()
if(TARGET hasa::inspect)
  set_target_properties(hasa::inspect PROPERTIES INTERFACE_LINK_LIBRARIES "hasa::yaml;$<LINK_ONLY:hasa::libmicrohttpd>")
endif()

if(EXISTS "${_hasa_bin}/hasa${CMAKE_EXECUTABLE_SUFFIX}" AND NOT TARGET hasa::hasa)
  add_executable(hasa::hasa IMPORTED)
  set_target_properties(hasa::hasa PROPERTIES IMPORTED_LOCATION "${_hasa_bin}/hasa${CMAKE_EXECUTABLE_SUFFIX}")
endif()

foreach(_hasa_component IN LISTS hasa_FIND_COMPONENTS)
  if(TARGET hasa::${_hasa_component})
    set(hasa_${_hasa_component}_FOUND TRUE)
  elseif(hasa_FIND_REQUIRED_${_hasa_component})
    set(hasa_FOUND FALSE)
    set(hasa_NOT_FOUND_MESSAGE
        "hasa::${_hasa_component} is not available. There are runtime, hasa, yaml (which needs libyaml) and inspect \
(which needs libmicrohttpd).")
  endif()
endforeach()

# hasa for projects that add it with FetchContent or add_subdirectory, and for systems without a POSIX shell.
# docs/integration.md describes the targets and options. Sources are found by folder, so none is listed here.
cmake_minimum_required(VERSION 3.20...3.25)

file(STRINGS runtime/include/hasa.h version REGEX "^#define HASA_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(hasa VERSION ${version} LANGUAGES C)

set(HASA_VERSION ${version} CACHE INTERNAL "")
option(HASA_OPTIMISE "Optimise hasa's own libraries and command in every build type" ON)

include(cmake/hasaGenerate.cmake)
include(cmake/install.cmake)
include(cmake/hasaDependencies.cmake)

if(NOT DEFINED HASA_BUILD_COMMAND)
  if(HASA_EXECUTABLE OR CMAKE_CROSSCOMPILING)
    set(HASA_BUILD_COMMAND OFF)
  else()
    set(HASA_BUILD_COMMAND ON)
  endif()
endif()
if(HASA_BUILD_COMMAND AND NOT TARGET hasa::libyaml)
  message(FATAL_ERROR "The hasa command needs libyaml. Install it (libyaml-dev on Debian), add its prefix to "
                      "CMAKE_PREFIX_PATH, or set HASA_EXECUTABLE to a hasa that is already built.")
endif()

# Takes patterns from this folder, whose own path may hold brackets. Editors' hidden files and backups are left out.
function(hasa_find_files result)
  string(REGEX REPLACE "[][*?]" "[\\0]" root "${hasa_SOURCE_DIR}")
  list(TRANSFORM ARGN PREPEND "${root}/")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${hasa_SOURCE_DIR}" ${ARGN})
  list(FILTER files EXCLUDE REGEX "/\\.|~$")
  set(${result} ${files} PARENT_SCOPE)
endfunction()

set(CMAKE_C_STANDARD 11)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_UNITY_BUILD OFF)
set(CMAKE_DEBUG_POSTFIX "")
if(HASA_OPTIMISE)
  string(REGEX REPLACE "[/-](RTC[1csu]+|Ob0)" "" CMAKE_C_FLAGS_DEBUG "${CMAKE_C_FLAGS_DEBUG}")
  add_compile_options("$<$<NOT:$<CONFIG:Release,MinSizeRel>>:-O2>")
  add_compile_definitions(NDEBUG)
endif()
if(MSVC)
  add_compile_options(/utf-8)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS _CRT_NONSTDC_NO_WARNINGS)
endif()

function(hasa_add_library name)
  add_library(hasa_${name} STATIC ${ARGN})
  add_library(hasa::${name} ALIAS hasa_${name})
  set_target_properties(hasa_${name} PROPERTIES EXPORT_NAME ${name})
  target_include_directories(hasa_${name} PRIVATE reader runtime)
endfunction()

hasa_find_files(runtime_sources runtime/*.c)
list(FILTER runtime_sources EXCLUDE REGEX "^runtime/(files|inspector)/")
hasa_add_library(runtime ${runtime_sources})
set_target_properties(hasa_runtime PROPERTIES OUTPUT_NAME hasa)
target_include_directories(hasa_runtime PUBLIC "$<BUILD_INTERFACE:${hasa_SOURCE_DIR}/runtime/include>")
target_compile_features(hasa_runtime PUBLIC c_std_11)

if(TARGET hasa::libyaml)
  hasa_find_files(yaml_sources runtime/files/*.c reader/*.c)
  hasa_add_library(yaml ${yaml_sources})
  target_link_libraries(hasa_yaml PUBLIC hasa::runtime PRIVATE hasa::libyaml)
endif()

# Compiles files into a C source. `options` is a list, which may be empty.
add_executable(hasa_embed EXCLUDE_FROM_ALL tools/embed.c)
function(hasa_embed_files output options)
  add_custom_command(
    OUTPUT ${output}
    COMMAND hasa_embed ${options} "${hasa_BINARY_DIR}/${output}" ${ARGN}
    COMMAND "${CMAKE_COMMAND}" -E touch "${hasa_BINARY_DIR}/${output}"
    DEPENDS hasa_embed ${ARGN}
    WORKING_DIRECTORY "${hasa_SOURCE_DIR}"
    VERBATIM)
endfunction()

if(TARGET hasa_yaml AND TARGET hasa::libmicrohttpd AND (NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR))
  hasa_find_files(page_files runtime/inspector/page/* generator/templates/page*)
  hasa_embed_files(inspect_page.c --page runtime/inspector/page/inspector.html ${page_files})
  hasa_find_files(inspect_sources runtime/inspector/*.c)
  hasa_add_library(inspect ${inspect_sources} inspect_page.c)
  target_link_libraries(hasa_inspect PUBLIC hasa::yaml PRIVATE hasa::libmicrohttpd)
endif()

if(HASA_BUILD_COMMAND)
  hasa_find_files(templates generator/templates/*)
  hasa_embed_files(templates.c "" ${templates})

  hasa_find_files(command_sources generator/*.c)
  add_executable(hasa_command ${command_sources} templates.c)
  add_executable(hasa::hasa ALIAS hasa_command)
  set_target_properties(hasa_command PROPERTIES OUTPUT_NAME hasa)
  target_include_directories(hasa_command PRIVATE reader generator)
  target_link_libraries(hasa_command PRIVATE hasa::yaml hasa::libyaml)
  if(MSVC)
    target_sources(hasa_command PRIVATE cmake/hasa.manifest)
  elseif(WIN32)
    enable_language(RC)
    target_sources(hasa_command PRIVATE cmake/hasa.rc)
  endif()
endif()

if(CMAKE_SOURCE_DIR STREQUAL hasa_SOURCE_DIR)
  _hasa_install()
else()
  foreach(library IN ITEMS hasa_yaml hasa_inspect)
    if(TARGET ${library})
      set_target_properties(${library} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
  endforeach()
endif()

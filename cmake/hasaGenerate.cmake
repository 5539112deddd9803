# hasa_generate(TARGET target SCHEMA file [OUTPUT_DIR folder] [JSON_SCHEMA file] [INLINE] [SPLIT] [TESTS])
#
# Generates C from the schema whenever it or one of its imports changes, compiles that into the target, and links
# hasa::runtime.
#
#   OUTPUT_DIR   where the C goes; by default hasa-generated/TARGET in the current binary folder
#   JSON_SCHEMA  a file to keep up to date with `hasa json-schema`, for editors
#   INLINE       do not compile NAME.gen.c, because one of the target's own files includes it
#   SPLIT        also write the smaller headers of `hasa gen --split`
#   TESTS        also generate and compile the cmocka suite and the mocks of `hasa tests`
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

include("${CMAKE_CURRENT_LIST_DIR}/hasaSteps.cmake")

# A target's second schema of one file name goes in a folder that is named after its own.
function(_hasa_default_folder result root schema)
  get_filename_component(stem "${schema}" NAME_WLE)
  get_filename_component(above "${schema}" DIRECTORY)
  get_property(taken GLOBAL PROPERTY HASA_GENERATED_FILES)
  set(below "")
  while("${root}${below}/${stem}.gen.h" IN_LIST taken)
    get_filename_component(name "${above}" NAME)
    get_filename_component(above "${above}" DIRECTORY)
    set(below "/${name}${below}")
  endwhile()
  set(${result} "${root}${below}" PARENT_SCOPE)
endfunction()

function(_hasa_add_sources target)
  # The mocks cannot share a file with the functions that replace them, nor two schemas' sources with each other.
  set_source_files_properties(${ARGN} TARGET_DIRECTORY ${target} PROPERTIES GENERATED ON SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${ARGN})
  # What links a shared library gets its header, so it must find the header's functions.
  if(CMAKE_C_COMPILE_OPTIONS_VISIBILITY)
    set_source_files_properties(
      ${ARGN} TARGET_DIRECTORY ${target}
      PROPERTIES COMPILE_OPTIONS "$<$<NOT:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>>:-fvisibility=default>")
  endif()
endfunction()

function(hasa_generate)
  cmake_parse_arguments(PARSE_ARGV 0 arg "INLINE;SPLIT;TESTS" "TARGET;SCHEMA;OUTPUT_DIR;JSON_SCHEMA" "")
  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "hasa_generate does not take '${arg_UNPARSED_ARGUMENTS}'. Call it once for each schema.")
  elseif(NOT DEFINED arg_TARGET OR NOT DEFINED arg_SCHEMA OR DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "hasa_generate needs TARGET and SCHEMA, and a value after each keyword that takes one.")
  elseif(NOT TARGET ${arg_TARGET})
    message(FATAL_ERROR "There is no target '${arg_TARGET}'. Call hasa_generate after add_executable or add_library.")
  elseif(NOT "C" IN_LIST languages)
    message(FATAL_ERROR "hasa generates C, which this project has not enabled. Add C to its project() line.")
  endif()

  get_filename_component(schema "${arg_SCHEMA}" ABSOLUTE)
  get_filename_component(stem "${schema}" NAME_WLE)
  # A second call for the same target and schema uses the folder of the first.
  string(MD5 key "${schema}")
  get_target_property(folder ${arg_TARGET} HASA_FOLDER_${key})
  if(DEFINED arg_OUTPUT_DIR)
    get_filename_component(folder "${arg_OUTPUT_DIR}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    set(root "${folder}")
  else()
    set(root "${CMAKE_CURRENT_BINARY_DIR}/hasa-generated/${arg_TARGET}")
    if(NOT folder)
      _hasa_default_folder(folder "${root}" "${schema}")
    endif()
  endif()
  set_target_properties(${arg_TARGET} PROPERTIES HASA_FOLDER_${key} "${folder}")

  set(action gen)
  set(headers "${folder}/${stem}.gen.h")
  if(arg_SPLIT)
    set(action "gen --split")
    list(APPEND headers "${folder}/${stem}.components.gen.h" "${folder}/${stem}.states.gen.h")
  endif()
  _hasa_step(step "${action}" "${schema}" "${folder}" ${headers} "${folder}/${stem}.gen.c")
  add_dependencies(${arg_TARGET} ${step})
  _hasa_add_sources(${arg_TARGET} ${headers})
  if(NOT arg_INLINE)
    _hasa_add_sources(${arg_TARGET} "${folder}/${stem}.gen.c")
  endif()

  if(arg_TESTS)
    set(tests "${folder}/${stem}.test.c" "${folder}/${stem}.mocks.c" "${folder}/${stem}.mocks.h")
    _hasa_step(step tests "${schema}" "${folder}" ${tests})
    add_dependencies(${arg_TARGET} ${step})
    _hasa_add_sources(${arg_TARGET} ${tests})
  endif()
  if(DEFINED arg_JSON_SCHEMA)
    get_filename_component(file "${arg_JSON_SCHEMA}" ABSOLUTE)
    _hasa_step(step json-schema "${schema}" "${file}" "${file}")
    add_dependencies(${arg_TARGET} ${step})
  endif()

  target_include_directories(${arg_TARGET} PUBLIC "$<BUILD_INTERFACE:${root}>")
  # Not target_link_libraries, whose two signatures cannot both be used on one target.
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY LINK_LIBRARIES hasa::runtime)
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY INTERFACE_LINK_LIBRARIES hasa::runtime)
  # A library may be installed and exported, and is then of no use without a fetched hasa beside it.
  get_target_property(type ${arg_TARGET} TYPE)
  if(COMMAND _hasa_install AND NOT type MATCHES "EXECUTABLE|MODULE")
    _hasa_install()
  endif()
endfunction()

cmake_policy(POP)

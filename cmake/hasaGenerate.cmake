# hasa_generate(TARGET target SCHEMA file [OUTPUT_DIR folder] [JSON_SCHEMA file] [INLINE] [TESTS])
#
# Generates C from the schema whenever it or one of its imports changes, compiles that into the target, and links
# hasa::runtime.
#
#   OUTPUT_DIR   where the C goes; by default hasa-generated/TARGET in the current binary folder
#   JSON_SCHEMA  a file to keep up to date with `hasa json-schema`, for editors
#   INLINE       do not compile NAME.gen.c, because one of the target's own files includes it
#   TESTS        also generate and compile the cmocka suite and the mocks of `hasa tests`
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

set(HASA_EXECUTABLE "" CACHE FILEPATH "A hasa command that runs on this machine, in place of the one that comes with the runtime")

function(_hasa_find_command result)
  if(HASA_EXECUTABLE)
    if(NOT EXISTS "${HASA_EXECUTABLE}" OR IS_DIRECTORY "${HASA_EXECUTABLE}")
      message(FATAL_ERROR "HASA_EXECUTABLE is '${HASA_EXECUTABLE}', which is not a file.")
    endif()
    get_filename_component(command "${HASA_EXECUTABLE}" ABSOLUTE)
  elseif(TARGET hasa::hasa AND NOT CMAKE_CROSSCOMPILING)
    set(command "$<TARGET_FILE:hasa::hasa>")
  else()
    find_program(HASA_ON_PATH hasa NO_CMAKE_FIND_ROOT_PATH NO_CMAKE_PATH NO_CMAKE_ENVIRONMENT_PATH)
    if(NOT HASA_ON_PATH)
      message(FATAL_ERROR "This build needs a hasa command that runs on this machine. Put one on PATH, or name it "
                          "with -DHASA_EXECUTABLE=FILE.")
    endif()
    set(command "${HASA_ON_PATH}")
  endif()
  set(${result} "${command}" PARENT_SCOPE)
endfunction()

function(hasa_generate)
  cmake_parse_arguments(PARSE_ARGV 0 arg "INLINE;TESTS" "TARGET;SCHEMA;OUTPUT_DIR;JSON_SCHEMA" "")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "hasa_generate does not take '${arg_UNPARSED_ARGUMENTS}'. Call it once for each schema.")
  elseif(NOT DEFINED arg_TARGET OR NOT DEFINED arg_SCHEMA OR DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "hasa_generate needs TARGET and SCHEMA, and a value after each keyword that takes one.")
  elseif(NOT TARGET ${arg_TARGET})
    message(FATAL_ERROR "There is no target '${arg_TARGET}'. Call hasa_generate after add_executable or add_library.")
  endif()
  _hasa_find_command(command)

  get_filename_component(schema "${arg_SCHEMA}" ABSOLUTE)
  get_filename_component(stem "${schema}" NAME_WLE)
  if(NOT DEFINED arg_OUTPUT_DIR)
    set(arg_OUTPUT_DIR "hasa-generated/${arg_TARGET}")
  endif()
  get_filename_component(folder "${arg_OUTPUT_DIR}" ABSOLUTE BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
  if(DEFINED arg_JSON_SCHEMA)
    get_filename_component(arg_JSON_SCHEMA "${arg_JSON_SCHEMA}" ABSOLUTE)
  endif()

  set(files "${folder}/${stem}.gen.h" "${folder}/${stem}.gen.c")
  if(arg_TESTS)
    list(APPEND files "${folder}/${stem}.test.c" "${folder}/${stem}.mocks.c" "${folder}/${stem}.mocks.h")
  endif()

  # hasa leaves a file that would not change alone, so a stamp records that it ran.
  string(MAKE_C_IDENTIFIER "${stem}" word)
  set(step "${arg_TARGET}_hasa_${word}")
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/hasa-generated/${step}.stamp")
  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/hasaRun.cmake")
  add_custom_command(
    OUTPUT "${stamp}"
    BYPRODUCTS ${files}
    COMMAND "${CMAKE_COMMAND}" "-Dhasa=${command}" "-Dschema=${schema}" "-Dfolder=${folder}" "-Dstamp=${stamp}"
            "-Dtests=${arg_TESTS}" "-Djson_schema=${arg_JSON_SCHEMA}" "-Dgenerator=${CMAKE_GENERATOR}" -P "${script}"
    DEPENDS "${schema}" "${command}" "${script}"
    DEPFILE "${stamp}.d"
    COMMENT "Generating C from ${arg_SCHEMA}"
    VERBATIM)
  add_custom_target(${step} DEPENDS "${stamp}")
  add_dependencies(${arg_TARGET} ${step})

  set_source_files_properties(${files} TARGET_DIRECTORY ${arg_TARGET} PROPERTIES GENERATED ON)
  if(arg_INLINE)
    list(REMOVE_ITEM files "${folder}/${stem}.gen.c")
  endif()
  target_sources(${arg_TARGET} PRIVATE ${files})
  target_include_directories(${arg_TARGET} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  # Not target_link_libraries, whose two signatures cannot both be used on one target.
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY LINK_LIBRARIES hasa::runtime)
  set_property(TARGET ${arg_TARGET} APPEND PROPERTY INTERFACE_LINK_LIBRARIES hasa::runtime)

  get_property(languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(NOT "C" IN_LIST languages)
    message(FATAL_ERROR "hasa generates C, which this project has not enabled. Add C to its project() line.")
  endif()
endfunction()

cmake_policy(POP)

# The build step of hasa_generate, which sets hasa, schema, folder, stamp, tests, json_schema and generator.
cmake_minimum_required(VERSION 3.20)

function(run_hasa)
  execute_process(COMMAND "${hasa}" ${ARGN} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "hasa ${ARGV0} failed: ${status}")
  endif()
endfunction()

file(REMOVE "${stamp}")
run_hasa(gen "${schema}" -o "${folder}" --depfile "${stamp}.read")
if(tests)
  run_hasa(tests "${schema}" -o "${folder}")
endif()
if(NOT json_schema STREQUAL "")
  run_hasa(json-schema "${schema}" -o "${json_schema}")
endif()

# hasa's depfile has the C files as its targets, and CMake needs the stamp there.
file(READ "${stamp}.read" rules)
string(REGEX MATCH "^([^\n]*\\.gen\\.c): ([^\n]*)" rule "${rules}")
set(inputs "${CMAKE_MATCH_2}")
if(generator MATCHES "Makefiles")
  # Make knows nothing of byproducts. As inputs, they are written again when they are deleted or edited.
  string(APPEND inputs " ${CMAKE_MATCH_1}")
endif()
# These escapes are for Make itself. CMake would read the backslash as a folder's end.
string(REGEX REPLACE "\\\\([:=|])" "\\1" inputs "${inputs}")
string(REPLACE "$" "$$" target "${stamp}")
string(REGEX REPLACE "[ #]" "\\\\\\0" target "${target}")
file(WRITE "${stamp}.d" "${target}: ${inputs}\n")
file(TOUCH "${stamp}")

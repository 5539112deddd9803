cmake_minimum_required(VERSION 3.20...3.25)
project(game C)

# FETCH is what FetchContent_Declare takes after the name.
if(FETCH)
  include(FetchContent)
  FetchContent_Declare(hasa ${FETCH})
  FetchContent_MakeAvailable(hasa)
else()
  find_package(hasa 1.0 REQUIRED)
endif()

add_executable(game main.c)
hasa_generate(TARGET game SCHEMA game.yaml)

add_executable(saver EXCLUDE_FROM_ALL saver.c)
hasa_generate(TARGET saver SCHEMA game.yaml)
if(TARGET hasa::yaml)
  target_link_libraries(saver hasa::yaml)
endif()

if(TARGET hasa::inspect)
  add_executable(inspected EXCLUDE_FROM_ALL inspected.c)
  hasa_generate(TARGET inspected SCHEMA game.yaml)
  target_link_libraries(inspected hasa::inspect)
endif()

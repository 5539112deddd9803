# `cmake --install` lays out the same tree as tools/install, less the manual page.
install(TARGETS hasa_runtime ARCHIVE DESTINATION lib)
install(DIRECTORY runtime/include/ DESTINATION include FILES_MATCHING PATTERN *.h)
hasa_find_files(package_files cmake/hasa*.cmake)
install(FILES ${package_files} DESTINATION lib/cmake/hasa)

set(libraries hasa)
if(TARGET hasa_yaml)
  install(TARGETS hasa_yaml ARCHIVE DESTINATION lib)
  list(APPEND libraries hasa-yaml)
endif()
foreach(library IN LISTS libraries)
  configure_file(cmake/${library}.pc.in ${library}.pc @ONLY)
  install(FILES "${hasa_BINARY_DIR}/${library}.pc" DESTINATION lib/pkgconfig)
endforeach()

if(TARGET hasa_command)
  install(TARGETS hasa_command RUNTIME DESTINATION bin)
endif()

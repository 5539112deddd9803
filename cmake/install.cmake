# Has `cmake --install` lay out the same tree as tools/install, less the manual page. It may be called from any folder,
# and only the first call counts. In another project, what that project does not build is left out.
function(_hasa_install)
  get_property(done GLOBAL PROPERTY HASA_INSTALLED)
  if(done)
    return()
  endif()
  set_property(GLOBAL PROPERTY HASA_INSTALLED ON)

  set(version "${HASA_VERSION}")
  foreach(library IN ITEMS runtime yaml inspect)
    if(TARGET hasa_${library})
      install(TARGETS hasa_${library} EXPORT hasa ARCHIVE DESTINATION lib COMPONENT hasa OPTIONAL)
      string(REPLACE "-runtime" "" package "hasa-${library}")
      configure_file("${hasa_SOURCE_DIR}/cmake/${package}.pc.in" "${hasa_BINARY_DIR}/${package}.pc" @ONLY)
      install(FILES "${hasa_BINARY_DIR}/${package}.pc" DESTINATION lib/pkgconfig COMPONENT hasa)
    endif()
  endforeach()
  if(TARGET hasa_command)
    install(TARGETS hasa_command RUNTIME DESTINATION bin COMPONENT hasa OPTIONAL)
  endif()
  install(DIRECTORY "${hasa_SOURCE_DIR}/runtime/include/" DESTINATION include COMPONENT hasa FILES_MATCHING PATTERN *.h)
  install(DIRECTORY "${hasa_SOURCE_DIR}/cmake/" DESTINATION lib/cmake/hasa COMPONENT hasa FILES_MATCHING PATTERN hasa*.cmake)

  # These two let a project export a library that links hasa's. Its users get hasa's targets from find_package(hasa),
  # so nothing reads the files.
  install(EXPORT hasa NAMESPACE hasa:: FILE exported.cmake DESTINATION lib/cmake/hasa COMPONENT hasa_exported
          EXCLUDE_FROM_ALL)
  export(EXPORT hasa NAMESPACE hasa:: FILE "${hasa_BINARY_DIR}/exported.cmake")
endfunction()

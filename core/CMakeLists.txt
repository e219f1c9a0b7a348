snag_layer(core)
target_compile_definitions(snag_core PUBLIC _XOPEN_SOURCE=700 _DEFAULT_SOURCE _DARWIN_C_SOURCE
  _FILE_OFFSET_BITS=64)
target_link_libraries(snag_core PUBLIC m Threads::Threads ${CMAKE_DL_LIBS})

if(WIN32)
  file(GLOB other_system os/posix*.c)
  target_compile_definitions(snag_core PRIVATE EDQUOT=ENOSPC) # a quota shows as a full disk
  # Its usual 2 MB is a quarter of what other systems give a thread.
  target_link_options(snag_core INTERFACE -Wl,--stack,8388608)
else()
  file(GLOB other_system os/windows*.c)
  find_package(Iconv REQUIRED)
  target_link_libraries(snag_core PRIVATE Iconv::Iconv)
endif()
set_source_files_properties(${other_system} PROPERTIES HEADER_FILE_ONLY ON)

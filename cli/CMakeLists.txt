# The commands serve two programs: snag, and the one that writes its manual page.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/cli/(main\\.c|manual/[^/]*)$")
add_library(snag_cli OBJECT ${sources})
snag_warnings(snag_cli)
target_link_libraries(snag_cli PUBLIC snag_report)
target_compile_definitions(snag_cli PUBLIC SNAG_VERSION="${PROJECT_VERSION}")

add_executable(snag main.c)
snag_warnings(snag)
target_link_libraries(snag PRIVATE snag_cli)
set_target_properties(snag PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

if(WIN32)
  return() # with no manual page
endif()

configure_file(manual/opening.man.in opening.man @ONLY)
add_executable(write_manual manual/write_manual.c)
snag_embed(write_manual MANUAL_OPENING ${CMAKE_CURRENT_BINARY_DIR}/opening.man)
snag_embed(write_manual MANUAL_CLOSING manual/closing.man)
snag_warnings(write_manual)
target_link_libraries(write_manual PRIVATE snag_cli)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/snag.1
  COMMAND write_manual > ${PROJECT_BINARY_DIR}/snag.1
  DEPENDS write_manual)
add_custom_target(manual ALL DEPENDS ${PROJECT_BINARY_DIR}/snag.1)

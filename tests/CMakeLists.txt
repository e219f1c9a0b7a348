# Each tests/FOLDER/test_NAME.c is one program, which CTest knows as FOLDER.NAME.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

get_filename_component(default_corpus ${PROJECT_SOURCE_DIR}/../shared/corpus ABSOLUTE)
set(SNAG_CORPUS ${default_corpus} CACHE PATH "Real logs and meshes; tests that need them skip without")

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(snag_test_support STATIC ${support_sources})
target_link_libraries(snag_test_support PUBLIC snag_report PkgConfig::cmocka)
# Tests spend their time in the product, so optimising them only slows the build.
target_compile_options(snag_test_support PUBLIC -Wall -Wextra -O0 $<$<BOOL:${MINGW}>:-Wformat=0>)
target_compile_definitions(snag_test_support PRIVATE
  CORPUS_FOLDER="${SNAG_CORPUS}"
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  SNAG_PROGRAM="${PROJECT_BINARY_DIR}/snag")

file(GLOB test_sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source ${test_sources})
  string(REGEX REPLACE "^(.*)/test_(.*)\\.c$" "\\1.\\2" name ${source})
  file(STRINGS ${source} runs_snag REGEX "tests/support/program.h")
  if(runs_snag AND CMAKE_CROSSCOMPILING)
    continue() # it starts bash, so scripts/test-windows runs the host's build of it
  endif()
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE snag_test_support)
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
  if(runs_snag)
    set_tests_properties(${name} PROPERTIES LABELS commands)
  endif()
endforeach()

# A folder whose tests need more than that adds them itself.
file(GLOB extras CONFIGURE_DEPENDS */extra.cmake)
if(CMAKE_CROSSCOMPILING) # the others start the host's tools
  list(FILTER extras INCLUDE REGEX "/(fuzz|navref|trial)/extra\\.cmake$")
endif()
foreach(extra ${extras})
  include(${extra})
endforeach()

# Their many searches take minutes under the sanitizers, where corpus.fix_source and fix.graph run
# the same code.
if(SNAG_SANITIZE)
  set_tests_properties(fix.command docs.examples PROPERTIES DISABLED TRUE)
endif()

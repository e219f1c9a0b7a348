# Each fuzz_NAME.c is a libFuzzer target, which scripts/fuzz builds and runs. In any other build it
# is the test fuzz.NAME, which replays inputs/NAME/: the seeds, and what the fuzzer once found.
option(SNAG_FUZZ "Link the fuzz targets with libFuzzer; needs clang" OFF)

add_library(snag_fuzz_support STATIC ${CMAKE_CURRENT_LIST_DIR}/fuzz.c ${CMAKE_CURRENT_LIST_DIR}/replay.c)
target_link_libraries(snag_fuzz_support PUBLIC snag_test_support)

file(GLOB fuzz_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/fuzz_*.c)
foreach(source ${fuzz_sources})
  string(REGEX REPLACE "^.*/fuzz_(.*)\\.c$" "\\1" name ${source})
  add_executable(fuzz.${name} ${source})
  target_link_libraries(fuzz.${name} PRIVATE snag_fuzz_support)
  if(SNAG_FUZZ)
    # libFuzzer's main displaces replay.c's. Some targets reach the C++ bridge to Recast.
    target_link_options(fuzz.${name} PRIVATE -fsanitize=fuzzer -fsanitize-link-c++-runtime)
  else()
    add_test(NAME fuzz.${name} COMMAND fuzz.${name} ${CMAKE_CURRENT_LIST_DIR}/inputs/${name})
  endif()
endforeach()

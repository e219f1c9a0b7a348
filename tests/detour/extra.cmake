# ThreadSanitizer cannot be mixed with the other sanitizers, so in a plain build this test gets its
# own instrumented copy of the few files that lock or touch a shared surface.
add_executable(detour.threads ${CMAKE_CURRENT_LIST_DIR}/threads.c)
target_link_libraries(detour.threads PRIVATE snag_test_support)

include(CheckCSourceRuns)
if(NOT SNAG_SANITIZE AND NOT SNAG_FUZZ)
  set(CMAKE_REQUIRED_FLAGS -fsanitize=thread)
  check_c_source_runs("int main(void) { return 0; }" SNAG_THREAD_SANITIZER_RUNS)
  unset(CMAKE_REQUIRED_FLAGS)
  if(SNAG_THREAD_SANITIZER_RUNS)
    foreach(name surface masks change query)
      target_sources(detour.threads PRIVATE ${PROJECT_SOURCE_DIR}/navref/detour/${name}.c)
    endforeach()
    target_compile_definitions(detour.threads PRIVATE _POSIX_C_SOURCE=200809L)
    target_compile_options(detour.threads PRIVATE -fsanitize=thread -O1 -g)
    target_link_options(detour.threads PRIVATE -fsanitize=thread)
  else()
    message(WARNING "ThreadSanitizer does not run here, so detour.threads only checks its answers")
  endif()
endif()

add_test(NAME detour.threads COMMAND detour.threads)
set_tests_properties(detour.threads PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)

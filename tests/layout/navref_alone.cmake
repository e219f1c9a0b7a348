# Builds a copy of navref/ with nothing else beside it, and fails if it exports a name that a game
# which links it might also use.
cmake_minimum_required(VERSION 3.18)
file(REMOVE_RECURSE ${WORK})
file(COPY ${ROOT}/navref DESTINATION ${WORK})

function(run)
  execute_process(COMMAND ${ARGV} RESULT_VARIABLE status OUTPUT_VARIABLE out ERROR_VARIABLE out)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGV}\n${out}")
  endif()
  set(output "${out}" PARENT_SCOPE)
endfunction()

run(${CMAKE_COMMAND} -S ${WORK}/navref -B ${WORK}/build -G ${GENERATOR} -DCMAKE_BUILD_TYPE=None)
run(${CMAKE_COMMAND} --build ${WORK}/build)
file(GLOB_RECURSE libraries ${WORK}/build/*.a)
run(${NM} --extern-only --defined-only ${libraries})

# Weak symbols are C++'s inline functions, which cannot clash.
string(REGEX MATCHALL "[0-9a-f]+ [BCDRT] [^\n]+" names "${output}")
list(TRANSFORM names REPLACE "^.* " "")
if(NOT navref_walk IN_LIST names)
  message(FATAL_ERROR "navref_walk is not among the exports:\n${output}")
endif()
list(FILTER names EXCLUDE REGEX "^(_Z[0-9]+)?(nav|NAV_)")
if(names)
  message(FATAL_ERROR "navref exports names that do not begin with nav: ${names}")
endif()

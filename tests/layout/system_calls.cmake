# Fails when the product calls what compiles everywhere and then behaves otherwise on Windows.
include(${ROOT}/cmake/Layers.cmake)

function(forbid file functions advice)
  file(STRINGS ${file} lines REGEX "(^|[^a-z0-9_.>])(${functions})\\(")
  if(lines)
    message(SEND_ERROR "${file}: ${advice}: ${lines}")
  endif()
endfunction()

foreach(layer ${SNAG_LAYERS})
  file(GLOB_RECURSE files ${ROOT}/${layer}/*.[ch] ${ROOT}/${layer}/*.cpp)
  list(FILTER files EXCLUDE REGEX "/core/os/")
  foreach(file ${files})
    forbid(${file} "fopen|tmpfile|remove|rename|getenv|json_(load|dump)_file"
      "this takes no Unicode name on Windows, so use core/os.h")
    forbid(${file} "fseek|ftell" "a long has 32 bits on Windows, so use fseeko or ftello")
    forbid(${file} "(a?sin|a?cos|a?tan|atan2|exp|log|pow)f"
      "C libraries round this apart, so round the double, as navref/vec.h does")
  endforeach()
endforeach()

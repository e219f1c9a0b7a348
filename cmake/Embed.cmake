# snag_embed(TARGET SYMBOL FILE...): compiles the files, joined in order, into TARGET as the string
# `const unsigned char SYMBOL[]`. The build runs this same file as a script to write it.
if(CMAKE_SCRIPT_MODE_FILE)
  set(bytes "")
  foreach(input ${INPUTS})
    file(READ ${input} hex HEX)
    string(REGEX REPLACE "(..)" "0x\\1," listed "${hex}")
    string(REPLACE "0x0a," "0x0a,\n" listed "${listed}")
    string(APPEND bytes "${listed}")
  endforeach()
  file(WRITE ${OUTPUT} "const unsigned char ${SYMBOL}[] = {\n${bytes}0};\n")
  return()
endif()

function(snag_embed target symbol)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DSYMBOL=${symbol} -DOUTPUT=${output} "-DINPUTS=${ARGN}"
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()

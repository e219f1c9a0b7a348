# snag_warnings(TARGET): the warnings that all of our source is held to.
function(snag_warnings target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wconversion -Wshadow -Wvla -Wformat=2
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${SNAG_STRICT}>:-Werror>)
endfunction()

# snag_expose(TARGET FOLDER): lets TARGET, and whatever links it, include "FOLDER/...".
# The source root is never on an include path, so including a layer that is not linked fails.
function(snag_expose target folder)
  set(root ${PROJECT_BINARY_DIR}/layers/${folder})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
endfunction()

# snag_layer(FOLDER [SKIP SUBFOLDER...]): the library snag_FOLDER, from every C file under FOLDER.
function(snag_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" SKIP)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.c)
  foreach(skipped ${layer_SKIP})
    list(FILTER sources EXCLUDE REGEX "/${folder}/${skipped}")
  endforeach()
  add_library(snag_${folder} STATIC ${sources})
  snag_expose(snag_${folder} ${folder})
  snag_warnings(snag_${folder})
endfunction()

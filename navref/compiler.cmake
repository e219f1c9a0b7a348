# How all of the source is compiled. It lives here because navref must build without the rest.
option(SNAG_STRICT "Treat the compiler's warnings as errors" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

# Fused multiply-add would make results depend on the processor.
if(MSVC) # it does not fuse unless asked to
  add_compile_options(/utf-8)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-ffp-contract=off -fno-math-errno)
endif()

# snag_warnings(TARGET): the warnings that all of our source is held to.
function(snag_warnings target)
  if(MSVC)
    return()
  endif()
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wconversion -Wshadow -Wvla -Wformat=2
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${SNAG_STRICT}>:-Werror>)
  if(MINGW) # it checks formats against a printf that we do not use, and its isnan narrows
    target_compile_options(${target} PRIVATE -Wformat=0 -Wno-format-security -Wno-float-conversion)
  endif()
endfunction()

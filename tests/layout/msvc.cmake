# Fails when what a game compiles strays from what MSVC accepts. MSVC cannot be had here, so mingw
# compiles it as standard C or C++, with what MSVC lacks forbidden by as_msvc.h.
cmake_minimum_required(VERSION 3.18)
find_program(mingw x86_64-w64-mingw32-g++-posix)
if(NOT mingw)
  message("Skipped: this needs mingw, which `scripts/install-packages windows` installs")
  return()
endif()

set(system_headers "assert|ctype|errno|float|inttypes|limits|math|share|std(arg|bool|def|int|io|lib)|string")
set(strictly -fsyntax-only -pedantic-errors -Werror=vla -I${ROOT} -include ${CMAKE_CURRENT_LIST_DIR}/as_msvc.h)

function(compile compiler)
  execute_process(COMMAND x86_64-w64-mingw32-${compiler}-posix ${ARGN} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(SEND_ERROR "MSVC would not compile that")
  endif()
endfunction()

file(GLOB_RECURSE files ${ROOT}/navref/*.[ch] ${ROOT}/include/*.h)
list(FILTER files EXCLUDE REGEX "/detour/(lock[.]|recast/)") # these are compiled below
foreach(file ${files})
  file(STRINGS ${file} includes REGEX "^ *# *include *<")
  list(FILTER includes EXCLUDE REGEX "<(${system_headers}|fcntl|io|sys/stat)\\.h>")
  file(STRINGS ${file} others REGEX "__builtin_|\\[(static|restrict|const) ")
  foreach(line ${includes} ${others})
    message(SEND_ERROR "${file}: MSVC does not have ${line}")
  endforeach()
endforeach()

list(FILTER files INCLUDE REGEX "\\.c$")
compile(gcc -std=c17 ${strictly} ${files})

# A game has often included windows.h first, whose macros take such names as near, far and min.
set(headers ${ROOT}/include/snag_log.h ${ROOT}/navref/navref.h ${ROOT}/navref/detour.h ${ROOT}/navref/follower.h)
list(TRANSFORM headers PREPEND "--include=")
set(after_windows -include windows.h ${strictly} ${headers})
compile(gcc -std=c17 ${after_windows} ${ROOT}/navref/detour/lock.c)
compile(g++ -std=c++11 ${after_windows} -x c++ ${ROOT}/navref/detour/lock.c)

if(RECAST)
  file(GLOB bridge ${ROOT}/navref/detour/recast/*.cpp)
  compile(g++ -std=c++17 -fsyntax-only -pedantic-errors -I${ROOT} -isystem ${RECAST} ${bridge})
endif()

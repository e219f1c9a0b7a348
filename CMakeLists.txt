cmake_minimum_required(VERSION 3.18)
project(snag VERSION 0.1.0 LANGUAGES C
  DESCRIPTION "find where game bots get stuck, and whether a change helped")

option(SNAG_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SNAG_SANITIZE_THREADS "Build with ThreadSanitizer, which excludes the others" OFF)
option(SNAG_TESTS "Build the tests" ON)

include(navref/compiler.cmake)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(SNAG_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
elseif(SNAG_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()

include(cmake/Embed.cmake)
include(cmake/Layers.cmake)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

foreach(layer ${SNAG_LAYERS})
  add_subdirectory(${layer})
endforeach()
if(NOT WIN32)
  add_subdirectory(bench)
endif()

include(cmake/Install.cmake)

if(SNAG_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

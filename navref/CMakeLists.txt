# navref links libc and libm alone, so that a game can ship it. detour/ needs more, and stands apart.
# This folder also builds by itself: cmake -S navref -B build
cmake_minimum_required(VERSION 3.18)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
  project(navref LANGUAGES C)
  include(compiler.cmake)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(FILTER sources INCLUDE REGEX "^[a-z_]+(/[a-z_]+)?\\.c$") # not what CMake writes into a build
list(FILTER sources EXCLUDE REGEX "^detour/")
add_library(snag_navref STATIC ${sources})
add_library(navref::navref ALIAS snag_navref)
snag_warnings(snag_navref)
get_filename_component(parent ${CMAKE_CURRENT_SOURCE_DIR} DIRECTORY)
target_include_directories(snag_navref PUBLIC $<BUILD_INTERFACE:${parent}>)
if(UNIX)
  target_link_libraries(snag_navref PUBLIC m)
endif()

# A game's bot code is often a shared library, so navref must be able to go into one.
set_target_properties(snag_navref PROPERTIES
  OUTPUT_NAME navref EXPORT_NAME navref POSITION_INDEPENDENT_CODE ON)
target_compile_options(snag_navref PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)

# A plug-in needs the header, and links nothing.
add_library(navref_follower INTERFACE)
set_target_properties(navref_follower PROPERTIES EXPORT_NAME follower)

add_subdirectory(detour)

cmake_minimum_required(VERSION 3.18)
project(yard LANGUAGES C)

find_package(navref 0.1 REQUIRED)
add_executable(yard yard.c)
target_link_libraries(yard PRIVATE navref::detour)

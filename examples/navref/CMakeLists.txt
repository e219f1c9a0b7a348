cmake_minimum_required(VERSION 3.18)
project(doorway LANGUAGES C)

find_package(navref 0.1 REQUIRED)
add_executable(doorway doorway.c)
target_link_libraries(doorway PRIVATE navref::navref)

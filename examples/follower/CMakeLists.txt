cmake_minimum_required(VERSION 3.18)
project(step_off LANGUAGES C)

find_package(navref 0.1 REQUIRED)
add_library(step_off MODULE step_off.c)
set_target_properties(step_off PROPERTIES PREFIX "")
target_link_libraries(step_off PRIVATE navref::follower)

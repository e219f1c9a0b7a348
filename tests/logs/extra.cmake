# The logging example sees only snag_log.h, as a game does.
add_executable(logging-example ${PROJECT_SOURCE_DIR}/examples/logging/game.c)
target_include_directories(logging-example PRIVATE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(logging-example PRIVATE m)

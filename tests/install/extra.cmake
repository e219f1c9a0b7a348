# These compile programs and plug-ins, and must do so as this build was compiled.
set_tests_properties(install.installed install.plugins PROPERTIES ENVIRONMENT
  "BUILD=${PROJECT_BINARY_DIR};CMAKE=${CMAKE_COMMAND};CMAKE_GENERATOR=${CMAKE_GENERATOR};CC=${CMAKE_C_COMPILER};LDFLAGS=$<$<BOOL:${SNAG_SANITIZE}>:-fsanitize=address$<COMMA>undefined>")

# This gives the linter the example's flags.
add_library(follower-example MODULE EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/examples/follower/step_off.c)
target_include_directories(follower-example PRIVATE ${PROJECT_SOURCE_DIR})

# These compile programs and plug-ins, and must do so as this build was compiled.
set_tests_properties(install.installed install.plugins PROPERTIES ENVIRONMENT
  "BUILD=${PROJECT_BINARY_DIR};CMAKE=${CMAKE_COMMAND};CMAKE_GENERATOR=${CMAKE_GENERATOR};CC=${CMAKE_C_COMPILER};LDFLAGS=$<$<BOOL:${SNAG_SANITIZE}>:-fsanitize=address$<COMMA>undefined>")

# This gives the linter the examples' flags.
add_library(examples OBJECT EXCLUDE_FROM_ALL
  ${PROJECT_SOURCE_DIR}/examples/follower/step_off.c ${PROJECT_SOURCE_DIR}/examples/detour/yard.c)
target_include_directories(examples PRIVATE ${PROJECT_SOURCE_DIR})

# The test installs this build, and must compile its example as this build was compiled.
set_tests_properties(install.installed PROPERTIES ENVIRONMENT
  "BUILD=${PROJECT_BINARY_DIR};CMAKE=${CMAKE_COMMAND};CMAKE_GENERATOR=${CMAKE_GENERATOR};CC=${CMAKE_C_COMPILER};LDFLAGS=$<$<BOOL:${SNAG_SANITIZE}>:-fsanitize=address$<COMMA>undefined>")

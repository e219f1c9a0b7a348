# Each test_NAME.py opens reports in Chromium, and is the test page.NAME. The system's own Python
# comes first, since that is where a distribution's Selenium is.
find_program(SNAG_PYTHON python3 HINTS /usr/bin)

file(GLOB page_tests CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/test_*.py)
foreach(source ${page_tests})
  string(REGEX REPLACE "^.*/test_(.*)\\.py$" "page.\\1" name ${source})
  if(SNAG_PYTHON)
    add_test(NAME ${name} COMMAND ${SNAG_PYTHON} -B ${source})
  else()
    add_test(NAME ${name} COMMAND sh -c "echo 'Skipped: this needs python3.'; exit 77")
  endif()
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
    ENVIRONMENT "SNAG=${PROJECT_BINARY_DIR}/snag;CORPUS=${SNAG_CORPUS}")
endforeach()

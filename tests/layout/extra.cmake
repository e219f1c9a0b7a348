set(cmake_script ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR})
add_test(NAME layout.layers COMMAND ${cmake_script} -P ${CMAKE_CURRENT_LIST_DIR}/layers.cmake)
add_test(NAME layout.system_calls COMMAND ${cmake_script} -P ${CMAKE_CURRENT_LIST_DIR}/system_calls.cmake)
if(NOT SNAG_SANITIZE)
  add_test(NAME layout.navref_alone COMMAND ${cmake_script} -DNM=${CMAKE_NM}
    -DGENERATOR=${CMAKE_GENERATOR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/navref_alone
    -P ${CMAKE_CURRENT_LIST_DIR}/navref_alone.cmake)
  add_test(NAME layout.msvc COMMAND ${cmake_script}
    -DRECAST=${RECAST_INCLUDE_DIR} -P ${CMAKE_CURRENT_LIST_DIR}/msvc.cmake)
  set_tests_properties(layout.msvc PROPERTIES SKIP_REGULAR_EXPRESSION "^Skipped")
endif()

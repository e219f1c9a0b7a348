set(cmake_script ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR})
add_test(NAME layout.layers COMMAND ${cmake_script} -P ${CMAKE_CURRENT_LIST_DIR}/layers.cmake)
if(NOT SNAG_SANITIZE)
  add_test(NAME layout.navref_alone COMMAND ${cmake_script} -DNM=${CMAKE_NM}
    -DGENERATOR=${CMAKE_GENERATOR} -DWORK=${CMAKE_CURRENT_BINARY_DIR}/navref_alone
    -P ${CMAKE_CURRENT_LIST_DIR}/navref_alone.cmake)
endif()

# Every object in navref is linked, with libm as the only library, so any other need fails here.
add_executable(trial.alone ${CMAKE_CURRENT_LIST_DIR}/alone.c)
add_dependencies(trial.alone snag_navref)
target_include_directories(trial.alone PRIVATE
  $<TARGET_PROPERTY:snag_navref,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(trial.alone PRIVATE $<TARGET_OBJECTS:snag_navref> m)
add_test(NAME trial.alone COMMAND trial.alone)

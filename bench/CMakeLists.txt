# Each bench/NAME.c is the program bench-NAME.
file(GLOB bench_sources CONFIGURE_DEPENDS *.c)
foreach(source ${bench_sources})
  get_filename_component(name ${source} NAME_WE)
  add_executable(bench-${name} ${source})
  target_link_libraries(bench-${name} PRIVATE snag_study)
  snag_warnings(bench-${name})
endforeach()

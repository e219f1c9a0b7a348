# This test stands between navref and the allocator.
target_link_options(navref.allocation PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
if(APPLE) # its linker cannot wrap
  set_target_properties(navref.allocation PROPERTIES EXCLUDE_FROM_ALL ON)
  set_tests_properties(navref.allocation PROPERTIES DISABLED ON)
endif()

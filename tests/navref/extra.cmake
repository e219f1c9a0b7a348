# This test stands between navref and the allocator.
target_link_options(navref.allocation PRIVATE
  LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)

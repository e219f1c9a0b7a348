# navref links libc and libm alone, so that a game can ship it. detour/ needs more, and stands apart.
snag_layer(navref SKIP detour/)
target_link_libraries(snag_navref PUBLIC m)

add_subdirectory(detour)

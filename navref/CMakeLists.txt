# navref links libc and libm alone, so that a game can ship it.
snag_layer(navref)
target_link_libraries(snag_navref PUBLIC m)

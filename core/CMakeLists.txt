snag_layer(core)
target_compile_definitions(snag_core PUBLIC _XOPEN_SOURCE=700 _DEFAULT_SOURCE _FILE_OFFSET_BITS=64)
target_link_libraries(snag_core PUBLIC m Threads::Threads ${CMAKE_DL_LIBS})

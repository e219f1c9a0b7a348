# From the bottom up. The test `layers` fails when a file includes a layer above its own.
set(SNAG_LAYERS navref core ingest stats study report cli)

# snag_layer(FOLDER): the library snag_FOLDER, from every C file under FOLDER.
function(snag_layer folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.c)
  add_library(snag_${folder} STATIC ${sources})
  target_include_directories(snag_${folder} PUBLIC ${PROJECT_SOURCE_DIR})
  snag_warnings(snag_${folder})
endfunction()

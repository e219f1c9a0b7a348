snag_layer(study)
target_link_libraries(snag_study PUBLIC snag_stats)

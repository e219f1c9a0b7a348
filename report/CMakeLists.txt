snag_layer(report)
target_link_libraries(snag_report PUBLIC snag_study PkgConfig::jansson)

# The scripts share one scope, and main.js starts them.
set(scripts dom shapes camera paint heights viewer forest spot_table close_up player panel atlas main)
list(TRANSFORM scripts REPLACE ".+" "page/web/\\0.js")
snag_embed(snag_report PAGE_SCRIPT ${scripts})
snag_embed(snag_report PAGE_STYLE page/web/page.css page/web/atlas.css)
snag_embed(snag_report PAGE_TEMPLATE page/web/index.html)

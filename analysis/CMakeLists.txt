hanoi_add_directory(records PUBLIC hanoi_puzzle PRIVATE Boost::headers nlohmann_json::nlohmann_json)
hanoi_add_directory(statistics PUBLIC hanoi_records PRIVATE Boost::headers)
hanoi_add_directory(report PUBLIC hanoi_statistics PRIVATE Boost::headers)

file(GLOB resources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/scripts/*.gp" report/*.html)
hanoi_embed(hanoi_report get_report_resource ${resources})

find_package(nlohmann_json REQUIRED)
pkg_check_modules(deflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

cellray_module(scene cellray_support)
target_link_libraries(cellray_scene PRIVATE nlohmann_json::nlohmann_json PkgConfig::deflate PkgConfig::stb)
cellray_embed(cellray_scene sceneFiles ${PROJECT_SOURCE_DIR}/scenes *.json)

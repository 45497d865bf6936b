if(NOT CELLRAY_PROGRAM)
  return()
endif()
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)

add_executable(cellray_program)
set_target_properties(cellray_program PROPERTIES OUTPUT_NAME cellray)
cellray_add_sources(cellray_program)
target_link_libraries(cellray_program PRIVATE cellray_output cellray_verify CLI11::CLI11
                                              nlohmann_json::nlohmann_json)
target_compile_definitions(cellray_program PRIVATE CELLRAY_VERSION="${PROJECT_VERSION}")
target_compile_definitions(cellray_program PRIVATE CELLRAY_WINDOW=$<BOOL:${CELLRAY_WINDOW}>)
target_link_libraries(cellray_program PRIVATE $<$<BOOL:${CELLRAY_WINDOW}>:cellray_editor>)

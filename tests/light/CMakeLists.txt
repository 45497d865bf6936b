cellray_tests(light cellray_verify)
target_sources(test_light PRIVATE ${PROJECT_SOURCE_DIR}/tools/bench/fixed_step.cpp)
# These do arithmetic of their own, by the million.
set_source_files_properties(brute_force.cpp support.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)

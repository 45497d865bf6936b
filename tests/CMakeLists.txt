find_package(GTest REQUIRED)

# cellray_tests(NAME [LIBRARY...]): the current folder's sources as the test program test_NAME.
function(cellray_tests name)
  add_executable(test_${name})
  cellray_add_sources(test_${name})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(test_${name} PRIVATE GTest::gmock_main ${ARGN})
  target_compile_definitions(test_${name} PRIVATE CELLRAY_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Tests spend their time in the libraries, and optimising them doubles the build.
  target_compile_options(test_${name} PRIVATE -O0)
  cellray_precompile(test_${name} gmock/gmock.h)
  add_test(NAME ${name} COMMAND test_${name})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(suite IN LISTS suites)
  cmake_path(GET suite PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

cmake_minimum_required(VERSION 4.4)
project(cellray VERSION 0.1.3 DESCRIPTION "A 2D light tracer" LANGUAGES C CXX)

option(CELLRAY_PROGRAM "Build and install the cellray program" ${PROJECT_IS_TOP_LEVEL})
option(CELLRAY_WINDOW "Build the window (needs GLFW and Dear ImGui)" ${PROJECT_IS_TOP_LEVEL})
option(CELLRAY_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CELLRAY_BENCH "Build the benchmarks (needs Embree)" OFF)
option(CELLRAY_FUZZ "Build the fuzzers, and all else with sanitizers (needs clang)" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_EXTENSIONS OFF)

find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)

if(CELLRAY_FUZZ)
  add_compile_options(-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
                      -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

include(cmake/Modules.cmake)

file(GLOB parts CONFIGURE_DEPENDS src/*/CMakeLists.txt tools/*/CMakeLists.txt)
foreach(part IN LISTS parts)
  cmake_path(GET part PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

include(cmake/Install.cmake)

if(CELLRAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

# cellray_precompile(TARGET HEADER...). Only with clang, because clang-tidy cannot read GCC's precompiled headers.
function(cellray_precompile target)
  if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    list(TRANSFORM ARGN REPLACE ".+" "$<$<COMPILE_LANGUAGE:CXX>:<\\0$<ANGLE-R>>")
    target_precompile_headers(${target} PRIVATE ${ARGN})
  endif()
endfunction()

# Compiles the current folder's sources into a target, with the project's flags.
function(cellray_add_sources target)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  target_sources(${target} PRIVATE ${sources})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/shaders
                                               ${PROJECT_SOURCE_DIR}/tools)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  target_link_libraries(${target} PUBLIC glm::glm PRIVATE fmt::fmt)
  # A fused multiply-add rounds differently from the shader's `precise` arithmetic.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -fno-trapping-math
                                           -Wall -Wextra -Wshadow -Wno-missing-field-initializers)
  cellray_precompile(${target} algorithm chrono cmath filesystem functional map memory optional ranges span
                     string unordered_map variant vector fmt/core.h glm/common.hpp glm/geometric.hpp)
endfunction()

# cellray_module(NAME [LIBRARY...]): the static library cellray_NAME, which may use only those libraries.
function(cellray_module name)
  add_library(cellray_${name} STATIC)
  cellray_add_sources(cellray_${name})
  target_link_libraries(cellray_${name} PUBLIC ${ARGN})
endfunction()

# cellray_embed(TARGET FUNCTION FOLDER GLOB...): defines `const EmbeddedFiles& cellray::FUNCTION()`.
function(cellray_embed target function folder)
  list(TRANSFORM ARGN PREPEND ${folder}/)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  add_custom_command(OUTPUT ${output} DEPENDS ${files} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DFOLDER=${folder} "-DFILES=${files}" -DOUTPUT=${output}
            -P ${script})
  target_sources(${target} PRIVATE ${output})
endfunction()

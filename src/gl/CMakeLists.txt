find_program(GLAD glad REQUIRED)
pkg_check_modules(EGL REQUIRED IMPORTED_TARGET GLOBAL egl)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/glad)
add_custom_command(OUTPUT ${generated}/src/gl.c ${generated}/include/glad/gl.h VERBATIM
  COMMAND ${GLAD} --quiet --reproducible --api gl:core=4.3 --extensions=GL_ARB_robustness,GL_AMD_pinned_memory
          --out-path ${generated} c)

cellray_module(gl PkgConfig::EGL)
target_sources(cellray_gl PRIVATE ${generated}/src/gl.c)
target_include_directories(cellray_gl SYSTEM PUBLIC $<BUILD_INTERFACE:${generated}/include>)
cellray_embed(cellray_gl shaderFiles ${PROJECT_SOURCE_DIR}/shaders */*.glsl */*.comp */*.vert */*.frag)

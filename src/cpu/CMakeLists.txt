find_package(HWY CONFIG NAMES hwy REQUIRED GLOBAL)

cellray_module(cpu cellray_plan TBB::tbb hwy::hwy)
# Each target is one more compilation of the kernel. CPUs older than AVX2 take one ray at a time.
target_compile_definitions(cellray_cpu PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128)")
# The inlined kernel is one vast function of vector structs. These bound the GCC passes that are quadratic in its size.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set_property(SOURCE trace.cpp deposit.cpp PROPERTY COMPILE_OPTIONS
    --param=sccvn-max-alias-queries-per-access=50 --param=dse-max-alias-queries-per-store=16
    -fno-tree-dse -fno-gcse-after-reload)
  set_property(SOURCE trace.cpp APPEND PROPERTY COMPILE_OPTIONS $<$<CONFIG:Release>:-O2>)
endif()

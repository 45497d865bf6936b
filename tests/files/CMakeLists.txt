pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
cellray_tests(files cellray_output cellray_edit PkgConfig::stb)
# replacement_test.cpp intercepts these system calls.
target_link_options(test_files PRIVATE LINKER:--wrap=open,--wrap=fsync,--wrap=rename)

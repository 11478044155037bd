# Clang's `fast` would overrule the pragma with which a routine asks for no fused multiplication.
set(fuse -ffp-contract=$<IF:$<C_COMPILER_ID:GNU>,fast,on>)

# Only these files use wider instructions, and they run only after the processor has been asked.
set_source_files_properties(kernel/portable.c kernel/neon.c PROPERTIES COMPILE_OPTIONS ${fuse})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(kernel/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;${fuse}")
  set_source_files_properties(kernel/avx512.c PROPERTIES COMPILE_OPTIONS
                              "-mavx512f;-mfma;-mprefer-vector-width=512;${fuse}")
endif()

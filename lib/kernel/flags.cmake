# Only these files use wider instructions, and they run only after the processor has been asked.
set_source_files_properties(kernel/portable.c kernel/neon.c PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties(kernel/avx2.c PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;-ffp-contract=fast")
  set_source_files_properties(kernel/avx512.c PROPERTIES COMPILE_OPTIONS
                              "-mavx512f;-mfma;-mprefer-vector-width=512;-ffp-contract=fast")
endif()

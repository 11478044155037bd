/* The AVX-512 kernel for any x86-64 processor: its own source, over the immintrin.h in this folder. */
#define sv_avx512_routines emulated_avx512_routines
#include "kernel/avx512.c" // NOLINT(bugprone-suspicious-include)

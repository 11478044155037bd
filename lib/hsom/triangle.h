/* Small symmetric matrices, row-major, of which only the lower triangle is used. A search factors a hundred
 * thousand of them, each in less time than a call of LAPACK takes to start. */
#ifndef SV_HSOM_TRIANGLE_H
#define SV_HSOM_TRIANGLE_H

#include "base/numbers.h"

enum { SV_MOST_COMPONENTS = 20, SV_SQUARE = SV_MOST_COMPONENTS * SV_MOST_COMPONENTS };

/* Replaces A by L, where A = L L', and returns the log of A's determinant. A pivot that rounding has made
 * tiny or negative is raised, so that the result is always finite. */
double sv_triangle_factor(double *matrix, int size);

/* Replace x by L^-1 x, and by L'^-1 x. */
void sv_triangle_solve(const double *root, int size, double *x);
void sv_triangle_solve_transposed(const double *root, int size, double *x);

/* Writes all of L^-1, zeros included. */
void sv_triangle_invert(const double *root, int size, double *inverse);

/* x' A x. */
double sv_triangle_form(const double *symmetric, int size, const double *x);

#endif

/* Checking the outputs before the slow work. */
#ifndef SOMVIZ_PROGRAM_OUTPUT_FILES_H
#define SOMVIZ_PROGRAM_OUTPUT_FILES_H

#include "request.h"

/* Refuses an unknown extension, a file that cannot be made, and one that is an input or another output. */
int32_t check_outputs(const request *asked);

#endif

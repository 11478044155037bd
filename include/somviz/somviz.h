/** @file
 * The whole of libsomviz: include this one header. */
#ifndef SOMVIZ_SOMVIZ_H
#define SOMVIZ_SOMVIZ_H

#include <somviz/arrow.h>
#include <somviz/base.h>
#include <somviz/cluster.h>
#include <somviz/files.h>
#include <somviz/formats.h>
#include <somviz/grid.h>
#include <somviz/hsom.h>
#include <somviz/map.h>
#include <somviz/matrix.h>
#include <somviz/metaclusters.h>
#include <somviz/metrics.h>
#include <somviz/model.h>
#include <somviz/options.h>
#include <somviz/output.h>
#include <somviz/pieces.h>
#include <somviz/plot.h>
#include <somviz/polar.h>
#include <somviz/predict.h>
#include <somviz/schema.h>
#include <somviz/summary.h>
#include <somviz/table.h>

#endif

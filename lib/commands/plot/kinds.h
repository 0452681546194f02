/* From a table to a figure. Each kind, in a file of its own, turns layers into marks. */
#pragma once

#include "commands/plot/layers.h"

Figure draw_figure(const Request *request, Table *table);

void draw_lines(const Layers *layers);
void draw_scatter(const Layers *layers);
void draw_boxes(const Layers *layers);
void draw_histogram(const Layers *layers);
void draw_correlogram(const Layers *layers);
void draw_roc(const Layers *layers);
void draw_agreement(const Layers *layers);
void draw_scanpath(const Layers *layers);

/* For --band: in place of the lines, their mean and its spread. */
void draw_bands(const Layers *layers);

/*
 * Brackets the boxes that differ, from a table of kcompare. `box_x` is where each box stands, by
 * layer and then category.
 */
void draw_brackets(const Layers *layers, const double *box_x, Table *pairs);

/* Shades the significant clusters of a table of kcurves. */
void draw_clusters(const Layers *layers, Table *clusters);

/* Each model is drawn in the layers of the rows that have its keys. */
void draw_ellipses(const Layers *layers, Table *models);

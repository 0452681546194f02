/*
 * The drivers. Each writes the header, hands the input to a filter's function piece by piece, on
 * several threads, and writes what that function left in each Series, in order.
 */
#pragma once

#include "driver/series.h"

typedef void Handler(Series *series);

/* Streams blocks of rows, cut anywhere. */
void run_rows(Plan *plan, Handler *handle);

/* Streams whole series. */
void run_series(Plan *plan, Handler *handle);

/* Reads all of the input, for the drivers below or for a filter that needs none. */
Table *read_table(Plan *plan);

/* Hands over the rows with equal keys, wherever they stand; with no keys, all of them. */
void run_groups(Plan *plan, const Table *table, Handler *handle);

/* After pool_trials(): hands over each pool of series. Warns of a pool of one. */
void run_pools(Plan *plan, const Table *table, Handler *handle);

/* Hands over a table's rows in blocks, in their order. series_row() tells which they are. */
void run_table(Plan *plan, const Table *table, Handler *handle);

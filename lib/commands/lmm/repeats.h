/* Whether a model allows for a person having several rows. */
#pragma once

#include "commands/lmm/frame.h"

#define NO_TERM SIZE_MAX

/*
 * Fails, and names the term to add, if a person has several of the used rows and the model has no
 * term for people. That is a random term whose levels are the people, or their column as a factor.
 * Returns the number of that random term, or NO_TERM.
 */
size_t check_people(const Series *series, const Series *used, const ModelFrame *frame,
                    const Levels *groupings);

/* How a model allows for a person having several rows. */
#pragma once

#include "commands/lmm/design.h"

/*
 * Fails, and names the term to add, if a person has several of the model's rows and it has no term
 * for people. That is a random term whose levels are the people, or their column as a factor.
 * Returns the number of that random term, or NO_TERM.
 */
size_t check_people(const Series *series, const FormulaModel *model, const Levels *groupings);

/*
 * If people repeat a condition, and its effect differs between them, a random intercept alone takes
 * the repeats for independent evidence of that effect. A term (1 | subject:condition) prevents it.
 *
 * This adds one for each condition that has no random slope, if it improves the fit, and says so on
 * stderr. The model must have a random term for people; if not, it stays as it is.
 */
void add_condition_terms(const Series *series, FormulaModel *model);

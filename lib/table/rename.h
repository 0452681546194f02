/* The option --rename. */
#pragma once

#include "table/header.h"

/*
 * Applies rules "OLD=NEW", several of which may be joined by commas. A * in OLD matches any text,
 * and carries it over to a * in NEW. Fails if a rule matches nothing. Returns a copy.
 */
Header renamed_columns(const Header *header, Strings rules);
